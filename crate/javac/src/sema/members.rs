//! The fields, methods and constructors of a class from source, the implicit ones included.

use std::cell::{Cell, OnceCell};

use super::Sema;
use super::scope::Env;
use super::symbols::*;
use super::types::Ty;
use crate::syntax::ast::{ClassKind, Member, MethodDecl, VarDecl};
use crate::syntax::modifiers::Flags;

impl<'a> Sema<'a> {
    /// What a class declares itself.
    pub(super) fn members(&self, class: &'a Class<'a>) -> Members<'a> {
        self.head(class);
        let declare = || class.source.get().map(|source| self.declare_members(class, source)).unwrap_or_default();
        force(&class.members, declare).unwrap_or_default()
    }

    fn declare_members(&self, class: &'a Class<'a>, source: &SourceClass<'a>) -> Members<'a> {
        let SourceClass { decl, body, .. } = *source;
        self.visit(body, decl.span);
        let component = |decl| self.declare_field(decl, Flags::PRIVATE | Flags::FINAL, body);
        let components: Vec<_> = decl.components.iter().map(component).collect();
        let (mut fields, mut methods) = (components.clone(), Vec::new());
        for member in decl.members {
            match member {
                Member::Field(field) => {
                    let is_constant = self.is_interface(class) || field.modifiers.flags.has(Flags::ENUM);
                    let implied = (Flags::PUBLIC | Flags::STATIC | Flags::FINAL).when(is_constant);
                    fields.push(self.declare_field(field, implied, body));
                }
                Member::Method(method) => methods.push(self.declare_method(method, &components, body)),
                _ => {}
            }
        }
        self.add_implicit_methods(class, source, &components, &mut methods);
        let members = self.index_members(&fields, &methods, &components);
        self.check_duplicates(class, &members, body);
        members
    }

    fn declare_field(&self, decl: &'a VarDecl<'a>, implied: Flags, body: Env<'a>) -> &'a Field<'a> {
        self.check_field_modifiers(decl, body);
        let (owner, flags) = (body.class(), decl.modifiers.flags | implied);
        let env = self.enter_member(body, flags.has(Flags::STATIC));
        let ty = decl.ty.map_or(Ty::Class(owner, &[]), |tree| self.value_type(tree, env));
        let (name, constant) = (decl.name.name, Cell::default());
        self.alloc(Field { owner, name, flags, ty: OnceCell::from(ty), encoded: "", constant, decl: Some(decl) })
    }

    fn declare_method(&self, decl: &'a MethodDecl<'a>, components: &[&'a Field<'a>], body: Env<'a>) -> &'a Method<'a> {
        self.check_method_modifiers(decl, body);
        let (owner, mut flags) = (body.class(), decl.modifiers.flags);
        if self.is_interface(owner) {
            flags |= Flags::PUBLIC.when(!flags.has(Flags::PRIVATE))
                | Flags::ABSTRACT.when(!flags.has(Flags::PRIVATE | Flags::STATIC | Flags::DEFAULT));
        }
        if decl.result.is_none() {
            flags = if self.has_flag(owner, Flags::ENUM) { Flags::PRIVATE } else { flags & Flags::ACCESS };
        }
        let last = if decl.is_compact { components.last().and_then(|field| field.decl) } else { decl.params.last() };
        flags |= Flags::VARARGS.when(last.is_some_and(|param| param.is_varargs));
        let (type_params, env) =
            self.declare_type_params(decl.type_params, self.enter_member(body, flags.has(Flags::STATIC)));
        type_params.iter().for_each(|param| _ = self.upper(param));
        let params = match decl.is_compact {
            true => self.slice(components.iter().map(|field| self.field_type(field))),
            false => self
                .slice(decl.params.iter().map(|param| param.ty.map_or(Ty::Error, |tree| self.value_type(tree, env)))),
        };
        let result = decl.result.map_or(Ty::Void, |tree| self.resolve_type(tree, env));
        let thrown = self.slice(decl.throws.iter().map(|tree| self.value_type(tree, env)));
        let signature = OnceCell::from(Signature { type_params, params, result, thrown });
        let name = if decl.result.is_some() { decl.name.name } else { CONSTRUCTOR };
        self.alloc(Method { owner, name, flags, signature, origin: Origin::Source(decl, env) })
    }

    fn add_implicit_methods(
        &self,
        owner: &'a Class<'a>,
        source: &SourceClass<'a>,
        components: &[&'a Field<'a>],
        methods: &mut Vec<&'a Method<'a>>,
    ) {
        let has_constructor = methods.iter().any(|method| method.is_constructor());
        let access = self.head(owner).flags & Flags::ACCESS;
        let mut add = |name, flags, params: &[Ty<'a>], result| {
            let signature = Signature::plain(self.slice(params.iter().copied()), result);
            let is_it =
                |method: &&'a Method<'a>| method.name == name && self.same_erasure(self.signature(method), signature);
            // An enum may not replace its implicit methods: both stay, and are reported as duplicates.
            if source.decl.kind == ClassKind::Enum || !methods.iter().any(is_it) {
                let signature = OnceCell::from(signature);
                methods.push(self.alloc(Method { owner, name, flags, signature, origin: Origin::Implicit }));
            }
        };
        match source.decl.kind {
            ClassKind::Class | ClassKind::Implicit if !has_constructor => add(CONSTRUCTOR, access, &[], Ty::Void),
            ClassKind::Enum => {
                let (ty, flags) = (Ty::Class(owner, &[]), Flags::PUBLIC | Flags::STATIC);
                add("values", flags, &[], self.array_of(ty));
                add("valueOf", flags, &[self.string()], ty);
                if !has_constructor {
                    add(CONSTRUCTOR, Flags::PRIVATE, &[], Ty::Void);
                }
            }
            ClassKind::Record => {
                let types: Vec<_> = components.iter().map(|field| self.field_type(field)).collect();
                let is_varargs = source.decl.components.last().is_some_and(|component| component.is_varargs);
                add(CONSTRUCTOR, access | Flags::VARARGS.when(is_varargs), &types, Ty::Void);
                let flags = Flags::PUBLIC | Flags::FINAL;
                add("toString", flags, &[], self.string());
                add("hashCode", flags, &[], Ty::INT);
                add("equals", flags, &[self.object()], Ty::BOOLEAN);
                for (field, &ty) in components.iter().zip(&types).take_while(|_| self.spend(components.len() / 16)) {
                    add(field.name, Flags::PUBLIC, &[], ty);
                }
            }
            _ => {}
        }
    }

    fn check_duplicates(&self, class: &'a Class<'a>, members: &Members<'a>, env: Env<'a>) {
        let place = || self.show_kind_and_class(class);
        for field in members.fields.iter().filter(|&&field| members.field(field.name) != Some(field)) {
            let span = field.decl.map(|decl| decl.span).unwrap_or_default();
            self.error(env, span, format!("variable {} is already defined in {}", field.name, place()));
        }
        for &method in members.methods {
            let signature = self.signature(method);
            let mut earlier = members.methods_named(method.name).iter().take_while(|&&other| other != method);
            let Some(other) =
                earlier.find(|other| self.spend(1) && self.same_erasure(self.signature(other), signature))
            else {
                continue;
            };
            let (kind, shown) =
                (if method.is_constructor() { "constructor" } else { "method" }, self.show_method(method));
            let message = match self.same_parameters(self.signature(other), signature) {
                true => format!("{kind} {shown} is already defined in {}", place()),
                false => format!("name clash: {shown} and {} have the same erasure", self.show_method(other)),
            };
            if !signature.params.contains(&Ty::Error) {
                self.error(env, method.decl().or(other.decl()).map(|decl| decl.span).unwrap_or_default(), message);
            }
        }
    }
}
