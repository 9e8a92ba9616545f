//! Statements, with the target of each jump resolved.

use super::Lowering;

use super::ir::{self, Block, Expr, Pos, Stmt, StmtKind, Target};
use crate::source::Span;
use crate::tree::{self, BinaryOp, Name, Type};

/// A statement around the current one that a jump can name.
pub struct JumpTarget {
    target: Target,
    kind: TargetKind,
}

pub enum TargetKind {
    Loop,
    Switch,
    Label(Name),
    /// With the type to which its values are converted.
    SwitchExpression(Type),
}

impl Lowering<'_> {
    pub(super) fn new_target(&mut self) -> Target {
        self.nest.jump_targets += 1;
        Target(self.nest.jump_targets)
    }

    pub(super) fn begin_target(&mut self, kind: TargetKind) -> Target {
        let target = self.new_target();
        self.frame().jump_targets.push(JumpTarget { target, kind });
        target
    }

    pub(super) fn end_target(&mut self) {
        self.frame().jump_targets.pop();
    }

    fn jump(&mut self, stmt: &tree::Stmt) -> Option<StmtKind> {
        let targets = &self.frame().jump_targets;
        let innermost = |accepts: &dyn Fn(&TargetKind) -> bool| targets.iter().rposition(|it| accepts(&it.kind));
        let labeled = |name: &Name| innermost(&|kind| matches!(kind, TargetKind::Label(label) if label == name));
        let is_loop = |kind: &TargetKind| matches!(kind, TargetKind::Loop);
        Some(match &stmt.kind {
            tree::StmtKind::Break(Some(label)) => StmtKind::Break(targets[labeled(label)?].target),
            tree::StmtKind::Break(None) => {
                StmtKind::Break(targets[innermost(&|kind| is_loop(kind) || matches!(kind, TargetKind::Switch))?].target)
            }
            tree::StmtKind::Continue(Some(label)) => {
                StmtKind::Continue(targets[labeled(label)?..].iter().find(|it| is_loop(&it.kind))?.target)
            }
            tree::StmtKind::Continue(None) => StmtKind::Continue(targets[innermost(&is_loop)?].target),
            tree::StmtKind::Yield(value) => {
                let (target, ty) = targets.iter().rev().find_map(|it| match &it.kind {
                    TargetKind::SwitchExpression(ty) => Some((it.target, ty.clone())),
                    _ => None,
                })?;
                StmtKind::Yield(target, self.value_as(value, &ty))
            }
            _ => return None,
        })
    }

    pub(super) fn block(&mut self, block: &tree::Block) -> Block {
        let outer = self.frame().bindings.take();
        let stmts = self.statements(&block.stmts);
        self.frame().bindings = outer;
        Block { stmts, start: Pos::start_of(block.span), end: Pos::end_of(block.span) }
    }

    /// Lowers a list of statements. Pattern variables are declared just before the statement that has them, unless
    /// the list is a case of a switch inside something that declares them.
    pub(super) fn statements(&mut self, stmts: &[tree::Stmt]) -> Vec<Stmt> {
        use tree::StmtKind::{DoWhile, For, If, Labeled, While};
        if self.frame().bindings.is_some() {
            return stmts.iter().map(|stmt| self.statement(stmt)).collect();
        }
        let mut lowered = Vec::with_capacity(stmts.len());
        for stmt in stmts {
            let declares = matches!(stmt.kind, If { .. } | While { .. } | DoWhile { .. } | For { .. } | Labeled { .. });
            self.frame().bindings = declares.then(Vec::new);
            let (pos, result) = (Pos::of(stmt.span), self.statement(stmt));
            let mut own = Vec::new();
            for local in self.frame().bindings.take().unwrap_or_default() {
                let outlives_statement = self.last_uses[local.index()] >= stmt.span.end;
                if outlives_statement { &mut lowered } else { &mut own }.push(StmtKind::Declare(local, None).at(pos));
            }
            if own.is_empty() {
                lowered.push(result);
            } else {
                own.push(result);
                lowered.push(Block::implicit(own, pos).statement());
            }
        }
        lowered
    }

    pub(super) fn statement(&mut self, stmt: &tree::Stmt) -> Stmt {
        use tree::StmtKind as Source;
        let pos = if matches!(stmt.kind, Source::Yield(_)) { Pos::start_of(stmt.span) } else { Pos::of(stmt.span) };
        let kind = match &stmt.kind {
            Source::Empty | Source::ConstructorCall(_) => StmtKind::Empty,
            Source::Block(block) => StmtKind::Block(self.block(block)),
            Source::Local { local, init } => {
                let ty = self.locals[local.index()].ty.clone();
                StmtKind::Declare(self.declare(*local), init.as_ref().map(|init| self.value_as(init, &ty)))
            }
            Source::Class(class) => {
                self.local_class(class, None);
                StmtKind::Block(Block::implicit(Vec::new(), pos))
            }
            Source::Expr(expr) => StmtKind::Expr(self.value(expr)),
            Source::If { condition, then, otherwise } => {
                let condition = self.value_as(condition, &Type::Boolean);
                let truth = self.decided(&condition);
                let then = self.statement_unless_dead(then, truth == Some(false));
                match (
                    then,
                    otherwise.as_ref().and_then(|otherwise| self.statement_unless_dead(otherwise, truth == Some(true))),
                ) {
                    (Some(then), otherwise) if truth.is_none() => {
                        StmtKind::If(condition, Box::new(then), otherwise.map(Box::new))
                    }
                    (then, otherwise) => return then.or(otherwise).unwrap_or(StmtKind::Empty.at(pos)),
                }
            }
            Source::While { condition, body } => self.counted_loop(&[], Some(condition), &[], body),
            Source::For { init, condition, step, body } => self.counted_loop(init, condition.as_ref(), step, body),
            Source::DoWhile { body, condition } => self.do_while(body, condition),
            Source::ForEach { local, iterable, element, body } => self.for_each(*local, iterable, element, body),
            Source::Labeled { label, body } => {
                let target = self.begin_target(TargetKind::Label(label.clone()));
                let body = self.statement(body);
                self.end_target();
                StmtKind::Labeled(target, Box::new(body))
            }
            Source::Switch(switch) => return self.switch_statement(switch, stmt.span),
            Source::Break(_) | Source::Continue(_) | Source::Yield(_) => {
                self.jump(stmt).expect("attribution has checked that each jump has a target")
            }
            Source::Return(value) => {
                let ty = self.frame().result.clone();
                StmtKind::Return(value.as_ref().map(|value| self.value_as(value, &ty).widened(&ty)))
            }
            Source::Throw(exception) => StmtKind::Throw(self.typed_value(exception)),
            Source::Synchronized { lock, body } => StmtKind::Synchronized(self.typed_value(lock), self.block(body)),
            Source::Try(statement) => return self.try_statement(statement, pos),
            Source::Assert { condition, detail } => self.assertion(condition, detail.as_ref(), pos),
        };
        kind.at(pos)
    }

    fn try_statement(&mut self, statement: &tree::Try, pos: Pos) -> Stmt {
        self.nest.handlers += 1;
        let body = self.with_resources(&statement.resources, &statement.body, pos);
        let catch = |catch: &tree::Catch| ir::Catch {
            local: self.declare(catch.local),
            types: catch.types.iter().map(|(class, _)| class.clone()).collect(),
            body: self.block(&catch.body),
            pos: Pos::of(catch.span),
        };
        let catches: Vec<_> = statement.catches.iter().map(catch).collect();
        let finally = statement.finally.as_ref().filter(|block| !block.stmts.is_empty()).map(|block| self.block(block));
        match finally {
            None if catches.is_empty() => body.statement(),
            _ if body.stmts.is_empty() => finally.unwrap_or(body).statement(),
            _ => ir::Try { body, catches, finally, is_body_only: false }.statement(pos),
        }
    }

    fn assertion(&mut self, condition: &tree::Expr, detail: Option<&tree::Expr>, pos: Pos) -> StmtKind {
        if condition.is_always(true) {
            return StmtKind::Empty;
        }
        let fails = self.value_as(condition, &Type::Boolean).negated();
        let parameter = detail.map(|detail| match &detail.ty {
            Type::Byte | Type::Short => Type::Int,
            ty if ty.is_reference() => Type::object(),
            ty => ty.clone(),
        });
        let args = detail
            .zip(parameter.as_ref())
            .map(|(detail, ty)| self.value_as(detail, if ty.is_reference() { &detail.ty } else { ty }));
        let descriptor = format!("({})V", parameter.map(|ty| ty.descriptor()).unwrap_or_default());
        let error = Expr::new_object("java/lang/AssertionError", &descriptor, args.into_iter().collect(), pos);
        let test = self.assertions_disabled(Span::new(pos.0, pos.0)).negated().test(BinaryOp::And, fails);
        StmtKind::If(test, Box::new(StmtKind::Throw(error).at(pos)), None)
    }
}
