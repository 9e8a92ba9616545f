//! What decoding and rebuilding tell a watcher, and what they find wrong.

use std::fmt;
use std::ops::Range;

use debuginfo::{DecodeEvent, Location, MethodName, ObjectId, ScopeValue, Slot};

use crate::{BasicType, Unsaved, Value, Variable};

/// One of the four words at the start of a record.
#[derive(Copy, Clone, Debug, PartialEq, Eq)]
pub enum RecordField {
    Workitem,
    ActionAndReason,
    Pc,
    Counts,
}

/// One action, in the order of the work: the record's words, the search and the stream, allocation of every object,
/// their fields, the locks, and then the frames from the outermost in.
///
/// A [`Slot`] joins the events that concern one value, from its bytes in the stream to its place in a frame.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// A word of the record was read from these bytes of the buffer.
    Record { field: RecordField, bytes: Range<usize>, value: i32 },
    /// The pc was searched for, or the stream read.
    Decode(DecodeEvent),
    /// A Location was read from these bytes: of the buffer, or of a core's address space.
    Read { slot: Slot, location: Location, bytes: Range<u64>, bits: u64 },
    /// A scalar-replaced object was given an address; a `cached` box already had one.
    Allocate { id: ObjectId, class: String, length: Option<u32>, address: u64, cached: bool },
    /// A merge turned out to stand for the object at `address`.
    Merge { id: ObjectId, selector: i32, address: u64 },
    /// A monitor's owner was found. An eliminated lock was taken again.
    Lock { slot: Slot, source: ScopeValue, owner: Value, eliminated: bool },
    /// A frame was begun; its locals and stack follow.
    Frame { depth: u32, method: MethodName, bci: i32, line: Option<u32>, reexecute: bool },
    /// A local, stack slot, field or element was filled in. `index` is its number in Java's terms, while `slot` is
    /// its entry in the stream, which for a long or double comes after a filler.
    Set { slot: Slot, index: u32, variable: Variable, source: ScopeValue, value: Value },
    /// Something made no sense. The rest is rebuilt all the same.
    Problem(Problem),
}

impl From<DecodeEvent> for Event {
    fn from(event: DecodeEvent) -> Event {
        Event::Decode(event)
    }
}

/// A reason why the rebuilt frames must not be resumed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct Problem {
    pub slot: Slot,
    /// The slot in words: `local 4 (j) of Gather.kernel @ 10`.
    pub subject: String,
    /// Where the saved bytes at fault are, if some are.
    pub at: Option<u64>,
    pub fault: Fault,
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.subject, self.fault)?;
        self.at.map_or(Ok(()), |at| write!(f, " (saved at {at:#x})"))
    }
}

/// What is wrong with a slot, a scope or an object.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("{place} {why}")]
    Unsaved { place: String, why: Unsaved },
    #[error("{address:#x} cannot be used as this reference: {why}")]
    BadReference { address: u64, why: String },
    #[error("the program has a value of type {} here, but the debug information says {found}", .expected.name())]
    WrongType { expected: BasicType, found: String },
    #[error("the debug information calls it dead, but the method can still read it")]
    DeadButNeeded,
    #[error("the debug information has {found} entries where the program has {expected}")]
    WrongCount { expected: usize, found: usize },
    #[error("a long or double takes two entries, a filler and then the value, but {0} stands alone")]
    MissingFiller(String),
    #[error("{0} holds no value that can be shown")]
    Unsupported(String),
    #[error("the selector is {selector}, but there are {candidates} candidates")]
    BadSelector { selector: i32, candidates: usize },
    #[error("a lock must have an owner")]
    NoOwner,
    #[error("{0} was not rebuilt")]
    ObjectMissing(ObjectId),
    /// What [`crate::Classes`] or the [`crate::Heap`] said.
    #[error("{0}")]
    Refused(String),
}
