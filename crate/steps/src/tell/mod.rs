//! Puts what was observed into words and rows, one module for each phase. Nothing here computes a value.

mod buffer;
mod device;
mod instruction;
mod lookup;
mod rebuild;
mod resume;

use std::collections::BTreeMap;
use std::ops::Range;

use debuginfo::{MethodName, Slot};

use crate::code::short_name;
use crate::observed::Observed;
use crate::script::{Content, Pane, Presence, RowId, Script, TableId};
use crate::view::Phase;

/// The rows that later phases come back to.
struct Teller<'a> {
    seen: &'a Observed,
    script: Script,
    /// The line of HSAIL at which the work-item left.
    guard_line: Option<u32>,
    /// By name: `$s1`, `spill+8`.
    registers: BTreeMap<String, RowId>,
    /// With their bytes in the buffer.
    buffer: Vec<(Range<usize>, RowId)>,
    scopes: Vec<(Slot, RowId)>,
    /// Outermost first.
    frames: Vec<FrameRows>,
}

struct FrameRows {
    method: MethodName,
    table: TableId,
    locals: BTreeMap<u32, RowId>,
    monitors: Vec<RowId>,
    stack: BTreeMap<u32, RowId>,
}

/// How closely a long run on the device is told.
#[derive(Copy, Clone, PartialEq)]
pub enum Pace {
    Skim,
    EveryInstruction,
}

/// Writes the script of one work-item. It has at least one step.
pub fn tell(seen: &Observed, pace: Pace) -> Script {
    let (registers, buffer, scopes, frames) = Default::default();
    let mut teller =
        Teller { seen, script: Script::default(), guard_line: seen.first_line, registers, buffer, scopes, frames };
    match (&seen.device, &seen.saved, &seen.introduction) {
        (Some(device), ..) => teller.run_on_device(device, pace),
        (None, Some(saved), _) => teller.show_record(saved),
        (None, None, Some(introduction)) => drop(teller.script.step("start", introduction.clone())),
        (None, None, None) => {}
    }
    if let Some(saved) = &seen.saved {
        teller.change_record(saved);
    }
    if let Some(rebuild) = &seen.rebuild {
        teller.script.phase = Phase::Lookup;
        teller.look_up(rebuild);
        match &rebuild.error {
            Some(error) => teller.script.alarm(crate::words::sentence(error)),
            None => teller.rebuild_frames(rebuild),
        }
    }
    if let Some(resume) = &seen.resume {
        teller.script.phase = Phase::Resume;
        teller.resume(resume);
    }
    teller.script.close();
    if teller.script.moments.is_empty() {
        teller.script.step("start", "The run ended before this work-item started.".to_owned());
    }
    teller.script
}

impl Teller<'_> {
    /// Starts the table of a frame on top of the others.
    fn push_frame(&mut self, method: &MethodName, bci: i32, line: Option<u32>) {
        let table = self.script.table(Pane::Frames, short_name(method), frame_note(bci, line));
        let (locals, monitors, stack) = Default::default();
        self.frames.push(FrameRows { method: method.clone(), table, locals, monitors, stack });
    }
}

fn frame_note(bci: i32, line: Option<u32>) -> String {
    line.map_or(format!("bci {bci}"), |line| format!("bci {bci}, line {line}"))
}

/// A row that has a name, and no value yet.
fn pending(name: &str) -> Content {
    Content { name: name.to_owned(), ..Content::default() }
}

/// A row that is not shown until it is written.
fn hidden() -> Content {
    Content { presence: Presence::Gone, ..Content::default() }
}
