//! One launch, from its warm-up to its last resumed work-item.
//!
//! Each call of [`Launch::advance`] does the most urgent thing, in this order: let a running dispatch go on; resume
//! a record; start a warm-up item; give an unfinished work-item another turn; dispatch what waits. A work-item's turn
//! has a fixed length, so the order of events does not depend on how the caller slices its fuel.

use std::collections::VecDeque;
use std::ops::Range;

use debuginfo::MethodName;
use deopt::Reason;
use jit::{Forcing, SiteKind};
use vm::{Exit, Handle, ThreadId};

use crate::kernel::Kernel;
use crate::run::{Machine, Stop};
use crate::workitems::{Waiting, count};
use crate::{ByteEdit, Counts, Deopt, Dispatch, Entry, Fate, LaunchInfo, Pending, Project, Rebuilt, RunError, Watcher};

/// The work that an interpreted work-item does before it yields to the next.
const TURN: u64 = 200_000;
/// After this many turns each in which none has ended, work-items may be waiting for ones that have yet to start.
const PATIENT_ROUNDS: usize = 64;
const DEFAULT_WARMUP: u32 = 16;
const MAX_ALLOCATION_AREA: u64 = 32 << 20;

/// A work-item in the interpreter.
struct Item {
    /// `None` if the thread runs the whole launch.
    workitem: Option<i32>,
    thread: ThreadId,
    is_followed: bool,
}

pub(crate) struct Launch {
    pub info: LaunchInfo,
    pub counts: Counts,
    /// An index into the run's kernels.
    pub kernel: usize,
    forcing: Forcing,
    force_word: u64,
    edits: Vec<ByteEdit>,

    warm_up: Range<i32>,
    waiting: Waiting,
    /// The dispatch that is running, or whose records are `pending`.
    dispatch: Option<Dispatch>,
    pending: VecDeque<Pending>,
    items: VecDeque<Item>,
    /// Turns since a work-item last ended or a dispatch began.
    unfinished_turns: usize,
    /// Turns in a row in which nothing could be done.
    blocked_turns: usize,
    /// The lowest work-item that has ended in an exception, and that exception.
    thrown: Option<(i32, Handle)>,
    rebuilt: Rebuilt,
}

impl Launch {
    pub fn start(
        machine: &mut Machine,
        info: LaunchInfo,
        (index, kernel): (usize, &mut Kernel),
        project: &Project,
    ) -> Result<Self, RunError> {
        let (all, size) = (info.workitems.clone(), count(&info.workitems));
        let mut launch = Launch {
            counts: Counts { workitems: size.into(), not_run: size.into(), ..Counts::default() },
            kernel: index,
            forcing: forcing(project, info.index),
            force_word: project.options.force_deopt.unwrap_or(0),
            edits: project.edits.iter().filter(|edit| edit.launch == info.index).copied().collect(),
            info,
            warm_up: 0..0,
            waiting: Waiting::default(),
            dispatch: None,
            pending: VecDeque::new(),
            items: VecDeque::new(),
            unfinished_turns: 0,
            blocked_turns: 0,
            thrown: None,
            rebuilt: Rebuilt::default(),
        };
        if machine.device.is_none() {
            let thread = machine.vm.spawn_work_items(all.start, all.end)?;
            launch.items.push_back(Item { workitem: None, thread, is_followed: false });
            return Ok(launch);
        }
        launch.waiting.push_front(all);
        if !std::mem::replace(&mut kernel.is_warm, true) {
            let wanted = project.options.warmup.unwrap_or(DEFAULT_WARMUP.min(size / 4));
            launch.warm_up = launch.waiting.take_run(wanted).unwrap_or_default();
            kernel.was_profiled = !launch.warm_up.is_empty();
        }
        Ok(launch)
    }

