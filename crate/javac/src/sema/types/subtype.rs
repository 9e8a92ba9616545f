//! Subtyping and sameness (JLS 4.10). Where an inference variable is met, the question becomes a bound on it.

use super::{Relation, Ty};
use crate::sema::Sema;
use crate::sema::symbols::{Class, OBJECT, TypeVar};
use crate::syntax::ast::Prim;

/// The supertypes of every array, other than arrays.
pub const ARRAY_SUPERTYPES: [&str; 3] = [OBJECT, "java/io/Serializable", "java/lang/Cloneable"];

fn widens(from: Prim, to: Prim) -> bool {
    from == to || (from != Prim::Boolean && from < to && to != Prim::Char)
}

impl<'a> Sema<'a> {
    /// The supertype of `ty` that is an instance of `class`.
    pub(crate) fn as_super(&self, ty: Ty<'a>, class: &'a Class<'a>) -> Option<Ty<'a>> {
        match ty.shallow() {
            found @ Ty::Class(own, _) if own == class => Some(found),
            ty @ Ty::Class(own, _) => {
                let found = self.ancestors(own).iter().find(|ancestor| ancestor.class() == Some(class))?;
                Some(self.supertype_in(ty, *found))
            }
            Ty::Var(var) => self.descend().and_then(|_level| self.as_super(self.upper(var), class)),
            Ty::Intersection(parts) => parts.iter().find_map(|&part| self.as_super(part, class)),
            Ty::Array(_) if ARRAY_SUPERTYPES.contains(&class.name) => Some(Ty::Class(class, &[])),
            _ => None,
        }
    }

    /// A declared supertype of the class of `ty`, under the arguments of `ty`.
    pub(crate) fn supertype_in(&self, ty: Ty<'a>, declared: Ty<'a>) -> Ty<'a> {
        match ty {
            _ if self.is_raw(ty) => self.erasure(declared),
            Ty::Class(class, args) => self.subst(declared, self.head(class).params, args),
            _ => declared,
        }
    }

    /// Whether `class` is `ancestor`, extends it or implements it.
    pub(crate) fn is_subclass(&self, class: &'a Class<'a>, ancestor: &'a Class<'a>) -> bool {
        class == ancestor || self.ancestors(class).iter().any(|found| found.class() == Some(ancestor))
    }

    pub(crate) fn is_subtype(&self, sub: Ty<'a>, sup: Ty<'a>) -> bool {
        self.subtype(sub, sup, true)
    }

    /// Subtyping without capture conversion, which is safe while the bounds of captured variables are being made.
    pub(crate) fn subtype_plainly(&self, sub: Ty<'a>, sup: Ty<'a>) -> bool {
        self.subtype(sub, sup, false)
    }

    /// Only the outermost question captures, as in javac; otherwise one wildcard would get many different captures.
    fn subtype(&self, sub: Ty<'a>, sup: Ty<'a>, capture: bool) -> bool {
        let (sub, sup) = (sub.shallow(), sup.shallow());
        if sub == sup {
            return true;
        }
        let Some(_level) = self.descend() else { return true };
        match (sub, sup) {
            (Ty::Error, other) | (other, Ty::Error) => self.spoil(other),
            (Ty::Prim(from), Ty::Prim(to)) => widens(from, to),
            (Ty::Prim(_) | Ty::Void, _) | (_, Ty::Prim(_) | Ty::Void | Ty::Null) => false,
            (Ty::Null, _) => true,
            (_, Ty::Class(class, _)) if class.name == OBJECT => true,
            (Ty::Infer(var), _) => self.add_bound(var, Relation::Subtype, sup),
            (_, Ty::Infer(var)) => self.add_bound(var, Relation::Supertype, sub),
            (_, Ty::Intersection(parts)) => parts.iter().all(|&part| self.subtype(sub, part, capture)),
            (_, Ty::Var(var)) if var.lower.get().is_some_and(|low| self.attempt(|| self.subtype(sub, low, false))) => {
                true
            }
            (Ty::Var(var), _) => self.subtype(self.upper(var), sup, capture),
            (Ty::Intersection(parts), _) => parts.iter().any(|&part| self.attempt(|| self.subtype(part, sup, capture))),
            (Ty::Array(from), Ty::Array(to)) if from.is_primitive() => from == to,
            (Ty::Array(from), Ty::Array(to)) => self.subtype(*from, *to, false),
            (_, Ty::Class(class, [])) => self.as_super(sub, class).is_some(),
            (_, Ty::Class(class, wanted)) => {
                let sub = if capture { self.capture(sub) } else { sub };
                let args = self.as_super(sub, class).map_or(&[][..], Ty::args);
                let params = self.head(class).params;
                args.len() == wanted.len()
                    && (args.iter().zip(wanted).zip(params)).all(|((&arg, &to), param)| self.contains(to, arg, param))
            }
            _ => false,
        }
    }

