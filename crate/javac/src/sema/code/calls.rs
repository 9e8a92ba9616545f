//! Calls of methods, and of one constructor by another.

use super::Typed;
use super::creation::Creation;
use super::names::Qualifier;
use super::overload::{Applied, Request, parameter_for};
use super::poly::Arg;
use crate::sema::Sema;
use crate::sema::scope::{Crossed, Entry, Env};
use crate::sema::symbols::{CONSTRUCTOR, Class, Method};
use crate::sema::types::Ty;
use crate::source::Span;
use crate::syntax::ast::{self, Ident};
use crate::syntax::modifiers::Flags;
use crate::tree::{self, Callee, Expr, ExprKind};

/// A call or a `new` whose method is chosen, but whose type arguments may still be unknown.
pub struct Invocation<'a> {
    pub applied: Applied<'a>,
    pub args: Vec<Arg<'a>>,
    pub form: Form<'a>,
    pub span: Span,
}

pub enum Form<'a> {
    Method { receiver: Option<Expr>, is_super: bool },
    New(Creation<'a>),
}

impl<'a> Sema<'a> {
    pub(super) fn args(&self, args: &[&'a ast::Expr<'a>], env: Env<'a>) -> Vec<Arg<'a>> {
        let mut done = Vec::with_capacity(args.len());
        for arg in args {
            done.push(match self.arg(arg, env) {
                Arg::Standalone(typed) => Arg::Standalone(self.non_void(typed, env)),
                other => other,
            });
        }
        done
    }

    pub(super) fn type_args(&self, trees: &[&'a ast::TypeTree<'a>], env: Env<'a>) -> &'a [Ty<'a>] {
        self.slice(trees.iter().map(|tree| self.wildcard_upper(self.reference_type(tree, env))))
    }

    /// Chooses among the candidates, or reports why not.
    pub(super) fn resolve_call(&self, request: &Request<'_, 'a>, is_qualified: bool) -> Option<Applied<'a>> {
        request.args.iter().for_each(|arg| self.prepare(arg));
        self.choose(request).map_err(|failure| self.report_failure(failure, request, is_qualified)).ok()
    }

    pub(super) fn call(&self, call: &'a ast::Call<'a>, span: Span, env: Env<'a>) -> Arg<'a> {
        // This frame is on the stack once for each link of a chain of calls, so the rest is elsewhere.
        let args = self.args(call.args, env);
        let qualifier = call.target.map(|target| self.member_qualifier(target, env));
        self.call_on(qualifier, args, call, span, env)
    }

    #[inline(never)]
    fn call_on(
        &self,
        qualifier: Option<Qualifier<'a>>,
        args: Vec<Arg<'a>>,
        call: &'a ast::Call<'a>,
        span: Span,
        env: Env<'a>,
    ) -> Arg<'a> {
        let (name, type_args) = (call.name, self.type_args(call.type_args, env));
        let request = Request {
            candidates: &[],
            name,
            site: Ty::Error,
            receiver: None,
            type_args,
            args: &args,
            is_diamond: false,
            env,
        };
        let found = match qualifier {
            Some(qualifier) => self.qualified_call(qualifier, request),
            None => self.unqualified_call(request),
        };
        self.invocation(found, args, span, env)
    }

    /// Finishes a call at once unless its type depends on its target.
    pub(super) fn invocation(
        &self,
        found: Option<(Applied<'a>, Form<'a>)>,
        args: Vec<Arg<'a>>,
        span: Span,
        env: Env<'a>,
    ) -> Arg<'a> {
        let Some((applied, form)) = found else {
            self.discard(args, env);
            return Arg::Standalone(self.broken(span));
        };
        let call = Box::new(Invocation { applied, args, form, span });
        if call.applied.is_poly { Arg::Call(call) } else { Arg::Standalone(self.finish_call(call, None, env)) }
    }

