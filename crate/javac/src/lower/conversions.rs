//! The conversions that the typed tree leaves implicit: promotion, boxing, and the casts that erasure needs.

use bytecode::opcode::INVOKESTATIC;

use super::Lowering;
use super::ir::{Expr, ExprKind, Member, Pos};
use crate::tree::{self, Type};

/// Unary numeric promotion (JLS 5.6). `boolean` stays.
pub fn promoted(ty: &Type) -> Type {
    match ty.unboxed() {
        Type::Byte | Type::Char | Type::Short => Type::Int,
        other => other,
    }
}

/// Binary numeric promotion (JLS 5.6).
pub fn promoted_together(left: &Type, right: &Type) -> Type {
    let (left, right) = (promoted(left), promoted(right));
    [Type::Double, Type::Float, Type::Long].into_iter().find(|wide| *wide == left || *wide == right).unwrap_or(left)
}

/// Converts between primitive types.
pub fn primitive(value: Expr, to: &Type) -> Expr {
    let pos = value.pos;
    match &value.kind {
        _ if value.ty == *to => value,
        ExprKind::Constant(constant, classes) => {
            ExprKind::Constant(constant.converted(to), classes.clone()).typed(to.clone(), pos)
        }
        _ => ExprKind::Convert(Box::new(value)).typed(to.clone(), pos),
    }
}

fn boxed(value: Expr, pos: Pos) -> Expr {
    let class = value.ty.boxed();
    let descriptor = format!("({}){}", value.ty.descriptor(), class.descriptor());
    Expr::invoke(INVOKESTATIC, Member::method(&class.pool_name(), "valueOf", &descriptor), vec![value], class, pos)
}

impl Lowering<'_> {
    /// Lowers an expression and converts it to `target`.
    pub(super) fn value_as(&mut self, expr: &tree::Expr, target: &Type) -> Expr {
        // As in javac, each branch converts its own value.
        let is_primitive = expr.ty.is_primitive() && target.is_primitive();
        match &expr.kind {
            tree::ExprKind::Conditional { .. } | tree::ExprKind::Switch(_) if is_primitive => self.choice(expr, target),
            _ => {
                let value = self.value(expr);
                // javac puts boxing at the start of the expression, but a cast for erasure, and what follows it, at the caret.
                let pos = if value.ty == expr.ty { Pos::start_of(expr.span) } else { Pos::of(expr.span) };
                self.convert(value, &expr.ty, target, pos)
            }
        }
    }

    /// Lowers an expression to a value of its static type, which a generic method or field may not give.
    pub(super) fn typed_value(&mut self, expr: &tree::Expr) -> Expr {
        self.value_as(expr, &expr.ty)
    }

    /// Converts a value whose type in the source is `declared`.
    pub(super) fn convert(&mut self, value: Expr, declared: &Type, target: &Type, pos: Pos) -> Expr {
        match (value.ty.is_primitive(), target.is_primitive()) {
            (true, true) => primitive(value, target),
            (true, false) if target.unboxed().is_primitive() => boxed(primitive(value, &target.unboxed()), pos),
            (true, false) => boxed(value, pos),
            (false, true) => {
                let held = Some(declared.unboxed()).filter(Type::is_primitive).unwrap_or_else(|| target.clone());
                let class = held.boxed();
                let method =
                    Member::method(&class.pool_name(), &format!("{held}Value"), &format!("(){}", held.descriptor()));
                let receiver = self.narrow(value, &class, pos);
                primitive(Expr::invoke_virtual(method, vec![receiver], held, pos), target)
            }
            (false, false) => self.narrow(value, target, pos),
        }
    }

    /// Casts a reference to `target`, unless it has that type already.
    pub(super) fn narrow(&mut self, value: Expr, target: &Type, pos: Pos) -> Expr {
        if *target == Type::Null || self.classes.is_subtype(&value.ty, target) {
            return value;
        }
        ExprKind::Cast(Box::new(value), true).typed(target.clone(), pos)
    }

    /// A cast that the source has.
    pub(super) fn cast(&mut self, operand: &tree::Expr, target: &Type, pos: Pos) -> Expr {
        let converts = operand.ty.is_primitive() || target.is_primitive();
        let value = if converts { self.value_as(operand, target) } else { self.value(operand) };
        self.cast_value(value, target, pos)
    }

    pub(super) fn cast_value(&mut self, value: Expr, target: &Type, pos: Pos) -> Expr {
        let is_checked = value.ty == Type::Null || !self.classes.is_subtype(&value.ty, target);
        ExprKind::Cast(Box::new(value), is_checked).typed(target.clone(), pos)
    }
}
