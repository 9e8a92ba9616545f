//! Turns a branch between two short computations into a select, so that lanes do not part over it.

use super::folding::tidy;
use crate::Unit;
use crate::ir::{Block, Cfg, Graph, Node, Op};

/// The most nodes of both arms together that all lanes are made to run.
const MAX_NODES: usize = 4;
const MAX_SELECTS: usize = 3;

pub fn run(unit: &mut Unit) {
    let graph = &mut unit.graph;
    // Backwards, so that an inner choice is gone before the one around it is looked at.
    let mut changed = false;
    for block in Cfg::of(graph).order.into_iter().rev() {
        changed |= convert(graph, block).is_some();
    }
    if changed {
        tidy(graph);
    }
}

fn convert(graph: &mut Graph, block: Block) -> Option<()> {
    let branch = graph.terminator(block);
    let Op::Branch(cond) = branch.op else { return None };
    let (a, b, position) = (branch.args[0], branch.args[1], branch.position);
    let arms = [0, 1].map(|index| graph[block].successors[index]);
    let jumps = arms.map(|arm| graph.terminator(arm));
    if jumps.iter().any(|jump| jump.op != Op::Jump) || graph[arms[0]].successors != graph[arms[1]].successors {
        return None;
    }
    let body = arms.map(|arm| graph[arm].body()).concat();
    let choices: Vec<_> = jumps[0].args.iter().copied().zip(jumps[1].args.iter().copied()).collect();
    let selects = choices.iter().filter(|(if_true, if_false)| if_true != if_false).count();
    if body.len() > MAX_NODES || selects > MAX_SELECTS || body.iter().any(|&value| graph.needs_guard(value)) {
        return None;
    }

    body.into_iter().for_each(|value| graph.place_last(block, value));
    let mut args = Vec::new();
    for (if_true, if_false) in choices {
        if if_true == if_false {
            args.push(if_true);
        } else {
            let select = Node::new(Op::Select(cond), graph[if_true].ty, &[a, b, if_true, if_false], position);
            args.push(graph.nodes.push(select));
            graph.place_last(block, args[args.len() - 1]);
        }
    }
    graph.redirect(block, graph[arms[0]].successors[0], &args);
    Some(())
}
