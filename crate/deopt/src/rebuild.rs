//! The half of the rebuild that reads saved state: objects, then locks, then frames, in HotSpot's order.

use std::ops::Range;
use std::sync::Arc;

use debuginfo::{LocationType, Observer, Slot};

use crate::plan::{Entry, ObjectKind, ObjectPlan, Source};
use crate::{Access, BasicType, Event, Fault, Frames, Heap, Plan, Problem, SavedState, Value};

impl Plan {
    /// Rebuilds the frames of this site from `saved` into `frames`, whose storage is used again.
    ///
    /// The error is the first of [`Frames::problems`]. All that does make sense is in `frames` even then, for showing
    /// but not for resuming.
    pub fn rebuild(
        self: &Arc<Self>,
        saved: &impl SavedState,
        heap: &mut impl Heap,
        frames: &mut Frames,
        observer: &mut impl Observer<Event>,
    ) -> Result<(), Box<Problem>> {
        frames.reset(self);
        let mut rebuild = Rebuild { plan: self, saved, heap, frames, observer };
        for (slot, fault) in &self.faults {
            rebuild.complain(*slot, None, fault.clone());
        }
        if !self.objects.is_empty() {
            rebuild.rematerialize_objects();
        }
        rebuild.relock_monitors();
        rebuild.fill_frames();
        frames.problems.first().map_or(Ok(()), |problem| Err(Box::new(problem.clone())))
    }
}

struct Rebuild<'a, S, H, O> {
    plan: &'a Plan,
    saved: &'a S,
    heap: &'a mut H,
    frames: &'a mut Frames,
    observer: &'a mut O,
}

