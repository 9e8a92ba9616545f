//! The instructions.

use crate::{Address, KernargId, Label, Operand, Reg, Type};

/// An operation on one value.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Hash)]
pub enum UnaryOp {
    /// Signed integers (it wraps) and floats.
    Neg,
    /// Signed integers (it wraps) and floats.
    Abs,
    /// Integers and `b1`.
    Not,
    Sqrt,
    Floor,
    Ceil,
    Rint,
    /// The number of set bits, in a `$s` register.
    PopCount,
    /// The number of leading zeros, in a `$s` register; -1 for 0.
    FirstBit,
    /// The number of trailing zeros, in a `$s` register; -1 for 0.
    LastBit,
}

impl UnaryOp {
    /// Whether the result is a `u32` whatever the source's type.
    pub const fn counts_bits(self) -> bool {
        matches!(self, UnaryOp::PopCount | UnaryOp::FirstBit | UnaryOp::LastBit)
    }
}

/// An operation on two values. Integers wrap.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Hash)]
pub enum BinaryOp {
    Add,
    Sub,
    Mul,
    /// HSAIL leaves integer division by 0, and of the least value by -1, undefined: guard both.
    Div,
    /// Integers only; undefined where `Div` is.
    Rem,
    /// On floats, gives the operand that is not NaN, and either of two zeros: this is not `Math.min`.
    Min,
    /// Like `Min`.
    Max,
    /// Integers and `b1`.
    And,
    Or,
    Xor,
    /// The count is 32 bits wide, and masked as in Java.
    Shl,
    /// Arithmetic for a signed type, logical for an unsigned one.
    Shr,
}

impl BinaryOp {
    /// Whether the second operand is a 32-bit count whatever the instruction's type.
    pub const fn is_shift(self) -> bool {
        matches!(self, BinaryOp::Shl | BinaryOp::Shr)
    }
}

/// A comparison. The type gives the signedness.
///
/// On floats the first six are false for NaN, `Ne` too; the next six are true for it ("unordered").
#[derive(Copy, Clone, Debug, PartialEq, Eq, Hash)]
pub enum Condition {
    Eq,
    Ne,
    Lt,
    Le,
    Gt,
    Ge,
    Equ,
    Neu,
    Ltu,
    Leu,
    Gtu,
    Geu,
    /// Either operand is NaN.
    Nan,
    /// Neither operand is NaN.
    Num,
}

impl Condition {
    /// The condition that holds exactly when this one does not, on operands of type `ty`.
    pub const fn negate(self, ty: Type) -> Condition {
        use Condition::*;
        if ty.is_float() {
            [Neu, Equ, Geu, Gtu, Leu, Ltu, Ne, Eq, Ge, Gt, Le, Lt, Num, Nan][self as usize]
        } else {
            [Ne, Eq, Ge, Gt, Le, Lt, Neu, Equ, Geu, Gtu, Leu, Ltu, Num, Nan][self as usize]
        }
    }

    /// The condition that gives the same answer with the operands exchanged.
    pub const fn swap(self) -> Condition {
        use Condition::*;
        [Eq, Ne, Gt, Ge, Lt, Le, Equ, Neu, Gtu, Geu, Ltu, Leu, Nan, Num][self as usize]
    }
}

/// What an atomic instruction does. All are sequentially consistent at system scope, and give the old value.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Hash)]
pub enum AtomicOp {
    /// Needs a destination.
    Load,
    /// Takes no destination.
    Store(Operand),
    Add(Operand),
    /// Needs a destination.
    Exchange(Operand),
    /// Needs a destination.
    CompareAndSwap {
        expected: Operand,
        new: Operand,
    },
}

