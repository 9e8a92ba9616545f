//! Expressions whose meaning depends on where they stand (JLS 15.2, 18.5.2).
//!
//! Each expression passes through three steps, and no code is ever attributed twice:
//!
//! 1. [`Sema::arg`] does all that needs no target type. A generic call picks its method, and keeps its unknowns.
//! 2. [`Sema::constrain`] tries it against a target. That is cheap and can be undone, so overload resolution repeats
//!    it. Lambdas whose parameter types are not known yet are put off, and [`Sema::solve`] takes them up.
//! 3. [`Sema::finish`] resolves the unknowns and builds the tree.

use std::borrow::Cow;
use std::cell::Cell;
use std::rc::Rc;

use super::Typed;
use super::calls::Invocation;
use super::conditional::Conditional;
use super::lambda::Lambda;
use super::reference::Reference;
use super::switch::SwitchExpression;
use crate::sema::Sema;
use crate::sema::functional::FunctionType;
use crate::sema::scope::Env;
use crate::sema::types::{Context, InferVar, Ty};
use crate::source::Span;
use crate::syntax::ast;
use crate::tree::{Expr, ExprKind};

/// An expression that has not met its target type.
pub enum Arg<'a> {
    Standalone(Typed<'a>),
    Paren(Box<Arg<'a>>, Span),
    Call(Box<Invocation<'a>>),
    Conditional(Box<Conditional<'a>>),
    Switch(Box<SwitchExpression<'a>>),
    Function(Rc<Function<'a>>),
}

/// A lambda or a method reference.
pub struct Function<'a> {
    pub kind: FunctionKind<'a>,
    pub span: Span,
    pub env: Env<'a>,
    /// Set by each constraint that succeeds. The last is that of the chosen overload.
    pub chosen: Cell<Option<FunctionType<'a>>>,
}

pub enum FunctionKind<'a> {
    Lambda(Lambda<'a>),
    Reference(Box<Reference<'a>>),
}

/// Functions that wait for their parameter types, each with its target.
pub type Later<'a> = Vec<(Rc<Function<'a>>, Ty<'a>)>;

/// Why an expression does not suit its target.
pub struct Mismatch<'a> {
    pub span: Span,
    /// What part of a larger expression it is, if it is one.
    pub within: Option<&'static str>,
    pub why: Why<'a>,
    /// Those of the later branches or results of the same expression.
    pub others: Vec<Mismatch<'a>>,
}

pub enum Why<'a> {
    /// From the one type to the other.
    Conversion(Ty<'a>, Ty<'a>),
    NotFunctional(Ty<'a>),
    Other(Cow<'static, str>),
}

pub type Outcome<'a, T = ()> = Result<T, Box<Mismatch<'a>>>;

pub fn mismatch<'a, T>(span: Span, why: Why<'a>) -> Outcome<'a, T> {
    Err(Box::new(Mismatch { span, within: None, why, others: Vec::new() }))
}

/// Notes what part of a larger expression a mismatch is in.
pub fn within<'a, T>(part: &'static str, outcome: Outcome<'a, T>) -> Outcome<'a, T> {
    outcome.map_err(|mut mismatch| {
        mismatch.within.get_or_insert(part);
        mismatch.others.iter_mut().for_each(|other| _ = other.within.get_or_insert(part));
        mismatch
    })
}

impl<'a> Arg<'a> {
    pub fn span(&self) -> Span {
        match self {
            Arg::Standalone(typed) => typed.expr.span,
            Arg::Paren(_, span) => *span,
            Arg::Call(call) => call.span,
            Arg::Conditional(conditional) => conditional.span,
            Arg::Switch(switch) => switch.span,
            Arg::Function(function) => function.span,
        }
    }

    /// The expressions that may give its value, if it only chooses among others.
    pub fn alternatives(&self) -> &[Arg<'a>] {
        match self {
            Arg::Paren(inner, _) => std::slice::from_ref(inner),
            Arg::Conditional(conditional) => &conditional.branches,
            Arg::Switch(switch) => &switch.results,
            _ => &[],
        }
    }

    pub fn is_error(&self) -> bool {
        match self {
            Arg::Standalone(typed) => typed.ty.is_error(),
            Arg::Call(call) => call.applied.signature.result.is_error(),
            _ => self.alternatives().iter().any(Arg::is_error),
        }
    }
}

impl<'a> Sema<'a> {
    /// An expression that has no target type.
    pub(super) fn expr(&self, expr: &'a ast::Expr<'a>, env: Env<'a>) -> Typed<'a> {
        self.finish(self.arg(expr, env), None, env)
    }

    /// An expression that is assigned to a variable of type `target`.
    pub(crate) fn check(&self, expr: &'a ast::Expr<'a>, target: Ty<'a>, env: Env<'a>) -> Typed<'a> {
        if let ast::ExprKind::ArrayInit(elements) = expr.kind {
            return self.array_literal(elements, target, expr.span, env);
        }
        let errors_before = self.errors.borrow().len();
        let arg = self.arg(expr, env);
        let target = self.impose(&arg, target, env);
        if !matches!(arg, Arg::Standalone(_) | Arg::Call(_)) {
            // Results meet their target only after the whole body, but their errors belong in its midst.
            self.errors.borrow_mut()[errors_before..].sort_by_key(|error| error.1.caret);
        }
        self.finish(arg, Some(target), env)
    }

    /// Makes an expression fit a variable of type `target`. Gives that type, or `Error` if it has been reported.
    pub(super) fn impose(&self, arg: &Arg<'a>, target: Ty<'a>, env: Env<'a>) -> Ty<'a> {
        self.prepare(arg);
        let mut later = Later::new();
        if let Err(mismatch) = self.constrain(arg, target, Context::Assignment, &mut later) {
            self.report_mismatch(&mismatch, env);
            return Ty::Error;
        }
        self.solve(later);
        target
    }

    /// Attributes the bodies of the explicitly typed lambdas, which must not happen inside a trial.
    pub(super) fn prepare(&self, arg: &Arg<'a>) {
        if let Arg::Function(function) = arg
            && let FunctionKind::Lambda(lambda) = &function.kind
            && let Some(declared) = lambda.declared
        {
            self.attribute_lambda(lambda, declared, function.env);
        }
        arg.alternatives().iter().for_each(|inner| self.prepare(inner));
    }

    pub(super) fn constrain(
        &self,
        arg: &Arg<'a>,
        target: Ty<'a>,
        context: Context,
        later: &mut Later<'a>,
    ) -> Outcome<'a> {
        let mut each = || self.constrain_all(arg.alternatives(), target, context, later);
        match arg {
            _ if target.is_error() => Ok(()),
            Arg::Standalone(typed) => {
                let is_narrowed = context == Context::Assignment && self.narrows_to(typed, target);
                self.require(typed.ty, target, typed.expr.span, || {
                    is_narrowed || self.convert(typed.ty, target, context).is_some()
                })
            }
            Arg::Paren(..) => each(),
            Arg::Conditional(_) => within("bad type in conditional expression", each()),
            Arg::Switch(_) => within("bad type in switch expression", each()),
            Arg::Call(call) => {
                self.constrain_result(&call.applied, target, context, call.span)?;
                self.spend(call.applied.later.len());
                later.extend_from_slice(&call.applied.later);
                Ok(())
            }
            Arg::Function(function) => {
                self.constrain_function(function, target, false, later).map_err(|mut mismatch| {
                    // As an argument, an implicitly typed lambda is judged as a whole.
                    if context != Context::Assignment && !function.is_explicit() {
                        mismatch.span = function.span;
                    }
                    mismatch
                })
            }
        }
    }

    /// Constrains each of the expressions. The first mismatch carries the others.
    pub(super) fn constrain_all(
        &self,
        args: &[Arg<'a>],
        target: Ty<'a>,
        context: Context,
        later: &mut Later<'a>,
    ) -> Outcome<'a> {
        let mut mismatches = args.iter().filter_map(|arg| self.constrain(arg, target, context, later).err());
        let Some(mut first) = mismatches.next() else { return Ok(()) };
        first.others.extend(mismatches.map(|other| *other));
        Err(first)
    }

    /// Succeeds if `converts` does. Otherwise nothing is inferred, so that the message shows the types as they were.
    pub(super) fn require(&self, from: Ty<'a>, to: Ty<'a>, span: Span, converts: impl FnOnce() -> bool) -> Outcome<'a> {
        if self.attempt(converts) { Ok(()) } else { mismatch(span, Why::Conversion(from, to)) }
    }

    /// `is_due` says that the function has been put off before, and that its parameter types are now known.
    fn constrain_function(
        &self,
        function: &Rc<Function<'a>>,
        target: Ty<'a>,
        is_due: bool,
        later: &mut Later<'a>,
    ) -> Outcome<'a> {
        let target = target.shallow();
        let Some(_level) = self.descend().filter(|_| !target.is_error()) else { return Ok(()) };
        if let Ty::Infer(_) = target {
            later.push((function.clone(), target));
            return Ok(());
        }
        let declared = if let FunctionKind::Lambda(lambda) = &function.kind { lambda.declared } else { None };
        let Some(chosen) = self.function_type(target, declared) else {
            return mismatch(function.span, Why::NotFunctional(target));
        };
        match &function.kind {
            FunctionKind::Lambda(lambda) => self.check_lambda_shape(lambda, chosen, function.span)?,
            FunctionKind::Reference(reference) => self.check_reference_shape(reference, chosen, function.span)?,
        }
        if !is_due && !function.is_explicit() {
            later.push((function.clone(), target));
            return Ok(());
        }
        match &function.kind {
            FunctionKind::Lambda(lambda) => self.constrain_lambda(function, lambda, chosen, later)?,
            FunctionKind::Reference(reference) => self.constrain_reference(function, reference, chosen)?,
        }
        function.chosen.set(Some(chosen));
        Ok(())
    }

    /// The types that a function needs before it can be checked, and those that it may then tell about.
    fn inputs_and_output(&self, function: &Function<'a>, target: Ty<'a>) -> (&'a [Ty<'a>], Ty<'a>) {
        match self.function_type(target, None) {
            Some(chosen) if function.is_explicit() => (&[], chosen.signature.result),
            Some(chosen) => (chosen.signature.params, chosen.signature.result),
            None => (self.slice([target]), Ty::Void),
        }
    }

    /// Checks the functions that were put off. Each is taken when no other can still tell about its parameters.
    pub(super) fn solve(&self, mut later: Later<'a>) {
        while !later.is_empty() && !self.gave_up.get() {
            let is_ready = |(function, target): &(Rc<Function<'a>>, Ty<'a>)| {
                self.unknowns(self.inputs_and_output(function, *target).0).is_empty()
            };
            let index = later.iter().position(is_ready).unwrap_or_else(|| self.least_dependent(&later));
            let (function, target) = later.remove(index);
            // A target that is itself unknown shows its parameter types only once it has been resolved.
            for _ in 0..2 {
                for &input in self.inputs_and_output(&function, target).0 {
                    self.settle(input, function.env, function.span);
                }
            }
            if let Err(mismatch) = self.constrain_function(&function, target, true, &mut later) {
                self.report_mismatch(&mismatch, function.env);
                self.spoil(target);
            }
        }
    }

    fn least_dependent(&self, later: &Later<'a>) -> usize {
        if later.len() == 1 {
            return 0;
        }
        let sides: Vec<_> = later.iter().map(|(function, target)| self.inputs_and_output(function, *target)).collect();
        let is_free = |&index: &usize| {
            let inputs = self.unknowns(sides[index].0);
            let mut needed: Vec<&'a InferVar<'a>> = inputs.clone();
            let mut next = 0;
            while let Some(&var) = needed.get(next).filter(|_| self.spend(needed.len())) {
                needed.extend(self.depends_on(var).into_iter().filter(|var| !needed.contains(var)).collect::<Vec<_>>());
                next += 1;
            }
            let tells_about = |(inputs, output): &(&[Ty<'a>], Ty<'a>)| {
                let own_inputs = self.unknowns(inputs);
                self.unknowns(&[*output]).iter().any(|var| !own_inputs.contains(var) && needed.contains(var))
            };
            !sides.iter().enumerate().any(|(other, side)| other != index && tells_about(side))
        };
        (0..later.len()).find(is_free).unwrap_or(0)
    }

    /// Resolves the unknowns of a type, and reports it if they have no solution.
    pub(super) fn settle(&self, ty: Ty<'a>, env: Env<'a>, span: Span) -> Ty<'a> {
        self.resolve(ty).unwrap_or_else(|var| {
            self.error(env, span, format!("incompatible types: {}", self.show_conflict(var)));
            Ty::Error
        })
    }

    /// Builds the tree. With a target, the expression must have been constrained to it and what was put off solved;
    /// `Error` as the target gives up on it quietly.
    pub(super) fn finish(&self, arg: Arg<'a>, target: Option<Ty<'a>>, env: Env<'a>) -> Typed<'a> {
        match arg {
            Arg::Standalone(typed) => typed,
            Arg::Paren(inner, span) => self.parenthesize(self.finish(*inner, target, env), span),
            Arg::Call(call) => self.finish_call(call, target, env),
            Arg::Conditional(conditional) => self.finish_conditional(conditional, target, env),
            Arg::Switch(switch) => self.finish_switch(*switch, target, env),
            Arg::Function(function) => self.finish_function(&function, target.is_some()),
        }
    }

    fn finish_function(&self, function: &Function<'a>, has_target: bool) -> Typed<'a> {
        if !has_target {
            self.error(function.env, function.span, format!("{} not expected here", function.description()));
        }
        let kind = match &function.kind {
            FunctionKind::Lambda(lambda) => self.finish_lambda(function, lambda),
            FunctionKind::Reference(reference) => self.finish_reference(function, reference),
        };
        match kind.zip(function.chosen.get()) {
            Some((kind, chosen)) => self.typed(kind, self.known(chosen.interface), function.span),
            None => self.broken(function.span),
        }
    }

    pub(super) fn parenthesize(&self, inner: Typed<'a>, span: Span) -> Typed<'a> {
        let ty = inner.expr.ty.clone();
        Typed { expr: Expr { kind: ExprKind::Paren(Box::new(inner.expr)), ty, span }, ..inner }
    }

    /// Looks for mistakes inside the arguments of something that has been reported.
    pub(super) fn discard(&self, args: Vec<Arg<'a>>, env: Env<'a>) {
        args.into_iter().for_each(|arg| _ = self.finish(arg, Some(Ty::Error), env));
    }

    pub(super) fn describe_mismatch(&self, mismatch: &Mismatch<'a>) -> String {
        let why = match &mismatch.why {
            Why::Conversion(from, to) => {
                let (from, to) = (self.show_guess(*from), self.show_guess(*to));
                let is_number =
                    |name: &str| matches!(name, "byte" | "short" | "char" | "int" | "long" | "float" | "double");
                match is_number(&from) && is_number(&to) {
                    true => format!("possible lossy conversion from {from} to {to}"),
                    false => format!("{from} cannot be converted to {to}"),
                }
            }
            Why::NotFunctional(ty) => format!("{} is not a functional interface", self.show(*ty)),
            Why::Other(text) => text.to_string(),
        };
        mismatch.within.map_or(why.clone(), |part| format!("{part}\n  {why}"))
    }

    /// Shows a type with what its unknowns would be if nothing more were learnt.
    pub(super) fn show_guess(&self, ty: Ty<'a>) -> String {
        let mut text = self.show(ty);
        self.probe(|| {
            let has_bounds = self.unknowns(&[ty]).iter().all(|var| var.bounds().next().is_some());
            self.resolve(ty).ok().filter(|_| has_bounds).map(|guess| text = self.show(guess)).is_some()
        });
        text
    }

    pub(super) fn report_mismatch(&self, mismatch: &Mismatch<'a>, env: Env<'a>) {
        let text = self.describe_mismatch(mismatch);
        self.error(env, mismatch.span, format!("incompatible types: {text}"));
        mismatch.others.iter().for_each(|other| self.report_mismatch(other, env));
    }
}

impl Function<'_> {
    /// Whether it can be checked without knowing its parameter types: an explicitly typed lambda or an exact reference.
    pub fn is_explicit(&self) -> bool {
        match &self.kind {
            FunctionKind::Lambda(lambda) => lambda.declared.is_some(),
            FunctionKind::Reference(reference) => reference.is_exact,
        }
    }

    pub fn description(&self) -> &'static str {
        if let FunctionKind::Lambda(_) = self.kind { "lambda expression" } else { "method reference" }
    }
}
