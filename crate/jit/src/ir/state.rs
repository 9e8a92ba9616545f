//! Frame states: what the interpreter's frames hold at a point of the compiled code.

use std::borrow::Cow;

use deopt::{Action, Reason};
use vm::ClassId;

use super::Value;
use crate::Position;

/// One interpreter frame's position, and how many values it owns.
#[derive(Copy, Clone, Debug)]
pub struct Frame {
    pub position: Position,
    pub locals: usize,
    pub stack: usize,
    pub monitors: usize,
}

/// An object that was not allocated, and that a deopt must make.
#[derive(Copy, Clone, Debug)]
pub struct VirtualObject {
    pub class: ClassId,
    /// It came from `valueOf`, so it may have to be a shared box.
    pub auto_box: bool,
    /// The number of its fields or elements.
    pub fields: usize,
}

/// The state just before a bytecode of the youngest frame, which a deopt executes again. Each caller stands at its
/// invoke, with the arguments popped.
#[derive(Clone, Debug, Default)]
pub struct FrameState {
    /// Outermost first.
    pub frames: Vec<Frame>,
    pub objects: Vec<VirtualObject>,
    /// Each frame's locals, stack and locked objects, then each virtual object's fields. In a frame, a `long` or
    /// `double` is followed by a dead slot.
    pub values: Vec<Value>,
}

/// The values of one [`Frame`].
pub struct FrameValues<'a> {
    pub position: Position,
    pub locals: &'a [Value],
    pub stack: &'a [Value],
    pub monitors: &'a [Value],
}

impl FrameState {
    /// Where the youngest frame stands.
    pub fn position(&self) -> Position {
        self.frames[self.frames.len() - 1].position
    }

    /// Outermost first.
    pub fn frame_values(&self) -> impl Iterator<Item = FrameValues<'_>> {
        let mut rest = &self.values[..];
        self.frames.iter().map(move |frame| FrameValues {
            position: frame.position,
            locals: take(&mut rest, frame.locals),
            stack: take(&mut rest, frame.stack),
            monitors: take(&mut rest, frame.monitors),
        })
    }

    /// The virtual objects, each with its fields.
    pub fn object_values(&self) -> impl Iterator<Item = (VirtualObject, &[Value])> {
        let fields: usize = self.objects.iter().map(|object| object.fields).sum();
        let mut rest = &self.values[self.values.len() - fields..];
        self.objects.iter().map(move |&object| (object, take(&mut rest, object.fields)))
    }
}

fn take<'a>(values: &mut &'a [Value], count: usize) -> &'a [Value] {
    let (taken, rest) = values.split_at(count);
    *values = rest;
    taken
}

/// Why the code leaves for the interpreter, and what it asks the host to do.
#[derive(Clone, Debug)]
pub struct Trap {
    pub reason: Reason,
    pub action: Action,
    /// See [`crate::Speculation::receivers`].
    pub receivers: u8,
    /// A clause that completes "It deoptimized because ...".
    pub why: Cow<'static, str>,
}

impl Trap {
    pub fn new(reason: Reason, action: Action, why: impl Into<Cow<'static, str>>) -> Trap {
        Trap { reason, action, receivers: 0, why: why.into() }
    }

    /// The bytecode would throw.
    pub fn throws(reason: Reason, why: &'static str) -> Trap {
        Trap::new(reason, Action::InvalidateReprofile, why)
    }

    pub fn real_lock() -> Trap {
        Trap::unsupported(
            "the code needs the lock of an object that exists on the heap, and a device takes no real lock",
        )
    }

    /// The bytecode names a class that the host must load or initialise first.
    pub fn unresolved(why: String) -> Trap {
        Trap::new(Reason::Unresolved, Action::InvalidateRecompile, why)
    }

    /// Only the host can do this, and compiling again would not help.
    pub fn unsupported(why: impl Into<Cow<'static, str>>) -> Trap {
        Trap::new(Reason::TransferToInterpreter, Action::None, why)
    }
}
