//! `deoptscope decode`.

mod json;
mod text;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, anyhow, ensure};
use capture::{Capture, CaptureHeap, Workitems, hex_dump};
use deopt::{Buffer, Frames, Header, Rebuilder, Record, layout};

use crate::dumps::{self, Faults};
use crate::output;

/// Decode a raw deopt buffer, and with debug information rebuild its frames
#[derive(clap::Args)]
#[command(after_help = "Examples:
  deoptscope decode buffer.bin
  deoptscope decode gdb.txt --debug-info debug-info.json
  deoptscope decode capture/1 --workitem 37 --json")]
pub struct Args {
    /// A raw buffer, a hex dump of one (xxd, hexdump, gdb), a capture folder, or - for standard input
    #[arg(value_name = "FILE_OR_CAPTURE")]
    input: PathBuf,

    /// The kernel's debug-info.json, with which frames are rebuilt
    #[arg(long, value_name = "FILE")]
    debug_info: Option<PathBuf>,

    /// Show only this work-item's record
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    workitem: Option<i32>,

    /// Show every record [default: of more than 16 records, the first of each site]
    #[arg(long)]
    all: bool,

    /// Print JSON, with the records in slot order
    #[arg(long)]
    json: bool,
}

/// A buffer's sound records, and the means to rebuild their frames.
struct Decoded<'a> {
    header: Header,
    records: Vec<Record<'a>>,
    /// How many records cannot be read.
    lost: usize,
    capture: Option<&'a Capture>,
}

impl Decoded<'_> {
    /// The stream's value that a record's grid id stands for.
    fn workitem(&self, grid_id: i32) -> i32 {
        self.capture.map_or(&Workitems::Base(0), |capture| &capture.debug.workitems).value_of(grid_id)
    }
}

/// Rebuilds one record after another.
struct Rebuilding<'a> {
    capture: &'a Capture,
    rebuilder: Rebuilder,
    heap: CaptureHeap<'a>,
    frames: Frames,
}

impl<'a> Rebuilding<'a> {
    fn new(capture: &'a Capture) -> Rebuilding<'a> {
        let rebuilder = Rebuilder::new(Arc::clone(&capture.debug.info));
        Rebuilding { capture, rebuilder, heap: capture.memory(), frames: Frames::default() }
    }

    /// Leaves the record's frames in `self.frames`, and gives all that is wrong with them.
    fn rebuild(&mut self, record: &Record<'_>) -> Vec<String> {
        match self.rebuilder.plan(record.pc, &mut self.capture.program(), &mut ()) {
            Ok(plan) => {
                let _ = plan.rebuild(record, &mut self.heap, &mut self.frames, &mut ());
                let in_record = |problem| format!("record at byte {:#x}: {problem}", record.offset);
                self.frames.problems().iter().map(in_record).collect()
            }
            Err(error) => {
                self.frames = Frames::default();
                vec![format!("deopt buffer, byte {:#x}: {error}", record.offset + layout::record::PC)]
            }
        }
    }
}

pub fn run(args: Args) -> Result<()> {
    let (raw, capture) = load(&args)?;
    let bytes = capture.as_ref().map_or(&raw, |capture| &capture.buffer);
    let buffer = Buffer::parse(bytes).map_err(|error| anyhow!("{}: {error}", args.input.display()))?;
    let mut faults = Faults::default();
    let lost = buffer.header.record_count() as usize - buffer.records().flatten().count();
    let mut decoded = Decoded { header: buffer.header, records: Vec::new(), lost, capture: capture.as_ref() };
    for record in buffer.records() {
        match record {
            Ok(record) if args.workitem.is_some_and(|wanted| wanted != decoded.workitem(record.workitem)) => {}
            Ok(record) => {
                record.request().err().into_iter().for_each(|error| faults.add(error.to_string()));
                decoded.records.push(record);
            }
            Err(error) => faults.add(error.to_string()),
        }
    }
    if let Some(wanted) = args.workitem.filter(|_| faults.listed().is_empty()) {
        ensure!(!decoded.records.is_empty(), "work-item {wanted} has no record; leave out --workitem to list them");
    }
    if let Some(mut rebuilding) = decoded.capture.map(Rebuilding::new) {
        decoded.records.iter().flat_map(|record| rebuilding.rebuild(record)).for_each(|fault| faults.add(fault));
    }
    output::print(|out| match args.json {
        true => json::write(&decoded, faults.listed(), out),
        false => Ok(text::write(&decoded, args.all, out)?),
    })?;
    warn_of_losses(&args.input, buffer.header, bytes.len());
    faults.finish(&args.input)
}

/// The buffer alone, or a capture.
fn load(args: &Args) -> Result<(Vec<u8>, Option<Capture>)> {
    let debug = args.debug_info.as_deref().map(dumps::read_debug_file).transpose()?;
    if args.input.is_dir() {
        let capture = dumps::read_capture(&args.input)?;
        return Ok((Vec::new(), Some(Capture { debug: debug.unwrap_or(capture.debug), ..capture })));
    }
    let raw =
        hex_dump::raw_bytes(dumps::read(&args.input)?).map_err(|why| anyhow!("{}: {why}", args.input.display()))?;
    Ok(match debug {
        Some(debug) => (Vec::new(), Some(Capture::new(raw, debug))),
        None => (raw, None),
    })
}

/// Losses that leave every record in the file whole.
fn warn_of_losses(path: &Path, header: Header, size: usize) {
    if let Some(overflow) = header.overflow() {
        dumps::warn(format_args!("{}: {overflow}", path.display()));
    }
    if header.used_size() < size && size < header.slot_bytes(header.num_slots).start {
        let why = "the buffer is truncated, but only slots that no work-item claimed are missing";
        dumps::warn(format_args!("{}: deopt buffer, byte {size:#x}: {why}", path.display()));
    }
}
