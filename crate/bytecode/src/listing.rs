//! A method's instructions as `javap -c` spells them, with constants written out in place of their numbers.

use std::fmt;

use crate::{Bci, ClassFile, Code, Constant, Insn, PoolIndex, opcode};

/// One instruction of a listing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ListingLine {
    pub bci: Bci,
    /// The source line.
    pub line: Option<u16>,
    pub mnemonic: String,
    /// Empty if it has none.
    pub operands: String,
}

impl fmt::Display for ListingLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let space = if self.operands.is_empty() { "" } else { " " };
        write!(f, "{}: {}{space}{}", self.bci, self.mnemonic, self.operands)
    }
}

/// Lists `code`, which belongs to a method of `class`.
pub fn listing(class: &ClassFile, code: &Code) -> Vec<ListingLine> {
    let list = |(bci, insn, next): (Bci, Insn, Bci)| {
        let mnemonic = match code.bytes[bci.index()..] {
            [opcode::WIDE, widened, ..] => opcode::mnemonic(widened) + "_w",
            _ => opcode::mnemonic(code.bytes[bci.index()]),
        };
        let operands = if next.0 - bci.0 == 1 { String::new() } else { operands(class, &insn) };
        ListingLine { bci, line: code.line_at(bci), mnemonic, operands }
    };
    code.instructions().map(list).collect()
}

fn operands(class: &ClassFile, insn: &Insn) -> String {
    use Insn::*;
    match insn {
        Int(value) => value.to_string(),
        Load(_, slot) | Store(_, slot) => slot.to_string(),
        Increment { slot, by } => format!("{slot}, {by}"),
        IfZero { target, .. } | IfCompare { target, .. } | Goto(target) => target.to_string(),
        Switch { cases, default } => {
            let cases: String = cases.iter().map(|(key, target)| format!("{key}: {target}, ")).collect();
            format!("{{ {cases}default: {default} }}")
        }
        NewArray(element) => element.name().to_owned(),
        NewMultiArray { class: array, dimensions } => format!("{}, {dimensions}", constant(class, *array)),
        Ldc(index)
        | GetStatic(index)
        | PutStatic(index)
        | GetField(index)
        | PutField(index)
        | Invoke(_, index)
        | InvokeDynamic(index)
        | New(index)
        | NewRefArray(index)
        | CheckCast(index)
        | InstanceOf(index) => constant(class, *index),
        _ => String::new(),
    }
}

fn constant(class: &ClassFile, index: PoolIndex) -> String {
    let pool = &class.pool;
    let text = match pool.get(index) {
        Constant::Integer(value) => Ok(value.to_string()),
        Constant::Long(value) => Ok(format!("{value}L")),
        Constant::Float(bits) => Ok(format!("{:?}f", f32::from_bits(*bits))),
        Constant::Double(bits) => Ok(format!("{:?}", f64::from_bits(*bits))),
        Constant::String(_) => pool.string(index).map(|units| format!("{:?}", String::from_utf16_lossy(&units))),
        Constant::Class(_) => pool.class(index).map(ToString::to_string),
        Constant::MethodType(_) => pool.method_type(index).map(ToString::to_string),
        Constant::Member { .. } => pool.member(index).map(|member| {
            let holder = if *member.class == class.name { String::new() } else { format!("{}.", member.class) };
            format!("{holder}{}:{}", member.name, member.descriptor)
        }),
        _ => pool.dynamic(index).map(|site| format!("{}:{}", site.name, site.descriptor)),
    };
    text.unwrap_or_else(|_| index.to_string())
}
