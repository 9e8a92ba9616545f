//! The shared memory, and the one place where an address becomes an index into it.

/// Bytes at a virtual address.
pub struct Memory<'a> {
    /// The address of `bytes[0]`.
    pub base: u64,
    pub bytes: &'a mut [u8],
}

impl Memory<'_> {
    /// The `size` bytes at `address`, if all of them are inside.
    #[inline(always)]
    pub fn at(&mut self, address: u64, size: usize) -> Option<&mut [u8]> {
        let start = usize::try_from(address.wrapping_sub(self.base)).ok()?;
        let last_start = self.bytes.len().checked_sub(size)?;
        if start <= last_start { Some(&mut self.bytes[start..][..size]) } else { None }
    }

    /// The little-endian integer of `size` bytes at `address`.
    #[inline(always)]
    pub(crate) fn read(&mut self, address: u64, size: usize) -> Option<u64> {
        self.at(address, size).map(|bytes| from_bytes(bytes))
    }

    /// Stores the low `size` bytes of `value`.
    #[inline(always)]
    pub(crate) fn write(&mut self, address: u64, size: usize, value: u64) -> Option<()> {
        self.at(address, size).map(|bytes| bytes.copy_from_slice(&value.to_le_bytes()[..size]))
    }
}

/// The little-endian integer in at most 8 bytes.
#[inline(always)]
pub(crate) fn from_bytes(bytes: &[u8]) -> u64 {
    let mut word = [0; 8];
    word[..bytes.len()].copy_from_slice(bytes);
    u64::from_le_bytes(word)
}