    /// Does the next piece of work. Says whether there was one.
    pub fn advance(
        &mut self,
        machine: &mut Machine,
        kernel: &mut Kernel,
        watcher: &mut dyn Watcher,
    ) -> Result<bool, Stop> {
        let may_start = self.thrown.is_none();
        let is_stuck = self.blocked_turns > self.items.len();
        if self.dispatch.is_some() && self.pending.is_empty() {
            self.run_device(machine, kernel, watcher)?;
        } else if let Some(record) = self.pending.pop_front() {
            let item = self.resume(machine, kernel, record, watcher)?;
            self.take_turn(machine, kernel, item, watcher)?;
        } else if may_start && let Some(workitem) = self.warm_up.next() {
            let thread = machine.vm.spawn_work_item(workitem)?;
            machine.vm.name_work_item(thread, workitem);
            self.meet(workitem..workitem + 1, Fate::Profiled, watcher);
            self.take_turn(machine, kernel, Item { workitem: Some(workitem), thread, is_followed: false }, watcher)?;
        } else if may_start
            && !self.waiting.is_empty()
            && (is_stuck || self.unfinished_turns >= PATIENT_ROUNDS * self.items.len())
        {
            self.begin_dispatch(machine, kernel, watcher)?;
        } else if let Some(item) = self.items.pop_front() {
            if is_stuck {
                return Err(vm::Error::Deadlock(machine.vm.place(item.thread)).into());
            }
            self.take_turn(machine, kernel, item, watcher)?;
        } else {
            return Ok(false);
        }
        machine.report_collections(self.dispatch.as_ref().filter(|_| !self.pending.is_empty()), watcher);
        Ok(true)
    }

    /// Gives the exception that the launch ends in, if there is one.
    pub fn end(self, watcher: &mut dyn Watcher) -> Option<Handle> {
        watcher.launch_ended(&self.info, &self.counts);
        self.thrown.map(|(_, exception)| exception)
    }

    fn meet(&mut self, workitems: Range<i32>, fate: Fate, watcher: &mut dyn Watcher) {
        self.counts.record(count(&workitems), fate);
        watcher.fate(workitems, fate);
    }

    fn begin_dispatch(
        &mut self,
        machine: &mut Machine,
        kernel: &mut Kernel,
        watcher: &mut dyn Watcher,
    ) -> Result<(), RunError> {
        let Machine { vm, device, compiler, inline_data, .. } = machine;
        let device = device.as_deref_mut().expect("work-items wait only for a device");
        // A compilation can itself end what it assumed, by initialising a class.
        loop {
            let entry = Entry { root: kernel.root, captured: Entry::captured_for(vm, kernel.root)? };
            let Err(cause) = kernel.select(vm, &entry, &self.forcing) else { break };
            compiler.forcing.clone_from(&self.forcing);
            kernel.compile(vm, &entry, cause, (compiler, inline_data), device)?;
            self.counts.compilations += 1;
            watcher.compiled(vm, &kernel.code().compilation);
        }
        kernel.window = kernel.window.min(Dispatch::largest_grid(&kernel.code().compilation));
        let grid = self.waiting.take_grid(kernel.window, device.smallest_useful_grid()).expect("some work-item waits");
        let allocation_area = kernel.allocation_area;
        let dispatch = Dispatch::begin(vm, kernel.code(), grid, self.force_word, allocation_area)?;
        machine.report_collections(None, watcher);
        watcher.dispatch_started(&machine.vm, &dispatch);
        self.counts.dispatches += 1;
        (self.dispatch, self.unfinished_turns, self.blocked_turns) = (Some(dispatch), 0, 0);
        Ok(())
    }

