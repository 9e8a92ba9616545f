//! `deoptscope core`.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use capture::{Identity, Limits, Shown, nmethods};
use hotspot::{Core, Frame, FrameKind, JavaFrame, JavaThread, Jvm, Stack};
use serde::Serialize;

use crate::dumps::{self, CaptureFolder};
use crate::output::{self, Destination};

/// Print the Java stacks in a HotSpot core file, with their locals (Linux x86-64; JDK 17, 21, 25)
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gcore 1234 && deoptscope core core.1234
  deoptscope core core.1234 --thread main --depth 3
  deoptscope core core.1234 --thread worker --frame 4 --export frame/")]
pub struct Args {
    /// A core from gcore, or from a crash
    core: PathBuf,

    /// Only the threads with this name or id; it may be given several times
    #[arg(long, value_name = "NAME")]
    thread: Vec<String>,

    /// Where the JDK's files are, if the core leaves them out and they have moved: a copy of / or of the JDK
    #[arg(long, value_name = "DIR")]
    sysroot: Option<PathBuf>,

    /// Open objects this many references deep [default: 1, and deeper while a value stays small]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=32))]
    depth: Option<u32>,

    /// Show this many elements of each array, and ten times as many characters [default: 8; with --json 1000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=100_000))]
    elements: Option<u32>,

    /// Print JSON
    #[arg(long, group = "form")]
    json: bool,

    /// Print the stacks word by word, with the labels of HotSpot's frame::describe
    #[arg(long, group = "form")]
    describe: bool,

    /// Write a compiled frame as a capture, for `decode` and the playground
    #[arg(long, value_name = "DIR", group = "form")]
    export: Option<PathBuf>,

    /// The frame to export, by its number in the listing [default: the one with the most scalar-replaced objects]
    #[arg(long, value_name = "N", requires = "export", requires = "thread")]
    frame: Option<usize>,

    /// Write the debug information of every nmethod, for `scopes` and the playground
    #[arg(long, value_name = "FILE", group = "form")]
    nmethods: Option<PathBuf>,
}

/// Characters of one heap object in a listing, unless the user asks for more.
const VALUE_WIDTH: usize = 200;

pub fn run(args: Args) -> Result<()> {
    if let Some(sysroot) = &args.sysroot {
        ensure!(sysroot.is_dir(), "--sysroot: there is no folder {}", sysroot.display());
    }
    let name = || args.core.display().to_string();
    let core = Core::open(&args.core, args.sysroot.as_deref()).with_context(name)?;
    let jvm = Jvm::find(&core).with_context(name)?;
    jvm.warnings.iter().for_each(dumps::warn);
    if let Some(path) = &args.nmethods {
        return write_nmethods(&jvm, path);
    }
    let threads = args.select(jvm.threads().with_context(name)?)?;
    if let Some(folder) = &args.export {
        return args.export(&jvm, &threads, folder);
    }
    if args.json {
        let threads = threads.iter().map(|thread| JsonThread::new(&jvm, thread, args.limits())).collect();
        let Jvm { version, collector, warnings, .. } = &jvm;
        return output::print_json(&JsonCore { jdk: jvm.jdk(), version, collector, warnings, threads });
    }
    output::print(|out| {
        writeln!(out, "JDK {}, {} collector", jvm.version, jvm.collector)?;
        threads.iter().try_for_each(|thread| args.write_thread(&jvm, thread, out))
    })
}

impl Args {
    fn limits(&self) -> Limits {
        let is_for_programs = self.json || self.export.is_some();
        let elements = self.elements.unwrap_or(if is_for_programs { 1000 } else { Limits::BRIEF.elements });
        let small = if is_for_programs { 100 } else { Limits::BRIEF.small };
        let (depth, small) = self.depth.map_or((1, small), |depth| (depth, 0));
        Limits { depth, small, elements, characters: Limits::BRIEF.characters.max(10 * elements) }
    }

