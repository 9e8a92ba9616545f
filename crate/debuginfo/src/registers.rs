//! Register sets: which register a Location's number names, and where a deopt record keeps it.
//!
//! HSAIL has Graal's numbers, which end at `$s39` and `$d20`, and then ours for larger budgets:
//!
//! | Numbers | Registers | | Numbers | Registers |
//! |---|---|---|---|---|
//! | 0-7 | `$c0`-`$c7` | | 72-79 | `$s32`-`$s39` |
//! | 8-39 | `$s0`-`$s31` | | 80-84 | `$d16`-`$d20` |
//! | 40-55 | `$d0`-`$d15` | | 85-108 | `$s40`-`$s63` |
//! | 56-71 | `$q0`-`$q15` | | 109-151 | `$d21`-`$d63` |

use crate::{Dialect, Place};

/// A register's number in a Location (HotSpot's VMReg). Only a [`RegisterSet`] gives it a meaning.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Register(pub u32);

/// One of the two register arrays of a deopt record.
#[derive(Copy, Clone, Debug, PartialEq, Eq)]
pub enum SaveArea {
    /// The 4-byte entries.
    S,
    /// The 8-byte entries.
    D,
}

impl SaveArea {
    /// Bytes in one entry.
    pub fn size(self) -> u8 {
        match self {
            SaveArea::S => 4,
            SaveArea::D => 8,
        }
    }
}

/// The entry of a deopt record that holds a register.
#[derive(Copy, Clone, Debug, PartialEq, Eq)]
pub struct SaveSlot {
    pub area: SaveArea,
    pub index: u32,
}

/// A run of registers of one size with evenly spaced numbers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bank {
    /// Register `i` of the bank is called `prefix` followed by `first_index + i`, unless `names` has an entry `i`.
    pub prefix: String,
    pub first_index: u32,
    pub names: Vec<String>,
    pub count: u32,
    /// Register `i` has the number `first_number + i * stride`.
    pub first_number: u32,
    pub stride: u32,
    /// Where a record keeps the first register; the others follow it. `None` if the bank is never saved.
    pub saved: Option<SaveSlot>,
}

impl Bank {
    fn new(prefix: &str, indices: std::ops::Range<u32>, first_number: u32, stride: u32) -> Bank {
        let (first_index, count) = (indices.start, indices.len() as u32);
        Bank { prefix: prefix.to_owned(), first_index, names: Vec::new(), count, first_number, stride, saved: None }
    }

    fn saved_at(self, area: SaveArea, index: u32) -> Bank {
        Bank { saved: Some(SaveSlot { area, index }), ..self }
    }

    fn position(&self, register: Register) -> Option<u32> {
        let distance = register.0.checked_sub(self.first_number)?;
        let position = distance.checked_div(self.stride)?;
        (position < self.count && position * self.stride == distance).then_some(position)
    }

    fn register(&self, position: u32) -> Option<Register> {
        let number = position.checked_mul(self.stride)?.checked_add(self.first_number)?;
        (position < self.count).then_some(Register(number))
    }

    fn name(&self, position: u32) -> String {
        let numbered = || format!("{}{}", self.prefix, u64::from(self.first_index) + u64::from(position));
        self.names.get(position as usize).cloned().unwrap_or_else(numbered)
    }
}

/// The registers of one machine.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RegisterSet {
    pub name: String,
    /// What stack offsets count from: `sp`, or `spill`.
    pub stack_base: String,
    pub banks: Vec<Bank>,
}

impl RegisterSet {
    /// The names that [`Self::named`] knows.
    pub const NAMES: [&str; 4] = ["hsail", "ptx", "x86_64", "aarch64"];

    fn new(name: &str, stack_base: &str, banks: Vec<Bank>) -> RegisterSet {
        RegisterSet { name: name.to_owned(), stack_base: stack_base.to_owned(), banks }
    }

    /// A built-in set. The numbers of a CPU's registers depend on the JDK.
    pub fn named(name: &str, dialect: Dialect) -> Option<RegisterSet> {
        match name.to_ascii_lowercase().as_str() {
            "hsail" => Some(Self::hsail()),
            "ptx" => Some(Self::ptx()),
            "x86_64" | "x86-64" | "amd64" | "x64" => Some(Self::x86_64(dialect)),
            "aarch64" | "arm64" => Some(Self::aarch64(dialect)),
            _ => None,
        }
    }

    /// HSAIL, as in the module's table. `$sN` and `$dN` are saved in entry N of their areas.
    pub fn hsail() -> RegisterSet {
        let saved = |prefix, area, indices: std::ops::Range<u32>, number| {
            Bank::new(prefix, indices.clone(), number, 1).saved_at(area, indices.start)
        };
        let banks = vec![
            saved("$s", SaveArea::S, 0..32, 8),
            saved("$d", SaveArea::D, 0..16, 40),
            saved("$s", SaveArea::S, 32..40, 72),
            saved("$d", SaveArea::D, 16..21, 80),
            saved("$s", SaveArea::S, 40..64, 85),
            saved("$d", SaveArea::D, 21..64, 109),
            Bank::new("$c", 0..8, 0, 1),
            Bank::new("$q", 0..16, 56, 1),
        ];
        Self::new("hsail", "spill", banks)
    }

