//! Conversions. Rust's `as` rounds and saturates as Java does.

use hsail::Type;

use super::arithmetic::{lanewise_op, linear};
use super::op::{Handler, Op};
use super::register::{Affine, Word};
use super::simd::Selector;
use super::wavefront::Wavefront;
use crate::Memory;

pub fn handler(to: Type, from: Type) -> Handler {
    use Type::*;
    match (to, from) {
        (F32, S32) => lanewise_op!(|a: i32| a as f32),
        (F32, S64) => lanewise_op!(|a: i64| a as f32),
        (F32, _) => lanewise_op!(|a: f64| a as f32),
        (F64, S32) => lanewise_op!(|a: i32| f64::from(a)),
        (F64, S64) => lanewise_op!(|a: i64| a as f64),
        (F64, _) => lanewise_op!(|a: f32| f64::from(a)),
        (S32, F32) => lanewise_op!(|a: f32| double_to_int(a.into())),
        (S32, F64) => lanewise_op!(|a: f64| double_to_int(a)),
        (_, F32) => lanewise_op!(|a: f32| a as i64),
        (_, F64) => lanewise_op!(|a: f64| a as i64),
        (S64 | U64, B1) => from_condition::<u64>,
        (S64 | U64, S32) => widen::<true>,
        (S64 | U64, U32) => widen::<false>,
        (S64 | U64, S8) => |wave, op, _| widen_small(wave, op, |a| a as i8 as u64),
        (S64 | U64, U8) => |wave, op, _| widen_small(wave, op, |a| u64::from(a as u8)),
        (S64 | U64, S16) => |wave, op, _| widen_small(wave, op, |a| a as i16 as u64),
        (S64 | U64, _) => |wave, op, _| widen_small(wave, op, |a| u64::from(a as u16)),
        (_, B1) => from_condition::<u32>,
        (_, S8) => lanewise_op!(|a: i32| i32::from(a as i8)),
        (_, U8) => lanewise_op!(|a: i32| i32::from(a as u8)),
        (_, S16) => lanewise_op!(|a: i32| i32::from(a as i16)),
        (_, U16) => lanewise_op!(|a: i32| i32::from(a as u16)),
        _ => |wave, op, _| linear(wave, op, |_| true, |[a]: [u64; 1]| a as u32),
    }
}

/// The same as `value as i32`, which does not vectorise on x86.
#[inline(always)]
pub fn double_to_int(value: f64) -> i32 {
    /// Adding this to a small whole number leaves its two's complement in the low bits.
    const SHIFT_TO_LOW_BITS: f64 = (3u64 << 51) as f64;
    let clamped = if value.is_nan() { 0.0 } else { value.clamp(i32::MIN.into(), i32::MAX.into()) };
    (clamped.trunc() + SHIFT_TO_LOW_BITS).to_bits() as i32
}

fn widen<const SIGNED: bool>(wave: &mut Wavefront, op: &Op, _: &mut Memory) -> u32 {
    match wave.form(op.sources[0]).and_then(|form| form.widen(SIGNED, wave.active)) {
        Some(form) => wave.finish(op, form),
        None => wave.finish_lanewise(op, |[a]: [u32; 1]| if SIGNED { a as i32 as u64 } else { u64::from(a) }),
    }
}

fn widen_small(wave: &Wavefront, op: &Op, extend: fn(u32) -> u64) -> u32 {
    let values = wave.lanes(op.sources[0]);
    wave.set_each_lane(op.dst, |lane| extend(values[lane].get()));
    op.next
}

fn from_condition<W: Word>(wave: &mut Wavefront, op: &Op, _: &mut Memory) -> u32 {
    let set = wave.c[op.sources[0] as usize] & wave.active;
    if set == 0 || set == wave.active {
        return wave.finish(op, Affine::uniform(W::from_u64(set.min(1))));
    }
    wave.isa.run(
        &*wave,
        op,
        #[inline(always)]
        move |wave, op| {
            let set = Selector::new(set);
            wave.set_lanes(op.dst, |lane| set.select(lane, W::from_u64(1), W::ZERO));
            op.next
        },
    )
}

/// Reads a spill word whose halves are kept as two 32-bit values.
pub fn join_halves(wave: &mut Wavefront, op: &Op, _: &mut Memory) -> u32 {
    let (low, high) = (wave.lanes::<u32>(op.sources[0]), wave.lanes::<u32>(op.sources[1]));
    wave.set_each_lane(op.dst, |lane| u64::from(high[lane].get()) << 32 | u64::from(low[lane].get()));
    op.next
}

/// Writes such a word. Its high half has the slot after the low half's.
pub fn split_halves(wave: &mut Wavefront, op: &Op, _: &mut Memory) -> u32 {
    let words = wave.lanes::<u64>(op.sources[0]);
    wave.set_each_lane(op.dst, |lane| words[lane].get() as u32);
    wave.set_each_lane(op.dst + 1, |lane| (words[lane].get() >> 32) as u32);
    op.next
}
