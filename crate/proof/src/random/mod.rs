//! Random programs. A seed gives the same program, and the same settings, everywhere.

mod grammar;
mod writer;

use engine::Project;
use fastrand::Rng;
use jit::RegisterBudget;

use crate::{Checked, Failure, Settings, Tally, check_whole};

/// How many kernels a program has. Each prints one line.
pub const KERNELS: u64 = 20;

/// A random program, and how to compile it.
pub struct Case {
    /// The text of `Main.java`.
    pub source: String,
    pub settings: Settings,
    pub force_deopt: Option<u64>,
}

impl Case {
    pub fn new(seed: u64) -> Self {
        let mut random = Rng::with_seed(seed);
        let mut registers = || [4, 4, random.u8(4..=8), random.u8(4..=64)][usize::from(random.u8(..4))];
        let budget = RegisterBudget { s: registers(), d: registers() };
        let (prune_dead, warmup) = (random.u8(..4) == 0, random.u32(..4) * 2);
        let settings = Settings { budget, prune_dead, warmup, workitems: 3, ..Settings::default() };
        let force_deopt = random.bool().then_some(seed);
        Self { source: writer::program(random), settings, force_deopt }
    }

    pub fn check(&self, tally: &mut Tally) -> Result<Checked, Failure> {
        check_whole(Project::of_source("Main.java", &self.source), &self.settings, self.force_deopt, tally)
    }
}
