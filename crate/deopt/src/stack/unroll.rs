//! `Deoptimization::UnrollBlock`: how much stack the interpreter's frames take.

use std::fmt;

use bytecode::MethodDescriptor;

use super::arch::{SPARC_ARGUMENT_SAVE, SPARC_WINDOW};
use super::{Arch, MethodAt, WORD};
use crate::{Frame, MethodSizes, Value};

/// What one frame holds: HotSpot's `vframeArrayElement`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Activation {
    pub method: MethodAt,
    /// One value for each slot.
    pub locals: Vec<Value>,
    /// The names of the locals, as far as they are known.
    pub names: Vec<Option<String>>,
    /// Bottom first, without the arguments of a call in progress.
    pub stack: Vec<Value>,
    /// The owners, oldest first.
    pub monitors: Vec<Value>,
}

impl Activation {
    /// A rebuilt frame. With no class file, its sizes are the least that its contents allow.
    pub fn of(frame: &Frame<'_>) -> Activation {
        let mut names = vec![None; frame.locals.len()];
        frame.local_slots().for_each(|slot| names[slot.index as usize].clone_from(&slot.variable.name));
        let count = |values: &[Value]| u16::try_from(values.len()).unwrap_or(u16::MAX);
        let declared = MethodDescriptor::parse(&frame.method.descriptor).map_or(0, |parsed| parsed.parameter_slots());
        let has_this = names.first().is_some_and(|name: &Option<String>| name.as_deref() == Some("this"));
        let least =
            MethodSizes { max_stack: count(frame.stack), parameter_words: declared.saturating_add(has_this.into()) };
        let (name, sizes) = (frame.method.clone(), frame.sizes.unwrap_or(least));
        Activation {
            method: MethodAt { name, bci: frame.bci.max(0), max_locals: count(frame.locals), sizes },
            locals: frame.locals.to_vec(),
            names,
            stack: frame.stack.to_vec(),
            monitors: frame.monitors().map(|monitor| monitor.owner).collect(),
        }
    }

    pub(super) fn parameter_words(&self) -> i64 {
        self.method.sizes.parameter_words.min(self.method.max_locals).into()
    }

    /// The locals that are not parameters, for which the caller's frame grows.
    pub(super) fn extra_locals(&self) -> i64 {
        i64::from(self.method.max_locals) - self.parameter_words()
    }

    /// `AbstractInterpreter::size_activation`, in words. A frame pays for its callee's locals, not for its own.
    fn size(&self, arch: Arch, callee: Option<&Activation>) -> i64 {
        let (arguments, callee_locals) = callee.map_or((0, 0), |it| (it.parameter_words(), it.extra_locals()));
        let fixed = arch.link_words() + arch.slots().len() as i64 + 2 * self.monitors.len() as i64;
        let in_use = self.stack.len() as i64 + arguments;
        let reserved = in_use.max(i64::from(self.method.sizes.max_stack) + 1);
        match arch {
            Arch::Aarch64 if callee.is_none() => arch.aligned(fixed + reserved),
            Arch::X86_64 | Arch::Aarch64 => arch.aligned(fixed + in_use + callee_locals),
            Arch::SparcV9 => {
                arch.aligned(fixed + reserved + SPARC_WINDOW + SPARC_ARGUMENT_SAVE) + arch.aligned(callee_locals)
            }
        }
    }
}

/// What called the compiled code.
#[derive(Copy, Clone, Debug, PartialEq, Eq)]
pub enum Caller {
    /// The interpreter or the call stub, which pushed the arguments.
    Interpreted,
    /// Compiled code, which passed them in registers.
    Compiled,
}

/// The sizes with which a stub pushes the empty frames. They are in bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnrollBlock {
    /// What the caller's frame grows by, to hold the oldest frame's locals.
    pub caller_adjustment: u64,
    /// In words.
    pub caller_actual_parameters: u16,
    /// Oldest first.
    pub frame_sizes: Vec<u64>,
}

impl UnrollBlock {
    /// The block for `frames`, oldest first.
    pub fn new(arch: Arch, frames: &[Activation], caller: Caller) -> UnrollBlock {
        let adjustment = frames.first().map_or(0, |oldest| match caller {
            Caller::Interpreted => oldest.extra_locals(),
            Caller::Compiled => oldest.method.max_locals.into(),
        });
        let size = |(index, frame): (usize, &Activation)| frame.size(arch, frames.get(index + 1)) as u64 * WORD;
        UnrollBlock {
            caller_adjustment: arch.aligned(adjustment) as u64 * WORD,
            caller_actual_parameters: frames.first().map_or(0, |oldest| oldest.parameter_words() as u16),
            frame_sizes: frames.iter().enumerate().map(size).collect(),
        }
    }

    /// The frames and the adjustment together.
    pub fn total_frame_sizes(&self) -> u64 {
        self.caller_adjustment + self.frame_sizes.iter().sum::<u64>()
    }
}

impl fmt::Display for UnrollBlock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "UnrollBlock (sizes in bytes, oldest frame first)")?;
        writeln!(f, "  caller_adjustment        = {}", self.caller_adjustment)?;
        writeln!(f, "  caller_actual_parameters = {}", self.caller_actual_parameters)?;
        writeln!(f, "  number_of_frames         = {}", self.frame_sizes.len())?;
        writeln!(f, "  frame_sizes              = {:?}", self.frame_sizes)?;
        writeln!(f, "  total_frame_sizes        = {}", self.total_frame_sizes())
    }
}
