//! Which statements can be reached and which can complete normally (JLS 14.22).

use std::mem;

use super::jumps::{Jumps, Target, strip_labels};
use super::{Context, switches};
use crate::source::Span;
use crate::tree::visit::{Visitor, walk_expr, walk_optional, walk_stmt, walk_stmts};
use crate::tree::{
    Block, Class, Expr, ExprKind, Label, LambdaBody, LocalId, Member, Name, Stmt, StmtKind, Switch, Try, Type,
};

#[derive(Copy, Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Liveness {
    Dead,
    /// Dead and already reported: neither what follows nor a missing return is reported again.
    Reported,
    Alive,
}

use Liveness::{Alive, Dead, Reported};

/// Whether the block can complete normally. Nothing is reported.
pub(super) fn can_complete(context: &mut Context, block: &Block) -> bool {
    let reported = context.errors.len();
    let completes = Reachability::new(context).body(block);
    context.errors.truncate(reported);
    completes
}

pub(super) struct Reachability<'c, 'a, 'h> {
    context: &'c mut Context<'a, 'h>,
    liveness: Liveness,
    jumps: Jumps<()>,
}

impl<'c, 'a, 'h> Reachability<'c, 'a, 'h> {
    pub fn new(context: &'c mut Context<'a, 'h>) -> Self {
        Reachability { context, liveness: Alive, jumps: Jumps::default() }
    }

    /// Checks code that is entered on its own, and tells whether it can run off its end.
    fn body(&mut self, block: &Block) -> bool {
        let (before, mark) = (mem::replace(&mut self.liveness, Alive), self.jumps.mark());
        walk_stmts(self, &block.stmts);
        self.jumps.0.truncate(mark);
        mem::replace(&mut self.liveness, before) == Alive
    }

    fn arrive(&mut self, mark: usize, arrives: &dyn Fn(&Target) -> bool) {
        if !self.jumps.take(mark, arrives).is_empty() {
            self.liveness = Alive;
        }
    }

    fn set_alive(&mut self, alive: bool) {
        self.liveness = if alive { Alive } else { Dead };
    }

    fn loop_testing_first(&mut self, condition: Option<&Expr>, body: &Stmt, step: &[Stmt], labels: &[Name]) {
        let mark = self.jumps.mark();
        walk_optional(self, condition);
        self.set_alive(!condition.is_some_and(|condition| condition.is_always(false)));
        self.stmt(body);
        self.arrive(mark, &|target| target.continues(labels));
        self.liveness = Alive;
        walk_stmts(self, step);
        self.set_alive(condition.is_some_and(|condition| !condition.is_always(true)));
        self.arrive(mark, &|target| *target == Target::Break(None));
    }

    fn unlabeled(&mut self, stmt: &Stmt, labels: &[Name]) {
        let mark = self.jumps.mark();
        match &stmt.kind {
            StmtKind::If { condition, then, otherwise } => {
                self.expr(condition);
                self.stmt(then);
                let after_then = mem::replace(&mut self.liveness, Alive);
                otherwise.iter().for_each(|otherwise| self.stmt(otherwise));
                self.liveness = self.liveness.max(after_then);
            }
            StmtKind::While { condition, body } => self.loop_testing_first(Some(condition), body, &[], labels),
            StmtKind::For { init, condition, step, body } => {
                walk_stmts(self, init);
                self.loop_testing_first(condition.as_ref(), body, step, labels);
            }
            StmtKind::ForEach { iterable, body, .. } => self.loop_testing_first(Some(iterable), body, &[], labels),
            StmtKind::DoWhile { body, condition } => {
                self.stmt(body);
                self.arrive(mark, &|target| target.continues(labels));
                let before = self.liveness;
                self.expr(condition);
                self.liveness = if condition.is_always(true) { Dead } else { before };
                self.arrive(mark, &|target| *target == Target::Break(None));
            }
            StmtKind::Switch(switch) => self.switch_statement(switch, stmt.span),
            StmtKind::Try(statement) => self.try_statement(statement),
            _ => {
                walk_stmt(self, stmt);
                if let Some(target) = Target::of(stmt) {
                    self.jumps.0.push((target, ()));
                    self.liveness = Dead;
                } else if let StmtKind::Throw(_) = stmt.kind {
                    self.liveness = Dead;
                }
            }
        }
    }

    /// Checks the cases, and gives the bodies of the rules that can complete normally.
    fn cases(&mut self, switch: &Switch) -> Vec<Span> {
        self.expr(&switch.selector);

        let mut completing = Vec::new();
        let mut falls_in = false;
        for (index, case) in switch.cases.iter().enumerate() {
            let binding = case.labels.iter().find(|label| switches::declares_variable(label)).map(Label::span);
            let has_more = switch.cases[index + 1..].iter().any(|later| !later.body.is_empty());
            match binding {
                Some(span) if falls_in => self.context.error(span, "flows through to pattern"),
                Some(span) if case.body.is_empty() && has_more => {
                    self.context.error(span, "flows through from pattern")
                }
                _ => {}
            }
            self.liveness = Alive;
            walk_optional(self, case.guard.as_ref());
            walk_stmts(self, &case.body);
            if case.is_rule && self.liveness == Alive {
                completing.extend(case.body.last().map(|body| body.span));
                self.liveness = Dead;
            }
            falls_in = self.liveness == Alive;
        }
        completing
    }

