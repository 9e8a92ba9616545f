//! What became of each work-item of a launch, kept as runs of equal fate.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::view::{Fate, MapCell};

/// With more runs than this, fates are kept for blocks of work-items.
const MAX_RUNS: usize = 1 << 16;
const BLOCKS: i64 = 4096;

pub struct Fates {
    all: Range<i64>,
    /// The fate from each key up to the next.
    runs: BTreeMap<i64, Fate>,
}

impl Fates {
    pub fn new(workitems: Range<i32>) -> Fates {
        let all = workitems.start.into()..workitems.end.into();
        Fates { runs: BTreeMap::from([(all.start, Fate::NotRun)]), all }
    }

    /// How much is kept.
    pub fn weight(&self) -> usize {
        self.runs.len()
    }

    pub fn of(&self, workitem: i64) -> Fate {
        self.runs.range(..=workitem).next_back().map_or(Fate::NotRun, |(_, fate)| *fate)
    }

    /// Gives work-items a fate, unless they have one that outranks it.
    pub fn paint(&mut self, workitems: Range<i64>, fate: Fate) {
        let Range { mut start, mut end } = workitems;
        if self.runs.len() > MAX_RUNS {
            let block = (self.all.end - self.all.start) / BLOCKS;
            (start, end) = (start - start.rem_euclid(block), end + (-end).rem_euclid(block));
        }
        let (start, end) = (start.max(self.all.start), end.min(self.all.end));
        if start >= end {
            return;
        }
        for edge in [start, end] {
            self.runs.insert(edge, self.of(edge));
        }
        self.runs.range_mut(start..end).for_each(|(_, old)| *old = fate.max(*old));
        // Runs that have become equal are joined, or painting a block again would visit them all again.
        let mut before = (start > self.all.start).then(|| self.of(start - 1));
        self.runs.extract_if(start..=end, |_, fate| before.replace(*fate) == Some(*fate)).for_each(drop);
    }

    /// The runs that overlap `within`, cut to it.
    fn runs(&self, within: Range<i64>) -> impl Iterator<Item = (Range<i64>, Fate)> {
        let inner = self.runs.range(within.start + 1..within.end.max(within.start + 1)).map(|(start, _)| *start);
        let starts = [within.start].into_iter().chain(inner.clone());
        starts.zip(inner.chain([within.end])).map(|(start, end)| (start..end, self.of(start)))
    }

    pub fn first(&self, fate: Fate) -> Option<i32> {
        self.runs(self.all.clone()).find(|(_, theirs)| *theirs == fate).map(|(run, _)| run.start as i32)
    }

    pub fn count(&self, fate: Fate) -> u32 {
        let runs = self.runs(self.all.clone()).filter(|(_, theirs)| *theirs == fate);
        runs.map(|(run, _)| (run.end - run.start) as u32).sum()
    }

    /// At most `cells` cells of equal size.
    pub fn cells(&self, cells: u32) -> Vec<MapCell> {
        let size = ((self.all.end - self.all.start).max(1) as usize).div_ceil(cells.max(1) as usize);
        let cell = |first: i64| {
            let end = (first + size as i64).min(self.all.end);
            let first_of_highest = self.runs(first..end).max_by_key(|(run, fate)| (*fate, -run.start));
            let (example, fate) = first_of_highest.map_or((first, Fate::NotRun), |(run, fate)| (run.start, fate));
            MapCell { first: first as i32, count: (end - first) as u32, fate, example: example as i32 }
        };
        self.all.clone().step_by(size).map(cell).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cell_shows_its_most_notable_work_item() {
        let mut fates = Fates::new(-4..12);
        fates.paint(5..6, Fate::Deoptimized);
        fates.paint(-4..8, Fate::Finished);
        let cells: Vec<_> = fates.cells(4).iter().map(|cell| (cell.first, cell.fate, cell.example)).collect();
        let (finished, deoptimized) = (Fate::Finished, Fate::Deoptimized);
        assert_eq!(cells, [(-4, finished, -4), (0, finished, 0), (4, deoptimized, 5), (8, Fate::NotRun, 8)]);
        assert_eq!(fates.count(Fate::Finished), 11);
    }

    #[test]
    fn scattered_fates_take_bounded_room() {
        let mut fates = Fates::new(0..i32::MAX);
        (0..200_000).for_each(|index| fates.paint(index * 2..index * 2 + 1, Fate::Deoptimized));
        assert!(fates.weight() < MAX_RUNS + 2 * BLOCKS as usize);
        fates.paint(0..i32::MAX.into(), Fate::Deoptimized);
        assert!(fates.weight() <= 2, "{} equal runs were not joined", fates.weight());
    }
}
