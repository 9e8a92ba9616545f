//! Integer division, which no vector instruction does.
//!
//! Where HSAIL leaves the result undefined, `x / 0` is 0, `x % 0` is `x`, and the least value over -1 wraps.

use hsail::Type;

use super::arithmetic::lanewise;
use super::convert::double_to_int;
use super::op::{Handler, Op};
use super::register::{Affine, Value, Word};
use super::simd;
use super::wavefront::Wavefront;
use crate::Memory;

pub fn handler(ty: Type, remainder: bool) -> Handler {
    fn of_type<const REMAINDER: bool>(ty: Type) -> Handler {
        match ty {
            Type::S32 => int::<REMAINDER>,
            Type::S64 => long::<REMAINDER>,
            Type::U32 => |wave, op, _| each_lane::<u32, REMAINDER>(wave, op, |a, b| a.checked_div(b).unwrap_or(0)),
            _ => |wave, op, _| each_lane::<u64, REMAINDER>(wave, op, |a, b| a.checked_div(b).unwrap_or(0)),
        }
    }
    if remainder { of_type::<true>(ty) } else { of_type::<false>(ty) }
}

/// The quotient, or the remainder that goes with it.
#[inline(always)]
fn result<T: Value, const REMAINDER: bool>(dividend: T, divisor: T, quotient: T) -> T::Word {
    if REMAINDER { dividend.word().minus(quotient.word().times(divisor.word())) } else { quotient.word() }
}

#[inline(always)]
fn each_lane<T: Value, const REMAINDER: bool>(wave: &Wavefront, op: &Op, quotient: impl Fn(T, T) -> T) -> u32 {
    let divide = |a, b| {
        let (a, b) = (T::from_word(a), T::from_word(b));
        result::<T, REMAINDER>(a, b, quotient(a, b))
    };
    if let Some([a, b]) = wave.forms(op)
        && a.is_uniform()
        && b.is_uniform()
    {
        return wave.finish(op, Affine::uniform(divide(a.base, b.base)));
    }
    let (dividends, divisors) = (wave.lanes(op.sources[0]), wave.lanes(op.sources[1]));
    wave.set_each_lane(op.dst, |lane| divide(dividends[lane].get(), divisors[lane].get()));
    op.next
}

fn int<const REMAINDER: bool>(wave: &mut Wavefront, op: &Op, _: &mut Memory) -> u32 {
    let Some(divisor) = wave.uniform::<u32>(op.sources[1]).map(u32::cast_signed).filter(|&divisor| divisor != 0) else {
        // Doubles hold the quotient of two ints closely enough to cut it.
        return lanewise(wave, op, |[a, b]: [i32; 2]| {
            let quotient = if b == -1 { a.wrapping_neg() } else { double_to_int(f64::from(a) / f64::from(b)) };
            result::<i32, REMAINDER>(a, b, if b == 0 { 0 } else { quotient })
        });
    };
    // `id / width` is the same for a wavefront that stays in one row, and `id % width` is then affine.
    if let Some(dividend) = wave.form::<u32>(op.sources[0])
        && dividend.widen(true, wave.active).is_some()
    {
        let (first, last) = simd::end_lanes(wave.active);
        let quotient_at = |lane| dividend.at(lane).cast_signed().wrapping_div(divisor);
        let quotient = quotient_at(first);
        if dividend.is_uniform() || quotient == quotient_at(last) {
            let base = result::<i32, REMAINDER>(dividend.base.cast_signed(), divisor, quotient);
            return wave.finish(op, Affine { base, stride: if REMAINDER { dividend.stride } else { 0 } });
        }
    }
    // For n up to 2^31, n / d is (n * ceil(2^shift / d)) >> shift, and that factor fits 32 bits.
    let shift = 31 + divisor.unsigned_abs().next_power_of_two().ilog2();
    let factor = (1u64 << shift).div_ceil(divisor.unsigned_abs().into()) as u32;
    wave.finish_lanewise(op, move |[a]: [i32; 1]| {
        let magnitude = ((u64::from(a.unsigned_abs()) * u64::from(factor)) >> shift) as i32;
        let sign = (a ^ divisor) >> 31;
        result::<i32, REMAINDER>(a, divisor, (magnitude ^ sign).wrapping_sub(sign))
    })
}

fn long<const REMAINDER: bool>(wave: &mut Wavefront, op: &Op, _: &mut Memory) -> u32 {
    let is_worth_a_factor = |&divisor: &u64| divisor != 0 && wave.form::<u64>(op.sources[0]).is_none();
    match wave.uniform(op.sources[1]).filter(is_worth_a_factor).map(u64::cast_signed) {
        Some(divisor) if divisor.count_ones() == 1 && divisor > 0 => wave.finish_lanewise(op, move |[a]: [i64; 1]| {
            let towards_zero = a + (a >> 63 & (divisor - 1));
            result::<i64, REMAINDER>(a, divisor, towards_zero >> divisor.trailing_zeros())
        }),
        // As for ints, but the product has 128 bits, which wasm would compute more slowly than it divides.
        Some(divisor) if !cfg!(target_family = "wasm") && divisor.unsigned_abs() > 1 => {
            let extra = divisor.unsigned_abs().next_power_of_two().ilog2() - 1;
            let factor = (1u128 << (64 + extra)).div_ceil(divisor.unsigned_abs().into()) as u64;
            each_lane::<i64, REMAINDER>(wave, op, |a, _| {
                let magnitude = (((u128::from(a.unsigned_abs()) * u128::from(factor)) >> 64) as u64 >> extra) as i64;
                let sign = (a ^ divisor) >> 63;
                (magnitude ^ sign).wrapping_sub(sign)
            })
        }
        _ => each_lane::<i64, REMAINDER>(wave, op, |a, b| if b == 0 { 0 } else { a.wrapping_div(b) }),
    }
}
