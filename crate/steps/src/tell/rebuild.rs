//! The rebuild: objects, locks, and then each frame slot by slot.

use std::ops::Range;

use debuginfo::{List, LocationType, MethodName, ObjectId, Place, ScopeValue, Slot};
use deopt::{Event, Value, Variable};

use super::{Teller, pending};
use crate::code::spoken_name;
use crate::observed::Rebuild;
use crate::script::{Content, Presence, RowId, WayId};
use crate::view::{ObjectView, Phase, SourceLine, Stop, Way};
use crate::words::{a, capitalized, list};

/// How many variables of one frame get a coarse step each.
const SINGLED_OUT: usize = 8;

/// Moments that share one coarse step.
#[derive(Copy, Clone, PartialEq)]
enum Group {
    Allocations,
    Fields(ObjectId),
    Frame,
    References,
    Locals,
    Stack,
    /// The moment is a step by itself.
    Alone,
}

/// One value on its way into a slot or field.
struct Filled<'a> {
    slot: Slot,
    index: u32,
    variable: &'a Variable,
    source: ScopeValue,
    value: Value,
}

struct Rebuilding<'t, 'a> {
    teller: &'t mut Teller<'a>,
    rebuild: &'a Rebuild,
    /// The bytes that the next value was read from.
    read: Option<Range<u64>>,
    allocated: Vec<(ObjectId, u64)>,
    /// Each lock's slot, its owner in words, and its way.
    locks: Vec<(Slot, String, WayId)>,
    /// The frames so far, outermost first.
    chain: Vec<(&'a MethodName, i32)>,
    group: Group,
    /// What the open moments were about.
    members: Vec<String>,
    singled_out: usize,
}

impl<'a> Teller<'a> {
    pub(super) fn rebuild_frames(&mut self, rebuild: &'a Rebuild) {
        self.script.phase = Phase::Rebuild;
        let (allocated, locks, chain, members) = Default::default();
        let group = Group::Alone;
        let mut work =
            Rebuilding { teller: self, rebuild, read: None, allocated, locks, chain, group, members, singled_out: 0 };
        for (position, event) in rebuild.events.iter().enumerate() {
            match *event {
                Event::Read { ref bytes, .. } => work.read = Some(bytes.clone()),
                Event::Allocate { id, address, cached, .. } => work.allocate(id, address, cached),
                Event::Merge { id, selector, address } => work.merge(id, selector, address),
                Event::Lock { slot, source, owner, eliminated } => work.lock(slot, source, owner, eliminated),
                Event::Frame { depth, ref method, bci, line, .. } => work.frame(depth, method, bci, line, position),
                Event::Set { slot, index, ref variable, source, value } => {
                    work.set(&Filled { slot, index, variable, source, value });
                }
                _ => {}
            }
        }
        work.join(Group::Alone);
        if let Some(Event::Problem(problem)) = rebuild.events.iter().find(|event| matches!(event, Event::Problem(_))) {
            self.script.alarm(format!("These frames cannot be resumed. {}.", capitalized(&problem.to_string())));
            let rows = self.scopes.iter().filter(|(slot, _)| *slot == problem.slot).map(|(_, row)| *row);
            let rows: Vec<_> = rows.chain(problem.at.and_then(|at| self.buffer_row_at(at as usize))).collect();
            rows.into_iter().for_each(|row| self.script.touch(row));
        }
    }
}

impl<'a> Rebuilding<'_, 'a> {
    /// Ends the open beat, unless the next moment belongs to it.
    fn join(&mut self, group: Group) {
        if group == self.group && !matches!(group, Group::Alone | Group::Frame) {
            return;
        }
        let (members, frame) = (std::mem::take(&mut self.members), self.chain.len().saturating_sub(1));
        let script = &mut self.teller.script;
        let names = list(&members);
        match std::mem::replace(&mut self.group, group) {
            _ if members.len() < 2 => script.close(),
            Group::Allocations => {
                script
                    .beat("objects", format!("The interpreter needs real objects, so the rebuild allocates {names}."));
            }
            Group::Fields(id) => {
                let owner = self.rebuild.objects.text(Value::Reference(address_of(&self.allocated, id)), None);
                script.beat(&format!("o{}.fields", id.0), format!("The new {owner} gets its fields: {names}."));
            }
            Group::References => {
                let sentence = format!(
                    "{names} are references (the JVM calls them oops). Each one's Location leads to an address in the record."
                );
                script.beat_named_as_first(capitalized(&sentence));
            }
            Group::Locals => script.beat_named_as_first(format!("The same goes for {names}.")),
            Group::Stack => {
                let sentence = format!("The unfinished line needs some values on its expression stack: {names}.");
                script.beat(&format!("f{frame}.stack"), sentence);
            }
            Group::Frame | Group::Alone => script.close(),
        }
    }

