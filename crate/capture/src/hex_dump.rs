//! Turns the text that `xxd`, `hexdump`, `od` and gdb's `x` print back into a buffer's bytes.

use deopt::Header;

use crate::json::without_bom;

/// The most bytes that the `*` lines of a dump may expand it to.
const MAX_EXPANDED: u64 = 256 << 20;

/// The buffer in `file`, which is either its bytes or a dump of them. A header has zero bytes, and text has none.
pub fn raw_bytes(file: Vec<u8>) -> Result<Vec<u8>, String> {
    let Some(text) = str::from_utf8(without_bom(&file)).ok().filter(|text| !text.is_empty() && !text.contains('\0'))
    else {
        return Ok(file);
    };
    let text = &without_colours(text);
    let bytes = parse(text, false)?;
    // Nothing in its output tells `xxd -e` from `xxd -g4`, but only one reading gives a possible span.
    let swapped = || parse(text, true).ok().filter(|swapped| Header::parse(swapped).is_ok());
    Ok(if Header::parse(&bytes).is_ok() { bytes } else { swapped().unwrap_or(bytes) })
}

/// Drops the escape sequences with which gdb and xxd colour their output.
fn without_colours(text: &str) -> String {
    let mut pieces = text.split("\x1b[");
    let first = pieces.next();
    let after_sequence =
        |piece| str::split_once(piece, |letter: char| letter.is_ascii_alphabetic()).map(|(_, rest)| rest);
    first.into_iter().chain(pieces.filter_map(after_sequence)).collect()
}

/// The data on a line that may start with prompts, as it does when a debugger reads its commands from a pipe. What
/// follows a prompt is otherwise a command, even if it looks like hex.
fn after_prompts(line: &str) -> &str {
    let mut rest = line;
    while let Some((_, after)) = [("(", ")"), ("--Type", "paging--"), ("---Type", "quit---")]
        .iter()
        .find_map(|(start, end)| rest.strip_prefix(start)?.split_once(end))
    {
        rest = after.trim_start();
    }
    if rest.len() == line.len() || rest.starts_with("0x") { rest } else { "" }
}

/// One line of a dump.
struct Row<'a> {
    address: Option<u64>,
    /// Hex numbers with white space between them.
    groups: &'a str,
    /// Each group is a little-endian number rather than bytes in memory order.
    little_endian: bool,
    /// What each group starts with.
    prefix: &'static str,
}

fn is_hex(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_hexdigit())
}

impl<'a> Row<'a> {
    /// `None` for a line that is not data, such as a debugger's prompt.
    fn of(line: &'a str, follows_addresses: bool, swap_xxd: bool) -> Option<Row<'a>> {
        let (first, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let number = |digits: &str| u64::from_str_radix(digits, 16).ok();
        if let Some(digits) = first.strip_prefix("0x") {
            // gdb: `0x7000 <symbol+16>:\t0x01\t0x02`.
            let address = number(digits.trim_end_matches(':'));
            let groups = if first.ends_with(':') { rest } else { rest.rsplit_once(">:")?.1 };
            let groups = groups.split("Cannot access").next()?;
            Some(Row { address: Some(address?), groups, little_endian: true, prefix: "0x" })
        } else if let Some(digits) = first.strip_suffix(':') {
            // xxd: two spaces end the numbers, and the characters follow.
            let groups = rest.trim_start().split("  ").next()?;
            Some(Row { address: Some(number(digits)?), groups, little_endian: swap_xxd, prefix: "" })
        } else if !is_hex(first) {
            None
        } else if first.len() <= 2 || rest.is_empty() && !follows_addresses {
            Some(Row { address: None, groups: line, little_endian: false, prefix: "" })
        } else {
            // hexdump and od: the characters, if any, are in brackets.
            Some(Row {
                address: Some(number(first)?),
                groups: rest.split(['|', '>']).next()?,
                little_endian: true,
                prefix: "",
            })
        }
    }

    fn append_to(&self, bytes: &mut Vec<u8>) -> Result<(), String> {
        for group in self.groups.split_whitespace() {
            let digits = group.strip_prefix(self.prefix).filter(|digits| is_hex(digits) && digits.len() % 2 == 0);
            let digits = digits
                .ok_or_else(|| format!("{:?} is not whole bytes in hex", &group[..group.floor_char_boundary(20)]))?;
            let start = bytes.len();
            let pairs = (0..digits.len()).step_by(2).filter_map(|at| u8::from_str_radix(&digits[at..at + 2], 16).ok());
            bytes.extend(pairs);
            if self.little_endian {
                bytes[start..].reverse();
            }
        }
        Ok(())
    }
}

fn parse(text: &str, swap_xxd: bool) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    let (mut base, mut last_row, mut repeats) = (None, 0..0, false);
    for (number, line) in (1..).zip(text.lines().map(str::trim).map(after_prompts)) {
        let fail = |why: String| format!("hex dump, line {number}: {why}");
        repeats |= line == "*";
        let Some(row) = Row::of(line, base.is_some(), swap_xxd) else { continue };
        if let Some(address) = row.address {
            let offset = address.wrapping_sub(*base.get_or_insert(address));
            if std::mem::take(&mut repeats) && !last_row.is_empty() {
                if offset > MAX_EXPANDED {
                    return Err(fail(format!("`*` may expand a dump to {} MB at most", MAX_EXPANDED >> 20)));
                }
                while (bytes.len() as u64) < offset {
                    bytes.extend_from_within(last_row.clone());
                }
            }
            if offset != bytes.len() as u64 {
                let expected = address.wrapping_sub(offset).wrapping_add(bytes.len() as u64);
                let why = format!("the address is {address:#x}, but the line before ends at {expected:#x}");
                return Err(fail(why + "; a dump has no gaps, and its addresses are in hex"));
            }
        }
        let start = bytes.len();
        row.append_to(&mut bytes).map_err(fail)?;
        last_row = start..bytes.len();
    }
    let no_data = "this is text, but not a hex dump; give a raw buffer, or the output of xxd or of gdb's x/NNxb";
    if bytes.is_empty() { Err(no_data.to_owned()) } else { Ok(bytes) }
}
