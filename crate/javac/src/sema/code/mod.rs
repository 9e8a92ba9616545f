//! Attribution of code: from statements and expressions as written to the typed tree.

mod body;
mod calls;
mod completion;
mod conditional;
mod constants;
mod creation;
mod expr;
mod lambda;
mod names;
mod operators;
mod overload;
mod pattern;
mod poly;
mod reference;
mod rejection;
mod stmt;
mod switch;

use super::Sema;
use super::symbols::Local;
use super::types::Ty;
use crate::source::Span;
use crate::tree::{Expr, ExprKind};

pub use body::explicit_call;
pub use constants::may_be_constant;
pub use poly::Arg;

/// A finished expression with its generic type.
pub struct Typed<'a> {
    pub expr: Expr,
    pub ty: Ty<'a>,
    bindings: Option<&'a Bindings<'a>>,
}

/// The pattern variables that a condition brings into scope (JLS 6.3.1).
#[derive(Copy, Clone, Default)]
struct Bindings<'a> {
    when_true: &'a [&'a Local<'a>],
    when_false: &'a [&'a Local<'a>],
}

impl<'a> Typed<'a> {
    fn bindings(&self) -> Bindings<'a> {
        self.bindings.copied().unwrap_or_default()
    }
}

impl<'a> Sema<'a> {
    fn typed(&self, kind: ExprKind, ty: Ty<'a>, span: Span) -> Typed<'a> {
        Typed { expr: Expr { kind, ty: self.erase(ty), span }, ty, bindings: None }
    }

    /// Stands in for an expression that has been reported.
    fn broken(&self, span: Span) -> Typed<'a> {
        self.first_broken.set(self.first_broken.get().or(Some((self.place.get().0, span))));
        self.typed(ExprKind::Error, Ty::Error, span)
    }

    /// Stands for a value of which only the type matters.
    fn value_of_type(&self, ty: Ty<'a>, span: Span) -> Arg<'a> {
        Arg::Standalone(self.typed(ExprKind::Error, ty, span))
    }

    /// Reports an expression and gives what stands in for it.
    fn reject(&self, env: super::Env<'a>, span: Span, message: impl Into<String>) -> Typed<'a> {
        self.error(env, span, message);
        self.broken(span)
    }

    fn binding(&self, typed: Typed<'a>, bindings: Bindings<'a>) -> Typed<'a> {
        let has_any = !bindings.when_true.is_empty() || !bindings.when_false.is_empty();
        Typed { bindings: has_any.then(|| self.alloc(bindings)), ..typed }
    }
}
