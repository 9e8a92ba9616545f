//! Follows each scope and each named variable through the kernel's instructions.

use std::ops::Range;

use bytecode::{BasicType, LocalVariable};
use debuginfo::{DecodeError, ScopeValue, Site};
use rustc_hash::FxHashMap;

use super::{KernelSource, Scope};

pub struct Timeline<'a> {
    /// By rising pc.
    pub sites: Vec<Site>,
    /// One for each of the source's scopes.
    pub scopes: Vec<ScopeHistory<'a>>,
}

pub struct ScopeHistory<'a> {
    /// The pcs of its own code and its callees'.
    pub code: Vec<Range<u64>>,
    pub variables: Vec<VariableHistory<'a>>,
}

/// The variables of one method that have one name and type, such as the counters of two loops.
pub struct VariableHistory<'a> {
    pub declared: &'a LocalVariable,
    pub stays: Vec<Stay>,
}

/// A value that holds over some pcs.
pub struct Stay {
    pub pcs: Range<u64>,
    pub value: ScopeValue,
    /// For a scalar-replaced object, the index of the site whose pool has it.
    pub site: Option<usize>,
}

impl<'a> ScopeHistory<'a> {
    fn new(scope: &'a Scope) -> ScopeHistory<'a> {
        let mut declared: Vec<_> = scope.code().iter().flat_map(|code| &code.variables).collect();
        declared.sort_by_key(|variable| (variable.start, variable.slot));
        let mut history = ScopeHistory { code: Vec::new(), variables: Vec::new() };
        for declared in declared {
            if history.variable(declared).is_none() {
                history.variables.push(VariableHistory { declared, stays: Vec::new() });
            }
        }
        history
    }

    fn variable(&mut self, wanted: &LocalVariable) -> Option<&mut VariableHistory<'a>> {
        self.variables
            .iter_mut()
            .find(|it| it.declared.name == wanted.name && it.declared.descriptor == wanted.descriptor)
    }
}

impl VariableHistory<'_> {
    fn add(&mut self, stay: Stay) {
        match self.stays.last_mut() {
            Some(last) if (last.pcs.end, last.value, last.site) == (stay.pcs.start, stay.value, stay.site) => {
                last.pcs.end = stay.pcs.end;
            }
            _ => self.stays.push(stay),
        }
    }
}

impl<'a> Timeline<'a> {
    pub fn of(source: &'a KernelSource) -> Result<Timeline<'a>, DecodeError> {
        let sites =
            source.info.pc_descs()?.map(|desc| source.info.site_at(desc.pc, &mut ())).collect::<Result<Vec<_>, _>>()?;
        let mut scopes: Vec<_> = source.scopes.iter().map(ScopeHistory::new).collect();
        let codes: Vec<_> = source.scopes.iter().map(Scope::code).collect();
        let mut by_start: Vec<_> = source.tracked.iter().collect();
        by_start.sort_by_key(|tracked| tracked.instructions.start);
        let (mut by_start, mut current) = (by_start.into_iter().peekable(), FxHashMap::default());
        for (index, instruction) in source.instructions.iter().enumerate() {
            while let Some(tracked) = by_start.next_if(|tracked| tracked.instructions.start <= index) {
                current.insert((tracked.scope, tracked.slot), tracked);
            }
            let end = source.instructions.get(index + 1).map_or(source.hsail.len() as u64, |next| next.pc.into());
            let pcs = u64::from(instruction.pc)..end;
            let site = sites.binary_search_by_key(&i64::from(instruction.pc), |site| site.pc.0.into()).ok();
            for (depth, at) in
                std::iter::successors(instruction.origin, |at| source.scopes[at.scope].caller).enumerate()
            {
                let history = &mut scopes[at.scope];
                match history.code.last_mut() {
                    Some(last) if last.end == pcs.start => last.end = pcs.end,
                    _ => history.code.push(pcs.clone()),
                }
                for declared in codes[at.scope].iter().flat_map(|code| code.variables_at(at.bci)) {
                    // A long or double is in the second of its two entries.
                    let entry = usize::from(declared.slot)
                        + usize::from(BasicType::of(&declared.descriptor).kind().slots())
                        - 1;
                    let tracked = current.get(&(at.scope, declared.slot)).filter(|it| it.instructions.contains(&index));
                    let value = match site {
                        Some(site) => sites[site].scopes.get(depth).and_then(|scope| scope.locals.get(entry)).copied(),
                        None => tracked.map(|tracked| tracked.value),
                    };
                    if let (Some(value), Some(variable)) =
                        (value.filter(|it| !it.is_dead()), history.variable(declared))
                    {
                        let site = site.filter(|_| matches!(value, ScopeValue::Object(_)));
                        variable.add(Stay { pcs: pcs.clone(), value, site });
                    }
                }
            }
        }
        Ok(Timeline { sites, scopes })
    }
}
