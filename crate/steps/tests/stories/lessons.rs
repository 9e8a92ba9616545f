use engine::{Link, Registers};
use steps::Format;
use steps::view::{Phase, Position, RowState};

use crate::{files, followed, lesson, steps};

#[test]
fn every_step_of_every_lesson_has_a_name_that_leads_back_to_it() {
    for path in oracle::files_in(&oracle::root().join("examples"), ".java") {
        let name = path.file_name().unwrap().to_str().unwrap();
        let session = followed(&lesson(name));
        let story = session.story().unwrap();
        assert_eq!(story.step(0, false).phases.len(), Phase::ALL.len(), "{name}");
        let fine = (0..story.step_count(true)).rev().step_by(1 + story.step_count(true) / 150);
        for step in steps(story, false).chain(fine.map(|index| story.step(index, true))) {
            assert_eq!(
                story.locate(&Position::parse(&step.position.to_string())),
                step.index as usize,
                "{name}: {}",
                step.position
            );
            assert!(step.sentence.ends_with('.') && !step.alarm, "{name}: {}", step.sentence);
        }
    }
}

#[test]
fn a_fine_step_points_at_its_instruction_and_a_store_at_its_register() {
    let session = followed(&lesson("Spills.java"));
    let story = session.story().unwrap();
    let mut stores = 0;
    for step in steps(story, true).filter(|step| step.wavefront.is_some()) {
        let line = &story.view().hsail[step.hsail.unwrap() as usize].text;
        let rows = step.buffer.iter().flat_map(|section| &section.rows);
        assert_eq!(step.sentence.split('`').nth(1), line.split(';').next());
        for row in rows.filter(|row| row.state == RowState::Current && row.name.starts_with('$')) {
            assert!(line.starts_with("st_global") && line.contains(&format!(" {},", row.name)), "{line}");
            stores += 1;
        }
    }
    assert!(stores >= 4);
}

/// The story, the timeline and the output after a change to a lesson.
fn told_after(name: &str, change: impl FnOnce(&mut Link)) -> String {
    let mut link = lesson(name);
    change(&mut link);
    let session = followed(&link);
    let run = session.view();
    let timeline: String = run.timeline.iter().map(|event| format!("{}\n", event.text)).collect();
    session.story().unwrap().to_text(Format::Plain, false) + &timeline + &run.output.stdout
}

fn told_with(name: &str, old: &str, new: &str) -> String {
    told_after(name, |link| {
        let text = String::from_utf8(link.project.files[0].bytes.clone()).unwrap();
        assert!(text.contains(old), "{name} has no {old}");
        link.project.files[0].bytes = text.replace(old, new).into_bytes();
    })
}

#[track_caller]
fn check(told: &str, part: &str, times: usize) {
    assert_eq!(told.matches(part).count(), times, "{part:?} in:\n{told}");
}

#[test]
fn what_the_lessons_ask_the_reader_to_try_turns_out_as_they_say() {
    check(&told_with("BoundsCheck.java", "index[37] = 64", "index[50] = -1"), "(-1), outside an array", 1);
    check(
        &told_after("Spills.java", |link| link.project.options.registers = Registers::new(16, 16).unwrap()),
        "spill",
        0,
    );
    check(&told_after("ColdBranch.java", |link| link.project.options.warmup = Some(0)), "No guard fails", 1);
    check(&told_with("TypeSpeculation.java", "shapes[45] =", "shapes[3] = shapes[45] ="), "No guard fails", 1);
    let one_point = "Point p = new Point(i, 3); Line line = new Line(p, p)";
    check(
        &told_with("VirtualObjects.java", "Line line = new Line(new Point(i, 3), new Point(50, 2 * i))", one_point),
        "2 virtual objects",
        1,
    );
    let locked = "synchronized (account) { account.split(i - 30); }";
    check(&told_with("EliminatedLocks.java", "account.split(i - 30);", locked), "1 monitor", 2);
    check(&told_with("DeadLocals.java", "+ sum);", "+ sum + square);"), "square, is dead", 0);
    check(&told_with("Divergence.java", "304", "124"), "deoptimized", 2);
    check(&told_with("Safepoints.java", "if (i == 0) System.gc();", ""), "garbage collector", 0);
}

#[test]
fn the_lessons_show_what_they_are_about() {
    for (name, part) in [
        ("Spills.java", "spilled values"),
        ("TypeSpeculation.java", "(class Strip) different from class Square"),
        ("VirtualObjects.java", "allocates a Line, a Point and a Point"),
        ("EliminatedLocks.java", "eliminated the lock on the Account"),
        ("DeadLocals.java", "square, is dead"),
        ("Divergence.java", "sits out those that belong to another branch"),
        ("Divergence.java", "never ran"),
        ("Safepoints.java", "the garbage collector moves objects"),
        ("Mandelbrot.java", "Compiled again"),
    ] {
        check(&told_after(name, |_| ()), part, 1);
    }
}

#[test]
fn refusing_a_call_shortens_the_chain_of_scopes_and_allowing_it_restores_that() {
    let mut link = lesson("InliningReplay.java");
    for (frames, deopts) in [(3, 1), (2, 48), (3, 1)] {
        let session = followed(&link);
        let story = session.story().unwrap();
        assert_eq!(story.step(story.locate(&Position::parse("//resume")), false).frames.len(), frames);
        assert_eq!(session.view().launches[0].deopts.len(), deopts);
        let is_guarded = story.to_text(Format::Plain, false).contains("The guard asks");
        assert_eq!(is_guarded, deopts == 1, "a refused call asks nothing");
        link.project.options.inline_data = Some(session.toggle_call(1).unwrap());
    }
}

#[test]
fn a_real_nmethod_is_decoded_byte_by_byte() {
    let mut session = followed(&Link { project: files(&["tests/cases/nmethods/jdk17.json"]), position: String::new() });
    for nmethod in session.view().launches.iter().step_by(7) {
        let Some(last) = nmethod.deopts.last() else { continue };
        session
            .follow(&Position { launch: Some(nmethod.index), workitem: Some(last.workitem), ..Position::default() })
            .unwrap();
        let end = session.story().unwrap().step(usize::MAX, true);
        let outermost = &end.scopes.last().unwrap().note;
        assert!(nmethod.kernel.contains(&format!(".{outermost}(")) || outermost.starts_with("new "), "{outermost}");
    }
}
