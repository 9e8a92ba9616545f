//! Lambdas and method references, as calls that `LambdaMetafactory` links.

use bytecode::{HandleKind, MemberKind};

use super::calls::null_checked;
use super::captures::FrameKind;
use super::ir::{self, Bootstrap, BootstrapArgument, Expr, ExprKind, Group, Member, Param, Pos, StmtKind};
use super::{Lowering, package};
use crate::source::Span;
use crate::syntax::modifiers::Flags;
use crate::tree::{
    self, Callee, Functional, Lambda, LambdaBody, LocalId, MethodReference, MethodType, Nesting, ReferenceKind, Type,
};

/// The flags of `altMetafactory`.
const SERIALIZABLE: i32 = 1;
const HAS_MARKERS: i32 = 2;
const HAS_BRIDGES: i32 = 4;

/// A bootstrap method that gives a call site, and takes `parameters` after the usual three.
pub fn bootstrap_method(class: &str, name: &str, parameters: &str) -> Member {
    let usual = "Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/invoke/MethodType;";
    Member::method(class, name, &format!("({usual}{parameters})Ljava/lang/invoke/CallSite;"))
}

fn handle_kind(method: &Member, is_static: bool) -> HandleKind {
    match method.kind {
        _ if is_static => HandleKind::InvokeStatic,
        MemberKind::InterfaceMethod => HandleKind::InvokeInterface,
        _ => HandleKind::InvokeVirtual,
    }
}

