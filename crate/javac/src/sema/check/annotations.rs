//! Annotations (JLS 9.6, 9.7). No program can read them, so class files get only what a later compilation needs: the
//! defaults of elements, and the annotations that govern an annotation interface.

use std::rc::Rc;

use bytecode::ElementValue;

use crate::sema::Sema;
use crate::sema::code::may_be_constant;
use crate::sema::scope::Env;
use crate::sema::symbols::{Class, Method, Origin, STRING, SourceClass};
use crate::sema::types::Ty;
use crate::source::Span;
use crate::syntax::ast::{self, Annotation, ClassKind, ExprKind, Member, Modifiers, VarDecl};
use crate::syntax::modifiers::Flags;
use crate::tree;

pub const OVERRIDE: &str = "java/lang/Override";
pub const SAFE_VARARGS: &str = "java/lang/SafeVarargs";
pub const FUNCTIONAL_INTERFACE: &str = "java/lang/FunctionalInterface";

const META_PACKAGE: &str = "java/lang/annotation";
const TARGET: &str = "Ljava/lang/annotation/Target;";
const REPEATABLE: &str = "Ljava/lang/annotation/Repeatable;";

/// A kind of declaration, as the constants of `ElementType` that let an annotation stand on it.
#[derive(Copy, Clone)]
pub struct Site(&'static [&'static str]);

impl Site {
    pub const LOCAL: Site = Site(&["LOCAL_VARIABLE"]);
    pub const PARAMETER: Site = Site(&["PARAMETER"]);
    const FIELD: Site = Site(&["FIELD"]);
    const METHOD: Site = Site(&["METHOD"]);
    const CONSTRUCTOR: Site = Site(&["CONSTRUCTOR"]);
    const COMPONENT: Site = Site(&["RECORD_COMPONENT", "FIELD", "METHOD", "PARAMETER"]);
    const CLASS: Site = Site(&["TYPE"]);
    const ANNOTATION: Site = Site(&["TYPE", "ANNOTATION_TYPE"]);

    /// Whether this `@Target` allows the declaration, which `has_type` unless it is `void` or `var`.
    fn is_among(self, target: &bytecode::Annotation, has_type: bool) -> bool {
        let [(_, ElementValue::Array(kinds))] = &target.elements[..] else { return true };
        kinds.iter().any(|kind| match kind {
            ElementValue::Enum { name, .. } => self.0.contains(&&**name) || (has_type && &**name == "TYPE_USE"),
            _ => true,
        })
    }
}

