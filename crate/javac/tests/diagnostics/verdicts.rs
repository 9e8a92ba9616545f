//! Our verdicts and lines against those of javac 25, which `tests/cases/mistakes` records.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use crate::{errors, errors_in, source};

const RECORD: &str = "javac25.txt";

fn file_name(path: &Path) -> &str {
    path.file_name().unwrap().to_str().unwrap()
}

/// The folders of programs, each with the record of what javac says about them.
fn batches() -> Vec<PathBuf> {
    oracle::cases("mistakes", "").into_iter().filter(|path| path.is_dir()).collect()
}

/// The lines of a file's errors in a record, in javac's order.
fn lines_in(record: &str, name: &str) -> Vec<u32> {
    let errors = record.lines().filter_map(|line| line.strip_prefix(name)?.split(':').nth(1));
    errors.map(|line| line.parse().unwrap()).collect()
}

/// Each rule's verdict and program.
fn rules() -> Vec<(bool, String)> {
    let text = fs::read_to_string(&oracle::cases("mistakes", "rules.txt")[0]).unwrap();
    let rule = |line: &str| {
        let (verdict, rest) = line.split_once(' ').unwrap();
        let program = match rest.split_once(' ').unwrap() {
            ("file", declarations) => declarations.into(),
            (_, code) => format!(
                "class X {{ void m(int i, String s, Object o, List<String> l, int[] a) throws Exception {{ {code} }} }}"
            ),
        };
        (
            verdict == "valid",
            format!("import java.util.*; import java.util.function.*; import java.lang.annotation.*; {program}"),
        )
    };
    text.lines().filter(|line| !line.starts_with('#')).map(rule).collect()
}

/// After a syntax error javac adds guesses that we leave out, so our lines need only be among its lines.
#[test]
fn the_first_error_is_at_javacs_line_and_no_other_line_is_new() {
    let mut wrong = Vec::new();
    for batch in batches() {
        let record = fs::read_to_string(batch.join(RECORD)).unwrap();
        for path in oracle::files_in(&batch, ".java") {
            let expected = lines_in(&record, file_name(&path));
            let found = errors_in(&[source(file_name(&path), &fs::read_to_string(&path).unwrap())]);
            let lines: Vec<_> = found.iter().map(|error| error.line).collect();
            let (ours, theirs) = (BTreeSet::from_iter(&lines), BTreeSet::from_iter(&expected));
            let starts_alike = lines.first() == expected.first() || (ours == theirs && lines.is_sorted());
            if !starts_alike || !ours.is_subset(&theirs) {
                wrong.push(format!("{}: javac has lines {expected:?}, we have {found:#?}", path.display()));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn each_rule_has_javacs_verdict() {
    for (is_valid, program) in rules() {
        let found = errors(&program);
        assert_eq!(found.is_empty(), is_valid, "{program}\n{found:#?}");
    }
}

#[test]
fn the_records_are_what_javac_25_says() {
    let Some(jdk) = oracle::jdk(25) else { return };
    let scratch = tempfile::tempdir().unwrap();
    let rules = rules();
    let rule_file = |index: usize| scratch.path().join(format!("Rule{index}.java"));
    rules.iter().enumerate().for_each(|(index, (_, program))| fs::write(rule_file(index), program).unwrap());
    let mut java = jdk.command("java");
    java.args(["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Duser.language=en"]);
    java.arg(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/diagnostics/Verdicts.java")).arg(scratch.path());
    java.args(batches().iter().flat_map(|batch| oracle::files_in(batch, ".java")))
        .args((0..rules.len()).map(rule_file));
    let said = oracle::stdout_of(&mut java);
    for batch in batches() {
        let record = fs::read_to_string(batch.join(RECORD)).unwrap();
        for path in oracle::files_in(&batch, ".java") {
            assert_eq!(lines_in(&record, file_name(&path)), lines_in(&said, file_name(&path)), "{}", path.display());
        }
    }
    for (index, (is_valid, program)) in rules.iter().enumerate() {
        assert_eq!(lines_in(&said, file_name(&rule_file(index))).is_empty(), *is_valid, "{program}");
    }
}
