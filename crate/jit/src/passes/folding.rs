//! Constant folding, with the control flow that it settles: branches, guards, parameters and chains of blocks.

use crate::Unit;
use crate::ir::fold::{self, Test};
use crate::ir::{Block, Cfg, Graph, Node, Op, Stamp, Value};

/// A round finds more only if the last one removed a loop's parameter or an edge. That soon stops.
const MAX_ROUNDS: usize = 4;

pub fn run(unit: &mut Unit) {
    for _ in 0..MAX_ROUNDS {
        let mut changed = tidy(&mut unit.graph);
        let cfg = Cfg::of(&unit.graph);
        for &block in &cfg.order {
            if cfg.loop_at(block).is_none() {
                stamp_params(&mut unit.graph, block, cfg.predecessors(block));
            }
            for index in 0..unit.graph[block].nodes.len() {
                fold_node(unit, unit.graph[block].nodes[index]);
                if settle(&mut unit.graph, block, index, |graph, test| test.decide(graph)) {
                    changed = true;
                    break;
                }
            }
        }
        if !changed {
            break;
        }
    }
    tidy(&mut unit.graph);
}

fn stamp_params(graph: &mut Graph, block: Block, predecessors: &[Block]) {
    for (index, param) in graph[block].params.clone().into_iter().enumerate() {
        let args = predecessors.iter().filter_map(|&from| graph.terminator(from).args.get(index));
        let stamp = graph.common_stamp(args.map(|&arg| graph.resolve(arg)));
        if stamp != Stamp::Unknown {
            graph[param].stamp = stamp;
        }
    }
}

/// Simplifies a placed node.
pub fn fold_node(unit: &mut Unit, value: Value) {
    let graph = &mut unit.graph;
    graph.resolve_args(value);
    let stand_in = Node::new(Op::Dead, graph[value].ty, &[], graph[value].position);
    let mut node = std::mem::replace(&mut graph[value], stand_in);
    match fold::simplify(graph, unit.ci, &mut node) {
        Some(simpler) => graph.replace(value, simpler),
        None => graph[value] = node,
    }
}

/// Removes the guard, branch or switch at `index` of `block` if its outcome is known. Tells whether that has given
/// the block a new end.
pub fn settle(
    graph: &mut Graph,
    block: Block,
    index: usize,
    decide: impl FnOnce(&Graph, Test) -> Option<bool>,
) -> bool {
    let value = graph[block].nodes[index];
    let node = &graph[value];
    let outcome = || decide(graph, Test::of(node)?);
    let successor = match node.op {
        Op::Guard(_, trap) => {
            let holds = outcome();
            match holds {
                Some(true) => graph.remove(value),
                Some(false) => graph.cut_with_deopt(block, index, trap),
                None => {}
            }
            return holds == Some(false);
        }
        Op::Branch(_) => outcome().map(|holds| usize::from(!holds)),
        Op::Switch(id) => graph.as_constant(node.args[0]).map(|key| {
            let case = graph.switches[id].iter().find(|case| i64::from(case.0) == key);
            case.map_or(graph[block].successors.len() - 1, |case| case.1)
        }),
        _ => None,
    };
    successor.inspect(|&successor| graph.redirect(block, graph[block].successors[successor], &[])).is_some()
}

/// Removes the parameters that have one value, joins blocks that follow each other, and resolves replaced nodes.
/// Tells whether a parameter went.
pub fn tidy(graph: &mut Graph) -> bool {
    let cfg = Cfg::of(graph);
    let mut removed = false;
    while cfg.order.iter().fold(false, |any, &block| any | remove_trivial_params(graph, block, cfg.predecessors(block)))
    {
        removed = true;
    }
    graph.resolve_all(&cfg);
    for &block in &cfg.order {
        while let [next] = graph[block].successors[..]
            && graph.terminator(block).op == Op::Jump
            && cfg.predecessors(next).len() == 1
        {
            let next = std::mem::take(&mut graph[next]);
            let data = &mut graph[block];
            data.nodes.pop();
            data.nodes.extend(next.nodes);
            data.successors = next.successors;
        }
    }
    removed
}

fn remove_trivial_params(graph: &mut Graph, block: Block, predecessors: &[Block]) -> bool {
    let count = graph[block].params.len();
    for index in 0..count {
        let param = graph[block].params[index];
        let args = predecessors.iter().map(|&from| graph.resolve(graph.terminator(from).args[index]));
        let mut others = args.filter(|&arg| arg != param);
        if let Some(first) = others.next().filter(|&first| others.all(|arg| arg == first)) {
            graph.replace(param, first);
        }
    }
    graph.retain_params(block, predecessors, |graph, param| graph[param].op == Op::Param);
    graph[block].params.len() < count
}
