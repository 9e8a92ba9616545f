//! Instructions decoded to one form each: `iload_1`, `iload 1` and `wide iload 1` are all `Load(Int, 1)`.

use crate::opcode::{self, *};
use crate::{BasicType, Bci, Code, Kind, PoolIndex};

#[derive(Clone, Debug, PartialEq)]
pub enum Insn {
    Nop,
    Null,
    Int(i32),
    Long(i64),
    Float(f32),
    Double(f64),
    /// `ldc`, `ldc_w` and `ldc2_w`.
    Ldc(PoolIndex),
    Load(Kind, u16),
    Store(Kind, u16),
    Increment {
        slot: u16,
        by: i16,
    },
    /// `Byte` serves boolean arrays too.
    ArrayLoad(BasicType),
    ArrayStore(BasicType),
    /// Drops this many slots.
    Pop(u8),
    /// Copies the top `count` slots to below the `under` slots that lie beneath them.
    Dup {
        count: u8,
        under: u8,
    },
    Swap,
    /// The right operand of a shift is always an int.
    Binary(BinaryOp, Kind),
    Negate(Kind),
    Convert {
        from: Kind,
        to: BasicType,
    },
    /// `lcmp`, `fcmpl` and so on. `unordered` is the result if an operand is NaN.
    Compare {
        kind: Kind,
        unordered: i8,
    },
    /// Compares an int with zero, or a reference with null.
    IfZero {
        kind: Kind,
        condition: Condition,
        target: Bci,
    },
    /// Compares two ints or two references.
    IfCompare {
        kind: Kind,
        condition: Condition,
        target: Bci,
    },
    Goto(Bci),
    /// `tableswitch` and `lookupswitch`; keys ascend.
    Switch {
        cases: Vec<(i32, Bci)>,
        default: Bci,
    },
    Return(Option<Kind>),
    GetStatic(PoolIndex),
    PutStatic(PoolIndex),
    GetField(PoolIndex),
    PutField(PoolIndex),
    Invoke(InvokeKind, PoolIndex),
    InvokeDynamic(PoolIndex),
    New(PoolIndex),
    NewArray(BasicType),
    /// `anewarray`; the constant is the element class.
    NewRefArray(PoolIndex),
    /// The constant is the array class.
    NewMultiArray {
        class: PoolIndex,
        dimensions: u8,
    },
    ArrayLength,
    Throw,
    CheckCast(PoolIndex),
    InstanceOf(PoolIndex),
    MonitorEnter,
    MonitorExit,
}

#[derive(Copy, Clone, Debug, PartialEq, Eq, Hash)]
pub enum BinaryOp {
    Add,
    Sub,
    Mul,
    Div,
    Rem,
    Shl,
    Shr,
    Ushr,
    And,
    Or,
    Xor,
}

impl BinaryOp {
    pub const fn is_shift(self) -> bool {
        matches!(self, Self::Shl | Self::Shr | Self::Ushr)
    }
}

/// In opcode order.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Hash)]
pub enum Condition {
    Eq,
    Ne,
    Lt,
    Ge,
    Gt,
    Le,
}

impl Condition {
    const ALL: [Self; 6] = [Self::Eq, Self::Ne, Self::Lt, Self::Ge, Self::Gt, Self::Le];

    pub const fn negated(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }

    pub fn holds<T: Ord>(self, left: T, right: T) -> bool {
        match self {
            Self::Eq => left == right,
            Self::Ne => left != right,
            Self::Lt => left < right,
            Self::Ge => left >= right,
            Self::Gt => left > right,
            Self::Le => left <= right,
        }
    }
}

#[derive(Copy, Clone, Debug, PartialEq, Eq, Hash)]
pub enum InvokeKind {
    Virtual,
    Special,
    Static,
    Interface,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DecodeError {
    #[error("the code ends inside an instruction")]
    Truncated,
    #[error("{} is not an instruction that javac 8 or later emits", opcode::mnemonic(*.0))]
    Opcode(u8),
    #[error("an operand is out of range")]
    Operand,
    #[error("a branch leaves the method")]
    Target,
}

impl Insn {
    /// Decodes the instruction at `bci`, and gives the bci after it.
    pub fn decode(code: &[u8], bci: Bci) -> Result<(Self, Bci), DecodeError> {
        let mut decoder = Decoder { code, start: bci.index(), at: bci.index() };
        let insn = decoder.instruction()?;
        Ok((insn, Bci(u16::try_from(decoder.at).map_err(|_| DecodeError::Truncated)?)))
    }

    /// Whether control can go on to the next instruction.
    pub fn falls_through(&self) -> bool {
        !matches!(self, Self::Goto(_) | Self::Switch { .. } | Self::Return(_) | Self::Throw)
    }

    /// The stack slots that it takes, if it loads or stores an array's element.
    pub fn array_operand_slots(&self) -> Option<u16> {
        match self {
            Self::ArrayLoad(_) => Some(2),
            Self::ArrayStore(element) => Some(2 + element.kind().slots()),
            _ => None,
        }
    }

