//! Moves, arithmetic and bit operations.

use hsail::{BinaryOp, RegClass, Type, UnaryOp};

use super::divide;
use super::op::{Handler, Op};
use super::register::{Affine, Value, Word};
use super::simd::Selector;
use super::wavefront::Wavefront;
use crate::Memory;

/// Applies `f` once if its operands are uniform, and otherwise in every lane.
#[inline(always)]
pub fn lanewise<S: Value, D: Value, const N: usize>(wave: &Wavefront, op: &Op, f: impl Fn([S; N]) -> D) -> u32 {
    match wave.forms::<S::Word, N>(op) {
        Some(forms) if forms.iter().all(|form| form.is_uniform()) => {
            wave.finish(op, Affine::uniform(f(forms.map(|form| S::from_word(form.base))).word()))
        }
        _ => wave.finish_lanewise(op, f),
    }
}

/// Like `lanewise`, for an `f` that takes affine operands to an affine result whenever `stays_affine` says so.
#[inline(always)]
pub fn linear<S: Word, D: Word, const N: usize>(
    wave: &Wavefront,
    op: &Op,
    stays_affine: impl Fn([Affine<S>; N]) -> bool,
    f: impl Fn([S; N]) -> D,
) -> u32 {
    match wave.forms(op) {
        Some(forms) if stays_affine(forms) => {
            let base = f(forms.map(|form| form.at(0)));
            wave.finish(op, Affine { base, stride: f(forms.map(|form| form.at(1))).minus(base) })
        }
        _ => wave.finish_lanewise(op, f),
    }
}

/// The handler for `lanewise` with a typed closure.
macro_rules! lanewise_op {
    (|$($operand:ident),*: $ty:ty| $result:expr) => {
        |wave, op, _| $crate::sim::arithmetic::lanewise(wave, op, |[$($operand),*]: [$ty; _]| $result)
    };
}
pub(super) use lanewise_op;

pub fn mov(class: RegClass) -> Handler {
    match class {
        RegClass::C => |wave, op, _| logic(wave, op, |a, _| a),
        RegClass::S => copy::<u32>,
        RegClass::D => copy::<u64>,
    }
}

fn copy<W: Word>(wave: &mut Wavefront, op: &Op, _: &mut Memory) -> u32 {
    linear(wave, op, |_| true, |[a]: [W; 1]| a)
}

fn logic(wave: &mut Wavefront, op: &Op, f: impl Fn(u64, u64) -> u64) -> u32 {
    wave.set_condition(op.dst, f(wave.c[op.sources[0] as usize], wave.c[op.sources[1] as usize]));
    op.next
}

pub fn workitem_id(wave: &mut Wavefront, op: &Op, _: &mut Memory) -> u32 {
    wave.finish(op, Affine { base: wave.first_workitem, stride: 1 })
}

/// The sources are the condition and the two values.
pub fn cmov(class: RegClass) -> Handler {
    match class {
        RegClass::C => |wave, op, _| {
            let [condition, if_true, if_false] = [0, 1, 2].map(|index| wave.c[op.sources[index] as usize]);
            wave.set_condition(op.dst, condition & if_true | !condition & if_false);
            op.next
        },
        RegClass::S => select::<u32>,
        RegClass::D => select::<u64>,
    }
}

fn select<W: Word>(wave: &mut Wavefront, op: &Op, _: &mut Memory) -> u32 {
    let chosen = wave.c[op.sources[0] as usize] & wave.active;
    if (chosen == 0 || chosen == wave.active)
        && let Some(form) = wave.form::<W>(op.sources[if chosen == 0 { 2 } else { 1 }])
    {
        return wave.finish(op, form);
    }
    wave.isa.run(
        &*wave,
        op,
        #[inline(always)]
        move |wave, op| {
            let (if_true, if_false) = (wave.lanes::<W>(op.sources[1]), wave.lanes::<W>(op.sources[2]));
            let chosen = Selector::new(chosen);
            wave.set_lanes(op.dst, |lane| chosen.select(lane, if_true[lane].get(), if_false[lane].get()));
            op.next
        },
    )
}

