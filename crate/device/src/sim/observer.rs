//! Watching one wavefront, instruction by instruction.

use hsail::{InstId, Reg, RegClass};

use super::decode::{Layout, SpillWord};
use super::wavefront::Wavefront;

/// Sees every instruction that one wavefront runs.
pub trait Observer {
    /// The wavefront to watch: a work-item's place in the grid, over [`WAVEFRONT_SIZE`](crate::WAVEFRONT_SIZE).
    fn wavefront(&self) -> u32;

    /// Called after each instruction.
    fn step(&mut self, step: &Step);
}

/// One lane's write to memory.
#[derive(Copy, Clone, Debug, PartialEq, Eq)]
pub struct Store {
    pub lane: u32,
    pub address: u64,
    /// In bytes.
    pub size: u32,
    pub old: u64,
    pub new: u64,
}

/// An instruction that has just run, and the state that it left. In a mask, bit n is lane n.
pub struct Step<'a> {
    pub inst: InstId,
    /// The lanes that ran it.
    pub active: u64,
    /// The lanes that had not returned before it.
    pub live: u64,
    /// What it wrote to memory, in order.
    pub stores: &'a [Store],
    /// All of the shared memory.
    pub memory: &'a [u8],
    pub(super) wave: &'a Wavefront,
    pub(super) layout: &'a Layout,
}

impl Step<'_> {
    /// A register's bits in one lane. They are 0 until the lane writes them.
    pub fn register(&self, reg: Reg, lane: u32) -> u64 {
        let Some(&slot) = self.layout.registers.get(&reg) else { return 0 };
        match reg.class {
            RegClass::C => self.wave.c[slot as usize] >> lane & 1,
            RegClass::S => self.wave.register::<u32>(slot).get(lane as usize).into(),
            RegClass::D => self.wave.register::<u64>(slot).get(lane as usize),
        }
    }

    /// The 4 or 8 aligned bytes at `offset` in one lane's spill segment.
    pub fn spill(&self, offset: u32, size: u32, lane: u32) -> u64 {
        let half = |slot| u64::from(self.wave.register::<u32>(slot).get(lane as usize));
        let word = match self.layout.spills.get(&(offset / 8)) {
            Some(&SpillWord::Whole(slot)) => self.wave.register::<u64>(slot).get(lane as usize),
            Some(&SpillWord::Halves(low)) => half(low + 1) << 32 | half(low),
            None => 0,
        };
        if size == 8 { word } else { u64::from((word >> (offset % 8 * 8)) as u32) }
    }

    /// The instructions at which lanes wait for their turn, in ascending order, each with its lanes.
    pub fn waiting(&self) -> impl Iterator<Item = (InstId, u64)> {
        self.wave.waiting().map(|(at, lanes)| (InstId(at), lanes))
    }
}
