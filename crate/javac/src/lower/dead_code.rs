//! Code that a constant condition skips.
//!
//! It leaves traces in javac's output: its lambdas and classes are compiled, and its pattern variables take slots.

use super::Lowering;
use super::ir::{Expr, ExprKind, Stmt};
use crate::tree::visit::{Visitor, walk_expr, walk_stmt};
use crate::tree::{self, Constant, LocalId, StmtKind, Type};

#[derive(Default)]
struct Traces {
    has_lambda_or_class: bool,
    /// The pattern variables that no block inside the code declares.
    bindings: Vec<LocalId>,
}

impl Visitor<'_> for Traces {
    fn expr(&mut self, expr: &tree::Expr) {
        walk_expr(self, expr);
        match &expr.kind {
            tree::ExprKind::Lambda(_) | tree::ExprKind::MethodReference(_) => self.has_lambda_or_class = true,
            tree::ExprKind::InstanceOf { pattern, .. } => {
                pattern.for_each_binding(&mut |local| self.bindings.push(local))
            }
            _ => {}
        }
    }

    fn stmt(&mut self, stmt: &tree::Stmt) {
        let before = self.bindings.len();
        walk_stmt(self, stmt);
        if matches!(stmt.kind, StmtKind::Block(_) | StmtKind::Try(_) | StmtKind::Synchronized { .. }) {
            self.bindings.truncate(before);
        }
    }

    fn class(&mut self, _: &tree::Class) {
        self.has_lambda_or_class = true;
    }
}

impl Lowering<'_> {
    /// The value of a condition that is constant, and so needs no code.
    pub(super) fn decided(&mut self, condition: &Expr) -> Option<bool> {
        let ExprKind::Constant(value, classes) = &condition.kind else { return None };
        self.scope().deciding.extend_from_slice(classes);
        Some(*value != Constant::Int(0))
    }

    /// Leaves the traces of dead code, unless that takes lowering it. Tells whether it is done.
    fn skip(&mut self, walk: &dyn Fn(&mut Traces)) -> bool {
        let mut traces = Traces::default();
        walk(&mut traces);
        if !traces.has_lambda_or_class {
            traces.bindings.into_iter().for_each(|local| self.declare_binding(local));
        }
        !traces.has_lambda_or_class
    }

    pub(super) fn value_unless_dead(&mut self, expr: &tree::Expr, ty: &Type, is_dead: bool) -> Option<Expr> {
        let is_skipped = is_dead && self.skip(&|traces| traces.expr(expr));
        (!is_skipped).then(|| self.value_as(expr, ty)).filter(|_| !is_dead)
    }

    pub(super) fn statement_unless_dead(&mut self, stmt: &tree::Stmt, is_dead: bool) -> Option<Stmt> {
        let is_skipped = is_dead && self.skip(&|traces| traces.stmt(stmt));
        (!is_skipped).then(|| self.statement(stmt)).filter(|_| !is_dead)
    }
}
