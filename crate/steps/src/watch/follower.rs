//! Watches one work-item of one launch, from its dispatch to its end.

use std::ops::Range;
use std::rc::Rc;

use capture::Inspector;
use deopt::{Buffer, Record};
use engine::{Compilation, Counts, Deopt, Dispatch, Fate, LaunchInfo, Watcher};
use jit::SiteKind;
use vm::{Oop, ThreadId, Vm};

use super::frames::{Stepper, exception_name, output_length};
use super::heap::VmObjects;
use super::listing::list_kernel;
use super::overview::grid_text;
use crate::objects::Objects;
use crate::observed::{End, Exit, Observed, OnDevice, Rebuild, Saved};
use crate::trace::Trace;
use crate::words::count;

pub struct Follower {
    seen: Observed,
    stage: Stage,
    kernel: Rc<str>,
    /// How many work-items of the launch were profiled.
    profiled: u32,
    /// An earlier dispatch skipped the work-item.
    never_ran: bool,
    stepper: Option<Stepper>,
}

#[derive(Copy, Clone, PartialEq, Eq)]
enum Stage {
    BeforeLaunch,
    InLaunch,
    /// The work-item is in the dispatch that is running, with this grid id.
    OnDevice(u32),
    /// Its record waits.
    Pending,
    Resumed,
    Done,
}

impl Follower {
    pub fn new(launch: u32, workitem: i32) -> Follower {
        let seen = Observed { launch, workitem, ..Observed::default() };
        Follower { seen, stage: Stage::BeforeLaunch, kernel: "".into(), profiled: 0, never_ran: false, stepper: None }
    }

    /// Whether the rest of the run has nothing to add.
    pub fn is_done(&self) -> bool {
        self.stage == Stage::Done
    }

    /// To be called when the VM's output has been taken.
    pub fn forget_output(&mut self) {
        self.stepper.iter_mut().for_each(|stepper| stepper.output_seen = 0);
    }

    pub fn into_observed(self) -> Observed {
        let title = format!("Work-item {} of {}", self.seen.workitem, self.kernel);
        Observed { title, resume: self.stepper.map(|stepper| stepper.resume), ..self.seen }
    }

    fn show_kernel(&mut self, vm: &Vm, compilation: &Compilation) {
        self.seen.code = list_kernel(vm, &compilation.compiled);
        self.seen.tree = Some(compilation.compiled.tree.clone());
    }

    fn introduction(&self, dispatch: &Dispatch) -> String {
        let (workitem, grid) = (self.seen.workitem, grid_text(&dispatch.grid));
        let again = if dispatch.compilation.number > 1 { " again" } else { "" };
        match self.profiled {
            _ if self.never_ran => {
                format!(
                    "Work-item {workitem} never ran at first, because another had deoptimized. Now the GPU gets {grid}."
                )
            }
            0 => format!("The loop body is compiled{again}, and the GPU gets {grid}. We follow work-item {workitem}."),
            profiled => format!(
                "After a warm-up of {}, the loop body is compiled{again}, and the GPU gets {grid}. We follow work-item {workitem}.",
                count(profiled, "work-item")
            ),
        }
    }
}

impl Watcher for Follower {
    fn launch_started(&mut self, _: &Vm, launch: &LaunchInfo) {
        if launch.index == self.seen.launch {
            (self.stage, self.kernel) = (Stage::InLaunch, launch.kernel.clone());
        }
    }

    fn compiled(&mut self, vm: &Vm, compilation: &Rc<Compilation>) {
        // A work-item of the warm-up has no code of its own to show, but the others' is worth seeing.
        if self.stage == Stage::InLaunch && self.seen.device.is_none() && self.seen.introduction.is_some() {
            self.show_kernel(vm, compilation);
            self.stage = Stage::Done;
        }
    }

    fn fate(&mut self, workitems: Range<i32>, fate: Fate) {
        let workitem = self.seen.workitem;
        self.profiled += u32::from(self.stage == Stage::InLaunch && fate == Fate::Profiled);
        if self.stage != Stage::InLaunch || !workitems.contains(&workitem) {
            return;
        }
        let why = match fate {
            Fate::NeverRan => return self.never_ran = true,
            Fate::Finished => return self.stage = Stage::Done,
            Fate::Deoptimized => return self.stage = Stage::Pending,
            Fate::Profiled => "as part of the warm-up that collects the profile",
            Fate::Interpreted => "because there is no device",
        };
        self.seen.introduction =
            Some(format!("Work-item {workitem} never reaches the GPU. It runs in the interpreter, {why}."));
    }

