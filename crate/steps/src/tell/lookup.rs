//! The search for the pc's PcDesc, and the decoding of its ScopeDescs.

use std::ops::Range;

use debuginfo::{DebugInfo, DecodeEvent, List, Location, Meaning, ObjectId, Oop, Place, SaveArea, Slot, stream};
use deopt::{Event, RecordField};

use super::{Teller, hidden};
use crate::code::{short_name, spoken_name};
use crate::observed::Rebuild;
use crate::script::{Pane, Presence, RowId, TableId};
use crate::view::{Choice, EditTarget, Editable};
use crate::words::{capitalized, count, hex_bytes, simple_name};

/// The table that a part of the stream is shown in.
#[derive(Copy, Clone, PartialEq)]
enum Owner {
    Pool,
    Object(ObjectId),
    Scope(u32),
}

impl Owner {
    fn of(slot: Slot) -> Owner {
        match slot {
            Slot::Scope { depth } => Owner::Scope(depth),
            Slot::Class(id) | Slot::Selector(id) | Slot::Pointer(id) => Owner::Object(id),
            Slot::Count(list) | Slot::Entry(list, _) => match list {
                List::Pool => Owner::Pool,
                List::Fields(id) => Owner::Object(id),
                List::Locals { depth } | List::Stack { depth } | List::Monitors { depth } => Owner::Scope(depth),
            },
        }
    }
}

/// What one beat has decoded so far.
#[derive(Default)]
struct Summary {
    method: String,
    bci: i32,
    has_caller: bool,
    counts: Vec<String>,
    objects: usize,
}

struct Decoding<'t, 'a> {
    teller: &'t mut Teller<'a>,
    info: &'a DebugInfo,
    tables: Vec<(Owner, TableId)>,
    /// The row that is being filled, and where its bytes end.
    open_row: Option<(Slot, RowId, usize)>,
    /// The scope that the open moments belong to; `None` for the pool.
    depth: Option<u32>,
    summary: Summary,
}

impl<'a> Teller<'a> {
    pub(super) fn look_up(&mut self, rebuild: &'a Rebuild) {
        self.script.spot.hsail = self.guard_line;
        self.search(&rebuild.events);
        let (tables, summary) = Default::default();
        let mut decoding = Decoding { teller: self, info: &rebuild.info, tables, open_row: None, depth: None, summary };
        for event in &rebuild.events {
            if let Event::Decode(DecodeEvent::Read { bytes, raw, slot, meaning }) = event {
                decoding.read(bytes.clone(), *raw, *slot, *meaning);
            }
        }
        decoding.sum_up();
    }

    fn search(&mut self, events: &[Event]) {
        let mut probes = Vec::new();
        for event in events {
            match event {
                Event::Record { field: RecordField::Pc, bytes, value } => {
                    self.script.moment("pc", format!("The CPU reads the record. Its pc is {value}."));
                    self.buffer_row_at(bytes.start).into_iter().for_each(|row| self.script.touch(row));
                }
                Event::Decode(DecodeEvent::Probe { wanted, candidates, index, desc, .. }) => {
                    probes.push((*index, *wanted, candidates.clone(), *desc));
                }
                _ => {}
            }
        }
        let mut rows: Vec<(usize, RowId)> = Vec::new();
        for (number, (index, wanted, candidates, desc)) in probes.iter().enumerate() {
            let verdict = match desc.pc.cmp(wanted) {
                std::cmp::Ordering::Less => "too low",
                std::cmp::Ordering::Greater => "too high",
                std::cmp::Ordering::Equal => "the one",
            };
            let among = format!("PcDescs {} to {}", candidates.start, candidates.end - 1);
            let sentence =
                format!("Looking for pc {wanted} among {among}: number {index} has pc {}, {verdict}.", desc.pc);
            self.script.moment(&format!("probe{number}"), sentence);
            if rows.is_empty() {
                let table = self.script.table(Pane::Scopes, "PcDescs".to_owned(), "sorted by pc".to_owned());
                let mut indices: Vec<_> = probes.iter().map(|probe| probe.0).collect();
                indices.sort_unstable();
                rows = indices.into_iter().map(|at| (at, self.script.row(table, format!("#{at}"), hidden()))).collect();
            }
            let text = match desc.scope_offset {
                0 => "end marker".to_owned(),
                offset => format!("scope at {offset:#x}"),
            };
            for &(at, row) in &rows {
                if at == *index {
                    self.script.write(row, &|content| {
                        (content.name, content.text) = (format!("pc {}", desc.pc), text.clone())
                    });
                } else {
                    self.script.unmark(row);
                }
            }
        }
        match probes.last().filter(|(_, wanted, _, desc)| desc.pc == *wanted) {
            Some((_, pc, _, desc)) => {
                let opening = if self.seen.saved.is_some() {
                    "Now the CPU takes over. It looks up the saved position,"
                } else {
                    "Look up"
                };
                let found = format!("a ScopeDesc, at byte {:#x}", desc.scope_offset);
                self.script.beat("search", format!("{opening} pc {pc}. The compiler has left a note for it: {found}."));
            }
            None => self.script.close(),
        }
    }
}

