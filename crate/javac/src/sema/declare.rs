//! Classes from source: their names, nesting and supertypes.

use super::Sema;
use super::imports::qualify;
use super::scope::{Entry, Env};
use super::symbols::*;
use super::types::Ty;
use crate::source::Span;
use crate::syntax::ast::{ClassDecl, ClassKind, Member, TypeParam, TypeTree};
use crate::syntax::modifiers::Flags;

/// The most supertypes, direct or not, that a class may have.
const MAX_ANCESTORS: usize = 250;

/// The flags that a class has by its kind.
fn implied_flags(decl: &ClassDecl) -> Flags {
    match decl.kind {
        ClassKind::Class => Flags::NONE,
        ClassKind::Implicit => Flags::FINAL,
        ClassKind::Interface => Flags::INTERFACE | Flags::ABSTRACT,
        ClassKind::Annotation => Flags::INTERFACE | Flags::ABSTRACT | Flags::ANNOTATION,
        ClassKind::Record => Flags::RECORD | Flags::FINAL,
        ClassKind::Enum => Flags::ENUM | Flags::FINAL.when(decl.enum_constants().all(|(_, new)| new.body.is_none())),
    }
}

impl<'a> Sema<'a> {
    pub(super) fn declare_top_level(&self, decl: &'a ClassDecl<'a>, env: Env<'a>) -> Option<&'a Class<'a>> {
        let class = self.unused_class(&qualify(env.file.package, decl.name.name), decl, env)?;
        self.define(class, decl, Flags::NONE, false, env);
        Some(class)
    }

    fn unused_class(&self, name: &str, decl: &ClassDecl, env: Env<'a>) -> Option<&'a Class<'a>> {
        let class = self.class(name);
        if class.head.get().is_some_and(|head| head.exists) {
            self.error(env, decl.span, format!("duplicate class: {}", name.replace(['/', '$'], ".")));
            return None;
        }
        Some(class)
    }

