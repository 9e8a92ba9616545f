//! Finds what a launch's `IntConsumer` runs: the method to compile, its arguments, and its name for people.

use bytecode::{Access, Constant, MemberKind, PoolIndex};
use vm::{ClassId, MethodId, Oop, Value, Vm};

/// How far the functions that a stream wraps around one another are followed.
const MAX_FUNCTIONS: usize = 64;

/// The way into a kernel. Its references are valid until objects move.
#[derive(Clone, Debug)]
pub struct Entry {
    /// Its last parameter is the work-item.
    pub root: MethodId,
    /// The other arguments.
    pub captured: Vec<Value>,
}

impl Entry {
    /// The entry of the launch that `vm` waits at. As in Sumatra, the root is the lambda's own method where it can be.
    pub fn of_launch(vm: &mut Vm) -> vm::Result<Entry> {
        let kernel = vm.launch_arguments()?.kernel;
        let can_be_root = |vm: &Vm, root| {
            let method = vm.method(root);
            method.descriptor.contains("I)") && method.code().is_some() && !method.access.has(Access::SYNCHRONIZED)
        };
        if let Some((root, captured)) = vm.lambda_target(kernel)
            && can_be_root(vm, root)
            && vm.is_initialized(vm.method(root).class)
        {
            return Ok(Entry { root, captured });
        }
        let accept = vm.accept_method(kernel).ok().filter(|&accept| can_be_root(vm, accept));
        let call = || {
            vm.find_method(vm.loaded_class("jdk/internal/gpu/Sumatra")?, "call", "(Ljava/util/function/IntConsumer;I)V")
        };
        let root = accept.or_else(call).ok_or_else(|| vm::Error::NotInLibrary("Sumatra.call".into()))?;
        Ok(Entry { root, captured: vec![Value::Ref(kernel)] })
    }

    /// The captured values of the launch that `vm` waits at, for a `root` that [`Self::of_launch`] has given.
    pub fn captured_for(vm: &Vm, root: MethodId) -> vm::Result<Vec<Value>> {
        let kernel = vm.launch_arguments()?.kernel;
        let direct = vm.lambda_target(kernel).filter(|(target, _)| *target == root);
        Ok(direct.map_or_else(|| vec![Value::Ref(kernel)], |(_, captured)| captured))
    }

    /// The exact class of each captured reference that is not null.
    pub fn argument_classes(&self, vm: &Vm) -> Vec<Option<ClassId>> {
        self.captured.iter().map(|&value| vm.class_of(reference(value)?).ok()).collect()
    }

    /// What tells this kernel from others with the same root: the functions that a root of the library will call.
    pub(crate) fn functions(&self, vm: &Vm) -> Vec<ClassId> {
        let root = vm.class(vm.method(self.root).class);
        let mut found = Vec::new();
        if !root.is_library && !root.is_hidden {
            return found;
        }
        let mut objects: Vec<_> = self.captured.iter().rev().copied().filter_map(reference).collect();
        while found.len() < MAX_FUNCTIONS
            && let Some(object) = objects.pop()
        {
            let Ok(class) = vm.class_of(object).map(|class| vm.class(class)) else { continue };
            let is_wrapper = class.name.starts_with("java/util/stream/") || class.name.starts_with("jdk/internal/gpu/");
            let is_wrapper = is_wrapper || class.is_hidden && class.name.starts_with("java/");
            let is_function = |&interface: &ClassId| vm.class(interface).name.starts_with("java/util/function/");
            if is_wrapper || class.is_hidden || class.interfaces.iter().any(is_function) {
                found.push(class.id);
            }
            if is_wrapper {
                objects.extend(vm.contents(object).into_iter().flatten().filter_map(reference));
            }
        }
        found
    }

    /// The program's own method that a work-item runs first.
    pub(crate) fn name(&self, vm: &Vm, functions: &[ClassId]) -> String {
        let own = functions.iter().map(|&class| vm.class(class)).filter(|class| !class.name.starts_with("java/"));
        let mut own = own.filter(|class| !class.name.starts_with("jdk/"));
        let named = own.find_map(|class| match class.is_hidden {
            true => implementation_of(class),
            false => {
                let is_body =
                    |method: &&bytecode::Method| method.access.has(Access::PUBLIC) && !method.name.starts_with('<');
                class.file.methods.iter().find(is_body).map(|method| format!("{class}.{}", method.name))
            }
        });
        named.unwrap_or_else(|| vm.method(self.root).to_string())
    }
}

/// The method that a lambda's class calls, apart from those that box and unbox.
fn implementation_of(proxy: &vm::Class) -> Option<String> {
    let pool = &proxy.file.pool;
    let members = (0..=u16::MAX).zip(pool.entries()).filter(|(_, entry)| matches!(entry, Constant::Member { .. }));
    let mut calls = members.filter_map(|(index, _)| pool.member(PoolIndex(index)).ok());
    let is_adaptation = |class: &str, name: &str| {
        class.starts_with("java/lang/") && (name == "valueOf" || name == "<init>" || name.ends_with("Value"))
    };
    let call = calls.find(|call| call.kind != MemberKind::Field && !is_adaptation(call.class, call.name))?;
    Some(format!("{}.{}", call.class.replace('/', "."), call.name))
}

fn reference(value: Value) -> Option<Oop> {
    if let Value::Ref(object) = value { Some(object).filter(|object| !object.is_null()) } else { None }
}
