//! What the inner loop leaves undone: it either takes longer, or throws.

use bytecode::{BasicType, Insn};

use super::op::{Code, Op, Pc};
use super::throw::Thrown;
use super::{Flow, no_bytecode};
use crate::error::exception;
use crate::layout::{ELEMENTS_OFFSET, KLASS_OFFSET};
use crate::{Class, ClassId, Error, Exit, MethodId, Oop, Result, Vm};

/// The fuel that it takes to leave the inner loop and come back.
const ASSIST_COST: i64 = 8;

/// Where the JVM's messages say that a class comes from.
fn module(class: &Class) -> &'static str {
    if class.is_library { "module java.base of loader 'bootstrap'" } else { "unnamed module of loader 'app'" }
}

fn cast_failure(from: &Class, to: &Class) -> Error {
    let origins = match (module(from), module(to)) {
        (one, other) if one == other => format!("{from} and {to} are in {one}"),
        (one, other) => format!("{from} is in {one}; {to} is in {other}"),
    };
    exception!(ClassCastException, "class {from} cannot be cast to class {to} ({origins})")
}

impl Vm {
    /// Finishes `op`. The top frame stands at its bci.
    pub(super) fn assist(&mut self, pc: Pc, op: Op) -> Flow {
        let (operand, depth) = (Oop(self.slot(op.b)), self.thread().frames.len() - 1);
        match op.code {
            Code::Link => return self.link(pc, op),
            Code::Hook => {
                if let Some(wrapper) = self.current_access_wrapper(&self.bytecode()?.0) {
                    return self.invoke(pc + 1, op, wrapper);
                }
            }
            Code::Native | Code::InvokeStatic => return self.invoke(pc, op, MethodId(op.x)),
            Code::InvokeSpecial => {
                self.class_of(operand)?;
                return self.invoke(pc, op, MethodId(op.x));
            }
            Code::InvokeVirtual => {
                let klass = self.arena.get(operand.0.wrapping_add(KLASS_OFFSET));
                let cached = self.code.dispatch.get(klass, op.x);
                let target = cached.map_or_else(|| self.select_method(self.class_of(operand)?, MethodId(op.x)), Ok)?;
                if self.traced_adapter(target).is_none() {
                    self.code.dispatch.insert(klass, op.x, target);
                }
                return self.invoke(pc, op, target);
            }
            Code::Return | Code::Leave => return Ok(self.leave(operand.0)),
            Code::Throw => {
                self.class_of(operand)?;
                return self.throw(Thrown::Object(operand));
            }
            Code::MonitorEnter => {
                self.class_of(operand)?;
                if !self.try_lock(self.current, operand, depth) {
                    return Ok(Some(Exit::Blocked));
                }
            }
            Code::MonitorExit => {
                self.class_of(operand)?;
                self.unlock(operand)?;
            }
            Code::New | Code::NewArray => {
                let length = if op.code == Code::New { 0 } else { operand.0 as i32 };
                let object = self.new_object(ClassId::from_narrow_klass(op.y), length)?;
                self.set_slot(op.a, object.0);
            }
            Code::MultiNewArray => {
                let lengths: Vec<_> = (0..op.y).map(|position| self.slot(u32::from(op.b) + position) as i32).collect();
                let array = self.new_multi_array(ClassId(op.x), &lengths)?;
                self.set_slot(op.a, array.0);
            }
            _ => return Err(self.diagnose(op).unwrap_or_else(|error| error)),
        }
        self.fuel -= ASSIST_COST;
        self.frame_mut().pc = pc + 1;
        Ok(None)
    }

    /// Why an op that either works or throws has stopped.
    fn diagnose(&self, op: Op) -> Result<Error> {
        let (object, (insn, _)) = (Oop(self.slot(op.b)), self.bytecode()?);
        if let Insn::Binary(..) = insn {
            return Ok(exception!(ArithmeticException, "/ by zero"));
        } else if op.code == Code::Unreachable {
            return Ok(no_bytecode());
        }
        let class = self.class(self.class_of(object)?);
        let misused = || Error::Damaged(format!("the {class} at {object:?} is used as an object of another class"));
        match insn {
            Insn::CheckCast(_) => Ok(cast_failure(class, self.class(ClassId(op.x)))),
            Insn::ArrayLoad(ty) | Insn::ArrayStore(ty) => {
                let (index, length) = (self.slot(op.x) as i32, self.array_length(object).ok_or_else(misused)?);
                if index as u32 >= length {
                    Ok(exception!(ArrayIndexOutOfBoundsException, "Index {index} out of bounds for length {length}"))
                } else if insn == Insn::ArrayStore(BasicType::Ref) && class.element() == Some(ty) {
                    Ok(exception!(ArrayStoreException, "{}", self.class(self.class_of(Oop(self.slot(op.a)))?)))
                } else {
                    Ok(misused())
                }
            }
            _ => Ok(misused()),
        }
    }

    fn new_multi_array(&mut self, class: ClassId, lengths: &[i32]) -> Result<Oop> {
        if let Some(negative) = lengths.iter().find(|&&length| length < 0) {
            return Err(exception!(NegativeArraySizeException, "{negative}"));
        }
        let (mut size, mut count, mut level) = (0u64, 1u64, class);
        for &length in lengths {
            size = size.saturating_add(count.saturating_mul(self.class(level).size(length as u32)));
            count = count.saturating_mul(length as u64);
            level = self.class(level).component().unwrap_or(level);
        }
        self.reserve(size)?;
        self.fill_multi_array(class, lengths)
    }

    fn fill_multi_array(&mut self, class: ClassId, lengths: &[i32]) -> Result<Oop> {
        let Some((&length, inner)) = lengths.split_first() else { return Ok(Oop::NULL) };
        let array = self.allocate_array(class, length as u32)?;
        if let Some(component) = self.class(class).component().filter(|_| !inner.is_empty()) {
            for index in 0..length as u64 {
                let element = self.fill_multi_array(component, inner)?;
                self.arena.set(array.0 + ELEMENTS_OFFSET + index * 4, element.narrow());
            }
        }
        Ok(array)
    }
}