    /// Whether the type argument `outer` contains `inner`, both given for `param`.
    fn contains(&self, outer: Ty<'a>, inner: Ty<'a>, param: &'a TypeVar<'a>) -> bool {
        match (outer, inner) {
            (Ty::Extends(bound), Ty::Extends(_) | Ty::Super(_)) => {
                let declared = || self.subtype(self.erasure(Ty::Var(param)), *bound, false);
                let is_implied = || self.is_proper(*bound) && declared();
                self.attempt(|| self.subtype(self.wildcard_upper(inner), *bound, false)) || is_implied()
            }
            (Ty::Extends(bound), _) => self.subtype(inner, *bound, false),
            (Ty::Super(bound), Ty::Super(lower)) => self.subtype(*bound, *lower, false),
            (Ty::Super(_), Ty::Extends(_)) => false,
            (Ty::Super(bound), _) => self.subtype(*bound, inner, false),
            _ => self.is_same(inner, outer),
        }
    }

    /// Subtyping, or else unchecked conversion from a raw type. Gives whether that was needed.
    pub(crate) fn subtype_unchecked(&self, sub: Ty<'a>, sup: Ty<'a>) -> Option<bool> {
        let (mut from, mut to) = (sub.shallow(), sup.shallow());
        while let (Ty::Array(from_element), Ty::Array(to_element)) = (from, to) {
            (from, to) = (from_element.shallow(), to_element.shallow());
        }
        if let Ty::Class(class, args @ [_, ..]) = to
            && self.as_super(from, class).is_some_and(|found| found.args().is_empty())
        {
            return Some(!args.iter().all(|arg| arg.is_unbounded()));
        }
        self.is_subtype(sub, sup).then_some(false)
    }

    pub(crate) fn is_same(&self, a: Ty<'a>, b: Ty<'a>) -> bool {
        self.compare(a, b, true)
    }

    /// Whether the types are already the same, with no inference.
    pub(crate) fn is_identical(&self, a: Ty<'a>, b: Ty<'a>) -> bool {
        self.compare(a, b, false)
    }

    pub(crate) fn all_identical(&self, a: &[Ty<'a>], b: &[Ty<'a>]) -> bool {
        a.len() == b.len() && a.iter().zip(b).all(|(&a, &b)| self.is_identical(a, b))
    }

    fn compare(&self, a: Ty<'a>, b: Ty<'a>, infer: bool) -> bool {
        let (a, b) = (a.shallow(), b.shallow());
        if a == b {
            return true;
        }
        let Some(_level) = self.descend() else { return true };
        let same_parts = || {
            let (a, b) = (a.parts(), b.parts());
            a.len() == b.len() && a.iter().zip(b).all(|(&a, &b)| self.compare(a, b, infer))
        };
        match (a, b) {
            (Ty::Error, other) | (other, Ty::Error) => infer && self.spoil(other),
            (Ty::Infer(var), other) | (other, Ty::Infer(var)) => {
                let is_reference = !other.is_wildcard() && !matches!(other, Ty::Prim(_) | Ty::Void | Ty::Null);
                infer && is_reference && self.add_bound(var, Relation::Same, other)
            }
            (Ty::Class(class, a), Ty::Class(other, b)) => {
                // `?` is the same as `? extends` the declared bound.
                let spells_out = |short: Ty<'a>, long: Ty<'a>, index: usize| {
                    let declared = || self.upper(self.head(class).params.get(index)?).class();
                    let is_declared = |bound: Ty<'a>| {
                        bound.class().is_some_and(|own| self.is_reifiable(bound) && Some(own) == declared())
                    };
                    short.is_unbounded() && matches!(long, Ty::Extends(bound) if is_declared(*bound))
                };
                let same_arg =
                    |(index, (&a, &b))| spells_out(a, b, index) || spells_out(b, a, index) || self.compare(a, b, infer);
                class == other && a.len() == b.len() && a.iter().zip(b).enumerate().all(same_arg)
            }
            (Ty::Array(_), Ty::Array(_)) | (Ty::Extends(_), Ty::Extends(_)) | (Ty::Super(_), Ty::Super(_)) => {
                same_parts()
            }
            (Ty::Intersection(a), Ty::Intersection(b)) => {
                a.len() == b.len() && a.iter().all(|&a| b.iter().any(|&b| self.attempt(|| self.compare(a, b, infer))))
            }
            _ => false,
        }
    }
}
