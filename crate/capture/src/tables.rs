//! An nmethod's four tables as JSON has them: two in base64, and two as lists that start with a null.

use std::borrow::Cow;
use std::sync::Arc;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use debuginfo::{DebugInfo, Dialect, MethodName, Oop, RegisterSet};
use serde::{Deserialize, Serialize};

use crate::json::parse_number;

/// A string that stays in the file's bytes unless it has escapes.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Text<'a>(#[serde(borrow)] pub Cow<'a, str>);

pub(crate) struct Tables<'a> {
    pub scopes_pcs: Text<'a>,
    pub scopes_data: Text<'a>,
    pub metadata: Vec<Option<Text<'a>>>,
    pub oops: Vec<Option<Text<'a>>>,
}

/// The dialect of a release, or an error that says which are known.
pub(crate) fn dialect(jdk: u32) -> Result<Dialect, String> {
    let (first, last) = Dialect::RELEASES.into_inner();
    Dialect::of_jdk(jdk).ok_or_else(|| format!("JDK {jdk} is not supported; JDK {first} to {last} are"))
}

/// The inverse of [`Oop`]'s `Display`.
fn parse_oop(text: &str) -> Oop {
    let known = text.split_once(' ').and_then(|(kind, rest)| match kind {
        "class" => Some(Oop::Mirror(rest.to_owned())),
        "handle" => parse_number(rest).map(Oop::Handle),
        "address" => parse_number(rest).map(Oop::Address),
        _ => None,
    });
    known.unwrap_or_else(|| Oop::Described(text.to_owned()))
}

fn from_index_one<T>(key: &str, list: &[Option<Text<'_>>], parse: fn(&str) -> T) -> Result<Vec<T>, String> {
    if let Some(Some(_)) = list.first() {
        return Err(format!("{key}[0] must be null, because the stream counts from 1"));
    }
    Ok(list.iter().skip(1).map(|entry| parse(entry.as_ref().map_or("", |text| &text.0))).collect())
}

fn with_leading_null(entries: &[impl ToString]) -> Vec<Option<Text<'static>>> {
    let texts = [String::new()].into_iter().chain(entries.iter().map(ToString::to_string));
    texts.map(|text| (!text.is_empty()).then(|| Text(text.into()))).collect()
}

impl Tables<'_> {
    pub fn of(info: &DebugInfo) -> Tables<'static> {
        Tables {
            scopes_pcs: Text(BASE64_STANDARD.encode(&info.scopes_pcs).into()),
            scopes_data: Text(BASE64_STANDARD.encode(&info.scopes_data).into()),
            metadata: with_leading_null(&info.metadata),
            oops: with_leading_null(&info.oops),
        }
    }

    pub fn decode(&self, dialect: Dialect, registers: Arc<RegisterSet>) -> Result<DebugInfo, String> {
        self.decode_with(dialect, registers, MethodName::parse, parse_oop)
    }

    /// The tables with blanks for methods and oops, whose names take longer to unpack than the stream does to decode.
    pub fn decode_unnamed(&self, dialect: Dialect, registers: Arc<RegisterSet>) -> Result<DebugInfo, String> {
        self.decode_with(dialect, registers, |_| MethodName::default(), |_| Oop::Address(0))
    }

    fn decode_with(
        &self,
        dialect: Dialect,
        registers: Arc<RegisterSet>,
        method: fn(&str) -> MethodName,
        oop: fn(&str) -> Oop,
    ) -> Result<DebugInfo, String> {
        let bytes = |key, text: &Text<'_>| {
            BASE64_STANDARD.decode(&*text.0).map_err(|error| format!("{key} is not base64: {error}"))
        };
        Ok(DebugInfo {
            dialect,
            registers,
            scopes_pcs: bytes("scopes_pcs", &self.scopes_pcs)?,
            scopes_data: bytes("scopes_data", &self.scopes_data)?,
            metadata: from_index_one("metadata", &self.metadata, method)?,
            oops: from_index_one("oops", &self.oops, oop)?,
        })
    }
}
