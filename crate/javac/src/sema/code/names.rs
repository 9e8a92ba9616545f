//! Variables, fields, `this` and `super`, and what stands before a dot (JLS 6.5).

use super::Typed;
use crate::sema::Sema;
use crate::sema::scope::{Crossed, Entry, Env};
use crate::sema::symbols::{Class, Field, Local};
use crate::sema::type_names::TypeOrPackage;
use crate::sema::types::Ty;
use crate::source::Span;
use crate::syntax::ast::{self, ExprKind as Written, Ident};
use crate::syntax::modifiers::Flags;
use crate::tree::{Expr, ExprKind, FieldRef};

/// What stands before a dot or `::`.
pub enum Qualifier<'a> {
    Value(Typed<'a>),
    /// The instance, and the supertype in which to look.
    Super(Expr, Ty<'a>),
    Type(Ty<'a>),
    Package(&'a str),
}

/// What is done with a variable.
#[derive(Copy, Clone, PartialEq, Eq)]
pub enum Use {
    Read,
    Write,
    /// `+=`, `++` and the like.
    Update,
}

impl<'a> Sema<'a> {
    fn qualifier(&self, expr: &'a ast::Expr<'a>, env: Env<'a>) -> Qualifier<'a> {
        match expr.kind {
            Written::Name(_) | Written::Select(..) | Written::Super(_) | Written::Type(_) => {
                self.named_qualifier(expr, env)
            }
            _ => Qualifier::Value(self.expr(expr, env)),
        }
    }

    #[inline(never)]
    fn named_qualifier(&self, expr: &'a ast::Expr<'a>, env: Env<'a>) -> Qualifier<'a> {
        let Some(_levels) = self.descend_by(2) else { return Qualifier::Type(Ty::Error) };
        let static_name = |outer, name| match self.type_or_package(outer, name, env) {
            TypeOrPackage::Type(ty) => Qualifier::Type(ty),
            TypeOrPackage::Package(package) => Qualifier::Package(package),
        };
        match expr.kind {
            Written::Name(name) => {
                self.find_variable(name, Use::Read, env).map_or_else(|| static_name(None, name), Qualifier::Value)
            }
            Written::Select(target, name) => match self.qualifier(target, env) {
                Qualifier::Package(package) => static_name(Some(TypeOrPackage::Package(package)), name),
                Qualifier::Type(ty @ Ty::Class(class, _))
                    if self.find_field(class, name.name).is_none() && self.member_class(class, name.name).is_some() =>
                {
                    static_name(Some(TypeOrPackage::Type(ty)), name)
                }
                qualifier => Qualifier::Value(self.select(qualifier, name, Use::Read, expr.span, env)),
            },
            Written::Super(qualifier) => self.super_qualifier(qualifier, expr.span, env),
            Written::Type(tree) => Qualifier::Type(self.resolve_type(tree, env)),
            _ => Qualifier::Type(Ty::Error),
        }
    }

    /// The qualifier of a field or a method, which cannot be a package.
    pub(super) fn member_qualifier(&self, expr: &'a ast::Expr<'a>, env: Env<'a>) -> Qualifier<'a> {
        match (self.qualifier(expr, env), expr.kind) {
            (Qualifier::Package(_), Written::Name(name)) => {
                Qualifier::Type(self.report_missing_name("variable", name, env))
            }
            (Qualifier::Package(path), Written::Select(_, name)) => Qualifier::Type(self.report_missing_in_package(
                path.rsplit_once('/').map_or("", |split| split.0),
                name,
                env,
            )),
            (qualifier, _) => qualifier,
        }
    }

    /// The type in which to look for the member `name`, unless there is an error.
    pub(super) fn site_of(&self, qualifier: &Qualifier<'a>, name: Ident<'a>, env: Env<'a>) -> Option<Ty<'a>> {
        match *qualifier {
            Qualifier::Value(Typed { ty, .. }) | Qualifier::Super(_, ty) | Qualifier::Type(ty) => {
                match self.skip_variables(ty) {
                    Ty::Error => None,
                    Ty::Prim(_) | Ty::Void | Ty::Null => {
                        self.error(env, name.span, format!("{} cannot be dereferenced", self.show(ty)));
                        None
                    }
                    array @ Ty::Array(_) => Some(array),
                    _ => Some(ty),
                }
            }
            Qualifier::Package(_) => None,
        }
    }

    /// A name or a selection that must be a variable.
    pub(super) fn variable(&self, expr: &'a ast::Expr<'a>, usage: Use, env: Env<'a>) -> Typed<'a> {
        match expr.kind {
            Written::Name(name) => self.find_variable(name, usage, env).unwrap_or_else(|| {
                self.report_missing_variable(name, env);
                self.broken(expr.span)
            }),
            Written::Select(target @ ast::Expr { kind: Written::This(None), .. }, name)
                if self
                    .members(env.class())
                    .field(name.name)
                    .is_some_and(|field| self.may_assign_early(field, usage, env)) =>
            {
                self.select(Qualifier::Value(self.this_of(env.class(), target.span)), name, usage, expr.span, env)
            }
            Written::Select(target, name) => {
                self.select(self.member_qualifier(target, env), name, usage, expr.span, env)
            }
            _ => self.expr(expr, env),
        }
    }

    fn report_missing_variable(&self, name: Ident<'a>, env: Env<'a>) {
        for class in self.enclosing_classes(env.class()) {
            if let Some(field) = self.find_field(class, name.name) {
                return self.report_inaccessible(field.name, field.owner, field.flags, env, name.span);
            } else if self.has_broken_ancestor(class)
                || self.report_lacking_member(Ty::Class(class, &[]), name, None, env)
            {
                return;
            }
        }
        self.report_missing_name("variable", name, env);
    }

    /// A constructor may assign the fields of its own class before it calls `super(..)`, if they have no initialiser.
    fn may_assign_early(&self, field: &'a Field<'a>, usage: Use, env: Env<'a>) -> bool {
        let is_barrier = |entry: &Entry| matches!(entry, Entry::Lambda | Entry::Early);
        usage == Use::Write
            && field.owner == env.class()
            && field.decl.is_some_and(|decl| decl.init.is_none())
            && matches!(env.code_entries().find(is_barrier), Some(Entry::Early))
    }

    fn find_variable(&self, name: Ident<'a>, usage: Use, env: Env<'a>) -> Option<Typed<'a>> {
        let mut initializer = None;
        self.search(env, |entry, crossed| match entry {
            Entry::Local(local) if local.name == name.name => Some(self.local(local, crossed, usage, name.span, env)),
            Entry::Initializer { is_static, position } if !crossed.is_nested => {
                initializer = Some((is_static, position));
                None
            }
            Entry::Class(class) => {
                let field = self
                    .find_field(class, name.name)
                    .filter(|field| self.is_inherited(field.owner, field.flags, class))?;
                if let Some((is_static, position)) = initializer.filter(|_| !crossed.is_nested && field.owner == class)
                    && let Some(declared_at) = field.decl.map(|decl| decl.span.caret).filter(|&at| at >= position)
                    && usage != Use::Write
                    && is_static == field.flags.has(Flags::STATIC)
                {
                    let message = if declared_at == position {
                        "self-reference in initializer"
                    } else {
                        "illegal forward reference"
                    };
                    return Some(self.reject(env, name.span, message));
                }
                self.check_one_field(class, field, env, name.span);
                Some(self.own_field(class, field, crossed, usage, name.span, env))
            }
            Entry::File => {
                let imported = |by_name| {
                    self.static_sources(name.name, by_name, env).filter_map(|class| self.find_field(class, name.name))
                };
                let is_usable = |field: &&'a Field<'a>| {
                    field.flags.has(Flags::STATIC) && self.is_accessible(field.owner, field.flags, None, env)
                };
                let field = imported(true).chain(imported(false)).find(is_usable)?;
                Some(self.field(None, Ty::Class(field.owner, &[]), field, usage == Use::Read, name.span, env))
            }
            _ => None,
        })
    }

    fn local(&self, local: &'a Local<'a>, crossed: Crossed, usage: Use, span: Span, env: Env<'a>) -> Typed<'a> {
        let ty = local.ty.get();
        match local.constant.get().filter(|_| usage == Use::Read) {
            Some(value) => self.typed(ExprKind::Constant(self.constant(value)), ty, span),
            None if ty == Ty::Void => self.reject(env, span, "cannot use 'var' on self-referencing variable"),
            None if usage != Use::Read && local.is_fixed.get() => {
                self.error(env, span, format!("cannot assign a value to final variable {}", local.name));
                self.typed(ExprKind::Local(local.id), ty, span)
            }
            None => {
                if crossed.is_static {
                    self.report_static_context(&format!("variable {}", local.name), env, span);
                }
                self.typed(ExprKind::Local(local.id), if usage == Use::Read { self.capture(ty) } else { ty }, span)
            }
        }
    }

    /// A field of an enclosing class, named alone.
    fn own_field(
        &self,
        class: &'a Class<'a>,
        field: &'a Field<'a>,
        mut crossed: Crossed,
        usage: Use,
        span: Span,
        env: Env<'a>,
    ) -> Typed<'a> {
        let site = self.this_type(class);
        if field.flags.has(Flags::STATIC) {
            self.check_enum_static(field, env, span);
            let site = if class == env.class() { site } else { Ty::Class(field.owner, &[]) };
            return self.field(None, site, field, usage == Use::Read, span, env);
        }
        crossed.is_early = crossed.is_early && !self.may_assign_early(field, usage, env);
        let this = self.instance(class, crossed, &|| format!("variable {}", field.name), env, span);
        self.field(Some(this.expr), site, field, usage == Use::Read, span, env)
    }

    /// The constants of an enum are made before its static fields have values.
    fn check_enum_static(&self, field: &'a Field<'a>, env: Env<'a>, span: Span) {
        let is_constructing = |entry| match entry {
            Entry::Method(method) => method.is_constructor(),
            Entry::Initializer { is_static, .. } => !is_static,
            _ => false,
        };
        if self.has_flag(field.owner, Flags::ENUM)
            && self.is_subclass(env.class(), field.owner)
            && env.code_entries().any(is_constructing)
            && self.field_constant(field).is_none()
        {
            self.error(env, span, "illegal reference to static field from initializer");
        }
    }

    /// Reads a field. `may_fold` lets a constant variable stand for its value.
    pub(super) fn field(
        &self,
        receiver: Option<Expr>,
        site: Ty<'a>,
        field: &'a Field<'a>,
        may_fold: bool,
        span: Span,
        env: Env<'a>,
    ) -> Typed<'a> {
        let ty = self.field_type_in(site, field);
        let constant = self.field_constant(field);
        if let Some(value) = constant.as_ref().filter(|_| may_fold) {
            self.folded.borrow_mut().insert((env.file.id, span.start), self.name(field.owner.name));
            return self.typed(ExprKind::Constant(value.clone()), ty, span);
        }
        let field = Box::new(FieldRef {
            owner: self.name(field.owner.name),
            site: self.name(self.erased_site(site, field.owner).class().unwrap_or(field.owner).name),
            name: self.name(field.name),
            ty: self.erase(self.field_type(field)),
            flags: field.flags,
            constant,
        });
        self.typed(ExprKind::Field { receiver: receiver.map(Box::new), field }, ty, span).captured_if(may_fold, self)
    }

    fn select(&self, qualifier: Qualifier<'a>, name: Ident<'a>, usage: Use, span: Span, env: Env<'a>) -> Typed<'a> {
        let Some(site) = self.site_of(&qualifier, name, env) else { return self.broken(span) };
        let sources = self.member_sources(site);
        let Some(field) = sources.iter().find_map(|class| self.find_field(class, name.name)) else {
            return match qualifier {
                Qualifier::Value(array) if matches!(site, Ty::Array(_)) && name.name == "length" => match usage {
                    Use::Read => self.typed(ExprKind::Length(Box::new(array.expr)), Ty::INT, span),
                    _ => self.reject(env, span, "cannot assign a value to final variable length"),
                },
                _ => {
                    let is_excused = |class: &&'a Class<'a>| {
                        self.has_broken_ancestor(class) || self.report_lacking_member_class(class, name, env)
                    };
                    let hint = self.member_hint(site, name.name, false);
                    if !sources.iter().any(is_excused)
                        && (hint.contains("()") || !self.report_lacking_member(site, name, None, env))
                    {
                        self.report_not_found(
                            &format!("variable {}", name.name),
                            &self.location_in(site),
                            &hint,
                            env,
                            name.span,
                        );
                    }
                    self.broken(span)
                }
            };
        };
        self.check_one_field(sources[0], field, env, name.span);
        let is_super = matches!(qualifier, Qualifier::Super(..));
        if !self.is_accessible(field.owner, field.flags, (!is_super).then_some(site), env) {
            self.report_inaccessible(field.name, field.owner, field.flags, env, name.span);
        }
        let receiver = match qualifier {
            Qualifier::Value(value) => Some(self.receiver_for(value, field.owner)),
            Qualifier::Super(this, _) => Some(this),
            _ if field.flags.has(Flags::STATIC) => {
                self.check_enum_static(field, env, span);
                return self.field(None, site, field, usage == Use::Read, span, env);
            }
            _ => {
                self.report_static_context(&format!("variable {}", field.name), env, name.span);
                None
            }
        };
        self.field(receiver, site, field, false, span, env).captured_if(usage == Use::Read, self)
    }

    fn this_of(&self, class: &'a Class<'a>, span: Span) -> Typed<'a> {
        self.typed(ExprKind::This(self.name(class.name)), self.this_type(class), span)
    }

    /// The instance of an enclosing class, which is needed for `what`, such as `variable x`.
    pub(super) fn instance(
        &self,
        class: &'a Class<'a>,
        crossed: Crossed,
        what: &dyn Fn() -> String,
        env: Env<'a>,
        span: Span,
    ) -> Typed<'a> {
        if crossed.is_static {
            self.report_static_context(&what(), env, span);
        } else if crossed.is_early {
            let what = what();
            let name = what.split_once(' ').map_or("", |split| split.1);
            self.error(env, span, format!("cannot reference {name} before supertype constructor has been called"));
        }
        self.this_of(class, span)
    }

    /// `this` or `super` of `class`, which must be around the code.
    fn enclosing_instance(&self, class: &'a Class<'a>, keyword: &str, span: Span, env: Env<'a>) -> Typed<'a> {
        match self
            .search(env, |entry, crossed| matches!(entry, Entry::Class(around) if around == class).then_some(crossed))
        {
            Some(crossed) => self.instance(class, crossed, &|| format!("variable {keyword}"), env, span),
            None => self.reject(env, span, format!("not an enclosing class: {}", self.show_class(class))),
        }
    }

    pub(super) fn this(&self, qualifier: Option<&'a ast::TypeTree<'a>>, span: Span, env: Env<'a>) -> Typed<'a> {
        match qualifier.map_or(Ty::Class(env.class(), &[]), |tree| self.resolve_type(tree, env)) {
            Ty::Class(class, _) => self.enclosing_instance(class, "this", span, env),
            Ty::Error => self.broken(span),
            other => self.reject(env, span, format!("not an enclosing class: {}", self.show(other))),
        }
    }

    fn super_qualifier(&self, qualifier: Option<&'a ast::TypeTree<'a>>, span: Span, env: Env<'a>) -> Qualifier<'a> {
        let named = qualifier.map_or(Some(env.class()), |tree| self.resolve_type(tree, env).class());
        let interface = self.supertypes(env.class()).iter().skip(1).find(|interface| interface.class() == named);
        let (class, site) = match (named, interface) {
            (Some(named), Some(&interface)) => {
                let mut others = self.supertypes(env.class()).iter().filter_map(|ty| ty.class());
                if let Some(other) = others.find(|&other| other != named && self.is_subclass(other, named)) {
                    let (named, other) = (self.show_class(named), self.show_class(other));
                    self.error(
                        env,
                        span,
                        format!("bad type qualifier {named} in default super call\n  {other} extends it"),
                    );
                }
                (env.class(), interface)
            }
            (Some(class), None) if !self.is_interface(class) => (class, self.superclass(class).unwrap_or(Ty::Error)),
            _ => {
                return Qualifier::Value(self.reject(
                    env,
                    span,
                    "super needs an enclosing class or a direct superinterface",
                ));
            }
        };
        let this = self.enclosing_instance(class, "super", span, env);
        Qualifier::Super(this.expr, if this.ty.is_error() { Ty::Error } else { site })
    }
}

impl<'a> Typed<'a> {
    /// A variable's type is captured where its value is read, but not where it is assigned.
    fn captured_if(self, is_read: bool, sema: &Sema<'a>) -> Self {
        if is_read { Typed { ty: sema.capture(self.ty), ..self } } else { self }
    }
}
