//! Expressions as text: `constu 0x40, lit3, LLVM_form_aspace_address`.
#![allow(non_upper_case_globals, reason = "gimli's constants are matched by their DWARF names")]

use std::ops::Range;

use gimli::constants::DwOp;
use gimli::write::{EndianVec, Writer};

use super::op::{Form, LLVM_USER, Op, VENDOR, decode, forms};
use crate::{Error, Register, Target, parse_number};

fn name(code: DwOp) -> String {
    match VENDOR[1..].iter().find(|(known, _)| *known == code) {
        Some((_, name)) => format!("LLVM_{name}"),
        None => code.static_string().unwrap_or_default().replace("DW_OP_", ""),
    }
}

fn text_of(op: &Op, target: &Target) -> String {
    let mut text = name(op.code);
    for (form, value) in forms(op.code, target).into_iter().flatten().flatten().zip(op.operands) {
        text += &match form {
            Form::Register => format!(" {}", Register(value).name(target)),
            Form::Signed(_) | Form::Sleb => format!(" {}", value as i64),
            Form::Block { .. } => op.block.iter().map(|byte| format!(" {byte:#04x}")).collect(),
            _ if value < 16 => format!(" {value}"),
            _ => format!(" {value:#x}"),
        };
    }
    text
}

/// Each operation's bytes and text. Bytes that cannot be decoded are the last item, with the reason as their text.
pub fn operations(expression: &[u8], target: &Target) -> Vec<(Range<usize>, String)> {
    let mut end = 0;
    let spell = |op: Result<Op, _>| match op {
        Ok(op) => {
            end = op.bytes.end;
            (op.bytes.clone(), text_of(&op, target))
        }
        Err(why) => (end..expression.len(), format!("<{why}>")),
    };
    decode(expression, target).map(spell).collect()
}

/// The text that [`assemble`] reads.
pub fn disassemble(expression: &[u8], target: &Target) -> String {
    operations(expression, target).into_iter().map(|(_, text)| text).collect::<Vec<_>>().join(", ")
}

/// Encodes operations that commas, semicolons or lines separate. Names may start with `DW_OP_`, as in
/// llvm-dwarfdump's output. Text that is only pairs of hex digits is taken as the bytes themselves.
pub fn assemble(text: &str, target: &Target) -> Result<Vec<u8>, Error> {
    let text = text.trim_start_matches('\u{feff}');
    let byte = |word: &str| u8::from_str_radix(word, 16).ok().filter(|_| word.len() == 2);
    if let Some(bytes) = text.split_whitespace().map(byte).collect() {
        return Ok(bytes);
    }
    let mut out = EndianVec::new(gimli::LittleEndian);
    let items = text.split([',', ';', '\n']).map(str::trim).filter(|item| !item.is_empty());
    for (place, item) in (1..).zip(items) {
        assemble_one(item, &mut out, target)
            .map_err(|problem| Error::Text(format!("operation {place}, {item:?}: {problem}")))?;
    }
    Ok(out.into_vec())
}

type Problem = Box<dyn std::error::Error>;

fn assemble_one(item: &str, out: &mut impl Writer, target: &Target) -> Result<(), Problem> {
    let item = item.replace("DW_OP_", "").replace("LLVM_user", "").replace('+', " ").replace('-', " -");
    let mut words = item.split_whitespace();
    let wanted = words.next().unwrap_or_default().trim_start_matches("LLVM_");
    let is_wanted = |&code: &DwOp| name(code).trim_start_matches("LLVM_") == wanted;
    let known = (0..=u8::MAX).map(DwOp).filter(is_wanted).find_map(|code| Some((code, forms(code, target)?)));
    let (code, forms) = known.ok_or("there is no such operation")?;
    match (2..).zip(&VENDOR[1..]).find(|(_, (known, _))| *known == code) {
        Some((sub_opcode, _)) => out.write(&[LLVM_USER.0, sub_opcode])?,
        None => out.write_u8(code.0)?,
    }
    for form in forms.into_iter().flatten() {
        if let Form::Block { has_uleb_length } = form {
            let byte =
                |word| Ok::<u8, Problem>(parse_number(word)?.try_into().map_err(|_| "a block is made of bytes")?);
            let block = words.by_ref().map(byte).collect::<Result<Vec<u8>, _>>()?;
            if has_uleb_length {
                out.write_uleb128(block.len() as u64)
            } else {
                out.write_udata(block.len() as u64, 1)
            }?;
            out.write(&block)?;
            continue;
        }
        let word = words.next().ok_or("an operand is missing")?;
        let register = Register::named(word, target).filter(|_| form == Form::Register);
        let value = register.map_or_else(|| parse_number(word), |register| Ok(register.0))?;
        let written = match form {
            Form::Unsigned(size) => out.write_udata(value, size),
            Form::Signed(size) => out.write_sdata(value as i64, size),
            Form::Sleb => out.write_sleb128(value as i64),
            _ => out.write_uleb128(value),
        };
        written.map_err(|_| format!("{word} does not fit the operand"))?;
    }
    words.next().map_or(Ok(()), |word| Err(format!("{word:?} is one operand too many; is a comma missing?").into()))
}
