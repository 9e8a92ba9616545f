//! Boxing, promotion, and which conversions assignments, calls and casts allow (JLS 5).

use super::Ty;
use crate::sema::Sema;
use crate::sema::symbols::{Class, THROWABLE};
use crate::syntax::ast::Prim;
use crate::syntax::modifiers::Flags;

const BOXES: [(Prim, &str); 8] = [
    (Prim::Boolean, "java/lang/Boolean"),
    (Prim::Byte, "java/lang/Byte"),
    (Prim::Short, "java/lang/Short"),
    (Prim::Char, "java/lang/Character"),
    (Prim::Int, "java/lang/Integer"),
    (Prim::Long, "java/lang/Long"),
    (Prim::Float, "java/lang/Float"),
    (Prim::Double, "java/lang/Double"),
];

/// Where a value meets a type. Each allows more than the one before.
#[derive(Copy, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Context {
    /// A call without boxing.
    Strict,
    /// A call with boxing.
    Loose,
    /// Also narrows constants.
    Assignment,
}

impl<'a> Sema<'a> {
    /// The box of a primitive type; any other type stays.
    pub(crate) fn boxed(&self, ty: Ty<'a>) -> Ty<'a> {
        if let Ty::Prim(prim) = ty { self.class_type(BOXES[prim as usize].1) } else { ty }
    }

    /// The primitive type that a type is or unboxes to.
    pub(crate) fn unboxed(&self, ty: Ty<'a>) -> Option<Prim> {
        match self.skip_variables(ty) {
            Ty::Prim(prim) => Some(prim),
            Ty::Class(class, []) => BOXES.iter().find(|row| row.1 == class.name).map(|row| row.0),
            Ty::Intersection(parts) => parts.iter().find_map(|&part| self.unboxed(part)),
            _ => None,
        }
    }

    /// Whether a value converts, and if so whether that is unchecked.
    pub(crate) fn convert(&self, from: Ty<'a>, to: Ty<'a>, context: Context) -> Option<bool> {
        let (from, to) = (from.shallow(), to.shallow());
        match (from, to) {
            (Ty::Void, _) if !to.is_error() => None,
            _ if from.is_primitive() == to.is_primitive() || from.is_error() || to.is_error() => {
                self.subtype_unchecked(from, to)
            }
            _ if context == Context::Strict => None,
            (Ty::Prim(_), _) => self.subtype_unchecked(self.boxed(from), to),
            (Ty::Infer(_), _) => self.subtype_unchecked(from, self.boxed(to)),
            _ => self.subtype_unchecked(Ty::Prim(self.unboxed(from)?), to),
        }
    }

    /// Whether a cast is allowed (JLS 5.5).
    pub(crate) fn is_castable(&self, from: Ty<'a>, to: Ty<'a>) -> bool {
        match (from, to) {
            (Ty::Error, _) | (_, Ty::Error) => true,
            (Ty::Void, _) | (_, Ty::Void) => false,
            (Ty::Prim(from), Ty::Prim(to)) => (from == Prim::Boolean) == (to == Prim::Boolean),
            (Ty::Prim(_), _) => self.convert(from, to, Context::Loose).is_some(),
            (_, Ty::Prim(_)) if self.unboxed(from).is_some() => self.convert(from, to, Context::Loose).is_some(),
            (_, Ty::Prim(_)) => self.is_subtype(self.boxed(to), self.skip_variables(from)),
            _ => self.may_overlap(from, to),
        }
    }

    /// Whether some object could have both reference types.
    fn may_overlap(&self, a: Ty<'a>, b: Ty<'a>) -> bool {
        let Some(_level) = self.descend() else { return true };
        match (self.skip_variables(a), self.skip_variables(b)) {
            (Ty::Null | Ty::Error, _) | (_, Ty::Null | Ty::Error) => true,
            (Ty::Intersection(parts), other) | (other, Ty::Intersection(parts)) => {
                parts.iter().all(|&part| self.may_overlap(part, other))
            }
            (Ty::Array(a), Ty::Array(b)) if a.is_primitive() || b.is_primitive() => a == b,
            (Ty::Array(a), Ty::Array(b)) => self.may_overlap(*a, *b),
            (array @ Ty::Array(_), other) | (other, array @ Ty::Array(_)) => self.is_subtype(array, other),
            (a @ Ty::Class(a_class, _), b @ Ty::Class(b_class, _)) => {
                let is_distinct = |(a, b): (Ty<'a>, Ty<'a>)| {
                    a.args().iter().zip(b.args()).any(|(&a, &b)| self.are_provably_distinct(a, b))
                };
                !self.are_disjoint(a_class, b_class) && !self.shared_instances(a, b).into_iter().any(is_distinct)
            }
            _ => false,
        }
    }

    /// Whether no class can be a subclass of both (JLS 5.1.6.1).
    fn are_disjoint(&self, a: &'a Class<'a>, b: &'a Class<'a>) -> bool {
        let Some(_level) = self.descend() else { return false };
        if self.is_subclass(a, b) || self.is_subclass(b, a) {
            return false;
        }
        let is_closed_to = |class, other| {
            self.has_flag(class, Flags::FINAL | Flags::ENUM)
                || (self.has_flag(class, Flags::SEALED)
                    && self
                        .permitted(class)
                        .iter()
                        .all(|sub| !self.is_subclass(class, sub) && self.are_disjoint(sub, other)))
        };
        !(self.is_interface(a) || self.is_interface(b)) || is_closed_to(a, b) || is_closed_to(b, a)
    }

    /// Whether two type arguments can never stand for the same type (JLS 4.5).
    fn are_provably_distinct(&self, a: Ty<'a>, b: Ty<'a>) -> bool {
        let is_open = |ty: Ty<'a>| ty.is_wildcard() || matches!(ty, Ty::Var(_));
        let limit = |ty| self.erasure(self.wildcard_upper(ty));
        match (a, b) {
            (Ty::Error, _) | (_, Ty::Error) => false,
            _ if is_open(a) && is_open(b) => !self.may_overlap(limit(a), limit(b)),
            (Ty::Super(lower), fixed) | (fixed, Ty::Super(lower)) => {
                !matches!(lower, Ty::Var(_)) && !self.is_subtype(self.erasure(*lower), self.erasure(fixed))
            }
            (open, fixed) | (fixed, open) if is_open(open) => !self.is_subtype(self.erasure(fixed), limit(open)),
            (Ty::Class(a_class, a_args), Ty::Class(b_class, b_args))
                if a_class == b_class && a_args.len() == b_args.len() =>
            {
                let has_variable = |ty| self.mentions(ty, &mut |part| matches!(part, Ty::Var(_)));
                match has_variable(a) || has_variable(b) {
                    true => a_args.iter().zip(b_args).any(|(&a, &b)| self.are_provably_distinct(a, b)),
                    false => !self.is_same(a, b),
                }
            }
            (Ty::Array(a), Ty::Array(b)) => self.are_provably_distinct(*a, *b),
            _ => a != b,
        }
    }

    /// Whether the type is fully known at run time (JLS 4.7).
    pub(crate) fn is_reifiable(&self, mut ty: Ty<'a>) -> bool {
        while let Ty::Array(element) = ty {
            ty = *element;
        }
        !matches!(ty, Ty::Var(_) | Ty::Intersection(_)) && ty.args().iter().all(|arg| arg.is_unbounded())
    }

    /// Whether a cast, which is known to be allowed, can be fully checked at run time.
    pub(crate) fn is_checked_cast(&self, from: Ty<'a>, to: Ty<'a>) -> bool {
        match (from, to) {
            _ if self.is_reifiable(to) || self.is_subtype(from, to) => true,
            (Ty::Array(from), Ty::Array(to)) => self.is_checked_cast(*from, *to),
            (_, Ty::Class(class, args)) => {
                // javac lets the arguments of outer classes pass if the class's own are all `?`.
                let own = args.get(self.head(class).outer_params..).unwrap_or_default();
                (!own.is_empty() && own.iter().all(|arg| arg.is_unbounded()))
                    || self.narrow_to(from, class).is_some_and(|found| self.is_subtype(found, to))
            }
            _ => false,
        }
    }

    pub(crate) fn is_throwable(&self, ty: Ty<'a>) -> bool {
        self.is_subtype(ty, self.class_type(THROWABLE))
    }

    pub(crate) fn is_checked_exception(&self, ty: Ty<'a>) -> bool {
        !["java/lang/RuntimeException", "java/lang/Error"].iter().any(|name| self.is_subtype(ty, self.class_type(name)))
    }
}
