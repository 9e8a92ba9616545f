//! Finds the variables, in one pass that reads as little of each entry as it can.
#![allow(non_upper_case_globals, reason = "gimli's constants are matched by their DWARF names")]

use std::borrow::Cow;

use gimli::constants::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Attribute, Bytes, DieId, Reader, damaged, text};
use crate::Error;

/// Which variables are wanted.
#[derive(Copy, Clone, Debug, Default)]
pub struct Filter<'f> {
    pub name: Option<&'f str>,
    /// The name of the nearest function around the variable, inlined or not.
    pub function: Option<&'f str>,
    /// Only those in scope here.
    pub pc: Option<u64>,
}

/// A named variable or parameter. Abstract, inlined and out-of-line instances are each one.
#[derive(Clone, Debug)]
pub struct Variable<'a> {
    pub name: Cow<'a, str>,
    pub function: Option<Cow<'a, str>>,
    /// How many inlined calls lie between it and its out-of-line function.
    pub inline_depth: u32,
    pub is_parameter: bool,
    pub(super) function_id: Option<DieId>,
    pub(super) id: DieId,
    pub(super) ty: Option<DieId>,
    pub(super) class: Option<u64>,
    pub(super) location: Option<Attribute<'a>>,
    pub(super) is_constant: bool,
    /// The out-of-line function around it, which has the frame base.
    pub(super) subprogram: Option<DieId>,
}

impl Variable<'_> {
    /// The index for [`Reader::unit`].
    pub fn unit(&self) -> u32 {
        self.id.unit
    }

    /// Its entry's offset in its unit.
    pub fn offset(&self) -> u32 {
        self.id.offset
    }

    /// Tells apart the instances of a function within one unit.
    pub fn function_offset(&self) -> Option<u32> {
        self.function_id.map(|id| id.offset)
    }

    /// Whether it has one address for the whole run.
    fn is_static(&self) -> bool {
        let first = self.location.and_then(|location| location.exprloc_value()?.0.first().copied());
        matches!(first.map(DwOp), Some(DW_OP_addr | DW_OP_addrx))
    }
}

/// An open subprogram, inlined subroutine or block.
#[derive(Clone, Default)]
struct Scope<'a> {
    depth: isize,
    function: Option<DieId>,
    /// Looked up when a variable first needs it.
    function_name: Option<Option<Cow<'a, str>>>,
    subprogram: Option<DieId>,
    inline_depth: u32,
    is_away_from_pc: bool,
}

struct Walk<'r, 'a> {
    reader: &'r Reader<'a>,
    filter: Filter<'r>,
    unit: u32,
    /// The unit itself is at the bottom.
    scopes: Vec<Scope<'a>>,
    /// The name and type of each abstract variable that was referred to.
    origins: FxHashMap<DieId, (Option<&'a [u8]>, Option<DieId>)>,
    functions_at_pc: FxHashSet<Option<Cow<'a, str>>>,
}

impl<'a> Reader<'a> {
    /// Calls `visit` with each wanted variable, in the order of the file.
    ///
    /// A damaged unit does not hide the others: the first damage is returned at the end.
    pub fn variables<E: From<Error>>(
        &self,
        filter: Filter,
        mut visit: impl FnMut(&Variable<'a>) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut damage = None;
        for unit in 0..self.units.len() as u32 {
            let scopes = vec![Scope { depth: -1, ..Scope::default() }];
            let (origins, functions_at_pc) = Default::default();
            let mut walk = Walk { reader: self, filter, unit, scopes, origins, functions_at_pc };
            let walked = match filter.pc {
                None => walk.run(|variable, _| visit(variable))?,
                Some(pc) => walk.run_at(pc, &mut visit)?,
            };
            damage = damage.or(walked.err());
        }
        damage.or_else(|| self.damage.clone()).map_or(Ok(()), |error| Err(error.into()))
    }

    /// The wanted variables, all at once.
    pub fn find(&self, filter: Filter) -> Result<Vec<Variable<'a>>, Error> {
        let mut found = Vec::new();
        self.variables(filter, |variable| {
            found.push(variable.clone());
            Ok::<_, Error>(())
        })?;
        Ok(found)
    }

