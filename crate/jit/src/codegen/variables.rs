//! Where each local is between instructions, for a debugger. Unlike a site, this keeps nothing alive.

use rustc_hash::FxHashMap;

use super::Span;
use super::install::Installer;
use crate::VariableRange;
use crate::ir::Op;

/// Joins what the parser saw in the locals at each bytecode with where the allocator has those values.
pub fn ranges(installer: &mut Installer, spans: &[Span]) -> Vec<VariableRange> {
    let (unit, allocation) = (installer.unit, installer.allocation);
    let mut ranges: Vec<VariableRange> = Vec::new();
    let mut latest = FxHashMap::default();
    // At a jump, a loop's variable is already on its way to the next iteration.
    let is_plain = |span: &&Span| !span.insts.is_empty() && unit.graph[span.node].op != Op::Jump;
    for span in spans.iter().filter(|_| unit.request.options.track_variables).filter(is_plain) {
        for position in unit.tree.chain(unit.graph[span.node].position) {
            for (&local, slot) in unit.graph.locals_at.get(&position).into_iter().flatten().zip(0..) {
                let local = unit.graph.resolve(local);
                // An object constant would add to the oop table, which must not depend on this option.
                if matches!(unit.graph[local].op, Op::Object(_)) {
                    continue;
                }
                let Some(value) = installer.describe(local, allocation.home_before(span.node, local)) else { continue };
                let previous = latest.get(&(position.scope, slot)).map(|&index: &usize| &mut ranges[index]);
                match previous.filter(|range| range.value == value && range.insts.end == span.insts.start) {
                    Some(range) => range.insts.end = span.insts.end,
                    None => {
                        latest.insert((position.scope, slot), ranges.len());
                        ranges.push(VariableRange { scope: position.scope, slot, insts: span.insts.clone(), value });
                    }
                }
            }
        }
    }
    ranges
}
