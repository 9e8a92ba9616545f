//! A compiled kernel's DWARF.

use debuginfo::DebugInfo;
use dwarf::{Instruction, KernelSource, Position, Scope, Style, Tracked};
use jit::{Compiled, VariableRange};
use vm::Vm;

use crate::VmClasses;

/// The bytes of `kernel.elf`. `info` is the kernel's debug information, with its constants where the reader will
/// find them. Between deopt sites, variables have locations only if [`jit::Options::track_variables`] was set.
pub fn debug_elf(vm: &Vm, compiled: &Compiled, info: &DebugInfo, style: Style) -> Result<Vec<u8>, dwarf::Error> {
    let position = |at: jit::Position| Position { scope: at.scope.as_u32() as usize, bci: at.bci };
    let scopes = compiled.tree.scopes.iter().map(|scope| Scope {
        method: &scope.name,
        class: &vm.method(scope.method).file,
        caller: scope.caller.map(position),
    });
    let instruction = |(place, origin): (&hsail::Position, &Option<_>)| Instruction {
        pc: place.offset,
        origin: origin.map(position),
    };
    let mut instructions: Vec<_> = compiled.text.positions.iter().zip(&compiled.origins).map(instruction).collect();
    for site in &compiled.sites {
        instructions[site.entry.0 as usize].origin = Some(position(site.position));
    }
    let tracked = |&VariableRange { scope, slot, ref insts, value }: &VariableRange| Tracked {
        scope: scope.as_u32() as usize,
        slot,
        instructions: insts.start.0 as usize..insts.end.0 as usize,
        value,
    };
    let source = KernelSource {
        hsail: &compiled.text.text,
        info,
        scopes: scopes.collect(),
        instructions,
        tracked: compiled.variables.iter().map(tracked).collect(),
        fields: &|name| Some(VmClasses(vm).fields(vm.class(vm.loaded_class(name)?))),
    };
    dwarf::write_kernel(&source, style)
}
