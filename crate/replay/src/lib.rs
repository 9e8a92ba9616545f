//! HotSpot's ciReplay and inline-data files, as far as they record inlining.
//!
//! ```text
//! compile METHOD ENTRY_BCI LEVEL [inline COUNT (DEPTH BCI [LATE] METHOD)...]      METHOD = HOLDER NAME DESCRIPTOR
//! ```
//!
//! The list is the inline tree in pre-order, and starts with the root.

mod read;
mod tree;

use std::fmt;

use debuginfo::MethodName;
use serde::{Serialize, Serializer, ser::SerializeStruct};

pub use read::{ReplayError, parse};
pub use tree::{Side, TreeLine, compare, draw};

/// The `entry_bci` of a compilation that starts at the method's beginning, and the `bci` of a tree's root.
pub const INVOCATION_ENTRY: i32 = -1;
/// C2's `comp_level`. Only C2 replays inlining.
pub const OPTIMIZING_LEVEL: i32 = 4;

/// One `compile` command. It prints as a line that JDK 8 to 25 read, without the line's end.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Record {
    #[serde(flatten, serialize_with = "method_fields")]
    pub method: MethodName,
    /// For an OSR compilation, the loop's header.
    pub entry_bci: i32,
    pub comp_level: i32,
    /// Empty for C1.
    pub inlines: Vec<Inline>,
    /// Its line in the file, from 1.
    #[serde(skip)]
    pub line: usize,
}

/// One inlined call.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Inline {
    pub depth: u32,
    /// The invoke in the caller, which is the nearest earlier entry of the depth above.
    pub bci: i32,
    /// A hidden class's holder may be a locator, from `@` to `;`.
    #[serde(flatten, serialize_with = "method_fields")]
    pub method: MethodName,
    /// It was inlined after parsing.
    #[serde(skip)]
    pub late: bool,
}

/// Whether `holder` is a class that the JVM made for a lambda or a method handle, whose name differs between runs.
pub fn is_hidden(holder: &str) -> bool {
    holder.starts_with('@') || holder.contains("$$Lambda") || holder.starts_with("java/lang/invoke/LambdaForm$")
}

fn method_fields<S: Serializer>(method: &MethodName, serializer: S) -> Result<S::Ok, S::Error> {
    let mut fields = serializer.serialize_struct("Method", 3)?;
    fields.serialize_field("holder", &method.class)?;
    fields.serialize_field("name", &method.name)?;
    fields.serialize_field("signature", &method.descriptor)?;
    fields.end()
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("compile")?;
        write_method(f, &self.method)?;
        write!(f, " {} {}", self.entry_bci, self.comp_level)?;
        if !self.inlines.is_empty() {
            write!(f, " inline {}", self.inlines.len())?;
        }
        self.inlines.iter().try_for_each(|inline| {
            write!(f, " {} {}", inline.depth, inline.bci)?;
            write_method(f, &inline.method)
        })
    }
}

fn write_method(f: &mut fmt::Formatter<'_>, method: &MethodName) -> fmt::Result {
    let holder = if method.class.starts_with('@') { method.class.split(' ').collect() } else { vec![&*method.class] };
    for name in holder.into_iter().chain([&*method.name, &method.descriptor]) {
        f.write_str(" ")?;
        // HotSpot leaves a space, a quote and a backslash as they are, and then cannot read them.
        for unit in name.encode_utf16() {
            match u8::try_from(unit) {
                Ok(byte) if byte.is_ascii_graphic() && !b"\"\\".contains(&byte) => write!(f, "{}", char::from(byte)),
                _ => write!(f, "\\u{unit:04x}"),
            }?;
        }
    }
    Ok(())
}
