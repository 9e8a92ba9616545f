//! Debug information as text for people.

use std::fmt::Write;

use crate::{DebugInfo, DecodeError, List, Location, Meaning, ObjectBody, ScopeValue, Site, Slot};

impl DebugInfo {
    /// A Location in words: `$s1, normal`, `sp+16, oop` or `dead`.
    pub fn location_text(&self, location: Location) -> String {
        match location.is_dead() {
            true => "dead".to_owned(),
            false => format!("{}, {}", self.registers.place_name(location.place), location.ty),
        }
    }

    /// A value in words.
    pub fn value_text(&self, value: ScopeValue) -> String {
        match value {
            ScopeValue::Location(location) => self.location_text(location),
            ScopeValue::Int(int) => format!("int {int}"),
            ScopeValue::Oop(index) => {
                self.oop(index).map_or("null".to_owned(), |oop| format!("oop {} ({oop})", index.0))
            }
            ScopeValue::Long(long) => format!("long {long}"),
            ScopeValue::Double(bits) => format!("double {:?}", f64::from_bits(bits)),
            ScopeValue::Object(id) => id.to_string(),
            ScopeValue::Marker => "marker".to_owned(),
        }
    }

    /// What a uint that the decoder read from these tables says, in words.
    pub fn explain(&self, meaning: Meaning) -> String {
        match meaning {
            Meaning::SenderOffset(0) => "no caller".to_owned(),
            Meaning::SenderOffset(offset) => format!("caller's scope at {offset:#x}"),
            Meaning::Method(index) => format!("method {}: {}", index.0, self.method(index)),
            Meaning::Bci(-1) => "bci -1: the method's entry".to_owned(),
            Meaning::Bci(bci) => format!("bci {bci}"),
            Meaning::ListOffset(list, 0) => format!("no {}", Slot::Count(list)),
            Meaning::ListOffset(list, offset) => format!("{} at {offset:#x}", Slot::Count(list)),
            Meaning::Count(1) => "1 entry".to_owned(),
            Meaning::Count(count) => format!("{count} entries"),
            Meaning::Tag(tag) => format!("tag {}: {}", tag as u32, tag.name()),
            Meaning::Location(location) => self.location_text(location),
            Meaning::Lock(location) if location == Location::DEAD => "no lock slot".to_owned(),
            Meaning::Lock(location) => format!("lock slot {}", self.registers.place_name(location.place)),
            Meaning::Int(int) => self.value_text(ScopeValue::Int(int)),
            Meaning::Oop(index) => self.value_text(ScopeValue::Oop(index)),
            Meaning::FirstHalf => "first half of the constant".to_owned(),
            Meaning::Long(long) => self.value_text(ScopeValue::Long(long)),
            Meaning::Double(bits) => self.value_text(ScopeValue::Double(bits)),
            Meaning::Object(id) => id.to_string(),
            Meaning::Root(root) => if root { "a root" } else { "only a merge's candidate" }.to_owned(),
            Meaning::Eliminated(eliminated) => if eliminated { "eliminated" } else { "really locked" }.to_owned(),
        }
    }

    /// Every site, as [`Self::write_site`] prints it.
    pub fn listing(&self) -> Result<String, DecodeError> {
        let mut text = String::new();
        self.sites()?.iter().for_each(|site| self.write_site(site, &mut text));
        Ok(text)
    }

    /// Appends a site's pool and its scopes, innermost first.
    pub fn write_site(&self, site: &Site, out: &mut String) {
        let flags: String = site.flags.names().flat_map(|name| [" ", name]).collect();
        let _ = writeln!(out, "PcDesc pc {}{flags}", site.pc);
        for object in &site.objects {
            let (heading, label, entries) = match &object.body {
                ObjectBody::Fields { klass, fields, auto_box } => {
                    let kind = if *auto_box { "auto-box" } else { "instance" };
                    (format!("{kind} of {}", self.value_text(*klass)), "field", fields)
                }
                ObjectBody::Merge { selector, pointer, candidates } => {
                    let (selector, pointer) = (self.value_text(*selector), self.value_text(*pointer));
                    (format!("merge, selector {selector}; pointer {pointer}"), "candidate", candidates)
                }
            };
            let _ = writeln!(out, "  {}: {heading}", object.id);
            self.write_values(label, entries, out);
        }
        for (depth, scope) in (0..).zip(&site.scopes) {
            let _ = writeln!(out, "  ScopeDesc {} @ {}", self.method(scope.method), scope.bci);
            self.write_values("local", &scope.locals, out);
            self.write_values("stack", &scope.stack, out);
            for (index, monitor) in (0..).zip(&scope.monitors) {
                let _ = writeln!(
                    out,
                    "    {}: {}; {}; {}",
                    Slot::Entry(List::Monitors { depth }, index),
                    self.value_text(monitor.owner),
                    self.explain(Meaning::Lock(monitor.lock)),
                    self.explain(Meaning::Eliminated(monitor.eliminated))
                );
            }
        }
    }

    fn write_values(&self, label: &str, values: &[ScopeValue], out: &mut String) {
        for (index, &value) in values.iter().enumerate() {
            let is_filler = value == ScopeValue::FILLER && values.get(index + 1).is_some_and(|next| next.is_wide());
            let note = if is_filler { " (filler)" } else { "" };
            let _ = writeln!(out, "    {label} {index}: {}{note}", self.value_text(value));
        }
    }
}
