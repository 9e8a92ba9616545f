//! Stories with no program to run: a capture's records, and the pcs of real nmethods.

use std::sync::Arc;

use bytecode::ClassFile;
use capture::nmethods::{self, Nmethod};
use capture::{Capture, Inspector};
use debuginfo::{DebugInfo, Pc};
use deopt::{Buffer, Event, Frames, Rebuilder, Record};
use engine::{ByteEdit, EditTarget, File};

use crate::objects::Objects;
use crate::observed::{Observed, Rebuild, Saved};
use crate::view::{DeoptChoice, Fate, FateCount, LaunchView, RunView, Subject};
use crate::{Error, LISTED_DEOPTS};

pub enum Stored {
    Capture(Box<Capture>),
    Nmethods(Vec<Nmethod>),
}

impl Stored {
    /// `None` if the files are meant as a program.
    pub fn open(files: &[File]) -> Option<Result<Stored, Error>> {
        let ends_with = |ending: &str| files.iter().find(|file| file.name.ends_with(ending));
        if ends_with(Capture::DEBUG_INFO).or(ends_with(Capture::BUFFER)).is_some() {
            let capture = Capture::from_files(files.iter().map(|file| (file.name.clone(), file.bytes.clone())));
            return Some(capture.map(|capture| Stored::Capture(capture.into())).map_err(Error::of));
        }
        let dump = ends_with(".json").filter(|_| files.len() == 1)?;
        Some(nmethods::parse(&dump.bytes).map(Stored::Nmethods).map_err(|why| Error(format!("{}: {why}", dump.name))))
    }

    pub fn view(&self) -> RunView {
        let (subject, launches, notice) = match self {
            Stored::Capture(capture) => {
                let (launch, notice) = list_records(capture);
                (Subject::Capture, launch.into_iter().collect(), notice)
            }
            Stored::Nmethods(nmethods) => {
                (Subject::Nmethods, (0..).zip(nmethods).map(list_pcs).collect::<Vec<_>>(), None)
            }
        };
        RunView { subject, launch_count: launches.len() as u32, launches, notice, ..RunView::default() }
    }

    /// Decodes and rebuilds, and watches that. For nmethods, `launch` is the nmethod's index and `workitem` the pc.
    pub fn observe(&self, launch: u32, workitem: i32, edits: &[ByteEdit]) -> Result<Observed, Error> {
        let seen = match self {
            Stored::Capture(capture) => observe_record(capture, workitem, edits)?,
            Stored::Nmethods(nmethods) => observe_pc(&nmethods[launch as usize], Pc(workitem)),
        };
        Ok(Observed { launch, workitem, ..seen })
    }
}

fn list_records(capture: &Capture) -> (Option<LaunchView>, Option<String>) {
    let buffer = match Buffer::parse(&capture.buffer) {
        Ok(buffer) => buffer,
        Err(error) => return (None, Some(error.to_string())),
    };
    let fault = buffer.records().find_map(Result::err).or(buffer.header.overflow()).map(|error| error.to_string());
    let choice = |record: Record| DeoptChoice {
        workitem: capture.debug.workitems.value_of(record.workitem),
        reason: crate::words::reason_name(record.action_and_reason).to_owned(),
    };
    let mut deopts: Vec<_> = buffer.records().flatten().map(choice).collect();
    deopts.sort_by_key(|deopt| deopt.workitem);
    let count = deopts.len() as u32;
    deopts.truncate(LISTED_DEOPTS);
    let fates = vec![FateCount { fate: Fate::Deoptimized, count }];
    let launch =
        LaunchView { index: 0, kernel: capture.debug.name.clone(), first: 0, count, fates, deopts, heat: Vec::new() };
    let empty = || (count == 0).then(|| "This buffer has no records: no work-item deoptimized.".to_owned());
    (Some(launch).filter(|_| count > 0), fault.or_else(empty))
}

