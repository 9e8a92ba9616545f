//! `new`: objects, anonymous classes and arrays.

use super::Typed;
use super::calls::Form;
use super::overload::{Applied, Request};
use super::poly::Arg;
use crate::sema::Sema;
use crate::sema::scope::{Crossed, Entry, Env};
use crate::sema::symbols::{CONSTRUCTOR, Class, Method, OBJECT, Origin, Signature};
use crate::sema::types::Ty;
use crate::source::Span;
use crate::syntax::ast::{self, Ident, TypeKind};
use crate::syntax::modifiers::Flags;
use crate::tree::{self, Callee, Expr, ExprKind};

/// What a `new` has besides its arguments.
pub struct Creation<'a> {
    outer: Option<Expr>,
    body: Option<&'a ast::ClassDecl<'a>>,
    is_enum_constant: bool,
    is_diamond: bool,
}

impl<'a> Sema<'a> {
    pub(super) fn new_object(&self, new: &'a ast::New<'a>, span: Span, env: Env<'a>) -> Arg<'a> {
        let outer = new.outer.map(|outer| self.expr(outer, env));
        let (site, is_diamond) = match new.ty {
            Some(tree) => self.created_type(tree, outer.as_ref(), env),
            None => (Ty::Class(env.class(), &[]), false),
        };
        let args = self.args(new.args, env);
        let name =
            Ident { name: CONSTRUCTOR, span: Span { caret: span.caret, ..new.ty.map_or(span, |tree| tree.span) } };
        let type_args = self.type_args(new.type_args, env);
        let request =
            Request { candidates: &[], name, site, receiver: Some(site), type_args, args: &args, is_diamond, env };
        let creation = Creation {
            outer: outer.map(|outer| outer.expr),
            body: new.body,
            is_enum_constant: new.ty.is_none(),
            is_diamond,
        };
        let applied = self.choose_constructor(&creation, request);
        self.invocation(applied.map(|applied| (applied, Form::New(creation))), args, span, env)
    }

    /// The type after `new`, and whether it has a diamond.
    fn created_type(&self, tree: &'a ast::TypeTree<'a>, outer: Option<&Typed<'a>>, env: Env<'a>) -> (Ty<'a>, bool) {
        let TypeKind::Named { name, args, .. } = tree.kind else { return (Ty::Error, false) };
        let base = match outer.map(|outer| (outer.ty, self.member_sources(outer.ty))) {
            None => self.base_type(tree, env),
            Some((outer, sources)) => match sources.iter().find_map(|class| self.member_class(class, name.name)) {
                Some(class) if self.head(class).has_outer_instance => {
                    self.check_class_access(class, env, name.span);
                    self.with_outer_arguments(class, Some(outer), args.is_some(), env)
                }
                Some(_) => self.reject(env, tree.span, "qualified new of static class").ty,
                None => sources.first().map_or(Ty::Error, |class| self.report_missing_member_class(class, name, env)),
            },
        };
        let ty = match (args, base) {
            (Some([]), Ty::Class(class, _)) if !self.head(class).own_params().is_empty() => return (base, true),
            (Some([]), Ty::Class(..)) => {
                self.reject(env, tree.span, format!("cannot use '<>' with non-generic class {}", self.show(base))).ty
            }
            (Some(args), _) => self.apply_arguments(base, args, tree.span, env),
            (None, _) => base,
        };
        let own_args = ty.class().and_then(|class| ty.args().get(self.head(class).outer_params..)).unwrap_or_default();
        if matches!(ty, Ty::Var(_)) || own_args.iter().any(|arg| arg.is_wildcard()) {
            let message =
                format!("unexpected type\n  required: class without wildcards\n  found:    {}", self.show(ty));
            return (self.reject(env, tree.span, message).ty, false);
        }
        (ty, false)
    }

    fn choose_constructor(&self, creation: &Creation<'a>, request: Request<'_, 'a>) -> Option<Applied<'a>> {
        let Request { site, name, env, .. } = request;
        let class = site.class()?;
        if !creation.is_enum_constant && !self.check_instantiable(class, creation.body.is_some(), env, name.span) {
            return None;
        }
        if creation.outer.is_none() {
            self.check_outer_instance(class, env, name.span);
        }
        if self.is_interface(class) {
            if let Some(first) = request.args.first() {
                self.error(env, first.span(), "anonymous class implements interface; cannot have arguments");
                return None;
            }
            let signature = Signature::plain(&[], Ty::Void).into();
            let implicit =
                Method { owner: class, name: CONSTRUCTOR, flags: Flags::PUBLIC, signature, origin: Origin::Implicit };
            return self.resolve_call(&Request { candidates: &[self.alloc(implicit)], ..request }, true);
        }
        let candidates = self.methods_named(class, CONSTRUCTOR);

        if creation.body.is_none() {
            return self.resolve_call(&Request { candidates, ..request }, true);
        }
        if !creation.is_enum_constant {
            self.check_extensible(class, env, name.span);
        }
        // An anonymous class calls the constructor as a subclass does.
        let opened = |&method: &&'a Method<'a>| match method.flags.has(Flags::PROTECTED) {
            true => self.alloc(Method {
                flags: method.flags | Flags::PUBLIC,
                signature: self.signature(method).into(),
                ..*method
            }),
            false => method,
        };
        self.resolve_call(&Request { candidates: self.slice(candidates.iter().map(opened)), ..request }, true)
    }

    /// Reports a class that `new` may not name, and gives whether it may.
    pub(super) fn check_instantiable(&self, class: &'a Class<'a>, has_body: bool, env: Env<'a>, span: Span) -> bool {
        let message = match self.head(class).flags {
            flags if flags.has(Flags::ENUM) => "enum classes must not be instantiated".into(),
            flags if flags.has(Flags::ABSTRACT) && !has_body => {
                format!("{} is abstract; cannot be instantiated", self.show_class(class))
            }
            _ => return true,
        };
        self.error(env, span, message);
        false
    }

    /// Reports an inner class that is created where no instance of its outer class is at hand.
    pub(super) fn check_outer_instance(&self, class: &'a Class<'a>, env: Env<'a>, span: Span) {
        let head = self.head(class);
        let declaration = |entry, crossed: Crossed| {
            matches!(entry, Entry::LocalClass(found) if found == class).then_some(crossed.is_static)
        };
        if head.is_local && !head.flags.has(Flags::STATIC) && self.search(env, declaration) == Some(true) {
            return self.error(
                env,
                span,
                format!("local class {} cannot be instantiated from a static context", head.simple_name),
            );
        }
        let Some(owner) = head.outer.filter(|_| head.has_outer_instance) else { return };
        let found = self.search(env, |entry, crossed| match entry {
            Entry::Class(around) if around == owner => Some((around, crossed)),
            Entry::Class(around) if !head.is_local && !crossed.is_early && self.is_subclass(around, owner) => {
                Some((around, crossed))
            }
            _ => None,
        });
        match found {
            Some((_, crossed)) if crossed.is_static => {
                let hint = format!("declare {} static, or create it with outer.new", self.show_kind_and_class(class));
                self.error(
                    env,
                    span,
                    format!("non-static variable this cannot be referenced from a static context\n  {hint}"),
                );
            }
            Some((around, crossed)) => _ = self.instance(around, crossed, &|| "variable this".into(), env, span),
            None => self.error(
                env,
                span,
                format!("an enclosing instance that contains {} is required", self.show_class(class)),
            ),
        }
    }

    pub(super) fn finish_creation(
        &self,
        creation: Creation<'a>,
        mut ty: Ty<'a>,
        mut callee: Callee,
        args: Vec<Expr>,
        span: Span,
        env: Env<'a>,
    ) -> Typed<'a> {
        let mut body = None;
        if let Some(decl) = creation.body {
            let mut supertypes = vec![ty];
            if self.is_interface_type(ty) {
                supertypes.insert(0, self.object());
                callee.method.site = self.erase(self.object());
                callee.method.owner = self.name(OBJECT);
            }
            let class = self.declare_in_code(decl, Some(self.slice(supertypes)), &mut { env });
            if creation.is_diamond {
                self.check_only_overrides(class, env);
            }
            let mut tree = self.class_tree(class);
            if creation.is_enum_constant {
                tree.span.caret = span.caret;
            }
            (ty, body) = (self.this_type(class), Some(tree));
        }
        self.typed(ExprKind::New(Box::new(tree::New { outer: creation.outer, callee, args, body })), ty, span)
    }

    pub(super) fn new_array(
        &self,
        tree: &'a ast::TypeTree<'a>,
        lengths: &[&'a ast::Expr<'a>],
        init: Option<&'a ast::Expr<'a>>,
        span: Span,
        env: Env<'a>,
    ) -> Typed<'a> {
        let ty = self.value_type(tree, env);
        if let Some(ast::ExprKind::ArrayInit(elements)) = init.map(|init| init.kind) {
            return self.array_literal(elements, ty, span, env);
        }
        self.check_array_creation(ty, env, span);
        let lengths = lengths.iter().map(|length| self.check(length, Ty::INT, env).expr).collect();
        self.typed(ExprKind::NewArray(lengths), ty, span)
    }

    pub(super) fn check_array_creation(&self, ty: Ty<'a>, env: Env<'a>, span: Span) {
        if !self.is_reifiable(ty) {
            self.error(env, span, "generic array creation");
        }
    }

    /// `{a, b}`, as a value of type `ty`.
    pub(super) fn array_literal(
        &self,
        elements: &[&'a ast::Expr<'a>],
        ty: Ty<'a>,
        span: Span,
        env: Env<'a>,
    ) -> Typed<'a> {
        let element = match ty {
            Ty::Array(element) => *element,
            Ty::Error => Ty::Error,
            _ => self.reject(env, span, format!("illegal initializer for {}", self.show(ty))).ty,
        };
        self.check_array_creation(element, env, span);
        let elements = elements.iter().map(|value| self.check(value, element, env).expr).collect();
        self.typed(ExprKind::ArrayLiteral(elements), ty, span)
    }
}