    fn title(&self, address: u64) -> String {
        self.rebuild.objects.text(Value::Reference(address), None)
    }

    /// Draws an object, with those that it refers to, and changes it.
    fn draw(&mut self, address: u64, change: &dyn Fn(&mut ObjectView)) {
        let (objects, script) = (&self.rebuild.objects, &mut self.teller.script);
        objects.view(address).into_iter().for_each(|view| script.draw(view, change));
        let is_old = |target: &&u64| self.allocated.iter().all(|(_, rebuilt)| rebuilt != *target);
        let views = objects.targets(address).iter().filter(is_old).filter_map(|&target| objects.view(target));
        views.for_each(|view| script.draw(view, &|_| ()));
    }

    fn allocate(&mut self, id: ObjectId, address: u64, cached: bool) {
        self.join(Group::Allocations);
        let what = a(&self.title(address));
        let sentence = match cached {
            true => format!("Virtual {id} is {what} that Java keeps ready, so the rebuild uses that one."),
            false => format!("The compiled code never made virtual {id}. The rebuild now allocates it: {what}."),
        };
        self.teller.script.moment(&format!("o{}", id.0), sentence);
        self.members.push(what);
        self.allocated.push((id, address));
        self.touch_scope(Slot::Class(id));
        if let Some(view) = self.rebuild.objects.view(address) {
            self.teller.script.draw(ObjectView { rebuilt: true, fields: Vec::new(), ..view }, &|_| ());
        }
    }

    fn merge(&mut self, id: ObjectId, selector: i32, address: u64) {
        self.join(Group::Alone);
        self.read = None;
        let sentence = format!(
            "{} is one of several. Its selector, {selector}, picks {}.",
            capitalized(&id.to_string()),
            a(&self.title(address))
        );
        self.teller.script.moment(&format!("o{}", id.0), sentence);
        self.touch_scope(Slot::Selector(id));
    }

    fn lock(&mut self, slot: Slot, source: ScopeValue, owner: Value, eliminated: bool) {
        self.join(Group::Alone);
        let title = self.rebuild.objects.text(owner, None);
        let holder = self.rebuild.events.iter().find_map(|event| match (event, slot) {
            (Event::Frame { depth, method, .. }, Slot::Entry(List::Monitors { depth: at }, _)) if *depth == at => {
                Some(spoken_name(method))
            }
            _ => None,
        });
        let lock = format!("the lock on the {title} that {} holds", holder.unwrap_or_default());
        let sentence = match eliminated {
            true => format!("The compiler eliminated {lock}. The interpreter will unlock it, so it is locked now."),
            false => format!("The compiled code took {lock}, which passes to the interpreter."),
        };
        self.teller.script.moment(&format!("lock{}", self.locks.len()), sentence);
        let variable = &Variable::default();
        let way = self.trace_way(&Filled { slot, index: 0, variable, source, value: owner }, &slot.to_string());
        self.locks.push((slot, title, way));
        self.draw(owner.bits(), &|object| object.locked = true);
    }

    /// Starts a frame with an empty row for each slot that the events after `position` fill.
    fn frame(&mut self, depth: u32, method: &'a MethodName, bci: i32, line: Option<u32>, position: usize) {
        self.join(Group::Frame);
        self.singled_out = 0;
        self.chain.push((method, bci));
        let teller = &mut *self.teller;
        teller.script.spot = teller.seen.code.spot(self.chain.iter().rev().copied());
        teller.script.spot.hsail = teller.guard_line;
        if teller.seen.code.bytecode.is_empty() {
            // With no class file, the source file can only be named after the class.
            let class = method.class.rsplit('/').next().and_then(|name| name.split('$').next()).unwrap_or_default();
            teller.script.spot.source = line.map(|line| SourceLine { file: format!("{class}.java"), line });
        }
        let place = line.map_or(format!("bci {bci}"), |line| format!("bci {bci} (line {line})"));
        let state = if depth == 0 { "stopped at" } else { "in the middle of its call at" };
        let which = if teller.frames.is_empty() {
            "An empty interpreter frame"
        } else {
            "For the method that it called, a frame"
        };
        let sentence = format!("{which} is made: that of {}, {state} {place}.", spoken_name(method));
        teller.script.moment(&format!("f{}", teller.frames.len()), sentence);
        teller.push_frame(method, bci, line);
        let (script, frame) = (&mut teller.script, teller.frames.last_mut().expect("just pushed"));
        script.mark_table(frame.table);

        let events =
            self.rebuild.events[position + 1..].iter().take_while(|event| !matches!(event, Event::Frame { .. }));
        let slots = events.filter_map(|event| match event {
            Event::Set { slot: Slot::Entry(list, _), index, variable, value, .. } => {
                Some((*list, *index, variable, *value))
            }
            _ => None,
        });
        for (_, index, variable, value) in slots.clone().filter(|(list, ..)| matches!(list, List::Locals { .. })) {
            let name = variable.name.as_deref().unwrap_or_default();
            frame.locals.insert(index, script.row(frame.table, format!("local {index}"), pending(name)));
            if is_wide(value) {
                frame.locals.insert(index + 1, script.row(frame.table, format!("local {}", index + 1), pending("")));
            }
        }
        for (slot, owner, way) in &self.locks {
            if matches!(slot, Slot::Entry(List::Monitors { depth: at }, _) if *at == depth) {
                let content = Content { text: owner.clone(), presence: Presence::Filled, ..Content::default() };
                frame.monitors.push(script.row(frame.table, slot.to_string(), content));
                script.lead(*way, frame.monitors[frame.monitors.len() - 1]);
            }
        }
        for (_, index, ..) in slots.filter(|(list, ..)| matches!(list, List::Stack { .. })) {
            frame.stack.insert(index, script.row(frame.table, format!("stack {index}"), pending("")));
        }
    }

