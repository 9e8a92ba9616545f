//! Java's types in DWARF. A reference is a pointer into the global segment, to an object as HotSpot lays it out.

use bytecode::{BasicType, descriptor};
use gimli::constants::*;
use gimli::write::{AttributeValue, Expression, UnitEntryId};

use super::{Writer, name, number, of_type};
use crate::{Numbering, Space};

const LENGTH_OFFSET: u32 = 12;
const ELEMENTS_OFFSET: u32 = 16;

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Key {
    /// The type of a local with this descriptor.
    Local(String),
    /// A compressed reference, as fields and array elements hold it.
    NarrowOop,
    /// A scalar-replaced object of this class whose fields or elements have these types.
    Replaced(String, Vec<UnitEntryId>),
}

/// A field or element of a scalar-replaced object.
pub struct Part {
    pub name: String,
    pub ty: UnitEntryId,
    pub size: u32,
}

/// The bytes that a local, or a field of a scalar-replaced object, takes. Their references are not compressed.
pub fn unpacked_size(descriptor: &str) -> u32 {
    match BasicType::of(descriptor) {
        BasicType::Ref => 8,
        primitive => primitive.size(),
    }
}

impl Writer<'_> {
    /// The entry of a type, and whether it is new, so that the caller must fill it in.
    fn type_entry(&mut self, key: Key, tag: DwTag) -> (UnitEntryId, bool) {
        let known = self.types.len();
        let entry = *self.types.entry(key).or_insert_with(|| self.unit.add(self.unit.root(), tag));
        (entry, self.types.len() > known)
    }

    fn base_type(&mut self, key: Key, text: &str, encoding: DwAte, size: u32) -> UnitEntryId {
        let (entry, _) = self.type_entry(key, DW_TAG_base_type);
        self.set(
            entry,
            [name(text), (DW_AT_encoding, AttributeValue::Encoding(encoding)), number(DW_AT_byte_size, size)],
        );
        entry
    }

    pub(super) fn local_type(&mut self, descriptor: &str) -> UnitEntryId {
        let (key, ty) = (Key::Local(descriptor.to_owned()), BasicType::of(descriptor));
        let encoding = match ty {
            BasicType::Boolean => DW_ATE_boolean,
            BasicType::Char => DW_ATE_UTF,
            BasicType::Float | BasicType::Double => DW_ATE_float,
            BasicType::Byte | BasicType::Short | BasicType::Int | BasicType::Long => DW_ATE_signed,
            BasicType::Ref => {
                let (pointer, is_new) = self.type_entry(key, DW_TAG_pointer_type);
                if is_new {
                    let object = of_type(self.object_type(descriptor));
                    let class = Numbering::Hsail.number(Space::Global).map(|class| number(DW_AT_address_class, class));
                    self.set(pointer, [object, number(DW_AT_byte_size, 8u8)].into_iter().chain(class));
                }
                return pointer;
            }
        };
        self.base_type(key, ty.name(), encoding, ty.size())
    }

    fn stored_type(&mut self, descriptor: &str) -> UnitEntryId {
        match BasicType::of(descriptor) {
            BasicType::Ref => self.base_type(Key::NarrowOop, "narrowOop", DW_ATE_address, 4),
            _ => self.local_type(descriptor),
        }
    }

    fn member(&mut self, class: UnitEntryId, text: &str, ty: UnitEntryId, offset: u32) {
        self.add(class, DW_TAG_member, [name(text), of_type(ty), number(DW_AT_data_member_location, offset)]);
    }

    fn object_type(&mut self, descriptor: &str) -> UnitEntryId {
        let class = self.add(self.unit.root(), DW_TAG_class_type, [name(&descriptor::java_name(descriptor))]);
        if let Some(element) = descriptor.strip_prefix('[') {
            let (int, element) = (self.local_type("I"), self.stored_type(element));
            let mut length = Expression::new();
            length.op(DW_OP_push_object_address);
            length.op_constu((ELEMENTS_OFFSET - LENGTH_OFFSET).into());
            length.op(DW_OP_minus);
            length.op_deref_size(4);
            let elements = self.add(self.unit.root(), DW_TAG_array_type, [of_type(element)]);
            self.add(elements, DW_TAG_subrange_type, [(DW_AT_count, AttributeValue::Exprloc(length))]);
            self.member(class, "length", int, LENGTH_OFFSET);
            self.member(class, "elements", elements, ELEMENTS_OFFSET);
            self.set(class, [number(DW_AT_byte_size, ELEMENTS_OFFSET)]);
        } else if let Some(fields) = descriptor::class_name(descriptor).and_then(self.source.fields) {
            let ends = fields.iter().map(|field| field.offset + BasicType::of(&field.descriptor).size());
            self.set(class, [number(DW_AT_byte_size, ends.max().unwrap_or(LENGTH_OFFSET).next_multiple_of(8))]);
            for field in fields {
                let ty = self.stored_type(&field.descriptor);
                self.member(class, &field.name, ty, field.offset);
            }
        } else {
            self.set(class, [(DW_AT_declaration, AttributeValue::FlagPresent)]);
        }
        class
    }

    /// A scalar-replaced object has no header, and its parts follow each other.
    pub(super) fn replaced_type(&mut self, class: &str, parts: &[Part]) -> UnitEntryId {
        let types: Vec<UnitEntryId> = parts.iter().map(|part| part.ty).collect();
        let element =
            types.first().copied().filter(|first| class.starts_with('[') && types.iter().all(|ty| ty == first));
        let tag = if element.is_some() { DW_TAG_array_type } else { DW_TAG_class_type };
        let (entry, is_new) = self.type_entry(Key::Replaced(class.to_owned(), types), tag);
        if is_new && let Some(element) = element {
            self.set(entry, [of_type(element)]);
            self.add(entry, DW_TAG_subrange_type, [number(DW_AT_count, parts.len() as u64)]);
        } else if is_new {
            let mut offset = 0;
            for part in parts {
                self.member(entry, &part.name, part.ty, offset);
                offset += part.size;
            }
            let class = descriptor::java_name(&descriptor::of_class(class));
            self.set(entry, [name(&format!("scalar-replaced {class}")), number(DW_AT_byte_size, offset)]);
        }
        entry
    }
}
