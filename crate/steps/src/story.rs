//! One work-item's story, of which any step can be drawn.

use std::ops::RangeInclusive;

use crate::observed::Observed;
use crate::script::{Caption, MomentId, Pane, Script};
use crate::tell::tell;
use crate::view::{Output, Phase, PhaseSpan, Position, Section, StepView, StoryView, Wavefront};

/// The steps of one work-item, coarse and fine.
pub struct Story {
    view: StoryView,
    script: Script,
    /// For each instruction of the trace its mask; then the lane, and how many there are.
    lanes: Option<(Vec<u64>, u32, u32)>,
    pub(crate) tree: Option<jit::InlineTree>,
    /// The same story without the edited bytes.
    right: Option<Box<Story>>,
}

impl Story {
    pub(crate) fn new(seen: Observed) -> Story {
        let mut script = tell(&seen);
        let Observed { launch, workitem, title, code, listings, device, rebuild, tree, .. } = seen;
        let stacks = rebuild.map_or(Vec::new(), |rebuild| rebuild.stacks);
        let lanes = device.map(|device| device.trace);
        let lanes = lanes.map(|trace| (trace.executed.iter().map(|it| it.active).collect(), trace.lane, trace.width));
        let values = std::mem::take(&mut script.ways);
        let (bytecode, hsail) = (code.bytecode, code.hsail);
        let inlining = tree.as_ref().map(crate::inlining::view);
        let view = StoryView { launch, workitem, title, bytecode, hsail, values, inlining, listings, stacks, right_output: None };
        Story { view, script, lanes, tree, right: None }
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
    pub fn len(&self, fine: bool) -> usize {
        if fine { self.script.moments.len() } else { self.script.beats.len() }
    }

    pub(crate) fn caption(&self, index: usize, fine: bool) -> (Phase, &Caption) {
        let moment = &self.script.moments[*self.moments(index, fine).end()];
        (moment.phase, if fine { &moment.caption } else { &self.script.beats[index].caption })
    }

    fn moments(&self, index: usize, fine: bool) -> RangeInclusive<MomentId> {
        if fine { index..=index } else { self.script.beats[index].moments.clone() }
    }

    /// The step that has this name at either level of detail, as an index at the position's level.
    fn find(&self, position: &Position) -> Option<usize> {
        let named = |fine| {
            (0..self.len(fine)).find(|&index| {
                let (phase, caption) = self.caption(index, fine);
                phase == position.phase && caption.item == position.item
            })
        };
        named(position.fine).or_else(|| {
            let first = *self.moments(named(!position.fine)?, !position.fine).start();
            Some(if position.fine { first } else { self.script.beats.partition_point(|beat| *beat.moments.end() < first) })
        })
    }

    /// The index of the step at `position`, or else of the first of its phase, or else of the nearest.
    pub fn locate(&self, position: &Position) -> usize {
        let count = self.len(position.fine);
        let first_of_phase = || (0..count).find(|&index| self.caption(index, position.fine).0 >= position.phase);
        self.find(position).or_else(first_of_phase).unwrap_or(count - 1)
    }

    /// Everything that is drawn at step `index`, or at the last if there are not so many.
    pub fn step(&self, index: usize, fine: bool) -> StepView {
        let count = self.len(fine);
        let index = index.min(count - 1);
        let moments = self.moments(index, fine);
        let (phase, caption) = self.caption(index, fine);
        let moment = &self.script.moments[*moments.end()];
        let (launch, workitem) = (Some(self.view.launch), Some(self.view.workitem));
        let is_calm = !fine && self.script.beats[index].calm;
        let sections = |pane| self.script.sections(pane, &moments, is_calm);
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
            heap: self.script.heap(&moments),
        };
        if let Some(right) = &self.right {
            right.correct(&mut view);
        }
        view
    }

    fn phases(&self, fine: bool) -> Vec<PhaseSpan> {
        let moments = &self.script.moments;
        let first_from = |phase: Phase| match fine {
            true => moments.partition_point(|moment| moment.phase < phase),
            false => self.script.beats.partition_point(|beat| moments[*beat.moments.end()].phase < phase),
        };
        let firsts = Phase::ALL.map(first_from);
        let ends = firsts.into_iter().skip(1).chain([self.len(fine)]);
        let span = |((phase, first), end): ((Phase, usize), usize)| {
            (first < end).then(|| PhaseSpan { phase, first: first as u32, count: (end - first) as u32 })
        };
        Phase::ALL.into_iter().zip(firsts).zip(ends).filter_map(span).collect()
    }

    fn wavefront(&self, executed: usize) -> Option<Wavefront> {
        let (masks, lane, width) = self.lanes.as_ref()?;
        let mask = masks[executed];
        let active = (0..*width).map(|lane| mask >> lane & 1 != 0).collect();
        Some(Wavefront { mask: format!("{mask:#018x}"), active, lane: *lane })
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
