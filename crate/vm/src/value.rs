//! A Java value outside the heap and the interpreter's slots.

use bytecode::{Constant, Kind};

use crate::Oop;

/// What a slot, field or element holds. Values are equal if their bits are, so a NaN equals itself.
#[derive(Copy, Clone, Debug, Default)]
pub enum Value {
    /// A slot that nothing will read, or the second slot of a `long` or `double`.
    #[default]
    Dead,
    /// A `boolean`, `byte`, `char` or `short` too.
    Int(i32),
    Long(i64),
    Float(f32),
    Double(f64),
    Ref(Oop),
}

impl Value {
    /// The value of this kind in a 64-bit slot.
    pub fn from_bits(kind: Kind, bits: u64) -> Self {
        match kind {
            Kind::Int => Self::Int(bits as i32),
            Kind::Long => Self::Long(bits as i64),
            Kind::Float => Self::Float(f32::from_bits(bits as u32)),
            Kind::Double => Self::Double(f64::from_bits(bits)),
            Kind::Ref => Self::Ref(Oop(bits)),
        }
    }

    /// The value of a constant-pool entry, if it is a number.
    pub(crate) fn of_number(constant: &Constant) -> Option<Self> {
        match *constant {
            Constant::Integer(value) => Some(Self::Int(value)),
            Constant::Long(value) => Some(Self::Long(value)),
            Constant::Float(bits) => Some(Self::Float(f32::from_bits(bits))),
            Constant::Double(bits) => Some(Self::Double(f64::from_bits(bits))),
            _ => None,
        }
    }

    /// The value as a slot or a register holds it, extended with zeros.
    pub fn bits(self) -> u64 {
        match self {
            Self::Dead => 0,
            Self::Int(value) => (value as u32).into(),
            Self::Long(value) => value as u64,
            Self::Float(value) => value.to_bits().into(),
            Self::Double(value) => value.to_bits(),
            Self::Ref(object) => object.0,
        }
    }

    /// `None` if it is dead.
    pub fn kind(self) -> Option<Kind> {
        match self {
            Self::Dead => None,
            Self::Int(_) => Some(Kind::Int),
            Self::Long(_) => Some(Kind::Long),
            Self::Float(_) => Some(Kind::Float),
            Self::Double(_) => Some(Kind::Double),
            Self::Ref(_) => Some(Kind::Ref),
        }
    }
}

impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        self.kind() == other.kind() && self.bits() == other.bits()
    }
}

impl Eq for Value {}
