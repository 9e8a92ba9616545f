//! A ScopeValue as a DWARF expression.

use bytecode::BasicType;
use debuginfo::{ObjectBody, ObjectId, ObjectValue, Oop, Place, ScopeValue, Site};
use gimli::constants::*;
use gimli::write::{AttributeValue, DebugInfoRef, Expression, Location, LocationList, UnitEntryId};

use super::timeline::VariableHistory;
use super::types::{Part, unpacked_size};
use super::{Style, Writer, name, of_type};
use crate::expression::{FORM_ASPACE_ADDRESS_SUB_OPCODE, LLVM_USER};
use crate::{Numbering, Space};

/// Objects that share others could make one variable's pieces grow exponentially.
const MAX_NESTED_OBJECTS: u32 = 32;

/// The way from a variable to one of the scalar-replaced objects in it.
struct Nesting<'a> {
    site: usize,
    objects: &'a [ObjectValue],
    path: Vec<ObjectId>,
    /// How many more objects may be given.
    left: u32,
}

impl Writer<'_> {
    /// Where the variable's object is given in its place, the variable has another type, and so another entry.
    pub(super) fn describe_variable(&mut self, scope: UnitEntryId, variable: &VariableHistory, sites: &[Site]) {
        let declared = variable.declared;
        let declared_type = self.local_type(&declared.descriptor);
        let mut lists: Vec<(UnitEntryId, Vec<Location>)> = Vec::new();
        for stay in &variable.stays {
            let mut data = Expression::new();
            let ty = match (stay.value, stay.site, self.style) {
                (ScopeValue::Object(id), Some(site), Style::Standard) => self.object(sites, site, id, &mut data),
                _ => self.locate(stay.value, stay.site, &mut data).map(|()| declared_type),
            };
            let Some(ty) = ty else { continue };
            let location = Location::OffsetPair { begin: stay.pcs.start, end: stay.pcs.end, data };
            match lists.iter_mut().find(|(known, _)| *known == ty) {
                Some((_, list)) => list.push(location),
                None => lists.push((ty, vec![location])),
            }
        }
        let mut tag = if declared.start.0 == 0 { DW_TAG_formal_parameter } else { DW_TAG_variable };
        if lists.is_empty() {
            self.add(scope, tag, [name(&declared.name), of_type(declared_type)]);
        }
        for (ty, list) in lists {
            let location = AttributeValue::LocationListRef(self.unit.locations.add(LocationList(list)));
            let tag = std::mem::replace(&mut tag, DW_TAG_variable);
            self.add(scope, tag, [name(&declared.name), of_type(ty), (DW_AT_location, location)]);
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
            ScopeValue::Object(_) if self.style == Style::Standard => return None,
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

    fn object_entry(&mut self, site: usize, id: ObjectId) -> UnitEntryId {
        *self.objects.entry((site, id)).or_insert_with(|| self.unit.add(self.unit.root(), DW_TAG_variable))
    }

    /// Gives each scalar-replaced object a nameless variable, for implicit pointers to refer to.
    pub(super) fn describe_objects(&mut self, sites: &[Site]) {
        for (site, objects) in sites.iter().map(|site| &site.objects).enumerate() {
            for object in objects {
                let (entry, mut pieces) = (self.object_entry(site, object.id), Expression::new());
                self.set(entry, [(DW_AT_artificial, AttributeValue::FlagPresent)]);
                if let Some(ty) = self.object(sites, site, object.id, &mut pieces) {
                    self.set(entry, [of_type(ty), (DW_AT_location, AttributeValue::Exprloc(pieces))]);
                }
            }
        }
    }

    /// Appends the location of a scalar-replaced object, and gives its type.
    fn object(&mut self, sites: &[Site], site: usize, id: ObjectId, out: &mut Expression) -> Option<UnitEntryId> {
        let mut nesting = Nesting { site, objects: &sites[site].objects, path: Vec::new(), left: MAX_NESTED_OBJECTS };
        let (ty, size) = self.pieces(&mut nesting, id, out)?;
        if size == 0 {
            out.op_implicit_value(Box::default());
        }
        Some(ty)
    }

    /// Appends a piece for each field, and gives the type and size of them all. `None` appends nothing.
    fn pieces(&mut self, nesting: &mut Nesting, id: ObjectId, out: &mut Expression) -> Option<(UnitEntryId, u32)> {
        let object = nesting.objects.iter().find(|object| object.id == id).filter(|_| !nesting.path.contains(&id))?;
        let ObjectBody::Fields { klass: ScopeValue::Oop(klass), ref fields, .. } = object.body else { return None };
        let Oop::Mirror(class) = self.source.info.oop(klass)? else { return None };
        let slots = |descriptor: &str| usize::from(BasicType::of(descriptor).kind().slots());
        let declared: Vec<(String, String)> = match class.strip_prefix('[') {
            Some(element) => {
                (0..fields.len() / slots(element)).map(|index| (format!("[{index}]"), element.to_owned())).collect()
            }
            None => (self.source.fields)(class)?.into_iter().map(|field| (field.name, field.descriptor)).collect(),
        };
        nesting.left = nesting.left.checked_sub(1)?;
        nesting.path.push(id);
        let (mut values, mut parts) = (fields.iter().copied(), Vec::new());
        for (name, descriptor) in declared {
            let value = values.nth(slots(&descriptor) - 1).unwrap_or(ScopeValue::DEAD);
            let nested = match (value, self.style) {
                (ScopeValue::Object(id), Style::Standard) => self.pieces(nesting, id, out),
                _ => None,
            };
            let (ty, size) = nested.unwrap_or_else(|| {
                // A piece with no location before it is one that was optimized out.
                self.locate(value, Some(nesting.site), out);
                out.op_piece(unpacked_size(&descriptor).into());
                (self.local_type(&descriptor), unpacked_size(&descriptor))
            });
            parts.push(Part { name, ty, size });
        }
        nesting.path.pop();
        Some((self.replaced_type(class, &parts), parts.iter().map(|part| part.size).sum()))
    }
}
