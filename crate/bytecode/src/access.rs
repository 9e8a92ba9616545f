//! Access flags of classes, fields and methods.

use std::ops::{BitOr, BitOrAssign};

/// A set of `ACC_` flags. Some bits mean different things on a class, a field and a method.
#[derive(Copy, Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Access(pub u16);

impl Access {
    pub const NONE: Self = Self(0);
    pub const PUBLIC: Self = Self(0x1);
    pub const PRIVATE: Self = Self(0x2);
    pub const PROTECTED: Self = Self(0x4);
    pub const STATIC: Self = Self(0x8);
    pub const FINAL: Self = Self(0x10);
    pub const SUPER: Self = Self(0x20);
    pub const SYNCHRONIZED: Self = Self(0x20);
    pub const VOLATILE: Self = Self(0x40);
    pub const BRIDGE: Self = Self(0x40);
    pub const TRANSIENT: Self = Self(0x80);
    pub const VARARGS: Self = Self(0x80);
    pub const NATIVE: Self = Self(0x100);
    pub const INTERFACE: Self = Self(0x200);
    pub const ABSTRACT: Self = Self(0x400);
    pub const STRICT: Self = Self(0x800);
    pub const SYNTHETIC: Self = Self(0x1000);
    pub const ANNOTATION: Self = Self(0x2000);
    pub const ENUM: Self = Self(0x4000);
    pub const MANDATED: Self = Self(0x8000);

    /// Whether any of `flags` is set.
    pub const fn has(self, flags: Self) -> bool {
        self.0 & flags.0 != 0
    }

    pub const fn without(self, flags: Self) -> Self {
        Self(self.0 & !flags.0)
    }

    pub const fn is_static(self) -> bool {
        self.has(Self::STATIC)
    }
}

impl BitOr for Access {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Access {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}
