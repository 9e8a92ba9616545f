//! The layout of the blocks, and their terminators.

use hsail::{BinaryOp, Condition, Inst, Label, Type};

use super::assembler::{signed, unsigned};
use super::{Emitter, Span};
use crate::ir::{Block, Cond, Graph, Op, SwitchId};

/// A switch with more keys than this becomes a table, if that is not mostly gaps.
const MAX_COMPARED_KEYS: usize = 2;
const MAX_ENTRIES_PER_KEY: i64 = 8;

impl Emitter<'_, '_, '_> {
    pub(super) fn blocks(&mut self) {
        let mut emitted = Vec::new();
        for &block in self.cfg.order.iter().rev() {
            // A jump backwards stays, so that the lanes of a loop gather there before they go round again.
            let is_forward = |target: &&Block| self.cfg.rank(**target) > self.cfg.rank(block);
            let is_empty = self.graph.terminator(block).op == Op::Jump && self.is_only_terminator(block);
            self.labels[block] = match self.graph[block].successors.first().filter(is_forward).filter(|_| is_empty) {
                Some(&target) if block != Graph::ENTRY => self.labels[target],
                _ => {
                    emitted.push(block);
                    Some(self.asm.kernel.new_label(block.to_string()))
                }
            };
        }
        while let Some(block) = emitted.pop() {
            self.asm.bind(self.label(block));
            for &node in &self.graph[block].nodes {
                self.begin(node);
                let start = self.asm.kernel.next_id();
                if self.graph[node].op.is_terminator() {
                    self.terminator(block, emitted.last().map(|&next| self.label(next)));
                } else {
                    self.emit(node);
                }
                self.spans.push(Span { node: self.node, insts: start..self.asm.kernel.next_id() });
            }
        }
    }

    fn label(&self, block: Block) -> Label {
        self.labels[block].expect("every reachable block has a label")
    }

    fn is_only_terminator(&self, block: Block) -> bool {
        self.graph[block].body().is_empty()
            && self.allocation.moves_before(self.graph[block].terminator()).next().is_none()
    }

    /// Compares the first two arguments of the current node.
    pub(super) fn test(&mut self, cond: Cond) {
        let ty = self.graph[self.graph[self.node].args[0]].ty;
        let compared = if cond.is_unsigned() { unsigned(ty) } else { signed(ty) };
        self.asm.cmp(cond.to_hsail(ty.is_float()), compared, self.arg(0), self.arg(1));
    }

    fn jump(&mut self, target: Label, next: Option<Label>) {
        if Some(target) != next {
            self.asm.br(target);
        }
    }

    fn terminator(&mut self, block: Block, next: Option<Label>) {
        let successors = &self.graph[block].successors;
        match self.graph[self.node].op {
            Op::Jump => {
                let target = successors[0];
                let only_tests =
                    matches!(self.graph.terminator(target).op, Op::Branch(_)) && self.is_only_terminator(target);
                if only_tests && self.cfg.rank(target) < self.cfg.rank(block) {
                    // Repeating the loop's test here saves a branch in each iteration.
                    self.begin(self.graph[target].terminator());
                    self.terminator(target, next);
                } else {
                    self.jump(self.label(target), next);
                }
            }
            Op::Branch(cond) => {
                let [if_true, if_false] = [0, 1].map(|index| self.label(successors[index]));
                let inverts = Some(if_true) == next;
                self.test(cond.when(!inverts));
                self.asm.cbr(if inverts { if_false } else { if_true });
                self.jump(if inverts { if_true } else { if_false }, next);
            }
            Op::Switch(id) => self.switch(id, successors, next),
            Op::Deopt(trap) => self.deopt(trap),
            _ => drop(self.asm.push(Inst::Ret)),
        }
    }

    fn switch(&mut self, id: SwitchId, successors: &[Block], next: Option<Label>) {
        let (cases, key) = (&self.graph.switches[id], self.arg(0));
        let default = self.label(successors[successors.len() - 1]);
        let lowest = cases[0].0;
        let span = i64::from(cases[cases.len() - 1].0) - i64::from(lowest) + 1;
        if cases.len() <= MAX_COMPARED_KEYS || span > cases.len() as i64 * MAX_ENTRIES_PER_KEY {
            for &(case, successor) in cases {
                self.asm.branch_if(Condition::Eq, Type::S32, key, case, self.label(successors[successor]));
            }
            return self.jump(default, next);
        }
        let mut targets = vec![default; span as usize + 1];
        for &(case, successor) in cases {
            targets[case.abs_diff(lowest) as usize] = self.label(successors[successor]);
        }
        let index = self.asm.s[0];
        if lowest != 0 {
            self.asm.binary(BinaryOp::Sub, Type::S32, index, key, lowest);
        }
        self.asm.binary(BinaryOp::Min, Type::U32, index, if lowest == 0 { key } else { index.into() }, span);
        self.asm.push(Inst::Sbr { index, targets });
    }
}
