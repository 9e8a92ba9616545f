//! Making objects, and reading and writing them.
//!
//! Only [`Vm::reserve`] collects. So the way to make several objects is to reserve room for all, and then to take
//! addresses.

use bytecode::BasicType;

use super::EMERGENCY_ROOM;
use crate::error::exception;
use crate::layout::{
    ALLOCATION_END, ALLOCATION_TOP, CLASS_MIRROR_OFFSET, DEVICE_AREA, ELEMENTS_OFFSET, INITIAL_MARK, KLASS_OFFSET,
    LENGTH_OFFSET, MARK_OFFSET, OBJECT_ALIGNMENT,
};
use crate::{ClassId, Error, Oop, Result, Value, Vm};

fn out_of_memory() -> Error {
    exception!(OutOfMemoryError, "Java heap space")
}

impl Vm {
    /// The whole arena. Its first byte has the address [`crate::layout::BASE`].
    pub fn memory(&self) -> &[u8] {
        &self.arena.bytes
    }

    /// The whole arena, for a device to run on.
    pub fn memory_mut(&mut self) -> &mut [u8] {
        &mut self.arena.bytes
    }

    /// The addresses that the heap's objects lie between.
    pub fn heap_range(&self) -> std::ops::Range<u64> {
        self.arena.extent.start..self.arena.extent.top
    }

    /// The first `size` bytes at [`DEVICE_AREA`], unless it is smaller. Clones of the VM copy them from now on.
    pub fn device_area(&mut self, size: u64) -> Option<&mut [u8]> {
        let area = &mut self.arena.extent.device_area;
        area.take(size.saturating_sub(area.used))?;
        Some(self.arena.slice_mut(DEVICE_AREA, size))
    }

    /// Makes room for objects of `size` bytes in all, or fails with an `OutOfMemoryError`. Objects may move.
    pub fn reserve(&mut self, size: u64) -> Result<()> {
        let extent = &self.arena.extent;
        if size > extent.max - extent.start {
            return Err(out_of_memory());
        } else if extent.top + size > extent.collect_at || self.options.stress_collector {
            self.collect();
            self.arena.allow(size);
            // Without a margin, a nearly full heap would be collected for each small object.
            let extent = &self.arena.extent;
            if extent.top + size + ((extent.top - extent.start) / 64).min(EMERGENCY_ROOM / 2) > extent.max {
                return Err(out_of_memory());
            }
        }
        if self.arena.commit(size) { Ok(()) } else { Err(out_of_memory()) }
    }

    /// Runs `allocate` with some more room than the program has, so that a full heap can be reported.
    pub(crate) fn in_emergency<T>(&mut self, allocate: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let (max, size) = (self.arena.extent.max, self.options.max_heap);
        self.arena.extent.max += EMERGENCY_ROOM;
        let result = allocate(self);
        self.arena.end_emergency(max);
        result.map_err(|error| {
            if error == out_of_memory() { Error::Limit { what: "bytes of heap", limit: size } } else { error }
        })
    }

    /// Gives the device `size` zeroed bytes to allocate in, or as many as there are, by setting [`ALLOCATION_TOP`] and
    /// [`ALLOCATION_END`]. Objects may move. Nothing else may allocate until the area is closed.
    pub fn open_allocation_area(&mut self, size: u64) {
        let size = size.next_multiple_of(OBJECT_ALIGNMENT);
        let reserved = size == 0 || self.reserve(size).is_ok();
        let top = self.arena.extent.top;
        self.arena.set(ALLOCATION_TOP, top);
        self.arena.set(ALLOCATION_END, if reserved { top + size } else { self.arena.end().min(top + size) });
    }

