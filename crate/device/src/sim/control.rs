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
    /// Up to this size, sorting the lanes into all cases is quicker than searching for those that occur.
    const SMALL_TABLE: usize = 16;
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
            let (indices, cases) = (wave.lanes::<u32>(op.sources[0]), wave.switches[op.target as usize].len());
            let mut left = wave.active;
            if cases <= SMALL_TABLE {
                // The lanes that have each index, found from the lanes that have each of its bits.
                let mut lanes = [0; SMALL_TABLE];
                lanes[0] = left & simd::lanes_where::<u32>(|lane| indices[lane].get() < cases as u32);
                left &= !lanes[0];
                for bit in (0..SMALL_TABLE.ilog2()).map(|bit| 1 << bit).take_while(|&bit| bit < cases) {
                    let set = simd::lanes_where::<u32>(|lane| indices[lane].get() & bit as u32 != 0);
                    for low in 0..bit {
                        (lanes[low], lanes[low + bit]) = (lanes[low] & !set, lanes[low] & set);
                    }
                }
                for (index, &lanes) in lanes[..cases].iter().enumerate() {
                    wave.park(lanes, wave.switches[op.target as usize][index]);
                }
            }
            while left != 0 {
                let indices = wave.lanes::<u32>(op.sources[0]);
                let index = indices[simd::end_lanes(left).0].get();
                let lanes = simd::lanes_where::<u32>(|lane| indices[lane].get() == index) & left;
                wave.park(lanes, target(wave, index));
                left &= !lanes;
            }
            NOWHERE
        },
    )
}

pub fn ret(wave: &mut Wavefront, _: &Op, _: &mut Memory) -> u32 {
    wave.live &= !wave.active;
    NOWHERE
}
