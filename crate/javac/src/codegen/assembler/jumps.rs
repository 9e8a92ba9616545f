//! Jumps, from when they are emitted until their target is known.

use std::mem;

use bytecode::opcode::*;

use super::{Assembler, State};

/// Stands for the jump that is never taken, the opposite of `goto`.
pub const NEVER: u8 = NOP;

/// The jump that is taken exactly when this one is not.
pub fn opposite(jump: u8) -> u8 {
    match jump {
        GOTO => NEVER,
        NEVER => GOTO,
        IFNULL | IFNONNULL => jump ^ 1,
        _ => IFEQ + ((jump - IFEQ) ^ 1),
    }
}

struct Jump {
    bci: usize,
    state: State,
}

/// Jumps that will have one target.
#[derive(Default)]
#[must_use]
pub struct Jumps(Vec<Jump>);

impl Jumps {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn add(&mut self, mut other: Jumps) {
        if other.0.len() > self.0.len() {
            mem::swap(self, &mut other);
        }
        self.0.append(&mut other.0);
    }

    pub fn and(mut self, other: Jumps) -> Jumps {
        self.add(other);
        self
    }

    /// Notes that the jumps leave the scope of the variables from `slot` up.
    pub fn leave_scope(&mut self, slot: usize) {
        self.states().for_each(|state| state.assigned.truncate(slot));
    }

    pub(super) fn states(&mut self) -> impl Iterator<Item = &mut State> {
        self.0.iter_mut().map(|jump| &mut jump.state)
    }
}

impl Assembler<'_> {
    /// Emits a jump. Jumps to a `goto` go straight to its target.
    pub fn jump(&mut self, opcode: u8) -> Jumps {
        let mut jumps = if opcode == GOTO { mem::take(&mut self.arriving) } else { Jumps::default() };
        if opcode == NEVER || !self.is_reachable() {
            return jumps;
        }
        let pops = match opcode {
            GOTO => 0,
            IF_ICMPEQ..=IF_ACMPNE => 2,
            _ => 1,
        };
        if self.has_wide_jumps {
            if opcode != GOTO {
                self.emit(&[opposite(opcode), 0, 8], pops, None);
            }
            self.emit(&[GOTO_W, 0, 0, 0, 0], 0, None);
            (self.falls_through, self.needs_frame) = (opcode != GOTO, opcode != GOTO);
        } else {
            self.emit(&[opcode, 0, 0], pops, None);
        }
        self.is_pinned = self.has_wide_jumps;
        let bci = self.code.bytes.len() - if self.has_wide_jumps { 5 } else { 3 };
        jumps.0.push(Jump { bci, state: self.state() });
        jumps
    }

    /// Aims the jumps at the next instruction.
    pub fn land(&mut self, jumps: Jumps) {
        self.arriving.add(jumps);
    }

    /// Aims the jumps at an earlier [`Self::entry`].
    pub fn land_at(&mut self, jumps: Jumps, target: usize) {
        for jump in jumps.0 {
            self.aim(jump.bci, target);
            self.is_pinned = true;
        }
    }

    fn aim(&mut self, bci: usize, target: usize) {
        let offset = target as i32 - bci as i32;
        if self.has_wide_jumps {
            self.patch(bci + 1, offset);
        } else if let Ok(offset) = i16::try_from(offset) {
            self.code.bytes[bci + 1..bci + 3].copy_from_slice(&offset.to_be_bytes());
        } else {
            self.needs_wide_jumps = true;
        }
    }

    /// Fixes the targets of the jumps to the next instruction, and merges their states into the current one.
    pub fn land_arriving(&mut self) {
        if self.arriving.is_empty() {
            return;
        }
        let Jumps(mut jumps) = mem::take(&mut self.arriving);
        let end = self.code.bytes.len();
        let is_needless = |jump: &Jump| jump.bci + 3 == end && self.code.bytes[jump.bci] == GOTO;
        if !self.is_pinned
            && let Some(index) = jumps.iter().position(is_needless)
        {
            jumps.swap_remove(index);
            self.code.bytes.truncate(end - 3);
            self.move_range_starts(end, end - 3);
            self.falls_through = true;
        }
        if jumps.is_empty() {
            return;
        }
        let mut merged = self.falls_through.then(|| self.state());
        for jump in jumps {
            self.aim(jump.bci, self.code.bytes.len());
            match &mut merged {
                Some(state) => state.assigned.intersect(&jump.state.assigned),
                None => merged = Some(jump.state),
            }
        }
        (self.falls_through, self.is_pinned, self.needs_frame) = (true, true, true);
        self.adopt(merged.unwrap_or_default());
    }
}
