//! An nmethod's decoded sites as one line of JSON.
//!
//! The text is ten times the size of the tables, and writing it takes longer than decoding them. So it is put together
//! from byte strings, and whatever the stream shares is written once and then copied.

use std::io::Write;
use std::ops::Range;
use std::sync::Arc;

use debuginfo::{
    DebugInfo, DecodeError, Location, MethodIndex, ObjectBody, ObjectValue, Place, ScopeDesc, ScopeValue, Site,
};
use rustc_hash::FxHashMap;

use super::{Dump, MAX_TEXT};
use crate::tables::Text;

/// Writes lines. Its storage is used again for each.
#[derive(Default)]
pub struct LineWriter {
    site: Site,
    scope: ScopeDesc,
    written: Written,
}

/// Where the current line has what it may need again.
#[derive(Default)]
struct Written {
    /// By method index.
    names: Vec<Range<usize>>,
    /// By a scope's offset in the stream, its text and that of its callers.
    chains: FxHashMap<u32, Range<usize>>,
    /// The offsets and the starts of the scopes of the chain that is being written.
    open: Vec<(u32, usize)>,
}

impl LineWriter {
    /// Appends the line for nmethod `index` of `dump`, with all its sites or with the one at the pc `wanted`. If there is
    /// no such site, or an error, `out` stays as it was.
    pub fn write(
        &mut self,
        dump: &Dump<'_>,
        index: usize,
        wanted: Option<i32>,
        out: &mut Vec<u8>,
    ) -> Result<(), String> {
        let (name, .., tables) = &dump.entries[index];
        let info = tables.decode_unnamed(dump.dialect, Arc::clone(&dump.registers))?;
        if wanted.is_some_and(|pc| info.pc_descs().is_ok_and(|mut descs| descs.all(|desc| desc.pc.0 != pc))) {
            return Ok(());
        }
        self.written.names.clear();
        self.written.names.resize(tables.metadata.len(), 0..0);
        self.written.chains.clear();
        let start = out.len();
        let mut line = Line { out, info: &info, methods: &tables.metadata, written: &mut self.written };
        let result = line.nmethod(&name.0, wanted, &mut self.site, &mut self.scope);
        result.map_err(|error| error.to_string()).inspect_err(|_| out.truncate(start))
    }
}

struct Line<'a> {
    out: &'a mut Vec<u8>,
    info: &'a DebugInfo,
    methods: &'a [Option<Text<'a>>],
    written: &'a mut Written,
}

