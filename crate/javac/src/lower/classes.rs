//! Classes: their members, their initialisers and their bridges.

use bytecode::opcode::INVOKESPECIAL;
use bytecode::{Access, EnclosingMethod};

use super::Lowering;
use super::captures::FrameKind;
use super::ir::{self, Block, Expr, ExprKind, Group, Param, Pos, Stmt, StmtKind};
use crate::source::Span;
use crate::syntax::modifiers::Flags;
use crate::tree::{self, Bridge, Class, ClassKind, LocalId, MethodType, Name, Nesting, Type};

pub fn field(flags: Flags, name: Name, ty: &Type) -> ir::Field {
    let (access, descriptor) = (Access(flags.access_flags()), ty.descriptor().into());
    ir::Field { field: bytecode::Field { access, name, descriptor, ..bytecode::Field::default() }, constant: None }
}

/// The type parameters that a class's signature declares, as type arguments: `<TK;TV;>`.
fn type_arguments(signature: &str) -> Option<String> {
    let (mut rest, mut arguments) = (signature.strip_prefix('<')?, String::from("<"));
    while !rest.starts_with('>') {
        let (name, bounds) = rest.split_at(rest.find(':')?);
        arguments.extend(["T", name, ";"]);
        let mut depth = 0;
        let end = bounds.bytes().zip(bounds.bytes().skip(1)).position(|(byte, next)| {
            depth += i32::from(byte == b'<') - i32::from(byte == b'>');
            depth == 0 && byte == b';' && next != b':'
        })?;
        rest = &bounds[end + 1..];
    }
    Some(arguments + ">")
}

/// The code that gives a class's fields their first values.
#[derive(Default)]
struct Initializers {
    of_class: Vec<Stmt>,
    of_instance: Vec<Stmt>,
}

