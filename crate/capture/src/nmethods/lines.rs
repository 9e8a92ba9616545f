//! An nmethod's decoded sites as one line of JSON.
//!
//! The text is ten times the size of the tables, and writing it takes longer than decoding them. So it is put together
//! from byte strings, and each method's name is escaped once.

use std::io::Write;
use std::ops::Range;

use debuginfo::{
    DebugInfo, DecodeError, Location, MethodIndex, ObjectBody, ObjectValue, Place, ScopeDesc, ScopeValue, Site,
};

/// Writes lines. Its storage is used again for each.
#[derive(Default)]
pub struct LineWriter {
    site: Site,
    /// For each method, where the current line first has its name.
    names: Vec<Range<usize>>,
}

impl LineWriter {
    /// Appends the line for the code called `name`, with the sites whose pc is `wanted`. After an
    /// error, `out` is as it was.
    pub fn write(
        &mut self,
        name: &str,
        info: &DebugInfo,
        wanted: Option<i32>,
        out: &mut Vec<u8>,
    ) -> Result<(), DecodeError> {
        let start = out.len();
        self.names.clear();
        self.names.resize(info.metadata.len() + 1, 0..0);
        let mut line = Line { out, info, names: &mut self.names };
        line.nmethod(name, wanted, &mut self.site).inspect_err(|_| out.truncate(start))
    }
}

struct Line<'a> {
    out: &'a mut Vec<u8>,
    info: &'a DebugInfo,
    names: &'a mut [Range<usize>],
}

impl Line<'_> {
    #[inline(always)]
    fn text(&mut self, text: &str) -> &mut Self {
        self.out.extend_from_slice(text.as_bytes());
        self
    }

    #[inline(always)]
    fn number(&mut self, number: impl itoa::Integer) -> &mut Self {
        // Most numbers are a digit or two, for which a call to memcpy costs more than this loop.
        itoa::Buffer::new().format(number).bytes().for_each(|digit| self.out.push(digit));
        self
    }

    fn bool(&mut self, truth: bool) -> &mut Self {
        self.text(if truth { "true" } else { "false" })
    }

    fn string(&mut self, text: &str) -> &mut Self {
        serde_json::to_writer(&mut *self.out, text).expect("a Vec takes any bytes");
        self
    }

    /// Ends a list whose entries each end in a comma.
    #[inline(always)]
    fn close_list(&mut self) -> &mut Self {
        self.out.pop_if(|last| *last == b',');
        self.text("]")
    }

    fn nmethod(&mut self, name: &str, wanted: Option<i32>, site: &mut Site) -> Result<(), DecodeError> {
        self.text(r#"{"name":"#).string(name).text(r#","pcs":["#);
        let info = self.info;
        for desc in info.pc_descs()?.filter(|desc| wanted.is_none_or(|pc| pc == desc.pc.0)) {
            info.decode_into(desc, site, &mut ())?;
            self.text(r#"{"pc":"#).number(site.pc.0).text(r#","flags":"#).number(site.flags.0).text(r#","objects":["#);
            site.objects.iter().for_each(|object| self.object(object));
            self.close_list().text(r#","scopes":["#);
            site.scopes.iter().for_each(|scope| self.scope(scope));
            self.close_list().text("},");
        }
        self.close_list().text("}\n");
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
        let (earlier, start) = (self.names[index.0 as usize].clone(), self.out.len());
        if earlier.is_empty() {
            self.string(&self.info.method(index).to_string());
            self.names[index.0 as usize] = start..self.out.len();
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
