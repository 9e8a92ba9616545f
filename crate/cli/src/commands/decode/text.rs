//! `decode`'s output for people: the header, the sites, and then records.

use std::io::{Result, Write};

use capture::{Inspector, SiteGroup, group_by_site};
use debuginfo::{RegisterSet, SaveArea};
use deopt::{ActionAndReason, Frame, RebuiltSlot, Record};

use super::{Decoded, Rebuilding};

/// With more records than this, only the first of each site is shown.
const FEW_RECORDS: usize = 16;
/// How many runs of work-items a list names.
const LISTED_RUNS: usize = 8;

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

fn request_text(word: ActionAndReason) -> String {
    let debug_id = if word.debug_id() == 0 { String::new() } else { format!(", debug id {}", word.debug_id()) };
    match word.reason().zip(word.action()) {
        Some((reason, action)) => format!("reason {reason}, action {action}{debug_id}"),
        None => format!("unknown action and reason {:#010x}", word.0),
    }
}

/// Work-items as `3, 8-11, 40`.
fn runs_text(workitems: impl Iterator<Item = i32>) -> String {
    let workitems: Vec<_> = workitems.collect();
    let runs = workitems.chunk_by(|low, high| low.checked_add(1) == Some(*high));
    let text = |(index, run): (usize, &[i32])| match run {
        _ if index == LISTED_RUNS => "...".to_owned(),
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    };
    runs.take(LISTED_RUNS + 1).enumerate().map(text).collect::<Vec<_>>().join(", ")
}

pub(super) fn write(decoded: &Decoded<'_>, all: bool, out: &mut dyn Write) -> Result<()> {
    let header = decoded.header;
    if let Some(capture) = decoded.capture.filter(|capture| !capture.debug.name.is_empty()) {
        writeln!(out, "Kernel {}", capture.debug.name)?;
    }
    let (records, slots) =
        (counted(header.record_count() as usize, "record"), counted(header.num_slots as usize, "slot"));
    writeln!(out, "{records} in {slots} of {} bytes; _deopt_occurred is {}", header.span, header.deopt_occurred)?;
    if decoded.lost > 0 {
        writeln!(out, "{} cannot be read", counted(decoded.lost, "record"))?;
    }
    let flags = decoded.capture.map_or(&[][..], |capture| &capture.never_ran);
    let never_ran = (0..).zip(flags).filter(|(_, flag)| **flag != 0).map(|(id, _)| decoded.workitem(id));
    if never_ran.clone().next().is_some() {
        writeln!(out, "{} never ran: {}", counted(never_ran.clone().count(), "work-item"), runs_text(never_ran))?;
    }

    let sites = group_by_site(&decoded.records);
    for SiteGroup { pc, action_and_reason, records } in &sites {
        let workitems = runs_text(records.iter().map(|record| decoded.workitem(record.workitem)));
        let count = counted(records.len(), "work-item");
        writeln!(out, "  pc {pc}, {}: {count} ({workitems})", request_text(*action_and_reason))?;
    }

    let per_site = if all || decoded.records.len() <= FEW_RECORDS { usize::MAX } else { 1 };
    let hsail = RegisterSet::hsail();
    let registers = decoded.capture.map_or(&hsail, |capture| &capture.debug.info.registers);
    let mut rebuilding = decoded.capture.map(Rebuilding::new);
    for record in sites.iter().flat_map(|site| site.records.iter().take(per_site)) {
        let (workitem, request) = (decoded.workitem(record.workitem), request_text(record.action_and_reason));
        writeln!(out, "\nWork-item {workitem}, at byte {:#x}: pc {}, {request}", record.offset, record.pc)?;
        write_saved(record, registers, out)?;
        if let Some(rebuilding) = &mut rebuilding {
            let faults = rebuilding.rebuild(record);
            let mut inspector = Inspector::new(&rebuilding.heap, Some(&rebuilding.frames));
            rebuilding.frames.iter().try_for_each(|frame| write_frame(&frame, &mut inspector, out))?;
            faults.iter().try_for_each(|fault| writeln!(out, "  ! {fault}"))?;
        }
    }
    if per_site == 1 && decoded.records.len() > sites.len() {
        let more = counted(decoded.records.len() - sites.len(), "more record");
        writeln!(out, "\n{more}; see them with --all or --workitem N")?;
    }
    Ok(())
}

/// Registers and stack words, several to a line.
fn write_saved(record: &Record<'_>, registers: &RegisterSet, out: &mut dyn Write) -> Result<()> {
    let name = |area, index| registers.saved_in(area, index).map_or(format!("[{index}]"), |it| registers.name_of(it));
    let s =
        (0..).zip(record.s_registers()).map(|(index, bits)| format!("{:>9} {bits:#010x}", name(SaveArea::S, index)));
    let d =
        (0..).zip(record.d_registers()).map(|(index, bits)| format!("{:>9} {bits:#018x}", name(SaveArea::D, index)));
    let stack_word =
        |(index, bits)| format!("{:>9} {bits:#018x}", registers.place_name(debuginfo::Place::Stack(8 * index)));
    let stack = (0u32..).zip(record.stack_words()).map(stack_word);
    for (cells, per_line) in [(s.collect::<Vec<_>>(), 4), (d.collect(), 3), (stack.collect(), 3)] {
        cells.chunks(per_line).try_for_each(|line| writeln!(out, "  {}", line.join(" ")))?;
    }
    Ok(())
}

fn write_frame(frame: &Frame<'_>, inspector: &mut Inspector<'_>, out: &mut dyn Write) -> Result<()> {
    let line = frame.line.map_or(String::new(), |line| format!(", line {line}"));
    let reexecute = if frame.reexecute { ", reexecute" } else { "" };
    writeln!(out, "  Frame {} @ {}{line}{reexecute}", frame.method.java_name(), frame.bci)?;
    let is_in_use = |slot: &RebuiltSlot<'_>| slot.variable.name.is_some() || !slot.source.is_dead();
    let locals = frame.local_slots().filter(is_in_use).map(|slot| ("local", slot));
    for (list, slot) in locals.chain(frame.stack_slots().map(|slot| ("stack", slot))) {
        let name = slot.variable.name.as_ref().map_or(String::new(), |name| format!(" ({name})"));
        writeln!(out, "    {list} {}{name} = {}", slot.index, inspector.show(slot.value, slot.variable.ty))?;
    }
    frame.monitors().try_for_each(|monitor| {
        let how = if monitor.eliminated { "eliminated lock on" } else { "locked" };
        writeln!(out, "    {how} {}", inspector.show(monitor.owner, None))
    })
}
