//! Names and types of slots and fields, which HotSpot's debug information lacks.

use std::collections::BTreeMap;

use bytecode::{BasicType, ClassFile, descriptor};
use debuginfo::{OopIndex, Pc};
use deopt::{ClassShape, ClassToken, Classes, FieldShape, FrameType, MethodSizes, ScopeKey, Variable};
use serde::{Deserialize, Serialize};

use crate::json::{descriptor_of, is_default};

/// The type of a reference whose class is not known.
const ANY_REFERENCE: &str = "ref";

/// What a [`Classes`] would answer, written down.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Declarations {
    /// By pc and depth.
    pub frames: BTreeMap<(Pc, u32), FrameType>,
    /// By internal name, the fields of scalar-replaced objects in the order of the debug information.
    pub classes: BTreeMap<String, Vec<FieldShape>>,
}

/// Answers the rebuild's questions from a capture's class files, and where they are missing from its declarations.
pub struct Program<'a> {
    pub(crate) declarations: &'a Declarations,
    pub(crate) class_files: &'a BTreeMap<String, Vec<u8>>,
}

impl Classes for Program<'_> {
    fn frame_type(&mut self, scope: ScopeKey<'_>) -> Result<Option<FrameType>, String> {
        match self.class_files.get(&scope.method.class.replace('.', "/")) {
            Some(bytes) => FrameType::of(&ClassFile::parse(bytes).map_err(|error| error.to_string())?, scope).map(Some),
            None => Ok(self.declarations.frames.get(&(scope.pc, scope.depth)).cloned()),
        }
    }

    fn class_shape(&mut self, _: OopIndex, name: &str) -> Result<Option<ClassShape>, String> {
        let shape = |fields| ClassShape { token: ClassToken::default(), size: 0, element_size: 0, fields };
        Ok(self.declarations.classes.get(name).cloned().map(shape))
    }
}

/// Asks `classes`, and keeps the answers.
pub(crate) struct Recording<'a> {
    pub classes: &'a mut dyn Classes,
    pub declarations: Declarations,
}

impl Classes for Recording<'_> {
    fn frame_type(&mut self, scope: ScopeKey<'_>) -> Result<Option<FrameType>, String> {
        let answer = self.classes.frame_type(scope)?;
        self.declarations.frames.extend(answer.clone().map(|frame| ((scope.pc, scope.depth), frame)));
        Ok(answer)
    }

    fn class_shape(&mut self, oop: OopIndex, name: &str) -> Result<Option<ClassShape>, String> {
        let answer = self.classes.class_shape(oop, name)?;
        if let Some(shape) = answer.as_ref().filter(|_| !name.starts_with('[')) {
            self.declarations.classes.insert(name.to_owned(), shape.fields.clone());
        }
        Ok(answer)
    }
}

/// A variable of a type that is spelled as in Java.
pub(crate) fn variable(name: Option<&str>, java_type: Option<&str>) -> Variable {
    let name = name.map(str::to_owned);
    match java_type {
        None => Variable { name, ..Variable::default() },
        Some(ANY_REFERENCE) => Variable { name, ..Variable::typed(BasicType::Ref) },
        Some(java_type) => Variable::declared(name.as_deref(), &descriptor_of(java_type)),
    }
}

/// One variable in JSON. A long or double is one entry, though it takes two slots.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct JsonVariable {
    #[serde(skip_serializing_if = "is_default")]
    name: Option<String>,
    #[serde(rename = "type", skip_serializing_if = "is_default")]
    ty: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    live: bool,
}

/// An entry of `frames`.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct JsonFrame {
    pc: i32,
    #[serde(default)]
    depth: u32,
    line: Option<u32>,
    max_stack: Option<u16>,
    parameter_words: Option<u16>,
    locals: Vec<Option<JsonVariable>>,
    stack: Option<Vec<Option<JsonVariable>>>,
}

impl JsonFrame {
    pub fn new((pc, depth): (Pc, u32), frame: &FrameType) -> JsonFrame {
        let entries = |slots: &[Variable]| {
            let firsts = (0..slots.len()).filter(|&slot| slot == 0 || !slots[slot - 1].is_wide());
            firsts.map(|slot| JsonVariable::new(&slots[slot])).collect()
        };
        let stack = frame.stack.as_deref().map(entries);
        let (max_stack, parameter_words) = frame.sizes.map(|sizes| (sizes.max_stack, sizes.parameter_words)).unzip();
        JsonFrame {
            pc: pc.0,
            depth,
            line: frame.line,
            max_stack,
            parameter_words,
            locals: entries(&frame.locals),
            stack,
        }
    }

    pub fn into_entry(self) -> ((Pc, u32), FrameType) {
        let slots = |entries: Vec<Option<JsonVariable>>| {
            let declare =
                |it: JsonVariable| Variable { needed: it.live, ..variable(it.name.as_deref(), it.ty.as_deref()) };
            Variable::with_second_halves(entries.into_iter().map(|entry| entry.map(declare).unwrap_or_default()))
        };
        let sizes = self
            .max_stack
            .zip(self.parameter_words)
            .map(|(max_stack, parameter_words)| MethodSizes { max_stack, parameter_words });
        let frame = FrameType { line: self.line, sizes, locals: slots(self.locals), stack: self.stack.map(slots) };
        ((Pc(self.pc), self.depth), frame)
    }
}

impl JsonVariable {
    fn new(variable: &Variable) -> Option<JsonVariable> {
        let basic = variable.ty?;
        let undeclared = || if basic == BasicType::Ref { ANY_REFERENCE } else { basic.name() }.to_owned();
        let ty = variable.descriptor.as_deref().map_or_else(undeclared, descriptor::java_name);
        Some(JsonVariable { name: variable.name.clone(), ty: Some(ty), live: variable.needed })
    }
}

/// A list of fields in JSON.
pub(crate) mod fields {
    use serde::{Deserializer, Serializer};

    use super::*;

    #[derive(Serialize, Deserialize)]
    #[serde(deny_unknown_fields)]
    struct JsonField {
        name: String,
        #[serde(rename = "type")]
        ty: String,
        #[serde(default)]
        offset: u32,
    }

    pub fn serialize<S: Serializer>(fields: &[FieldShape], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(fields.iter().map(|field| JsonField {
            name: field.name.clone(),
            ty: descriptor::java_name(&field.descriptor),
            offset: field.offset,
        }))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<FieldShape>, D::Error> {
        let shape = |it: JsonField| FieldShape { name: it.name, descriptor: descriptor_of(&it.ty), offset: it.offset };
        Ok(Vec::deserialize(deserializer)?.into_iter().map(shape).collect())
    }
}
