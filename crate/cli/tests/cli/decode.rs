use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::{Value, json};

use crate::{Ran, deoptscope};

const CAPTURE: &str = "tests/cases/captures/own-registers";

fn case(name: &str) -> PathBuf {
    oracle::root().join("tests/cases/buffers").join(name)
}

fn expected(buffer: &Path) -> Value {
    serde_json::from_slice(&fs::read(buffer.with_extension("expected.json")).unwrap()).unwrap()
}

fn parse(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

/// Decodes `buffer` to JSON, with the text of a debug-info.json if there is one.
fn decode(buffer: &[u8], debug_info: Option<&str>) -> Ran {
    let folder = tempfile::tempdir().unwrap();
    let (buffer_path, info_path) = (folder.path().join("dump"), folder.path().join("info.json"));
    fs::write(&buffer_path, buffer).unwrap();
    let Some(debug_info) = debug_info else { return deoptscope(&[&"decode", &buffer_path, &"--json"]) };
    fs::write(&info_path, debug_info).unwrap();
    deoptscope(&[&"decode", &buffer_path, &"--json", &"--debug-info", &info_path])
}

fn own_debug_info() -> String {
    fs::read_to_string(oracle::root().join(CAPTURE).join("debug-info.json")).unwrap()
}

#[test]
fn buffers_decode_to_what_their_kernels_computed() {
    for buffer in oracle::cases("buffers", ".bin") {
        assert_eq!(parse(&deoptscope(&[&"decode", &buffer, &"--json"]).success()), expected(&buffer));
    }
}

#[test]
fn dumps_of_real_tools_decode_as_the_raw_buffer() {
    let buffer = case("spills.bin");
    let tools =
        ["xxd", "xxd -g1 -u", "xxd -g4 -c32", "xxd -e", "xxd -e -g8", "xxd -a", "xxd -p", "hexdump -C", "hexdump"];
    for line in tools.into_iter().chain(["od -Ax -tx1z", "od -Ax -tx8"]) {
        let mut words = line.split(' ');
        let Some(tool) = oracle::tool(words.next().unwrap()) else { continue };
        let dump = oracle::stdout_of(Command::new(tool).args(words).arg(&buffer));
        for text in [dump.clone(), format!("\u{feff}{}", dump.replace('\n', "\r\n"))] {
            assert_eq!(parse(&decode(text.as_bytes(), None).success()), expected(&buffer), "{line}");
        }
    }
}

#[test]
fn gdb_dumps_of_every_unit_decode_as_the_raw_buffer() {
    let (Some(gdb), Some(objcopy)) = (oracle::tool("gdb"), oracle::tool("objcopy")) else { return };
    let folder = tempfile::tempdir().unwrap();
    let object = folder.path().join("buffer.o");
    let mut convert = Command::new(objcopy);
    oracle::stdout_of(convert.args(["-Ibinary", "-Oelf64-little", "spills.bin"]).arg(&object).current_dir(case("")));
    for format in ["x/912xb 0", "x/456xh 0", "x/228xw 0", "x/114xg 0"] {
        let dump = oracle::stdout_of(Command::new(&gdb).args(["-nx", "-batch", "-ex", format]).arg(&object));
        let typed = format!("(gdb) c\n(gdb) {format}\n{dump}(gdb) quit\n");
        let pager = "--Type <RET> for more, q to quit, c to continue without paging--";
        let piped = format!("(gdb) (gdb) {}(gdb) ", dump.replacen('\n', &format!("\n{pager}"), 1));
        let coloured = dump.replace("0x", "\x1b[34m0x").replace(':', "\x1b[m:");
        for session in [typed, piped, coloured] {
            assert_eq!(parse(&decode(session.as_bytes(), None).success()), expected(&case("spills.bin")), "{format}");
        }
    }
}

#[test]
fn a_damaged_dump_is_refused_by_line() {
    decode(b"00000000: 0000 0000\n00000010: 0000\n", None).refusal(&["line 2", "0x10", "0x4"]);
    decode(b"0x10:\t12\t34\n", None).refusal(&["line 1", "in hex"]);
    decode(b"00000000: 0000\n*\nffffffffff: 00\n", None).refusal(&["line 3", "256 MB"]);
    decode(b"class Kernel {}\n", None).refusal(&["not a hex dump"]);
    decode(b"", None).refusal(&["byte 0x0", "80 bytes"]);
}

#[test]
fn a_truncated_buffer_still_shows_its_whole_records() {
    let ran = decode(&fs::read(case("spills.bin")).unwrap()[..80 + 2 * 104 + 50], None);
    let whole = &expected(&case("spills.bin"))["records"].as_array().unwrap()[..2].to_vec();
    assert_eq!(parse(&ran.stdout)["records"].as_array(), Some(whole));
    ran.refusal(&["byte 0x120", "truncated"]);
}

#[test]
fn overflow_is_reported_and_records_are_grouped_by_site() {
    let ran = deoptscope(&[&"decode", &case("overflow.bin")]);
    assert!(ran.stderr.contains("byte 0x8: overflow: 11 work-items claimed 4 slots"), "{}", ran.stderr);
    let site = "pc 803, reason BoundsCheckException, action InvalidateReprofile: 2 work-items (4, 28)";
    assert!(ran.success().contains(site));
}

#[test]
fn a_written_debug_info_with_its_own_registers_gives_frames() {
    let frames = json!([
        {"method": "Gather.kernel", "bci": 17, "line": 9, "optimized_out": ["unused"], "stack": [],
         "locals": {"out": "ref", "i": "7", "scale": "0.5", "cursor": "ref"}},
        {"method": "Gather.pick", "bci": 2, "line": 4, "locals": {"table": "ref", "k": "-3"}, "stack": ["ref", "-3"]},
    ]);
    assert_eq!(parse(&deoptscope(&[&"decode", &CAPTURE, &"--json"]).success())["records"][0]["frames"], frames);
    let text = deoptscope(&[&"decode", &CAPTURE]).success();
    assert!(text.contains("local 4 (cursor) = Cursor (scalar replaced, object 1) {limit = 8}"), "{text}");
}

#[test]
fn mistakes_in_debug_info_are_named_with_their_place() {
    let buffer = fs::read(case("bounds.bin")).unwrap();
    let check = |from, to, parts: &[&str]| decode(&buffer, Some(&own_debug_info().replace(from, to))).refusal(parts);
    check("1450", "1451", &["byte 0x58", "pc 1450 has no PcDesc"]);
    check("w1", "w9", &["byte 0x50", "local 1 (i) of Gather.kernel @ 17", "w9 is outside the save area"]);
    check("x1", "w1", &["locals[0]", "has 4 bytes", "taken as a reference"]);
    check("\"int\"", "\"unsigned\"", &["objects[0].fields[0]", "no Java type"]);
    check("\"double\", \"constant\": 0.5", "\"byte\", \"constant\": 300", &["300 is not a constant"]);
    check("w1", "r1", &["sites[0].scopes[1].locals[1]", "\"r1\""]);
    check("\"bci\": 2", "\"bic\": 2", &["unknown field `bic`", "line 19"]);
    check("\"object\": 1", "\"object\": 2", &["locals[3]", "no id 2"]);
    check("\"size\": 8", "\"size\": 16", &["registers.banks[1]", "4 or 8"]);
}
