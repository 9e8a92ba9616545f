//! Builds and runs a program for a command.

use std::io::{self, BufRead, IsTerminal, Write};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use engine::{BuildError, DeviceKind, Host, Program, Progress, Project, Run, Watcher};
use vm::Stream;

use crate::diagnostics;

/// The fuel between two looks at the program's output: a few milliseconds.
const SLICE: u64 = 1 << 20;

/// Compiles and reads the project's files. Errors in sources come with their lines.
pub fn build(project: &Project) -> Result<Program> {
    Program::build(&project.files).map_err(|error| match error {
        BuildError::Source(errors) => diagnostics::show(&errors, &project.files),
        other => other.into(),
    })
}

/// A host with the device that the project asks for.
pub fn host(project: &Project) -> Result<Host> {
    let mut host = Host::default();
    if project.options.device == DeviceKind::OpenCl {
        let cache = dirs::cache_dir().map(|folder| folder.join("deoptscope").join("opencl"));
        host.device = Some(Box::new(device::opencl::OpenCl::open(cache)?));
    }
    Ok(host)
}

/// What to tell the user about a program that never reached a parallel `forEach`.
pub fn no_kernel(program: &Program, project: &Project) -> anyhow::Error {
    let main = program.main_class(project.main.as_deref()).unwrap_or_default().replace('/', ".");
    anyhow!(
        "{main}.main launched no kernel; put the work in IntStream.range(0, n).parallel().forEach(i -> ...), outside any \
         class initialiser"
    )
}

/// Whether the program's own output is wanted.
#[derive(Copy, Clone, PartialEq, Eq)]
pub enum Console {
    Shown,
    Hidden,
}

/// Runs the program to its end on this process's standard streams, and gives its exit status.
pub fn drive(run: &mut Run, watcher: &mut dyn Watcher, console: Console) -> Result<i32> {
    let mut status_line = StatusLine::new();
    loop {
        let progress = run.run(SLICE, watcher);
        for output in run.vm_mut().take_output().into_iter().filter(|_| console == Console::Shown) {
            status_line.give_way(&output.bytes);
            match output.stream {
                Stream::Out => io::stdout().write_all(&output.bytes).and_then(|()| io::stdout().flush()),
                Stream::Err => io::stderr().write_all(&output.bytes),
            }?;
        }
        match progress? {
            Progress::Running => status_line.update(run),
            Progress::Exited(status) => {
                status_line.give_way(b"");
                for (record, verdict) in run.inline_data().verdicts() {
                    writeln!(
                        io::stderr(),
                        "deoptscope: inline data, line {}, {}: {verdict}",
                        record.line,
                        record.method
                    )?;
                }
                return Ok(status);
            }
            Progress::NeedsInput => {
                status_line.give_way(b"");
                let mut stdin = io::stdin().lock();
                let bytes = stdin.fill_buf()?;
                if bytes.is_empty() {
                    run.vm_mut().close_input()
                } else {
                    run.vm_mut().give_input(bytes)
                }
                let taken = bytes.len();
                stdin.consume(taken);
            }
        }
    }
}

/// A line on a terminal that shows that a silent program is at work.
struct StatusLine {
    started: Instant,
    /// When to draw it next; never, if the cursor is not at the start of a terminal's line.
    due: Option<Instant>,
    is_drawn: bool,
}

impl StatusLine {
    const SILENCE: Duration = Duration::from_secs(2);
    const REFRESH: Duration = Duration::from_millis(200);

    fn new() -> StatusLine {
        let mut line = StatusLine { started: Instant::now(), due: None, is_drawn: false };
        line.give_way(b"\n");
        line
    }

    fn update(&mut self, run: &Run) {
        if self.due.is_none_or(|due| Instant::now() < due) {
            return;
        }
        let place = run.launch().map_or_else(String::new, |(launch, counts)| {
            format!(
                ", launch {}: {} of {} work-items",
                launch.index + 1,
                counts.workitems - counts.not_run,
                counts.workitems
            )
        });
        let _ = write!(io::stderr(), "\r\x1b[Krunning for {} s{place}", self.started.elapsed().as_secs());
        (self.due, self.is_drawn) = (Some(Instant::now() + Self::REFRESH), true);
    }

    /// Clears the line for the program's `output`.
    fn give_way(&mut self, output: &[u8]) {
        if std::mem::take(&mut self.is_drawn) {
            let _ = write!(io::stderr(), "\r\x1b[K");
        }
        self.due = (output.ends_with(b"\n") && io::stderr().is_terminal()).then(|| Instant::now() + Self::SILENCE);
    }
}

impl Drop for StatusLine {
    fn drop(&mut self) {
        self.give_way(b"");
    }
}
