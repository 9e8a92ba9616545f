//! Reads the variables of an ELF object.

mod cubin;
mod declaration;
mod elf;
mod evaluate;
mod shown;
mod summary;
mod types;
mod unit;
mod value;
mod walk;

use std::borrow::Cow;
use std::cell::RefCell;

use gimli::constants::{DW_AT_abstract_origin, DW_AT_name, DW_AT_specification, DwAt};
use gimli::{AttributeValue, EndianSlice, LittleEndian, UnitOffset, UnitRef};

use crate::{Error, Numbering, Target};
pub use declaration::{Declaration, Pointer};
pub use elf::Object;
pub use shown::Shown;
pub use summary::{Home, Summary};
pub use unit::Unit;
pub use walk::{Filter, Variable};

type Bytes<'a> = EndianSlice<'a, LittleEndian>;
type Die<'a> = gimli::DebuggingInformationEntry<Bytes<'a>>;
type Attribute<'a> = AttributeValue<Bytes<'a>>;

/// Chains of references in a damaged file can be endless.
const MAX_CHAIN: usize = 64;

/// What the user knows better than the file.
#[derive(Copy, Clone, Debug, Default)]
pub struct Overrides {
    pub numbering: Option<Numbering>,
    pub xderef_is_tag: Option<bool>,
    /// 32 or 64.
    pub wave_size: Option<u32>,
}

/// An entry of `.debug_info`.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Hash)]
struct DieId {
    unit: u32,
    offset: u32,
}

/// The DWARF of an [`Object`].
pub struct Reader<'a> {
    object: &'a Object<'a>,
    dwarf: gimli::Dwarf<Bytes<'a>>,
    units: Vec<unit::Parsed<'a>>,
    overrides: Overrides,
    /// The damage that ended the list of units.
    damage: Option<Error>,
    summaries: RefCell<summary::Cache<'a>>,
}

fn damaged(offset: usize) -> impl Fn(gimli::Error) -> Error {
    move |error| Error::Dwarf { section: ".debug_info", offset: offset as u64, problem: error.to_string() }
}

/// A name as text. It may be shown on a terminal, so it has no control characters.
fn text(bytes: &[u8]) -> Cow<'_, str> {
    match str::from_utf8(bytes) {
        Ok(clean) if bytes.iter().all(|byte| (b' '..=b'~').contains(byte)) => clean.into(),
        _ => String::from_utf8_lossy(bytes).replace(char::is_control, "\u{fffd}").into(),
    }
}

impl<'a> Reader<'a> {
    /// Reads the units' headers. Damage after the first unit is reported when a walk comes to it.
    pub fn new(object: &'a Object<'a>, overrides: Overrides) -> Result<Reader<'a>, Error> {
        let mut dwarf = object.sections.borrow(|bytes| EndianSlice::new(bytes, LittleEndian));
        dwarf.populate_abbreviations_cache(gimli::AbbreviationsCacheStrategy::Duplicates);
        let (mut units, mut damage, mut offset) = (Vec::new(), None, 0);
        for header in dwarf.units() {
            match header.and_then(|header| dwarf.unit(header)) {
                Ok(unit) => {
                    let end = offset + unit.header.length_including_self();
                    units.push(unit::Parsed::new(unit, std::mem::replace(&mut offset, end)));
                }
                Err(error) => {
                    damage = Some(damaged(offset)(error));
                    break;
                }
            }
        }
        if units.is_empty() {
            return Err(damage.unwrap_or(Error::NoDwarf));
        }
        Ok(Reader { object, dwarf, units, overrides, damage, summaries: RefCell::default() })
    }

    /// The first unit's target. All units have the same machine and registers.
    pub fn target(&self) -> &Target {
        &self.unit(0).target
    }

    fn unit_ref(&self, unit: u32) -> UnitRef<'_, Bytes<'a>> {
        self.units[unit as usize].gimli.unit_ref(&self.dwarf)
    }

    fn die(&self, id: DieId) -> gimli::Result<Die<'a>> {
        self.unit_ref(id.unit).entry(UnitOffset(id.offset as usize))
    }

    /// The entry at an offset of `.debug_info`.
    fn die_at(&self, offset: usize) -> Option<DieId> {
        let unit = self.units.partition_point(|unit| unit.start <= offset).checked_sub(1)?;
        Some(DieId { unit: unit as u32, offset: (offset - self.units[unit].start).try_into().ok()? })
    }

    fn reference(&self, unit: u32, value: Attribute) -> Option<DieId> {
        match value {
            AttributeValue::UnitRef(offset) => Some(DieId { unit, offset: offset.0.try_into().ok()? }),
            AttributeValue::DebugInfoRef(offset) => self.die_at(offset.0),
            _ => None,
        }
    }

    fn string(&self, unit: u32, value: Attribute<'a>) -> Option<&'a [u8]> {
        self.unit_ref(unit).attr_string(value).ok().map(|bytes| bytes.slice())
    }

    /// An attribute of the entry, or of the abstract or declared entry that it completes, and the unit that has it.
    fn inherited(&self, mut id: DieId, name: DwAt) -> Option<(u32, Attribute<'a>)> {
        for _ in 0..MAX_CHAIN {
            let die = self.die(id).ok()?;
            if let Some(value) = die.attr_value(name) {
                return Some((id.unit, value));
            }
            let origin = die.attr_value(DW_AT_abstract_origin).or_else(|| die.attr_value(DW_AT_specification))?;
            id = self.reference(id.unit, origin)?;
        }
        None
    }

    fn name_of(&self, id: DieId) -> Option<&'a [u8]> {
        self.inherited(id, DW_AT_name).and_then(|(unit, value)| self.string(unit, value))
    }

    fn type_of(&self, id: DieId) -> Option<DieId> {
        self.inherited(id, gimli::DW_AT_type).and_then(|(unit, value)| self.reference(unit, value))
    }
}
