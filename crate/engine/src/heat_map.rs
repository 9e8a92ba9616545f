//! Where in each array a launch read and wrote, and where its work-items raced.

use std::fmt;

use serde::Serialize;

use crate::{Access, Accesses};

/// The most cells in a row; a longer array has several elements in each.
const COLUMNS: u32 = 64;
const MAX_ARRAYS: usize = 16;
const MAX_RACES: usize = 3;
const SHADES: [char; 5] = ['·', '░', '▒', '▓', '█'];

/// One launch. It prints as two rows of shades for each array.
#[derive(Clone, Debug, Default, Serialize)]
pub struct HeatMap {
    /// Those with races first, then those that the kernel captured.
    pub arrays: Vec<ArrayHeat>,
    /// How many more arrays were touched.
    pub more_arrays: usize,
    /// How many accesses came after the probe's log was full.
    pub dropped: u64,
}

#[derive(Clone, Debug, Serialize)]
pub struct ArrayHeat {
    /// Such as `out: int[64]`, or `int[64]` if the kernel did not capture it.
    pub name: String,
    pub elements_per_cell: u32,
    /// The count for each cell.
    pub reads: Vec<u32>,
    pub writes: Vec<u32>,
    /// How many elements one work-item wrote and another touched.
    pub raced_elements: usize,
    /// The first few of them.
    pub races: Vec<Race>,
}

/// Locks and atomics are not looked at, so two accesses that they order count as a race too.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Race {
    pub index: i32,
    pub writer: i32,
    pub other: i32,
    pub other_writes: bool,
}

/// A race among the accesses of one element.
fn race(accesses: &[Access]) -> Option<Race> {
    let write = accesses.iter().find(|access| access.writes)?;
    let other = accesses.iter().find(|access| access.workitem != write.workitem)?;
    Some(Race { index: write.index, writer: write.workitem, other: other.workitem, other_writes: other.writes })
}

impl HeatMap {
    pub fn of(accesses: &Accesses) -> HeatMap {
        let mut log = accesses.log.clone();
        log.retain(|access| (access.index as u32) < accesses.arrays[access.array].length);
        log.sort_unstable_by_key(|access| (access.array, access.index, access.workitem, !access.writes));
        let races = |own: &[Access]| own.chunk_by(|a, b| a.index == b.index).filter_map(race).collect::<Vec<_>>();
        let mut arrays: Vec<_> = log.chunk_by(|a, b| a.array == b.array).map(|own| (own, races(own))).collect();
        arrays.sort_by_key(|(own, races)| (races.is_empty(), accesses.arrays[own[0].array].variable.is_none()));

        let more_arrays = arrays.len().saturating_sub(MAX_ARRAYS);
        let describe = |(own, mut races): (&[Access], Vec<Race>)| {
            let array = &accesses.arrays[own[0].array];
            let elements_per_cell = array.length.div_ceil(COLUMNS);
            let mut counts = [0, 1].map(|_| vec![0; array.length.div_ceil(elements_per_cell) as usize]);
            own.iter().for_each(|access| {
                counts[usize::from(access.writes)][(access.index as u32 / elements_per_cell) as usize] += 1
            });
            let sized = array.class.replacen("[]", &format!("[{}]", array.length), 1);
            let name = array.variable.as_ref().map_or_else(|| sized.clone(), |variable| format!("{variable}: {sized}"));
            let ([reads, writes], raced_elements) = (counts, races.len());
            races.truncate(MAX_RACES);
            ArrayHeat { name, elements_per_cell, reads, writes, raced_elements, races }
        };
        HeatMap {
            arrays: arrays.into_iter().take(MAX_ARRAYS).map(describe).collect(),
            more_arrays,
            dropped: accesses.dropped,
        }
    }

    pub fn has_races(&self) -> bool {
        self.arrays.iter().any(|array| array.raced_elements > 0)
    }
}

impl fmt::Display for HeatMap {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.arrays.iter().try_for_each(|array| write!(f, "{array}"))?;
        if self.more_arrays > 0 {
            writeln!(f, "  and {} more arrays", self.more_arrays)?;
        }
        if self.dropped > 0 {
            writeln!(f, "  the probe's log was full, so the last {} accesses are missing", self.dropped)?;
        }
        Ok(())
    }
}

impl fmt::Display for ArrayHeat {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.elements_per_cell {
            1 => writeln!(f, "  {}", self.name)?,
            many => writeln!(f, "  {}, {many} elements a cell", self.name)?,
        }
        let hottest = self.reads.iter().chain(&self.writes).fold(1, |most, &count| count.max(most));
        for (name, counts) in [("reads", &self.reads), ("writes", &self.writes)] {
            let shade = |&count: &u32| SHADES[(count * (SHADES.len() as u32 - 1)).div_ceil(hottest) as usize];
            writeln!(
                f,
                "    {name:6} {} {}",
                counts.iter().map(shade).collect::<String>(),
                counts.iter().sum::<u32>()
            )?;
        }
        for Race { index, writer, other, other_writes } in &self.races {
            let verb = if *other_writes { "writes" } else { "reads" };
            writeln!(f, "    data race: work-item {writer} writes element {index}, and work-item {other} {verb} it")?;
        }
        match self.raced_elements - self.races.len() {
            0 => Ok(()),
            more => writeln!(f, "    and data races on {more} more elements"),
        }
    }
}
