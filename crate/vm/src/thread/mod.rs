//! Green threads: Java's own, and one for each work-item that the interpreter runs.

mod frames;
mod launch;
mod monitor;
mod scheduler;
mod start;

use std::rc::Rc;

use bytecode::{Bci, SlotKind};

pub use frames::FrameState;
pub use launch::Launch;
use monitor::Monitor;
pub(crate) use scheduler::Scheduler;
use scheduler::Wait;

use crate::error::exception;
use crate::interpreter::{AT_BCI, Mode, Pc};
use crate::{Error, Handle, Method, MethodId, Oop, Profile, Result, ThreadId, Vm};

/// The most slots in one thread's stack.
const MAX_SLOTS: usize = 1 << 24;

/// Why a thread has stopped running.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Exit {
    /// The work-item has finished, and its thread is gone.
    Returned,
    /// The work-item has ended in this exception, and its thread is gone. Pass the handle to [`Vm::finish_launch`],
    /// or release it.
    Threw(Handle),
    /// The program waits at a launch, until [`Vm::finish_launch`].
    Launch,
    /// The fuel is used up, or the step is done.
    OutOfFuel,
    /// The work-item waits for another one. If all do, without [`Vm::work`] rising, they are deadlocked.
    Blocked,
    /// The program has ended with this status. An uncaught exception has been printed, and gives 1.
    Exited(i32),
    /// The program reads its standard input: [give](Vm::give_input) it some or [close](Vm::close_input) it.
    NeedsInput,
    /// The run cannot go on.
    Failed(Error),
}

#[derive(Copy, Clone, Debug, Default, PartialEq, Eq)]
pub(crate) enum Role {
    #[default]
    Free,
    Main,
    /// A thread that the program has started, or `main` while it reports its exception.
    Java,
    Daemon,
    WorkItem,
    /// Runs an initialiser of the library, for the compiler.
    Service,
}

#[derive(Copy, Clone, Debug)]
pub(crate) struct Frame {
    pub method: MethodId,
    /// Its first slot in the thread's stack. A callee's first slots are the top of its caller's operand stack.
    pub base: u32,
    /// Where it goes on.
    pub pc: Pc,
    /// Exact in a caller, and in the top frame whenever anything but the interpreter looks.
    pub bci: u16,
}

#[derive(Clone, Default)]
pub(crate) struct Thread {
    pub role: Role,
    pub mode: Mode,
    pub frames: Vec<Frame>,
    pub max_depth: usize,
    pub slots: Vec<u64>,
    pub monitors: Vec<Monitor>,
    pub wait: Option<Wait>,
    /// Its `java.lang.Thread`, or null until it is asked for.
    pub object: Oop,
    /// An exception that it throws as soon as it runs.
    pub pending: Oop,
    /// The one work-item that it runs, if it has been told.
    pub work_item: Option<i32>,
}

impl Thread {
    /// Replaces each reference that the thread holds by what `update` makes of it.
    pub fn update_references(&mut self, methods: &[Rc<Method>], update: &mut impl FnMut(Oop) -> Oop) {
        for (depth, frame) in self.frames.iter().enumerate() {
            let maps = methods[frame.method.index()].slot_maps().ok();
            let Some((locals, stack)) = maps.and_then(|maps| maps.at(Bci(frame.bci))) else { continue };
            let end = self.frames.get(depth + 1).map_or(self.slots.len(), |callee| callee.base as usize);
            for (slot, kind) in self.slots[frame.base as usize..end].iter_mut().zip(locals.iter().chain(stack)) {
                if *kind == SlotKind::Ref {
                    *slot = update(Oop(*slot)).0;
                }
            }
        }
        let locked = self.monitors.iter_mut().map(|monitor| &mut monitor.object);
        let awaited = self.wait.as_mut().map(|wait| &mut wait.object);
        for object in locked.chain(awaited).chain([&mut self.object, &mut self.pending]) {
            *object = update(*object);
        }
    }
}

