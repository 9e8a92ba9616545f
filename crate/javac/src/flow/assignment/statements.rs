//! How each statement carries the state of the variables (JLS 16.2).

use std::mem;

use super::state::{Branches, State, Variable};
use super::{Assignment, Boundary, Origin};
use crate::flow::jumps::{Target, strip_labels};
use crate::tree::visit::{Visitor, walk_optional, walk_stmt, walk_stmts};
use crate::tree::{Expr, ExprKind, Label, Name, Stmt, StmtKind, Switch, Try};

impl Assignment<'_, '_, '_> {
    fn jump(&mut self, target: Target) {
        self.jumps.0.push((target, Branches::same(mem::take(&mut self.state))));
    }

    fn arrive(&mut self, mark: usize, arrives: &dyn Fn(&Target) -> bool) {
        for (_, branches) in self.jumps.take(mark, arrives) {
            self.state.join(&branches.merged());
        }
    }

    /// Walks a loop's condition, stays on the path into the loop, and gives the state on the path out.
    fn test(&mut self, condition: Option<&Expr>) -> State {
        let Some(condition) = condition else { return State::default() };
        let branches = self.condition(condition);
        self.state = branches.when_true;
        branches.when_false
    }

    /// Walks a loop. `iteration` goes from its head to its back edge and gives the state at its normal exit.
    fn repeat(&mut self, iteration: &mut dyn FnMut(&mut Self, usize) -> State) {
        let (mut entry, mark) = (self.state.clone(), self.jumps.mark());
        let exit = iteration(self, mark);
        let before = entry.maybe_set.clone();
        entry.maybe_set.add_all(&self.state.maybe_set);
        // A loop inside one that is being walked again has had its own second pass.
        if entry.maybe_set != before && !self.is_second_pass {
            self.state = entry;
            self.is_second_pass = true;
            iteration(self, mark);
            self.is_second_pass = false;
        }
        self.state = exit;
        self.arrive(mark, &|target| *target == Target::Break(None));
    }

    fn repeat_testing_first(&mut self, condition: Option<&Expr>, body: &Stmt, step: &[Stmt], labels: &[Name]) {
        self.repeat(&mut |this, mark| {
            let exit = this.test(condition);
            this.stmt(body);
            this.arrive(mark, &|target| target.continues(labels));
            walk_stmts(this, step);
            exit
        });
    }

    pub(super) fn statement(&mut self, stmt: &Stmt) {
        let mark = self.jumps.mark();
        let (labels, stmt) = strip_labels(stmt);
        match &stmt.kind {
            StmtKind::Block(block) => {
                walk_stmts(self, &block.stmts);
                self.forget(&block.stmts);
            }
            StmtKind::Local { local, init } => {
                let variable = Variable::Local(*local);
                self.declare_as(*local, if init.is_some() { Origin::Initialized } else { Origin::Blank });
                self.state.maybe_set.remove(variable);
                self.state.maybe_empty.insert(variable);
                if let Some(init) = init {
                    self.expr(init);
                    self.state.maybe_empty.remove(variable);
                }
            }
            StmtKind::If { condition, then, otherwise } => {
                let skipped = self.test(Some(condition));
                self.stmt(then);
                let after_then = mem::replace(&mut self.state, skipped);
                otherwise.iter().for_each(|otherwise| self.stmt(otherwise));
                self.state.join(&after_then);
            }
            StmtKind::While { condition, body } => self.repeat_testing_first(Some(condition), body, &[], &labels),
            StmtKind::For { init, condition, step, body } => {
                walk_stmts(self, init);
                self.repeat_testing_first(condition.as_ref(), body, step, &labels);
            }
            StmtKind::DoWhile { body, condition } => self.repeat(&mut |this, mark| {
                this.stmt(body);
                this.arrive(mark, &|target| target.continues(&labels));
                this.test(Some(condition))
            }),
            StmtKind::ForEach { local, iterable, body, .. } => {
                self.expr(iterable);
                self.declare(*local);
                self.repeat(&mut |this, mark| {
                    let mut exit = this.state.clone();
                    this.stmt(body);
                    this.arrive(mark, &|target| target.continues(&labels));
                    exit.join(&this.state);
                    exit
                });
            }
            StmtKind::Switch(switch) => {
                let unmatched = self.cases(switch, Target::Break(None));
                if !switch.has_default() && !switch.is_enhanced(self.context.classes.is_enum(&switch.selector.ty)) {
                    self.state.join(&unmatched);
                }
                self.arrive(mark, &|target| *target == Target::Break(None));
            }
            StmtKind::Yield(value) => {
                let branches = self.operand(value, &value.ty);
                self.jumps.0.push((Target::Yield, branches));
            }
            StmtKind::Throw(value) => {
                self.expr(value);
                self.state = State::default();
            }
            StmtKind::Try(statement) => self.try_statement(statement),
            StmtKind::Assert { condition, detail } => {
                let mut after = self.state.clone();
                let branches = self.condition(condition);
                after.maybe_set.add_all(&branches.when_true.maybe_set);
                self.state = branches.when_false;
                walk_optional(self, detail.as_ref());
                self.state = after;
            }
            _ => {
                walk_stmt(self, stmt);
                Target::of(stmt).into_iter().for_each(|target| self.jump(target));
            }
        }
        self.arrive(mark, &|target| matches!(target, Target::Break(Some(label)) if labels.contains(label)));
    }

    /// Drops the variables that the statements declare, as their scope ends.
    fn forget(&mut self, stmts: &[Stmt]) {
        for stmt in stmts {
            if let StmtKind::Local { local, .. } = stmt.kind {
                self.state.maybe_empty.remove(Variable::Local(local));
                self.state.maybe_set.remove(Variable::Local(local));
            }
        }
    }

    /// Walks a switch, whose rules end by jumping to `exit`. Gives the state in which no case is chosen.
    pub(super) fn cases(&mut self, switch: &Switch, exit: Target) -> State {
        self.expr(&switch.selector);
        let mut selected = mem::take(&mut self.state);
        for case in &switch.cases {
            self.state.join(&selected);
            for label in &case.labels {
                if let Label::Pattern(pattern) = label {
                    pattern.for_each_binding(&mut |local| self.declare(local));
                }
            }
            self.boundaries.push(Boundary::Guard);
            self.test(case.guard.as_ref());
            self.boundaries.pop();
            for stmt in &case.body {
                self.statement(stmt);
                // A later case is entered past the variable's initialiser, so it counts as declared without one.
                if let StmtKind::Local { local, init } = &stmt.kind {
                    selected.maybe_empty.insert(Variable::Local(*local));
                    selected.maybe_set.remove(Variable::Local(*local));
                    if init.is_some() {
                        self.locals.entry(*local).and_modify(|facts| facts.origin = Origin::Blank);
                        self.state.maybe_set.insert(Variable::Local(*local));
                    }
                }
            }
            if case.is_rule {
                self.jump(exit.clone());
            }
        }
        selected
    }

    fn try_statement(&mut self, statement: &Try) {
        let (mut entry, mark) = (self.state.clone(), self.jumps.mark());
        let set_outside = mem::take(&mut self.set_in_try);
        for resource in &statement.resources {
            self.expr(&resource.value);
            match (resource.local, &resource.value.kind) {
                (Some(local), _) => self.declare_as(local, Origin::Resource),
                (None, ExprKind::Local(local)) => self.captures.push((*local, resource.value.span, Boundary::Resource)),
                _ => {}
            }
        }
        walk_stmts(self, &statement.body.stmts);
        entry.maybe_set.add_all(&self.set_in_try);
        let mut at_end = mem::take(&mut self.state);
        for catch in &statement.catches {
            self.state = entry.clone();
            self.declare_as(catch.local, if catch.types.len() > 1 { Origin::MultiCatch } else { Origin::Parameter });
            walk_stmts(self, &catch.body.stmts);
            at_end.join(&self.state);
        }
        if let Some(finally) = &statement.finally {
            let through_finally = mark..self.jumps.mark();
            entry.maybe_set.add_all(&self.set_in_try);
            self.state = entry;
            walk_stmts(self, &finally.stmts);
            at_end.pass_through(&self.state);
            for (_, branches) in &mut self.jumps.0[through_finally] {
                branches.when_true.pass_through(&self.state);
                branches.when_false.pass_through(&self.state);
            }
        }
        self.state = at_end;
        self.set_in_try.add_all(&set_outside);
    }
}