fn has_default(element: &Method) -> bool {
    match element.origin {
        Origin::Source(decl, _) => decl.default.is_some(),
        Origin::ClassFile { has_default, .. } => has_default,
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
        let site = if decl.kind == ClassKind::Annotation { Site::ANNOTATION } else { Site::CLASS };
        self.check_annotations(decl.modifiers, site, true, body);
        decl.components.iter().for_each(|component| self.check_variable_annotations(component, Site::COMPONENT, body));
        for member in decl.members {
            match member {
                Member::Field(field) => self.check_annotations(field.modifiers, Site::FIELD, true, body),
                Member::Method(method) => {
                    let site = if method.result.is_some() { Site::METHOD } else { Site::CONSTRUCTOR };
                    let is_void = method.result.is_some_and(|tree| matches!(tree.kind, ast::TypeKind::Void));
                    self.check_annotations(method.modifiers, site, !is_void, body);
                    method
                        .params
                        .iter()
                        .for_each(|param| self.check_variable_annotations(param, Site::PARAMETER, body));
                }
                _ => {}
            }
        }
        class.member_classes.get().iter().for_each(|member| self.check_member_annotations(member.1));
    }

    pub(crate) fn check_variable_annotations(&self, var: &VarDecl<'a>, site: Site, env: Env<'a>) {
        self.check_annotations(var.modifiers, site, var.ty.is_some(), env);
    }

    fn check_annotations(&self, modifiers: Modifiers<'a>, site: Site, has_type: bool, env: Env<'a>) {
        let mut seen = Vec::new();
        for annotation in modifiers.annotations.iter().take_while(|_| self.spend(modifiers.annotations.len())) {
            let Some((class, _)) = self.check_annotation(annotation, env) else { continue };
            let governing = self.meta_annotations(class);
            let find = |descriptor| governing.iter().find(|meta| &*meta.descriptor == descriptor);
            if find(TARGET).is_some_and(|target| !site.is_among(target, has_type)) {
                self.error(env, annotation.span, "annotation interface not applicable to this kind of declaration");
            } else if seen.contains(&class) && find(REPEATABLE).is_none() {
                self.error(
                    env,
                    annotation.span,
                    format!("{} is not a repeatable annotation interface", self.show_class(class)),
                );
            }
            seen.push(class);
        }
    }

    /// The annotations that govern the use of an annotation interface.
    pub(crate) fn meta_annotations(&self, class: &'a Class<'a>) -> Rc<[bytecode::Annotation]> {
        let known = self.meta_annotations.borrow().get(class).cloned();
        let (None, Some(source)) = (&known, class.source.get()) else { return known.unwrap_or_default() };
        let written = source.decl.modifiers.annotations.iter().filter(|_| source.decl.kind == ClassKind::Annotation);
        let checked = written.filter_map(|annotation| self.quietly(|| self.check_annotation(annotation, source.body)));
        let found: Rc<[_]> =
            checked.filter_map(|(class, value)| (class.package() == META_PACKAGE).then_some(value)).collect();
        self.meta_annotations.borrow_mut().insert(class, found.clone());
        found
    }

    /// Gives the annotation's interface, and its elements that are valid.
    fn check_annotation(
        &self,
        annotation: &Annotation<'a>,
        env: Env<'a>,
    ) -> Option<(&'a Class<'a>, bytecode::Annotation)> {
        let ty = self.resolve_type(annotation.ty, env);
        let name = self.show(ty);
        let Some(class) = ty.class().filter(|class| self.has_flag(class, Flags::ANNOTATION)) else {
            if !ty.is_error() {
                self.error(env, annotation.ty.span, format!("{name} is not an annotation interface"));
            }
            return None;
        };
        let members = self.members(class);
        let (mut given, mut elements) = (Vec::new(), Vec::new());
        for &(element, value) in annotation.elements.iter().take_while(|_| self.spend(annotation.elements.len())) {
            match members.methods_named(element.name) {
                [_, ..] if given.contains(&element.name) => {
                    self.error(
                        env,
                        element.span,
                        format!("duplicate element '{}' in annotation @{name}", element.name),
                    );
                }
                [method, ..] => {
                    let value = self.element_value(value, self.signature(method).result, env);
                    elements.extend(value.map(|value| (self.name(element.name), value)));
                }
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
        Some((class, bytecode::Annotation { descriptor: self.erase(ty).descriptor().into(), elements }))
    }

    /// Checks the value of an element of type `ty`.
    pub(crate) fn element_value(&self, value: &'a ast::Expr<'a>, ty: Ty<'a>, env: Env<'a>) -> Option<ElementValue> {
        let _level = self.descend()?;
        let found = match (value.kind, ty) {
            (_, Ty::Array(element)) => {
                let values = if let ExprKind::ArrayInit(values) = value.kind { values } else { &[value] };
                let valid = values.iter().filter_map(|value| self.element_value(value, *element, env));
                Some(ElementValue::Array(valid.collect()))
            }
            (ExprKind::Annotation(nested), _) => {
                let (class, nested) = self.check_annotation(nested, env)?;
                (ty.class() == Some(class)).then_some(ElementValue::Annotation(nested))
            }
            _ if !may_be_constant(value) && !matches!(value.kind, ExprKind::ClassLiteral(_)) => None,
            _ => match &self.check(value, ty, env).expr.unparenthesized().kind {
                tree::ExprKind::Error => return None,
                tree::ExprKind::Field { field, .. } if field.flags.has(Flags::ENUM) => {
                    Some(ElementValue::Enum { descriptor: field.ty.descriptor().into(), name: field.name.clone() })
                }
                tree::ExprKind::ClassLiteral(class) => Some(ElementValue::Class(class.descriptor().into())),
                tree::ExprKind::Constant(constant) => {
                    let erased = self.erase(ty);
                    let tag = if ty.is_primitive() { erased.descriptor().as_bytes()[0] } else { b's' };
                    Some(ElementValue::Constant { tag, value: constant.converted(&erased).in_pool() })
                }
                _ => None,
            },
        };
        if found.is_none() && !ty.is_error() {
            self.error(env, value.span, format!("element value must be a constant of type {}", self.show(ty)));
        }
        found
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
        } else if Some(method.owner) == result.class() {
            self.error(env, decl.span, format!("type of element {} is cyclic", method.name));
        }
    }
}
