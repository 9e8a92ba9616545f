//! Runs a program in the interpreter, and holds each work-item's ways off the device against that run.

use std::rc::Rc;
use std::sync::Arc;

use bytecode::Bci;
use deopt::Action;
use device::{Progress, Simulator};
use engine::{Cause, Code, Compilation, Dispatch, Entry, Grid, Program, Rebuilt, RunError};
use jit::{Compiled, Forcing, RegisterBudget, Site, SiteKind, Speculation};
use vm::{Exit, FrameState, Profile, ThreadId, Value, Vm};

use crate::heap::Baseline;
use crate::state::State;
use crate::{Difference, Failure, Tally};

/// The fuel of one work-item on the device, and of any one stretch of the interpreter.
pub(crate) const FUEL: u64 = 1 << 30;
/// The most bytecodes that the interpreter steps through in search of a work-item's states.
const MAX_STEPS: u32 = 1_000_000;
/// The bytes that a work-item may allocate on the device.
const ALLOCATION_AREA: u64 = 16 << 10;

/// How kernels are compiled, and how much of each launch is checked.
#[derive(Clone, Debug)]
pub struct Settings {
    pub budget: RegisterBudget,
    pub prune_dead: bool,
    /// How many work-items of each launch are profiled first. With none, the compiler does not speculate.
    pub warmup: u32,
    /// How many work-items of each launch are checked, spread evenly over the rest.
    pub workitems: u32,
    /// How many guards of one work-item are forced one after the other. Beyond that, the gaps grow.
    pub guards: u32,
    /// The class whose hooks are called round each array access, as for `--instrument`.
    pub instrument: Option<String>,
    /// How many launches are checked.
    pub launches: u32,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            budget: RegisterBudget::default(),
            prune_dead: false,
            warmup: 4,
            workitems: 4,
            guards: 100,
            instrument: None,
            launches: u32::MAX,
        }
    }
}

/// One way in which a work-item has left the device.
struct Departure {
    state: State,
    passed: u32,
    /// `None` if it ran to its end.
    site: Option<Site>,
    /// What its rebuild made.
    counts: Tally,
    /// The difference from the closest state that the interpreter has had, and how close that was.
    closest: (usize, Difference),
}

/// One launch's kernel.
struct Kernel {
    profile: Profile,
    failed: Vec<Speculation>,
    code: Option<Code>,
}

struct Checker<'a> {
    vm: Vm,
    settings: &'a Settings,
    plant: &'a dyn Fn(&mut Compiled),
    tally: &'a mut Tally,
}

/// Checks the launches of `program`, and gives the VM in which it has ended. `plant` may damage each compilation.
pub fn check(
    program: &Program,
    settings: &Settings,
    plant: &dyn Fn(&mut Compiled),
    tally: &mut Tally,
) -> Result<Vm, Failure> {
    let mut vm = Vm::new(Rc::new(library::Library), program.classes().clone(), vm::Options::default());
    vm.close_input();
    settings.instrument.iter().try_for_each(|class| vm.instrument(class))?;
    let main = vm.start_main(&program.main_class(None)?, &[])?;
    let mut checker = Checker { vm, settings, plant, tally };
    for launch in 0.. {
        let mut exit = checker.finish(main, None)?;
        if exit == Exit::Launch {
            exit = checker.launch(launch < settings.launches)?;
        }
        match exit {
            Exit::Returned => checker.vm.finish_launch(None),
            Exit::Threw(exception) => checker.vm.finish_launch(Some(exception)),
            _ => break,
        }
    }
    Ok(checker.vm)
}

