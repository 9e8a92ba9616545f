//! Whole programs, against what a real JVM printed and what a real debugger saw.

mod class_files;
mod compiler;
mod corpus;
mod debug_elf;
mod devices;
mod frames;
mod inlining;
mod instrumentation;
mod kernels;
mod sabotage;
mod tracing;

use std::fs;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Mutex;

use debuginfo::{Place, ScopeValue};
use engine::{
    Compilation, Counts, Deopt, Dispatch, File, Host, LaunchInfo, Program, Project, Report, Run, RunError, Watcher,
};
use vm::{Stream, Vm};

/// What a run did.
#[derive(Default)]
struct Ran {
    stdout: String,
    stderr: String,
    status: i32,
    report: Report,
    collections_with_records: u64,
    spilled_values: u64,
}

impl Watcher for Ran {
    fn launch_started(&mut self, vm: &Vm, launch: &LaunchInfo) {
        self.report.launch_started(vm, launch);
    }

    fn compiled(&mut self, vm: &Vm, compilation: &Rc<Compilation>) {
        self.report.compiled(vm, compilation);
    }

    fn collected(&mut self, _: &Vm, pending: Option<&Dispatch>) {
        self.collections_with_records += u64::from(pending.is_some());
    }

    fn rebuilt(&mut self, vm: &Vm, deopt: &Deopt) {
        if deopt.problem.is_none() {
            self.report.rebuilt(vm, deopt);
        }
        let slots = deopt.frames.iter().flat_map(|frame| frame.local_slots());
        let is_spilled =
            |source| matches!(source, ScopeValue::Location(at) if !at.is_dead() && matches!(at.place, Place::Stack(_)));
        self.spilled_values += slots.filter(|slot| is_spilled(slot.source)).count() as u64;
    }

    fn launch_ended(&mut self, launch: &LaunchInfo, counts: &Counts) {
        let Counts { profiled, finished_on_device, deoptimized, interpreted, not_run, .. } = *counts;
        assert_eq!(profiled + finished_on_device + deoptimized + interpreted + not_run, launch.workitems.len() as u64);
        self.report.launch_ended(launch, counts);
    }
}

impl Ran {
    fn total(&self) -> Counts {
        let mut total = Counts::default();
        self.report.launches.iter().for_each(|launch| total += &launch.counts);
        total
    }

    fn deopts(&self) -> impl Iterator<Item = &engine::DeoptReport> {
        self.report.launches.iter().flat_map(|launch| &launch.deopts)
    }
}

/// A Java file with its expected output beside it.
struct Case {
    path: PathBuf,
    program: Program,
}

impl Case {
    fn from_source(path: &Path) -> Case {
        let program = Program::build(&[file(path)]).unwrap_or_else(|error| panic!("{error}"));
        Case { path: path.to_owned(), program }
    }

    fn named(name: &str) -> Case {
        Case::from_source(&oracle::root().join(format!("tests/cases/programs/{name}.java")))
    }

    fn name(&self) -> &str {
        self.path.file_stem().unwrap().to_str().unwrap()
    }

    fn try_run(&self, project: &Project, host: Host) -> Result<Ran, RunError> {
        let (mut run, mut ran) = (Run::new(&self.program, project, host)?, Ran::default());
        if let Ok(input) = fs::read(self.path.with_extension("in")) {
            run.vm_mut().give_input(&input);
        }
        ran.status = run.finish(&mut ran)?;
        for output in run.vm_mut().take_output() {
            let text = if output.stream == Stream::Out { &mut ran.stdout } else { &mut ran.stderr };
            text.push_str(&String::from_utf8_lossy(&output.bytes));
        }
        Ok(ran)
    }

    /// Runs it, and checks that it prints its `.out`.
    fn check_on(&self, project: &Project, host: Host) -> Ran {
        let what = format!("{} with {:?}", self.name(), project.options);
        let ran = self.try_run(project, host).unwrap_or_else(|error| panic!("{what}: {error}"));
        assert_eq!(ran.stdout, fs::read_to_string(self.path.with_extension("out")).unwrap(), "{what}\n{}", ran.stderr);
        ran
    }

    fn check(&self, set: impl FnOnce(&mut engine::Options)) -> Ran {
        let mut project = Project::default();
        set(&mut project.options);
        self.check_on(&project, Host::default())
    }
}

fn file(path: &Path) -> File {
    File { name: path.display().to_string(), bytes: fs::read(path).unwrap() }
}

/// Checks every file, on all cores, and names each one that fails. `DEOPTSCOPE_CASE` picks those with a part of a name.
fn for_each(paths: Vec<PathBuf>, check: impl Fn(&Path) + Sync) {
    let wanted = std::env::var("DEOPTSCOPE_CASE").unwrap_or_default();
    let paths = Mutex::new(paths.into_iter().filter(|path| path.to_string_lossy().contains(&wanted)));
    let failed = Mutex::new(Vec::new());
    let work = || {
        while let Some(path) = { paths.lock().unwrap().next() } {
            if std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| check(&path))).is_err() {
                failed.lock().unwrap().push(path.file_stem().unwrap().to_owned());
            }
        }
    };
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    std::thread::scope(|scope| (0..cores).for_each(|_| drop(scope.spawn(work))));
    let failed = failed.into_inner().unwrap();
    assert!(failed.is_empty(), "failed: {failed:?}");
}

/// Compiles and checks each source of `tests/cases/FOLDER`.
fn for_each_case(folder: &str, check: impl Fn(&Case) + Sync) {
    for_each(oracle::cases(folder, ".java"), |path| check(&Case::from_source(path)));
}
