//! Guards that fail on request. One reserved register holds the work-item, or the visits left before it must fail.

use cranelift_entity::EntitySet;
use deopt::{Action, Reason};
use hsail::{BinaryOp, Condition, Inst, Type};

use super::Emitter;
use crate::ir::{Block, Cfg, Graph, Op, Trap, Value};
use crate::{ForcedGuard, Forcing, SiteKind};

fn can_be_forced(op: Op) -> bool {
    op.can_deopt() && !op.is_terminator()
}

/// The guards after which a work-item can meet no other.
pub fn last_guards(graph: &Graph, cfg: &Cfg) -> Vec<Value> {
    let (mut last, mut leads_to_guard) = (Vec::new(), EntitySet::new());
    for &block in cfg.order.iter().rev() {
        let own = graph[block].nodes.iter().rfind(|&&node| can_be_forced(graph[node].op));
        let more_follow = graph[block].successors.iter().any(|&next| leads_to_guard.contains(next));
        last.extend(own.filter(|_| !more_follow && cfg.innermost_loop(block).is_none()));
        if own.is_some() || more_follow {
            leads_to_guard.insert(block);
        }
    }
    last
}

impl Emitter<'_, '_, '_> {
    /// Sets the reserved register, in the prologue.
    pub(super) fn prepare_forcing(&mut self) {
        let forcing = &self.unit.request.options.forcing;
        let ([word, ..], [low, high, ..], force) = (self.asm.d, self.asm.s, self.asm.force);
        if *forcing != Forcing::Off {
            self.asm.kernel.comment_line("Choose the guard that fails on request.");
            self.load_work_item(force);
        }
        if let Forcing::Random | Forcing::Counted = forcing {
            self.asm.push(Inst::LoadKernarg { dst: word, kernarg: self.kernargs.force });
            self.asm.cvt(Type::U32, Type::U64, low, word);
            self.asm.binary(BinaryOp::Shr, Type::U64, word, word, 32);
            self.asm.cvt(Type::U32, Type::U64, high, word);
        }
        match forcing {
            Forcing::Off | Forcing::Guards(_) => return,
            Forcing::Counted => self.asm.cmp(Condition::Eq, Type::U32, force, high),
            Forcing::Random => self.draw_visit(),
        }
        self.asm.cmov(force, low, 0);
    }

    /// Hashes the work-item with the seed's halves. Leaves a visit in the first scratch register, and sets the flag
    /// for one work-item of four.
    fn draw_visit(&mut self) {
        let forceable =
            |block: Block| self.graph[block].nodes.iter().filter(|&&node| can_be_forced(self.graph[node].op)).count();
        let guards: usize = self.cfg.order.iter().copied().map(forceable).sum();
        let loops = self.cfg.loops.iter().flat_map(|found| &found.blocks).any(|&block| forceable(block) > 0);
        let asm = &mut self.asm;
        let ([low, high, spare, range], hash) = (asm.s, asm.force);
        for (half, factor) in [(low, 0x9e37_79b1u32), (high, 0x85eb_ca6b), (low, 0xc2b2_ae35)] {
            asm.binary(BinaryOp::Add, Type::U32, hash, hash, half);
            asm.binary(BinaryOp::Mul, Type::U32, hash, hash, factor);
            asm.binary(BinaryOp::Shr, Type::U32, spare, hash, 15);
            asm.binary(BinaryOp::Xor, Type::U32, hash, hash, spare);
        }
        // With guards in loops, the visit is drawn from up to eight times as many as there are guards.
        asm.binary(BinaryOp::And, Type::U32, spare, hash, if loops { 3 } else { 0 });
        asm.binary(BinaryOp::Shl, Type::U32, range, guards.max(1) as u32, spare);
        asm.binary(BinaryOp::Shr, Type::U32, low, hash, 2);
        asm.binary(BinaryOp::Rem, Type::U32, low, low, range);
        asm.binary(BinaryOp::Add, Type::U32, low, low, 1);
        asm.cmp(Condition::Lt, Type::U32, hash, 1u32 << 30);
    }

    /// Leaves at the current node, which would give `reason`, if this visit is chosen.
    pub(super) fn force(&mut self, reason: Reason) {
        let (force, forcing) = (self.asm.force, &self.unit.request.options.forcing);
        let trap = || Trap::new(reason, Action::None, "the guard was forced to fail");
        match forcing {
            Forcing::Off => {}
            Forcing::Guards(guards) => {
                for guard in guards {
                    if guard.reason == reason && self.is_at(guard) {
                        self.asm.cmp(Condition::Eq, Type::S32, force, guard.workitem);
                        self.leave_if(SiteKind::Forced, trap());
                    }
                }
            }
            Forcing::Random | Forcing::Counted => {
                // A work-item that drew a visit beyond its last one fails at its last.
                let is_last = *forcing == Forcing::Random && self.last_guards.contains(&self.node);
                self.asm.binary(BinaryOp::Sub, Type::S32, force, force, 1);
                self.asm.cmp(if is_last { Condition::Ge } else { Condition::Eq }, Type::S32, force, 0);
                self.leave_if(SiteKind::Forced, trap());
            }
        }
    }

    fn is_at(&self, guard: &ForcedGuard) -> bool {
        let position = self.graph[self.node].position;
        let (own, wanted) = (&self.unit.tree[position.scope].name, &guard.method);
        let is_method = own.class == wanted.class && own.name == wanted.name;
        position.bci == guard.bci && is_method && (wanted.descriptor.is_empty() || wanted.descriptor == own.descriptor)
    }
}
