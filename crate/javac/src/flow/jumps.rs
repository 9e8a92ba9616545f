//! Jumps that have been seen and whose targets have not been reached yet.

use crate::source::Span;
use crate::tree::{Name, Stmt, StmtKind};

/// Where a jump goes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Target {
    Break(Option<Name>),
    Continue(Option<Name>),
    Yield,
    Return(Span),
}

impl Target {
    /// Where the statement goes, if it is a jump.
    pub fn of(stmt: &Stmt) -> Option<Target> {
        match &stmt.kind {
            StmtKind::Break(label) => Some(Target::Break(label.clone())),
            StmtKind::Continue(label) => Some(Target::Continue(label.clone())),
            StmtKind::Yield(_) => Some(Target::Yield),
            StmtKind::Return(_) => Some(Target::Return(stmt.span)),
            _ => None,
        }
    }

    /// Whether it continues a loop that has these labels.
    pub fn continues(&self, labels: &[Name]) -> bool {
        matches!(self, Target::Continue(label) if label.as_ref().is_none_or(|label| labels.contains(label)))
    }
}

/// The pending jumps, each with what a pass knows at the jump. A statement notes the length when it starts, and later
/// takes those above that mark which are its own.
pub struct Jumps<State>(pub Vec<(Target, State)>);

impl<State> Default for Jumps<State> {
    fn default() -> Self {
        Jumps(Vec::new())
    }
}

impl<State> Jumps<State> {
    pub fn mark(&self) -> usize {
        self.0.len()
    }

    /// Removes the jumps since `mark` that `arrives` accepts.
    pub fn take(&mut self, mark: usize, arrives: &dyn Fn(&Target) -> bool) -> Vec<(Target, State)> {
        self.0.extract_if(mark.., |(target, _)| arrives(target)).collect()
    }
}

/// The labels in front of a statement, and the statement after them.
pub fn strip_labels(mut stmt: &Stmt) -> (Vec<Name>, &Stmt) {
    let mut labels = Vec::new();
    while let StmtKind::Labeled { label, body } = &stmt.kind {
        labels.push(label.clone());
        stmt = body;
    }
    (labels, stmt)
}
