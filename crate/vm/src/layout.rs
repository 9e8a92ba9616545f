//! Where everything lies in the arena that host and device share.
//!
//! ```text
//! BASE         safepoint flag, allocation top and end
//! CLASS_TABLE  one entry for each class
//! STATICS      8 bytes for each static field
//! CONSTANTS    8 bytes for each object constant: a full address, which the collector keeps up to date
//! DEVICE_AREA  the engine's: deopt buffer, never-ran array, index list
//! heap         from the end of the device area, growing
//! ```
//!
//! All values are little-endian. A reference is a full address in frames, registers and the constant table, and is
//! compressed (`address >> NARROW_SHIFT`) in fields, static fields and array elements. Null is 0 in both forms.

/// The address of the arena's first byte.
pub const BASE: u64 = 0x7_0000_0000;
/// The first address that a compressed reference cannot name.
pub const LIMIT: u64 = 1 << (32 + NARROW_SHIFT);
/// A compressed reference or class pointer is the address shifted right by this.
pub const NARROW_SHIFT: u32 = 3;

/// A 32-bit word that is not 0 when work-items must stop at their next poll.
pub const SAFEPOINT_FLAG: u64 = BASE;
/// A 64-bit word: the next free address of the device's allocation area. Work-items may push it past the end.
pub const ALLOCATION_TOP: u64 = BASE + 8;
/// A 64-bit word: the end of the device's allocation area.
pub const ALLOCATION_END: u64 = BASE + 16;

/// The entry of class 0. An object's narrow klass is its class's entry address, compressed.
pub const CLASS_TABLE: u64 = BASE + 0x1000;
/// Bytes in a class-table entry.
pub const CLASS_ENTRY_SIZE: u64 = 512;
/// In an entry, 32 bits: the class's own index.
pub const CLASS_INDEX_OFFSET: u64 = 0;
/// In the entry of an array of references, 32 bits: the index of its component class.
pub const CLASS_COMPONENT_OFFSET: u64 = 4;
/// In an entry: a compressed reference to the `java.lang.Class` object, or 0 until the host has made one.
pub const CLASS_MIRROR_OFFSET: u64 = 8;
/// In an entry: a bit set. Bit `t % 8` of byte `t / 8` is set when the class is a subtype of the class with index `t`.
///
/// So `checkcast`, `instanceof` and the array-store check are one test for classes, interfaces and arrays alike.
pub const CLASS_SUPERTYPES_OFFSET: u64 = 16;
/// The most classes that one run can load, arrays and lambdas included.
pub const MAX_CLASSES: u64 = (CLASS_ENTRY_SIZE - CLASS_SUPERTYPES_OFFSET) * 8;

/// The first static field.
pub const STATICS: u64 = CLASS_TABLE + 0x20_0000;
/// The first slot of the table of object constants.
pub const CONSTANTS: u64 = STATICS + 0x8_0000;
/// The start of the area that the engine hands to the device.
pub const DEVICE_AREA: u64 = CONSTANTS + 0x8_0000;
/// The default size of the device area.
pub const DEVICE_AREA_SIZE: u64 = 8 << 20;

/// In an object: the 64-bit mark word.
pub const MARK_OFFSET: u64 = 0;
/// The mark word of a new object: unlocked, and without a hash.
pub const INITIAL_MARK: u64 = 1;
/// The identity hash is the mark word shifted right by this, under [`HASH_MASK`]; 0 until it is asked for.
pub const HASH_SHIFT: u32 = 8;
/// The bits of an identity hash.
pub const HASH_MASK: u64 = 0x7fff_ffff;
/// In an object: its 32-bit narrow klass.
pub const KLASS_OFFSET: u64 = 8;
/// Where the fields of an instance start.
pub const HEADER_SIZE: u64 = 12;
/// In an array: its 32-bit length.
pub const LENGTH_OFFSET: u64 = 12;
/// Where the elements of an array start.
pub const ELEMENTS_OFFSET: u64 = 16;
/// Every object's address and size are multiples of this.
pub const OBJECT_ALIGNMENT: u64 = 8;

/// The bytes taken by an array of `length` elements of `element_size` bytes.
pub const fn array_size(element_size: u64, length: u32) -> u64 {
    (ELEMENTS_OFFSET + element_size * length as u64).next_multiple_of(OBJECT_ALIGNMENT)
}
