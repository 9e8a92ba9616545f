//! Copying arrays and objects.

use bytecode::BasicType;

use super::{Call, Native, Reply, VOID, object, value};
use crate::error::exception;
use crate::layout::{ELEMENTS_OFFSET, HEADER_SIZE, LENGTH_OFFSET};
use crate::{Class, Error, Oop, Result, Value, Vm};

pub(super) fn find(class: &str, name: &str) -> Option<Native> {
    Some(match (class, name) {
        ("System", "arraycopy") => arraycopy,
        ("Object", "clone") => clone,
        ("Array", "newArray") => |call| {
            let (component, length) = (call.vm.mirrored(call.nullable(0))?, call.int(1));
            let class = call.vm.array_of(component)?;
            object(call.vm.new_object(class, length)?)
        },
        ("Array", "getLength") => |call| {
            let length = call.vm.array_length(call.object(0)?);
            value(Value::Int(
                length.ok_or_else(|| exception!(IllegalArgumentException, "Argument is not an array"))? as i32
            ))
        },
        _ => return None,
    })
}

fn clone(call: &mut Call) -> Result<Reply> {
    let (class, length) = (call.vm.class_of(call.nullable(0))?, call.vm.array_length(call.nullable(0)).unwrap_or(0));
    if !call.vm.loaded_class("java/lang/Cloneable").is_some_and(|cloneable| call.vm.is_subtype(class, cloneable)) {
        return Err(exception!(CloneNotSupportedException, "{}", call.vm.class(class)));
    }
    let copy = call.vm.new_object(class, length as i32)?;
    let (original, size) = (call.nullable(0), call.vm.class(class).size(length));
    call.vm.arena.copy(original.0 + HEADER_SIZE, copy.0 + HEADER_SIZE, size - HEADER_SIZE);
    object(copy)
}

/// An array's element type as the messages of `arraycopy` spell it.
fn element_name(element: BasicType) -> &'static str {
    if element == BasicType::Ref { "object array" } else { element.name() }
}

fn element_of(role: &str, class: &Class) -> Result<BasicType> {
    class.element().ok_or_else(|| exception!(ArrayStoreException, "arraycopy: {role} type {class} is not an array"))
}

#[cold]
fn out_of_bounds(element: BasicType, count: i32, ends: [(&str, i32, u32); 2]) -> Error {
    let name = element_name(element);
    let negative = ends
        .iter()
        .find(|end| end.1 < 0)
        .map(|(role, start, length)| format!("{role} index {start} out of bounds for {name}[{length}]"));
    let beyond = || {
        let (role, start, length) =
            if i64::from(ends[0].1) + i64::from(count) > ends[0].2.into() { ends[0] } else { ends[1] };
        format!("last {role} index {} out of bounds for {name}[{length}]", i64::from(start) + i64::from(count))
    };
    let cause = negative.unwrap_or_else(|| if count < 0 { format!("length {count} is negative") } else { beyond() });
    exception!(ArrayIndexOutOfBoundsException, "arraycopy: {cause}")
}

fn arraycopy(call: &mut Call) -> Result<Reply> {
    let (source, from, target, to, count) = (call.nullable(0), call.int(1), call.nullable(2), call.int(3), call.int(4));
    let vm = &mut *call.vm;
    let (source_class, target_class) = (vm.class(vm.class_of(source)?), vm.class(vm.class_of(target)?));
    let (element, target_element) = (element_of("source", source_class)?, element_of("destination", target_class)?);
    if element != target_element {
        let (from, to) = (element_name(element), element_name(target_element));
        return Err(exception!(ArrayStoreException, "arraycopy: type mismatch: can not copy {from}[] into {to}[]"));
    }
    let length = |array: Oop| vm.arena.get::<u32>(array.0 + LENGTH_OFFSET);
    let ends = [("source", from, length(source)), ("destination", to, length(target))];
    if count < 0 || ends.iter().any(|&(_, start, length)| start < 0 || start as u32 + count as u32 > length) {
        return Err(out_of_bounds(element, count, ends));
    }
    let size = u64::from(element.size());
    let (from, to) = (source.0 + ELEMENTS_OFFSET + from as u64 * size, target.0 + ELEMENTS_OFFSET + to as u64 * size);
    let misfit = first_misfit(vm, source_class, target_class, from, count as u64);
    let bytes = misfit.as_ref().map_or(count as u64, |misfit| misfit.0) * size;
    vm.arena.copy(from, to, bytes);
    vm.charge(bytes);
    misfit.map_or(VOID, |misfit| Err(misfit.1))
}

/// The first of `count` elements at `address` that an array of the class `target` cannot hold, and the exception.
fn first_misfit(vm: &Vm, source: &Class, target: &Class, address: u64, count: u64) -> Option<(u64, Error)> {
    if source.id == target.id || vm.is_subtype(source.id, target.id) {
        return None;
    }
    let (from, to) = (vm.class(source.component()?), vm.class(target.component()?));
    let misfits = |index: &u64| {
        vm.class_of(vm.arena.reference(address + index * 4)).is_ok_and(|class| !vm.is_subtype(class, to.id))
    };
    let index = (0..count).find(misfits)?;
    let cause = match vm.is_subtype(to.id, from.id) {
        true => format!(
            "element type mismatch: can not cast one of the elements of {from}[] to the type of the destination array, {to}"
        ),
        false => format!("type mismatch: can not copy {from}[] into {to}[]"),
    };
    Some((index, exception!(ArrayStoreException, "arraycopy: {cause}")))
}
