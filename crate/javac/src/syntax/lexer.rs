//! Text to tokens. Unicode escapes are replaced as characters are read, so offsets stay those of the file.

use bumpalo::Bump;

use super::token::{Payload, Tok, Token};
use crate::source::Span;

/// Stands for the current character at the end of the text.
const END: u32 = u32::MAX;

/// The tokens of a file, which end with `Eof`, and the errors among them in order of position.
pub struct Lexed<'a> {
    pub tokens: Vec<Token<'a>>,
    pub errors: Vec<(Span, String)>,
}

/// Splits `text` into tokens.
pub fn lex<'a>(text: &'a str, arena: &'a Bump) -> Lexed<'a> {
    let next = if text.starts_with('\u{feff}') { 3 } else { 0 };
    let cursor = Cursor { unit: 0, pos: next, next, after_backslash: false };
    let mut lexer = Lexer { text, arena, cursor, errors: Vec::new() };
    lexer.bump();
    let mut tokens: Vec<Token> = Vec::with_capacity(text.len() / 5);
    let mut open_parens = Vec::new();
    loop {
        let token = lexer.token();
        match token.kind {
            Tok::LParen => open_parens.push(tokens.len()),
            Tok::RParen => {
                if let Some(open) = open_parens.pop() {
                    tokens[open].payload = Payload::ClosedAt(tokens.len() as u32);
                }
            }
            _ => {}
        }
        tokens.push(token);
        if token.kind == Tok::Eof {
            return Lexed { tokens, errors: lexer.errors };
        }
    }
}

#[derive(Copy, Clone)]
struct Cursor {
    /// The current code point; an escape can make it half of a surrogate pair.
    unit: u32,
    pos: usize,
    next: usize,
    /// Whether the current character is a backslash that keeps the next one from starting a Unicode escape.
    after_backslash: bool,
}

struct Lexer<'a> {
    text: &'a str,
    arena: &'a Bump,
    cursor: Cursor,
    errors: Vec<(Span, String)>,
}

impl<'a> Lexer<'a> {
    #[inline]
    fn bump(&mut self) {
        let pos = self.cursor.next;
        match self.text.as_bytes().get(pos) {
            Some(&byte) if byte.is_ascii() && byte != b'\\' => {
                self.cursor = Cursor { unit: byte.into(), pos, next: pos + 1, after_backslash: false };
            }
            _ => self.bump_unusual(pos),
        }
    }

    fn bump_unusual(&mut self, pos: usize) {
        let rest = &self.text[pos..];
        let escapable = !self.cursor.after_backslash;
        self.cursor = match rest.chars().next() {
            None => Cursor { unit: END, pos, next: pos, after_backslash: false },
            Some(c) => {
                Cursor { unit: c.into(), pos, next: pos + c.len_utf8(), after_backslash: c == '\\' && escapable }
            }
        };
        if escapable && rest.starts_with("\\u") {
            let digits = rest[1..].trim_start_matches('u');
            let digits_at = self.text.len() - digits.len();
            let hex = digits.get(..4).filter(|hex| hex.bytes().all(|byte| byte.is_ascii_hexdigit()));
            let (unit, next) = match hex.and_then(|hex| u32::from_str_radix(hex, 16).ok()) {
                Some(unit) => (unit, digits_at + 4),
                None => {
                    self.error(pos, "illegal unicode escape");
                    ('u'.into(), digits_at)
                }
            };
            self.cursor = Cursor { unit, pos, next, after_backslash: false };
        }
    }

    /// The current character, with U+FFFD for half a surrogate pair and for the end of the text.
    fn ch(&self) -> char {
        char::from_u32(self.cursor.unit).unwrap_or(char::REPLACEMENT_CHARACTER)
    }

    fn at_end(&self) -> bool {
        self.cursor.unit == END
    }

    fn at_line_end(&self) -> bool {
        matches!(self.ch(), '\n' | '\r') || self.at_end()
    }

    fn eat(&mut self, expected: char) -> bool {
        let found = self.ch() == expected;
        if found {
            self.bump();
        }
        found
    }

    fn eat_all(&mut self, expected: &str) -> bool {
        let saved = self.cursor;
        let found = expected.chars().all(|c| self.eat(c));
        if !found {
            self.cursor = saved;
        }
        found
    }

    fn error(&mut self, at: usize, message: impl Into<String>) {
        let end = self.cursor.pos.max(self.text.ceil_char_boundary(at + 1));
        self.errors.push((Span::new(at as u32, end as u32), message.into()));
    }

