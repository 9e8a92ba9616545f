//! Assignments, compound assignments, `++` and `--`.

use super::Lowering;
use super::conversions::primitive;
use super::expressions::operation_type;
use super::ir::{Expr, ExprKind, Pos, Stmt};
use crate::source::Span;
use crate::tree::visit::{Inspector, Node, Visitor};
use crate::tree::{self, BinaryOp, Constant, FieldRef, Type};

fn is_int_or_narrower(ty: &Type) -> bool {
    matches!(ty, Type::Int | Type::Byte | Type::Char | Type::Short)
}

/// Whether a unary operator or a compound assignment in `expr` has the field as its operand. javac then spells out the
/// update that `expr` is part of.
fn operates_on(expr: &tree::Expr, updated: &FieldRef) -> bool {
    use tree::ExprKind::{Assign, Field, Increment, Unary};
    let mut found = false;
    Inspector(&mut |node| {
        if let Node::Expr(expr) = node
            && let Unary { operand: target, .. } | Increment { target, .. } | Assign { op: Some(_), target, .. } =
                &expr.kind
            && let Field { field, .. } = &target.kind
        {
            found |= field.name == updated.name && field.owner == updated.owner;
        }
    })
    .expr(expr);
    found
}

impl Lowering<'_> {
    pub(super) fn assign(&mut self, target: &tree::Expr, value: &tree::Expr) -> Expr {
        self.store(target.unparenthesized(), &mut |this, ty| this.value_as(value, ty))
    }

    /// Stores what `value` gives when it is asked for the type of the variable.
    fn store(&mut self, target: &tree::Expr, value: &mut dyn FnMut(&mut Self, &Type) -> Expr) -> Expr {
        if let tree::ExprKind::Field { receiver, field } = &target.kind {
            return self.write_field(receiver.as_deref(), field, value, Pos::of(target.span));
        }
        let variable = self.value(target);
        let value = value(self, &variable.ty);
        variable.assign(value)
    }

    pub(super) fn increment(&mut self, target: &tree::Expr, delta: i8, is_postfix: bool, span: Span) -> Expr {
        let one = tree::Expr { kind: tree::ExprKind::Constant(Constant::Int(1)), ty: Type::Int, span };
        self.update(
            target,
            if delta > 0 { BinaryOp::Add } else { BinaryOp::Sub },
            &one,
            is_postfix,
            Pos::start_of(span),
        )
    }

    /// `target op= operand`, which gives the old value if `is_postfix`.
    pub(super) fn update(
        &mut self,
        target: &tree::Expr,
        op: BinaryOp,
        operand: &tree::Expr,
        is_postfix: bool,
        pos: Pos,
    ) -> Expr {
        let target = target.unparenthesized();
        let ty = &target.ty;
        if let (tree::ExprKind::Local(local), BinaryOp::Add | BinaryOp::Sub, Some(&Constant::Int(amount))) =
            (&target.kind, op, operand.constant())
            && is_int_or_narrower(ty)
        {
            let by = if op == BinaryOp::Add { amount } else { amount.wrapping_neg() };
            return ExprKind::Increment { local: *local, by, is_postfix }.typed(ty.clone(), pos);
        }
        let is_plain_field = match &target.kind {
            tree::ExprKind::Field { receiver, field } => {
                self.is_plain_field(receiver.as_deref(), field) && !operates_on(operand, field)
            }
            _ => true,
        };
        if ty.unboxed() != *ty || !is_plain_field {
            return self.update_by_parts(target, op, operand, is_postfix, pos);
        }
        let variable = self.value(target);
        let old = ExprKind::Loaded.typed(variable.ty.clone(), Pos::NONE);
        let (result, value) = (variable.ty.clone(), Box::new(self.operate(old, ty, op, operand, pos)));
        ExprKind::Update { target: Box::new(variable), value, is_postfix }.typed(result, pos)
    }

    /// The new value of a variable of type `ty`, not yet boxed.
    fn operate(&mut self, old: Expr, ty: &Type, op: BinaryOp, operand: &tree::Expr, pos: Pos) -> Expr {
        let held = ty.unboxed();
        if held.is_reference() {
            return Expr { ty: held, ..self.concatenate(Some(old), operand, Pos::NONE) };
        }
        let operands = operation_type(op, ty, &operand.ty);
        let old = self.convert(old, ty, &operands, pos);
        primitive(self.binary(op, old, operand, &operands, &operands), &held)
    }

    /// An update as a read and then a write, with the parts of the target evaluated once beforehand.
    fn update_by_parts(
        &mut self,
        target: &tree::Expr,
        op: BinaryOp,
        operand: &tree::Expr,
        is_postfix: bool,
        pos: Pos,
    ) -> Expr {
        let mut stmts = Vec::new();
        let kind = match &target.kind {
            tree::ExprKind::Field { receiver: Some(receiver), field } => {
                tree::ExprKind::Field { receiver: Some(self.evaluated(receiver, &mut stmts)), field: field.clone() }
            }
            tree::ExprKind::Index { array, index } => tree::ExprKind::Index {
                array: self.evaluated(array, &mut stmts),
                index: self.evaluated(index, &mut stmts),
            },
            other => other.clone(),
        };
        let target = &tree::Expr { kind, ty: target.ty.clone(), span: target.span };
        let old = is_postfix.then(|| self.evaluated(target, &mut stmts));
        let update = self.store(target, &mut |this, stored| {
            let old = this.value(target);
            let new = this.operate(old, &target.ty, op, operand, pos);
            let ty = new.ty.clone();
            this.convert(new, &ty, stored, pos)
        });
        let Some(old) = old else { return update.after(stmts, false) };
        stmts.push(update.statement(pos));
        self.value(&old).after(stmts, false)
    }

    /// An expression with the same value that can be repeated, after `stmts`.
    fn evaluated(&mut self, expr: &tree::Expr, stmts: &mut Vec<Stmt>) -> Box<tree::Expr> {
        Box::new(match &expr.unparenthesized().kind {
            tree::ExprKind::Constant(_) | tree::ExprKind::This(_) => expr.clone(),
            tree::ExprKind::Local(local) if self.locals[local.index()].is_final => expr.clone(),
            _ => {
                let value = self.typed_value(expr);
                let local = self.save(value, Pos::of(expr.span), stmts);
                self.mention(local, expr.span)
            }
        })
    }
}
