//! Objects in the Java heap, and the fields of their classes.

use std::ops::Range;
use std::rc::Rc;

use bytecode::{Access, BasicType};
use capture::{HeapClass, ObjectFormat, Objects};
use debuginfo::stream::read_uint;
use deopt::{FieldShape, Value};

use crate::Jvm;
use crate::error::{Result, invalid};
use crate::jvm::Flags;
use crate::memory::Address;
use crate::structs::Structs;

/// More superclasses than a class has; a longer chain is a loop.
const MAX_SUPERCLASSES: usize = 256;

/// How this JVM lays out its objects.
pub(crate) struct JavaHeap {
    /// Empty if objects cannot be trusted.
    pub addresses: Range<u64>,
    pub format: ObjectFormat,
    /// The base and shift of compressed class pointers.
    narrow_klass: Option<(u64, u32)>,
}

impl JavaHeap {
    pub fn read(vm: &Structs<'_>, flags: &Flags<'_>, has_objects: bool) -> Result<JavaHeap> {
        let reserved = vm.address(vm.global("Universe::_collectedHeap")?, "CollectedHeap::_reserved")?;
        let start = vm.get(reserved, "MemRegion::_start")?;
        let words = if has_objects { vm.get(reserved, "MemRegion::_word_size")? } else { 0 };
        let mut format = ObjectFormat {
            reference_size: if flags.is_set("UseCompressedOops") { 4 } else { 8 },
            narrow_base: vm.global("CompressedOops::_narrow_oop._base|CompressedOops::_base")?,
            narrow_shift: vm.global("CompressedOops::_narrow_oop._shift|CompressedOops::_shift")? as u32 % 32,
            ..ObjectFormat::default()
        };
        let base = vm.global("CompressedKlassPointers::_narrow_klass._base|CompressedKlassPointers::_base")?;
        let shift = vm.global("CompressedKlassPointers::_narrow_klass._shift|CompressedKlassPointers::_shift")?;
        let narrow_klass = flags.is_set("UseCompressedClassPointers").then_some((base, shift as u32 % 32));
        if flags.is_set("UseCompactObjectHeaders") {
            let klass_shift = vm.constant("markWord::klass_shift")? as u32 % 32;
            format = ObjectFormat { klass_offset: 4, klass_shift, length_offset: 8, ..format };
        } else if narrow_klass.is_none() {
            format.length_offset = 16;
        }
        Ok(JavaHeap { addresses: start..start.element(words, 8), format, narrow_klass })
    }
}