    /// PTX: `%r0`-`%r126` are 0-126 and `%rd0`-`%rd126` are 128-254, each saved in the entry of its own index.
    /// `%f` (from 256) and `%fd` (from 384) use the same entries: no site can name both `%r3` and `%f3`.
    pub fn ptx() -> RegisterSet {
        let banks =
            [("%r", SaveArea::S, 0), ("%rd", SaveArea::D, 128), ("%f", SaveArea::S, 256), ("%fd", SaveArea::D, 384)]
                .map(|(prefix, area, number)| Bank::new(prefix, 0..127, number, 1).saved_at(area, 0));
        Self::new("ptx", "spill", banks.into())
    }

    /// x86-64. A record keeps the general registers, and from entry 32 on the low halves of the xmm registers.
    pub fn x86_64(dialect: Dialect) -> RegisterSet {
        let (general, xmm) = match dialect.jdk() {
            ..=8 => (16, Bank::new("xmm", 0..16, 48, 8)),
            9..=22 => (16, Bank::new("xmm", 0..32, 48, 16)),
            _ => (32, Bank::new("xmm", 0..32, 80, 16)),
        };
        let names = ["rax", "rcx", "rdx", "rbx", "rsp", "rbp", "rsi", "rdi"].map(String::from).into();
        let general = Bank { names, ..Bank::new("r", 0..general, 0, 2) };
        Self::new("x86_64", "sp", vec![general.saved_at(SaveArea::D, 0), xmm.saved_at(SaveArea::D, 32)])
    }

    /// aarch64, saved as x86-64 is. The spacing of the vector registers grew with NEON's width and with SVE.
    pub fn aarch64(dialect: Dialect) -> RegisterSet {
        let stride = match dialect.jdk() {
            ..=8 => 2,
            9..=15 => 4,
            _ => 8,
        };
        let general = Bank::new("x", 0..32, 0, 2).saved_at(SaveArea::D, 0);
        Self::new("aarch64", "sp", vec![general, Bank::new("v", 0..32, 64, stride).saved_at(SaveArea::D, 32)])
    }

    fn locate(&self, register: Register) -> Option<(&Bank, u32)> {
        self.banks.iter().find_map(|bank| Some((bank, bank.position(register)?)))
    }

    /// The register's name, or `reg` and its number if the set has no such register.
    pub fn name_of(&self, register: Register) -> String {
        self.locate(register).map_or_else(|| format!("reg{}", register.0), |(bank, position)| bank.name(position))
    }

    /// The name of a register, or a stack offset such as `sp+16`.
    pub fn place_name(&self, place: Place) -> String {
        match place {
            Place::Register(register) => self.name_of(register),
            Place::Stack(offset) => format!("{}+{offset}", self.stack_base),
        }
    }

    /// The register called `name`.
    pub fn find(&self, name: &str) -> Option<Register> {
        self.banks.iter().find_map(|bank| {
            let listed = bank.names.iter().position(|listed| listed == name).map(|position| position as u32);
            let numbered = || name.strip_prefix(&bank.prefix)?.parse::<u32>().ok()?.checked_sub(bank.first_index);
            bank.register(listed.or_else(numbered).filter(|&position| bank.name(position) == name)?)
        })
    }

    /// Where a deopt record keeps `register`.
    pub fn save_slot(&self, register: Register) -> Option<SaveSlot> {
        let (bank, position) = self.locate(register)?;
        let first = bank.saved?;
        Some(SaveSlot { index: first.index.checked_add(position)?, ..first })
    }

    /// The register that a record keeps in an entry. In HSAIL, `saved_in(SaveArea::S, 3)` is `$s3`.
    pub fn saved_in(&self, area: SaveArea, index: u32) -> Option<Register> {
        self.banks.iter().find_map(|bank| {
            let first = bank.saved.filter(|first| first.area == area)?;
            bank.register(index.checked_sub(first.index)?)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_and_numbers_agree() {
        let jdk = |release| Dialect::of_jdk(release).unwrap();
        let check = |set: RegisterSet, name: &str, number| {
            assert_eq!(set.find(name), Some(Register(number)));
            assert_eq!(set.name_of(Register(number)), name);
            let slot = set.save_slot(Register(number)).unwrap();
            assert_eq!(set.saved_in(slot.area, slot.index), Some(Register(number)));
        };
        for (name, number) in [("$s0", 8), ("$d1", 41), ("$s32", 72), ("$d20", 84), ("$s63", 108), ("$d63", 151)] {
            check(RegisterSet::hsail(), name, number);
        }
        check(RegisterSet::ptx(), "%rd2", 130);
        check(RegisterSet::x86_64(jdk(17)), "rbp", 10);
        check(RegisterSet::x86_64(jdk(8)), "xmm1", 56);
        check(RegisterSet::x86_64(jdk(25)), "xmm1", 96);
        check(RegisterSet::aarch64(jdk(17)), "x29", 58);
        assert_eq!(RegisterSet::x86_64(jdk(17)).find("r5"), None);
        assert_eq!(RegisterSet::hsail().find("$s64"), None);
    }
}
