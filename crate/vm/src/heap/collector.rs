//! The sliding mark-compact collector.
//!
//! Marking sets one bit for each word of each live object. An object's new address is then the number of bits before
//! its own, so no forwarding pointer is stored and the dead parts of the heap are never read. They may hold anything,
//! such as the holes that a device leaves in its allocation area.

use std::rc::Rc;

use super::Arena;
use crate::class::Class;
use crate::layout::{ELEMENTS_OFFSET, KLASS_OFFSET, LENGTH_OFFSET, OBJECT_ALIGNMENT as WORD, array_size};
use crate::{ClassId, Oop, Vm};

/// What the collector knows about the objects of a class.
#[derive(Clone, Debug)]
pub(crate) enum Shape {
    Instance { size: u32, reference_offsets: Rc<[u32]> },
    PrimitiveArray { element_size: u8 },
    ReferenceArray,
}

impl Arena {
    /// The shape and size of the object at `address`, if its header names a class and it lies in the heap.
    pub fn measure<'a>(&self, classes: &'a [Rc<Class>], address: u64) -> Option<(&'a Shape, u64)> {
        if address < self.extent.start || address >= self.extent.top || !address.is_multiple_of(WORD) {
            return None;
        }
        let shape = &classes.get(ClassId::from_narrow_klass(self.get(address + KLASS_OFFSET)).index())?.shape;
        let size = match shape {
            Shape::Instance { size, .. } => u64::from(*size),
            Shape::PrimitiveArray { element_size } => {
                array_size((*element_size).into(), self.get(address + LENGTH_OFFSET))
            }
            Shape::ReferenceArray => array_size(4, self.get(address + LENGTH_OFFSET)),
        };
        (size <= self.extent.top - address).then_some((shape, size))
    }
}

impl Shape {
    /// Visits the address of each reference in an object. An array's padding is null.
    fn for_each_reference(&self, address: u64, size: u64, mut visit: impl FnMut(u64)) {
        match self {
            Self::Instance { reference_offsets, .. } => {
                reference_offsets.iter().for_each(|&offset| visit(address + u64::from(offset)));
            }
            Self::ReferenceArray => (address + ELEMENTS_OFFSET..address + size).step_by(4).for_each(visit),
            Self::PrimitiveArray { .. } => {}
        }
    }
}

/// One bit for each word of the heap.
struct LiveWords {
    start: u64,
    bits: Vec<u64>,
    /// For each element of `bits`, how many bits are set before it.
    before: Vec<u32>,
    /// Where the first live object goes.
    destination: u64,
}

impl LiveWords {
    fn position(&self, address: u64) -> (usize, u32) {
        let word = (address - self.start) / WORD;
        ((word / 64) as usize, (word % 64) as u32)
    }

    fn contains(&self, address: u64) -> bool {
        let covered = address >= self.start && (address - self.start) / WORD / 64 < self.bits.len() as u64;
        covered && {
            let (index, bit) = self.position(address);
            self.bits[index] >> bit & 1 != 0
        }
    }

    fn insert(&mut self, address: u64, size: u64) {
        let ((first, low), (last, high)) = (self.position(address), self.position(address + size - WORD));
        let (from_low, to_high) = (u64::MAX << low, u64::MAX >> (63 - high));
        if first == last {
            self.bits[first] |= from_low & to_high;
        } else {
            self.bits[first] |= from_low;
            self.bits[first + 1..last].fill(u64::MAX);
            self.bits[last] |= to_high;
        }
    }

    /// Fills `before`, and gives the size of all live objects.
    fn count(&mut self) -> u64 {
        let mut total = 0;
        let running = self.bits.iter().map(|bits| {
            total += bits.count_ones();
            total - bits.count_ones()
        });
        self.before = running.collect();
        u64::from(total) * WORD
    }

    /// Where `object` goes. Null, and anything else that is not live, stays as it is.
    fn forward(&self, object: Oop) -> Oop {
        if !self.contains(object.0) {
            return object;
        }
        let (index, bit) = self.position(object.0);
        let words = self.before[index] + (self.bits[index] & !(u64::MAX << bit)).count_ones();
        Oop(self.destination + u64::from(words) * WORD)
    }

    /// The first live word at or after `address`.
    fn next(&self, address: u64) -> Option<u64> {
        let (mut index, bit) = self.position(address);
        let mut bits = self.bits.get(index)? & u64::MAX << bit;
        while bits == 0 {
            index += 1;
            bits = *self.bits.get(index)?;
        }
        Some(self.start + (index as u64 * 64 + u64::from(bits.trailing_zeros())) * WORD)
    }
}

impl Vm {
    /// Collects garbage. Objects move: only roots and the heap are kept up to date.
    pub fn collect(&mut self) {
        self.collections += 1;
        let start = self.arena.extent.start;
        // Sliding leaves old objects where they are. Under stress all of them move, so that a stale address shows.
        let shift = if self.options.stress_collector { self.collections % 4 * WORD } else { 0 };
        let shift = if self.arena.commit(shift) { shift } else { 0 };
        let mut live = self.mark();
        live.destination = start + shift;
        let size = live.count();
        self.update_roots(&mut |object| live.forward(object));
        self.compact(&live);
        if shift != 0 {
            self.arena.copy(start, start + shift, size);
        }
        self.arena.shrink_to(start + shift + size);
        self.charge(size);
    }

    fn mark(&mut self) -> LiveWords {
        let (start, top) = (self.arena.extent.start, self.arena.extent.top);
        let bits = vec![0; (top - start).div_ceil(WORD * 64) as usize];
        let mut live = LiveWords { start, bits, before: Vec::new(), destination: start };
        let mut pending = Vec::new();
        self.update_roots(&mut |object| {
            pending.push(object.narrow());
            object
        });
        while let Some(narrow) = pending.pop() {
            let address = Oop::from_narrow(narrow).0;
            if live.contains(address) {
                continue;
            }
            let Some((shape, size)) = self.arena.measure(&self.classes, address) else { continue };
            live.insert(address, size);
            shape.for_each_reference(address, size, |field| {
                let target = self.arena.reference(field);
                if !target.is_null() && !live.contains(target.0) {
                    pending.push(target.narrow());
                }
            });
        }
        live
    }

    /// Rewrites the references in each live object and slides it down, in one pass.
    fn compact(&mut self, live: &LiveWords) {
        let arena = &mut self.arena;
        let (mut from, mut to) = (live.start, live.start);
        while let Some(address) = live.next(from) {
            // Only a damaged heap has live words that start no object.
            let mut size = WORD;
            if let Some((shape, measured)) = arena.measure(&self.classes, address) {
                size = measured;
                shape.for_each_reference(address, size, |field| {
                    arena.set(field, live.forward(arena.reference(field)).narrow());
                });
            }
            if to != address {
                arena.copy(address, to, size);
            }
            (from, to) = (address + size, to + size);
        }
    }
}
