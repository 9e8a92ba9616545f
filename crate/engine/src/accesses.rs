//! The log of the built-in probe, `jdk.internal.gpu.HeatMap`, which is read and emptied after each launch.

use bytecode::{BasicType, descriptor};
use rustc_hash::FxHashMap;
use vm::layout::{ELEMENTS_OFFSET, HEADER_SIZE};
use vm::{Oop, Value, Vm};

use crate::Entry;

/// The name by which [`crate::Options::instrument`] asks for the built-in probe.
pub const HEAT_MAP_PROBE: &str = "heatmap";
const PROBE_CLASS: &str = "jdk/internal/gpu/HeatMap";

/// The internal name of the class that the option `instrument` names.
pub(crate) fn probe_class(instrument: &str) -> String {
    if instrument == HEAT_MAP_PROBE { PROBE_CLASS.to_owned() } else { instrument.replace('.', "/") }
}

/// One load or store of an element.
#[derive(Copy, Clone, Debug, PartialEq, Eq)]
pub struct Access {
    pub workitem: i32,
    /// An index into [`Accesses::arrays`].
    pub array: usize,
    pub index: i32,
    pub writes: bool,
}

/// An array that a launch has touched.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AccessedArray {
    /// The variable in which the kernel captured it, if it did.
    pub variable: Option<String>,
    /// As Java spells it: `int[]`.
    pub class: String,
    pub length: u32,
}

/// What the work-items of one launch did to arrays.
#[derive(Clone, Debug, Default)]
pub struct Accesses {
    /// In the order of their first accesses.
    pub arrays: Vec<AccessedArray>,
    /// Those of any one work-item are in its own order.
    pub log: Vec<Access>,
    /// How many came after the log was full.
    pub dropped: u64,
}

impl Accesses {
    /// Empties the log, while `vm` still waits at the launch. `None` if the probe has not run.
    pub(crate) fn take(vm: &mut Vm, root: vm::MethodId) -> Option<Accesses> {
        let probe = vm.loaded_class(PROBE_CLASS).filter(|&probe| vm.is_initialized(probe))?;
        let constant =
            |name| Some(Oop(vm.read(vm.field(vm.find_field(probe, name, None)?).offset, BasicType::Ref).bits()));
        let [counter, arrays, indices, workitems, writes] =
            ["COUNT", "ARRAYS", "INDICES", "WORK_ITEMS", "WRITES"].map(constant);
        let (arrays, indices, workitems, writes) = (arrays?, indices?, workitems?, writes?);
        let counter = counter?.0 + HEADER_SIZE.next_multiple_of(8);
        let count = vm.read(counter, BasicType::Long).bits();
        let logged = count.min(vm.array_length(arrays)?.into());

        let variables = captured_variables(vm, root);
        let mut accesses = Accesses { dropped: count - logged, ..Accesses::default() };
        let mut numbers = FxHashMap::default();
        for at in 0..logged {
            let read =
                |log: Oop, ty: BasicType| vm.read(log.0 + ELEMENTS_OFFSET + at * u64::from(ty.size()), ty).bits();
            let object = Oop(read(arrays, BasicType::Ref));
            let Some((class, length)) = vm.class_of(object).ok().zip(vm.array_length(object)) else { continue };
            let array = *numbers.entry(object).or_insert_with(|| {
                let (variable, class) = (variables.get(&object).cloned(), descriptor::java_name(&vm.class(class).name));
                accesses.arrays.push(AccessedArray { variable, class, length });
                accesses.arrays.len() - 1
            });
            let [workitem, index] = [workitems, indices].map(|log| read(log, BasicType::Int) as i32);
            accesses.log.push(Access { workitem, array, index, writes: read(writes, BasicType::Boolean) != 0 });
        }
        vm.write(counter, BasicType::Long, Value::Long(0));
        Some(accesses)
    }
}

fn captured_variables(vm: &Vm, root: vm::MethodId) -> FxHashMap<Oop, String> {
    let (mut names, mut slot) = (FxHashMap::default(), 0);
    let variables = || vm.method(root).code().into_iter().flat_map(|code| code.variables_at(bytecode::Bci(0)));
    for value in Entry::captured_for(vm, root).unwrap_or_default() {
        if let (Value::Ref(object), Some(variable)) = (value, variables().find(|variable| variable.slot == slot)) {
            names.entry(object).or_insert_with(|| variable.name.to_string());
        }
        slot += value.kind().map_or(1, bytecode::Kind::slots);
    }
    names
}
