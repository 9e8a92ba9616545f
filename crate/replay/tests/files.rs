//! Files that real JVMs wrote.

use std::fs;

use replay::{Record, Side, compare, draw, parse};
use serde_json::{Value, json};

fn text(name: &str) -> String {
    fs::read_to_string(oracle::root().join(format!("tests/cases/replay/{name}.log"))).unwrap()
}

fn record(name: &str) -> Record {
    parse(&text(name)).unwrap().remove(0)
}

#[test]
fn each_reads_as_expected_however_it_was_saved() {
    for path in oracle::cases("replay", ".log") {
        let expected: Value = serde_json::from_slice(&fs::read(path.with_extension("expected.json")).unwrap()).unwrap();
        let text = fs::read_to_string(&path).unwrap();
        let written: String = parse(&text).unwrap().iter().map(|record| format!("{record}\n")).collect();
        for variant in [
            format!("\u{feff}{text}"),
            text.replace('\n', "\r\n"),
            text.replace('\n', "\r"),
            text.replace(' ', "\t"),
            written,
            text,
        ] {
            assert_eq!(json!({ "compilations": parse(&variant).unwrap() }), expected, "{}", path.display());
        }
    }
}

#[test]
fn a_record_is_written_as_hotspot_writes_it() {
    assert_eq!(record("jdk25-kernel-default").to_string(), text("jdk8-kernel-default").trim_end());
    let names = text("jdk8-names-full");
    assert_eq!(Some(&*record("jdk25-names").to_string()), names.lines().last());
}

#[test]
fn files_of_both_versions_may_be_joined_and_a_command_may_follow_a_string() {
    let joined =
        text("jdk25-kernel-default") + "staticfield A B Ljava/lang/String; \"x\"" + &text("jdk8-kernel-default");
    let [new, old] = &parse(&joined).unwrap()[..] else { panic!() };
    assert_eq!((new.line, old.line, &new.inlines), (2, 3, &old.inlines));
}

#[test]
fn a_tree_shows_callers_and_differences() {
    let (default, dontinline) = (record("jdk17-kernel-default"), record("jdk25-kernel-dontinline"));
    let lines: Vec<_> = draw(&default).iter().map(ToString::to_string).collect();
    let expected = [
        "└─ @ 4 Kernel.shade([II)I",
        "   ├─ @ 4 Kernel.weight(I)I",
        "   └─ @ 7 Kernel.blend(II)I",
        "      ├─ @ 3 Kernel.clamp(I)I",
        "      └─ @ 9 Kernel.clamp(I)I",
    ];
    assert_eq!(lines, expected);
    let sides = |a, b| compare(a, b).iter().map(|line| line.side).collect::<Vec<_>>();
    assert_eq!(sides(&dontinline, &default), [Side::Both, Side::Both, Side::Second, Side::Second, Side::Second]);
    let (old, new) = (record("jdk17-lambda-class"), record("jdk21-lambda-class"));
    assert_eq!(sides(&old, &new), [Side::Both; 3]);
}

#[test]
fn an_error_names_its_place() {
    let error = |text: &str| parse(text).unwrap_err().to_string();
    assert_eq!(
        error("\ncompile A f ()V -1 4 inline 2 0 -1 A f ()V"),
        "2:29: the count is 2, but 1 entries follow, the root included"
    );
    assert_eq!(error("compile A f -1 4"), "1:13: expected a descriptor, such as (I)V, but found -1");
    assert!(error("compile A f ()V -1 4\n  1 4 A g ()V").starts_with("2:3: a compile command must be on one line"));
    assert!(error("public class A {}").starts_with("1:1: \"public\" is no command"));
    assert!(error("version 2\n").contains("cut short"));
}

#[test]
fn a_cut_file_never_reads_as_another_tree() {
    let (text, whole) = (text("jdk21-lambda-class"), record("jdk21-lambda-class"));
    for length in text.find(" inline ").unwrap() + 2..text.rfind(')').unwrap() {
        assert!(parse(&text[..length]).is_err(), "{length} of {whole}");
    }
}
