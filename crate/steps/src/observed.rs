//! All that was seen of one work-item, as plain data. A run gives every part; a capture only the middle ones.

use std::collections::BTreeMap;
use std::sync::Arc;

use debuginfo::{DebugInfo, MethodName};
use deopt::{Event, Header};

use crate::code::Code;
use crate::objects::Objects;
use crate::trace::Trace;
use crate::view::StackView;

#[derive(Default)]
pub struct Observed {
    pub launch: u32,
    pub workitem: i32,
    pub title: String,
    /// The first step's sentence, if there is a step before the work begins.
    pub introduction: Option<String>,
    pub code: Code,
    /// The line of the HSAIL listing to show, where there is no trace.
    pub first_line: Option<u32>,
    pub device: Option<OnDevice>,
    pub saved: Option<Saved>,
    pub rebuild: Option<Rebuild>,
    pub resume: Option<Resume>,
    /// The user has edited its record or the debug info.
    pub is_sabotaged: bool,
    pub dwarf: Option<crate::view::DwarfView>,
    pub tree: Option<jit::InlineTree>,
}

/// The dispatch in which the work-item ran.
pub struct OnDevice {
    pub trace: Trace,
    /// The deopt buffer's address.
    pub buffer: u64,
    /// The class that each narrow klass word stands for.
    pub classes: BTreeMap<u32, bytecode::Name>,
    /// Where the work-item left the kernel, if it deoptimized.
    pub exit: Option<Exit>,
}

pub struct Exit {
    /// The first instruction of the site's own code.
    pub site: hsail::InstId,
    /// The compiler's clause for it: "the index is outside the array".
    pub why: String,
    /// A branch of its own leads there. Otherwise reaching it is enough.
    pub is_guard: bool,
    pub reason: deopt::Reason,
    /// The guard held, and was made to fail.
    pub forced: bool,
}

/// The work-item's record.
pub struct Saved {
    pub header: Header,
    pub slot: u32,
    /// As the device wrote it.
    pub bytes: Vec<u8>,
    /// After each collection that changed it.
    pub rewritten: Vec<Vec<u8>>,
    /// As the rebuild got it, if that is not the last of the above.
    pub edited: Option<Vec<u8>>,
}

pub struct Rebuild {
    pub info: Arc<DebugInfo>,
    pub events: Vec<Event>,
    /// Why it ended early, if no event says so.
    pub error: Option<String>,
    pub objects: Objects,
    pub stacks: Vec<StackView>,
}

/// The interpreter's work on the rebuilt frames.
#[derive(Default)]
pub struct Resume {
    /// The first is the state before any bytecode.
    pub states: Vec<Paused>,
    /// The work-item ran on past the last state, unwatched.
    pub cut_short: bool,
    /// `None` if the run ended first.
    pub end: Option<End>,
}

pub enum End {
    Returned,
    /// The exception's class and message.
    Threw(String),
}

/// The program's own frames between two bytecodes.
pub struct Paused {
    /// Outermost first.
    pub frames: Vec<PausedFrame>,
    /// The exception that the top frame's handler has just been given.
    pub caught: Option<String>,
    /// That handler is a `finally` block or the end of a `synchronized` one, and throws it on.
    pub is_cleanup: bool,
    /// What the program has printed since the state before.
    pub printed: String,
}

#[derive(Clone, PartialEq)]
pub struct PausedFrame {
    pub method: MethodName,
    pub bci: i32,
    pub line: Option<u32>,
    /// The name and text of each slot that holds a value.
    pub locals: Vec<Option<(String, String)>>,
    /// The text of each value, with the number of its first slot.
    pub stack: Vec<(u32, String)>,
}
