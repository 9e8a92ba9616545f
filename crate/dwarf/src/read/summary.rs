//! All that can be said of a variable with no state: its declaration, and where it lives over which pcs.

use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{Attribute, Declaration, DieId, Reader, Shown, Variable};
use crate::expression::{describe, storage_number};
use crate::{Missing, Space, State, Storage};

/// What one expression says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Home<'a> {
    pub expression: &'a [u8],
    /// In words, such as `private frame base+28`.
    pub place: String,
    /// The space, if the variable is in memory.
    pub space: Option<Space>,
    /// The producer's number for a space, if the expression has one.
    pub number: Option<u64>,
}

/// See [`Reader::summary`].
#[derive(Clone, Debug, Default)]
pub struct Summary<'a> {
    pub declaration: Rc<Declaration>,
    /// The producer's number for the variable's own space. clang gives one even to a variable in a register.
    pub storage_number: Option<u64>,
    /// Its space at the pc that was asked for, or else in its first location.
    pub storage: Option<Space>,
    /// Each location, with its pcs unless it holds wherever the variable is in scope.
    pub homes: Vec<(Option<Range<u64>>, Rc<Home<'a>>)>,
    /// The compiler gave its value instead of a location.
    pub is_constant: bool,
    /// Why the rest of the locations cannot be read.
    pub problem: Option<Missing>,
}

/// An expression, the variable's address class, and its type if the expression may be a constant.
type HomeKey<'a> = (&'a [u8], Option<u64>, Option<DieId>);

/// A large object has millions of variables, but few different types and expressions in each unit.
#[derive(Default)]
pub(super) struct Cache<'a> {
    unit: u32,
    homes: FxHashMap<HomeKey<'a>, Rc<Home<'a>>>,
    declarations: FxHashMap<(Option<DieId>, Option<Space>), Rc<Declaration>>,
}

impl<'a> Reader<'a> {
    /// Calls `visit` with each expression of a location attribute, and its pcs if it is in a list.
    pub(super) fn each_location(
        &self,
        unit: u32,
        location: Attribute<'a>,
        mut visit: impl FnMut(Option<Range<u64>>, &'a [u8]),
    ) -> Result<(), Missing> {
        if let Some(single) = location.exprloc_value() {
            visit(None, single.0.slice());
            return Ok(());
        }
        let list = self.unit_ref(unit).attr_locations(location)?;
        for entry in list.ok_or_else(|| Missing::invalid("the location is neither an expression nor a list"))? {
            let entry = entry?;
            visit(Some(entry.range.begin..entry.range.end), entry.data.0.slice());
        }
        Ok(())
    }

    /// The space of an address that names none: in a cubin, the variable's address class says.
    pub(super) fn default_space(&self, unit: u32, class: Option<u64>) -> Space {
        class.map_or(Space::Global, |class| self.unit(unit).target.numbering.space(class))
    }

    /// Describes `variable`.
    pub fn summary(&self, variable: &Variable<'a>) -> Summary<'a> {
        self.summary_at(variable, None)
    }

    /// The words for a location that is only a constant, which its type must interpret.
    fn typed_constant(&self, expression: &[u8], variable: &Variable<'a>) -> Option<String> {
        let state = State::default();
        let place = self.place_by(expression, variable, &state, &mut ());
        let value = matches!(place.storage, Storage::Implicit(_)).then(|| self.value_at(variable, &place, &state))?;
        Some(format!("the value {}", if let Shown::Pointer { place, .. } = value { place } else { value.to_string() }))
    }

    /// Describes `variable`, and declares it in the space that it is in at `pc`.
    pub fn summary_at(&self, variable: &Variable<'a>, pc: Option<u64>) -> Summary<'a> {
        let (unit, class, cache) = (variable.unit(), variable.class, &mut *self.summaries.borrow_mut());
        if std::mem::replace(&mut cache.unit, unit) != unit {
            cache.homes.clear();
            cache.declarations.clear();
        }
        let target = &self.unit(unit).target;
        let mut homes = Vec::new();
        let add = |pcs, expression: &'a [u8]| {
            let constant_type = variable.ty.filter(|_| expression.last() == Some(&gimli::DW_OP_stack_value.0));
            let home = cache.homes.entry((expression, class, constant_type)).or_insert_with(|| {
                let address = |index| self.indexed_address(unit, index);
                let (place, space) = describe(expression, target, self.default_space(unit, class), address);
                let place = constant_type.and_then(|_| self.typed_constant(expression, variable)).unwrap_or(place);
                Rc::new(Home { expression, place, space, number: storage_number(expression, target) })
            });
            homes.push((pcs, home.clone()));
        };
        let problem = variable.location.and_then(|location| self.each_location(unit, location, add).err());
        let storage_number = class.or_else(|| homes.iter().find_map(|(_, home)| home.number));
        let is_current =
            |(pcs, _): &&(Option<Range<u64>>, _)| pcs.as_ref().zip(pc).is_some_and(|(pcs, pc)| pcs.contains(&pc));
        let home = homes.iter().find(is_current).or(homes.first()).map(|(_, home)| home);
        let named = class.or(home.and_then(|home| home.number)).map(|number| target.numbering.space(number));
        let storage = match home.and_then(|home| home.space).or(named) {
            // Nothing is stored there: this is how clang 22 tags HIP's automatic variables.
            Some(Space::Generic) => Some(Space::Private),
            storage => storage,
        };
        let spell = || Rc::new(self.declaration(variable.ty, storage, target));
        let declaration = cache.declarations.entry((variable.ty, storage)).or_insert_with(spell).clone();
        Summary { declaration, storage_number, storage, homes, is_constant: variable.is_constant, problem }
    }

    /// The bytes that `variable` takes, if its type says.
    pub fn size(&self, variable: &Variable) -> Option<u64> {
        self.size_of(variable.ty)
    }

    pub(super) fn indexed_address(&self, unit: u32, index: u64) -> Option<u64> {
        self.unit_ref(unit).address(gimli::DebugAddrIndex(u32::try_from(index).ok()? as usize)).ok()
    }
}
