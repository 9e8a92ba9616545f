//! Removes the guards and branches whose outcome follows from the tests that dominate them.

use std::cmp::Ordering;

use rustc_hash::FxHashMap;

use super::folding::{settle, tidy};
use super::loops::Counter;
use crate::Unit;
use crate::ir::fold::Test;
use crate::ir::{Block, Cfg, Cond, Graph, Op, Range, Stamp, Type, Value};

pub fn run(unit: &mut Unit) {
    let graph = &mut unit.graph;
    let cfg = Cfg::of(graph);
    for counter in cfg.loops.iter().filter_map(|found| Counter::of(graph, &cfg, found)).collect::<Vec<_>>() {
        graph[counter.value].stamp = Stamp::Integer(counter.range(graph));
    }

    let mut facts = Facts { cfg: &cfg, relations: FxHashMap::default(), ranges: FxHashMap::default() };
    for &block in &cfg.order {
        if let [from] = *cfg.predecessors(block)
            && let Op::Branch(_) = graph.terminator(from).op
            && let Some(test) = Test::of(graph.terminator(from))
        {
            facts.learn(graph, block, test.when(graph[from].successors[0] == block));
        }
        for index in 0..graph[block].nodes.len() {
            if settle(graph, block, index, |graph, test| facts.decide(graph, block, test)) {
                break;
            }
            let node = &graph[graph[block].nodes[index]];
            if let (Op::Guard(..), Some(test)) = (node.op, Test::of(node)) {
                facts.learn(graph, block, test);
            }
        }
    }
    tidy(graph);
}

/// What has been tested, each with the block from which it holds.
struct Facts<'a> {
    cfg: &'a Cfg,
    /// Keyed by the operands in the order of their numbers.
    relations: FxHashMap<(Value, Value), Vec<(Block, Cond)>>,
    ranges: FxHashMap<Value, Vec<(Block, Range)>>,
}

fn sorted(test: Test) -> Test {
    if test.a <= test.b { test } else { test.swap() }
}

impl Facts<'_> {
    fn learn(&mut self, graph: &Graph, block: Block, test: Test) {
        let Test { a, cond, b } = sorted(test);
        self.relations.entry((a, b)).or_default().push((block, cond));
        // Only a constant bounds a range. Hoisting relies on it: a guard is never implied by a test on other values.
        let Some(bound) = graph.as_constant(test.b).filter(|_| graph[a].ty.is_integer()) else { return };
        let Range { mut low, mut high } = self.range(graph, block, test.a);
        let holds = |relation| test.cond.holds(Some(relation));
        if test.cond.is_unsigned() {
            if holds(Ordering::Greater) || bound < 0 {
                return;
            }
            low = low.max(0);
        }
        let gap = i64::from(!holds(Ordering::Equal));
        if !holds(Ordering::Less) || low == bound {
            low = low.max(bound.saturating_add(gap));
        }
        if !holds(Ordering::Greater) || high == bound {
            high = high.min(bound.saturating_sub(gap));
        }
        if low <= high {
            self.ranges.entry(test.a).or_default().push((block, Range::new(low, high)));
        }
    }

    fn range(&self, graph: &Graph, block: Block, value: Value) -> Range {
        let learnt = self.ranges.get(&value).and_then(|ranges| self.cfg.dominating(ranges, block).next());
        learnt.copied().unwrap_or_else(|| graph.range(value))
    }

    fn decide(&self, graph: &Graph, block: Block, test: Test) -> Option<bool> {
        let Test { a, cond, b } = sorted(test);
        let ty = graph[a].ty;
        let ranges = ty.is_integer().then(|| [a, b].map(|value| self.range(graph, block, value)));
        let by_stamps = ranges.and_then(|[a, b]| a.decide(cond, b)).or_else(|| test.decide(graph));
        by_stamps.or_else(|| {
            let orders_agree = ranges.is_some_and(|ranges| ranges.iter().all(|range| range.low >= 0));
            let applies =
                |known: &&Cond| orders_agree || known.is_unsigned() == cond.is_unsigned() || known.is_equality();
            let possible = match ty {
                Type::Float | Type::Double => Cond::ALWAYS,
                _ => Cond::ALWAYS.ordered(),
            };
            let known = self.cfg.dominating(self.relations.get(&(a, b))?, block).filter(applies);
            known.fold(possible, |all, &known| all.and(known)).decides(cond)
        })
    }
}
