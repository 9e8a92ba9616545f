//! The optimizations, in order. Each leaves a graph that the verifier accepts.

mod dead_code;
mod escape;
mod folding;
mod guards;
mod hoisting;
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
    let options = unit.request.options;
    let print = |unit: &Unit| ir::print(&unit.graph, &unit.tree, unit.ci);
    let mut dumps = Vec::new();
    for (name, pass) in PASSES {
        pass(unit);
        if options.verify
            && let Err(problem) = ir::verify(&unit.graph, &unit.tree, unit.ci)
        {
            panic!("after {name}: {problem}\n{}", print(unit));
        }
        if options.dump_passes {
            dumps.push(PassDump { name, text: print(unit) });
        }
    }
    dumps
}