impl Decoding<'_, '_> {
    fn read(&mut self, bytes: Range<usize>, raw: u32, slot: Slot, meaning: Meaning) {
        if let Slot::Scope { depth } = slot
            && self.depth != Some(depth)
        {
            self.sum_up();
            self.depth = Some(depth);
        }
        let data = &self.info.scopes_data[bytes.clone()];
        let explained = self.info.explain(meaning);
        let says = match meaning {
            Meaning::Location(location) if !location.is_dead() => {
                format!("Location {raw:#x}, which stands for {explained}")
            }
            Meaning::Tag(tag) => format!("tag {raw}, which says that {} follows", tag.name()),
            _ => format!("{raw}, which stands for “{explained}”"),
        };
        let subject = if matches!(slot, Slot::Scope { .. }) {
            "The ScopeDesc".to_owned()
        } else {
            capitalized(&slot.to_string())
        };
        let sentence = format!("{subject}, at byte {:#x}: `{}` decodes to {says}.", bytes.start, hex_bytes(data));
        let item = format!(
            "{}.{}",
            self.depth.map_or("pool".to_owned(), |depth| format!("s{depth}")),
            self.teller.script.open_moments().len()
        );
        self.teller.script.moment(&item, sentence);

        let table = self.table(Owner::of(slot));
        self.note(table, slot, meaning);
        let (name, text) = self.row_words(slot, meaning, explained);
        let continues = !matches!((slot, meaning), (Slot::Scope { .. }, Meaning::Method(_) | Meaning::Bci(_)))
            && !matches!(meaning, Meaning::ListOffset(List::Locals { .. }, _));
        let row = match self.open_row {
            Some((open, row, end)) if open == slot && end == bytes.start && continues => row,
            _ => {
                let row = self.teller.script.row(table, format!("{:02x}", bytes.start), hidden());
                self.teller.scopes.push((slot, row));
                row
            }
        };
        self.open_row = Some((slot, row, bytes.end));
        self.teller.script.write(row, &|content| {
            content.bytes.extend(data);
            content.name.clone_from(&name);
            content.text = match meaning {
                Meaning::ListOffset(List::Stack { .. } | List::Monitors { .. }, _) | Meaning::Eliminated(_) => {
                    format!("{}, {text}", content.text)
                }
                _ => text.clone(),
            };
        });
        if let Meaning::Location(location) = meaning {
            let whole = self.teller.script.content(row).bytes.clone();
            let choices = self.choices(location, &whole[..whole.len() - data.len()], data.len());
            let offset = (bytes.end - whole.len()) as u32;
            if !matches!(slot, Slot::Entry(List::Monitors { .. }, _)) {
                self.teller.script.set_editable(row, Editable { target: EditTarget::Scopes, offset, choices });
            }
        }
    }

    fn table(&mut self, owner: Owner) -> TableId {
        if let Some((_, table)) = self.tables.iter().find(|(known, _)| *known == owner) {
            return *table;
        }
        let title = match owner {
            Owner::Pool => "Virtual objects".to_owned(),
            Owner::Object(id) => id.to_string(),
            Owner::Scope(_) => "ScopeDesc".to_owned(),
        };
        let table = self.teller.script.table(Pane::Scopes, title, String::new());
        self.teller.script.mark_table(table);
        self.tables.push((owner, table));
        table
    }

    fn class_name(&self, index: debuginfo::OopIndex) -> Option<&str> {
        match self.info.oop(index)? {
            Oop::Mirror(class) => Some(simple_name(class)),
            _ => None,
        }
    }

