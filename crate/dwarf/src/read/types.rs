//! Types, read one entry at a time.
#![allow(non_upper_case_globals, reason = "gimli's constants are matched by their DWARF names")]

use gimli::constants::*;
use gimli::{AttributeValue, UnitOffset};

use super::{Die, DieId, MAX_CHAIN, Reader, text};
use crate::Space;

const DW_AT_LLVM_address_space: DwAt = DwAt(0x3e10);

/// What a type's entry says. A reference to no type means `void`.
pub(super) enum Type {
    Void,
    Base {
        name: String,
        encoding: DwAte,
        size: u64,
    },
    Pointer {
        sigil: &'static str,
        class: Option<u64>,
        space: Space,
        size: u8,
        to: Option<DieId>,
    },
    Qualified {
        qualifier: &'static str,
        of: Option<DieId>,
    },
    Typedef {
        name: String,
        of: Option<DieId>,
    },
    Array {
        of: Option<DieId>,
    },
    /// A structure, class or union. Without a size it is only declared.
    Record {
        name: String,
        size: Option<u64>,
    },
    Enumeration {
        name: String,
        size: u64,
    },
    Function {
        returns: Option<DieId>,
    },
    /// One that has only a name here.
    Other {
        name: String,
    },
}

/// An array's length in one dimension.
#[derive(Copy, Clone)]
pub(super) enum Count<'a> {
    Fixed(u64),
    Computed(&'a [u8]),
    Unknown,
}

pub(super) fn number(die: &Die, name: DwAt) -> Option<u64> {
    let value = die.attr_value_raw(name)?;
    value.udata_value().or_else(|| value.sdata_value().map(|signed| signed as u64))
}

impl<'a> Reader<'a> {
    pub(super) fn own_name(&self, unit: u32, die: &Die<'a>) -> Option<String> {
        Some(text(self.string(unit, die.attr_value(DW_AT_name)?)?).into_owned())
    }

    pub(super) fn own_type(&self, unit: u32, die: &Die) -> Option<DieId> {
        self.reference(unit, die.attr_value(DW_AT_type)?)
    }

    pub(super) fn ty(&self, id: Option<DieId>) -> Type {
        let Some(id) = id else { return Type::Void };
        let Ok(die) = self.die(id) else { return Type::Other { name: "<damaged type>".to_owned() } };
        let (inner, size) = (self.own_type(id.unit, &die), number(&die, DW_AT_byte_size));
        let name = || self.own_name(id.unit, &die).unwrap_or_else(|| "<unnamed>".to_owned());
        let target = &self.unit(id.unit).target;
        let tagged = |keyword| if target.is_cuda { name() } else { format!("{keyword} {}", name()) };
        let pointer = |sigil| {
            let class = number(&die, DW_AT_address_class).or_else(|| number(&die, DW_AT_LLVM_address_space));
            let space = target.pointee_space(class);
            let size = size.filter(|size| (1..=8).contains(size)).map_or(target.pointer_size(space), |size| size as u8);
            Type::Pointer { sigil, class, space, size, to: inner }
        };
        let qualified = |qualifier| Type::Qualified { qualifier, of: inner };
        match die.tag() {
            DW_TAG_base_type => {
                let encoding = DwAte(number(&die, DW_AT_encoding).unwrap_or(0) as u8);
                Type::Base { name: name(), encoding, size: size.unwrap_or(0) }
            }
            DW_TAG_pointer_type => pointer("*"),
            DW_TAG_reference_type => pointer("&"),
            DW_TAG_rvalue_reference_type => pointer("&&"),
            DW_TAG_const_type => qualified("const"),
            DW_TAG_volatile_type => qualified("volatile"),
            DW_TAG_restrict_type => qualified("restrict"),
            DW_TAG_atomic_type => qualified("_Atomic"),
            DW_TAG_typedef => Type::Typedef { name: name(), of: inner },
            DW_TAG_array_type => Type::Array { of: inner },
            DW_TAG_structure_type => Type::Record { name: tagged("struct"), size },
            DW_TAG_union_type => Type::Record { name: tagged("union"), size },
            DW_TAG_class_type => Type::Record { name: name(), size },
            DW_TAG_enumeration_type => Type::Enumeration { name: tagged("enum"), size: size.unwrap_or(4) },
            DW_TAG_subroutine_type => Type::Function { returns: inner },
            _ => Type::Other { name: name() },
        }
    }

    /// The type behind any typedefs and qualifiers.
    pub(super) fn plain(&self, mut id: Option<DieId>) -> (Option<DieId>, Type) {
        for _ in 0..MAX_CHAIN {
            match self.ty(id) {
                Type::Qualified { of, .. } | Type::Typedef { of, .. } => id = of,
                ty => return (id, ty),
            }
        }
        (None, Type::Void)
    }

    /// The entries directly below `id`, as far as they can be read.
    pub(super) fn children(&self, id: DieId) -> impl Iterator<Item = Die<'a>> {
        let mut cursor = self.units[id.unit as usize].gimli.entries_at_offset(UnitOffset(id.offset as usize)).ok();
        let mut is_first = true;
        std::iter::from_fn(move || {
            let cursor = cursor.as_mut()?;
            if !std::mem::take(&mut is_first) {
                return cursor.next_sibling().ok()?.cloned();
            }
            cursor.next_dfs().ok()?.filter(|parent| parent.has_children())?;
            cursor.next_entry().ok()?;
            cursor.current().cloned()
        })
        .fuse()
    }

    pub(super) fn dimensions(&self, array: DieId) -> Vec<Count<'a>> {
        let count = |die: Die<'a>| {
            let from_bounds = || {
                let upper = number(&die, DW_AT_upper_bound)?;
                Some(upper.wrapping_sub(number(&die, DW_AT_lower_bound).unwrap_or(0)).wrapping_add(1))
            };
            match (die.attr_value(DW_AT_count), number(&die, DW_AT_count).or_else(from_bounds)) {
                (Some(AttributeValue::Exprloc(expression)), _) => Count::Computed(expression.0.slice()),
                (_, count) => count.map_or(Count::Unknown, Count::Fixed),
            }
        };
        self.children(array).filter(|die| die.tag() == DW_TAG_subrange_type).take(MAX_CHAIN).map(count).collect()
    }

    /// Bytes in a value of the type.
    pub(super) fn size_of(&self, mut id: Option<DieId>) -> Option<u64> {
        let mut elements = 1u64;
        for _ in 0..MAX_CHAIN {
            let size = match self.plain(id) {
                (_, Type::Base { size, .. } | Type::Enumeration { size, .. }) => size,
                (_, Type::Pointer { size, .. }) => size.into(),
                (_, Type::Record { size, .. }) => size?,
                // A vector of three is as large as one of four, and says so.
                (Some(array), Type::Array { .. })
                    if let Some(size) = number(&self.die(array).ok()?, DW_AT_byte_size) =>
                {
                    size
                }
                (Some(array), Type::Array { of }) => {
                    (elements, id) = (elements.checked_mul(product(&self.dimensions(array))?)?, of);
                    continue;
                }
                _ => return None,
            };
            return size.checked_mul(elements);
        }
        None
    }
}

/// The number of elements in all of these dimensions, if it is fixed.
pub(super) fn product(dimensions: &[Count]) -> Option<u64> {
    dimensions
        .iter()
        .try_fold(1u64, |all, count| if let Count::Fixed(count) = count { all.checked_mul(*count) } else { None })
}
