//! Stack traces. An exception keeps its own as an `int[]` of methods and bcis, youngest first.

use bytecode::Bci;

use crate::layout::ELEMENTS_OFFSET;
use crate::thread::Role;
use crate::{Method, MethodId, Oop, Result, ThreadId, Vm};

/// The most frames in a trace, as in HotSpot.
const MAX_FRAMES: usize = 1024;
/// The most frames that an error of the VM's own shows.
const MAX_FRAMES_IN_ERROR: usize = 8;

pub(super) type Backtrace = Vec<(MethodId, Bci)>;

/// Whether a trace shows frames of `method`.
fn is_shown(method: &Method) -> bool {
    let is_plumbing = method.class_name().starts_with("jdk/internal/");
    !(method.is_hidden || is_plumbing || &**method.class_name() == "java/lang/Thread" && &*method.name == "enter")
}

impl Vm {
    /// The frames of `thread`, youngest first. Those of a work-item are followed by those of its launch.
    fn trace(&self, thread: ThreadId) -> impl Iterator<Item = (MethodId, Bci)> {
        let launcher = self.launcher.filter(|_| self.threads[thread.index()].role == Role::WorkItem);
        [thread].into_iter().chain(launcher).flat_map(|thread| self.positions(thread).rev())
    }

    pub(super) fn backtrace(&self) -> Backtrace {
        self.trace(self.current).take(MAX_FRAMES).collect()
    }

    /// The backtrace for `exception`, which leaves out the frames that are making it. Objects may move.
    pub(crate) fn backtrace_for(&mut self, exception: Oop) -> Result<Oop> {
        let class = self.class_of(exception)?;
        let is_own = |name: &'static str| {
            move |vm: &Self, method| *vm.method(method).name == *name && vm.is_subtype(class, vm.method(method).class)
        };
        let (fills, constructs) = (is_own("fillInStackTrace"), is_own("<init>"));
        let frames = self
            .trace(self.current)
            .skip_while(|frame| fills(self, frame.0))
            .skip_while(|frame| constructs(self, frame.0));
        let frames: Backtrace = frames.take(MAX_FRAMES).collect();
        self.store_backtrace(&frames)
    }

    pub(super) fn store_backtrace(&mut self, frames: &Backtrace) -> Result<Oop> {
        let class = self.load_class("[I")?;
        let array = self.new_object(class, frames.len() as i32 * 2)?;
        for (&(method, bci), address) in frames.iter().zip((array.0 + ELEMENTS_OFFSET..).step_by(8)) {
            self.arena.set(address, method.0);
            self.arena.set(address + 4, bci.0);
        }
        Ok(array)
    }

    pub(super) fn stored_backtrace(&self, array: Oop) -> impl Iterator<Item = (&Method, Bci)> {
        let addresses = (0..u64::from(self.array_length(array).unwrap_or(0) / 2))
            .map(move |frame| array.0 + ELEMENTS_OFFSET + frame * 8);
        addresses.filter_map(|address| {
            Some((&**self.methods.get(self.arena.get::<u32>(address) as usize)?, Bci(self.arena.get(address + 4))))
        })
    }

    /// A `String[]` with the class, method, source file and line of each frame. Objects may move.
    pub(crate) fn decode_backtrace(&mut self, array: Oop) -> Result<Oop> {
        let parts = self.stored_backtrace(array).filter(|(method, _)| is_shown(method)).flat_map(|(method, bci)| {
            let line = method.line_at(bci).map_or(-1, i32::from);
            let file = method.file.source_file.as_deref().map(str::to_owned);
            [Some(self.class(method.class).to_string()), Some(method.name.to_string()), file, Some(line.to_string())]
        });
        let parts: Vec<_> = parts.collect();
        self.new_strings(&parts.iter().map(Option::as_deref).collect::<Vec<_>>())
    }

    /// Where `thread` is: its youngest frames, as lines of a stack trace.
    pub fn place(&self, thread: ThreadId) -> String {
        let frames =
            self.trace(thread).map(|(method, bci)| (self.method(method), bci)).filter(|(method, _)| is_shown(method));
        let lines = frames.take(MAX_FRAMES_IN_ERROR).map(|(method, bci)| {
            let file = method.file.source_file.as_deref().unwrap_or("Unknown Source");
            let line = method.line_at(bci).map_or_else(String::new, |line| format!(":{line}"));
            format!("\tat {method}({file}{line})")
        });
        lines.collect::<Vec<_>>().join("\n")
    }
}
