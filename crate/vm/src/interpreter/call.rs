//! Calls and returns that the inner loop cannot make: the first of a method, and native and synchronized ones.

use bytecode::{Access, Bci};

use super::Flow;
use super::execute::CALL_COST;
use super::op::{Op, Pc};
use crate::error::exception;
use crate::natives::{self, Call, Reply};
use crate::{ClassId, Exit, MethodId, Oop, Vm};

impl Vm {
    /// Calls `target` with the arguments of `op`.
    pub(super) fn invoke(&mut self, pc: Pc, op: Op, target: MethodId) -> Flow {
        let method = self.method(target);
        let (access, class) = (method.access, method.class);
        if access.has(Access::NATIVE) {
            return self.invoke_native(pc, op, target);
        } else if access.has(Access::ABSTRACT) {
            return Err(exception!(AbstractMethodError, "{method}"));
        }
        let lock = match access.has(Access::SYNCHRONIZED) {
            true if access.is_static() => Some(self.mirror(class)?),
            true => Some(Oop(self.slot(op.a))),
            false => None,
        };
        let (thread, depth) = (self.current, self.thread().frames.len());
        if lock.is_some_and(|object| !self.try_lock(thread, object, depth)) {
            return Ok(Some(Exit::Blocked));
        }
        self.trace_call(target);
        if let Err(error) = self.push_frame(thread, target, self.frame().base + u32::from(op.a), Bci(0)) {
            self.unlock_frames(thread, depth);
            return Err(error);
        }
        self.thread_mut().frames[depth - 1].pc = pc + 1;
        self.fuel -= CALL_COST;
        Ok(None)
    }

    /// A native method has no frame. Its arguments stay on the caller's stack, where the collector finds them.
    fn invoke_native(&mut self, pc: Pc, op: Op, target: MethodId) -> Flow {
        let native = self.code.of(target).native.map_or_else(|| natives::find(self, target), Ok)?;
        self.code.of(target).native = Some(native);
        let first = self.frame().base as usize + usize::from(op.a);
        match native(&mut Call::new(self, first))? {
            Reply::Value(bits) => {
                self.set_slot(op.a, bits);
                self.frame_mut().pc = pc + 1;
                self.fuel -= CALL_COST;
                Ok(None)
            }
            Reply::Instead(method) => self.invoke(pc, op, method),
            Reply::StopBefore(exit) => Ok(Some(exit)),
            Reply::StopAfter(exit) => {
                self.skip_bytecode();
                self.fuel -= CALL_COST;
                Ok(Some(exit))
            }
        }
    }

    /// Returns `result` from the top frame.
    pub(super) fn leave(&mut self, result: u64) -> Option<Exit> {
        self.set_slot(0, result);
        self.pop_frame(false);
        self.thread().frames.is_empty().then(|| {
            self.kill(self.current);
            Exit::Returned
        })
    }

    /// Pops the top frame with its locks, and gives the class whose initialiser it was, if any.
    pub(super) fn pop_frame(&mut self, threw: bool) -> Option<ClassId> {
        let method = self.method(self.frame().method);
        let initialized = (&*method.name == "<clinit>").then_some(method.class);
        self.thread_mut().frames.pop();
        self.unlock_frames(self.current, self.thread().frames.len());
        initialized.inspect(|&class| self.leave_initializer(class, threw))
    }
}
