//! Whole stories, of the lessons and of damaged input.

mod damage;
mod lessons;
mod links;

use std::fs;

use engine::{File, Link, Project};
use steps::view::{Lesson, Position, StepView};
use steps::{Session, Story};

/// A lesson at its start.
fn lesson(name: &str) -> Link {
    let text = fs::read_to_string(oracle::root().join("examples").join(name)).unwrap();
    Lesson::parse(name, &text).unwrap_or_else(|| panic!("{name} has no lesson")).start.try_into().unwrap()
}

fn files(paths: &[&str]) -> Project {
    let read = |path: &&str| File { name: (*path).to_owned(), bytes: fs::read(oracle::root().join(path)).unwrap() };
    Project { files: paths.iter().map(read).collect(), ..Project::default() }
}

fn follow(session: &mut Session, link: &Link) {
    session.open(link.project.clone());
    session.finish();
    session.follow(&Position::parse(&link.position)).unwrap();
    session.finish();
}

fn followed(link: &Link) -> Session {
    let mut session = Session::default();
    follow(&mut session, link);
    session
}

fn steps(story: &Story, fine: bool) -> impl Iterator<Item = StepView> {
    (0..story.step_count(fine)).map(move |index| story.step(index, fine))
}
