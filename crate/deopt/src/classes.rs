//! What the rebuild needs to know about the program: debug information has neither names nor types.

use debuginfo::{MethodIndex, MethodName, OopIndex, Pc};

use crate::{BasicType, FrameType};

/// Stands for a class between [`Classes`] and the [`crate::Heap`] that goes with it. The rebuild never looks inside.
#[derive(Copy, Clone, Debug, Default, PartialEq, Eq)]
pub struct ClassToken(pub u64);

/// The program's classes. They are asked once for each pc. `()` knows nothing, which leaves values untyped.
pub trait Classes {
    /// The slots of a frame; see [`FrameType::of`]. `Ok(None)` if the method is not at hand.
    fn frame_type(&mut self, scope: ScopeKey<'_>) -> Result<Option<FrameType>, String>;

    /// The layout of a scalar-replaced object's class, which is `oop` in the table and has the internal name `name`.
    fn class_shape(&mut self, oop: OopIndex, name: &str) -> Result<Option<ClassShape>, String>;

    /// The class that a reference of this descriptor must belong to. `None` spares the check.
    fn expected_class(&mut self, _descriptor: &str) -> Option<ClassToken> {
        None
    }
}

impl Classes for () {
    fn frame_type(&mut self, _: ScopeKey<'_>) -> Result<Option<FrameType>, String> {
        Ok(None)
    }

    fn class_shape(&mut self, _: OopIndex, _: &str) -> Result<Option<ClassShape>, String> {
        Ok(None)
    }
}

/// Names one scope of a site.
#[derive(Copy, Clone, Debug)]
pub struct ScopeKey<'a> {
    pub pc: Pc,
    /// 0 for the innermost scope.
    pub depth: u32,
    pub index: MethodIndex,
    pub method: &'a MethodName,
    pub bci: i32,
    /// The bytecode at `bci` has yet to run, so its operands are on the stack.
    pub reexecute: bool,
}

/// What is known about one slot, field or element.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Variable {
    pub name: Option<String>,
    /// `None` for the second slot of a long or double, too.
    pub ty: Option<BasicType>,
    /// The declared type, such as `[I`.
    pub descriptor: Option<String>,
    /// The interpreter may read the slot, so that it must not be dead.
    pub needed: bool,
}

impl Variable {
    /// A variable of which only the type is known.
    pub fn typed(ty: BasicType) -> Variable {
        Variable { ty: Some(ty), ..Variable::default() }
    }

    /// One variable for each slot: a blank one follows each long or double.
    pub fn with_second_halves(variables: impl IntoIterator<Item = Variable>) -> Vec<Variable> {
        let slots = |variable: Variable| {
            let second = variable.is_wide().then(Variable::default);
            [variable].into_iter().chain(second)
        };
        variables.into_iter().flat_map(slots).collect()
    }

    /// Whether it is a long or double, which takes two slots.
    pub fn is_wide(&self) -> bool {
        self.ty.is_some_and(|ty| ty.kind().slots() == 2)
    }

    /// A variable with a declared type.
    pub fn declared(name: Option<&str>, descriptor: &str) -> Variable {
        Variable {
            name: name.map(str::to_owned),
            ty: Some(BasicType::of(descriptor)),
            descriptor: Some(descriptor.to_owned()),
            needed: false,
        }
    }
}

/// How objects of one class are laid out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ClassShape {
    pub token: ClassToken,
    /// An instance's size in bytes, or the offset of an array's first element.
    pub size: u32,
    /// Bytes in an array's element.
    pub element_size: u32,
    /// An instance's fields, inherited ones too, in the order in which the debug information lists them.
    pub fields: Vec<FieldShape>,
}

/// One instance field.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FieldShape {
    pub name: String,
    pub descriptor: String,
    pub offset: u32,
}
