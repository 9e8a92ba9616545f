//! The serialized tables of one piece of compiled code.

use std::fmt;
use std::sync::Arc;

use crate::{Dialect, RegisterSet};

/// An index into the metadata table, counted from 1 as the stream does.
#[derive(Copy, Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct MethodIndex(pub u32);

/// An index into the oop table, counted from 1 as the stream does.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Hash)]
pub struct OopIndex(pub u32);

impl OopIndex {
    /// The index that stands for `null`.
    pub const NULL: OopIndex = OopIndex(0);
}

/// A method, by name. It prints as `java/lang/Math.min(II)I`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct MethodName {
    /// The holder's internal name.
    pub class: String,
    pub name: String,
    pub descriptor: String,
}

impl MethodName {
    /// A method of the class with the internal name `class`.
    pub fn new(class: &str, name: &str, descriptor: &str) -> MethodName {
        MethodName { class: class.to_owned(), name: name.to_owned(), descriptor: descriptor.to_owned() }
    }

    /// Splits `holder.name(descriptor)`. The holder and the descriptor may be missing.
    pub fn parse(text: &str) -> MethodName {
        let (path, descriptor) = text.split_at(text.find('(').unwrap_or(text.len()));
        let (class, name) = path.rsplit_once('.').unwrap_or(("", path));
        MethodName::new(class, name, descriptor)
    }

    /// The name as a stack trace spells it: `java.lang.Math.min`.
    pub fn java_name(&self) -> String {
        if self.class.is_empty() {
            self.name.clone()
        } else {
            format!("{}.{}", self.class.replace('/', "."), self.name)
        }
    }
}

impl fmt::Display for MethodName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let dot = if self.class.is_empty() { "" } else { "." };
        write!(f, "{}{dot}{}{}", self.class, self.name, self.descriptor)
    }
}

/// An object that the debug information names.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Oop {
    /// The mirror of the class with this internal name (for an array, its descriptor): a pool object's class.
    Mirror(String),
    /// The object that the rooted constant-table entry at this address points to.
    Handle(u64),
    /// The object at this address, in a heap that no longer moves.
    Address(u64),
    /// An object of which only a description is known, such as its class's name.
    Described(String),
}

impl fmt::Display for Oop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Oop::Mirror(class) => write!(f, "class {class}"),
            Oop::Handle(address) => write!(f, "handle {address:#x}"),
            Oop::Address(address) => write!(f, "address {address:#x}"),
            Oop::Described(text) => f.write_str(text),
        }
    }
}

/// An nmethod's four tables, and what is needed to read them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DebugInfo {
    pub dialect: Dialect,
    pub registers: Arc<RegisterSet>,
    /// The PcDescs, sentinels included.
    pub scopes_pcs: Vec<u8>,
    /// The compressed stream.
    pub scopes_data: Vec<u8>,
    /// [`MethodIndex`] 1 comes first. Entries that are not methods have empty names.
    pub metadata: Vec<MethodName>,
    /// [`OopIndex`] 1 comes first.
    pub oops: Vec<Oop>,
}

impl DebugInfo {
    /// The method of a scope that was decoded from these tables.
    ///
    /// # Panics
    /// If the index is outside the table, which the decoder rules out.
    pub fn method(&self, index: MethodIndex) -> &MethodName {
        &self.metadata[index.0 as usize - 1]
    }

    /// An entry of the oop table; `None` for null.
    pub fn oop(&self, index: OopIndex) -> Option<&Oop> {
        self.oops.get((index.0 as usize).checked_sub(1)?)
    }
}
