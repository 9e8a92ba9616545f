//! One plain sentence for each step of the stack machine.
#![allow(non_upper_case_globals, reason = "gimli's constants are matched by their DWARF names")]

use gimli::constants::*;

use super::Entry;
use super::habits::{CONSTANT_PIECE, FRAME_ADDRESS, LANE, TAG, UNRECORDED};
use super::op::*;
use crate::place::size_in_words;
use crate::{Place, Register, Target};

/// What `op` did to leave `stack`.
pub fn sentence(op: &Op, stack: &[Entry], loaded: Option<&Place>, target: &Target) -> String {
    let top = stack.last().map(|entry| entry.describe(target)).unwrap_or_default();
    let ([first, second], register) = (op.operands, Register(op.operands[0]).name(target));
    if let Some(place) = loaded {
        return format!("Load from {}, and push what is there: {top}.", place.describe(target));
    }
    match op.code {
        DW_OP_nop => "Do nothing.".to_owned(),
        DW_OP_constu | DW_OP_constx | DW_OP_const_type => format!("Push {top}."),
        DW_OP_addr | DW_OP_addrx => format!("Push the address {top}."),
        UNRECORDED => format!("The file does not record this address. The state says {top}."),
        TAG => {
            let space = target.space_name(target.numbering.space(first));
            format!("clang's tag loads nothing: it names space {first}, {space}. The variable is in {top}.")
        }
        DW_OP_regx | LANE => format!("The value is in {top}."),
        DW_OP_bregx => format!("Push {register}{:+}, which is {top}.", second as i64),
        FRAME_ADDRESS | ASPACE_BREGX => format!("{register}{:+} is the address {top}.", second as i64),
        DW_OP_fbreg => format!("The frame base{:+} is the address {top}.", first as i64),
        FORM_ASPACE_ADDRESS => format!("Join the address and its space: {top}."),
        PUSH_LANE => format!("Push the lane's number, {top}."),
        OFFSET | OFFSET_UCONST | BIT_OFFSET => format!("Move the place to {top}."),
        DW_OP_stack_value | CONSTANT_PIECE | DW_OP_implicit_value => {
            format!("This is no address: the variable has {top}.")
        }
        DW_OP_implicit_pointer => {
            "The pointer does not exist, but another entry describes what it points to.".to_owned()
        }
        DW_OP_swap => "Exchange the top two entries.".to_owned(),
        DW_OP_rot => "Move the top entry down by two.".to_owned(),
        DW_OP_drop => "Drop the top entry.".to_owned(),
        DW_OP_dup | DW_OP_over | DW_OP_pick => format!("Push a copy of {top}."),
        DW_OP_skip => format!("Skip {} bytes.", first as i64),
        DW_OP_bra => format!("Pop a number, and skip {} bytes unless it is 0.", first as i64),
        _ => match op.piece_bits() {
            Some(bits) => format!("That is where the next {} of the variable are.", size_in_words(bits)),
            None => format!("The result is {top}."),
        },
    }
}