    fn dispatch_started(&mut self, vm: &Vm, dispatch: &Dispatch) {
        let Some(id) = dispatch.grid.id_of(self.seen.workitem).filter(|_| self.stage == Stage::InLaunch) else {
            return;
        };
        self.stage = Stage::OnDevice(id);
        self.show_kernel(vm, &dispatch.compilation);
        self.seen.introduction = Some(self.introduction(dispatch));
        let trace = Trace::new(&dispatch.compilation.compiled.kernel, id, dispatch.grid.size());
        let classes = vm.classes().iter().map(|class| (class.id.narrow_klass(), class.name.clone())).collect();
        self.seen.device = Some(OnDevice { trace, classes, buffer: Dispatch::BUFFER, exit: None });
    }

    fn device_observer(&mut self) -> Option<&mut dyn device::Observer> {
        let device = self.seen.device.as_mut().filter(|_| matches!(self.stage, Stage::OnDevice(_)))?;
        Some(&mut device.trace)
    }

    fn dispatch_ended(&mut self, vm: &Vm, dispatch: &Dispatch) {
        let Stage::OnDevice(id) = self.stage else { return };
        self.stage = Stage::InLaunch;
        let Ok(buffer) = Buffer::parse(dispatch.buffer(vm)) else { return };
        let is_ours = |record: &Record| record.workitem == id as i32;
        let found = (0..).zip(buffer.records()).find_map(|(slot, record)| Some((slot, record.ok().filter(is_ours)?)));
        let Some(((slot, record), device)) = found.zip(self.seen.device.as_mut()) else { return };
        let site = dispatch.compilation.compiled.site_at(record.pc);
        device.exit = site.map(|site| Exit {
            site: site.entry,
            reason: site.reason,
            is_guard: site.branch != site.entry,
            why: site.why.to_string(),
            forced: site.kind == SiteKind::Forced,
        });
        let bytes = record.bytes().to_vec();
        self.seen.saved = Some(Saved { header: buffer.header, slot, bytes, rewritten: Vec::new(), edited: None });
    }

    fn collected(&mut self, vm: &Vm, pending: Option<&Dispatch>) {
        /// How many rewrites get a step each; the last stands for all that follow.
        const KEPT: usize = 3;
        let Some((dispatch, saved)) = pending.zip(self.seen.saved.as_mut()).filter(|_| self.stage == Stage::Pending)
        else {
            return;
        };
        let now = dispatch.record(vm, saved.header.slot_bytes(saved.slot).start);
        if now != saved.rewritten.last().unwrap_or(&saved.bytes) {
            saved.rewritten.truncate(KEPT - 1);
            saved.rewritten.push(now.to_vec());
        }
    }

    fn follows(&mut self, workitem: i32) -> bool {
        self.stage == Stage::Pending && workitem == self.seen.workitem
    }

    fn rebuilt(&mut self, vm: &Vm, deopt: &Deopt) {
        if !self.follows(deopt.workitem) {
            return;
        }
        let edited = (deopt.record != deopt.dispatch.record(vm, deopt.offset)).then(|| deopt.record.to_vec());
        self.seen.is_sabotaged = edited.is_some() || *deopt.info != *deopt.dispatch.compilation.info;
        self.seen.saved.iter_mut().for_each(|saved| saved.edited.clone_from(&edited));
        self.seen.dwarf = crate::dwarf::view(vm, deopt);
        self.seen.rebuild = Some(Rebuild {
            info: deopt.info.clone().into(),
            events: deopt.events.to_vec(),
            error: deopt.problem.filter(|_| deopt.frames.problems().is_empty()).map(str::to_owned),
            objects: Objects::gather(deopt.events, Inspector::new(&VmObjects(vm), None)),
            stacks: crate::stack::layouts(deopt.frames),
        });
        if deopt.problem.is_some() {
            return self.stage = Stage::Done;
        }
        let dead = |state: &vm::FrameState| state.locals.iter().map(|value| value.kind().is_none()).collect();
        let mut stepper = Stepper::default();
        (stepper.rebuilt, stepper.output_seen) = (deopt.states.len(), output_length(vm));
        stepper.dead = deopt.states.iter().map(dead).collect();
        (self.stage, self.stepper) = (Stage::Resumed, Some(stepper));
    }

    fn stepped(&mut self, vm: &Vm, thread: ThreadId) -> bool {
        self.stepper.as_mut().is_some_and(|stepper| stepper.step(vm, thread, &mut self.seen.code))
    }

    fn work_item_ended(&mut self, vm: &Vm, workitem: i32, exception: Option<Oop>) {
        if let Some(stepper) =
            self.stepper.as_mut().filter(|_| self.stage == Stage::Resumed && workitem == self.seen.workitem)
        {
            stepper.resume.end =
                Some(exception.map_or(End::Returned, |exception| End::Threw(exception_name(vm, exception))));
            self.stage = Stage::Done;
        }
    }

    fn launch_ended(&mut self, launch: &LaunchInfo, _: &Counts) {
        if launch.index == self.seen.launch {
            if self.stage == Stage::InLaunch && self.never_ran {
                (self.seen.device, self.seen.introduction) = (None, None);
            }
            self.stage = Stage::Done;
        }
    }
}