    fn set(&mut self, filled: &Filled) {
        let Slot::Entry(list, _) = filled.slot else { return };
        let (index, frame) = (filled.index, self.chain.len().saturating_sub(1));
        let (name, text) =
            (filled.variable.name.as_deref(), self.rebuild.objects.text(filled.value, filled.variable.ty));
        let (group, item, place) = match list {
            List::Fields(id) => (
                Group::Fields(id),
                format!("o{}.field{index}", id.0),
                name.map_or(format!("element {index}"), |name| format!("field {name}")),
            ),
            List::Stack { .. } => (Group::Stack, format!("f{frame}.stack{index}"), format!("stack {index}")),
            _ => (self.group_of_local(filled), format!("f{frame}.local{index}"), format!("local {index}")),
        };
        let row = self.teller.frames.last().and_then(|rows| match list {
            List::Locals { .. } => rows.locals.get(&index).copied(),
            List::Stack { .. } => rows.stack.get(&index).copied(),
            _ => None,
        });
        if let Some(row) = row.filter(|_| name.is_none() && filled.value == Value::Dead && group != Group::Stack) {
            // A slot that no variable uses here is not worth a step.
            return self.teller.script.fill(row, false, &|content| content.text = "unused".to_owned());
        }
        self.join(group);
        let subject = match (group, name) {
            (Group::Fields(id), _) => format!("The new {}'s {place}", self.title(address_of(&self.allocated, id))),
            (Group::Stack, _) | (_, None) => capitalized(&place),
            (_, Some(name)) => format!("{}, `{name}`,", capitalized(&place)),
        };
        self.teller.script.moment(&item, format!("{subject} {}.", self.origin(filled, &text)));
        self.members.push(match (group, name) {
            (Group::Stack, _) => text.clone(),
            (Group::Fields(_), _) => format!("`{}` = {text}", name.map_or(format!("[{index}]"), str::to_owned)),
            _ => name.map_or(place.clone(), |name| format!("`{name}`")),
        });
        let way = self.trace_way(filled, &place);
        if let Some(row) = row {
            self.fill_slot(row, way, filled, &text);
        }
        if let List::Fields(id) = list {
            let field = self.rebuild.objects.field_view(
                name.unwrap_or(&format!("[{index}]")),
                filled.variable.ty,
                filled.value,
            );
            let owner = address_of(&self.allocated, id);
            self.draw(owner, &|object| object.fields.push(field.clone()));
        }
    }

    fn group_of_local(&mut self, filled: &Filled) -> Group {
        if matches!(filled.source, ScopeValue::Location(location) if location.ty == LocationType::Oop)
            && matches!(filled.value, Value::Reference(1..))
        {
            return Group::References;
        }
        self.singled_out += usize::from(filled.variable.name.is_some() || filled.value != Value::Dead);
        if self.singled_out <= SINGLED_OUT { Group::Alone } else { Group::Locals }
    }

