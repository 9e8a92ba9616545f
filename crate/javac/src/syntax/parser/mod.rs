//! A recursive-descent parser.
//!
//! Choices between forms that start alike are made by scanning tokens ahead (`types.rs`), never by backtracking.
//! After an error the parser is *lost*: it reports nothing more until it reaches the next statement or member.
//! The height of the tree is limited, so that no later phase can overflow the stack.

mod declarations;
mod expressions;
mod statements;
mod types;

use bumpalo::Bump;

use super::ast::{Ident, Unit};
use super::lexer::{Lexed, lex};
use super::token::{Payload, Tok, Token};
use crate::source::{FileId, LineMap, Log, Span};

/// The greatest height of a tree. A unit stands for about 100 bytes of stack in the hungriest phase, as V8 compiles
/// it. A browser gives a worker some 480 KB.
const MAX_HEIGHT: u32 = 3600;
/// What a nested expression, statement, type or class counts towards [`MAX_HEIGHT`].
const NESTING: u32 = 24;
/// What a call, operator or `else if` in a chain counts towards [`MAX_HEIGHT`].
const CHAIN_LINK: u32 = 12;
/// What a field or an index in a chain counts towards [`MAX_HEIGHT`].
const ACCESS_LINK: u32 = 18;
/// The longest source file, in bytes.
const MAX_SOURCE_BYTES: usize = 16 << 20;

/// Parses one file.
pub fn parse<'a, 's: 'a>(file: FileId, arena: &'a Bump, log: &mut Log<'s>) -> Unit<'a> {
    let source = log.source(file);
    let mut text = source.text.as_str();
    if text.len() > MAX_SOURCE_BYTES {
        log.error(
            file,
            Span::default(),
            format!("source file is larger than the limit of {} MB", MAX_SOURCE_BYTES >> 20),
        );
        text = "";
    }
    let Lexed { tokens, mut errors } = lex(text, arena);
    let lines = log.lines(file);
    let mut parser = Parser {
        arena,
        lines,
        tokens,
        pos: 0,
        errors: Vec::new(),
        lost: false,
        gave_up: false,
        depth: 0,
        height: 0,
        in_case_label: false,
    };
    let unit = parser.unit(file, &source.name);
    // A bad token confuses the parser: on its line only the lexer is believed.
    let bad_lines: Vec<u32> = errors.iter().map(|(span, _)| lines.line(span.caret)).collect();
    parser.errors.retain(|(span, _)| bad_lines.binary_search(&lines.line(span.caret)).is_err());
    // An unclosed comment or text block swallows the rest of the file: the cause comes before the effect.
    if let (Some((cause, _)), Some((effect, _))) = (errors.last(), parser.errors.last_mut())
        && parser.gave_up
        && cause.caret >= parser.tokens.iter().rev().nth(1).map_or(0, |last| last.span.end)
    {
        *effect = Span::new(text.len() as u32, text.len() as u32);
    }
    errors.append(&mut parser.errors);
    errors.sort_by_key(|(span, _)| span.caret);
    for (span, message) in errors {
        log.error(file, span, message);
    }
    unit
}

struct Parser<'a, 'l> {
    arena: &'a Bump,
    lines: &'l LineMap,
    tokens: Vec<Token<'a>>,
    pos: usize,
    errors: Vec<(Span, String)>,
    /// Set by an error, until the next statement or member.
    lost: bool,
    /// Set when the rest of the file is not worth a report.
    gave_up: bool,
    /// How deep the current node is.
    depth: u32,
    /// How deep the deepest node under the current one is.
    height: u32,
    /// In a case label or guard an arrow does not make a lambda.
    in_case_label: bool,
}

