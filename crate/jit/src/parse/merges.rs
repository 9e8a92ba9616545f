//! Where paths meet: merges get a parameter for each slot that differs, loops for each local that they assign.

use bytecode::{Bci, Insn, Kind};

use super::blocks::BasicBlock;
use super::path::Path;
use super::{Activation, Step, Stop};
use crate::ir::{Block, Loop, Node, Op, Trap, Type, Value};

/// A loop whose body is being parsed.
pub struct OpenLoop {
    pub last: BasicBlock,
    start: BasicBlock,
    header: Block,
    /// For each of the header's parameters, the index of its slot in [`Path::slots`].
    slots: Vec<usize>,
    monitors: Vec<Value>,
}

/// What a loop stores in a local.
#[derive(Copy, Clone, PartialEq)]
enum Stored {
    Nothing,
    Only(Type),
    /// Only the second half of a `long` or `double`.
    Half,
    Several,
}

fn unbalanced() -> Trap {
    Trap::unsupported("the method's locks are not balanced")
}

impl Activation<'_, '_, '_> {
    /// Sends the path to the block at `target`.
    pub(super) fn goto(&mut self, target: Bci) -> Step {
        let (block, flow) = (self.blocks.at(target), &self.blocks.flow);
        if flow.rank(block) <= flow.rank(self.current) && !flow.dominates(block, self.current) {
            self.begin(target);
            return Err(Trap::unsupported("the loop has more than one entry").into());
        }
        self.waiting[block].push(self.path.clone());
        Err(Stop::Ended)
    }

    pub(super) fn jump(&mut self, from: Block, to: Block, args: &[Value], bci: Bci) {
        let jump = Node::effect(Op::Jump, args, crate::Position { scope: self.scope, bci });
        self.graph().terminate(from, jump, &[to]);
    }

    /// Makes the current path the union of `paths`, which all stand before `bci`.
    pub(super) fn merge(&mut self, mut paths: Vec<Path>, bci: Bci) -> Step {
        let locks = paths.first().ok_or(Stop::Ended)?.monitors.len();
        self.drop_paths(&mut paths, bci, |path| path.monitors.len() != locks);
        if paths.len() == 1 {
            self.path = paths.remove(0);
            self.begin(bci);
            return Ok(());
        }

        self.bci = bci;
        let (position, kept) = (self.position(), self.kept_locals());
        let facts =
            paths.iter().rev().map(|path| path.facts).reduce(|a, b| self.parser.facts.common(a, b)).unwrap_or(0);
        let graph = &mut self.parser.unit.graph;
        self.path = Path { block: graph.new_block(), facts, ..paths[0].clone() };
        let block = self.path.block;
        let slots: Vec<Vec<Value>> = paths.iter().map(|path| path.slots().collect()).collect();
        let mut args = vec![Vec::new(); paths.len()];
        for (index, slot) in self.path.slots_mut().enumerate() {
            let (values, ty) = (slots.iter().map(|slots| slots[index]), graph[*slot].ty);
            if kept.get(index) == Some(&false) || values.clone().any(|value| graph[value].ty != ty) {
                *slot = graph.dead();
            } else if values.clone().any(|value| value != *slot) {
                *slot = graph.add_param(block, ty, position);
                graph[*slot].stamp = graph.common_stamp(values.clone());
                args.iter_mut().zip(values).for_each(|(args, value)| args.push(value));
            }
        }
        paths.iter().zip(&args).for_each(|(path, args)| self.jump(path.block, block, args, bci));
        self.begin(bci);
        self.graph()[block].state = self.parser.has_allocated.then(|| self.state());
        Ok(())
    }

    /// Ends with a deopt the paths whose locks do not fit.
    fn drop_paths(&mut self, paths: &mut Vec<Path>, bci: Bci, is_unfit: impl Fn(&Path) -> bool) {
        for path in paths.extract_if(.., |path| is_unfit(path)) {
            self.path = path;
            self.begin(bci);
            self.deopt(unbalanced());
        }
    }

    /// Enters a loop whose first block is the current one.
    pub(super) fn open_loop(&mut self, found: &Loop<BasicBlock>) -> OpenLoop {
        self.prune_locals();
        let stored = self.stores_in(found);
        let (position, header) = (self.position(), self.graph().new_block());
        let (graph, liveness) = (&mut self.parser.unit.graph, self.method.liveness());
        let (mut slots, mut args) = (Vec::new(), Vec::new());
        let count = self.path.locals.len() + self.path.stack.len();
        for (index, slot) in self.path.slots_mut().take(count).enumerate() {
            let ty = graph[*slot].ty;
            let own = stored.get(index..index + 1 + usize::from(ty.is_wide()));
            if ty == Type::Void || own.is_some_and(|own| own.iter().all(|&stored| stored == Stored::Nothing)) {
                continue;
            }
            let keeps_type = own.is_none_or(|own| [Stored::Only(ty), Stored::Half].starts_with(own));
            if keeps_type || liveness.is_some_and(|liveness| liveness.is_live(position.bci, index as u16)) {
                slots.push(index);
                args.push(std::mem::replace(slot, graph.add_param(header, ty, position)));
            } else {
                *slot = graph.dead();
            }
        }
        self.jump(self.path.block, header, &args, self.bci);
        self.path.block = header;
        self.begin(self.bci);
        self.graph()[header].state = Some(self.state());
        OpenLoop { last: found.latch(), start: found.header, header, slots, monitors: self.path.monitors.clone() }
    }

    fn stores_in(&self, found: &Loop<BasicBlock>) -> Vec<Stored> {
        let mut locals = vec![Stored::Nothing; self.path.locals.len()];
        for (_, insn, _) in found.blocks.iter().flat_map(|&block| self.blocks.instructions(block)) {
            let (kind, slot) = match *insn {
                Insn::Store(kind, slot) => (kind, slot),
                Insn::Increment { slot, .. } => (Kind::Int, slot),
                _ => continue,
            };
            let halves = [Stored::Only(Type::of(kind)), Stored::Half].into_iter().take(kind.slots().into());
            for (local, stored) in locals[slot.into()..].iter_mut().zip(halves) {
                *local = if [Stored::Nothing, stored].contains(local) { stored } else { Stored::Several };
            }
        }
        locals
    }

    /// Joins the paths that go round again into one latch.
    pub(super) fn close_loop(&mut self, open: OpenLoop) {
        let (bci, mut paths) = (self.blocks.start(open.start), std::mem::take(&mut self.waiting[open.start]));
        self.drop_paths(&mut paths, bci, |path| path.monitors != open.monitors);
        if self.merge(paths, bci).is_err() {
            return;
        }
        let slots: Vec<Value> = self.path.slots().collect();
        let graph = self.graph();
        let params = graph[open.header].params.clone();
        let pass = |(param, &slot): (Value, &usize)| {
            // Only a local that nothing reads can have lost its value on the way.
            if graph[slots[slot]].ty == graph[param].ty { slots[slot] } else { graph.constant(graph[param].ty, 0) }
        };
        let args: Vec<Value> = params.into_iter().zip(&open.slots).map(pass).collect();
        self.jump(self.path.block, open.header, &args, bci);
    }

    pub(super) fn unlock(&mut self, object: Value) -> Step {
        self.path.monitors.pop_if(|owner| *owner == object).map(drop).ok_or_else(|| unbalanced().into())
    }

    pub(super) fn leave(&mut self, kind: Option<Kind>) -> Step {
        if self.path.monitors.len() != usize::from(self.method.access.has(bytecode::Access::SYNCHRONIZED)) {
            return Err(unbalanced().into());
        }
        let result = kind.map(|kind| self.pop(kind));
        self.exits.push(super::Exit {
            block: self.path.block,
            facts: self.path.facts,
            result,
            position: self.position(),
        });
        Err(Stop::Ended)
    }
}
