//! The half of the rebuild that depends only on the pc: the decoded scopes, with each entry given its type.
//!
//! A plan lists every slot, field and lock of a site as one [`Entry`]. Rebuilt values have the same indices.

use std::ops::Range;
use std::sync::Arc;

use debuginfo::{
    DebugInfo, DecodeError, DecodeEvent, List, LocationType, ObjectId, Observer, OopIndex, Pc, ScopeValue, Site, Slot,
};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::planner::Planned;
use crate::{Access, BasicType, ClassShape, ClassToken, Classes, Event, Fault, Record, Value, Variable};

/// Makes and keeps the plans of one piece of compiled code.
#[derive(Debug)]
pub struct Rebuilder {
    info: Arc<DebugInfo>,
    plans: FxHashMap<Pc, Arc<Plan>>,
}

/// Hands the decoder's events on.
struct Decoding<'a, O>(&'a mut O);

impl<O: Observer<Event>> Observer<DecodeEvent> for Decoding<'_, O> {
    fn observe(&mut self, event: impl FnOnce() -> DecodeEvent) {
        self.0.observe(|| event().into());
    }
}

impl Rebuilder {
    /// A rebuilder that knows nothing but these tables.
    pub fn new(info: impl Into<Arc<DebugInfo>>) -> Rebuilder {
        Rebuilder { info: info.into(), plans: FxHashMap::default() }
    }

    /// The tables.
    pub fn info(&self) -> &Arc<DebugInfo> {
        &self.info
    }

    /// Looks up `pc` and decodes its scopes. The result is kept, but a watcher always sees the work done afresh.
    pub fn plan(
        &mut self,
        pc: Pc,
        classes: &mut dyn Classes,
        observer: &mut impl Observer<Event>,
    ) -> Result<Arc<Plan>, DecodeError> {
        if let Some(plan) = self.plans.get(&pc).filter(|_| !observer.is_watching()) {
            return Ok(Arc::clone(plan));
        }
        let site = self.info.site_at(pc, &mut Decoding(observer))?;
        let plan = Arc::new(Plan::new(Arc::clone(&self.info), site, classes));
        self.plans.insert(pc, Arc::clone(&plan));
        Ok(plan)
    }
}

/// Where an entry's value comes from.
#[derive(Copy, Clone, Debug)]
pub(crate) enum Source {
    /// A constant, or no value at all.
    Fixed(Value),
    /// A Location, and the type to give its bits.
    Saved(Access, BasicType),
    Oop(OopIndex),
    /// An index into [`Plan::objects`].
    Object(usize),
}

/// One slot, field, element or lock owner.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub source: Source,
    pub expected: Option<ClassToken>,
    pub slot: Slot,
    /// The number of the slot, field or element in Java's terms.
    pub index: u32,
    pub recorded: ScopeValue,
    pub variable: Variable,
    /// Where in its object a field or element goes, if the layout is known.
    pub offset: Option<u32>,
}

#[derive(Debug)]
pub(crate) struct FramePlan {
    pub line: Option<u32>,
    pub sizes: Option<crate::MethodSizes>,
    pub locals: Range<usize>,
    pub stack: Range<usize>,
    pub monitors: Range<usize>,
}

#[derive(Debug)]
pub(crate) struct ObjectPlan {
    pub id: ObjectId,
    /// Empty for a merge.
    pub class: String,
    pub shape: Option<ClassShape>,
    pub length: Option<u32>,
    pub kind: ObjectKind,
    /// The fields or elements; for a merge its selector, pointer and candidates.
    pub entries: Range<usize>,
    /// False if only merges name the object, so that it exists only when one of them selects it.
    pub always_exists: bool,
}

#[derive(Copy, Clone, Debug, PartialEq, Eq)]
pub(crate) enum ObjectKind {
    Plain,
    AutoBox,
    Merge,
}