    fn qualified_call(&self, qualifier: Qualifier<'a>, request: Request<'_, 'a>) -> Option<(Applied<'a>, Form<'a>)> {
        let Request { name, env, .. } = request;
        let site = self.site_of(&qualifier, name, env)?;
        let is_super = matches!(qualifier, Qualifier::Super(..));
        let candidates = self.methods_of(site, name.name);
        let applied =
            self.resolve_call(&Request { candidates, site, receiver: (!is_super).then_some(site), ..request }, true)?;
        let method = applied.method;
        let receiver = match qualifier {
            Qualifier::Value(value) => {
                if method.is_static() && self.is_interface(method.owner) {
                    self.error(
                        env,
                        name.span,
                        "illegal static interface method call\n  call it on the interface's name",
                    );
                }
                Some(self.receiver_for(value, method.owner))
            }
            Qualifier::Super(this, _) => {
                self.check_not_abstract(method, env, name.span);
                Some(this)
            }
            _ if method.is_static() => None,
            _ => {
                self.report_static_context(&format!("method {}", self.show_method(method)), env, name.span);
                None
            }
        };
        Some((applied, Form::Method { receiver, is_super }))
    }

    pub(super) fn check_not_abstract(&self, method: &'a Method<'a>, env: Env<'a>, span: Span) {
        if method.is_abstract() {
            self.error(env, span, format!("abstract method {} cannot be accessed directly", self.show_member(method)));
        }
    }

    /// A receiver, cast if erasure has lost the part of its type that has the members of `owner`.
    pub(super) fn receiver_for(&self, value: Typed<'a>, owner: &'a Class<'a>) -> Expr {
        let site = self.erased_site(value.ty, owner);
        if self.is_identical(site, self.erasure(value.ty)) {
            return value.expr;
        }
        let span = value.expr.span;
        self.typed(ExprKind::Cast(Box::new(value.expr)), site, span).expr
    }

    fn unqualified_call(&self, request: Request<'_, 'a>) -> Option<(Applied<'a>, Form<'a>)> {
        let Request { name, env, .. } = request;
        let has_it =
            |class| self.methods_named(class, name.name).iter().any(|m| self.is_inherited(m.owner, m.flags, class));
        let found = self.search(env, |entry, crossed| match entry {
            Entry::Class(class) if has_it(class) => Some((class, crossed)),
            _ => None,
        });
        if found.is_none() {
            let imported = |by_name| {
                self.static_sources(name.name, by_name, env).flat_map(|class| self.methods_named(class, name.name))
            };
            let mut candidates: Vec<&'a Method<'a>> = Vec::new();
            for method in imported(true).chain(imported(false)).filter(|method| method.is_static()) {
                if !candidates.contains(method) {
                    candidates.push(method);
                }
            }
            if let Some(first) = candidates.first() {
                let site = Ty::Class(first.owner, &[]);
                let mut applied = self.resolve_call(&Request { candidates: &candidates, site, ..request }, false)?;
                applied.site = Ty::Class(applied.method.owner, &[]);
                return Some((applied, Form::Method { receiver: None, is_super: false }));
            }
            let is_lacking = |class| self.report_lacking_member(Ty::Class(class, &[]), name, None, env);
            let is_broken = |class| self.has_broken_ancestor(class);
            if self.is_broken_import(name.name, env)
                || self.static_sources(name.name, false, env).any(is_lacking)
                || self.enclosing_classes(env.class()).any(is_broken)
            {
                return None;
            }
        }
        let (class, crossed) = found.unwrap_or((env.class(), Crossed::default()));
        let (site, candidates) = (self.this_type(class), self.methods_named(class, name.name));
        let mut applied = self.resolve_call(&Request { candidates, site, receiver: Some(site), ..request }, false)?;
        if applied.method.is_static() && class != env.class() {
            applied.site = Ty::Class(applied.method.owner, &[]);
        }
        let what = || format!("method {}", self.show_method(applied.method));
        let receiver = (!applied.method.is_static()).then(|| self.instance(class, crossed, &what, env, name.span).expr);
        Some((applied, Form::Method { receiver, is_super: false }))
    }

