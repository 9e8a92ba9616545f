//! Constructors and the calls to them.
//!
//! Before its declared parameters a constructor takes an enum constant's name and ordinal, or an outer instance.
//! After them it takes the variables that a local class captures.

use bytecode::opcode::INVOKESPECIAL;

use super::Lowering;
use super::calls::null_checked;
use super::captures::FrameKind;
use super::ir::{self, Block, Expr, ExprKind, Member, Param, Pos, Stmt};
use crate::source::Span;
use crate::syntax::modifiers::Flags;
use crate::tree::{self, Callee, Class, ClassKind, ConstructorCall, Method, MethodType, Name, Nesting, Type};

/// The arguments of a call to a constructor, apart from those that its class decides.
struct Arguments<'t> {
    /// The name and ordinal, for an enum.
    leading: Vec<Expr>,
    /// The outer instance, where the source gives one.
    outer: Option<Expr>,
    declared: Vec<Expr>,
    /// The parameter types for `declared`.
    types: &'t [Type],
}

impl Lowering<'_> {
    /// The constructor of `class` and all its arguments.
    fn complete(&mut self, class: &Name, arguments: Arguments, span: Span) -> (Member, Vec<Expr>) {
        let Arguments { leading: mut args, outer, declared, types } = arguments;
        let mut params: Vec<_> = args.iter().map(|arg| arg.ty.clone()).collect();
        let info = self.classes.info(class);
        if let Some(outer_class) = &info.outer_instance {
            let is_member = matches!(info.nesting, Nesting::Member { .. });
            args.push(outer.unwrap_or_else(|| self.instance(outer_class, !is_member, span)));
            params.push(Type::Class(outer_class.clone()));
        }
        args.extend(declared);
        params.extend_from_slice(types);
        for &local in &*self.captures_of(class) {
            args.push(self.variable(local, span));
            params.push(self.own(local).ty);
        }
        (Member::method(class, "<init>", &MethodType { params, result: Type::Void }.descriptor()), args)
    }

    fn explicit_outer(&mut self, outer: Option<&tree::Expr>) -> Option<Expr> {
        outer.map(|outer| null_checked(self.typed_value(outer), Pos::of(outer.span)))
    }

    /// A `new` expression. `leading` is the name and ordinal of an enum constant.
    pub(super) fn new_object(&mut self, new: &tree::New, leading: Vec<Expr>, span: Span) -> Expr {
        let mut outer = self.explicit_outer(new.outer.as_ref());
        let mut declared = self.arguments(&new.callee, &new.args, Pos::of(span));
        let (mut class, mut types) = (&new.callee.method.owner, &new.callee.method.ty.params);
        let anonymous_params;
        if let Some(body) = &new.body {
            self.local_class(body, Some(new));
            anonymous_params = anonymous_parameters(new);
            declared.splice(..0, outer.take());
            (class, types) = (&body.name, &anonymous_params);
        }
        let (constructor, args) = self.complete(class, Arguments { leading, outer, declared, types }, span);
        ExprKind::New(Box::new(constructor), args).typed(Type::Class(class.clone()), Pos::of(span))
    }

    /// The constructor that the class has without declaring it, if any.
    pub(super) fn implicit_constructor(&mut self, class: &Class, creation: Option<&tree::New>) -> Option<Method> {
        let span = Span::new(class.span.caret, class.span.caret + 1);
        let mut constructor = Method {
            name: "<init>".into(),
            flags: self.classes.info(&class.name).flags & Flags::ACCESS,
            params: Vec::new(),
            result: Type::Void,
            thrown: Vec::new(),
            signature: None,
            is_compact: false,
            default: None,
            body: Some(tree::Block { stmts: Vec::new(), span }),
            span,
        };
        match (&class.kind, creation) {
            (ClassKind::Interface, _) => return None,
            (ClassKind::Record { .. }, _) => return self.canonical_constructor(class, constructor),
            _ if class.constructors().next().is_some() => return None,
            (ClassKind::Enum, _) => constructor.flags = Flags::PRIVATE,
            (_, Some(new)) => {
                constructor.params = self.numbered_locals("x", &anonymous_parameters(new));
                constructor.thrown.clone_from(&new.callee.thrown);
                let is_enum = self.classes.is_enum(&Type::Class(class.name.clone()));
                constructor.flags = Flags::PRIVATE.when(is_enum) | (new.callee.method.flags & Flags::VARARGS);
                let inherited = &new.callee.method;
                if let Some(declared) =
                    self.constructor_params.get(&(inherited.owner.clone(), inherited.ty.params.clone()))
                {
                    for (own, declared) in constructor.params.iter().rev().zip(declared.iter().rev()) {
                        self.locals[own.index()].name = self.locals[declared.index()].name.clone();
                    }
                }
                let mut args: Vec<_> = constructor.params.iter().map(|&param| self.mention(param, span)).collect();
                let outer = new.outer.is_some().then(|| args.remove(0));
                let call = ConstructorCall { outer, callee: Callee { is_varargs: false, ..new.callee.clone() }, args };
                let stmts = vec![tree::Stmt { kind: tree::StmtKind::ConstructorCall(Box::new(call)), span }];
                constructor.body = Some(tree::Block { stmts, span });
            }
            (_, None) => {}
        }
        Some(constructor)
    }

    /// The lowered constructor, and where in its body the instance initialisers go unless it calls `this(..)`.
    pub(super) fn constructor(
        &mut self,
        class: &Class,
        method: &Method,
        is_implicit: bool,
    ) -> (ir::Method, Option<usize>) {
        let info = self.classes.info(&class.name);
        let enum_types = [Type::string(), Type::Int];
        let enum_params = self.numbered_locals("$enum$", if info.flags.has(Flags::ENUM) { &enum_types } else { &[] });
        let mut params: Vec<_> = enum_params.iter().copied().map(Param::Hidden).collect();
        let outer = self.scope().outer;
        params.extend(outer.map(if info.flags.has(Flags::PRIVATE) { Param::Hidden } else { Param::Erased }));
        params.extend(method.params.iter().copied().map(Param::Declared));
        let captures = self.captures_of(&class.name);
        params.extend(captures.iter().copied().map(Param::Hidden));
        let mut lowered = self.begin_method(method, params, FrameKind::Prologue);
        let copies_super = info.nesting == Nesting::Anonymous && info.interfaces.is_empty();
        if method.signature.is_none() && !copies_super && (info.flags.has(Flags::ENUM) || !captures.is_empty()) {
            let params = method.params.iter().map(|&param| self.own(param).ty).collect();
            lowered.header.signature = Some(MethodType { params, result: Type::Void }.descriptor().into());
        }

        let body = method.body.as_ref().map_or(&[][..], |body| &body.stmts);
        let span = method.body.as_ref().map_or(method.span, |body| body.span);
        let (start, written) = (Span::new(span.start, span.start + 1), method.constructor_call());
        let delegates = written.is_some_and(|(_, call)| call.callee.method.owner == class.name);
        let mut stmts = Vec::new();
        for local in outer.iter().chain(&*captures).filter(|_| !delegates) {
            let name = self.scope().field_for(*local).cloned().unwrap_or_default();
            let value = self.own(*local);
            stmts.push(
                Expr::field(Some(self.this()), &class.name, &name, &value.ty).assign(value).statement(Pos::of(start)),
            );
        }
        let leading = enum_params.iter().map(|&param| self.own(param)).collect();
        let rest = match written {
            Some((index, call)) => {
                stmts.extend(self.statements(&body[..index]));
                stmts.push(self.constructor_call(call, leading, body[index].span));
                &body[index + 1..]
            }
            None => {
                stmts.extend(self.implicit_super(class, leading, start));
                body
            }
        };
        self.frame().kind = FrameKind::Constructor;
        let place = (!delegates).then_some(stmts.len());
        stmts.extend(self.statements(rest));
        if method.is_compact {
            stmts.extend(self.assign_components(class, method));
        }
        self.frames.pop();
        let end = if is_implicit { Pos::NONE } else { Pos::end_of(span) };
        lowered.body = Some(Block { stmts, start: Pos::of(start), end });
        (lowered, place)
    }

    fn implicit_super(&mut self, class: &Class, leading: Vec<Expr>, span: Span) -> Option<Stmt> {
        if let Some(callee) = &class.implicit_super {
            return Some(self.constructor_call(
                &ConstructorCall { outer: None, callee: callee.clone(), args: Vec::new() },
                leading,
                span,
            ));
        }
        let superclass = self.classes.info(&class.name).superclass.clone()?;
        Some(self.initialize(&superclass, Arguments { leading, outer: None, declared: Vec::new(), types: &[] }, span))
    }

    fn constructor_call(&mut self, call: &ConstructorCall, leading: Vec<Expr>, span: Span) -> Stmt {
        let method = &call.callee.method;
        let mut outer = self.explicit_outer(call.outer.as_ref());
        if method.owner == self.scope().name {
            outer = self.scope().outer.map(|local| self.own(local));
        }
        let declared = self.arguments(&call.callee, &call.args, Pos::of(span));
        self.initialize(&method.owner, Arguments { leading, outer, declared, types: &method.ty.params }, span)
    }

    /// Calls a constructor of `class` on `this`.
    fn initialize(&mut self, class: &Name, arguments: Arguments, span: Span) -> Stmt {
        let (constructor, mut args) = self.complete(class, arguments, span);
        args.insert(0, self.this());
        Expr::invoke(INVOKESPECIAL, constructor, args, Type::Void, Pos::of(span)).statement(Pos(span.start))
    }
}

/// What an anonymous class's constructor passes on to its superclass's.
fn anonymous_parameters(new: &tree::New) -> Vec<Type> {
    new.outer.iter().map(|outer| &outer.ty).chain(&new.callee.params).cloned().collect()
}
