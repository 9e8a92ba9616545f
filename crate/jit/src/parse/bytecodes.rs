//! What each bytecode does to the path.

use bytecode::{BinaryOp, Insn, Kind};
use deopt::{Action, Reason};
use vm::ci::Constant;

use super::branches::cond_of;
use super::{Activation, Step};
use crate::ir::fold::Test;
use crate::ir::{Binary, Cond, Op, Storage, Trap, Type, Unary, Value};

pub fn throws() -> Trap {
    Trap::new(Reason::NotCompiledExceptionHandler, Action::None, "the code throws, which only the interpreter does")
}

impl Activation<'_, '_, '_> {
    pub(super) fn execute(&mut self, insn: &Insn) -> Step {
        let (ci, method) = (self.ci, self.method.id);
        let wrapper = ci.vm().access_wrapper(insn, self.methods());
        if let Some(wrapper) = wrapper {
            return self.invoke_hidden(wrapper, "calls the hooks around the array access");
        }
        let result = match *insn {
            Insn::Null => self.constant(Constant::Null),
            Insn::Int(value) => self.constant(Constant::Int(value)),
            Insn::Long(value) => self.constant(Constant::Long(value)),
            Insn::Float(value) => self.constant(Constant::Float(value)),
            Insn::Double(value) => self.constant(Constant::Double(value)),
            Insn::Ldc(index) => self.constant(ci.resolve_constant(method, index)?),
            Insn::Load(_, slot) => self.path.locals[usize::from(slot)],
            Insn::Binary(op, kind) => self.arithmetic(op, kind)?,
            Insn::Negate(kind) => {
                let value = self.pop(kind);
                self.add(Op::Unary(Unary::Neg), Type::of(kind), &[value])
            }
            Insn::Convert { from, to } => {
                let (value, storage) = (self.pop(from), Storage::of(to));
                let op = if storage.is_narrow() { Unary::Narrow(storage) } else { Unary::Convert };
                self.add(Op::Unary(op), storage.ty(), &[value])
            }
            Insn::Compare { kind, unordered } => {
                let (b, a) = (self.pop(kind), self.pop(kind));
                self.add(Op::Compare(unordered), Type::Int, &[a, b])
            }
            Insn::ArrayLoad(element) => self.load_element(element)?,
            Insn::ArrayLength => {
                let array = self.pop(Kind::Ref);
                self.length(array)?
            }
            Insn::GetField(index) => self.get_field(index)?,
            Insn::GetStatic(index) => self.get_static(index)?,
            Insn::New(index) => self.new_instance(ci.resolve_class(method, index)?)?,
            Insn::NewArray(element) => self.new_arrays(ci.primitive_array(element)?, 1)?,
            Insn::NewRefArray(index) => self.new_arrays(ci.array_of(ci.resolve_class(method, index)?)?, 1)?,
            Insn::NewMultiArray { class, dimensions } => {
                self.new_arrays(ci.resolve_class(method, class)?, dimensions)?
            }
            Insn::InstanceOf(index) => {
                let object = self.pop(Kind::Ref);
                self.instance_of(object, ci.resolve_class(method, index)?, false)
            }
            Insn::CheckCast(index) => self.check_cast(ci.resolve_class(method, index)?)?,
            _ => return self.execute_without_result(insn),
        };
        self.push(result);
        Ok(())
    }

    fn execute_without_result(&mut self, insn: &Insn) -> Step {
        let stack = &mut self.path.stack;
        let height = stack.len();
        match *insn {
            Insn::Store(kind, slot) => {
                let value = self.pop(kind);
                self.set_local(slot.into(), value);
            }
            Insn::Increment { slot, by } => {
                let by = self.graph().int(by.into());
                let sum = self.binary(Binary::Add, self.path.locals[usize::from(slot)], by);
                self.set_local(slot.into(), sum);
            }
            Insn::Pop(count) => stack.truncate(height - usize::from(count)),
            Insn::Dup { count, under } => {
                stack.extend_from_within(height - usize::from(count)..);
                stack[height - usize::from(count + under)..].rotate_right(count.into());
            }
            Insn::Swap => stack.swap(height - 1, height - 2),
            Insn::IfZero { kind, condition, target } => {
                let value = self.pop(kind);
                let test = self.against_zero(value, cond_of(condition));
                self.branch(test, target)?;
            }
            Insn::IfCompare { kind, condition, target } => {
                let (b, a) = (self.pop(kind), self.pop(kind));
                if kind == Kind::Ref && self.parser.has_allocated {
                    self.add_escape(Op::Identify, Type::Void, &[a, b]);
                }
                self.branch(Test::new(a, cond_of(condition), b), target)?;
            }
            Insn::Goto(target) => self.goto(target)?,
            Insn::Switch { ref cases, default } => {
                let key = self.pop(Kind::Int);
                self.switch(key, cases, default)?;
            }
            Insn::Return(kind) => self.leave(kind)?,
            Insn::ArrayStore(element) => self.store_element(element)?,
            Insn::PutField(index) => self.put_field(index)?,
            Insn::PutStatic(index) => self.put_static(index)?,
            Insn::Invoke(kind, index) => self.invoke(kind, index)?,
            Insn::InvokeDynamic(index) => {
                self.invoke_hidden(self.ci.resolve_dynamic(self.method.id, index)?, "links the invokedynamic")?;
            }
            Insn::Throw => return Err(throws().into()),
            Insn::MonitorEnter => {
                let object = self.pop(Kind::Ref);
                self.lock(object)?;
                self.path.monitors.push(object);
            }
            Insn::MonitorExit => {
                let object = self.pop(Kind::Ref);
                self.unlock(object)?;
            }
            _ => debug_assert_eq!(*insn, Insn::Nop),
        }
        Ok(())
    }

    pub(super) fn constant(&mut self, constant: Constant) -> Value {
        self.parser.unit.graph.known(self.ci, constant)
    }

    fn set_local(&mut self, slot: usize, value: Value) {
        let dead = self.graph().dead();
        if slot > 0 && self.type_of(self.path.locals[slot - 1]).is_wide() {
            self.path.locals[slot - 1] = dead;
        }
        if self.type_of(value).is_wide() {
            self.path.locals[slot + 1] = dead;
        }
        self.path.locals[slot] = value;
    }

    fn arithmetic(&mut self, op: BinaryOp, kind: Kind) -> Step<Value> {
        use Binary::*;
        let (b, a) = (self.pop(if op.is_shift() { Kind::Int } else { kind }), self.pop(kind));
        let op = [Add, Sub, Mul, Div, Rem, Shl, Shr, Ushr, And, Or, Xor][op as usize];
        if matches!(op, Div | Rem) && Type::of(kind).is_integer() {
            let test = self.against_zero(b, Cond::NE);
            self.guard(test, Trap::throws(Reason::ArithmeticException, "the divisor is 0"))?;
        }
        Ok(self.binary(op, a, b))
    }

    /// Leaves it to escape analysis, if that has a chance of removing the lock.
    pub(super) fn lock(&mut self, object: Value) -> Step {
        self.guard_non_null(object)?;
        if !self.parser.has_allocated || matches!(self.graph()[object].op, Op::Object(_) | Op::Argument(_)) {
            return Err(Trap::real_lock().into());
        }
        self.add_escape(Op::Lock, Type::Void, &[object]);
        Ok(())
    }
}
