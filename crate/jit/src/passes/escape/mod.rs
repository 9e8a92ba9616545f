//! Partial escape analysis: an object exists only as its fields until the moment that it escapes, on that path alone.
//!
//! The pass walks the blocks in order with a [`Heap`] of virtual objects. Loads, stores and locks on them disappear,
//! and frame states describe them. Where one escapes it is allocated, unless it is locked: a device takes no real
//! lock, so that is a deopt. A loop is first assumed to keep its objects virtual; if it does not, the walk starts over.

mod heap;
mod merges;

use cranelift_entity::SecondaryMap;
use rustc_hash::{FxHashMap, FxHashSet};

use self::heap::{Heap, Locked, Object};
use self::merges::OpenLoop;
use super::folding::{fold_node, settle};
use crate::Unit;
use crate::ir::fold::Test;
use crate::ir::{Block, Cfg, Cond, Graph, Node, Op, Place, Storage, Trap, Type, Unary, Value};

/// The longest array that is replaced by its elements.
const MAX_LENGTH: i64 = 32;
/// The longest that stays so when an index is not constant, at the price of a select for each element.
const MAX_SELECTED_LENGTH: usize = 8;
/// Each state lists the virtual objects that it reaches, so no more are linked together once it has this many.
const MAX_LINKED_OBJECTS: usize = 100;
/// After this many walks, no object stays virtual across a loop.
const MAX_WALKS: usize = 6;

pub fn run(unit: &mut Unit) {
    if !unit.graph.nodes.values().any(|node| node.op.allocates()) {
        return;
    }
    let cfg = Cfg::of(&unit.graph);
    let mut escape_in_loops = FxHashSet::default();
    for walks in 0.. {
        let original = (!cfg.loops.is_empty()).then(|| unit.graph.clone());
        let known = escape_in_loops.len();
        let mut walk = Walk {
            unit,
            cfg: &cfg,
            after: SecondaryMap::new(),
            open_loops: FxHashMap::default(),
            escape_in_loops: &mut escape_in_loops,
            gives_up_on_loops: walks >= MAX_WALKS,
        };
        cfg.order.iter().for_each(|&block| walk.block(block));
        match original {
            Some(original) if escape_in_loops.len() > known => unit.graph = original,
            _ => break,
        }
    }
    let cfg = Cfg::of(&unit.graph);
    for &block in &cfg.order {
        unit.graph.retain_params(block, cfg.predecessors(block), |graph, param| graph[param].op == Op::Param);
    }
    unit.graph.resolve_all(&cfg);
}

struct Walk<'w, 'a, 'vm> {
    unit: &'w mut Unit<'a, 'vm>,
    cfg: &'w Cfg,
    /// `None` for a block that nothing reaches.
    after: SecondaryMap<Block, Option<Heap>>,
    open_loops: FxHashMap<Block, OpenLoop>,
    /// Each is a loop's header, and an object that must be allocated before it.
    escape_in_loops: &'w mut FxHashSet<(Block, Value)>,
    gives_up_on_loops: bool,
}

fn real_lock(graph: &mut Graph) -> crate::ir::TrapId {
    graph.traps.push(Trap::real_lock())
}