    fn run_device(
        &mut self,
        machine: &mut Machine,
        kernel: &mut Kernel,
        watcher: &mut dyn Watcher,
    ) -> Result<(), RunError> {
        let Machine { vm, fuel, .. } = machine;
        if Dispatch::run(vm, kernel.code(), fuel, watcher.device_observer())? != device::Progress::Finished {
            return Ok(());
        }
        let dispatch = self.dispatch.take().expect("the device was running");
        let (was_cut_short, size) = (dispatch.end(vm), dispatch.grid.size());
        watcher.dispatch_ended(vm, &dispatch);
        if !was_cut_short {
            dispatch.grid.runs(0..size, |run| self.meet(run, Fate::Finished, watcher));
            kernel.window = kernel.window.saturating_mul(2);
            return Ok(());
        }

        let records = dispatch.pending_records(vm, kernel.code())?;
        let ran = self.sort_out(&dispatch, &records, dispatch.never_ran(vm), watcher);
        let compiled = &dispatch.compilation.compiled;
        let sites = || records.iter().map(|record| &compiled.sites[record.site]);
        sites().for_each(|site| kernel.note_deopt(compiled, site));
        if sites().any(|site| site.kind == SiteKind::Allocation) {
            kernel.allocation_area = (kernel.allocation_area * 4).min(MAX_ALLOCATION_AREA);
        }
        // Skipping a work-item costs a little, so the window follows how far dispatches get.
        let useful = machine.device.as_ref().map_or(1, |device| device.smallest_useful_grid());
        kernel.window = ran.saturating_mul(2).max(useful).next_multiple_of(device::WAVEFRONT_SIZE);
        self.pending = records.into();
        self.dispatch = Some(dispatch).filter(|_| !self.pending.is_empty());
        Ok(())
    }

    /// Gives each work-item of a dispatch its fate, and lets the never-ran ones wait again. Says how many ran.
    fn sort_out(
        &mut self,
        dispatch: &Dispatch,
        records: &[Pending],
        never_ran: &[u8],
        watcher: &mut dyn Watcher,
    ) -> u32 {
        let mut deopts = records.iter().map(|record| record.id).peekable();
        let (mut again, mut start, mut ran) = (Vec::new(), 0, 0);
        for alike in never_ran.chunk_by(PartialEq::eq) {
            let end = start + alike.len() as u32;
            if alike[0] == 0 {
                ran += end - start;
                while let Some(id) = deopts.next_if(|&id| id < end) {
                    dispatch.grid.runs(start..id, |run| self.meet(run, Fate::Finished, watcher));
                    dispatch.grid.runs(id..id + 1, |run| self.meet(run, Fate::Deoptimized, watcher));
                    start = id + 1;
                }
                dispatch.grid.runs(start..end, |run| self.meet(run, Fate::Finished, watcher));
            } else {
                dispatch.grid.runs(start..end, |run| again.push(run));
            }
            start = end;
        }
        again.iter().for_each(|run| watcher.fate(run.clone(), Fate::NeverRan));
        again.into_iter().rev().for_each(|run| self.waiting.push_front(run));
        ran
    }

    fn resume(
        &mut self,
        machine: &mut Machine,
        kernel: &mut Kernel,
        record: Pending,
        watcher: &mut dyn Watcher,
    ) -> Result<Item, RunError> {
        let dispatch = self.dispatch.as_ref().expect("records come from a dispatch");
        let (workitem, code, rebuilt) = (dispatch.grid.workitem(record.id), kernel.code(), &mut self.rebuilt);
        let edits: Vec<_> = self.edits.iter().filter(|edit| edit.workitem == workitem).copied().collect();
        let (is_followed, mut events, vm) = (watcher.follows(workitem), Vec::new(), &mut machine.vm);
        let result = match is_followed {
            true => rebuilt.rebuild(vm, code, (dispatch, record), &edits, &mut events),
            false => rebuilt.rebuild(vm, code, (dispatch, record), &edits, &mut ()),
        };
        let thread = result.and_then(|()| vm.spawn_frames(&rebuilt.states).map_err(|error| error.to_string()));
        machine.report_collections(Some(dispatch), watcher);
        let deopt = Deopt {
            workitem,
            dispatch,
            site: &dispatch.compilation.compiled.sites[record.site],
            offset: record.offset,
            record: &rebuilt.record,
            info: rebuilt.edited_info.as_ref().unwrap_or(&dispatch.compilation.info),
            events: &events,
            frames: &rebuilt.frames,
            states: if thread.is_ok() { &rebuilt.states } else { &[] },
            problem: thread.as_ref().err().map(String::as_str),
        };
        watcher.rebuilt(&machine.vm, &deopt);
        if self.pending.is_empty() {
            machine.vm.set_external_roots(Vec::new());
            self.dispatch = None;
        }
        let thread = thread.map_err(|cause| RunError::Rebuild { workitem, cause })?;
        machine.vm.name_work_item(thread, workitem);
        Ok(Item { workitem: Some(workitem), thread, is_followed })
    }

