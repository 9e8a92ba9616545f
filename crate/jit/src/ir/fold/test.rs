//! A condition with its operands: what a guard, a branch or a select asks.

use std::cmp::Ordering;

use super::as_float;
use crate::ir::{Cond, Graph, Node, Op, Type, Value};

#[derive(Copy, Clone, Debug)]
pub struct Test {
    pub cond: Cond,
    pub a: Value,
    pub b: Value,
}

impl Test {
    pub fn new(a: Value, cond: Cond, b: Value) -> Test {
        Test { cond, a, b }
    }

    /// The test of a node that has one.
    pub fn of(node: &Node) -> Option<Test> {
        let mut op = node.op;
        op.cond_mut().map(|cond| Test::new(node.args[0], *cond, node.args[1]))
    }

    pub fn when(self, holds: bool) -> Test {
        Test { cond: self.cond.when(holds), ..self }
    }

    pub fn swap(self) -> Test {
        Test::new(self.b, self.cond.swap(), self.a)
    }

    /// The same test with a constant on the right, and without a detour through an `int` that encodes another test.
    pub fn canonical(self, graph: &Graph) -> Test {
        let test = if graph[self.a].op.is_floating() && !graph[self.b].op.is_floating() { self.swap() } else { self };
        let inner = &graph[test.a];
        let is_plain = inner.ty.is_integer() && !test.cond.is_unsigned();
        let Some(constant) = graph.as_constant(test.b).filter(|_| is_plain) else { return test };
        let accepts = |result: i64| test.cond.holds(Some(result.cmp(&constant)));
        let arg = |index: usize| graph.resolve(inner.args[index]);
        let cond = match inner.op {
            Op::Compare(nan) => Cond::from_fn(|relation| accepts(relation.map_or(nan.into(), |order| order as i64))),
            Op::Select(cond) => match [2, 3].map(|index| graph.as_constant(arg(index)).map(accepts)) {
                [Some(if_true), Some(if_false)] if if_true != if_false => cond.when(if_true),
                _ => return test,
            },
            _ => return test,
        };
        Test::new(arg(0), cond, arg(1)).canonical(graph)
    }

    /// The outcome, if the operands' stamps settle it.
    pub fn decide(self, graph: &Graph) -> Option<bool> {
        let Test { cond, a, b } = self;
        match graph[a].ty {
            Type::Float | Type::Double => {
                Cond::ALWAYS.decides(cond).or_else(|| Some(cond.holds(constant_relation(graph, a, b)?)))
            }
            _ if a == b => Some(cond.holds(Some(Ordering::Equal))),
            Type::Ref => {
                let is_null_and_object = |a, b| graph.as_constant(a).is_some() && graph.ref_stamp(b).non_null;
                let are_constants = graph[a].op.is_floating() && graph[b].op.is_floating();
                let differ = are_constants || is_null_and_object(a, b) || is_null_and_object(b, a);
                differ.then(|| cond.holds(Some(Ordering::Less)))
            }
            _ => graph.range(a).decide(cond, graph.range(b)),
        }
    }
}

/// How two constants are related; the inner `None` is unordered.
pub fn constant_relation(graph: &Graph, a: Value, b: Value) -> Option<Option<Ordering>> {
    if graph[a].ty.is_float() {
        Some(as_float(graph, a)?.partial_cmp(&as_float(graph, b)?))
    } else {
        Some(Some(graph.as_constant(a)?.cmp(&graph.as_constant(b)?)))
    }
}
