//! The arena's bytes, and bump allocation in the heap at its end.
//!
//! Every access is checked against the arena, and none can fail: a read outside it gives 0 and a write outside it is
//! dropped. So a damaged reference can give wrong answers, but cannot reach the host's memory.
//! The bytes from `top` to the arena's end are always zero.

mod collector;
mod objects;
mod roots;
mod strings;

pub(crate) use collector::Shape;
pub(crate) use roots::Roots;
pub(crate) use strings::utf16;

use crate::layout::{BASE, CLASS_ENTRY_SIZE, CLASS_TABLE, CONSTANTS, DEVICE_AREA, LIMIT, STATICS};
use crate::{Oop, Options};

/// How much the arena grows by, beyond what one allocation needs.
const GROWTH: u64 = 32 << 10;
/// The least that a program may allocate between two collections.
const MIN_ALLOWANCE: u64 = 2 << 20;
/// Room to grow in that a new arena has. Natively, a block this large always comes fresh from the system, so the
/// allocator need not clear it.
const SPARE_CAPACITY: u64 = if cfg!(target_family = "wasm") { GROWTH } else { 32 << 20 };
/// Room past the heap's limit for the exceptions that report a full heap.
pub(crate) const EMERGENCY_ROOM: u64 = 1 << 20;

/// A number that is stored in the arena.
pub(crate) trait Scalar: Copy + Default {
    fn load(bytes: &[u8], address: u64) -> Option<Self>;
    fn store(self, bytes: &mut [u8], address: u64) -> Option<()>;
}

/// The positions of `size` bytes at `address`, if they lie in an arena of `length` bytes.
///
/// It takes one comparison where the compiler knows that `length` is at least `size`.
#[inline(always)]
fn span(length: usize, address: u64, size: usize) -> Option<std::ops::Range<usize>> {
    let start = address.wrapping_sub(BASE);
    (start <= length.checked_sub(size)? as u64).then(|| start as usize..start as usize + size)
}

macro_rules! scalars {
    ($($scalar:ty)*) => {$(
        impl Scalar for $scalar {
            #[inline(always)]
            fn load(bytes: &[u8], address: u64) -> Option<Self> {
                let span = span(bytes.len(), address, size_of::<Self>())?;
                // SAFETY: `span` gives only ranges within the length.
                Some(Self::from_le_bytes(unsafe { bytes.get_unchecked(span) }.try_into().ok()?))
            }

            #[inline(always)]
            fn store(self, bytes: &mut [u8], address: u64) -> Option<()> {
                let span = span(bytes.len(), address, size_of::<Self>())?;
                // SAFETY: as in `load`.
                unsafe { bytes.get_unchecked_mut(span) }.copy_from_slice(&self.to_le_bytes());
                Some(())
            }
        }
    )*};
}
scalars!(i8 u8 i16 u16 i32 u32 u64);

/// One of the tables in front of the heap, which fills from its start.
#[derive(Copy, Clone)]
pub(crate) struct Table {
    start: u64,
    pub used: u64,
    capacity: u64,
}

impl Table {
    fn new(start: u64, end: u64) -> Self {
        Self { start, used: 0, capacity: end - start }
    }

    /// The address of `size` more bytes, unless the table is full.
    pub fn take(&mut self, size: u64) -> Option<u64> {
        let address = self.start + self.used;
        (self.used + size <= self.capacity).then(|| {
            self.used += size;
            address
        })
    }
}

/// How much of the arena is in use.
#[derive(Copy, Clone)]
pub(crate) struct Extent {
    pub classes: Table,
    pub statics: Table,
    pub constants: Table,
    /// Only the part in use is copied into a snapshot.
    pub device_area: Table,
    /// The heap's first address.
    pub start: u64,
    /// The next object's address.
    pub top: u64,
    /// Under stress there is no spare room, so that every allocation leaves the interpreter's inner loop.
    growth: u64,
    /// An allocation that would pass this address collects first.
    pub collect_at: u64,
    /// No ordinary allocation passes this address.
    pub max: u64,
}

impl Extent {
    /// The parts of the arena that hold anything, as addresses and sizes.
    fn parts(&self) -> [(u64, u64); 6] {
        let part = |table: Table| (table.start, table.used);
        let words = (BASE, CLASS_ENTRY_SIZE);
        let heap = (self.start, self.top - self.start);
        [words, part(self.classes), part(self.statics), part(self.constants), part(self.device_area), heap]
    }
}

pub(crate) struct Arena {
    pub bytes: Vec<u8>,
    pub extent: Extent,
}

