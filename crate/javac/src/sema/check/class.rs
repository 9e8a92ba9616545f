//! Rules for a class as a whole (JLS 8.1, 9.1).

use super::annotations::FUNCTIONAL_INTERFACE;
use crate::sema::Sema;
use crate::sema::imports::is_implicit;
use crate::sema::scope::Env;
use crate::sema::symbols::{Class, Method, STRING, SourceClass};
use crate::sema::types::Ty;
use crate::syntax::ast::{ClassDecl, ClassKind};
use crate::syntax::modifiers::Flags;

impl<'a> Sema<'a> {
    pub(crate) fn check_class(&self, class: &'a Class<'a>, source: &SourceClass<'a>) {
        let SourceClass { decl, header: env, .. } = *source;

        self.check_supertypes(class, decl, env);
        self.check_permitted(class, decl, env);
        let head = self.head(class);
        let has_same_name =
            |outer: &'a Class<'a>| self.head(outer).simple_name == head.simple_name && !is_implicit(outer);
        if !head.simple_name.is_empty() && self.enclosing_classes(class).skip(1).any(has_same_name) {
            self.error(
                env,
                decl.span,
                format!("{} is already defined around this class", self.show_kind_and_class(class)),
            );
        }
        if !head.params.is_empty() && !self.has_broken_ancestor(class) && self.is_throwable(Ty::Class(class, &[])) {
            self.error(
                env,
                decl.superclass.map_or(decl.span, |tree| tree.span),
                "a generic class may not extend java.lang.Throwable",
            );
        }
        if let Some(span) = self.find_annotation(FUNCTIONAL_INTERFACE, decl.modifiers, source.body)
            && self.function_method(class).is_none()
        {
            let message = format!(
                "Unexpected @FunctionalInterface annotation\n  {} is not a functional interface",
                head.simple_name
            );
            self.error(env, span, message);
        }
        if !self.has_broken_ancestor(class) {
            self.check_implemented(class, decl, env);
            self.check_inherited(class, decl.span, env);
        }
    }

    /// Reports a compact file that cannot be run.
    pub(crate) fn check_has_main(&self, class: &'a Class<'a>, decl: &ClassDecl, env: Env<'a>) {
        let is_main = |method: &&'a Method<'a>| {
            let signature = self.signature(method);
            let takes_args = matches!(signature.params, [] | [Ty::Array(Ty::Class(Class { name: STRING, .. }, _))]);
            takes_args && signature.result == Ty::Void && !method.flags.has(Flags::PRIVATE)
        };
        let members = self.members(class);
        if !members.methods_named("main").iter().any(is_main) {
            let loose = members
                .fields
                .first()
                .map(|field| field.name)
                .or(members.methods.first().map(|method| method.name))
                .unwrap_or_default();
            let message =
                "compact source file does not have main method in the form of void main() or void main(String[] args)";
            let hint = format!("the file is compact because {loose} is outside any class; check the braces before it");
            self.error(env, decl.span, format!("{message}\n  {hint}"));
        }
    }

    pub(crate) fn check_class_modifiers(&self, class: &'a Class<'a>, decl: &ClassDecl, env: Env<'a>) {
        let head = self.head(class);
        let by_place = match head.outer {
            _ if head.is_local => Flags::NONE,
            None => Flags::PUBLIC,
            Some(outer) if self.is_interface(outer) => Flags::PUBLIC | Flags::STATIC,
            Some(_) => Flags::ACCESS | Flags::STATIC,
        };
        let sealing = (Flags::SEALED | Flags::NON_SEALED).when(!head.is_local);
        let by_kind = match decl.kind {
            ClassKind::Class => Flags::ABSTRACT | Flags::FINAL | sealing,
            ClassKind::Interface => Flags::ABSTRACT | sealing,
            ClassKind::Annotation => Flags::ABSTRACT,
            ClassKind::Record => Flags::FINAL,
            ClassKind::Enum | ClassKind::Implicit => Flags::NONE,
        };
        let conflicts = [(Flags::ABSTRACT, Flags::FINAL), (Flags::FINAL, sealing), (Flags::SEALED, Flags::NON_SEALED)];
        self.check_modifiers(decl.modifiers.flags, by_place | by_kind | Flags::STRICTFP, &conflicts, env, decl.span);
    }

