//! Small pieces of English.

use std::fmt::Display;

/// `1 lane`, `2 lanes`, `1,000 lanes`.
pub fn count(number: impl TryInto<u64>, noun: &str) -> String {
    let number = number.try_into().unwrap_or(0);
    let plural = if noun.ends_with("ch") { "es" } else { "s" };
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { plural })
}

/// A number with commas between its thousands.
pub fn grouped(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// `a`, `a and b`, `a, b and c`; a long list ends in `and 7 more`.
pub fn list(items: &[impl Display]) -> String {
    const NAMED: usize = 5;
    let mut words: Vec<_> = items.iter().take(NAMED + 1).map(ToString::to_string).collect();
    if items.len() > NAMED + 1 {
        words[NAMED] = format!("{} more", items.len() - NAMED);
    }
    match words.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => words.concat(),
    }
}

/// `text` with `a` or `an` before it.
pub fn a(text: &str) -> String {
    format!("{} {text}", if text.starts_with(['a', 'e', 'i', 'o', 'A', 'E', 'I', 'O']) { "an" } else { "a" })
}

pub fn capitalized(text: &str) -> String {
    let (first, rest) = text.split_at_checked(1).unwrap_or(("", text));
    first.to_ascii_uppercase() + rest
}

/// An error's message as a sentence. One that starts with a file's name is left as it is.
pub fn sentence(message: &str) -> String {
    let first_word = message.split(' ').next().unwrap_or_default();
    let stop = if message.ends_with(['.', '?']) { "" } else { "." };
    if first_word.contains(['.', ':']) { message.to_owned() } else { capitalized(message) + stop }
}

/// A class's name without its package and the classes around it: `Point` for `geo/Shapes$Point`.
pub fn simple_name(class: &str) -> &str {
    let name = class.rsplit(['/', '.']).next().unwrap_or(class);
    let is_named = |inner: &&str| inner.starts_with(char::is_alphabetic) && !name.contains("$$");
    name.rsplit('$').next().filter(is_named).unwrap_or(name)
}

/// Why a record says that its work-item stopped.
pub fn reason_name(word: deopt::ActionAndReason) -> &'static str {
    word.reason().map_or("unknown", deopt::Reason::name)
}

pub fn hex_bytes(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn phrases() {
        assert_eq!([count(1, "lane"), count(1_002_003, "lane")], ["1 lane", "1,002,003 lanes"]);
        assert_eq!([list(&[1]), list(&[1, 2, 3])], ["1", "1, 2 and 3"]);
        assert_eq!(list(&[1, 2, 3, 4, 5, 6, 7]), "1, 2, 3, 4, 5 and 2 more");
        assert_eq!(["a/B$C", "a/B$1", "a.B"].map(simple_name), ["C", "B$1", "B"]);
        assert_eq!([capitalized("é"), capitalized("it"), capitalized("")], ["é", "It", ""]);
    }
}
