//! Overload resolution (JLS 15.12.2).

use super::poly::{Arg, FunctionKind, Later, Mismatch, Outcome};
use crate::sema::Sema;
use crate::sema::scope::Env;
use crate::sema::symbols::{Class, Method, Signature};
use crate::sema::types::{Context, Relation, Ty};
use crate::source::Span;
use crate::syntax::ast::Ident;
use crate::syntax::modifiers::Flags;
use crate::tree::{Callee, MethodRef};

/// A call whose method is to be chosen.
#[derive(Copy, Clone)]
pub struct Request<'r, 'a> {
    pub candidates: &'r [&'a Method<'a>],
    pub name: Ident<'a>,
    /// The type searched. With `is_diamond`, it has only the arguments of its outer classes.
    pub site: Ty<'a>,
    /// The type that decides whether a protected or private member may be used; `None` through `super`.
    pub receiver: Option<Ty<'a>>,
    pub type_args: &'a [Ty<'a>],
    pub args: &'r [Arg<'a>],
    pub is_diamond: bool,
    pub env: Env<'a>,
}

#[derive(Copy, Clone, PartialEq, Eq)]
pub enum Phase {
    Strict,
    Loose,
    Varargs,
}

/// A method that suits the arguments.
pub struct Applied<'a> {
    pub method: &'a Method<'a>,
    pub site: Ty<'a>,
    /// Its type, with unknowns for its type parameters. A constructor's result is the new object.
    pub signature: Signature<'a>,
    pub is_varargs: bool,
    /// Whether the target type takes part in inference.
    pub is_poly: bool,
    /// Whether an argument needed unchecked conversion, so that the result is erased.
    pub is_unchecked: bool,
    pub later: Later<'a>,
}

/// Why one method does not suit.
pub enum Rejection<'a> {
    Arity,
    TypeArguments,
    Argument(Box<Mismatch<'a>>),
}

/// Why no method is chosen.
#[derive(Copy, Clone)]
pub enum Failure<'a> {
    Inapplicable,
    Ambiguous(&'a Method<'a>, &'a Method<'a>),
    Inaccessible(&'a Method<'a>),
}

/// The type of the parameter that takes an argument.
pub fn parameter_for<'a>(params: &[Ty<'a>], index: usize, is_varargs: bool) -> Ty<'a> {
    match params.last() {
        Some(Ty::Array(element)) if is_varargs && index + 1 >= params.len() => **element,
        _ => params.get(index).copied().unwrap_or(Ty::Error),
    }
}

impl<'a> Sema<'a> {
    pub(super) fn takes_count(&self, method: &'a Method<'a>, count: usize, phase: Phase) -> bool {
        let declared = self.signature(method).params.len();
        if phase == Phase::Varargs {
            method.flags.has(Flags::VARARGS) && count + 1 >= declared
        } else {
            count == declared
        }
    }

    pub(super) fn may_take_count(&self, method: &'a Method<'a>, count: usize) -> bool {
        self.takes_count(method, count, Phase::Loose) || self.takes_count(method, count, Phase::Varargs)
    }

    pub(super) fn may_call(&self, method: &'a Method<'a>, request: &Request<'_, 'a>) -> bool {
        let is_array_clone = matches!(request.site, Ty::Array(_)) && method.name == "clone";
        is_array_clone || self.is_accessible(method.owner, method.flags, request.receiver, request.env)
    }

