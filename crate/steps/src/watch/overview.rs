//! The launches of a run, the fates of their work-items, and the timeline.

use std::ops::Range;
use std::rc::Rc;

use engine::{Cause, Compilation, Counts, Deopt, Dispatch, Grid, LaunchInfo, Watcher};
use vm::Vm;

use crate::LISTED_DEOPTS;
use crate::fates::Fates;
use crate::view::{ArrayHeat, DeoptChoice, Event, EventKind, Fate, FateCount, LaunchView};
use crate::words::count;

/// How many launches are listed, and then how many more that deoptimize.
const LISTED_LAUNCHES: usize = 500;
/// How many runs of fates all launches together may keep.
const MAX_WEIGHT: usize = 1 << 20;
const TIMELINE_LENGTH: usize = 400;
/// How many deopts of one dispatch the timeline names.
const NAMED_DEOPTS: u32 = 4;

pub struct Launch {
    pub info: LaunchInfo,
    pub fates: Fates,
    pub deopts: Vec<DeoptChoice>,
    heat: Vec<ArrayHeat>,
    /// By [`Fate`]. A work-item that never ran is counted again when it does.
    counts: [u32; 6],
}

#[derive(Default)]
pub struct Overview {
    pub launches: Vec<Launch>,
    pub launch_count: u32,
    pub timeline: Vec<Event>,
    weight: usize,
    /// The deopts of the latest dispatch so far.
    deopts: u32,
}

impl Launch {
    pub fn view(&self) -> LaunchView {
        let Range { start, end } = self.info.workitems;
        let all = end.abs_diff(start);
        let mut counts = self.counts;
        counts[Fate::NeverRan as usize] = 0;
        counts[Fate::NotRun as usize] = all - counts.iter().sum::<u32>();
        // The map shows as never-ran those that were, whether they have finished since or not.
        let never_ran = self.fates.count(Fate::NeverRan);
        let waiting = never_ran.saturating_sub(counts[Fate::Finished as usize]).min(counts[Fate::NotRun as usize]);
        counts[Fate::NotRun as usize] -= waiting;
        counts[Fate::Finished as usize] = counts[Fate::Finished as usize].saturating_sub(never_ran - waiting);
        counts[Fate::NeverRan as usize] = never_ran;
        let order =
            [Fate::Profiled, Fate::Finished, Fate::Deoptimized, Fate::NeverRan, Fate::Interpreted, Fate::NotRun];
        let fates = order.map(|fate| FateCount { fate, count: counts[fate as usize] });
        LaunchView {
            index: self.info.index,
            kernel: self.info.kernel.to_string(),
            first: start,
            count: all,
            fates: fates.into_iter().filter(|fate| fate.count > 0).collect(),
            deopts: self.deopts.clone(),
            heat: self.heat.clone(),
        }
    }
}

impl Overview {
    fn note(&mut self, kind: EventKind, workitem: Option<i32>, text: impl FnOnce() -> String) {
        let launch = self.launch_count.saturating_sub(1);
        match self.timeline.len() {
            ..TIMELINE_LENGTH => self.timeline.push(Event { kind, launch, workitem, text: text() }),
            TIMELINE_LENGTH => {
                let text = "The timeline ends here, though the run goes on.".to_owned();
                self.timeline.push(Event { kind: EventKind::Launch, launch, workitem: None, text });
            }
            _ => {}
        }
    }
}

/// `work-items 16 to 63`.
pub fn grid_text(grid: &Grid) -> String {
    match (grid, grid.size()) {
        (_, 1) => format!("work-item {}", grid.workitem(0)),
        (Grid::Consecutive(range), _) => format!("work-items {} to {}", range.start, range.end - 1),
        (Grid::Listed(_), size) => count(size, "scattered work-item"),
    }
}

impl Watcher for Overview {
    fn launch_started(&mut self, _: &Vm, launch: &LaunchInfo) {
        self.launch_count = launch.index + 1;
        let fates = Fates::new(launch.workitems.clone());
        self.launches.push(Launch {
            info: launch.clone(),
            fates,
            deopts: Vec::new(),
            heat: Vec::new(),
            counts: [0; 6],
        });
        let size = launch.workitems.end.abs_diff(launch.workitems.start);
        self.note(EventKind::Launch, None, || {
            format!("Launch {}: {}, {}", launch.index + 1, launch.kernel, count(size, "work-item"))
        });
    }

