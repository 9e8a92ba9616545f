//! Joins a site's values with the program's types, and notes where the two disagree.

use std::ops::Range;

use debuginfo::{DebugInfo, List, LocationType, ObjectBody, ObjectId, ObjectValue, Oop, ScopeValue, Site, Slot};
use rustc_hash::FxHashMap;

use crate::plan::{Entry, FramePlan, ObjectKind, ObjectPlan, Source};
use crate::{Access, BasicType, ClassShape, Classes, Fault, ScopeKey, Value, Variable};

/// The tables of a [`crate::Plan`].
pub(crate) struct Planned {
    pub entries: Vec<Entry>,
    pub frames: Vec<FramePlan>,
    pub objects: Vec<ObjectPlan>,
    pub faults: Vec<(Slot, Fault)>,
}

impl Planned {
    pub fn new(info: &DebugInfo, site: &Site, classes: &mut dyn Classes) -> Planned {
        let mut planner = Planner {
            info,
            classes,
            pool: site.objects.iter().enumerate().map(|(index, object)| (object.id, index)).collect(),
            entries: Vec::new(),
            faults: Vec::new(),
        };
        let mut objects: Vec<_> = site.objects.iter().map(|object| planner.object(object)).collect();
        let frames = (0..site.scopes.len()).map(|depth| planner.frame(site, depth)).collect();
        let Planner { entries, faults, .. } = planner;
        mark_mere_candidates(&mut objects, &entries);
        Planned { entries, frames, objects, faults }
    }
}

fn mark_mere_candidates(objects: &mut [ObjectPlan], entries: &[Entry]) {
    let mut is_candidate = vec![false; entries.len()];
    for merge in objects.iter().filter(|object| object.kind == ObjectKind::Merge) {
        is_candidate[merge.entries.start + 2..merge.entries.end].fill(true);
    }
    // Candidates first, so that any other mention wins.
    for candidates in [true, false] {
        for (entry, _) in entries.iter().zip(&is_candidate).filter(|(_, is)| **is == candidates) {
            if let Source::Object(index) = entry.source {
                objects[index].always_exists = !candidates;
            }
        }
    }
}

struct Planner<'a> {
    info: &'a DebugInfo,
    classes: &'a mut dyn Classes,
    pool: FxHashMap<ObjectId, usize>,
    entries: Vec<Entry>,
    faults: Vec<(Slot, Fault)>,
}