impl Jvm<'_> {
    /// A `Klass*` with its instance fields, in declaration order and those of superclasses first.
    pub(crate) fn class(&self, klass: u64) -> Result<Rc<HeapClass>> {
        self.classes.get(klass, || {
            let name = self.symbol(self.vm.get(klass, "Klass::_name")?)?;
            let layout = self.vm.signed(klass, "Klass::_layout_helper")?;
            if (layout < 0) != name.starts_with('[') {
                return invalid(format_args!("no class is at {klass:#x}"));
            }
            let superclass = |&klass: &u64| self.vm.get(klass, "Klass::_super").ok().filter(|&it| it != 0);
            let mut fields: Vec<FieldShape> = Vec::new();
            for holder in std::iter::successors((layout >= 0).then_some(klass), superclass).take(MAX_SUPERCLASSES) {
                let mut declared = self.declared_fields(holder)?;
                for field in &mut declared {
                    while fields.iter().any(|hiding| hiding.name == field.name) {
                        field.name.insert_str(0, "super.");
                    }
                }
                fields.splice(..0, declared);
            }
            let header = self.heap.narrow_klass.map_or(klass, |(base, shift)| klass.minus(base) >> shift);
            let elements_offset = (layout < 0).then_some(layout as u32 >> 16 & 0xff);
            Ok(Rc::new(HeapClass { klass: header as u32, name, fields, elements_offset }))
        })
    }

    /// JDK 17 has a row of six u16 for each field; later releases have a stream of uints.
    fn declared_fields(&self, klass: u64) -> Result<Vec<FieldShape>> {
        /// The flags of a field that has an initial value, a generic signature or a contention group.
        const OPTIONAL_ITEMS: u32 = 0b1_0101;
        let vm = &self.vm;
        let mut rows = Vec::new();
        if let Ok(array) = vm.get(klass, "InstanceKlass::_fields") {
            let first = vm.address(array, "Array<u2>::_data")?;
            for index in 0..vm.get(klass, "InstanceKlass::_java_fields_count")? as u16 {
                let read =
                    |at, size| self.core.number(first.element(index.into(), 12).plus(at), size).map(|it| it as u32);
                rows.push([read(2, 2)?, read(4, 2)?, read(8, 4)? >> 2, read(0, 2)?]);
            }
        } else {
            let array = vm.get(klass, "InstanceKlass::_fieldinfo_stream")?;
            let (stream, mut position) = (self.core.tail(vm.address(array, "Array<u1>::_data")?)?, 0);
            let mut uint = || read_uint(stream, &mut position, self.dialect);
            let (count, _injected) = (uint()?, uint()?);
            for _ in 0..count as u16 {
                rows.push([uint()?, uint()?, uint()?, uint()?]);
                (0..(uint()? & OPTIONAL_ITEMS).count_ones()).try_for_each(|_| uint().map(drop))?;
            }
        }
        let pool = vm.get(klass, "InstanceKlass::_constants")?;
        let text = |index: u32| self.pool_symbol(pool, index.into());
        let field =
            |[name, ty, offset, _]: [u32; 4]| Ok(FieldShape { name: text(name)?, descriptor: text(ty)?, offset });
        rows.into_iter().filter(|[.., access]| !Access(*access as u16).is_static()).map(field).collect()
    }

    fn class_at(&self, object: u64) -> Result<Rc<HeapClass>> {
        if !self.heap.addresses.contains(&object) || !object.is_multiple_of(8) {
            return invalid("it is outside the Java heap");
        }
        let header = object.plus(self.heap.format.klass_offset.into());
        self.class(match self.heap.narrow_klass {
            Some((base, shift)) => base.plus(self.core.number(header, 4)? >> self.heap.format.klass_shift << shift),
            None => self.core.word(header)?,
        })
    }

    /// The `Klass*` that `object` stands for, if it is the mirror of a class or an array type.
    pub(crate) fn mirrored_klass(&self, object: u64) -> Option<u64> {
        self.class_at(object).ok().filter(|class| class.name == "java/lang/Class")?;
        let offset = self.vm.global("java_lang_Class::_klass_offset").ok()?;
        self.core.word(object.plus(offset)).ok().filter(|&klass| klass != 0)
    }

    /// The field of an object that has this name, or the one that it hides.
    pub(crate) fn field(&self, object: u64, name: &str) -> Option<Value> {
        let class = self.class_at(object).ok()?;
        let field = class.fields.iter().find(|field| field.name.trim_start_matches("super.") == name)?;
        self.value(object.plus(field.offset.into()), BasicType::of(&field.descriptor))
    }
}

impl Objects for Jvm<'_> {
    fn format(&self) -> ObjectFormat {
        self.heap.format
    }

    fn read(&self, address: u64, bytes: &mut [u8]) -> Option<()> {
        self.core.read(address, bytes).ok()
    }

    fn class_of(&self, address: u64) -> std::result::Result<Rc<HeapClass>, String> {
        self.class_at(address).map_err(|error| error.to_string())
    }

    fn describe(&self, address: u64, class: &HeapClass) -> Option<String> {
        let mirror = (class.name == "java/lang/Class").then_some(address)?;
        if let Some(klass) = self.mirrored_klass(mirror) {
            return Some(format!("class {}", self.class(klass).ok()?.name.replace('/', ".")));
        }
        // A primitive type has no Klass, but its array type has, and only `void` has neither.
        let array = self.core.word(mirror.plus(self.vm.global("java_lang_Class::_array_klass_offset").ok()?)).ok()?;
        let element = |array| Some(BasicType::of(self.class(array).ok()?.name.get(1..)?).name());
        Some(format!("class {}", if array == 0 { "void" } else { element(array)? }))
    }
}
