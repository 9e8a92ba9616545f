//! Every computation, on every pair of edge values, gives the bits that a real JVM gives.

use std::fs;

use device::Dispatch;
use hsail::{Address, BinaryOp, Condition, Inst, InstId, Kernel, Reg, RegClass, Type, UnaryOp};

use crate::forms::{computations, edges, register};
use crate::{binary, devices, element, run};

const PAIRS: usize = 64 * 64;
/// The types that have a table of 64 values at the start of memory.
const TABLES: [Type; 3] = [Type::S64, Type::F32, Type::F64];
const RESULTS: usize = TABLES.len() * 64 * 8;

/// Operand `index` in Java, where `v` holds the bits of both operands from each table.
fn java_operand(ty: Type, index: usize) -> String {
    match ty {
        Type::B1 => format!("((v[{index}] & 1) != 0)"),
        Type::S8 => format!("(byte) v[{index}]"),
        Type::U8 => format!("((int) v[{index}] & 255)"),
        Type::S16 => format!("(short) v[{index}]"),
        Type::U16 => format!("(char) v[{index}]"),
        Type::S32 | Type::U32 => format!("(int) v[{index}]"),
        Type::S64 | Type::U64 => format!("v[{index}]"),
        Type::F32 => format!("Float.intBitsToFloat((int) v[2 + {index}])"),
        Type::F64 => format!("Double.longBitsToDouble(v[4 + {index}])"),
    }
}

/// The Java for an instruction, and the type of its result.
fn java(inst: &Inst) -> (String, Type) {
    let (_, ty) =
        inst.sources().last().filter(|_| matches!(inst, Inst::Cmov { .. })).or(inst.sources().next()).unwrap();
    let class = if ty.size() == 8 { "Long" } else { "Integer" };
    let is_unsigned = ty.is_word() && !ty.is_signed();
    let (text, result) = match *inst {
        Inst::Mov { .. } => ("#a", ty),
        Inst::Mad { .. } => (if ty.is_float() { "Math.fma(#a, #b, #a)" } else { "#a * #b + #a" }, ty),
        Inst::Cmov { .. } => ("(v[0] & 1) != 0 ? #a : #b", ty),
        Inst::Unary { op, .. } => (java_unary(op, ty), if op.counts_bits() { Type::U32 } else { ty }),
        Inst::Binary { op, .. } => (java_binary(op, ty, is_unsigned), ty),
        Inst::Cmp { condition, .. } => (java_comparison(condition), Type::B1),
        Inst::Cvt { to, from: Type::B1, .. } => ("#a ? 1 : 0", to),
        Inst::Cvt { to, from: Type::U32, .. } => ("Integer.toUnsignedLong(#a)", to),
        Inst::Cvt { to, .. } => ("#a", to),
        _ => unreachable!(),
    };
    let [mut a, mut b] = [0, 1].map(|index| java_operand(ty, index));
    if is_unsigned && result == Type::B1 {
        (a, b) = (format!("#T.compareUnsigned({a}, {b})"), "0".to_owned());
    }
    (text.replace("#a", &a).replace("#b", &b).replace("#T", class), result)
}

fn java_unary(op: UnaryOp, ty: Type) -> &'static str {
    match op {
        UnaryOp::Neg => "-#a",
        UnaryOp::Abs => "Math.abs(#a)",
        UnaryOp::Not if ty == Type::B1 => "!#a",
        UnaryOp::Not => "~#a",
        UnaryOp::Sqrt => "Math.sqrt(#a)",
        UnaryOp::Floor => "Math.floor(#a)",
        UnaryOp::Ceil => "Math.ceil(#a)",
        UnaryOp::Rint => "Math.rint(#a)",
        UnaryOp::PopCount => "#T.bitCount(#a)",
        UnaryOp::FirstBit => "#a == 0 ? -1 : #T.numberOfLeadingZeros(#a)",
        UnaryOp::LastBit => "#a == 0 ? -1 : #T.numberOfTrailingZeros(#a)",
    }
}

