//! One work-item's story, of which any step can be drawn.

use std::cell::OnceCell;
use std::mem::take;
use std::ops::RangeInclusive;

use crate::observed::Observed;
use crate::script::{Caption, MomentId, Pane, Script};
use crate::tell::{Pace, tell};
use crate::view::{Output, Phase, PhaseSpan, Position, Section, StepView, StoryView, Wavefront};

/// The steps of one work-item, coarse and fine.
pub struct Story {
    pub(crate) seen: Observed,
    view: StoryView,
    /// It may skim a long run of instructions, which only fine steps tell one by one.
    script: Script,
    /// The script with nothing skimmed. It has the same beats.
    whole: OnceCell<Script>,
    /// The same story without the edited bytes.
    right: Option<Box<Story>>,
}

impl Story {
    pub(crate) fn new(mut seen: Observed) -> Story {
        let mut script = tell(&seen, Pace::Skim);
        let view = StoryView {
            launch: seen.launch,
            workitem: seen.workitem,
            title: seen.title.clone(),
            bytecode: seen.code.bytecode.clone(),
            hsail: seen.code.hsail.clone(),
            values: take(&mut script.ways),
            inlining: seen.tree.as_ref().map(crate::inlining::view),
            stacks: seen.rebuild.as_mut().map_or(Vec::new(), |rebuild| take(&mut rebuild.stacks)),
            dwarf: seen.dwarf.take(),
            right_output: None,
        };
        Story { seen, view, script, whole: OnceCell::new(), right: None }
    }

    fn script(&self, fine: bool) -> &Script {
        match fine && self.script.is_skimmed {
            true => self.whole.get_or_init(|| tell(&self.seen, Pace::EveryInstruction)),
            false => self.whole.get().unwrap_or(&self.script),
        }
    }

    /// Shows what differs from `right`, the story of the same work-item with no bytes edited.
    pub(crate) fn compare_with(&mut self, right: Story, output: Option<Output>) {
        self.view.right_output = output;
        self.right = Some(Box::new(right));
    }

    /// What stays the same through all steps.
    pub fn view(&self) -> &StoryView {
        &self.view
    }

    /// How many steps there are: at least one.
    pub fn step_count(&self, fine: bool) -> usize {
        if fine { self.script(fine).moments.len() } else { self.script(fine).beats.len() }
    }

    pub(crate) fn caption(&self, index: usize, fine: bool) -> (Phase, &Caption) {
        let moment = &self.script(fine).moments[*self.moments(index, fine).end()];
        (moment.phase, if fine { &moment.caption } else { &self.script(fine).beats[index].caption })
    }

    fn moments(&self, index: usize, fine: bool) -> RangeInclusive<MomentId> {
        if fine { index..=index } else { self.script(fine).beats[index].moments.clone() }
    }

    /// The step that has this name at either level of detail, as an index at the position's level.
    fn find(&self, position: &Position) -> Option<usize> {
        let named = |fine| {
            (0..self.step_count(fine)).find(|&index| {
                let (phase, caption) = self.caption(index, fine);
                phase == position.phase && caption.item == position.item
            })
        };
        // Both levels must come from one script, for a moment of one to be found in the other.
        named(position.fine).or_else(|| {
            if position.item.is_empty() {
                return None;
            }
            self.script(true);
            let first = *self.moments(named(!position.fine)?, !position.fine).start();
            Some(if position.fine {
                first
            } else {
                self.script(true).beats.partition_point(|beat| *beat.moments.end() < first)
            })
        })
    }

    /// The index of the step at `position`, or else of the first of its phase, or else of the nearest.
    pub fn locate(&self, position: &Position) -> usize {
        let count = self.step_count(position.fine);
        let first_of_phase = || (0..count).find(|&index| self.caption(index, position.fine).0 >= position.phase);
        self.find(position).or_else(first_of_phase).unwrap_or(count - 1)
    }

