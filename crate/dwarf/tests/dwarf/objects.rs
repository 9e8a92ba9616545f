//! Each shape of location that clang and NVIDIA's tools emit, with a known value.

use dwarf::{Filter, Numbering, Object, Overrides, Reader, State};

use crate::case;

fn values(object: &str, overrides: Overrides, state: &str, name: &str) -> Vec<String> {
    let bytes = case(object);
    let object = Object::parse(&bytes).unwrap();
    let reader = Reader::new(&object, overrides).unwrap();
    let mut state = State::from_json(state.as_bytes(), reader.target()).unwrap();
    reader.complete(&mut state);
    let found = reader.find(Filter { name: Some(name), function: None, pc: state.pc }).unwrap();
    found.iter().map(|variable| reader.value(variable, &state).to_string()).collect()
}

/// Each expectation is `name = value`, where a final `...` stands for any rest.
#[track_caller]
fn check(object: &str, state: &str, expectations: &[&str]) {
    for expectation in expectations {
        let (name, expected) = expectation.split_once(" = ").unwrap();
        let found = values(object, Overrides::default(), state, name);
        let agrees =
            |value: &String| expected.strip_suffix("...").map_or(value == expected, |start| value.starts_with(start));
        assert!(found.last().is_some_and(agrees), "{object}: {name} is {found:?}, not {expected}");
    }
}

fn pg_state() -> String {
    String::from_utf8(case("pg-c19-O0-w64.state.json")).unwrap()
}

#[test]
fn pointers_are_followed_across_spaces() {
    let stack = ["id = 2", "n = 3", "qL = local 0xc -> 13", "out = global 0x1000 -> 100"];
    let local = ["pG = global 0x100c -> 103", "pL = local 0xc -> 13", "tile = {10, 11, 12, ..."];
    check("pg-c19-O0-w64.o", &pg_state(), &[&stack[..], &local].concat());
    check("pg-c19-O0-w64.o", &format!("\u{feff}{}", pg_state().replace('\n', "\r\n")), &stack);
}

#[test]
fn wrong_readings_give_wrong_values() {
    let read = |overrides| values("pg-c19-O0-w64.o", overrides, &pg_state(), "pG").concat();
    assert_eq!(read(Overrides { numbering: Some(Numbering::Flat), ..Overrides::default() }), "global 0x1018 -> 106");
    let loaded = read(Overrides { xderef_is_tag: Some(false), ..Overrides::default() });
    assert!(loaded.starts_with("global 0x6800000067 -> <state not supplied"), "{loaded}");
}

#[test]
fn a_missing_value_says_why() {
    check("pg-c19-O0-w64.o", "{}", &["pG = <address not recorded...", "id = <state not supplied: SGPR33>"]);
    check("pg-c19-O0-w64.o", r#"{"registers": {"SGPR33": 0}}"#, &["id = <state not supplied: private memory at 0x1c>"]);
    check("pg-c22-O0-w64.o", "{}", &["pG = <no location..."]);
    check("escape-c19-O2-w64.o", r#"{"pc": 8}"#, &["moved = <outside its range: it has no location at pc 0x8>"]);
    check("escape-c19-O2-w64.o", "{}", &["moved = <state not supplied: the pc>"]);
}

#[test]
fn a_variable_moves_between_a_register_and_private_memory() {
    let registers = r#""lane": 1, "registers": {"VGPR40": [5, 6], "VGPR0": 8, "SGPR33": "0x600"}"#;
    // Lane 1 of the word at 0x600 / 64 + 4, in the memory of the whole wave.
    let memory = r#""memory": [{"space": "private_wave", "address": "0x700", "u32": [0, 7]}]"#;
    for (pc, expected) in [(0x30, "moved = 6"), (0x38, "moved = 7"), (0x78, "moved = 8")] {
        check("escape-c19-O2-w64.o", &format!(r#"{{"pc": {pc}, {registers}, {memory}}}"#), &[expected]);
    }
}

#[test]
fn local_variables_are_found_under_the_copy_that_does_not_run() {
    let state = r#"{"pc": "0x1610", "registers": {"VGPR0": 9}, "addresses": {"pL": 0},
        "memory": [{"space": "local", "address": 0, "u32": [-1]}]}"#;
    check("pg-c22-O2-w64.hsaco", state, &["id = 9", "pL = null"]);
    check("pg-c22-O2-w64.hsaco", &state.replace("-1", "0"), &["pL = local 0x0 -> 0"]);
}

#[test]
fn vendor_operations() {
    let state = r#"{"lane": 2, "registers": {"SGPR33": 16, "SGPR4": 1, "VGPR2": [7, 8, 9]}, "memory": [
        {"space": "local", "address": 64, "u32": ["0x1000", 0, 76, 5]},
        {"space": "global", "address": "0x1000", "u32": [4]}, {"space": "private", "address": 32, "u32": [-6]}]}"#;
    let expected =
        ["pG = global 0x1000 -> 4", "pL = local 0x4c -> 5", "spilled = -6", "inLane = 9", "split = <optimized out>"];
    check("vendor-ops.o", state, &expected);
}

#[test]
fn cubin_stack_shared_constant_and_parameter() {
    let state = r#"{"pc": "0x600", "registers": {"R1": "0x100", "%r1": 3, "%rd1": "0x700000002c"},
        "apertures": {"shared": "0x7000000000"}, "memory": [
        {"space": "private", "address": "0x110", "u32": [1, 2, 3, 4]},
        {"space": "shared", "address": "0x28", "u32": [20, 21]}, {"space": "constant", "address": 0, "u32": [2, 3, 5, 7]},
        {"space": "global", "address": 0, "u32": [77]}, {"space": "parameter", "address": "0x178", "u32": [12]}]}"#;
    let pointer = "toShared = generic 0x700000002c (shared 0x2c) -> 21";
    let expected = [
        "own = {1, 2, 3, 4}",
        "tile = {20, 21, <state...",
        "primes = {2, 3, 5, 7}",
        "counter = 77",
        "n = 12",
        "id = 3",
        pointer,
    ];
    check("cuda-nvcc-G.cubin", state, &expected);
}

