//! What attribution needs to know about the flow of statements before they are typed.

use std::cell::Cell;
use std::slice::from_ref;

use super::may_be_constant;
use crate::sema::Sema;
use crate::sema::scope::{Entry, Env};
use crate::sema::symbols::Local;
use crate::sema::types::Ty;
use crate::source::Span;
use crate::syntax::ast::{CaseLabel, Expr, Lambda, LambdaBody, Stmt, StmtKind, Switch, Try, VarDecl};
use crate::syntax::modifiers::Flags;
use crate::tree::{self, Constant, LocalId};

/// Which results a lambda's body can give (JLS 15.27.2).
#[derive(Copy, Clone)]
pub struct Shape {
    /// What stops it from being void.
    pub needs_value_at: Option<Span>,
    /// What stops it from giving a value: a bare `return`, or with `None` its end.
    pub lacks_value_at: Option<Option<Span>>,
}

impl<'a> Sema<'a> {
    pub(super) fn shape(&self, lambda: &Lambda<'a>, env: Env<'a>) -> Shape {
        match lambda.body {
            LambdaBody::Expr(value) => {
                Shape { needs_value_at: (!value.is_statement()).then_some(value.span), lacks_value_at: None }
            }
            LambdaBody::Block(block) => {
                let (mut needs_value_at, mut bare) = (None, None);
                any_within(block.stmts, &mut |stmt| {
                    match stmt.kind {
                        StmtKind::Return(Some(value)) => needs_value_at = needs_value_at.or(Some(value.span)),
                        StmtKind::Return(None) => bare = bare.or(Some(Some(stmt.span))),
                        _ => {}
                    }
                    None
                });
                // With a value returned somewhere, flow analysis tells exactly whether the end is reached.
                let inner = || lambda.params.iter().fold(env, |env, param| self.foresee(param, env));
                let falls_off = needs_value_at.is_none() && self.completes(block.stmts, inner());
                Shape { needs_value_at, lacks_value_at: bare.or(falls_off.then_some(None)) }
            }
        }
    }

    /// Whether the statements can complete normally (JLS 14.22).
    pub(super) fn completes(&self, stmts: &'a [Stmt<'a>], env: Env<'a>) -> bool {
        Completion { sema: self, jumps: Vec::new() }.block(stmts, env)
    }

    /// A scope that has the variable only as a name and, if it is a constant variable, as a value.
    fn foresee(&self, var: &VarDecl<'a>, env: Env<'a>) -> Env<'a> {
        let evaluate = |init| {
            let init = self.expr(init, env);
            let ty = var.ty.map_or(init.ty, |tree| self.value_type(tree, env));
            Some((ty, self.keep_constant(self.variable_constant(&init, ty)?)))
        };
        let init = var.init.filter(|init| var.modifiers.flags.has(Flags::FINAL) && may_be_constant(init));
        let (ty, constant) = init.and_then(|init| self.quietly(|| evaluate(init))).unzip();
        let local = Local {
            name: var.name.name,
            id: LocalId(0),
            ty: Cell::new(ty.unwrap_or(Ty::Error)),
            constant: Cell::new(constant),
            is_fixed: Cell::new(false),
            span: var.span,
        };
        self.enter(env, Entry::Local(self.alloc(local)))
    }

    fn is_constantly_true(&self, condition: &'a Expr<'a>, env: Env<'a>) -> bool {
        may_be_constant(condition)
            && self.quietly(|| self.expr(condition, env).expr.constant() == Some(&Constant::Int(1)))
    }
}

