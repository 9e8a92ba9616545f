//! The work-items that wait to be started, and the ones that one dispatch takes.

use std::collections::VecDeque;
use std::ops::Range;

/// How many work-items a range has, which can be more than `i32::MAX`.
pub fn count(range: &Range<i32>) -> u32 {
    range.end.abs_diff(range.start)
}

/// The stream's value for each grid id of a dispatch. They rise.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Grid {
    /// The kernel adds a base to its grid id.
    Consecutive(Range<i32>),
    /// The kernel looks its grid id up in an index list.
    Listed(Vec<i32>),
}

impl Grid {
    pub fn size(&self) -> u32 {
        match self {
            Self::Consecutive(range) => count(range),
            Self::Listed(list) => list.len() as u32,
        }
    }

    /// The work-item with this grid id, which must be in the grid.
    pub fn workitem(&self, id: u32) -> i32 {
        match self {
            Self::Consecutive(range) => range.start.wrapping_add_unsigned(id),
            Self::Listed(list) => list[id as usize],
        }
    }

    /// The grid id of `workitem`, if it has one.
    pub fn id_of(&self, workitem: i32) -> Option<u32> {
        match self {
            Self::Consecutive(range) => range.contains(&workitem).then(|| workitem.abs_diff(range.start)),
            Self::Listed(list) => list.binary_search(&workitem).ok().map(|id| id as u32),
        }
    }

    /// Calls `each` with the work-items of some grid ids, as runs of consecutive values.
    pub(crate) fn runs(&self, ids: Range<u32>, mut each: impl FnMut(Range<i32>)) {
        match self {
            Self::Consecutive(_) if ids.is_empty() => {}
            Self::Consecutive(_) => each(self.workitem(ids.start)..self.workitem(ids.end)),
            Self::Listed(list) => list[ids.start as usize..ids.end as usize]
                .chunk_by(|a, b| a + 1 == *b)
                .for_each(|run| each(run[0]..run[run.len() - 1] + 1)),
        }
    }
}

/// Work-items in rising order, as runs that are neither empty nor adjacent.
#[derive(Debug, Default)]
pub struct Waiting(VecDeque<Range<i32>>);

impl Waiting {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Adds work-items that are lower than all that wait.
    pub fn push_front(&mut self, run: Range<i32>) {
        match self.0.front_mut() {
            Some(first) if first.start == run.end => first.start = run.start,
            _ if run.is_empty() => {}
            _ => self.0.push_front(run),
        }
    }

    /// Takes up to `most` consecutive work-items, the lowest.
    pub fn take_run(&mut self, most: u32) -> Option<Range<i32>> {
        let run = self.0.pop_front()?;
        let end = run.start.wrapping_add_unsigned(count(&run).min(most));
        self.push_front(end..run.end);
        Some(run.start..end)
    }

    /// Takes the lowest work-items, up to `window` of them. Runs shorter than `useful` are gathered into a list.
    pub fn take_grid(&mut self, window: u32, useful: u32) -> Option<Grid> {
        let first = self.take_run(window)?;
        if self.is_empty() || count(&first) >= useful.min(window) {
            return Some(Grid::Consecutive(first));
        }
        let mut list: Vec<_> = first.collect();
        while list.len() < window as usize
            && let Some(run) = self.take_run(window - list.len() as u32)
        {
            list.extend(run);
        }
        Some(Grid::Listed(list))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scattered_work_items_are_listed_and_none_is_lost() {
        let mut waiting = Waiting::default();
        for run in [20..100, 10..20, 5..7, -2..0] {
            waiting.push_front(run);
        }
        let listed = waiting.take_grid(6, 4).unwrap();
        assert_eq!(listed, Grid::Listed(vec![-2, -1, 5, 6, 10, 11]));
        let mut runs = Vec::new();
        listed.runs(1..6, |run| runs.push(run));
        assert_eq!(runs, [-1..0, 5..7, 10..12]);
        assert_eq!(waiting.take_grid(1000, 4), Some(Grid::Consecutive(12..100)));
        assert_eq!(waiting.take_grid(1000, 4), None);
    }

    #[test]
    fn a_launch_may_span_every_int() {
        let mut waiting = Waiting::default();
        waiting.push_front(i32::MIN..i32::MAX);
        assert_eq!(waiting.take_run(u32::MAX - 1), Some(i32::MIN..i32::MAX - 1));
        assert_eq!(waiting.take_run(8), Some(i32::MAX - 1..i32::MAX));
    }
}
