//! Tells of the calls for which HotSpot would go through a method-handle adapter.
//!
//! While tracing, those calls are never left to the inner loop. Nothing else changes: the tracer only reads.

use bytecode::{Insn, InvokeKind};

use crate::{FrameState, Method, MethodId, Stream, Vm};

/// How many calls are traced. A lambda in a loop would otherwise bury the program's own output.
const MAX_TRACED: u32 = 1000;

/// What stands between a caller and its target.
#[derive(Copy, Clone, Debug, PartialEq, Eq)]
pub enum Adapter {
    /// An `invokedynamic` calls the method that its site is linked to.
    InvokeDynamic,
    /// An interface call enters the class that was made for a lambda or a method reference.
    Lambda,
    /// That class calls the static method that does the work.
    LinkToStatic,
}

/// Makes the text for a call from a frame whose stack still holds the arguments.
pub type AdapterTracer = fn(&Vm, Adapter, &FrameState, &Method) -> String;

impl Vm {
    /// Writes what `tracer` says of each such call to standard error. Set it before anything runs.
    pub fn trace_adapters(&mut self, tracer: AdapterTracer) {
        self.adapter_tracer = Some((tracer, 0));
    }

    /// Which adapter the top frame goes through when it calls `target`, if calls are traced.
    pub(super) fn traced_adapter(&self, target: MethodId) -> Option<Adapter> {
        self.adapter_tracer.filter(|&(_, traced)| traced < MAX_TRACED)?;
        let is_lambda = |method: &Method| method.is_hidden && !method.access.is_static() && &*method.name != "<init>";
        let (caller, target) = (self.method(self.frame().method), self.method(target));
        // The other static calls of a lambda's class box its arguments and results.
        let is_body = !self.class(target.class).is_library || target.name.starts_with("lambda$");
        match self.bytecode().ok()?.0 {
            Insn::InvokeDynamic(_) => Some(Adapter::InvokeDynamic),
            Insn::Invoke(InvokeKind::Static, _) if is_lambda(caller) && is_body => Some(Adapter::LinkToStatic),
            _ => is_lambda(target).then_some(Adapter::Lambda),
        }
    }

    /// Traces the call that the top frame is about to make, if it is one of those.
    pub(super) fn trace_call(&mut self, target: MethodId) {
        let Some((adapter, (tracer, traced))) = self.traced_adapter(target).zip(self.adapter_tracer) else { return };
        let Some(caller) = self.frames(self.current).pop() else { return };
        let mut text = tracer(self, adapter, &caller, self.method(target));
        if traced + 1 == MAX_TRACED {
            text += &format!("MH tracing stops after {MAX_TRACED} calls\n");
        }
        self.adapter_tracer = Some((tracer, traced + 1));
        self.console.bytes(Stream::Err).extend(text.as_bytes());
    }
}
