//! Constant expressions (JLS 15.29).

use super::Typed;
use crate::sema::Sema;
use crate::sema::symbols::{Field, STRING, force};
use crate::sema::types::{Context, Ty};
use crate::syntax::ast::{self, BinaryOp, ExprKind, Prim, Value};
use crate::syntax::modifiers::Flags;
use crate::tree::{Constant, UnaryOp};

/// The longest string that a class file can hold, in UTF-16 units at best.
pub const MAX_STRING_LENGTH: usize = 65_535;

/// The operand has been promoted.
pub fn fold_unary(op: UnaryOp, value: Constant) -> Constant {
    match (op, value) {
        (UnaryOp::Not, Constant::Int(truth)) => Constant::Int(truth ^ 1),
        (UnaryOp::Complement, Constant::Int(n)) => Constant::Int(!n),
        (UnaryOp::Complement, Constant::Long(n)) => Constant::Long(!n),
        (UnaryOp::Neg, Constant::Int(n)) => Constant::Int(n.wrapping_neg()),
        (UnaryOp::Neg, Constant::Long(n)) => Constant::Long(n.wrapping_neg()),
        (UnaryOp::Neg, Constant::Float(x)) => Constant::Float(-x),
        (UnaryOp::Neg, Constant::Double(x)) => Constant::Double(-x),
        (_, value) => value,
    }
}

fn compare<T: PartialOrd>(op: BinaryOp, a: T, b: T) -> Option<Constant> {
    let truth = match op {
        BinaryOp::Eq => a == b,
        BinaryOp::Ne => a != b,
        BinaryOp::Lt => a < b,
        BinaryOp::Gt => a > b,
        BinaryOp::Le => a <= b,
        BinaryOp::Ge => a >= b,
        _ => return None,
    };
    Some(Constant::Int(truth.into()))
}

/// Works in 64 bits. For `int` operands, whose shifts have a `mask` of 31, the low half is the result.
fn fold_integers(op: BinaryOp, a: i64, b: i64, mask: i64) -> Option<i64> {
    Some(match op {
        BinaryOp::Add => a.wrapping_add(b),
        BinaryOp::Sub => a.wrapping_sub(b),
        BinaryOp::Mul => a.wrapping_mul(b),
        BinaryOp::Div if b != 0 => a.wrapping_div(b),
        BinaryOp::Rem if b != 0 => a.wrapping_rem(b),
        BinaryOp::Shl => a << (b & mask),
        BinaryOp::Shr => a >> (b & mask),
        BinaryOp::Ushr => ((a as u64 & u64::MAX >> (63 - mask)) >> (b & mask)) as i64,
        BinaryOp::And | BinaryOp::BitAnd => a & b,
        BinaryOp::Or | BinaryOp::BitOr => a | b,
        BinaryOp::BitXor => a ^ b,
        _ => return None,
    })
}

/// Also right for `float` operands: rounding these results twice gives what rounding once does.
fn fold_reals(op: BinaryOp, a: f64, b: f64) -> Option<f64> {
    let result = match op {
        BinaryOp::Add => a + b,
        BinaryOp::Sub => a - b,
        BinaryOp::Mul => a * b,
        BinaryOp::Div => a / b,
        BinaryOp::Rem => a % b,
        _ => return None,
    };
    // The sign of a new NaN depends on the machine.
    Some(if result.is_nan() { f64::NAN } else { result })
}

/// The operands have been promoted to one type. `None` is a division by zero.
pub fn fold_binary(op: BinaryOp, a: Constant, b: Constant) -> Option<Constant> {
    use Constant::*;
    match (a, b) {
        (Int(a), Int(b)) => compare(op, a, b).or_else(|| Some(Int(fold_integers(op, a.into(), b.into(), 31)? as i32))),
        (Long(a), Long(b)) => compare(op, a, b).or_else(|| fold_integers(op, a, b, 63).map(Long)),
        (Float(a), Float(b)) => compare(op, a, b).or_else(|| Some(Float(fold_reals(op, a.into(), b.into())? as f32))),
        (Double(a), Double(b)) => compare(op, a, b).or_else(|| fold_reals(op, a, b).map(Double)),
        (String(a), String(b)) => compare(op, a, b),
        _ => None,
    }
}

