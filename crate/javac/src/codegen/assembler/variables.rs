//! Slots for variables. A variable is in the debug tables and the frames wherever it certainly has a value.

use bytecode::{Bci, LocalVariable, opcode};
use smallvec::SmallVec;

use super::{Assembler, State};
use crate::codegen::frames::Value;
use crate::tree::Local;

#[derive(Clone, Default)]
pub struct SlotSet(SmallVec<[u64; 2]>);

impl SlotSet {
    fn contains(&self, slot: usize) -> bool {
        self.0.get(slot / 64).is_some_and(|word| word >> (slot % 64) & 1 != 0)
    }

    fn insert(&mut self, slot: usize) {
        self.0.resize(self.0.len().max(slot / 64 + 1), 0);
        self.0[slot / 64] |= 1 << (slot % 64);
    }

    /// Keeps the slots below `end`.
    pub fn truncate(&mut self, end: usize) {
        self.0.truncate(end / 64 + 1);
        if let Some(word) = self.0.get_mut(end / 64) {
            *word &= (1 << (end % 64)) - 1;
        }
    }

    pub fn intersect(&mut self, other: &SlotSet) {
        self.0.truncate(other.0.len());
        self.0.iter_mut().zip(&other.0).for_each(|(word, mask)| *word &= mask);
    }
}

pub struct Variable {
    pub value: Value,
    /// What the debug tables say, if it is in them.
    source: Option<Local>,
    /// Where it last got a value, while it has one.
    since: Option<usize>,
}

impl Assembler<'_> {
    /// The first free slot. [`Self::end_scope`] takes it to free the slots that were given out since.
    pub fn next_slot(&self) -> usize {
        self.variables.len()
    }

    pub fn declare(&mut self, value: Value, source: Option<Local>) -> usize {
        self.land_arriving();
        let (slot, width) = (self.next_slot(), value.width());
        self.state.assigned.truncate(slot);
        self.variables.push(Some(Variable { value, source, since: None }));
        self.variables.resize_with(slot + width, || None);
        self.max_locals = self.max_locals.max(slot + width);
        slot
    }

    /// Makes the next variable take a slot that no code so far has used.
    pub fn skip_used_slots(&mut self) {
        self.variables.resize_with(self.max_locals, || None);
    }

    pub fn end_scope(&mut self, first: usize) {
        if self.variables[first..].iter().flatten().any(|variable| variable.since.is_some()) {
            self.here();
        }
        (first..self.next_slot()).for_each(|slot| self.close_range(slot));
        self.variables.truncate(first);
        self.state.assigned.truncate(first);
    }

    pub fn mark_assigned(&mut self, slot: usize) {
        self.state.assigned.insert(slot);
        if let Some(variable) = &mut self.variables[slot] {
            variable.since.get_or_insert(self.code.bytes.len());
        }
    }

    fn close_range(&mut self, slot: usize) {
        let Some(variable) = &mut self.variables[slot] else { return };
        let (Some(start), Some(local)) = (variable.since.take(), &variable.source) else { return };
        let length = (self.code.bytes.len() - start) as u16;
        if length > 0 {
            let (start, name, slot) = (Bci(start as u16), local.name.clone(), slot as u16);
            let entry = LocalVariable { start, length, name, descriptor: local.ty.descriptor().into(), slot };
            let generic = local.signature.clone().map(|descriptor| LocalVariable { descriptor, ..entry.clone() });
            self.code.generic_variables.extend(generic);
            self.code.variables.push(entry);
        }
    }

    pub(super) fn move_range_starts(&mut self, from: usize, to: usize) {
        for variable in self.variables.iter_mut().flatten().filter(|variable| variable.since == Some(from)) {
            variable.since = Some(to);
        }
    }

    /// Goes on in `state`, opening and closing the ranges of the variables that it changes.
    pub(super) fn adopt(&mut self, state: State) {
        let before = std::mem::replace(&mut self.state, state);
        self.state.assigned.truncate(self.next_slot());
        for slot in 0..self.next_slot() {
            match (before.assigned.contains(slot), self.state.assigned.contains(slot)) {
                (false, true) => self.mark_assigned(slot),
                (true, false) => {
                    self.flush_line();
                    self.close_range(slot);
                }
                _ => {}
            }
        }
    }

    /// The locals as a frame lists them.
    pub(super) fn local_values(&self) -> Vec<Value> {
        let (mut values, mut slot) = (Vec::new(), 0);
        while let Some(variable) = self.variables.get(slot) {
            let assigned = variable.as_ref().filter(|_| self.state.assigned.contains(slot));
            let value = assigned.map_or(Value::Top, |variable| variable.value.clone());
            slot += value.width();
            values.push(value);
        }
        while values.pop_if(|value| *value == Value::Top).is_some() {}
        values
    }

    fn value_in(&self, slot: usize) -> Value {
        self.variables[slot].as_ref().expect("code uses only the variables in scope").value.clone()
    }

    /// Emits a load or a store, given the first opcodes of the families with and without an operand.
    fn access(&mut self, slot: usize, (general, short): (u8, u8), pops: usize, result: Option<Value>) {
        let family = self.value_in(slot).family_offset();
        match (slot as u16).to_be_bytes() {
            [0, low @ 0..4] => self.emit(&[short + 4 * family + low], pops, result),
            [0, low] => self.emit(&[general + family, low], pops, result),
            [high, low] => self.emit(&[opcode::WIDE, general + family, high, low], pops, result),
        }
    }

    pub fn load(&mut self, slot: usize) {
        self.access(slot, (opcode::ILOAD, opcode::ILOAD_0), 0, Some(self.value_in(slot)));
    }

    pub fn store(&mut self, slot: usize) {
        self.access(slot, (opcode::ISTORE, opcode::ISTORE_0), 1, None);
        if self.falls_through {
            self.mark_assigned(slot);
        }
    }

    pub fn increment(&mut self, slot: usize, by: i16) {
        let ([slot_high, slot_low], [by_high, by_low]) = ((slot as u16).to_be_bytes(), by.to_be_bytes());
        if slot_high == 0 && i8::try_from(by).is_ok() {
            self.emit(&[opcode::IINC, slot_low, by_low], 0, None);
        } else {
            self.emit(&[opcode::WIDE, opcode::IINC, slot_high, slot_low, by_high, by_low], 0, None);
        }
    }
}
