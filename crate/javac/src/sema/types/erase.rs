//! Erasure, into generic types and into those of the typed tree, and the `Signature` attributes that outlive it.

use super::Ty;
use crate::sema::Sema;
use crate::sema::symbols::{Class, OBJECT, Signature, TypeVar};
use crate::syntax::ast::Prim;
use crate::tree::{MethodType, Name, Type};

fn primitive(prim: Prim) -> Type {
    match prim {
        Prim::Boolean => Type::Boolean,
        Prim::Byte => Type::Byte,
        Prim::Short => Type::Short,
        Prim::Char => Type::Char,
        Prim::Int => Type::Int,
        Prim::Long => Type::Long,
        Prim::Float => Type::Float,
        Prim::Double => Type::Double,
    }
}

impl<'a> Sema<'a> {
    pub(crate) fn erasure(&self, ty: Ty<'a>) -> Ty<'a> {
        let erase_part = |part| self.descend().map_or(Ty::Error, |_level| self.erasure(part));
        match ty.shallow() {
            Ty::Class(class, _) => Ty::Class(class, &[]),
            Ty::Array(element) if !element.is_primitive() => self.array_of(erase_part(*element)),
            Ty::Var(var) => erase_part(self.upper(var)),
            Ty::Intersection(parts) => erase_part(parts[0]),
            Ty::Extends(bound) => erase_part(*bound),
            Ty::Super(_) | Ty::Infer(_) => self.object(),
            other => other,
        }
    }

    pub(crate) fn erased_signature(&self, signature: Signature<'a>) -> Signature<'a> {
        Signature { type_params: &[], ..self.map_signature(signature, &|ty| self.erasure(ty)) }
    }

    /// The type in the typed tree.
    pub(crate) fn erase(&self, ty: Ty<'a>) -> Type {
        match self.erasure(ty) {
            Ty::Prim(prim) => primitive(prim),
            Ty::Void => Type::Void,
            Ty::Null => Type::Null,
            Ty::Class(class, _) => Type::Class(self.name(class.name)),
            Ty::Array(element) => self.erase(*element).array(),
            _ => Type::Class(self.name(OBJECT)),
        }
    }

    pub(crate) fn erase_method(&self, signature: Signature<'a>) -> MethodType {
        let params = signature.params.iter().map(|&param| self.erase(param)).collect();
        MethodType { params, result: self.erase(signature.result) }
    }

    /// The internal names of the erasures of class types.
    pub(crate) fn erased_names(&self, types: &[Ty<'a>]) -> Vec<Name> {
        types.iter().filter_map(|&ty| Some(self.name(self.erasure(ty).class()?.name))).collect()
    }

    fn is_generic(&self, ty: Ty<'a>) -> bool {
        self.mentions(ty, &mut |part| matches!(part, Ty::Var(_) | Ty::Class(_, [_, ..])))
    }

    /// Whether source code could spell the type.
    pub(crate) fn is_denotable(&self, ty: Ty<'a>) -> bool {
        !self.mentions(ty, &mut |part| match part {
            Ty::Var(var) => var.wildcard.is_some(),
            Ty::Class(class, _) => class.head.get().is_some_and(|head| head.is_local && head.simple_name.is_empty()),
            _ => matches!(part, Ty::Intersection(_)),
        })
    }

    /// The signature of a variable's type, if its descriptor does not say everything.
    pub(crate) fn type_signature(&self, ty: Ty<'a>) -> Option<Name> {
        (self.is_generic(ty) && self.is_denotable(ty)).then(|| {
            let mut text = String::new();
            self.write_type(ty, &mut text);
            text.into()
        })
    }

    pub(crate) fn class_signature(&self, class: &'a Class<'a>) -> Option<Name> {
        let (params, supertypes) = (self.head(class).own_params(), self.supertypes(class));
        (!params.is_empty() || supertypes.iter().any(|&ty| self.is_generic(ty))).then(|| {
            let mut text = self.type_params_text(params);
            supertypes.iter().for_each(|&ty| self.write_type(ty, &mut text));
            text.into()
        })
    }

    pub(crate) fn method_signature(&self, signature: Signature<'a>) -> Option<Name> {
        let Signature { type_params, params, result, thrown } = signature;
        let mut types = params.iter().chain(thrown).chain([&result]);
        (!type_params.is_empty() || types.any(|&ty| self.is_generic(ty))).then(|| {
            let mut text = self.type_params_text(type_params) + "(";
            params.iter().for_each(|&param| self.write_type(param, &mut text));
            text.push(')');
            self.write_type(result, &mut text);
            if thrown.iter().any(|ty| matches!(ty, Ty::Var(_))) {
                for &ty in thrown {
                    text.push('^');
                    self.write_type(ty, &mut text);
                }
            }
            text.into()
        })
    }

    fn type_params_text(&self, params: &[&'a TypeVar<'a>]) -> String {
        let mut text = String::new();
        for param in params {
            let upper = self.upper(param);
            let bounds = if let Ty::Intersection(parts) = upper { parts } else { std::slice::from_ref(&upper) };
            text.extend([param.name, if self.is_interface_type(bounds[0]) { ":" } else { "" }]);
            for &bound in bounds {
                text.push(':');
                self.write_type(bound, &mut text);
            }
        }
        if text.is_empty() { text } else { format!("<{text}>") }
    }

    fn write_type(&self, ty: Ty<'a>, text: &mut String) {
        let Some(_level) = self.descend() else { return };
        let mut prefixed = |prefix, part: &Ty<'a>| {
            text.push(prefix);
            self.write_type(*part, text);
        };
        match ty {
            Ty::Extends(_) if ty.is_unbounded() => text.push('*'),
            Ty::Extends(bound) => prefixed('+', bound),
            Ty::Super(bound) => prefixed('-', bound),
            Ty::Array(element) => prefixed('[', element),
            Ty::Var(var) if var.wildcard.is_none() => text.extend(["T", var.name, ";"]),
            Ty::Class(class, args) => {
                text.push('L');
                self.write_class(class, args, text);
                text.push(';');
            }
            _ => text.push_str(&self.erase(ty).descriptor()),
        }
    }

    fn write_class(&self, class: &'a Class<'a>, args: &[Ty<'a>], text: &mut String) {
        if args.is_empty() {
            return text.push_str(class.name);
        }
        let head = self.head(class);
        let (outer_args, own_args) = args.split_at(head.outer_params.min(args.len()));
        match head.outer {
            Some(outer) if !outer_args.is_empty() => {
                self.write_class(outer, outer_args, text);
                text.extend([".", class.name.get(outer.name.len() + 1..).unwrap_or(head.simple_name)]);
            }
            _ => text.push_str(class.name),
        }
        if !own_args.is_empty() {
            text.push('<');
            own_args.iter().for_each(|&arg| self.write_type(arg, text));
            text.push('>');
        }
    }
}
