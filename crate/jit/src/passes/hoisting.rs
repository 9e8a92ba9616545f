//! Moves what is the same in every iteration to just before its loop.
//!
//! A hoisted guard carries the loop's entry state. It can fail where the loop would never have reached it, so its
//! failure asks for a new compilation, in which that loop keeps its guards.
//!
//! A load does not name the guard that protects it. But that guard tests the load's own arguments, so if the load is
//! invariant then so is the guard: loads move only until the first invariant test that stays behind.

use deopt::{Action, Reason};
use rustc_hash::FxHashSet;

use super::loops::{Counter, Writes};
use crate::Unit;
use crate::ir::fold::{self, Test};
use crate::ir::{Binary, Block, Cfg, Cond, FrameState, Graph, Loop, Node, Op, Trap, Type, Unary, Value};

/// Checking both ends of an index's range costs about as much as this many bounds checks.
const MIN_ITERATIONS: u64 = 24;

pub fn run(unit: &mut Unit) {
    let cfg = Cfg::of(&unit.graph);
    for found in cfg.loops.iter().rev() {
        let graph = &unit.graph;
        let preheader = cfg.predecessors(found.header)[0];
        let may_speculate =
            |state: &FrameState| unit.request.speculate && !unit.has_failed(state.position(), Reason::Predicate, 0);
        let defined = found.blocks.iter().flat_map(|&block| graph[block].params.iter().chain(&graph[block].nodes));
        let mut hoister = Hoister {
            preheader,
            entry_state: graph.state_on_edge(preheader).filter(|state| may_speculate(state)),
            variant: defined.copied().collect(),
            writes: Writes::of(graph, found),
            counter: Counter::of(graph, &cfg, found).filter(|_| runs_long(unit, found)),
            loads_may_move: true,
            unit,
        };
        for &block in &found.blocks {
            hoister.block(block, cfg.dominates(block, found.latch()), block == found.header);
        }
    }
    unit.graph.resolve_all(&cfg);
}

/// Whether the profile of the loop's test shows many iterations for each entry.
fn runs_long(unit: &Unit, found: &Loop<Block>) -> bool {
    let position = unit.graph.terminator(found.header).position;
    let counts = unit.request.profile.branch(unit.tree[position.scope].method, position.bci);
    counts.taken.max(counts.not_taken) / counts.taken.min(counts.not_taken).max(1) >= MIN_ITERATIONS
}

struct Hoister<'u, 'a, 'vm> {
    unit: &'u mut Unit<'a, 'vm>,
    preheader: Block,
    /// `None` if guards must stay.
    entry_state: Option<Box<FrameState>>,
    /// The values that are still defined in the loop.
    variant: FxHashSet<Value>,
    writes: Writes,
    counter: Option<Counter>,
    loads_may_move: bool,
}

