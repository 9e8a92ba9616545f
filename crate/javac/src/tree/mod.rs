//! The typed tree: Java with every name resolved and every type known and erased.
//!
//! Attribution builds it and owns whatever needs generic types. Everything that follows from erased types is left
//! implicit here and worked out later: boxing, promotion, the casts that erasure needs, packing of variable
//! arguments, captured variables, outer instances, implicit constructors, the members of enums and records, and the
//! running of initialisers. Flow analysis and lowering see only trees in which attribution found no error.

mod class;
mod expr;
mod hierarchy;
mod stmt;
mod types;
pub mod visit;

pub use class::*;
pub use expr::*;
pub use hierarchy::*;
pub use stmt::*;
pub use types::*;

use std::collections::BTreeMap;

use crate::source::{FileId, Span};

/// Everything being compiled.
#[derive(Clone, Debug, Default)]
pub struct Program {
    /// The top-level classes. They hold all the others.
    pub classes: Vec<Class>,
    /// Every variable declared in code, indexed by [`LocalId`]. Entries that nothing refers to do no harm.
    pub locals: Vec<Local>,
    pub folded: Folded,
}

/// The class of each constant field that was replaced by its value, by the offset of the use. javac lists these classes
/// in the constant pool, which moves the numbers of other constants.
pub type Folded = BTreeMap<(FileId, u32), Name>;

/// Index into [`Program::locals`].
#[derive(Copy, Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LocalId(pub u32);

impl LocalId {
    /// The position in [`Program::locals`].
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A local variable, a parameter, a resource or a pattern's binding.
#[derive(Clone, Debug)]
pub struct Local {
    /// Empty for an unnamed variable (`_`) and for one that lowering adds. Those are in no local variable table.
    pub name: Name,
    pub ty: Type,
    /// For the `LocalVariableTypeTable`, when the type is generic and can be written in source.
    pub signature: Option<Name>,
    /// Declared `final`, or final by rule: a resource, or the parameter of a catch with several types.
    pub is_final: bool,
    /// The declaration, with the caret at the name.
    pub span: Span,
}
