//! Lambda expressions (JLS 15.27). A body is attributed once, as soon as the parameter types are known.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::completion::{Shape, fill_holes};
use super::poly::{Arg, Function, FunctionKind, Later, Outcome, Why, mismatch, within};
use crate::flow;
use crate::sema::Sema;
use crate::sema::check::Site;
use crate::sema::functional::FunctionType;
use crate::sema::scope::{Entry, Env};
use crate::sema::types::{Context, Ty};
use crate::source::Span;
use crate::syntax::ast;
use crate::syntax::modifiers::Flags;
use crate::tree::{self, ExprKind, LambdaBody, LocalId};

const BAD_RETURN: &str = "bad return type in lambda expression";

pub struct Lambda<'a> {
    written: &'a ast::Lambda<'a>,
    /// The parameter types, if they are written or there are none.
    pub declared: Option<&'a [Ty<'a>]>,
    shape: Shape,
    body: RefCell<Option<Body<'a>>>,
}

/// A body that has been attributed, but for its results.
struct Body<'a> {
    params: Vec<LocalId>,
    /// `None` if the body is an expression, which is then the one result.
    block: Option<tree::Block>,
    /// What it returns, in source order. The block has holes for these.
    results: Vec<Arg<'a>>,
}

impl<'a> Lambda<'a> {
    /// Whether `test` holds for every value that the attributed body may give.
    pub fn all_results(&self, test: &dyn Fn(&Arg<'a>) -> bool) -> bool {
        fn all<'a>(args: &[Arg<'a>], test: &dyn Fn(&Arg<'a>) -> bool) -> bool {
            args.iter().all(|arg| if arg.alternatives().is_empty() { test(arg) } else { all(arg.alternatives(), test) })
        }
        self.body.borrow().as_ref().is_none_or(|body| all(&body.results, test))
    }
}

impl<'a> Sema<'a> {
    pub(super) fn lambda(&self, written: &'a ast::Lambda<'a>, span: Span, env: Env<'a>) -> Arg<'a> {
        let types = written.params.iter().filter_map(|param| Some(self.value_type(param.ty?, env)));
        let declared = written.is_explicit().then(|| self.slice(types));
        let lambda = Lambda { written, declared, shape: self.shape(written, env), body: RefCell::new(None) };
        Arg::Function(Rc::new(Function { kind: FunctionKind::Lambda(lambda), span, env, chosen: Cell::new(None) }))
    }

    /// Attributes the body unless that has been done. Parameters beyond `types` are errors.
    pub(super) fn attribute_lambda(&self, lambda: &Lambda<'a>, types: &[Ty<'a>], env: Env<'a>) {
        if lambda.body.borrow().is_some() {
            return;
        }
        let mut env = self.enter(env, Entry::Lambda);
        let mut params = Vec::new();
        for (index, param) in lambda.written.params.iter().enumerate() {
            self.check_variable_annotations(param, Site::PARAMETER, env);
            let ty = types.get(index).map_or(Ty::Error, |&ty| self.known(ty));
            params.push(self.declare_local(param.name, ty, param.modifiers.flags.has(Flags::FINAL), &mut env).id);
        }
        let (block, results) = match lambda.written.body {
            ast::LambdaBody::Expr(value) => (None, vec![self.arg(value, env)]),
            ast::LambdaBody::Block(block) => self.collect_results(|| Some(self.block(block, env))),
        };
        results.iter().for_each(|value| self.prepare(value));
        lambda.body.replace(Some(Body { params, block, results }));
    }

    /// Runs `attribute`, and gives what the code that it attributes returns or yields.
    pub(super) fn collect_results<T>(&self, attribute: impl FnOnce() -> T) -> (T, Vec<Arg<'a>>) {
        self.results.borrow_mut().push(Vec::new());
        let done = attribute();
        (done, self.results.borrow_mut().pop().unwrap_or_default())
    }

