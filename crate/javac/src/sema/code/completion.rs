//! What attribution needs to know about the flow of statements before they are typed.

use crate::source::Span;
use crate::syntax::ast::{Block, Case, CaseLabel, Expr, ExprKind, LambdaBody, Stmt, StmtKind, Value};
use crate::tree;

/// Which results a lambda's body can give (JLS 15.27.2).
#[derive(Copy, Clone)]
pub struct Shape {
    /// What stops it from being void.
    pub needs_value_at: Option<Span>,
    /// What stops it from giving a value: a bare `return`, or with `None` its end.
    pub lacks_value_at: Option<Option<Span>>,
}

impl Shape {
    pub fn of(body: LambdaBody) -> Shape {
        match body {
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
                let falls_off = needs_value_at.is_none() && block_completes(block);
                Shape { needs_value_at, lacks_value_at: bare.or(falls_off.then_some(None)) }
            }
        }
    }
}

/// Whether `test` gives `true` for one of the statements or for one within them. `false` skips what is within.
fn any_within(stmts: &[Stmt], test: &mut dyn FnMut(&Stmt) -> Option<bool>) -> bool {
    use std::slice::from_ref;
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
    any_within(std::slice::from_ref(body), &mut |stmt| leaves(stmt).then_some(true))
}

fn is_true(condition: &Expr) -> bool {
    matches!(condition.unwrapped().kind, ExprKind::Literal(Value::Boolean(true)))
}

fn block_completes(block: Block) -> bool {
    block.stmts.last().is_none_or(completes)
}

/// Whether a statement can complete normally (JLS 14.22). Only a literal `true` counts as a constant condition.
pub fn completes(stmt: &Stmt) -> bool {
    use std::slice::from_ref;
    match stmt.kind {
        StmtKind::Break(_) | StmtKind::Continue(_) | StmtKind::Yield(_) | StmtKind::Return(_) | StmtKind::Throw(_) => {
            false
        }
        StmtKind::Block(block) | StmtKind::Synchronized(_, block) => block_completes(block),
        StmtKind::If(_, then, otherwise) => completes(then) || otherwise.is_none_or(completes),
        StmtKind::While(condition, body) | StmtKind::Do(body, condition) => {
            !is_true(condition) || breaks_out(from_ref(body))
        }
        StmtKind::For { condition, body, .. } => !condition.is_none_or(is_true) || breaks_out(from_ref(body)),
        StmtKind::Labeled(label, body) => completes(body) || breaks_to(label.name, body),
        StmtKind::Switch(switch) => {
            let is_total =
                switch.cases.iter().flat_map(|case| case.labels).any(|label| !matches!(label, CaseLabel::Constant(_)));
            let ends = |(index, case): (usize, &Case)| {
                breaks_out(case.body)
                    || ((case.is_arrow || index + 1 == switch.cases.len()) && case.body.last().is_none_or(completes))
            };
            !is_total || switch.cases.iter().enumerate().any(ends)
        }
        StmtKind::Try(statement) => {
            let mut catches = statement.catches.iter();
            statement.finally.is_none_or(block_completes)
                && (block_completes(statement.body) || catches.any(|catch| block_completes(catch.body)))
        }
        _ => true,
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
