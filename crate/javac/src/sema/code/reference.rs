//! Method references (JLS 15.13).

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::names::Qualifier;
use super::overload::{Applied, Failure, Request};
use super::poly::{Arg, Function, FunctionKind, Outcome, Why, mismatch, within};
use crate::sema::Sema;
use crate::sema::functional::FunctionType;
use crate::sema::scope::Env;
use crate::sema::symbols::{CONSTRUCTOR, Method};
use crate::sema::types::{Context, Ty};
use crate::source::Span;
use crate::syntax::ast::{self, Ident};
use crate::syntax::modifiers::Flags;
use crate::tree::{ExprKind, MethodReference, ReferenceKind};

const INVALID: &str = "invalid method reference";

pub struct Reference<'a> {
    qualifier: RefCell<Option<Qualifier<'a>>>,
    form: Form,
    site: Ty<'a>,
    name: Ident<'a>,
    type_args: &'a [Ty<'a>],
    candidates: &'a [&'a Method<'a>],
    /// Whether it means the same method whatever its parameter types are.
    pub is_exact: bool,
    /// Set by each constraint that succeeds.
    applied: RefCell<Option<Applied<'a>>>,
}

#[derive(Copy, Clone, PartialEq, Eq)]
enum Form {
    Bound,
    Super,
    /// `Type::name`: static, or called on the first argument.
    Type,
    New,
    NewArray,
}

type Found<'a> = Outcome<'a, Applied<'a>>;

fn invalid<'a>(span: Span, text: String) -> Found<'a> {
    within(INVALID, mismatch(span, Why::Other(text.into())))
}

impl<'a> Sema<'a> {
    pub(super) fn reference(&self, written: &'a ast::MethodRef<'a>, span: Span, env: Env<'a>) -> Arg<'a> {
        match self.look_up_reference(written, span, env) {
            Some(reference) => Arg::Function(Rc::new(Function {
                kind: FunctionKind::Reference(Box::new(reference)),
                span,
                env,
                chosen: Cell::new(None),
            })),
            None => Arg::Standalone(self.broken(span)),
        }
    }

    fn look_up_reference(&self, written: &'a ast::MethodRef<'a>, span: Span, env: Env<'a>) -> Option<Reference<'a>> {
        let name = Ident { span, ..written.name };
        let qualifier = self.member_qualifier(written.target, env);
        let site = self.capture(self.site_of(&qualifier, name, env)?);
        let form = match (&qualifier, site) {
            (Qualifier::Type(_), Ty::Array(_)) if name.name == CONSTRUCTOR => {
                self.check_array_creation(site, env, span);
                Form::NewArray
            }
            (Qualifier::Type(_), Ty::Class(class, _)) if name.name == CONSTRUCTOR => {
                self.check_outer_instance(class, env, span);
                self.check_instantiable(class, false, env, span).then_some(Form::New)?
            }
            _ if name.name == CONSTRUCTOR => {
                self.error(env, span, "unexpected type\n  required: class or array");
                return None;
            }
            (Qualifier::Value(_), _) => Form::Bound,
            (Qualifier::Super(..), _) => Form::Super,
            _ => Form::Type,
        };
        let all = if form == Form::NewArray { &[] } else { self.methods_of(site, name.name) };
        if all.is_empty() && form != Form::NewArray {
            if !self.report_lacking_member(site, name, None, env) {
                let (location, hint) = (self.location_in(site), self.member_hint(site, name.name, true));
                let symbol = format!("symbol:   method {}\n  location: {location}{hint}", name.name);
                self.error(env, span, format!("{INVALID}: cannot find symbol\n  {symbol}"));
            }
            return None;
        }
        let type_args = self.type_args(written.type_args, env);
        let is_plain = |method: &'a Method<'a>| {
            !method.flags.has(Flags::VARARGS)
                && (self.signature(method).type_params.is_empty() || !type_args.is_empty())
        };
        let mut visible = all.iter().filter(|method| self.is_accessible(method.owner, method.flags, None, env));
        let is_only = visible.next().is_none_or(|first| is_plain(first)) && visible.next().is_none();
        let is_exact = is_only && !(matches!(form, Form::Type | Form::New) && self.is_raw(site));
        let (qualifier, applied) = (RefCell::new(Some(qualifier)), RefCell::new(None));
        Some(Reference { qualifier, form, site, name, type_args, candidates: all, is_exact, applied })
    }

    /// Whether the one method of an exact reference has a primitive result.
    pub(super) fn gives_primitive(&self, reference: &Reference<'a>) -> bool {
        reference.candidates.first().is_some_and(|method| self.signature(method).result.is_primitive())
    }

    /// The check that needs only the number of parameters (JLS 15.12.2.1).
    pub(super) fn check_reference_shape(
        &self,
        reference: &Reference<'a>,
        chosen: FunctionType<'a>,
        span: Span,
    ) -> Outcome<'a> {
        let count = chosen.signature.params.len();
        let fits = |method: &&'a Method<'a>| {
            let may_be_unbound = reference.form == Form::Type && count > 0 && !method.is_static();
            self.may_take_count(method, count) || (may_be_unbound && self.may_take_count(method, count - 1))
        };
        if reference.candidates.iter().any(fits) || (reference.form == Form::NewArray && count == 1) {
            return Ok(());
        }
        let text = format!("it does not take the parameters of {}", self.show_member(chosen.method));
        within(INVALID, mismatch(span, Why::Other(text.into())))
    }

    pub(super) fn constrain_reference(
        &self,
        function: &Function<'a>,
        reference: &Reference<'a>,
        chosen: FunctionType<'a>,
    ) -> Outcome<'a> {
        const BAD_RETURN: &str = "bad return type in method reference";
        let (span, signature) = (function.span, chosen.signature);
        let converts = |from, to| {
            self.require(from, to, span, || to == Ty::Void || self.convert(from, to, Context::Loose).is_some())
        };
        if signature.params.iter().any(|param| param.is_error()) {
            self.spoil(signature.result);
            return Ok(());
        }
        if reference.form == Form::NewArray {
            within(INVALID, converts(signature.params[0], Ty::INT))?;
            return within(BAD_RETURN, converts(reference.site, signature.result));
        }
        let applied = self.search_reference(function, reference, signature.params)?;
        if signature.result != Ty::Void {
            within(BAD_RETURN, self.constrain_result(&applied, signature.result, Context::Loose, span))?;
        }
        reference.applied.replace(Some(applied));
        Ok(())
    }

