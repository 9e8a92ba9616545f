//! A kernel's inline tree, and the inline file that reverses one of its decisions.

use jit::{Decision, InlineTree, Outcome, ScopeId};
use replay::Inline;

use crate::view::{Call, CallOutcome, Inlining};
use crate::words::simple_name;

fn name(method: &debuginfo::MethodName) -> String {
    format!("{}.{}", simple_name(&method.class), method.name)
}

pub fn view(tree: &InlineTree) -> Inlining {
    let call = |decision: &Decision| Call {
        depth: tree[decision.at.scope].depth,
        bci: decision.at.bci.0.into(),
        callee: name(&decision.callee),
        outcome: match decision.outcome {
            Outcome::Inlined(_) => CallOutcome::Inlined,
            Outcome::Intrinsic => CallOutcome::Intrinsic,
            Outcome::Refused => CallOutcome::Refused,
        },
        is_replayable: decision.is_replayable,
        reason: decision.reason.to_owned(),
    };
    Inlining { root: name(&tree[ScopeId::ROOT].name), calls: tree.decisions.iter().map(call).collect() }
}

/// `old`, an inline file, with a record for this kernel in which decision `index` is the other way round.
pub fn toggled(tree: &InlineTree, index: usize, old: &str) -> String {
    let mut record = engine::record_of(tree);
    record.inlines.truncate(1);
    // A decision comes after that for its caller, so whatever is inside a dropped call is seen to be.
    let mut dropped = Vec::new();
    for (position, decision) in tree.decisions.iter().enumerate() {
        let is_inlined = matches!(decision.outcome, Outcome::Inlined(_)) != (position == index);
        if is_inlined && !dropped.contains(&decision.at.scope) {
            let (depth, bci) = (tree[decision.at.scope].depth + 1, decision.at.bci.0.into());
            record.inlines.push(Inline { depth, bci, method: decision.callee.clone(), late: false });
        } else if let Outcome::Inlined(scope) = decision.outcome {
            dropped.push(scope);
        }
    }
    let others = replay::parse(old).unwrap_or_default().into_iter().filter(|other| other.method != record.method);
    others.chain([record.clone()]).map(|record| format!("{record}\n")).collect()
}
