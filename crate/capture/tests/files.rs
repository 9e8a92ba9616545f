//! Captures and dumps survive being written and read again.

use std::fs;
use std::sync::Arc;

use bytecode::BasicType;
use capture::{Capture, HeapClass, HeapLayout, Inspector, Workitems, nmethods};
use debuginfo::Recorder;
use deopt::{Buffer, FieldShape, Frames, Plan, Rebuilder, Value};

fn files() -> Vec<(String, Vec<u8>)> {
    let read = |path: std::path::PathBuf| (path.to_string_lossy().into_owned(), fs::read(path).unwrap());
    oracle::cases("captures/own-registers", "").into_iter().map(read).collect()
}

/// At 0x1000 a holder that refers to itself, to the string "hé" and to an `int[]`.
fn with_heap(mut capture: Capture) -> Capture {
    let field = |name: &str, ty: &str, offset| FieldShape { name: name.into(), descriptor: ty.into(), offset };
    let class = |klass, name: &str, fields| HeapClass { klass, name: name.into(), fields, elements_offset: None };
    let holder = vec![field("me", "La/Holder;", 12), field("name", "Ljava/lang/String;", 16), field("data", "[I", 20)];
    let classes = vec![
        class(1, "a/Holder", holder),
        class(2, "java/lang/String", vec![field("value", "[B", 12), field("coder", "B", 16)]),
        class(3, "[B", Vec::new()),
        class(4, "[I", Vec::new()),
    ];
    let objects: [[u32; 6]; 4] =
        [[1, 0, 1, 0x200, 0x203, 0x209], [1, 0, 2, 0x206, 0, 0], [1, 0, 3, 2, 0xe968, 0], [1, 0, 4, 2, 11, u32::MAX]];
    capture.heap = objects.as_flattened().iter().flat_map(|word| word.to_le_bytes()).collect();
    capture.debug.heap = Some(HeapLayout::new(0x1000, 96, classes));
    capture
}

#[test]
fn a_capture_is_the_same_after_writing_and_reading() {
    let mut capture = with_heap(Capture::from_files(files()).unwrap());
    (capture.debug.workitems, capture.never_ran) = (Workitems::List(vec![3, 1]), vec![0, 1]);
    let again = Capture::from_files(capture.to_files()).unwrap();
    assert_eq!((&again.debug.info, &again.debug.heap), (&capture.debug.info, &capture.debug.heap));
    assert_eq!(again.to_files(), capture.to_files());
}

#[test]
fn heap_objects_show_as_text_and_json() {
    let capture = with_heap(Capture::from_files(files()).unwrap());
    let heap = capture.memory();
    let mut inspector = Inspector::new(&heap, None);
    inspector.limits.depth = 2;
    let shown = inspector.show(Value::Reference(0x1000), Some(BasicType::Ref));
    assert_eq!(
        shown.to_string(),
        "a.Holder@0x1000 {me = a.Holder@0x1000, name = \"hé\", data = int[2]@0x1048 {11, -1}}"
    );
    let json =
        r#"{"class":"a.Holder","fields":{"me":{"class":"a.Holder","address":"0x1000"},"name":"hé","data":[11,-1]}}"#;
    assert_eq!(serde_json::to_string(&shown).unwrap(), json);
}

#[test]
fn damaged_captures_are_refused_or_shown() {
    let original = [files(), with_heap(Capture::from_files(files()).unwrap()).to_files()];
    let (mut random, mut opened) = (fastrand::Rng::with_seed(2), 0);
    for round in 0..4000 {
        let mut files = original[round % 2].clone();
        let file = random.usize(..files.len());
        let bytes = &mut files[file].1;
        let index = random.usize(..bytes.len());
        bytes[index] = random.choice(*b"0189-Ax\"[\xff\0").unwrap();
        let Ok(capture) = Capture::from_files(files) else { continue };
        let (mut heap, mut frames) = (capture.memory(), Frames::default());
        for record in Buffer::parse(&capture.buffer).iter().flat_map(Buffer::records).flatten() {
            let mut rebuilder = Rebuilder::new(Arc::clone(&capture.debug.info));
            let Ok(plan) = rebuilder.plan(record.pc, &mut capture.program(), &mut ()) else { continue };
            let _ = plan.rebuild(&record, &mut heap, &mut frames, &mut ());
            let values = frames.iter().flat_map(|frame| frame.locals).copied().chain([Value::Reference(0x1000)]);
            values.for_each(|it| assert!(!Inspector::new(&heap, Some(&frames)).show(it, None).to_string().is_empty()));
            opened += 1;
        }
    }
    assert!(opened > 1000, "{opened}");
}

/// HotSpot leaves superseded pools in its streams, and JDK 8 shares no lists, so not every stream can come out equal.
#[test]
fn recording_real_sites_again_gives_hotspots_bytes() {
    for dump in oracle::cases("nmethods", ".json") {
        let all = nmethods::parse(&fs::read(&dump).unwrap()).unwrap();
        assert_eq!(nmethods::parse(nmethods::to_json(&all).as_bytes()).unwrap(), all);
        let mut identical = 0;
        for nmethod in &all {
            let sites = nmethod.info.sites().unwrap();
            let mut recorder = Recorder::continuing(nmethod.info.clone());
            sites.iter().for_each(|site| recorder.record(site));
            let recorded = Arc::new(recorder.finish(0));
            assert_eq!(recorded.sites().unwrap(), sites, "{}", nmethod.name);
            // The padding at the end of HotSpot's stream is whatever was in memory.
            let (ours, theirs) = (&recorded.scopes_data, &nmethod.info.scopes_data);
            identical += usize::from(ours.len() == theirs.len() && theirs.starts_with(&ours[..ours.len() - 7]));
            sites.into_iter().for_each(|site| drop(Plan::new(Arc::clone(&recorded), site, &mut ())));
        }
        assert!(!dump.ends_with("jdk17.json") || identical * 10 > all.len() * 9, "{identical} of {}", all.len());
    }
}

#[test]
fn densely_linked_objects_do_not_explode() {
    let everyone: Vec<_> = (0..12).map(|id| serde_json::json!({"object": id})).collect();
    let objects: Vec<_> =
        (0..12).map(|id| serde_json::json!({"id": id, "class": "Node", "fields": everyone})).collect();
    let scope = serde_json::json!({"method": "A.m", "bci": 0, "locals": [{"object": 0}]});
    let file =
        serde_json::json!({"registers": "hsail", "sites": [{"pc": 1450, "objects": objects, "scopes": [scope]}]});
    let debug = capture::DebugFile::parse(file.to_string().as_bytes()).unwrap();
    let capture = Capture { debug, ..Capture::from_files(files()).unwrap() };
    let record = Buffer::parse(&capture.buffer).unwrap().record(0, &mut ()).unwrap();
    let plan =
        Rebuilder::new(Arc::clone(&capture.debug.info)).plan(record.pc, &mut capture.program(), &mut ()).unwrap();
    let (mut heap, mut frames) = (capture.memory(), Frames::default());
    plan.rebuild(&record, &mut heap, &mut frames, &mut ()).unwrap();
    let text = Inspector::new(&heap, Some(&frames)).show(frames.iter().next().unwrap().locals[0], None).to_string();
    assert!(text.len() < 20_000 && (0..12).all(|id| text.contains(&format!("object {id}) {{"))), "{}", text.len());
}