#[test]
fn cubin_pieces_and_hardware_registers() {
    let state = r#"{"pc": "0x400", "registers": {"%SPL": 32, "%r1": 9}, "memory": [{"space": "private", "address": 32, "u32": [8]}]}"#;
    check("cuda-c22-O2.cubin", state, &["own = {8, 9, 2, 3}"]);
    check(
        "cuda-c22-O2.cubin",
        r#"{"pc": "0x400"}"#,
        &["own = {<state not supplied: %SP>, <state not supplied: %r1>, 2, 3}"],
    );
    check(
        "calls-nvcc-G.cubin",
        r#"{"pc": "0x10", "registers": {"R4": "0x40", "R5": 1}}"#,
        &["values = generic 0x100000040 -> ..."],
    );
}

#[test]
fn functions_that_all_start_at_0_are_told_apart() {
    let count = |pc: &str, name| {
        values("calls-nvcc-G.cubin", Overrides::default(), &format!(r#"{{"pc": "{pc}"}}"#), name).len()
    };
    assert_eq!(
        [count("0x100", "hits"), count("0x100", "id"), count("0x500", "hits"), count("0x500", "id")],
        [1, 0, 0, 1]
    );
}

#[test]
fn declarations_name_every_space() {
    let declare = |object: &str, name: &str| {
        let bytes = case(object);
        let object = Object::parse(&bytes).unwrap();
        let reader = Reader::new(&object, Overrides::default()).unwrap();
        let declaration =
            reader.summary(&reader.find(Filter { name: Some(name), ..Filter::default() }).unwrap()[0]).declaration;
        let sizes: Vec<u8> = declaration.pointers.iter().map(|pointer| pointer.size).collect();
        format!("{}{name}{} {sizes:?}", declaration.before_name, declaration.after_name)
    };
    for object in ["spaces-c19-O0-w32.hsaco", "spaces-c22-O0-w32.hsaco"] {
        assert_eq!(declare(object, "pppPLG"), "__global int *__local *__private *__private pppPLG [4, 4, 8]");
        assert_eq!(declare(object, "gL"), "__local int *__global gL [4]");
        assert_eq!(declare(object, "node"), "__private struct Node node []");
    }
    assert_eq!(declare("spaces-c19-O0-w32.hsaco", "lRow"), "__global int *__local lRow[4] [8]");
    assert_eq!(declare("spaces-c22-O0-w32.hsaco", "pAny"), "__generic int *__private pAny [8]");
    assert_eq!(declare("pg-c22-O0-nv.cubin", "pG"), "__global int *__local pG [8]");
    assert_eq!(declare("hip-c22-O0-w64.hsaco", "own"), "__private int own[4] []");
    assert_eq!(declare("cuda-nvcc-G.cubin", "pG"), "__generic int *__shared__ pG [8]");
}

#[test]
fn a_vendors_version_number_does_not_mislead() {
    let mut bytes = case("pg-c22-O0-w64.o");
    while let Some(at) = bytes.windows(10).position(|window| window == b"version 22") {
        bytes[at + 8..at + 10].copy_from_slice(b"18");
    }
    let object = Object::parse(&bytes).unwrap();
    assert_eq!(Reader::new(&object, Overrides::default()).unwrap().target().numbering, Numbering::Amdgpu);
}

#[test]
fn a_constant_location_is_read_by_its_type() {
    let mut bytes = case("inline-c19-O2-w32.o");
    // `bias` is an int: make its `constu 42` a `const4u 0xffffffd6`, which takes the tag's bytes too.
    let at = bytes.windows(6).position(|window| window == [0x10, 42, 0x31, 0x16, 0x18, 0x9f]).unwrap();
    bytes[at..at + 5].copy_from_slice(&[0x0c, 0xd6, 0xff, 0xff, 0xff]);
    let object = Object::parse(&bytes).unwrap();
    let reader = Reader::new(&object, Overrides::default()).unwrap();
    let bias = &reader.find(Filter { name: Some("bias"), ..Filter::default() }).unwrap()[0];
    assert_eq!(reader.summary(bias).homes[0].1.place, "the value -42");
}