/// `f` masks the count. A left shift by a uniform count is a multiplication, and keeps a value affine.
#[inline(always)]
fn shift<T: Value>(wave: &Wavefront, op: &Op, is_left: bool, f: impl Fn(T, u32) -> T) -> u32 {
    if let Some(count) = wave.uniform::<u32>(op.sources[1]) {
        let shifted = move |[a]: [T::Word; 1]| f(T::from_word(a), count).word();
        return linear(wave, op, |[a]| is_left || a.is_uniform(), shifted);
    }
    wave.isa.run(
        wave,
        op,
        #[inline(always)]
        move |wave, op| {
            let (values, counts) = (wave.lanes::<T::Word>(op.sources[0]), wave.lanes::<u32>(op.sources[1]));
            wave.set_lanes(op.dst, |lane| f(T::from_word(values[lane].get()), counts[lane].get()).word());
            op.next
        },
    )
}

/// Applies a function that is too rare to deserve a vector loop.
fn count_bits<W: Word>(wave: &Wavefront, op: &Op, f: fn(W) -> u32) -> u32 {
    let values = wave.lanes::<W>(op.sources[0]);
    wave.set_each_lane(op.dst, |lane| f(values[lane].get()));
    op.next
}

/// The handlers for integers of one width.
macro_rules! integers {
    ($module:ident, $unsigned:ident, $signed:ident) => {
        mod $module {
            use super::*;

            pub fn unary(op: UnaryOp) -> Handler {
                match op {
                    UnaryOp::Neg => |wave, op, _| linear(wave, op, |_| true, |[a]: [$unsigned; 1]| a.wrapping_neg()),
                    UnaryOp::Not => |wave, op, _| linear(wave, op, |_| true, |[a]: [$unsigned; 1]| !a),
                    UnaryOp::Abs => lanewise_op!(|a: $signed| a.wrapping_abs()),
                    UnaryOp::PopCount => lanewise_op!(|a: $unsigned| a.count_ones()),
                    UnaryOp::FirstBit => {
                        |wave, op, _| count_bits(wave, op, |a: $unsigned| if a == 0 { !0 } else { a.leading_zeros() })
                    }
                    UnaryOp::LastBit => {
                        |wave, op, _| count_bits(wave, op, |a: $unsigned| if a == 0 { !0 } else { a.trailing_zeros() })
                    }
                    _ => unreachable!("{op:?} on integers is invalid"),
                }
            }

            pub fn binary(op: BinaryOp, ty: Type) -> Handler {
                match op {
                    BinaryOp::Add => |wave, op, _| linear(wave, op, |_| true, |[a, b]: [$unsigned; 2]| a.plus(b)),
                    BinaryOp::Sub => |wave, op, _| linear(wave, op, |_| true, |[a, b]: [$unsigned; 2]| a.minus(b)),
                    BinaryOp::Mul => |wave, op, _| {
                        let one_is_uniform = |[a, b]: [Affine<$unsigned>; 2]| a.is_uniform() || b.is_uniform();
                        linear(wave, op, one_is_uniform, |[a, b]| a.times(b))
                    },
                    BinaryOp::Div | BinaryOp::Rem => divide::handler(ty, op == BinaryOp::Rem),
                    BinaryOp::Min if ty.is_signed() => lanewise_op!(|a, b: $signed| a.min(b)),
                    BinaryOp::Max if ty.is_signed() => lanewise_op!(|a, b: $signed| a.max(b)),
                    BinaryOp::Min => lanewise_op!(|a, b: $unsigned| a.min(b)),
                    BinaryOp::Max => lanewise_op!(|a, b: $unsigned| a.max(b)),
                    BinaryOp::And => lanewise_op!(|a, b: $unsigned| a & b),
                    BinaryOp::Or => lanewise_op!(|a, b: $unsigned| a | b),
                    BinaryOp::Xor => lanewise_op!(|a, b: $unsigned| a ^ b),
                    BinaryOp::Shl => |wave, op, _| shift(wave, op, true, $unsigned::wrapping_shl),
                    BinaryOp::Shr if ty.is_signed() => |wave, op, _| shift(wave, op, false, $signed::wrapping_shr),
                    BinaryOp::Shr => |wave, op, _| shift(wave, op, false, $unsigned::wrapping_shr),
                }
            }

            pub fn mad(wave: &mut Wavefront, op: &Op, _: &mut Memory) -> u32 {
                let one_is_uniform = |[a, b, _]: [Affine<$unsigned>; 3]| a.is_uniform() || b.is_uniform();
                linear(wave, op, one_is_uniform, |[a, b, c]| a.times(b).plus(c))
            }
        }
    };
}