    /// Where it can jump, with repeats.
    pub fn targets(&self) -> impl Iterator<Item = Bci> + '_ {
        let (cases, last): (&[_], _) = match self {
            Self::IfZero { target, .. } | Self::IfCompare { target, .. } | Self::Goto(target) => (&[], Some(*target)),
            Self::Switch { cases, default } => (cases, Some(*default)),
            _ => (&[], None),
        };
        cases.iter().map(|case| case.1).chain(last)
    }
}

impl Code {
    /// Each instruction with its own bci and the next one. It stops at bytes that the verifier would refuse.
    pub fn instructions(&self) -> impl Iterator<Item = (Bci, Insn, Bci)> + '_ {
        let mut at = Bci(0);
        std::iter::from_fn(move || {
            let (insn, next) = Insn::decode(&self.bytes, at).ok()?;
            Some((std::mem::replace(&mut at, next), insn, next))
        })
    }
}

const KINDS: [Kind; 5] = [Kind::Int, Kind::Long, Kind::Float, Kind::Double, Kind::Ref];

struct Decoder<'a> {
    code: &'a [u8],
    start: usize,
    at: usize,
}

impl Decoder<'_> {
    fn bytes<const N: usize>(&mut self) -> Result<[u8; N], DecodeError> {
        let bytes = self.code.get(self.at..).and_then(<[u8]>::first_chunk).ok_or(DecodeError::Truncated)?;
        self.at += N;
        Ok(*bytes)
    }

    fn u8(&mut self) -> Result<u8, DecodeError> {
        self.bytes().map(u8::from_be_bytes)
    }

    fn i16(&mut self) -> Result<i16, DecodeError> {
        self.bytes().map(i16::from_be_bytes)
    }

    fn i32(&mut self) -> Result<i32, DecodeError> {
        self.bytes().map(i32::from_be_bytes)
    }

    fn constant(&mut self) -> Result<PoolIndex, DecodeError> {
        self.bytes().map(u16::from_be_bytes).map(PoolIndex)
    }

    fn slot(&mut self, wide: bool) -> Result<u16, DecodeError> {
        if wide { self.bytes().map(u16::from_be_bytes) } else { self.u8().map(u16::from) }
    }

    fn target(&mut self, wide: bool) -> Result<Bci, DecodeError> {
        let offset = if wide { self.i32()? } else { self.i16()?.into() };
        let target = u16::try_from(self.start as i64 + i64::from(offset)).map(Bci);
        target.ok().filter(|target| target.index() < self.code.len()).ok_or(DecodeError::Target)
    }

    fn switch(&mut self, table: bool) -> Result<Insn, DecodeError> {
        self.at = self.at.next_multiple_of(4);
        let default = self.target(true)?;
        let cases: Vec<_> = if table {
            (self.i32()?..=self.i32()?).map(|key| Ok((key, self.target(true)?))).collect::<Result<_, _>>()?
        } else {
            (0..self.i32()?).map(|_| Ok((self.i32()?, self.target(true)?))).collect::<Result<_, _>>()?
        };
        if !cases.is_sorted_by(|a, b| a.0 < b.0) {
            return Err(DecodeError::Operand);
        }
        Ok(Insn::Switch { cases, default })
    }

    fn instruction(&mut self) -> Result<Insn, DecodeError> {
        use BasicType as T;
        use BinaryOp::*;
        const ELEMENTS: [T; 8] = [T::Int, T::Long, T::Float, T::Double, T::Ref, T::Byte, T::Char, T::Short];

        let mut op = self.u8()?;
        let wide = op == WIDE;
        if wide {
            op = self.u8()?;
            if !matches!(op, ILOAD..=ALOAD | ISTORE..=ASTORE | IINC) {
                return Err(DecodeError::Opcode(op));
            }
        }
        let after = |first: u8| usize::from(op - first);
        Ok(match op {
            NOP => Insn::Nop,
            ACONST_NULL => Insn::Null,
            ICONST_M1..=ICONST_5 => Insn::Int(i32::from(op) - i32::from(ICONST_0)),
            LCONST_0..=LCONST_1 => Insn::Long((op - LCONST_0).into()),
            FCONST_0..=FCONST_2 => Insn::Float((op - FCONST_0).into()),
            DCONST_0..=DCONST_1 => Insn::Double((op - DCONST_0).into()),
            BIPUSH => Insn::Int((self.u8()? as i8).into()),
            SIPUSH => Insn::Int(self.i16()?.into()),
            LDC => Insn::Ldc(PoolIndex(self.u8()?.into())),
            LDC_W | LDC2_W => Insn::Ldc(self.constant()?),
            ILOAD..=ALOAD => Insn::Load(KINDS[after(ILOAD)], self.slot(wide)?),
            ILOAD_0..=ALOAD_3 => Insn::Load(KINDS[after(ILOAD_0) / 4], after(ILOAD_0) as u16 % 4),
            IALOAD..=SALOAD => Insn::ArrayLoad(ELEMENTS[after(IALOAD)]),
            ISTORE..=ASTORE => Insn::Store(KINDS[after(ISTORE)], self.slot(wide)?),
            ISTORE_0..=ASTORE_3 => Insn::Store(KINDS[after(ISTORE_0) / 4], after(ISTORE_0) as u16 % 4),
            IASTORE..=SASTORE => Insn::ArrayStore(ELEMENTS[after(IASTORE)]),
            POP..=POP2 => Insn::Pop(op - POP + 1),
            DUP..=DUP2_X2 => Insn::Dup { count: (op - DUP) / 3 + 1, under: (op - DUP) % 3 },
            SWAP => Insn::Swap,
            IADD..=DREM => Insn::Binary([Add, Sub, Mul, Div, Rem][after(IADD) / 4], KINDS[after(IADD) % 4]),
            INEG..=DNEG => Insn::Negate(KINDS[after(INEG)]),
            ISHL..=LXOR => Insn::Binary([Shl, Shr, Ushr, And, Or, Xor][after(ISHL) / 2], KINDS[after(ISHL) % 2]),
            IINC => {
                let slot = self.slot(wide)?;
                Insn::Increment { slot, by: if wide { self.i16()? } else { (self.u8()? as i8).into() } }
            }
            I2L..=D2F => {
                let (from, other) = (after(I2L) / 3, after(I2L) % 3);
                Insn::Convert { from: KINDS[from], to: ELEMENTS[other + usize::from(other >= from)] }
            }
            I2B..=I2S => Insn::Convert { from: Kind::Int, to: ELEMENTS[5 + after(I2B)] },
            LCMP => Insn::Compare { kind: Kind::Long, unordered: 0 },
            FCMPL..=DCMPG => Insn::Compare { kind: KINDS[2 + after(FCMPL) / 2], unordered: [-1, 1][after(FCMPL) % 2] },
            IFEQ..=IFLE | IFNULL..=IFNONNULL => {
                let (kind, first) = if op >= IFNULL { (Kind::Ref, IFNULL) } else { (Kind::Int, IFEQ) };
                Insn::IfZero { kind, condition: Condition::ALL[after(first)], target: self.target(false)? }
            }
            IF_ICMPEQ..=IF_ACMPNE => {
                let (kind, first) = if op >= IF_ACMPEQ { (Kind::Ref, IF_ACMPEQ) } else { (Kind::Int, IF_ICMPEQ) };
                Insn::IfCompare { kind, condition: Condition::ALL[after(first)], target: self.target(false)? }
            }
            GOTO | GOTO_W => Insn::Goto(self.target(op == GOTO_W)?),
            TABLESWITCH | LOOKUPSWITCH => self.switch(op == TABLESWITCH)?,
            IRETURN..=RETURN => Insn::Return(KINDS.get(after(IRETURN)).copied()),
            GETSTATIC => Insn::GetStatic(self.constant()?),
            PUTSTATIC => Insn::PutStatic(self.constant()?),
            GETFIELD => Insn::GetField(self.constant()?),
            PUTFIELD => Insn::PutField(self.constant()?),
            INVOKEVIRTUAL => Insn::Invoke(InvokeKind::Virtual, self.constant()?),
            INVOKESPECIAL => Insn::Invoke(InvokeKind::Special, self.constant()?),
            INVOKESTATIC => Insn::Invoke(InvokeKind::Static, self.constant()?),
            INVOKEINTERFACE | INVOKEDYNAMIC => {
                let constant = self.constant()?;
                self.bytes::<2>()?;
                if op == INVOKEDYNAMIC {
                    Insn::InvokeDynamic(constant)
                } else {
                    Insn::Invoke(InvokeKind::Interface, constant)
                }
            }
            NEW => Insn::New(self.constant()?),
            NEWARRAY => {
                let types = [T::Boolean, T::Char, T::Float, T::Double, T::Byte, T::Short, T::Int, T::Long];
                Insn::NewArray(*types.get(usize::from(self.u8()?.wrapping_sub(4))).ok_or(DecodeError::Operand)?)
            }
            ANEWARRAY => Insn::NewRefArray(self.constant()?),
            MULTIANEWARRAY => Insn::NewMultiArray { class: self.constant()?, dimensions: self.u8()? },
            ARRAYLENGTH => Insn::ArrayLength,
            ATHROW => Insn::Throw,
            CHECKCAST => Insn::CheckCast(self.constant()?),
            INSTANCEOF => Insn::InstanceOf(self.constant()?),
            MONITORENTER => Insn::MonitorEnter,
            MONITOREXIT => Insn::MonitorExit,
            _ => return Err(DecodeError::Opcode(op)),
        })
    }
}