    fn take_turn(
        &mut self,
        machine: &mut Machine,
        kernel: &mut Kernel,
        mut item: Item,
        watcher: &mut dyn Watcher,
    ) -> Result<(), Stop> {
        let vm = &mut machine.vm;
        let mut profile = (item.workitem.is_some() && kernel.wants_profile()).then_some(&mut kernel.profile);
        let (start, mut exit) = (vm.work(), Exit::OutOfFuel);
        while exit == Exit::OutOfFuel && vm.work() - start < TURN {
            item.is_followed = item.is_followed && watcher.stepped(vm, item.thread);
            if !item.is_followed {
                exit = vm.run(item.thread, TURN - (vm.work() - start), profile);
                break;
            }
            exit = vm.step(item.thread, profile.as_deref_mut());
        }
        let work = vm.work() - start;
        machine.fuel = machine.fuel.saturating_sub(work.max(1));
        self.blocked_turns = if exit == Exit::Blocked && work == 0 { self.blocked_turns + 1 } else { 0 };
        self.unfinished_turns += 1;
        match exit {
            Exit::OutOfFuel | Exit::Blocked => self.items.push_back(item),
            Exit::Returned => self.end_item(machine, &item, None, watcher),
            Exit::Threw(exception) => self.end_item(machine, &item, Some(exception), watcher),
            Exit::NeedsInput => {
                self.items.push_front(item);
                return Err(Stop::NeedsInput);
            }
            Exit::Exited(status) => return Err(Stop::Exited(status)),
            Exit::Failed(error) => return Err(error.into()),
            Exit::Launch => unreachable!("a launch in a work-item is serial"),
        }
        Ok(())
    }

    fn end_item(&mut self, machine: &mut Machine, item: &Item, exception: Option<Handle>, watcher: &mut dyn Watcher) {
        let (vm, all) = (&mut machine.vm, self.info.workitems.clone());
        self.unfinished_turns = 0;
        let workitem = item.workitem.unwrap_or_else(|| {
            let last = if exception.is_some() { vm.current_work_item(item.thread) } else { all.end - 1 };
            self.meet(all.start..last + 1, Fate::Interpreted, watcher);
            last
        });
        watcher.work_item_ended(vm, workitem, exception.map(|handle| vm.handle(handle)));
        let Some(exception) = exception else { return };
        let is_lowest = self.thrown.is_none_or(|(lowest, _)| workitem < lowest);
        let unwanted = if is_lowest { self.thrown.replace((workitem, exception)) } else { Some((workitem, exception)) };
        if let Some((_, handle)) = unwanted {
            vm.release(handle);
        }
    }
}

/// The guards that fail on purpose in one launch. One that the user has chosen takes the place of random ones.
fn forcing(project: &Project, launch: u32) -> Forcing {
    let chosen = project.forced.iter().filter(|guard| guard.launch == launch).filter_map(|guard| {
        let reason = Reason::ALL.iter().copied().find(|reason| reason.name() == guard.reason)?;
        let mut method = MethodName::parse(&guard.method);
        method.class = method.class.replace('.', "/");
        Some(jit::ForcedGuard {
            workitem: guard.workitem,
            method,
            bci: bytecode::Bci(guard.bci.try_into().ok()?),
            reason,
        })
    });
    match chosen.collect::<Vec<_>>() {
        guards if !guards.is_empty() => Forcing::Guards(guards),
        _ if project.options.force_deopt.is_some() => Forcing::Random,
        _ => Forcing::Off,
    }
}
