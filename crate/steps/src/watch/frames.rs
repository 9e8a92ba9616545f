//! A resumed work-item's frames, between one bytecode and the next.

use bytecode::{BasicType, Kind};
use vm::{FrameState, Oop, ThreadId, Value, Vm};

use super::heap::VmObjects;
use super::listing::list_method;
use crate::code::Code;
use crate::objects::describe;
use crate::observed::{Paused, PausedFrame, Resume};
use crate::words::simple_name;

/// How many states are kept.
const MAX_STATES: usize = 2_000;
/// How many bytecodes are watched, those of the class library included.
const MAX_BYTECODES: u32 = 300_000;
/// How many frames are shown beside the rebuilt ones.
const MAX_CALLS: usize = 16;

/// Keeps a state before each bytecode of the program's own, and steps over calls into the library.
#[derive(Default)]
pub struct Stepper {
    pub resume: Resume,
    /// How many of the rebuilt frames have yet to return.
    pub rebuilt: usize,
    /// How much of the VM's waiting output has been seen.
    pub output_seen: usize,
    bytecodes: u32,
    /// The rebuilt frames' slots that hold no value, whatever the interpreter has put there.
    pub dead: Vec<Vec<bool>>,
}

pub fn output_length(vm: &Vm) -> usize {
    vm.output().iter().map(|output| output.bytes.len()).sum()
}

pub fn exception_name(vm: &Vm, exception: Oop) -> String {
    let name = vm.class_of(exception).map_or("exception", |class| simple_name(&vm.class(class).name));
    crate::words::a(name)
}

impl Stepper {
    /// Looks at a thread that stands before a bytecode. Says whether to go on watching.
    pub fn step(&mut self, vm: &Vm, thread: ThreadId, code: &mut Code) -> bool {
        let mut positions = vm.positions(thread);
        let depth = positions.len();
        self.rebuilt = self.rebuilt.min(depth);
        self.bytecodes += 1;
        let is_shown = |depth: usize, method| depth < self.rebuilt || engine::is_own(vm, method);
        if positions.next_back().is_some_and(|(method, _)| is_shown(depth - 1, method))
            && depth <= self.rebuilt + MAX_CALLS
        {
            let states = vm.frames(thread);
            let caught = states.last().and_then(|top| caught(vm, top)).filter(|_| self.bytecodes > 1);
            let (caught, is_cleanup) = caught.map_or((None, false), |(name, is_cleanup)| (Some(name), is_cleanup));
            self.dead.truncate(self.rebuilt);
            let mut frames = Vec::new();
            for (depth, state) in states.iter().enumerate().filter(|(depth, state)| is_shown(*depth, state.method)) {
                frames.push(paused_frame(vm, state, code, self.dead.get_mut(depth).map_or(&mut [], Vec::as_mut_slice)));
            }
            let printed: Vec<_> =
                vm.output().iter().flat_map(|output| &output.bytes).skip(self.output_seen).copied().collect();
            self.output_seen += printed.len();
            self.resume.states.push(Paused {
                frames,
                caught,
                is_cleanup,
                printed: String::from_utf8_lossy(&printed).into_owned(),
            });
        }
        self.resume.cut_short = self.resume.states.len() == MAX_STATES || self.bytecodes == MAX_BYTECODES;
        !self.resume.cut_short
    }
}

/// The exception on the stack of a frame that stands at the start of a handler, and whether that takes any.
fn caught(vm: &Vm, top: &FrameState) -> Option<(String, bool)> {
    let handler = vm.method(top.method).code()?.handlers.iter().find(|handler| handler.handler == top.bci)?;
    match top.stack[..] {
        [Value::Ref(exception)] => Some((exception_name(vm, exception), handler.catch_type.is_none())),
        _ => None,
    }
}

fn text(vm: &Vm, value: Value, declared: Option<BasicType>) -> Option<String> {
    let ty = match value.kind()? {
        Kind::Int => BasicType::Int,
        Kind::Long => BasicType::Long,
        Kind::Float => BasicType::Float,
        Kind::Double => BasicType::Double,
        Kind::Ref => BasicType::Ref,
    };
    Some(describe(&VmObjects(vm), deopt::Value::from_bits(ty, value.bits()), declared))
}

fn paused_frame(vm: &Vm, state: &FrameState, code: &mut Code, dead: &mut [bool]) -> PausedFrame {
    let method = vm.method(state.method);
    let local = |(slot, &value): (usize, &Value)| {
        // A dead slot was given zero, and shows no value until it is written.
        if let Some(is_dead) = dead.get_mut(slot) {
            *is_dead &= value.bits() == 0;
            Some(()).filter(|()| !*is_dead)?;
        }
        let variable = method.code()?.variables_at(state.bci).find(|variable| usize::from(variable.slot) == slot);
        let text = text(vm, value, variable.map(|variable| BasicType::of(&variable.descriptor)))?;
        Some((variable.map_or(String::new(), |variable| variable.name.to_string()), text))
    };
    PausedFrame {
        method: list_method(code, vm, state.method),
        bci: state.bci.0.into(),
        line: method.line_at(state.bci).map(u32::from),
        locals: state.locals.iter().enumerate().map(local).collect(),
        stack: (0..).zip(&state.stack).filter_map(|(slot, &value)| Some((slot, text(vm, value, None)?))).collect(),
    }
}
