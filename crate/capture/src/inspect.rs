//! Follows references from a value, through rebuilt objects and through a heap, within limits.

use bytecode::BasicType;
use debuginfo::ObjectId;
use deopt::{Frames, RebuiltObject, Referent, Value};
use rustc_hash::FxHashSet;

use crate::{HeapClass, Identity, Members, Objects, Shown};

/// How much of a value is shown.
#[derive(Copy, Clone, Debug)]
pub struct Limits {
    /// How many heap objects may be opened one inside another. Strings are always opened.
    pub depth: u32,
    /// A value is opened deeper than that for as long as it has no more members than this in all.
    pub small: usize,
    /// Elements of each array.
    pub elements: u32,
    /// UTF-16 units of each string.
    pub characters: u32,
}

impl Limits {
    /// What fits on a line or two.
    pub const BRIEF: Limits = Limits { depth: 1, small: 12, elements: 8, characters: 80 };

    /// Members in one value, whatever the other limits allow: shared objects make a tree exponentially large.
    const MEMBERS: usize = 100_000;
    /// Past this many members, a scalar-replaced object is opened only where it is first met.
    const REPEATS: usize = 64;
    /// Objects inside one another, scalar-replaced ones included.
    const NESTING: usize = 32;
}

/// Makes [`Shown`] trees of the values of some frames.
pub struct Inspector<'a> {
    pub limits: Limits,
    objects: &'a dyn Objects,
    frames: Option<&'a Frames>,
    /// The objects that are being opened.
    path: Vec<u64>,
    members_left: usize,
    opened: FxHashSet<ObjectId>,
    /// An object was left closed for its depth alone.
    is_too_shallow: bool,
}

