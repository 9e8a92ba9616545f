//! Damaged objects and random expressions end in a value or an error, and never in a panic.

use dwarf::expression::{Evaluation, Step, disassemble, evaluate};
use dwarf::{Error, Filter, Machine, Object, Overrides, Reader, State, Target};
use fastrand::Rng;

use crate::case;

const STATE: &[u8] = br#"{"addresses": {"pG": 0, "lNode": 0}, "memory": [{"space": "local", "address": 0, "u64": [0, 8, 16]},
    {"space": "private", "address": 0, "u64": [0, 8, 16, 24, 32]}, {"space": "global", "address": 0, "u64": [8, 8, 8]}]}"#;

/// How many variables could be listed.
fn read_all(bytes: &[u8], pc: Option<u64>) -> Result<usize, Error> {
    let object = Object::parse(bytes)?;
    let reader = Reader::new(&object, Overrides::default())?;
    let mut state = State { pc, ..State::from_json(STATE, reader.target())? };
    state.registers.extend(["SGPR33", "R1"].map(|name| (name.to_owned(), dwarf::Contents::One(0))));
    reader.complete(&mut state);
    let variables = reader.find(Filter { pc, ..Filter::default() })?;
    for variable in &variables {
        reader.summary(variable);
        reader.value(variable, &state).to_string();
    }
    Ok(variables.len())
}

#[test]
fn damaged_objects() {
    for name in ["spaces-c19-O0-w32.hsaco", "inline-c22-O2-w32.o", "cuda-nvcc-G.cubin", "vendor-ops.o"] {
        let (whole, mut random, mut readable) = (case(name), Rng::with_seed(3), 0);
        for _ in 0..300 {
            let mut bytes = whole.clone();
            for _ in 0..whole.len() / 500 + 1 {
                bytes[random.usize(4..whole.len())] = random.choice([0, 0xff, random.clone().u8(..)]).unwrap();
            }
            readable += read_all(&bytes, random.bool().then_some(0x200)).map_or(0, |count| count.min(1));
            assert!(read_all(&whole[..random.usize(..whole.len() / 2)], None).is_err());
        }
        assert!(readable > 10, "{name}");
    }
}

#[test]
fn random_expressions() {
    let mut random = Rng::with_seed(5);
    for machine in [Machine::Amdgpu, Machine::Nvptx, Machine::Hsail].repeat(10_000) {
        let target = &Target { xderef_is_tag: random.bool(), ..Target::of(machine) };
        let state = &State::from_json(STATE, target).unwrap();
        let byte = |index| if index < 3 { random.u8(0x30..0x38) } else { random.u8(..) };
        let bytes: Vec<u8> = (0..7).map(byte).collect();
        let _ = evaluate(&bytes, Evaluation::new(target, state), &mut Vec::<Step>::new()).read(64, state, target);
        assert!(!disassemble(&bytes, target).is_empty());
    }
}
