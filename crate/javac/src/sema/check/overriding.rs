//! Rules for overriding, hiding and inheriting methods (JLS 8.4.8, 9.4.1).

use crate::sema::Sema;
use crate::sema::scope::Env;
use crate::sema::symbols::{Class, Method, OBJECT, Signature};
use crate::sema::types::Ty;
use crate::source::Span;
use crate::syntax::ast::MethodDecl;
use crate::syntax::modifiers::Flags;

impl<'a> Sema<'a> {
    /// The methods of this name in the supertypes of `class` that it could override or hide.
    pub(super) fn overridable(&self, class: &'a Class<'a>, name: &str) -> impl Iterator<Item = &'a Method<'a>> {
        let ancestors = self.ancestors(class).iter().filter_map(|ancestor| ancestor.class());
        ancestors.flat_map(move |ancestor| self.members(ancestor).methods_named(name)).copied().filter(move |method| {
            let is_hidden = match self.is_interface(method.owner) {
                true => method.is_static(),
                false => self.is_interface(class) && !method.flags.has(Flags::PUBLIC),
            };
            self.spend(1) && !is_hidden && self.is_inherited(method.owner, method.flags, class)
        })
    }

    /// Checks a method against those of the supertypes. Gives whether it overrides any.
    pub(super) fn check_overrides(&self, method: &'a Method<'a>, decl: &'a MethodDecl<'a>, env: Env<'a>) -> bool {
        let (site, signature) = (self.this_type(method.owner), self.signature(method));
        let mut overrides = false;
        for other in self.overridable(method.owner, method.name) {
            if self.is_subsignature(signature, self.signature_in(site, other)) {
                overrides |= !method.is_static() && self.result_substitutes(signature, self.signature_in(site, other));
                if let Some(problem) = self.override_problem(site, method, other) {
                    self.error(env, decl.span, problem);
                }
            } else if self.same_erasure(signature, self.signature(other)) {
                let (a, b) = (self.show_member(method), self.show_member(other));
                self.error(
                    env,
                    decl.span,
                    format!("name clash: {a} and {b} have the same erasure, yet neither overrides the other"),
                );
            }
        }
        overrides
    }

    /// With a diamond, the supertype of an anonymous class may not be the one meant. So it may declare no new method.
    pub(crate) fn check_only_overrides(&self, class: &'a Class<'a>, env: Env<'a>) {
        for method in self.members(class).methods.iter().filter(|method| !method.flags.has(Flags::PRIVATE)) {
            if let Some(decl) = method.decl()
                && !self.check_overrides(method, decl, env)
                && !self.overrides_lacking_method(method)
            {
                let hint = "in an anonymous class with <>, every method that is not private must";
                self.error(
                    env,
                    decl.span,
                    format!("method does not override or implement a method from a supertype\n  {hint}"),
                );
            }
        }
    }

    /// Whether a method with `own` may stand in for one with `other`, by their results.
    fn result_substitutes(&self, own: Signature<'a>, other: Signature<'a>) -> bool {
        let wanted = self.adapt(other, own).unwrap_or_else(|| self.erased_signature(other)).result;
        match own.result {
            Ty::Prim(_) | Ty::Void => own.result == wanted || wanted.is_error(),
            result => {
                self.subtype_unchecked(result, wanted).is_some() || self.is_identical(result, self.erasure(wanted))
            }
        }
    }

    /// An abstract method for which the class has a method with the right parameters but the wrong result.
    pub(super) fn misimplemented(&self, class: &'a Class<'a>) -> Option<&'a Method<'a>> {
        let site = self.this_type(class);
        self.members(class).methods.iter().filter(|method| !method.is_constructor()).find_map(|method| {
            let own = self.signature(method);
            let overridden = self
                .overridable(class, method.name)
                .find(|other| self.is_subsignature(own, self.signature_in(site, other)))?;
            (overridden.is_abstract() && !self.result_substitutes(own, self.signature_in(site, overridden)))
                .then_some(overridden)
        })
    }