fn java_binary(op: BinaryOp, ty: Type, is_unsigned: bool) -> &'static str {
    match op {
        BinaryOp::Add => "#a + #b",
        BinaryOp::Sub => "#a - #b",
        BinaryOp::Mul => "#a * #b",
        BinaryOp::Div if ty.is_float() => "#a / #b",
        BinaryOp::Div if is_unsigned => "#b == 0 ? 0 : #T.divideUnsigned(#a, #b)",
        BinaryOp::Div => "#b == 0 ? 0 : #a / #b",
        BinaryOp::Rem if is_unsigned => "#b == 0 ? #a : #T.remainderUnsigned(#a, #b)",
        BinaryOp::Rem => "#b == 0 ? #a : #a % #b",
        BinaryOp::Min if is_unsigned => "#T.compareUnsigned(#a, #b) < 0 ? #a : #b",
        BinaryOp::Max if is_unsigned => "#T.compareUnsigned(#a, #b) > 0 ? #a : #b",
        BinaryOp::Min => "#b != #b ? #a : #a != #a || #a == #b ? #b : Math.min(#a, #b)",
        BinaryOp::Max => "#b != #b ? #a : #a != #a || #a == #b ? #b : Math.max(#a, #b)",
        BinaryOp::And => "#a & #b",
        BinaryOp::Or => "#a | #b",
        BinaryOp::Xor => "#a ^ #b",
        BinaryOp::Shl => "#a << #b",
        BinaryOp::Shr if is_unsigned => "#a >>> #b",
        BinaryOp::Shr => "#a >> #b",
    }
}

fn java_comparison(condition: Condition) -> &'static str {
    let ordered = ["#a == #b", "#a < #b || #a > #b", "#a < #b", "#a <= #b", "#a > #b", "#a >= #b"];
    let unordered = ["!(#a < #b || #a > #b)", "#a != #b", "!(#a >= #b)", "!(#a > #b)", "!(#a <= #b)", "!(#a < #b)"];
    [&ordered[..], &unordered, &["#a != #a || #b != #b", "#a == #a && #b == #b"]].concat()[condition as usize]
}

/// For each pair of operands, the bits of each instruction's result.
fn run_on_jvm(jdk: &oracle::Jdk, insts: &[Inst], tables: &[u8]) -> Vec<u64> {
    let statements = insts.iter().map(java).map(|(value, ty)| match ty {
        Type::B1 => format!("out.writeLong(({value}) ? 1 : 0);\n"),
        Type::F32 => format!("out.writeLong(Float.floatToIntBits((float) ({value})) & 0xffffffffL);\n"),
        Type::F64 => format!("out.writeLong(Double.doubleToLongBits((double) ({value})));\n"),
        Type::S64 | Type::U64 => format!("out.writeLong((long) ({value}));\n"),
        _ => format!("out.writeLong((int) ({value}) & 0xffffffffL);\n"),
    });
    let folder = tempfile::tempdir().unwrap();
    let source = include_str!("Arithmetic.java").replace("// STATEMENTS", &statements.collect::<String>());
    fs::write(folder.path().join("Arithmetic.java"), source).unwrap();
    fs::write(folder.path().join("tables"), tables).unwrap();
    oracle::stdout_of(jdk.command("java").args(["-XX:TieredStopAtLevel=1", "Arithmetic.java"]).current_dir(&folder));
    let results = fs::read(folder.path().join("results")).unwrap();
    results.as_chunks().0.iter().map(|&word| u64::from_be_bytes(word)).collect()
}

