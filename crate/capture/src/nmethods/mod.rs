//! Dumps of a real JVM's debug information: a JSON file with the four tables of each nmethod.

mod lines;

use std::sync::Arc;

use debuginfo::{DebugInfo, Dialect, RegisterSet};
use serde::{Deserialize, Serialize};

pub use self::lines::LineWriter;
use crate::tables::{self, Tables, Text};
use crate::{banks, json};

/// The most text that one nmethod may make. Sharing lets a short stream stand for far more.
pub const MAX_TEXT: usize = 256 << 20;

/// One compiled method.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Nmethod {
    /// `holder.name(descriptor)`. A method may have been compiled several times.
    pub name: String,
    /// The tier: 1 to 3 are C1, and 4 is C2.
    pub level: u8,
    /// -1 unless the code is entered by on-stack replacement.
    pub entry_bci: i32,
    pub info: DebugInfo,
}

#[derive(Serialize, Deserialize)]
struct File<'a> {
    jdk: Option<u32>,
    arch: Option<String>,
    #[serde(borrow)]
    nmethods: Vec<Entry<'a>>,
}

#[derive(Serialize, Deserialize)]
struct Entry<'a> {
    #[serde(borrow)]
    name: Text<'a>,
    #[serde(default)]
    level: u8,
    entry_bci: Option<i32>,
    scopes_pcs: Text<'a>,
    scopes_data: Text<'a>,
    metadata: Vec<Option<Text<'a>>>,
    #[serde(default)]
    oops: Vec<Option<Text<'a>>>,
}

/// A dump whose nmethods have yet to be unpacked, so that one that is damaged spoils no other.
pub struct Dump<'a> {
    pub dialect: Dialect,
    pub registers: Arc<RegisterSet>,
    entries: Vec<(Text<'a>, u8, i32, Tables<'a>)>,
}

impl<'a> Dump<'a> {
    /// Reads the JSON. `jdk` and `arch` override what it says.
    pub fn parse(bytes: &'a [u8], jdk: Option<u32>, arch: Option<&str>) -> Result<Dump<'a>, String> {
        let file: File<'a> = json::parse(bytes)?;
        let dialect = tables::dialect(jdk.or(file.jdk).ok_or("the file does not say which \"jdk\" it is from")?)?;
        let registers = banks::named(arch.or(file.arch.as_deref()).unwrap_or("x86_64"), dialect)?.into();
        let split = |Entry { name, level, entry_bci, scopes_pcs, scopes_data, metadata, oops }| {
            (name, level, entry_bci.unwrap_or(-1), Tables { scopes_pcs, scopes_data, metadata, oops })
        };
        Ok(Dump { dialect, registers, entries: file.nmethods.into_iter().map(split).collect() })
    }

    /// A dump of one piece of code.
    pub fn of(name: &'a str, info: &DebugInfo) -> Dump<'a> {
        let entries = vec![(Text(name.into()), 0, -1, Tables::of(info))];
        Dump { dialect: info.dialect, registers: Arc::clone(&info.registers), entries }
    }

    /// The names of the nmethods, in the file's order.
    pub fn names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.entries.iter().map(|(name, ..)| &*name.0)
    }

    /// Unpacks the nmethod that has the name at `index` of [`Self::names`].
    pub fn nmethod(&self, index: usize) -> Result<Nmethod, String> {
        let (name, level, entry_bci, tables) = &self.entries[index];
        let info = tables.decode(self.dialect, Arc::clone(&self.registers))?;
        Ok(Nmethod { name: name.0.to_string(), level: *level, entry_bci: *entry_bci, info })
    }
}

/// Reads a whole dump.
pub fn parse(bytes: &[u8]) -> Result<Vec<Nmethod>, String> {
    let dump = Dump::parse(bytes, None, None)?;
    let unpack = |(index, name)| dump.nmethod(index).map_err(|why| format!("nmethod {index} ({name}): {why}"));
    dump.names().enumerate().map(unpack).collect()
}

/// The dump of `nmethods`, which all come from one JVM.
pub fn to_json(nmethods: &[Nmethod]) -> String {
    let entry = |nmethod: &Nmethod| {
        let Tables { scopes_pcs, scopes_data, metadata, oops } = Tables::of(&nmethod.info);
        let (name, entry_bci) = (Text(nmethod.name.clone().into()), Some(nmethod.entry_bci));
        Entry { name, level: nmethod.level, entry_bci, scopes_pcs, scopes_data, metadata, oops }
    };
    let info = nmethods.first().map(|nmethod| &nmethod.info);
    let file = File {
        jdk: Some(info.map_or(Dialect::JDK17, |info| info.dialect).jdk()),
        arch: info.map(|info| info.registers.name.clone()),
        nmethods: nmethods.iter().map(entry).collect(),
    };
    serde_json::to_string(&file).expect("every key is a string") + "\n"
}
