use std::fs;

use engine::Link;

use crate::deoptscope;

const PROGRAM: &str = "tests/cases/programs/BoundsGather.java";

#[test]
fn a_link_has_the_options_and_not_the_senders_folders() {
    let url = deoptscope(&[&"share", &PROGRAM, &"--registers", &"4,6", &"--base", &"https://example.org/a/"]).success();
    assert!(url.starts_with("https://example.org/a/#v1."), "{url}");
    let project = Link::parse(&url).unwrap().project;
    assert_eq!(project.files[0].name, "BoundsGather.java");
    assert_eq!(project.files[0].bytes, fs::read(oracle::root().join(PROGRAM)).unwrap());
    assert_eq!(project.options.registers.to_string(), "4,6");
}

#[test]
fn another_file_is_never_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let notes = folder.path().join("notes.deoptscope");
    fs::write(&notes, "my notes").unwrap();
    deoptscope(&[&"share", &PROGRAM, &"--output", &notes]).refusal(&["notes.deoptscope exists"]);
    assert_eq!(fs::read_to_string(notes).unwrap(), "my notes");
}
