//! Expressions and their operators.

use super::Lowering;
use super::conversions::{primitive, promoted, promoted_together};
use super::ir::{Expr, ExprKind, Pos};
use crate::source::Span;

use crate::tree::{self, BinaryOp, Constant, Name, Type, UnaryOp};

/// The most bytes of modified UTF-8 that a string constant can have.
pub const MAX_STRING_BYTES: usize = u16::MAX as usize;

pub fn encoded_length(units: &[u16]) -> usize {
    units.iter().map(|&unit| if (1..0x80).contains(&unit) { 1 } else { 2 + usize::from(unit >= 0x800) }).sum()
}

pub fn is_shift(op: BinaryOp) -> bool {
    matches!(op, BinaryOp::Shl | BinaryOp::Shr | BinaryOp::Ushr)
}

/// The type in which an operator works, given the types of its operands.
pub fn operation_type(op: BinaryOp, left: &Type, right: &Type) -> Type {
    let (left_held, right_held) = (left.unboxed(), right.unboxed());
    match op {
        _ if is_shift(op) => promoted(left),
        BinaryOp::Eq | BinaryOp::Ne if left.is_reference() && right.is_reference() => Type::object(),
        _ if left_held.is_reference() || right_held.is_reference() => Type::object(),
        _ => promoted_together(&left_held, &right_held),
    }
}

impl Lowering<'_> {
    /// Lowers an expression. The result may have a wider type than `expr`, where a generic member gives the value.
    pub(super) fn value(&mut self, expr: &tree::Expr) -> Expr {
        use tree::ExprKind as Source;
        let (ty, pos) = (&expr.ty, Pos::of(expr.span));
        let kind = match &expr.kind {
            Source::Constant(constant) => {
                self.check_constant(constant, expr.span);
                let uses = self.folded.range((self.nest.file, expr.span.start)..(self.nest.file, expr.span.end));
                ExprKind::Constant(constant.clone(), uses.map(|(_, class)| class.clone()).collect())
            }
            Source::Null | Source::Error => return Expr::null(),
            Source::Paren(inner) => return self.value(inner),
            Source::Local(local) => return self.variable(*local, expr.span),
            Source::This(class) => return self.instance(class, true, expr.span),
            Source::Field { receiver, field } => return self.read_field(receiver.as_deref(), field, pos),
            Source::Length(array) => return self.typed_value(array).length(),
            Source::Index { array, index } => {
                let array = self.typed_value(array);
                return array.index(self.value_as(index, &Type::Int), pos);
            }
            Source::Call(call) => return self.call(call, pos),
            Source::New(new) => return self.new_object(new, Vec::new(), expr.span),
            Source::NewArray(lengths) => ExprKind::NewArray(self.values_as(lengths, &Type::Int)),
            Source::ArrayLiteral(elements) => {
                ExprKind::ArrayLiteral(self.values_as(elements, ty.element().unwrap_or(ty)))
            }
            Source::ClassLiteral(class) if class.is_reference() => return Expr::class_literal(class.clone()),
            Source::ClassLiteral(class) => {
                return Expr::field(None, &class.boxed().pool_name(), &Name::from("TYPE"), ty);
            }
            Source::Unary { op, operand } => {
                let operand = Box::new(self.value_as(operand, ty));
                match op {
                    UnaryOp::Plus => ExprKind::Cast(operand, false),
                    UnaryOp::Neg => ExprKind::Negate(operand),
                    UnaryOp::Complement => ExprKind::Complement(operand),
                    UnaryOp::Not => ExprKind::Not(operand),
                }
            }
            Source::Increment { delta, is_prefix, target } => {
                return self.increment(target, *delta, !is_prefix, expr.span);
            }
            Source::Binary { op, left, right } => {
                return self.expression_with_bindings(&mut |this| match op {
                    BinaryOp::Add if ty.is_reference() => this.concatenate(None, expr, pos),
                    _ => {
                        let operands = operation_type(*op, &left.ty, &right.ty);
                        let left = this.value_as(left, &operands);
                        Expr { pos, ..this.binary(*op, left, right, &operands, ty) }
                    }
                });
            }
            Source::Assign { op: None, target, value } => return self.assign(target, value),
            Source::Assign { op: Some(op), target, value } => {
                return self.update(target, *op, value, false, Pos::start_of(expr.span));
            }
            Source::Conditional { .. } | Source::Switch(_) => return self.choice(expr, ty),
            Source::Cast(operand) => return self.cast(operand, ty, pos),
            Source::InstanceOf { value, pattern } => {
                return self.expression_with_bindings(&mut |this| this.instance_of(value, pattern, pos));
            }
            Source::Lambda(lambda) => return self.lambda(lambda, None, expr.span),
            Source::MethodReference(reference) => return self.method_reference(reference, expr.span),
        };
        kind.typed(ty.clone(), pos)
    }

    pub(super) fn check_constant(&mut self, constant: &Constant, span: Span) {
        if matches!(constant, Constant::String(units) if encoded_length(units) > MAX_STRING_BYTES) {
            self.errors.push((span, "constant string too long".into()));
        }
    }

    pub(super) fn values_as(&mut self, exprs: &[tree::Expr], target: &Type) -> Vec<Expr> {
        exprs.iter().map(|expr| self.value_as(expr, target)).collect()
    }

    /// Applies an operator to a left operand that has the type `operands` already.
    pub(super) fn binary(
        &mut self,
        op: BinaryOp,
        left: Expr,
        right: &tree::Expr,
        operands: &Type,
        result: &Type,
    ) -> Expr {
        if let (BinaryOp::And | BinaryOp::Or, Some(truth)) = (op, left.as_int()) {
            return self.value_unless_dead(right, operands, (truth != 0) != (op == BinaryOp::And)).unwrap_or(left);
        }
        let right = if is_shift(op) {
            primitive(self.value_as(right, &promoted(&right.ty)), &Type::Int)
        } else {
            self.value_as(right, operands)
        };
        ExprKind::Binary(op, Box::new(left), Box::new(right)).typed(result.clone(), Pos::NONE)
    }

    /// A conditional or a switch expression, each of whose results is converted to `ty`.
    pub(super) fn choice(&mut self, expr: &tree::Expr, ty: &Type) -> Expr {
        let pos = Pos::of(expr.span);
        match &expr.kind {
            tree::ExprKind::Switch(switch) => self.switch_expression(switch, ty, expr.span),
            tree::ExprKind::Conditional { condition, then, otherwise } => self.expression_with_bindings(&mut |this| {
                let test = this.value_as(condition, &Type::Boolean);
                let truth = this.decided(&test);
                let first = this.value_unless_dead(then, ty, truth == Some(false));
                match (first, this.value_unless_dead(otherwise, ty, truth == Some(true))) {
                    (Some(first), Some(second)) => {
                        let parts = [(test, condition), (first, then), (second, otherwise)];
                        ExprKind::Conditional(Box::new(parts.map(|(value, part)| (value, Pos::of(part.span)))))
                            .typed(ty.clone(), pos)
                    }
                    (first, second) => first.or(second).unwrap_or(test).widened(ty),
                }
            }),
            _ => self.value_as(expr, ty),
        }
    }
}