/// Work-item n takes the values `n % 64` and `(n / 64 + n * skew) % 64`, and stores its results in their row.
fn kernel_of(insts: &[Inst]) -> (Kernel, Vec<InstId>) {
    let mut kernel = Kernel::default();
    let (first, second, row, scratch) = (Reg::s(10), Reg::s(11), Reg::s(12), Reg::d(10));
    for (name, dst) in [("base", first), ("skew", second)] {
        let kernarg = kernel.add_kernarg(name, Type::U32);
        kernel.push(Inst::LoadKernarg { dst, kernarg });
    }
    let mad = |dst, a: Reg, b, c: Reg| Inst::Mad { ty: Type::U32, dst, a: a.into(), b, c: c.into() };
    for inst in [
        Inst::WorkItemId { dst: row },
        binary(BinaryOp::Add, Type::U32, first, first, row),
        binary(BinaryOp::Shr, Type::U32, row, first, 6),
        mad(second, second, first.into(), row),
        binary(BinaryOp::And, Type::U32, first, first, 63),
        binary(BinaryOp::And, Type::U32, second, second, 63),
        mad(row, second, 64.into(), first),
    ] {
        kernel.push(inst);
    }
    for (table, ty) in (0..).zip([[Type::S32, Type::S64], [Type::F32; 2], [Type::F64; 2]]) {
        for (index, position) in [(0, first), (1, second)] {
            let address = element(&mut kernel, scratch, position, 8, table * 64 * 8);
            kernel.push(Inst::Load { ty: ty[0], dst: operand(ty[0], index), address });
            kernel.push(Inst::Load { ty: ty[1], dst: operand(ty[1], index), address });
        }
    }
    for index in 0..2 {
        kernel.push(binary(BinaryOp::And, Type::U32, first, Reg::s(index), 1));
        kernel.push(Inst::Cmp {
            condition: Condition::Ne,
            ty: Type::U32,
            dst: Reg::c(index),
            a: first.into(),
            b: 0.into(),
        });
    }
    element(&mut kernel, scratch, row, 8 * insts.len() as u64, 0);
    let mut ids = vec![];
    for (column, inst) in insts.iter().enumerate() {
        ids.push(kernel.push(inst.clone()));
        let mut result = inst.destination().unwrap();
        if result.class == RegClass::C {
            kernel.push(Inst::Cvt { to: Type::U32, from: Type::B1, dst: first, src: result.into() });
            result = first;
        }
        let address = Address::at(scratch, (RESULTS + 8 * column) as i64);
        kernel.push(Inst::Store { ty: result.unsigned_type(), src: result.into(), address });
    }
    kernel.push(Inst::Ret);
    (kernel, ids)
}

fn operand(ty: Type, index: u16) -> Reg {
    register(ty, if ty.is_float() { 4 + index } else { index })
}

/// Java has one NaN.
fn canonical(bits: u64, ty: Type) -> u64 {
    match ty {
        Type::F32 if f32::from_bits(bits as u32).is_nan() => 0x7fc0_0000,
        Type::F64 if f64::from_bits(bits).is_nan() => 0x7ff8 << 48,
        _ => bits,
    }
}

#[test]
fn every_computation_agrees_with_the_jvm() {
    let Some(jdk) = oracle::jdk(17) else { return };
    let insts = computations(|ty| register(ty, 2), |ty, index| operand(ty, index).into());
    let types: Vec<Type> = insts.iter().map(|inst| java(inst).1).collect();
    let tables: Vec<u8> = TABLES.into_iter().flat_map(edges).flat_map(u64::to_le_bytes).collect();
    let expected = run_on_jvm(&jdk, &insts, &tables);
    assert_eq!(expected.len(), PAIRS * insts.len());
    let (kernel, ids) = kernel_of(&insts);
    for mut device in devices() {
        let mut loaded = device.load(&kernel).unwrap();
        // The simulator has other code for operands that are the same in all lanes: none, the second, then both.
        for (skew, grid) in [(1, PAIRS), (0, PAIRS), (0, 1)] {
            if grid == 1 && device.name() != "simulator" {
                continue;
            }
            let mut memory = tables.clone();
            memory.resize(RESULTS + 8 * expected.len(), 0);
            for base in (0..PAIRS).step_by(grid) {
                let dispatch = Dispatch { kernargs: &[base as u64, skew], grid: grid as u32, watchdog: None };
                run(&mut *loaded, dispatch, &mut memory).unwrap();
            }
            for (at, (&found, &expected)) in memory[RESULTS..].as_chunks().0.iter().zip(&expected).enumerate() {
                let (pair, column) = (at / insts.len(), at % insts.len());
                let found = canonical(u64::from_le_bytes(found), types[column]);
                assert!(
                    found == expected,
                    "{}: {} of edge values {} and {} is {found:#x}, not {expected:#x} (skew {skew}, grid {grid})",
                    device.name(),
                    kernel.text().inst(ids[column]),
                    pair % 64,
                    pair / 64,
                );
            }
        }
    }
}
