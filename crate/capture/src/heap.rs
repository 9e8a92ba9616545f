//! `heap.bin`: pieces of a heap, one after another, and the layout that makes objects of them.

use std::rc::Rc;

use bytecode::BasicType;
use debuginfo::{Oop, OopIndex};
use deopt::{ClassToken, FieldShape, Heap, SymbolicHeap, Value};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::declarations::fields;
use crate::json::address;

/// A heap that can be looked at: a capture's, or that of a JVM in a core file.
pub trait Objects {
    fn format(&self) -> ObjectFormat;

    /// Fills `bytes` from `address`; `None` if some are not there.
    fn read(&self, address: u64, bytes: &mut [u8]) -> Option<()>;

    /// The class of the object at `address`, or a phrase that says why there is no object.
    fn class_of(&self, address: u64) -> Result<Rc<HeapClass>, String>;

    /// Words that say more than the object's fields would, such as `class Point` for a mirror.
    fn describe(&self, _address: u64, _class: &HeapClass) -> Option<String> {
        None
    }

    /// Reads a little-endian number of `size` bytes.
    fn number(&self, address: u64, size: u32) -> Option<u64> {
        let mut bytes = [0; 8];
        self.read(address, &mut bytes[..size as usize]).map(|()| u64::from_le_bytes(bytes))
    }

    /// Reads a field or an element.
    fn value(&self, address: u64, ty: BasicType) -> Option<Value> {
        let format = self.format();
        let bits = self.number(address, format.size_of(ty))?;
        let is_narrow = ty == BasicType::Ref && format.reference_size == 4;
        Some(Value::from_bits(ty, if is_narrow { format.decompress(bits as u32) } else { bits }))
    }
}

/// Where an object's header keeps what, and how fields refer to objects. The default is HotSpot's usual layout.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ObjectFormat {
    /// An object's class is named by the 32 bits at this offset, shifted right by `klass_shift`.
    pub klass_offset: u32,
    pub klass_shift: u32,
    pub length_offset: u32,
    /// 4 if references in the heap are compressed, or else 8.
    pub reference_size: u32,
    #[serde(with = "address")]
    pub narrow_base: u64,
    pub narrow_shift: u32,
}

impl Default for ObjectFormat {
    fn default() -> ObjectFormat {
        ObjectFormat {
            klass_offset: 8,
            klass_shift: 0,
            length_offset: 12,
            reference_size: 4,
            narrow_base: 0,
            narrow_shift: 3,
        }
    }
}

impl ObjectFormat {
    /// The address that a compressed reference stands for.
    pub fn decompress(self, narrow: u32) -> u64 {
        if narrow == 0 { 0 } else { self.narrow_base.wrapping_add(u64::from(narrow).wrapping_shl(self.narrow_shift)) }
    }

    /// Bytes in a field or element.
    pub fn size_of(self, ty: BasicType) -> u32 {
        if ty == BasicType::Ref { self.reference_size } else { ty.size() }
    }
}

/// A class of the heap's objects.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HeapClass {
    /// What the headers of its objects hold.
    pub klass: u32,
    /// The internal name; for an array, the descriptor.
    pub name: String,
    /// Inherited ones too.
    #[serde(default, with = "fields", skip_serializing_if = "Vec::is_empty")]
    pub fields: Vec<FieldShape>,
    /// Where an array's elements start, if that is not at [`Self::ELEMENTS_OFFSET`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub elements_offset: Option<u32>,
}

impl HeapClass {
    /// Where the elements of an array usually start.
    pub const ELEMENTS_OFFSET: u32 = 16;
}

/// A run of addresses whose bytes are in `heap.bin`.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Segment {
    #[serde(with = "address")]
    pub address: u64,
    pub size: u64,
}

/// The `heap` of `debug-info.json`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HeapLayout {
    /// By rising address, which is also their order in the file.
    pub segments: Vec<Segment>,
    #[serde(default)]
    pub format: ObjectFormat,
    pub classes: Vec<HeapClass>,
}

impl HeapLayout {
    /// A heap of one segment, in the default format.
    pub fn new(address: u64, size: u64, classes: Vec<HeapClass>) -> HeapLayout {
        HeapLayout { segments: vec![Segment { address, size }], format: ObjectFormat::default(), classes }
    }

    /// How many bytes `heap.bin` has.
    pub fn size(&self) -> u64 {
        self.segments.iter().fold(0, |sum, segment| sum.saturating_add(segment.size))
    }

    pub(crate) fn check(&self) -> Result<(), &'static str> {
        let ObjectFormat { reference_size, klass_shift, narrow_shift, .. } = self.format;
        if !matches!(reference_size, 4 | 8) || klass_shift >= 32 || narrow_shift >= 32 {
            return Err("format: reference_size is 4 or 8, and each shift is less than 32");
        }
        let in_order = self.segments.is_sorted_by(|low, high| low.address.saturating_add(low.size) <= high.address);
        in_order.then_some(()).ok_or("segments: their addresses must rise, and they must not overlap")
    }
}

/// A capture's heap. It never changes: rebuilt objects get the made-up addresses of a [`SymbolicHeap`].
#[derive(Clone, Debug, Default)]
pub struct CaptureHeap<'a> {
    format: ObjectFormat,
    segments: Vec<(u64, &'a [u8])>,
    classes: FxHashMap<u32, Rc<HeapClass>>,
    symbolic: SymbolicHeap,
}

impl<'a> CaptureHeap<'a> {
    /// The heap that `layout` makes of `bytes`. With no bytes, every reference is believed.
    pub fn new(layout: &HeapLayout, mut bytes: &'a [u8]) -> CaptureHeap<'a> {
        let take = |segment: &Segment| Some((segment.address, bytes.split_off(..segment.size.try_into().ok()?)?));
        CaptureHeap {
            format: layout.format,
            segments: layout.segments.iter().map_while(take).collect(),
            classes: layout.classes.iter().map(|class| (class.klass, Rc::new(class.clone()))).collect(),
            symbolic: SymbolicHeap::default(),
        }
    }
}

impl Objects for CaptureHeap<'_> {
    fn format(&self) -> ObjectFormat {
        self.format
    }

    fn read(&self, address: u64, bytes: &mut [u8]) -> Option<()> {
        let (start, segment) = self.segments[..self.segments.partition_point(|&(start, _)| start <= address)].last()?;
        bytes.copy_from_slice(segment.get((address - start).try_into().ok()?..)?.get(..bytes.len())?);
        Some(())
    }

    fn class_of(&self, address: u64) -> Result<Rc<HeapClass>, String> {
        let word = self.number(address.wrapping_add(self.format.klass_offset.into()), 4);
        let klass = word.ok_or("it is outside the captured heap")? as u32 >> self.format.klass_shift;
        Ok(Rc::clone(self.classes.get(&klass).ok_or("it is not the start of an object")?))
    }
}

impl Heap for CaptureHeap<'_> {
    fn decompress(&self, narrow: u32) -> u64 {
        self.format.decompress(narrow)
    }

    fn check_reference(&mut self, address: u64, _: Option<ClassToken>) -> Result<u64, String> {
        if self.segments.is_empty() { Ok(address) } else { self.class_of(address).map(|_| address) }
    }

    fn constant(&mut self, index: OopIndex, oop: &Oop) -> Result<u64, String> {
        self.symbolic.constant(index, oop)
    }

    fn allocate(&mut self, class: ClassToken, length: Option<u32>) -> Result<u64, String> {
        self.symbolic.allocate(class, length)
    }

    fn store(&mut self, _: u64, _: u32, _: BasicType, _: Value) {}
}
