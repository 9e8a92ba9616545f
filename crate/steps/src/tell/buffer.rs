//! The rows of the deopt buffer, and everything that writes them: the device, the collector, the user.

use debuginfo::{Place, RegisterSet, SaveArea};
use deopt::layout::{header, record};
use deopt::{ActionAndReason, Record, SaveCounts};
use hsail::Type;

use super::instruction::bits_text;
use super::{Teller, hidden};
use crate::observed::Saved;
use crate::script::{Content, Pane, Presence, RowId};
use crate::view::{EditTarget, Editable, Phase};
use crate::words::{count, hex_bytes, list, reason_name};

const HEAD: [(usize, &str); 4] =
    [(record::WORKITEM, "who"), (record::ACTION_AND_REASON, "why"), (record::PC, "pc"), (record::COUNTS, "sizes")];

/// How many words of a record's stack are shown. A real JVM's frame may have thousands.
const MAX_STACK_WORDS: u16 = 512;

fn parse(saved: &Saved) -> Option<Record<'_>> {
    Record::parse(&saved.bytes, 0, &mut ()).ok()
}

/// What a row's bytes say, before any Location has given them a type.
fn plain_text(name: &str, bytes: &[u8]) -> String {
    let bits = bytes.iter().rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte));
    match name {
        "why" => reason_name(ActionAndReason(bits as i32)).to_owned(),
        "sizes" => {
            let SaveCounts { s, d, stack } = SaveCounts::from_word(bits as u32);
            format!("{s}, {d}, {stack}")
        }
        _ if bytes.len() == 8 && bits >> 32 != 0 => format!("{bits:#x}"),
        _ => bits_text(bits, if bytes.len() == 8 { Type::S64 } else { Type::S32 }),
    }
}

pub fn head_sentence(saved: &Saved, workitem: i32) -> String {
    let Some(record) = parse(saved) else { return "It writes the start of its record.".to_owned() };
    let reason = reason_name(record.action_and_reason);
    let id = if record.workitem == workitem {
        String::new()
    } else {
        format!(" of this dispatch, which is work-item {workitem}")
    };
    format!(
        "It writes down who it is (number {}{id}), why it stops (reason `{reason}`) and where (pc {}).",
        record.workitem, record.pc
    )
}

