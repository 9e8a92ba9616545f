//! Every form of computation that a kernel may hold, and the values that they get wrong most easily.

use hsail::{BinaryOp, Condition, Inst, Kernel, Operand, Reg, Type, UnaryOp};

pub const TYPES: [Type; 11] = {
    use Type::*;
    [B1, S8, U8, S16, U16, S32, U32, S64, U64, F32, F64]
};

pub fn register(ty: Type, index: u16) -> Reg {
    Reg { class: ty.class(), index }
}

/// The valid ones among `insts`, in a kernel with 16 bytes of spill segment.
pub fn valid(mut insts: Vec<Inst>) -> Vec<Inst> {
    insts.retain(|inst| {
        let mut kernel = Kernel::default();
        kernel.spill_size = 16;
        kernel.push(inst.clone());
        kernel.push(Inst::Ret);
        kernel.validate().is_ok()
    });
    insts
}

/// Each operation on each type that it takes. `result` gives destinations; `source` gives the nth operand.
pub fn computations(result: impl Fn(Type) -> Reg, source: impl Fn(Type, u16) -> Operand) -> Vec<Inst> {
    use {BinaryOp::*, Condition::*, UnaryOp::*};
    let mut insts = vec![];
    for ty in TYPES {
        insts.push(Inst::Mov { ty, dst: result(ty), src: source(ty, 0) });
        insts.push(Inst::Mad { ty, dst: result(ty), a: source(ty, 0), b: source(ty, 1), c: source(ty, 0) });
        let (if_true, if_false) = (source(ty, 0), source(ty, 1));
        insts.push(Inst::Cmov { ty, dst: result(ty), condition: Reg::c(0), if_true, if_false });
        for op in [Neg, Abs, Not, Sqrt, Floor, Ceil, Rint, PopCount, FirstBit, LastBit] {
            let dst = result(if op.counts_bits() { Type::U32 } else { ty });
            insts.push(Inst::Unary { op, ty, dst, src: source(ty, 0) });
        }
        for op in [Add, Sub, Mul, Div, Rem, Min, Max, And, Or, Xor, Shl, Shr] {
            let b = source(if op.is_shift() { Type::U32 } else { ty }, 1);
            insts.push(Inst::Binary { op, ty, dst: result(ty), a: source(ty, 0), b });
        }
        for condition in [Eq, Ne, Lt, Le, Gt, Ge, Equ, Neu, Ltu, Leu, Gtu, Geu, Nan, Num] {
            insts.push(Inst::Cmp { condition, ty, dst: result(Type::B1), a: source(ty, 0), b: source(ty, 1) });
        }
        insts.extend(TYPES.map(|to| Inst::Cvt { to, from: ty, dst: result(to), src: source(ty, 0) }));
    }
    valid(insts)
}

/// The bits of 64 values of `ty`: its edges, then seeded random ones.
pub fn edges(ty: Type) -> Vec<u64> {
    let integers = [0, 1, 2, 3, 7, 8, 31, 32, 33, 63, 64, 128, 255, 1000, 32768, 65535, (1 << 24) + 1, 1 << 30];
    let wide = [i32::MAX.into(), 1 << 31, 1 << 32, (1 << 53) + 1, (1 << 62) + (1 << 38) + 1, i64::MAX, i64::MIN];
    let small = [0.0, 0.1, 0.5, 1.0, 1.5, 2.5, 2.7, 3.0, 1e-40, 1.5e-45, 5e-324, f64::MIN_POSITIVE, 1.0 + 1e-7];
    let large = [2147483647.5, 2147483648.0, 2147483948.0, 4.6e15, 9223372036854775808.0, 3e38, f64::MAX];
    let reals = small.into_iter().chain(large).chain([f64::INFINITY, f64::NAN]).flat_map(|real| [real, -real]);
    let mut values: Vec<u64> = match ty {
        Type::F32 => reals.map(|real| (real as f32).to_bits().into()).collect(),
        Type::F64 => reals.map(f64::to_bits).collect(),
        _ => integers.into_iter().chain(wide).flat_map(|n: i64| [n as u64, n.wrapping_neg() as u64]).collect(),
    };
    let mut random = fastrand::Rng::with_seed(1);
    values.resize_with(64, || random.u64(..));
    values
}
