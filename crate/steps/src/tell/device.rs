//! The phases on the device: run, guard fails, save registers.

use std::collections::BTreeSet;
use std::ops::Range;

use deopt::layout::{header, record};
use hsail::Inst;

use super::instruction::Lane;
use super::{Pace, Teller, hidden};
use crate::observed::{Exit, OnDevice, Saved};
use crate::script::Pane;
use crate::trace::{Cell, Executed, Trace};
use crate::view::Phase;
use crate::words::count;

/// How many of the last instructions of a skimmed run still get their moments.
const UNSKIMMED: usize = 100;

/// Replays a trace into the script.
struct Replay<'t, 'a> {
    teller: &'t mut Teller<'a>,
    device: &'a OnDevice,
    trace: &'a Trace,
    lane: Lane<'a>,
    pace: Pace,
    /// The first entry of the trace that has not been told.
    next: usize,
    /// Whether a written register draws the eye.
    marks_registers: bool,
}

impl<'a> Teller<'a> {
    pub(super) fn run_on_device(&mut self, device: &'a OnDevice, pace: Pace) {
        let trace = &device.trace;
        let mut replay = Replay {
            teller: self,
            device,
            trace,
            lane: Lane::new(&device.classes),
            pace,
            next: 0,
            marks_registers: true,
        };
        replay.start();
        let end = trace.executed.len();
        let exit = device.exit.as_ref().zip(replay.teller.seen.saved.as_ref());
        let site = exit.and_then(|(exit, _)| trace.last_of_ours(end, &|executed| executed.inst == exit.site));
        match exit.zip(site) {
            Some(((exit, saved), site)) => {
                replay.fail_guard(exit, site);
                replay.save_registers(saved);
            }
            None => replay.finish(),
        }
    }
}

impl Replay<'_, '_> {
    fn workitem(&self) -> i32 {
        self.teller.seen.workitem
    }

    fn start(&mut self) {
        let (trace, teller) = (self.trace, &mut *self.teller);
        let code = &teller.seen.code;
        let mut spots = trace.executed.iter().map(|executed| code.spot_of_inst(executed.inst));
        teller.script.spot = spots.find(|spot| spot.source.is_some()).unwrap_or_default();
        teller.script.step("start", teller.seen.introduction.clone().unwrap_or_default());

        let table = teller.script.table(Pane::Registers, String::new(), String::new());
        let written = trace.executed.iter().filter_map(|executed| Cell::written_by(trace.inst(executed.inst)));
        for cell in written.chain(trace.before.keys().copied()).collect::<BTreeSet<_>>() {
            let row = teller.script.row(table, cell.name(), hidden());
            teller.registers.insert(cell.name(), row);
        }
        if trace.forgotten > 0 {
            let left_out = count(trace.forgotten, "instruction");
            self.teller.script.moment("earlier", format!("The first {left_out} are left out. This is what they left."));
            for &(inst, bits) in trace.before.values() {
                self.write_register(inst, bits);
            }
        }
    }

    fn write_register(&mut self, inst: hsail::InstId, bits: u64) {
        self.lane.write(self.trace, inst, bits).into_iter().for_each(|cell| self.show_register(cell));
    }

    fn show_register(&mut self, cell: Cell) {
        let (row, text) = (self.teller.registers[&cell.name()], self.lane.text(cell));
        self.teller.script.fill(row, self.marks_registers, &|content| content.text.clone_from(&text));
    }

    /// Takes the lane up to `end` with no moments.
    fn skim(&mut self, end: usize) {
        let trace = self.trace;
        let mut written = BTreeSet::new();
        for executed in trace.executed.range(self.next..end).filter(|executed| trace.is_ours(executed)) {
            written.extend(self.lane.write(trace, executed.inst, executed.result));
        }
        self.teller.script.moment("skimmed", String::new());
        written.into_iter().for_each(|cell| self.show_register(cell));
        (self.next, self.teller.script.is_skimmed) = (end, true);
    }

    /// Makes a moment of each instruction before `end`.
    fn advance(&mut self, end: usize) {
        if self.pace == Pace::Skim && self.teller.script.phase == Phase::Run && end > self.next + 2 * UNSKIMMED {
            self.skim(end - UNSKIMMED);
        }
        while self.next < end {
            let (index, trace) = (self.next, self.trace);
            let executed = &trace.executed[index];
            let (code, script) = (&self.teller.seen.code, &mut self.teller.script);
            let (spot, text) = (code.spot_of_inst(executed.inst), code.inst_text(executed.inst));
            script.spot.hsail = spot.hsail;
            if spot.bytecode.is_some() && trace.is_ours(executed) {
                script.spot = spot;
            }
            script.moment(&format!("i{}", trace.forgotten + index as u64), String::new()).executed = Some(index);
            let effect = if trace.is_ours(executed) { self.execute(index) } else { waiting(executed) };
            self.teller.script.reword(format!("`{text}` {effect}."));
            self.next += 1;
        }
    }

    fn execute(&mut self, index: usize) -> String {
        let trace = self.trace;
        let executed = &trace.executed[index];
        let inst = trace.inst(executed.inst);
        let question = self.lane.question(inst);
        self.write_register(executed.inst, executed.result);
        if let Some(question) = question {
            return format!("asks: {question}? {}", if executed.result == 0 { "No" } else { "Yes" });
        }
        if let Some(store) = executed.store.filter(|_| self.teller.script.phase == Phase::Save) {
            let bytes = &store.new.to_le_bytes()[..store.size as usize];
            let stored = self.buffer_offset(executed).and_then(|at| self.teller.store(at, bytes));
            if let Some(effect) = stored.filter(|_| inst.destination().is_none()) {
                return effect;
            }
        }
        let next = trace.executed.range(index + 1..).find(|later| trace.is_ours(later)).map(|later| later.inst);
        self.lane.effect(inst, executed, next)
    }