    fn token(&mut self) -> Token<'a> {
        loop {
            let start = self.cursor.pos;
            let (kind, payload) = match self.ch() {
                ' ' | '\t' | '\n' | '\r' | '\x0c' => {
                    self.bump();
                    continue;
                }
                _ if self.at_end() => (Tok::Eof, Payload::None),
                '\x1a' if self.cursor.next == self.text.len() => (Tok::Eof, Payload::None),
                '/' if self.skip_comment() => continue,
                '0'..='9' => (Tok::Literal, self.number()),
                '.' if self.text.as_bytes().get(self.cursor.next).is_some_and(u8::is_ascii_digit) => {
                    (Tok::Literal, self.number())
                }
                '"' => (Tok::Literal, self.string()),
                '\'' => (Tok::Literal, self.character()),
                _ if self.at_identifier_part() => self.word(),
                c => match self.symbol() {
                    Some(kind) => (kind, Payload::None),
                    None => {
                        self.bump();
                        let shown = if c.is_ascii_graphic() { c.into() } else { format!("\\u{:04x}", u32::from(c)) };
                        self.error(start, format!("illegal character: '{shown}'"));
                        continue;
                    }
                },
            };
            return Token { kind, span: Span::new(start as u32, self.cursor.pos as u32), payload };
        }
    }

    fn skip_comment(&mut self) -> bool {
        let start = self.cursor.pos;
        if self.eat_all("//") {
            while !self.at_line_end() {
                self.bump();
            }
            return true;
        }
        if !self.eat_all("/*") {
            return false;
        }
        while !self.at_end() {
            if !self.eat('*') {
                self.bump();
            } else if self.eat('/') {
                return true;
            }
        }
        self.error(start, "unclosed comment");
        true
    }

    fn symbol(&mut self) -> Option<Tok> {
        if self.eat_all("...") {
            return Some(Tok::Ellipsis);
        }
        let (mut spelling, mut longest) = ([0; 3], None);
        for length in 1..=3 {
            let Ok(byte) = u8::try_from(self.cursor.unit) else { break };
            spelling[length - 1] = byte;
            let Some(kind) = Tok::symbol(&spelling[..length]) else { break };
            longest = Some(kind);
            self.bump();
        }
        longest
    }

    fn at_identifier_part(&self) -> bool {
        let c = self.ch();
        if c.is_ascii() {
            return c.is_ascii_alphanumeric() || c == '_' || c == '$';
        }
        let currency = matches!(c, '\u{a2}'..='\u{a5}' | '\u{20a0}'..='\u{20c0}');
        // Combining accents, and the blocks of South and South-East Asian scripts, whose words hold marks.
        let mark = matches!(c, '\u{300}'..='\u{36f}' | '\u{900}'..='\u{963}' | '\u{980}'..='\u{eff}' | '\u{203f}');
        c.is_alphanumeric() || currency || mark || matches!(self.cursor.unit, 0xd800..=0xdfff)
    }

    fn word(&mut self) -> (Tok, Payload<'a>) {
        let start = self.cursor;
        while self.at_identifier_part() {
            self.bump();
        }
        let mut word = &self.text[start.pos..self.cursor.pos];
        if word.contains('\\') {
            let mut units = Vec::new();
            self.cursor = start;
            while self.at_identifier_part() {
                self.take(&mut units);
            }
            word = self.arena.alloc_str(&String::from_utf16_lossy(&units));
        }
        (Tok::keyword(word).unwrap_or(Tok::Ident), Payload::Name(word))
    }

    /// Moves the current character to `units`.
    fn take(&mut self, units: &mut Vec<u16>) {
        match u16::try_from(self.cursor.unit) {
            Ok(unit) => units.push(unit),
            Err(_) => units.extend_from_slice(self.ch().encode_utf16(&mut [0; 2])),
        }
        self.bump();
    }

    /// Appends a run of digits to `digits`, leaving out the underscores between them.
    fn digits(&mut self, radix: u32, digits: &mut String) {
        let (before, mut underscore) = (digits.len(), None);
        while self.ch() == '_' || self.ch().is_digit(radix) {
            underscore = (self.ch() == '_').then_some(self.cursor.pos);
            match underscore {
                Some(at) if digits.len() == before => self.error(at, "illegal underscore"),
                Some(_) => {}
                None => digits.push(self.ch()),
            }
            self.bump();
        }
        if let Some(at) = underscore {
            self.error(at, "illegal underscore");
        }
    }

    fn number(&mut self) -> Payload<'a> {
        let start = self.cursor.pos;
        self.number_or_error().unwrap_or_else(|message| {
            self.error(start, message);
            Payload::Malformed
        })
    }

    fn number_or_error(&mut self) -> Result<Payload<'a>, &'static str> {
        let hex = self.eat_all("0x") || self.eat_all("0X");
        let binary = !hex && (self.eat_all("0b") || self.eat_all("0B"));
        let scanned_radix = if hex { 16 } else { 10 };
        let mut digits = String::new();
        self.digits(scanned_radix, &mut digits);
        let whole_digits = digits.len();
        let point = !binary && self.eat('.');
        if point {
            self.digits(scanned_radix, &mut digits);
        }
        if digits.is_empty() {
            return Err(if hex {
                "hexadecimal numbers must contain at least one hexadecimal digit"
            } else {
                "binary numbers must contain at least one binary digit"
            });
        }
        let exponent = self.exponent(if hex { 'p' } else { 'e' })?;
        let suffix = self.ch().to_ascii_lowercase();
        if point || exponent.is_some() || matches!(suffix, 'f' | 'd') {
            if matches!(suffix, 'f' | 'd') {
                self.bump();
            }
            if binary || (hex && exponent.is_none()) {
                return Err("malformed floating-point literal");
            }
            let fraction_digits = (digits.len() - whole_digits) as i64;
            return floating(&digits, fraction_digits, exponent.unwrap_or(0), hex, suffix == 'f');
        }
        let long = self.eat('l') || self.eat('L');
        let radix = match (hex, binary) {
            (true, _) => 16,
            (_, true) => 2,
            _ if digits.len() > 1 && digits.starts_with('0') => 8,
            _ => 10,
        };
        if !digits.chars().all(|digit| digit.is_digit(radix)) {
            return Err(if binary { "illegal digit in a binary literal" } else { "illegal digit in an octal literal" });
        }
        let magnitude = u64::from_str_radix(&digits, radix).map_err(|_| "integer number too large")?;
        Ok(Payload::Integer { magnitude, long, decimal: radix == 10 })
    }

    fn exponent(&mut self, letter: char) -> Result<Option<i64>, &'static str> {
        if !(self.eat(letter) || self.eat(letter.to_ascii_uppercase())) {
            return Ok(None);
        }
        let negative = !self.eat('+') && self.eat('-');
        let mut digits = String::new();
        self.digits(10, &mut digits);
        if digits.is_empty() {
            return Err("malformed floating-point literal");
        }
        let magnitude = i64::from(digits.parse().unwrap_or(i32::MAX));
        Ok(Some(if negative { -magnitude } else { magnitude }))
    }

    /// Moves one character or escape sequence of a literal to `units`.
    fn literal_char(&mut self, units: &mut Vec<u16>) {
        if !self.eat('\\') {
            return self.take(units);
        }
        let escaped = match self.ch() {
            'b' => '\x08',
            't' => '\t',
            'n' => '\n',
            'f' => '\x0c',
            'r' => '\r',
            's' => ' ',
            c @ ('"' | '\'' | '\\') => c,
            first @ '0'..='7' => {
                let mut value = 0;
                for _ in 0..if first <= '3' { 3 } else { 2 } {
                    let Some(digit) = self.ch().to_digit(8) else { break };
                    value = value * 8 + digit as u16;
                    self.bump();
                }
                return units.push(value);
            }
            _ => return self.error(self.cursor.pos, "illegal escape character"),
        };
        units.push(escaped as u16);
        self.bump();
    }

    fn character(&mut self) -> Payload<'a> {
        let start = self.cursor.pos;
        self.bump();
        let message = if self.eat('\'') {
            "empty character literal"
        } else if self.at_line_end() {
            "illegal line end in character literal"
        } else {
            let mut units = Vec::new();
            self.literal_char(&mut units);
            match (self.eat('\''), &units[..]) {
                (true, &[unit]) => return Payload::Char(unit),
                (true, _) => "character literal contains more than one UTF-16 code unit",
                (false, _) => {
                    while !self.at_line_end() && !matches!(self.ch(), ';' | ')') && !self.eat('\'') {
                        self.bump();
                    }
                    "unclosed character literal"
                }
            }
        };
        self.error(start, message);
        Payload::Malformed
    }

    fn string(&mut self) -> Payload<'a> {
        let start = self.cursor.pos;
        if self.eat_all("\"\"\"") {
            return self.text_block(start);
        }
        self.bump();
        let mut units = Vec::new();
        while !self.eat('"') {
            if self.at_line_end() {
                self.error(start, "unclosed string literal");
                return Payload::Malformed;
            }
            self.literal_char(&mut units);
        }
        Payload::String(self.arena.alloc_slice_copy(&units))
    }

    fn eat_line_end(&mut self) -> bool {
        self.eat('\r') | self.eat('\n')
    }

    fn text_block(&mut self, start: usize) -> Payload<'a> {
        while self.eat(' ') || self.eat('\t') || self.eat('\x0c') {}
        if !self.eat_line_end() {
            self.error(self.cursor.pos, "illegal text block open delimiter sequence, missing line terminator");
        }
        let mut lines = Vec::new();
        let mut line = TextLine::default();
        while !self.eat_all("\"\"\"") {
            if self.at_end() {
                self.error(start, "unclosed text block");
                return Payload::Malformed;
            }
            if self.eat_line_end() {
                lines.push(std::mem::take(&mut line));
            } else if self.ch().is_whitespace() && !matches!(self.ch(), '\u{85}' | '\u{a0}' | '\u{2007}' | '\u{202f}') {
                self.take(&mut line.units);
            } else {
                line.indent.get_or_insert(line.units.len());
                let saved = self.cursor;
                line.continued = self.eat('\\') && self.at_line_end();
                if !line.continued {
                    self.cursor = saved;
                    self.literal_char(&mut line.units);
                }
                line.content_end = line.units.len();
            }
        }
        let last_indent = line.indent.unwrap_or(line.units.len());
        let margin = lines.iter().filter_map(|line| line.indent).fold(last_indent, usize::min);
        lines.push(TextLine { continued: true, ..line });
        let mut units = Vec::new();
        for line in lines {
            units.extend_from_slice(line.units.get(margin..line.content_end).unwrap_or_default());
            if !line.continued {
                units.push('\n' as u16);
            }
        }
        Payload::String(self.arena.alloc_slice_copy(&units))
    }
}

