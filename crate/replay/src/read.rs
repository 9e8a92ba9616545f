//! Reads the `compile` commands of a file, and passes over the others.

use debuginfo::MethodName;

use crate::{Inline, OPTIMIZING_LEVEL, Record};

/// The commands that restore classes and profiles.
const OTHER_COMMANDS: [&str; 7] =
    ["version", "JvmtiExport", "instanceKlass", "ciInstanceKlass", "staticfield", "ciMethod", "ciMethodData"];

/// What is wrong with a file, and where. Both count from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{line}:{column}: {cause}")]
pub struct ReplayError {
    pub line: usize,
    pub column: usize,
    pub cause: String,
}

/// The records of a replay file, an inline file, or several of them joined. There is at least one.
pub fn parse(text: &str) -> Result<Vec<Record>, ReplayError> {
    let (mut records, mut number) = (Vec::new(), 0);
    for line in text.lines().flat_map(|line| line.split_terminator('\r').chain(line.is_empty().then_some(""))) {
        number += 1;
        let mut tokens = Tokens::new(line.trim_start_matches('\u{feff}'), number);
        match tokens.next() {
            Some("compile") => records.push(tokens.record()?),
            // JDK 11 and 17 leave out the line's end after a string.
            Some("staticfield") => {
                let glued = line.rsplit_once("\"compile ").map(|(_, rest)| Tokens::new(rest, number).record());
                records.extend(glued.and_then(Result::ok));
            }
            Some(word) if !word.starts_with('#') && !OTHER_COMMANDS.contains(&word) => {
                return Err(tokens.error(match word.parse::<i32>() {
                    Ok(_) => "a compile command must be on one line; join this line to the one before".to_owned(),
                    _ if line.contains('\0') => "this is not ASCII or UTF-8 text; save the file as UTF-8".to_owned(),
                    _ => format!("{:?} is no command of a replay file", word.chars().take(40).collect::<String>()),
                }));
            }
            _ => {}
        }
    }
    if records.is_empty() {
        let cause = "there is no compile command; HotSpot writes it last, so the file may be cut short".to_owned();
        return Err(ReplayError { line: number.max(1), column: 1, cause });
    }
    Ok(records)
}

#[derive(Copy, Clone)]
struct Tokens<'a> {
    line: &'a str,
    number: usize,
    /// Where the last token starts.
    start: usize,
    end: usize,
}

impl<'a> Tokens<'a> {
    fn new(line: &'a str, number: usize) -> Self {
        Tokens { line, number, start: 0, end: 0 }
    }

    /// A word, or what stands between two quotes.
    fn next(&mut self) -> Option<&'a str> {
        let rest = self.line[self.end..].trim_start();
        self.start = self.line.len() - rest.len();
        let quoted = rest.strip_prefix('"').and_then(|rest| rest.split_once('"')).map(|(name, _)| name);
        let token = quoted.or_else(|| rest.split_whitespace().next())?;
        self.end = self.start + token.len() + if quoted.is_some() { 2 } else { 0 };
        Some(token)
    }

    fn peek(mut self) -> Option<&'a str> {
        self.next().filter(|token| !token.starts_with('#'))
    }

    fn error(&self, cause: String) -> ReplayError {
        ReplayError { line: self.number, column: self.line[..self.start].chars().count() + 1, cause }
    }

    fn expect<T>(&mut self, what: &str, read: impl FnOnce(&'a str) -> Option<T>) -> Result<T, ReplayError> {
        let token = self.next().ok_or_else(|| self.error(format!("the line ends where {what} should be")))?;
        read(token).ok_or_else(|| self.error(format!("expected {what}, but found {token:.60}")))
    }

    fn method(&mut self) -> Result<MethodName, ReplayError> {
        let mut class = self.expect("a class", unescape)?;
        while class.starts_with('@') && !class.ends_with(" ;") {
            class.extend([" ".to_owned(), self.expect("the ; that ends a hidden class", unescape)?]);
        }
        let name = self.expect("a method's name", unescape)?;
        let is_descriptor = |text: &String| text.starts_with('(') && text.contains(')');
        let descriptor = self.expect("a descriptor, such as (I)V", |token| unescape(token).filter(is_descriptor))?;
        Ok(MethodName { class, name, descriptor })
    }

    fn record(&mut self) -> Result<Record, ReplayError> {
        let (method, entry_bci) = (self.method()?, self.expect("the entry bci", integer)?);
        let comp_level = self.optional_integer().unwrap_or(OPTIMIZING_LEVEL);
        let mut inlines = Vec::new();
        if self.peek().is_some() {
            self.expect("the word inline", |token| (token == "inline").then_some(()))?;
            let count = self.expect("the number of entries", |token| usize::try_from(integer(token)?).ok())?;
            let at_count = *self;
            while self.peek().is_some() {
                inlines.push(self.inline()?);
            }
            if inlines.len() != count {
                let found = inlines.len();
                return Err(
                    at_count.error(format!("the count is {count}, but {found} entries follow, the root included"))
                );
            }
        }
        Ok(Record { method, entry_bci, comp_level, inlines, line: self.number })
    }

    fn inline(&mut self) -> Result<Inline, ReplayError> {
        let depth = self.expect("a depth", |token| u16::try_from(integer(token)?).ok())?.into();
        let bci = self.expect("a bci", integer)?;
        // Version 2 adds this field. No class is called by a number, so joined files of both versions read right.
        let late = self.optional_integer().is_some_and(|late| late != 0);
        Ok(Inline { depth, bci, late, method: self.method()? })
    }

    fn optional_integer(&mut self) -> Option<i32> {
        let value = self.peek().and_then(integer)?;
        self.next();
        Some(value)
    }
}

/// As C's `%i` reads it.
fn integer(token: &str) -> Option<i32> {
    let (sign, digits) = token.strip_prefix('-').map_or((1, token), |digits| (-1, digits));
    let radix = if digits.starts_with('0') { 8 } else { 10 };
    let (digits, radix) = digits.strip_prefix("0x").map_or((digits, radix), |digits| (digits, 16));
    i32::try_from(sign * i64::from(u32::from_str_radix(digits, radix).ok()?)).ok()
}

fn unescape(token: &str) -> Option<String> {
    let mut parts = token.split('\\');
    let mut units: Vec<_> = parts.next()?.encode_utf16().collect();
    for part in parts {
        let (unit, rest) = match part.split_at_checked(1)? {
            ("u", rest) => (u16::from_str_radix(rest.get(..4)?, 16).ok()?, &rest[4..]),
            (letter, rest) => ([9, 10, 12, 13]["tnfr".find(letter)?], rest),
        };
        units.push(unit);
        units.extend(rest.encode_utf16());
    }
    Some(String::from_utf16_lossy(&units))
}