impl Checker<'_> {
    fn finish(&mut self, thread: ThreadId, profile: Option<&mut Profile>) -> Result<Exit, Failure> {
        match self.vm.run(thread, FUEL, profile) {
            Exit::Failed(error) => Err(error.into()),
            Exit::OutOfFuel | Exit::Blocked => Err(Failure::Endless("a thread that runs by itself")),
            exit => Ok(exit),
        }
    }

    /// Runs the work-items in order, until one does not return.
    fn launch(&mut self, is_checked: bool) -> Result<Exit, Failure> {
        let vm::Launch { from, to, .. } = self.vm.launch_arguments()?;
        let first = from.saturating_add_unsigned(self.settings.warmup).min(to - 1);
        let count = if is_checked { self.settings.workitems } else { 0 };
        let checked = (first..to).step_by(to.abs_diff(first).div_ceil(count.max(1)) as usize).take(count as usize);
        let mut kernel = Kernel { profile: Profile::default(), failed: Vec::new(), code: None };
        self.tally.launches += u64::from(is_checked);
        let mut next = from;
        for workitem in checked.chain([to]) {
            // The work-items in between are not profiled, so that speculations go on failing.
            let thread = self.vm.spawn_work_items(next, workitem)?;
            let mut exit = self.finish(thread, (next == from && is_checked).then_some(&mut kernel.profile))?;
            if exit == Exit::Returned && workitem != to {
                exit = self.work_item(&mut kernel, workitem)?;
            }
            if exit != Exit::Returned {
                return Ok(exit);
            }
            next = workitem.saturating_add(1);
        }
        Ok(Exit::Returned)
    }

    fn work_item(&mut self, kernel: &mut Kernel, workitem: i32) -> Result<Exit, Failure> {
        let is_valid =
            |code: &Code, vm: &Vm| code.compilation.compiled.assumptions.iter().all(|assumption| vm.holds(assumption));
        let mut code = loop {
            match kernel.code.take().filter(|code| is_valid(code, &self.vm)) {
                Some(code) => break code,
                None => kernel.code = Some(self.compile(kernel)?),
            }
        };
        let baseline = Baseline::take(&mut self.vm)?;
        let departures = self.departures(&mut code, &baseline, workitem)?;
        let last_site = departures.last().and_then(|last| last.site.as_ref());
        match last_site.filter(|site| site.action != Action::None && !kernel.failed.contains(&site.speculation)) {
            Some(site) => kernel.failed.push(site.speculation),
            None => kernel.code = Some(code),
        }
        self.follow(departures, &baseline, workitem, &mut kernel.profile)
    }

    fn compile(&mut self, kernel: &Kernel) -> Result<Code, Failure> {
        let Settings { budget, prune_dead, warmup, .. } = *self.settings;
        let entry = Entry::of_launch(&mut self.vm)?;
        let request = jit::Request {
            root: entry.root,
            argument_classes: &entry.argument_classes(&self.vm),
            profile: &kernel.profile,
            speculate: warmup > 0,
            failed: &kernel.failed,
            replay: None,
            options: &jit::Options {
                budget,
                prune_dead,
                forcing: Forcing::Counted,
                verify: true,
                ..jit::Options::default()
            },
        };
        let mut compiled = jit::compile(&self.vm.ci(), &request);
        (self.plant)(&mut compiled);
        self.tally.compilations += 1;
        let (kernel, info) = (self.vm.method(entry.root).to_string().into(), Arc::new(compiled.debug_info.clone()));
        let compilation =
            Compilation { kernel, number: 1, cause: Cause::FirstLaunch, speculates: warmup > 0, compiled, info };
        Ok(Code::install(&self.vm, Rc::new(compilation), &mut Simulator::new())?)
    }

    /// Runs the work-item on a copy of the VM, once for each guard, until it ends or deoptimizes by itself.
    fn departures(&mut self, code: &mut Code, baseline: &Baseline, workitem: i32) -> Result<Vec<Departure>, Failure> {
        let (mut vm, mut rebuilt) = (self.vm.clone(), Rebuilt::default());
        let (mut departures, mut passed) = (Vec::new(), 0u32);
        loop {
            let site = dispatch(&mut vm, code, workitem, passed, &mut rebuilt)?;
            if !baseline.is_valid_for(&vm) {
                self.tally.skipped += 1;
                return Ok(departures);
            }
            let frames = if site.is_some() { &rebuilt.states[..] } else { &[] };
            let state = State::new(&vm, baseline, frames, !self.settings.prune_dead);
            let is_last = site.as_ref().is_none_or(|site| site.kind != SiteKind::Forced);
            let counts = site.as_ref().map_or_else(Tally::default, |_| Tally::of_rebuild(&rebuilt.frames));
            departures.push(Departure { state, passed, site, counts, closest: (usize::MAX, Difference::unreached()) });
            if is_last {
                return Ok(departures);
            }
            baseline.restore(&mut vm);
            passed = passed.saturating_add(1 + passed.saturating_sub(self.settings.guards) / 2);
        }
    }

    /// Steps the work-item through the interpreter, and strikes off each departure whose state it passes through.
    fn follow(
        &mut self,
        mut open: Vec<Departure>,
        baseline: &Baseline,
        workitem: i32,
        profile: &mut Profile,
    ) -> Result<Exit, Failure> {
        let entry = Entry::of_launch(&mut self.vm)?;
        let thread = self.vm.spawn_frames(&[first_frame(&self.vm, &entry, workitem)])?;
        let mut exit = Exit::OutOfFuel;
        for _ in 0..MAX_STEPS {
            if open.is_empty() || !baseline.is_valid_for(&self.vm) {
                break;
            } else if exit == Exit::Returned || exit == Exit::OutOfFuel {
                self.strike_off(&mut open, baseline, thread);
            }
            if exit == Exit::OutOfFuel {
                exit = self.vm.step(thread, Some(profile));
            } else if let Some(Departure { state, passed, closest: (_, difference), .. }) = open.drain(..).next() {
                let frames: Vec<_> = state
                    .positions
                    .iter()
                    .map(|&(method, bci)| format!("{} @ {bci}", self.vm.method(method)))
                    .collect();
                let position = if frames.is_empty() { "its end".to_owned() } else { frames.join(" > ") };
                return Err(Failure::Mismatch {
                    kernel: self.vm.method(entry.root).to_string(),
                    workitem,
                    passed,
                    position,
                    difference,
                });
            }
        }
        self.tally.skipped += open.len() as u64;
        if exit == Exit::OutOfFuel { self.finish(thread, Some(profile)) } else { Ok(exit) }
    }

    fn strike_off(&mut self, open: &mut Vec<Departure>, baseline: &Baseline, thread: ThreadId) {
        let (vm, mut frames) = (&self.vm, None);
        let matched = open.extract_if(.., |departure| {
            if !vm.positions(thread).rev().eq(departure.state.positions.iter().rev().copied()) {
                return false;
            }
            let frames = frames.get_or_insert_with(|| vm.frames(thread));
            let distance = departure.state.distance(frames);
            if distance > 0 && distance >= departure.closest.0 {
                return false;
            }
            let comparison = departure.state.compare(vm, baseline, frames);
            comparison.map_err(|difference| departure.closest = (distance, difference)).is_ok()
        });
        matched.for_each(|departure| self.tally.add_departure(departure.site.as_ref(), &departure.counts));
    }
}

