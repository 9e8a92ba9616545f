//! The operations that give a number.
#![allow(non_upper_case_globals, reason = "gimli's constants are matched by their DWARF names")]

use gimli::constants::*;

use super::Stack;
use crate::Missing;
use crate::expression::Number;
use crate::expression::habits::UNRECORDED;
use crate::expression::op::{CALL_FRAME_ENTRY_REG, Op, PUSH_LANE};

impl Stack<'_> {
    pub(super) fn number(&mut self, op: &Op) -> Result<Number, Missing> {
        let ([first, second], context) = (op.operands, self.with.context);
        let indexed =
            || context.address(first).ok_or_else(|| Missing::invalid(format_args!(".debug_addr has no entry {first}")));
        let bits = match op.code {
            DW_OP_addr | DW_OP_addrx | UNRECORDED if let Some(address) = self.with.address => address,
            UNRECORDED => return Err(Missing::AddressNotRecorded),
            DW_OP_constu | DW_OP_addr => first,
            DW_OP_addrx | DW_OP_constx => indexed()?,
            DW_OP_bregx => self.register(first)?.wrapping_add(second),
            PUSH_LANE => self.with.state.lane.into(),
            DW_OP_eq | DW_OP_ne | DW_OP_lt | DW_OP_le | DW_OP_gt | DW_OP_ge => {
                let right = self.pop_number()?;
                self.pop_number()?.compare(op.code, right)?.into()
            }
            _ => return self.typed_number(op),
        };
        Ok(self.generic(bits))
    }

    fn typed_number(&mut self, op: &Op) -> Result<Number, Missing> {
        let [first, second] = op.operands;
        match op.code {
            DW_OP_deref | DW_OP_xderef => self.load(op, self.with.target.address_size.into(), 0),
            DW_OP_deref_size | DW_OP_xderef_size | DW_OP_deref_type | DW_OP_xderef_type => self.load(op, first, second),
            DW_OP_regval_type => Ok(Number::new(self.base_type(second)?, self.register(first)?)),
            DW_OP_const_type => {
                let bits = op.block.iter().rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte));
                Ok(Number::new(self.base_type(first)?, bits))
            }
            DW_OP_convert => Ok(self.pop_number()?.convert(self.base_type(first)?)),
            DW_OP_reinterpret => match (self.pop_number()?, self.base_type(first)?) {
                (number, ty) if ty.size() == number.ty.size() => Ok(Number { ty, ..number }),
                _ => Err(Missing::invalid("reinterpret cannot change a size")),
            },
            DW_OP_abs | DW_OP_neg | DW_OP_not => self.pop_number()?.unary(op.code),
            DW_OP_entry_value | DW_OP_GNU_entry_value | CALL_FRAME_ENTRY_REG => {
                Err(Missing::NotSupplied("the registers as they were when the function began".to_owned()))
            }
            DW_OP_form_tls_address | DW_OP_GNU_push_tls_address => {
                Err(Missing::NotSupplied("thread-local storage".to_owned()))
            }
            code => {
                let right = self.pop_number()?;
                self.pop_number()?.binary(code, right)
            }
        }
    }

    fn load(&mut self, op: &Op, size: u64, base_type: u64) -> Result<Number, Missing> {
        let ty = self.base_type(base_type)?;
        if size == 0 || size > ty.size().into() {
            return Err(Missing::invalid(format_args!("{} cannot load {size} bytes", op.code)));
        }
        let place = if matches!(op.code, DW_OP_xderef | DW_OP_xderef_size | DW_OP_xderef_type) {
            let (address, space) = (self.pop_number()?, self.pop_space()?);
            self.memory(space, address.bits)
        } else {
            self.pop_place()?
        };
        let bits = place.read(size as u32 * 8, self.with.state, self.with.target)?;
        self.loaded = Some((place, size));
        Ok(Number::new(ty, bits as u64))
    }
}
