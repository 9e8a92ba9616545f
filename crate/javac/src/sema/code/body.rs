//! The bodies of classes: initialisers, methods and constructors.

use crate::sema::Sema;
use crate::sema::scope::{Entry, Env};
use crate::sema::symbols::{CONSTRUCTOR, Class, Field, Method, Origin, SourceClass};
use crate::sema::types::Ty;
use crate::source::Span;
use crate::syntax::ast::{self, ClassKind, Ident};
use crate::syntax::modifiers::Flags;
use crate::tree::{self, Block, Callee, Member, Stmt, StmtKind};

/// The index and the parts of the `this(..)` or `super(..)` in a constructor's body.
pub fn explicit_call<'a>(body: ast::Block<'a>) -> Option<(usize, bool, &'a ast::Call<'a>)> {
    body.stmts.iter().enumerate().find_map(|(index, stmt)| match stmt.kind {
        ast::StmtKind::Expr(&ast::Expr { kind: ast::ExprKind::ConstructorCall { is_super, call }, .. }) => {
            Some((index, is_super, call))
        }
        _ => None,
    })
}

impl<'a> Sema<'a> {
    /// Checks a class from source and attributes all its code.
    pub(crate) fn class_tree(&self, class: &'a Class<'a>) -> tree::Class {
        let source = class.source.get().expect("only a class from source has a tree");
        let SourceClass { decl, body, .. } = *source;
        self.visit(body, decl.span);
        self.check_class(class, source);
        let declared = self.members(class);
        // In order, so that a long chain of constants is not followed backwards from its first use.
        declared.fields.iter().for_each(|field| _ = self.field_constant(field));
        let mut fields = declared.fields[declared.components.len()..].iter();
        let mut methods = declared.methods.iter();
        let mut implicit_super = None;
        if declared.methods_named(CONSTRUCTOR).iter().any(|method| method.decl().is_none()) {
            implicit_super = self.implicit_super(decl.span, body);
        }
        let mut members = Vec::new();
        for member in decl.members {
            members.extend(match *member {
                ast::Member::Field(_) => fields.next().and_then(|field| self.field_tree(field)).map(Member::Field),
                ast::Member::Method(_) => {
                    methods.next().and_then(|method| self.method_tree(method, &mut implicit_super)).map(Member::Method)
                }
                ast::Member::Initializer { is_static, body: block } => {
                    let env = self.enter(
                        self.enter_member(body, is_static),
                        Entry::Initializer { is_static, position: block.span.start },
                    );
                    Some(Member::Initializer { is_static, body: self.block(block, env) })
                }
                ast::Member::Class(nested) => {
                    let is_it = |member: &&'a Class<'a>| {
                        member.source.get().is_some_and(|source| std::ptr::eq(source.decl, nested))
                    };
                    self.declared_member_class(class, nested.name.name)
                        .filter(is_it)
                        .map(|member| Member::Class(self.class_tree(member)))
                }
            });
            self.check_type_arguments();
        }
        self.check_type_arguments();
        if decl.kind == ClassKind::Implicit {
            self.check_has_main(class, decl, body);
        }
        tree::Class {
            name: self.name(class.name),
            kind: self.kind_tree(decl, declared.components),
            signature: self.class_signature(class),
            members,
            implicit_super,
            bridges: self.bridges(class),
            annotations: self.meta_annotations(class).to_vec(),
            file: body.file.id,
            span: decl.span,
        }
    }

    fn kind_tree(&self, decl: &ast::ClassDecl, fields: &[&'a Field<'a>]) -> tree::ClassKind {
        let component = |(field, decl): (&&'a Field<'a>, &ast::VarDecl)| {
            let ty = self.field_type(field);
            tree::Component {
                name: self.name(field.name),
                ty: self.erase(ty),
                signature: self.type_signature(ty),
                span: decl.span,
            }
        };
        match decl.kind {
            ClassKind::Class | ClassKind::Implicit => tree::ClassKind::Class,
            ClassKind::Interface | ClassKind::Annotation => tree::ClassKind::Interface,
            ClassKind::Enum => tree::ClassKind::Enum,
            ClassKind::Record => tree::ClassKind::Record {
                components: fields.iter().zip(decl.components).map(component).collect(),
                is_varargs: decl.components.last().is_some_and(|last| last.is_varargs),
            },
        }
    }

