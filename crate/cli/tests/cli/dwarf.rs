use std::fs;

use serde_json::Value;

use crate::deoptscope;

const PG: &str = "tests/cases/dwarf/pg-c19-O0-w64.o";
const STATE: &str = "tests/cases/dwarf/pg-c19-O0-w64.state.json";

#[test]
fn json_agrees_with_llvm_dwarfdump() {
    for object in [".o", ".hsaco", ".cubin"].into_iter().flat_map(|ending| oracle::cases("dwarf", ending)) {
        let rows =
            |json: &[u8]| serde_json::from_slice::<Value>(json).unwrap()["variables"].as_array().unwrap().clone();
        let expected = rows(&fs::read(object.with_extension("expected.json")).unwrap());
        let found = rows(deoptscope(&[&"dwarf", &object, &"--json"]).success().as_bytes());
        assert_eq!(found.len(), expected.len(), "{}", object.display());
        for (found, expected) in found.iter().zip(&expected) {
            let agrees = expected.as_object().unwrap().iter().all(|(key, value)| found.get(key) == Some(value));
            assert!(agrees, "{}:\n{found}\n{expected}", object.display());
        }
    }
}

#[test]
fn says_which_numbering_it_assumed_and_takes_another() {
    let listing = deoptscope(&[&"dwarf", &PG, &"--name", &"pL"]).success();
    assert!(listing.contains("clang19 (0 global, 1 private, 2 local), because the producer is clang 19"), "{listing}");
    assert!(listing.contains("  __local int *__local pL  (4-byte pointer)\n") && !listing.contains("pG"), "{listing}");
    let listing = deoptscope(&[&"dwarf", &PG, &"--name", &"pL", &"--numbering", &"amdgpu"]).success();
    assert!(listing.contains("__region int *__region pL"), "{listing}");
}

#[test]
fn prints_values_and_steps() {
    let listing = deoptscope(&[&"dwarf", &PG, &"--state", &STATE, &"--steps"]).success();
    assert!(listing.contains("__global int *__local pG = global 0x100c -> 103"), "{listing}");
    assert!(listing.contains("lit2, swap, xderef           clang's tag loads nothing"), "{listing}");
    let json = deoptscope(&[&"dwarf", &PG, &"--state", &STATE, &"--name", &"id", &"--json"]).success();
    assert_eq!(serde_json::from_str::<Value>(&json).unwrap()["variables"][0]["value"], "2");
}

#[test]
fn bad_input_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let file = |name: &str, bytes: &[u8]| {
        fs::write(folder.path().join(name), bytes).unwrap();
        folder.path().join(name)
    };
    deoptscope(&[&"dwarf", &STATE]).refusal(&["state.json", "not an ELF object"]);
    let cut = file("cut.o", &fs::read(oracle::root().join(PG)).unwrap()[..3000]);
    deoptscope(&[&"dwarf", &cut]).refusal(&["cut.o", "cut short"]);
    for (state, message) in [
        ("{\n\"pc\": \"here\"}", "line 2"),
        ("{\"registers\": {\"rax\": 1}}", "like SGPR33"),
        ("{\"lane\": \"64\"}", "64 lanes"),
        ("{\"registers\": {\"SGPR33\": \"0x1ffffffff\"}}", "SGPR33 has 32 bits"),
        ("{\"memory\": [{\"space\": \"lds\", \"address\": 0, \"bytes\": \"00\"}]}", "the spaces are global"),
    ] {
        deoptscope(&[&"dwarf", &PG, &"--state", &file("wave.json", state.as_bytes())]).refusal(&["wave.json", message]);
    }
}
