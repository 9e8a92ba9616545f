//! The result of a rebuild.

use std::ops::Range;
use std::sync::Arc;

use debuginfo::{MethodIndex, MethodName, ObjectId, Oop, ScopeDesc, ScopeValue, Slot};

use crate::plan::{FramePlan, ObjectKind};
use crate::{MethodSizes, Plan, Problem, SymbolicHeap, Value, Variable};

/// The frames and objects of one deopt. Keep one and pass it to each [`Plan::rebuild`], which then allocates nothing.
#[derive(Clone, Debug, Default)]
pub struct Frames {
    plan: Option<Arc<Plan>>,
    /// One for each of the plan's entries.
    pub(crate) values: Vec<Value>,
    /// One for each of the plan's objects; dead until it is allocated.
    pub(crate) objects: Vec<Value>,
    pub(crate) problems: Vec<Problem>,
}

impl Frames {
    /// How many problems of one rebuild are kept.
    pub const MAX_PROBLEMS: usize = 256;

    #[inline]
    pub(crate) fn reset(&mut self, plan: &Arc<Plan>) {
        if !self.plan.as_ref().is_some_and(|old| Arc::ptr_eq(old, plan)) {
            self.plan = Some(Arc::clone(plan));
        }
        self.values.clear();
        self.values.resize(plan.entries.len(), Value::Dead);
        self.objects.clear();
        self.objects.resize(plan.objects.len(), Value::Dead);
        self.problems.clear();
    }

    /// The plan that these frames were rebuilt from; `None` before the first rebuild.
    pub fn plan(&self) -> Option<&Arc<Plan>> {
        self.plan.as_ref()
    }

    /// The frames, outermost first.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Frame<'_>> {
        let of_plan = move |plan| (0..Plan::site(plan).scopes.len()).rev().map(move |depth| self.frame(plan, depth));
        self.plan.as_deref().into_iter().flat_map(of_plan)
    }

    fn frame<'a>(&'a self, plan: &'a Plan, depth: usize) -> Frame<'a> {
        let (scope, layout) = (&plan.site.scopes[depth], &plan.frames[depth]);
        Frame {
            depth: depth as u32,
            method_index: scope.method,
            method: plan.info.method(scope.method),
            bci: scope.bci,
            line: layout.line,
            sizes: layout.sizes,
            reexecute: depth == 0 && plan.site.flags.reexecute(),
            locals: &self.values[layout.locals.clone()],
            stack: &self.values[layout.stack.clone()],
            frames: self,
            layout,
            scope,
        }
    }

    /// The objects that the rebuild allocated, in pool order.
    pub fn objects(&self) -> impl Iterator<Item = RebuiltObject<'_>> {
        let planned = self.plan.iter().flat_map(|plan| &plan.objects);
        planned.zip(&self.objects).filter_map(|(object, value)| match (object.kind, value) {
            (ObjectKind::Plain | ObjectKind::AutoBox, &Value::Reference(address)) => Some(RebuiltObject {
                id: object.id,
                class: &object.class,
                length: object.length,
                address,
                frames: self,
                entries: object.entries.clone(),
            }),
            _ => None,
        })
    }

    /// What a [`Value::Reference`] of these frames refers to.
    pub fn referent(&self, address: u64) -> Referent<'_> {
        let constant = || self.plan.as_ref()?.info.oop(SymbolicHeap::constant_at(address)?);
        match address {
            0 => Referent::Null,
            _ => (self.objects().find(|object| object.address == address).map(Referent::Rebuilt))
                .or_else(|| constant().map(Referent::Constant))
                .unwrap_or(Referent::Heap(address)),
        }
    }

    /// All that made no sense, up to [`Self::MAX_PROBLEMS`].
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    fn slots(&self, range: Range<usize>) -> impl Iterator<Item = RebuiltSlot<'_>> {
        let entries = self.plan.as_ref().map_or(&[][..], |plan| &plan.entries[range.clone()]);
        entries.iter().zip(&self.values[range]).filter(|(_, value)| **value != Value::SecondHalf).map(
            |(entry, &value)| RebuiltSlot {
                slot: entry.slot,
                index: entry.index,
                variable: &entry.variable,
                source: entry.recorded,
                value,
            },
        )
    }
}

/// One interpreter frame.
#[derive(Copy, Clone, Debug)]
pub struct Frame<'a> {
    /// 0 for the youngest frame.
    pub depth: u32,
    pub method_index: MethodIndex,
    pub method: &'a MethodName,
    /// In a caller, the bci of its invoke.
    pub bci: i32,
    pub line: Option<u32>,
    pub sizes: Option<MethodSizes>,
    /// The frame resumes at `bci` rather than after it. Only the youngest can.
    pub reexecute: bool,
    /// One value for each slot.
    pub locals: &'a [Value],
    /// One value for each slot, bottom first.
    pub stack: &'a [Value],
    frames: &'a Frames,
    layout: &'a FramePlan,
    scope: &'a ScopeDesc,
}

impl<'a> Frame<'a> {
    /// The locals with their names and types. A long or double is one item.
    pub fn local_slots(&self) -> impl Iterator<Item = RebuiltSlot<'a>> + use<'a> {
        self.frames.slots(self.layout.locals.clone())
    }

    /// The stack with its types, bottom first. A long or double is one item.
    pub fn stack_slots(&self) -> impl Iterator<Item = RebuiltSlot<'a>> + use<'a> {
        self.frames.slots(self.layout.stack.clone())
    }

    /// The locks that the frame holds, oldest first.
    pub fn monitors(&self) -> impl ExactSizeIterator<Item = Monitor> + use<'a> {
        let owners = &self.frames.values[self.layout.monitors.clone()];
        owners.iter().zip(&self.scope.monitors).map(|(&owner, lock)| Monitor { owner, eliminated: lock.eliminated })
    }
}

/// A lock of a rebuilt frame.
#[derive(Copy, Clone, Debug, PartialEq, Eq)]
pub struct Monitor {
    pub owner: Value,
    pub eliminated: bool,
}

/// A local, stack slot, field or element, with all that is known about it.
#[derive(Copy, Clone, Debug)]
pub struct RebuiltSlot<'a> {
    /// Its entry in the stream, by which events and problems name it.
    pub slot: Slot,
    /// Its number in Java's terms.
    pub index: u32,
    pub variable: &'a Variable,
    /// What the debug information says.
    pub source: ScopeValue,
    pub value: Value,
}

/// An object that existed only in debug information.
#[derive(Clone, Debug)]
pub struct RebuiltObject<'a> {
    pub id: ObjectId,
    /// The internal name.
    pub class: &'a str,
    /// `Some` for an array.
    pub length: Option<u32>,
    pub address: u64,
    frames: &'a Frames,
    entries: Range<usize>,
}

impl<'a> RebuiltObject<'a> {
    /// The fields, or the elements.
    pub fn fields(&self) -> impl Iterator<Item = RebuiltSlot<'a>> + use<'a> {
        self.frames.slots(self.entries.clone())
    }
}

/// What a reference refers to.
#[derive(Clone, Debug)]
pub enum Referent<'a> {
    Null,
    Rebuilt(RebuiltObject<'a>),
    /// A constant for which a [`SymbolicHeap`] had no address.
    Constant(&'a Oop),
    /// An object that was in the heap already.
    Heap(u64),
}
