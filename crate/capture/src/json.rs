//! Spellings that this crate's JSON files share.

use bytecode::{BasicType, descriptor};
use serde::{Deserialize, Deserializer, Serializer, de};

/// `bytes` without the byte-order mark that some editors write.
pub(crate) fn without_bom(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)
}

/// Reads a JSON file. The error names the line and the column.
pub(crate) fn parse<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Result<T, String> {
    let text = str::from_utf8(without_bom(bytes)).map_err(|error| format!("this is not JSON text: {error}"))?;
    serde_json::from_str(text).map_err(|error| error.to_string())
}

pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Reads `0x` and hex digits, or decimal digits.
pub(crate) fn parse_number(text: &str) -> Option<u64> {
    text.strip_prefix("0x").map_or_else(|| text.parse().ok(), |digits| u64::from_str_radix(digits, 16).ok())
}

/// An address is a string, because many JSON readers round large numbers.
pub(crate) mod address {
    use super::*;

    pub fn serialize<S: Serializer>(address: &u64, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&format_args!("{address:#x}"))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u64, D::Error> {
        let text = String::deserialize(deserializer)?;
        parse_number(&text).ok_or_else(|| de::Error::custom(format!("{text:?} is not an address such as \"0x7000\"")))
    }
}

/// The descriptor of a type that is spelled as in Java: `int`, `long[]`, `java.lang.String`.
pub(crate) fn descriptor_of(java_name: &str) -> String {
    use BasicType::{Boolean, Byte, Char, Double, Float, Int, Long, Short};
    let element = java_name.trim_end_matches("[]");
    let primitive = [Boolean, Byte, Char, Short, Int, Long, Float, Double].into_iter().find(|ty| ty.name() == element);
    let class = || descriptor::of_class(&element.replace('.', "/"));
    "[".repeat((java_name.len() - element.len()) / 2) + &primitive.map_or_else(class, |ty| ty.descriptor().to_owned())
}

/// The internal name of a class or array type that is spelled as in Java.
pub(crate) fn internal_name_of(java_name: &str) -> String {
    if java_name.ends_with("[]") { descriptor_of(java_name) } else { java_name.replace('.', "/") }
}

/// The inverse of [`internal_name_of`].
pub(crate) fn java_name_of(internal_name: &str) -> String {
    descriptor::java_name(&descriptor::of_class(internal_name))
}