    fn switch_statement(&mut self, switch: &Switch, span: Span) {
        let mark = self.jumps.mark();
        let a_rule_completes = !self.cases(switch).is_empty();
        let is_enhanced = switch.is_enhanced(self.context.classes.is_enum(&switch.selector.ty));
        if is_enhanced && !switches::is_exhaustive(self.context, switch) {
            self.context.error(span, "the switch statement does not cover all possible input values");
        }
        if a_rule_completes || !(is_enhanced || switch.has_default()) {
            self.liveness = Alive;
        }
        self.arrive(mark, &|target| *target == Target::Break(None));
    }

    fn switch_expression(&mut self, switch: &Switch, span: Span) {
        let (before, mark) = (self.liveness, self.jumps.mark());
        for rule in self.cases(switch) {
            self.context.error(rule.last_byte(), "switch rule completes without providing a value");
        }
        if self.liveness == Alive && !switch.cases.is_empty() {
            self.context.error(span.last_byte(), "switch expression completes without providing a value");
        }
        if !switches::is_exhaustive(self.context, switch) {
            self.context.error(span, "the switch expression does not cover all possible input values");
        }
        self.jumps.0.truncate(mark);
        self.liveness = before;
    }

    fn try_statement(&mut self, statement: &Try) {
        let mark = self.jumps.mark();
        statement.resources.iter().for_each(|resource| self.expr(&resource.value));
        walk_stmts(self, &statement.body.stmts);
        let mut at_end = self.liveness;
        for catch in &statement.catches {
            self.liveness = Alive;
            walk_stmts(self, &catch.body.stmts);
            at_end = at_end.max(self.liveness);
        }
        if let Some(finally) = &statement.finally {
            let through_finally = mark..self.jumps.mark();
            self.liveness = Alive;
            walk_stmts(self, &finally.stmts);
            if self.liveness == Dead {
                self.jumps.0.drain(through_finally);
                return;
            }
        }
        self.liveness = at_end;
    }

    /// Reports a constructor that reaches itself through `this(..)`.
    fn check_constructor_cycles(&mut self, class: &Class) {
        let locals = self.context.locals;
        let constructors: Vec<_> = class.constructors().collect();
        let callee_of = |index: usize| {
            let method = &constructors[index].constructor_call()?.1.callee.method;
            let takes = |params: &[LocalId]| params.iter().map(|param| &locals[param.index()].ty).eq(&method.ty.params);
            constructors.iter().position(|other| method.owner == class.name && takes(&other.params))
        };
        let callees: Vec<_> = (0..constructors.len()).map(callee_of).collect();
        let is_in_cycle = |&start: &usize| {
            std::iter::successors(callees[start], |&next| callees[next]).take(callees.len()).any(|next| next == start)
        };
        if let Some(start) = (0..callees.len()).find(is_in_cycle) {
            let calls_start = |&index: &usize| callees[index] == Some(start) && is_in_cycle(&index);
            let caller = constructors[(0..callees.len()).find(calls_start).unwrap_or(start)];
            let call = caller.body.as_ref().zip(caller.constructor_call());
            let span = call.map_or(caller.span, |(body, (index, _))| body.stmts[index].span);
            self.context.error(span, "recursive constructor invocation");
        }
    }
}

impl Visitor<'_> for Reachability<'_, '_, '_> {
    fn expr(&mut self, expr: &Expr) {
        match &expr.kind {
            ExprKind::Switch(switch) => self.switch_expression(switch, expr.span),
            ExprKind::Lambda(lambda) => match &lambda.body {
                LambdaBody::Expr(body) => self.expr(body),
                LambdaBody::Block(body) => {
                    if self.body(body) && lambda.functional.instantiated.result != Type::Void {
                        let message =
                            "incompatible types: bad return type in lambda expression\n    missing return value";
                        self.context.error(expr.span, message);
                    }
                }
            },
            _ => walk_expr(self, expr),
        }
    }

    fn stmt(&mut self, stmt: &Stmt) {
        if self.liveness == Dead {
            self.context.error(stmt.span, "unreachable statement");
            if !matches!(stmt.kind, StmtKind::Empty) {
                self.liveness = Reported;
            }
        }
        let mark = self.jumps.mark();
        let (labels, stmt) = strip_labels(stmt);
        self.unlabeled(stmt, &labels);
        self.arrive(mark, &|target| matches!(target, Target::Break(Some(label)) if labels.contains(label)));
    }

    fn class(&mut self, class: &Class) {
        self.check_constructor_cycles(class);
        let before = mem::replace(&mut self.liveness, Alive);
        for member in &class.members {
            match member {
                Member::Field(field) => walk_optional(self, field.init.as_ref()),
                Member::Initializer { body, .. } => {
                    if !self.body(body) {
                        self.context.error(body.span, "initializer must be able to complete normally");
                    }
                }
                Member::Class(class) => self.class(class),
                Member::Method(_) => {}
            }
        }
        for method in class.methods() {
            if let Some(body) = &method.body
                && self.body(body)
                && method.result != Type::Void
            {
                self.context.error(body.span.last_byte(), "missing return statement");
            }
        }
        self.liveness = before;
    }
}
