//! Branches, which are where lanes part.

use super::op::{NOWHERE, Op};
use super::simd::{self, Mask};
use super::wavefront::Wavefront;
use crate::Memory;

pub fn nothing(_: &mut Wavefront, op: &Op, _: &mut Memory) -> u32 {
    op.next
}

pub fn br(_: &mut Wavefront, op: &Op, _: &mut Memory) -> u32 {
    op.target
}

pub fn cbr(wave: &mut Wavefront, op: &Op, _: &mut Memory) -> u32 {
    branch(wave, op, wave.c[op.sources[0] as usize])
}

/// Sends the active lanes of `taken` to the op's target.
#[inline(always)]
pub fn branch(wave: &mut Wavefront, op: &Op, taken: Mask) -> u32 {
    let taken = taken & wave.active;
    if taken == 0 {
        op.next
    } else if taken == wave.active {
        op.target
    } else {
        diverge(wave, op, taken)
    }
}

#[inline(never)]
fn diverge(wave: &mut Wavefront, op: &Op, taken: Mask) -> u32 {
    let (jumping, staying) = ((taken, op.target), (wave.active & !taken, op.next));
    let (first, later) = if op.target < op.next { (jumping, staying) } else { (staying, jumping) };
    wave.park(later.0, later.1);
    wave.activate(first.0);
    first.1
}

/// An index outside the table leads to its first label, as with gccbrig.
pub fn sbr(wave: &mut Wavefront, op: &Op, _: &mut Memory) -> u32 {
    /// Up to this size, trying every case is quicker than finding out which ones occur.
    const SMALL_TABLE: usize = 12;
    let target = |wave: &Wavefront, index: u32| {
        let targets = &wave.switches[op.target as usize];
        *targets.get(index as usize).unwrap_or(&targets[0])
    };
    if let Some(index) = wave.form::<u32>(op.sources[0]).filter(|index| index.is_uniform()) {
        return target(wave, index.base);
    }
    wave.isa.run(
        wave,
        op,
        #[inline(always)]
        move |wave, op| {
            let cases = wave.switches[op.target as usize].len();
            let mut to_try = 0..if cases <= SMALL_TABLE { cases as u32 } else { 0 };
            let mut left = wave.active;
            while left != 0 {
                let indices = wave.lanes::<u32>(op.sources[0]);
                let index = to_try.next().unwrap_or_else(|| indices[simd::end_lanes(left).0].get());
                let lanes = simd::lanes_where::<u32>(|lane| indices[lane].get() == index) & left;
                if lanes != 0 {
                    wave.park(lanes, target(wave, index));
                    left &= !lanes;
                }
            }
            NOWHERE
        },
    )
}

pub fn ret(wave: &mut Wavefront, _: &Op, _: &mut Memory) -> u32 {
    wave.live &= !wave.active;
    NOWHERE
}