    /// Finds the method, given the function type's parameters (JLS 15.13.1).
    fn search_reference(&self, function: &Function<'a>, reference: &Reference<'a>, params: &[Ty<'a>]) -> Found<'a> {
        let (Function { span, env, .. }, Reference { form, site, name, type_args, candidates, .. }) =
            (function, reference);
        let (span, form, site) = (*span, *form, *site);
        let args: Vec<_> = params.iter().map(|&param| self.value_of_type(param, span)).collect();
        let is_diamond = form == Form::New
            && site.class().is_some_and(|class| site.args().is_empty() && !self.head(class).own_params().is_empty());
        let receiver = (form != Form::Super).then_some(site);
        let direct = Request { candidates, name: *name, site, receiver, type_args, args: &args, is_diamond, env };
        let unbound = || {
            let first = params.first().filter(|first| form == Form::Type && !first.is_primitive())?.shallow();
            self.subtype_unchecked(first, if self.is_raw(site) { site } else { self.erasure(site) })?;
            let site = match site.class().filter(|_| self.is_raw(site)) {
                Some(class) => self.as_super(self.capture(first), class).map_or(site, |found| self.capture(found)),
                None => self
                    .subtype_unchecked(first, site)
                    .or(site.args().iter().any(|arg| matches!(arg, Ty::Var(_))).then_some(false))
                    .map(|_| site)?,
            };
            self.choose(&Request { site, receiver: Some(site), args: &args[1..], ..direct }).ok()
        };
        let mut on_first = None;
        self.probe(|| unbound().map(|applied| on_first = Some(applied.method)).is_some());
        let mut outcome = Err(Failure::Inapplicable);
        let on_first_fits = on_first.is_some_and(|method| !method.is_static());
        self.attempt(|| {
            outcome = self.choose(&direct);
            !on_first_fits
        });
        let shown = |method| self.show_member(method);
        match (outcome, on_first) {
            (Ok(direct), Some(other)) if on_first_fits && direct.method.is_static() => invalid(
                span,
                format!(
                    "reference to {} is ambiguous: both {} and {} match",
                    name.name,
                    shown(direct.method),
                    shown(other)
                ),
            ),
            _ if on_first_fits => unbound().map_or_else(|| invalid(span, String::new()), Ok),
            (Ok(applied), _) => match (form, applied.method.is_static()) {
                (Form::Type, false) => invalid(
                    span,
                    format!("unexpected instance method {} found in unbound lookup", shown(applied.method)),
                ),
                (Form::Bound | Form::Super, true) => {
                    invalid(span, format!("unexpected static method {} found in bound lookup", shown(applied.method)))
                }
                _ => Ok(applied),
            },
            (_, Some(method)) => {
                invalid(span, format!("unexpected static method {} found in unbound lookup", shown(method)))
            }
            (Err(Failure::Ambiguous(a, b)), _) => invalid(span, format!("both {} and {} match", shown(a), shown(b))),
            (Err(Failure::Inaccessible(method)), _) => {
                invalid(span, format!("{} is not accessible here", shown(method)))
            }
            (Err(Failure::Inapplicable), _) => {
                invalid(span, format!("{} cannot be applied to ({})", shown(candidates[0]), self.show_args(&args)))
            }
        }
    }

    pub(super) fn finish_reference(&self, function: &Function<'a>, reference: &Reference<'a>) -> Option<ExprKind> {
        let (chosen, Function { span, env, .. }) = (function.chosen.get()?, function);
        let kind = if reference.form == Form::NewArray {
            ReferenceKind::NewArray(self.erase(reference.site))
        } else {
            let applied = reference.applied.take()?;
            self.infer_thrown(chosen, applied.signature.thrown);
            let callee = self.callee(&applied, env, *span);
            let result = self.erase(self.result_type(&applied));
            match reference.qualifier.take()? {
                Qualifier::Value(value) => {
                    let receiver = self.receiver_for(value, applied.method.owner);
                    ReferenceKind::Bound { receiver, is_super: false, callee, result }
                }
                Qualifier::Super(receiver, _) => {
                    self.check_not_abstract(applied.method, env, *span);
                    ReferenceKind::Bound { receiver, is_super: true, callee, result }
                }
                _ if reference.form == Form::New => ReferenceKind::New(callee),
                _ => ReferenceKind::Unbound { callee, result },
            }
        };
        self.settle(chosen.interface, env, *span);
        Some(ExprKind::MethodReference(Box::new(MethodReference { functional: self.functional_tree(chosen), kind })))
    }
}
