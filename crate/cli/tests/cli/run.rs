use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::Stdio;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{command, deoptscope};

const GATHER: &str = "tests/cases/programs/BoundsGather.java";

fn gather() -> String {
    fs::read_to_string(oracle::root().join(GATHER)).unwrap()
}

fn gather_output() -> String {
    fs::read_to_string(oracle::root().join(GATHER).with_extension("out")).unwrap()
}

/// A new folder with one file in it.
fn saved(name: &str, bytes: impl AsRef<[u8]>) -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    fs::write(&path, bytes).unwrap();
    (folder, path)
}

#[test]
fn the_report_has_the_counts_and_the_frames() {
    let (_folder, path) = saved("report.json", "");
    let ran = deoptscope(&[&"run", &GATHER, &"--report", &path]);
    assert!(ran.stderr.contains("47 finished on the device, 1 deoptimized (BoundsCheckException)"), "{}", ran.stderr);
    assert_eq!(ran.success(), gather_output());
    let report: Value = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
    let launch = &report["launches"][0];
    let counts =
        ["workitems", "profiled", "finished_on_device", "deoptimized", "interpreted", "not_run", "compilations"];
    assert_eq!(counts.map(|name| launch[name].as_u64().unwrap()), [64, 16, 47, 1, 0, 0, 1]);
    assert_eq!(launch["kernel"], "BoundsGather.lambda$main$0");
    let frame = json!({"method": "BoundsGather.lambda$main$0", "bci": 10, "line": 18,
        "locals": {"index": "ref", "out": "ref", "table": "ref", "i": "37", "j": "64"}, "stack": ["ref", "37", "ref", "64"]});
    assert_eq!(launch["deopts"][0]["frames"], json!([frame]));
    deoptscope(&[&"run", &GATHER, &"--report", &path]).success();
}

#[test]
fn an_uncaught_exception_is_printed_as_java_prints_it() {
    let source = "import java.util.stream.IntStream;\npublic class Crash {\n  static int at(int[] a, int i) { return a[i]; }\n  \
                  public static void main(String[] args) {\n    int[] a = new int[50];\n    \
                  IntStream.range(0, 51).parallel().forEach(i -> at(a, i));\n  }\n}\n";
    let (_folder, path) = saved("Crash.java", source);
    let ran = deoptscope(&[&"run", &path, &"--quiet"]);
    assert_eq!(ran.status, 1);
    let head = "Exception in thread \"main\" java.lang.ArrayIndexOutOfBoundsException: Index 50 out of bounds for length 50\n\
                \tat Crash.at(Crash.java:3)\n\tat Crash.lambda$main$0(Crash.java:6)\n";
    assert!(ran.stderr.starts_with(head) && ran.stderr.ends_with("\tat Crash.main(Crash.java:6)\n"), "{}", ran.stderr);
}

#[test]
fn arguments_input_and_the_exit_status_pass_through() {
    let (_folder, path) =
        saved("Echo.java", "void main(String[] args) { IO.println(args[1] + IO.readln()); System.exit(7); }");
    let mut child = command()
        .arg("run")
        .arg(path)
        .args(["--", "-a", "ü "])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all("日本\r\n".as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), str::from_utf8(&output.stdout).unwrap()), (Some(7), "ü 日本\n"));
    let stderr = String::from_utf8_lossy(&output.stderr);
    assert!(stderr.contains("Echo.main launched no kernel") && stderr.contains("parallel().forEach"), "{stderr}");
}

#[test]
fn a_source_error_names_its_place_and_shows_its_line() {
    let (_folder, path) = saved("Typo.java", "class Typo {\n\tint größe = 1\n}\n");
    deoptscope(&[&"run", &path]).refusal(&["Typo.java:2:", "';' expected", "int größe = 1", "1 error"]);
}

#[test]
fn a_source_reads_the_same_however_it_was_saved() {
    let text = gather();
    for variant in
        [format!("\u{feff}{text}"), text.replace('\n', "\r\n"), text.replace('\n', "\r"), text.replace("    ", "\t")]
    {
        let (_folder, path) = saved("BoundsGather.java", variant);
        assert_eq!(deoptscope(&[&"run", &path]).success(), gather_output());
    }
    let (_folder, path) = saved("Latin.java", b"class Latin {\n  // Gr\xf6\xdfe\n}");
    deoptscope(&[&"run", &path]).refusal(&["Latin.java:2:8", "UTF-8"]);
}

