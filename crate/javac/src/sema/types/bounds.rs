//! Bounds of type variables, capture conversion, and least upper and greatest lower bounds.

use std::cell::Cell;

use super::Ty;
use super::subtype::ARRAY_SUPERTYPES;
use crate::sema::Sema;
use crate::sema::symbols::{Class, Lazy, OBJECT, TypeVar, force};

/// A least upper bound can be infinite, as that of `Integer` and `String` is. Arguments this deep become `?`.
const LUB_DEPTH: u32 = 2;

impl<'a> Sema<'a> {
    /// The upper bound of a type variable.
    pub(crate) fn upper(&self, var: &'a TypeVar<'a>) -> Ty<'a> {
        let bound = force(&var.upper, || self.resolve_bound(var)).unwrap_or_else(|| self.object());
        if var.wildcard.is_some() { self.known(bound) } else { bound }
    }

    /// The upper bound of a wildcard; any other type stays.
    pub(crate) fn wildcard_upper(&self, ty: Ty<'a>) -> Ty<'a> {
        match ty {
            Ty::Extends(bound) => *bound,
            Ty::Super(_) => self.object(),
            _ => ty,
        }
    }

    /// The first upper bound that is not itself a variable; any other type stays.
    pub(crate) fn skip_variables(&self, mut ty: Ty<'a>) -> Ty<'a> {
        while let Ty::Var(var) = ty.shallow() {
            ty = if self.spend(1) { self.upper(var) } else { Ty::Error };
        }
        ty.shallow()
    }

    /// A new variable that stands for an unknown type within `wildcard`.
    pub(crate) fn fresh_variable(&self, wildcard: Ty<'a>) -> &'a TypeVar<'a> {
        let lower = Cell::new(if let Ty::Super(bound) = wildcard { Some(*bound) } else { None });
        let upper = Cell::new(Lazy::Known(self.wildcard_upper(wildcard)));
        self.alloc(TypeVar { name: "capture", upper, lower, wildcard: Some(wildcard), ..TypeVar::default() })
    }

    /// Capture conversion (JLS 5.1.10).
    pub(crate) fn capture(&self, ty: Ty<'a>) -> Ty<'a> {
        let ty = ty.shallow();
        let Ty::Class(class, args) = ty else { return ty };
        if !ty.has_wildcard_args() {
            return ty;
        }
        let params = self.head(class).params;
        let fresh = |&arg: &Ty<'a>| if arg.is_wildcard() { Ty::Var(self.fresh_variable(arg)) } else { arg };
        let captured = self.slice(args.iter().map(fresh));
        for ((arg, new), param) in args.iter().zip(captured).zip(params) {
            if let (true, Ty::Var(var)) = (arg.is_wildcard(), new) {
                let declared = self.subst(self.upper(param), params, captured);
                let written = self.wildcard_upper(*arg);
                var.upper.set(Lazy::Known(self.glb(&[written, declared]).unwrap_or(written)));
            }
        }
        Ty::Class(class, captured)
    }

    /// A supertype without captured variables, as `var` declares it (JLS 4.10.5).
    pub(crate) fn project_upward(&self, ty: Ty<'a>) -> Ty<'a> {
        self.project(ty, &mut Vec::new())
    }

    fn project(&self, ty: Ty<'a>, open: &mut Vec<&'a TypeVar<'a>>) -> Ty<'a> {
        let has_capture = |ty| self.mentions(ty, &mut |part| matches!(part, Ty::Var(var) if var.wildcard.is_some()));
        let Some(_level) = self.descend().filter(|_| has_capture(ty)) else { return ty };
        match ty {
            Ty::Var(var) if open.contains(&var) => self.object(),
            Ty::Var(var) => {
                open.push(var);
                let bound = self.project(self.upper(var), open);
                open.pop();
                bound
            }
            Ty::Array(element) => self.array_of(self.project(*element, open)),
            Ty::Intersection(parts) => Ty::Intersection(self.slice(parts.iter().map(|&part| self.project(part, open)))),
            Ty::Class(class, args) => {
                let project_arg = |&arg: &Ty<'a>| {
                    let lower = match arg {
                        Ty::Var(var) | Ty::Super(&Ty::Var(var)) => var.lower.get().filter(|&low| !has_capture(low)),
                        _ => None,
                    };
                    match lower {
                        _ if !has_capture(arg) => arg,
                        Some(lower) => Ty::Super(self.alloc(lower)),
                        None => Ty::Extends(self.alloc(self.project(self.wildcard_upper(arg), open))),
                    }
                };
                Ty::Class(class, self.slice(args.iter().map(project_arg)))
            }
            _ => ty,
        }
    }

    /// The intersection of `parts`, with a class before any interface.
    fn intersection(&self, mut parts: Vec<Ty<'a>>) -> Ty<'a> {
        if let Some(index) = parts.iter().position(|&part| !self.is_interface_type(part)) {
            parts[..=index].rotate_right(1);
        }
        match parts[..] {
            [] => self.object(),
            [only] => only,
            _ => Ty::Intersection(self.slice(parts)),
        }
    }

    pub(crate) fn is_interface_type(&self, ty: Ty<'a>) -> bool {
        ty.class().is_some_and(|class| self.is_interface(class))
    }

    /// The greatest lower bound; `None` if that would need two unrelated classes.
    pub(crate) fn glb(&self, types: &[Ty<'a>]) -> Option<Ty<'a>> {
        let implies = |a: Ty<'a>, b: Ty<'a>| self.is_proper(a) && self.is_proper(b) && self.subtype_plainly(a, b);
        let extends = |a: Ty<'a>, b: Ty<'a>| b.class().is_some_and(|class| self.as_super(a, class).is_some());
        let mut parts: Vec<Ty<'a>> = Vec::new();
        for ty in types.iter().map(|ty| ty.shallow()) {
            for &part in if let Ty::Intersection(parts) = ty { parts } else { std::slice::from_ref(&ty) } {
                if part.is_class(OBJECT) || parts.iter().any(|&kept| implies(kept, part)) {
                    continue;
                }
                parts.retain(|&kept| !implies(part, kept));
                if !parts.iter().any(|&kept| extends(kept, part)) {
                    parts.retain(|&kept| !extends(part, kept));
                    parts.push(part);
                }
            }
        }
        let is_class = |part: &&Ty<'a>| matches!(part, Ty::Class(..) | Ty::Array(_)) && !self.is_interface_type(**part);
        (parts.iter().filter(is_class).count() < 2).then(|| self.intersection(parts))
    }

    /// The least upper bound of reference types (JLS 4.10.4).
    pub(crate) fn lub(&self, types: &[Ty<'a>]) -> Ty<'a> {
        self.lub_at(types, 0)
    }

    fn lub_at(&self, types: &[Ty<'a>], depth: u32) -> Ty<'a> {
        let Some(_level) = self.descend() else { return Ty::Error };
        let types: Vec<Ty<'a>> = types.iter().map(|ty| ty.shallow()).filter(|&ty| ty != Ty::Null).collect();
        let Some(&first) = types.first() else { return Ty::Null };
        if types.contains(&Ty::Error) {
            return Ty::Error;
        }
        if let Some(&top) = types.iter().find(|&&top| types.iter().all(|&ty| self.subtype_plainly(ty, top))) {
            return top;
        }
        let element = |&ty: &Ty<'a>| match self.skip_variables(ty) {
            Ty::Array(element) if !element.is_primitive() => Some(*element),
            _ => None,
        };
        if let Some(elements) = types.iter().map(element).collect::<Option<Vec<_>>>() {
            return self.array_of(self.lub_at(&elements, depth));
        }
        let mut shared = self.erased_supertypes(first);
        shared.retain(|class| types.iter().all(|&ty| self.as_super(ty, class).is_some()));
        let is_least = |class| !shared.iter().any(|&other| other != class && self.is_subclass(other, class));
        let merge = |class| {
            let instances = types.iter().filter_map(|&ty| self.as_super(ty, class));
            instances.reduce(|a, b| self.merge_arguments(a, b, depth))
        };
        self.intersection(shared.iter().copied().filter(|class| is_least(*class)).filter_map(merge).collect())
    }

    /// The classes of all the supertypes of a type, its own included.
    pub(crate) fn erased_supertypes(&self, ty: Ty<'a>) -> Vec<&'a Class<'a>> {
        match self.skip_variables(ty) {
            Ty::Class(class, _) => {
                std::iter::once(class).chain(self.ancestors(class).iter().filter_map(|ty| ty.class())).collect()
            }
            Ty::Array(_) => ARRAY_SUPERTYPES.iter().map(|name| self.class(name)).collect(),
            Ty::Intersection(parts) => {
                let mut all = Vec::new();
                for class in parts.iter().flat_map(|&part| self.erased_supertypes(part)) {
                    if !all.contains(&class) {
                        all.push(class);
                    }
                }
                all
            }
            _ => Vec::new(),
        }
    }

    /// The least parameterization of one class that contains both.
    fn merge_arguments(&self, a: Ty<'a>, b: Ty<'a>, depth: u32) -> Ty<'a> {
        let Ty::Class(class, args) = a else { return a };
        let merge = |(&a, &b): (&Ty<'a>, &Ty<'a>)| match (a, b) {
            _ if self.is_identical(a, b) => a,
            (Ty::Super(low), other) | (other, Ty::Super(low)) if !matches!(other, Ty::Extends(_)) => {
                let other = if let Ty::Super(bound) = other { *bound } else { other };
                self.glb(&[*low, other]).map_or_else(|| self.unbounded(), |low| Ty::Super(self.alloc(low)))
            }
            _ if depth + 1 >= LUB_DEPTH => self.unbounded(),
            _ => {
                let deeper = depth + u32::from(self.is_recursive(class, a));
                Ty::Extends(self.alloc(self.lub_at(&[self.wildcard_upper(a), self.wildcard_upper(b)], deeper)))
            }
        };
        Ty::Class(class, self.slice(args.iter().zip(b.args()).map(merge)))
    }

    /// Whether a type argument of `class` has a supertype that mentions the argument's class again.
    fn is_recursive(&self, class: &'a Class<'a>, arg: Ty<'a>) -> bool {
        let arg = self.wildcard_upper(arg);
        let Some(own) = arg.class() else { return true };
        let again = |found: Ty<'a>| found.args().iter().any(|&ty| self.mentions(ty, &mut |t| t.class() == Some(own)));
        self.as_super(arg, class).is_some_and(again) || self.ancestors(own).iter().any(|&ancestor| again(ancestor))
    }
}