impl<'a> Inspector<'a> {
    /// `frames` are those that the values come from, if a rebuild made them.
    pub fn new(objects: &'a dyn Objects, frames: Option<&'a Frames>) -> Inspector<'a> {
        Inspector {
            limits: Limits::BRIEF,
            objects,
            frames,
            path: Vec::new(),
            opened: FxHashSet::default(),
            members_left: 0,
            is_too_shallow: false,
        }
    }

    /// Shows a value whose variable has the type `ty`.
    pub fn show(&mut self, value: Value, ty: Option<BasicType>) -> Shown {
        (self.members_left, self.is_too_shallow) = (Limits::MEMBERS, false);
        self.opened.clear();
        let mut depth = self.limits.depth;
        let mut shown = self.value(value, ty, depth);
        let mut is_small = Limits::MEMBERS - self.members_left <= self.limits.small;
        while is_small && std::mem::take(&mut self.is_too_shallow) {
            (self.members_left, depth) = (self.limits.small + 1, depth + 1);
            self.opened.clear();
            let deeper = self.value(value, ty, depth);
            is_small = self.members_left > 0;
            if is_small {
                shown = deeper;
            }
        }
        shown
    }

    fn value(&mut self, value: Value, ty: Option<BasicType>, depth: u32) -> Shown {
        self.members_left = self.members_left.saturating_sub(1);
        match (value, ty) {
            (Value::Dead | Value::SecondHalf, _) => Shown::Dead,
            (Value::Invalid, _) => Shown::Unreadable,
            (Value::Int(int @ (0 | 1)), Some(BasicType::Boolean)) => Shown::Boolean(int == 1),
            (Value::Int(int @ 0..=0xffff), Some(BasicType::Char)) => Shown::Char(int as u16),
            (Value::Int(int), _) => Shown::Integer(int.into()),
            (Value::Long(long), _) => Shown::Integer(long),
            (Value::Float(bits), _) => Shown::Float(f32::from_bits(bits)),
            (Value::Double(bits), _) => Shown::Double(f64::from_bits(bits)),
            (Value::Reference(0), _) => Shown::Null,
            (Value::Reference(address), _) => {
                let may_open =
                    self.members_left > 0 && self.path.len() < Limits::NESTING && !self.path.contains(&address);
                self.path.push(address);
                let shown = match self.frames.map(|frames| frames.referent(address)) {
                    Some(Referent::Rebuilt(object)) => self.rebuilt(&object, may_open, depth),
                    Some(Referent::Constant(oop)) => Shown::Described(oop.to_string()),
                    _ => self.in_heap(address, may_open, depth).unwrap_or(Shown::Address(address)),
                };
                self.path.pop();
                shown
            }
        }
    }

    /// A scalar-replaced object is part of its frame, so opening it does not count as depth.
    fn rebuilt(&mut self, object: &RebuiltObject<'_>, open: bool, depth: u32) -> Shown {
        let open = open
            && (self.opened.insert(object.id)
                || Limits::MEMBERS - self.members_left < Limits::REPEATS
                || self.members_left <= self.limits.small);
        let members = match object.length {
            Some(length) => {
                let elements = object.fields().take(if open { self.members_left } else { 0 });
                let first = elements.map(|slot| self.value(slot.value, slot.variable.ty, depth)).collect();
                Members::Elements { length, first }
            }
            None if open => {
                let named = object.fields().map(|slot| (crate::slot_name(&slot), slot));
                Members::Fields(named.map(|(name, it)| (name, self.value(it.value, it.variable.ty, depth))).collect())
            }
            None => Members::Omitted,
        };
        Shown::Object { class: object.class.to_owned(), identity: Identity::ScalarReplaced(object.id), members }
    }

    fn in_heap(&mut self, address: u64, may_open: bool, depth: u32) -> Option<Shown> {
        let class = self.objects.class_of(address).ok()?;
        let described = || self.objects.describe(address, &class).map(Shown::Described);
        if let Some(special) = self.string(address, &class).or_else(described) {
            return Some(special);
        }
        self.is_too_shallow |= may_open && depth == 0;
        let depth = if may_open { depth } else { 0 };
        let members = if let Some(element) = class.name.strip_prefix('[') {
            let (ty, (start, length)) = (BasicType::of(element), self.array(address, &class)?);
            let count = if depth == 0 { 0 } else { length.min(self.limits.elements).min(self.members_left as u32) };
            let size = u64::from(self.objects.format().size_of(ty));
            let element = |index| self.member(start.wrapping_add(u64::from(index) * size), ty, depth - 1);
            Members::Elements { length, first: (0..count).map(element).collect() }
        } else if depth == 0 {
            Members::Omitted
        } else {
            let field = |field: &deopt::FieldShape| {
                let (at, ty) = (address.wrapping_add(field.offset.into()), BasicType::of(&field.descriptor));
                (field.name.clone(), self.member(at, ty, depth - 1))
            };
            Members::Fields(class.fields.iter().map(field).collect())
        };
        Some(Shown::Object { class: class.name.clone(), identity: Identity::Address(address), members })
    }

    fn member(&mut self, address: u64, ty: BasicType, depth: u32) -> Shown {
        self.value(self.objects.value(address, ty).unwrap_or(Value::Invalid), Some(ty), depth)
    }

    /// The address of an array's first element, and its length.
    fn array(&self, address: u64, class: &HeapClass) -> Option<(u64, u32)> {
        let length = self.objects.number(address.wrapping_add(self.objects.format().length_offset.into()), 4)?;
        let start = address.wrapping_add(class.elements_offset.unwrap_or(HeapClass::ELEMENTS_OFFSET).into());
        (length <= i32::MAX as u64).then_some((start, length as u32))
    }

    /// A string keeps a `char[]`, or a `byte[]` of Latin-1 or, if its `coder` is 1, of UTF-16.
    fn string(&self, address: u64, class: &HeapClass) -> Option<Shown> {
        let field = |name: &str| {
            let field = class.fields.iter().find(|field| field.name == name)?;
            self.objects.value(address.wrapping_add(field.offset.into()), BasicType::of(&field.descriptor))
        };
        let array = (class.name == "java/lang/String").then(|| field("value"))??.bits();
        let array_class = self.objects.class_of(array).ok()?;
        let (start, elements) = self.array(array, &array_class)?;
        let (unit_size, length) = match array_class.name.as_str() {
            "[C" => (2, elements),
            "[B" if field("coder") == Some(Value::Int(1)) => (2, elements / 2),
            "[B" => (1, elements),
            _ => return None,
        };
        let mut bytes = vec![0; length.min(self.limits.characters) as usize * unit_size];
        self.objects.read(start, &mut bytes)?;
        let unit = |bytes: &[u8]| u16::from_le_bytes([bytes[0], bytes.get(1).copied().unwrap_or(0)]);
        let mut units: Vec<_> = bytes.chunks(unit_size).map(unit).collect();
        // The cut must not split a surrogate pair.
        units.pop_if(|last| length > self.limits.characters && (0xd800..0xdc00).contains(last));
        Some(Shown::String { units, length })
    }
}
