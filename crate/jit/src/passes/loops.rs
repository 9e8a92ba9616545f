//! What the passes need to know about a loop, and the polls that keep one from hanging a wavefront.

use crate::Unit;
use crate::ir::fold::Test;
use crate::ir::{Binary, Block, Cfg, Cond, Graph, Loop, Node, Op, Place, Range, Type, Value};

/// What a loop does to memory.
pub struct Writes {
    places: Vec<Place>,
    /// It has an atomic or volatile access, so it may be waiting for another work-item.
    synchronizes: bool,
}

impl Writes {
    pub fn of(graph: &Graph, found: &Loop<Block>) -> Writes {
        let mut writes = Writes { places: Vec::new(), synchronizes: false };
        for op in found.blocks.iter().flat_map(|&block| &graph[block].nodes).map(|&value| graph[value].op) {
            writes.synchronizes |= op.synchronizes();
            writes.places.extend(op.writes().filter(|place| !writes.places.contains(place)));
        }
        writes
    }

    pub fn may_change(&self, place: Place) -> bool {
        self.synchronizes || self.places.contains(&place)
    }
}

/// The `i` of `for (int i = start; i < limit; i++)`.
pub struct Counter {
    pub value: Value,
    pub start: Value,
    /// It may change from one iteration to the next.
    pub limit: Value,
}

impl Counter {
    pub fn of(graph: &Graph, cfg: &Cfg, found: &Loop<Block>) -> Option<Counter> {
        let header = &graph[found.header];
        let test = Test::of(&graph[header.terminator()])?;
        let stays = [0, 1].map(|index| cfg.contains(found, header.successors[index]));
        let test = (stays[0] != stays[1]).then(|| test.when(stays[0]))?;
        let is_less = |test: &Test| test.cond.ordered() == Cond::LT && graph[test.a].ty == Type::Int;
        let test = [test, test.swap()].into_iter().find(is_less)?;
        let index = header.params.iter().position(|&param| param == test.a)?;
        let [start, next] = [0, 1].map(|edge| graph.terminator(cfg.predecessors(found.header)[edge]).args[index]);
        let next = &graph[next];
        let steps =
            next.op == Op::Binary(Binary::Add) && next.args[0] == test.a && graph.as_constant(next.args[1]) == Some(1);
        steps.then_some(Counter { value: test.a, start, limit: test.b })
    }

    /// It only grows while it is below the limit, so it cannot wrap.
    pub fn range(&self, graph: &Graph) -> Range {
        let start = graph.range(self.start);
        Range::new(start.low, start.high.max(graph.range(self.limit).high))
    }
}

/// Makes each loop that synchronizes look at the safepoint flag once an iteration.
pub fn insert_polls(unit: &mut Unit) {
    let graph = &mut unit.graph;
    for found in &Cfg::of(graph).loops {
        if Writes::of(graph, found).synchronizes
            && let Some(state) = graph[found.header].state.take()
        {
            let poll = graph.nodes.push(Node::effect(Op::Poll, &[], state.position()).with_state(state));
            graph[found.header].nodes.insert(0, poll);
        }
    }
}
