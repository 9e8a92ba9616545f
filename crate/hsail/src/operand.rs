//! Registers, types, constants and addresses.

use std::fmt;

use crate::Label;

/// A register file. The files do not overlap.
#[derive(Copy, Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum RegClass {
    /// One bit.
    C,
    /// 32 bits.
    S,
    /// 64 bits.
    D,
}

/// An untyped register, such as `$s3`.
#[derive(Copy, Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Reg {
    pub class: RegClass,
    pub index: u16,
}

impl Reg {
    /// The condition register `$c<index>`.
    pub const fn c(index: u16) -> Reg {
        Reg { class: RegClass::C, index }
    }

    /// The 32-bit register `$s<index>`.
    pub const fn s(index: u16) -> Reg {
        Reg { class: RegClass::S, index }
    }

    /// The 64-bit register `$d<index>`.
    pub const fn d(index: u16) -> Reg {
        Reg { class: RegClass::D, index }
    }

    /// The unsigned type that fills this register.
    pub const fn unsigned_type(self) -> Type {
        [Type::B1, Type::U32, Type::U64][self.class as usize]
    }
}

impl fmt::Display for Reg {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "${}{}", ["c", "s", "d"][self.class as usize], self.index)
    }
}

/// How an instruction reads its operands.
///
/// There are no `b32` and `b64` here. Where HSAIL wants them (`and`, `cmov`, `atomic_cas`...), give any type of that
/// width, and the text spells it with a `b`. The 8- and 16-bit types are for loads, stores and the source of `cvt`.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    B1,
    S8,
    U8,
    S16,
    U16,
    S32,
    U32,
    S64,
    U64,
    F32,
    F64,
}

impl Type {
    /// The registers that hold this type.
    pub const fn class(self) -> RegClass {
        match self {
            Type::B1 => RegClass::C,
            Type::S64 | Type::U64 | Type::F64 => RegClass::D,
            _ => RegClass::S,
        }
    }

    /// Bytes in memory.
    pub const fn size(self) -> u32 {
        match self {
            Type::B1 | Type::S8 | Type::U8 => 1,
            Type::S16 | Type::U16 => 2,
            Type::S32 | Type::U32 | Type::F32 => 4,
            Type::S64 | Type::U64 | Type::F64 => 8,
        }
    }

    /// Whether this is `f32` or `f64`.
    pub const fn is_float(self) -> bool {
        matches!(self, Type::F32 | Type::F64)
    }

    /// Whether this is a signed integer.
    pub const fn is_signed(self) -> bool {
        matches!(self, Type::S8 | Type::S16 | Type::S32 | Type::S64)
    }

    /// Whether this is an integer of 32 or 64 bits.
    pub const fn is_word(self) -> bool {
        matches!(self, Type::S32 | Type::U32 | Type::S64 | Type::U64)
    }

    /// The suffix in the text.
    pub const fn name(self) -> &'static str {
        ["b1", "s8", "u8", "s16", "u16", "s32", "u32", "s64", "u64", "f32", "f64"][self as usize]
    }

    /// The suffix of an instruction that only moves or combines bits.
    pub const fn bits_name(self) -> &'static str {
        ["b1", "b32", "b64"][self.class() as usize]
    }
}

/// A source operand.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Hash)]
pub enum Operand {
    Reg(Reg),
    /// A constant's bits. Bits beyond the width of the operand's register class are ignored.
    Imm(u64),
    /// The byte offset in the text of the instruction at this label: a deopt's pc.
    Pc(Label),
}

impl Operand {
    /// The register, if this is one.
    pub fn reg(self) -> Option<Reg> {
        match self {
            Operand::Reg(reg) => Some(reg),
            _ => None,
        }
    }
}

impl From<Reg> for Operand {
    fn from(reg: Reg) -> Operand {
        Operand::Reg(reg)
    }
}

macro_rules! constants {
    ($($ty:ty: $value:ident => $bits:expr;)*) => {$(
        impl From<$ty> for Operand {
            fn from($value: $ty) -> Operand {
                Operand::Imm($bits)
            }
        }
    )*};
}

constants! {
    i32: value => value as u64;
    u32: value => value.into();
    i64: value => value as u64;
    u64: value => value;
    f32: value => value.to_bits().into();
    f64: value => value.to_bits();
}

/// An address in the global segment: `[$d0+16]` or `[0x700000000]`.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Address {
    /// A `$d` register.
    pub base: Option<Reg>,
    pub offset: i64,
}

impl Address {
    /// `[base+offset]`.
    pub const fn at(base: Reg, offset: i64) -> Address {
        Address { base: Some(base), offset }
    }

    /// A fixed address.
    pub const fn absolute(address: u64) -> Address {
        Address { base: None, offset: address as i64 }
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self.base, self.offset) {
            (None, address) => write!(f, "[{address:#x}]"),
            (Some(base), 0) => write!(f, "[{base}]"),
            (Some(base), offset) => write!(f, "[{base}{offset:+}]"),
        }
    }
}
