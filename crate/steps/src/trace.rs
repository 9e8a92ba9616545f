//! What one lane of the simulator did, instruction by instruction.

use std::collections::{BTreeMap, VecDeque};

use device::{Step, Store, WAVEFRONT_SIZE};
use hsail::{Inst, InstId, Kernel};

/// How many instructions are kept. Earlier ones are summed up in [`Trace::before`].
const KEPT: usize = 100_000;

/// How many instructions in a row are kept while the lane only waits for others.
const KEPT_WHILE_WAITING: usize = 256;

/// A register, or a word of the spill segment.
#[derive(Copy, Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cell {
    S(u16),
    D(u16),
    Spill(u32),
    C(u16),
}

impl From<hsail::Reg> for Cell {
    fn from(reg: hsail::Reg) -> Cell {
        match reg.class {
            hsail::RegClass::S => Cell::S(reg.index),
            hsail::RegClass::D => Cell::D(reg.index),
            hsail::RegClass::C => Cell::C(reg.index),
        }
    }
}

impl Cell {
    /// The name that a Location gives it.
    pub fn name(self) -> String {
        match self {
            Cell::S(index) => format!("$s{index}"),
            Cell::D(index) => format!("$d{index}"),
            Cell::C(index) => format!("$c{index}"),
            Cell::Spill(offset) => format!("spill+{offset}"),
        }
    }

    /// The cell that `inst` writes.
    pub fn written_by(inst: &Inst) -> Option<Cell> {
        match *inst {
            Inst::StoreSpill { offset, .. } => Some(Cell::Spill(offset)),
            _ => inst.destination().map(Cell::from),
        }
    }
}

/// One instruction of the wavefront.
pub struct Executed {
    pub inst: InstId,
    pub active: u64,
    /// The bits that the lane's destination got.
    pub result: u64,
    pub store: Option<Store>,
    /// How many instructions of other lanes came after it and were not kept.
    pub skipped: u64,
}

/// The instructions that a lane's wavefront ran until the lane returned.
pub struct Trace {
    insts: Vec<Inst>,
    wavefront: u32,
    pub lane: u32,
    /// How many lanes have a work-item.
    pub width: u32,
    /// How many instructions came before those kept.
    pub forgotten: u64,
    /// What those left in each cell, and which of them did.
    pub before: BTreeMap<Cell, (InstId, u64)>,
    pub executed: VecDeque<Executed>,
    waited: usize,
}

impl Trace {
    /// An empty trace for the work-item at `place` in a grid of `grid`.
    pub fn new(kernel: &Kernel, place: u32, grid: u32) -> Trace {
        let (wavefront, lane) = (place / WAVEFRONT_SIZE, place % WAVEFRONT_SIZE);
        let width = (grid - wavefront * WAVEFRONT_SIZE).min(WAVEFRONT_SIZE);
        let (before, executed) = Default::default();
        Trace { insts: kernel.insts().to_vec(), wavefront, lane, width, forgotten: 0, before, executed, waited: 0 }
    }

    pub fn inst(&self, id: InstId) -> &Inst {
        &self.insts[id.0 as usize]
    }

    /// Whether the lane took part.
    pub fn is_ours(&self, executed: &Executed) -> bool {
        executed.active >> self.lane & 1 != 0
    }

    /// The last index below `end` at which the lane ran an instruction that `wanted` accepts.
    pub fn last_of_ours(&self, end: usize, wanted: &dyn Fn(&Executed) -> bool) -> Option<usize> {
        self.executed.range(..end).rposition(|executed| self.is_ours(executed) && wanted(executed))
    }

    fn forget_oldest(&mut self) {
        let Some(oldest) = self.executed.pop_front() else { return };
        self.forgotten += 1 + oldest.skipped;
        if let Some(cell) = Cell::written_by(self.inst(oldest.inst)).filter(|_| self.is_ours(&oldest)) {
            self.before.insert(cell, (oldest.inst, oldest.result));
        }
    }
}

impl device::Observer for Trace {
    fn wavefront(&self) -> u32 {
        self.wavefront
    }

    fn step(&mut self, step: &Step) {
        if step.live >> self.lane & 1 == 0 {
            return;
        }
        self.waited = if step.active >> self.lane & 1 == 0 { self.waited + 1 } else { 0 };
        if let Some(last) = self.executed.back_mut().filter(|_| self.waited > KEPT_WHILE_WAITING) {
            last.skipped += 1;
            return;
        }
        let register = match self.inst(step.inst) {
            Inst::StoreSpill { src, .. } => Some(*src),
            inst => inst.destination(),
        };
        let result = register.map_or(0, |register| step.register(register, self.lane));
        let store = step.stores.iter().find(|store| store.lane == self.lane).copied();
        if self.executed.len() == KEPT {
            self.forget_oldest();
        }
        self.executed.push_back(Executed { inst: step.inst, active: step.active, result, store, skipped: 0 });
    }
}