/// Whether an expression is made only of what a constant can be made of. Attributing one declares nothing.
pub fn may_be_constant(mut expr: &ast::Expr) -> bool {
    loop {
        expr = match expr.kind {
            ExprKind::Literal(_) | ExprKind::Name(_) => return true,
            ExprKind::Select(inner, _)
            | ExprKind::Paren(inner)
            | ExprKind::Cast(_, inner)
            | ExprKind::Unary(_, inner) => inner,
            ExprKind::Binary(_, left, right) if may_be_constant(right) => left,
            ExprKind::Conditional(a, b, c) if may_be_constant(a) && may_be_constant(b) => c,
            _ => return false,
        }
    }
}

impl<'a> Sema<'a> {
    pub(super) fn literal(&self, value: Value) -> (Constant, Ty<'a>) {
        match value {
            Value::Boolean(truth) => (Constant::Int(truth.into()), Ty::BOOLEAN),
            Value::Char(unit) => (Constant::Int(unit.into()), Ty::Prim(Prim::Char)),
            Value::Int(number) => (Constant::Int(number), Ty::Prim(Prim::Int)),
            Value::Long(number) => (Constant::Long(number), Ty::Prim(Prim::Long)),
            Value::Float(number) => (Constant::Float(number), Ty::Prim(Prim::Float)),
            Value::Double(number) => (Constant::Double(number), Ty::Prim(Prim::Double)),
            Value::String(units) => (Constant::String(units.into()), self.string()),
        }
    }

    /// The value after a cast to `ty`.
    pub(super) fn converted(&self, value: &Constant, ty: Ty<'a>) -> Constant {
        value.converted(&self.erase(ty))
    }

    /// Whether the value is an integer constant that fits a narrower type or its box (JLS 5.2).
    pub(super) fn narrows_to(&self, value: &Typed<'a>, target: Ty<'a>) -> bool {
        let Some(constant @ Constant::Int(_)) = value.expr.constant().filter(|_| value.ty != Ty::BOOLEAN) else {
            return false;
        };
        let target = target.shallow();
        let prim = self
            .unboxed(target)
            .filter(|prim| (Prim::Byte..=Prim::Char).contains(prim) && !matches!(target, Ty::Var(_)));
        prim.is_some_and(|prim| self.converted(constant, Ty::Prim(prim)) == *constant)
    }

    /// The value that a final variable of type `ty` has, if its initialiser makes it a constant variable.
    pub(super) fn variable_constant(&self, init: &Typed<'a>, ty: Ty<'a>) -> Option<Constant> {
        let value = init.expr.constant().filter(|_| ty.is_primitive() || ty.is_class(STRING))?;
        let converts = self.narrows_to(init, ty) || self.convert(init.ty, ty, Context::Strict).is_some();
        converts.then(|| self.converted(value, ty))
    }

    /// The value of a field that is a constant variable.
    pub(super) fn field_constant(&self, field: &'a Field<'a>) -> Option<Constant> {
        let evaluate = || {
            let ty = self.field_type(field);
            let is_candidate = field.flags.has(Flags::FINAL) && (ty.is_primitive() || ty.is_class(STRING));
            let init = field.decl?.init.filter(|init| is_candidate && may_be_constant(init))?;
            // Going from one constant to the next takes several times the stack of going into an expression.
            let _level = self.descend_by(4)?;
            let value = self.expr(init, self.initializer_scope(field)?);
            Some(self.keep_constant(self.variable_constant(&value, ty)?))
        };
        Some(self.constant(force(&field.constant, evaluate)??))
    }
}
