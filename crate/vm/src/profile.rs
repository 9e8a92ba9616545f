//! What the interpreter has seen of one kernel: where branches went, and which classes received calls.

use bytecode::Bci;
use rustc_hash::FxHashMap;

use crate::{ClassId, MethodId};

/// How often a conditional branch went each way.
#[derive(Copy, Clone, Debug, Default, PartialEq, Eq)]
pub struct BranchCounts {
    /// It jumped.
    pub taken: u64,
    /// It fell through.
    pub not_taken: u64,
}

/// The receivers of one `invokevirtual` or `invokeinterface`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Receivers {
    /// The first [`Self::WIDTH`] classes seen, each with its count, in the order of first sight.
    pub classes: Vec<(ClassId, u64)>,
    /// The calls on any further class.
    pub others: u64,
}

impl Receivers {
    /// How many classes are told apart.
    pub const WIDTH: usize = 8;
}

/// What a counter counts.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Event {
    Executed,
    FellThrough,
    SwitchedTo(Bci),
}

/// Counts by method and bci, whatever the caller. [`crate::Vm::run`] adds to them.
#[derive(Clone, Debug, Default)]
pub struct Profile {
    counts: FxHashMap<(MethodId, Bci, Event), u64>,
    receivers: FxHashMap<(MethodId, Bci), Receivers>,
}

impl Profile {
    fn count(&self, method: MethodId, bci: Bci, event: Event) -> u64 {
        self.counts.get(&(method, bci, event)).copied().unwrap_or(0)
    }

    /// How often the conditional branch, switch or invoke at `bci` ran.
    pub fn executions(&self, method: MethodId, bci: Bci) -> u64 {
        self.count(method, bci, Event::Executed)
    }

    /// The counts of the conditional branch at `bci`. Both are 0 if it never ran.
    pub fn branch(&self, method: MethodId, bci: Bci) -> BranchCounts {
        let not_taken = self.count(method, bci, Event::FellThrough);
        BranchCounts { taken: self.executions(method, bci).saturating_sub(not_taken), not_taken }
    }

    /// How often the switch at `bci` went to `target`, for whichever key.
    pub fn switch_target(&self, method: MethodId, bci: Bci, target: Bci) -> u64 {
        self.count(method, bci, Event::SwitchedTo(target))
    }

    /// The receivers of the call at `bci`, unless it never had one.
    pub fn receivers(&self, method: MethodId, bci: Bci) -> Option<&Receivers> {
        self.receivers.get(&(method, bci))
    }

    pub(crate) fn add(&mut self, method: MethodId, bci: Bci, event: Event, count: u64) {
        *self.counts.entry((method, bci, event)).or_default() += count;
    }

    pub(crate) fn add_receiver(&mut self, method: MethodId, bci: Bci, class: ClassId) {
        let receivers = self.receivers.entry((method, bci)).or_default();
        match receivers.classes.iter().position(|seen| seen.0 == class) {
            Some(row) => receivers.classes[row].1 += 1,
            None if receivers.classes.len() < Receivers::WIDTH => receivers.classes.push((class, 1)),
            None => receivers.others += 1,
        }
    }
}
