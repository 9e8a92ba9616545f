//! Shows and checks the calls that instrumentation inserts, before they are inlined.
//!
//! Inlining is a part of parsing, so this parses the kernel once more with the calls of hooks left as they are.

use bytecode::Bci;
use vm::ci::Ci;

use super::check;
use crate::ir::{self, Cfg, Op};
use crate::{PassDump, Request, Unit, parse};

pub fn inspect(ci: &Ci, request: &Request) -> Vec<PassDump> {
    let mut unit = parse::parse(ci, request, parse::Hooks::Called);
    let mut dumps: Vec<PassDump> = check(&unit, "instrumentation").into_iter().collect();
    if request.options.dump_passes {
        dumps.extend(misplace_call(&mut unit));
    }
    dumps
}

/// Makes the mistake that crashes HotSpot's LinkResolver, and gives the verifier's answer: the last inserted call gets
/// the state of the access itself, with bci 0.
fn misplace_call(unit: &mut Unit) -> Option<PassDump> {
    let graph = &mut unit.graph;
    let nodes = Cfg::of(graph).order.into_iter().flat_map(|block| graph[block].nodes.clone());
    let call = nodes.rev().find(|&node| matches!(graph[node].op, Op::Invoke(_)))?;
    let state = graph[call].state.as_mut()?;
    let wrapper = state.frames.pop()?;
    state.values.truncate(state.values.len() - wrapper.locals - wrapper.stack);
    state.frames.last_mut()?.position.bci = Bci(0);

    let problem = ir::verify(graph, &unit.tree, unit.ci).err()?;
    let text = format!("{}  rejected: {problem}\n", ir::print_node(graph, &unit.tree, unit.ci, call));
    Some(PassDump { name: "a trial of the same call without its wrapper, at bci 0", text })
}
