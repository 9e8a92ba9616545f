//! Annotations. They are checked, but not written to class files: no program can read them.

use crate::sema::Sema;
use crate::sema::scope::Env;
use crate::sema::symbols::{Class, Method, Origin};
use crate::source::Span;
use crate::syntax::ast::Annotation;
use crate::syntax::modifiers::Flags;

fn has_default(element: &Method) -> bool {
    match element.origin {
        Origin::Source(decl, _) => decl.default.is_some(),
        // The library's class files hold no defaults, and this is its one annotation that has any.
        Origin::ClassFile { has_default, .. } => has_default || element.owner.name == "java/lang/Deprecated",
        Origin::Implicit => true,
    }
}

impl<'a> Sema<'a> {
    /// Gives the internal name and the place of each annotation that exists.
    pub(crate) fn check_annotations(&self, annotations: &'a [Annotation<'a>], env: Env<'a>) -> Vec<(&'a str, Span)> {
        let check = |annotation: &'a Annotation<'a>| {
            let class = self.resolve_type(annotation.ty, env).class()?;
            self.check_elements(class, annotation, env);
            Some((class.name, annotation.span))
        };
        annotations.iter().filter_map(check).collect()
    }

    fn check_elements(&self, class: &'a Class<'a>, annotation: &Annotation<'a>, env: Env<'a>) {
        let name = self.show_class(class);
        if !self.has_flag(class, Flags::ANNOTATION) {
            return self.error(env, annotation.ty.span, format!("{name} is not an annotation interface"));
        }
        let members = self.members(class);
        for (element, _) in
            annotation.elements.iter().filter(|(element, _)| members.methods_named(element.name).is_empty())
        {
            self.report_not_found(
                &format!("method {}()", element.name),
                &format!("@interface {name}"),
                "",
                env,
                element.span,
            );
        }
        let is_given = |element: &Method| {
            self.spend(annotation.elements.len())
                && annotation.elements.iter().any(|given| given.0.name == element.name)
        };
        if let Some(missing) =
            members.methods.iter().find(|element| element.is_abstract() && !has_default(element) && !is_given(element))
        {
            self.error(
                env,
                annotation.span,
                format!("annotation @{name} is missing a default value for the element '{}'", missing.name),
            );
        }
    }
}
