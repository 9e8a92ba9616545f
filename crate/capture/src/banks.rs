//! The `registers` of `debug-info.json`: the name of a built-in set, or a description of one's own.

use std::fmt;

use debuginfo::{Bank, Dialect, Location, RegisterSet, SaveArea, SaveSlot};
use serde::de::{self, value::MapAccessDeserializer};
use serde::{Deserialize, Deserializer, Serialize};

const MAX_BANKS: usize = 256;

#[derive(Serialize)]
#[serde(untagged)]
pub(crate) enum Registers {
    Named(String),
    Described(Described),
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Described {
    name: Option<String>,
    stack: Option<String>,
    banks: Vec<DescribedBank>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct DescribedBank {
    #[serde(default)]
    prefix: String,
    #[serde(default)]
    names: Vec<String>,
    count: Option<u32>,
    /// Bytes in a register; none if the bank is never saved.
    size: Option<u8>,
    #[serde(default)]
    first_index: u32,
    first_number: Option<u32>,
    stride: Option<u32>,
    saved_at: Option<u32>,
}

// Written out because serde's untagged enums do not say which key is wrong.
impl<'de> Deserialize<'de> for Registers {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Visitor;
        impl<'de> de::Visitor<'de> for Visitor {
            type Value = Registers;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("the name of a register set, or an object with \"banks\"")
            }

            fn visit_str<E>(self, name: &str) -> Result<Registers, E> {
                Ok(Registers::Named(name.to_owned()))
            }

            fn visit_map<A: de::MapAccess<'de>>(self, map: A) -> Result<Registers, A::Error> {
                Described::deserialize(MapAccessDeserializer::new(map)).map(Registers::Described)
            }
        }
        deserializer.deserialize_any(Visitor)
    }
}

/// A built-in set, or an error that lists them.
pub(crate) fn named(name: &str, dialect: Dialect) -> Result<RegisterSet, String> {
    let unknown = || format!("no register set is called {name:?}; there are {}", RegisterSet::NAMES.join(", "));
    RegisterSet::named(name, dialect).ok_or_else(unknown)
}

impl Registers {
    pub fn of(set: &RegisterSet, dialect: Dialect) -> Registers {
        if RegisterSet::named(&set.name, dialect).as_ref() == Some(set) {
            return Registers::Named(set.name.clone());
        }
        let describe = |bank: &Bank| DescribedBank {
            prefix: bank.prefix.clone(),
            names: bank.names.clone(),
            count: Some(bank.count),
            size: bank.saved.map(|slot| slot.area.size()),
            first_index: bank.first_index,
            first_number: Some(bank.first_number),
            stride: Some(bank.stride),
            saved_at: bank.saved.map(|slot| slot.index),
        };
        let banks = set.banks.iter().map(describe).collect();
        Registers::Described(Described { name: Some(set.name.clone()), stack: Some(set.stack_base.clone()), banks })
    }

    pub fn into_set(self, dialect: Dialect) -> Result<RegisterSet, String> {
        let described = match self {
            Registers::Named(name) => return named(&name, dialect).map_err(|why| format!("registers: {why}")),
            Registers::Described(described) => described,
        };
        if described.banks.len() > MAX_BANKS {
            return Err(format!("registers: a set has at most {MAX_BANKS} banks"));
        }
        let mut banks = Vec::new();
        for (index, bank) in described.banks.into_iter().enumerate() {
            banks.push(bank.after(&banks).map_err(|why| format!("registers.banks[{index}]: {why}"))?);
        }
        let name = described.name.unwrap_or_else(|| "custom".to_owned());
        Ok(RegisterSet { name, stack_base: described.stack.unwrap_or_else(|| "spill".to_owned()), banks })
    }
}

/// One past the last number of a bank.
fn end_number(bank: &Bank) -> u64 {
    u64::from(bank.first_number) + u64::from(bank.count - 1) * u64::from(bank.stride) + 1
}

impl DescribedBank {
    /// By default a bank's numbers and save slots follow those of the `earlier` banks.
    fn after(self, earlier: &[Bank]) -> Result<Bank, String> {
        let (count, stride) = (self.count.unwrap_or(self.names.len() as u32), self.stride.unwrap_or(1));
        if count == 0 || stride == 0 {
            return Err("a bank needs a \"count\" or \"names\", and its stride cannot be 0".to_owned());
        }
        let area = match self.size {
            None => None,
            Some(4) => Some(SaveArea::S),
            Some(8) => Some(SaveArea::D),
            Some(size) => return Err(format!("a saved register has 4 or 8 bytes, not {size}")),
        };
        let next_slot = |area| {
            let end = |bank: &Bank| Some(bank.saved.filter(|slot| slot.area == area)?.index.saturating_add(bank.count));
            earlier.iter().filter_map(end).max().unwrap_or(0)
        };
        let bank = Bank {
            prefix: self.prefix,
            first_index: self.first_index,
            names: self.names,
            count,
            first_number: self.first_number.unwrap_or(earlier.iter().map(end_number).max().unwrap_or(0) as u32),
            stride,
            saved: area.map(|area| SaveSlot { area, index: self.saved_at.unwrap_or_else(|| next_slot(area)) }),
        };
        if end_number(&bank) > Location::MAX_NUMBER.into() {
            return Err(format!("a Location holds register numbers below {}", Location::MAX_NUMBER));
        }
        let overlaps = |other: &Bank| {
            u64::from(other.first_number) < end_number(&bank) && u64::from(bank.first_number) < end_number(other)
        };
        match earlier.iter().position(overlaps) {
            Some(other) => Err(format!("its register numbers overlap those of bank {other}")),
            None => Ok(bank),
        }
    }
}
