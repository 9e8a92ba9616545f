//! `try` with resources (JLS 14.20.3).

use super::Lowering;
use super::ir::{Block, Catch, Expr, Member, Pos, Stmt, StmtKind, Try};
use crate::tree::{self, BinaryOp, LocalId, Resource, Type};

const THROWABLE: &str = "java/lang/Throwable";

/// Each resource nests the code one level deeper.
const MAX_OPEN_RESOURCES: u32 = 100;

impl Lowering<'_> {
    /// The body of a `try`, inside the code that opens and closes its resources.
    pub(super) fn with_resources(&mut self, resources: &[Resource], body: &tree::Block, pos: Pos) -> Block {
        let Some((resource, rest)) = resources.split_first() else { return self.block(body) };
        if self.nest.open_resources == MAX_OPEN_RESOURCES {
            self.errors.push((
                resource.value.span,
                format!("too many resources: the limit is {MAX_OPEN_RESOURCES} open at once"),
            ));
            return Block::implicit(Vec::new(), pos);
        }
        let (local, at) = match resource.local {
            Some(local) => (self.declare(local), Pos::of(self.locals[local.index()].span)),
            None => (self.temporary(resource.value.ty.clone()), pos),
        };
        let value = self.value_as(&resource.value, &self.own(local).ty);
        let declaration = StmtKind::Declare(local, Some(value)).at(at);
        let may_be_null = !matches!(resource.value.unparenthesized().kind, tree::ExprKind::New(_));
        let if_present = |this: &Self, stmt: Stmt| {
            let (is_present, pos) = (this.own(local).test(BinaryOp::Ne, Expr::null()), stmt.pos);
            if may_be_null { StmtKind::If(is_present, Box::new(stmt), None).at(pos) } else { stmt }
        };

        let end = Pos::end_of(body.span);
        let close = self.close(local, end);
        let finally = Some(Block::implicit(vec![if_present(self, close)], end));

        let [primary, suppressed] = [(); 2].map(|()| self.temporary(Type::class(THROWABLE)));
        let catch_all =
            |local, stmts| Catch { local, types: vec![THROWABLE.into()], body: Block::implicit(stmts, pos), pos };
        let method = Member::method(THROWABLE, "addSuppressed", "(Ljava/lang/Throwable;)V");
        let suppress = Expr::invoke_virtual(method, vec![self.own(primary), self.own(suppressed)], Type::Void, pos);
        let close = Block::implicit(vec![self.close(local, pos)], pos);
        let close = Try::catching(close, catch_all(suppressed, vec![suppress.statement(pos)])).statement(pos);
        let catch = catch_all(primary, vec![if_present(self, close), StmtKind::Throw(self.own(primary)).at(pos)]);

        self.nest.open_resources += 1;
        let body = self.with_resources(rest, body, pos);
        self.nest.open_resources -= 1;
        let guarded = Try { body, catches: vec![catch], finally, is_body_only: true };
        Block::implicit(vec![declaration, guarded.statement(pos)], pos)
    }

    fn close(&mut self, resource: LocalId, pos: Pos) -> Stmt {
        let resource = self.narrow(self.own(resource), &Type::class("java/lang/AutoCloseable"), pos);
        let method = self.member_of(resource.ty.pool_name(), "close".into(), "()V".into());
        Expr::invoke_virtual(method, vec![resource], Type::Void, pos).statement(pos)
    }
}
