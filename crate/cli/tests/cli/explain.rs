use std::fs;

use crate::deoptscope;

#[test]
fn the_frames_have_the_values_that_a_real_jvm_shows() {
    let program = "tests/cases/programs/BoundsGather";
    let expected = fs::read(oracle::root().join(format!("{program}.frames.json"))).unwrap();
    let throw = &serde_json::from_slice::<serde_json::Value>(&expected).unwrap()["throws"][0];
    let (source, workitem) = (format!("{program}.java"), throw["workitem"].to_string());
    let told = deoptscope(&[&"explain", &source, &"--warmup", &"0", &"--workitem", &workitem]).success();
    for (name, value) in throw["frames"][0]["locals"].as_object().unwrap().iter().filter(|(_, value)| *value != "ref") {
        let row = [name.as_str(), value.as_str().unwrap()];
        assert!(told.lines().any(|line| line.split_whitespace().skip(2).eq(row)), "no {row:?} in:\n{told}");
    }
}

#[test]
fn markdown_has_a_heading_for_each_phase() {
    let told = deoptscope(&[&"explain", &"example:Spills", &"--markdown"]).success();
    assert_eq!(told.matches("\n### ").count(), 6);
    assert!(told.contains("spill+0"), "the lesson's options apply");
}

#[test]
fn a_work_item_that_does_not_deoptimize_points_to_one_that_does() {
    let ran = deoptscope(&[&"explain", &"example:BoundsCheck", &"--workitem", &"20"]);
    assert!(ran.stderr.contains("--workitem 37"), "{}", ran.stderr);
    assert!(ran.success().contains("No guard fails"));
}

#[test]
fn what_cannot_be_followed_is_refused() {
    deoptscope(&[&"explain", &"example:BoundsCheck", &"--workitem", &"64"]).refusal(&["has 0 to 63"]);
    deoptscope(&[&"explain", &"example:BoundsCheck", &"--launch", &"2"]).refusal(&["the run has 1 launch"]);
    let folder = tempfile::tempdir().unwrap();
    let source = folder.path().join("A.java");
    fs::write(&source, "class A { public static void main(String[] args) {} }").unwrap();
    deoptscope(&[&"explain", &source]).refusal(&["launches no kernel"]);
    fs::write(&source, "class A { int }").unwrap();
    deoptscope(&[&"explain", &source]).refusal(&["A.java:1:"]);
}
