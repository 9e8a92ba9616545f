//! The byte layout of Sumatra's deopt buffer: an 80-byte header, then `num_slots` records of `span` bytes.
//!
//! Everything is little-endian. There is no magic number and no version.

use debuginfo::{Location, Place, RegisterSet, SaveArea};

/// Offsets in the header (`HSAILDeoptimizationInfo`).
pub mod header {
    /// u64: the address of an i32 that is non-zero while a safepoint is wanted.
    pub const NOTICE_SAFEPOINTS: usize = 0;
    /// i32: 0 for none, 1 for some; `-id - 1` if work-item `id` found no free slot.
    pub const DEOPT_OCCURRED: usize = 8;
    /// i32: slots claimed, which is more than there are after an overflow.
    pub const NEXT_INDEX: usize = 12;
    /// i32: how many records there is room for.
    pub const NUM_SLOTS: usize = 16;
    /// i32: bytes in each record.
    pub const SPAN: usize = 20;
    /// i32: records that the host has finished with.
    pub const WORK_INDEX: usize = 24;
    /// u64: the address of the current-TLAB pointers.
    pub const CUR_TLAB_INFO: usize = 32;
    /// u64: the address of the allocation state; null if the kernel never allocates.
    pub const ALLOC_INFO: usize = 40;
    /// u64: a handle of the oop map.
    pub const OOP_MAP_ARRAY: usize = 56;
    /// u64: the address of an array with one byte for each work-item.
    pub const NEVER_RAN_ARRAY: usize = 64;
    /// Where record 0 starts.
    pub const SIZE: usize = 80;
}

/// Offsets in a record (`HSAILKernelDeoptimization`, then `HSAILFrame`).
pub mod record {
    /// i32: the grid id.
    pub const WORKITEM: usize = 0;
    /// i32: see [`crate::ActionAndReason`].
    pub const ACTION_AND_REASON: usize = 4;
    /// i32: the key of the site's PcDesc.
    pub const PC: usize = 8;
    /// u32: see [`super::SaveCounts::word`].
    pub const COUNTS: usize = 12;
    /// Where the saved registers start.
    pub const SAVE_AREA: usize = 16;
}

/// How many slots Sumatra's buffer always had: 8 compute units of 40 wavefronts of 64 lanes.
pub const SUMATRA_SLOTS: u32 = 20_480;

/// The size of a kernel's save area, which holds `s` 4-byte registers, `d` 8-byte ones and `stack` 8-byte words.
#[derive(Copy, Clone, Debug, Default, PartialEq, Eq)]
pub struct SaveCounts {
    /// Even, so that what follows is aligned.
    pub s: u8,
    pub d: u8,
    pub stack: u16,
}

impl SaveCounts {
    /// The smallest save area that holds all of `locations`; `None` if a record cannot.
    pub fn covering(locations: impl IntoIterator<Item = Location>, registers: &RegisterSet) -> Option<SaveCounts> {
        let (mut s, mut d, mut stack) = (0, 0, 0);
        for location in locations.into_iter().filter(|location| !location.is_dead()) {
            match location.place {
                Place::Stack(offset) => stack = stack.max(offset.checked_add(location.ty.size().into())?.div_ceil(8)),
                Place::Register(register) => {
                    let slot = registers.save_slot(register)?;
                    let count = if slot.area == SaveArea::S { &mut s } else { &mut d };
                    *count = slot.index.checked_add(1)?.max(*count);
                }
            }
        }
        let s = u8::try_from(s).ok()?.checked_next_multiple_of(2)?;
        Some(SaveCounts { s, d: d.try_into().ok()?, stack: stack.try_into().ok()? })
    }

    /// The word that a record holds at [`record::COUNTS`].
    pub fn word(self) -> u32 {
        u32::from(self.s) | u32::from(self.d) << 8 | u32::from(self.stack) << 16
    }

    /// The inverse of [`Self::word`].
    pub fn from_word(word: u32) -> SaveCounts {
        SaveCounts { s: word as u8, d: (word >> 8) as u8, stack: (word >> 16) as u16 }
    }

    /// Where `$s<index>` is, from the start of the record.
    pub fn s_offset(self, index: u32) -> usize {
        record::SAVE_AREA + 4 * index as usize
    }

    /// Where `$d<index>` is, from the start of the record.
    pub fn d_offset(self, index: u32) -> usize {
        self.s_offset(self.s.into()) + 8 * index as usize
    }

    /// Where a byte of the spill segment is, from the start of the record.
    pub fn stack_offset(self, byte: u32) -> usize {
        self.d_offset(self.d.into()) + byte as usize
    }

    /// Bytes in a record.
    pub fn span(self) -> usize {
        self.stack_offset(8 * u32::from(self.stack))
    }

    /// Bytes in a buffer of `num_slots` such records.
    pub fn buffer_size(self, num_slots: u32) -> usize {
        header::SIZE + num_slots as usize * self.span()
    }
}
