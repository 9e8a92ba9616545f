//! Removes the nodes and parameters on which no effect and no deopt depends.

use cranelift_entity::{EntitySet, SecondaryMap};

use crate::Unit;
use crate::ir::{Block, Cfg, Op, Value};

pub fn run(unit: &mut Unit) {
    let graph = &mut unit.graph;
    let cfg = Cfg::of(graph);
    let mut homes: SecondaryMap<Value, Option<(Block, usize)>> = SecondaryMap::new();
    let mut pending = Vec::new();
    for &block in &cfg.order {
        graph[block].state = None;
        for (index, &param) in graph[block].params.iter().enumerate() {
            homes[param] = Some((block, index));
        }
        pending.extend(graph[block].nodes.iter().filter(|&&value| graph[value].op.has_effect()));
    }

    let mut live = EntitySet::new();
    while let Some(value) = pending.pop() {
        if !live.insert(value) {
            continue;
        }
        if let Some((block, index)) = homes[value] {
            pending.extend(cfg.predecessors(block).iter().map(|&from| graph.terminator(from).args[index]));
        } else if graph[value].op != Op::Jump {
            pending.extend(graph[value].inputs().filter(|&input| !live.contains(input)));
        }
    }

    for &block in &cfg.order {
        graph[block].nodes.retain(|&value| live.contains(value));
        graph.retain_params(block, cfg.predecessors(block), |_, param| live.contains(param));
    }
}