impl<S: SavedState, H: Heap, O: Observer<Event>> Rebuild<'_, S, H, O> {
    /// Allocates every object before it fills in any, so that objects can refer to each other.
    fn rematerialize_objects(&mut self) {
        let objects = &self.plan.objects;
        for (index, _) in objects.iter().enumerate().filter(|(_, object)| object.always_exists) {
            self.allocate(index);
        }
        for (index, object) in objects.iter().enumerate() {
            let address = self.frames.objects[index];
            if object.kind == ObjectKind::Plain && address != Value::Dead {
                self.fill(object.entries.clone());
                self.store_fields(object, address);
            }
        }
    }

    fn allocate(&mut self, index: usize) {
        let object = &self.plan.objects[index];
        if self.frames.objects[index] != Value::Dead {
            return;
        }
        self.frames.objects[index] = match object.kind {
            ObjectKind::Plain => self.new_object(object),
            ObjectKind::AutoBox => self.new_box(object),
            ObjectKind::Merge => self.select(object),
        };
    }

    fn new_object(&mut self, object: &ObjectPlan) -> Value {
        let class = object.shape.as_ref().map(|shape| shape.token).unwrap_or_default();
        match self.heap.allocate(class, object.length) {
            Ok(address) => self.allocated(object, address, false),
            Err(why) => self.complain(Slot::Class(object.id), None, Fault::Refused(why)),
        }
    }

    /// A box's value comes first, because it decides whether the box is a new object.
    fn new_box(&mut self, object: &ObjectPlan) -> Value {
        let entries = &self.plan.entries[object.entries.clone()];
        let value = entries.first().map_or(Value::Dead, |entry| self.evaluate(entry));
        let cached = object.shape.as_ref().and_then(|shape| self.heap.cached_box(shape.token, value));
        let address = match cached {
            Some(address) => self.allocated(object, address, true),
            None => self.new_object(object),
        };
        if !entries.is_empty() {
            self.set(object.entries.start, value);
            self.fill(object.entries.start + 1..object.entries.end);
        }
        if cached.is_none() {
            self.store_fields(object, address);
        }
        address
    }

    fn allocated(&mut self, object: &ObjectPlan, address: u64, cached: bool) -> Value {
        let ObjectPlan { id, length, .. } = *object;
        self.observer.observe(|| Event::Allocate { id, class: object.class.clone(), length, address, cached });
        Value::Reference(address)
    }

    /// Finds the object that a merge stands for: a candidate, or with selector -1 a real one.
    fn select(&mut self, merge: &ObjectPlan) -> Value {
        let [selector, choices @ ..] = &self.plan.entries[merge.entries.clone()] else { return Value::Invalid };
        let Value::Int(selector) = self.evaluate(selector) else { return Value::Invalid };
        let Some(choice) = usize::try_from(i64::from(selector) + 1).ok().and_then(|index| choices.get(index)) else {
            let fault = Fault::BadSelector { selector, candidates: choices.len() - 1 };
            return self.complain(Slot::Selector(merge.id), None, fault);
        };
        if let Source::Object(index) = choice.source
            && self.plan.objects[index].kind != ObjectKind::Merge
        {
            self.allocate(index);
        }
        let value = self.evaluate(choice);
        self.observer.observe(|| Event::Merge { id: merge.id, selector, address: value.bits() });
        value
    }

    fn store_fields(&mut self, object: &ObjectPlan, address: Value) {
        let Value::Reference(address) = address else { return };
        let values = &self.frames.values[object.entries.clone()];
        for (entry, &value) in self.plan.entries[object.entries.clone()].iter().zip(values) {
            if let (Some(offset), Some(ty), Some(_)) = (entry.offset, entry.variable.ty, value.ty()) {
                self.heap.store(address, offset, ty, value);
            }
        }
    }

    fn relock_monitors(&mut self) {
        for (frame, scope) in self.plan.frames.iter().zip(&self.plan.site.scopes).rev() {
            for (index, monitor) in frame.monitors.clone().zip(&scope.monitors) {
                let entry = &self.plan.entries[index];
                let (slot, eliminated) = (entry.slot, monitor.eliminated);
                let owner = match self.evaluate(entry) {
                    Value::Reference(0) | Value::Dead => self.complain(slot, None, Fault::NoOwner),
                    Value::Reference(address) if eliminated => match self.heap.relock(address) {
                        Ok(()) => Value::Reference(address),
                        Err(why) => self.complain(slot, None, Fault::Refused(why)),
                    },
                    owner => owner,
                };
                self.frames.values[index] = owner;
                self.observer.observe(|| Event::Lock { slot, source: entry.recorded, owner, eliminated });
            }
        }
    }

    fn fill_frames(&mut self) {
        let plan = self.plan;
        for (depth, frame) in plan.frames.iter().enumerate().rev() {
            self.observer.observe(|| {
                let scope = &plan.site.scopes[depth];
                Event::Frame {
                    depth: depth as u32,
                    method: plan.info.method(scope.method).clone(),
                    bci: scope.bci,
                    line: frame.line,
                    reexecute: depth == 0 && plan.site.flags.reexecute(),
                }
            });
            self.fill(frame.locals.start..frame.stack.end);
        }
    }

    #[inline]
    fn fill(&mut self, entries: Range<usize>) {
        for index in entries {
            let value = self.evaluate(&self.plan.entries[index]);
            self.set(index, value);
        }
    }

    #[inline]
    fn set(&mut self, index: usize, value: Value) {
        self.frames.values[index] = value;
        if value != Value::SecondHalf {
            self.observer.observe(|| {
                let entry = &self.plan.entries[index];
                let variable = entry.variable.clone();
                Event::Set { slot: entry.slot, index: entry.index, variable, source: entry.recorded, value }
            });
        }
    }

    #[inline(always)]
    fn evaluate(&mut self, entry: &Entry) -> Value {
        match entry.source {
            Source::Fixed(value) => value,
            Source::Saved(access, ty) => self.read_location(entry, access, ty),
            Source::Oop(index) => match self.plan.info.oop(index).map_or(Ok(0), |oop| self.heap.constant(index, oop)) {
                Ok(address) => Value::Reference(address),
                Err(why) => self.complain(entry.slot, None, Fault::Refused(why)),
            },
            Source::Object(index) => match self.frames.objects[index] {
                Value::Dead => self.complain(entry.slot, None, Fault::ObjectMissing(self.plan.objects[index].id)),
                object => object,
            },
        }
    }

    #[inline(always)]
    fn read_location(&mut self, entry: &Entry, access: Access, ty: BasicType) -> Value {
        let (slot, location) = (entry.slot, access.location);
        let saved = match self.saved.read(access) {
            Ok(saved) => saved,
            Err(why) => {
                let place = self.plan.info.registers.place_name(location.place);
                return self.complain(slot, None, Fault::Unsaved { place, why });
            }
        };
        let (at, bits) = (saved.at, saved.bits);
        self.observer.observe(|| Event::Read { slot, location, bytes: at..at + u64::from(access.size()), bits });
        let address = match location.ty {
            LocationType::FloatInDbl => return Value::Float((f64::from_bits(bits) as f32).to_bits()),
            LocationType::Oop if bits != 0 => bits,
            LocationType::NarrowOop if bits != 0 => self.heap.decompress(bits as u32),
            _ => return Value::from_bits(ty, bits),
        };
        match self.heap.check_reference(address, entry.expected) {
            Ok(address) => Value::Reference(address),
            Err(why) => self.complain(slot, Some(at), Fault::BadReference { address, why }),
        }
    }

    #[cold]
    fn complain(&mut self, slot: Slot, at: Option<u64>, fault: Fault) -> Value {
        if self.frames.problems.len() < Frames::MAX_PROBLEMS {
            let problem = Problem { slot, subject: self.plan.describe(slot), at, fault };
            self.observer.observe(|| Event::Problem(problem.clone()));
            self.frames.problems.push(problem);
        }
        Value::Invalid
    }
}
