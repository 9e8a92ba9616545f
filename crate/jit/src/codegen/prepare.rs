//! The last changes to the graph, which serve the register allocator.

use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;

use crate::ir::{Block, Cfg, Graph, Node, Op, Value};

/// Puts into registers the constants that cannot be immediates: objects, and whatever a jump passes.
pub fn load_constants(graph: &mut Graph, cfg: &Cfg) {
    let mut loaded: FxHashMap<Value, Vec<(Block, Value)>> = FxHashMap::default();
    // Inner loops come later, so going backwards leaves each block with the entry of its outermost loop.
    let mut before_loops: SecondaryMap<Block, Option<Block>> = SecondaryMap::new();
    for found in cfg.loops.iter().rev() {
        found.blocks.iter().for_each(|&block| before_loops[block] = Some(cfg.predecessors(found.header)[0]));
    }
    for &block in &cfg.order {
        for value in std::mem::take(&mut graph[block].nodes) {
            for index in 0..graph[value].args.len() {
                let (constant, is_passed) = (graph[value].args[index], graph[value].op == Op::Jump);
                let copy = Node::new(Op::Copy, graph[constant].ty, &[constant], graph[value].position);
                graph[value].args[index] = match graph[constant].op {
                    Op::Const(_) if is_passed => graph.append(block, copy),
                    Op::Object(_) => {
                        let copies = loaded.entry(constant).or_default();
                        let earlier = cfg.dominating(copies, block).next().copied();
                        earlier.unwrap_or_else(|| {
                            let copy = graph.nodes.push(Node { stamp: graph[constant].stamp, ..copy });
                            match before_loops[block] {
                                Some(preheader) => graph.place_last(preheader, copy),
                                None => graph[block].nodes.push(copy),
                            }
                            copies.push((before_loops[block].unwrap_or(block), copy));
                            copy
                        })
                    }
                    _ => constant,
                };
            }
            graph[block].nodes.push(value);
        }
    }
}

/// For a guard, a comparison that only its exit computes.
pub type Deferred = FxHashMap<Value, Value>;

/// The guard of `dcmpg; ifge` tests the two numbers itself, but its state has the result of `dcmpg` on the stack.
/// Takes such comparisons off the main path.
pub fn defer_comparisons(graph: &mut Graph, cfg: &Cfg) -> Deferred {
    let nodes = || cfg.order.iter().flat_map(|&block| &graph[block].nodes).copied();
    let mut user: FxHashMap<Value, Option<Value>> = FxHashMap::default();
    for node in nodes() {
        for input in graph[node].inputs().filter(|&input| matches!(graph[input].op, Op::Compare(_))) {
            user.entry(input).and_modify(|only| *only = None).or_insert(Some(node));
        }
    }
    let mut deferred = Deferred::default();
    for &block in &cfg.order {
        let mut nodes = std::mem::take(&mut graph[block].nodes);
        nodes.retain(|&value| {
            let has_operands = |guard: &Value| graph[value].args.iter().all(|arg| graph[*guard].args.contains(arg));
            let guard = user.get(&value).copied().flatten().filter(|&guard| matches!(graph[guard].op, Op::Guard(..)));
            guard.filter(has_operands).is_none_or(|guard| *deferred.entry(guard).or_insert(value) != value)
        });
        graph[block].nodes = nodes;
    }
    deferred
}