impl Lowering<'_> {
    /// Whether the JVM lets the current class name the type.
    fn is_accessible(&mut self, ty: &Type) -> bool {
        match ty {
            Type::Array(element) => self.is_accessible(element),
            Type::Class(name) => {
                package(name) == package(&self.scope().name)
                    || self.classes.info(name).flags.has(Flags::PUBLIC | Flags::PROTECTED)
            }
            _ => true,
        }
    }

    /// The call site that makes an instance of the interface from the method and the captured values.
    fn function_object(
        &mut self,
        functional: &Functional,
        kind: HandleKind,
        method: Member,
        args: Vec<Expr>,
        pos: Pos,
    ) -> Expr {
        let method_type = |ty: &MethodType| BootstrapArgument::MethodType(ty.descriptor().into());
        let handle = BootstrapArgument::Handle(kind, method);
        let mut arguments = vec![method_type(&functional.erased), handle, method_type(&functional.instantiated)];
        const MARKER: &str = "java/io/Serializable";
        let mut interfaces = functional.markers.iter().chain([&functional.interface]);
        let is_serializable = interfaces.any(|name| self.classes.is_subclass(name, MARKER));
        let markers: Vec<_> = functional.markers.iter().filter(|name| &***name != MARKER).cloned().collect();
        let factory = "java/lang/invoke/LambdaMetafactory";
        let method = if is_serializable || !markers.is_empty() || !functional.bridges.is_empty() {
            let flags = SERIALIZABLE * i32::from(is_serializable) + HAS_MARKERS * i32::from(!markers.is_empty());
            arguments.push(BootstrapArgument::Int(flags + HAS_BRIDGES));
            arguments.extend((!markers.is_empty()).then_some(BootstrapArgument::Int(markers.len() as i32)));
            arguments.extend(markers.into_iter().map(BootstrapArgument::Class));
            arguments.push(BootstrapArgument::Int(functional.bridges.len() as i32));
            arguments.extend(functional.bridges.iter().map(method_type));
            bootstrap_method(factory, "altMetafactory", "[Ljava/lang/Object;")
        } else {
            let parameters =
                "Ljava/lang/invoke/MethodType;Ljava/lang/invoke/MethodHandle;Ljava/lang/invoke/MethodType;";
            bootstrap_method(factory, "metafactory", parameters)
        };
        let site = ExprKind::InvokeDynamic(Box::new(Bootstrap { method, arguments }), functional.method.clone(), args);
        site.typed(Type::Class(functional.interface.clone()), pos)
    }

    /// Moves the body into a method. `bound` is a variable of the body with the value to capture for it.
    pub(super) fn lambda(&mut self, lambda: &Lambda, bound: Option<(LocalId, Expr)>, span: Span) -> Expr {
        let result = &lambda.functional.instantiated.result;
        let (bound_local, bound_value) = bound.unzip();
        self.begin_frame(FrameKind::Lambda, None, result.clone());
        for &param in bound_local.iter().chain(&lambda.params) {
            self.declare(param);
        }
        let body = match &lambda.body {
            LambdaBody::Block(block) => self.block(block),
            LambdaBody::Expr(expr) => {
                let stmt = match result {
                    Type::Void => StmtKind::Expr(self.value(expr)),
                    _ => StmtKind::Return(Some(self.value_as(expr, result))),
                };
                let pos = Pos::start_of(expr.span);
                ir::Block { stmts: vec![stmt.at(pos)], start: pos, end: pos }
            }
        };
        let frame = self.frames.pop().expect("the lambda's frame was begun above");

        let root = &self.frames[self.root()];
        let origin = match &root.method {
            Some((name, _)) if &**name != "<init>" => name.clone(),
            _ => if root.kind == FrameKind::Static { "static" } else { "new" }.into(),
        };
        let name = format!("lambda${origin}${}", self.scope().lambdas.len());
        let flags = Flags::PRIVATE | Flags::SYNTHETIC | Flags::STATIC.when(!frame.uses_this);
        let params = bound_local.iter().chain(&frame.captures).chain(&lambda.params).copied().map(Param::Erased);
        let mut method = self.implicit_method(flags, &name, params.collect(), result, Vec::new(), span);
        method.header.exceptions.clone_from(&lambda.functional.thrown);
        method.body = Some(body);
        let class = self.scope().name.clone();
        let member = self.member_of(class, method.header.name.clone(), method.header.descriptor.clone());
        self.scope().lambdas.push(method.in_group(Group::Lambda));

        let this = frame.uses_this.then(|| self.this());
        let args =
            this.into_iter().chain(bound_value).chain(frame.captures.iter().map(|&local| self.variable(local, span)));
        let args = args.collect();
        self.function_object(&lambda.functional, handle_kind(&member, !frame.uses_this), member, args, Pos::of(span))
    }

    pub(super) fn method_reference(&mut self, reference: &MethodReference, span: Span) -> Expr {
        let receiver = match &reference.kind {
            ReferenceKind::Bound { receiver, is_super: false, .. } => {
                Some(null_checked(self.typed_value(receiver), Pos::of(receiver.span)))
            }
            _ => None,
        };
        let Some(callee) = self.directly_linked(reference) else {
            let bound = receiver.map(|value| (self.new_local("rec$", value.ty.clone()), value));
            let lambda = self.equivalent_lambda(reference, bound.as_ref().map(|bound| bound.0), span);
            return self.lambda(&lambda, bound, span);
        };
        let method = &callee.method;
        let member = self.member_of(method.owner.clone(), method.name.clone(), method.ty.descriptor().into());
        let kind = match reference.kind {
            ReferenceKind::New(_) => HandleKind::NewInvokeSpecial,
            _ => handle_kind(&member, method.flags.has(Flags::STATIC)),
        };
        self.function_object(&reference.functional, kind, member, receiver.into_iter().collect(), Pos::of(span))
    }

    /// The method, if a handle to it is all that the metafactory needs.
    fn directly_linked<'t>(&mut self, reference: &'t MethodReference) -> Option<&'t Callee> {
        let callee = match &reference.kind {
            ReferenceKind::NewArray(_) | ReferenceKind::Bound { is_super: true, .. } => return None,
            ReferenceKind::New(callee) => {
                let info = self.classes.info(&callee.method.owner);
                let has_hidden_parameters =
                    info.outer_instance.is_some() || matches!(info.nesting, Nesting::Local { .. });
                Some(callee).filter(|_| !has_hidden_parameters)?
            }
            ReferenceKind::Bound { callee, .. } | ReferenceKind::Unbound { callee, .. } => callee,
        };
        let method = &callee.method;
        let owner = Type::Class(method.owner.clone());
        let is_foreign = method.flags.has(Flags::PROTECTED) && package(&method.owner) != package(&self.scope().name);
        let is_array_clone = method.site.element().is_some() && &*method.name == "clone";
        // The erasure of an intersection can lack the bound that the method needs, and then only a cast gets it.
        let given = &reference.functional.instantiated.params;
        let receiver = (given.len() > method.ty.params.len()).then_some(&owner);
        let mut pairs = given.iter().zip(receiver.into_iter().chain(&method.ty.params));
        let needs_cast = pairs.any(|(given, taken)| {
            given.is_reference() && taken.is_reference() && !self.classes.is_subtype(given, taken)
        });
        (!callee.is_varargs && !is_foreign && !is_array_clone && !needs_cast && self.is_accessible(&owner))
            .then_some(callee)
    }

    /// The parameters of the lambda for a reference, with javac's names and types.
    fn reference_parameters(&mut self, reference: &MethodReference) -> Vec<LocalId> {
        let Functional { erased, instantiated, .. } = &reference.functional;
        let (callee, has_receiver) = match &reference.kind {
            ReferenceKind::NewArray(_) => return self.numbered_locals("x$", &instantiated.params),
            ReferenceKind::Unbound { callee, .. } => (callee, !callee.method.flags.has(Flags::STATIC)),
            ReferenceKind::Bound { callee, .. } | ReferenceKind::New(callee) => (callee, false),
        };
        let mut params: Vec<_> =
            has_receiver.then(|| self.new_local("rec$", erased.params[0].clone())).into_iter().collect();
        let element = callee.params.last().and_then(Type::element).filter(|_| callee.is_varargs);
        for (index, ty) in instantiated.params[params.len()..].iter().enumerate() {
            params.push(match element.filter(|_| index + 1 >= callee.params.len()) {
                Some(element) => {
                    let is_wider = self.classes.is_subtype(ty, element);
                    self.new_local(&format!("xva${index}"), if is_wider { element } else { ty }.clone())
                }
                None => self.new_local(&format!("x${index}"), ty.clone()),
            });
        }
        params
    }

    /// The lambda that does what the reference does. `bound` will hold the value of its receiver.
    fn equivalent_lambda(&mut self, reference: &MethodReference, bound: Option<LocalId>, span: Span) -> Lambda {
        let params = self.reference_parameters(reference);
        let typed = params.iter().zip(&reference.functional.instantiated.params);
        let mut args: Vec<_> =
            typed.map(|(&param, ty)| tree::Expr { ty: ty.clone(), ..self.mention(param, span) }).collect();
        let call = |receiver, is_super, callee: &Callee, args| {
            tree::ExprKind::Call(Box::new(tree::Call { receiver, is_super, callee: callee.clone(), args }))
        };
        let (kind, ty) = match &reference.kind {
            ReferenceKind::NewArray(array) => (tree::ExprKind::NewArray(args), array.clone()),
            ReferenceKind::New(callee) => {
                let new = tree::New { outer: None, callee: callee.clone(), args, body: None };
                (tree::ExprKind::New(Box::new(new)), Type::Class(callee.method.owner.clone()))
            }
            ReferenceKind::Bound { receiver, is_super, callee, result } => {
                let bound = bound.filter(|_| receiver.constant().is_none());
                let receiver = bound.map_or_else(|| receiver.clone(), |local| self.mention(local, span));
                (call(Some(receiver), *is_super, callee, args), result.clone())
            }
            ReferenceKind::Unbound { callee, result } => {
                let receiver = (!callee.method.flags.has(Flags::STATIC)).then(|| args.remove(0));
                (call(receiver, false, callee, args), result.clone())
            }
        };
        Lambda {
            functional: reference.functional.clone(),
            params,
            body: LambdaBody::Expr(tree::Expr { kind, ty, span }),
        }
    }
}
