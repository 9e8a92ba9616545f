//! The operations that give a place.
#![allow(non_upper_case_globals, reason = "gimli's constants are matched by their DWARF names")]

use gimli::constants::*;

use super::{Entry, Evaluation, Stack, evaluate};
use crate::expression::Number;
use crate::expression::habits::{CONSTANT_PIECE, FRAME_ADDRESS, LANE, TAG};
use crate::expression::op::*;
use crate::{Machine, Missing, Piece, Place, Register, Space, Storage};

/// The most pieces that `extend` makes.
const MAX_PIECES: u64 = 256;

impl Stack<'_> {
    /// The result of an operation that gives a place; `None` for any other.
    pub(super) fn place(&mut self, op: &Op) -> Result<Option<Place>, Missing> {
        let [first, second] = op.operands;
        let implicit = |number: Number| Storage::Implicit(number.bits.to_le_bytes()[..number.ty.size().into()].into());
        Ok(Some(match op.code {
            DW_OP_regx => Storage::Register(Register(first)).into(),
            LANE => Storage::Lane(Register(first)).into(),
            DW_OP_fbreg => self.offset(&self.frame_base()?, first),
            FRAME_ADDRESS => self.offset(&self.frame_at(Register(first))?, second),
            DW_OP_call_frame_cfa => self.memory(self.with.target.frame_space(), self.with.context.call_frame()?),
            DW_OP_push_object_address => {
                self.with.object.ok_or_else(|| Missing::invalid("there is no object"))?.clone()
            }
            DW_OP_stack_value => implicit(self.pop_number()?).into(),
            CONSTANT_PIECE => implicit(self.generic(first)).into(),
            DW_OP_implicit_value => Storage::Implicit(op.block.into()).into(),
            DW_OP_implicit_pointer => Storage::ImplicitPointer { variable: first, offset: second as i64 }.into(),
            UNDEFINED => Place::nowhere(Missing::OptimizedOut),
            // What is a place already, a stack slot or a register, stays where it is.
            TAG => match self.entries.last() {
                Some(&Entry::Number(address)) => {
                    self.pop()?;
                    // The width of the space must not cut a number that `stack_value` is about to take.
                    let space = self.with.target.numbering.space(first);
                    Place { storage: Storage::Memory(space), offset: u128::from(address.bits) * 8 }
                }
                _ => self.pop_place()?,
            },
            FORM_ASPACE_ADDRESS => {
                let (space, address) = (self.pop_space()?, self.pop_number()?);
                self.memory(space, address.bits)
            }
            ASPACE_BREGX => {
                let space = self.pop_space()?;
                self.memory(space, self.register(first)?.wrapping_add(second))
            }
            OFFSET | OFFSET_UCONST => {
                let bytes = if op.code == OFFSET { self.pop_number()?.signed() as u64 } else { first };
                let place = self.pop_place()?;
                self.offset(&place, bytes)
            }
            BIT_OFFSET => {
                let bits = self.pop_number()?.signed();
                self.pop_place()?.moved(bits.into())
            }
            PIECE_END if matches!(self.entries.last(), Some(Entry::Pieces(_))) => self.pop_place()?,
            PIECE_END => return Err(Missing::invalid("piece_end has no pieces to end")),
            EXTEND | SELECT_BIT_PIECE => self.vector(op)?,
            _ => return Ok(None),
        }))
    }

    /// A composite of equal parts: one place again and again, or each part from one of two places.
    fn vector(&mut self, op: &Op) -> Result<Place, Missing> {
        let [bits, count] = op.operands;
        if bits == 0 || count == 0 || count > if op.code == EXTEND { MAX_PIECES } else { 64 } {
            return Err(Missing::invalid(format_args!("a vector cannot have {count} parts of {bits} bits")));
        }
        let pieces = if op.code == EXTEND {
            vec![Piece { place: self.pop_place()?, bits }; count as usize]
        } else {
            let (mask, ones, zeros) = (self.pop_number()?.bits, self.pop_place()?, self.pop_place()?);
            let part = |index: u64| {
                if mask >> index & 1 == 1 { &ones } else { &zeros }.moved(i128::from(index) * i128::from(bits))
            };
            (0..count).map(|index| Piece { place: part(index), bits }).collect()
        };
        self.composite(pieces)
    }

    /// This lane's stack memory at a stack or frame pointer.
    fn frame_at(&self, pointer: Register) -> Result<Place, Missing> {
        let target = self.with.target;
        if target.machine == Machine::Nvptx && pointer.points_to_frame(target) {
            // `%SP` is the generic form of `%SPL`, and optimised code keeps only that.
            let own = Register::ptx(b"%SPL").map(|own| self.register(own.0));
            return match own {
                Some(Ok(address)) => Ok(self.memory(Space::Private, address)),
                _ => Ok(self.memory(Space::Generic, self.register(pointer.0)?)),
            };
        }
        let scale = if target.frame_is_per_wave { target.wave_size.into() } else { 1 };
        Ok(self.memory(target.frame_space(), self.register(pointer.0)? / scale))
    }

    fn frame_base(&self) -> Result<Place, Missing> {
        let Some(expression) = self.with.frame_base else { return Ok(self.memory(self.with.target.frame_space(), 0)) };
        let default_space = self.with.target.frame_space();
        let base =
            evaluate(expression, Evaluation { frame_base: None, address: None, default_space, ..self.with }, &mut ());
        match base.storage {
            Storage::Register(pointer) | Storage::Lane(pointer) => self.frame_at(pointer),
            Storage::Nowhere(why) => Err(why),
            _ => Ok(base),
        }
    }

    /// `place` moved by a number of bytes, which wraps within a space.
    fn offset(&self, place: &Place, bytes: u64) -> Place {
        match place.address() {
            Some((space, address)) => self.memory(space, address.wrapping_add(bytes)),
            None => place.moved(i128::from(bytes as i64) * 8),
        }
    }
}