/// Runs one work-item on the device, failing the guard that follows `passed` others. Rebuilds its frames if it leaves.
fn dispatch(
    vm: &mut Vm,
    code: &mut Code,
    workitem: i32,
    passed: u32,
    rebuilt: &mut Rebuilt,
) -> Result<Option<Site>, Failure> {
    let grid = Grid::Consecutive(workitem..workitem + 1);
    let dispatch = Dispatch::begin(vm, code, grid, Forcing::word(workitem, passed), ALLOCATION_AREA)?;
    if Dispatch::run(vm, code, &mut { FUEL }, None)? != Progress::Finished {
        return Err(Failure::Endless("a work-item on the device"));
    }
    dispatch.end(vm);
    let Some(&pending) = dispatch.pending_records(vm, code)?.first() else { return Ok(None) };
    rebuilt
        .rebuild(vm, code, (&dispatch, pending), &[], &mut ())
        .map_err(|cause| RunError::Rebuild { workitem, cause })?;
    vm.set_external_roots(Vec::new());
    Ok(Some(dispatch.compilation.compiled.sites[pending.site].clone()))
}

/// The frame of the kernel's root, before its first bytecode.
fn first_frame(vm: &Vm, entry: &Entry, workitem: i32) -> FrameState {
    let arguments = entry.captured.iter().copied().chain([Value::Int(workitem)]);
    let slots = arguments
        .flat_map(|value| [value, Value::Dead].into_iter().take(value.kind().map_or(1, |kind| kind.slots().into())));
    let mut locals: Vec<_> = slots.collect();
    locals.resize(vm.method(entry.root).code().map_or(0, |code| code.max_locals.into()), Value::Dead);
    FrameState { method: entry.root, bci: Bci(0), locals, stack: Vec::new(), monitors: Vec::new() }
}