    /// Keeps what the beat's sentence and the table's heading need.
    fn note(&mut self, table: TableId, slot: Slot, meaning: Meaning) {
        match (slot, meaning) {
            (_, Meaning::SenderOffset(offset)) => self.summary.has_caller = offset != 0,
            (_, Meaning::Method(index)) => {
                self.summary.method = spoken_name(self.info.method(index));
                self.teller.script.set_note(table, short_name(self.info.method(index)));
            }
            (_, Meaning::Bci(bci)) => self.summary.bci = bci,
            (Slot::Count(List::Locals { .. }), Meaning::Count(n)) => self.summary.counts.push(count(n, "local")),
            (Slot::Count(List::Stack { .. }), Meaning::Count(n)) => self.summary.counts.push(count(n, "stack slot")),
            (Slot::Count(List::Monitors { .. }), Meaning::Count(n)) => self.summary.counts.push(count(n, "monitor")),
            (Slot::Class(_), Meaning::Oop(index)) => {
                self.summary.objects += 1;
                let class = self.class_name(index).unwrap_or_default().to_owned();
                self.teller.script.set_note(table, class);
            }
            _ => {}
        }
    }

    /// A row's name and text, which have less room than a sentence.
    fn row_words(&self, slot: Slot, meaning: Meaning, explained: String) -> (String, String) {
        let offset = |at: u32| if at == 0 { "none".to_owned() } else { format!("{at:#x}") };
        let (name, text) = match (slot, meaning) {
            (_, Meaning::SenderOffset(at)) => ("caller".to_owned(), offset(at)),
            (_, Meaning::Method(index)) => ("method".to_owned(), short_name(self.info.method(index))),
            (_, Meaning::Bci(bci)) => ("bci".to_owned(), bci.to_string()),
            (_, Meaning::ListOffset(_, at)) => ("lists".to_owned(), offset(at)),
            (Slot::Class(_), Meaning::Oop(index)) => {
                ("class".to_owned(), self.class_name(index).map_or(explained, str::to_owned))
            }
            (Slot::Class(_), _) => ("class".to_owned(), explained),
            (Slot::Count(List::Fields(_)), _) => ("fields".to_owned(), explained),
            (Slot::Entry(List::Fields(_), index), _) => (format!("field {index}"), explained),
            (Slot::Entry(List::Pool, index), _) => (format!("entry {index}"), explained),
            _ => (slot.to_string(), explained),
        };
        (name, text)
    }

    /// The Locations of the same type, among the saved registers and stack words, that take `size` bytes too.
    fn choices(&self, location: Location, tag: &[u8], size: usize) -> Vec<Choice> {
        let record =
            self.teller.seen.saved.as_ref().and_then(|saved| deopt::Record::parse(&saved.bytes, 0, &mut ()).ok());
        let counts = record.map(|record| record.counts).unwrap_or_default();
        let (area, registers) = if location.ty.size() == 8 { (SaveArea::D, counts.d) } else { (SaveArea::S, counts.s) };
        let registers = (0..registers.into()).filter_map(|index| self.info.registers.saved_in(area, index));
        let words = (0..counts.stack.min(64).into()).map(|word: u32| Place::Stack(8 * word));
        let others = registers.map(Place::Register).chain(words).filter(|place| *place != location.place);
        let choice = |place| {
            let mut bytes = tag.to_vec();
            stream::write_uint(&mut bytes, Location { place, ..location }.encode(self.info.dialect), self.info.dialect);
            let name = self.info.registers.place_name(place);
            let held =
                self.teller.buffer.iter().map(|(_, row)| self.teller.script.content(*row)).find(|row| row.name == name);
            let label = match held.filter(|row| row.presence == Presence::Filled) {
                Some(row) => format!("{name}, which holds {}", row.text),
                None => format!("{name}, which was not saved"),
            };
            (bytes.len() == tag.len() + size && !location.is_dead()).then_some(Choice { label, bytes })
        };
        [location.place].into_iter().chain(others).filter_map(choice).collect()
    }

    fn sum_up(&mut self) {
        let Summary { method, bci, has_caller, counts, objects } = std::mem::take(&mut self.summary);
        let Some(depth) = self.depth else {
            let each = if objects == 1 { "" } else { " for each," };
            let objects = count(objects, "virtual object");
            let sentence =
                format!("The debug info first describes {objects}:{each} its class, and where to find its fields.");
            return self.teller.script.calm_beat("pool", sentence);
        };
        let subject = if depth == 0 { "The ScopeDesc" } else { "The caller's ScopeDesc" };
        let contents = match counts.is_empty() {
            true => "It has no values".to_owned(),
            false => format!("It says where to find {}", crate::words::list(&counts)),
        };
        let caller = if has_caller { ", and points to its caller's" } else { "" };
        self.teller
            .script
            .calm_beat(&format!("s{depth}"), format!("{subject} is for {method} at bci {bci}. {contents}{caller}."));
    }
}
