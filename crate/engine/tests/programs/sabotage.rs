//! Guards that the user forces, and bytes that the user edits.

use debuginfo::ScopeValue;
use deopt::{Access, Record};
use engine::{ByteEdit, Deopt, EditTarget, ForcedGuard, Host, Project, Run, RunError, Watcher};
use vm::Vm;

use crate::Case;

/// BoundsGather's failing work-item, whose `j` is 64.
const FAILING: i32 = 37;

/// Where the record keeps each named local, and how long the record and the stream are.
#[derive(Default)]
struct Layout {
    locals: Vec<(String, u32)>,
    record: u32,
    scopes: u32,
}

impl Watcher for Layout {
    fn rebuilt(&mut self, _: &Vm, deopt: &Deopt) {
        let record = Record::parse(deopt.record, 0, &mut ()).unwrap();
        (self.record, self.scopes) = (deopt.record.len() as u32, deopt.info.scopes_data.len() as u32);
        for slot in deopt.frames.iter().flat_map(|frame| frame.local_slots()) {
            if let (Some(name), ScopeValue::Location(location)) = (&slot.variable.name, slot.source) {
                let offset = record.offset_of(Access::new(location, &deopt.info.registers)).unwrap();
                self.locals.push((name.clone(), offset as u32));
            }
        }
    }
}

impl Layout {
    fn of(case: &Case) -> Layout {
        let mut layout = Layout::default();
        Run::new(&case.program, &Project::default(), Host::default()).unwrap().finish(&mut layout).unwrap();
        layout
    }

    fn local(&self, name: &str) -> u32 {
        self.locals.iter().find(|(known, _)| known == name).unwrap().1
    }
}

fn edited(target: EditTarget, offset: u32, byte: u8) -> Project {
    Project { edits: vec![ByteEdit { launch: 0, workitem: FAILING, target, offset, byte }], ..Project::default() }
}

#[test]
fn one_changed_register_changes_exactly_that_value() {
    let case = Case::named("BoundsGather");
    let mut expected = case.check(|_| {}).deopts().next().unwrap().frames.clone();
    let ran = case.try_run(&edited(EditTarget::Record, Layout::of(&case).local("j"), 5), Host::default()).unwrap();

    // The register holds both the local and the operand that was loaded from it.
    let frame = &mut expected[0];
    let holders: Vec<_> = frame
        .locals
        .iter_mut()
        .map(|(_, value)| value)
        .chain(&mut frame.stack)
        .filter(|value| *value == "64")
        .collect();
    assert_eq!(holders.len(), 2);
    holders.into_iter().for_each(|value| *value = "5".to_owned());
    assert_eq!(ran.deopts().next().unwrap().frames, expected);
    assert!(!ran.stdout.contains("Exception"), "the index is now in bounds: {}", ran.stdout);
}

#[test]
fn a_reference_to_no_object_is_diagnosed() {
    let case = Case::named("BoundsGather");
    let ran = case.try_run(&edited(EditTarget::Record, Layout::of(&case).local("table") + 5, 0x7f), Host::default());
    let Err(RunError::Rebuild { workitem: FAILING, cause }) = ran else { panic!("it was resumed") };
    assert!(cause.contains("(table)") && cause.contains("outside the heap"), "{cause}");
}

#[test]
fn no_edited_byte_crashes_the_run() {
    let case = Case::named("BoundsGather");
    let layout = Layout::of(&case);
    let mut diagnosed = 0;
    for (target, size) in [(EditTarget::Record, layout.record), (EditTarget::Scopes, layout.scopes)] {
        for (offset, byte) in (0..size).flat_map(|offset| [0, 0x31, 0xff].map(|byte| (offset, byte))) {
            diagnosed += usize::from(case.try_run(&edited(target, offset, byte), Host::default()).is_err());
        }
    }
    assert!(diagnosed > 20, "{diagnosed}");
}

#[test]
fn a_chosen_guard_fails_for_its_work_item_alone() {
    let (method, reason) = ("BoundsGather.lambda$main$0".to_owned(), "BoundsCheckException".to_owned());
    let project = Project {
        forced: vec![ForcedGuard { launch: 0, workitem: 20, method, bci: 10, reason }],
        ..Project::default()
    };
    let ran = Case::named("BoundsGather").check_on(&project, Host::default());
    let deopts: Vec<_> = ran.deopts().map(|deopt| (deopt.workitem, deopt.action, deopt.frames[0].bci)).collect();
    assert_eq!(deopts, [(20, "None", 10), (FAILING, "InvalidateReprofile", 10)]);
}
