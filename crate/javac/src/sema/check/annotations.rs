//! Annotations (JLS 9.6, 9.7). They are checked, but not written to class files: no program can read them.

use crate::sema::Sema;
use crate::sema::code::may_be_constant;
use crate::sema::scope::Env;
use crate::sema::symbols::{Class, Method, Origin, STRING, SourceClass};
use crate::sema::types::Ty;
use crate::source::Span;
use crate::syntax::ast::{self, Annotation, ExprKind, Member, Modifiers};
use crate::syntax::modifiers::Flags;
use crate::tree;

pub const OVERRIDE: &str = "java/lang/Override";
pub const SAFE_VARARGS: &str = "java/lang/SafeVarargs";
pub const FUNCTIONAL_INTERFACE: &str = "java/lang/FunctionalInterface";

fn has_default(element: &Method) -> bool {
    match element.origin {
        Origin::Source(decl, _) => decl.default.is_some(),
        // The library's class files hold no defaults, and this is its one annotation that has any.
        Origin::ClassFile { has_default, .. } => has_default || element.owner.name == "java/lang/Deprecated",
        Origin::Implicit => true,
    }
}

impl<'a> Sema<'a> {
    /// Where the annotation with this internal name is among `modifiers`, if it is.
    pub(super) fn find_annotation(&self, name: &str, modifiers: Modifiers<'a>, env: Env<'a>) -> Option<Span> {
        Some(modifiers.annotations.iter().find(|annotation| self.resolve_type(annotation.ty, env).is_class(name))?.span)
    }

    /// Checks the annotations on a class, on its members and on their parameters.
    pub(crate) fn check_member_annotations(&self, class: &'a Class<'a>) {
        let Some(&SourceClass { decl, body, .. }) = class.source.get() else { return };
        self.check_annotations(decl.modifiers, &[FUNCTIONAL_INTERFACE], body);
        decl.components.iter().for_each(|component| self.check_annotations(component.modifiers, &[OVERRIDE], body));
        for member in decl.members {
            match member {
                Member::Field(field) => self.check_annotations(field.modifiers, &[], body),
                Member::Method(method) => {
                    let allowed = [SAFE_VARARGS, OVERRIDE];
                    self.check_annotations(
                        method.modifiers,
                        &allowed[..1 + usize::from(method.result.is_some())],
                        body,
                    );
                    method.params.iter().for_each(|param| self.check_annotations(param.modifiers, &[], body));
                }
                _ => {}
            }
        }
        class.member_classes.get().iter().for_each(|member| self.check_member_annotations(member.1));
    }

    /// `allowed` tells which of the annotations that the compiler understands may stand here.
    pub(crate) fn check_annotations(&self, modifiers: Modifiers<'a>, allowed: &[&str], env: Env<'a>) {
        let mut seen = Vec::new();
        for annotation in modifiers.annotations.iter().take_while(|_| self.spend(modifiers.annotations.len())) {
            let Some(class) = self.check_annotation(annotation, env).class() else { continue };
            if [OVERRIDE, SAFE_VARARGS, FUNCTIONAL_INTERFACE].contains(&class.name) && !allowed.contains(&class.name) {
                self.error(env, annotation.span, "annotation interface not applicable to this kind of declaration");
            } else if seen.contains(&class) && !self.is_repeatable(class) {
                self.error(
                    env,
                    annotation.span,
                    format!("{} is not a repeatable annotation interface", self.show_class(class)),
                );
            }
            seen.push(class);
        }
    }

    fn is_repeatable(&self, class: &'a Class<'a>) -> bool {
        let name = "java/lang/annotation/Repeatable";
        class
            .source
            .get()
            .is_some_and(|source| self.find_annotation(name, source.decl.modifiers, source.body).is_some())
    }

    fn check_annotation(&self, annotation: &Annotation<'a>, env: Env<'a>) -> Ty<'a> {
        let ty = self.resolve_type(annotation.ty, env);
        let name = self.show(ty);
        let Some(class) = ty.class().filter(|class| self.has_flag(class, Flags::ANNOTATION)) else {
            if !ty.is_error() {
                self.error(env, annotation.ty.span, format!("{name} is not an annotation interface"));
            }
            return Ty::Error;
        };
        let members = self.members(class);
        let mut given = Vec::new();
        for &(element, value) in annotation.elements.iter().take_while(|_| self.spend(annotation.elements.len())) {
            match members.methods_named(element.name) {
                [_, ..] if given.contains(&element.name) => {
                    self.error(
                        env,
                        element.span,
                        format!("duplicate element '{}' in annotation @{name}", element.name),
                    );
                }
                [method, ..] => self.check_element_value(value, self.signature(method).result, env),
                [] => self.report_not_found(
                    &format!("method {}()", element.name),
                    &format!("@interface {name}"),
                    "",
                    env,
                    element.span,
                ),
            }
            given.push(element.name);
        }
        let is_missing =
            |element: &&&Method| element.is_abstract() && !has_default(element) && !given.contains(&element.name);
        if let Some(missing) = members.methods.iter().find(is_missing) {
            self.error(
                env,
                annotation.span,
                format!("annotation @{name} is missing a value for the element '{}'", missing.name),
            );
        }
        ty
    }

    pub(super) fn check_element_value(&self, value: &'a ast::Expr<'a>, ty: Ty<'a>, env: Env<'a>) {
        let is_valid = match (value.kind, ty) {
            (ExprKind::ArrayInit(values), Ty::Array(element)) => {
                return values.iter().for_each(|value| self.check_element_value(value, *element, env));
            }
            (_, Ty::Array(element)) => return self.check_element_value(value, *element, env),
            (ExprKind::Annotation(nested), _) => self.is_same(self.check_annotation(nested, env), ty),
            (ExprKind::ArrayInit(_), _) => false,
            _ if !may_be_constant(value) && !matches!(value.kind, ExprKind::ClassLiteral(_)) => false,
            _ => {
                let typed = self.check(value, ty, env).expr;
                match &typed.unparenthesized().kind {
                    tree::ExprKind::Field { field, .. } => field.flags.has(Flags::ENUM),
                    kind => matches!(
                        kind,
                        tree::ExprKind::Constant(_) | tree::ExprKind::ClassLiteral(_) | tree::ExprKind::Error
                    ),
                }
            }
        };
        if !is_valid && !ty.is_error() {
            self.error(env, value.span, format!("element value must be a constant of type {}", self.show(ty)));
        }
    }

    /// Checks a method of an annotation interface.
    pub(super) fn check_element(&self, method: &'a Method<'a>, decl: &'a ast::MethodDecl<'a>, env: Env<'a>) {
        let result = self.signature(method).result;
        let is_allowed = match if let Ty::Array(element) = result { *element } else { result } {
            Ty::Class(class, _) => {
                matches!(class.name, STRING | "java/lang/Class")
                    || self.has_flag(class, Flags::ENUM | Flags::ANNOTATION)
            }
            other => other.is_primitive() || other.is_error(),
        };
        if let Some(param) = decl.params.first() {
            self.error(
                env,
                param.span,
                "elements in annotation interface declarations cannot declare formal parameters",
            );
        } else if !is_allowed {
            self.error(
                env,
                decl.result.map_or(decl.span, |tree| tree.span),
                "invalid type for annotation interface element",
            );
        } else if let Some(value) = decl.default {
            self.check_element_value(value, result, env);
        }
    }
}
