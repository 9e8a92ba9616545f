//! Rebuilt frames against the ones that a debugger sees on a real JVM, in `NAME.frames.json`.

use std::collections::BTreeSet;
use std::fs;

use serde_json::{Value, json};

use crate::{Case, Ran, for_each_case};

/// In these, every exception comes from a guard that fails, with no call in between.
const THROWN_AT_GUARDS: [&str; 7] =
    ["AllPrimitives", "BoundsGather", "DeepInline", "DivideEdges", "LoopFailsMidway", "ManyLiveValues", "NullChain"];

fn throws(case: &Case) -> Vec<Value> {
    // A program in which nothing throws has no file.
    let Ok(bytes) = fs::read(case.path.with_extension("frames.json")) else { return Vec::new() };
    let file: Value = serde_json::from_slice(&bytes).unwrap();
    file["throws"].as_array().unwrap().clone()
}

/// The given fields of each frame.
fn select(frames: &Value, fields: &[&str]) -> Value {
    frames
        .as_array()
        .unwrap()
        .iter()
        .map(|frame| fields.iter().map(|&field| frame[field].clone()).collect::<Value>())
        .collect()
}

/// The frames of each deopt of the throw's work-item at the throw's bytecodes.
fn rebuilt_at(ran: &Ran, throw: &Value) -> Vec<Value> {
    let deopts = ran.deopts().filter(|deopt| throw["workitem"] == deopt.workitem).map(|deopt| json!(deopt.frames));
    let place = |frames: &Value| select(frames, &["method", "bci"]);
    deopts.filter(|frames| place(frames) == place(&throw["frames"])).collect()
}

fn visible(frames: &Value) -> Value {
    select(frames, &["method", "bci", "line", "locals"])
}

#[test]
fn each_first_throw_is_a_deopt_with_the_debuggers_frames() {
    for case in THROWN_AT_GUARDS.map(Case::named) {
        let (ran, mut seen) = (case.check(|options| options.warmup = Some(0)), BTreeSet::new());
        let throws = throws(&case);
        assert!(!throws.is_empty(), "{}", case.name());
        for throw in throws.iter().filter(|throw| seen.insert(throw["workitem"].as_i64())) {
            let rebuilt: Vec<_> = rebuilt_at(&ran, throw).iter().map(visible).collect();
            assert_eq!(rebuilt, [visible(&throw["frames"])], "{}, work-item {}", case.name(), throw["workitem"]);
        }
    }
}

#[test]
fn no_rebuilt_frame_disagrees_with_the_debugger() {
    for_each_case("programs", |case| {
        let throws = throws(case);
        for warmup in [None, Some(0)].into_iter().filter(|_| !throws.is_empty()) {
            let ran = case.check(|options| options.warmup = warmup);
            for rebuilt in throws.iter().flat_map(|throw| rebuilt_at(&ran, throw)) {
                // A work-item may throw at one bytecode several times.
                let agrees = throws.iter().any(|throw| visible(&throw["frames"]) == visible(&rebuilt));
                assert!(agrees, "{}: {rebuilt}", case.name());
            }
        }
    });
}
