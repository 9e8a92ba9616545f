//! String concatenation, as a chain of `StringBuilder.append`.

use bytecode::{ConstantPool, opcode};

use super::{Assembler, Site};
use crate::Result;

const BUILDER: &str = "java/lang/StringBuilder";
/// In a recipe, the places of the next argument and of the next constant.
const ARGUMENT: u16 = 1;
const CONSTANT: u16 = 2;

/// Appends to a `StringBuilder` that stays on the operand stack.
pub(super) struct Builder<'a>(pub &'a mut Assembler);

impl<'a> Builder<'a> {
    pub fn new(code: &'a mut Assembler) -> Self {
        Self(code.construct(BUILDER))
    }

    /// Appends the value on the stack.
    pub fn value(&mut self, descriptor: &str) {
        let parameter = match descriptor {
            "B" | "S" => "I",
            "Z" | "C" | "I" | "J" | "F" | "D" | "Ljava/lang/String;" => descriptor,
            _ => "Ljava/lang/Object;",
        };
        self.0.member(opcode::INVOKEVIRTUAL, BUILDER, "append", &format!("({parameter})L{BUILDER};"));
    }

    pub fn text(&mut self, units: &[u16]) {
        if !units.is_empty() {
            self.0.string(units);
            self.value("Ljava/lang/String;");
        }
    }

    /// Appends the argument at `slot`, and gives the slot after it.
    fn argument(&mut self, descriptor: &str, slot: u16) -> u16 {
        let next = self.0.load(descriptor, slot);
        self.value(descriptor);
        next
    }

    pub fn finish(self) {
        self.0.member(opcode::INVOKEVIRTUAL, BUILDER, "toString", "()Ljava/lang/String;").op(opcode::ARETURN);
    }
}

pub(super) fn plain(code: &mut Assembler, site: &Site) {
    let mut builder = Builder::new(code);
    site.signature.parameters.iter().fold(0, |slot, parameter| builder.argument(parameter, slot));
    builder.finish();
}

pub(super) fn with_recipe(code: &mut Assembler, site: &Site) -> Result<()> {
    let mut builder = Builder::new(code);
    let (mut parameters, mut slot, mut constants) = (site.signature.parameters.iter(), 0, 0);
    let mut text = Vec::new();
    for unit in site.argument(0, ConstantPool::string)? {
        match unit {
            ARGUMENT => {
                builder.text(&std::mem::take(&mut text));
                slot = builder.argument(parameters.next().ok_or_else(|| site.malformed())?, slot);
            }
            CONSTANT => {
                constants += 1;
                builder.text(&std::mem::take(&mut text));
                builder.text(&site.argument(constants, ConstantPool::string)?);
            }
            _ => text.push(unit),
        }
    }
    builder.text(&text);
    builder.finish();
    Ok(())
}
