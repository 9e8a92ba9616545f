//! Why debug information could not be decoded.

use crate::{ObjectId, Pc};

/// A fault in the tables, or a pc that they do not know.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DecodeError {
    #[error("saved pc {0} has no PcDesc; was this buffer written by another kernel?")]
    UnknownPc(Pc),
    #[error("scopes_pcs has {0} bytes, which is not a whole number of 16-byte PcDescs")]
    RaggedPcs(usize),
    #[error("its sites make more than {0} MB of text")]
    TextTooLong(usize),
    #[error("scopes_data, byte {offset:#x}: {fault}")]
    Stream { offset: usize, fault: StreamFault },
}

/// What is wrong at one place of the compressed stream.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StreamFault {
    #[error("the stream ends here")]
    Truncated,
    #[error("a zero byte cannot be part of a uint from JDK 20 on; is the JDK version right?")]
    ExcludedByte,
    #[error("{0} is not a value tag; is the JDK version right?")]
    UnknownTag(u32),
    #[error("{0} is not a Location type")]
    UnknownLocationType(u32),
    #[error("a bool is 0 or 1, not {0}")]
    NotABool(u8),
    #[error("a count of {count} needs more than the {left} bytes that remain")]
    CountTooLarge { count: u32, left: usize },
    #[error("offset {0:#x} does not lie before the scope that names it")]
    ForwardOffset(u32),
    #[error("method index {index} is outside the metadata table, which has {len} entries")]
    UnknownMethod { index: u32, len: usize },
    #[error("oop index {index} is outside the oop table, which has {len} entries")]
    UnknownOop { index: u32, len: usize },
    #[error("{0} is not in this pc's object pool")]
    UnknownObject(ObjectId),
    #[error("{0} is defined twice")]
    DuplicateObject(ObjectId),
    #[error("objects are nested more than {} deep", crate::MAX_OBJECT_NESTING)]
    NestedTooDeep,
    #[error("one pc has more than {} scopes and values", crate::MAX_SITE_ENTRIES)]
    TooManyEntries,
}