    /// Adds what the device has allocated to the heap, and gives its size.
    pub fn close_allocation_area(&mut self) -> u64 {
        let (start, end) = (self.arena.extent.top, self.arena.end());
        let top = self.arena.get::<u64>(ALLOCATION_TOP).min(self.arena.get(ALLOCATION_END)).clamp(start, end);
        self.arena.extent.top = top - top % OBJECT_ALIGNMENT;
        self.arena.set(ALLOCATION_TOP, 0u64);
        self.arena.set(ALLOCATION_END, 0u64);
        self.arena.extent.top - start
    }

    /// A zeroed instance. No constructor runs, and nothing moves.
    pub fn allocate_instance(&mut self, class: ClassId) -> Result<Oop> {
        self.allocate_array(class, 0)
    }

    /// A zeroed array of the array class `class`. Nothing moves.
    pub fn allocate_array(&mut self, class: ClassId, length: u32) -> Result<Oop> {
        let size = self.class(class).size(length);
        let fits = self.arena.extent.top + size <= self.arena.extent.max && self.arena.commit(size);
        let address = fits.then(|| self.arena.bump(size)).flatten().ok_or_else(out_of_memory)?;
        self.arena.set(address + MARK_OFFSET, INITIAL_MARK);
        self.arena.set(address + KLASS_OFFSET, class.narrow_klass());
        self.arena.set(address + LENGTH_OFFSET, length);
        self.charge(size);
        Ok(Oop(address))
    }

    /// What `new` or `newarray` does. Objects may move.
    pub(crate) fn new_object(&mut self, class: ClassId, length: i32) -> Result<Oop> {
        let length = u32::try_from(length).map_err(|_| exception!(NegativeArraySizeException, "{length}"))?;
        if length > i32::MAX as u32 - 2 {
            return Err(exception!(OutOfMemoryError, "Requested array size exceeds VM limit"));
        }
        self.reserve(self.class(class).size(length))?;
        self.allocate_array(class, length)
    }

    /// The class of `object`. The error says why there is no object at that address.
    pub fn class_of(&self, object: Oop) -> Result<ClassId> {
        match self.arena.measure(&self.classes, object.0) {
            Some(_) if self.arena.get::<u8>(object.0 + MARK_OFFSET) == INITIAL_MARK as u8 => {
                Ok(ClassId::from_narrow_klass(self.arena.get(object.0 + KLASS_OFFSET)))
            }
            None if object.is_null() => Err(exception!(NullPointerException)),
            None if !self.heap_range().contains(&object.0) => {
                Err(Error::Damaged(format!("the reference {object:?} points outside the heap")))
            }
            _ => Err(Error::Damaged(format!("the reference {object:?} does not point at the start of an object"))),
        }
    }

    /// `None` unless `object` is an array.
    pub fn array_length(&self, object: Oop) -> Option<u32> {
        self.class(self.class_of(object).ok()?).element()?;
        Some(self.arena.get(object.0 + LENGTH_OFFSET))
    }

    /// The field or element at `address`. Outside the arena, it is zero.
    pub fn read(&self, address: u64, ty: BasicType) -> Value {
        let arena = &self.arena;
        match ty {
            BasicType::Boolean | BasicType::Byte => Value::Int(arena.get::<i8>(address).into()),
            BasicType::Char => Value::Int(arena.get::<u16>(address).into()),
            BasicType::Short => Value::Int(arena.get::<i16>(address).into()),
            BasicType::Int | BasicType::Float => Value::from_bits(ty.kind(), arena.get::<u32>(address).into()),
            BasicType::Long | BasicType::Double => Value::from_bits(ty.kind(), arena.get(address)),
            BasicType::Ref => Value::Ref(arena.reference(address)),
        }
    }

    /// Sets the field or element at `address`. Outside the arena, nothing happens.
    pub fn write(&mut self, address: u64, ty: BasicType, value: Value) {
        let bits = if ty == BasicType::Ref { Oop(value.bits()).narrow().into() } else { value.bits() };
        let place = self.arena.slice_mut(address, ty.size().into());
        place.copy_from_slice(&bits.to_le_bytes()[..place.len()]);
    }