    fn select(&self, all: Vec<hotspot::Result<JavaThread>>) -> Result<Vec<JavaThread>> {
        let warn = |error| dumps::warn(format_args!("a thread cannot be read: {error}"));
        let mut threads: Vec<_> = all.into_iter().filter_map(|thread| thread.map_err(warn).ok()).collect();
        let is_called = |thread: &JavaThread, name: &String| thread.name == *name || thread.tid.to_string() == *name;
        if let Some(unknown) = self.thread.iter().find(|name| !threads.iter().any(|thread| is_called(thread, name))) {
            let names: Vec<_> = threads.iter().take(40).map(|thread| format!("{:?}", thread.name)).collect();
            bail!("no thread is called {unknown:?}; there are {}", names.join(", "));
        }
        threads.retain(|thread| self.thread.is_empty() || self.thread.iter().any(|name| is_called(thread, name)));
        Ok(threads)
    }

    fn write_thread(&self, jvm: &Jvm<'_>, thread: &JavaThread, out: &mut dyn Write) -> Result<()> {
        let state = thread.state.map_or(String::new(), |state| format!("{state}, "));
        let crashed = if thread.crashed { ", crashed" } else { "" };
        writeln!(out, "\n{:?} tid {}: {state}{}{crashed}", thread.name, thread.tid, thread.vm_state)?;
        let stack = jvm.walk(thread);
        if self.describe {
            return describe(jvm, thread, &stack, out);
        }
        let frames = stack.frames.iter().flat_map(|frame| jvm.java_frames(thread, frame, self.limits()));
        frames.enumerate().try_for_each(|(number, frame)| self.write_frame(number, &frame, out))?;
        Ok(stack.error().map_or(Ok(()), |error| writeln!(out, "  ! the stack cannot be walked further: {error}"))?)
    }

    fn write_frame(&self, number: usize, frame: &JavaFrame, out: &mut dyn Write) -> Result<()> {
        let file = frame.file.as_deref().unwrap_or("Unknown Source");
        let place = match (frame.kind, frame.line) {
            (FrameKind::Native, _) => "Native Method".to_owned(),
            (_, Some(line)) => format!("{file}:{line}"),
            (_, None) => file.to_owned(),
        };
        write!(out, "  #{number} {}({place})", frame.method)?;
        if frame.kind != FrameKind::Native {
            let kind = if frame.kind == FrameKind::Interpreted { "interpreted" } else { &format!("{:?}", frame.kind) };
            write!(out, " {}{kind}", frame.bci.map_or(String::new(), |bci| format!("bci {bci}, ")))?;
        }
        let marks = [(frame.inlined, ", inlined"), (frame.deoptimized, ", deoptimized")];
        writeln!(out, "{}", marks.iter().filter_map(|(is, mark)| is.then_some(*mark)).collect::<String>())?;
        for (name, value) in &frame.locals {
            writeln!(out, "       {name} = {}", self.value_text(value))?;
        }
        frame.optimized_out.iter().try_for_each(|name| writeln!(out, "       {name} = {}", Shown::Dead))?;
        for lock in &frame.monitors {
            let how = match (lock.waiting, lock.eliminated) {
                (Some(how), _) => &format!("waiting {how}"),
                (_, true) => "eliminated lock on",
                _ => "locked",
            };
            writeln!(out, "       - {how} {}", self.value_text(&lock.owner))?;
        }
        Ok(frame.notes.iter().try_for_each(|note| writeln!(out, "       ! {note}"))?)
    }

    fn value_text(&self, value: &Shown) -> String {
        let mut text = value.to_string();
        let is_in_heap = matches!(value, Shown::Object { identity: Identity::Address(_), .. });
        if is_in_heap && text.len() > VALUE_WIDTH && self.depth.is_none() && self.elements.is_none() {
            let end = text[..text.floor_char_boundary(VALUE_WIDTH)].rfind(", ");
            end.into_iter().for_each(|end| text.replace_range(end.., ", ... (--depth 1 shows all)"));
        }
        text
    }