impl Arena {
    pub fn new(&Options { device_area, max_heap, stress_collector, .. }: &Options) -> Self {
        let start = DEVICE_AREA + device_area.min(1 << 30).next_multiple_of(0x1000);
        Self::with_extent(Extent {
            classes: Table::new(CLASS_TABLE, STATICS),
            statics: Table::new(STATICS, CONSTANTS),
            constants: Table::new(CONSTANTS, DEVICE_AREA),
            device_area: Table::new(DEVICE_AREA, start),
            start,
            top: start,
            growth: if stress_collector { 0 } else { GROWTH },
            collect_at: start + MIN_ALLOWANCE.min(max_heap),
            max: start.saturating_add(max_heap).min(LIMIT - 2 * EMERGENCY_ROOM),
        })
    }

    fn with_extent(extent: Extent) -> Self {
        // Zeroed memory from the allocator costs nothing until it is touched.
        let mut bytes = vec![0; (extent.top - BASE + SPARE_CAPACITY) as usize];
        bytes.truncate((extent.top - BASE) as usize);
        Self { bytes, extent }
    }

    /// The address after the arena's last byte.
    pub fn end(&self) -> u64 {
        BASE + self.bytes.len() as u64
    }

    #[inline]
    pub fn get<T: Scalar>(&self, address: u64) -> T {
        T::load(&self.bytes, address).unwrap_or_default()
    }

    #[inline]
    pub fn set<T: Scalar>(&mut self, address: u64, value: T) {
        value.store(&mut self.bytes, address);
    }

    /// The object that the compressed reference at `address` names.
    pub fn reference(&self, address: u64) -> Oop {
        Oop::from_narrow(self.get(address))
    }

    /// The `size` bytes at `address`, or none if they are not all in the arena.
    pub fn slice(&self, address: u64, size: u64) -> &[u8] {
        self.range(address, size).map_or(&[], |range| &self.bytes[range])
    }

    /// The `size` bytes at `address`, or none if they are not all in the arena.
    pub fn slice_mut(&mut self, address: u64, size: u64) -> &mut [u8] {
        self.range(address, size).map_or(&mut [], |range| &mut self.bytes[range])
    }

    /// Moves `size` bytes. The two places may overlap.
    pub fn copy(&mut self, from: u64, to: u64, size: u64) {
        if let (Some(from), Some(to)) = (self.range(from, size), self.range(to, size)) {
            self.bytes.copy_within(from, to.start);
        }
    }

    fn range(&self, address: u64, size: u64) -> Option<std::ops::Range<usize>> {
        span(self.bytes.len(), address, usize::try_from(size).ok()?)
    }

    /// Makes sure that `size` bytes follow `top`, unless the host has no more memory.
    pub fn commit(&mut self, size: u64) -> bool {
        let needed = self.extent.top + size;
        if needed <= self.end() {
            return true;
        }
        let Ok(length) = usize::try_from((needed + self.extent.growth).min(self.extent.max).max(needed) - BASE) else {
            return false;
        };
        let more = length - self.bytes.len();
        if self.bytes.try_reserve(more).is_err() && self.bytes.try_reserve_exact(more).is_err() {
            return false;
        }
        self.bytes.resize(length, 0);
        true
    }

    /// Takes `size` zeroed bytes from what [`Self::commit`] has provided.
    pub fn bump(&mut self, size: u64) -> Option<u64> {
        let address = self.extent.top;
        (address + size <= self.end()).then(|| {
            self.extent.top += size;
            address
        })
    }

    /// Ends the heap at `top` after a collection, and chooses when the next one is due.
    fn shrink_to(&mut self, top: u64) {
        self.bytes.truncate((top - BASE) as usize);
        self.extent.top = top;
        self.allow(0);
    }

    /// Takes back the room past `max` that has not been used.
    fn end_emergency(&mut self, max: u64) {
        (self.extent.max, self.extent.collect_at) = (max, self.extent.collect_at.min(max));
        self.bytes.truncate(usize::try_from(max.max(self.extent.top) - BASE).unwrap_or(usize::MAX));
    }

    /// Puts off the next collection until the heap, with `size` more bytes, has doubled.
    pub fn allow(&mut self, size: u64) {
        let Extent { start, top, max, .. } = self.extent;
        self.extent.collect_at = (top + size + (top + size - start).max(MIN_ALLOWANCE)).min(max);
    }
}

/// A copy costs as much as the parts in use.
impl Clone for Arena {
    fn clone(&self) -> Self {
        let mut copy = Self::with_extent(self.extent);
        for (address, size) in self.extent.parts() {
            copy.slice_mut(address, size).copy_from_slice(self.slice(address, size));
        }
        copy.bytes.resize(self.bytes.len(), 0);
        copy
    }
}
