//! What the parser knows on one path through a method.

use crate::ir::{Block, Graph, RefStamp, Value};

/// A frame's slots, and the unfinished block that control is in. A `long` or `double` is followed by a dead slot.
#[derive(Clone)]
pub struct Path {
    pub block: Block,
    pub locals: Vec<Value>,
    pub stack: Vec<Value>,
    pub monitors: Vec<Value>,
    /// The latest of its [`Facts`].
    pub facts: usize,
}

impl Path {
    pub fn new(block: Block) -> Path {
        Path { block, locals: Vec::new(), stack: Vec::new(), monitors: Vec::new(), facts: 0 }
    }

    pub fn push(&mut self, graph: &mut Graph, value: Value) {
        self.stack.push(value);
        if graph[value].ty.is_wide() {
            self.stack.push(graph.dead());
        }
    }

    pub fn slots(&self) -> impl Iterator<Item = Value> {
        self.locals.iter().chain(&self.stack).chain(&self.monitors).copied()
    }

    pub fn slots_mut(&mut self) -> impl Iterator<Item = &mut Value> {
        self.locals.iter_mut().chain(&mut self.stack).chain(&mut self.monitors)
    }
}

struct Fact {
    value: Value,
    stamp: RefStamp,
    earlier: usize,
}

/// What tests have shown about references. The facts form a tree, numbered from 1, in which each path holds a
/// branch: so a fact outlives a merge only if its test dominates the merge.
#[derive(Default)]
pub struct Facts(Vec<Fact>);

impl Facts {
    /// Older facts are left to guard removal, which keeps parsing linear.
    const DEPTH: usize = 64;

    pub fn add(&mut self, latest: usize, value: Value, stamp: RefStamp) -> usize {
        self.0.push(Fact { value, stamp, earlier: latest });
        self.0.len()
    }

    pub fn find(&self, latest: usize, value: Value) -> Option<RefStamp> {
        let at = |number: usize| self.0.get(number.checked_sub(1)?);
        let mut facts = std::iter::successors(at(latest), |fact| at(fact.earlier)).take(Self::DEPTH);
        facts.find(|fact| fact.value == value).map(|fact| fact.stamp)
    }

    pub fn common(&self, mut a: usize, mut b: usize) -> usize {
        while a != b {
            (a, b) = (a.min(b), self.0[a.max(b) - 1].earlier);
        }
        a
    }
}
