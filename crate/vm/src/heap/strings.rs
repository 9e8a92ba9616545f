//! Strings: an object whose field `value` holds UTF-16 in a `char[]`.

use crate::layout::{ELEMENTS_OFFSET, array_size};
use crate::{Error, Oop, Result, Value, Vm};

pub(crate) fn utf16(text: &str) -> Vec<u16> {
    text.encode_utf16().collect()
}

impl Vm {
    /// The text of `object`, if it is a `String`.
    pub fn string(&self, object: Oop) -> Option<String> {
        self.string_units(object).ok().map(|units| String::from_utf16_lossy(&units))
    }

    pub(crate) fn string_units(&self, object: Oop) -> Result<Vec<u16>> {
        let class = self.class(self.class_of(object)?);
        if &*class.name != "java/lang/String" {
            return Err(Error::Damaged(format!("a {class} is used as a String")));
        }
        let chars = Oop(self.field_value(object, "value")?.bits());
        Ok(self.chars(chars.0.wrapping_add(ELEMENTS_OFFSET), self.array_length(chars).unwrap_or(0)))
    }

    /// The `count` characters at `address`.
    pub(crate) fn chars(&self, address: u64, count: u32) -> Vec<u16> {
        self.arena.slice(address, u64::from(count) * 2).as_chunks().0.iter().copied().map(u16::from_le_bytes).collect()
    }

    /// Objects may move.
    pub(crate) fn new_string(&mut self, units: &[u16]) -> Result<Oop> {
        let (class, array) = (self.load_initialized("java/lang/String")?, self.load_class("[C")?);
        let length = units.len() as u32;
        self.reserve(self.class(class).size(0) + array_size(2, length))?;
        let (string, chars) = (self.allocate_instance(class)?, self.allocate_array(array, length)?);
        let elements = self.arena.slice_mut(chars.0 + ELEMENTS_OFFSET, u64::from(length) * 2).as_chunks_mut().0;
        elements.iter_mut().zip(units).for_each(|(element, unit)| *element = unit.to_le_bytes());
        self.set_field(string, "value", Value::Ref(chars))?;
        Ok(string)
    }

    /// The one shared string with this text. Objects may move.
    pub(crate) fn intern(&mut self, units: Vec<u16>) -> Result<Oop> {
        if let Some(&known) = self.roots.interned.get(&units) {
            return Ok(self.handle(known));
        }
        let string = self.new_string(&units)?;
        Ok(self.intern_as(units, string))
    }

    /// The one shared string with this text, which is `string` unless there was one already.
    pub(crate) fn intern_as(&mut self, units: Vec<u16>, string: Oop) -> Oop {
        let handle = self.roots.interned.get(&units).copied().unwrap_or_else(|| self.new_handle(string));
        self.roots.interned.insert(units, handle);
        self.handle(handle)
    }

    /// An array of the class named `class`, filled with what `element` makes of each item. Objects may move.
    pub(crate) fn new_array_of<T>(
        &mut self,
        class: &str,
        items: &[T],
        element: impl Fn(&mut Self, &T) -> Result<Oop>,
    ) -> Result<Oop> {
        let class = self.load_class(class)?;
        let array = self.new_object(class, items.len() as i32)?;
        let array = self.new_handle(array);
        let filled = items.iter().zip(0..).try_for_each(|(item, index)| {
            let object = element(self, item)?;
            self.arena.set(self.handle(array).0 + ELEMENTS_OFFSET + index * 4, object.narrow());
            Ok(())
        });
        let array = self.release(array);
        filled.map(|()| array)
    }

    /// A `String[]`. Objects may move.
    pub(crate) fn new_strings(&mut self, texts: &[Option<&str>]) -> Result<Oop> {
        self.new_array_of("[Ljava/lang/String;", texts, |vm, text| {
            text.map_or(Ok(Oop::NULL), |text| vm.new_string(&utf16(text)))
        })
    }
}
