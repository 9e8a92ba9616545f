//! Reads a typed value from a place, and follows its pointers from space to space.
#![allow(non_upper_case_globals, reason = "gimli's constants are matched by their DWARF names")]

use gimli::constants::*;

use super::evaluate::UnitContext;
use super::types::{Count, Type, number, product};
use super::{Die, DieId, MAX_CHAIN, Reader, Shown, Variable};
use crate::expression::{Evaluation, evaluate};
use crate::{Missing, Numbering, Place, Space, State, Storage, Target};

/// How much of one value is shown. Data can be huge or cyclic.
const MAX_POINTERS: u32 = 4;
const MAX_PARTS: usize = 64;
const MAX_NODES: u32 = 2000;

impl<'a> Reader<'a> {
    /// The value of `variable` in `state`.
    pub fn value(&self, variable: &Variable<'a>, state: &State) -> Shown {
        self.value_at(variable, &self.place(variable, state, &mut ()), state)
    }

    /// The value that `variable` would have if it were at `place`.
    pub fn value_at(&self, variable: &Variable<'a>, place: &Place, state: &State) -> Shown {
        let target = &self.unit(variable.unit()).target;
        Printer { reader: self, state, target, variable, nodes: 0, depth: 0, pointers: 0 }.show(
            variable.ty,
            place,
            None,
        )
    }
}

struct Printer<'r, 'a> {
    reader: &'r Reader<'a>,
    state: &'r State<'r>,
    target: &'r Target,
    variable: &'r Variable<'a>,
    nodes: u32,
    depth: usize,
    /// How many pointers led here.
    pointers: u32,
}

impl<'a> Printer<'_, 'a> {
    /// `bits` is the width of a bit field.
    fn show(&mut self, ty: Option<DieId>, place: &Place, bits: Option<u64>) -> Shown {
        self.nodes += 1;
        self.depth += 1;
        let shown = self.try_show(ty, place, bits).unwrap_or_else(Shown::Missing);
        self.depth -= 1;
        shown
    }

    fn try_show(&mut self, ty: Option<DieId>, place: &Place, bits: Option<u64>) -> Result<Shown, Missing> {
        if let Storage::Nowhere(why) = &place.storage {
            return Err(why.clone());
        }
        if self.depth > MAX_CHAIN {
            return Err(Missing::invalid("its type contains itself"));
        }
        let read = |size: u64| match bits.unwrap_or(size.saturating_mul(8)) {
            width @ 1..=128 => Ok((place.read(width as u32, self.state, self.target)?, width as u32)),
            width => Err(Missing::invalid(format_args!("a number cannot have {width} bits"))),
        };
        match self.reader.plain(ty) {
            (_, Type::Base { encoding, size, name }) => {
                read(size).map(|(value, width)| scalar(encoding, &name, value, width))
            }
            (Some(id), Type::Enumeration { size, .. }) => {
                read(size).map(|(value, width)| self.enumerator(id, value, width))
            }
            (_, Type::Pointer { space, size, to, .. }) => match place.innermost().storage {
                Storage::ImplicitPointer { variable, offset } => self.implicit_pointer(variable, offset, to),
                _ => read(size.into()).map(|(address, _)| self.pointer(space, address as u64, to)),
            },
            (Some(id), Type::Array { of }) => self.array(id, &self.reader.dimensions(id), of, place),
            (Some(id), Type::Record { size: Some(_), .. }) => Ok(self.record(id, place)),
            _ => Err(Missing::invalid("the file does not define its type")),
        }
    }

    fn follow(&mut self, place: String, ty: Option<DieId>, to: &Place) -> Shown {
        let is_opaque = matches!(
            self.reader.plain(ty).1,
            Type::Void | Type::Function { .. } | Type::Other { .. } | Type::Record { size: None, .. }
        );
        self.pointers += 1;
        let target = (!is_opaque && self.pointers <= MAX_POINTERS).then(|| Box::new(self.show(ty, to, None)));
        self.pointers -= 1;
        Shown::Pointer { place, address: to.address(), target }
    }

    fn pointer(&mut self, space: Space, address: u64, to: Option<DieId>) -> Shown {
        if address == self.target.null(space) {
            return Shown::Null;
        }
        let describe = |space, address| Place::memory(space, address, self.target).describe(self.target);
        // clang 19 writes a generic pointer as it writes a global one.
        let may_be_generic = space == Space::Global && self.target.numbering == Numbering::Clang19;
        let (real_space, real_address) =
            self.state.resolve(if may_be_generic { Space::Generic } else { space }, address);
        let text = match real_space == space || real_space == Space::Global {
            true => describe(space, address),
            false => format!("{} ({})", describe(Space::Generic, address), describe(real_space, real_address)),
        };
        self.follow(text, to, &Place::memory(real_space, real_address, self.target))
    }

    fn implicit_pointer(&mut self, variable: u64, offset: i64, to: Option<DieId>) -> Result<Shown, Missing> {
        let pointee = self.reader.pointee(variable, self.variable);
        let pointee = pointee.ok_or_else(|| Missing::invalid("an implicit pointer refers to no entry"))?;
        let place = self.reader.place(&pointee, self.state, &mut ());
        // The variable's own type is the more exact: a Java reference can be declared as any superclass.
        let ty = pointee.ty.filter(|_| offset == 0).or(to);
        Ok(self.follow("no address".to_owned(), ty, &place.moved(i128::from(offset) * 8)))
    }

    fn enumerator(&self, id: DieId, value: u128, width: u32) -> Shown {
        let mask = u64::MAX >> 64u32.saturating_sub(width);
        let is_it = |die: &Die| number(die, DW_AT_const_value).is_some_and(|known| u128::from(known & mask) == value);
        let name = self.reader.children(id).find(is_it).and_then(|die| self.reader.own_name(id.unit, &die));
        name.map_or_else(|| scalar(DW_ATE_signed, "", value, width), Shown::Scalar)
    }

    /// The number that `expression` computes for the object at `place`.
    fn compute(&self, unit: u32, expression: &[u8], place: &Place) -> Result<u64, Missing> {
        let context = &UnitContext { reader: self.reader, unit, state: self.state };
        let evaluation = Evaluation { context, object: Some(place), ..Evaluation::new(self.target, self.state) };
        let result = evaluate(expression, evaluation, &mut ());
        result.address().map_or_else(|| result.read(64, self.state, self.target).map(|it| it as u64), |it| Ok(it.1))
    }

    fn array(&mut self, id: DieId, dimensions: &[Count], of: Option<DieId>, place: &Place) -> Result<Shown, Missing> {
        let Some((count, inner)) = dimensions.split_first() else { return Ok(self.show(of, place, None)) };
        let count = match *count {
            Count::Fixed(count) => count,
            Count::Computed(expression) => self.compute(id.unit, expression, place)?,
            Count::Unknown => return Ok(Shown::Parts { parts: Vec::new(), is_cut: true }),
        };
        let stride = self.reader.size_of(of).zip(product(inner)).and_then(|(size, count)| size.checked_mul(count));
        let stride = stride.ok_or_else(|| Missing::invalid("the size of an element is unknown"))?;
        let mut parts = Vec::new();
        while (parts.len() as u64) < count && parts.len() < MAX_PARTS && self.nodes < MAX_NODES {
            self.nodes += 1;
            let element = place.moved(parts.len() as i128 * i128::from(stride) * 8);
            parts.push((None, self.array(id, inner, of, &element)?));
        }
        let is_cut = (parts.len() as u64) < count;
        Ok(Shown::of_parts(parts, is_cut))
    }

    fn record(&mut self, id: DieId, place: &Place) -> Shown {
        let reader = self.reader;
        let is_stored =
            |die: &Die| matches!(die.tag(), DW_TAG_member | DW_TAG_inheritance) && !die.has_attr(DW_AT_declaration);
        let mut parts = Vec::new();
        for member in reader.children(id).filter(is_stored) {
            if parts.len() == MAX_PARTS || self.nodes >= MAX_NODES {
                return Shown::of_parts(parts, true);
            }
            let bits = number(&member, DW_AT_bit_size);
            let start = self.member_offset(id.unit, &member).map_or_else(Place::nowhere, |offset| place.moved(offset));
            parts.push((reader.own_name(id.unit, &member), self.show(reader.own_type(id.unit, &member), &start, bits)));
        }
        Shown::of_parts(parts, false)
    }

    /// In bits.
    fn member_offset(&self, unit: u32, member: &Die<'a>) -> Result<i128, Missing> {
        let signed = |name| number(member, name).map(|value| i128::from(value as i64));
        let bytes = match member.attr_value_raw(DW_AT_data_member_location).and_then(|value| value.exprloc_value()) {
            Some(expression) => {
                let from_zero = [&[DW_OP_lit0.0], expression.0.slice()].concat();
                self.compute(unit, &from_zero, &Place::nowhere(Missing::OptimizedOut))?.into()
            }
            None => signed(DW_AT_data_member_location).unwrap_or(0),
        };
        // Before DWARF 4, a bit field is counted from the top of the word around it.
        let old_style = || Some(8 * signed(DW_AT_byte_size)? - signed(DW_AT_bit_offset)? - signed(DW_AT_bit_size)?);
        Ok(8 * bytes + signed(DW_AT_data_bit_offset).or_else(old_style).unwrap_or(0))
    }
}