    /// Whether an entry's code includes `pc`; `None` if it has no code.
    fn covers(&self, id: DieId, pc: u64) -> gimli::Result<Option<bool>> {
        let mut covers = None;
        for range in self.unit_ref(id.unit).die_ranges(&self.die(id)?)? {
            let range = range?;
            *covers.get_or_insert(false) |= (range.begin..range.end).contains(&pc);
        }
        Ok(covers)
    }
}

impl<'a> Walk<'_, 'a> {
    /// Visits the variables that are in scope at `pc`.
    ///
    /// clang can hang a kernel's local-memory variables under a copy of the kernel that never runs, so those of every
    /// function with the right name count too, unless the running copy has its own.
    fn run_at<E>(
        &mut self,
        pc: u64,
        visit: impl FnMut(&Variable<'a>) -> Result<(), E>,
    ) -> Result<Result<(), Error>, E> {
        let offset = self.reader.unit_ref(self.unit).header.root_offset().0 as u32;
        if self.reader.covers(DieId { unit: self.unit, offset }, pc) == Ok(Some(false)) {
            return Ok(Ok(()));
        }
        let mut found = Vec::new();
        let walked = self.run(|variable, is_in_scope| {
            found.extend((is_in_scope || variable.is_static()).then(|| (variable.clone(), is_in_scope)));
            Ok(())
        })?;
        found.retain(|(variable, is_in_scope)| *is_in_scope || self.functions_at_pc.contains(&variable.function));
        let keys = |wanted: fn(&(Variable, bool)) -> bool| -> FxHashSet<_> {
            found.iter().filter(|it| wanted(it)).map(|(variable, _)| (&variable.function, &variable.name)).collect()
        };
        let (located, mut borrowed) =
            (keys(|(it, is_in_scope)| *is_in_scope && it.location.is_some()), keys(|it| !it.1));
        let statics = borrowed.clone();
        let mut wanted = found.iter().filter_map(|(variable, is_in_scope)| {
            let key = (&variable.function, &variable.name);
            let is_wanted = match is_in_scope {
                true => variable.location.is_some() || !statics.contains(&key),
                false => !located.contains(&key) && borrowed.remove(&key),
            };
            is_wanted.then_some(variable)
        });
        wanted.try_for_each(visit)?;
        Ok(walked)
    }

    /// The outer error is `visit`'s, and the inner one the file's.
    fn run<E>(&mut self, mut visit: impl FnMut(&Variable<'a>, bool) -> Result<(), E>) -> Result<Result<(), Error>, E> {
        let parsed = &self.reader.units[self.unit as usize];
        let mut entries = match parsed.gimli.entries_raw(None) {
            Ok(entries) => entries,
            Err(error) => return Ok(Err(damaged(parsed.start)(error))),
        };
        while !entries.is_empty() {
            let offset = entries.next_offset().0;
            match self.entry(&mut entries) {
                Ok(Some(variable)) => visit(&variable, !self.scope().is_away_from_pc)?,
                Ok(None) => {}
                Err(error) => return Ok(Err(damaged(parsed.start + offset)(error))),
            }
        }
        Ok(Ok(()))
    }

    fn scope(&mut self) -> &mut Scope<'a> {
        self.scopes.last_mut().expect("the unit's own scope is never closed")
    }

    #[inline]
    fn entry(&mut self, entries: &mut gimli::EntriesRaw<Bytes<'a>>) -> gimli::Result<Option<Variable<'a>>> {
        let (id, depth) = (DieId { unit: self.unit, offset: entries.next_offset().0 as u32 }, entries.next_depth());
        let Some(abbreviation) = entries.read_abbreviation()? else { return Ok(None) };
        while self.scopes.len() > 1 && self.scope().depth >= depth {
            self.scopes.pop();
        }
        match abbreviation.tag() {
            DW_TAG_variable | DW_TAG_formal_parameter => return self.variable(id, abbreviation, entries),
            tag @ (DW_TAG_subprogram | DW_TAG_inlined_subroutine | DW_TAG_lexical_block) => {
                self.open(id, tag, depth)?
            }
            _ => {}
        }
        entries.skip_attributes(abbreviation.attributes())?;
        Ok(None)
    }

    fn open(&mut self, id: DieId, tag: DwTag, depth: isize) -> gimli::Result<()> {
        let mut scope = Scope { depth, ..self.scope().clone() };
        match tag {
            DW_TAG_subprogram => scope = Scope { depth, function: Some(id), subprogram: Some(id), ..Scope::default() },
            DW_TAG_inlined_subroutine => {
                (scope.function, scope.function_name, scope.inline_depth) = (Some(id), None, scope.inline_depth + 1);
            }
            _ => {}
        }
        if let Some(pc) = self.filter.pc {
            scope.is_away_from_pc |= !self.reader.covers(id, pc)?.unwrap_or(tag == DW_TAG_lexical_block);
            if !scope.is_away_from_pc && tag != DW_TAG_lexical_block {
                self.functions_at_pc.insert(self.reader.name_of(id).map(text));
            }
        }
        self.scopes.push(scope);
        Ok(())
    }

    #[inline]
    fn variable(
        &mut self,
        id: DieId,
        abbreviation: &gimli::Abbreviation,
        entries: &mut gimli::EntriesRaw<Bytes<'a>>,
    ) -> gimli::Result<Option<Variable<'a>>> {
        let (reader, wanted) = (self.reader, self.filter.name);
        let is_unwanted = |name: &[u8]| wanted.is_some_and(|wanted| wanted.as_bytes() != name);
        let (mut name, mut ty, mut origin, mut class, mut location, mut is_constant) =
            (None, None, None, None, None, false);
        let specs = abbreviation.attributes();
        for (index, &spec) in specs.iter().enumerate() {
            let attribute = entries.read_attribute_inline(spec)?;
            match spec.name() {
                DW_AT_name => {
                    name = reader.string(id.unit, attribute.raw_value());
                    if name.is_some_and(is_unwanted) {
                        return entries.skip_attributes(&specs[index + 1..]).map(|()| None);
                    }
                }
                DW_AT_type => ty = reader.reference(id.unit, attribute.raw_value()),
                DW_AT_abstract_origin | DW_AT_specification => {
                    origin = reader.reference(id.unit, attribute.raw_value())
                }
                DW_AT_address_class => class = attribute.raw_value().udata_value(),
                DW_AT_location => location = Some(attribute.value()),
                DW_AT_const_value => is_constant = true,
                _ => {}
            }
        }
        if let Some(origin) = origin {
            let inherited =
                self.origins.entry(origin).or_insert_with(|| (reader.name_of(origin), reader.type_of(origin)));
            (name, ty) = (name.or(inherited.0), ty.or(inherited.1));
        }
        let Some(name) = name.filter(|name| !name.is_empty() && !is_unwanted(name)) else { return Ok(None) };
        let wanted_function = self.filter.function;
        let Scope { function: function_id, ref mut function_name, subprogram, inline_depth, .. } = *self.scope();
        let function = function_name.get_or_insert_with(|| reader.name_of(function_id?).map(text)).clone();
        if wanted_function.is_some() && wanted_function != function.as_deref() {
            return Ok(None);
        }
        let (name, is_parameter) = (text(name), abbreviation.tag() == DW_TAG_formal_parameter);
        Ok(Some(Variable {
            name,
            function,
            inline_depth,
            is_parameter,
            function_id,
            id,
            ty,
            class,
            location,
            is_constant,
            subprogram,
        }))
    }
}