    fn export(&self, jvm: &Jvm<'_>, threads: &[JavaThread], folder: &Path) -> Result<()> {
        let destination = CaptureFolder::open(folder)?;
        // Each physical frame, with its thread and the numbers that the listing gives its Java frames.
        let mut frames: Vec<(&JavaThread, std::ops::Range<usize>, Frame<'_>)> = Vec::new();
        for thread in threads {
            let mut next = 0;
            for frame in jvm.walk(thread).frames {
                let count = jvm.java_frames(thread, &frame, Limits::BRIEF).len();
                frames.push((thread, next..next + count, frame));
                next += count;
            }
        }
        let chosen = match self.frame {
            Some(number) => {
                frames.iter().find(|(_, numbers, _)| numbers.contains(&number)).context("there is no such frame")?
            }
            None => {
                match frames.iter().rev().filter_map(|it| Some((jvm.export_worth(&it.2)?, it))).max_by_key(|it| it.0) {
                    Some((_, best)) => best,
                    None => {
                        bail!("no compiled frame is at a safepoint in the chosen threads, so there is none to export")
                    }
                }
            }
        };
        let (thread, numbers, frame) = chosen;
        let which = format!("frame #{} of thread {:?}", numbers.end - 1, thread.name);
        let capture = jvm.export(frame, self.limits()).with_context(|| format!("cannot export {which}"))?;
        destination.write(&capture)?;
        output::print(|out| Ok(writeln!(out, "Wrote {which}, {}, to {}", capture.debug.name, folder.display())?))
    }
}

fn describe<'a>(jvm: &Jvm<'a>, thread: &JavaThread, stack: &Stack<'a>, out: &mut dyn Write) -> Result<()> {
    let description = jvm.describe_stack(thread, stack);
    let lines = description.lines(&|address| jvm.stack_word(address));
    if !lines.is_empty() {
        writeln!(out, "[Describe stack layout]")?;
    }
    lines.iter().try_for_each(|line| write!(out, "{line}"))?;
    let problems =
        stack.error().map(ToString::to_string).into_iter().chain(description.validate().err().map(|it| it.to_string()));
    Ok(problems.into_iter().try_for_each(|problem| writeln!(out, "! {problem}"))?)
}

fn write_nmethods(jvm: &Jvm<'_>, path: &Path) -> Result<()> {
    let destination =
        Destination::open(path, "a dump of nmethods", |old| nmethods::Dump::parse(old, None, None).is_ok())?;
    let warn = |error| dumps::warn(format_args!("an nmethod is left out: {error}"));
    let all: Vec<_> = jvm.nmethods().filter_map(|nmethod| nmethod.map_err(warn).ok()).collect();
    destination.write(|out| Ok(out.write_all(nmethods::to_json(&all).as_bytes())?))?;
    Ok(writeln!(std::io::stderr(), "Wrote {} nmethods to {}", all.len(), path.display())?)
}

#[derive(Serialize)]
struct JsonCore<'a> {
    jdk: u32,
    version: &'a str,
    collector: &'a str,
    warnings: &'a [String],
    threads: Vec<JsonThread<'a>>,
}

#[derive(Serialize)]
struct JsonThread<'a> {
    thread: &'a str,
    tid: u32,
    state: Option<&'static str>,
    vm_state: &'static str,
    crashed: bool,
    /// Addresses tell one lock from another, which their contents do not.
    holds: Vec<String>,
    blocked_on: Option<String>,
    waiting_on: Option<String>,
    frames: Vec<JavaFrame>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

impl<'a> JsonThread<'a> {
    fn new(jvm: &Jvm<'_>, thread: &'a JavaThread, limits: Limits) -> JsonThread<'a> {
        let stack = jvm.walk(thread);
        let frames: Vec<_> = stack.frames.iter().flat_map(|frame| jvm.java_frames(thread, frame, limits)).collect();
        let hex = |address: u64| format!("{address:#x}");
        let held = frames
            .iter()
            .flat_map(|frame| &frame.monitors)
            .filter_map(|lock| lock.address.filter(|_| lock.waiting.is_none()));
        JsonThread {
            thread: &thread.name,
            tid: thread.tid,
            state: thread.state,
            vm_state: thread.vm_state,
            crashed: thread.crashed,
            holds: held.map(hex).collect(),
            blocked_on: thread.blocked_on.map(hex),
            waiting_on: thread.waiting_on.map(hex),
            frames,
            error: stack.error().map(ToString::to_string),
        }
    }
}