    fn compiled(&mut self, _: &Vm, compilation: &Rc<Compilation>) {
        self.note(EventKind::Compile, None, || {
            let size = count(compilation.compiled.kernel.insts().len(), "instruction");
            match &compilation.cause {
                Cause::FirstLaunch => format!("Compiled to {size}"),
                cause => format!("Compiled again, to {size}, because {cause}"),
            }
        });
    }

    fn fate(&mut self, workitems: Range<i32>, fate: engine::Fate) {
        let Some(launch) = self.launches.last_mut() else { return };
        let fate = match fate {
            engine::Fate::Profiled => Fate::Profiled,
            engine::Fate::Finished => Fate::Finished,
            engine::Fate::Deoptimized => Fate::Deoptimized,
            engine::Fate::NeverRan => Fate::NeverRan,
            engine::Fate::Interpreted => Fate::Interpreted,
        };
        let counted = &mut launch.counts[fate as usize];
        *counted = counted.saturating_add(workitems.end.abs_diff(workitems.start));
        launch.fates.paint(workitems.start.into()..workitems.end.into(), fate);
    }

    fn dispatch_started(&mut self, _: &Vm, dispatch: &Dispatch) {
        self.deopts = 0;
        self.note(EventKind::Dispatch, None, || format!("Dispatched {}", grid_text(&dispatch.grid)));
    }

    fn dispatch_ended(&mut self, vm: &Vm, dispatch: &Dispatch) {
        if self.timeline.len() < TIMELINE_LENGTH {
            let never_ran = dispatch.never_ran(vm).iter().filter(|&&flag| flag != 0).count();
            if let Some(event) = self.timeline.last_mut().filter(|_| never_ran > 0) {
                event.text += &format!(", of which {} never ran", crate::words::grouped(never_ran as u64));
            }
        }
    }

    fn collected(&mut self, _: &Vm, pending: Option<&Dispatch>) {
        // Collections with no record waiting have nothing to do with a deopt.
        if pending.is_some() {
            self.note(EventKind::Collect, None, || "The collector ran, and rewrote the waiting records".to_owned());
        }
    }

    fn rebuilt(&mut self, _: &Vm, deopt: &Deopt) {
        let workitem = deopt.workitem;
        if let Some(launch) = self.launches.last_mut().filter(|launch| launch.deopts.len() < LISTED_DEOPTS) {
            let choice = DeoptChoice { workitem, reason: deopt.site.reason.name().to_owned() };
            launch.deopts.insert(launch.deopts.partition_point(|other| other.workitem < workitem), choice);
        }
        self.deopts += 1;
        if self.deopts <= NAMED_DEOPTS {
            self.note(EventKind::Deopt, Some(workitem), || {
                format!("Work-item {workitem} deoptimized: {}", deopt.site.why)
            });
        } else if self.timeline.len() <= TIMELINE_LENGTH {
            self.timeline.pop_if(|last| last.kind == EventKind::Deopt && last.workitem.is_none());
            let more = crate::words::grouped((self.deopts - NAMED_DEOPTS).into());
            self.note(EventKind::Deopt, None, || format!("and {more} more"));
        }
    }

    fn accessed(&mut self, _: &LaunchInfo, accesses: &engine::Accesses) {
        self.launches.last_mut().into_iter().for_each(|launch| launch.heat = super::heat::view(accesses));
    }

    fn launch_ended(&mut self, _: &LaunchInfo, counts: &Counts) {
        let room = if counts.deoptimized > 0 { 2 * LISTED_LAUNCHES } else { LISTED_LAUNCHES };
        if self.launches.len() > room || self.weight > MAX_WEIGHT {
            self.launches.pop();
        } else {
            self.weight += self.launches.last().map_or(0, |launch| launch.fates.weight());
        }
    }
}
