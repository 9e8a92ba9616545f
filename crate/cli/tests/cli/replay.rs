use std::fs;

use serde_json::Value;

use crate::deoptscope;

#[test]
fn json_is_what_the_jvm_logged() {
    for path in oracle::cases("replay", ".log") {
        let printed: Value = serde_json::from_str(&deoptscope(&[&"replay", &path, &"--json"]).success()).unwrap();
        let expected: Value = serde_json::from_slice(&fs::read(path.with_extension("expected.json")).unwrap()).unwrap();
        assert_eq!(printed, expected, "{}", path.display());
    }
}

#[test]
fn our_dump_is_compared_with_c2s() {
    let folder = tempfile::tempdir().unwrap();
    let (ours, program) = (folder.path().join("ours.log"), "tests/cases/replay/programs/Kernel.java");
    let [default, dontinline] =
        ["default", "dontinline"].map(|name| format!("tests/cases/replay/jdk25-kernel-{name}.log"));
    let ran = deoptscope(&[&"run", &program, &"--inline-data", &dontinline, &"--dump-inline", &ours]);
    assert!(ran.stderr.contains("inline data, line 2, Kernel.lambda$main$0([I[II)V: used"), "{}", ran.stderr);
    assert!(deoptscope(&[&"replay", &dontinline, &ours]).success().contains("the trees are the same"));
    assert!(deoptscope(&[&"replay", &default, &ours]).success().contains("\n-    └─ @ 7 Kernel.blend(II)I\n"));
    deoptscope(&[&"run", &program, &"--inline-data", &program])
        .refusal(&["Kernel.java:1:1", "no command of a replay file"]);
}
