//! The members that a type has, declared or inherited: finding them, their types there, and who may use them.

use super::Sema;
use super::scope::Env;
use super::symbols::*;
use super::types::Ty;
use crate::source::Span;
use crate::syntax::modifiers::Flags;

impl<'a> Sema<'a> {
    pub(super) fn declared_member_class(&self, class: &'a Class<'a>, name: &str) -> Option<&'a Class<'a>> {
        self.head(class);
        let members = class.member_classes.get();
        self.spend(members.len() / 64);
        members.iter().find(|member| member.0 == name).map(|member| member.1)
    }

    /// A member class, which may be private to a superclass.
    ///
    /// This is asked while headers are being resolved, so it climbs by direct supertypes and not by ancestors.
    pub(super) fn member_class(&self, class: &'a Class<'a>, name: &str) -> Option<&'a Class<'a>> {
        if let Some(found) = self.declared_member_class(class, name) {
            return Some(found);
        }
        let mut seen = vec![class];
        let (mut next, mut hidden) = (0, None);
        while let Some(&current) = seen.get(next).filter(|_| self.spend(1)) {
            for parent in self.supertypes(current).iter().filter_map(|ty| ty.class()) {
                match self.declared_member_class(parent, name) {
                    Some(found) if self.has_flag(found, Flags::PRIVATE) => hidden = hidden.or(Some(found)),
                    Some(found) => return Some(found),
                    None if !seen.contains(&parent) => seen.push(parent),
                    None => {}
                }
            }
            next += 1;
        }
        hidden
    }

    /// A member class that a simple name can mean within `class`.
    pub(super) fn inherited_member_class(&self, class: &'a Class<'a>, name: &str) -> Option<&'a Class<'a>> {
        let found = self.member_class(class, name)?;
        let head = self.head(found);
        self.is_inherited(head.outer?, head.flags, class).then_some(found)
    }

    /// Whether a member of `owner` is also one of `class`, which is `owner` or a subclass.
    pub(super) fn is_inherited(&self, owner: &'a Class<'a>, flags: Flags, class: &'a Class<'a>) -> bool {
        owner == class
            || flags.has(Flags::PUBLIC | Flags::PROTECTED)
            || (!flags.has(Flags::PRIVATE) && owner.package() == class.package())
    }

