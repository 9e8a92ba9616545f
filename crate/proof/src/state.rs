//! All that a work-item's future depends on, in a form that does not depend on where its new objects lie.

use std::collections::{BTreeMap, HashMap};
use std::fmt;

use bytecode::Bci;
use vm::{ClassId, FrameState, MethodId, Oop, Value, Vm};

use crate::heap::Baseline;

/// Where a value is. Frames count from the outermost, and new objects in the order in which they are first reached.
#[derive(Copy, Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Place {
    /// The frames' methods and bcis.
    Position,
    Local {
        frame: usize,
        slot: usize,
    },
    Stack {
        frame: usize,
        slot: usize,
    },
    Lock {
        frame: usize,
        index: usize,
    },
    /// A static field, or a field or element of an older object.
    Memory(u64),
    /// The class and length of a new object.
    Object(usize),
    Field {
        object: usize,
        index: usize,
    },
}

#[derive(Copy, Clone, PartialEq, Eq)]
enum Item {
    /// Any NaN is the same as any other, as Java allows. A reference is null, or an older object.
    Value(Value),
    New(usize),
    Header(Option<ClassId>, Option<u32>),
}

/// The first place in which the device's state and the interpreter's differ.
#[derive(Clone, Debug)]
pub struct Difference {
    pub place: Place,
    text: String,
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl Difference {
    pub(crate) fn unreached() -> Self {
        Self { place: Place::Position, text: "the interpreter never gets there".into() }
    }
}

/// The state in which a work-item has left the device.
pub struct State {
    pub positions: Vec<(MethodId, Bci)>,
    /// For each frame, which locals count.
    compared: Vec<Vec<bool>>,
    items: BTreeMap<Place, Item>,
}

/// Which locals of a rebuilt frame must be the interpreter's: all that it has a value for, and all that it needs.
fn compared_locals(vm: &Vm, frame: &FrameState, keeps_scope: bool) -> Vec<bool> {
    let method = vm.method(frame.method);
    let (kinds, _) = method.slot_maps().ok().and_then(|maps| maps.at(frame.bci)).unwrap_or_default();
    let is_live = |slot| method.liveness().is_some_and(|liveness| liveness.is_live(frame.bci, slot));
    let in_scope =
        |slot| method.code().is_some_and(|code| code.variables_at(frame.bci).any(|variable| variable.slot == slot));
    let compared = kinds.iter().zip(0..).map(|(kind, slot)| {
        let has_value = frame.locals.get(usize::from(slot)).is_some_and(|value| *value != Value::Dead);
        kind.kind().is_some() && (has_value || is_live(slot) || keeps_scope && in_scope(slot))
    });
    compared.collect()
}

fn canonical(value: Value) -> Value {
    match value {
        Value::Float(number) if number.is_nan() => Value::Float(f32::NAN),
        Value::Double(number) if number.is_nan() => Value::Double(f64::NAN),
        _ => value,
    }
}

/// Turns values into items, and numbers the new objects as it meets them.
struct Walk<'a> {
    baseline: &'a Baseline,
    numbers: HashMap<Oop, usize>,
    objects: Vec<Oop>,
    items: BTreeMap<Place, Item>,
}

impl Walk<'_> {
    fn add(&mut self, place: Place, value: Value) {
        let item = match value {
            Value::Ref(object) if !self.baseline.is_old(object) => {
                Item::New(*self.numbers.entry(object).or_insert_with(|| {
                    self.objects.push(object);
                    self.objects.len() - 1
                }))
            }
            _ => Item::Value(canonical(value)),
        };
        self.items.insert(place, item);
    }
}

