//! The objects that have not been allocated on one path. Each is named by the node that would have made it.

use rustc_hash::FxHashMap;
use vm::ClassId;
use vm::ci::Ci;

use crate::ir::{Block, Field, FrameState, Graph, Node, Op, Place, Type, Value, VirtualObject};

#[derive(Clone)]
pub struct Object {
    pub made_by: Op,
    /// The elements, or the fields in the order of their offsets.
    pub fields: Vec<Value>,
}

impl Object {
    pub fn class(&self) -> ClassId {
        self.made_by.allocated_class().expect("only allocations make objects")
    }

    pub fn is_box(&self) -> bool {
        matches!(self.made_by, Op::Box(..))
    }

    pub fn has_shape_of(&self, other: &Object) -> bool {
        self.made_by == other.made_by && self.fields.len() == other.fields.len()
    }
}

/// The code needs a lock on an object that exists.
pub struct Locked;

#[derive(Clone, Default)]
pub struct Heap {
    objects: FxHashMap<Value, Object>,
    /// Names that stand for another value on this path, most of them for the allocated object.
    aliases: FxHashMap<Value, Value>,
}

impl Heap {
    pub fn add(&mut self, name: Value, object: Object) {
        self.objects.insert(name, object);
    }

    pub fn alias(&mut self, name: Value, value: Value) {
        if name != value {
            self.aliases.insert(name, value);
        }
    }

    /// `value` must be resolved, here and below.
    pub fn object(&self, value: Value) -> Option<&Object> {
        self.objects.get(&value)
    }

    pub fn is_virtual(&self, value: Value) -> bool {
        self.objects.contains_key(&value)
    }

    pub fn fields_mut(&mut self, name: Value) -> &mut [Value] {
        &mut self.objects.get_mut(&name).expect("the object is virtual").fields
    }

    /// The name of a virtual object, or a value that exists.
    pub fn resolve(&self, graph: &Graph, mut value: Value) -> Value {
        loop {
            value = graph.resolve(value);
            match self.aliases.get(&value) {
                Some(&next) => value = next,
                None => return value,
            }
        }
    }

    pub fn resolve_args(&self, graph: &mut Graph, value: Value) {
        for index in 0..graph[value].args.len() {
            graph[value].args[index] = self.resolve(graph, graph[value].args[index]);
        }
    }

    /// The virtual objects that `roots` lead to, in the order in which they are found.
    pub fn reachable(&self, graph: &Graph, roots: &[Value]) -> (Vec<Value>, FxHashMap<Value, u32>) {
        let (mut names, mut numbers) = (Vec::new(), FxHashMap::default());
        let (mut values, mut next) = (roots, 0);
        loop {
            for value in values.iter().map(|&value| self.resolve(graph, value)).filter(|&value| self.is_virtual(value))
            {
                numbers.entry(value).or_insert_with(|| {
                    names.push(value);
                    names.len() as u32 - 1
                });
            }
            let Some(name) = names.get(next) else { return (names, numbers) };
            (values, next) = (&self.objects[name].fields, next + 1);
        }
    }

    /// Rewrites a state so that it holds the virtual objects that it reaches.
    pub fn describe(&self, graph: &mut Graph, mut state: Box<FrameState>) -> Box<FrameState> {
        let (names, numbers) = self.reachable(graph, &state.values);
        for object in names.iter().map(|name| &self.objects[name]) {
            state.objects.push(VirtualObject {
                class: object.class(),
                auto_box: object.is_box(),
                fields: object.fields.len(),
            });
            state.values.extend(&object.fields);
        }
        for value in &mut state.values {
            *value = self.resolve(graph, *value);
            if let Some(&number) = numbers.get(value) {
                *value = graph.floating(Op::Virtual(number), Type::Ref);
            }
        }
        state
    }

    /// Appends to `block` the code that allocates and fills `root` and all that it reaches. Every allocation comes
    /// before the first store, so that cycles close and one `state` serves for all.
    pub fn materialize(
        &mut self,
        graph: &mut Graph,
        ci: &Ci,
        block: Block,
        root: Value,
        state: Box<FrameState>,
    ) -> Result<(), Locked> {
        let (names, group) = self.reachable(graph, &[root]);
        let mut owners = state.frame_values().flat_map(|frame| frame.monitors);
        if owners.any(|&owner| group.contains_key(&self.resolve(graph, owner))) {
            return Err(Locked);
        }
        drop(owners);
        let state = self.describe(graph, state);
        let objects: Vec<Object> = names.iter().filter_map(|name| self.objects.remove(name)).collect();
        for (&name, object) in names.iter().zip(&objects) {
            let arg = match object.made_by {
                Op::NewArray(..) => Some(graph.int(object.fields.len() as i32)),
                Op::Box(..) => Some(graph.resolve(object.fields[0])),
                _ => None,
            };
            let real = graph.append(block, Node::allocation(object.made_by, arg.as_slice(), state.clone()));
            self.alias(name, real);
        }
        for (&name, object) in names.iter().zip(&objects).filter(|(_, object)| !object.is_box()) {
            let (real, class) = (self.resolve(graph, name), ci.class(object.class()));
            for (index, &field) in object.fields.iter().enumerate() {
                let value = self.resolve(graph, field);
                if graph.as_constant(value) == Some(0) {
                    continue;
                }
                let (place, args) = match object.made_by {
                    Op::NewArray(_, storage) => (Place::Element(storage), &[real, graph.int(index as i32), value][..]),
                    _ => (Place::Field(Field::of(&ci.field(class.instance_fields[index]))), &[real, value][..]),
                };
                graph.append(block, Node::effect(Op::Store(place), args, state.position()));
            }
        }
        Ok(())
    }
}