impl Lowering<'_> {
    /// Lowers a class and those inside it. An anonymous one comes with the expression that creates it.
    pub(super) fn class(&mut self, class: &Class, creation: Option<&tree::New>) {
        let mut lowered = ir::Class {
            name: class.name.clone(),
            signature: class.signature.clone(),
            annotations: class.annotations.clone(),
            enclosing_method: self.enclosing_method(class),
            span: class.span,
            ..ir::Class::default()
        };
        if let Some(outer) = self.scopes.last_mut() {
            outer.nested.push(class.name.clone());
        }
        let this_signature = self.this_signature(class);
        self.begin_scope(class);
        self.scope().this_signature = this_signature;

        if matches!(class.kind, ClassKind::Enum) {
            lowered.methods = self.enum_methods(class);
        }
        let mut initializers = self.members(class, creation, &mut lowered);

        lowered.methods.extend(class.bridges.iter().map(|bridge| self.bridge(bridge, class.implicit_span())));
        self.add_record_members(class, &mut lowered);
        if self.scope().has_assertions {
            initializers.of_class.insert(0, self.initialize_assertions(&mut lowered));
        }
        if self.scopes.len() == 1 {
            self.finish_support();
        }

        let class_initializer = self.class_initializer(initializers.of_class);
        let scope = self.scopes.pop().unwrap_or_default();
        let held = scope.held.into_iter();
        lowered
            .fields
            .extend(held.map(|(local, name)| field(Flags::FINAL | Flags::SYNTHETIC, name, &self.own(local).ty)));
        lowered.methods.splice(..0, scope.accessors);
        lowered.methods.extend(scope.lambdas.into_iter().rev().chain(class_initializer));
        (lowered.nested, lowered.deciding) = (scope.nested, scope.deciding.into_iter().rev().collect());
        self.nest.lowered.push(lowered);
    }

    fn enclosing_method(&mut self, class: &Class) -> Option<EnclosingMethod> {
        let is_local = matches!(self.classes.info(&class.name).nesting, Nesting::Local { .. } | Nesting::Anonymous);
        is_local.then(|| EnclosingMethod {
            method: self.frames[self.root()].method.clone(),
            class: self.scope().name.clone(),
        })
    }

    /// The generic type of `this` in the class, which is about to be entered.
    fn this_signature(&mut self, class: &Class) -> Option<Name> {
        let (info, arguments) = (self.classes.info(&class.name), class.signature.as_deref().and_then(type_arguments));
        let outer =
            info.outer_instance.as_ref().and(self.scopes.last()).and_then(|outer| outer.this_signature.as_ref());
        let start = match (&info.nesting, outer) {
            (Nesting::Member { simple_name, .. }, Some(outer)) => {
                format!("{}.{simple_name}", outer.trim_end_matches(';'))
            }
            _ if outer.is_some() || arguments.is_some() => format!("L{}", class.name),
            _ => return None,
        };
        Some(format!("{start}{};", arguments.unwrap_or_default()).into())
    }

    fn members(&mut self, class: &Class, creation: Option<&tree::New>, lowered: &mut ir::Class) -> Initializers {
        let mut initializers = Initializers::default();
        // The index of each constructor that runs the instance initialisers, and the place for them in its body.
        let mut places = Vec::new();
        let mut add_constructor = |(method, place): (ir::Method, Option<usize>), methods: &mut Vec<ir::Method>| {
            places.extend(place.map(|place| (methods.len(), place)));
            methods.push(method);
        };
        if let Some(implicit) = self.implicit_constructor(class, creation) {
            add_constructor(self.constructor(class, &implicit, true), &mut lowered.methods);
        }
        let mut enum_constants = 0;
        for member in &class.members {
            match member {
                tree::Member::Class(member) => self.class(member, None),
                tree::Member::Method(method) if method.is_constructor() => {
                    add_constructor(self.constructor(class, method, false), &mut lowered.methods);
                }
                tree::Member::Method(method) => lowered.methods.push(self.method(method)),
                tree::Member::Initializer { is_static, body } => {
                    self.initializer(*is_static, &mut initializers, &mut |this| this.block(body).statement());
                }
                tree::Member::Field(declared) => {
                    self.declared_field(declared, enum_constants, lowered, &mut initializers);
                    enum_constants += usize::from(declared.flags.has(Flags::ENUM));
                }
            }
        }
        if matches!(class.kind, ClassKind::Enum) {
            initializers.of_class.insert(enum_constants, self.enum_values_field(lowered));
        }
        for (index, place) in places {
            let Some(body) = &mut lowered.methods[index].body else { continue };
            body.stmts.splice(place..place, initializers.of_instance.iter().cloned());
            if body.end == Pos::NONE {
                body.end = body.stmts.last().map_or(Pos::NONE, Stmt::end);
            }
        }
        initializers
    }

    fn initializer(&mut self, is_static: bool, all: &mut Initializers, lower: &mut dyn FnMut(&mut Self) -> Stmt) {
        self.begin_frame(if is_static { FrameKind::Static } else { FrameKind::Instance }, None, Type::Void);
        if is_static { &mut all.of_class } else { &mut all.of_instance }.push(lower(self));
        self.frames.pop();
    }

    /// Adds a field and its initialiser. `ordinal` counts the enum constants before it.
    fn declared_field(
        &mut self,
        declared: &tree::Field,
        ordinal: usize,
        class: &mut ir::Class,
        all: &mut Initializers,
    ) {
        let mut lowered = field(declared.flags, declared.name.clone(), &declared.ty);
        lowered.field.signature.clone_from(&declared.signature);
        lowered.constant.clone_from(&declared.constant);
        class.fields.push(lowered);
        let is_static = declared.flags.has(Flags::STATIC);
        match (&declared.init, &declared.constant) {
            (Some(init), Some(constant)) if is_static => self.check_constant(constant, init.span),
            (Some(init), _) => self.initializer(is_static, all, &mut |this| {
                let value = match &init.kind {
                    tree::ExprKind::New(new) if declared.flags.has(Flags::ENUM) => {
                        this.new_object(new, vec![Expr::string(&declared.name), Expr::int(ordinal as i32)], init.span)
                    }
                    _ => this.value_as(init, &declared.ty),
                };
                let variable =
                    Expr::field((!is_static).then(|| this.this()), &class.name, &declared.name, &declared.ty);
                variable.assign(value).statement(if is_static && !declared.flags.has(Flags::ENUM) {
                    Pos::of(declared.span)
                } else {
                    Pos::start_of(declared.span)
                })
            }),
            (None, _) => {}
        }
    }

    pub(super) fn class_initializer(&mut self, stmts: Vec<Stmt>) -> Option<ir::Method> {
        let (start, end) = (stmts.first()?.pos, stmts.last()?.end());
        let span = Span::new(start.0, start.0 + 1);
        let method = self.implicit_method(Flags::STATIC, "<clinit>", Vec::new(), &Type::Void, Vec::new(), span);
        Some(ir::Method { body: Some(Block { stmts, start, end }), ..method.in_group(Group::ClassInitializer) })
    }

    /// Starts on a method of the source: gives it without a body, and begins its frame.
    pub(super) fn begin_method(&mut self, method: &tree::Method, params: Vec<Param>, kind: FrameKind) -> ir::Method {
        let mut lowered =
            self.implicit_method(method.flags, &method.name, params, &method.result, Vec::new(), method.span);
        lowered.header.signature.clone_from(&method.signature);
        lowered.header.exceptions.clone_from(&method.thrown);
        lowered.header.annotation_default.clone_from(&method.default);
        self.begin_frame(kind, Some((method.name.clone(), lowered.header.descriptor.clone())), method.result.clone());
        for &param in &method.params {
            self.declare(param);
        }
        lowered
    }

    fn method(&mut self, method: &tree::Method) -> ir::Method {
        let kind = if method.flags.has(Flags::STATIC) { FrameKind::Static } else { FrameKind::Instance };
        let mut lowered = self.begin_method(method, method.params.iter().copied().map(Param::Declared).collect(), kind);
        lowered.body = method.body.as_ref().map(|body| self.block(body));
        self.frames.pop();
        lowered
    }

    /// A method of the current class that the source does not have.
    pub(super) fn implicit_method(
        &mut self,
        flags: Flags,
        name: &str,
        params: Vec<Param>,
        result: &Type,
        stmts: Vec<Stmt>,
        span: Span,
    ) -> ir::Method {
        let ty = MethodType {
            params: params.iter().map(|param| self.own(param.local()).ty).collect(),
            result: result.clone(),
        };
        let (access, descriptor) = (Access(flags.access_flags()), ty.descriptor().into());
        let header = bytecode::Method { access, name: name.into(), descriptor, ..bytecode::Method::default() };
        let (body, this_signature) = (Some(Block::implicit(stmts, Pos::of(span))), self.scope().this_signature.clone());
        ir::Method { header, group: Group::Declared, this_signature, params, body, span }
    }

    /// A method of the current class that returns `value`.
    pub(super) fn returning(
        &mut self,
        flags: Flags,
        name: &str,
        params: Vec<Param>,
        value: Expr,
        span: Span,
    ) -> ir::Method {
        let result = value.ty.clone();
        let stmt = if result == Type::Void { StmtKind::Expr(value) } else { StmtKind::Return(Some(value)) };
        self.implicit_method(flags, name, params, &result, vec![stmt.at(Pos::of(span))], span)
    }

    /// New variables of these types, named by `prefix` and their position.
    pub(super) fn numbered_locals(&mut self, prefix: &str, types: &[Type]) -> Vec<LocalId> {
        types.iter().enumerate().map(|(index, ty)| self.new_local(&format!("{prefix}{index}"), ty.clone())).collect()
    }

    fn bridge(&mut self, bridge: &Bridge, span: Span) -> ir::Method {
        let (target, pos, class) = (&bridge.target, Pos::of(span), self.scope().name.clone());
        let params = self.numbered_locals("x", &bridge.ty.params);
        let mut args = vec![ExprKind::This.typed(Type::Class(class.clone()), pos)];
        args.extend(params.iter().zip(&target.ty.params).map(|(&param, ty)| self.narrow(self.own(param), ty, pos)));
        let superclass = self.classes.info(&class).superclass.clone();
        let inherited_from =
            superclass.filter(|it| target.owner != class && self.classes.is_subclass(it, &target.owner));
        let site = inherited_from.clone().unwrap_or(class);
        let member = self.member_of(site, target.name.clone(), target.ty.descriptor().into());
        let opcode = if inherited_from.is_some() { INVOKESPECIAL } else { member.virtual_opcode() };
        let call =
            self.narrow(Expr::invoke(opcode, member, args, target.ty.result.clone(), pos), &bridge.ty.result, pos);
        let is_varargs =
            target.flags.has(Flags::VARARGS) && bridge.ty.params.last().is_some_and(|ty| ty.element().is_some());
        let flags = (target.flags & Flags::ACCESS) | Flags::BRIDGE | Flags::SYNTHETIC | Flags::VARARGS.when(is_varargs);
        let value = call.widened(&bridge.ty.result);
        let mut method =
            self.returning(flags, &target.name, params.into_iter().map(Param::Hidden).collect(), value, span);
        method.header.exceptions.clone_from(&bridge.thrown);
        method.in_group(Group::Bridge)
    }
}
