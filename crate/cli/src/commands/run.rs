//! `deoptscope run`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::rc::Rc;
use std::time::SystemTime;

use anyhow::{Result, bail, ensure};
use engine::{Compilation, Counts, Deopt, Dispatch, InlineDump, LaunchInfo, Program, Report, Run, Watcher};
use vm::Vm;

use crate::dumps::CaptureFolder;
use crate::options::ProgramArgs;
use crate::output::{Destination, write_json};
use crate::session::{self, Console};
use crate::summary::Summary;

/// How many dispatches `--capture` writes.
const CAPTURES: usize = 10;

/// Run a Java program, with its parallel lambdas on a device
#[derive(clap::Args)]
#[command(after_help = "Examples:
  deoptscope run Kernel.java
  deoptscope run Kernel.java --warmup 0 --report report.json
  deoptscope run app.jar --device opencl -- 1000 fast")]
pub struct Args {
    #[command(flatten)]
    program: ProgramArgs,

    /// Write every launch and deopt, with the rebuilt frames, as JSON
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,

    /// Write the first ten dispatches that deoptimize to DIR/1, DIR/2, ..., for `decode` and the playground
    #[arg(long, value_name = "DIR")]
    capture: Option<PathBuf>,

    /// How a capture's kernel.elf names a space: by DW_OP_xderef_size, or by AMD's operations
    #[arg(long, value_name = "STYLE", default_value = "standard", requires = "capture", value_parser = ["standard", "amd"])]
    dwarf: String,

    /// Write how each kernel's first compilation inlined, in HotSpot's format
    #[arg(long, value_name = "FILE")]
    dump_inline: Option<PathBuf>,

    /// Print no summary
    #[arg(long, short)]
    quiet: bool,

    /// The most that live objects may take, in megabytes
    #[arg(long, value_name = "MB", default_value_t = 1024, value_parser = clap::value_parser!(u64).range(1..=3072))]
    heap: u64,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let project = args.program.load()?.project;
    let is_report = |old: &[u8]| old.starts_with(b"{\"launches\"");
    let report_file = args.report.map(|path| Destination::open(&path, "a report", is_report)).transpose()?;
    let is_inline_file = |old: &[u8]| old.starts_with(b"compile ");
    let dump_file =
        args.dump_inline.map(|path| Destination::open(&path, "an inline file", is_inline_file)).transpose()?;
    let folders = args.capture.as_deref().map_or(Ok(Vec::new()), capture_folders)?;

    let program = session::build(&project)?;
    let mut host = session::host(&project)?;
    host.compiler.track_variables = args.capture.is_some();
    host.vm.max_heap = args.heap << 20;
    // A link promises the same run everywhere, so its time is the work done.
    if !args.program.is_link() {
        host.vm.clock = Some(|| SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_nanos() as u64));
    }
    let mut run = Run::new(&program, &project, host)?;
    let report = report_file.as_ref().map(|_| Report::default());
    let dump = dump_file.as_ref().map(|_| InlineDump::default());
    let style = if args.dwarf == "amd" { dwarf::Style::Amd } else { dwarf::Style::Standard };
    let mut records =
        Records { program: &program, summary: Summary::default(), report, dump, folders, style, captured: Ok(()) };
    let status = session::drive(&mut run, &mut records, Console::Shown)?;

    if let Some(file) = report_file {
        file.write(|out| write_json(out, &records.report))?;
    }
    if let Some((file, dump)) = dump_file.zip(records.dump) {
        file.write(|out| Ok(write!(out, "{dump}")?))?;
    }
    records.captured?;
    if args.capture.is_some() && records.folders.len() == CAPTURES {
        crate::dumps::warn("no work-item deoptimized, so there is no capture; --force-deopt 1 makes some do");
    }
    match run.launches() {
        _ if args.quiet => {}
        0 => writeln!(io::stderr(), "deoptscope: {}", session::no_kernel(&program, &project))?,
        _ => io::stderr().write_all(records.summary.to_string().as_bytes())?,
    }
    // The process ends here, and freeing the heap first would only take time.
    std::mem::forget(run);
    Ok(ExitCode::from(status as u8))
}

/// The folders of the captures, last first. Those of two runs are never mixed.
fn capture_folders(root: &Path) -> Result<Vec<CaptureFolder>> {
    ensure!(!root.is_file(), "{} is a file; --capture needs a folder", root.display());
    let folders: Vec<_> = (1..=CAPTURES).map(|number| root.join(number.to_string())).collect();
    if let Some(taken) = folders.iter().find(|folder| folder.exists()) {
        bail!("{} exists; remove the earlier captures, or choose another folder", taken.display());
    }
    folders.iter().rev().map(|folder| CaptureFolder::open(folder)).collect()
}

/// What is kept of a run.
struct Records<'a> {
    program: &'a Program,
    summary: Summary,
    report: Option<Report>,
    dump: Option<InlineDump>,
    /// Where the captures still to come go, last first.
    folders: Vec<CaptureFolder>,
    style: dwarf::Style,
    captured: Result<()>,
}

impl Watcher for Records<'_> {
    fn launch_started(&mut self, vm: &Vm, launch: &LaunchInfo) {
        self.summary.start_launch(launch);
        self.report.iter_mut().for_each(|report| report.launch_started(vm, launch));
    }

    fn compiled(&mut self, vm: &Vm, compilation: &Rc<Compilation>) {
        self.report.iter_mut().for_each(|report| report.compiled(vm, compilation));
        self.dump.iter_mut().for_each(|dump| dump.add(compilation));
    }

    fn dispatch_ended(&mut self, vm: &Vm, dispatch: &Dispatch) {
        if let Some(folder) = self.folders.pop_if(|_| self.captured.is_ok() && dispatch.has_records(vm)) {
            let capture = dispatch.capture(vm, self.program);
            let elf = engine::debug_elf(vm, &dispatch.compilation.compiled, &capture.debug.info, self.style);
            self.captured =
                elf.map_err(Into::into).and_then(|elf| folder.write(&capture::Capture { elf: Some(elf), ..capture }));
        }
    }

    fn rebuilt(&mut self, vm: &Vm, deopt: &Deopt) {
        self.summary.add_deopt(deopt);
        self.report.iter_mut().for_each(|report| report.rebuilt(vm, deopt));
    }

    fn accessed(&mut self, launch: &LaunchInfo, accesses: &engine::Accesses) {
        self.summary.add_heat_map(launch, engine::HeatMap::of(accesses));
    }

    fn launch_ended(&mut self, launch: &LaunchInfo, counts: &Counts) {
        self.summary.end_launch(counts);
        self.report.iter_mut().for_each(|report| report.launch_ended(launch, counts));
    }
}
