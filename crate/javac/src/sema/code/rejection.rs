//! The errors of overload resolution.

use super::overload::{Failure, Phase, Rejection, Request, parameter_for};
use super::poly::Arg;
use crate::sema::Sema;
use crate::sema::missing::suggestion;
use crate::sema::symbols::{CONSTRUCTOR, Method, STRING, Signature};
use crate::sema::types::{Context, Ty};
use crate::syntax::modifiers::Flags;

/// No more overloads than this are listed.
const MAX_LISTED: usize = 8;

impl<'a> Sema<'a> {
    fn show_arg(&self, arg: &Arg<'a>) -> String {
        match arg {
            Arg::Standalone(typed) => self.show(typed.ty),
            Arg::Call(call) => self.show_guess(call.applied.signature.result),
            Arg::Function(function) => function.description().into(),
            _ => arg.alternatives().first().map_or_else(String::new, |first| self.show_arg(first)),
        }
    }

    pub(super) fn show_args(&self, args: &[Arg<'a>]) -> String {
        args.iter().map(|arg| self.show_arg(arg)).collect::<Vec<_>>().join(",")
    }

    /// Whether the arguments could suit a method of which only the descriptor is known. It may be variadic.
    fn could_suit(&self, signature: Signature<'a>, args: &[Arg<'a>]) -> bool {
        let suits = |is_varargs| {
            args.iter().enumerate().all(|(index, arg)| {
                match (arg, parameter_for(signature.params, index, is_varargs)) {
                    (_, Ty::Class(class, _)) if !self.head(class).exists => match arg {
                        Arg::Standalone(typed) => !typed.ty.is_primitive() && !typed.ty.is_class(STRING),
                        _ => true,
                    },
                    (Arg::Standalone(typed), param) => self.convert(typed.ty, param, Context::Loose).is_some(),
                    (Arg::Function(_), param) => self.is_interface_type(param),
                    _ => true,
                }
            })
        };
        let may_be_variadic =
            matches!(signature.params.last(), Some(Ty::Array(_))) && args.len() + 1 >= signature.params.len();
        (args.len() == signature.params.len() && suits(false)) || (may_be_variadic && suits(true))
    }

    /// Reports the call if it needs a method that only the JDK has, or stays silent if it follows from another error.
    fn is_excused(&self, request: &Request<'_, 'a>) -> bool {
        let Request { site, name, args, env, .. } = *request;
        let suits = |signature| request.candidates.is_empty() || self.could_suit(signature, args);
        self.member_sources(site).iter().any(|class| self.has_broken_ancestor(class))
            || self.report_lacking_member(site, name, Some(&|signature| self.could_suit(signature, args)), env)
            || self.report_lacking_member(site, name, Some(&suits), env)
    }

    /// `is_qualified` tells whether the call names its site.
    pub(super) fn report_failure(&self, failure: Failure<'a>, request: &Request<'_, 'a>, is_qualified: bool) {
        let Request { candidates, name, site, args, env, .. } = *request;
        match failure {
            Failure::Ambiguous(a, b) => {
                let (name_shown, a, b) = (self.show_name(a), self.show_member(a), self.show_member(b));
                self.error(env, name.span, format!("reference to {name_shown} is ambiguous\n  both {a} and {b} match"));
            }
            Failure::Inaccessible(method) => {
                self.report_inaccessible(&self.show_method(method), method.owner, method.flags, env, name.span);
            }
            Failure::Inapplicable if self.is_excused(request) || args.iter().any(Arg::is_error) => {}
            Failure::Inapplicable if candidates.is_empty() && name.name == CONSTRUCTOR => {
                self.error(env, name.span, format!("{} has no constructor that may be used", self.show(site)));
            }
            Failure::Inapplicable if candidates.is_empty() => {
                let mut hint = self.member_hint(site, name.name, true);
                if !is_qualified && hint.is_empty() {
                    hint = match name.name {
                        "println" | "print" | "printf" => format!("\n  did you mean System.out.{}?", name.name),
                        _ => suggestion(name.name, ["println", "print"].into_iter()),
                    };
                }
                let symbol = format!("method {}({})", name.name, self.show_args(args));
                self.report_not_found(&symbol, &self.location_in(site), &hint, env, name.span);
            }
            Failure::Inapplicable => self.report_inapplicable(request),
        }
    }

    fn rejection(&self, method: &'a Method<'a>, request: &Request<'_, 'a>) -> Rejection<'a> {
        let phase = if method.flags.has(Flags::VARARGS) { Phase::Varargs } else { Phase::Loose };
        self.apply(method, request, phase).err().unwrap_or(Rejection::Arity)
    }

    pub(super) fn describe_rejection(&self, method: &'a Method<'a>, request: &Request<'_, 'a>) -> String {
        let mut text = String::new();
        self.probe(|| {
            text = match self.rejection(method, request) {
                Rejection::Arity => "actual and formal argument lists differ in length".into(),
                Rejection::TypeArguments => "the type arguments do not fit its type parameters".into(),
                Rejection::Argument(mismatch) => self.describe_mismatch(&mismatch),
            };
            false
        });
        text
    }

    fn report_inapplicable(&self, request: &Request<'_, 'a>) {
        let Request { candidates, name, args, env, .. } = *request;
        let is_visible = |method: &&'a Method<'a>| self.may_call(method, request);
        let mut listed: Vec<_> = candidates.iter().copied().filter(is_visible).collect();
        if listed.is_empty() {
            listed = candidates.to_vec();
        }
        if listed.iter().any(|method| self.may_take_count(method, args.len())) {
            listed.retain(|method| self.may_take_count(method, args.len()));
        }
        let kind = if name.name == CONSTRUCTOR { "constructor" } else { "method" };
        let (shown, found) = (self.show_name(listed[0]), self.show_args(args));
        let or_none = |list: String| if list.is_empty() { "no arguments".into() } else { list };
        let message = if let [only] = listed[..] {
            if let Rejection::Argument(mismatch) = self.rejection(only, request) {
                return self.report_mismatch(&mismatch, env);
            }
            format!(
                "{kind} {shown} in {} cannot be applied to given types\n  required: {}\n  found:    {}\n  reason: {}",
                self.show_kind_and_class(only.owner),
                or_none(self.show_params(only)),
                or_none(found),
                self.describe_rejection(only, request)
            )
        } else {
            let line = |method: &&'a Method<'a>| {
                let reason = self.describe_rejection(method, request).replace("\n ", ":");
                format!("\n  {} is not applicable ({reason})", self.show_method(method))
            };
            let lines: String = listed.iter().take(MAX_LISTED).map(line).collect();
            format!("no suitable {kind} found for {shown}({}){lines}", or_none(found))
        };
        self.error(env, name.span, message);
    }
}
