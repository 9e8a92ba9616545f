//! The places where a work-item leaves compiled code, and the short paths from them to the stub.

use deopt::{Action, ActionAndReason, Reason};
use hsail::{Address, AtomicOp, Condition, Inst, InstId, Label, Operand, Type};
use vm::layout::SAFEPOINT_FLAG;

use super::Emitter;
use crate::SiteKind;
use crate::ir::{Cond, Trap, TrapId, Value};

/// A site, before its pc is known.
pub struct Exit {
    /// The node whose state and registers it has.
    pub node: Value,
    pub kind: SiteKind,
    pub trap: Trap,
    pub label: Label,
    pub branch: InstId,
}

fn area_is_full() -> Trap {
    Trap::new(Reason::RuntimeConstraint, Action::None, "the device's allocation area is used up")
}

impl Emitter<'_, '_, '_> {
    fn exit_label(&mut self) -> Label {
        self.asm.kernel.new_label(format!("deopt{}", self.exits.len()))
    }

    /// Leaves if the flag is set.
    pub(super) fn leave_if(&mut self, kind: SiteKind, trap: Trap) {
        let label = self.exit_label();
        let comment = match kind {
            SiteKind::Forced => "forced",
            SiteKind::Poll => "safepoint",
            _ => trap.reason.name(),
        };
        let branch = self.asm.cbr_commented(label, comment);
        self.exits.push(Exit { node: self.node, kind, trap, label, branch });
    }

    pub(super) fn guard(&mut self, cond: Cond, trap: TrapId) {
        let trap = &self.graph.traps[trap];
        self.test(cond.negate());
        self.leave_if(SiteKind::Guard, trap.clone());
        self.force(trap.reason);
    }

    pub(super) fn poll(&mut self) {
        let flag = self.asm.s[0];
        self.asm.atomic(AtomicOp::Load, Type::U32, Some(flag), Address::absolute(SAFEPOINT_FLAG));
        self.asm.cmp(Condition::Ne, Type::U32, flag, 0);
        self.leave_if(SiteKind::Poll, Trap::new(Reason::None, Action::None, "the host asked for a safepoint"));
        self.force(Reason::None);
    }

    pub(super) fn force_allocation(&mut self) {
        self.force(area_is_full().reason);
    }

    pub(super) fn leave_if_area_is_full(&mut self) {
        self.leave_if(SiteKind::Allocation, area_is_full());
    }

    pub(super) fn deopt(&mut self, trap: TrapId) {
        let (label, branch, trap) = (self.exit_label(), self.asm.kernel.next_id(), self.graph.traps[trap].clone());
        self.exits.push(Exit { node: self.node, kind: SiteKind::Unconditional, trap, label, branch });
        self.exit_path(self.exits.len() - 1);
    }

    /// Emits the paths of the exits that are branched to, out of the main path's way.
    pub(super) fn exit_paths(&mut self) {
        for index in 0..self.exits.len() {
            if self.exits[index].kind != SiteKind::Unconditional {
                self.exit_path(index);
            }
        }
        self.asm.origin = None;
    }

    fn exit_path(&mut self, index: usize) {
        let Exit { node, label, trap: Trap { reason, action, .. }, .. } = self.exits[index];
        (self.node, self.asm.origin) = (node, self.graph[node].state.as_ref().map(|state| state.position()));
        self.asm.bind(label);
        if let Some(&comparison) = self.deferred.get(&node) {
            self.compare(comparison);
        }
        let word = Inst::Mov {
            ty: Type::S32,
            dst: self.asm.action_and_reason,
            src: ActionAndReason::new(action, reason).0.into(),
        };
        self.asm.push_commented(word, format!("{reason}, {action}"));
        self.asm.push_commented(Inst::Mov { ty: Type::U32, dst: self.asm.pc, src: Operand::Pc(label) }, "pc");
        self.asm.br(self.stub);
    }
}
