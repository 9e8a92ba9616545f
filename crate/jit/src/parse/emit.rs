//! Adding nodes, frame states and guards to the current path.

use bytecode::Kind;
use deopt::{Action, Reason};

use super::{Activation, Step};
use crate::ir::fold::{self, Test};
use crate::ir::{Binary, Cond, Frame, FrameState, Node, Op, RefStamp, Trap, Type, Unary, Value};

impl Activation<'_, '_, '_> {
    pub(super) fn push(&mut self, value: Value) {
        self.path.push(&mut self.parser.unit.graph, value);
    }

    pub(super) fn pop(&mut self, kind: Kind) -> Value {
        let start = self.path.stack.len() - usize::from(kind.slots());
        let value = self.path.stack[start];
        self.path.stack.truncate(start);
        value
    }

    pub(super) fn type_of(&self, value: Value) -> Type {
        self.parser.unit.graph[value].ty
    }

    /// Places `node`, unless it folds.
    pub(super) fn place(&mut self, mut node: Node) -> Value {
        let graph = &mut self.parser.unit.graph;
        fold::simplify(graph, self.ci, &mut node).unwrap_or_else(|| graph.append(self.path.block, node))
    }

    pub(super) fn add(&mut self, op: Op, ty: Type, args: &[Value]) -> Value {
        self.place(Node::new(op, ty, args, self.position()))
    }

    /// Adds a node that may need its arguments to exist, with the state for allocating them.
    pub(super) fn add_escape(&mut self, op: Op, ty: Type, args: &[Value]) -> Value {
        let mut node = Node::new(op, ty, args, self.position());
        node.state = self.parser.has_allocated.then(|| self.state());
        self.place(node)
    }

    pub(super) fn binary(&mut self, op: Binary, a: Value, b: Value) -> Value {
        self.add(Op::Binary(op), self.type_of(a), &[a, b])
    }

    pub(super) fn convert(&mut self, value: Value, to: Type) -> Value {
        self.add(Op::Unary(Unary::Convert), to, &[value])
    }

    /// Compares `value` with 0 or `null`.
    pub(super) fn against_zero(&mut self, value: Value, cond: Cond) -> Test {
        let ty = self.type_of(value);
        Test::new(value, cond, self.graph().constant(ty, 0))
    }

    /// For each local, whether states at the current bytecode keep it.
    pub(super) fn kept_locals(&self) -> Vec<bool> {
        let (Some(code), Some(liveness)) = (self.method.code(), self.method.liveness()) else { return Vec::new() };
        let prunes = self.parser.unit.request.options.prune_dead;
        let keeps_all = !prunes && code.variables.is_empty();
        let mut kept: Vec<bool> =
            (0..code.max_locals).map(|slot| keeps_all || liveness.is_live(self.bci, slot)).collect();
        for variable in code.variables_at(self.bci).filter(|_| !prunes) {
            if let Some(kept) = kept.get_mut(usize::from(variable.slot)) {
                *kept = true;
            }
        }
        kept
    }

    /// Forgets the locals that are not kept, so that no later state can bring back a value that this one lacks.
    pub(super) fn prune_locals(&mut self) {
        let (kept, dead) = (self.kept_locals(), self.graph().dead());
        self.path.locals.iter_mut().zip(kept).filter(|(_, kept)| !kept).for_each(|(local, _)| *local = dead);
    }

    /// The state just before the current bytecode.
    pub(super) fn state(&mut self) -> Box<FrameState> {
        Box::new(self.state_with(self.stack_before.len()))
    }

    /// That state, with only the lowest `stack` slots of the operand stack.
    pub(super) fn state_with(&mut self, stack: usize) -> FrameState {
        self.prune_locals();
        let (locals, monitors) = (&self.path.locals, &self.path.monitors);
        let frame = Frame { position: self.position(), locals: locals.len(), stack, monitors: monitors.len() };
        let values = [&self.callers.values, locals, &self.stack_before[..stack], monitors].concat();
        self.parser.state_values += values.len();
        FrameState { frames: [&self.callers.frames[..], &[frame]].concat(), objects: Vec::new(), values }
    }

    /// A trap that has already asked for a new compilation does not ask again.
    fn once(&self, trap: Trap) -> Trap {
        let has_failed = self.parser.unit.has_failed(self.position(), trap.reason, trap.receivers);
        if has_failed { Trap { action: Action::None, ..trap } } else { trap }
    }

    /// Ends the path.
    pub(super) fn deopt(&mut self, trap: Trap) {
        let (block, trap, state) = (self.path.block, self.once(trap), self.state());
        self.graph().terminate_with_deopt(block, trap, state);
    }

    /// The outcome of a canonical test, if it is known on this path.
    pub(super) fn decide(&self, test: Test) -> Option<bool> {
        let graph = &self.parser.unit.graph;
        let is_known_object = self.type_of(test.a) == Type::Ref && self.stamp(test.a).non_null;
        let differ = is_known_object && graph.as_constant(test.b).is_some();
        test.decide(graph).or(differ.then(|| test.cond.holds(Some(std::cmp::Ordering::Less))))
    }

    /// Goes on only where `test` holds.
    pub(super) fn guard(&mut self, test: Test, trap: Trap) -> Step {
        let test = test.canonical(self.graph());
        match self.decide(test) {
            Some(true) => {}
            Some(false) => return Err(trap.into()),
            None => {
                let trap = self.once(trap);
                let op = Op::Guard(test.cond, self.graph().traps.push(trap));
                let guard = Node::effect(op, &[test.a, test.b], self.position()).with_state(self.state());
                self.place(guard);
                self.learn(test);
            }
        }
        Ok(())
    }

    pub(super) fn guard_non_null(&mut self, object: Value) -> Step {
        let test = self.against_zero(object, Cond::NE);
        self.guard(test, Trap::throws(Reason::NullCheckException, "a reference is null"))
    }

    /// What is known about a reference on this path.
    pub(super) fn stamp(&self, value: Value) -> RefStamp {
        self.parser.facts.find(self.path.facts, value).unwrap_or_else(|| self.parser.unit.graph.ref_stamp(value))
    }

    pub(super) fn refine(&mut self, value: Value, more: RefStamp) {
        let old = self.stamp(value);
        let is_wider = |class| old.exact || !more.exact && old.class.is_some_and(|old| self.ci.is_subtype(old, class));
        let best = if more.class.is_none_or(is_wider) { old } else { more };
        let stamp = RefStamp { non_null: old.non_null || more.non_null, ..best };
        self.path.facts = self.parser.facts.add(self.path.facts, value, stamp);
    }

    /// Notes what a canonical test that holds says about a reference.
    pub(super) fn learn(&mut self, test: Test) {
        let graph = &self.parser.unit.graph;
        if graph.as_constant(test.b) != Some(0) || test.cond.holds(Some(std::cmp::Ordering::Equal)) {
            return;
        }
        match graph[test.a].op {
            Op::InstanceOf { class, if_null } => {
                let stamp = RefStamp { class: Some(class), exact: self.ci.is_exact(class), non_null: !if_null };
                self.refine(graph[test.a].args[0], stamp);
            }
            _ if graph[test.a].ty == Type::Ref => {
                self.refine(test.a, RefStamp { non_null: true, ..RefStamp::default() })
            }
            _ => {}
        }
    }
}