fn scalar(encoding: DwAte, name: &str, value: u128, width: u32) -> Shown {
    let signed = (value << (128 - width)) as i128 >> (128 - width);
    let character = || char::from_u32(value as u32).filter(|&c| !c.is_control() && (width > 8 || c.is_ascii()));
    let with_character = |number: String| character().map_or(number.clone(), |c| format!("{number} {c:?}"));
    Shown::Scalar(match (encoding, width) {
        (DW_ATE_float, 16) if name.contains("bf") => format!("{:?}", f32::from_bits((value as u32) << 16)),
        (DW_ATE_float, 16) => format!("{:?}", half(value as u16)),
        (DW_ATE_float, 32) => format!("{:?}", f32::from_bits(value as u32)),
        (DW_ATE_float, 64) => format!("{:?}", f64::from_bits(value as u64)),
        (DW_ATE_boolean, _) if value < 2 => (value == 1).to_string(),
        (DW_ATE_signed, _) => signed.to_string(),
        (DW_ATE_signed_char, _) => with_character(signed.to_string()),
        (DW_ATE_unsigned_char | DW_ATE_UTF, _) => with_character(value.to_string()),
        (DW_ATE_unsigned | DW_ATE_boolean, _) => value.to_string(),
        _ => format!("{value:#x}"),
    })
}

/// The value of an IEEE binary16.
fn half(bits: u16) -> f32 {
    /// 2 to the power of the difference between the two formats' exponent biases.
    const REBIAS: f32 = f32::from_bits((127 + 112) << 23);
    let widened = u32::from(bits & 0x7fff) << 13;
    let magnitude =
        if bits & 0x7c00 == 0x7c00 { f32::from_bits(widened | 0xff << 23) } else { f32::from_bits(widened) * REBIAS };
    if bits >> 15 == 1 { -magnitude } else { magnitude }
}
