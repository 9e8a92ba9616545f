//! One run of a program in slices, with its output kept.

use engine::{Host, Program, Progress, Project, Run, RunError, Watcher};
use vm::Stream;

use crate::view::Output;
use crate::words::count;

/// A few milliseconds of work.
const SLICE: u64 = 100_000;
/// How many bytes of each stream are kept.
const KEPT_OUTPUT: usize = 256 << 10;
/// The heap that a browser can be relied on to give.
const MAX_HEAP: u64 = 512 << 20;

pub struct Execution<W> {
    /// `None` once it has ended or been stopped.
    run: Option<Run>,
    pub watcher: W,
    /// The start of each stream, and how many bytes came after that.
    streams: [(Vec<u8>, u64); 2],
    /// `None` while it runs, or if it was stopped.
    pub end: Option<Result<i32, RunError>>,
    pub slices: u64,
    /// What became of each record of the inline file.
    pub replayed: Vec<String>,
}

impl<W: Watcher> Execution<W> {
    /// Standard input is empty, and the clock counts work, so that every execution of a project is the same.
    pub fn start(program: &Program, project: &Project, watcher: W) -> Execution<W> {
        let mut host = Host::default();
        host.compiler.track_variables = true;
        if cfg!(target_family = "wasm") {
            host.vm.max_heap = MAX_HEAP;
        }
        let (run, end) = match Run::new(program, project, host) {
            Ok(run) => (Some(run), None),
            Err(error) => (None, Some(Err(error))),
        };
        let mut execution =
            Execution { run, watcher, streams: Default::default(), end, slices: 0, replayed: Vec::new() };
        execution.run.iter_mut().for_each(|run| run.vm_mut().close_input());
        execution
    }

    pub fn is_running(&self) -> bool {
        self.run.is_some()
    }

    pub fn stop(&mut self) {
        let Some(run) = self.run.take() else { return };
        let verdicts = run.inline_data().verdicts();
        self.replayed =
            verdicts.map(|(record, it)| format!("Line {}, {}: {it}", record.line, record.method.java_name())).collect();
    }

    pub fn advance(&mut self) {
        let Some(run) = &mut self.run else { return };
        self.slices += 1;
        self.end = match run.run(SLICE, &mut self.watcher) {
            Ok(Progress::Running | Progress::NeedsInput) => None,
            Ok(Progress::Exited(status)) => Some(Ok(status)),
            Err(error) => Some(Err(error)),
        };
        for output in run.vm_mut().take_output() {
            let (kept, lost) = &mut self.streams[usize::from(output.stream == Stream::Err)];
            let room = output.bytes.len().min(KEPT_OUTPUT - kept.len());
            kept.extend(&output.bytes[..room]);
            *lost += (output.bytes.len() - room) as u64;
        }
        if self.end.is_some() {
            self.stop();
        }
    }

    pub fn output(&self) -> Output {
        let [stdout, stderr] =
            self.streams.each_ref().map(|(kept, lost)| match (String::from_utf8_lossy(kept), *lost) {
                (text, 0) => text.into_owned(),
                (text, lost) => format!("{text}\n… and {}\n", count(lost, "more byte")),
            });
        Output { stdout, stderr, status: self.end.clone().and_then(Result::ok) }
    }
}
