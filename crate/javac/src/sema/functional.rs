//! Functional interfaces and their function types (JLS 9.8, 9.9).

use super::Sema;
use super::symbols::{Class, Method, OBJECT, Signature};
use super::types::Ty;
use crate::syntax::modifiers::Flags;
use crate::tree;

/// What a lambda or a method reference implements.
#[derive(Copy, Clone)]
pub struct FunctionType<'a> {
    /// The type that was asked for, which may be an intersection.
    pub target: Ty<'a>,
    /// The functional interface, without wildcards.
    pub interface: Ty<'a>,
    pub method: &'a Method<'a>,
    pub signature: Signature<'a>,
}

impl<'a> Sema<'a> {
    /// The abstract methods of an interface, other than the public ones of `Object`.
    fn function_candidates(&self, class: &'a Class<'a>) -> Vec<&'a Method<'a>> {
        let in_object = |method: &&'a Method<'a>| {
            let rivals = self.members(self.class(OBJECT)).methods_named(method.name).iter();
            let mut public = rivals.filter(|other| other.flags.has(Flags::PUBLIC));
            public.any(|other| self.same_erasure(self.signature(other), self.signature(method)))
        };
        self.abstract_methods(class).into_iter().filter(|method| !in_object(method)).collect()
    }

    /// The one abstract method, if the class is a functional interface.
    pub(super) fn function_method(&self, class: &'a Class<'a>) -> Option<&'a Method<'a>> {
        *class.function.get_or_init(|| {
            if !self.is_interface(class) || self.has_flag(class, Flags::ANNOTATION | Flags::SEALED) {
                return None;
            }
            if let [only] = self.function_candidates(class)[..] { Some(only) } else { None }
        })
    }

    /// The functional interface that `target` is, or that it intersects with marker interfaces.
    pub(super) fn functional_interface(&self, target: Ty<'a>) -> Option<Ty<'a>> {
        let is_functional = |ty: &Ty<'a>| ty.class().is_some_and(|class| self.function_method(class).is_some());
        let Ty::Intersection(parts) = target.shallow() else { return Some(target.shallow()).filter(is_functional) };
        let is_marker = |ty: &&Ty<'a>| {
            ty.is_class(OBJECT)
                || ty
                    .class()
                    .is_some_and(|class| self.is_interface(class) && self.function_candidates(class).is_empty())
        };
        let mut rest = parts.iter().filter(|part| !is_marker(part));
        rest.next().copied().filter(|first| is_functional(first) && rest.next().is_none())
    }

    /// The function type of `target`. `declared` has the parameter types of an explicitly typed lambda, which decide
    /// what wildcards stand for (JLS 18.5.3).
    pub(super) fn function_type(&self, target: Ty<'a>, declared: Option<&[Ty<'a>]>) -> Option<FunctionType<'a>> {
        let mut interface = self.functional_interface(target)?;
        let class = interface.class()?;
        let method = self.function_method(class)?;
        if interface.has_wildcard_args() {
            let params = self.head(class).params;
            let chosen = declared.filter(|declared| !declared.is_empty()).map(|declared| {
                let vars = self.fresh_unknowns(params);
                let wanted = self.signature_in(Ty::Class(class, vars), method).params;
                wanted.iter().zip(declared).for_each(|(&wanted, &given)| _ = self.is_same(wanted, given));
                vars
            });
            let ground = |(index, (&arg, &param)): (usize, (&Ty<'a>, _))| match (arg, chosen.map(|vars| vars[index])) {
                (_, Some(var)) if arg.is_wildcard() && self.is_proper(var) => self.known(var),
                (Ty::Extends(bound), _) if self.is_proper(*bound) && !self.mentions_any(self.upper(param), params) => {
                    self.glb(&[*bound, self.upper(param)]).unwrap_or(*bound)
                }
                (Ty::Extends(bound) | Ty::Super(bound), _) => *bound,
                _ => arg,
            };
            interface = Ty::Class(class, self.slice(interface.args().iter().zip(params).enumerate().map(ground)));
        }
        Some(FunctionType { target, interface, method, signature: self.signature_in(interface, method) })
    }

    /// Describes a function type, all of whose unknowns are resolved, for the typed tree.
    pub(super) fn functional_tree(&self, function: FunctionType<'a>) -> tree::Functional {
        let FunctionType { target, interface, method, signature } = function;
        let class = interface.class().unwrap_or(method.owner);
        let erased = self.erase_method(self.signature(method));
        let mut bridges = Vec::new();
        // An interface bridges what its own method overrides. Methods of unrelated superinterfaces are left.
        for ancestor in self.ancestors(class).iter().filter_map(|ty| ty.class()) {
            for other in self.members(ancestor).methods_named(method.name) {
                let ty = self.erase_method(self.signature(other));
                let is_same_function = other.is_abstract() && ty.params.len() == erased.params.len();
                if is_same_function
                    && !self.is_subclass(method.owner, ancestor)
                    && ty != erased
                    && !bridges.contains(&ty)
                {
                    bridges.push(ty);
                }
            }
        }
        let parts = if let Ty::Intersection(parts) = target.shallow() { parts } else { &[] };
        let markers: Vec<_> =
            parts.iter().copied().filter(|part| part.class() != Some(class) && !part.is_class(OBJECT)).collect();
        tree::Functional {
            interface: self.name(class.name),
            markers: self.erased_names(&markers),
            method: self.name(method.name),
            erased,
            instantiated: self.erase_method(signature),
            bridges,
            thrown: self.erased_names(signature.thrown),
        }
    }
}
