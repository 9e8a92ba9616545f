//! A launch: the program waits while its caller has the work-items run, here or on a device.

use bytecode::{Access, Bci};

use super::{Exit, Role};
use crate::{Error, Handle, MethodId, Oop, Profile, Result, ThreadId, Value, Vm};

/// The slots of `from`, `to` and `kernel`.
const ARGUMENTS: usize = 3;

/// The arguments of `Sumatra.launch`.
#[derive(Copy, Clone, Debug, PartialEq, Eq)]
pub struct Launch {
    /// The first work-item.
    pub from: i32,
    /// The one after the last.
    pub to: i32,
    /// The `IntConsumer`. Ask again after objects have moved.
    pub kernel: Oop,
}

impl Vm {
    /// The launch that the program waits at.
    pub fn launch_arguments(&self) -> Result<Launch> {
        let waiting = || {
            let thread = &self.threads[self.launcher?.index()];
            let frame = thread.frames.last()?;
            let (locals, stack) = self.method(frame.method).slot_maps().ok()?.at(Bci(frame.bci))?;
            let &[from, to, kernel] =
                thread.slots[..frame.base as usize + locals.len() + stack.len()].last_chunk::<ARGUMENTS>()?;
            Some(Launch { from: from as i32, to: to as i32, kernel: Oop(kernel) })
        };
        waiting().ok_or_else(|| Error::Damaged("the program is not at a launch".into()))
    }

    /// The `accept(int)` that `kernel` runs.
    pub fn accept_method(&mut self, kernel: Oop) -> Result<MethodId> {
        let declared = self.library_method("java/util/function/IntConsumer", "accept", "(I)V")?;
        self.select_method(self.class_of(kernel)?, declared)
    }

    /// If `object` is a lambda whose interface method does nothing but pass its captured values and then its own
    /// arguments, unchanged, to one method: that method, and those values. A receiver is among them, and is not null.
    pub fn lambda_target(&self, object: Oop) -> Option<(MethodId, Vec<Value>)> {
        let class = self.class(self.class_of(object).ok()?);
        let target = self.linker.direct_targets.get(&class.id).copied()?;
        let fields = class.fields().map(|field| self.field(field)).filter(|field| !field.access.is_static());
        let captured: Vec<_> = fields.map(|field| self.read(object.0 + field.offset, field.ty)).collect();
        let callable = self.method(target).access.is_static() || captured.first().is_some_and(|it| it.bits() != 0);
        callable.then_some((target, captured))
    }

    /// A thread that runs one work-item of the launch. Its outermost frame is the kernel's `accept`.
    pub fn spawn_work_item(&mut self, item: i32) -> Result<ThreadId> {
        let kernel = self.launch_arguments()?.kernel;
        match self.accept_method(kernel) {
            Ok(accept) if !self.method(accept).access.has(Access::SYNCHRONIZED | Access::NATIVE) => {
                self.spawn(Role::WorkItem, accept, &[kernel.0, Value::Int(item).bits()])
            }
            _ => self.spawn_work_items(item, item.saturating_add(1)),
        }
    }

    /// A thread that runs the work-items from `from` up to `to` in order, until one throws.
    pub fn spawn_work_items(&mut self, from: i32, to: i32) -> Result<ThreadId> {
        let (serial, kernel) = (self.serial_method()?, self.launch_arguments()?.kernel);
        self.spawn(Role::WorkItem, serial, &[Value::Int(from).bits(), Value::Int(to).bits(), kernel.0])
    }

    /// The work-item that a thread of [`Self::spawn_work_items`] is at, or that has just ended it by throwing.
    pub fn current_work_item(&self, thread: ThreadId) -> i32 {
        // The loop variable of `Sumatra.serial` follows its arguments.
        let thread = &self.threads[thread.index()];
        thread.work_item.or_else(|| Some(*thread.slots.get(ARGUMENTS)? as i32)).unwrap_or(0)
    }

    /// Tells a thread which work-item it runs, for `Sumatra.workItem`.
    pub fn name_work_item(&mut self, thread: ThreadId, item: i32) {
        self.threads[thread.index()].work_item = Some(item);
    }

    pub(crate) fn serial_method(&mut self) -> Result<MethodId> {
        self.library_method("jdk/internal/gpu/Sumatra", "serial", "(IILjava/util/function/IntConsumer;)V")
    }

    /// Lets the program go on after its launch, or throw `exception` there. The handle is released.
    pub fn finish_launch(&mut self, exception: Option<Handle>) {
        let exception = exception.map(|handle| self.release(handle));
        let Some(launcher) = self.launcher.take() else { return };
        self.switch_to(launcher);
        match exception {
            Some(exception) => self.thread_mut().pending = exception,
            None => self.skip_bytecode(),
        }
    }

    /// Whether the current thread must run a launch by itself.
    pub(crate) fn launches_serially(&self) -> bool {
        self.launcher.is_some() || self.is_initializing()
    }

    pub(super) fn run_work_item(
        &mut self,
        thread: ThreadId,
        fuel: u64,
        step: bool,
        profile: Option<&mut Profile>,
    ) -> Exit {
        if self.threads[thread.index()].role != Role::WorkItem {
            return Exit::Failed(Error::Damaged("the work-item has ended".into()));
        }
        match self.run_thread(thread, fuel, step, profile) {
            // It may be waiting for one of the program's other threads.
            exit @ (Exit::Blocked | Exit::OutOfFuel) if !step || exit == Exit::Blocked => {
                self.run_beside_launch().unwrap_or(exit)
            }
            exit => exit,
        }
    }
}