    fn buffer_offset(&self, executed: &Executed) -> Option<usize> {
        executed.store?.address.checked_sub(self.device.buffer)?.try_into().ok()
    }

    /// Sums up the instructions told so far, with no register marked: there would be too many.
    fn sum_up_run(&mut self, ending: &str) {
        let trace = self.trace;
        let ours = trace.executed.range(..self.next).filter(|executed| trace.is_ours(executed)).count();
        let total = trace.forgotten + trace.executed.range(..self.next).map(|it| 1 + it.skipped).sum::<u64>();
        let company = match trace.width {
            1 => String::new(),
            width => format!(", in step with {} (together, a wavefront)", count(width - 1, "other")),
        };
        let sat_out = match self.next - ours {
            0 => String::new(),
            _ => " It sits out those that belong to another branch.".to_owned(),
        };
        let (workitem, total) = (self.workitem(), count(total, "instruction"));
        self.teller.script.calm_beat("run", format!("Work-item {workitem} runs {total}{company}.{sat_out}{ending}"));
    }

    fn finish(&mut self) {
        self.advance(self.trace.executed.len());
        let returned = self.trace.executed.back().is_some_and(|last| *self.trace.inst(last.inst) == Inst::Ret);
        self.sum_up_run(if returned { " No guard fails." } else { " The run is stopped there." });
    }

    fn fail_guard(&mut self, exit: &Exit, site: usize) {
        let trace = self.trace;
        let branch = trace.last_of_ours(site, &|_| exit.is_guard).unwrap_or(site);
        let comparison = match *trace.inst(trace.executed[branch].inst) {
            Inst::Cbr { condition, .. } => {
                trace.last_of_ours(branch, &|executed| trace.inst(executed.inst).destination() == Some(condition))
            }
            _ => None,
        };
        let comparison = comparison.filter(|_| !exit.forced);
        self.advance(comparison.unwrap_or(branch));
        let line = self.teller.seen.code.spot_of_inst(trace.executed[branch].inst).source;
        let place = line.map_or(String::new(), |source| format!(" on line {}", source.line));
        let obstacle = if exit.is_guard { "a guard" } else { "something that the GPU cannot do" };
        self.sum_up_run(&format!(" That brings it to {obstacle}{place}."));

        self.teller.script.phase = Phase::Guard;
        let inst = comparison.map(|index| trace.inst(trace.executed[index].inst));
        let question = inst.and_then(|inst| self.lane.question(inst));
        let bounds = inst.filter(|_| exit.reason == deopt::Reason::BoundsCheckException);
        let bounds = bounds.and_then(|inst| self.lane.bounds_question(inst));
        self.advance(branch + 1);
        self.teller.guard_line = self.teller.script.spot.hsail;
        for cell in inst.into_iter().flat_map(Inst::registers).map(Cell::from) {
            self.teller.touch_register(&cell.name());
        }
        let why = &exit.why;
        let answer = if comparison.is_some_and(|index| trace.executed[index].result == 0) { "No" } else { "Yes" };
        let sentence = match question {
            _ if exit.forced => "This guard would hold, but it has been told to fail.".to_owned(),
            _ if let Some(bounds) = bounds => format!("The guard asks: {bounds}? {answer}, so it fails."),
            Some(question) => format!("The guard asks: {question}? {answer}, so {why}."),
            None => format!("The compiled code goes no further: {why}."),
        };
        self.teller.script.beat("guard", sentence);

        self.marks_registers = false;
        self.advance(site + 1);
        let others = trace.executed[site].active.count_ones() - 1;
        let company = if others == 0 { String::new() } else { format!(", with {}", count(others, "other lane")) };
        let waited = if site > branch + 1 { " It waits there while the rest of the wavefront carries on." } else { "" };
        let sentence = format!("Work-item {} branches to the deopt code{company}.{waited}", self.workitem());
        self.teller.script.beat("leave", sentence);
    }

    /// The index after the lane's last store to `bytes` of the buffer.
    fn after_store_to(&self, bytes: Range<usize>) -> usize {
        let is_there = |executed: &Executed| self.buffer_offset(executed).is_some_and(|at| bytes.contains(&at));
        self.trace.last_of_ours(self.trace.executed.len(), &is_there).map_or(0, |index| index + 1)
    }

    fn save_registers(&mut self, saved: &Saved) {
        self.teller.script.phase = Phase::Save;
        self.advance(self.next + 1);
        self.teller.lay_out_buffer(saved);
        let (slot, start) = (saved.slot, saved.header.slot_bytes(saved.slot).start);

        self.advance(self.after_store_to(0..header::SIZE));
        let claim = "It flags that a deopt occurred, and adds 1 to a counter in the deopt buffer";
        self.teller.script.beat("claim", format!("{claim}. The counter was {slot}, so record {slot} is its own."));

        self.advance(self.after_store_to(start..start + record::SAVE_AREA));
        self.teller.script.beat("head", super::buffer::head_sentence(saved, self.workitem()));

        self.advance(self.trace.executed.len());
        let sentence = self.teller.registers_sentence(saved);
        self.teller.script.beat("registers", sentence);
    }
}

fn waiting(executed: &Executed) -> String {
    let more = match executed.skipped {
        0 => String::new(),
        skipped => format!(", through {} after it too", count(skipped, "instruction")),
    };
    format!("runs for {}. Ours is masked off, and waits{more}", count(executed.active.count_ones(), "other lane"))
}
