//! Uses of fields and methods.

use bytecode::MemberKind;
use bytecode::opcode::{INVOKESPECIAL, INVOKESTATIC};

use super::Lowering;
use super::ir::{Expr, ExprKind, Member, Pos};
use crate::syntax::modifiers::Flags;
use crate::tree::{self, Call, Callee, FieldRef, MethodRef, Name, Type};

/// `value`, after evaluating the expression through which the source names a static member.
fn after_unused(receiver: Option<Expr>, value: Expr) -> Expr {
    let Some(receiver) = receiver else { return value };
    let (ty, pos) = (value.ty.clone(), value.pos);
    ExprKind::Sequence(Box::new(receiver), Box::new(value)).typed(ty, pos)
}

pub fn null_checked(value: Expr, pos: Pos) -> Expr {
    if matches!(value.kind, ExprKind::This | ExprKind::New(..) | ExprKind::Constant(..)) {
        return value;
    }
    let ty = value.ty.clone();
    ExprKind::NullCheck(Box::new(value)).typed(ty, pos)
}

impl Lowering<'_> {
    /// The class through which an instruction names a member (JLS 13.1).
    fn qualifying_class(&mut self, site: Option<&Name>, owner: &Name) -> Name {
        let is_inherited = |site: &&Name| &**owner != "java/lang/Object" && self.classes.is_subclass(site, owner);
        site.filter(is_inherited).unwrap_or(owner).clone()
    }

    /// How an instruction names the method.
    pub(super) fn method_member(&mut self, method: &MethodRef) -> Member {
        let class = match &method.site {
            Type::Array(_) if &*method.name == "clone" => method.site.pool_name(),
            site => self.qualifying_class(site.class_name(), &method.owner),
        };
        self.member_of(class, method.name.clone(), method.ty.descriptor().into())
    }

    pub(super) fn member_of(&mut self, class: Name, name: Name, descriptor: Name) -> Member {
        let is_interface = !class.starts_with('[') && self.classes.is_interface(&class);
        Member {
            kind: if is_interface { MemberKind::InterfaceMethod } else { MemberKind::Method },
            class,
            name,
            descriptor,
        }
    }

    /// Lowers the receiver of a member of `class`. It needs a second cast if its type is an intersection.
    fn receiver(&mut self, receiver: Option<&tree::Expr>, class: &Name, flags: Flags) -> Option<Expr> {
        let receiver = receiver?;
        if flags.has(Flags::STATIC) && matches!(receiver.kind, tree::ExprKind::This(_)) {
            return None;
        }
        let value = self.typed_value(receiver);
        let is_array = class.starts_with('[');
        Some(if is_array { value } else { self.narrow(value, &Type::Class(class.clone()), Pos::of(receiver.span)) })
    }

    /// The arguments as the method takes them.
    pub(super) fn arguments(&mut self, callee: &Callee, args: &[tree::Expr], pos: Pos) -> Vec<Expr> {
        let fixed = callee.params.len() - usize::from(callee.is_varargs);
        let mut values: Vec<_> =
            args.iter().zip(&callee.params[..fixed]).map(|(arg, ty)| self.value_as(arg, ty)).collect();
        if let Some(array) = callee.params.get(fixed) {
            let elements = self.values_as(&args[fixed..], array.element().unwrap_or(array));
            values.push(ExprKind::ArrayLiteral(elements).typed(array.clone(), pos));
        }
        // An inferred intersection erases to its first bound, which need not be the declared one.
        let declared = values.into_iter().zip(callee.params.iter().zip(&callee.method.ty.params));
        declared
            .map(|(value, (inferred, ty))| if inferred == ty { value } else { self.narrow(value, ty, pos) })
            .collect()
    }

    pub(super) fn call(&mut self, call: &Call, pos: Pos) -> Expr {
        let method = &call.callee.method;
        let member = self.method_member(method);
        let mut receiver = self.receiver(call.receiver.as_ref(), &member.class, method.flags);
        let mut args = self.arguments(&call.callee, &call.args, pos);
        let opcode = match () {
            () if method.flags.has(Flags::STATIC) => INVOKESTATIC,
            () if call.is_super => INVOKESPECIAL,
            () => member.virtual_opcode(),
        };
        let instance = receiver.take_if(|_| opcode != INVOKESTATIC);
        let host = self.accessor_host(method.flags, &method.owner, instance.as_ref().map(|it| &it.ty), call.is_super);
        args.splice(..0, instance);
        let result = method.ty.result.clone();
        let value = match host {
            Some(host) => self.call_through_accessor(host, opcode, member, method, args, pos),
            None => Expr::invoke(opcode, member, args, result, pos),
        };
        after_unused(receiver, value)
    }

    /// Whether one instruction reads or writes the field, given its receiver.
    pub(super) fn is_plain_field(&mut self, receiver: Option<&tree::Expr>, field: &FieldRef) -> bool {
        let is_static = field.flags.has(Flags::STATIC);
        let instance = receiver.filter(|_| !is_static).map(|receiver| &receiver.ty);
        !(is_static && receiver.is_some()) && self.accessor_host(field.flags, &field.owner, instance, false).is_none()
    }

    /// Reads the field, or if there is a `value` writes it.
    fn use_field(
        &mut self,
        receiver: Option<&tree::Expr>,
        field: &FieldRef,
        value: &mut dyn FnMut(&mut Self) -> Option<Expr>,
        pos: Pos,
    ) -> Expr {
        let class = self.qualifying_class(Some(&field.site), &field.owner);
        let mut receiver = self.receiver(receiver, &class, field.flags);
        let instance = receiver.take_if(|_| !field.flags.has(Flags::STATIC));
        let host = self.accessor_host(field.flags, &field.owner, instance.as_ref().map(|it| &it.ty), false);
        let result = match (value(self), &field.constant, host) {
            (None, Some(constant), _) => {
                let checked = instance.map(|it| ExprKind::NullCheck(Box::new(it)).typed(Type::object(), pos));
                after_unused(checked, Expr::constant(constant.clone(), field.ty.clone()))
            }
            (value, _, Some(host)) => self.field_through_accessor(host, &class, field, instance, value, pos),
            (None, ..) => Expr::field(instance, &class, &field.name, &field.ty),
            (Some(value), ..) => Expr::field(instance, &class, &field.name, &field.ty).assign(value),
        };
        after_unused(receiver, result)
    }

    pub(super) fn read_field(&mut self, receiver: Option<&tree::Expr>, field: &FieldRef, pos: Pos) -> Expr {
        self.use_field(receiver, field, &mut |_| None, pos)
    }

    pub(super) fn write_field(
        &mut self,
        receiver: Option<&tree::Expr>,
        field: &FieldRef,
        value: &mut dyn FnMut(&mut Self, &Type) -> Expr,
        pos: Pos,
    ) -> Expr {
        self.use_field(receiver, field, &mut |this| Some(value(this, &field.ty)), pos)
    }
}
