//! Modifier flags. The low sixteen bits have their class-file values.

use std::fmt;
use std::ops::{BitAnd, BitOr, BitOrAssign};

/// A set of modifiers, written or implied.
#[derive(Copy, Clone, Debug, Default, PartialEq, Eq)]
pub struct Flags(pub u32);

impl Flags {
    pub const NONE: Flags = Flags(0);
    pub const PUBLIC: Flags = Flags(0x1);
    pub const PRIVATE: Flags = Flags(0x2);
    pub const PROTECTED: Flags = Flags(0x4);
    pub const STATIC: Flags = Flags(0x8);
    pub const FINAL: Flags = Flags(0x10);
    pub const SYNCHRONIZED: Flags = Flags(0x20);
    pub const VOLATILE: Flags = Flags(0x40);
    /// Shares its bit with `VOLATILE`; on methods only.
    pub const BRIDGE: Flags = Flags(0x40);
    pub const TRANSIENT: Flags = Flags(0x80);
    /// Shares its bit with `TRANSIENT`; on methods only.
    pub const VARARGS: Flags = Flags(0x80);
    pub const NATIVE: Flags = Flags(0x100);
    pub const INTERFACE: Flags = Flags(0x200);
    pub const ABSTRACT: Flags = Flags(0x400);
    pub const STRICTFP: Flags = Flags(0x800);
    pub const SYNTHETIC: Flags = Flags(0x1000);
    pub const ANNOTATION: Flags = Flags(0x2000);
    pub const ENUM: Flags = Flags(0x4000);
    pub const DEFAULT: Flags = Flags(0x1_0000);
    pub const SEALED: Flags = Flags(0x2_0000);
    pub const NON_SEALED: Flags = Flags(0x4_0000);
    pub const RECORD: Flags = Flags(0x8_0000);
    /// The three access modifiers.
    pub const ACCESS: Flags = Flags(0x7);

    /// Whether any of `flags` is in the set.
    pub fn has(self, flags: Flags) -> bool {
        self.0 & flags.0 != 0
    }

    /// The set less `flags`.
    pub fn without(self, flags: Flags) -> Flags {
        Flags(self.0 & !flags.0)
    }

    /// The set if `condition` holds, else the empty set.
    pub fn when(self, condition: bool) -> Flags {
        if condition { self } else { Flags::NONE }
    }

    /// The access flags of a class file. Since Java 17 all code is strict and has no flag for it.
    pub fn access_flags(self) -> u16 {
        self.without(Flags::STRICTFP).0 as u16
    }

    /// Orders access from private (0) to public (3).
    pub fn access_rank(self) -> u8 {
        match self & Flags::ACCESS {
            Flags::PUBLIC => 3,
            Flags::PROTECTED => 2,
            Flags::PRIVATE => 0,
            _ => 1,
        }
    }
}

impl BitOr for Flags {
    type Output = Flags;
    fn bitor(self, other: Flags) -> Flags {
        Flags(self.0 | other.0)
    }
}

impl BitOrAssign for Flags {
    fn bitor_assign(&mut self, other: Flags) {
        self.0 |= other.0;
    }
}

impl BitAnd for Flags {
    type Output = Flags;
    fn bitand(self, other: Flags) -> Flags {
        Flags(self.0 & other.0)
    }
}

impl fmt::Display for Flags {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const WORDS: [(Flags, &str); 14] = [
            (Flags::PUBLIC, "public"),
            (Flags::PRIVATE, "private"),
            (Flags::PROTECTED, "protected"),
            (Flags::STATIC, "static"),
            (Flags::FINAL, "final"),
            (Flags::SYNCHRONIZED, "synchronized"),
            (Flags::VOLATILE, "volatile"),
            (Flags::TRANSIENT, "transient"),
            (Flags::NATIVE, "native"),
            (Flags::ABSTRACT, "abstract"),
            (Flags::STRICTFP, "strictfp"),
            (Flags::DEFAULT, "default"),
            (Flags::SEALED, "sealed"),
            (Flags::NON_SEALED, "non-sealed"),
        ];
        let words: Vec<&str> = WORDS.iter().filter(|(flag, _)| self.has(*flag)).map(|(_, word)| *word).collect();
        f.write_str(&words.join(","))
    }
}
