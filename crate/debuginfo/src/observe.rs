//! What the decoder tells a watcher about its work.

use std::fmt;
use std::ops::Range;

use crate::{Location, MethodIndex, ObjectId, OopIndex, Pc, PcDesc};

/// Is told of each action as it happens. `()` watches nothing and costs nothing; a `Vec` keeps every event.
pub trait Observer<E> {
    /// Takes one event, which is built only if it is wanted.
    fn observe(&mut self, event: impl FnOnce() -> E);

    /// Whether events are wanted. Work whose result is cached is done again for a watcher.
    fn is_watching(&self) -> bool {
        true
    }
}

impl<E> Observer<E> for () {
    #[inline(always)]
    fn observe(&mut self, _: impl FnOnce() -> E) {}

    fn is_watching(&self) -> bool {
        false
    }
}

impl<E, Kept: From<E>> Observer<E> for Vec<Kept> {
    fn observe(&mut self, event: impl FnOnce() -> E) {
        self.push(event().into());
    }
}

/// A list in the stream. A scope's `depth` is 0 for the innermost and rises towards the compiled method.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Hash)]
pub enum List {
    Pool,
    Locals {
        depth: u32,
    },
    Stack {
        depth: u32,
    },
    Monitors {
        depth: u32,
    },
    /// The fields or elements of an object, or the candidates of a merge.
    Fields(ObjectId),
}

/// The part of a site that some bytes describe.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Hash)]
pub enum Slot {
    /// A scope's own record.
    Scope { depth: u32 },
    /// The count in front of a list.
    Count(List),
    /// An entry of a list, numbered as in the stream: a long in local 2 is entry 3.
    Entry(List, u32),
    /// An object's class.
    Class(ObjectId),
    /// A merge's selector.
    Selector(ObjectId),
    /// A merge's pointer.
    Pointer(ObjectId),
}

impl fmt::Display for Slot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Slot::Scope { depth } => write!(f, "scope {depth}"),
            Slot::Count(List::Pool) => f.write_str("object pool"),
            Slot::Count(List::Locals { .. }) => f.write_str("locals"),
            Slot::Count(List::Stack { .. }) => f.write_str("stack"),
            Slot::Count(List::Monitors { .. }) => f.write_str("monitors"),
            Slot::Count(List::Fields(id)) => write!(f, "fields of {id}"),
            Slot::Entry(List::Pool, index) => write!(f, "pool entry {index}"),
            Slot::Entry(List::Locals { .. }, index) => write!(f, "local {index}"),
            Slot::Entry(List::Stack { .. }, index) => write!(f, "stack {index}"),
            Slot::Entry(List::Monitors { .. }, index) => write!(f, "monitor {index}"),
            Slot::Entry(List::Fields(id), index) => write!(f, "field {index} of {id}"),
            Slot::Class(id) => write!(f, "class of {id}"),
            Slot::Selector(id) => write!(f, "selector of {id}"),
            Slot::Pointer(id) => write!(f, "pointer of {id}"),
        }
    }
}

/// The uint in front of each value.
#[derive(Copy, Clone, Debug, PartialEq, Eq)]
pub enum ValueTag {
    Location,
    Int,
    Oop,
    Long,
    Double,
    Object,
    ObjectReference,
    AutoBox,
    Marker,
    Merge,
}

impl ValueTag {
    pub(crate) const ALL: [ValueTag; 10] = [
        Self::Location,
        Self::Int,
        Self::Oop,
        Self::Long,
        Self::Double,
        Self::Object,
        Self::ObjectReference,
        Self::AutoBox,
        Self::Marker,
        Self::Merge,
    ];

    /// What follows the tag, in words.
    pub fn name(self) -> &'static str {
        match self {
            Self::Location => "a Location",
            Self::Int => "an int or float constant",
            Self::Oop => "an oop constant",
            Self::Long => "a long constant",
            Self::Double => "a double constant",
            Self::Object => "an object definition",
            Self::ObjectReference => "a reference to a pool object",
            Self::AutoBox => "an auto-box definition",
            Self::Marker => "a marker",
            Self::Merge => "a merge of objects",
        }
    }
}

/// What one uint or bool of the stream says. [`crate::DebugInfo::explain`] puts it into words.
#[derive(Copy, Clone, Debug, PartialEq, Eq)]
pub enum Meaning {
    /// Where the caller's scope is; 0 for none.
    SenderOffset(u32),
    Method(MethodIndex),
    Bci(i32),
    /// Where a list is; 0 for an empty one.
    ListOffset(List, u32),
    Count(u32),
    Tag(ValueTag),
    Location(Location),
    /// A monitor's own stack slot.
    Lock(Location),
    Int(i32),
    Oop(OopIndex),
    /// The first uint of a long or double constant.
    FirstHalf,
    /// The second uint of a long constant, which completes it.
    Long(i64),
    /// The second uint of a double constant, which completes these bits.
    Double(u64),
    Object(ObjectId),
    Root(bool),
    Eliminated(bool),
}

/// One action of the decoder.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DecodeEvent {
    /// The search looked at row `index`, the middle of the rows `candidates`. It ends when `desc.pc == wanted`.
    Probe { wanted: Pc, candidates: Range<usize>, index: usize, bytes: Range<usize>, desc: PcDesc },
    /// These bytes of `scopes_data` were read as the number `raw`.
    Read { bytes: Range<usize>, raw: u32, slot: Slot, meaning: Meaning },
}
