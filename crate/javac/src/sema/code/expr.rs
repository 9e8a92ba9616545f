//! The kinds of expression, and those that have no file of their own.

use super::Typed;
use super::constants::MAX_STRING_LENGTH;
use super::names::Use;
use super::poly::Arg;
use crate::sema::Sema;
use crate::sema::scope::Env;
use crate::sema::symbols::STRING;
use crate::sema::types::Ty;
use crate::source::Span;
use crate::syntax::ast::{self, ExprKind as Written};
use crate::tree::{Constant, ExprKind};

impl<'a> Sema<'a> {
    /// Attributes an expression as far as is possible without a target type.
    pub(super) fn arg(&self, expr: &'a ast::Expr<'a>, env: Env<'a>) -> Arg<'a> {
        let span = expr.span;
        let Some(_level) = self.descend() else { return Arg::Standalone(self.broken(span)) };
        match expr.kind {
            Written::Call(call) => self.call(call, span, env),
            Written::New(new) => self.new_object(new, span, env),
            Written::Lambda(lambda) => self.lambda(lambda, span, env),
            Written::MethodRef(reference) => self.reference(reference, span, env),
            Written::Conditional(condition, then, otherwise) => {
                self.conditional([condition, then, otherwise], span, env)
            }
            Written::Switch(switch) => self.switch_expression(switch, span, env),
            Written::Paren(inner) => self.paren(inner, span, env),
            _ => Arg::Standalone(self.standalone(expr, env)),
        }
    }

    #[inline(never)]
    fn paren(&self, inner: &'a ast::Expr<'a>, span: Span, env: Env<'a>) -> Arg<'a> {
        match self.arg(inner, env) {
            Arg::Standalone(typed) => Arg::Standalone(self.parenthesize(typed, span)),
            other => Arg::Paren(Box::new(other), span),
        }
    }

    #[inline(never)]
    fn standalone(&self, expr: &'a ast::Expr<'a>, env: Env<'a>) -> Typed<'a> {
        let span = expr.span;
        match expr.kind {
            Written::Literal(value) => {
                let (value, ty) = self.literal(value);
                self.constant_expr(value, ty, span, env)
            }
            Written::Null => self.typed(ExprKind::Null, Ty::Null, span),
            Written::Name(_) | Written::Select(..) => self.variable(expr, Use::Read, env),
            Written::This(qualifier) => self.this(qualifier, span, env),
            Written::ClassLiteral(tree) => self.class_literal(tree, span, env),
            Written::Index(array, index) => self.index(array, index, span, env),
            Written::NewArray { ty, lengths, init } => self.new_array(ty, lengths, init, span, env),
            Written::Unary(op, operand) => self.unary(op, operand, span, env),
            Written::Binary(..) => self.binary_chain(expr, env),
            Written::Assign(target, value) => self.assign(target, value, span, env),
            Written::CompoundAssign(op, target, value) => self.compound_assign(op, target, value, span, env),
            Written::Cast(types, operand) => self.cast(types, operand, span, env),
            Written::InstanceOf(value, tree) => self.instance_of(value, Err(tree), span, env),
            Written::Matches(value, pattern) => self.instance_of(value, Ok(pattern), span, env),
            Written::ConstructorCall { .. } => self.reject(
                env,
                span,
                "this(..) and super(..) are allowed only once, directly in the body of a constructor",
            ),
            Written::ArrayInit(_) => self.reject(env, span, "array initializer needs an explicit target-type"),
            _ => self.reject(env, span, "illegal start of expression"),
        }
    }

    pub(super) fn constant_expr(&self, value: Constant, ty: Ty<'a>, span: Span, env: Env<'a>) -> Typed<'a> {
        if matches!(&value, Constant::String(units) if units.len() > MAX_STRING_LENGTH) {
            return self.reject(env, span, "constant string too long");
        }
        self.typed(ExprKind::Constant(value), ty, span)
    }

    /// Reports the call of a void method where a value is needed.
    pub(super) fn non_void(&self, typed: Typed<'a>, env: Env<'a>) -> Typed<'a> {
        if typed.ty == Ty::Void { self.reject(env, typed.expr.span, "'void' type not allowed here") } else { typed }
    }

    fn class_literal(&self, tree: &'a ast::TypeTree<'a>, span: Span, env: Env<'a>) -> Typed<'a> {
        let ty = self.resolve_type(tree, env);
        if self.mentions(ty, &mut |part| matches!(part, Ty::Var(_)) && ty.class().is_none()) {
            return self.reject(env, span, "cannot select from a type variable");
        }
        let arg = if ty == Ty::Void { self.class_type("java/lang/Void") } else { self.boxed(self.erasure(ty)) };
        self.typed(
            ExprKind::ClassLiteral(self.erase(ty)),
            Ty::Class(self.class("java/lang/Class"), self.slice([arg])),
            span,
        )
    }

    pub(super) fn index(
        &self,
        array: &'a ast::Expr<'a>,
        index: &'a ast::Expr<'a>,
        span: Span,
        env: Env<'a>,
    ) -> Typed<'a> {
        let (array, index) = (self.expr(array, env), self.check(index, Ty::INT, env));
        match self.skip_variables(array.ty) {
            Ty::Array(element) => {
                let kind = ExprKind::Index { array: Box::new(array.expr), index: Box::new(index.expr) };
                self.typed(kind, self.capture(*element), span)
            }
            Ty::Error => self.broken(span),
            other => self.reject(env, span, format!("array required, but {} found", self.show(other))),
        }
    }

    fn cast(&self, trees: &[&'a ast::TypeTree<'a>], operand: &'a ast::Expr<'a>, span: Span, env: Env<'a>) -> Typed<'a> {
        let parts = self.slice(trees.iter().map(|tree| self.value_type(tree, env)));
        for (tree, &part) in trees.iter().zip(parts).skip(1).filter(|(_, part)| !part.is_error()) {
            if !self.is_interface_type(part) || parts[0].class().is_none() {
                return self.reject(env, tree.span, "interface expected here");
            }
        }
        let ty = if let [only] = parts { *only } else { Ty::Intersection(parts) };
        let cast = |inner: Typed<'a>, part: &Ty<'a>| self.typed(ExprKind::Cast(Box::new(inner.expr)), *part, span);
        if matches!(operand.unwrapped().kind, Written::Lambda(_) | Written::MethodRef(_)) {
            let function = self.check(operand, ty, env);
            let ty = function.ty;
            let marked = parts[1..].iter().rfold(function, cast);
            return cast(marked, &ty);
        }
        let value = self.expr(operand, env);
        if !self.is_castable(value.ty, ty) {
            self.report_inconvertible(value.ty, ty, env, value.expr.span);
        } else if let Some(constant) = value.expr.constant().filter(|_| value.ty.is_primitive() == ty.is_primitive())
            && (ty.is_primitive() || ty.is_class(STRING))
        {
            return self.typed(ExprKind::Constant(self.converted(constant, ty)), ty, span);
        }

        Typed { ty: self.capture(ty), ..parts.iter().rfold(value, cast) }
    }

    pub(super) fn report_inconvertible(&self, from: Ty<'a>, to: Ty<'a>, env: Env<'a>, span: Span) {
        self.error(
            env,
            span,
            format!("incompatible types: {} cannot be converted to {}", self.show(from), self.show(to)),
        );
    }
}
