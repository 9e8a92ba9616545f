//! The listings of a compiled kernel.

use debuginfo::MethodName;
use jit::{Compiled, Position, SiteKind};
use vm::{MethodId, Vm};

use crate::code::Code;
use crate::view::GuardName;

/// Adds a method to the bytecode listing, and gives its name.
pub fn list_method(code: &mut Code, vm: &Vm, id: MethodId) -> MethodName {
    let method = vm.method(id);
    let name = MethodName::new(method.class_name(), &method.name, &method.descriptor);
    code.list_method(&method.file, &name, engine::is_own(vm, id));
    name
}

/// The bytecode of the kernel and of all that is inlined in it, and its HSAIL.
pub fn list_kernel(vm: &Vm, compiled: &Compiled) -> Code {
    let (mut code, tree) = (Code::default(), &compiled.tree);
    for scope in &tree.scopes {
        list_method(&mut code, vm, scope.method);
    }
    code.list_hsail(&compiled.text.text);
    let named = |position: Position| (&tree[position.scope].name, i32::from(position.bci.0));
    for (at, origin) in compiled.text.positions.iter().zip(&compiled.origins) {
        let spot = code.spot(origin.iter().flat_map(|&origin| tree.chain(origin)).map(named));
        code.place_inst(at.line - 1, spot);
    }
    for site in compiled.sites.iter().filter(|site| site.kind == SiteKind::Guard) {
        let (method, bci) = named(site.position);
        code.mark_guard(
            site.branch,
            GuardName { method: method.java_name(), bci: bci as u32, reason: site.reason.name().to_owned() },
        );
    }
    code
}
