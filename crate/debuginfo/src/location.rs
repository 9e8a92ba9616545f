//! Where compiled code keeps a value.
//!
//! A Location is one uint: `number << 5 | in_register << 4 | type`. On the stack the number counts 4-byte units.

use std::fmt;

use crate::{Dialect, Register, StreamFault};

/// A register or a piece of the stack.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Place {
    Register(Register),
    /// A byte offset, a multiple of 4: from the frame's sp, or into a kernel's spill segment.
    Stack(u32),
}

/// How to read the bits in a [`Place`].
#[derive(Copy, Clone, Debug, PartialEq, Eq, Hash)]
pub enum LocationType {
    /// A dead slot.
    Invalid,
    /// Four bytes: an int, a narrower integer or a float.
    Normal,
    /// A full 8-byte reference.
    Oop,
    /// An int in the low half of a 64-bit register.
    IntInLong,
    /// A long.
    Lng,
    /// A float held as a double.
    FloatInDbl,
    /// A double.
    Dbl,
    /// The payload of a Vector API object.
    Vector,
    /// A `jsr` return address.
    Addr,
    /// A 4-byte compressed reference.
    NarrowOop,
}

impl LocationType {
    /// Every type, in the order of JDK 17's numbers.
    pub const ALL: [LocationType; 10] = [
        Self::Invalid,
        Self::Normal,
        Self::Oop,
        Self::IntInLong,
        Self::Lng,
        Self::FloatInDbl,
        Self::Dbl,
        Self::Vector,
        Self::Addr,
        Self::NarrowOop,
    ];

    /// HotSpot's name.
    pub fn name(self) -> &'static str {
        ["invalid", "normal", "oop", "int_in_long", "lng", "float_in_dbl", "dbl", "vector", "addr", "narrowoop"]
            [self as usize]
    }

    /// How many bytes hold the value; 0 where there is no Java value to read.
    pub fn size(self) -> u8 {
        match self {
            Self::Invalid | Self::Vector => 0,
            Self::Normal | Self::IntInLong | Self::NarrowOop => 4,
            Self::Oop | Self::Lng | Self::FloatInDbl | Self::Dbl | Self::Addr => 8,
        }
    }
}

impl fmt::Display for LocationType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// A place and the way to read it.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Location {
    pub place: Place,
    pub ty: LocationType,
}

impl Location {
    /// The Location 0: no value.
    pub const DEAD: Location = Location { place: Place::Stack(0), ty: LocationType::Invalid };

    /// The largest register number, or stack offset in 4-byte units, that the encoding holds.
    pub const MAX_NUMBER: u32 = u32::MAX >> 5;

    /// A value in a register.
    pub fn register(register: Register, ty: LocationType) -> Location {
        Location { place: Place::Register(register), ty }
    }

    /// A value at a byte offset of the stack.
    pub fn stack(offset: u32, ty: LocationType) -> Location {
        Location { place: Place::Stack(offset), ty }
    }

    /// Whether there is no value here.
    pub fn is_dead(self) -> bool {
        self.ty == LocationType::Invalid
    }

    /// The uint that stands for this Location.
    pub fn encode(self, dialect: Dialect) -> u32 {
        let moved_down = !dialect.has_vector_type() && self.ty as u32 > LocationType::Vector as u32;
        let ty = self.ty as u32 - u32::from(moved_down);
        match self.place {
            Place::Register(Register(number)) => number << 5 | 1 << 4 | ty,
            Place::Stack(offset) => (offset / 4) << 5 | ty,
        }
    }

    /// The inverse of [`Self::encode`].
    #[inline]
    pub fn decode(bits: u32, dialect: Dialect) -> Result<Location, StreamFault> {
        let code = bits & 15;
        let moved_down = !dialect.has_vector_type() && code >= LocationType::Vector as u32;
        let index = code as usize + usize::from(moved_down);
        let ty = *LocationType::ALL.get(index).ok_or(StreamFault::UnknownLocationType(code))?;
        let number = bits >> 5;
        Ok(if bits & 1 << 4 != 0 { Location::register(Register(number), ty) } else { Location::stack(number * 4, ty) })
    }
}
