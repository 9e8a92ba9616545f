//! The few lines that `run` prints about each kernel when the program has ended.

use std::collections::{BTreeMap, HashMap};
use std::fmt;
use std::rc::Rc;

use engine::{Counts, Deopt, HeatMap, LaunchInfo};

/// Kernels past this many are only counted.
const LISTED: usize = 12;
/// Past this many launches, only those with data races have their heat maps drawn, and past twice as many none.
const DRAWN: usize = 4;

#[derive(Default)]
pub struct Summary {
    /// In the order of their first launches.
    kernels: Vec<Kernel>,
    indices: HashMap<Rc<str>, usize>,
    current: usize,
    heat_maps: Vec<(LaunchInfo, HeatMap)>,
}

struct Kernel {
    name: Rc<str>,
    launches: u64,
    counts: Counts,
    reasons: BTreeMap<deopt::Reason, u64>,
}

impl Summary {
    pub fn start_launch(&mut self, launch: &LaunchInfo) {
        self.current = *self.indices.entry(launch.kernel.clone()).or_insert_with_key(|name| {
            self.kernels.push(Kernel {
                name: name.clone(),
                launches: 0,
                counts: Counts::default(),
                reasons: BTreeMap::new(),
            });
            self.kernels.len() - 1
        });
        self.kernels[self.current].launches += 1;
    }

    pub fn add_deopt(&mut self, deopt: &Deopt) {
        *self.kernels[self.current].reasons.entry(deopt.site.reason).or_default() += 1;
    }

    pub fn add_heat_map(&mut self, launch: &LaunchInfo, map: HeatMap) {
        if self.heat_maps.len() < if map.has_races() { 2 * DRAWN } else { DRAWN } {
            self.heat_maps.push((launch.clone(), map));
        }
    }

    pub fn end_launch(&mut self, counts: &Counts) {
        self.kernels[self.current].counts += counts;
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (launch, map) in &self.heat_maps {
            write!(f, "deoptscope: array accesses of launch {}, {}\n{map}", launch.index + 1, launch.kernel)?;
        }
        self.kernels.iter().take(LISTED).try_for_each(|kernel| writeln!(f, "deoptscope: {kernel}"))?;
        match self.kernels.len().saturating_sub(LISTED) {
            0 => Ok(()),
            more => writeln!(f, "deoptscope: and {more} more; --report lists every launch"),
        }
    }
}

impl fmt::Display for Kernel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let counts = &self.counts;
        write!(f, "{}: {} work-item{}", self.name, counts.workitems, if counts.workitems == 1 { "" } else { "s" })?;
        if self.launches > 1 {
            write!(f, " in {} launches", self.launches)?;
        }
        let reasons = self.reasons.iter().map(|(reason, count)| match self.reasons.len() {
            1 => reason.to_string(),
            _ => format!("{count} {reason}"),
        });
        let fates = [
            (counts.profiled, "profiled"),
            (counts.finished_on_device, "finished on the device"),
            (counts.deoptimized, &format!("deoptimized ({})", reasons.collect::<Vec<_>>().join(", "))),
            (counts.interpreted, "interpreted"),
            (counts.not_run, "not run"),
        ];
        fates.iter().filter(|(count, _)| *count > 0).try_for_each(|(count, fate)| write!(f, ", {count} {fate}"))?;
        if counts.compilations > 1 {
            write!(f, "; compiled {} times", counts.compilations)?;
        }
        Ok(())
    }
}