impl Planner<'_> {
    fn answer<T>(&mut self, slot: Slot, answer: Result<Option<T>, String>) -> Option<T> {
        answer.map_err(|why| self.faults.push((slot, Fault::Refused(why)))).ok().flatten()
    }

    fn frame(&mut self, site: &Site, depth: usize) -> FramePlan {
        let scope = &site.scopes[depth];
        let depth = depth as u32;
        let answer = self.classes.frame_type(ScopeKey {
            pc: site.pc,
            depth,
            index: scope.method,
            method: self.info.method(scope.method),
            bci: scope.bci,
            reexecute: depth == 0 && site.flags.reexecute(),
        });
        let (line, sizes, locals, stack) = match self.answer(Slot::Scope { depth }, answer) {
            Some(ty) => (ty.line, ty.sizes, Some(ty.locals), ty.stack),
            None => (None, None, None, None),
        };
        let locals = self.list(List::Locals { depth }, &scope.locals, locals);
        let stack = self.list(List::Stack { depth }, &scope.stack, stack);
        for (index, monitor) in (0..).zip(&scope.monitors) {
            self.push(
                Slot::Entry(List::Monitors { depth }, index),
                index,
                monitor.owner,
                Variable::typed(BasicType::Ref),
            );
        }
        FramePlan { line, sizes, locals, monitors: stack.end..self.entries.len(), stack }
    }

    fn object(&mut self, object: &ObjectValue) -> ObjectPlan {
        let id = object.id;
        let start = self.entries.len();
        let (class, shape, length, kind) = match &object.body {
            ObjectBody::Merge { selector, pointer, candidates } => {
                self.push(Slot::Selector(id), 0, *selector, Variable::typed(BasicType::Int));
                self.push(Slot::Pointer(id), 0, *pointer, Variable::typed(BasicType::Ref));
                for (index, &candidate) in (0..).zip(candidates) {
                    self.push(Slot::Entry(List::Fields(id), index), index, candidate, Variable::typed(BasicType::Ref));
                }
                (String::new(), None, None, ObjectKind::Merge)
            }
            ObjectBody::Fields { klass, fields, auto_box } => {
                let (class, shape) = self.class_of(id, *klass);
                let length = match class.strip_prefix('[') {
                    Some(element) => Some(self.elements(id, fields, element, shape.as_ref())),
                    None => {
                        self.fields(id, fields, shape.as_ref());
                        None
                    }
                };
                (class, shape, length, if *auto_box { ObjectKind::AutoBox } else { ObjectKind::Plain })
            }
        };
        ObjectPlan { id, class, shape, length, kind, entries: start..self.entries.len(), always_exists: true }
    }

    fn class_of(&mut self, id: ObjectId, klass: ScopeValue) -> (String, Option<ClassShape>) {
        let info = self.info;
        if let ScopeValue::Oop(index) = klass
            && let Some(Oop::Mirror(name)) = info.oop(index)
        {
            let answer = self.classes.class_shape(index, name);
            return (name.clone(), self.answer(Slot::Class(id), answer));
        }
        self.faults.push((Slot::Class(id), Fault::Refused(format!("{} is not a class", info.value_text(klass)))));
        ("?".to_owned(), None)
    }

    fn fields(&mut self, id: ObjectId, values: &[ScopeValue], shape: Option<&ClassShape>) {
        let fields = shape.map_or(&[][..], |shape| &shape.fields);
        let variables = fields.iter().map(|field| Variable::declared(Some(&field.name), &field.descriptor));
        let range = self.list(List::Fields(id), values, shape.map(|_| Variable::with_second_halves(variables)));
        self.place(range, |index| fields.get(index as usize).map(|field| field.offset));
    }

    /// Plans an array's elements, and gives its length.
    fn elements(&mut self, id: ObjectId, values: &[ScopeValue], element: &str, shape: Option<&ClassShape>) -> u32 {
        let element = Variable::declared(None, element);
        let length = if element.is_wide() { values.len() / 2 } else { values.len() };
        let variables = Variable::with_second_halves(std::iter::repeat_n(element, length));
        let range = self.list(List::Fields(id), values, Some(variables));
        self.place(range, |index| index.checked_mul(shape?.element_size)?.checked_add(shape?.size));
        length as u32
    }

    /// Numbers an object's entries by field rather than by slot, and gives them their offsets.
    fn place(&mut self, range: Range<usize>, offset_of: impl Fn(u32) -> Option<u32>) {
        let is_whole = |entry: &&mut Entry| !matches!(entry.source, Source::Fixed(Value::SecondHalf));
        for (index, entry) in (0..).zip(self.entries[range].iter_mut().filter(is_whole)) {
            entry.index = index;
            entry.offset = entry.variable.ty.and_then(|_| offset_of(index));
        }
    }

    /// Adds one entry for each of `values`, joining each long or double with its filler.
    fn list(&mut self, list: List, values: &[ScopeValue], mut variables: Option<Vec<Variable>>) -> Range<usize> {
        if let Some(expected) = variables.take_if(|variables| variables.len() != values.len()) {
            self.faults.push((Slot::Count(list), Fault::WrongCount { expected: expected.len(), found: values.len() }));
        }
        let mut variables = variables.unwrap_or_else(|| vec![Variable::default(); values.len()]);
        let start = self.entries.len();
        let mut index = 0;
        while let Some(&value) = values.get(index) {
            let variable = std::mem::take(&mut variables[index]);
            let is_filler = value == ScopeValue::FILLER || value.is_dead();
            let is_declared_wide = variable.is_wide();
            let second = values.get(index + 1).filter(|next| is_declared_wide || is_filler && next.is_wide());
            let slot = |index: usize| Slot::Entry(list, index as u32);
            if let Some(&whole) = second {
                // A value with a filler after it is the usual mistake, and must not pass for a dead one.
                let at = if value.is_wide() { index } else { index + 1 };
                self.push(slot(at), index as u32, if value.is_wide() { value } else { whole }, variable);
                if value.is_wide() {
                    self.refuse_last(Fault::MissingFiller(self.info.value_text(value)));
                }
                self.push(slot(index), index as u32 + 1, value, Variable::default());
                self.entries.last_mut().expect("just pushed").source = Source::Fixed(Value::SecondHalf);
                index += 1;
            } else {
                self.push(slot(index), index as u32, value, variable);
                if value.is_wide() {
                    self.refuse_last(Fault::MissingFiller(self.info.value_text(value)));
                }
            }
            index += 1;
        }
        start..self.entries.len()
    }

    fn refuse_last(&mut self, fault: Fault) {
        let entry = self.entries.last_mut().expect("an entry was pushed");
        if !matches!(entry.source, Source::Fixed(Value::Invalid)) {
            entry.source = Source::Fixed(Value::Invalid);
            self.faults.push((entry.slot, fault));
        }
    }

    fn push(&mut self, slot: Slot, index: u32, recorded: ScopeValue, variable: Variable) {
        let source = self.source(recorded, &variable).unwrap_or_else(|fault| {
            self.faults.push((slot, fault));
            Source::Fixed(Value::Invalid)
        });
        let expected = match (source, &variable.descriptor) {
            (Source::Saved(_, BasicType::Ref), Some(descriptor)) => self.classes.expected_class(descriptor),
            _ => None,
        };
        self.entries.push(Entry { source, expected, slot, index, recorded, variable, offset: None });
    }

    /// Decides how to get a value, and checks that it has the type that the program expects.
    fn source(&self, recorded: ScopeValue, variable: &Variable) -> Result<Source, Fault> {
        use BasicType::{Double, Float, Int, Long, Ref};
        let expected = variable.ty.map(|ty| if ty.size() < 4 { Int } else { ty });
        // Four bytes are an int or a float, and only the program can tell which.
        let four_bytes = if expected == Some(Float) { Float } else { Int };
        let unsupported = || Err(Fault::Unsupported(self.info.value_text(recorded)));
        let (source, ty) = match recorded {
            ScopeValue::Location(location) => {
                let ty = match location.ty {
                    LocationType::Invalid if variable.needed => return Err(Fault::DeadButNeeded),
                    LocationType::Invalid => return Ok(Source::Fixed(Value::Dead)),
                    LocationType::Normal => four_bytes,
                    LocationType::IntInLong => Int,
                    LocationType::FloatInDbl => Float,
                    // A 64-bit register or slot is not always labelled by what it holds.
                    LocationType::Lng | LocationType::Dbl if variable.is_wide() => expected.unwrap_or(Long),
                    LocationType::Lng => Long,
                    LocationType::Dbl => Double,
                    LocationType::Oop | LocationType::NarrowOop => Ref,
                    LocationType::Vector | LocationType::Addr => return unsupported(),
                };
                (Source::Saved(Access::new(location, &self.info.registers), ty), ty)
            }
            ScopeValue::Int(bits) => (Source::Fixed(Value::from_bits(four_bytes, bits as u64)), four_bytes),
            ScopeValue::Long(long) if expected == Some(Double) => (Source::Fixed(Value::Double(long as u64)), Double),
            ScopeValue::Long(long) => (Source::Fixed(Value::Long(long)), Long),
            ScopeValue::Double(bits) => (Source::Fixed(Value::Double(bits)), Double),
            ScopeValue::Oop(index) => (Source::Oop(index), Ref),
            ScopeValue::Object(id) => (Source::Object(*self.pool.get(&id).ok_or(Fault::ObjectMissing(id))?), Ref),
            ScopeValue::Marker => return unsupported(),
        };
        match variable.ty.filter(|_| expected != Some(ty)) {
            Some(expected) => Err(Fault::WrongType { expected, found: self.info.value_text(recorded) }),
            None => Ok(source),
        }
    }
}
