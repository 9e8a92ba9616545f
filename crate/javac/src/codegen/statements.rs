//! Code for statements, and for the jumps that leave them.

use bytecode::opcode::*;

use super::assembler::Jumps;
use super::expressions::family;
use super::handlers::Protected;
use super::method::Generator;
use super::switches::Yields;
use crate::lower::ir::{Block, Expr, Loop, Pos, Stmt, StmtKind, Target};
use crate::tree::Type;

/// A statement that jumps go to, or that they have to clean up after.
#[derive(Default)]
pub struct Enclosing<'g> {
    pub target: Option<Target>,
    pub breaks: Jumps,
    pub continues: Jumps,
    pub yields: Yields,
    pub protected: Option<Protected<'g>>,
}

impl<'g> Generator<'g, '_> {
    pub fn statements(&mut self, stmts: &'g [Stmt]) {
        stmts.iter().for_each(|stmt| self.statement(stmt));
    }

    pub fn statement(&mut self, stmt: &'g Stmt) {
        // Each `finally` is copied to every exit, so nested ones could go on growing for a very long time.
        if !self.asm.is_reachable() || self.asm.is_too_large() {
            return;
        }
        self.asm.line(stmt.pos);
        match &stmt.kind {
            StmtKind::Empty => {}
            StmtKind::Declare(local, init) => {
                let slot = self.declare(*local);
                if let Some(init) = init {
                    self.value(init);
                    self.asm.store(slot);
                }
            }
            StmtKind::Expr(expr) => self.effect(expr),
            StmtKind::Block(block) => self.block(block),
            StmtKind::If(condition, then, otherwise) => {
                let test = self.condition(condition);
                self.choose(test, &mut |this, holds| {
                    if let Some(arm) = if holds { Some(then) } else { otherwise.as_ref() } {
                        this.statement(arm);
                    }
                });
            }
            StmtKind::Loop(statement) => self.repeat(statement),
            StmtKind::Labeled(target, body) => {
                self.enter(*target);
                self.statement(body);
                self.leave(self.asm.next_slot());
            }
            StmtKind::Switch(switch) => self.switch_statement(switch),
            StmtKind::Break(target) | StmtKind::Continue(target) => {
                let depth = self.depth_of(*target);
                self.unwind(depth);
                self.asm.position = stmt.pos;
                let jumps = self.asm.jump(GOTO);
                let Enclosing { breaks, continues, .. } = &mut self.enclosing[depth];
                if matches!(stmt.kind, StmtKind::Break(_)) { breaks } else { continues }.add(jumps);
                self.resume_protection(depth);
            }
            StmtKind::Yield(target, value) => self.yield_value(self.depth_of(*target), value),
            StmtKind::Return(value) => self.return_value(value.as_ref()),
            StmtKind::Throw(exception) => {
                self.value(exception);
                self.asm.op(ATHROW, 1, &Type::Void);
            }
            StmtKind::Try(statement) => self.try_statement(statement),
            StmtKind::Synchronized(lock, body) => self.synchronized(lock, body),
        }
    }

    pub fn block(&mut self, block: &'g Block) {
        if !self.asm.is_reachable() {
            return;
        }
        let scope = self.asm.next_slot();
        self.asm.line(block.start);
        self.statements(&block.stmts);
        self.asm.line(block.end);
        self.asm.end_scope(scope);
        self.asm.position = Pos::NONE;
    }

    pub fn enter(&mut self, target: Target) {
        self.enclosing.push(Enclosing { target: Some(target), ..Enclosing::default() });
    }

    /// Ends the innermost enclosing statement, whose own variables start at `scope`, and lands its breaks.
    pub fn leave(&mut self, scope: usize) -> Yields {
        let Enclosing { mut breaks, yields, .. } = self.enclosing.pop().unwrap_or_default();
        breaks.leave_scope(scope);
        self.asm.land(breaks);
        yields
    }

    fn depth_of(&self, target: Target) -> usize {
        let found = self.enclosing.iter().rposition(|enclosing| enclosing.target == Some(target));
        found.expect("a jump is inside its target")
    }

    fn repeat(&mut self, statement: &'g Loop) {
        let Loop { target, init, condition: (condition, condition_pos), tests_first, body, step } = statement;
        let scope = self.asm.next_slot();
        self.statements(init);
        self.enter(*target);
        let start = self.asm.entry();
        let mut done = Jumps::default();
        if *tests_first {
            self.asm.line(*condition_pos);
            let test = self.condition(condition);
            done = self.unless(test);
        }
        self.statement(body);
        if let Some(own) = self.enclosing.last_mut() {
            self.asm.land(std::mem::take(&mut own.continues));
        }
        self.statements(step);
        let again = if *tests_first || !self.asm.is_reachable() {
            self.asm.jump(GOTO)
        } else {
            self.asm.line(*condition_pos);
            let test = self.condition(condition);
            self.unless(test.negated())
        };
        self.asm.land_at(again, start);
        self.asm.land(done);
        self.leave(self.asm.next_slot());
        self.asm.end_scope(scope);
    }

    fn return_value(&mut self, value: Option<&'g Expr>) {
        let (scope, position) = (self.asm.next_slot(), self.asm.position);
        let mut saved = None;
        if let Some(value) = value {
            self.value(value);
            if self.enclosing.iter().any(|enclosing| enclosing.protected.as_ref().is_some_and(Protected::has_finally)) {
                let slot = self.temporary(&value.ty);
                self.asm.store(slot);
                saved = Some(slot);
            }
        }
        self.unwind(0);
        self.asm.position = position;
        if let Some(slot) = saved {
            self.asm.load(slot);
        }
        self.asm.op(value.map_or(RETURN, |value| IRETURN + family(&value.ty)), value.iter().len(), &Type::Void);
        self.resume_protection(0);
        self.asm.end_scope(scope);
    }
}