/// One instruction. Loads and stores are in the global segment unless their name says otherwise.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Inst {
    Mov {
        ty: Type,
        dst: Reg,
        src: Operand,
    },
    /// `ty` is the source's type.
    Unary {
        op: UnaryOp,
        ty: Type,
        dst: Reg,
        src: Operand,
    },
    Binary {
        op: BinaryOp,
        ty: Type,
        dst: Reg,
        a: Operand,
        b: Operand,
    },
    /// `a * b + c`: `mad` on integers, `fma` (rounded once) on floats.
    Mad {
        ty: Type,
        dst: Reg,
        a: Operand,
        b: Operand,
        c: Operand,
    },
    /// Compares two values of type `ty` into a `$c` register.
    Cmp {
        condition: Condition,
        ty: Type,
        dst: Reg,
        a: Operand,
        b: Operand,
    },
    /// `dst = condition ? if_true : if_false`.
    Cmov {
        ty: Type,
        dst: Reg,
        condition: Reg,
        if_true: Operand,
        if_false: Operand,
    },
    /// Converts as Java does: to nearest into a float; towards zero, saturating, from a float into a signed integer.
    ///
    /// Integers are extended as `from` says, or cut, and their sizes must differ. From `b1` the result is 0 or 1.
    Cvt {
        to: Type,
        from: Type,
        dst: Reg,
        src: Operand,
    },
    /// A type of under 32 bits is extended into a `$s` register.
    Load {
        ty: Type,
        dst: Reg,
        address: Address,
    },
    Store {
        ty: Type,
        src: Operand,
        address: Address,
    },
    LoadKernarg {
        dst: Reg,
        kernarg: KernargId,
    },
    /// Reads 32 or 64 bits, as `dst` is wide, at an aligned byte offset of the work-item's spill segment.
    LoadSpill {
        dst: Reg,
        offset: u32,
    },
    /// Writes 32 or 64 bits, as `src` is wide, at an aligned byte offset of the work-item's spill segment.
    StoreSpill {
        src: Reg,
        offset: u32,
    },
    /// `ty` is an integer of 32 or 64 bits.
    Atomic {
        op: AtomicOp,
        ty: Type,
        dst: Option<Reg>,
        address: Address,
    },
    /// `memfence_scar_system`.
    Fence,
    /// The work-item's place in the one-dimensional grid, in a `$s` register.
    WorkItemId {
        dst: Reg,
    },
    Br {
        target: Label,
    },
    /// Branches if the `$c` register is set.
    Cbr {
        condition: Reg,
        target: Label,
    },
    /// Branches to `targets[index]`. There is no default: check the range first.
    Sbr {
        index: Reg,
        targets: Vec<Label>,
    },
    Ret,
}

impl Inst {
    /// The register that this instruction writes.
    pub fn destination(&self) -> Option<Reg> {
        match *self {
            Inst::Mov { dst, .. }
            | Inst::Unary { dst, .. }
            | Inst::Binary { dst, .. }
            | Inst::Mad { dst, .. }
            | Inst::Cmp { dst, .. }
            | Inst::Cmov { dst, .. }
            | Inst::Cvt { dst, .. }
            | Inst::Load { dst, .. }
            | Inst::LoadKernarg { dst, .. }
            | Inst::LoadSpill { dst, .. }
            | Inst::WorkItemId { dst } => Some(dst),
            Inst::Atomic { dst, .. } => dst,
            _ => None,
        }
    }

    /// The operands that this instruction reads, an address's base included, each with the type it is read as.
    pub fn sources(&self) -> impl Iterator<Item = (Operand, Type)> + use<> {
        let base = |address: Address| address.base.map(|reg| (reg.into(), Type::U64));
        let sources = match *self {
            Inst::Mov { ty, src, .. } | Inst::Unary { ty, src, .. } | Inst::Cvt { from: ty, src, .. } => {
                [Some((src, ty)), None, None]
            }
            Inst::Binary { op, ty, a, b, .. } if op.is_shift() => [Some((a, ty)), Some((b, Type::U32)), None],
            Inst::Binary { ty, a, b, .. } | Inst::Cmp { ty, a, b, .. } => [Some((a, ty)), Some((b, ty)), None],
            Inst::Mad { ty, a, b, c, .. } => [Some((a, ty)), Some((b, ty)), Some((c, ty))],
            Inst::Cmov { ty, condition, if_true, if_false, .. } => {
                [Some((condition.into(), Type::B1)), Some((if_true, ty)), Some((if_false, ty))]
            }
            Inst::Load { address, .. } => [base(address), None, None],
            Inst::Store { ty, src, address } => [base(address), Some((src, ty)), None],
            Inst::StoreSpill { src, .. } => [Some((src.into(), src.unsigned_type())), None, None],
            Inst::Atomic { op, ty, address, .. } => match op {
                AtomicOp::Load => [base(address), None, None],
                AtomicOp::Store(value) | AtomicOp::Add(value) | AtomicOp::Exchange(value) => {
                    [base(address), Some((value, ty)), None]
                }
                AtomicOp::CompareAndSwap { expected, new } => [base(address), Some((expected, ty)), Some((new, ty))],
            },
            Inst::Cbr { condition, .. } => [Some((condition.into(), Type::B1)), None, None],
            Inst::Sbr { index, .. } => [Some((index.into(), Type::U32)), None, None],
            _ => [None; 3],
        };
        sources.into_iter().flatten()
    }

    /// Every register that this instruction names.
    pub fn registers(&self) -> impl Iterator<Item = Reg> + use<> {
        self.destination().into_iter().chain(self.sources().filter_map(|(operand, _)| operand.reg()))
    }

    /// The labels that this instruction can branch to.
    pub fn targets(&self) -> &[Label] {
        match self {
            Inst::Br { target } | Inst::Cbr { target, .. } => std::slice::from_ref(target),
            Inst::Sbr { targets, .. } => targets,
            _ => &[],
        }
    }

    /// Whether the next instruction can run after this one.
    pub fn falls_through(&self) -> bool {
        !matches!(self, Inst::Br { .. } | Inst::Sbr { .. } | Inst::Ret)
    }
}