impl Walk<'_, '_, '_> {
    fn block(&mut self, block: Block) {
        let Some(mut heap) = self.enter(block) else { return };
        for value in std::mem::take(&mut self.unit.graph[block].nodes) {
            let outcome = self.node(block, value, &mut heap);
            let graph = &mut self.unit.graph;
            if graph[value].op == Op::Alias || heap.is_virtual(value) {
                continue;
            }
            let index = graph[block].nodes.len();
            graph[block].nodes.push(value);
            let has_ended = if outcome.is_err() {
                let trap = real_lock(graph);
                graph.cut_with_deopt(block, index, trap);
                true
            } else {
                settle(graph, block, index, |graph, test| heap.decide(graph, test))
            };
            let state = graph[value].state.take().filter(|_| graph[value].op.can_deopt());
            graph[value].state = state.map(|state| heap.describe(graph, state));
            if has_ended {
                break;
            }
        }
        self.leave(block, heap);
    }

    /// Applies a node to the heap. Unless that replaces it or makes it virtual, the caller places it.
    fn node(&mut self, block: Block, value: Value, heap: &mut Heap) -> Result<(), Locked> {
        heap.resolve_args(&mut self.unit.graph, value);
        fold_node(self.unit, value);
        let graph = &mut self.unit.graph;
        let (op, args) = (graph[value].op, graph[value].args.clone());
        let is_plain = |arg| heap.object(arg).is_some_and(|object| !object.is_box());
        match op {
            Op::Alias | Op::Jump | Op::Guard(..) | Op::Branch(_) => return Ok(()),
            Op::Lock if !is_plain(args[0]) => return Err(Locked),
            Op::Lock => {
                graph.remove(value);
                return Ok(());
            }
            // Two boxes of one number may be one object, which only the allocated boxes can tell.
            Op::Identify if args[0] == args[1] || is_plain(args[0]) || is_plain(args[1]) => {
                graph.remove(value);
                return Ok(());
            }
            Op::Load(place) | Op::Store(place) if self.access(block, value, place, heap).is_some() => return Ok(()),
            _ => {}
        }
        if let Some(object) = self.virtualize(value) {
            heap.add(value, object);
            return Ok(());
        }

        let graph = &mut self.unit.graph;
        for arg in args {
            if heap.is_virtual(heap.resolve(graph, arg)) {
                let state = graph[value].state.clone().expect("a node that an object escapes through has a state");
                heap.materialize(graph, self.unit.ci, block, arg, state)?;
            }
        }
        heap.resolve_args(graph, value);
        if op == Op::Identify {
            graph.remove(value);
        }
        Ok(())
    }

    fn virtualize(&mut self, value: Value) -> Option<Object> {
        let (graph, ci) = (&mut self.unit.graph, self.unit.ci);
        let made_by = graph[value].op;
        let fields = match made_by {
            Op::New(class) => {
                let zero = |&field| graph.constant(Storage::of(ci.field(field).ty).ty(), 0);
                ci.class(class).instance_fields.iter().map(zero).collect()
            }
            Op::NewArray(_, storage) => {
                let length =
                    graph.as_constant(graph[value].args[0]).filter(|length| (0..=MAX_LENGTH).contains(length))?;
                vec![graph.constant(storage.ty(), 0); length as usize]
            }
            Op::Box(..) => vec![graph[value].args[0]],
            _ => return None,
        };
        Some(Object { made_by, fields })
    }

    /// Does a load or a store on a virtual object, if it is one and can be done.
    fn access(&mut self, block: Block, value: Value, place: Place, heap: &mut Heap) -> Option<()> {
        let node = &self.unit.graph[value];
        let (args, is_store) = (node.args.clone(), node.op.writes().is_some());
        let name = *args.first().filter(|_| !matches!(place, Place::Static(_)))?;
        let object = heap.object(name)?;
        let count = object.fields.len();
        let slot = match place {
            Place::Field(field) => {
                let class = self.unit.ci.class(object.class());
                Some(class.instance_fields.iter().position(|&id| id == field.id)?)
            }
            _ => self.unit.graph.as_constant(args[1]).map(|index| index as usize),
        };
        let can_select = place.storage() != Storage::Ref && (1..=MAX_SELECTED_LENGTH).contains(&count);
        let links = is_store && heap.is_virtual(args[args.len() - 1]);
        let is_crowded = links && heap.reachable(&self.unit.graph, node.state_values()).0.len() > MAX_LINKED_OBJECTS;
        if is_crowded || !slot.map_or(can_select, |slot| slot < count) {
            return None;
        }

        let ty = place.storage().ty();
        let select = |walk: &mut Self, slot: usize, chosen, other| {
            let slot = walk.unit.graph.int(slot as i32);
            walk.add(block, value, Op::Select(Cond::EQ), ty, &[args[1], slot, chosen, other])
        };
        if is_store {
            let mut stored = args[args.len() - 1];
            if place.storage().is_narrow() {
                stored = self.add(block, value, Op::Unary(Unary::Narrow(place.storage())), ty, &[stored]);
            }
            let fields = heap.fields_mut(name);
            match slot {
                Some(slot) => fields[slot] = stored,
                None => (0..count).for_each(|slot| fields[slot] = select(self, slot, stored, fields[slot])),
            }
            self.unit.graph.remove(value);
        } else {
            let fields = &object.fields;
            let loaded = match slot {
                Some(slot) => fields[slot],
                None => (1..count).fold(fields[0], |other, slot| select(self, slot, fields[slot], other)),
            };
            self.unit.graph.replace(value, loaded);
        }
        Some(())
    }

    /// Appends a computation that stands in for a part of `origin`.
    fn add(&mut self, block: Block, origin: Value, op: Op, ty: Type, args: &[Value]) -> Value {
        let graph = &mut self.unit.graph;
        let value = graph.append(block, Node::new(op, ty, args, graph[origin].position));
        fold_node(self.unit, value);
        self.unit.graph.resolve(value)
    }
}

impl Heap {
    /// A virtual object is no other object.
    fn decide(&self, graph: &Graph, test: Test) -> Option<bool> {
        let is_virtual = self.is_virtual(test.a) || self.is_virtual(test.b);
        test.decide(graph).or(is_virtual.then(|| test.cond.holds(Some(std::cmp::Ordering::Less))))
    }
}