fn list_pcs((index, nmethod): (u32, &Nmethod)) -> LaunchView {
    let choice = |desc: debuginfo::PcDesc| {
        let reason =
            format!("scope at {:#x}{}", desc.scope_offset, if desc.object_pool_offset == 0 { "" } else { ", objects" });
        DeoptChoice { workitem: desc.pc.0, reason }
    };
    let deopts: Vec<_> = nmethod.info.pc_descs().into_iter().flatten().map(choice).collect();
    let kernel = format!("{} ({})", nmethod.name, if nmethod.level == 4 { "C2" } else { "C1" });
    LaunchView { index, kernel, first: 0, count: deopts.len() as u32, fates: Vec::new(), deopts, heat: Vec::new() }
}

fn observe_pc(nmethod: &Nmethod, pc: Pc) -> Observed {
    let mut events: Vec<Event> = Vec::new();
    let info = Arc::new(nmethod.info.clone());
    let error = info.site_at(pc, &mut events).err().map(|error| error.to_string());
    let rebuild = Rebuild { info, events, error, objects: Objects::default(), stacks: Vec::new() };
    Observed { title: format!("pc {pc} of {}", nmethod.name), rebuild: Some(rebuild), ..Observed::default() }
}

fn observe_record(capture: &Capture, workitem: i32, edits: &[ByteEdit]) -> Result<Observed, Error> {
    let buffer = Buffer::parse(&capture.buffer).map_err(Error::of)?;
    let is_wanted = |record: &Record| capture.debug.workitems.value_of(record.workitem) == workitem;
    let found = (0..).zip(buffer.records()).find_map(|(slot, record)| Some((slot, record.ok().filter(is_wanted)?)));
    let (slot, record) = found.ok_or_else(|| Error(format!("This buffer has no record of work-item {workitem}.")))?;

    let (mut bytes, mut info) = (record.bytes().to_vec(), DebugInfo::clone(&capture.debug.info));
    for edit in edits.iter().filter(|edit| edit.workitem == workitem) {
        let target = if edit.target == EditTarget::Record { &mut bytes } else { &mut info.scopes_data };
        target.get_mut(edit.offset as usize).into_iter().for_each(|byte| *byte = edit.byte);
    }
    let rebuild = rebuild(capture, &bytes, record.offset, info.into());
    let edited = Some(bytes).filter(|bytes| bytes != record.bytes());
    let saved = Saved { header: buffer.header, slot, bytes: record.bytes().to_vec(), rewritten: Vec::new(), edited };

    let name = &capture.debug.name;
    let mut seen = Observed {
        title: format!("Record {slot} of {name}"),
        introduction: Some(format!(
            "No program runs here. All we have is {}, saved when `{name}` stood at pc {}.",
            crate::words::count(saved.bytes.len(), "byte"),
            record.pc
        )),
        saved: Some(saved),
        is_sabotaged: !edits.is_empty(),
        ..Observed::default()
    };
    for event in &rebuild.events {
        if let Event::Frame { method, .. } = event
            && let Some(Ok(class)) = capture.classes.get(&method.class).map(|bytes| ClassFile::parse(bytes))
        {
            seen.code.list_method(&class, method, true);
        }
    }
    if let Some(text) = &capture.hsail {
        seen.code.list_hsail(text);
        seen.first_line = text.get(..record.pc.0 as usize).map(|before| before.matches('\n').count() as u32);
    }
    Ok(Observed { rebuild: Some(rebuild), ..seen })
}

fn rebuild(capture: &Capture, bytes: &[u8], offset: usize, info: Arc<DebugInfo>) -> Rebuild {
    let (mut events, mut frames, mut heap) = (Vec::new(), Frames::default(), capture.memory());
    let mut work = || {
        let record = Record::parse(bytes, offset, &mut events).map_err(|error| error.to_string())?;
        let plan = Rebuilder::new(Arc::clone(&info)).plan(record.pc, &mut capture.program(), &mut events);
        // A problem with a slot is among the events.
        let _ = plan.map_err(|error| error.to_string())?.rebuild(&record, &mut heap, &mut frames, &mut events);
        Ok(())
    };
    let error = work().err();
    let objects = Objects::gather(&events, Inspector::new(&heap, Some(&frames)));
    Rebuild { objects, stacks: crate::stack::layouts(&frames), info, events, error }
}
