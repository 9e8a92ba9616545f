//! Which locals a later instruction may read, exception handlers included.

use crate::{Bci, Code, Insn};

/// The live locals before each instruction of verified code. Both slots of a long or double are live together.
#[derive(Clone, Debug)]
pub struct Liveness {
    /// Words in one bci's set.
    width: usize,
    bits: Vec<u64>,
}

impl Liveness {
    pub fn compute(code: &Code) -> Self {
        let width = usize::from(code.max_locals).div_ceil(64);
        let mut this = Self { width, bits: vec![0; (code.bytes.len() + 1) * width] };
        let instructions: Vec<_> = code.instructions().collect();
        let mut live = vec![0; width];
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for (bci, insn, next) in instructions.iter().rev() {
                live.fill(0);
                insn.targets().chain(insn.falls_through().then_some(*next)).for_each(|to| this.add_to(&mut live, to));
                match *insn {
                    Insn::Load(kind, slot) => set(&mut live, slot, kind.slots(), true),
                    Insn::Store(kind, slot) => set(&mut live, slot, kind.slots(), false),
                    Insn::Increment { slot, .. } => set(&mut live, slot, 1, true),
                    _ => {}
                }
                code.handlers_at(*bci).for_each(|handler| this.add_to(&mut live, handler.handler));
                let stored = &mut this.bits[bci.index() * width..][..width];
                changed |= *stored != *live;
                stored.copy_from_slice(&live);
            }
        }
        this
    }

    fn add_to(&self, live: &mut [u64], bci: Bci) {
        live.iter_mut().zip(self.bits.iter().skip(bci.index() * self.width)).for_each(|(word, more)| *word |= more);
    }

    /// Whether local `slot` is live before the instruction at `bci` runs.
    pub fn is_live(&self, bci: Bci, slot: u16) -> bool {
        let word = usize::from(slot / 64);
        word < self.width
            && self.bits.get(bci.index() * self.width + word).is_some_and(|bits| bits >> (slot % 64) & 1 != 0)
    }
}

fn set(live: &mut [u64], first: u16, count: u16, value: bool) {
    for slot in (usize::from(first)..).take(count.into()) {
        if let Some(word) = live.get_mut(slot / 64) {
            *word = *word & !(1 << (slot % 64)) | u64::from(value) << (slot % 64);
        }
    }
}
