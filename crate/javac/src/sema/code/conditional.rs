//! `a ? b : c` (JLS 15.25), and the type that several alternatives have in common.

use super::Typed;
use super::poly::Arg;
use crate::sema::Sema;
use crate::sema::scope::Env;
use crate::sema::symbols::STRING;
use crate::sema::types::Ty;
use crate::source::Span;
use crate::syntax::ast::{self, Prim};
use crate::tree::{Expr, ExprKind};

pub struct Conditional<'a> {
    condition: Expr,
    pub branches: [Arg<'a>; 2],
    pub span: Span,
}

impl<'a> Sema<'a> {
    pub(super) fn conditional(&self, parts: [&'a ast::Expr<'a>; 3], span: Span, env: Env<'a>) -> Arg<'a> {
        let condition = self.check(parts[0], Ty::BOOLEAN, env);
        let bindings = condition.bindings();
        let then = self.arg(parts[1], self.with_bindings(env, bindings.when_true));
        let otherwise = self.arg(parts[2], self.with_bindings(env, bindings.when_false));
        let conditional = Box::new(Conditional { condition: condition.expr, branches: [then, otherwise], span });
        let is_plain = |branch: &Arg<'a>| matches!(branch, Arg::Standalone(typed) if typed.ty == Ty::Null || self.unboxed(typed.ty).is_some());
        let is_text = |branch: &Arg<'a>| matches!(branch, Arg::Standalone(typed) if !typed.ty.is_primitive() && typed.expr.constant().is_some());
        if conditional.branches.iter().all(is_plain) || conditional.branches.iter().all(is_text) {
            return Arg::Standalone(self.finish_conditional(conditional, None, env));
        }
        Arg::Conditional(conditional)
    }

    pub(super) fn finish_conditional(
        &self,
        conditional: Box<Conditional<'a>>,
        target: Option<Ty<'a>>,
        env: Env<'a>,
    ) -> Typed<'a> {
        let Conditional { condition, branches, span } = *conditional;
        let branches = branches.map(|branch| self.non_void(self.finish(branch, target, env), env));
        let ty = target.map_or_else(|| self.common_type(&branches), |target| self.settle(target, env, span));
        let [then, otherwise] = branches.map(|branch| branch.expr);
        if let (Some(_), Some(a), Some(b)) = (condition.constant(), then.constant(), otherwise.constant())
            && (ty.is_primitive() || ty.is_class(STRING))
        {
            return self.typed(
                ExprKind::Constant(self.converted(if condition.is_always(true) { a } else { b }, ty)),
                ty,
                span,
            );
        }
        let [condition, then, otherwise] = [condition, then, otherwise].map(Box::new);
        self.typed(ExprKind::Conditional { condition, then, otherwise }, ty, span)
    }

    /// The type of a conditional or a switch expression that has no target.
    pub(super) fn common_type(&self, values: &[Typed<'a>]) -> Ty<'a> {
        let Some(first) = values.first().filter(|_| !values.iter().any(|value| value.ty.is_error())) else {
            return Ty::Error;
        };
        if values.iter().all(|value| self.is_identical(value.ty, first.ty)) {
            return first.ty;
        }
        if let Some(prims) = values.iter().map(|value| self.unboxed(value.ty)).collect::<Option<Vec<_>>>() {
            let holds = |prim: Prim, (value, &own): (&Typed<'a>, &Prim)| {
                self.is_subtype(Ty::Prim(own), Ty::Prim(prim))
                    || (own == Prim::Int && self.narrows_to(value, Ty::Prim(prim)))
            };
            let narrow =
                [Prim::Boolean, Prim::Byte, Prim::Short, Prim::Char].into_iter().filter(|prim| prims.contains(prim));
            let mut choices = narrow.chain([Prim::Int, Prim::Long, Prim::Float, Prim::Double]);
            if let Some(prim) = choices.find(|&prim| values.iter().zip(&prims).all(|value| holds(prim, value))) {
                return Ty::Prim(prim);
            }
        }
        self.capture(self.lub(&values.iter().map(|value| self.boxed(value.ty)).collect::<Vec<_>>()))
    }
}
