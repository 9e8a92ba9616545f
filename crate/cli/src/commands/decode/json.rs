//! `decode --json`.

use std::io::Write;

use capture::ReportFrame;
use deopt::{Action, Reason, Record};
use serde::Serialize;

use super::{Decoded, Rebuilding};

#[derive(Serialize)]
struct JsonRecord {
    workitem: i32,
    /// What the record holds, if that is not the work-item.
    #[serde(skip_serializing_if = "Option::is_none")]
    grid_id: Option<i32>,
    reason: Option<&'static str>,
    action: Option<&'static str>,
    pc: i32,
    s: Vec<u32>,
    d: Vec<String>,
    stack: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    frames: Option<Vec<ReportFrame>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    errors: Vec<String>,
}

fn json_record(decoded: &Decoded<'_>, record: &Record<'_>, mut rebuilding: Option<&mut Rebuilding<'_>>) -> JsonRecord {
    let word = |word: u64| format!("{word:#018x}");
    let workitem = decoded.workitem(record.workitem);
    JsonRecord {
        workitem,
        grid_id: (workitem != record.workitem).then_some(record.workitem),
        reason: record.action_and_reason.reason().map(Reason::name),
        action: record.action_and_reason.action().map(Action::name),
        pc: record.pc.0,
        s: record.s_registers().collect(),
        d: record.d_registers().map(word).collect(),
        stack: record.stack_words().map(word).collect(),
        errors: rebuilding.as_mut().map(|rebuilding| rebuilding.rebuild(record)).unwrap_or_default(),
        frames: rebuilding.map(|rebuilt| rebuilt.frames.iter().map(|frame| ReportFrame::new(&frame)).collect()),
    }
}

/// Writes one record at a time, each on its own line.
pub(super) fn write(decoded: &Decoded<'_>, errors: &[String], out: &mut dyn Write) -> anyhow::Result<()> {
    let deopt::Header { deopt_occurred, num_slots, span, .. } = decoded.header;
    write!(out, r#"{{"deopt_occurred":{deopt_occurred},"num_slots":{num_slots},"span":{span},"records":["#)?;
    let (mut rebuilding, mut line) = (decoded.capture.map(Rebuilding::new), Vec::new());
    for (index, record) in decoded.records.iter().enumerate() {
        line.clear();
        line.extend(if index == 0 { "\n" } else { ",\n" }.as_bytes());
        serde_json::to_writer(&mut line, &json_record(decoded, record, rebuilding.as_mut()))?;
        out.write_all(&line)?;
    }
    write!(out, "\n]")?;
    if !errors.is_empty() {
        write!(out, r#","errors":{}"#, serde_json::to_string(errors)?)?;
    }
    Ok(writeln!(out, "}}")?)
}
