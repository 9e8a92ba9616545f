//! A ScopeValue as a DWARF expression.

use bytecode::BasicType;
use debuginfo::{ObjectBody, ObjectValue, Oop, Place, ScopeValue, Site};
use gimli::constants::*;
use gimli::write::{AttributeValue, DebugInfoRef, Expression, Location, LocationList, UnitEntryId};

use super::timeline::VariableHistory;
use super::types::unpacked_size;
use super::{Style, Writer, name, of_type};
use crate::expression::{FORM_ASPACE_ADDRESS_SUB_OPCODE, LLVM_USER};
use crate::{Numbering, Space};

impl Writer<'_> {
    pub(super) fn describe_variable(&mut self, scope: UnitEntryId, variable: &VariableHistory) {
        let declared = variable.declared;
        let tag = if declared.start.0 == 0 { DW_TAG_formal_parameter } else { DW_TAG_variable };
        let ty = self.local_type(&declared.descriptor);
        let entry = self.add(scope, tag, [name(&declared.name), of_type(ty)]);
        let mut list = Vec::new();
        for stay in &variable.stays {
            let mut data = Expression::new();
            if self.locate(stay.value, stay.site, &mut data).is_some() {
                list.push(Location::OffsetPair { begin: stay.pcs.start, end: stay.pcs.end, data });
            }
        }
        if !list.is_empty() {
            let list = self.unit.locations.add(LocationList(list));
            self.set(entry, [(DW_AT_location, AttributeValue::LocationListRef(list))]);
        }
    }

    /// Appends the location of `value`, if it has one.
    fn locate(&mut self, value: ScopeValue, site: Option<usize>, out: &mut Expression) -> Option<()> {
        let constant = |out: &mut Expression, bits: u64| {
            if (bits as i64) < 0 {
                out.op_consts(bits as i64)
            } else {
                out.op_constu(bits)
            }
            out.op(DW_OP_stack_value);
        };
        match value {
            ScopeValue::Location(location) if location.is_dead() => return None,
            ScopeValue::Location(location) => match location.place {
                Place::Register(register) => out.op_reg(gimli::Register(register.0.try_into().ok()?)),
                Place::Stack(offset) => self.in_memory(Space::Spill, offset.into(), location.ty.size(), out)?,
            },
            ScopeValue::Int(int) => constant(out, int as u64),
            ScopeValue::Long(long) => constant(out, long as u64),
            ScopeValue::Double(bits) => constant(out, bits),
            ScopeValue::Oop(index) => match self.source.info.oop(index) {
                None => constant(out, 0),
                Some(&Oop::Address(address)) => constant(out, address),
                Some(&Oop::Handle(handle)) => self.in_memory(Space::Global, handle, 8, out)?,
                Some(Oop::Mirror(_) | Oop::Described(_)) => return None,
            },
            ScopeValue::Object(id) => {
                let object = self.object_entry(site?, id);
                out.op_implicit_pointer(DebugInfoRef::Entry(self.unit_id, object), 0);
            }
            ScopeValue::Marker => return None,
        }
        Some(())
    }

    fn in_memory(&self, space: Space, address: u64, size: u8, out: &mut Expression) -> Option<()> {
        let space = Numbering::Hsail.number(space)?;
        match self.style {
            Style::Standard => {
                [space, address].into_iter().for_each(|operand| out.op_constu(operand));
                out.op_xderef_size(size);
                out.op(DW_OP_stack_value);
            }
            Style::Amd => {
                [address, space].into_iter().for_each(|operand| out.op_constu(operand));
                [LLVM_USER, FORM_ASPACE_ADDRESS_SUB_OPCODE].into_iter().for_each(|byte| out.op(byte));
            }
        }
        Some(())
    }

    fn object_entry(&mut self, site: usize, id: debuginfo::ObjectId) -> UnitEntryId {
        *self.objects.entry((site, id)).or_insert_with(|| self.unit.add(self.unit.root(), DW_TAG_variable))
    }

    /// Gives each scalar-replaced object a nameless variable, whose pieces are its fields.
    pub(super) fn describe_objects(&mut self, sites: &[Site]) {
        for (site, objects) in sites.iter().map(|site| &site.objects).enumerate() {
            for object in objects {
                let entry = self.object_entry(site, object.id);
                self.set(entry, [(DW_AT_artificial, AttributeValue::FlagPresent)]);
                self.describe_object(entry, site, object);
            }
        }
    }

    fn describe_object(&mut self, entry: UnitEntryId, site: usize, object: &ObjectValue) -> Option<()> {
        let ObjectBody::Fields { klass: ScopeValue::Oop(klass), ref fields, .. } = object.body else { return None };
        let Oop::Mirror(class) = self.source.info.oop(klass)? else { return None };
        let slots = |descriptor: &str| usize::from(BasicType::of(descriptor).kind().slots());
        let parts = match class.strip_prefix('[') {
            Some(element) => vec![(String::new(), element.to_owned()); fields.len() / slots(element)],
            None => (self.source.fields)(class)?.into_iter().map(|field| (field.name, field.descriptor)).collect(),
        };
        let (mut values, mut pieces) = (fields.iter(), Expression::new());
        for (_, descriptor) in &parts {
            // A piece with no location before it is one that was optimized out.
            self.locate(*values.nth(slots(descriptor) - 1)?, Some(site), &mut pieces);
            pieces.op_piece(unpacked_size(descriptor).into());
        }
        if parts.is_empty() {
            pieces.op_implicit_value(Box::default());
        }
        let ty = self.replaced_type(class, &parts);
        self.set(entry, [of_type(ty), (DW_AT_location, AttributeValue::Exprloc(pieces))]);
        Some(())
    }
}