#[test]
fn one_class_file_brings_its_neighbours_and_a_truncated_one_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let source = oracle::root().join("tests/cases/programs/VirtualNested.java");
    deoptscope(&[&"compile", &source, &"-d", &folder.path()]).success();
    let class = folder.path().join("VirtualNested.class");
    assert_eq!(deoptscope(&[&"run", &class]).success(), fs::read_to_string(source.with_extension("out")).unwrap());
    fs::write(&class, &fs::read(&class).unwrap()[..300]).unwrap();
    deoptscope(&[&"run", &folder.path()]).refusal(&[
        "VirtualNested.class: byte 0x",
        "cut short",
        "compile or copy it again",
    ]);
}

#[test]
fn a_link_runs_and_a_cut_one_says_so() {
    let link = deoptscope(&[&"share", &GATHER, &"--warmup", &"3"]).success();
    let ran = deoptscope(&[&"run", &link.trim()]);
    assert!(ran.stderr.contains(" 3 profiled"), "{}", ran.stderr);
    assert_eq!(ran.success(), gather_output());
    deoptscope(&[&"run", &&link[..200]]).refusal(&["cut short"]);
}

#[test]
fn a_capture_decodes_to_the_reported_frames_and_is_not_overwritten() {
    let (folder, report) = saved("report.json", "");
    let (captures, program) = (folder.path().join("captures"), "tests/cases/programs/VirtualShared.java");
    deoptscope(&[&"run", &program, &"--report", &report, &"--capture", &captures]).success();
    let report: Value = serde_json::from_slice(&fs::read(report).unwrap()).unwrap();
    let decoded: Value =
        serde_json::from_str(&deoptscope(&[&"decode", &captures.join("1"), &"--json"]).success()).unwrap();
    let locals =
        |frames: &Value| frames.as_array().unwrap().iter().map(|frame| frame["locals"].clone()).collect::<Vec<_>>();
    assert_eq!(locals(&decoded["records"][0]["frames"]), locals(&report["launches"][0]["deopts"][0]["frames"]));
    deoptscope(&[&"run", &program, &"--capture", &captures]).refusal(&["exists"]);
}

#[test]
fn a_report_does_not_take_the_place_of_the_source() {
    let (_folder, path) = saved("BoundsGather.java", gather());
    deoptscope(&[&"run", &path, &"--report", &path]).refusal(&["is not a report"]);
    assert_eq!(fs::read_to_string(path).unwrap(), gather());
}

#[test]
fn a_closed_pipe_ends_an_endless_program_quietly() {
    let (_folder, path) = saved("Yes.java", "void main() { while (true) IO.println(\"y\"); }");
    let mut child = command().arg("run").arg(path).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &*output.stderr), (Some(141), &b""[..]));
}

#[test]
fn input_past_the_limit_is_refused() {
    let (_folder, path) = saved("Huge.java", "");
    fs::File::options().write(true).open(&path).unwrap().set_len(4 << 30).unwrap();
    deoptscope(&[&"run", &path]).refusal(&["Huge.java", "more than 64 MB"]);
}

#[test]
fn a_built_in_example_runs_from_any_folder() {
    let folder = tempfile::tempdir().unwrap();
    assert!(deoptscope(&[&"examples"]).success().starts_with("example:BoundsCheck"));
    let ran = crate::finish(command().current_dir(folder.path()).args(["run", "example:Mandelbrot"]));
    assert_eq!(ran.success(), fs::read_to_string(oracle::root().join("examples/Mandelbrot.out")).unwrap());
}

#[test]
fn a_source_brings_the_sources_that_it_needs_and_no_others() {
    let main = "public static void main(String[] args)";
    let files = [
        ("Plain.java", format!("class Plain {{ {main} {{ System.out.println(Main.NAME); }} }}")),
        ("Main.java", format!("class Main {{ static String NAME = a.util.Far.name(); {main} {{}} }}")),
        ("NAME.java", "not Java".into()),
        (
            "a/app/App.java",
            format!("package a.app; import a.util.*; class App {{ {main} {{ new Near(Far.name()); }} }}"),
        ),
        ("a/app/Near.java", "package a.app; class Near { Near(String text) { System.out.println(text); } }".into()),
        (
            "a/util/Far.java",
            "package a.util; public class Far { public static String name() { return \"far\"; } }".into(),
        ),
    ];
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    for (inside, name) in [("", "Plain.java"), ("", "a/app/App.java"), ("a/app", "App.java")] {
        let ran = crate::finish(command().current_dir(folder.path().join(inside)).args(["run", name]));
        assert_eq!(ran.success(), "far\n", "{name}");
    }
}
