//! The native methods of the class library. None of them reaches anything outside the VM.

mod arrays;
mod atomics;
mod classes;
mod numbers;
mod system;

use crate::error::exception;
use crate::heap::utf16;
use crate::link::signature;
use crate::{Error, Exit, MethodId, Oop, Result, Value, Vm};

pub(crate) type Native = fn(&mut Call) -> Result<Reply>;

/// How a native method ends.
pub(crate) enum Reply {
    /// It returns this, or nothing.
    Value(u64),
    /// This method is called in its place.
    Instead(MethodId),
    /// The thread stops, still standing at the call.
    StopBefore(Exit),
    /// The thread stops, having made the call.
    StopAfter(Exit),
}

const VOID: Result<Reply> = Ok(Reply::Value(0));

fn value(value: Value) -> Result<Reply> {
    Ok(Reply::Value(value.bits()))
}

fn boolean(truth: bool) -> Result<Reply> {
    Ok(Reply::Value(truth.into()))
}

fn object(object: Oop) -> Result<Reply> {
    Ok(Reply::Value(object.0))
}

/// One call. Arguments are named by their first slot, and are read afresh each time, so they follow moving objects.
pub(crate) struct Call<'vm> {
    vm: &'vm mut Vm,
    /// The position of the first argument in the thread's stack.
    first: usize,
}

impl<'vm> Call<'vm> {
    pub fn new(vm: &'vm mut Vm, first: usize) -> Self {
        Self { vm, first }
    }

    fn bits(&self, slot: usize) -> u64 {
        self.vm.thread().slots[self.first + slot]
    }

    fn int(&self, slot: usize) -> i32 {
        self.bits(slot) as i32
    }

    fn float(&self, slot: usize) -> f32 {
        f32::from_bits(self.bits(slot) as u32)
    }

    fn double(&self, slot: usize) -> f64 {
        f64::from_bits(self.bits(slot))
    }

    fn nullable(&self, slot: usize) -> Oop {
        Oop(self.bits(slot))
    }

    /// An argument that must be an object.
    fn object(&self, slot: usize) -> Result<Oop> {
        self.vm.class_of(self.nullable(slot)).map(|_| self.nullable(slot))
    }

    fn units(&self, slot: usize) -> Result<Vec<u16>> {
        self.vm.string_units(self.nullable(slot))
    }

    fn reply_text(&mut self, text: &str) -> Result<Reply> {
        object(self.vm.new_string(&utf16(text))?)
    }
}

pub(crate) fn find(vm: &Vm, method: MethodId) -> Result<Native> {
    let method = vm.method(method);
    let (class, name) = (vm.class(method.class), &*method.name);
    let wanted = || signature(&class.name, name, &method.descriptor);
    if !class.is_library {
        return Err(exception!(UnsatisfiedLinkError, "'{}'", wanted()));
    }
    let simple_name = class.name.rsplit('/').next().unwrap_or_default();
    let found = match simple_name {
        "Class" => classes::find(name),
        "Intrinsics" => atomics::find(name),
        _ => (numbers::find(simple_name, name, &method.descriptor))
            .or_else(|| arrays::find(simple_name, name))
            .or_else(|| system::find(simple_name, name)),
    };
    found.ok_or_else(|| Error::NotInLibrary(format!("native method {}", wanted())))
}
