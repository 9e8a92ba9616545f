//! The heap in which scalar-replaced objects come to exist.

use debuginfo::{Oop, OopIndex};

use crate::{BasicType, ClassToken, Value};

/// The heap, as the rebuild sees it. No method may collect: [`crate::Plan::heap_bytes`] says what to reserve first.
///
/// An error is a phrase that says what is wrong, such as "it is not the start of an object".
pub trait Heap {
    /// The address that a compressed reference other than 0 stands for.
    fn decompress(&self, narrow: u32) -> u64 {
        u64::from(narrow) << 3
    }

    /// Checks a saved reference other than null, and gives the address to put in the frame: normally the same.
    fn check_reference(&mut self, address: u64, expected: Option<ClassToken>) -> Result<u64, String>;

    /// The address of an object constant.
    fn constant(&mut self, index: OopIndex, oop: &Oop) -> Result<u64, String>;

    /// The box that `valueOf` caches for `value`, if it caches one.
    fn cached_box(&mut self, _class: ClassToken, _value: Value) -> Option<u64> {
        None
    }

    /// A zeroed instance, or array of `length` elements.
    fn allocate(&mut self, class: ClassToken, length: Option<u32>) -> Result<u64, String>;

    /// Fills in the field or element at `offset` of an object that [`Self::allocate`] gave.
    fn store(&mut self, object: u64, offset: u32, ty: BasicType, value: Value);

    /// Takes an eliminated lock. A VM that takes the locks of [`crate::Frame::monitors`] itself has nothing to do.
    fn relock(&mut self, _owner: u64) -> Result<(), String> {
        Ok(())
    }
}

/// The heap for a rebuild with no VM. It believes every reference, and gives objects addresses that no machine has;
/// [`crate::Frames::referent`] tells what those stand for.
#[derive(Clone, Debug, Default)]
pub struct SymbolicHeap {
    allocated: u64,
}

impl SymbolicHeap {
    const OBJECTS: u64 = 0xfffe_0000_0000_0000;
    const CONSTANTS: u64 = 0xffff_0000_0000_0000;

    /// The constant that `address` stands for.
    pub(crate) fn constant_at(address: u64) -> Option<OopIndex> {
        address.checked_sub(Self::CONSTANTS)?.try_into().ok().map(OopIndex)
    }
}

impl Heap for SymbolicHeap {
    fn check_reference(&mut self, address: u64, _: Option<ClassToken>) -> Result<u64, String> {
        Ok(address)
    }

    fn constant(&mut self, index: OopIndex, oop: &Oop) -> Result<u64, String> {
        Ok(if let Oop::Address(address) = oop { *address } else { Self::CONSTANTS + u64::from(index.0) })
    }

    fn allocate(&mut self, _: ClassToken, _: Option<u32>) -> Result<u64, String> {
        self.allocated += 1;
        Ok(Self::OBJECTS + 8 * self.allocated)
    }

    fn store(&mut self, _: u64, _: u32, _: BasicType, _: Value) {}
}
