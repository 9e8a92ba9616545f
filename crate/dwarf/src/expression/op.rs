//! The encoding of operations.
#![allow(non_upper_case_globals, reason = "gimli's constants are matched by their DWARF names")]

use std::ops::Range;

use gimli::constants::*;
use gimli::{EndianSlice, LittleEndian, Reader};

use crate::{Missing, Target};

/// Followed by a sub-opcode, this is how LLVM encodes AMD's operations.
pub const LLVM_USER: DwOp = DwOp(0xe9);
pub const FORM_ASPACE_ADDRESS_SUB_OPCODE: DwOp = DwOp(2);

// Here each of them goes by the one-byte code that it had before.
pub const FORM_ASPACE_ADDRESS: DwOp = DwOp(0xe1);
pub const PUSH_LANE: DwOp = DwOp(0xe2);
pub const OFFSET: DwOp = DwOp(0xe3);
pub const OFFSET_UCONST: DwOp = DwOp(0xe4);
pub const BIT_OFFSET: DwOp = DwOp(0xe5);
pub const CALL_FRAME_ENTRY_REG: DwOp = DwOp(0xe6);
pub const UNDEFINED: DwOp = DwOp(0xe7);
pub const ASPACE_BREGX: DwOp = DwOp(0xe8);
pub const PIECE_END: DwOp = DwOp(0xea);
pub const EXTEND: DwOp = DwOp(0xeb);
pub const SELECT_BIT_PIECE: DwOp = DwOp(0xec);

/// AMD's operations, from sub-opcode 1 on.
pub const VENDOR: [(DwOp, &str); 12] = [
    (DW_OP_nop, "nop"),
    (FORM_ASPACE_ADDRESS, "form_aspace_address"),
    (PUSH_LANE, "push_lane"),
    (OFFSET, "offset"),
    (OFFSET_UCONST, "offset_uconst"),
    (BIT_OFFSET, "bit_offset"),
    (CALL_FRAME_ENTRY_REG, "call_frame_entry_reg"),
    (UNDEFINED, "undefined"),
    (ASPACE_BREGX, "aspace_bregx"),
    (PIECE_END, "piece_end"),
    (EXTEND, "extend"),
    (SELECT_BIT_PIECE, "select_bit_piece"),
];

/// How an operand is encoded.
#[derive(Copy, Clone, Debug, PartialEq, Eq)]
pub enum Form {
    /// This many bytes.
    Unsigned(u8),
    Signed(u8),
    Uleb,
    Sleb,
    /// A ULEB that is a register's number.
    Register,
    /// A length, as a ULEB or as one byte, and that many bytes.
    Block {
        has_uleb_length: bool,
    },
}

/// The operands that `code` takes; `None` if it is unknown.
pub fn forms(code: DwOp, target: &Target) -> Option<[Option<Form>; 2]> {
    use Form::*;
    let (one, two) = (|form| [Some(form), None], |first, second| [Some(first), Some(second)]);
    Some(match code {
        DW_OP_addr => one(Unsigned(target.address_size)),
        DW_OP_const1u | DW_OP_pick | DW_OP_deref_size | DW_OP_xderef_size => one(Unsigned(1)),
        DW_OP_const2u | DW_OP_call2 => one(Unsigned(2)),
        DW_OP_const4u | DW_OP_call4 => one(Unsigned(4)),
        DW_OP_const8u => one(Unsigned(8)),
        DW_OP_const1s => one(Signed(1)),
        DW_OP_const2s | DW_OP_bra | DW_OP_skip => one(Signed(2)),
        DW_OP_const4s => one(Signed(4)),
        DW_OP_const8s => one(Signed(8)),
        DW_OP_constu | DW_OP_plus_uconst | DW_OP_piece | DW_OP_addrx | DW_OP_constx | DW_OP_convert => one(Uleb),
        DW_OP_reinterpret | DW_OP_GNU_addr_index | OFFSET_UCONST => one(Uleb),
        DW_OP_consts | DW_OP_fbreg | DwOp(0x70..=0x8f) => one(Sleb),
        DW_OP_regx | CALL_FRAME_ENTRY_REG => one(Register),
        DW_OP_bregx | ASPACE_BREGX => two(Register, Sleb),
        DW_OP_regval_type => two(Register, Uleb),
        DW_OP_bit_piece | EXTEND | SELECT_BIT_PIECE => two(Uleb, Uleb),
        DW_OP_deref_type | DW_OP_xderef_type => two(Unsigned(1), Uleb),
        DW_OP_call_ref => one(Unsigned(target.offset_size)),
        DW_OP_implicit_pointer => two(Unsigned(target.offset_size), Sleb),
        DW_OP_implicit_value | DW_OP_entry_value | DW_OP_GNU_entry_value => one(Block { has_uleb_length: true }),
        DW_OP_const_type => two(Uleb, Block { has_uleb_length: false }),
        DW_OP_deref | DwOp(0x12..=0x6f) | DW_OP_nop | DW_OP_push_object_address | DW_OP_form_tls_address => [None; 2],
        DW_OP_call_frame_cfa | DW_OP_stack_value | DW_OP_GNU_push_tls_address => [None; 2],
        FORM_ASPACE_ADDRESS | PUSH_LANE | OFFSET | BIT_OFFSET | UNDEFINED | PIECE_END => [None; 2],
        _ => return None,
    })
}

