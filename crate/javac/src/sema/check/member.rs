//! Rules for the declaration of a field, a method or a constructor (JLS 8.3, 8.4, 8.8, 8.10).

use super::annotations::{OVERRIDE, SAFE_VARARGS};
use crate::sema::Sema;
use crate::sema::code::explicit_call;
use crate::sema::scope::Env;
use crate::sema::symbols::{Method, THROWABLE};
use crate::syntax::ast::{MethodDecl, VarDecl};
use crate::syntax::modifiers::Flags;

/// The most parameters that a class file allows a method, `this` included.
const MAX_PARAMETERS: usize = 255;

impl<'a> Sema<'a> {
    pub(crate) fn check_field_modifiers(&self, decl: &VarDecl, env: Env<'a>) {
        let of_class = Flags::ACCESS | Flags::TRANSIENT | Flags::VOLATILE | Flags::ENUM;
        let allowed = Flags::PUBLIC | Flags::STATIC | Flags::FINAL | of_class.when(!self.is_interface(env.class()));
        self.check_modifiers(decl.modifiers.flags, allowed, &[(Flags::FINAL, Flags::VOLATILE)], env, decl.span);
    }

    pub(crate) fn check_method_modifiers(&self, decl: &MethodDecl, env: Env<'a>) {
        let owner = env.class();
        let allowed = match (decl.result.is_none(), self.is_interface(owner)) {
            (true, _) if self.has_flag(owner, Flags::ENUM) => Flags::PRIVATE,
            (true, _) => Flags::ACCESS,
            (_, true) => {
                Flags::PUBLIC | Flags::PRIVATE | Flags::ABSTRACT | Flags::STATIC | Flags::DEFAULT | Flags::STRICTFP
            }
            _ => {
                Flags::ACCESS
                    | Flags::ABSTRACT
                    | Flags::STATIC
                    | Flags::FINAL
                    | Flags::SYNCHRONIZED
                    | Flags::NATIVE.when(!self.has_flag(owner, Flags::RECORD))
                    | Flags::STRICTFP
            }
        };
        let concrete =
            Flags::PRIVATE | Flags::STATIC | Flags::DEFAULT | Flags::FINAL | Flags::NATIVE | Flags::SYNCHRONIZED;
        let conflicts = [(Flags::ABSTRACT, concrete), (Flags::STATIC | Flags::PRIVATE, Flags::DEFAULT)];
        self.check_modifiers(decl.modifiers.flags, allowed, &conflicts, env, decl.span);
    }

    pub(crate) fn check_method(&self, method: &'a Method<'a>, decl: &'a MethodDecl<'a>, env: Env<'a>) {
        let (owner, span, signature) = (method.owner, decl.span, self.signature(method));
        match (decl.body, method.flags.has(Flags::ABSTRACT | Flags::NATIVE)) {
            (None, false) => self.error(env, span, "missing method body, or declare abstract"),
            (Some(body), true) if self.is_interface(owner) => {
                self.error(
                    env,
                    body.span,
                    "interface abstract methods cannot have body\n  mark it default, static or private",
                );
            }
            (Some(_), true) => {
                self.error(
                    env,
                    span,
                    format!("{} methods cannot have a body", method.flags & (Flags::ABSTRACT | Flags::NATIVE)),
                );
            }
            _ => {}
        }
        let slots: u32 = signature.params.iter().map(|&param| self.erase(param).width()).sum();
        if slots as usize + usize::from(!method.is_static()) > MAX_PARAMETERS {
            self.error(env, span, "too many parameters");
        }
        for (tree, &ty) in decl.throws.iter().zip(signature.thrown).filter(|(_, ty)| !self.is_throwable(**ty)) {
            let (found, wanted) = (self.show(ty), self.show(self.class_type(THROWABLE)));
            self.error(env, tree.span, format!("incompatible types: {found} cannot be converted to {wanted}"));
        }
        if self.has_flag(owner, Flags::ANNOTATION) {
            self.check_element(method, decl, env);
        } else if decl.default.is_some() {
            self.error(env, span, "default value only allowed in an annotation interface declaration");
        }
        let is_accessor = self.has_flag(owner, Flags::RECORD) && self.check_record_member(method, decl, env);
        let overrides = !method.is_constructor() && self.check_overrides(method, decl, env);

        let is_fixed = method.is_constructor() || method.flags.has(Flags::STATIC | Flags::FINAL | Flags::PRIVATE);
        if self.find_annotation(SAFE_VARARGS, decl.modifiers, env).is_some()
            && !(is_fixed && method.flags.has(Flags::VARARGS))
        {
            self.error(
                env,
                span,
                "invalid @SafeVarargs annotation: the method must be variadic, and static, final or private",
            );
        }
        if let Some(span) = self.find_annotation(OVERRIDE, decl.modifiers, env)
            && !(overrides
                || is_accessor
                || self.has_broken_ancestor(owner)
                || signature.params.iter().any(|param| param.is_error()))
        {
            if method.is_static() {
                self.error(env, span, "static methods cannot be annotated with @Override");
            } else if !self.overrides_lacking_method(method) {
                self.error(env, span, "method does not override or implement a method from a supertype");
            }
        }
    }

    /// Checks a record's constructor or accessor. Gives whether the method is an accessor.
    fn check_record_member(&self, method: &'a Method<'a>, decl: &'a MethodDecl<'a>, env: Env<'a>) -> bool {
        let (record, signature) = (method.owner, self.signature(method));
        let components = self.members(record).components;
        let report = |what: &str, problem: Option<&str>| {
            if let Some(problem) = problem {
                self.error(
                    env,
                    decl.span,
                    format!("invalid {what} in record {}\n  ({problem})", self.show_class(record)),
                );
            }
        };
        let first_problem =
            |problems: &[(bool, &'static str)]| problems.iter().find(|problem| problem.0).map(|problem| problem.1);
        let common = [
            (!decl.throws.is_empty(), "it must not have a throws clause"),
            (!decl.type_params.is_empty(), "it must not be generic"),
        ];
        if !method.is_constructor() {
            let Some(field) = components.iter().find(|field| field.name == method.name && signature.params.is_empty())
            else {
                return false;
            };
            let problems = [
                (!method.flags.has(Flags::PUBLIC), "accessor method must be public"),
                (method.is_static(), "accessor method must not be static"),
                (
                    !self.is_same(signature.result, self.field_type(field)),
                    "its return type must be that of the component",
                ),
            ];
            report("accessor method", first_problem(&problems).or(first_problem(&common)));
            return true;
        }
        let types: Vec<_> = components.iter().map(|field| self.field_type(field)).collect();
        let call = decl.body.and_then(explicit_call);
        if self.all_identical(signature.params, &types) {
            let problems = [
                (
                    method.flags.access_rank() < self.head(record).flags.access_rank(),
                    "attempting to assign stronger access privileges",
                ),
                (
                    decl.params.iter().zip(components).any(|(param, field)| param.name.name != field.name),
                    "parameter names must match the components",
                ),
                (call.is_some(), "it must not invoke another constructor"),
            ];
            report("canonical constructor", first_problem(&problems).or(first_problem(&common)));
        } else if call.is_none_or(|(_, is_super, _)| is_super)
            && !types.iter().chain(signature.params).any(|ty| ty.is_error())
        {
            let message = format!(
                "constructor is not canonical, so it must invoke another constructor of class {}",
                self.show_class(record)
            );
            self.error(env, decl.span, message);
        }
        false
    }
}
