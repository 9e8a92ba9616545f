use engine::{ByteEdit, EditTarget, Link};
use steps::Session;

use crate::{files, follow, lesson, steps};

/// Changes every `stride`th of the first bytes in turn, and counts the stories that end in a diagnosis.
fn diagnoses(mut link: Link, workitem: i32, stride: usize) -> usize {
    let mut session = Session::default();
    let places =
        (0..120).step_by(stride).flat_map(|offset| [EditTarget::Record, EditTarget::Scopes].map(|it| (it, offset)));
    let is_diagnosed = |&(target, offset): &(EditTarget, u32)| {
        let byte = [0xff, 0, 5, 0xc1][offset as usize / 3 % 4];
        link.project.edits = vec![ByteEdit { launch: 0, workitem, target, offset, byte }];
        follow(&mut session, &link);
        let last = steps(session.story().unwrap(), false).last().unwrap();
        assert!(!last.sentence.is_empty(), "{target:?} {offset}");
        last.alarm
    };
    places.filter(is_diagnosed).count()
}

#[test]
fn any_edited_byte_of_a_capture_gives_a_story() {
    let project =
        files(&["examples/real-jvm/buffer.bin", "examples/real-jvm/debug-info.json", "examples/real-jvm/heap.bin"]);
    assert!(diagnoses(Link { project, position: String::new() }, 0, 1) > 20);
}

#[test]
fn any_edited_byte_of_a_run_gives_a_story() {
    assert!(diagnoses(lesson("VirtualObjects.java"), 50, 3) > 10);
}