impl Teller<'_> {
    /// Names the registers and the spilled values that have been stored.
    pub(super) fn registers_sentence(&self, saved: &Saved) -> String {
        let start = saved.header.slot_bytes(saved.slot).start + record::SAVE_AREA;
        let rows =
            self.buffer.iter().filter(|(bytes, _)| bytes.start >= start).map(|(_, row)| self.script.content(*row));
        let names = rows.filter(|row| row.presence == Presence::Filled).map(|row| row.name.clone());
        let (mut stored, spills): (Vec<_>, Vec<_>) = names.partition(|name| name.starts_with('$'));
        if stored.len() > 4 {
            stored = vec![count(stored.len(), "register")];
        }
        stored.extend((!spills.is_empty()).then(|| count(spills.len(), "spilled value")));
        let copies = if stored.is_empty() {
            "It has no registers worth saving".to_owned()
        } else {
            format!("It copies {} into the record", list(&stored))
        };
        format!("{copies}, and ends. These {} are all that is left of it.", count(saved.bytes.len(), "byte"))
    }

    fn register_set(&self) -> std::sync::Arc<RegisterSet> {
        self.seen.rebuild.as_ref().map_or_else(|| RegisterSet::hsail().into(), |rebuild| rebuild.info.registers.clone())
    }

    /// Makes an empty row for each field that a work-item writes.
    pub(super) fn lay_out_buffer(&mut self, saved: &Saved) {
        let table = self.script.table(Pane::Buffer, "Header".to_owned(), String::new());
        self.buffer_row(table, header::DEOPT_OCCURRED, 4, "occurred");
        self.buffer_row(table, header::NEXT_INDEX, 4, "counter");

        let start = saved.header.slot_bytes(saved.slot).start;
        let table = self.script.table(Pane::Buffer, format!("Record {}", saved.slot), count(saved.bytes.len(), "byte"));
        let counts = parse(saved).map(|record| record.counts).unwrap_or_default();
        let set = self.register_set();
        let name =
            |area, index| set.saved_in(area, index).map_or("unused".to_owned(), |register| set.name_of(register));
        let mut fields: Vec<_> = HEAD.iter().map(|&(at, name)| (at, 4, name.to_owned())).collect();
        fields.extend((0..counts.s.into()).map(|index| (counts.s_offset(index), 4, name(SaveArea::S, index))));
        fields.extend((0..counts.d.into()).map(|index| (counts.d_offset(index), 8, name(SaveArea::D, index))));
        for byte in (0..counts.stack.min(MAX_STACK_WORDS)).map(|word| 8 * u32::from(word)) {
            // A word is shown in halves if a Location names its upper one.
            let halves = self.reads(start + counts.stack_offset(byte + 4));
            let parts: &[_] = if halves { &[(byte, 4), (byte + 4, 4)] } else { &[(byte, 8)] };
            fields.extend(
                parts.iter().map(|&(at, size)| (counts.stack_offset(at), size, set.place_name(Place::Stack(at)))),
            );
        }
        for (at, size, name) in fields {
            let row = self.buffer_row(table, start + at, size, &name);
            // A field that is never written keeps what was there before.
            self.script.amend(row, &|content| content.bytes = saved.bytes[at..at + size].to_vec());
            self.script
                .set_editable(row, Editable { target: EditTarget::Record, offset: at as u32, choices: Vec::new() });
        }
    }

    /// Whether the rebuild reads a value that starts at `offset`.
    fn reads(&self, offset: usize) -> bool {
        let mut events = self.seen.rebuild.iter().flat_map(|rebuild| &rebuild.events);
        events.any(|event| matches!(event, deopt::Event::Read { bytes, .. } if bytes.start == offset as u64))
    }

    fn buffer_row(&mut self, table: crate::script::TableId, at: usize, size: usize, name: &str) -> RowId {
        let row = self.script.row(table, format!("{at:02x}"), Content { bytes: vec![0; size], ..super::pending(name) });
        self.buffer.push((at..at + size, row));
        row
    }

    pub(super) fn buffer_row_at(&self, offset: usize) -> Option<RowId> {
        self.buffer.iter().find(|(bytes, _)| bytes.contains(&offset)).map(|(_, row)| *row)
    }

    pub(super) fn touch_register(&mut self, name: &str) {
        if let Some(&row) = self.registers.get(name) {
            self.script.touch(row);
        }
    }

    /// Puts `bytes` into the rows that they overlap, and gives those that are affected.
    fn put(&mut self, at: usize, bytes: &[u8], only_changes: bool) -> Vec<RowId> {
        let mut affected = Vec::new();
        for (range, row) in &self.buffer {
            let shared = range.start.max(at)..range.end.min(at + bytes.len());
            if shared.is_empty() {
                continue;
            }
            let mut new = self.script.content(*row).bytes.clone();
            new[shared.start - range.start..shared.end - range.start]
                .copy_from_slice(&bytes[shared.start - at..shared.end - at]);
            if !only_changes || new != self.script.content(*row).bytes {
                self.script.write(*row, &|content| {
                    (content.text, content.bytes) = (plain_text(&content.name, &new), new.clone())
                });
                affected.push(*row);
            }
        }
        affected
    }

    /// Shows a store of the device's to the buffer, and says what it did.
    pub(super) fn store(&mut self, at: usize, bytes: &[u8]) -> Option<String> {
        let rows = self.put(at, bytes, false);
        let name = self.script.content(*rows.first()?).name.clone();
        for &row in &rows {
            // The register knows better than the bytes whether it holds a float.
            let Some(&register) = self.registers.get(&self.script.content(row).name) else { continue };
            let held = self.script.content(register).text.clone();
            if !held.is_empty() {
                self.script.write(row, &|content| content.text.clone_from(&held));
            }
            self.script.touch(register);
        }
        let text = &self.script.content(rows[0]).text;
        Some(format!("writes `{}` at byte {at:#x} of the buffer: {name}, {text}", hex_bytes(bytes)))
    }

    /// The first step of a record that nobody saw being written.
    pub(super) fn show_record(&mut self, saved: &Saved) {
        self.script.phase = Phase::Save;
        self.script.spot.hsail = self.seen.first_line;
        self.script.moment("record", String::new());
        self.lay_out_buffer(saved);
        self.put(0, &saved.header.to_bytes(), false);
        self.put(saved.header.slot_bytes(saved.slot).start, &saved.bytes, false);
        let table = self.script.table(Pane::Registers, String::new(), String::new());
        let held: Vec<_> =
            self.buffer.iter().filter(|(bytes, _)| self.reads(bytes.start)).map(|(_, row)| *row).collect();
        for row in held {
            let Content { name, text, .. } = self.script.content(row).clone();
            let register = self.script.row(table, name.clone(), hidden());
            self.script.fill(register, false, &|content| content.text.clone_from(&text));
            self.registers.insert(name, register);
        }
        let sentence = self.seen.introduction.clone().unwrap_or_default();
        self.script.reword(sentence.clone());
        self.script.calm_beat("record", sentence);
    }

    /// What happened to the record while it waited.
    pub(super) fn change_record(&mut self, saved: &Saved) {
        let start = saved.header.slot_bytes(saved.slot).start;
        let change = |teller: &mut Self, item: &str, bytes: &[u8], sentence: &dyn Fn(String) -> String| {
            teller.script.moment(item, String::new());
            let changed = teller.put(start, bytes, true);
            let names: Vec<_> = changed.into_iter().map(|row| teller.script.content(row).name.clone()).collect();
            teller.script.reword(sentence(list(&names)));
            teller.script.close();
        };
        for (index, bytes) in saved.rewritten.iter().enumerate() {
            change(self, &format!("collect{index}"), bytes, &|names| {
                format!(
                    "While the record waits, the garbage collector moves objects. It rewrites the address in {names}."
                )
            });
        }
        if let Some(bytes) = &saved.edited {
            change(self, "edit", bytes, &|names| {
                format!("Your edit changes {names} in the record. Nothing else can tell.")
            });
        }
    }
}
