//! The translations of all methods, and the tables that their ops name.

use std::rc::Rc;

use bytecode::{Access, Bci};

use super::fuse::fuse;
use super::op::{Callee, Code, DispatchCache, Mode, Op, Pc, SwitchTable};
use super::translate::{SCRATCH_SLOTS, translate};
use crate::link::bad_class;
use crate::natives::Native;
use crate::profile::Event;
use crate::{MethodId, Profile, Result, Vm};

/// The bytecodes at which a translation can be entered, with their ops. Both ascend.
pub(super) type Entries = Rc<[(Bci, Pc)]>;

#[derive(Clone, Default)]
pub(super) struct MethodCode {
    /// By [`Mode`].
    translations: [Option<Entries>; 3],
    pub native: Option<Native>,
}

/// The counters of profiled code. They are moved into a profile after each run.
#[derive(Clone, Default)]
pub(super) struct Counters {
    meanings: Vec<(MethodId, Bci, Event)>,
    counts: Vec<u64>,
    /// Those that are not 0.
    touched: Vec<u32>,
}

impl Counters {
    pub fn create(&mut self, method: MethodId, bci: Bci, event: Event) -> u32 {
        self.meanings.push((method, bci, event));
        self.counts.push(0);
        self.counts.len() as u32 - 1
    }

    #[inline(never)]
    pub fn add_one(&mut self, counter: u32) {
        let count = &mut self.counts[counter as usize];
        self.touched.extend((*count == 0).then_some(counter));
        *count += 1;
    }

    pub fn drain_into(&mut self, mut profile: Option<&mut Profile>) {
        for counter in self.touched.drain(..) {
            let ((method, bci, event), count) = (self.meanings[counter as usize], &mut self.counts[counter as usize]);
            if let Some(profile) = &mut profile {
                profile.add(method, bci, event, *count);
            }
            *count = 0;
        }
    }
}

#[derive(Clone)]
pub(crate) struct CodeCache {
    pub(super) ops: Vec<Op>,
    pub(super) switches: Vec<SwitchTable>,
    pub(super) counters: Counters,
    pub(super) dispatch: DispatchCache,
    /// By method, like `methods`. Both may be shorter than the VM's table.
    pub(super) callees: Vec<Callee>,
    methods: Vec<MethodCode>,
    /// Ops linked to a class that is still being initialised, which only its initialiser may rely on.
    pub(super) provisional: Vec<Pc>,
}

impl CodeCache {
    pub fn new() -> Self {
        Self {
            ops: vec![Op::new(Code::AtBci), Op::new(Code::AfterCall)],
            switches: Vec::new(),
            counters: Counters::default(),
            dispatch: DispatchCache::new(),
            callees: Vec::new(),
            methods: Vec::new(),
            provisional: Vec::new(),
        }
    }

    pub(super) fn of(&mut self, method: MethodId) -> &mut MethodCode {
        if method.index() >= self.methods.len() {
            self.methods.resize(method.index() + 1, MethodCode::default());
            self.callees.resize(method.index() + 1, Callee::default());
        }
        &mut self.methods[method.index()]
    }

    pub fn unlink_provisional(&mut self) {
        while let Some(pc) = self.provisional.pop() {
            self.replace(pc, Op { code: Code::Link, ..self.ops[pc as usize] });
        }
    }

    pub(super) fn replace(&mut self, pc: Pc, op: Op) {
        self.ops[pc as usize] = op;
        fuse(&mut self.ops[pc as usize - 1..=pc as usize + 1]);
    }

    /// The bci of the entry point `pc`. Of several with no op between them, the last is the one that holds for all.
    pub(super) fn bci_of_entry(&mut self, method: MethodId, mode: Mode, pc: Pc) -> Bci {
        let op = self.ops[pc as usize];
        let entries = self.of(method).translations[mode as usize].as_deref().filter(|_| op.code != Code::Step);
        let entry = entries.and_then(|entries| entries[..entries.partition_point(|entry| entry.1 <= pc)].last());
        entry.map_or(Bci(op.bci), |entry| entry.0)
    }
}

impl Vm {
    /// More than any slot that the ops of `method` name.
    pub(crate) fn frame_size(&self, method: MethodId) -> Result<u32> {
        let method = self.method(method);
        let size =
            method.code().and_then(|code| code.max_locals.checked_add(code.max_stack)?.checked_add(SCRATCH_SLOTS));
        let refusal =
            || bad_class(method.class_name(), format_args!("{} has no code, or too large a frame", method.name));
        size.map(u32::from).ok_or_else(refusal)
    }

    /// The op at which `method` is entered at `bci`, if that is an entry point. This translates it if need be.
    pub(super) fn entry(&mut self, method: MethodId, mode: Mode, bci: Bci) -> Result<Option<Pc>> {
        if self.code.of(method).translations[mode as usize].is_none() {
            let (frame_size, source) = (self.frame_size(method)?, self.method(method).clone());
            let start = self.code.ops.len() as Pc;
            let is_hooked = self.is_instrumented(method);
            let entries = translate(&mut self.code, &source, mode, frame_size, is_hooked)?;
            fuse(&mut self.code.ops[start as usize..]);
            self.code.of(method).translations[mode as usize] = Some(entries);
            let callee = &mut self.code.callees[method.index()];
            if !source.access.has(Access::SYNCHRONIZED) {
                (callee.start[mode as usize], callee.frame_size) = (start, frame_size);
            }
        }
        let entries = self.code.of(method).translations[mode as usize].as_deref().unwrap_or_default();
        Ok(entries.binary_search_by_key(&bci, |entry| entry.0).ok().map(|position| entries[position].1))
    }
}
