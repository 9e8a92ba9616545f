//! The four loops.

use super::Lowering;
use super::ir::{Block, Expr, ExprKind, Loop, Member, Pos, Stmt, StmtKind};
use super::statements::TargetKind;
use crate::tree::{self, BinaryOp, LocalId, Type};

impl Lowering<'_> {
    fn loop_condition(&mut self, condition: &tree::Expr) -> (Expr, Pos) {
        (self.value_as(condition, &Type::Boolean), Pos::of(condition.span))
    }

    /// A `for` or a `while`.
    pub(super) fn counted_loop(
        &mut self,
        init: &[tree::Stmt],
        condition: Option<&tree::Expr>,
        step: &[tree::Stmt],
        body: &tree::Stmt,
    ) -> StmtKind {
        let target = self.begin_target(TargetKind::Loop);
        let init = init.iter().map(|stmt| self.statement(stmt)).collect();
        let condition = condition.map_or((Expr::boolean(true), Pos::NONE), |condition| self.loop_condition(condition));
        let step = step.iter().map(|stmt| self.statement(stmt)).collect();
        let body = self.statement(body);
        self.end_target();
        StmtKind::Loop(Box::new(Loop { target, init, condition, tests_first: true, body, step }))
    }

    pub(super) fn do_while(&mut self, body: &tree::Stmt, condition: &tree::Expr) -> StmtKind {
        let target = self.begin_target(TargetKind::Loop);
        let (body, condition) = (self.statement(body), self.loop_condition(condition));
        self.end_target();
        StmtKind::Loop(Box::new(Loop {
            target,
            init: Vec::new(),
            condition,
            tests_first: false,
            body,
            step: Vec::new(),
        }))
    }

    pub(super) fn for_each(
        &mut self,
        local: LocalId,
        iterable: &tree::Expr,
        element: &Type,
        body: &tree::Stmt,
    ) -> StmtKind {
        let (at, ty) = (Pos::start_of(iterable.span), self.locals[local.index()].ty.clone());
        let source = self.typed_value(iterable);
        let (mut init, mut step) = (Vec::new(), Vec::new());
        let is_array = iterable.ty.element().is_some();
        let (condition, next) = if is_array {
            let array = self.save(source, at, &mut init);
            let length = self.save(self.own(array).length(), at, &mut init);
            let index = self.save(Expr::int(0), at, &mut init);
            let advance = ExprKind::Increment { local: index, by: 1, is_postfix: false };
            step.push(advance.typed(Type::Int, at).statement(at));
            (self.own(index).test(BinaryOp::Lt, self.own(length)), self.own(array).index(self.own(index), at))
        } else {
            let source = self.narrow(source, &Type::class("java/lang/Iterable"), at);
            let method = self.member_of(source.ty.pool_name(), "iterator".into(), "()Ljava/util/Iterator;".into());
            let iterator = Expr::invoke_virtual(method, vec![source], Type::class("java/util/Iterator"), at);
            let iterator = self.save(iterator, at, &mut init);
            let call = |name, descriptor, result| {
                let method = Member::method("java/util/Iterator", name, descriptor);
                let method = Member { kind: bytecode::MemberKind::InterfaceMethod, ..method };
                Expr::invoke_virtual(method, vec![self.own(iterator)], result, at)
            };
            (call("hasNext", "()Z", Type::Boolean), call("next", "()Ljava/lang/Object;", Type::object()))
        };
        let next = self.convert(next, element, &ty, at);
        let declaration = StmtKind::Declare(self.declare(local), Some(next)).at(at);
        let target = self.begin_target(TargetKind::Loop);
        let mut stmts = self.statements(std::slice::from_ref(body));
        self.end_target();
        let end = stmts.last().filter(|_| !is_array).map_or(Pos::NONE, Stmt::end);
        stmts.insert(0, declaration);
        let body = Block { stmts, start: Pos::NONE, end }.statement();
        StmtKind::Loop(Box::new(Loop { target, init, condition: (condition, at), tests_first: true, body, step }))
    }
}