/// Whether `test` gives `true` for one of the statements or for one within them. `false` skips what is within.
fn any_within(stmts: &[Stmt], test: &mut dyn FnMut(&Stmt) -> Option<bool>) -> bool {
    stmts.iter().any(|stmt| {
        test(stmt).unwrap_or_else(|| match stmt.kind {
            StmtKind::Block(block) | StmtKind::Synchronized(_, block) => any_within(block.stmts, test),
            StmtKind::If(_, then, otherwise) => {
                any_within(from_ref(then), test) || otherwise.is_some_and(|stmt| any_within(from_ref(stmt), test))
            }
            StmtKind::While(_, body)
            | StmtKind::Do(body, _)
            | StmtKind::For { body, .. }
            | StmtKind::ForEach(_, _, body)
            | StmtKind::Labeled(_, body) => any_within(from_ref(body), test),
            StmtKind::Switch(switch) => switch.cases.iter().any(|case| any_within(case.body, test)),
            StmtKind::Try(statement) => {
                let catches = statement.catches.iter().map(|catch| &catch.body);
                [&statement.body]
                    .into_iter()
                    .chain(catches)
                    .chain(&statement.finally)
                    .any(|block| any_within(block.stmts, test))
            }
            _ => false,
        })
    })
}

pub fn is_loop(stmt: &Stmt) -> bool {
    matches!(stmt.kind, StmtKind::While(..) | StmtKind::Do(..) | StmtKind::For { .. } | StmtKind::ForEach(..))
}

/// Whether a `break` without a label leaves the loop or switch that has these statements.
pub fn breaks_out(body: &[Stmt]) -> bool {
    any_within(body, &mut |stmt| match stmt.kind {
        StmtKind::Break(None) => Some(true),
        StmtKind::Switch(_) => Some(false),
        _ => is_loop(stmt).then_some(false),
    })
}

/// Whether a `break` within the statement names this label.
pub fn breaks_to(label: &str, body: &Stmt) -> bool {
    let leaves = |stmt: &Stmt| matches!(stmt.kind, StmtKind::Break(Some(target)) if target.name == label);
    any_within(from_ref(body), &mut |stmt| leaves(stmt).then_some(true))
}