impl<'a> Parser<'a, '_> {
    fn token_at(&self, index: usize) -> &Token<'a> {
        &self.tokens[index.min(self.tokens.len() - 1)]
    }

    fn kind_at(&self, index: usize) -> Tok {
        self.token_at(index).kind
    }

    fn peek(&self, ahead: usize) -> Tok {
        self.kind_at(self.pos + ahead)
    }

    fn kind(&self) -> Tok {
        self.peek(0)
    }

    fn at(&self, kind: Tok) -> bool {
        self.kind() == kind
    }

    /// Whether the token `ahead` is this contextual keyword.
    fn word_ahead(&self, ahead: usize, word: &str) -> bool {
        matches!(self.token_at(self.pos + ahead), Token { kind: Tok::Ident, payload: Payload::Name(name), .. } if *name == word)
    }

    fn at_word(&self, word: &str) -> bool {
        self.word_ahead(0, word)
    }

    fn span(&self) -> Span {
        self.token_at(self.pos).span
    }

    fn start(&self) -> u32 {
        self.span().start
    }

    fn previous_end(&self) -> u32 {
        self.pos.checked_sub(1).map_or(0, |previous| self.tokens[previous].span.end)
    }

    /// From `start` to the end of the last token read.
    fn since(&self, start: u32) -> Span {
        Span::new(start, self.previous_end().max(start))
    }

    /// Whether the current token is the first of its line.
    fn on_new_line(&self) -> bool {
        self.lines.line(self.previous_end()) < self.lines.line(self.start())
    }

    fn bump(&mut self) -> Span {
        let span = self.span();
        self.pos = (self.pos + 1).min(self.tokens.len() - 1);
        span
    }

    fn eat(&mut self, kind: Tok) -> bool {
        let found = self.at(kind);
        if found {
            self.bump();
        }
        found
    }

    fn eat_word(&mut self, word: &str) -> bool {
        self.at_word(word) && self.eat(Tok::Ident)
    }

    /// Reports an error that leaves the structure of the text clear.
    fn report(&mut self, span: Span, message: impl Into<String>) {
        if !self.lost && !self.gave_up {
            self.errors.push((span, message.into()));
        }
    }

    /// Reports an error after which the parser cannot trust its place.
    fn fail(&mut self, span: Span, message: impl Into<String>) {
        if self.at(Tok::Eof) {
            self.lost = false;
            self.report(Span::new(0, self.previous_end()).last_byte(), "reached end of file while parsing");
            self.gave_up = true;
        }
        self.report(span, message);
        self.lost = true;
    }

    /// Reports that `what` should follow the last token read.
    fn expected(&mut self, what: &str) {
        let end = self.previous_end();
        let last = self.pos.checked_sub(1).map_or(Span::default(), |previous| self.tokens[previous].span);
        self.fail(last.with_caret(end), format!("{what} expected"));
    }

    fn expect(&mut self, kind: Tok) {
        if self.eat(kind) {
            self.lost &= kind != Tok::Semi;
            return;
        }
        self.expected(match kind {
            Tok::Semi => "';'",
            Tok::LParen => "'('",
            Tok::RParen => "')'",
            Tok::LBrace => "'{'",
            Tok::RBrace => "'}'",
            Tok::LBracket => "'['",
            Tok::RBracket => "']'",
            Tok::Dot => "'.'",
            Tok::Colon => ":",
            Tok::Eq => "=",
            Tok::Arrow => "->",
            Tok::While => "while",
            Tok::Class => "class",
            _ => "> or ','",
        });
    }

    /// After an error, skips to where a statement or member probably starts: past a semicolon or a block, or at
    /// a new line or a closing brace. `from` is the token at which the broken construct began.
    fn recover(&mut self, from: usize) {
        if self.pos == from && !matches!(self.kind(), Tok::LBrace | Tok::RBrace) {
            self.bump();
        }
        let mut open_braces = 0u32;
        while self.lost && !self.at(Tok::Eof) {
            let continues = self.infix().is_some()
                || matches!(
                    self.kind(),
                    Tok::LBrace | Tok::Dot | Tok::Question | Tok::Colon | Tok::Comma | Tok::RParen
                );
            let ended = self.pos > from && self.on_new_line() && !continues;
            match self.kind() {
                Tok::RBrace if open_braces == 0 => break,
                _ if open_braces == 0 && ended => break,
                Tok::Semi if open_braces == 0 => self.lost = false,
                Tok::LBrace => open_braces += 1,
                Tok::RBrace => open_braces -= 1,
                _ => {}
            }
            self.bump();
        }
        self.lost = false;
    }

    fn ident(&mut self) -> Ident<'a> {
        if self.at(Tok::Underscore) {
            self.report(self.span(), "underscore not allowed here");
        }
        self.ident_or_underscore()
    }

    fn ident_or_underscore(&mut self) -> Ident<'a> {
        if let Token { kind: Tok::Ident | Tok::Underscore, payload: Payload::Name(name), .. } = *self.token_at(self.pos)
        {
            return Ident { name, span: self.bump() };
        }
        self.expected("<identifier>");
        Ident { name: "<error>", span: self.span() }
    }

    fn alloc<T: Copy>(&self, node: T) -> &'a T {
        self.arena.alloc(node)
    }

    fn slice<T: Copy>(&self, nodes: &[T]) -> &'a [T] {
        self.arena.alloc_slice_copy(nodes)
    }

    /// One or more of what `item` reads, with `separator` between them.
    fn separated<T: Copy>(&mut self, separator: Tok, item: fn(&mut Self) -> T) -> &'a [T] {
        let mut items = vec![item(self)];
        while self.eat(separator) {
            items.push(item(self));
        }
        self.slice(&items)
    }

    /// A list of what `item` reads, in parentheses.
    fn parenthesized<T: Copy>(&mut self, item: fn(&mut Self) -> T) -> &'a [T] {
        self.expect(Tok::LParen);
        let items = if self.at(Tok::RParen) || self.lost { &[] } else { self.separated(Tok::Comma, item) };
        if !self.eat(Tok::RParen) {
            self.expected("')' or ','");
        }
        items
    }

    /// Runs `rule` for a node that lies `cost` deeper in the tree.
    fn nested<T>(&mut self, cost: u32, rule: impl FnOnce(&mut Self) -> T) -> T {
        self.depth += cost;
        let outer_height = std::mem::replace(&mut self.height, self.depth);
        self.grow(0);
        let node = rule(self);
        self.height = self.height.max(outer_height);
        self.depth -= cost;
        node
    }

    /// Notes that all that the current rule has read moves `cost` deeper, under a new node.
    fn grow(&mut self, cost: u32) {
        self.height += cost;
        if self.height > MAX_HEIGHT && !self.gave_up {
            self.lost = false;
            let [levels, links, accesses] = [NESTING, CHAIN_LINK, ACCESS_LINK].map(|cost| MAX_HEIGHT / cost);
            let message = format!(
                "code is nested too deeply: the limit is {levels} levels, or a chain of {links} calls or operators, \
                 or of {accesses} fields"
            );
            self.report(self.span(), message);
            self.gave_up = true;
            self.pos = self.tokens.len() - 1;
        }
    }
}