    /// Resolves the `super()` that is not written, where the class can have one.
    fn implicit_super(&self, span: Span, env: Env<'a>) -> Option<Callee> {
        let head = self.head(env.class());
        let superclass = self.superclass(env.class())?;
        if head.flags.has(Flags::ENUM | Flags::RECORD) || head.simple_name.is_empty() {
            return None;
        }
        let early = self.enter(env, Entry::Early);
        self.check_outer_instance(superclass.class()?, early, span);
        Some(self.chain_constructor(superclass, Ident { name: CONSTRUCTOR, span }, &[], Vec::new(), early)?.0)
    }

    /// The scope of the initialiser of a field in source.
    pub(super) fn initializer_scope(&self, field: &'a Field<'a>) -> Option<Env<'a>> {
        let (body, is_static) = (field.owner.source.get()?.body, field.flags.has(Flags::STATIC));
        Some(self.enter(
            self.enter_member(body, is_static),
            Entry::Initializer { is_static, position: field.decl?.span.caret },
        ))
    }

    fn field_tree(&self, field: &'a Field<'a>) -> Option<tree::Field> {
        let (decl, env, ty) = (field.decl?, self.initializer_scope(field)?, self.field_type(field));
        self.visit(env, decl.span);

        Some(tree::Field {
            name: self.name(field.name),
            flags: field.flags,
            ty: self.erase(ty),
            signature: self.type_signature(ty),
            init: decl.init.map(|init| self.check(init, ty, env).expr),
            constant: self.field_constant(field),
            span: decl.span,
        })
    }

    fn method_tree(&self, method: &'a Method<'a>, implicit_super: &mut Option<Callee>) -> Option<tree::Method> {
        let Origin::Source(decl, header) = method.origin else { return None };
        self.visit(header, decl.span);
        self.check_method(method, decl, header);
        let signature = self.signature(method);
        let mut env = self.enter(header, Entry::Method(method));
        let written = if decl.is_compact { method.owner.source.get()?.decl.components } else { decl.params };
        let declare = |(param, &ty): (&ast::VarDecl<'a>, &Ty<'a>)| {
            self.declare_local(param.name, ty, param.modifiers.flags.has(Flags::FINAL), &mut env).id
        };
        let params = written.iter().zip(signature.params).map(declare).collect();
        let body = decl.body.map(|body| match explicit_call(body).filter(|_| method.is_constructor()) {
            Some((index, is_super, call)) => self.constructor_body(body, index, is_super, call, env),
            None => {
                if method.is_constructor() {
                    *implicit_super = self.implicit_super(Span::new(body.span.start, body.span.start + 1), env);
                }
                self.block(body, env)
            }
        });
        Some(tree::Method {
            name: self.name(method.name),
            flags: method.flags,
            params,
            result: self.erase(signature.result),
            thrown: self.erased_names(signature.thrown),
            signature: self.method_signature(signature),
            is_compact: decl.is_compact,
            default: decl.default.and_then(|value| self.element_value(value, signature.result, header)).map(Box::new),
            body,
            span: decl.span,
        })
    }

    /// A body with `this(..)` or `super(..)` at `index`. Up to there the instance may not be used.
    fn constructor_body(
        &self,
        body: ast::Block<'a>,
        index: usize,
        is_super: bool,
        call: &'a ast::Call<'a>,
        env: Env<'a>,
    ) -> Block {
        let early = self.enter(env, Entry::Early);
        let mut inner = early;
        let mut stmts = self.stmts(&body.stmts[..index], &mut inner);
        let span = body.stmts[index].span;
        let call = self.constructor_call(is_super, call, span, inner);
        stmts.extend(call.map(|call| Stmt { kind: StmtKind::ConstructorCall(Box::new(call)), span }));
        stmts.extend(self.stmts(&body.stmts[index + 1..], &mut self.carry_over(inner, early, env)));
        Block { stmts, span: body.span }
    }
}