    fn check_supertypes(&self, class: &'a Class<'a>, decl: &ClassDecl, env: Env<'a>) {
        let head = self.head(class);
        let mut has_sealed_parent = false;
        for (index, parent) in self.supertypes(class).iter().enumerate() {
            let Some(parent) = parent.class().filter(|_| !(index == 0 && head.flags.has(Flags::ENUM | Flags::RECORD)))
            else {
                continue;
            };
            let tree = if index == 0 { decl.superclass } else { decl.interfaces.get(index - 1).copied() };
            let (span, name) = (tree.map_or(decl.span, |tree| tree.span), self.show_class(parent));
            has_sealed_parent |= self.has_flag(parent, Flags::SEALED);
            let message = match self.head(parent).flags {
                _ if matches!(parent.name, "java/lang/Enum" | "java/lang/Record") => {
                    format!("classes cannot directly extend {name}")
                }
                flags if !flags.has(Flags::SEALED) => continue,
                _ if head.is_local => "local and anonymous classes must not extend sealed classes".into(),
                _ if self.permitted(parent).contains(&class) => continue,
                _ => format!(
                    "class is not allowed to extend sealed class: {name} (as it is not listed in its 'permits' clause)"
                ),
            };
            return self.error(env, span, message);
        }
        if has_sealed_parent && !head.flags.has(Flags::FINAL | Flags::SEALED | Flags::NON_SEALED | Flags::ENUM) {
            let or_final =
                if self.is_interface(class) { "sealed or non-sealed" } else { "sealed, non-sealed or final" };
            self.error(env, decl.span, format!("{or_final} modifiers expected"));
        } else if !has_sealed_parent && head.flags.has(Flags::NON_SEALED) && !self.has_broken_ancestor(class) {
            self.error(env, decl.span, "non-sealed modifier not allowed here: the class has no sealed supertypes");
        }
        let supertypes = self.supertypes(class);
        for (index, &a) in supertypes.iter().enumerate() {
            let mut pairs = supertypes[..index].iter().flat_map(|&b| self.shared_instances(a, b));
            if let Some((a, b)) = pairs.find(|&(a, b)| !self.is_same(a, b)) {
                self.error(env, decl.span, format!("cannot inherit both {} and {}", self.show(b), self.show(a)));
            }
        }
    }

    fn check_permitted(&self, class: &'a Class<'a>, decl: &'a ClassDecl<'a>, env: Env<'a>) {
        if !self.has_flag(class, Flags::SEALED) {
            if let Some(first) = decl.permits.first() {
                self.error(env, first.span, "invalid permits clause\n  (class is not sealed)");
            }
        } else if self.permitted(class).is_empty() && decl.permits.is_empty() {
            self.error(env, decl.span, "sealed class must have subclasses");
        }
        for (index, tree) in decl.permits.iter().enumerate() {
            let Some(subclass) = self.base_type(tree, env).class().filter(|class| !self.has_broken_ancestor(class))
            else {
                continue;
            };
            if !self.supertypes(subclass).iter().any(|parent| parent.class() == Some(class)) {
                let (subclass, class) = (self.show_class(subclass), self.show_class(class));
                self.error(
                    env,
                    tree.span,
                    format!("invalid permits clause\n  ({subclass} must extend {class} directly)"),
                );
            } else if self.spend(index / 16)
                && self.permitted(class).iter().take(index).any(|&earlier| earlier == subclass)
            {
                self.error(env, tree.span, "invalid permits clause\n  (must not contain duplicates)");
            }
        }
    }

    /// Reports a class that can have instances but lacks the code for a method.
    fn check_implemented(&self, class: &'a Class<'a>, decl: &ClassDecl, env: Env<'a>) {
        let flags = self.head(class).flags;
        if flags.has(Flags::ABSTRACT) {
            return;
        }
        let Some(method) = self.abstract_methods(class).first().copied().or_else(|| self.misimplemented(class)) else {
            return;
        };
        let name = self.show_class(class);
        // An enum may leave a method to the bodies of its constants.
        if decl.kind == ClassKind::Enum && !flags.has(Flags::FINAL) {
            let message = format!(
                "{name} is abstract; cannot be instantiated\n  this constant does not override {}",
                self.show_method(method)
            );
            let plain = decl.enum_constants().filter(|(_, new)| new.body.is_none());
            return plain.for_each(|(constant, _)| self.error(env, constant.span, message.clone()));
        }
        let params = self.show_all(self.signature_in(self.this_type(class), method).params);
        let (method, owner) = (method.name, self.show_class(method.owner));
        self.error(
            env,
            decl.span,
            format!("{name} is not abstract and does not override abstract method {method}({params}) in {owner}"),
        );
    }
}
