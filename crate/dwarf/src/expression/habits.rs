//! What compilers mean where they do not mean what the standard says.
//!
//! clang appends `litN, swap, xderef` to a location to name its space, and nothing is loaded. That also turns its
//! `regx R` into `bregx R+0`. Neither clang nor ptxas selects the lane of a vector register.
#![allow(non_upper_case_globals, reason = "gimli's constants are matched by their DWARF names")]

use gimli::constants::*;

use super::op::{ASPACE_BREGX, FORM_ASPACE_ADDRESS, Op, decode};
use crate::{Machine, Missing, Register, Space, Target};

/// clang's three operations as one. Its operand is the space's number.
pub const TAG: DwOp = DwOp(0);
/// The current lane of a vector register.
pub const LANE: DwOp = DwOp(1);
/// An `addr` that was never filled in, because the back end lays out local memory after the debug information.
pub const UNRECORDED: DwOp = DwOp(2);
/// Stack memory at a frame pointer plus an offset.
pub const FRAME_ADDRESS: DwOp = DwOp(4);
/// A constant that clang left without its `stack_value`.
pub const CONSTANT_PIECE: DwOp = DwOp(5);

fn is_tag(ops: &[Op]) -> bool {
    matches!(ops, [Op { code: DW_OP_constu, .. }, Op { code: DW_OP_swap, .. }, Op { code: DW_OP_xderef, .. }, ..])
}

/// The operations of `expression` as its producer means them, each in its general form.
///
/// The codes above, which DWARF reserves, stand for the habits.
pub fn meaning<'a>(expression: &'a [u8], target: &Target) -> Result<Vec<Op<'a>>, Missing> {
    let mut ops = Vec::new();
    for op in decode(expression, target) {
        ops.push(op?.general());
        if let Some(at) = ops.len().checked_sub(3).filter(|&at| target.xderef_is_tag && is_tag(&ops[at..])) {
            (ops[at].code, ops[at].bytes.end) = (TAG, ops[at + 2].bytes.end);
            ops.truncate(at + 1);
        }
    }
    let selects_lanes = ops.iter().any(Op::is_vendor);
    for piece in ops.split_inclusive_mut(|op| op.piece_bits().is_some()) {
        let is_piece = piece.last().is_some_and(|op| op.piece_bits().is_some());
        let length = piece.len() - usize::from(is_piece);
        let tag = piece.iter().find(|op| op.code == TAG).map(|op| target.numbering.space(op.operands[0]));
        let Some(first) = piece[..length].first_mut() else { continue };
        let (register, offset) = (Register(first.operands[0]), first.operands[1]);
        let is_amdgpu = target.machine == Machine::Amdgpu;
        first.code = match first.code {
            DW_OP_bregx if register.points_to_frame(target) && (target.xderef_is_tag || !is_amdgpu) => FRAME_ADDRESS,
            DW_OP_bregx if tag.is_some() && offset == 0 && length == 2 => DW_OP_regx,
            DW_OP_addr | DW_OP_addrx if is_amdgpu && matches!(tag, Some(Space::Local | Space::Region)) => UNRECORDED,
            DW_OP_constu if target.machine == Machine::Nvptx && is_piece && length == 1 => CONSTANT_PIECE,
            code => code,
        };
        if first.code == DW_OP_regx && register.is_vector(target) && !selects_lanes {
            first.code = LANE;
        }
    }
    Ok(ops)
}

/// The first constant that `expression` uses as the number of a space, whatever is meant by it.
pub fn storage_number(expression: &[u8], target: &Target) -> Option<u64> {
    // The last three operations, and the constant of each that is one.
    let mut recent = [(DW_OP_nop, None); 3];
    decode(expression, target).map_while(Result::ok).map(Op::general).find_map(|op| {
        let [_, older, old] = recent;
        recent = [older, old, (op.code, (op.code == DW_OP_constu).then_some(op.operands[0]))];
        match (old.0, op.code) {
            (DW_OP_swap, DW_OP_xderef) | (DW_OP_constu, DW_OP_xderef | DW_OP_xderef_size | DW_OP_xderef_type) => {
                older.1
            }
            (_, FORM_ASPACE_ADDRESS | ASPACE_BREGX) => old.1,
            _ => None,
        }
    })
}
