//! Which methods were inlined where, and why the others were not.

use std::fmt;
use std::ops::Index;

use bytecode::Bci;
use cranelift_entity::entity_impl;
use debuginfo::MethodName;
use vm::MethodId;

/// One inlined copy of a method.
#[derive(Copy, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ScopeId(u32);
entity_impl!(ScopeId, "scope");

impl ScopeId {
    /// The kernel's own method.
    pub const ROOT: ScopeId = ScopeId(0);
}

/// A bytecode of one inlined copy of a method.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub scope: ScopeId,
    pub bci: Bci,
}

impl Position {
    /// The kernel's first bytecode.
    pub const ENTRY: Position = Position { scope: ScopeId::ROOT, bci: Bci(0) };
}

/// The root, or an inlined method.
#[derive(Clone, Debug)]
pub struct Scope {
    pub method: MethodId,
    pub name: MethodName,
    /// The invoke that it replaces; `None` for the root.
    pub caller: Option<Position>,
    /// 0 for the root.
    pub depth: u32,
}

/// What became of a call.
#[derive(Copy, Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    Inlined(ScopeId),
    /// Replaced by instructions, with no scope of its own.
    Intrinsic,
    /// A work-item that reaches the call deoptimizes, since a device makes no calls.
    Refused,
}

/// The decision about one target of one call.
#[derive(Clone, Debug)]
pub struct Decision {
    pub at: Position,
    pub callee: MethodName,
    pub outcome: Outcome,
    /// A short phrase, in the manner of `-XX:+PrintInlining`.
    pub reason: &'static str,
    /// Whether [`crate::Request::replay`] has a say in it.
    pub is_replayable: bool,
}

/// The scopes of a kernel. It prints as an indented list of the decisions.
#[derive(Clone, Debug, Default)]
pub struct InlineTree {
    /// In pre-order, indexed by [`ScopeId`].
    pub scopes: Vec<Scope>,
    /// In pre-order.
    pub decisions: Vec<Decision>,
}

impl InlineTree {
    /// `position`, then each call that leads to it: innermost first.
    pub fn chain(&self, position: Position) -> impl Iterator<Item = Position> + Clone {
        std::iter::successors(Some(position), |position| self[position.scope].caller)
    }
}

impl Index<ScopeId> for InlineTree {
    type Output = Scope;

    fn index(&self, scope: ScopeId) -> &Scope {
        &self.scopes[scope.0 as usize]
    }
}

impl fmt::Display for InlineTree {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{}", self[ScopeId::ROOT].name.java_name())?;
        for Decision { at, callee, outcome, reason, .. } in &self.decisions {
            let indent = 2 * (self[at.scope].depth as usize + 1);
            let verdict = match outcome {
                Outcome::Inlined(_) => "inlined",
                Outcome::Intrinsic => "intrinsic",
                Outcome::Refused => "deoptimizes",
            };
            writeln!(f, "{:indent$}@ {} {}  {verdict}: {reason}", "", at.bci, callee.java_name())?;
        }
        Ok(())
    }
}
