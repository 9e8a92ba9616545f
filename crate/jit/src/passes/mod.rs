//! The optimizations, in order. Each leaves a graph that the verifier accepts.

mod dead_code;
mod escape;
mod folding;
mod guards;
mod hoisting;
mod instrumentation;
mod loops;
mod numbering;
mod selects;

use crate::{PassDump, Unit, ir};

type Pass = (&'static str, fn(&mut Unit));

/// Escape analysis comes first: it takes frame states as the truth about what is live, which they are only until
/// values are shared or moved.
const PASSES: [Pass; 12] = [
    ("parsing", |_| {}),
    ("escape analysis", escape::run),
    ("folding", folding::run),
    ("select conversion", selects::run),
    ("value numbering", numbering::run),
    ("second folding", folding::run),
    ("guard removal", guards::run),
    ("hoisting", hoisting::run),
    ("second value numbering", numbering::run),
    ("second guard removal", guards::run),
    ("safepoint polls", loops::insert_polls),
    ("dead code removal", dead_code::run),
];

/// Runs every pass, and gives the dumps that the request asks for.
pub fn optimize(unit: &mut Unit) -> Vec<PassDump> {
    let (options, mut dumps) = (unit.request.options, Vec::new());
    let is_instrumented = unit.tree.scopes.iter().any(|scope| unit.ci.vm().is_access_wrapper(scope.method));
    if is_instrumented && (options.verify || options.dump_passes) {
        dumps = instrumentation::inspect(unit.ci, unit.request);
    }
    for (name, pass) in PASSES {
        pass(unit);
        dumps.extend(check(unit, name));
    }
    dumps
}

/// Verifies and prints the graph after the pass `name`, as far as the options say.
fn check(unit: &Unit, name: &'static str) -> Option<PassDump> {
    let (options, print) = (unit.request.options, || ir::print(&unit.graph, &unit.tree, unit.ci));
    if options.verify
        && let Err(problem) = ir::verify(&unit.graph, &unit.tree, unit.ci)
    {
        panic!("after {name}: {problem}\n{}", print());
    }
    options.dump_passes.then(|| PassDump { name, text: print() })
}
