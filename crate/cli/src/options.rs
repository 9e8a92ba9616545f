//! The input and the options that `run`, `explain`, `show` and `share` have in common.

use std::path::{Path, PathBuf};

use anyhow::Result;
use engine::{DeviceKind, Link, Registers};

use crate::input;

#[derive(Copy, Clone, clap::ValueEnum)]
enum Device {
    /// The built-in simulator
    Sim,
    /// A real device
    Opencl,
    /// The interpreter alone
    None,
}

#[derive(clap::Args)]
pub struct ProgramArgs {
    /// .java, .class or .jar files, a folder of them, a share link, or example:NAME
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<PathBuf>,

    /// Arguments for the program's main method
    #[arg(last = true, value_name = "ARGS")]
    args: Vec<String>,

    /// The class to start, if several have a main method
    #[arg(long, value_name = "CLASS")]
    main: Option<String>,

    /// Where work-items run [default: sim]
    #[arg(long)]
    device: Option<Device>,

    /// Work-items to profile at a kernel's first launch [default: 16, at most a quarter]
    #[arg(long, value_name = "N")]
    warmup: Option<u32>,

    /// How many $s and $d registers a kernel may use, 4 to 64 each [default: 32,16]
    #[arg(long, value_name = "S,D")]
    registers: Option<Registers>,

    /// Drop dead locals from frame states, as a production JIT does
    #[arg(long)]
    prune_dead: bool,

    /// Make guards that hold fail anyway, in about one work-item of four
    #[arg(long, value_name = "SEED")]
    force_deopt: Option<u64>,

    /// Inline as a ciReplay or inline file says
    #[arg(long, value_name = "FILE")]
    inline_data: Option<PathBuf>,

    /// Call this class's hooks around each array access under a kernel; `heatmap` is built in
    #[arg(long, value_name = "CLASS")]
    instrument: Option<String>,

    /// Describe the caller's frame on stderr at each invokedynamic and each call of a lambda
    #[arg(long)]
    trace_method_handles: bool,
}

impl ProgramArgs {
    pub fn is_link(&self) -> bool {
        self.inputs.iter().any(|input| input::is_link(input))
    }

    /// Reads the input. An option that is given replaces the one that a link or an example carries.
    pub fn load(&self) -> Result<Link> {
        let mut link = input::read(&self.inputs)?;
        let project = &mut link.project;
        project.main = self.main.clone().or(project.main.take());
        if !self.args.is_empty() {
            project.args.clone_from(&self.args);
        }
        let options = &mut project.options;
        options.device = match self.device {
            Some(Device::Sim) => DeviceKind::Sim,
            Some(Device::Opencl) => DeviceKind::OpenCl,
            Some(Device::None) => DeviceKind::None,
            None => options.device,
        };
        options.warmup = self.warmup.or(options.warmup);
        options.registers = self.registers.unwrap_or(options.registers);
        options.trace_method_handles |= self.trace_method_handles;
        options.prune_dead |= self.prune_dead;
        options.force_deopt = self.force_deopt.or(options.force_deopt);
        options.instrument = self.instrument.clone().or(options.instrument.take());
        if let Some(path) = &self.inline_data {
            options.inline_data = Some(inline_data(path)?);
        }
        Ok(link)
    }
}

/// The `compile` commands of a file, each on its own line still. The rest of a replay file would only swell a link.
fn inline_data(path: &Path) -> Result<String> {
    let (mut text, mut line) = (String::new(), 1);
    for record in crate::commands::replay::read(path)? {
        text += &"\n".repeat(record.line - std::mem::replace(&mut line, record.line));
        text += &record.to_string();
    }
    Ok(text)
}
