//! DWARF's register numbers and their names.

use debuginfo::RegisterSet;

use crate::{Machine, Target};

/// A register's number in an expression. NVPTX needs more than 32 bits.
#[derive(Copy, Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Register(pub u64);

/// amdgcn's registers: prefix, first index, count, first number.
const AMDGPU_BANKS: [(&str, u64, u64, u64); 6] = [
    ("SGPR", 0, 64, 32),
    ("SGPR", 64, 42, 1088),
    ("VGPR", 0, 256, 1536),
    ("AGPR", 0, 256, 2048),
    ("VGPR", 0, 256, WAVE64_VECTORS),
    ("AGPR", 0, 256, 3072),
];
const WAVE32_VECTORS: u64 = 1536;
const WAVE64_VECTORS: u64 = 2560;
/// Name, number with 32 lanes, number with 64.
const AMDGPU_SPECIAL: [(&str, u64, u64); 4] =
    [("PC", 16, 16), ("EXEC", 1, 17), ("VCC", 512, 768), ("STATUS", 128, 128)];
/// In a cubin's tables a hardware register is `class << 24 | index`.
const NVPTX_CLASSES: [(&str, u64); 4] = [("P", 2), ("R", 5), ("UP", 9), ("UR", 11)];

impl Register {
    /// A PTX register, whose number is its name in big-endian ASCII.
    pub(crate) fn ptx(name: &[u8]) -> Option<Register> {
        let fits = name.starts_with(b"%") && name.len() <= 8;
        fits.then(|| Register(name.iter().fold(0, |number, &byte| number << 8 | u64::from(byte))))
    }

    /// Whether this amdgcn register has a value for each lane.
    pub fn is_vector(self, target: &Target) -> bool {
        target.machine == Machine::Amdgpu && (WAVE32_VECTORS..WAVE64_VECTORS + 768).contains(&self.0)
    }

    /// Whether this is a stack or frame pointer: SGPR32, SGPR33 or `%SP`.
    pub(crate) fn points_to_frame(self, target: &Target) -> bool {
        matches!((target.machine, self.0), (Machine::Amdgpu, 64 | 65) | (Machine::Nvptx, 0x25_53_50))
    }

    /// Bytes in the register, or in one lane of it.
    pub fn size(self, target: &Target) -> u8 {
        match target.machine {
            Machine::Amdgpu if !matches!(self.0, 16 | 17 | 768) => 4,
            Machine::Hsail if self.name(target).starts_with("$s") => 4,
            _ => 8,
        }
    }

    /// The register's name, or `reg` and its number.
    pub fn name(self, target: &Target) -> String {
        let name = match target.machine {
            Machine::Amdgpu => self.amdgpu_name(),
            Machine::Nvptx => self.nvptx_name(),
            Machine::Hsail => self.0.try_into().ok().map(|it| RegisterSet::hsail().name_of(debuginfo::Register(it))),
            Machine::Other => None,
        };
        name.unwrap_or_else(|| format!("reg{}", self.0))
    }

    fn amdgpu_name(self) -> Option<String> {
        let special = AMDGPU_SPECIAL.iter().find(|(_, narrow, wide)| [*narrow, *wide].contains(&self.0));
        special.map(|(name, ..)| (*name).to_owned()).or_else(|| {
            AMDGPU_BANKS.iter().find_map(|&(prefix, first, count, number)| {
                let position = self.0.checked_sub(number).filter(|&position| position < count)?;
                Some(format!("{prefix}{}", first + position))
            })
        })
    }

    fn nvptx_name(self) -> Option<String> {
        if let Some((prefix, _)) = NVPTX_CLASSES.iter().find(|(_, class)| *class == self.0 >> 24) {
            return Some(format!("{prefix}{}", self.0 & 0xff_ffff));
        }
        let name = &self.0.to_be_bytes()[self.0.leading_zeros() as usize / 8..];
        (name.starts_with(b"%") && name.iter().all(u8::is_ascii_graphic)).then(|| name.escape_ascii().to_string())
    }

    /// The register called `name`.
    pub fn named(name: &str, target: &Target) -> Option<Register> {
        let index = |prefix: &str| name.strip_prefix(prefix)?.parse::<u64>().ok();
        let is_wide = target.wave_size == 64;
        let own = match target.machine {
            Machine::Amdgpu => {
                let special = AMDGPU_SPECIAL.iter().find(|(known, ..)| *known == name);
                let mut banks =
                    AMDGPU_BANKS.iter().filter(|bank| !(is_wide && (WAVE32_VECTORS..WAVE64_VECTORS).contains(&bank.3)));
                special.map(|&(_, narrow, wide)| if is_wide { wide } else { narrow }).or_else(|| {
                    banks.find_map(|&(prefix, first, count, number)| {
                        Some(number + index(prefix)?.checked_sub(first).filter(|&position| position < count)?)
                    })
                })
            }
            Machine::Nvptx => Register::ptx(name.as_bytes()).map(|register| register.0).or_else(|| {
                NVPTX_CLASSES
                    .iter()
                    .find_map(|&(prefix, class)| Some(class << 24 | index(prefix).filter(|&it| it < 256)?))
            }),
            Machine::Hsail => RegisterSet::hsail().find(name).map(|register| register.0.into()),
            Machine::Other => None,
        };
        own.or_else(|| index("reg")).map(Register)
    }
}