impl Line<'_> {
    #[inline(always)]
    fn text(&mut self, text: &str) -> &mut Self {
        self.out.extend_from_slice(text.as_bytes());
        self
    }

    #[inline(always)]
    fn number(&mut self, number: impl Into<i64>) -> &mut Self {
        let digit = |number: i64| b'0' + (number % 10) as u8;
        // Most are short, and a copy of a known size needs no call.
        match number.into() {
            number @ 0..10 => self.out.push(digit(number)),
            number @ 10..100 => self.out.extend_from_slice(&[digit(number / 10), digit(number)]),
            number => self.out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes()),
        }
        self
    }

    fn bool(&mut self, truth: bool) -> &mut Self {
        self.text(if truth { "true" } else { "false" })
    }

    fn string(&mut self, text: &str) -> &mut Self {
        if text.bytes().fold(true, |is_plain, byte| is_plain & (byte >= b' ') & (byte != b'"') & (byte != b'\\')) {
            return self.text("\"").text(text).text("\"");
        }
        serde_json::to_writer(&mut *self.out, text).expect("a Vec takes any bytes");
        self
    }

    /// Ends a list whose entries each end in a comma.
    #[inline(always)]
    fn close_list(&mut self) -> &mut Self {
        self.out.pop_if(|last| *last == b',');
        self.text("]")
    }

    fn nmethod(
        &mut self,
        name: &str,
        wanted: Option<i32>,
        site: &mut Site,
        scope: &mut ScopeDesc,
    ) -> Result<(), DecodeError> {
        self.text(r#"{"name":"#).string(name).text(r#","pcs":["#);
        let info = self.info;
        for desc in info.pc_descs()?.filter(|desc| wanted.is_none_or(|pc| pc == desc.pc.0)) {
            self.text(r#"{"pc":"#).number(desc.pc.0).text(r#","flags":"#).number(desc.flags.0);
            if desc.object_pool_offset == 0 {
                self.text(r#","objects":[],"scopes":["#).chain(desc.scope_offset, scope)?;
            } else {
                info.decode_into(desc, site, &mut ())?;
                self.text(r#","objects":["#);
                site.objects.iter().for_each(|object| self.object(object));
                self.close_list().text(r#","scopes":["#);
                site.scopes.iter().for_each(|scope| self.scope(scope));
            }
            self.close_list().text("},").check_size()?;
        }
        self.close_list().text("}\n");
        Ok(())
    }

    fn check_size(&self) -> Result<(), DecodeError> {
        if self.out.len() > MAX_TEXT { Err(DecodeError::TextTooLong(MAX_TEXT >> 20)) } else { Ok(()) }
    }

    /// The scope at `offset` and its callers.
    fn chain(&mut self, mut offset: u32, scope: &mut ScopeDesc) -> Result<(), DecodeError> {
        self.written.open.clear();
        while offset != 0 {
            if let Some(rest) = self.written.chains.get(&offset) {
                self.out.extend_from_within(rest.clone());
                self.out.push(b',');
                break;
            }
            self.written.open.push((offset, self.out.len()));
            offset = self.info.decode_scope(offset, scope)?;
            self.scope(scope);
            self.check_size()?;
        }
        // The last comma is about to become a bracket.
        let end = self.out.len() - 1;
        self.written.chains.extend(self.written.open.iter().map(|&(offset, start)| (offset, start..end)));
        Ok(())
    }

    fn object(&mut self, object: &ObjectValue) {
        self.text(r#"{"id":"#).number(object.id.0);
        match &object.body {
            ObjectBody::Fields { klass, fields, auto_box } => {
                if self.info.dialect.has_merges() {
                    self.text(r#","root":"#).bool(object.root);
                }
                if *auto_box {
                    self.text(r#","auto_box":true"#);
                }
                self.text(r#","klass":"#).value(*klass).text(r#","fields":["#).values(fields)
            }
            ObjectBody::Merge { selector, pointer, candidates } => {
                self.text(r#","selector":"#).value(*selector).text(r#","pointer":"#).value(*pointer);
                self.text(r#","candidates":["#).values(candidates)
            }
        }
        .text("},");
    }

    fn method(&mut self, index: MethodIndex) -> &mut Self {
        let (earlier, start) = (self.written.names[index.0 as usize].clone(), self.out.len());
        if earlier.is_empty() {
            self.string(self.methods[index.0 as usize].as_ref().map_or("", |name| &name.0));
            self.written.names[index.0 as usize] = start..self.out.len();
        } else {
            self.out.extend_from_within(earlier);
        }
        self
    }

    fn scope(&mut self, scope: &ScopeDesc) {
        self.text(r#"{"method":"#).method(scope.method).text(r#","bci":"#).number(scope.bci);
        self.text(r#","locals":["#).values(&scope.locals).text(r#","stack":["#).values(&scope.stack);
        self.text(r#","monitors":["#);
        for monitor in &scope.monitors {
            self.text(r#"{"owner":"#)
                .value(monitor.owner)
                .text(r#","lock":"#)
                .value(ScopeValue::Location(monitor.lock));
            self.text(r#","eliminated":"#).bool(monitor.eliminated).text("},");
        }
        self.close_list().text("},");
    }

    #[inline(always)]
    fn values(&mut self, values: &[ScopeValue]) -> &mut Self {
        for &value in values {
            if value.is_dead() {
                self.text(r#""dead","#)
            } else {
                self.value(value).text(",")
            };
        }
        self.close_list()
    }

    fn value(&mut self, value: ScopeValue) -> &mut Self {
        match value {
            ScopeValue::Location(location) if location.is_dead() => self.text("\"dead"),
            ScopeValue::Location(Location { place, ty }) => match place {
                Place::Register(register) => self.text("\"reg:").number(register.0),
                Place::Stack(offset) => self.text("\"stack:").number(offset),
            }
            .text(":")
            .text(ty.name()),
            ScopeValue::Int(int) => self.text("\"int:").number(int),
            ScopeValue::Long(long) => self.text("\"long:").number(long),
            ScopeValue::Double(bits) => {
                write!(self.out, "\"double:{bits:016x}").expect("a Vec takes any bytes");
                self
            }
            ScopeValue::Oop(index) => self.text("\"oop:").number(index.0),
            ScopeValue::Object(id) => self.text("\"obj:").number(id.0),
            ScopeValue::Marker => self.text("\"marker"),
        }
        .text("\"")
    }
}