#[derive(Copy, Clone, PartialEq)]
enum Jump<'a> {
    Break(Option<&'a str>),
    Continue(Option<&'a str>),
}

/// Follows statements that are not yet attributed. Each method gives whether its statement can complete normally.
struct Completion<'s, 'a> {
    sema: &'s Sema<'a>,
    /// Those that have not yet reached their statement.
    jumps: Vec<Jump<'a>>,
}

impl<'a> Completion<'_, 'a> {
    /// Removes the jumps of this kind since `mark`, and gives whether there was one.
    fn arrive(&mut self, mark: usize, jump: Jump<'a>) -> bool {
        self.jumps.extract_if(mark.., |other| *other == jump).count() > 0
    }

    fn block(&mut self, stmts: &'a [Stmt<'a>], mut env: Env<'a>) -> bool {
        stmts.iter().all(|stmt| {
            if let StmtKind::Var(var) = stmt.kind {
                env = self.sema.foresee(var, env);
            }
            self.stmt(stmt, &[], env)
        })
    }

    fn stmt(&mut self, stmt: &'a Stmt<'a>, labels: &[&'a str], env: Env<'a>) -> bool {
        let mark = self.jumps.len();
        match stmt.kind {
            StmtKind::Break(label) | StmtKind::Continue(label) => {
                let jump = if let StmtKind::Break(_) = stmt.kind { Jump::Break } else { Jump::Continue };
                self.jumps.push(jump(label.map(|label| label.name)));
                false
            }
            StmtKind::Yield(_) | StmtKind::Return(_) | StmtKind::Throw(_) => false,
            StmtKind::Block(block) | StmtKind::Synchronized(_, block) => self.block(block.stmts, env),
            StmtKind::If(_, then, otherwise) => {
                self.stmt(then, &[], env) | otherwise.is_none_or(|stmt| self.stmt(stmt, &[], env))
            }
            StmtKind::While(condition, body) => {
                self.repeat(body, labels, env).1 || !self.sema.is_constantly_true(condition, env)
            }
            StmtKind::Do(body, condition) => {
                let (repeats, breaks) = self.repeat(body, labels, env);
                breaks || (repeats && !self.sema.is_constantly_true(condition, env))
            }
            StmtKind::For { init, condition, body, .. } => {
                let env = init.iter().fold(env, |env, stmt| match stmt.kind {
                    StmtKind::Var(var) => self.sema.foresee(var, env),
                    _ => env,
                });
                self.repeat(body, labels, env).1
                    || condition.is_some_and(|test| !self.sema.is_constantly_true(test, env))
            }
            StmtKind::ForEach(var, _, body) => {
                self.repeat(body, labels, self.sema.foresee(var, env));
                true
            }
            StmtKind::Labeled(label, body) => {
                self.stmt(body, &[labels, &[label.name]].concat(), env)
                    | self.arrive(mark, Jump::Break(Some(label.name)))
            }
            StmtKind::Switch(switch) => self.switch(switch, env) | self.arrive(mark, Jump::Break(None)),
            StmtKind::Try(statement) => self.try_statement(statement, env),
            _ => true,
        }
    }

    /// Follows the body of a loop. Gives whether a round can end, and whether a `break` leaves the loop.
    fn repeat(&mut self, body: &'a Stmt<'a>, labels: &[&'a str], env: Env<'a>) -> (bool, bool) {
        let mark = self.jumps.len();
        let mut repeats = self.stmt(body, &[], env) | self.arrive(mark, Jump::Continue(None));
        for label in labels {
            repeats |= self.arrive(mark, Jump::Continue(Some(label)));
        }
        (repeats, self.arrive(mark, Jump::Break(None)))
    }

    fn switch(&mut self, switch: Switch<'a>, env: Env<'a>) -> bool {
        let mut labels = switch.cases.iter().flat_map(|case| case.labels);
        let mut completes = labels.all(|label| matches!(label, CaseLabel::Constant(_)));
        for (index, case) in switch.cases.iter().enumerate() {
            completes |= self.block(case.body, env) && (case.is_arrow || index + 1 == switch.cases.len());
        }
        completes
    }

    fn try_statement(&mut self, statement: &'a Try<'a>, env: Env<'a>) -> bool {
        let mark = self.jumps.len();
        let mut completes = self.block(statement.body.stmts, env);
        for catch in statement.catches {
            completes |= self.block(catch.body.stmts, env);
        }
        let through_finally = mark..self.jumps.len();
        let lets_through = statement.finally.is_none_or(|block| self.block(block.stmts, env));
        if !lets_through {
            self.jumps.drain(through_finally);
        }
        completes && lets_through
    }
}

/// Puts `values`, in order, into the `yield` statements or else into the `return` statements that have one.
pub fn fill_holes(stmts: &mut [tree::Stmt], in_yields: bool, values: &mut dyn Iterator<Item = tree::Expr>) {
    use std::slice::from_mut;
    use tree::StmtKind::*;
    for stmt in stmts {
        let is_yield = matches!(stmt.kind, Yield(_));
        let mut fill = |stmts: &mut [tree::Stmt]| fill_holes(stmts, in_yields, values);
        match &mut stmt.kind {
            Yield(hole) | Return(Some(hole)) if is_yield == in_yields => values.take(1).for_each(|value| *hole = value),
            Block(body) | Synchronized { body, .. } => fill(&mut body.stmts),
            If { then, otherwise, .. } => [then].into_iter().chain(otherwise).for_each(|branch| fill(from_mut(branch))),
            While { body, .. }
            | DoWhile { body, .. }
            | For { body, .. }
            | ForEach { body, .. }
            | Labeled { body, .. } => {
                fill(from_mut(body));
            }
            Switch(switch) => switch.cases.iter_mut().for_each(|case| fill(&mut case.body)),
            Try(statement) => {
                fill(&mut statement.body.stmts);
                statement.catches.iter_mut().for_each(|catch| fill(&mut catch.body.stmts));
                statement.finally.iter_mut().for_each(|block| fill(&mut block.stmts));
            }
            _ => {}
        }
    }
}
