//! Floating-point arithmetic, and conversions of numbers and characters.

use std::str::FromStr;

use bytecode::java_number_text;

use super::{Call, Native, Reply, object, value};
use crate::error::exception;
use crate::{Result, Value};

pub(super) fn find(class: &str, name: &str, descriptor: &str) -> Option<Native> {
    Some(match (class, name) {
        ("Math", "sqrt") => |call| value(Value::Double(call.double(0).sqrt())),
        ("Math", "floor") => |call| value(Value::Double(call.double(0).floor())),
        ("Math", "ceil") => |call| value(Value::Double(call.double(0).ceil())),
        ("Math", "rint") => |call| value(Value::Double(call.double(0).round_ties_even())),
        ("Math", "fma") if descriptor.ends_with('F') => {
            |call| value(Value::Float(call.float(0).mul_add(call.float(1), call.float(2))))
        }
        ("Math", "fma") => |call| value(Value::Double(call.double(0).mul_add(call.double(2), call.double(4)))),
        ("Float", "floatToRawIntBits" | "intBitsToFloat") | ("Double", "doubleToRawLongBits" | "longBitsToDouble") => {
            |call| Ok(Reply::Value(call.bits(0)))
        }
        ("Float", "toString") => |call| call.reply_text(&java_number_text(call.float(0))),
        ("Double", "toString") => |call| call.reply_text(&java_number_text(call.double(0))),
        ("VM", "parseFloat") => |call| value(Value::Float(parse(call)?)),
        ("VM", "parseDouble") => |call| value(Value::Double(parse(call)?)),
        ("VM", "charFlags") => |call| {
            let flags = |c: char| {
                i32::from(c.is_alphabetic()) | i32::from(c.is_lowercase()) << 1 | i32::from(c.is_uppercase()) << 2
            };
            value(Value::Int(char::from_u32(call.int(0) as u32).map_or(0, flags)))
        },
        ("VM", "toUpperCase") => |call| change_case(call, str::to_uppercase),
        ("VM", "toLowerCase") => |call| change_case(call, str::to_lowercase),
        _ => return None,
    })
}

fn parse<F: FromStr>(call: &Call) -> Result<F> {
    let text = String::from_utf16_lossy(&call.units(0)?);
    text.parse().map_err(|_| exception!(NumberFormatException, "For input string: \"{text}\""))
}

/// Converts the text between lone surrogates, which stay as they are.
fn change_case(call: &mut Call, convert: fn(&str) -> String) -> Result<Reply> {
    let (mut units, mut run) = (Vec::new(), String::new());
    for decoded in char::decode_utf16(call.units(0)?) {
        match decoded {
            Ok(c) => run.push(c),
            Err(lone) => {
                units.extend(convert(&std::mem::take(&mut run)).encode_utf16().chain([lone.unpaired_surrogate()]))
            }
        }
    }
    units.extend(convert(&run).encode_utf16());
    object(call.vm.new_string(&units)?)
}
