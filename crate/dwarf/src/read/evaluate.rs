//! Finds a variable's place, given saved state.

use debuginfo::Observer;
use gimli::AttributeValue;
use gimli::constants::{DW_AT_address_class, DW_AT_const_value, DW_AT_frame_base, DW_AT_location};

use super::types::{Type, number};
use super::{Attribute, DieId, Reader, Variable, cubin};
use crate::expression::{Context, Evaluation, NumberType, Step, evaluate};
use crate::{Machine, Missing, Place, State, Storage};

/// One unit at one moment.
pub(super) struct UnitContext<'r, 'a> {
    pub reader: &'r Reader<'a>,
    pub unit: u32,
    pub state: &'r State<'r>,
}

impl Context for UnitContext<'_, '_> {
    fn address(&self, index: u64) -> Option<u64> {
        self.reader.indexed_address(self.unit, index)
    }

    fn base_type(&self, offset: u64) -> Option<NumberType> {
        let id = DieId { unit: self.unit, offset: offset.try_into().ok()? };
        let Type::Base { encoding, size, .. } = self.reader.ty(Some(id)) else { return None };
        NumberType::of_base_type(encoding, size)
    }

    fn procedure(&self, offset: u64, is_in_unit: bool) -> Option<&[u8]> {
        let offset = u32::try_from(offset).ok()?;
        let id = if is_in_unit { DieId { unit: self.unit, offset } } else { self.reader.die_at(offset as usize)? };
        let Some(location) = self.reader.die(id).ok()?.attr_value(DW_AT_location) else { return Some(&[]) };
        self.reader.expression_in(id.unit, location, self.state.pc).ok()
    }

    fn call_frame(&self) -> Result<u64, Missing> {
        let pc = self.state.pc.ok_or_else(no_pc)?;
        let Some((register, offset)) = cubin::call_frame_rule(&self.reader.object.debug_frame, pc)? else {
            return ().call_frame();
        };
        Ok(self.state.register(register, self.state.lane, self.reader.target())?.wrapping_add(offset))
    }
}

fn no_pc() -> Missing {
    Missing::NotSupplied("the pc".to_owned())
}

impl<'a> Reader<'a> {
    /// Adds what the file lets us derive: in a cubin, the PTX registers that saved hardware registers hold.
    pub fn complete(&self, state: &mut State) {
        if self.target().machine == Machine::Nvptx {
            // A damaged map leaves registers unknown, and each variable that needs one says so.
            let _ = cubin::add_ptx_registers(self.object, state, self.target());
        }
    }

    fn expression_in(&self, unit: u32, location: Attribute<'a>, pc: Option<u64>) -> Result<&'a [u8], Missing> {
        let mut found = None;
        let read = self.each_location(unit, location, |pcs, expression| {
            let holds = pcs.is_none_or(|pcs| pc.is_some_and(|pc| pcs.contains(&pc)));
            found = found.or(holds.then_some(expression));
        });
        found.ok_or_else(|| read.err().unwrap_or_else(|| pc.map_or_else(no_pc, Missing::OutsideRange)))
    }

    /// The expression that locates `variable` at `pc`.
    pub fn expression_at(&self, variable: &Variable<'a>, pc: Option<u64>) -> Result<&'a [u8], Missing> {
        self.expression_in(variable.unit(), variable.location.ok_or(Missing::NoLocation)?, pc)
    }

    /// Where `variable` is in `state`. The observer sees each operation of its expression.
    pub fn place(&self, variable: &Variable<'a>, state: &State, observer: &mut impl Observer<Step>) -> Place {
        match self.expression_at(variable, state.pc) {
            Ok(expression) => self.place_by(expression, variable, state, observer),
            Err(Missing::NoLocation) => self.constant(variable.id),
            Err(why) => Place::nowhere(why),
        }
    }

    /// Where `variable` would be if `expression` were its location.
    pub fn place_by(
        &self,
        expression: &[u8],
        variable: &Variable<'a>,
        state: &State,
        observer: &mut impl Observer<Step>,
    ) -> Place {
        let unit = variable.unit();
        let frame_base = variable.subprogram.and_then(|function| self.die(function).ok()?.attr_value(DW_AT_frame_base));
        let evaluation = Evaluation {
            context: &UnitContext { reader: self, unit, state },
            default_space: self.default_space(unit, variable.class),
            // Where its list has a gap the base is empty, which is not the same as having none.
            frame_base: frame_base.map(|base| self.expression_in(unit, base, state.pc).unwrap_or_default()),
            address: state.addresses.get(&*variable.name).copied(),
            ..Evaluation::new(&self.unit(unit).target, state)
        };
        evaluate(expression, evaluation, observer)
    }

    /// The variable at an offset of `.debug_info`, which an implicit pointer in the function of `from` names.
    pub(super) fn pointee(&self, offset: u64, from: &Variable<'a>) -> Option<Variable<'a>> {
        let id = self.die_at(offset.try_into().ok()?)?;
        let die = self.die(id).ok()?;
        let (class, location) = (number(&die, DW_AT_address_class), die.attr_value(DW_AT_location));
        Some(Variable { name: "".into(), id, ty: self.type_of(id), class, location, ..from.clone() })
    }

    fn constant(&self, id: DieId) -> Place {
        let bytes = match self.inherited(id, DW_AT_const_value) {
            Some((_, AttributeValue::Block(bytes))) => bytes.slice().into(),
            Some((_, AttributeValue::Sdata(signed))) => i128::from(signed).to_le_bytes().into(),
            Some((_, value)) if let Some(unsigned) = value.udata_value() => u128::from(unsigned).to_le_bytes().into(),
            _ => return Place::nowhere(Missing::NoLocation),
        };
        Storage::Implicit(bytes).into()
    }
}
