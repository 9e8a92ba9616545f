//! The checker as a command. See docs/proof.md.

use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::Parser;
use engine::{File, Project, Registers, RunError};
use proof::random::{Case, KERNELS};
use proof::{Failure, Settings, Tally, check_whole, shrink};

/// Checks deopts against the interpreter.
#[derive(Parser)]
enum Command {
    /// Checks random kernels, and names the seed of each program that fails
    Random {
        #[arg(long, default_value_t = 1000)]
        kernels: u64,
        /// The first program's seed; the others follow it
        #[arg(long, default_value_t = 0)]
        seed: u64,
    },
    /// Prints the random program of a seed
    Source { seed: u64 },
    /// Prints the least part of a seed's program that still fails
    Shrink { seed: u64 },
    /// Checks a program of your own
    Check {
        /// Its .java, .class and .jar files
        #[arg(required = true)]
        files: Vec<PathBuf>,
        #[arg(long, default_value_t)]
        registers: Registers,
        #[arg(long)]
        prune_dead: bool,
        /// How many work-items of each launch to profile
        #[arg(long, default_value_t = Settings::default().warmup)]
        warmup: u32,
        /// How many work-items of each launch to check
        #[arg(long, default_value_t = 64)]
        workitems: u32,
    },
}

/// What is wrong with `case`, and whether that is only that it does not compile. The compiler's own checks panic.
fn failure_of(case: &Case, tally: &mut Tally) -> Option<(String, bool)> {
    match panic::catch_unwind(AssertUnwindSafe(|| case.check(tally))) {
        Ok(Ok(_)) => None,
        Ok(Err(failure)) => {
            Some((failure.to_string(), matches!(failure, Failure::Run(error) if matches!(*error, RunError::Build(_)))))
        }
        Err(panic) => Some((format!("panic: {}", panic.downcast_ref::<String>().map_or("", String::as_str)), false)),
    }
}

fn shrunk(seed: u64) -> Result<String> {
    let mut case = Case::new(seed);
    let (mut failure, _) = failure_of(&case, &mut Tally::default()).context("this seed's program passes")?;
    panic::set_hook(Box::new(|_| {}));
    let source = shrink(&case.source.clone(), |source| {
        source.clone_into(&mut case.source);
        let found = failure_of(&case, &mut Tally::default()).filter(|(_, is_malformed)| !is_malformed);
        found.map(|(text, _)| failure = text).is_some()
    });
    let comment = format!("seed {seed}: {failure}\n{:?}", case.settings);
    Ok(comment.lines().map(|line| format!("// {line}\n")).chain([source]).collect())
}

fn main() -> Result<ExitCode> {
    let (mut tally, mut failures) = (Tally::default(), 0);
    match Command::parse() {
        Command::Source { seed } => print!("{}", Case::new(seed).source),
        Command::Shrink { seed } => print!("{}", shrunk(seed)?),
        Command::Random { kernels, seed } => {
            for seed in (0..kernels.div_ceil(KERNELS)).map(|program| seed.wrapping_add(program)) {
                if let Some((failure, _)) = failure_of(&Case::new(seed), &mut tally) {
                    println!("seed {seed}: {failure}");
                    failures += 1;
                }
            }
            println!("{tally}\n{failures} programs failed");
        }
        Command::Check { files, registers, prune_dead, warmup, workitems } => {
            let read = |path: &PathBuf| {
                let name = path.display().to_string();
                Ok(File { bytes: std::fs::read(path).with_context(|| format!("cannot read {name}"))?, name })
            };
            let project = Project { files: files.iter().map(read).collect::<Result<_>>()?, ..Project::default() };
            let budget = jit::RegisterBudget { s: registers.s(), d: registers.d() };
            let settings = Settings { budget, prune_dead, warmup, workitems, ..Settings::default() };
            check_whole(project, &settings, None, &mut tally)?;
            println!("{tally}");
        }
    }
    Ok(if failures == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