fn items(vm: &Vm, baseline: &Baseline, frames: &[FrameState], compared: &[Vec<bool>]) -> BTreeMap<Place, Item> {
    let mut walk = Walk { baseline, numbers: HashMap::new(), objects: Vec::new(), items: BTreeMap::new() };
    for (frame, (state, compared)) in frames.iter().zip(compared).enumerate() {
        for (slot, &value) in state.locals.iter().enumerate().filter(|(slot, _)| compared.get(*slot) != Some(&false)) {
            walk.add(Place::Local { frame, slot }, value);
        }
        for (slot, &value) in state.stack.iter().enumerate() {
            walk.add(Place::Stack { frame, slot }, value);
        }
        for (index, &object) in state.monitors.iter().enumerate() {
            walk.add(Place::Lock { frame, index }, Value::Ref(object));
        }
    }
    for cell in baseline.changes(vm).iter().filter(|cell| canonical(cell.before) != canonical(cell.now)) {
        walk.add(Place::Memory(cell.address), cell.now);
    }
    let mut object = 0;
    while let Some(&address) = walk.objects.get(object) {
        walk.items.insert(Place::Object(object), Item::Header(vm.class_of(address).ok(), vm.array_length(address)));
        for (index, value) in vm.contents(address).into_iter().flatten().enumerate() {
            walk.add(Place::Field { object, index }, value);
        }
        object += 1;
    }
    walk.items
}

impl State {
    /// `frames` are the rebuilt ones, or none at the work-item's end. Unless `keeps_scope`, dead locals may be missing.
    pub fn new(vm: &Vm, baseline: &Baseline, frames: &[FrameState], keeps_scope: bool) -> Self {
        let compared: Vec<_> = frames.iter().map(|frame| compared_locals(vm, frame, keeps_scope)).collect();
        let positions = frames.iter().map(|frame| (frame.method, frame.bci)).collect();
        Self { positions, items: items(vm, baseline, frames, &compared), compared }
    }

    /// In how many numbers `frames` differ. It is cheap, and tells which turn of a loop is worth a comparison.
    pub fn distance(&self, frames: &[FrameState]) -> usize {
        let differing = self.items.range(..Place::Memory(0)).filter(|(place, item)| {
            let value = match **place {
                Place::Local { frame, slot } => frames[frame].locals.get(slot),
                Place::Stack { frame, slot } => frames[frame].stack.get(slot),
                _ => None,
            };
            value.is_some_and(|&value| !matches!(value, Value::Ref(_)) && **item != Item::Value(canonical(value)))
        });
        differing.count()
    }

    /// Compares with the interpreter, which has `frames` at the same positions.
    pub fn compare(&self, vm: &Vm, baseline: &Baseline, frames: &[FrameState]) -> Result<(), Difference> {
        let expected = items(vm, baseline, frames, &self.compared);
        let differing =
            self.items.keys().chain(expected.keys()).filter(|place| self.items.get(place) != expected.get(place));
        let Some(&place) = differing.min() else { return Ok(()) };
        let [device, interpreter] = [&self.items, &expected].map(|items| match items.get(&place) {
            None if matches!(place, Place::Memory(_)) => "unchanged".to_owned(),
            None => "missing".to_owned(),
            Some(Item::Value(value)) => format!("{value:?}"),
            Some(Item::New(number)) => format!("new object {number}"),
            Some(Item::Header(None, _)) => "no object".to_owned(),
            Some(Item::Header(Some(class), length)) => {
                format!("a {} of length {}", vm.class(*class), length.unwrap_or(0))
            }
        });
        let method = |frame: usize| vm.method(frames[frame].method);
        let name = match place {
            Place::Position => "the position".to_owned(),
            Place::Local { frame, slot } => format!("local {slot} of {}", method(frame)),
            Place::Stack { frame, slot } => format!("stack slot {slot} of {}", method(frame)),
            Place::Lock { frame, index } => format!("lock {index} of {}", method(frame)),
            Place::Memory(address) => baseline.name(vm, address),
            Place::Object(object) => format!("new object {object}"),
            Place::Field { object, index } => format!("field {index} of new object {object}"),
        };
        Err(Difference { place, text: format!("{name} is {device}, but in the interpreter {interpreter}") })
    }
}