/// One operation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Op<'a> {
    pub code: DwOp,
    /// Signed ones are sign-extended.
    pub operands: [u64; 2],
    pub block: &'a [u8],
    /// Where it is in its expression.
    pub bytes: Range<usize>,
}

/// The operations of `expression`. One that cannot be decoded ends them, for its length is unknown.
pub fn decode<'a>(expression: &'a [u8], target: &Target) -> impl Iterator<Item = Result<Op<'a>, Missing>> {
    let mut input = EndianSlice::new(expression, LittleEndian);
    std::iter::from_fn(move || {
        let (start, code) = (expression.len() - input.len(), DwOp(input.read_u8().ok()?));
        Some(match decode_one(code, &mut input, target) {
            Ok(Some(op)) => Ok(Op { bytes: start..expression.len() - input.len(), ..op }),
            failure => {
                input.empty();
                let problem = if failure.is_ok() { "is unknown" } else { "has damaged operands" };
                Err(Missing::invalid(format_args!("operation {:#04x} at byte {start} {problem}", code.0)))
            }
        })
    })
}

fn decode_one<'a>(
    mut code: DwOp,
    input: &mut EndianSlice<'a, LittleEndian>,
    target: &Target,
) -> gimli::Result<Option<Op<'a>>> {
    if code == LLVM_USER {
        let Some(&(known, _)) = VENDOR.get(usize::from(input.read_uleb128_u16()?).wrapping_sub(1)) else {
            return Ok(None);
        };
        code = known;
    }
    let Some(forms) = forms(code, target) else { return Ok(None) };
    let mut op = Op { code, operands: [0; 2], block: &[], bytes: 0..0 };
    for (operand, form) in op.operands.iter_mut().zip(forms.into_iter().flatten()) {
        *operand = match form {
            Form::Unsigned(size) => input.read_uint(size.into())?,
            Form::Signed(size) => ((input.read_uint(size.into())? << (64 - 8 * size)) as i64 >> (64 - 8 * size)) as u64,
            Form::Uleb | Form::Register => input.read_uleb128()?,
            Form::Sleb => input.read_sleb128()? as u64,
            Form::Block { has_uleb_length } => {
                let length = if has_uleb_length { input.read_uleb128_u32()? } else { input.read_u8()?.into() };
                op.block = input.split(length as usize)?.slice();
                length.into()
            }
        };
    }
    Ok(Some(op))
}

impl Op<'_> {
    /// The same operation under the most general of its codes: `lit3` is `constu 3`.
    pub fn general(mut self) -> Self {
        let [first, _] = self.operands;
        (self.code, self.operands) = match self.code {
            DwOp(code @ 0x30..=0x4f) => (DW_OP_constu, [u64::from(code - 0x30), 0]),
            DwOp(code @ 0x50..=0x6f) => (DW_OP_regx, [u64::from(code - 0x50), 0]),
            DwOp(code @ 0x70..=0x8f) => (DW_OP_bregx, [u64::from(code - 0x70), first]),
            DwOp(0x08..=0x11) => (DW_OP_constu, self.operands),
            DW_OP_GNU_addr_index => (DW_OP_addrx, self.operands),
            code => (code, self.operands),
        };
        self
    }

    /// The bits that a `piece` or `bit_piece` adds.
    pub fn piece_bits(&self) -> Option<u64> {
        match self.code {
            DW_OP_piece => Some(self.operands[0].saturating_mul(8)),
            DW_OP_bit_piece => Some(self.operands[0]),
            _ => None,
        }
    }

    /// Whether this is one of AMD's operations.
    pub fn is_vendor(&self) -> bool {
        VENDOR[1..].iter().any(|(code, _)| *code == self.code)
    }
}
