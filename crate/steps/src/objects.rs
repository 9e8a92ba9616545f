//! Values in a few words, and the objects near some rebuilt frames.

use std::collections::{BTreeMap, VecDeque};

use bytecode::{BasicType, descriptor};
use capture::{CaptureHeap, Identity, Inspector, Limits, Members, Shown};
use debuginfo::{List, Slot};
use deopt::{Event, Value};

use crate::view::{FieldView, ObjectView};
use crate::words::{count, simple_name};

/// How many objects that no frame refers to itself are drawn.
const MAX_NEIGHBOURS: usize = 24;

/// A value as Java would write it; an object by its class, and an array's length: `int[64]`.
pub fn brief(shown: &Shown) -> String {
    match shown {
        Shown::Dead => "dead".to_owned(),
        Shown::Unreadable => "invalid".to_owned(),
        Shown::Address(address) => format!("{address:#x}"),
        Shown::Object { class, members, .. } => {
            let name = descriptor::java_name(&descriptor::of_class(class));
            match members {
                Members::Elements { length, .. } => simple_name(&name).replacen("[]", &format!("[{length}]"), 1),
                _ => simple_name(&name).to_owned(),
            }
        }
        _ => shown.to_string(),
    }
}

/// [`brief`], for a value in `heap`.
pub fn describe(heap: &dyn capture::Objects, value: Value, ty: Option<BasicType>) -> String {
    let mut inspector = Inspector::new(heap, None);
    inspector.limits = Limits { depth: 0, characters: 24, ..Limits::BRIEF };
    brief(&inspector.show(value, ty))
}

/// Objects by address, each with the addresses that it refers to.
#[derive(Default)]
pub struct Objects(BTreeMap<u64, (ObjectView, Vec<u64>)>);

impl Objects {
    /// Looks at every object that `events` mention, and at a few of those that they refer to.
    pub fn gather(events: &[Event], mut inspector: Inspector) -> Objects {
        inspector.limits = Limits { depth: 1, elements: 6, characters: 24, ..Limits::BRIEF };
        let held = |event: &Event| match *event {
            Event::Set { slot: Slot::Entry(List::Fields(_), _), .. } => None,
            Event::Set { value: Value::Reference(address), .. } => Some((address, 0)),
            Event::Lock { owner: Value::Reference(address), .. } => Some((address, 0)),
            _ => None,
        };
        let allocated = |event: &Event| match *event {
            Event::Allocate { id, address, .. } => Some((id, address)),
            _ => None,
        };
        let rebuilt: BTreeMap<_, _> = events.iter().filter_map(allocated).collect();
        let address_of = |shown: &Shown| match shown {
            Shown::Object { identity: Identity::Address(address), .. } => Some(*address),
            Shown::Object { identity: Identity::ScalarReplaced(id), .. } => rebuilt.get(id).copied(),
            _ => None,
        };
        let mut queue: VecDeque<_> = events.iter().filter_map(held).collect();
        let (mut objects, mut neighbours) = (BTreeMap::new(), 0);
        while let Some((address, depth)) = queue.pop_front() {
            let is_neighbour = depth > 0 && !rebuilt.values().any(|at| *at == address);
            let is_too_far = is_neighbour && (depth > 1 || neighbours == MAX_NEIGHBOURS);
            if address == 0 || objects.contains_key(&address) || is_too_far {
                continue;
            }
            neighbours += usize::from(is_neighbour);
            let shown = inspector.show(Value::Reference(address), None);
            let (members, more) = members_of(&shown);
            let targets: Vec<_> = members.iter().filter_map(|(_, member)| address_of(member)).collect();
            let field = |(name, member): (String, &Shown)| FieldView {
                name,
                text: brief(member),
                target: address_of(member).map(|address| format!("{address:#x}")),
            };
            let fields = members.into_iter().map(field).chain(more).collect();
            let view = ObjectView {
                address: format!("{address:#x}"),
                class: brief(&shown),
                depth,
                fields,
                ..ObjectView::default()
            };
            queue.extend(targets.iter().map(|&target| (target, depth + 1)));
            objects.insert(address, (view, targets));
        }
        Objects(objects)
    }

    pub fn view(&self, address: u64) -> Option<ObjectView> {
        Some(self.0.get(&address)?.0.clone())
    }

    /// The addresses in an object's fields.
    pub fn targets(&self, address: u64) -> &[u64] {
        self.0.get(&address).map_or(&[], |(_, targets)| targets)
    }

    pub fn text(&self, value: Value, ty: Option<BasicType>) -> String {
        match self.0.get(&value.bits()).filter(|_| matches!(value, Value::Reference(_))) {
            Some((view, _)) => view.class.clone(),
            None => describe(&CaptureHeap::default(), value, ty),
        }
    }

    pub fn field_view(&self, name: &str, ty: Option<BasicType>, value: Value) -> FieldView {
        let target = matches!(value, Value::Reference(1..)).then(|| format!("{:#x}", value.bits()));
        FieldView { name: name.to_owned(), text: self.text(value, ty), target }
    }
}

/// The named fields or elements, and a last row for the elements that are left out.
fn members_of(shown: &Shown) -> (Vec<(String, &Shown)>, Option<FieldView>) {
    match shown {
        Shown::Object { members: Members::Fields(fields), .. } => {
            (fields.iter().map(|(name, value)| (name.clone(), value)).collect(), None)
        }
        Shown::Object { members: Members::Elements { length, first }, .. } => {
            let left = *length as usize - first.len();
            let more = FieldView { name: "…".to_owned(), text: count(left, "more element"), target: None };
            let elements = first.iter().enumerate().map(|(index, value)| (format!("[{index}]"), value));
            (elements.collect(), Some(more).filter(|_| left > 0))
        }
        _ => (Vec::new(), None),
    }
}
