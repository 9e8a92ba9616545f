//! The table that maps a pc to its scopes.
//!
//! A PcDesc is four little-endian i32: pc, scope offset, object pool offset, flags. The table is sorted by pc and lies
//! between two sentinels, which have no scope.

use std::cmp::Ordering;
use std::fmt;

use crate::{DebugInfo, DecodeError, DecodeEvent, Observer};

/// An offset from the start of the code: for a kernel, a byte offset into its HSAIL text.
#[derive(Copy, Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Pc(pub i32);

impl fmt::Display for Pc {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A PcDesc's flags. Unknown bits are kept.
#[derive(Copy, Clone, Debug, Default, PartialEq, Eq)]
pub struct PcFlags(pub u32);

impl PcFlags {
    /// The innermost frame resumes at its bci rather than after it.
    pub const REEXECUTE: PcFlags = PcFlags(1);

    /// Whether [`Self::REEXECUTE`] is set.
    pub fn reexecute(self) -> bool {
        self.0 & Self::REEXECUTE.0 != 0
    }

    /// The names of the known bits that are set.
    pub fn names(self) -> impl Iterator<Item = &'static str> {
        ["reexecute", "method_handle_invoke", "return_oop", "rethrow_exception", "has_ea_local_in_scope", "arg_escape"]
            .into_iter()
            .enumerate()
            .filter_map(move |(bit, name)| (self.0 >> bit & 1 != 0).then_some(name))
    }
}

/// One row of `scopes_pcs`. Both offsets point into `scopes_data`; 0 means none.
#[derive(Copy, Clone, Debug, Default, PartialEq, Eq)]
pub struct PcDesc {
    pub pc: Pc,
    /// The innermost scope's record.
    pub scope_offset: u32,
    pub object_pool_offset: u32,
    pub flags: PcFlags,
}

impl PcDesc {
    /// Bytes in one row.
    pub const SIZE: usize = 16;

    fn from_bytes(row: &[u8; Self::SIZE]) -> PcDesc {
        let word = |index: usize| u32::from_le_bytes(row.as_chunks().0[index]);
        PcDesc { pc: Pc(word(0) as i32), scope_offset: word(1), object_pool_offset: word(2), flags: PcFlags(word(3)) }
    }

    pub(crate) fn write(self, out: &mut Vec<u8>) {
        for word in [self.pc.0 as u32, self.scope_offset, self.object_pool_offset, self.flags.0] {
            out.extend(word.to_le_bytes());
        }
    }
}

impl DebugInfo {
    fn rows(&self) -> Result<&[[u8; PcDesc::SIZE]], DecodeError> {
        match self.scopes_pcs.as_chunks() {
            (rows, []) => Ok(rows),
            _ => Err(DecodeError::RaggedPcs(self.scopes_pcs.len())),
        }
    }

    /// The PcDescs that have a scope, by rising pc.
    pub fn pc_descs(&self) -> Result<impl Iterator<Item = PcDesc>, DecodeError> {
        Ok(self.rows()?.iter().map(PcDesc::from_bytes).filter(|desc| desc.scope_offset != 0))
    }

    /// Searches by bisection for the PcDesc of exactly `pc`.
    pub fn find_pc_desc(&self, pc: Pc, observer: &mut impl Observer<DecodeEvent>) -> Result<PcDesc, DecodeError> {
        let rows = self.rows()?;
        let mut range = 0..rows.len();
        while !range.is_empty() {
            let index = range.start + range.len() / 2;
            let desc = PcDesc::from_bytes(&rows[index]);
            let bytes = index * PcDesc::SIZE..(index + 1) * PcDesc::SIZE;
            observer.observe(|| DecodeEvent::Probe { wanted: pc, candidates: range.clone(), index, bytes, desc });
            match desc.pc.cmp(&pc) {
                Ordering::Less => range.start = index + 1,
                Ordering::Greater => range.end = index,
                Ordering::Equal if desc.scope_offset == 0 => break,
                Ordering::Equal => return Ok(desc),
            }
        }
        Err(DecodeError::UnknownPc(pc))
    }
}
