//! The standard operations give what gimli's evaluator gives, on generated expressions.

use dwarf::expression::{Context, Evaluation, NumberType, assemble, evaluate};
use dwarf::{Block, Contents, Machine, Space, State, Target};
use fastrand::Rng;
use gimli::{EndianSlice, EvaluationResult, LittleEndian, Location, Value, ValueType};

const TYPES: [(NumberType, ValueType); 7] = [
    (NumberType::Generic(8), ValueType::Generic),
    (NumberType::Signed(1), ValueType::I8),
    (NumberType::Unsigned(2), ValueType::U16),
    (NumberType::Signed(4), ValueType::I32),
    (NumberType::Unsigned(4), ValueType::U32),
    (NumberType::Signed(8), ValueType::I64),
    (NumberType::Float(8), ValueType::F64),
];
const REGISTERS: [u64; 4] = [3, 0x40, u64::MAX - 8, 1 << 63];

struct Types;

impl Context for Types {
    fn base_type(&self, offset: u64) -> Option<NumberType> {
        TYPES.get(offset as usize).map(|types| types.0)
    }
}

fn generate(random: &mut Rng) -> String {
    let simple =
        "dup drop over swap rot abs and div minus mod mul neg not or plus shl shr shra xor eq ge gt le lt ne nop";
    let simple: Vec<_> = simple.split(' ').collect();
    let operation = |random: &mut Rng, kind| match kind {
        0 => format!("lit{}", random.u8(..32)),
        1 => format!("const1s {}", random.i8(..)),
        2 => format!("const4u {}", random.u32(..)),
        3 => format!("consts {}", random.i64(..)),
        4 => format!("breg{} {}", random.u8(..4), random.i8(..)),
        5 => format!("pick {}", random.u8(..3)),
        6 => format!("plus_uconst {}", random.u16(..)),
        7 => format!("const1u {}, deref_size {}", random.u8(..), random.u8(1..=8)),
        8 => format!("lit0, const1u {}, {}", random.u8(..), random.choice(["xderef", "xderef_size 2"]).unwrap()),
        9 => format!("{} 1, {}", random.choice(["bra", "skip"]).unwrap(), random.choice(["not", "dup"]).unwrap()),
        10 | 11 => {
            let (ty, operator) =
                (random.usize(1..6), random.choice(["plus", "mul", "div", "mod", "xor", "lt", "ge"]).unwrap());
            format!("convert {ty}, swap, convert {ty}, {operator}, convert 0")
        }
        // gimli turns a negative integer into a large positive float, so this one is unsigned.
        12 => "convert 4, convert 6, dup, mul, lit7, convert 6, div, reinterpret 5, convert 0".to_owned(),
        _ => simple[random.usize(..simple.len())].to_owned(),
    };
    let kinds: Vec<u8> = (0..random.u8(6..20)).map(|index| random.u8(..if index < 5 { 5 } else { 30 })).collect();
    kinds.into_iter().map(|kind| operation(random, kind) + ", ").collect::<String>() + "stack_value"
}

fn with_gimli(bytes: &[u8], memory: &[u8]) -> gimli::Result<u64> {
    let encoding = gimli::Encoding { format: gimli::Format::Dwarf32, version: 5, address_size: 8 };
    let mut evaluation = gimli::Expression(EndianSlice::new(bytes, LittleEndian)).evaluation(encoding);
    let mut result = evaluation.evaluate()?;
    loop {
        result = match result {
            EvaluationResult::Complete => match evaluation.result()[0].location {
                Location::Value { value } => return value.to_u64(u64::MAX),
                other => panic!("{other:?}"),
            },
            EvaluationResult::RequiresMemory { address, size, .. } => {
                let word = memory[address as usize..][..size.into()]
                    .iter()
                    .rev()
                    .fold(0, |word, &byte| word << 8 | u64::from(byte));
                evaluation.resume_with_memory(Value::Generic(word))
            }
            EvaluationResult::RequiresRegister { register, .. } => {
                evaluation.resume_with_register(Value::Generic(REGISTERS[usize::from(register.0)]))
            }
            EvaluationResult::RequiresBaseType(offset) => evaluation.resume_with_base_type(TYPES[offset.0].1),
            other => panic!("{other:?}"),
        }?;
    }
}

#[test]
fn standard_operations_agree_with_gimli() {
    let (target, mut memory) = (&Target::of(Machine::Other), [0; 264]);
    Rng::with_seed(0).fill(&mut memory);
    let state = &State {
        registers: (0..).zip(REGISTERS).map(|(index, bits)| (format!("reg{index}"), Contents::One(bits))).collect(),
        memory: vec![Block { space: Space::Global, address: 0, bytes: memory[..].into() }],
        ..State::default()
    };
    let mut valued = 0;
    for seed in 0..5000 {
        let text = generate(&mut Rng::with_seed(seed));
        let bytes = assemble(&text, target).unwrap();
        let place = evaluate(&bytes, Evaluation { context: &Types, ..Evaluation::new(target, state) }, &mut ());
        let ours = place.read(64, state, target).ok().map(|bits| bits as u64);
        assert_eq!(ours, with_gimli(&bytes, &memory).ok(), "seed {seed}: {text}");
        valued += u32::from(ours.is_some());
    }
    assert!(valued > 3000, "{valued}");
}
