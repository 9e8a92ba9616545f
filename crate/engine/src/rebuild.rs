//! From one record's bytes to the frames that the interpreter takes.

use std::sync::Arc;

use bytecode::Bci;
use debuginfo::{DebugInfo, Observer};
use deopt::{Event, Frames, Record};
use vm::{FrameState, MethodId, Oop, Vm};

use crate::host::{VmClasses, VmHeap, interpreter_value};
use crate::{ByteEdit, Code, Dispatch, EditTarget, Pending, RunError};

/// Rebuilds the records of one compilation. It knows the serialized tables, and nothing else of the compiler's.
pub(crate) struct Rebuilder {
    plans: deopt::Rebuilder,
    /// The method of each entry of the metadata table.
    methods: Vec<Option<MethodId>>,
}

/// What the last rebuild read and made. Its storage is used again by the next.
#[derive(Default)]
pub struct Rebuilt {
    /// The record's bytes, with the edits.
    pub record: Vec<u8>,
    /// The tables, if they were edited.
    pub edited_info: Option<Arc<DebugInfo>>,
    pub frames: Frames,
    /// Outermost first.
    pub states: Vec<FrameState>,
}

impl Rebuilder {
    pub fn new(vm: &Vm, info: Arc<DebugInfo>) -> Rebuilder {
        let methods = info.metadata.iter().map(|name| VmClasses(vm).method(name)).collect();
        Rebuilder { plans: deopt::Rebuilder::new(info), methods }
    }

    /// Calls `add` with the buffer offset of each reference in `record`.
    pub fn add_references(&mut self, vm: &Vm, record: &Record, add: impl FnMut(usize)) -> Result<(), RunError> {
        self.plans.plan(record.pc, &mut VmClasses(vm), &mut ())?.references(record).for_each(add);
        Ok(())
    }
}

impl Rebuilt {
    /// Rebuilds one of the pending records of `dispatch`, after `edits`. Objects may move before it is read.
    ///
    /// The error says why the frames must not be resumed.
    pub fn rebuild(
        &mut self,
        vm: &mut Vm,
        code: &mut Code,
        (dispatch, pending): (&Dispatch, Pending),
        edits: &[ByteEdit],
        observer: &mut impl Observer<Event>,
    ) -> Result<(), String> {
        let Rebuilder { plans, methods } = &mut code.rebuilder;
        self.edited_info = None;
        if edits.iter().any(|edit| edit.target == EditTarget::Scopes) {
            let mut info = DebugInfo::clone(plans.info());
            apply(edits, EditTarget::Scopes, &mut info.scopes_data);
            self.edited_info = Some(Arc::new(info));
        }
        let mut edited_plans = self.edited_info.clone().map(deopt::Rebuilder::new);
        let plans = edited_plans.as_mut().unwrap_or(plans);

        let read = |vm: &Vm, bytes: &mut Vec<u8>| {
            dispatch.record(vm, pending.offset).clone_into(bytes);
            apply(edits, EditTarget::Record, bytes);
        };
        read(vm, &mut self.record);
        let plan = Record::parse(&self.record, pending.offset, observer).map_err(text).and_then(|record| {
            record.request().map_err(text)?;
            plans.plan(record.pc, &mut VmClasses(vm), observer).map_err(text)
        });
        let plan = plan.inspect_err(|_| self.frames = Frames::default())?;
        if plan.heap_bytes() > 0 {
            // If the heap is full, the allocation that fails says so.
            let _ = vm.reserve(plan.heap_bytes());
            read(vm, &mut self.record);
        }
        let record = Record::parse(&self.record, pending.offset, &mut ()).map_err(text)?;
        plan.rebuild(&record, &mut VmHeap(vm), &mut self.frames, observer).map_err(text)?;
        self.fill_states(methods)
    }

    fn fill_states(&mut self, methods: &[Option<MethodId>]) -> Result<(), String> {
        let mut depth = 0;
        for frame in self.frames.iter() {
            let method = methods[frame.method_index.0 as usize - 1].zip(u16::try_from(frame.bci).ok());
            let (method, bci) =
                method.ok_or_else(|| format!("{} has no bytecode at bci {}", frame.method, frame.bci))?;
            if depth == self.states.len() {
                let (locals, stack, monitors) = Default::default();
                self.states.push(FrameState { method, bci: Bci(bci), locals, stack, monitors });
            }
            let state = &mut self.states[depth];
            (state.method, state.bci) = (method, Bci(bci));
            refill(&mut state.locals, frame.locals.iter().copied().map(interpreter_value));
            refill(&mut state.stack, frame.stack.iter().copied().map(interpreter_value));
            refill(&mut state.monitors, frame.monitors().map(|monitor| Oop(monitor.owner.bits())));
            depth += 1;
        }
        self.states.truncate(depth);
        Ok(())
    }
}

/// An edit past the end does nothing: the link that holds it may be older than the compiler.
fn apply(edits: &[ByteEdit], target: EditTarget, bytes: &mut [u8]) {
    for edit in edits.iter().filter(|edit| edit.target == target) {
        if let Some(byte) = bytes.get_mut(edit.offset as usize) {
            *byte = edit.byte;
        }
    }
}

fn refill<T>(list: &mut Vec<T>, items: impl Iterator<Item = T>) {
    list.clear();
    list.extend(items);
}

fn text(error: impl ToString) -> String {
    error.to_string()
}
