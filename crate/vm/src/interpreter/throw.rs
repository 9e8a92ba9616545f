//! Throwing: finding the handler, and making the VM's own exceptions.
//!
//! An op may throw while the operand stack is not in its slots, and then nothing can be allocated. So an exception of
//! the VM's stays a Rust value until frames have been unwound to one that is in order again.

use bytecode::Bci;

use super::Flow;
use super::backtrace::Backtrace;
use crate::heap::utf16;
use crate::thread::Role;
use crate::{ClassId, Exception, Exit, Oop, Result, Value, Vm};

/// The fuel that a throw uses.
const THROW_COST: i64 = 100;
const INITIALIZER_ERROR: &str = "java/lang/ExceptionInInitializerError";

pub(super) enum Thrown {
    Object(Oop),
    New(Exception, Backtrace),
}

impl Vm {
    pub(super) fn throw(&mut self, mut thrown: Thrown) -> Flow {
        self.fuel -= THROW_COST;
        let mut class = match &thrown {
            Thrown::Object(object) => self.class_of(*object)?,
            Thrown::New(exception, _) => self.load_class(exception.class)?,
        };
        while !self.thread().frames.is_empty() {
            if let Some((handler, slot)) = self.handler_for(class) {
                self.stand_at(handler);
                self.set_slot(slot, 0);
                let object = self.materialize(thrown)?;
                self.set_slot(slot, object.0);
                return Ok(None);
            } else if let Some(failed) = self.pop_frame(true) {
                let object = self.fail_initializer(failed, thrown)?;
                (class, thrown) = (self.class_of(object)?, Thrown::Object(object));
            }
        }
        let object = self.materialize(thrown)?;
        if self.thread().role == Role::Main {
            return self.report_uncaught(object).map(|()| None);
        }
        self.kill(self.current);
        Ok(Some(Exit::Threw(self.new_handle(object))))
    }

    /// A class that has not been loaded is no supertype of one that has.
    fn is_named_subtype(&self, class: ClassId, name: &str) -> bool {
        self.loaded_class(name).is_some_and(|named| self.is_subtype(class, named))
    }

    /// Where the top frame catches `class`, and the slot that the exception goes in.
    fn handler_for(&self, class: ClassId) -> Option<(Bci, u16)> {
        let method = self.method(self.frame().method);
        let code = method.code()?;
        let catches = |index| method.pool().class(index).is_ok_and(|name| self.is_named_subtype(class, name));
        let handler = code.handlers_at(Bci(self.frame().bci)).find(|handler| handler.catch_type.is_none_or(catches))?;
        Some((handler.handler, code.max_locals))
    }

    fn materialize(&mut self, thrown: Thrown) -> Result<Oop> {
        match thrown {
            Thrown::Object(object) => Ok(object),
            Thrown::New(exception, backtrace) => self.in_emergency(|vm| {
                let class = vm.load_initialized(exception.class)?;
                let mut object = vm.new_object(class, 0)?;
                if let Some(message) = &exception.message {
                    object = vm.with_field(object, "detailMessage", |vm| vm.new_string(&utf16(message)))?;
                }
                if let Some(cause) = exception.cause {
                    vm.set_field(object, "cause", Value::Ref(vm.handle(cause)))?;
                    vm.set_field(object, "causeIsSet", Value::Int(1))?;
                }
                vm.with_field(object, "backtrace", |vm| vm.store_backtrace(&backtrace))
            }),
        }
    }

    /// Sets a field of `object` to what `make` allocates, and says where the object is now.
    fn with_field(&mut self, object: Oop, name: &str, make: impl FnOnce(&mut Self) -> Result<Oop>) -> Result<Oop> {
        let handle = self.new_handle(object);
        let value = make(self);
        let object = self.release(handle);
        self.set_field(object, name, Value::Ref(value?))?;
        Ok(object)
    }

    /// Notes why the initialiser of `class` has failed, and gives what its caller throws.
    fn fail_initializer(&mut self, class: ClassId, thrown: Thrown) -> Result<Oop> {
        let original = self.materialize(thrown)?;
        let mut exception = self.keep_failure(original, Some(class))?;
        if !self.is_named_subtype(self.class_of(exception)?, "java/lang/Error") {
            let cause = self.new_handle(exception);
            let error = Exception { class: INITIALIZER_ERROR, message: None, cause: Some(cause) };
            exception = self.materialize(Thrown::New(error, self.backtrace()))?;
            self.release(cause);
        }
        self.keep_failure(exception, None)
    }

    /// Keeps a summary of `exception` for `class`, or for the subclasses that failed with it. Says where it is now.
    fn keep_failure(&mut self, exception: Oop, class: Option<ClassId>) -> Result<Oop> {
        let name = self.field_value(self.thread().object, "name").ok().and_then(|name| self.string(Oop(name.bits())));
        let message = format!(
            "Exception {} [in thread \"{}\"]",
            self.describe_exception(exception),
            name.as_deref().unwrap_or("main")
        );
        let frames = self.stored_backtrace(Oop(self.field_value(exception, "backtrace")?.bits()));
        let frames = frames.map(|(method, bci)| (method.id, bci)).collect();
        let (exception, summary) =
            (self.new_handle(exception), Exception { class: INITIALIZER_ERROR, message: Some(message), cause: None });
        let summary = self.materialize(Thrown::New(summary, frames))?;
        self.explain_failure(class, summary);
        Ok(self.release(exception))
    }

    /// An exception's class and message, as `Throwable.toString` joins them. None of the program's code runs.
    pub fn describe_exception(&self, exception: Oop) -> String {
        let Ok(class) = self.class_of(exception) else { return format!("{exception:?}") };
        let field = |name| self.field_value(exception, name).map_or(Oop::NULL, |value| Oop(value.bits()));
        let is_null_pointer = &*self.class(class).name == "java/lang/NullPointerException";
        let helpful = || self.null_pointer_message(field("backtrace")).filter(|_| is_null_pointer);
        match self.string(field("detailMessage")).or_else(helpful) {
            Some(message) => format!("{}: {message}", self.class(class)),
            None => self.class(class).to_string(),
        }
    }
}