/// A line of a text block, with its escapes replaced and its incidental white space still there.
#[derive(Default)]
struct TextLine {
    units: Vec<u16>,
    /// `None` for a blank line.
    indent: Option<usize>,
    /// Where the trailing white space starts.
    content_end: usize,
    /// Whether no line feed follows.
    continued: bool,
}

fn floating(
    digits: &str,
    fraction_digits: i64,
    exponent: i64,
    hex: bool,
    single: bool,
) -> Result<Payload<'static>, &'static str> {
    let value = if hex {
        let (precision, least_exponent) = if single { (24, -149) } else { (53, -1074) };
        round_hex(digits, exponent - 4 * fraction_digits, precision, least_exponent)
    } else {
        let text = format!("{digits}e{}", exponent - fraction_digits);
        let parsed = if single { text.parse::<f32>().map(f64::from) } else { text.parse() };
        parsed.map_err(|_| "malformed floating-point literal")?
    };
    if value.is_infinite() || (single && (value as f32).is_infinite()) {
        Err("floating-point number too large")
    } else if value == 0.0 && digits.bytes().any(|digit| digit != b'0') {
        Err("floating-point number too small")
    } else {
        Ok(if single { Payload::Float(value as f32) } else { Payload::Double(value) })
    }
}

/// `digits` times two to the `exponent`, rounded to even at `precision` bits and to a multiple of two to the
/// `least_exponent`.
fn round_hex(digits: &str, mut exponent: i64, precision: i64, least_exponent: i64) -> f64 {
    let mut mantissa = 0u128;
    for digit in digits.chars().filter_map(|digit| digit.to_digit(16)) {
        if mantissa >> 100 == 0 {
            mantissa = mantissa << 4 | u128::from(digit);
        } else {
            mantissa |= u128::from(digit != 0);
            exponent += 4;
        }
    }
    let excess = (i64::from(128 - mantissa.leading_zeros()) - precision).max(least_exponent - exponent).min(120);
    if excess > 0 {
        let (rest, half) = (mantissa & ((1 << excess) - 1), 1 << (excess - 1));
        mantissa >>= excess;
        mantissa += u128::from(rest > half || (rest == half && mantissa & 1 == 1));
        exponent += excess;
    }
    let step = if exponent < 0 { 0.5 } else { 2.0 };
    (0..exponent.abs().min(2200)).fold(mantissa as u64 as f64, |value, _| value * step)
}