impl Vm {
    /// Runs `thread` for about `fuel` units of [work](Self::work), and adds what it sees to `profile`.
    ///
    /// For the thread of [`Self::start_main`], it runs all of the program's threads, until [`Exit::Exited`].
    pub fn run(&mut self, thread: ThreadId, fuel: u64, profile: Option<&mut Profile>) -> Exit {
        if self.threads[thread.index()].role == Role::WorkItem {
            self.run_work_item(thread, fuel, false, profile)
        } else if self.launcher.is_some() {
            Exit::Launch
        } else {
            self.run_program(fuel, profile)
        }
    }

    /// Runs one bytecode of a work-item. [`Exit::OutOfFuel`] means that it stands before the next one.
    pub fn step(&mut self, thread: ThreadId, profile: Option<&mut Profile>) -> Exit {
        self.run_work_item(thread, u64::MAX, true, profile)
    }

    /// Ends a work-item where it stands, and gives up its locks.
    pub fn kill(&mut self, thread: ThreadId) {
        if self.threads[thread.index()].role == Role::Free {
            return;
        }
        self.unlock_frames(thread, 0);
        self.abandon_initializers(thread);
        let ended = &mut self.threads[thread.index()];
        ended.frames.clear();
        (ended.role, ended.wait, ended.object, ended.pending) = (Role::Free, None, Oop::NULL, Oop::NULL);
        self.free_threads.push(thread);
    }

    /// A thread without frames.
    pub(crate) fn new_thread(&mut self, role: Role) -> ThreadId {
        let id = self.free_threads.pop().unwrap_or_else(|| {
            self.threads.push(Thread::default());
            ThreadId(self.threads.len() as u32 - 1)
        });
        // Programs start a thread of their own in order to get a deep stack.
        let factor = if matches!(role, Role::Java | Role::Daemon) { 64 } else { 1 };
        let thread = &mut self.threads[id.index()];
        (thread.role, thread.max_depth) = (role, self.options.max_stack_depth.saturating_mul(factor));
        thread.work_item = None;
        id
    }

    /// A new thread that is about to call `method`, which is neither native nor synchronized.
    pub(crate) fn spawn(&mut self, role: Role, method: MethodId, arguments: &[u64]) -> Result<ThreadId> {
        let thread = self.new_thread(role);
        let slots = self.push_frame(thread, method, 0, Bci(0));
        let filled = slots.map(|slots| slots.iter_mut().zip(arguments).for_each(|(slot, value)| *slot = *value));
        filled.inspect_err(|_| self.kill(thread)).map(|()| thread)
    }

    /// Pushes a frame that starts at slot `base` and goes on at `bci`, and gives its slots.
    pub(crate) fn push_frame(&mut self, thread: ThreadId, method: MethodId, base: u32, bci: Bci) -> Result<&mut [u64]> {
        let end = base as usize + self.frame_size(method)? as usize;
        let thread = &mut self.threads[thread.index()];
        if thread.frames.len() >= thread.max_depth || end > MAX_SLOTS {
            return Err(exception!(StackOverflowError));
        } else if end > thread.slots.len() {
            thread.slots.resize(end.next_power_of_two().max(32), 0);
        }
        thread.frames.push(Frame { method, base, pc: AT_BCI, bci: bci.0 });
        Ok(&mut thread.slots[base as usize..end])
    }

    pub(crate) fn thread(&self) -> &Thread {
        &self.threads[self.current.index()]
    }

    pub(crate) fn thread_mut(&mut self) -> &mut Thread {
        &mut self.threads[self.current.index()]
    }

    /// The current thread's top frame.
    pub(crate) fn frame(&self) -> Frame {
        *self.thread().frames.last().expect("a running thread has a frame")
    }

    pub(crate) fn frame_mut(&mut self) -> &mut Frame {
        self.thread_mut().frames.last_mut().expect("a running thread has a frame")
    }

    /// A slot of the current thread's top frame.
    pub(crate) fn slot(&self, slot: impl Into<u32>) -> u64 {
        self.thread().slots[(self.frame().base + slot.into()) as usize]
    }

    pub(crate) fn set_slot(&mut self, slot: u16, bits: u64) {
        let position = self.frame().base as usize + usize::from(slot);
        self.thread_mut().slots[position] = bits;
    }
}