impl Hoister<'_, '_, '_> {
    fn block(&mut self, block: Block, always_runs: bool, is_header: bool) {
        let mut nodes = std::mem::take(&mut self.unit.graph[block].nodes);
        nodes.retain(|&value| {
            let node = &self.unit.graph[value];
            let is_invariant = node.args.iter().all(|arg| !self.variant.contains(arg));
            let is_test = matches!(node.op, Op::Guard(..) | Op::Branch(_) | Op::Switch(_));
            let is_gone = if is_invariant {
                self.hoist(value, always_runs)
            } else {
                always_runs && !is_header && self.predicate(value).is_some()
            };
            self.loads_may_move &= is_gone || !(is_invariant && is_test);
            !is_gone
        });
        self.unit.graph[block].nodes = nodes;
    }

    fn hoist(&mut self, value: Value, always_runs: bool) -> bool {
        let graph = &mut self.unit.graph;
        let moves = match graph[value].op {
            Op::Guard(..) => return always_runs && Test::of(&graph[value]).and_then(|test| self.guard(test)).is_some(),
            Op::Load(place) if self.writes.may_change(place) => false,
            op if !op.is_pure() && !matches!(op, Op::Load(_)) => false,
            _ => !graph.needs_guard(value) || always_runs && self.loads_may_move,
        };
        if moves {
            graph.place_last(self.preheader, value);
            self.variant.remove(&value);
        } else if graph[value].op.is_pure() {
            // A test of it may protect a later load, and will not look invariant.
            self.loads_may_move = false;
        }
        moves
    }

    fn guard(&mut self, test: Test) -> Option<()> {
        let state = self.entry_state.clone()?;
        let graph = &mut self.unit.graph;
        let why = "a check that was moved out of this loop failed before the loop began";
        let trap = graph.traps.push(Trap::new(Reason::Predicate, Action::InvalidateRecompile, why));
        let guard = Node::effect(Op::Guard(test.cond, trap), &[test.a, test.b], state.position()).with_state(state);
        let guard = graph.nodes.push(guard);
        graph.place_last(self.preheader, guard);
        Some(())
    }

    /// Replaces the bounds check of an index that is linear in the counter by checks of its first and last value.
    /// These are computed in 64 bits: if both are in bounds, the 32-bit index never wraps out of them.
    fn predicate(&mut self, guard: Value) -> Option<()> {
        let &Counter { value: counter, start, limit } = self.counter.as_ref()?;
        let node = &self.unit.graph[guard];
        let (Op::Guard(Cond::BELOW, _), &[index, length]) = (node.op, &node.args[..]) else { return None };
        let are_fixed = !self.variant.contains(&length) && !self.variant.contains(&limit);
        if !are_fixed || self.entry_state.is_none() || !self.is_linear(&self.unit.graph, index, counter, 4, true) {
            return None;
        }
        let (one, no_bound) = (self.unit.graph.int(1), self.unit.graph.constant(Type::Long, -1));
        let last = self.add(Op::Binary(Binary::Sub), Type::Int, &[limit, one]);
        let length = self.widen(length);
        let bound = self.add(Op::Select(Cond::LT), Type::Long, &[start, limit, length, no_bound]);
        for end in [start, last] {
            let index = self.evaluate(index, counter, end);
            self.guard(Test::new(index, Cond::BELOW, bound))?;
        }
        Some(())
    }

    /// One multiplication and a few additions cannot overflow 64 bits.
    fn is_linear(&self, graph: &Graph, value: Value, counter: Value, depth: u32, may_multiply: bool) -> bool {
        let multiplies = match graph[value].op {
            _ if value == counter => return true,
            Op::Binary(Binary::Add | Binary::Sub) if depth > 0 => false,
            Op::Binary(Binary::Mul) if depth > 0 && may_multiply => true,
            _ => return false,
        };
        let mut changing = graph[value].args.iter().filter(|arg| self.variant.contains(arg));
        match (changing.next(), changing.next()) {
            (Some(&arg), None) => self.is_linear(graph, arg, counter, depth - 1, may_multiply && !multiplies),
            _ => false,
        }
    }

    /// The exact value of a linear expression when the counter is `at`.
    fn evaluate(&mut self, value: Value, counter: Value, at: Value) -> Value {
        if value == counter || !self.variant.contains(&value) {
            return self.widen(if value == counter { at } else { value });
        }
        let args = [0, 1].map(|index| self.evaluate(self.unit.graph[value].args[index], counter, at));
        self.add(self.unit.graph[value].op, Type::Long, &args)
    }

    fn widen(&mut self, value: Value) -> Value {
        self.add(Op::Unary(Unary::Convert), Type::Long, &[value])
    }

    fn add(&mut self, op: Op, ty: Type, args: &[Value]) -> Value {
        let graph = &mut self.unit.graph;
        let mut node = Node::new(op, ty, args, graph.terminator(self.preheader).position);
        fold::simplify(graph, self.unit.ci, &mut node).unwrap_or_else(|| {
            let value = graph.nodes.push(node);
            graph.place_last(self.preheader, value);
            value
        })
    }
}
