//! The names of classes, methods, fields, threads and objects.

use std::fmt;

use crate::layout::{CLASS_ENTRY_SIZE, CLASS_TABLE, CONSTANTS, NARROW_SHIFT};

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident,)*) => {$(
        $(#[$doc])*
        #[derive(Copy, Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub(crate) u32);

        impl $name {
            /// Its position in the VM's table. Positions are dense, and start at 0.
            pub fn index(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}

ids! {
    /// A loaded class, interface, array class or primitive type.
    ClassId,
    /// A method of a loaded class.
    MethodId,
    /// A field of a loaded class.
    FieldId,
    /// A green thread. The id is used again once the thread has ended.
    ThreadId,
    /// A root that keeps an object alive and follows it when it moves.
    Handle,
    /// A slot of the table of object constants. An object has at most one, for the rest of the run.
    ConstantId,
}

impl ClassId {
    /// The address of the class's entry in the class table.
    pub fn address(self) -> u64 {
        CLASS_TABLE + u64::from(self.0) * CLASS_ENTRY_SIZE
    }

    /// What the header of each instance holds.
    pub fn narrow_klass(self) -> u32 {
        (self.address() >> NARROW_SHIFT) as u32
    }

    /// The inverse of [`Self::narrow_klass`]. A damaged header gives an id that names no class.
    pub(crate) fn from_narrow_klass(narrow: u32) -> Self {
        Self(narrow.wrapping_sub(Self(0).narrow_klass()) / (CLASS_ENTRY_SIZE >> NARROW_SHIFT) as u32)
    }
}

impl ConstantId {
    /// The address of the slot, which holds the object's full address.
    pub fn address(self) -> u64 {
        CONSTANTS + u64::from(self.0) * 8
    }
}

/// The full address of an object, or null. It is valid until the next collection.
#[derive(Copy, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Oop(pub u64);

impl Oop {
    /// Java's `null`.
    pub const NULL: Self = Self(0);

    /// Whether this is `null`.
    pub fn is_null(self) -> bool {
        self.0 == 0
    }

    /// The compressed form, which fields hold.
    pub fn narrow(self) -> u32 {
        (self.0 >> NARROW_SHIFT) as u32
    }

    /// Expands a compressed reference.
    pub fn from_narrow(narrow: u32) -> Self {
        Self(u64::from(narrow) << NARROW_SHIFT)
    }
}

impl fmt::Debug for Oop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:#x}", self.0)
    }
}