    /// The elements of an array, or the fields of an instance in the order of [`crate::Class::instance_fields`].
    pub fn contents(&self, object: Oop) -> Result<impl ExactSizeIterator<Item = Value>> {
        let class = self.class(self.class_of(object)?);
        let count = self.array_length(object).map_or(class.instance_fields.len(), |length| length as usize);
        Ok((0..count).map(move |index| match class.element() {
            Some(ty) => self.read(object.0 + ELEMENTS_OFFSET + index as u64 * u64::from(ty.size()), ty),
            None => {
                let field = self.field(class.instance_fields[index]);
                self.read(object.0 + field.offset, field.ty)
            }
        }))
    }

    /// The instance field of `object` that has this name.
    pub fn field_value(&self, object: Oop, name: &str) -> Result<Value> {
        let (address, ty) = self.field_address(object, name)?;
        Ok(self.read(address, ty))
    }

    pub(crate) fn set_field(&mut self, object: Oop, name: &str, value: Value) -> Result<()> {
        let (address, ty) = self.field_address(object, name)?;
        self.write(address, ty, value);
        Ok(())
    }

    /// An inherited field comes first, so that a program's field cannot hide one of the library's.
    fn field_address(&self, object: Oop, name: &str) -> Result<(u64, BasicType)> {
        let class = self.class(self.class_of(object)?);
        let named = class.instance_fields.iter().map(|&field| self.field(field)).filter(|field| *field.name == *name);
        let field = named.min_by_key(|field| field.id);
        let field =
            field.ok_or_else(|| Error::Damaged(format!("a {class} is used as an object with a field {name}")))?;
        Ok((object.0 + field.offset, field.ty))
    }

    /// The box that `valueOf` of the box class `class` shares for `value`, if it shares one. Nothing moves.
    ///
    /// The class that holds the boxes, such as `java/lang/Integer$Cache`, must have been initialised.
    pub fn cached_box(&self, class: ClassId, value: Value) -> Option<Oop> {
        let number = if let Value::Int(number) = value { number.into() } else { value.bits() as i64 };
        let static_field = |class, name| {
            let field = self.field(self.find_field(class, name, None)?);
            Some(self.arena.reference(field.offset)).filter(|object| !object.is_null())
        };
        let (table, index) = match self.class(class).name.strip_prefix("java/lang/")? {
            "Boolean" => return static_field(class, if number == 0 { "FALSE" } else { "TRUE" }),
            "Character" => ("ASCII", number),
            "Byte" | "Short" | "Integer" | "Long" => ("SMALL", number.checked_add(128)?),
            _ => return None,
        };
        let boxes = static_field(self.loaded_class(&format!("{}$Cache", self.class(class).name))?, table)?;
        let index = u32::try_from(index).ok().filter(|&index| Some(index) < self.array_length(boxes))?;
        Some(self.arena.reference(boxes.0 + ELEMENTS_OFFSET + u64::from(index) * 4))
    }

    /// The `java.lang.Class` object of `class`. Objects may move.
    pub fn mirror(&mut self, class: ClassId) -> Result<Oop> {
        let address = class.address() + CLASS_MIRROR_OFFSET;
        if self.arena.reference(address).is_null() {
            let class_class = self.load_initialized("java/lang/Class")?;
            let mirror = self.new_object(class_class, 0)?;
            self.set_field(mirror, "id", Value::Int(class.0 as i32))?;
            self.arena.set(address, mirror.narrow());
        }
        Ok(self.arena.reference(address))
    }

    /// The class that a `java.lang.Class` object stands for.
    pub(crate) fn mirrored(&self, mirror: Oop) -> Result<ClassId> {
        let class = self.classes.get(self.field_value(mirror, "id")?.bits() as usize);
        class.map(|class| class.id).ok_or_else(|| Error::Damaged(format!("{mirror:?} is not a Class object")))
    }
}