    /// Chooses the method, and leaves the arguments constrained to it.
    pub(super) fn choose(&self, request: &Request<'_, 'a>) -> Result<Applied<'a>, Failure<'a>> {
        let count = request.args.len();
        for phase in [Phase::Strict, Phase::Loose, Phase::Varargs] {
            let mut methods: Vec<_> = (request.candidates.iter().copied())
                .filter(|method| self.takes_count(method, count, phase) && self.may_call(method, request))
                .collect();
            if methods.len() > 1 {
                methods.retain(|method| self.probe(|| self.apply(method, request, phase).is_ok()));
            }
            if let Some(best) = self.most_specific(&methods, request, phase)? {
                let mut applied = None;
                self.attempt(|| self.apply(best, request, phase).map(|found| applied = Some(found)).is_ok());
                if let Some(applied) = applied {
                    return Ok(applied);
                }
            }
        }
        let suits = |method| {
            [Phase::Loose, Phase::Varargs].map(|phase| self.probe(|| self.apply(method, request, phase).is_ok()))
        };
        let hidden =
            request.candidates.iter().find(|method| !self.may_call(method, request) && suits(method).contains(&true));
        Err(hidden.map_or(Failure::Inapplicable, |method| Failure::Inaccessible(method)))
    }

    /// A candidate's generic type at the site. With a diamond, the class's type parameters join its own.
    fn candidate_signature(&self, method: &'a Method<'a>, request: &Request<'_, 'a>) -> Signature<'a> {
        let Ty::Class(class, outer_args) = request.site else { return self.signature_in(request.site, method) };
        if !request.is_diamond {
            let signature = self.signature_in(request.site, method);
            return Signature {
                result: if method.is_constructor() { request.site } else { signature.result },
                ..signature
            };
        }
        let head = self.head(class);
        let declared = self.signature(method);
        let type_params = self.slice(head.own_params().iter().chain(declared.type_params).copied());
        let signature = Signature { type_params, result: self.this_type(class), ..declared };
        self.subst_signature(signature, &head.params[..outer_args.len()], outer_args)
    }

    /// Tries one method. The caller undoes what this infers, if it does not want it.
    pub(super) fn apply(
        &self,
        method: &'a Method<'a>,
        request: &Request<'_, 'a>,
        phase: Phase,
    ) -> Result<Applied<'a>, Rejection<'a>> {
        if !self.takes_count(method, request.args.len(), phase) {
            return Err(Rejection::Arity);
        }
        let generic = self.candidate_signature(method, request);
        let params = generic.type_params;
        let is_inferred = request.type_args.is_empty() && !params.is_empty();
        let type_args = if is_inferred { self.fresh_unknowns(params) } else { request.type_args };
        if !is_inferred && !params.is_empty() {
            let is_within =
                |(&arg, param)| self.subtype_unchecked(arg, self.subst(self.upper(param), params, type_args)).is_some();
            if type_args.len() != params.len() || !type_args.iter().zip(params.iter().copied()).all(is_within) {
                return Err(Rejection::TypeArguments);
            }
        }
        let signature = if params.is_empty() { generic } else { self.instantiate(generic, type_args) };
        let (is_varargs, mut is_unchecked, mut later) = (phase == Phase::Varargs, false, Later::new());
        let context = if phase == Phase::Strict { Context::Strict } else { Context::Loose };
        for (index, arg) in request.args.iter().enumerate() {
            let param = parameter_for(signature.params, index, is_varargs);
            self.constrain(arg, param, context, &mut later).map_err(Rejection::Argument)?;
            if let (Arg::Standalone(typed), Ty::Class(class, args @ [_, ..])) = (arg, param) {
                let is_raw = self.as_super(typed.ty, class).is_some_and(|found| found.args().is_empty());
                is_unchecked |= is_raw && !args.iter().all(|arg| arg.is_unbounded());
            }
        }
        self.unknowns(signature.thrown).iter().for_each(|var| var.is_thrown.set(true));
        let is_poly = is_inferred && !is_unchecked && self.mentions_any(generic.result, params);
        Ok(Applied { method, site: request.site, signature, is_varargs, is_poly, is_unchecked, later })
    }

    fn most_specific(
        &self,
        methods: &[&'a Method<'a>],
        request: &Request<'_, 'a>,
        phase: Phase,
    ) -> Result<Option<&'a Method<'a>>, Failure<'a>> {
        let [first, _, ..] = *methods else { return Ok(methods.first().copied()) };
        let beats = |a, b| a == b || self.probe(|| self.is_as_specific(a, b, request, phase));
        let best =
            methods.iter().copied().reduce(|best, next| if beats(best, next) { best } else { next }).unwrap_or(first);
        let is_tie = |other: &'a Method<'a>| {
            let is_duplicate =
                other.owner == best.owner && self.same_erasure(self.signature(other), self.signature(best));
            let is_twin = is_duplicate || other.is_abstract() || (other.owner != best.owner && !other.is_static());
            other != best && beats(other, best) && !is_twin
        };
        match methods.iter().find(|other| !beats(best, other) || is_tie(other)) {
            Some(_) if request.args.iter().any(Arg::is_error) => Err(Failure::Inapplicable),
            Some(&other) => {
                let rival = methods
                    .iter()
                    .copied()
                    .fold(other, |rival, next| if next != best && beats(next, rival) { next } else { rival });
                Err(Failure::Ambiguous(rival, best))
            }
            None => Ok(Some(best)),
        }
    }

    /// JLS 15.12.2.5.
    fn is_as_specific(&self, a: &'a Method<'a>, b: &'a Method<'a>, request: &Request<'_, 'a>, phase: Phase) -> bool {
        let (a, b) = (self.candidate_signature(a, request), self.candidate_signature(b, request));
        let b = self.instantiate(b, self.fresh_unknowns(b.type_params));
        (0..request.args.len().max(a.params.len()).max(b.params.len())).all(|index| {
            let [a, b] = [a, b].map(|signature| parameter_for(signature.params, index, phase == Phase::Varargs));
            let by_result = request.args.get(index).and_then(|arg| self.suits_function_better(arg, a, b));
            by_result.unwrap_or_else(|| self.subtype_unchecked(a, b).is_some())
        })
    }

    /// Compares two unrelated functional interfaces by what an explicit lambda or an exact reference gives.
    fn suits_function_better(&self, arg: &Arg<'a>, a: Ty<'a>, b: Ty<'a>) -> Option<bool> {
        let Arg::Function(function) = arg else {
            let verdicts = arg.alternatives().iter().map(|inner| self.suits_function_better(inner, a, b));
            return verdicts.reduce(|all, next| Some(all? && next?))?;
        };
        let (a_class, b_class) = (a.class()?, b.class()?);
        if !function.is_explicit() || self.is_subclass(a_class, b_class) || self.is_subclass(b_class, a_class) {
            return None;
        }
        let (a, b) = (self.function_type(a, None)?.signature, self.function_type(b, None)?.signature);
        if a.params.len() != b.params.len() || !a.params.iter().zip(b.params).all(|(&a, &b)| self.is_same(a, b)) {
            return Some(false);
        }
        let (a, b) = (a.result, b.result);
        if b == Ty::Void || a == Ty::Void {
            return Some(b == Ty::Void);
        }
        let prefers = |gives_primitive: bool| match a.is_primitive() == b.is_primitive() {
            true => self.is_subtype(a, b),
            false => gives_primitive == a.is_primitive(),
        };
        Some(match &function.kind {
            FunctionKind::Reference(reference) => prefers(self.gives_primitive(reference)),
            FunctionKind::Lambda(lambda) => lambda.all_results(&|result| {
                let is_primitive = matches!(result, Arg::Standalone(typed) if typed.ty.is_primitive());
                self.suits_function_better(result, a, b).unwrap_or_else(|| prefers(is_primitive))
            }),
        })
    }

    /// Makes a call's result compatible with a target (JLS 18.5.2.1).
    pub(super) fn constrain_result(
        &self,
        applied: &Applied<'a>,
        target: Ty<'a>,
        context: Context,
        span: Span,
    ) -> Outcome<'a> {
        let (result, target) = (self.result_type(applied).shallow(), target.shallow());
        self.require(result, target, span, || {
            let result = match self.must_resolve_first(result, target) {
                true => self.resolve(result).unwrap_or(Ty::Void),
                false => result,
            };
            self.convert(self.capture(result), target, context).is_some()
        })
    }

    /// Whether an unknown result has bounds that only boxing, capture or unchecked conversion can fit to the target.
    fn must_resolve_first(&self, result: Ty<'a>, target: Ty<'a>) -> bool {
        let Ty::Infer(var) = result else { return false };
        if target.is_primitive() {
            return var.bounds().any(|(_, bound)| self.unboxed(bound).is_some());
        }
        let below: Vec<_> =
            var.bounds().filter(|bound| bound.0 != Relation::Subtype).map(|bound| bound.1.shallow()).collect();
        let is_raw_there = |&bound: &Ty<'a>| matches!(target, Ty::Class(class, [_, ..]) if self.as_super(bound, class).is_some_and(|found| found.args().is_empty()));
        let differ = |pair: &[Ty<'a>]| {
            let is_proper = pair.iter().all(|&bound| self.is_proper(bound));
            is_proper && self.shared_instances(pair[0], pair[1]).into_iter().any(|(a, b)| !self.is_identical(a, b))
        };
        below.iter().any(is_raw_there)
            || (!target.has_wildcard_args()
                && (below.iter().any(|bound| bound.has_wildcard_args()) || below.windows(2).any(differ)))
    }

    /// The type of a call, before capture.
    pub(super) fn result_type(&self, applied: &Applied<'a>) -> Ty<'a> {
        let Applied { method, site, signature, .. } = *applied;
        match (method.name, signature.result) {
            ("clone", _) if matches!(site, Ty::Array(_)) => site,
            ("getClass", Ty::Class(class, [_])) if signature.params.is_empty() => {
                Ty::Class(class, self.slice([Ty::Extends(self.alloc(self.erasure(site)))]))
            }
            (_, result @ (Ty::Class(..) | Ty::Array(_)))
                if applied.is_unchecked && !(method.is_constructor() && result == site) =>
            {
                self.erasure(result)
            }
            (_, result) => result,
        }
    }

    /// Resolves what is still unknown about a call, and describes it for the typed tree.
    pub(super) fn callee(&self, applied: &Applied<'a>, env: Env<'a>, span: Span) -> Callee {
        let Applied { method, site, signature, is_varargs, .. } = *applied;
        for &ty in signature.params.iter().chain(signature.thrown).chain([&signature.result]) {
            self.settle(ty, env, span);
        }
        let is_array_clone = matches!(site, Ty::Array(_)) && method.name == "clone";
        let mut params: Vec<_> = signature.params.iter().map(|&param| self.erase(param)).collect();
        let ty = self.erase_method(self.signature(method));
        // An intersection erases to its first part, which need not be what the method declares.
        for ((param, declared), inferred) in params.iter_mut().zip(&ty.params).zip(signature.params) {
            if matches!(self.skip_variables(*inferred), Ty::Intersection(_)) {
                *param = declared.clone();
            }
        }
        let method = MethodRef {
            owner: self.name(method.owner.name),
            site: self.erase(self.erased_site(site, method.owner)),
            name: self.name(method.name),
            ty,
            flags: if is_array_clone { Flags::PUBLIC } else { method.flags },
        };
        let thrown = if is_array_clone {
            Vec::new()
        } else {
            self.erased_names(&self.thrown_by_all(site, applied.method, signature.thrown))
        };
        Callee { method, params, is_varargs, thrown }
    }

    /// The erasure of `site`, unless that loses the part of an intersection that has the members of `owner`.
    pub(super) fn erased_site(&self, site: Ty<'a>, owner: &'a Class<'a>) -> Ty<'a> {
        let erased = self.erasure(site);
        if matches!(site, Ty::Class(..)) || self.as_super(erased, owner).is_some() {
            erased
        } else {
            Ty::Class(owner, &[])
        }
    }
}
