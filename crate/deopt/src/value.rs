//! The values of rebuilt slots.

use crate::BasicType;

/// What a rebuilt slot holds. A long or double is in the first of its two slots, the one that bytecode names.
#[derive(Copy, Clone, Debug, PartialEq, Eq)]
pub enum Value {
    /// The compiler kept no value.
    Dead,
    /// An int or a narrower integer; also any four bytes whose type is not known.
    Int(i32),
    /// The bits of a float.
    Float(u32),
    Long(i64),
    /// The bits of a double.
    Double(u64),
    /// A full address; 0 is null.
    Reference(u64),
    /// The slot after a long or double.
    SecondHalf,
    /// The value could not be rebuilt, and a [`crate::Problem`] says why.
    Invalid,
}

impl Value {
    /// The value of a field, element or slot of type `ty` that holds `bits`. A reference must be a full address.
    #[inline]
    pub fn from_bits(ty: BasicType, bits: u64) -> Value {
        match ty {
            BasicType::Boolean => Value::Int((bits as u8).into()),
            BasicType::Byte => Value::Int((bits as i8).into()),
            BasicType::Char => Value::Int((bits as u16).into()),
            BasicType::Short => Value::Int((bits as i16).into()),
            BasicType::Int => Value::Int(bits as i32),
            BasicType::Float => Value::Float(bits as u32),
            BasicType::Long => Value::Long(bits as i64),
            BasicType::Double => Value::Double(bits),
            BasicType::Ref => Value::Reference(bits),
        }
    }

    /// The value's bits, zero-extended; 0 if there is no value.
    #[inline]
    pub fn bits(self) -> u64 {
        match self {
            Self::Int(int) => u64::from(int as u32),
            Self::Float(bits) => bits.into(),
            Self::Long(long) => long as u64,
            Self::Double(bits) | Self::Reference(bits) => bits,
            Self::Dead | Self::SecondHalf | Self::Invalid => 0,
        }
    }

    /// The value's type on the operand stack, if there is a value.
    pub fn ty(self) -> Option<BasicType> {
        match self {
            Self::Int(_) => Some(BasicType::Int),
            Self::Float(_) => Some(BasicType::Float),
            Self::Long(_) => Some(BasicType::Long),
            Self::Double(_) => Some(BasicType::Double),
            Self::Reference(_) => Some(BasicType::Ref),
            Self::Dead | Self::SecondHalf | Self::Invalid => None,
        }
    }
}
