//! Frames as plain values: read from a thread, or made into one.

use bytecode::{Bci, SlotKind, opcode};

use super::Role;
use crate::interpreter::AFTER_CALL;
use crate::{Error, MethodId, Oop, Result, ThreadId, Value, Vm};

/// One interpreter frame. The youngest stands before the bytecode at `bci`. A caller stands at its invoke, with the
/// arguments popped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FrameState {
    pub method: MethodId,
    pub bci: Bci,
    /// One value for each slot. A `long` or `double` is followed by a dead one.
    pub locals: Vec<Value>,
    /// One value for each slot, bottom first.
    pub stack: Vec<Value>,
    /// The objects that it has locked, oldest first. The lock of a synchronized method is among them.
    pub monitors: Vec<Oop>,
}

impl Vm {
    /// The method and bci of each frame of `thread`, outermost first.
    pub fn positions(&self, thread: ThreadId) -> impl DoubleEndedIterator<Item = (MethodId, Bci)> + ExactSizeIterator {
        self.threads[thread.index()].frames.iter().map(|frame| (frame.method, Bci(frame.bci)))
    }

    /// The frames of `thread`, outermost first.
    pub fn frames(&self, thread: ThreadId) -> Vec<FrameState> {
        let thread = &self.threads[thread.index()];
        let states = thread.frames.iter().enumerate().map(|(depth, frame)| {
            let (method, bci) = (frame.method, Bci(frame.bci));
            let (locals, stack) =
                self.method(method).slot_maps().ok().and_then(|maps| maps.at(bci)).unwrap_or_default();
            let end = thread.frames.get(depth + 1).map_or(thread.slots.len(), |callee| callee.base as usize);
            let slots = locals.iter().chain(stack).zip(&thread.slots[frame.base as usize..end]);
            let mut values =
                slots.map(|(kind, &bits)| kind.kind().map_or(Value::Dead, |kind| Value::from_bits(kind, bits)));
            let monitors = thread.monitors.iter().filter(|monitor| monitor.depth == depth);
            FrameState {
                method,
                bci,
                locals: values.by_ref().take(locals.len()).collect(),
                stack: values.collect(),
                monitors: monitors.map(|monitor| monitor.object).collect(),
            }
        });
        states.collect()
    }

    /// A work-item that goes on from `frames`, outermost first, and holds their locks. Nothing moves.
    ///
    /// A dead slot becomes zero. Frames that do not fit their methods, and references to no object, are refused.
    pub fn spawn_frames(&mut self, frames: &[FrameState]) -> Result<ThreadId> {
        if frames.is_empty() {
            return Err(Error::Damaged("there is no frame to resume".into()));
        }
        let thread = self.new_thread(Role::WorkItem);
        let mut base = 0;
        for (depth, state) in frames.iter().enumerate() {
            if let Err(cause) = self.push_state(thread, state, base, frames.get(depth + 1)) {
                self.kill(thread);
                return Err(Error::Damaged(format!(
                    "frame of {} at bci {}: {cause}",
                    self.method(state.method),
                    state.bci
                )));
            }
            base += (state.locals.len() + state.stack.len()) as u32;
        }
        Ok(thread)
    }

    fn push_state(
        &mut self,
        thread: ThreadId,
        state: &FrameState,
        base: u32,
        callee: Option<&FrameState>,
    ) -> Result<(), String> {
        self.check_state(state, callee)?;
        let slots = self.push_frame(thread, state.method, base, state.bci).map_err(|error| error.to_string())?;
        slots.iter_mut().zip(state.locals.iter().chain(&state.stack)).for_each(|(slot, value)| *slot = value.bits());
        let frames = &mut self.threads[thread.index()].frames;
        let depth = frames.len() - 1;
        if callee.is_some() {
            frames[depth].pc = AFTER_CALL;
        }
        for &object in &state.monitors {
            self.class_of(object).map_err(|_| format!("it has locked {object:?}, which is no object"))?;
            if !self.try_lock(thread, object, depth) {
                return Err(format!("it has locked {object:?}, but so has another thread"));
            }
        }
        Ok(())
    }

    fn check_state(&self, state: &FrameState, callee: Option<&FrameState>) -> Result<(), String> {
        let method = self.method(state.method);
        let kinds = method.slot_maps().ok().and_then(|maps| maps.at(state.bci));
        let ((locals, stack), code) = kinds.zip(method.code()).ok_or("no bytecode starts there")?;
        let is_call = (opcode::INVOKEVIRTUAL..=opcode::INVOKEDYNAMIC).contains(&code.bytes[state.bci.index()]);
        let popped = callee.map_or(0, |callee| self.method(callee.method).argument_slots.into());
        if callee.is_some_and(|callee| !is_call && !self.is_access_wrapper(callee.method)) {
            return Err("it has a callee, but is not at a call".into());
        } else if state.locals.len() != locals.len() {
            return Err(format!("it has {} locals, but the method has {}", state.locals.len(), locals.len()));
        } else if state.stack.len() + popped != stack.len() {
            return Err(format!(
                "its stack has {} slots, but the bytecode needs {}",
                state.stack.len() + popped,
                stack.len()
            ));
        }
        for (name, kinds, values) in [("local", locals, &state.locals), ("stack slot", stack, &state.stack)] {
            for (index, (kind, value)) in kinds.iter().zip(values).enumerate() {
                if *kind == SlotKind::Ref && value.bits() != 0 {
                    self.class_of(Oop(value.bits())).map_err(|error| format!("{name} {index}: {error}"))?;
                }
            }
        }
        Ok(())
    }
}
