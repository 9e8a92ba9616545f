//! From types as written to types.

use super::Sema;
use super::imports::qualify;
use super::scope::{Entry, Env};
use super::symbols::{Class, Lazy, TypeVar};
use super::types::Ty;
use crate::source::Span;
use crate::syntax::ast::{Ident, TypeKind, TypeTree};

/// The most dimensions that a class file allows an array.
const MAX_DIMENSIONS: usize = 255;

/// What a name before a dot may be, other than a value.
#[derive(Copy, Clone)]
pub enum TypeOrPackage<'a> {
    Type(Ty<'a>),
    Package(&'a str),
}

fn has_arguments(tree: &TypeTree) -> bool {
    matches!(tree.kind, TypeKind::Named { args: Some(_), .. })
}

impl<'a> Sema<'a> {
    /// The type of a variable, an argument or a bound: anything but `void`.
    pub(super) fn value_type(&self, tree: &'a TypeTree<'a>, env: Env<'a>) -> Ty<'a> {
        let ty = self.resolve_type(tree, env);
        if ty == Ty::Void {
            self.error(env, tree.span, "'void' type not allowed here");
            return Ty::Error;
        }
        ty
    }

    /// A type that must not be primitive.
    pub(super) fn reference_type(&self, tree: &'a TypeTree<'a>, env: Env<'a>) -> Ty<'a> {
        let ty = self.value_type(tree, env);
        if ty.is_primitive() {
            let (found, boxed) = (self.show(ty), self.show(self.boxed(ty)));
            let message = format!("unexpected type\n  required: reference\n  found:    {found}\n  use {boxed} instead");
            self.error(env, tree.span, message);
            return Ty::Error;
        }
        ty
    }

    pub(super) fn resolve_type(&self, tree: &'a TypeTree<'a>, env: Env<'a>) -> Ty<'a> {
        let Some(_level) = self.descend() else { return Ty::Error };
        let bound = |tree| self.alloc(self.reference_type(tree, env));
        match tree.kind {
            TypeKind::Prim(prim) => Ty::Prim(prim),
            TypeKind::Void => Ty::Void,
            TypeKind::Error => Ty::Error,
            TypeKind::Unbounded => self.unbounded(),
            TypeKind::Extends(tree) => Ty::Extends(bound(tree)),
            TypeKind::Super(tree) => Ty::Super(bound(tree)),
            TypeKind::Array(element) => {
                let ty = self.array_of(self.value_type(element, env));
                let element_of = |ty: &Ty<'a>| if let Ty::Array(element) = ty { Some(**element) } else { None };
                if std::iter::successors(element_of(&ty), element_of).count() > MAX_DIMENSIONS {
                    self.error(env, tree.span, "array type has too many dimensions");
                    return Ty::Error;
                }
                ty
            }
            TypeKind::Named { args, .. } => {
                let base = self.base_type(tree, env);
                args.map_or(base, |args| self.apply_arguments(base, args, tree.span, env))
            }
        }
    }

    /// The type that a name means, before its own type arguments are applied. A generic class comes with the
    /// arguments of its outer classes only if it has no parameters itself or `tree` has arguments.
    pub(super) fn base_type(&self, tree: &'a TypeTree<'a>, env: Env<'a>) -> Ty<'a> {
        let TypeKind::Named { qualifier, name, args } = tree.kind else { return self.resolve_type(tree, env) };
        let (class, outer) = match qualifier.map(|qualifier| self.type_qualifier(qualifier, env)) {
            None => match self.find_type(name, env) {
                Some(Ty::Class(class, _)) => (class, None),
                Some(other) => return other,
                None => return self.report_missing_name("class", name, env),
            },
            Some(TypeOrPackage::Package(package)) => match self.top_level_class(package, name.name) {
                Some(class) => (class, None),
                None => return self.report_missing_in_package(package, name, env),
            },
            Some(TypeOrPackage::Type(outer @ Ty::Class(outer_class, _))) => {
                match self.member_class(outer_class, name.name) {
                    Some(class) if !self.head(class).has_outer_instance && qualifier.is_some_and(has_arguments) => {
                        self.error(env, name.span, "cannot select a static class from a parameterized type");
                        (class, None)
                    }
                    Some(class) => (class, Some(outer)),
                    None => return self.report_missing_member_class(outer_class, name, env),
                }
            }
            Some(TypeOrPackage::Type(Ty::Error)) => return Ty::Error,
            Some(TypeOrPackage::Type(_)) => {
                self.error(env, name.span, "cannot select from a type variable");
                return Ty::Error;
            }
        };
        self.check_class_access(class, env, name.span);
        self.with_outer_arguments(class, outer, args.is_some(), env)
    }

    /// An inner class with the type arguments of its outer class: those of `outer`, or else of the enclosing class
    /// that has it as a member.
    pub(super) fn with_outer_arguments(
        &self,
        class: &'a Class<'a>,
        outer: Option<Ty<'a>>,
        has_args: bool,
        env: Env<'a>,
    ) -> Ty<'a> {
        let head = self.head(class);
        let Some(owner) = head.outer.filter(|_| head.outer_params > 0 && (has_args || head.own_params().is_empty()))
        else {
            return Ty::Class(class, &[]);
        };
        let instance = match outer {
            Some(outer) => self.as_super(outer, owner),
            None => self.search(env, |entry, crossed| match entry {
                Entry::Class(around) if !crossed.is_static => self.as_super(self.this_type(around), owner),
                _ => None,
            }),
        };
        Ty::Class(class, instance.map_or(&[], Ty::args))
    }

    fn type_qualifier(&self, tree: &'a TypeTree<'a>, env: Env<'a>) -> TypeOrPackage<'a> {
        match tree.kind {
            TypeKind::Named { qualifier, name, args: None } => {
                self.type_or_package(qualifier.map(|qualifier| self.type_qualifier(qualifier, env)), name, env)
            }
            _ => TypeOrPackage::Type(self.resolve_type(tree, env)),
        }
    }

    /// What `qualifier.name` means where a type or a package may stand.
    pub(super) fn type_or_package(
        &self,
        qualifier: Option<TypeOrPackage<'a>>,
        name: Ident<'a>,
        env: Env<'a>,
    ) -> TypeOrPackage<'a> {
        let (found, outer) = match qualifier {
            None => (self.find_type(name, env), None),
            Some(TypeOrPackage::Package(package)) => match self.top_level_class(package, name.name) {
                Some(class) => (Some(Ty::Class(class, &[])), None),
                None => return TypeOrPackage::Package(self.arena.alloc_str(&qualify(package, name.name))),
            },
            Some(TypeOrPackage::Type(outer @ Ty::Class(class, _))) => {
                let member = self.member_class(class, name.name).map(|member| Ty::Class(member, &[]));
                (Some(member.unwrap_or_else(|| self.report_missing_member_class(class, name, env))), Some(outer))
            }
            Some(TypeOrPackage::Type(other)) => {
                if !other.is_error() {
                    self.error(env, name.span, "cannot select from a type variable");
                }
                (Some(Ty::Error), None)
            }
        };
        match found {
            Some(Ty::Class(class, _)) => {
                self.check_class_access(class, env, name.span);
                TypeOrPackage::Type(self.with_outer_arguments(class, outer, false, env))
            }
            Some(other) => TypeOrPackage::Type(other),
            None => TypeOrPackage::Package(name.name),
        }
    }

    /// The type variable or raw class that a simple name means.
    fn find_type(&self, name: Ident<'a>, env: Env<'a>) -> Option<Ty<'a>> {
        let raw = |class| Ty::Class(class, &[]);
        self.search(env, |entry, crossed| match entry {
            Entry::TypeParams(params) => {
                let var = params.iter().find(|param| param.name == name.name)?;
                if crossed.is_static {
                    self.report_static_context(&format!("type variable {}", name.name), env, name.span);
                    return Some(Ty::Error);
                }
                Some(Ty::Var(var))
            }
            Entry::LocalClass(class) if self.head(class).simple_name == name.name => Some(raw(class)),
            Entry::Class(class) => {
                let member = self.inherited_member_class(class, name.name)?;
                if crossed.is_static && self.head(member).outer_params > 0 {
                    self.report_static_context(&format!("class {}", name.name), env, name.span);
                    return Some(Ty::Error);
                }
                self.check_one_class(class, member, env, name.span);
                Some(raw(member))
            }
            Entry::File => self.imported_class(name, env).map(raw),
            _ => None,
        })
    }

    pub(super) fn report_static_context(&self, what: &str, env: Env<'a>, span: Span) {
        self.error(env, span, format!("non-static {what} cannot be referenced from a static context"));
    }

    /// Adds written type arguments to a class that has those of its outer classes.
    pub(super) fn apply_arguments(&self, base: Ty<'a>, trees: &[&'a TypeTree<'a>], span: Span, env: Env<'a>) -> Ty<'a> {
        let args: Vec<_> = trees.iter().map(|tree| self.reference_type(tree, env)).collect();
        let wanted = base.class().map_or(0, |class| self.head(class).own_params().len());
        let message = match base {
            Ty::Error => return Ty::Error,
            _ if wanted == 0 => format!("type {} does not take parameters", self.show(base)),
            _ if args.is_empty() => "illegal start of type\n  <> is allowed only after new".into(),
            _ if args.len() != wanted => format!("wrong number of type arguments; required {wanted}"),
            Ty::Class(class, outer_args) if outer_args.len() == self.head(class).outer_params => {
                let ty = Ty::Class(class, self.slice(outer_args.iter().copied().chain(args)));
                self.unchecked_types.borrow_mut().push((env, ty, trees[0].span));
                return ty;
            }
            _ => "improperly formed type, type arguments given on a raw type".into(),
        };
        self.error(env, span, message);
        Ty::Error
    }

    /// Checks the type arguments written so far against their bounds. That must wait until all headers are known.
    pub(super) fn check_type_arguments(&self) {
        for (env, ty, span) in self.unchecked_types.take() {
            let Ty::Class(class, args) = ty else { continue };
            let params = self.head(class).params;
            let is_within = |arg: Ty<'a>, param| {
                let bound = self.subst(self.upper(param), params, args);
                match arg {
                    Ty::Extends(upper) => self.is_castable(self.erasure(*upper), self.erasure(bound)),
                    Ty::Super(lower) => self.is_castable(self.erasure(*lower), self.erasure(bound)),
                    _ if ty.has_wildcard_args() => self.is_castable(self.erasure(arg), self.erasure(bound)),
                    _ => self.subtype_unchecked(arg, bound).is_some(),
                }
            };
            if let Some((&arg, param)) = args.iter().zip(params).find(|(arg, param)| !is_within(**arg, param)) {
                let (arg, name) = (self.show(arg), param.name);
                self.error(env, span, format!("type argument {arg} is not within bounds of type-variable {name}"));
            }
        }
    }

    /// The declared bound of a type parameter in source.
    pub(super) fn resolve_bound(&self, var: &'a TypeVar<'a>) -> Ty<'a> {
        let Some(&(param, env)) = var.source.get() else { return self.object() };
        let bounds: Vec<_> = param.bounds.iter().map(|tree| self.reference_type(tree, env)).collect();
        for (index, (&bound, tree)) in bounds.iter().zip(param.bounds).enumerate() {
            if matches!(bound, Ty::Array(_)) || (index > 0 && !self.is_interface_type(bound) && !bound.is_error()) {
                self.error(env, tree.span, "interface expected here");
                return Ty::Error;
            }
        }
        // A bound that is a variable is forced now, so that a cycle meets this one while it is in progress.
        if let (Some(&Ty::Var(other)), Some(_level)) = (bounds.first(), self.descend()) {
            if matches!(other.upper.get(), Lazy::InProgress) {
                self.error(env, param.name.span, format!("cyclic inheritance involving {}", var.name));
                return Ty::Error;
            }
            self.upper(other);
        }
        match bounds[..] {
            [] => self.object(),
            [only] => only,
            _ => Ty::Intersection(self.slice(bounds)),
        }
    }
}
