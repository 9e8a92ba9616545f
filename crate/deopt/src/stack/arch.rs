//! What differs between the ports' interpreter frames. Offsets and sizes are in words.

use std::fmt;
use std::str::FromStr;

/// A processor whose interpreter frames can be laid out: JDK 17's for the first two, and JDK 8's for SPARC.
#[derive(Copy, Clone, Debug, Default, PartialEq, Eq)]
pub enum Arch {
    #[default]
    X86_64,
    Aarch64,
    SparcV9,
}

/// SPARC's stack and frame pointers hold the address less this.
pub(super) const SPARC_BIAS: u64 = 2047;
/// A SPARC frame starts with its register window, and then a place for a C callee's register arguments.
pub(super) const SPARC_WINDOW: i64 = 16;
pub(super) const SPARC_ARGUMENT_SAVE: i64 = 6;

impl Arch {
    pub const ALL: [Arch; 3] = [Arch::X86_64, Arch::Aarch64, Arch::SparcV9];

    /// The name that options use.
    pub fn name(self) -> &'static str {
        ["x86-64", "aarch64", "sparc-v9"][self as usize]
    }

    /// The words from fp-1 downwards, by HotSpot's names. One with no name is not labelled.
    pub(super) fn slots(self) -> &'static [&'static str] {
        match self {
            Arch::X86_64 => {
                &["sender_sp", "last_sp", "method", "mirror", "mdp", "cache", "locals", "bcp", "initial_sp"]
            }
            Arch::Aarch64 => {
                &["sender_sp", "last_sp", "method", "mdp", "", "mirror", "cache", "locals", "bcp", "initial_sp"]
            }
            Arch::SparcV9 => &["", "d_scratch_fp", "", "l_scratch_fp", "padding", "oop_temp"],
        }
    }

    /// The lowest of [`Self::slots`], below which the monitors lie.
    pub(super) fn monitors_begin(self, fp: u64) -> u64 {
        super::offset(fp, -(self.slots().len() as i64))
    }

    /// The return address and the saved fp, which SPARC keeps in its window instead.
    pub(super) fn link_words(self) -> i64 {
        if self == Arch::SparcV9 { 0 } else { 2 }
    }

    /// Rounds a size up so that the stack pointer stays aligned.
    pub(super) fn aligned(self, words: i64) -> i64 {
        if self == Arch::X86_64 { words } else { words + (words & 1) }
    }
}

impl fmt::Display for Arch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Arch {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Arch, Self::Err> {
        match name.to_ascii_lowercase().replace(['-', '_', ' '], "").as_str() {
            "x8664" | "amd64" | "x64" => Ok(Arch::X86_64),
            "aarch64" | "arm64" => Ok(Arch::Aarch64),
            "sparc" | "sparcv9" => Ok(Arch::SparcV9),
            _ => Err("the choices are x86-64, aarch64 and sparc-v9"),
        }
    }
}