    /// Declares a local class and adds it to the scope, or an anonymous class with the given supertypes.
    pub(super) fn declare_in_code(
        &self,
        decl: &'a ClassDecl<'a>,
        supertypes: Option<&'a [Ty<'a>]>,
        env: &mut Env<'a>,
    ) -> &'a Class<'a> {
        let (outer, simple_name) = (env.class(), decl.name.name);
        let name = loop {
            let mut numbers = self.local_class_numbers.borrow_mut();
            let number = numbers.entry((outer, simple_name)).or_default();
            *number += 1;
            let name = format!("{}${number}{simple_name}", outer.name);
            if !self.classes.borrow().contains_key(&*name) {
                break name;
            }
        };
        let class = self.class(&name);
        let mut flags = Flags::NONE;
        if let Some(supertypes) = supertypes {
            class.supertypes.set(Lazy::Known(supertypes));
            let is_constant_body = supertypes[0].class().is_some_and(|parent| self.has_flag(parent, Flags::ENUM));
            flags = (Flags::ENUM | Flags::FINAL).when(is_constant_body);
        } else {
            let is_taken =
                |entry| matches!(entry, Entry::LocalClass(other) if self.head(other).simple_name == simple_name);
            if env.code_entries().any(is_taken) {
                self.error(env, decl.span, format!("class {simple_name} is already defined in this method"));
            }
            *env = self.enter(env, Entry::LocalClass(class));
        }
        self.define(class, decl, flags, true, env);
        self.complete(&[class]);
        self.complete_nested(class);
        self.check_member_annotations(class);
        class
    }

    /// Gives a class and its member classes their heads and scopes. `env` is the scope around it.
    fn define(&self, class: &'a Class<'a>, decl: &'a ClassDecl<'a>, extra: Flags, is_local: bool, env: Env<'a>) {
        let outer = env.enclosing_class();
        let in_interface = !is_local && outer.is_some_and(|outer| self.is_interface(outer));
        let flags = decl.modifiers.flags
            | extra
            | implied_flags(decl)
            | Flags::STATIC.when(outer.is_some() && decl.kind != ClassKind::Class)
            | (Flags::PUBLIC | Flags::STATIC).when(in_interface);
        let lacks_instance = env.code_entries().any(|entry| matches!(entry, Entry::Static | Entry::Early));
        let instance_class = outer.filter(|_| !flags.has(Flags::STATIC) && !lacks_instance);
        let outer_params = instance_class.map_or(&[][..], |outer| self.head(outer).params);
        let (own_params, header) =
            self.declare_type_params(decl.type_params, self.enter_member(env, flags.has(Flags::STATIC)));
        class.head.get_or_init(|| Head {
            exists: true,
            flags,
            simple_name: decl.name.name,
            outer,
            is_local,
            has_outer_instance: instance_class.is_some(),
            params: self.slice(outer_params.iter().chain(own_params).copied()),
            outer_params: outer_params.len(),
        });
        let body = self.enter(header, Entry::Class(class));
        class.source.get_or_init(|| SourceClass { decl, header, body });
        self.check_class_modifiers(class, decl, env);
        let mut members = Vec::new();
        for member in decl.members {
            if let Member::Class(nested) = member
                && let Some(member) = self.unused_class(&format!("{}${}", class.name, nested.name.name), nested, body)
            {
                self.define(member, nested, Flags::NONE, false, body);
                members.push((nested.name.name, member));
            }
        }
        class.member_classes.set(self.slice(members));
    }

    /// Makes the variables of a class or method, and the scope that has them. Their bounds are resolved on first use.
    pub(super) fn declare_type_params(
        &self,
        decls: &'a [TypeParam<'a>],
        env: Env<'a>,
    ) -> (&'a [&'a TypeVar<'a>], Env<'a>) {
        if decls.is_empty() {
            return (&[], env);
        }
        let vars =
            self.slice(decls.iter().map(|decl| self.alloc(TypeVar { name: decl.name.name, ..TypeVar::default() })));
        let env = self.enter(env, Entry::TypeParams(vars));
        for (index, (var, decl)) in vars.iter().zip(decls).enumerate() {
            var.source.get_or_init(|| (decl, env));
            if self.spend(index) && vars[..index].iter().any(|earlier| earlier.name == var.name) {
                self.error(env, decl.name.span, format!("type variable {} is already defined", var.name));
            }
        }
        (vars, env)
    }

    /// Resolves the headers of the classes, and then the types of their members. javac's errors come in this order.
    pub(super) fn complete(&self, classes: &[&'a Class<'a>]) {
        for class in classes {
            class.source.get().into_iter().for_each(|source| self.visit(source.header, source.decl.span));
            self.supertypes(class);
        }
        for class in classes {
            self.ancestors(class);
            self.head(class).own_params().iter().for_each(|param| _ = self.upper(param));
            self.members(class);
        }
    }

    /// Completes the member classes of a class, and theirs.
    pub(super) fn complete_nested(&self, class: &'a Class<'a>) {
        let nested: Vec<_> = class.member_classes.get().iter().map(|member| member.1).collect();
        self.complete(&nested);
        nested.iter().for_each(|member| self.complete_nested(member));
    }

    /// The superclass and then the interfaces. Empty while they are being resolved.
    pub(super) fn supertypes(&self, class: &'a Class<'a>) -> &'a [Ty<'a>] {
        self.head(class);
        let resolve = || match (class.source.get(), self.descend()) {
            (Some(source), Some(_level)) => self.resolve_supertypes(class, source),
            _ => self.slice((class.name != OBJECT).then(|| self.object())),
        };
        force(&class.supertypes, resolve).unwrap_or_default()
    }

    pub(super) fn superclass(&self, class: &'a Class<'a>) -> Option<Ty<'a>> {
        self.supertypes(class).first().copied()
    }

    fn resolve_supertypes(&self, class: &'a Class<'a>, source: &SourceClass<'a>) -> &'a [Ty<'a>] {
        let SourceClass { decl, header, .. } = *source;
        let superclass = match decl.kind {
            _ if class.name == OBJECT => return &[],
            ClassKind::Enum => Ty::Class(self.class("java/lang/Enum"), self.slice([Ty::Class(class, &[])])),
            ClassKind::Record => self.class_type("java/lang/Record"),
            _ => decl.superclass.map_or_else(|| self.object(), |tree| self.supertype(tree, false, header)),
        };
        let mut supertypes = vec![superclass];
        for tree in decl.interfaces {
            let interface = self.supertype(tree, true, header);
            if interface.class().is_some() && supertypes.iter().any(|known| known.class() == interface.class()) {
                self.error(header, tree.span, "repeated interface");
            } else {
                supertypes.push(interface);
            }
        }
        let is_own_member = |parent: &'a Class<'a>| self.enclosing_classes(parent).skip(1).any(|outer| outer == class);
        if supertypes.iter().filter_map(|parent| parent.class()).any(is_own_member) {
            self.report_cycle(class);
        }
        supertypes
            .extend((decl.kind == ClassKind::Annotation).then(|| self.class_type("java/lang/annotation/Annotation")));
        self.slice(supertypes)
    }

    fn supertype(&self, tree: &'a TypeTree<'a>, wants_interface: bool, env: Env<'a>) -> Ty<'a> {
        let ty = self.resolve_type(tree, env);
        let message = match ty {
            Ty::Error => return ty,
            Ty::Class(..) if ty.has_wildcard_args() => "a supertype may not have a wildcard as a type argument".into(),
            Ty::Class(class, _) if self.is_interface(class) == wants_interface => {
                self.check_extensible(class, env, tree.span);
                return ty;
            }
            Ty::Class(..) if wants_interface => "interface expected here".into(),
            Ty::Class(..) => {
                "no interface expected here\n  a class implements an interface; it does not extend it".into()
            }
            _ => format!("unexpected type\n  required: class\n  found:    {}", self.show(ty)),
        };
        self.error(env, tree.span, message);
        Ty::Error
    }

    pub(super) fn check_extensible(&self, class: &'a Class<'a>, env: Env<'a>, span: Span) {
        if self.has_flag(class, Flags::FINAL | Flags::ENUM) {
            self.error(env, span, format!("cannot inherit from final {}", self.head(class).simple_name));
        }
    }

    /// Every proper supertype of a class, in terms of its own type parameters.
    pub(super) fn ancestors(&self, class: &'a Class<'a>) -> &'a [Ty<'a>] {
        force(&class.ancestors, || self.collect_ancestors(class)).unwrap_or_else(|| {
            // Met again on the way up: the cycle is cut here.
            self.report_cycle(class);
            class.supertypes.set(Lazy::Known(self.slice([Ty::Error])));
            &[]
        })
    }

    fn report_cycle(&self, class: &'a Class<'a>) {
        if let Some(source) = class.source.get() {
            self.error(
                source.header,
                source.decl.span,
                format!("cyclic inheritance involving {}", source.decl.name.name),
            );
        }
    }

    fn collect_ancestors(&self, class: &'a Class<'a>) -> &'a [Ty<'a>] {
        let Some(_level) = self.descend() else { return &[] };
        let mut found: Vec<Ty<'a>> = Vec::new();
        for &direct in self.supertypes(class) {
            let inherited = direct.class().map_or(&[][..], |parent| self.ancestors(parent));
            for ancestor in std::iter::once(direct).chain(inherited.iter().map(|&ty| self.supertype_in(direct, ty))) {
                let ancestor = if ancestor.class() == Some(class) { Ty::Error } else { ancestor };
                if !found.iter().any(|known| known.class() == ancestor.class()) {
                    found.push(ancestor);
                }
            }
            if found.len() > MAX_ANCESTORS {
                self.give_up(&format!("a class has more than {MAX_ANCESTORS} supertypes"));
                return &[];
            }
        }
        if found.contains(&Ty::Error) && !found.iter().any(|ty| ty.is_class(OBJECT)) {
            found.push(self.object());
        }
        self.slice(found)
    }

    /// Whether a supertype of the class has been reported, so that members may seem to be missing.
    pub(super) fn has_broken_ancestor(&self, class: &'a Class<'a>) -> bool {
        self.ancestors(class).contains(&Ty::Error)
    }

    /// The permitted subclasses of a sealed class.
    pub(super) fn permitted(&self, class: &'a Class<'a>) -> &'a [&'a Class<'a>] {
        self.head(class);
        class.permitted.get_or_init(|| {
            let Some(source) = class.source.get().filter(|_| self.has_flag(class, Flags::SEALED)) else { return &[] };
            if !source.decl.permits.is_empty() {
                return self
                    .slice(source.decl.permits.iter().filter_map(|tree| self.base_type(tree, source.header).class()));
            }
            let position = |other: &Class<'a>| {
                let other = other.source.get().filter(|other| other.body.file.id == source.body.file.id)?;
                Some(other.decl.span.start)
            };
            let mut found: Vec<_> =
                self.classes.borrow().values().copied().filter(|other| position(other).is_some()).collect();
            self.spend(found.len() / 16);
            found.retain(|other| {
                !self.head(other).is_local && self.supertypes(other).iter().any(|parent| parent.class() == Some(class))
            });
            found.sort_by_key(|other| position(other));
            self.slice(found)
        })
    }
}
