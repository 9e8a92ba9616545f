//! Generic types, and substitution in them.

mod bounds;
mod convert;
mod display;
mod erase;
mod infer;
mod subtype;

pub use convert::Context;
pub use infer::{InferVar, Relation, Trail};

use super::Sema;
use super::symbols::{Class, Lazy, OBJECT, STRING, Signature, TypeVar};
use crate::syntax::ast::Prim;

/// A type. `==` is a quick test that may miss equal types; [`Sema::is_same`] is the full one.
#[derive(Copy, Clone)]
pub enum Ty<'a> {
    Prim(Prim),
    Void,
    Null,
    /// Stands in for what has been reported. It is compatible with everything.
    Error,
    /// With an argument for each of the class's `params`, or none if it is raw.
    Class(&'a Class<'a>, &'a [Ty<'a>]),
    Array(&'a Ty<'a>),
    Var(&'a TypeVar<'a>),
    /// `? extends T`; `?` is `? extends Object`.
    Extends(&'a Ty<'a>),
    /// `? super T`.
    Super(&'a Ty<'a>),
    /// `A & B`, which erases to its first part.
    Intersection(&'a [Ty<'a>]),
    Infer(&'a InferVar<'a>),
}

impl PartialEq for Ty<'_> {
    fn eq(&self, other: &Self) -> bool {
        use Ty::*;
        match (*self, *other) {
            (Prim(a), Prim(b)) => a == b,
            (Void, Void) | (Null, Null) | (Error, Error) => true,
            (Class(a, []), Class(b, [])) => a == b,
            (Class(a, a_args), Class(b, b_args)) => a == b && std::ptr::eq(a_args, b_args),
            (Array(a), Array(b)) | (Extends(a), Extends(b)) | (Super(a), Super(b)) => std::ptr::eq(a, b),
            (Var(a), Var(b)) => a == b,
            (Intersection(a), Intersection(b)) => std::ptr::eq(a, b),
            (Infer(a), Infer(b)) => a == b,
            _ => false,
        }
    }
}

impl<'a> Ty<'a> {
    pub const BOOLEAN: Self = Ty::Prim(Prim::Boolean);
    pub const INT: Self = Ty::Prim(Prim::Int);

    /// The type itself, or what it has been inferred to be.
    pub fn shallow(mut self) -> Ty<'a> {
        while let Ty::Infer(var) = self
            && let Some(value) = var.value()
        {
            self = value;
        }
        self
    }

    pub fn is_primitive(self) -> bool {
        matches!(self, Ty::Prim(_))
    }

    pub fn is_error(self) -> bool {
        self.shallow() == Ty::Error
    }

    pub fn is_wildcard(self) -> bool {
        matches!(self, Ty::Extends(_) | Ty::Super(_))
    }

    /// Whether it is `?`.
    pub fn is_unbounded(self) -> bool {
        matches!(self, Ty::Extends(bound) if bound.is_class(OBJECT))
    }

    /// Whether it is a class type with a wildcard among its arguments.
    pub fn has_wildcard_args(self) -> bool {
        matches!(self, Ty::Class(_, args) if args.iter().any(|arg| arg.is_wildcard()))
    }

    pub fn is_class(self, name: &str) -> bool {
        matches!(self, Ty::Class(class, _) if class.name == name)
    }

    pub fn class(self) -> Option<&'a Class<'a>> {
        if let Ty::Class(class, _) = self { Some(class) } else { None }
    }

    /// The type arguments of a class type.
    pub fn args(self) -> &'a [Ty<'a>] {
        if let Ty::Class(_, args) = self { args } else { &[] }
    }

    /// The types that it is directly made of.
    pub fn parts(self) -> &'a [Ty<'a>] {
        match self {
            Ty::Class(_, parts) | Ty::Intersection(parts) => parts,
            Ty::Array(part) | Ty::Extends(part) | Ty::Super(part) => std::slice::from_ref(part),
            _ => &[],
        }
    }
}

