//! Unary, binary and assignment operators.

use super::constants::{fold_binary, fold_unary};
use super::names::Use;
use super::{Bindings, Typed};
use crate::sema::Sema;
use crate::sema::scope::{Entry, Env};
use crate::sema::symbols::STRING;
use crate::sema::types::Ty;
use crate::source::Span;
use crate::syntax::ast::{self, BinaryOp, ExprKind as Written, Prim, UnaryOp};
use crate::syntax::modifiers::Flags;
use crate::tree::{self, Constant, ExprKind};

fn is_integral(prim: Prim) -> bool {
    (Prim::Byte..=Prim::Long).contains(&prim)
}

fn promote(prim: Prim) -> Prim {
    if prim == Prim::Boolean { prim } else { prim.max(Prim::Int) }
}

fn tree_op(op: BinaryOp) -> tree::BinaryOp {
    use tree::BinaryOp::*;
    [Or, And, BitOr, BitXor, BitAnd, Eq, Ne, Lt, Gt, Le, Ge, Shl, Shr, Ushr, Add, Sub, Mul, Div, Rem][op as usize]
}

/// What a binary operator does with its operands.
struct Operation<'a> {
    /// The type to which they are converted.
    operands: Ty<'a>,
    result: Ty<'a>,
}

impl<'a> Sema<'a> {
    pub(super) fn unary(&self, op: UnaryOp, operand: &'a ast::Expr<'a>, span: Span, env: Env<'a>) -> Typed<'a> {
        let value =
            if op.is_increment() { self.assignable(operand, Use::Update, env) } else { self.expr(operand, env) };
        let accepts = |&prim: &Prim| match op {
            UnaryOp::Not => prim == Prim::Boolean,
            UnaryOp::Complement => is_integral(prim),
            _ => prim != Prim::Boolean,
        };
        let Some(prim) = self.unboxed(value.ty).filter(accepts) else {
            if !value.ty.is_error() {
                self.error(
                    env,
                    span,
                    format!("bad operand type {} for unary operator '{}'", self.show(value.ty), op.spelling()),
                );
            }
            return self.broken(span);
        };
        let op = match op {
            UnaryOp::Plus => tree::UnaryOp::Plus,
            UnaryOp::Neg => tree::UnaryOp::Neg,
            UnaryOp::Not => tree::UnaryOp::Not,
            UnaryOp::Complement => tree::UnaryOp::Complement,
            _ => {
                let delta = if matches!(op, UnaryOp::PreIncrement | UnaryOp::PostIncrement) { 1 } else { -1 };
                let is_prefix = matches!(op, UnaryOp::PreIncrement | UnaryOp::PreDecrement);
                return self.typed(
                    ExprKind::Increment { delta, is_prefix, target: Box::new(value.expr) },
                    value.ty,
                    span,
                );
            }
        };
        let (ty, Bindings { when_true, when_false }) = (Ty::Prim(promote(prim)), value.bindings());
        let kind = match value.expr.constant() {
            Some(constant) => ExprKind::Constant(fold_unary(op, self.converted(constant, ty))),
            None => ExprKind::Unary { op, operand: Box::new(value.expr) },
        };
        self.binding(self.typed(kind, ty, span), Bindings { when_true: when_false, when_false: when_true })
    }

    /// Works up a chain such as `a + b + c` without recursing along it.
    pub(super) fn binary_chain(&self, mut expr: &'a ast::Expr<'a>, env: Env<'a>) -> Typed<'a> {
        let mut links = Vec::new();
        while let Written::Binary(op, left, right) = expr.kind {
            links.push((op, right, expr.span));
            expr = left;
        }
        let mut left = self.expr(expr, env);
        while let Some((op, right, span)) = links.pop() {
            let known = match op {
                BinaryOp::And => left.bindings().when_true,
                BinaryOp::Or => left.bindings().when_false,
                _ => &[],
            };
            self.spend(known.len());
            let right = self.expr(right, self.with_bindings(env, known));
            left = self.binary(op, left, right, span, env);
        }
        left
    }

    #[inline(never)]
    fn binary(&self, op: BinaryOp, left: Typed<'a>, right: Typed<'a>, span: Span, env: Env<'a>) -> Typed<'a> {
        let (left, right) = (self.non_void(left, env), self.non_void(right, env));
        let join = |a: &[_], b: &[_]| self.slice(a.iter().chain(b).copied());
        let (first, second) = (left.bindings(), right.bindings());
        let (unjoined, with) = if op == BinaryOp::Or {
            (first.when_true, second.when_true)
        } else {
            (first.when_false, second.when_false)
        };
        if with.iter().any(|local| unjoined.iter().any(|other| other.name == local.name)) {
            self.error(env, span, "illegal attempt to redefine an existing match binding");
        }
        let bindings = match op {
            BinaryOp::And => Bindings { when_true: join(first.when_true, second.when_true), when_false: &[] },
            BinaryOp::Or => Bindings { when_true: &[], when_false: join(first.when_false, second.when_false) },
            _ => Bindings::default(),
        };
        let Some(Operation { operands, result }) = self.operation(op, left.ty, right.ty, span, env) else {
            return self.binding(self.broken(span), bindings);
        };
        let folded = left.expr.constant().zip(right.expr.constant()).and_then(|(a, b)| match result.is_class(STRING) {
            true => {
                let units = [a.text(&left.expr.ty), b.text(&right.expr.ty)].concat();
                self.spend(units.len() / 256).then(|| Constant::String(units.into()))
            }
            false => fold_binary(op, self.converted(a, operands), self.converted(b, operands)),
        });
        if let Some(value) = folded {
            return self.constant_expr(value, result, span, env);
        }
        let kind = ExprKind::Binary { op: tree_op(op), left: Box::new(left.expr), right: Box::new(right.expr) };
        self.binding(self.typed(kind, result, span), bindings)
    }

    /// Chooses the operation, or reports that there is none.
    fn operation(&self, op: BinaryOp, left: Ty<'a>, right: Ty<'a>, span: Span, env: Env<'a>) -> Option<Operation<'a>> {
        use BinaryOp::*;
        if left.is_error() || right.is_error() {
            return None;
        }
        let is_text = |ty| self.skip_variables(ty).is_class(STRING);
        if op == Add && (is_text(left) || is_text(right)) {
            return Some(Operation { operands: self.string(), result: self.string() });
        }
        if matches!(op, Eq | Ne) && !left.is_primitive() && !right.is_primitive() {
            if !self.is_castable(left, right) {
                self.error(env, span, format!("incomparable types: {} and {}", self.show(left), self.show(right)));
            }
            return Some(Operation { operands: left, result: Ty::BOOLEAN });
        }
        let operands = self.unboxed(left).zip(self.unboxed(right)).and_then(|(a, b)| {
            let (logical, integral) = (a == Prim::Boolean && b == Prim::Boolean, is_integral(a) && is_integral(b));
            let numeric = a != Prim::Boolean && b != Prim::Boolean;
            let accepts = match op {
                Or | And => logical,
                BitOr | BitXor | BitAnd => logical || integral,
                Eq | Ne => logical || numeric,
                Shl | Shr | Ushr => return integral.then_some(promote(a)),
                _ => numeric,
            };
            accepts.then_some(promote(a.max(b)))
        });
        let Some(operands) = operands.map(Ty::Prim) else {
            let (op, left, right) = (op.spelling(), self.show(left), self.show(right));
            self.error(
                env,
                span,
                format!("bad operand types for binary operator '{op}'\n  first type:  {left}\n  second type: {right}"),
            );
            return None;
        };
        Some(Operation {
            operands,
            result: if matches!(op, Eq | Ne | Lt | Gt | Le | Ge) { Ty::BOOLEAN } else { operands },
        })
    }

    /// The left side of an assignment.
    fn assignable(&self, target: &'a ast::Expr<'a>, usage: Use, env: Env<'a>) -> Typed<'a> {
        match target.kind {
            Written::Paren(inner) => self.parenthesize(self.assignable(inner, usage, env), target.span),
            Written::Name(_) | Written::Select(..) => {
                let variable = self.variable(target, usage, env);
                if let ExprKind::Field { field, .. } = &variable.expr.kind
                    && field.flags.has(Flags::FINAL)
                    && !self.may_initialize(field, target, env)
                {
                    let kind = field.flags & (Flags::STATIC | Flags::FINAL);
                    let kind = kind.to_string().replace(',', " ");
                    self.error(env, target.span, format!("cannot assign a value to {kind} variable {}", field.name));
                }
                variable
            }
            Written::Index(array, index) => {
                let element = self.index(array, index, target.span, env);
                Typed { ty: self.uncaptured(element.ty), ..element }
            }
            _ if self.expr(target, env).ty.is_error() => self.broken(target.span),
            _ => self.reject(env, target.span, "unexpected type\n  required: variable\n  found:    value"),
        }
    }

    /// Whether this is a place where a final field may get its value. Flow analysis sees that it gets only one.
    fn may_initialize(&self, field: &tree::FieldRef, target: &ast::Expr, env: Env<'a>) -> bool {
        let is_static = field.flags.has(Flags::STATIC);
        let is_initializing = |entry| match entry {
            Entry::Method(method) => {
                method.is_constructor() && !is_static && method.decl().is_some_and(|decl| !decl.is_compact)
            }
            Entry::Initializer { is_static: in_static, .. } => in_static == is_static,
            _ => false,
        };
        let own = self.members(env.class()).field(&field.name).filter(|own| *own.owner.name == *field.owner);
        own.and_then(|own| own.decl).is_some_and(|decl| decl.init.is_none())
            && matches!(target.kind, Written::Name(_) | Written::Select(ast::Expr { kind: Written::This(None), .. }, _))
            && env.code_entries().any(is_initializing)
    }

    /// Undoes the capture of a class type.
    fn uncaptured(&self, ty: Ty<'a>) -> Ty<'a> {
        let written = |&arg: &Ty<'a>| if let Ty::Var(var) = arg { var.wildcard.unwrap_or(arg) } else { arg };
        ty.class().map_or(ty, |class| Ty::Class(class, self.slice(ty.args().iter().map(written))))
    }

    pub(super) fn assign(
        &self,
        target: &'a ast::Expr<'a>,
        value: &'a ast::Expr<'a>,
        span: Span,
        env: Env<'a>,
    ) -> Typed<'a> {
        let target = self.assignable(target, Use::Write, env);
        let value = Box::new(self.check(value, target.ty, env).expr);
        self.typed(ExprKind::Assign { op: None, target: Box::new(target.expr), value }, self.capture(target.ty), span)
    }

    pub(super) fn compound_assign(
        &self,
        op: BinaryOp,
        target: &'a ast::Expr<'a>,
        value: &'a ast::Expr<'a>,
        span: Span,
        env: Env<'a>,
    ) -> Typed<'a> {
        let target = self.assignable(target, Use::Update, env);
        let value = self.non_void(self.expr(value, env), env);
        if let Some(Operation { result, .. }) = self.operation(op, target.ty, value.ty, span, env)
            && !self.is_castable(result, target.ty)
        {
            self.report_inconvertible(result, target.ty, env, value.expr.span);
        }
        let kind =
            ExprKind::Assign { op: Some(tree_op(op)), target: Box::new(target.expr), value: Box::new(value.expr) };
        self.typed(kind, target.ty, span)
    }
}
