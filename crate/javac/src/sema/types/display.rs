//! Types and symbols as messages show them.

use super::{InferVar, Relation, Ty};
use crate::sema::Sema;
use crate::sema::symbols::{Class, Method};
use crate::syntax::modifiers::Flags;

/// Type arguments nested deeper than this are shown as dots.
const MAX_SHOWN_DEPTH: u32 = 5;

impl<'a> Sema<'a> {
    pub(crate) fn show(&self, ty: Ty<'a>) -> String {
        self.show_at(ty, 0)
    }

    pub(crate) fn show_all(&self, types: &[Ty<'a>]) -> String {
        self.show_joined(types, ",", 0)
    }

    fn show_joined(&self, types: &[Ty<'a>], separator: &str, depth: u32) -> String {
        types.iter().map(|&ty| self.show_at(ty, depth)).collect::<Vec<_>>().join(separator)
    }

    fn show_at(&self, ty: Ty<'a>, depth: u32) -> String {
        let part = |ty: &Ty<'a>| self.show_at(*ty, depth + 1);
        match ty.shallow() {
            _ if depth > MAX_SHOWN_DEPTH || !self.spend(1) => "...".into(),
            Ty::Error => "<any>".into(),
            Ty::Class(class, []) => self.show_class(class),
            Ty::Class(class, args) => match args.get(self.head(class).outer_params..) {
                Some(own @ [_, ..]) => format!("{}<{}>", self.show_class(class), self.show_joined(own, ",", depth + 1)),
                _ => self.show_class(class),
            },
            Ty::Array(element) => part(element) + "[]",
            Ty::Var(var) => var.wildcard.map_or(var.name.into(), |wildcard| format!("capture of {}", part(&wildcard))),
            wildcard if wildcard.is_unbounded() => "?".into(),
            Ty::Extends(bound) => format!("? extends {}", part(bound)),
            Ty::Super(bound) => format!("? super {}", part(bound)),
            Ty::Intersection(parts) => self.show_joined(parts, " & ", depth + 1),
            Ty::Infer(var) => var.param.name.into(),
            simple => self.erase(simple).to_string(),
        }
    }

    pub(crate) fn show_class(&self, class: &'a Class<'a>) -> String {
        let head = self.head(class);
        match self.supertypes(class).last() {
            Some(&parent) if head.is_local && head.simple_name.is_empty() => {
                format!("<anonymous {}>", self.show(parent))
            }
            _ if head.exists => head.simple_name.into(),
            _ => class.name.replace(['/', '$'], "."),
        }
    }

    /// `class`, `interface`, `enum` or `record`.
    pub(crate) fn kind_word(&self, class: &'a Class<'a>) -> &'static str {
        let words = [(Flags::INTERFACE, "interface"), (Flags::ENUM, "enum"), (Flags::RECORD, "record")];
        words.iter().find(|word| self.has_flag(class, word.0)).map_or("class", |word| word.1)
    }

    /// Such as `interface List`.
    pub(crate) fn show_kind_and_class(&self, class: &'a Class<'a>) -> String {
        format!("{} {}", self.kind_word(class), self.show_class(class))
    }

    /// A method's name; for a constructor, that of its class.
    pub(crate) fn show_name(&self, method: &'a Method<'a>) -> String {
        if method.is_constructor() { self.show_class(method.owner) } else { method.name.into() }
    }

    /// Such as `int,String...`.
    pub(crate) fn show_params(&self, method: &'a Method<'a>) -> String {
        let text = self.show_all(self.signature(method).params);
        text.strip_suffix("[]").filter(|_| method.flags.has(Flags::VARARGS)).map_or(text.clone(), |s| format!("{s}..."))
    }

    /// Such as `add(int,E)`.
    pub(crate) fn show_method(&self, method: &'a Method<'a>) -> String {
        format!("{}({})", self.show_name(method), self.show_params(method))
    }

    /// Such as `add(int,E) in List`.
    pub(crate) fn show_member(&self, method: &'a Method<'a>) -> String {
        format!("{} in {}", self.show_method(method), self.show_class(method.owner))
    }

    /// Says why no type fits an inference variable.
    pub(crate) fn show_conflict(&self, var: &'a InferVar<'a>) -> String {
        let mut text = format!("inference variable {} has incompatible bounds", var.param.name);
        let kinds = [(Relation::Same, "equal to"), (Relation::Subtype, "upper"), (Relation::Supertype, "lower")];
        for (relation, label) in kinds {
            let bounds = var.bounds_of(relation);
            if !bounds.is_empty() {
                text += &format!("\n  {label}: {}", self.show_all(&bounds));
            }
        }
        text
    }
}
