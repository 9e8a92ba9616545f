use std::fs;
use std::io::Read;

use serde_json::Value;

use crate::deoptscope;

const JDK17: &str = "tests/cases/nmethods/jdk17.json";

#[test]
fn nmethods_decode_as_the_serviceability_agent_reads_them() {
    for dump in oracle::cases("nmethods", ".json") {
        let mut expected = String::new();
        let packed = fs::File::open(dump.with_extension("expected.jsonl.gz")).unwrap();
        flate2::read::GzDecoder::new(packed).read_to_string(&mut expected).unwrap();
        let found = deoptscope(&[&"scopes", &dump, &"--json"]).success();
        assert_eq!(found.lines().count(), expected.lines().count());
        for (found, expected) in found.lines().zip(expected.lines()).filter(|(found, expected)| found != expected) {
            assert_eq!(found.parse::<Value>().unwrap(), expected.parse::<Value>().unwrap(), "{}", dump.display());
        }
    }
}

#[test]
fn listings_name_registers_and_explain_bytes() {
    let locks = |more: &[&str]| {
        crate::finish(crate::command().args(["scopes", JDK17, "--method", "Workload.locks", "--pc", "152"]).args(more))
    };
    assert!(locks(&[]).success().contains("rbp, oop"));
    assert!(locks(&["--arch", "aarch64"]).success().contains("x5, oop"));
    assert!(locks(&["--bytes"]).success().lines().any(|line| line.contains(" d2 02 ") && line.ends_with("rbp, oop")));
    locks(&["--jdk", "21"]).refusal(&["Workload.locks", "scopes_data, byte"]);
    locks(&["--jdk", "7"]).refusal(&["JDK 7"]);
    deoptscope(&[&"scopes", &JDK17, &"--method", &"Nowhere"]).refusal(&["no nmethod matches"]);
}

#[test]
fn a_damaged_nmethod_spoils_no_other() {
    let mut dump: Value = fs::read_to_string(oracle::root().join(JDK17)).unwrap().parse().unwrap();
    dump["nmethods"][5]["scopes_data"] = "/w==".into();
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, dump.to_string()).unwrap();
    let ran = deoptscope(&[&"scopes", &file.path(), &"--json"]);
    assert_eq!(ran.stdout.lines().count(), 273);
    ran.refusal(&["nmethod 5", "the stream ends here"]);
}
