//! The numbers on the stack, and their arithmetic.
#![allow(non_upper_case_globals, reason = "gimli's constants are matched by their DWARF names")]

use std::fmt;

use gimli::constants::*;

use crate::Missing;

/// The type of a stack entry, with its size in bytes: 1 to 8.
#[derive(Copy, Clone, Debug, PartialEq, Eq)]
pub enum NumberType {
    /// As wide as an address. Each operation decides whether it is signed.
    Generic(u8),
    Signed(u8),
    Unsigned(u8),
    Float(u8),
}

impl NumberType {
    pub fn size(self) -> u8 {
        let (Self::Generic(size) | Self::Signed(size) | Self::Unsigned(size) | Self::Float(size)) = self;
        size
    }

    /// The type of a `DW_TAG_base_type`, if the stack can hold it.
    pub(crate) fn of_base_type(encoding: DwAte, size: u64) -> Option<NumberType> {
        match (encoding, u8::try_from(size).ok()?) {
            (DW_ATE_float, size @ (4 | 8)) => Some(Self::Float(size)),
            (DW_ATE_float, _) | (_, 0 | 9..) => None,
            (DW_ATE_signed | DW_ATE_signed_char, size) => Some(Self::Signed(size)),
            (_, size) => Some(Self::Unsigned(size)),
        }
    }
}

/// A typed number.
#[derive(Copy, Clone, Debug, PartialEq, Eq)]
pub struct Number {
    pub ty: NumberType,
    /// Zero beyond the type's size.
    pub bits: u64,
}

impl Number {
    /// Keeps the low bits.
    pub fn new(ty: NumberType, bits: u64) -> Number {
        Number { ty, bits: bits & u64::MAX >> (64 - 8 * ty.size()) }
    }

    fn of_real(size: u8, real: f64) -> Number {
        let bits = if size == 4 { (real as f32).to_bits().into() } else { real.to_bits() };
        Number { ty: NumberType::Float(size), bits }
    }

    fn real(self) -> Option<f64> {
        match self.ty {
            NumberType::Float(4) => Some(f32::from_bits(self.bits as u32).into()),
            NumberType::Float(_) => Some(f64::from_bits(self.bits)),
            _ => None,
        }
    }

    /// The bits as a two's complement integer.
    pub fn signed(self) -> i64 {
        let unused = 64 - 8 * self.ty.size();
        (self.bits << unused) as i64 >> unused
    }

    /// The integer's value. A generic one counts as signed if `generic_is_signed`.
    fn integer(self, generic_is_signed: bool) -> i128 {
        match self.ty {
            NumberType::Signed(_) => self.signed().into(),
            NumberType::Generic(_) if generic_is_signed => self.signed().into(),
            _ => self.bits.into(),
        }
    }

    /// The same value in another type.
    pub(crate) fn convert(self, ty: NumberType) -> Number {
        match (self.real(), ty) {
            (Some(real), NumberType::Float(size)) => Number::of_real(size, real),
            (Some(real), _) => Number::new(ty, real as i128 as u64),
            (None, NumberType::Float(size)) => Number::of_real(size, self.integer(false) as f64),
            (None, _) => Number::new(ty, self.integer(false) as u64),
        }
    }

    pub(crate) fn unary(self, code: DwOp) -> Result<Number, Missing> {
        Ok(match (code, self.real()) {
            (DW_OP_abs, Some(real)) => Number::of_real(self.ty.size(), real.abs()),
            (DW_OP_neg, Some(real)) => Number::of_real(self.ty.size(), -real),
            (_, Some(_)) => return Err(needs_integers(code)),
            (DW_OP_abs, None) => Number::new(self.ty, self.integer(true).unsigned_abs() as u64),
            (DW_OP_neg, None) => Number::new(self.ty, self.bits.wrapping_neg()),
            (_, None) => Number::new(self.ty, !self.bits),
        })
    }

    /// Whether the comparison `code` holds.
    pub(crate) fn compare(self, code: DwOp, other: Number) -> Result<bool, Missing> {
        self.check_same_type(code, other)?;
        let order = match (self.real(), other.real()) {
            (Some(a), Some(b)) => a.partial_cmp(&b),
            _ => Some(self.integer(true).cmp(&other.integer(true))),
        };
        Ok(order.map_or(code == DW_OP_ne, |order| match code {
            DW_OP_eq => order.is_eq(),
            DW_OP_ne => order.is_ne(),
            DW_OP_lt => order.is_lt(),
            DW_OP_le => order.is_le(),
            DW_OP_gt => order.is_gt(),
            _ => order.is_ge(),
        }))
    }

    fn check_same_type(self, code: DwOp, other: Number) -> Result<(), Missing> {
        if self.ty == other.ty {
            Ok(())
        } else {
            Err(Missing::invalid(format_args!("{code} has operands of two types")))
        }
    }

    pub(crate) fn binary(self, code: DwOp, other: Number) -> Result<Number, Missing> {
        if !matches!(code, DW_OP_shl | DW_OP_shr | DW_OP_shra) {
            self.check_same_type(code, other)?;
        }
        let (a, b) = (self.bits, other.bits);
        if let Some(x) = self.real() {
            let real = match (code, other.real()) {
                (DW_OP_plus, Some(y)) => x + y,
                (DW_OP_minus, Some(y)) => x - y,
                (DW_OP_mul, Some(y)) => x * y,
                (DW_OP_div, Some(y)) => x / y,
                _ => return Err(needs_integers(code)),
            };
            return Ok(Number::of_real(self.ty.size(), real));
        }
        let bits = match code {
            DW_OP_plus => a.wrapping_add(b),
            DW_OP_minus => a.wrapping_sub(b),
            DW_OP_mul => a.wrapping_mul(b),
            DW_OP_div | DW_OP_mod if b == 0 => return Err(Missing::invalid("division by zero")),
            DW_OP_div => (self.integer(true) / other.integer(true)) as u64,
            DW_OP_mod => (self.integer(false) % other.integer(false)) as u64,
            DW_OP_and => a & b,
            DW_OP_or => a | b,
            DW_OP_xor => a ^ b,
            DW_OP_shl => (u128::from(a) << b.min(64)) as u64,
            DW_OP_shr => (u128::from(a) >> b.min(64)) as u64,
            _ => (self.signed() >> b.min(63)) as u64,
        };
        Ok(Number::new(self.ty, bits))
    }
}

fn needs_integers(code: DwOp) -> Missing {
    Missing::invalid(format_args!("{code} needs integers"))
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.ty {
            NumberType::Generic(_) if self.bits > 9 => write!(f, "{:#x}", self.bits),
            NumberType::Float(4) => write!(f, "{:?}", f32::from_bits(self.bits as u32)),
            NumberType::Float(_) => write!(f, "{:?}", f64::from_bits(self.bits)),
            _ => write!(f, "{}", self.integer(false)),
        }
    }
}
