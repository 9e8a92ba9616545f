//! Value numbering: a computation or a load that a dominating node has already done is not done again.

use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;

use super::folding::fold_node;
use super::loops::Writes;
use crate::Unit;
use crate::ir::{Args, Block, Cfg, Graph, Op, Place, Range, Type, Value};

/// Forgetting the oldest beyond this keeps the pass linear.
const MAX_CELLS: usize = 32;

/// A piece of memory whose value is known.
#[derive(Clone, PartialEq)]
struct Cell {
    place: Place,
    address: Args,
    value: Value,
}

pub fn run(unit: &mut Unit) {
    let cfg = Cfg::of(&unit.graph);
    let mut computed: FxHashMap<(Op, Type, Args), Vec<(Block, Value)>> = FxHashMap::default();
    let mut memory_after: SecondaryMap<Block, Vec<Cell>> = SecondaryMap::new();
    for &block in &cfg.order {
        let mut memory = memory_before(&unit.graph, &cfg, block, &memory_after);
        for index in 0..unit.graph[block].nodes.len() {
            let value = unit.graph[block].nodes[index];
            fold_node(unit, value);
            let node = &unit.graph[value];
            let earlier = if node.op.is_pure() {
                let equals = computed.entry((node.op, node.ty, node.args.clone())).or_default();
                let found = cfg.dominating(equals, block).next().copied();
                equals.extend(found.is_none().then_some((block, value)));
                found
            } else {
                access(&unit.graph, value, &mut memory)
            };
            if let Some(earlier) = earlier {
                unit.graph.replace(value, earlier);
            }
        }
        memory_after[block] = memory;
    }
    unit.graph.resolve_all(&cfg);
}

fn memory_before(graph: &Graph, cfg: &Cfg, block: Block, after: &SecondaryMap<Block, Vec<Cell>>) -> Vec<Cell> {
    let Some((&first, others)) = cfg.predecessors(block).split_first() else { return Vec::new() };
    let mut memory = after[first].clone();
    match cfg.loop_at(block).map(|found| Writes::of(graph, found)) {
        Some(writes) => memory.retain(|cell| !writes.may_change(cell.place)),
        None => memory.retain(|cell| others.iter().all(|&other| after[other].contains(cell))),
    }
    memory
}

/// Applies a node to what is known of memory. For a load of a known cell, gives its value.
fn access(graph: &Graph, value: Value, memory: &mut Vec<Cell>) -> Option<Value> {
    let node = &graph[value];
    if node.op.synchronizes() {
        memory.clear();
        return None;
    }
    memory.retain(|cell| Some(cell.place) != node.op.writes());
    let cell = match node.op {
        Op::Load(place) => {
            if let Some(cell) = memory.iter().find(|cell| cell.place == place && cell.address == node.args) {
                return Some(cell.value);
            }
            Cell { place, address: node.args.clone(), value }
        }
        Op::Store(place) => {
            let (&value, address) = node.args.split_last()?;
            if place.storage().is_narrow() && !graph.range(value).is_within(Range::of_storage(place.storage())) {
                return None;
            }
            Cell { place, address: Args::from_slice(address), value }
        }
        _ => return None,
    };
    if memory.len() == MAX_CELLS {
        memory.remove(0);
    }
    memory.push(cell);
    None
}