    /// The checks that need no types (JLS 15.12.2.1).
    pub(super) fn check_lambda_shape(&self, lambda: &Lambda<'a>, chosen: FunctionType<'a>, span: Span) -> Outcome<'a> {
        let (signature, shape) = (chosen.signature, lambda.shape);
        let other = |span, text: &'static str| mismatch(span, Why::Other(text.into()));
        if !signature.type_params.is_empty() {
            other(span, "a lambda expression cannot implement a generic method")
        } else if signature.params.len() != lambda.written.params.len() {
            let (method, count) = (self.show_member(chosen.method), lambda.written.params.len());
            mismatch(
                span,
                Why::Other(
                    format!("incompatible parameter types in lambda expression\n  it has {count}, for {method}").into(),
                ),
            )
        } else if signature.result == Ty::Void {
            shape
                .needs_value_at
                .map_or(Ok(()), |span| within(BAD_RETURN, other(span, "unexpected value; the method is void")))
        } else {
            shape
                .lacks_value_at
                .map_or(Ok(()), |at| within(BAD_RETURN, other(at.unwrap_or(span), "missing return value")))
        }
    }

    pub(super) fn constrain_lambda(
        &self,
        function: &Function<'a>,
        lambda: &Lambda<'a>,
        chosen: FunctionType<'a>,
        later: &mut Later<'a>,
    ) -> Outcome<'a> {
        let FunctionType { target, interface, signature, .. } = chosen;
        match lambda.declared {
            Some(declared) => {
                let same_params = declared.iter().zip(signature.params).all(|(&a, &b)| self.is_same(a, b));
                if !same_params || (target.has_wildcard_args() && !self.is_subtype(interface, target)) {
                    return mismatch(
                        function.span,
                        Why::Other("incompatible parameter types in lambda expression".into()),
                    );
                }
            }
            None => self.attribute_lambda(lambda, signature.params, function.env),
        }
        let body = lambda.body.borrow();
        let values = body.as_ref().filter(|_| signature.result != Ty::Void).map_or(&[][..], |body| &body.results);
        within(BAD_RETURN, self.constrain_all(values, signature.result, Context::Assignment, later))
    }

    pub(super) fn finish_lambda(&self, function: &Function<'a>, lambda: &Lambda<'a>) -> Option<ExprKind> {
        let Function { env, span, .. } = *function;
        self.attribute_lambda(lambda, lambda.declared.unwrap_or_default(), env);
        let Body { params, block, results } = lambda.body.take()?;
        let chosen = function.chosen.get();
        let target = Some(chosen.map_or(Ty::Error, |chosen| chosen.signature.result)).filter(|&ty| ty != Ty::Void);
        let values: Vec<_> = results.into_iter().map(|value| self.finish(value, target, env).expr).collect();
        let body = match block {
            Some(mut block) => {
                fill_holes(&mut block.stmts, false, &mut values.into_iter());
                LambdaBody::Block(block)
            }
            None => LambdaBody::Expr(values.into_iter().next()?),
        };
        let chosen = chosen?;
        if !self.unknowns(chosen.signature.thrown).is_empty() {
            let thrown = flow::thrown_by(&body, &self.locals.borrow(), &mut { self });
            self.infer_thrown(chosen, &thrown.iter().map(|name| self.class_type(name)).collect::<Vec<_>>());
        }
        self.settle(chosen.interface, env, span);
        Some(ExprKind::Lambda(Box::new(tree::Lambda { functional: self.functional_tree(chosen), params, body })))
    }

    /// Makes the unknowns in a function type's `throws` clause cover what its body throws (JLS 18.2.5).
    pub(super) fn infer_thrown(&self, chosen: FunctionType<'a>, thrown: &[Ty<'a>]) {
        let declared = chosen.signature.thrown;
        let is_covered = |ty| declared.iter().any(|&known| self.is_proper(known) && self.is_subtype(ty, known));
        for var in self.unknowns(declared) {
            var.is_thrown.set(true);
            for &ty in thrown.iter().filter(|&&ty| self.is_checked_exception(ty) && !is_covered(ty)) {
                self.attempt(|| self.is_subtype(ty, Ty::Infer(var)));
            }
        }
    }
}
