//! Links that have been handed out. Their files must never be made again.

use std::fs;

use engine::Link;
use steps::view::Position;

use crate::followed;

#[test]
fn old_links_open_at_their_steps() {
    for (name, sentence) in [
        ("v1-position", "Local 2, `total`,"),
        ("v1-options", "5000000063"),
        ("v1-forced", "told to fail"),
        ("v1-edited", "has no PcDesc"),
    ] {
        let text = fs::read_to_string(oracle::root().join(format!("tests/cases/links/{name}.deoptscope"))).unwrap();
        let link = Link::parse(&text).unwrap();
        let (session, position) = (followed(&link), Position::parse(&link.position));
        let story = session.story().unwrap();
        let step = story.step(story.locate(&position), position.fine);
        assert_eq!(step.position, position, "{name}");
        assert!(step.sentence.contains(sentence), "{name}: {}", step.sentence);
    }
}