    /// Finishes the arguments, and with them the inference.
    fn finish_args(&self, applied: &Applied<'a>, args: Vec<Arg<'a>>, env: Env<'a>, span: Span) -> (Callee, Vec<Expr>) {
        let target = |index| Some(parameter_for(applied.signature.params, index, applied.is_varargs));
        let args = args.into_iter().enumerate().map(|(index, arg)| self.finish(arg, target(index), env).expr).collect();
        (self.callee(applied, env, span), args)
    }

    pub(super) fn finish_call(&self, mut call: Box<Invocation<'a>>, target: Option<Ty<'a>>, env: Env<'a>) -> Typed<'a> {
        match target {
            None => self.solve(std::mem::take(&mut call.applied.later)),
            Some(target) if target.is_error() => _ = self.spoil(call.applied.signature.result),
            Some(_) => {}
        }
        let Invocation { applied, args, form, span } = *call;
        let (callee, args) = self.finish_args(&applied, args, env, span);
        let ty = self.known(self.result_type(&applied));
        match form {
            Form::Method { receiver, is_super } => {
                let call = Box::new(tree::Call { receiver, is_super, callee, args });
                self.typed(ExprKind::Call(call), self.capture(ty), span)
            }
            Form::New(creation) => self.finish_creation(creation, ty, callee, args, span, env),
        }
    }

    /// `this(..)` or `super(..)`. `env` is that of the constructor before its instance exists.
    pub(super) fn constructor_call(
        &self,
        is_super: bool,
        call: &'a ast::Call<'a>,
        span: Span,
        env: Env<'a>,
    ) -> Option<tree::ConstructorCall> {
        let class = env.class();
        let args = self.args(call.args, env);
        let outer = call.target.map(|target| self.expr(target, env));
        let site = if is_super { self.superclass(class).unwrap_or(Ty::Error) } else { self.this_type(class) };
        if is_super && self.has_flag(class, Flags::ENUM) {
            self.error(env, span, "call to super not allowed in enum constructor");
        }
        match (&outer, site.class().map(|target| (target, self.head(target)))) {
            (Some(outer), Some((_, head))) => match head.outer.filter(|_| head.has_outer_instance && is_super) {
                Some(owner) if self.is_subtype(outer.ty, Ty::Class(owner, &[])) => {}
                _ => self.error(
                    env,
                    outer.expr.span,
                    format!("illegal qualifier; {} is not its inner class", self.show(site)),
                ),
            },
            (None, Some((target, _))) if is_super => self.check_outer_instance(target, env, span),
            _ => {}
        }
        let name = Ident { name: CONSTRUCTOR, span };
        let (callee, args) = self.chain_constructor(site, name, self.type_args(call.type_args, env), args, env)?;
        Some(tree::ConstructorCall { outer: outer.map(|outer| outer.expr), callee, args })
    }

    /// Resolves a call of a constructor of `site` from a constructor of its own or of a subclass.
    pub(super) fn chain_constructor(
        &self,
        site: Ty<'a>,
        name: Ident<'a>,
        type_args: &'a [Ty<'a>],
        args: Vec<Arg<'a>>,
        env: Env<'a>,
    ) -> Option<(Callee, Vec<Expr>)> {
        let candidates = self.methods_of(site, CONSTRUCTOR);
        let request =
            Request { candidates, name, site, receiver: None, type_args, args: &args, is_diamond: false, env };
        let Some(mut applied) = site.class().and_then(|_| self.resolve_call(&request, true)) else {
            self.discard(args, env);
            return None;
        };
        self.solve(std::mem::take(&mut applied.later));
        Some(self.finish_args(&applied, args, env, name.span))
    }
}