    fn fill_slot(&mut self, row: RowId, way: WayId, filled: &Filled, text: &str) {
        let script = &mut self.teller.script;
        script.write(row, &|content| text.clone_into(&mut content.text));
        script.lead(way, row);
        let is_local = matches!(filled.slot, Slot::Entry(List::Locals { .. }, _));
        if is_local && is_wide(filled.value) {
            let second = self.teller.frames.last().and_then(|rows| rows.locals.get(&(filled.index + 1)));
            second.into_iter().for_each(|&row| script.write(row, &|content| content.text = "second half".to_owned()));
        }
        if let Value::Reference(address) = filled.value {
            self.draw(address, &|object| {
                object.names.extend(filled.variable.name.clone().filter(|name| !object.names.contains(name)));
            });
        }
    }

    /// Where a value came from, as the rest of a sentence about its slot.
    fn origin(&self, filled: &Filled, text: &str) -> String {
        let info = &self.rebuild.info;
        let is_wide = is_wide(filled.value) && !matches!(filled.slot, Slot::Entry(List::Fields(_), _));
        let two_slots = if is_wide { " It takes two slots" } else { "" };
        match (filled.source, filled.value, &self.read) {
            (_, Value::Invalid, _) => "cannot be filled".to_owned(),
            (_, Value::Dead, _) => "is dead: nothing will read it, so the compiler kept no value".to_owned(),
            (ScopeValue::Location(location), value, Some(bytes)) => {
                let place = info.registers.place_name(location.place);
                let place = match location.place {
                    Place::Register(_) => format!("in register {place}"),
                    Place::Stack(_) => format!("in stack memory, at `{place}`"),
                };
                let held = if matches!(value, Value::Reference(1..)) {
                    format!("the address of {}", a(text))
                } else {
                    text.to_owned()
                };
                let stop = if is_wide { "." } else { "" };
                format!(
                    "was {place}, says the ScopeDesc. Its saved copy, at byte {:#x} of the buffer, is {held}{stop}{two_slots}",
                    bytes.start
                )
            }
            (ScopeValue::Object(id), ..) => {
                format!("is virtual {id}, so it refers to the {text} that was just allocated")
            }
            _ => format!("is a constant, {text}, which the debug info itself holds"),
        }
    }

    fn touch_scope(&mut self, slot: Slot) -> Option<RowId> {
        let row = self.teller.scopes.iter().rfind(|(known, _)| *known == slot)?.1;
        self.teller.script.touch(row);
        Some(row)
    }

    /// Leads a new way through the register, the record and the ScopeDesc that a value came by.
    fn trace_way(&mut self, filled: &Filled, place: &str) -> WayId {
        let (info, name) = (&self.rebuild.info, filled.variable.name.as_deref());
        let text = self.rebuild.objects.text(filled.value, filled.variable.ty);
        let stop = |place: &str, text: String| Stop { place: place.to_owned(), text };
        let is_local = matches!(filled.slot, Slot::Entry(List::Locals { .. }, _));
        let mut stops: Vec<_> =
            name.filter(|_| is_local).map(|name| stop("variable", name.to_owned())).into_iter().collect();
        let mut rows = Vec::new();
        match (filled.source, self.read.take()) {
            (ScopeValue::Location(location), Some(bytes)) => {
                let register = info.registers.place_name(location.place);
                rows.extend(self.teller.registers.get(&register).copied());
                rows.extend(self.teller.buffer_row_at(bytes.start as usize));
                // Bits that nobody saw being computed have had no type until now.
                let seen = self.teller.seen;
                if seen.device.is_none() && !seen.is_sabotaged && !matches!(filled.value, Value::Reference(_)) {
                    rows.iter()
                        .for_each(|&row| self.teller.script.amend(row, &|content| content.text.clone_from(&text)));
                }
                stops
                    .push(stop(if matches!(location.place, Place::Stack(_)) { "stack" } else { "register" }, register));
                stops.push(stop("bytes", format!("{:#x}..{:#x}", bytes.start, bytes.end)));
                stops.push(stop("Location", format!("{:#x}", location.encode(info.dialect))));
            }
            (source, _) => stops.push(stop("debug info", info.value_text(source))),
        }
        stops.push(stop(place, text));
        let variable = name.zip(self.chain.last()).filter(|_| is_local);
        let variable = variable.and_then(|(name, (method, _))| self.teller.seen.code.variable(method, name));
        let way = self.teller.script.way(Way { stops, variable });
        rows.iter().for_each(|&row| self.teller.script.touch(row));
        rows.extend(self.touch_scope(filled.slot));
        rows.into_iter().for_each(|row| self.teller.script.lead(way, row));
        way
    }
}

fn is_wide(value: Value) -> bool {
    matches!(value, Value::Long(_) | Value::Double(_))
}

fn address_of(allocated: &[(ObjectId, u64)], id: ObjectId) -> u64 {
    allocated.iter().find(|(known, _)| *known == id).map_or(0, |(_, address)| *address)
}
