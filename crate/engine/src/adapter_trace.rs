//! The text of `--trace-method-handles`.

use deopt::MethodSizes;
use deopt::stack::{Activation, MethodAt, Word, trace_method_handle};
use vm::{Adapter, FrameState, Method, Value, Vm};

/// A [`vm::AdapterTracer`].
pub(crate) fn trace(vm: &Vm, adapter: Adapter, caller: &FrameState, target: &Method) -> String {
    let first_argument = caller.stack.iter().rev().nth(usize::from(target.argument_slots).wrapping_sub(1));
    let (name, handle) = match adapter {
        Adapter::InvokeDynamic => ("invokedynamic", Some(Word::Symbol("call site"))),
        Adapter::Lambda => ("lambda", first_argument.map(|lambda| Word::Bits(lambda.bits()))),
        Adapter::LinkToStatic => ("linkToStatic", None),
    };
    trace_method_handle(&format!("{name} {target}{}", target.descriptor), handle, &activation(vm, caller))
}

fn activation(vm: &Vm, frame: &FrameState) -> Activation {
    let method = vm.method(frame.method);
    let mut names = vec![None; frame.locals.len()];
    for variable in method.code().into_iter().flat_map(|code| code.variables_at(frame.bci)) {
        if let Some(name) = names.get_mut(usize::from(variable.slot)) {
            *name = Some(variable.name.to_string());
        }
    }
    Activation {
        method: MethodAt {
            name: debuginfo::MethodName::new(method.class_name(), &method.name, &method.descriptor),
            bci: frame.bci.0.into(),
            max_locals: frame.locals.len() as u16,
            sizes: MethodSizes::of(method.declaration()),
        },
        locals: slots(&frame.locals),
        names,
        stack: slots(&frame.stack),
        monitors: frame.monitors.iter().map(|owner| deopt::Value::Reference(owner.0)).collect(),
    }
}

fn slots(values: &[Value]) -> Vec<deopt::Value> {
    let slot = |index: usize| match values[index] {
        Value::Int(int) => deopt::Value::Int(int),
        Value::Long(long) => deopt::Value::Long(long),
        Value::Float(float) => deopt::Value::Float(float.to_bits()),
        Value::Double(double) => deopt::Value::Double(double.to_bits()),
        Value::Ref(object) => deopt::Value::Reference(object.0),
        Value::Dead if matches!(values[..index], [.., Value::Long(_) | Value::Double(_)]) => deopt::Value::SecondHalf,
        Value::Dead => deopt::Value::Dead,
    };
    (0..values.len()).map(slot).collect()
}
