//! Which registers will still be read.

use hsail::{Inst, Kernel, Reg};

/// The registers that are live before each instruction. Beyond 128, the others count as always live.
pub struct Liveness {
    /// Highest first, which is where a compiler's scratch registers are.
    followed: Vec<Reg>,
    live_before: Vec<u128>,
    /// For each instruction, the registers that lanes which wait elsewhere may still read.
    awaited: Vec<u128>,
}

impl Liveness {
    pub fn of(kernel: &Kernel) -> Liveness {
        let insts = kernel.insts();
        let mut followed: Vec<Reg> = insts.iter().filter_map(Inst::destination).collect();
        followed.sort_unstable_by(|a, b| b.cmp(a));
        followed.dedup();
        followed.truncate(u128::BITS as usize);
        let mut liveness = Liveness { followed, live_before: vec![0; insts.len() + 1], awaited: Vec::new() };
        let effects: Vec<(u128, u128)> = insts.iter().map(|inst| liveness.reads_and_writes(inst)).collect();
        let live_before = &mut liveness.live_before;
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for (at, (inst, (reads, writes))) in insts.iter().zip(&effects).enumerate().rev() {
                let following = if inst.falls_through() { live_before[at + 1] } else { 0 };
                let targets = inst.targets().iter().map(|&label| live_before[kernel.target(label).0 as usize]);
                let live = targets.fold(following, |a, b| a | b) & !writes | reads;
                changed |= std::mem::replace(&mut live_before[at], live) != live;
            }
        }
        liveness.awaited = awaited(kernel, &liveness.live_before);
        liveness
    }

    fn reads_and_writes(&self, inst: &Inst) -> (u128, u128) {
        let reads = inst.sources().filter_map(|(operand, _)| self.bit(operand.reg()?)).fold(0, |a, b| a | b);
        (reads, inst.destination().and_then(|reg| self.bit(reg)).unwrap_or(0))
    }

    fn bit(&self, reg: Reg) -> Option<u128> {
        self.followed.binary_search_by(|candidate| reg.cmp(candidate)).ok().map(|index| 1 << index)
    }

    pub fn is_dead(&self, reg: Reg, before: u32) -> bool {
        self.bit(reg).is_some_and(|bit| self.live_before[before as usize] & bit == 0)
    }

    /// Whether a lane that waits while the instruction `at` runs may still read its value of `reg`.
    pub fn is_awaited(&self, reg: Reg, at: usize) -> bool {
        self.bit(reg).is_none_or(|bit| self.awaited[at] & bit != 0)
    }
}

/// The lowest lanes run first, so lanes wait only ahead of the running ones. They were sent there by a branch that is
/// behind the running ones, or in a loop with them.
fn awaited(kernel: &Kernel, live_before: &[u128]) -> Vec<u128> {
    let insts = kernel.insts();
    let targets = |at: usize| insts[at].targets().iter().map(|&label| kernel.target(label).0 as usize);
    // Where lanes can wait (the end), and from which instruction on. The starts rise.
    let mut stretches: Vec<(usize, usize)> = Vec::new();
    let mut lowest_target = vec![insts.len(); insts.len() + 1];
    for at in (0..insts.len()).rev() {
        lowest_target[at] = targets(at).fold(lowest_target[at + 1], usize::min);
    }
    // The lowest instruction that can run after each one.
    let mut floor: Vec<usize> = Vec::with_capacity(insts.len());
    for at in 0..insts.len() {
        floor.push(floor.get(lowest_target[at]).copied().unwrap_or(at));
        let stays = targets(at).any(|target| target <= at) && insts[at].falls_through();
        stretches.extend(targets(at).chain(stays.then_some(at + 1)).map(|end| (floor[at], end)));
    }
    let mut stretches = stretches.into_iter().peekable();
    let mut ends = [0; u128::BITS as usize];
    let at_instruction = |at: usize| {
        while let Some((_, end)) = stretches.next_if(|&(start, _)| start <= at) {
            let live = ends.iter_mut().enumerate().filter(|(bit, _)| live_before[end] >> bit & 1 != 0);
            live.for_each(|(_, known)| *known = end.max(*known));
        }
        ends.iter().enumerate().fold(0, |all, (bit, &end)| all | u128::from(end > at) << bit)
    };
    (0..insts.len()).map(at_instruction).collect()
}