/// All that is known about a site before any saved state is read. [`Plan::rebuild`] does the rest.
#[derive(Debug)]
pub struct Plan {
    pub(crate) info: Arc<DebugInfo>,
    pub(crate) site: Site,
    pub(crate) entries: Vec<Entry>,
    /// Innermost first, as the site's scopes.
    pub(crate) frames: Vec<FramePlan>,
    pub(crate) objects: Vec<ObjectPlan>,
    /// Disagreements between the debug information and the program.
    pub(crate) faults: Vec<(Slot, Fault)>,
    references: Vec<Access>,
}

impl Plan {
    /// The plan for a decoded site of `info`.
    pub fn new(info: Arc<DebugInfo>, site: Site, classes: &mut dyn Classes) -> Plan {
        let Planned { entries, frames, objects, faults } = Planned::new(&info, &site, classes);
        let mut seen = FxHashSet::default();
        let references = site
            .locations()
            .filter(|location| location.ty == LocationType::Oop && seen.insert(location.place))
            .map(|location| Access::new(location, &info.registers))
            .collect();
        Plan { info, site, entries, frames, objects, faults, references }
    }

    /// The tables that the site came from.
    pub fn info(&self) -> &DebugInfo {
        &self.info
    }

    /// The decoded pool and scopes.
    pub fn site(&self) -> &Site {
        &self.site
    }

    /// The buffer offset of each 8-byte reference in `record`, once each, for a collector to rewrite in place.
    ///
    /// Unlike Sumatra's oop map, this covers the fields of scalar-replaced objects.
    pub fn references<'a>(&'a self, record: &'a Record<'_>) -> impl Iterator<Item = usize> + 'a {
        self.references.iter().filter_map(|&access| record.offset_of(access).ok())
    }

    /// The most bytes that [`Self::rebuild`] allocates. Reserve them before reading the record, which a collection
    /// changes.
    pub fn heap_bytes(&self) -> u64 {
        let size = |object: &ObjectPlan| {
            let shape = object.shape.as_ref()?;
            let elements = u64::from(object.length.unwrap_or(0)) * u64::from(shape.element_size);
            Some((u64::from(shape.size) + elements).next_multiple_of(8))
        };
        self.objects.iter().filter_map(size).sum()
    }

    /// A slot in words, with its variable's name and its frame: `local 4 (j) of Gather.kernel @ 10`.
    pub fn describe(&self, slot: Slot) -> String {
        let scope = |depth: u32| {
            let scope = &self.site.scopes[depth as usize];
            format!("{} @ {}", self.info.method(scope.method).java_name(), scope.bci)
        };
        let (list, own) = match slot {
            Slot::Scope { depth } => return scope(depth),
            Slot::Count(list) => (list, slot.to_string()),
            Slot::Entry(list, index) => {
                let entry = self.entry_for(list, index);
                let numbered = Slot::Entry(list, entry.map_or(index, |entry| entry.index));
                let name = entry.and_then(|entry| entry.variable.name.as_ref());
                (list, name.map_or(numbered.to_string(), |name| format!("{numbered} ({name})")))
            }
            _ => return slot.to_string(),
        };
        match list {
            List::Locals { depth } | List::Stack { depth } | List::Monitors { depth } => {
                format!("{own} of {}", scope(depth))
            }
            List::Pool | List::Fields(_) => own,
        }
    }

    /// The entry made from entry `index` of a list in the stream.
    fn entry_for(&self, list: List, index: u32) -> Option<&Entry> {
        let range = match list {
            List::Locals { depth } => &self.frames.get(depth as usize)?.locals,
            List::Stack { depth } => &self.frames.get(depth as usize)?.stack,
            List::Fields(id) => &self.objects.iter().find(|object| object.id == id)?.entries,
            List::Pool | List::Monitors { .. } => return None,
        };
        let nearby = self.entries[range.clone()].iter().skip((index as usize).saturating_sub(1)).take(2);
        nearby.into_iter().find(|entry| entry.slot == Slot::Entry(list, index))
    }
}
