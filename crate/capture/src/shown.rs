//! A value with what it refers to, as a tree that prints as text or as JSON.

use std::fmt::{self, Write};

use bytecode::java_number_text;
use debuginfo::ObjectId;
use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::json::java_name_of;

/// What an [`crate::Inspector`] found.
#[derive(Clone, Debug, PartialEq)]
pub enum Shown {
    /// The compiler kept no value.
    Dead,
    Unreadable,
    Null,
    Boolean(bool),
    Char(u16),
    Integer(i64),
    Float(f32),
    Double(f64),
    /// The start of a string of `length` UTF-16 units.
    String {
        units: Vec<u16>,
        length: u32,
    },
    /// A reference to something that is not at hand.
    Address(u64),
    /// An object of which only a description is known.
    Described(String),
    /// `class` is an internal name.
    Object {
        class: String,
        identity: Identity,
        members: Members,
    },
}

/// What tells one object from another.
#[derive(Copy, Clone, Debug, PartialEq, Eq)]
pub enum Identity {
    Address(u64),
    /// The object exists only in debug information.
    ScalarReplaced(ObjectId),
}

/// What is inside an object.
#[derive(Clone, Debug, PartialEq)]
pub enum Members {
    Fields(Vec<(String, Shown)>),
    /// An instance that lies too deep, or inside itself.
    Omitted,
    /// The first elements of an array.
    Elements {
        length: u32,
        first: Vec<Shown>,
    },
}

/// A literal as Java would spell it, between two of `quote`.
fn write_literal(f: &mut fmt::Formatter<'_>, units: &[u16], quote: char) -> fmt::Result {
    f.write_char(quote)?;
    for letter in char::decode_utf16(units.iter().copied()) {
        match letter {
            Ok(letter) if letter == quote || letter == '\\' => write!(f, "\\{letter}"),
            Ok(letter @ ('\n' | '\r' | '\t')) => write!(f, "{}", letter.escape_default()),
            Ok(letter) if letter.is_control() => write!(f, "\\u{:04x}", u32::from(letter)),
            Ok(letter) => f.write_char(letter),
            Err(lone) => write!(f, "\\u{:04x}", lone.unpaired_surrogate()),
        }?;
    }
    f.write_char(quote)
}

fn write_list<T>(
    f: &mut fmt::Formatter<'_>,
    items: &[T],
    has_more: bool,
    write: impl Fn(&mut fmt::Formatter<'_>, &T) -> fmt::Result,
) -> fmt::Result {
    f.write_str(" {")?;
    for (index, item) in items.iter().enumerate() {
        f.write_str(if index == 0 { "" } else { ", " })?;
        write(f, item)?;
    }
    f.write_str(if has_more { ", ...}" } else { "}" })
}

impl fmt::Display for Shown {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Dead => f.write_str("optimized out"),
            Self::Unreadable => f.write_str("unreadable"),
            Self::Null => f.write_str("null"),
            Self::Boolean(truth) => write!(f, "{truth}"),
            Self::Char(unit) => write_literal(f, &[*unit], '\''),
            Self::Integer(number) => write!(f, "{number}"),
            Self::Float(number) => f.write_str(&java_number_text(*number)),
            Self::Double(number) => f.write_str(&java_number_text(*number)),
            Self::String { units, length } => {
                write_literal(f, units, '"')?;
                if units.len() < *length as usize { write!(f, "... ({length} chars)") } else { Ok(()) }
            }
            Self::Address(address) => write!(f, "ref {address:#x}"),
            Self::Described(text) => f.write_str(text),
            Self::Object { class, identity, members } => {
                let name = java_name_of(class);
                match members {
                    Members::Elements { length, .. } => f.write_str(&name.replacen("[]", &format!("[{length}]"), 1))?,
                    _ => f.write_str(&name)?,
                }
                match identity {
                    Identity::Address(address) => write!(f, "@{address:#x}")?,
                    Identity::ScalarReplaced(id) => write!(f, " (scalar replaced, {id})")?,
                }
                match members {
                    Members::Fields(fields) => write_list(f, fields, false, |f, (name, it)| write!(f, "{name} = {it}")),
                    Members::Elements { length, first } if !first.is_empty() => {
                        write_list(f, first, first.len() < *length as usize, |f, element| write!(f, "{element}"))
                    }
                    _ => Ok(()),
                }
            }
        }
    }
}

/// Pairs as a JSON object, in their order.
pub fn as_map<S: Serializer, V: Serialize>(pairs: &[(String, V)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(pairs.iter().map(|(name, value)| (name, value)))
}

#[derive(serde::Serialize)]
struct Fields<'a>(#[serde(serialize_with = "as_map")] &'a [(String, Shown)]);

impl Serialize for Shown {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Null => serializer.serialize_none(),
            Self::Boolean(truth) => truth.serialize(serializer),
            Self::Char(unit) => unit.serialize(serializer),
            Self::Integer(number) => number.serialize(serializer),
            Self::Float(number) if number.is_finite() => number.serialize(serializer),
            Self::Double(number) if number.is_finite() => number.serialize(serializer),
            Self::Float(_) | Self::Double(_) => serializer.collect_str(self),
            Self::String { units, length }
                if units.len() == *length as usize
                    && let Ok(text) = String::from_utf16(units) =>
            {
                text.serialize(serializer)
            }
            Self::Object { identity: Identity::Address(_), members: Members::Elements { length, first }, .. }
                if first.len() == *length as usize =>
            {
                first.serialize(serializer)
            }
            _ => {
                let mut map = serializer.serialize_map(None)?;
                self.write_entries(&mut map)?;
                map.end()
            }
        }
    }
}

impl Shown {
    fn write_entries<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error> {
        match self {
            Self::String { units, length } => {
                map.serialize_entry("class", "java.lang.String")?;
                map.serialize_entry("length", length)?;
                // Many JSON readers refuse a lone surrogate.
                match String::from_utf16(units) {
                    Ok(text) => map.serialize_entry("start", &text),
                    Err(_) => map.serialize_entry("units", units),
                }
            }
            Self::Address(address) => map.serialize_entry("address", &format!("{address:#x}")),
            Self::Described(text) => map.serialize_entry("description", text),
            Self::Object { class, identity, members } => {
                let binary_name = class.replace('/', ".");
                map.serialize_entry("class", &binary_name)?;
                if let Identity::ScalarReplaced(_) = identity {
                    map.serialize_entry("scalar_replaced", &true)?;
                }
                match (members, identity) {
                    (Members::Fields(fields), _) => map.serialize_entry("fields", &Fields(fields)),
                    (Members::Elements { length, first }, _) => {
                        if first.len() < *length as usize {
                            map.serialize_entry("length", length)?;
                        }
                        map.serialize_entry("elements", first)
                    }
                    (Members::Omitted, &Identity::Address(address)) => Self::Address(address).write_entries(map),
                    (Members::Omitted, Identity::ScalarReplaced(id)) => map.serialize_entry("id", &id.0),
                }
            }
            _ => map.serialize_entry("unavailable", &self.to_string()),
        }
    }
}
