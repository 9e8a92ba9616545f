//! The registers and stack words that compiled code left behind.

use debuginfo::{Location, RegisterSet, SaveSlot};

use crate::SaveCounts;

/// Where the rebuild reads Locations from: a deopt record, or a frame in a core file.
pub trait SavedState {
    /// Reads [`Access::size`] bytes. Four bytes of a wider register are its low half.
    fn read(&self, access: Access) -> Result<Saved, Unsaved>;
}

/// A Location, looked up in its register set.
#[derive(Copy, Clone, Debug, PartialEq, Eq)]
pub struct Access {
    pub location: Location,
    /// Where a deopt record keeps the register.
    pub slot: Option<SaveSlot>,
}

impl Access {
    /// Looks up the register that `location` names, if it names one.
    pub fn new(location: Location, registers: &RegisterSet) -> Access {
        let slot = match location.place {
            debuginfo::Place::Register(register) => registers.save_slot(register),
            debuginfo::Place::Stack(_) => None,
        };
        Access { location, slot }
    }

    /// How many bytes to read: 4 or 8.
    #[inline]
    pub fn size(self) -> u8 {
        self.location.ty.size()
    }
}

/// Bits that were read, and where they were: an offset in a buffer, or an address.
#[derive(Copy, Clone, Debug, PartialEq, Eq)]
pub struct Saved {
    pub bits: u64,
    pub at: u64,
}

/// Why a Location cannot be read. Each message follows the name of a register or stack slot.
#[derive(Copy, Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unsaved {
    #[error("is not a register that is ever saved")]
    NeverSaved,
    #[error("has 4 bytes, but the Location asks for 8")]
    TooNarrow,
    #[error("is outside the save area of the record at byte {record:#x}, which has {} s registers, {} d registers \
             and {} stack words", .counts.s, .counts.d, .counts.stack)]
    OutsideSaveArea { record: usize, counts: SaveCounts },
    #[error("was not saved by the frames below this one")]
    NotPreserved,
    #[error("is at {0:#x}, which is not in the dump")]
    Unreadable(u64),
}
