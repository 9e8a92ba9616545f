use crate::deoptscope;

const INLINED: &str = "tests/cases/kernels/InlinedCallee.java";

#[test]
fn each_stage_shows_the_inlined_load() {
    for (stage, part) in [
        ("bytecode", "InlinedCallee.at([II)I\n  line 6        0: aload_0"),
        ("ir", "BoundsCheckException"),
        ("inlining", "InlinedCallee.at  inlined"),
        ("hsail", "workitemabsid"),
        ("stack", "Work-item 70, BoundsCheckException"),
        ("scopes", "InlinedCallee.at"),
    ] {
        let text = deoptscope(&[&"show", &stage, &INLINED]).success();
        assert!(text.contains(part), "{stage} has no {part:?}:\n{text}");
    }
}

#[test]
fn a_recompilation_says_why() {
    let program = "tests/cases/kernels/ReceiverTypes.java";
    let text = deoptscope(&[&"show", &"inlining", &program]).success();
    assert!(text.contains("// Compilation 2: ReceiverTypes.lambda$main$0, because "), "{text}");
    deoptscope(&[&"show", &"hsail", &program, &"--compilation", &"99"]).refusal(&["the run has only"]);
}
