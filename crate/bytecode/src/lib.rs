//! Class files: their model, reading and writing, and what can be learnt from a method's bytecode alone.
//!
//! Names are internal (`java/lang/Object`) and types are descriptors, as in the file.

mod access;
mod annotation;
mod class;
pub mod descriptor;
mod flow;
mod insn;
mod listing;
mod liveness;
mod number_text;
pub mod opcode;
mod pool;
mod read;
mod slots;
mod verify;
mod write;

use std::fmt;
use std::rc::Rc;

pub use access::Access;
pub use annotation::{Annotation, ElementValue};
pub use class::*;
pub use descriptor::{BasicType, Kind, MethodDescriptor};
pub use insn::*;
pub use listing::{ListingLine, listing};
pub use liveness::Liveness;
pub use number_text::java_number_text;
pub use pool::*;
pub use read::{ClassError, ClassErrorKind, decode_text};
pub use slots::{SlotKind, SlotMaps};
pub use verify::{ClassShape, Hierarchy, VerifyError, verify};
pub use write::WriteError;

/// A name or a descriptor, shared with the constant pool.
pub type Name = Rc<str>;

/// Byte offset into a method's bytecode. Not an instruction index.
#[derive(Copy, Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Bci(pub u16);

impl Bci {
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

impl fmt::Display for Bci {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Where class files come from.
pub trait ClassPath {
    /// The class file of the class with this internal name.
    fn find(&self, internal_name: &str) -> Option<&[u8]>;

    /// Whether a package such as `java/util` may hold classes. A class path that cannot tell says that it may.
    fn has_package(&self, _internal_name: &str) -> bool {
        true
    }
}

impl ClassPath for std::collections::BTreeMap<String, Vec<u8>> {
    fn find(&self, internal_name: &str) -> Option<&[u8]> {
        self.get(internal_name).map(Vec::as_slice)
    }

    fn has_package(&self, internal_name: &str) -> bool {
        let prefix = format!("{internal_name}/");
        self.range(prefix.clone()..).next().is_some_and(|(name, _)| name.starts_with(&prefix))
    }
}
