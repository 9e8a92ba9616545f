//! Fuses the sequences that a Java compiler emits most into single ops.
//!
//! A fused op leaves its scratch registers unwritten, so they must be dead after it. Nothing may branch into it.

use hsail::{BinaryOp, Inst, Kernel, Operand, Reg, Type};

use super::access;
use super::op::Op;

pub fn fuse(kernel: &Kernel, plain: &[Op]) -> Vec<Op> {
    let insts = kernel.insts();
    let mut is_target = vec![false; insts.len()];
    for &label in insts.iter().flat_map(Inst::targets) {
        is_target[kernel.target(label).0 as usize] = true;
    }
    let liveness = Liveness::of(kernel);
    let mut fused = plain.to_vec();
    // Backwards, so that an address computation finds its load already fused with what follows.
    for at in (0..insts.len()).rev() {
        let is_straight = |op: &Op| !is_target[at + 1..op.next as usize].contains(&true);
        let op = compare_and_branch(&insts[at..], &plain[at..])
            .or_else(|| compressed_load(&insts[at..], &plain[at..], &liveness))
            .or_else(|| element_access(&insts[at..], &fused[at..], &plain[at..], &liveness));
        if let Some(op) = op.filter(is_straight) {
            fused[at] = op;
        }
    }
    fused
}

/// `cmp $c, a, b; cbr $c, @target`
fn compare_and_branch(insts: &[Inst], ops: &[Op]) -> Option<Op> {
    let [Inst::Cmp { dst, .. }, Inst::Cbr { condition, .. }, ..] = insts else { return None };
    (dst == condition).then_some(Op { target: ops[1].target, next: ops[1].next, ..ops[0] })
}

/// `ld_u32 $s, [..]; cvt_u64_u32 $d, $s; shl $d, $d, 3`
fn compressed_load(insts: &[Inst], ops: &[Op], liveness: &Liveness) -> Option<Op> {
    let [
        Inst::Load { ty: Type::U32 | Type::S32, dst: narrow, .. },
        Inst::Cvt { to: Type::U64 | Type::S64, from: Type::U32, dst: wide, src },
        Inst::Binary { op: BinaryOp::Shl, dst, a, b: Operand::Imm(shift), .. },
        ..,
    ] = *insts
    else {
        return None;
    };
    let fits = src == narrow.into() && a == wide.into() && dst == wide && liveness.is_dead(narrow, ops[2].next);
    let (dst, next) = (ops[2].dst, ops[2].next);
    fits.then_some(Op { run: access::load_shifted, dst, next, shift: shift as u8, after_access: 2, ..ops[0] })
}

/// `cvt_u64_u32 $d, $index; mad $d, $d, scale, $array; ld or st [$d+16]`
fn element_access(insts: &[Inst], fused: &[Op], ops: &[Op], liveness: &Liveness) -> Option<Op> {
    let [
        Inst::Cvt { to: Type::U64 | Type::S64, from: Type::U32, dst: scratch, .. },
        Inst::Mad { ty: Type::U64 | Type::S64, dst, a, b: Operand::Imm(scale), c: array },
        ref access @ (Inst::Load { address, .. } | Inst::Store { address, .. }),
        ..,
    ] = *insts
    else {
        return None;
    };
    let is_chained = a == scratch.into() && dst == scratch && address.base == Some(scratch);
    let is_read_otherwise =
        array == scratch.into() || access.sources().skip(1).any(|(value, _)| value == scratch.into());
    let is_dead = access.destination() == Some(scratch) || liveness.is_dead(scratch, ops[2].next);
    let [_, _, value, unused] = fused[2].sources;
    let sources = [ops[1].sources[2], ops[0].sources[0], value, unused];
    (is_chained && !is_read_otherwise && is_dead).then_some(Op { sources, scale, ..fused[2] })
}

/// Which of the registers that might be scratch are live before each instruction.
struct Liveness {
    candidates: Vec<Reg>,
    live_before: Vec<u128>,
}

impl Liveness {
    fn of(kernel: &Kernel) -> Liveness {
        let insts = kernel.insts();
        let widenings = insts.iter().filter(|inst| matches!(inst, Inst::Cvt { from: Type::U32, .. }));
        let mut candidates: Vec<Reg> = widenings.flat_map(Inst::registers).collect();
        candidates.sort_unstable_by(|a, b| b.cmp(a));
        candidates.dedup();
        candidates.truncate(u128::BITS as usize);
        let mut liveness = Liveness { candidates, live_before: vec![0; insts.len() + 1] };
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
        liveness
    }

    fn reads_and_writes(&self, inst: &Inst) -> (u128, u128) {
        let reads = inst.sources().filter_map(|(operand, _)| self.bit(operand.reg()?)).fold(0, |a, b| a | b);
        (reads, inst.destination().and_then(|reg| self.bit(reg)).unwrap_or(0))
    }

    fn bit(&self, reg: Reg) -> Option<u128> {
        self.candidates.binary_search_by(|candidate| reg.cmp(candidate)).ok().map(|index| 1 << index)
    }

    fn is_dead(&self, reg: Reg, before: u32) -> bool {
        self.bit(reg).is_some_and(|bit| self.live_before[before as usize] & bit == 0)
    }
}
