//! Runs deoptscope and each of its peers in turn, on this machine, and prints Markdown tables of their ratios.

mod measure;
mod programs;
mod table;
mod tools;

use std::cell::RefCell;
use std::collections::HashMap;
use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};
use clap::ValueEnum;

use crate::shell::{self, cargo};

#[derive(clap::Args)]
pub struct Args {
    /// What to measure [default: all]
    groups: Vec<Group>,
    /// Time this Java program instead of those in tests/cases/bench; may be repeated
    #[arg(long, value_name = "FILE")]
    program: Vec<PathBuf>,
    /// How often each command runs; the shortest time counts
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
    /// Compare processor time, which other work on the machine disturbs less than wall time
    #[arg(long)]
    cpu: bool,
}

#[derive(Copy, Clone, Debug, PartialEq, Eq, PartialOrd, Ord, ValueEnum)]
enum Group {
    /// A small program from source, against `java File.java`
    Startup,
    /// The benchmarks on the simulator, against `java -Xint`
    Simulator,
    /// The same in Chromium
    Browser,
    /// The benchmarks with no device, against `java -Xint`
    Interpreter,
    /// The benchmarks, ten times as long, on OpenCL, against the default JVM
    Opencl,
    /// Decoding and rebuilding one record, against a deoptimization in HotSpot
    Rebuild,
    /// Reading a large GPU object, against llvm-dwarfdump
    Dwarf,
    /// Decoding real nmethods, against the Serviceability Agent's recorded rate
    Scopes,
    /// Stacks from a JVM's core file, against `jhsdb jstack`
    Core,
}

pub struct Bench {
    args: Args,
    /// For what is generated or compiled on the way.
    folder: PathBuf,
    /// Several groups have the same slow peer, which is measured once.
    measured: RefCell<HashMap<String, measure::Measurement>>,
    printed: RefCell<HashMap<String, String>>,
}

impl Bench {
    fn deoptscope(&self, subcommand: &str) -> Command {
        let mut command = Command::new(shell::target_dir().join("release/deoptscope"));
        command.arg(subcommand);
        command
    }
}

pub fn run(args: Args) -> Result<()> {
    shell::run(cargo().args(["build", "--release", "--package", "deoptscope"]))?;
    let mut groups = if args.groups.is_empty() { Group::value_variants().to_vec() } else { args.groups.clone() };
    // A child's peak memory starts at this process's, so start-up is measured before other work has raised that.
    groups.sort();
    let bench = Bench {
        args,
        folder: shell::target_dir().join("bench"),
        measured: RefCell::default(),
        printed: RefCell::default(),
    };
    fs::create_dir_all(&bench.folder)?;
    let mut failures = Vec::new();
    for group in groups {
        let measured = match group {
            Group::Simulator => programs::simulator(&bench),
            Group::Browser => programs::browser(&bench),
            Group::Interpreter => programs::interpreter(&bench),
            Group::Scopes => tools::scopes(),
            Group::Core => tools::core(&bench),
            Group::Opencl => programs::opencl(&bench),
            Group::Startup => programs::startup(&bench),
            Group::Rebuild => tools::rebuild(),
            Group::Dwarf => tools::dwarf(&bench),
        };
        // One missing peer should not cost the other figures.
        failures.extend(
            measured.with_context(|| format!("{group:?} was not measured")).err().map(|error| format!("{error:#}")),
        );
    }
    anyhow::ensure!(failures.is_empty(), "{}", failures.join("\n"));
    Ok(())
}
