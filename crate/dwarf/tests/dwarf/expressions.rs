//! Expressions that belong to no file.

use dwarf::expression::{Evaluation, Step, assemble, disassemble, evaluate};
use dwarf::{Machine, Numbering, State, Target};

const STATE: &str = r#"{"lane": 1, "registers": {"VGPR0": [10, 11, 12], "VGPR1": [20, 21, 22], "SGPR4": 7, "SGPR33": 64},
    "memory": [{"space": "local", "address": 64, "u32": [5, 6]}, {"space": "private", "address": 0, "u32": [30, 31, 32]},
    {"space": "private", "address": 64, "u32": [40, 41]}, {"space": "global", "address": 64, "u64": [50]}]}"#;

/// The first `bits` of the variable, or why there are none.
fn read(target: &Target, frame_base: Option<&str>, text: &str, bits: u32) -> String {
    let (state, bytes) = (State::from_json(STATE.as_bytes(), target).unwrap(), assemble(text, target).unwrap());
    let frame_base = frame_base.map(|base| assemble(base, target).unwrap());
    let evaluation = Evaluation { frame_base: frame_base.as_deref(), ..Evaluation::new(target, &state) };
    let mut steps = Vec::<Step>::new();
    let place = evaluate(&bytes, evaluation, &mut steps);
    assert_eq!(place, evaluate(&bytes, evaluation, &mut ()));
    place.read(bits, &state, target).map_or_else(|why| why.to_string(), |value| format!("{value:x}"))
}

#[track_caller]
fn check(target: &Target, cases: &[(&str, u32, &str)]) {
    for &(text, bits, expected) in cases {
        let found = read(target, Some("regx SGPR33"), text, bits);
        assert!(found == expected || expected.contains(' ') && found.contains(expected), "{text}: {found}");
    }
}

fn clang() -> Target {
    Target {
        numbering: Numbering::Clang19,
        xderef_is_tag: true,
        frame_is_per_wave: true,
        ..Target::of(Machine::Amdgpu)
    }
}

#[test]
fn clangs_tagged_shapes() {
    check(
        &clang(),
        &[
            ("fbreg 3, lit2, swap, xderef", 32, "1f"),
            ("fbreg 3", 32, "1f"),
            ("addr 64", 32, "32"),
            ("addr 64, lit2, swap, xderef", 32, "address not recorded"),
            ("bregx VGPR0+0, lit1, swap, xderef", 32, "b"),
            ("bregx VGPR0+0, lit1, swap, xderef", 64, "larger than VGPR0"),
            ("bregx SGPR4+0, lit1, swap, xderef", 32, "7"),
            ("regx VGPR1", 32, "15"),
            ("bregx SGPR33+7, lit1, swap, xderef", 32, "20"),
            ("bregx VGPR0+5, lit1, swap, xderef, stack_value", 32, "10"),
            ("constu 0x2a00000000, lit1, swap, xderef, stack_value", 64, "2a00000000"),
            (
                "bregx VGPR0+0, lit1, swap, xderef, piece 4, bregx VGPR1+0, lit1, swap, xderef, piece 4",
                64,
                "150000000b",
            ),
            ("bregx VGPR0+0, lit1, swap, xderef, piece 4", 64, "optimized out"),
            ("piece 4, bregx VGPR0+0, lit1, swap, xderef, piece 4", 32, "optimized out"),
        ],
    );
    assert_eq!(read(&clang(), None, "fbreg 8, lit1, swap, xderef", 32), "20");
    assert_eq!(read(&Target { wave_size: 32, ..clang() }, Some("regx SGPR33"), "fbreg 2", 32), "1f");
    assert_eq!(read(&Target { frame_is_per_wave: false, ..clang() }, Some("regx SGPR33"), "fbreg 4", 32), "29");
}

#[test]
fn the_standards_xderef_loads() {
    check(
        &Target::of(Machine::Amdgpu),
        &[
            ("lit3, constu 64, xderef, stack_value", 64, "600000005"),
            ("lit3, constu 68, xderef_size 4, stack_value", 64, "6"),
            ("lit3, constu 0x100000044, xderef_type 1 0, stack_value", 64, "6"),
            ("lit3, constu 64, xderef_size 9", 64, "cannot load 9 bytes"),
        ],
    );
}

#[test]
fn amds_operations() {
    check(
        &Target::of(Machine::Amdgpu),
        &[
            ("10 40 33 e9 02", 32, "5"),
            ("10 40 33 e1 e4 04 e9 01", 32, "6"),
            ("35 e9 09 41 04", 32, "29"),
            ("90 80 14 e9 03 34 1e e9 04", 32, "b"),
            ("regx VGPR0, offset_uconst 8", 32, "c"),
            ("regx SGPR4, lit1, bit_offset", 8, "3"),
            ("regx SGPR4, bit_piece 2 1, lit1, stack_value, bit_piece 6 0", 8, "7"),
            ("undefined", 8, "optimized out"),
            ("undefined, piece 4, regx SGPR4, piece 4, piece_end, offset_uconst 4", 32, "7"),
            ("regx SGPR4, extend 8 4", 32, "7070707"),
            ("regx VGPR0, regx VGPR1, lit2, select_bit_piece 32 3", 96, "c000000150000000a"),
            ("call_frame_entry_reg SGPR4", 32, "when the function began"),
            ("e9 7f", 32, "0xe9 at byte 0 is unknown"),
        ],
    );
}

#[test]
fn an_expression_cannot_run_away() {
    check(
        &Target::of(Machine::Amdgpu),
        &[
            ("skip -3", 8, "does not end"),
            ("regx SGPR4, extend 8 200, skip -8", 8, "nest too deeply"),
            ("regx SGPR4, extend 8 4000000000", 8, "cannot have"),
            ("lit1, lit0, div", 8, "division by zero"),
            ("plus", 8, "more entries"),
        ],
    );
}

#[test]
fn text_round_trips_and_mistakes_are_placed() {
    let target = &Target::of(Machine::Amdgpu);
    let text = "bregx VGPR2 -4, constu 0x40, lit3, LLVM_form_aspace_address, implicit_value 0x01 0xff, const2s -2";
    assert_eq!(disassemble(&assemble(text, target).unwrap(), target), text);
    let dumped = "DW_OP_lit5, DW_OP_LLVM_user DW_OP_LLVM_aspace_bregx SGPR33+16";
    assert_eq!(assemble(dumped, target).unwrap(), [0x35, 0xe9, 0x09, 0x41, 0x10]);
    let mistake = |text| assemble(text, target).unwrap_err().to_string();
    assert_eq!(mistake("lit1, pop"), "operation 2, \"pop\": there is no such operation");
    assert!(mistake("const1u 256").contains("does not fit") && mistake("piece").contains("missing"));
}

#[test]
fn a_state_survives_being_written() {
    let target = &Target::of(Machine::Amdgpu);
    for text in [STATE.as_bytes(), &crate::case("pg-c19-O0-w64.state.json")] {
        let state = State::from_json(text, target).unwrap();
        assert_eq!(State::from_json(state.to_json().as_bytes(), target), Ok(state));
    }
}
