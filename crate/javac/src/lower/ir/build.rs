//! Shorthands for making expressions.

use super::{BinaryOp, Expr, ExprKind, Member, Pos, Stmt, StmtKind};
use crate::tree::{Constant, Name, Type};

impl ExprKind {
    pub fn typed(self, ty: Type, pos: Pos) -> Expr {
        Expr { kind: self, ty, pos }
    }
}

impl Expr {
    pub fn constant(value: Constant, ty: Type) -> Expr {
        ExprKind::Constant(value, Vec::new()).typed(ty, Pos::NONE)
    }

    pub fn int(value: i32) -> Expr {
        Expr::constant(Constant::Int(value), Type::Int)
    }

    pub fn boolean(value: bool) -> Expr {
        Expr { ty: Type::Boolean, ..Expr::int(value.into()) }
    }

    pub fn string(text: &str) -> Expr {
        Expr::constant(Constant::string(text), Type::string())
    }

    pub fn null() -> Expr {
        ExprKind::Null.typed(Type::Null, Pos::NONE)
    }

    pub fn class_literal(ty: Type) -> Expr {
        ExprKind::ClassLiteral(ty).typed(Type::class("java/lang/Class"), Pos::NONE)
    }

    pub fn invoke(opcode: u8, method: Member, args: Vec<Expr>, result: Type, pos: Pos) -> Expr {
        ExprKind::Invoke(opcode, Box::new(method), args).typed(result, pos)
    }

    pub fn invoke_virtual(method: Member, args: Vec<Expr>, result: Type, pos: Pos) -> Expr {
        Expr::invoke(method.virtual_opcode(), method, args, result, pos)
    }

    pub fn new_object(class: &str, descriptor: &str, args: Vec<Expr>, pos: Pos) -> Expr {
        ExprKind::New(Box::new(Member::method(class, "<init>", descriptor)), args).typed(Type::class(class), pos)
    }

    pub fn field(receiver: Option<Expr>, class: &Name, name: &Name, ty: &Type) -> Expr {
        ExprKind::Field(receiver.map(Box::new), Box::new(Member::field(class, name, ty))).typed(ty.clone(), Pos::NONE)
    }

    pub fn index(self, index: Expr, pos: Pos) -> Expr {
        let element = self.ty.element().cloned().unwrap_or(Type::Null);
        ExprKind::Index(Box::new(self), Box::new(index)).typed(element, pos)
    }

    pub fn length(self) -> Expr {
        ExprKind::Length(Box::new(self)).typed(Type::Int, Pos::NONE)
    }

    /// A comparison, `&&` or `||`.
    pub fn test(self, op: BinaryOp, right: Expr) -> Expr {
        ExprKind::Binary(op, Box::new(self), Box::new(right)).typed(Type::Boolean, Pos::NONE)
    }

    pub fn negated(self) -> Expr {
        ExprKind::Not(Box::new(self)).typed(Type::Boolean, Pos::NONE)
    }

    pub fn assign(self, value: Expr) -> Expr {
        let (ty, pos) = (self.ty.clone(), self.pos);
        ExprKind::Assign(Box::new(self), Box::new(value)).typed(ty, pos)
    }

    /// The same value, seen as one of a supertype.
    pub fn widened(self, ty: &Type) -> Expr {
        let pos = self.pos;
        if self.ty == *ty { self } else { ExprKind::Cast(Box::new(self), false).typed(ty.clone(), pos) }
    }

    /// This value after `stmts`, whose variables end with it.
    pub fn after(self, stmts: Vec<Stmt>, is_condition: bool) -> Expr {
        if stmts.is_empty() {
            return self;
        }
        let (ty, pos) = (self.ty.clone(), self.pos);
        ExprKind::Let(stmts, Box::new(self), is_condition).typed(ty, pos)
    }

    pub fn statement(self, pos: Pos) -> Stmt {
        StmtKind::Expr(self).at(pos)
    }

    /// The value, if this is a constant `int`, `boolean` or the like.
    pub fn as_int(&self) -> Option<i32> {
        if let ExprKind::Constant(Constant::Int(value), _) = self.kind { Some(value) } else { None }
    }
}