    /// Everything that is drawn at step `index`, or at the last if there are not so many.
    pub fn step(&self, index: usize, fine: bool) -> StepView {
        let count = self.step_count(fine);
        let index = index.min(count - 1);
        let moments = self.moments(index, fine);
        let (phase, caption) = self.caption(index, fine);
        let moment = &self.script(fine).moments[*moments.end()];
        let (launch, workitem) = (Some(self.view.launch), Some(self.view.workitem));
        let is_calm = !fine && self.script(fine).beats[index].calm;
        let sections = |pane| self.script(fine).sections(pane, &moments, is_calm);
        let mut view = StepView {
            index: index as u32,
            count: count as u32,
            phases: self.phases(fine),
            position: Position { launch, workitem, phase, item: caption.item.clone(), fine },
            sentence: caption.sentence.clone(),
            alarm: moment.alarm,
            source: moment.spot.source.clone(),
            bytecode: moment.spot.bytecode,
            hsail: moment.spot.hsail,
            value: caption.value,
            wavefront: moment.executed.and_then(|executed| self.wavefront(executed)),
            registers: sections(Pane::Registers),
            buffer: sections(Pane::Buffer),
            scopes: sections(Pane::Scopes),
            frames: sections(Pane::Frames),
            heap: self.script(fine).heap(&moments),
        };
        if let Some(right) = &self.right {
            right.correct(&mut view);
        }
        view
    }

    fn phases(&self, fine: bool) -> Vec<PhaseSpan> {
        let moments = &self.script(fine).moments;
        let first_from = |phase: Phase| match fine {
            true => moments.partition_point(|moment| moment.phase < phase),
            false => self.script(fine).beats.partition_point(|beat| moments[*beat.moments.end()].phase < phase),
        };
        let firsts = Phase::ALL.map(first_from);
        let ends = firsts.into_iter().skip(1).chain([self.step_count(fine)]);
        let span = |((phase, first), end): ((Phase, usize), usize)| {
            (first < end).then(|| PhaseSpan { phase, first: first as u32, count: (end - first) as u32 })
        };
        Phase::ALL.into_iter().zip(firsts).zip(ends).filter_map(span).collect()
    }

    fn wavefront(&self, executed: usize) -> Option<Wavefront> {
        let trace = &self.seen.device.as_ref()?.trace;
        let mask = trace.executed[executed].active;
        let active = (0..trace.width).map(|lane| mask >> lane & 1 != 0).collect();
        Some(Wavefront { mask: format!("{mask:#018x}"), active, lane: trace.lane })
    }

    /// Notes in `wrong`, a step of an edited story, what each row holds here.
    fn correct(&self, wrong: &mut StepView) {
        let fine = wrong.position.fine;
        let last_rebuild = self.phases(fine).into_iter().rfind(|span| span.phase <= Phase::Rebuild);
        let rebuilt = self.step(last_rebuild.map_or(0, |span| (span.first + span.count - 1) as usize), fine);
        let same = self.find(&wrong.position).map(|index| self.step(index, fine));
        if wrong.position.phase > Phase::Save || wrong.position.item == "edit" {
            mark_differences(&mut wrong.buffer, &rebuilt.buffer, true);
        }
        if !(fine && wrong.position.phase == Phase::Lookup) {
            mark_differences(&mut wrong.scopes, &rebuilt.scopes, true);
        }
        match wrong.position.phase {
            Phase::Resume => same.into_iter().for_each(|same| mark_differences(&mut wrong.frames, &same.frames, false)),
            _ => mark_differences(&mut wrong.frames, &rebuilt.frames, false),
        }
    }
}

fn mark_differences(wrong: &mut [Section], right: &[Section], by_bytes: bool) {
    for (wrong, right) in wrong.iter_mut().zip(right).filter(|(a, b)| a.title == b.title && a.note == b.note) {
        for row in &mut wrong.rows {
            let Some(other) = right.rows.iter().find(|other| other.label == row.label) else { continue };
            let differs = if by_bytes { row.bytes != other.bytes } else { row.text != other.text };
            row.right = differs.then(|| other.text.clone());
        }
    }
}
