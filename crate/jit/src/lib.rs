//! Compiles a kernel's bytecode to HSAIL, and to the debug information that says how to leave it.
//!
//! ```text
//! bytecode ─parse─▶ graph ─passes─▶ graph ─codegen─▶ hsail::Kernel + PcDescs and ScopeDescs
//! ```
//!
//! [`compile`] never refuses a kernel. What a device cannot do becomes a deopt at that bytecode, and its [`Site`]
//! says why.

mod codegen;
mod compiled;
mod inline_tree;
mod ir;
mod parse;
mod passes;
mod request;

use vm::ci::Ci;

pub use compiled::{Compiled, Launch, PassDump, Site, SiteKind, VariableRange};
pub use inline_tree::{Decision, InlineTree, Outcome, Position, Scope, ScopeId};
pub use request::{ForcedGuard, Forcing, Options, RegisterBudget, ReplayedCall, Request, Speculation};

/// Compiles `request.root`, with everything that it calls inlined.
///
/// # Panics
/// If the root has no bytecode or its last parameter is not an `int`, or if [`Options::verify`] finds a fault.
pub fn compile(ci: &Ci, request: &Request) -> Compiled {
    let mut unit = parse::parse(ci, request, parse::Hooks::Inlined);
    // Parsing can initialise a class, and so end an assumption that it has just made.
    while !unit.assumptions.iter().all(|assumption| ci.vm().holds(assumption)) {
        unit = parse::parse(ci, request, parse::Hooks::Inlined);
    }
    let passes = passes::optimize(&mut unit);
    let compiled = codegen::generate(unit).unwrap_or_else(|limit| {
        let unit = parse::interpret_all(ci, request, limit);
        codegen::generate(unit).expect("a kernel that only deoptimizes is within every limit")
    });
    Compiled { passes, ..compiled }
}

/// One compilation in progress.
struct Unit<'a, 'vm> {
    ci: &'a Ci<'vm>,
    request: &'a Request<'a>,
    graph: ir::Graph,
    tree: InlineTree,
    assumptions: Vec<vm::ci::Assumption>,
}

impl Unit<'_, '_> {
    fn speculation(&self, position: Position, reason: deopt::Reason, receivers: u8) -> Speculation {
        Speculation { method: self.tree[position.scope].method, bci: position.bci, reason, receivers }
    }

    fn has_failed(&self, position: Position, reason: deopt::Reason, receivers: u8) -> bool {
        self.request.failed.contains(&self.speculation(position, reason, receivers))
    }
}