    /// Why `method` cannot override or hide `other` in `site`.
    fn override_problem(&self, site: Ty<'a>, method: &'a Method<'a>, other: &'a Method<'a>) -> Option<String> {
        let (own, inherited) = (self.signature_in(site, method), self.signature_in(site, other));
        let is_allowed = |&ty: &Ty<'a>| {
            !self.is_checked_exception(ty)
                || inherited.thrown.iter().any(|&old| self.is_subtype(self.erasure(ty), self.erasure(old)))
        };
        let reason = if method.is_static() && !other.is_static() {
            "overriding method is static".into()
        } else if other.flags.has(Flags::FINAL) || (other.is_static() && !method.is_static()) {
            format!("overridden method is {}", other.flags & (Flags::STATIC | Flags::FINAL))
        } else if other.owner.name == OBJECT && method.flags.has(Flags::DEFAULT) {
            "a default method may not override a member of java.lang.Object".into()
        } else if method.flags.access_rank() < other.flags.access_rank() {
            let was = Some(other.flags & Flags::ACCESS).filter(|&access| access != Flags::NONE);
            format!(
                "attempting to assign weaker access privileges; was {}",
                was.map_or("package".into(), |access| access.to_string())
            )
        } else if !self.result_substitutes(own, inherited) {
            format!("return type {} is not compatible with {}", self.show(own.result), self.show(inherited.result))
        } else {
            format!("overridden method does not throw {}", self.show(*own.thrown.iter().find(|ty| !is_allowed(ty))?))
        };
        let verb = match self.is_interface(other.owner) && !self.is_interface(method.owner) {
            true => "implement",
            false if method.is_static() && other.is_static() => "hide",
            false => "override",
        };
        Some(format!("{} cannot {verb} {}\n  {reason}", self.show_member(method), self.show_member(other)))
    }

    /// Checks the methods that meet in a class without its declaring them.
    pub(super) fn check_inherited(&self, class: &'a Class<'a>, span: Span, env: Env<'a>) {
        if self.supertypes(class).iter().filter(|parent| !parent.is_class(OBJECT)).count() < 2 {
            return;
        }
        let site = self.this_type(class);
        let interfaces =
            self.ancestors(class).iter().filter_map(|ty| ty.class()).filter(|class| self.is_interface(class));
        for other in interfaces.flat_map(|interface| self.members(interface).methods) {
            let Some(winner) = self.implementation(class, other) else { continue };
            if winner.owner == class || self.is_subclass(winner.owner, other.owner) || winner.owner.name == OBJECT {
                continue;
            }
            let (a, b) = (self.signature_in(site, winner), self.signature_in(site, other));
            let has_default = self.is_interface(winner.owner) && !(winner.is_abstract() && other.is_abstract());
            let is_overridden = || {
                self.overridable(class, other.name).any(|third| {
                    third.owner != other.owner
                        && self.is_subclass(third.owner, other.owner)
                        && self.is_subsignature(self.signature_in(site, third), b)
                })
            };
            let problem = if has_default && !is_overridden() {
                let (class, method) = (self.show_kind_and_class(class), self.show_method(other));
                let (a, b) = (self.show_class(winner.owner), self.show_class(other.owner));
                Some(format!("types {a} and {b} are incompatible\n  {class} inherits {method} from both; override it"))
            } else if !winner.is_abstract() && !self.is_interface(winner.owner) {
                self.override_problem(site, winner, other)
            } else {
                let agree = self.result_substitutes(a, b) || self.result_substitutes(b, a);
                (!agree).then(|| {
                    format!("{} and {} have unrelated return types", self.show_member(winner), self.show_member(other))
                })
            };
            problem.into_iter().for_each(|problem| self.error(env, span, problem));
        }
    }

    /// The method of `class` that stands for an instance method of one of its supertypes.
    pub(super) fn implementation(&self, class: &'a Class<'a>, method: &'a Method<'a>) -> Option<&'a Method<'a>> {
        if method.is_static() || method.is_constructor() || !self.is_inherited(method.owner, method.flags, class) {
            return None;
        }
        let candidates = self.methods_named(class, method.name);
        if candidates.contains(&method) {
            return Some(method);
        }
        let site = self.this_type(class);
        candidates.iter().copied().find(|found| self.are_one_method(site, found, method))
    }
}