impl<'a> Sema<'a> {
    /// The class with this internal name, without type arguments.
    pub(crate) fn class_type(&self, name: &str) -> Ty<'a> {
        Ty::Class(self.class(name), &[])
    }

    pub(crate) fn object(&self) -> Ty<'a> {
        self.class_type(OBJECT)
    }

    pub(crate) fn string(&self) -> Ty<'a> {
        self.class_type(STRING)
    }

    pub(crate) fn array_of(&self, element: Ty<'a>) -> Ty<'a> {
        if element.is_error() { Ty::Error } else { Ty::Array(self.alloc(element)) }
    }

    pub(crate) fn unbounded(&self) -> Ty<'a> {
        Ty::Extends(self.alloc(self.object()))
    }

    /// The type of `this` in a class.
    pub(crate) fn this_type(&self, class: &'a Class<'a>) -> Ty<'a> {
        Ty::Class(class, self.variables(self.head(class).params))
    }

    pub(crate) fn variables(&self, params: &[&'a TypeVar<'a>]) -> &'a [Ty<'a>] {
        self.arena.alloc_slice_fill_iter(params.iter().map(|param| Ty::Var(param)))
    }

    pub(crate) fn is_raw(&self, ty: Ty<'a>) -> bool {
        matches!(ty, Ty::Class(class, []) if !self.head(class).params.is_empty())
    }

    /// Rebuilds a type with the variables for which `replace` gives something replaced.
    pub(crate) fn map_type(&self, ty: Ty<'a>, replace: &dyn Fn(Ty<'a>) -> Option<Ty<'a>>) -> Ty<'a> {
        let ty = ty.shallow();
        if ty.parts().is_empty() {
            return replace(ty).unwrap_or(ty);
        }
        let Some(_level) = self.descend() else { return Ty::Error };
        let parts = self.map_types(ty.parts(), replace);
        match (ty, parts[0]) {
            _ if std::ptr::eq(parts, ty.parts()) => ty,
            (Ty::Class(class, _), _) => Ty::Class(class, parts),
            (Ty::Intersection(_), _) => Ty::Intersection(parts),
            (Ty::Array(_), element) => self.array_of(self.wildcard_upper(element)),
            (Ty::Extends(_), inner @ Ty::Extends(_)) | (Ty::Super(_), inner @ Ty::Super(_)) => inner,
            (_, inner) if inner.is_wildcard() => self.unbounded(),
            (Ty::Extends(_), _) => Ty::Extends(&parts[0]),
            _ => Ty::Super(&parts[0]),
        }
    }

    /// As [`Sema::map_type`]. Gives `types` itself if nothing changes.
    fn map_types(&self, types: &'a [Ty<'a>], replace: &dyn Fn(Ty<'a>) -> Option<Ty<'a>>) -> &'a [Ty<'a>] {
        let mut copy: Option<&'a mut [Ty<'a>]> = None;
        for (index, &ty) in types.iter().enumerate() {
            let mapped = self.map_type(ty, replace);
            if mapped != ty {
                copy.get_or_insert_with(|| self.arena.alloc_slice_copy(types))[index] = mapped;
            }
        }
        copy.map_or(types, |copy| copy)
    }

    /// Whether `test` holds for the type or for any type within it.
    pub(crate) fn mentions(&self, ty: Ty<'a>, test: &mut dyn FnMut(Ty<'a>) -> bool) -> bool {
        let ty = ty.shallow();
        test(ty) || self.descend().is_some_and(|_level| ty.parts().iter().any(|&part| self.mentions(part, test)))
    }

    /// Whether any of `params` occurs in the type.
    pub(crate) fn mentions_any(&self, ty: Ty<'a>, params: &[&'a TypeVar<'a>]) -> bool {
        self.mentions(ty, &mut |part| matches!(part, Ty::Var(var) if params.contains(&var)))
    }

    /// The type with `args` in place of `params`.
    pub(crate) fn subst(&self, ty: Ty<'a>, params: &[&'a TypeVar<'a>], args: &[Ty<'a>]) -> Ty<'a> {
        if args.is_empty() {
            return ty;
        }
        self.map_type(ty, &|leaf| {
            let Ty::Var(var) = leaf else { return None };
            args.get(params.iter().position(|&param| param == var)?).copied()
        })
    }

    /// The type with each inferred variable replaced by its value.
    pub(crate) fn known(&self, ty: Ty<'a>) -> Ty<'a> {
        self.map_type(ty, &|_| None)
    }

    /// Applies `change` to the parameter, result and thrown types.
    pub(crate) fn map_signature(&self, signature: Signature<'a>, change: &dyn Fn(Ty<'a>) -> Ty<'a>) -> Signature<'a> {
        let all = |types: &[Ty<'a>]| &*self.arena.alloc_slice_fill_iter(types.iter().map(|&ty| change(ty)));
        let (params, thrown) = (all(signature.params), all(signature.thrown));
        Signature { type_params: signature.type_params, params, result: change(signature.result), thrown }
    }

    /// A generic method's type with `args` for its type parameters.
    pub(crate) fn instantiate(&self, signature: Signature<'a>, args: &[Ty<'a>]) -> Signature<'a> {
        if args.is_empty() {
            return signature;
        }
        let instance = self.map_signature(signature, &|ty| self.subst(ty, signature.type_params, args));
        Signature { type_params: &[], ..instance }
    }

    /// A method's type with `args` for the `params` of its class. Its own type parameters are renewed if that changes
    /// their bounds.
    pub(crate) fn subst_signature(
        &self,
        mut signature: Signature<'a>,
        params: &[&'a TypeVar<'a>],
        args: &[Ty<'a>],
    ) -> Signature<'a> {
        let old = signature.type_params;
        if old.iter().any(|var| self.mentions_any(self.upper(var), params)) {
            let new = self.slice(old.iter().map(|var| self.alloc(TypeVar { name: var.name, ..TypeVar::default() })));
            let renamed = self.variables(new);
            for (var, old_var) in new.iter().zip(old) {
                let bound = self.subst(self.upper(old_var), old, renamed);
                var.upper.set(Lazy::Known(self.subst(bound, params, args)));
            }
            signature = Signature { type_params: new, ..self.instantiate(signature, renamed) };
        }
        self.map_signature(signature, &|ty| self.subst(ty, params, args))
    }
}