    fn self_and_ancestors(&self, class: &'a Class<'a>) -> impl Iterator<Item = &'a Class<'a>> + use<'a> {
        std::iter::once(class).chain(self.ancestors(class).iter().filter_map(|ty| ty.class()))
    }

    /// A field of the class or of a supertype; one that is inherited if possible.
    pub(super) fn find_field(&self, class: &'a Class<'a>, name: &str) -> Option<&'a Field<'a>> {
        let mut fields = self.self_and_ancestors(class).filter_map(|class| self.members(class).field(name));
        let first = fields.next()?;
        if self.is_inherited(first.owner, first.flags, class) {
            return Some(first);
        }
        fields.find(|field| self.is_interface(field.owner)).or(Some(first))
    }

    /// Reports a field that `class` inherits together with another of the same name.
    pub(super) fn check_one_field(&self, class: &'a Class<'a>, field: &'a Field<'a>, env: Env<'a>, span: Span) {
        let declares = |other| self.members(other).field(field.name).map(|found| found.flags);
        self.check_one_owner(class, field.owner, field.name, &declares, env, span);
    }

    /// Reports a member class that `class` inherits together with another of the same name.
    pub(super) fn check_one_class(&self, class: &'a Class<'a>, member: &'a Class<'a>, env: Env<'a>, span: Span) {
        let Head { simple_name, outer, .. } = *self.head(member);
        let declares = |other| Some(self.head(self.declared_member_class(other, simple_name)?).flags);
        // Ancestors are not known yet while headers are being resolved.
        if let (Some(owner), Lazy::Known(_)) = (outer, class.ancestors.get()) {
            self.check_one_owner(class, owner, simple_name, &declares, env, span);
        }
    }

    /// `declares` gives the flags of the member of that name which a class declares.
    fn check_one_owner(
        &self,
        class: &'a Class<'a>,
        owner: &'a Class<'a>,
        name: &str,
        declares: &dyn Fn(&'a Class<'a>) -> Option<Flags>,
        env: Env<'a>,
        span: Span,
    ) {
        let is_rival = |&other: &&'a Class<'a>| {
            declares(other).is_some_and(|flags| self.is_inherited(other, flags, class))
                && !self.is_subclass(owner, other)
                && !self.is_subclass(other, owner)
        };
        if let Some(rival) = self.self_and_ancestors(class).take_while(|_| owner != class).find(is_rival) {
            let (a, b) = (self.show_class(owner), self.show_class(rival));
            self.error(env, span, format!("reference to {name} is ambiguous\n  both {a} and {b} declare it"));
        }
    }

    /// The classes in which the members of a type are looked for.
    pub(super) fn member_sources(&self, site: Ty<'a>) -> Vec<&'a Class<'a>> {
        match self.skip_variables(site) {
            Ty::Class(class, _) => vec![class],
            Ty::Array(_) => vec![self.class(OBJECT)],
            Ty::Intersection(parts) => parts.iter().flat_map(|&part| self.member_sources(part)).collect(),
            _ => Vec::new(),
        }
    }

    /// The methods of this name that a type has.
    pub(super) fn methods_of(&self, site: Ty<'a>, name: &'a str) -> &'a [&'a Method<'a>] {
        if let Ty::Class(class, _) = site {
            return self.methods_named(class, name);
        }
        let mut found = Vec::new();
        for class in self.member_sources(site) {
            self.methods_named(class, name).iter().for_each(|method| self.merge_method(site, method, &mut found));
        }
        self.slice(found)
    }

    /// The methods of this name in a class and its supertypes, less those that are overridden or hidden.
    pub(super) fn methods_named(&self, class: &'a Class<'a>, name: &'a str) -> &'a [&'a Method<'a>] {
        if name == CONSTRUCTOR {
            return self.members(class).methods_named(name);
        }
        if let Some(known) = self.method_sets.borrow().get(&(class, name)) {
            return known;
        }
        let mut found = self.members(class).methods_named(name).to_vec();
        let site = self.this_type(class);
        for ancestor in self.self_and_ancestors(class).skip(1) {
            for method in self.members(ancestor).methods_named(name) {
                if !(self.is_interface(ancestor) && method.flags.has(Flags::STATIC | Flags::PRIVATE)) {
                    self.merge_method(site, method, &mut found);
                }
            }
        }
        let found = self.slice(found);
        self.method_sets.borrow_mut().insert((class, name), found);
        found
    }

    /// Adds a method unless one in `found` overrides it; it replaces one that it overrides or refines.
    fn merge_method(&self, site: Ty<'a>, method: &'a Method<'a>, found: &mut Vec<&'a Method<'a>>) {
        let arity = self.signature(method).params.len();
        let is_rival = |other: &&'a Method<'a>| {
            *other == method
                || (other.owner != method.owner
                    && self.signature(other).params.len() == arity
                    && self.are_one_method(site, other, method))
        };
        self.spend(found.len() / 16);
        let Some(rival) = found.iter_mut().find(|other| is_rival(other)) else { return found.push(method) };
        let is_better = if rival.owner.name == OBJECT {
            !rival.flags.has(Flags::PUBLIC) || site.class().is_some_and(|class| self.is_interface(class))
        } else if self.is_subclass(rival.owner, method.owner) {
            false
        } else if self.is_subclass(method.owner, rival.owner) {
            true
        } else {
            let (old, new) = (self.signature_in(site, rival), self.signature_in(site, method));
            let [old_result, new_result] = [old.result, new.result].map(|ty| self.erasure(ty));
            let is_narrower = match self.is_identical(old_result, new_result) {
                true => new.thrown.len() < old.thrown.len(),
                false => self.is_subtype(new_result, old_result),
            };
            rival.is_abstract() && method.is_abstract() && is_narrower
        };
        if is_better {
            *rival = method;
        }
    }

    /// Whether two methods that `site` inherits are override-equivalent there, or in the class of one of them.
    pub(super) fn are_one_method(&self, site: Ty<'a>, a: &'a Method<'a>, b: &'a Method<'a>) -> bool {
        let in_site = |site| {
            let (a, b) = (self.signature_in(site, a), self.signature_in(site, b));
            self.is_subsignature(a, b) || self.is_subsignature(b, a)
        };
        let in_class_of = |sub: &'a Method<'a>, sup: &'a Method<'a>| {
            !self.head(sub.owner).params.is_empty()
                && self.is_subclass(sub.owner, sup.owner)
                && in_site(self.this_type(sub.owner))
        };
        in_site(site) || in_class_of(a, b) || in_class_of(b, a)
    }

    /// What a call may throw. Where `site` inherits several abstract methods as one, that is what they all allow.
    pub(super) fn thrown_by_all(&self, site: Ty<'a>, method: &'a Method<'a>, declared: &[Ty<'a>]) -> Vec<Ty<'a>> {
        let mut thrown = declared.to_vec();
        if thrown.is_empty() || !method.is_abstract() {
            return thrown;
        }
        let unrelated = self.erased_supertypes(site).into_iter().filter(|class| !self.is_subclass(method.owner, class));
        for other in unrelated.flat_map(|class| self.members(class).methods_named(method.name)) {
            if other.is_abstract() && self.are_one_method(site, method, other) {
                let allowed = self.signature_in(site, other).thrown;
                let within = |types: &[Ty<'a>], ty| {
                    types.iter().any(|&outer| self.is_subtype(self.erasure(ty), self.erasure(outer)))
                };
                let both =
                    thrown.iter().chain(allowed).copied().filter(|&ty| within(&thrown, ty) && within(allowed, ty));
                thrown = both.collect();
            }
        }
        thrown
    }

    /// How `site` sees the class that declares a member: `None` if no substitution is needed.
    fn owner_in(&self, site: Ty<'a>, owner: &'a Class<'a>, flags: Flags) -> Option<Ty<'a>> {
        if flags.has(Flags::STATIC) || self.head(owner).params.is_empty() {
            return None;
        }
        let site = if let Ty::Var(_) = site { self.capture(self.skip_variables(site)) } else { site };
        let found = self.as_super(site, owner)?;
        Some(if matches!(site, Ty::Intersection(_)) { self.capture(found) } else { found })
    }

    /// The type of a method as a member of `site`.
    pub(super) fn signature_in(&self, site: Ty<'a>, method: &'a Method<'a>) -> Signature<'a> {
        let signature = self.signature(method);
        match self.owner_in(site, method.owner, method.flags).map(Ty::args) {
            None => signature,
            Some([]) => self.erased_signature(signature),
            Some(args) => self.subst_signature(signature, self.head(method.owner).params, args),
        }
    }

    /// The type of a field as a member of `site`.
    pub(super) fn field_type_in(&self, site: Ty<'a>, field: &'a Field<'a>) -> Ty<'a> {
        let ty = self.field_type(field);
        self.owner_in(site, field.owner, field.flags).map_or(ty, |owner| self.supertype_in(owner, ty))
    }

    pub(super) fn same_erasure(&self, a: Signature<'a>, b: Signature<'a>) -> bool {
        a.params.len() == b.params.len()
            && a.params.iter().zip(b.params).all(|(&a, &b)| self.is_identical(self.erasure(a), self.erasure(b)))
    }

    /// `b` with the type parameters of `a`, if it has as many.
    pub(super) fn adapt(&self, b: Signature<'a>, a: Signature<'a>) -> Option<Signature<'a>> {
        (a.type_params.len() == b.type_params.len()).then(|| self.instantiate(b, self.variables(a.type_params)))
    }

    pub(super) fn same_parameters(&self, a: Signature<'a>, b: Signature<'a>) -> bool {
        self.same_erasure(a, b) && self.adapt(b, a).is_some_and(|b| self.all_identical(a.params, b.params))
    }

    /// Whether a method with signature `a` can override one with `b` (JLS 8.4.2).
    pub(super) fn is_subsignature(&self, a: Signature<'a>, b: Signature<'a>) -> bool {
        let is_erasure = || a.type_params.is_empty() && self.all_identical(a.params, self.erased_signature(b).params);
        self.same_erasure(a, b) && (self.same_parameters(a, b) || is_erasure())
    }

    /// Whether code may use a member of `owner`. `site` is the type of the receiver, where that matters (JLS 6.6).
    pub(super) fn is_accessible(&self, owner: &'a Class<'a>, flags: Flags, site: Option<Ty<'a>>, env: Env<'a>) -> bool {
        let around = || env.enclosing_class().into_iter().flat_map(|class| self.enclosing_classes(class));
        if flags.has(Flags::PUBLIC) {
            true
        } else if flags.has(Flags::PRIVATE) {
            let is_member = site.is_none_or(|site| self.member_sources(site).contains(&owner));
            let in_header = || owner.source.get().is_some_and(|source| source.body.file.id == env.file.id);
            is_member && around().last().map_or_else(in_header, |top| Some(top) == self.enclosing_classes(owner).last())
        } else if owner.package() == env.file.package {
            true
        } else {
            let is_own =
                |class| flags.has(Flags::STATIC) || site.is_none_or(|site| self.as_super(site, class).is_some());
            flags.has(Flags::PROTECTED) && around().any(|class| self.is_subclass(class, owner) && is_own(class))
        }
    }

    pub(super) fn is_class_accessible(&self, class: &'a Class<'a>, env: Env<'a>) -> bool {
        let head = self.head(class);
        // Whether a protected class is inherited cannot be asked while headers are being resolved.
        head.is_local
            || head.flags.has(Flags::PROTECTED)
            || self.is_accessible(head.outer.unwrap_or(class), head.flags, None, env)
    }

    pub(super) fn check_class_access(&self, class: &'a Class<'a>, env: Env<'a>, span: Span) {
        if !self.is_class_accessible(class, env) {
            let head = self.head(class);
            let place = head.outer.map_or_else(|| class.package().replace('/', "."), |outer| self.show_class(outer));
            self.report_inaccessible_in(head.simple_name, &place, head.flags, env, span);
        }
    }

    pub(super) fn report_inaccessible(&self, what: &str, owner: &'a Class<'a>, flags: Flags, env: Env<'a>, span: Span) {
        self.report_inaccessible_in(what, &self.show_class(owner), flags, env, span);
    }

    fn report_inaccessible_in(&self, what: &str, owner: &str, flags: Flags, env: Env<'a>, span: Span) {
        let message = match flags & Flags::ACCESS {
            Flags::NONE => format!("{what} is not public in {owner}; cannot be accessed from outside package"),
            access => format!("{what} has {access} access in {owner}"),
        };
        self.error(env, span, message);
    }

    /// The abstract methods that a class declares or inherits and does not implement.
    pub(super) fn abstract_methods(&self, class: &'a Class<'a>) -> Vec<&'a Method<'a>> {
        let mut found = Vec::new();
        for ancestor in self
            .self_and_ancestors(class)
            .filter(|ancestor| self.has_flag(ancestor, Flags::ABSTRACT | Flags::ENUM) || *ancestor == class)
        {
            for &method in self.members(ancestor).methods.iter().filter(|method| method.is_abstract()) {
                if self.methods_named(class, method.name).contains(&method) {
                    found.push(method);
                }
            }
        }
        found
    }
}
