//! The verifier's types, and the `StackMapTable` that lists them at each jump target (JVMS 4.7.4).

use super::pool::Pool;
use crate::tree::Type;

/// What the verifier knows about a value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    /// A local that may not be read.
    Top,
    Int,
    Float,
    Double,
    Long,
    Null,
    UninitializedThis,
    Object(Type),
    /// With the bci of its `new`.
    Uninitialized(u16),
}

impl Value {
    /// `None` for `void`.
    pub fn of(ty: &Type) -> Option<Value> {
        Some(match ty {
            Type::Void => return None,
            Type::Long => Value::Long,
            Type::Float => Value::Float,
            Type::Double => Value::Double,
            Type::Null => Value::Null,
            Type::Class(_) | Type::Array(_) => Value::Object(ty.clone()),
            _ => Value::Int,
        })
    }

    pub fn width(&self) -> usize {
        if matches!(self, Value::Long | Value::Double) { 2 } else { 1 }
    }

    /// How far its opcode is from the `int` one in a family such as `iload`, `lload`, `fload`, `dload`, `aload`.
    pub fn family_offset(&self) -> u8 {
        match self {
            Value::Int => 0,
            Value::Long => 1,
            Value::Float => 2,
            Value::Double => 3,
            _ => 4,
        }
    }

    fn write(&self, out: &mut Vec<u8>, pool: &mut Pool) {
        let (tag, operand) = match self {
            Value::Top => (0, None),
            Value::Int => (1, None),
            Value::Float => (2, None),
            Value::Double => (3, None),
            Value::Long => (4, None),
            Value::Null => (5, None),
            Value::UninitializedThis => (6, None),
            Value::Object(ty) => (7, Some(pool.class(ty).0)),
            Value::Uninitialized(bci) => (8, Some(*bci)),
        };
        out.push(tag);
        out.extend(operand.into_iter().flat_map(u16::to_be_bytes));
    }
}

/// The types at one instruction. A `long` or a `double` is one entry.
pub struct Frame {
    pub bci: usize,
    pub locals: Vec<Value>,
    pub stack: Vec<Value>,
}

const SAME_LOCALS_ONE_ITEM: u8 = 64;
const SAME_LOCALS_ONE_ITEM_EXTENDED: u8 = 247;
/// The tags of the frames that drop or add up to three locals are on either side of this one.
const SAME_EXTENDED: u8 = 251;
const FULL: u8 = 255;

/// The body of the attribute, with each frame in its shortest form. The first frame is the method's entry.
pub fn encode(frames: &[Frame], pool: &mut Pool) -> Vec<u8> {
    if frames.len() < 2 {
        return Vec::new();
    }
    let mut out = (frames.len() as u16 - 1).to_be_bytes().to_vec();
    for (index, (before, frame)) in frames.iter().zip(&frames[1..]).enumerate() {
        let delta = (frame.bci - before.bci - usize::from(index > 0)) as u16;
        let shared = before.locals.len().min(frame.locals.len());
        let growth = frame.locals.len() as isize - before.locals.len() as isize;
        let is_related = before.locals[..shared] == frame.locals[..shared];
        let tag = match (frame.stack.len(), growth) {
            _ if !is_related => FULL,
            (0, 0) if delta < 64 => delta as u8,
            (1, 0) if delta < 64 => SAME_LOCALS_ONE_ITEM + delta as u8,
            (1, 0) => SAME_LOCALS_ONE_ITEM_EXTENDED,
            (0, -3..=3) => SAME_EXTENDED.wrapping_add_signed(growth as i8),
            _ => FULL,
        };
        out.push(tag);
        if tag >= SAME_LOCALS_ONE_ITEM_EXTENDED {
            out.extend(delta.to_be_bytes());
        }
        for values in [&frame.locals[if tag == FULL { 0 } else { shared }..], &frame.stack] {
            if tag == FULL {
                out.extend((values.len() as u16).to_be_bytes());
            }
            values.iter().for_each(|value| value.write(&mut out, pool));
        }
    }
    out
}
