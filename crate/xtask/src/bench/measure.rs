//! Times whole processes.

use std::collections::hash_map::Entry;
use std::fs::{self, File};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use wait4::Wait4;

use super::Bench;

/// The best of some runs of one command.
#[derive(Copy, Clone)]
pub struct Measurement {
    pub seconds: f64,
    pub resident_megabytes: f64,
}

impl Bench {
    pub fn measure(&self, command: &mut Command) -> Result<Measurement> {
        let line = format!("{command:?}");
        if let Some(&known) = self.measured.borrow().get(&line) {
            return Ok(known);
        }
        let mut best = Measurement { seconds: f64::INFINITY, resident_megabytes: 0.0 };
        let errors = self.folder.join("stderr");
        for _ in 0..self.args.runs {
            command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(File::create(&errors)?);
            let start = Instant::now();
            let ended = command.spawn().with_context(|| format!("cannot start {command:?}"))?.wait4()?;
            let time = if self.args.cpu { ended.rusage.utime + ended.rusage.stime } else { start.elapsed() };
            ensure!(ended.status.success(), "{command:?} failed: {}", fs::read_to_string(&errors)?);
            best.seconds = best.seconds.min(time.as_secs_f64());
            best.resident_megabytes = best.resident_megabytes.max(ended.rusage.maxrss as f64 / 1e6);
        }
        self.measured.borrow_mut().insert(line, best);
        Ok(best)
    }

    pub fn printed_by(&self, command: &mut Command) -> Result<String> {
        Ok(match self.printed.borrow_mut().entry(format!("{command:?}")) {
            Entry::Occupied(known) => known.get().clone(),
            Entry::Vacant(new) => new.insert(crate::shell::output(command)?).clone(),
        })
    }

    /// Checks that two commands print the same, which also warms every cache, and then measures each.
    pub fn compare(&self, peer: &mut Command, ours: &mut Command) -> Result<[Measurement; 2]> {
        let (expected, found) = (self.printed_by(peer)?, self.printed_by(ours)?);
        ensure!(expected == found, "{ours:?} printed {found:?}, but the peer printed {expected:?}");
        Ok([self.measure(peer)?, self.measure(ours)?])
    }
}
