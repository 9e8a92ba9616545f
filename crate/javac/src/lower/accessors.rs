//! Static `access$` methods, through which a nested class uses what only a class around it may.
//!
//! Nestmates share their private members, so two cases remain: protected members inherited from another package, and
//! `Outer.super.method()`.

use bytecode::opcode::{INVOKESPECIAL, INVOKESTATIC};

use super::ir::{Expr, Group, Member, Param, Pos};
use super::{Lowering, package};
use crate::syntax::modifiers::Flags;
use crate::tree::{FieldRef, MethodRef, MethodType, Name, Type};

/// The last two digits of an accessor's name.
const PLAIN: u8 = 0;
const SUPER: u8 = 1;
const WRITE: u8 = 2;

impl Lowering<'_> {
    /// The scope of the class that has to make the access, unless the current class can.
    pub(super) fn accessor_host(
        &mut self,
        flags: Flags,
        owner: &str,
        receiver: Option<&Type>,
        is_super: bool,
    ) -> Option<usize> {
        let current = self.scopes.len() - 1;
        let host = if is_super {
            self.scopes.iter().rposition(|scope| receiver.is_some_and(|ty| ty.is_class(&scope.name)))
        } else if flags.has(Flags::PROTECTED) && package(owner) != package(&self.scopes[current].name) {
            self.scopes.iter().rposition(|scope| {
                let is_own = receiver.is_none_or(|ty| self.classes.is_subtype(ty, &Type::Class(scope.name.clone())));
                is_own && self.classes.is_subclass(&scope.name, owner)
            })
        } else {
            None
        };
        host.filter(|&host| host != current)
    }

    pub(super) fn call_through_accessor(
        &mut self,
        host: usize,
        opcode: u8,
        member: Member,
        method: &MethodRef,
        args: Vec<Expr>,
        pos: Pos,
    ) -> Expr {
        let mut ty = method.ty.clone();
        ty.params.splice(..0, (opcode != INVOKESTATIC).then(|| Type::Class(self.scopes[host].name.clone())));
        let code = if opcode == INVOKESPECIAL { SUPER } else { PLAIN };
        let body = |args| Expr::invoke(opcode, member.clone(), args, method.ty.result.clone(), Pos::NONE);
        let accessor = self.accessor(host, code, &ty, &body);
        Expr::invoke(INVOKESTATIC, accessor, args, ty.result, pos)
    }

    pub(super) fn field_through_accessor(
        &mut self,
        host: usize,
        class: &Name,
        field: &FieldRef,
        receiver: Option<Expr>,
        value: Option<Expr>,
        pos: Pos,
    ) -> Expr {
        let (has_receiver, is_write) = (receiver.is_some(), value.is_some());
        let receiver_type = has_receiver.then(|| Type::Class(self.scopes[host].name.clone()));
        let params = receiver_type.into_iter().chain(is_write.then(|| field.ty.clone())).collect();
        let ty = MethodType { params, result: field.ty.clone() };
        let body = |mut args: Vec<Expr>| {
            let value = args.pop_if(|_| is_write);
            let variable = Expr::field(args.pop(), class, &field.name, &field.ty);
            if let Some(value) = value { variable.assign(value) } else { variable }
        };

        let accessor = self.accessor(host, if is_write { WRITE } else { PLAIN }, &ty, &body);
        Expr::invoke(INVOKESTATIC, accessor, receiver.into_iter().chain(value).collect(), ty.result, pos)
    }

    /// Adds an accessor that evaluates `body` on its parameters. As in javac, each use gets its own.
    fn accessor(&mut self, host: usize, code: u8, ty: &MethodType, body: &dyn Fn(Vec<Expr>) -> Expr) -> Member {
        let name = Name::from(format!("access${}{code:02}", self.nest.accessors));
        self.nest.accessors += 1;
        let params = self.numbered_locals("x", &ty.params);
        let value = body(params.iter().map(|&param| self.own(param)).collect());
        let is_in_interface = self.classes.is_interface(&self.scopes[host].name);
        let flags = Flags::STATIC | Flags::SYNTHETIC | Flags::PUBLIC.when(is_in_interface);
        let params = params.into_iter().map(Param::Declared).collect();
        let method = self.returning(flags, &name, params, value, self.scopes[host].span);
        self.scopes[host].accessors.push(method.in_group(Group::Helper));
        self.member_of(self.scopes[host].name.clone(), name, ty.descriptor().into())
    }
}
