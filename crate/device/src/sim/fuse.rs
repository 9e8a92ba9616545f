//! Fuses the sequences that a Java compiler emits most into single ops.
//!
//! A fused op leaves its scratch registers unwritten, so they must be dead after it. Nothing may branch into it.
//! An op whose result no waiting lane will read also writes every lane, which is quicker than choosing some.

use hsail::{BinaryOp, Inst, Kernel, Operand, Type};

use super::access;
use super::op::Op;
use super::simd::Mask;
use crate::element::Element;
use crate::liveness::Liveness;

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
            .or_else(|| Element::at(insts, at, &liveness).map(|it| element_access(it, &fused[at..], &plain[at..])));
        if let Some(op) = op.filter(is_straight) {
            fused[at] = op;
        }
        let result = insts[at..fused[at].next as usize].iter().rev().find_map(Inst::destination);
        if result.is_some_and(|result| !liveness.is_awaited(result, at)) {
            fused[at].spared = 0;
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

fn element_access(element: Element, fused: &[Op], ops: &[Op]) -> Op {
    let [_, _, value, unused] = fused[2].sources;
    let sources = [ops[1].sources[2], ops[0].sources[0], value, unused];
    Op { sources, scale: element.scale, spared: Mask::MAX, ..fused[2] }
}