/// The handlers for floats of one width.
macro_rules! floats {
    ($module:ident, $float:ident) => {
        mod $module {
            use super::*;

            pub fn unary(op: UnaryOp) -> Handler {
                match op {
                    UnaryOp::Neg => lanewise_op!(|a: $float| -a),
                    UnaryOp::Abs => lanewise_op!(|a: $float| a.abs()),
                    UnaryOp::Sqrt => lanewise_op!(|a: $float| a.sqrt()),
                    UnaryOp::Floor => lanewise_op!(|a: $float| a.floor()),
                    UnaryOp::Ceil => lanewise_op!(|a: $float| a.ceil()),
                    UnaryOp::Rint => lanewise_op!(|a: $float| a.round_ties_even()),
                    _ => unreachable!("{op:?} on floats is invalid"),
                }
            }

            pub fn binary(op: BinaryOp) -> Handler {
                match op {
                    BinaryOp::Add => lanewise_op!(|a, b: $float| a + b),
                    BinaryOp::Sub => lanewise_op!(|a, b: $float| a - b),
                    BinaryOp::Mul => lanewise_op!(|a, b: $float| a * b),
                    BinaryOp::Div => lanewise_op!(|a, b: $float| a / b),
                    // Rust's `min` and `max` may give either zero, which would depend on the host.
                    BinaryOp::Min => lanewise_op!(|a, b: $float| if a < b || b.is_nan() { a } else { b }),
                    BinaryOp::Max => lanewise_op!(|a, b: $float| if a > b || b.is_nan() { a } else { b }),
                    _ => unreachable!("{op:?} on floats is invalid"),
                }
            }

            pub const MAD: Handler = lanewise_op!(|a, b, c: $float| a.mul_add(b, c));
        }
    };
}

integers!(int, u32, i32);
integers!(long, u64, i64);
floats!(float, f32);
floats!(double, f64);

pub fn unary(op: UnaryOp, ty: Type) -> Handler {
    match ty {
        Type::B1 => |wave, op, _| logic(wave, op, |a, _| !a),
        Type::F32 => float::unary(op),
        Type::F64 => double::unary(op),
        Type::S64 | Type::U64 => long::unary(op),
        _ => int::unary(op),
    }
}

pub fn binary(op: BinaryOp, ty: Type) -> Handler {
    match ty {
        Type::B1 if op == BinaryOp::And => |wave, op, _| logic(wave, op, |a, b| a & b),
        Type::B1 if op == BinaryOp::Or => |wave, op, _| logic(wave, op, |a, b| a | b),
        Type::B1 => |wave, op, _| logic(wave, op, |a, b| a ^ b),
        Type::F32 => float::binary(op),
        Type::F64 => double::binary(op),
        Type::S64 | Type::U64 => long::binary(op, ty),
        _ => int::binary(op, ty),
    }
}

pub fn mad(ty: Type) -> Handler {
    match ty {
        Type::F32 => float::MAD,
        Type::F64 => double::MAD,
        Type::S64 | Type::U64 => long::mad,
        _ => int::mad,
    }
}
