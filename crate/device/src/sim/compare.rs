//! Comparisons. Each is reduced to one of a few, by exchanging the operands and inverting the result.

use hsail::{Condition, Type};

use super::control;
use super::op::{Handler, NOWHERE, Op};
use super::register::{Affine, Value};
use super::simd::{self, Mask};
use super::wavefront::Wavefront;

/// Completes `op`, whose sources are the two operands, as a comparison.
pub fn decode(mut condition: Condition, ty: Type, op: &mut Op) {
    use Condition::*;
    op.negated = match ty.is_float() {
        true => matches!(condition, Equ | Neu | Ltu | Leu | Gtu | Geu | Num),
        false => matches!(condition, Ne | Le | Ge),
    };
    if op.negated {
        condition = condition.negate(ty);
    }
    if matches!(condition, Gt | Ge) {
        condition = condition.swap();
        op.sources.swap(0, 1);
    }
    macro_rules! floats {
        ($float:ty) => {
            match condition {
                Eq => |wave, op, _| compare(wave, op, |a: $float, b| a == b),
                Ne => |wave, op, _| compare(wave, op, |a: $float, b| a != b && !a.is_nan() && !b.is_nan()),
                Lt => |wave, op, _| compare(wave, op, |a: $float, b| a < b),
                Le => |wave, op, _| compare(wave, op, |a: $float, b| a <= b),
                _ => |wave, op, _| compare(wave, op, |a: $float, b| a.is_nan() || b.is_nan()),
            }
        };
    }
    let run: Handler = match (ty, condition) {
        (Type::F32, _) => floats!(f32),
        (Type::F64, _) => floats!(f64),
        (Type::S64 | Type::U64, Eq) => |wave, op, _| compare(wave, op, |a: u64, b| a == b),
        (Type::S64, _) => |wave, op, _| compare(wave, op, |a: i64, b| a < b),
        (Type::U64, _) => |wave, op, _| compare(wave, op, |a: u64, b| a < b),
        (_, Eq) => |wave, op, _| compare(wave, op, |a: u32, b| a == b),
        (Type::S32, _) => |wave, op, _| int_less::<i32, true>(wave, op),
        _ => |wave, op, _| int_less::<u32, false>(wave, op),
    };
    op.run = run;
}

/// Sets the destination, and branches on it if a `cbr` is fused in.
#[inline(always)]
fn finish(wave: &mut Wavefront, op: &Op, holds: Mask) -> u32 {
    let holds = if op.negated { !holds } else { holds };
    wave.set_condition(op.dst, holds);
    if op.target == NOWHERE { op.next } else { control::branch(wave, op, holds) }
}

#[inline(always)]
fn finish_uniform(wave: &mut Wavefront, op: &Op, holds: bool) -> u32 {
    finish(wave, op, if holds { Mask::MAX } else { 0 })
}

#[inline(always)]
fn compare<T: Value>(wave: &mut Wavefront, op: &Op, test: impl Fn(T, T) -> bool) -> u32 {
    if let Some([a, b]) = wave.forms::<T::Word, 2>(op)
        && a.is_uniform()
        && b.is_uniform()
    {
        return finish_uniform(wave, op, test(T::from_word(a.base), T::from_word(b.base)));
    }
    compare_lanes(wave, op, test)
}

#[inline(always)]
fn compare_lanes<T: Value>(wave: &mut Wavefront, op: &Op, test: impl Fn(T, T) -> bool) -> u32 {
    wave.isa.run(
        wave,
        op,
        #[inline(always)]
        move |wave, op| {
            let (a, b) = (wave.lanes(op.sources[0]), wave.lanes(op.sources[1]));
            let holds =
                simd::lanes_where::<T::Word>(|lane| test(T::from_word(a[lane].get()), T::from_word(b[lane].get())));
            finish(wave, op, holds)
        },
    )
}

/// This is the bounds check. Two straight lines that are in the same order at both ends are so in between.
#[inline(always)]
fn int_less<T: Value<Word = u32> + Ord, const SIGNED: bool>(wave: &mut Wavefront, op: &Op) -> u32 {
    if let Some([a, b]) = wave.forms::<u32, 2>(op) {
        if a.is_uniform() && b.is_uniform() {
            return finish_uniform(wave, op, T::from_word(a.base) < T::from_word(b.base));
        }
        let ends = |form: Affine<u32>| {
            let first = if SIGNED { i64::from(form.base as i32) } else { i64::from(form.base) };
            let last = first + i64::from(form.stride as i32) * (simd::LANES as i64 - 1);
            let fits = if SIGNED { i32::try_from(last).is_ok() } else { u32::try_from(last).is_ok() };
            fits.then_some((first, last))
        };
        if let (Some(a), Some(b)) = (ends(a), ends(b))
            && (a.0 < b.0) == (a.1 < b.1)
        {
            return finish_uniform(wave, op, a.0 < b.0);
        }
    }
    compare_lanes(wave, op, |a: T, b| a < b)
}
