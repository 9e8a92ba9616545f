//! Works out, for each unit, which numbering its producer uses.
#![allow(non_upper_case_globals, reason = "gimli's constants are matched by their DWARF names")]

use std::cell::OnceCell;

use gimli::constants::*;

use super::{Bytes, Reader, text};
use crate::expression::storage_number;
use crate::{Machine, Numbering, Target};

/// A compilation unit, and how it is read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unit {
    pub name: String,
    pub producer: String,
    pub target: Target,
    /// Why the target has its numbering: a phrase that follows "because".
    pub reason: String,
}

pub(super) struct Parsed<'a> {
    pub gimli: gimli::Unit<Bytes<'a>>,
    /// Its offset in `.debug_info`.
    pub start: usize,
    /// Finding this can take a walk of the unit, which a search that passes it by should not pay for.
    unit: OnceCell<Unit>,
}

impl<'a> Parsed<'a> {
    pub fn new(gimli: gimli::Unit<Bytes<'a>>, start: usize) -> Parsed<'a> {
        Parsed { gimli, start, unit: OnceCell::new() }
    }
}

impl Reader<'_> {
    /// The unit with the index that a [`super::Variable`] gives.
    pub fn unit(&self, index: u32) -> &Unit {
        self.units[index as usize].unit.get_or_init(|| self.examine(index))
    }

    fn examine(&self, index: u32) -> Unit {
        let unit = self.unit_ref(index);
        let root = unit.entry(unit.header.root_offset()).unwrap_or_default();
        let producer = root.attr_value(DW_AT_producer).and_then(|value| self.string(index, value));
        let producer = text(producer.unwrap_or_default()).into_owned();
        let clang = producer.split_once("clang version").map(|(_, rest)| {
            rest.trim_start()
                .split(|c: char| !c.is_ascii_digit())
                .next()
                .and_then(|major| major.parse().ok())
                .unwrap_or(0)
        });
        let is_cuda = matches!(
            root.attr_value(DW_AT_language),
            Some(gimli::AttributeValue::Language(
                DW_LANG_C_plus_plus
                    | DW_LANG_C_plus_plus_03
                    | DW_LANG_C_plus_plus_11
                    | DW_LANG_C_plus_plus_14
                    | DW_LANG_C_plus_plus_17
                    | DW_LANG_C_plus_plus_20
                    | DwLang(0x30)
            ))
        );
        let mut target = Target {
            xderef_is_tag: self.overrides.xderef_is_tag.unwrap_or(clang.is_some()),
            is_cuda,
            wave_size: self.overrides.wave_size.unwrap_or(self.object.target.wave_size),
            address_size: unit.header.address_size().clamp(1, 8),
            offset_size: unit.header.format().word_size(),
            ..self.object.target
        };
        let reason;
        (target.numbering, reason) = match (self.overrides.numbering, target.machine, clang) {
            (Some(numbering), ..) => (numbering, "it was asked for".to_owned()),
            (None, Machine::Amdgpu, Some(version)) => self.clang_numbering(index, version, &target),
            (None, Machine::Amdgpu, None) => (target.numbering, "the producer is not clang".to_owned()),
            (None, Machine::Other, _) => (target.numbering, "the object is not for a GPU".to_owned()),
            (None, machine, _) => (target.numbering, format!("the object is for {}", machine.name())),
        };
        Unit { name: text(unit.name.map_or(&[], |name| name.slice())).into_owned(), producer, target, reason }
    }

    /// clang changed its numbers between versions 19 and 22, and vendors number their versions as they like.
    fn clang_numbering(&self, unit: u32, version: u32, target: &Target) -> (Numbering, String) {
        let by_version = format!("the producer is clang {version}");
        if version >= 22 {
            return (Numbering::Amdgpu, by_version);
        }
        let mut used = 0u8;
        // What cannot be read here is reported by the walk that lists the variables.
        let _ = self.each_space_number(unit, target, |number| used |= 1 << number.min(7));
        match [3, 5, 2].into_iter().find(|number| used >> number & 1 != 0) {
            Some(number @ (3 | 5)) => {
                (Numbering::Amdgpu, format!("the unit uses space {number}, which clang 19 never does"))
            }
            _ if version <= 19 => (Numbering::Clang19, by_version),
            Some(_) => (Numbering::Clang19, "the unit uses space 2, and neither 3 nor 5".to_owned()),
            None => (Numbering::Clang19, format!("{by_version}, and the unit uses neither space 3 nor 5")),
        }
    }

    fn each_space_number(&self, unit: u32, target: &Target, mut found: impl FnMut(u64)) -> gimli::Result<()> {
        let unit = self.unit_ref(unit);
        let mut entries = unit.entries_raw(None)?;
        // Neighbours mostly end in the same tag, and one that was seen need not be decoded again.
        let mut last_tag = None;
        let mut expression = |bytes: &[u8], found: &mut dyn FnMut(u64)| {
            if last_tag.is_none() || bytes.last_chunk::<3>() != last_tag.as_ref() {
                last_tag = bytes.last_chunk().copied();
                storage_number(bytes, target).map(found);
            }
        };
        while !entries.is_empty() {
            let Some(abbreviation) = entries.read_abbreviation()? else { continue };
            let mut specs = abbreviation.attributes();
            while let Some(at) = specs.iter().position(|it| matches!(it.name(), DW_AT_location | DW_AT_address_class)) {
                entries.skip_attributes(&specs[..at])?;
                let attribute = entries.read_attribute(specs[at])?;
                specs = &specs[at + 1..];
                if attribute.name() == DW_AT_address_class {
                    attribute.raw_value().udata_value().map(&mut found);
                } else if let Some(single) = attribute.exprloc_value() {
                    expression(single.0.slice(), &mut found);
                } else if let Some(first) =
                    unit.attr_locations(attribute.value())?.and_then(|mut list| list.next().ok()?)
                {
                    expression(first.data.0.slice(), &mut found);
                }
            }
            entries.skip_attributes(specs)?;
        }
        Ok(())
    }
}
