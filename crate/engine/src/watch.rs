//! What a run tells whoever watches it. A run that nobody watches keeps nothing.

use std::ops::Range;
use std::rc::Rc;

use debuginfo::DebugInfo;
use deopt::{Event, Frames};
use serde::Serialize;
use vm::{FrameState, Oop, ThreadId, Vm};

use crate::{Compilation, Dispatch};

/// Sees a run as it happens. Work-items are named by the stream's values. `()` sees nothing.
#[allow(unused_variables)]
pub trait Watcher {
    /// The program has reached a parallel `forEach`.
    fn launch_started(&mut self, vm: &Vm, launch: &LaunchInfo) {}

    /// The kernel was compiled, and the next dispatch will run this code.
    fn compiled(&mut self, vm: &Vm, compilation: &Rc<Compilation>) {}

    /// These work-items met a fate. Only [`Fate::NeverRan`] is followed by another.
    fn fate(&mut self, workitems: Range<i32>, fate: Fate) {}

    /// The buffer's header is written, and nothing has run yet.
    fn dispatch_started(&mut self, vm: &Vm, dispatch: &Dispatch) {}

    /// Asked before each slice of a dispatch.
    fn device_observer(&mut self) -> Option<&mut dyn device::Observer> {
        None
    }

    /// The device has finished, and no record has been touched: see [`Dispatch::buffer`].
    fn dispatch_ended(&mut self, vm: &Vm, dispatch: &Dispatch) {}

    /// The collector has run, once or more. It has rewritten the records of `pending`, if some wait to be resumed.
    fn collected(&mut self, vm: &Vm, pending: Option<&Dispatch>) {}

    /// Asked before each rebuild. Only if so are its events kept, and the resumed work-item [stepped](Self::stepped).
    fn follows(&mut self, workitem: i32) -> bool {
        false
    }

    /// A record has been made into frames, or could not be.
    fn rebuilt(&mut self, vm: &Vm, deopt: &Deopt) {}

    /// A followed work-item stands before a bytecode. Says whether to be told of the next one too.
    fn stepped(&mut self, vm: &Vm, thread: ThreadId) -> bool {
        false
    }

    /// A profiled or resumed work-item has returned, or has ended in an exception.
    fn work_item_ended(&mut self, vm: &Vm, workitem: i32, exception: Option<Oop>) {}

    /// The launch is about to end, and the built-in probe has logged these.
    fn accessed(&mut self, launch: &LaunchInfo, accesses: &crate::Accesses) {}

    /// The launch is over, or the run has ended in the middle of it.
    fn launch_ended(&mut self, launch: &LaunchInfo, counts: &Counts) {}
}

impl Watcher for () {}

/// One parallel `forEach`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LaunchInfo {
    /// Counts from 0.
    pub index: u32,
    /// The program's method that each work-item runs, as `Outer$Inner.name`.
    pub kernel: Rc<str>,
    pub workitems: Range<i32>,
}

/// What became of a work-item.
#[derive(Copy, Clone, Debug, PartialEq, Eq)]
pub enum Fate {
    /// It ran in the interpreter, as warm-up.
    Profiled,
    /// It ran to its end on the device.
    Finished,
    /// It left the device, and the interpreter finished it.
    Deoptimized,
    /// A dispatch skipped it because another work-item had deoptimized. It will be dispatched again.
    NeverRan,
    /// It ran in the interpreter because there is no device.
    Interpreted,
}

/// How many work-items of a launch met each fate. Those after `workitems` and before `compilations` add up to it.
#[derive(Copy, Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Counts {
    pub workitems: u64,
    pub profiled: u64,
    pub finished_on_device: u64,
    pub deoptimized: u64,
    pub interpreted: u64,
    /// Those left when an exception ended the launch.
    pub not_run: u64,
    pub compilations: u64,
    pub dispatches: u64,
}

impl Counts {
    pub(crate) fn record(&mut self, workitems: u32, fate: Fate) {
        let count = match fate {
            Fate::Profiled => &mut self.profiled,
            Fate::Finished => &mut self.finished_on_device,
            Fate::Deoptimized => &mut self.deoptimized,
            Fate::Interpreted => &mut self.interpreted,
            Fate::NeverRan => return,
        };
        *count += u64::from(workitems);
        self.not_run -= u64::from(workitems);
    }
}

impl std::ops::AddAssign<&Counts> for Counts {
    fn add_assign(&mut self, other: &Counts) {
        self.workitems += other.workitems;
        self.profiled += other.profiled;
        self.finished_on_device += other.finished_on_device;
        self.deoptimized += other.deoptimized;
        self.interpreted += other.interpreted;
        self.not_run += other.not_run;
        self.compilations += other.compilations;
        self.dispatches += other.dispatches;
    }
}

/// One rebuild.
pub struct Deopt<'a> {
    pub workitem: i32,
    pub dispatch: &'a Dispatch,
    /// Where the work-item left the kernel, whatever an edit has made of its record.
    pub site: &'a jit::Site,
    /// Where the record starts in the buffer.
    pub offset: usize,
    /// The record's bytes as the rebuild read them, with the user's edits.
    pub record: &'a [u8],
    /// The tables as the rebuild read them, with the user's edits.
    pub info: &'a DebugInfo,
    /// Empty unless the work-item is [followed](Watcher::follows).
    pub events: &'a [Event],
    /// All that made sense, even if there is a problem.
    pub frames: &'a Frames,
    /// The same frames as the interpreter takes them; empty if there is a problem.
    pub states: &'a [FrameState],
    /// Why the work-item cannot be resumed, which ends the run.
    pub problem: Option<&'a str>,
}
