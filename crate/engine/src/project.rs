//! Everything that decides a run. A share link stores exactly this, so the serialized names must not change.

use std::fmt;
use std::str::FromStr;

use jit::RegisterBudget;
use serde::{Deserialize, Serialize};

/// A program, and how to run it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Project {
    #[serde(skip)]
    pub files: Vec<File>,
    /// The binary name of the class to start; needed only if several could be.
    #[serde(skip_serializing_if = "is_default")]
    pub main: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub args: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub options: Options,
    #[serde(skip_serializing_if = "is_default")]
    pub forced: Vec<ForcedGuard>,
    #[serde(skip_serializing_if = "is_default")]
    pub edits: Vec<ByteEdit>,
}

impl Project {
    /// A project of one Java source, with default options.
    pub fn of_source(name: &str, text: &str) -> Project {
        Project { files: vec![File { name: name.to_owned(), bytes: text.into() }], ..Project::default() }
    }
}

/// An input. The end of its name says what it is; a program is made of the `.java`, `.class` and `.jar` files.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct File {
    pub name: String,
    pub bytes: Vec<u8>,
}

/// How kernels are compiled and run.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    #[serde(skip_serializing_if = "is_default")]
    pub device: DeviceKind,
    /// How many work-items of a kernel's first launch are profiled; `min(16, n / 4)` if absent.
    #[serde(skip_serializing_if = "is_default")]
    pub warmup: Option<u32>,
    #[serde(skip_serializing_if = "is_default")]
    pub registers: Registers,
    /// Drops locals that no later bytecode reads from frame states.
    #[serde(skip_serializing_if = "is_default")]
    pub prune_dead: bool,
    /// The seed by which guards that hold fail anyway.
    #[serde(skip_serializing_if = "is_default")]
    pub force_deopt: Option<u64>,
    /// The text of a ciReplay or inline file for the compiler to follow.
    #[serde(skip_serializing_if = "is_default")]
    pub inline_data: Option<String>,
    /// The class whose hooks are called around each array access under a kernel, or [`crate::HEAT_MAP_PROBE`].
    #[serde(skip_serializing_if = "is_default")]
    pub instrument: Option<String>,
    /// Describes the caller's frame on standard error at each `invokedynamic` and each call of a lambda.
    #[serde(skip_serializing_if = "is_default")]
    pub trace_method_handles: bool,
}

/// Where work-items run.
#[derive(Copy, Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum DeviceKind {
    #[default]
    Sim,
    /// The simulator stands in unless the [`crate::Host`] has the real device.
    OpenCl,
    /// The interpreter runs everything.
    None,
}

/// How many `$s` and `$d` registers the allocator may use.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "(u8, u8)", into = "(u8, u8)")]
pub struct Registers {
    s: u8,
    d: u8,
}

/// A register budget that cannot be.
#[derive(Copy, Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("give the $s and the $d registers as two numbers from 4 to 64, such as 32,16")]
pub struct BadRegisters;

impl Registers {
    pub fn new(s: u8, d: u8) -> Result<Registers, BadRegisters> {
        let fits = |count| RegisterBudget::LIMITS.contains(&count);
        if fits(s) && fits(d) { Ok(Registers { s, d }) } else { Err(BadRegisters) }
    }

    pub fn s(self) -> u8 {
        self.s
    }

    pub fn d(self) -> u8 {
        self.d
    }
}

impl Default for Registers {
    /// Sumatra's.
    fn default() -> Registers {
        Registers { s: 32, d: 16 }
    }
}

impl TryFrom<(u8, u8)> for Registers {
    type Error = BadRegisters;

    fn try_from((s, d): (u8, u8)) -> Result<Registers, BadRegisters> {
        Registers::new(s, d)
    }
}

impl From<Registers> for (u8, u8) {
    fn from(registers: Registers) -> (u8, u8) {
        (registers.s, registers.d)
    }
}

impl FromStr for Registers {
    type Err = BadRegisters;

    fn from_str(text: &str) -> Result<Registers, BadRegisters> {
        let count = |text: &str| text.trim().parse().map_err(|_| BadRegisters);
        let (s, d) = text.split_once(',').ok_or(BadRegisters)?;
        Registers::new(count(s)?, count(d)?)
    }
}

impl fmt::Display for Registers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.s, self.d)
    }
}

/// A guard that fails for one work-item although it holds. It is named so as to survive changes to the compiler.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ForcedGuard {
    /// Counts from 0.
    pub launch: u32,
    /// The stream's value.
    pub workitem: i32,
    /// The innermost method, as `Outer$Inner.name`.
    pub method: String,
    pub bci: u32,
    /// Graal's name of the reason.
    pub reason: String,
}

/// One byte that is changed just before a work-item's frames are rebuilt, and for that rebuild alone.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ByteEdit {
    pub launch: u32,
    pub workitem: i32,
    pub target: EditTarget,
    pub offset: u32,
    pub byte: u8,
}

/// Which bytes a [`ByteEdit`] changes.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum EditTarget {
    /// The work-item's record; offsets count from its start.
    Record,
    /// The kernel's compressed stream of ScopeDescs.
    Scopes,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
