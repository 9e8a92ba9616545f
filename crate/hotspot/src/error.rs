//! Why a core, or a part of it, cannot be read.

use std::path::PathBuf;

pub type Result<T> = std::result::Result<T, Error>;

/// What went wrong.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("address {0:#x} is not in the core")]
    Absent(u64),
    #[error("the core leaves out part of {}, and {why}; name a folder with the original file in --sysroot", .path.display())]
    MissingFile { path: PathBuf, why: &'static str },
    #[error("this JVM does not describe {0}")]
    Undescribed(&'static str),
    #[error("{0} is not supported; cores of JDK 17, 21 and 25 on Linux x86-64 are")]
    Unsupported(String),
    #[error("the older frames of this virtual thread are frozen in the heap")]
    Frozen,
    #[error("{0}")]
    Invalid(String),
}

/// An error for bytes that cannot be what they should.
pub(crate) fn invalid<T>(why: impl ToString) -> Result<T> {
    Err(Error::Invalid(why.to_string()))
}

impl From<debuginfo::DecodeError> for Error {
    fn from(error: debuginfo::DecodeError) -> Error {
        Error::Invalid(error.to_string())
    }
}

impl From<debuginfo::StreamFault> for Error {
    fn from(fault: debuginfo::StreamFault) -> Error {
        Error::Invalid(fault.to_string())
    }
}
