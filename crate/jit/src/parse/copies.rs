//! The intrinsics that copy arrays. They copy between arrays of one class, so no element needs a store check.

use deopt::Reason;
use vm::ClassId;

use super::{Activation, Step};
use crate::ir::fold::Test;
use crate::ir::{Binary, Cond, Op, Storage, Trap, Type, Value};

fn outside() -> Trap {
    Trap::throws(Reason::BoundsCheckException, "a range to copy is outside its array")
}

impl Activation<'_, '_, '_> {
    /// The array class that `array` is known to be an instance of, and how that keeps its elements.
    fn array_type(&self, array: Value) -> Option<(ClassId, Storage)> {
        let class = self.stamp(array).class?;
        Some((class, Storage::of(self.ci.class(class).element()?)))
    }

    /// The narrow klass of an object that is not null.
    fn klass(&mut self, object: Value) -> Value {
        match self.stamp(object).exact_class() {
            Some(class) => self.graph().int(class.narrow_klass() as i32),
            None => self.add(Op::ClassOf, Type::Int, &[object]),
        }
    }

    fn guard_klass(&mut self, array: Value, expected: Value) -> Step {
        let test = Test::new(self.klass(array), Cond::EQ, expected);
        self.guard(test, Trap::unsupported("the device copies only between arrays of one class that it knows"))
    }

    /// `clone`, or `Arrays.copyOf` with a new length.
    pub(super) fn copy_of(&mut self, source: Value, new_length: Option<Value>) -> Option<Step<Value>> {
        let (class, storage) = self.array_type(source)?;
        let mut copy = || {
            let (length, klass) = (self.length(source)?, self.graph().int(class.narrow_klass() as i32));
            self.guard_klass(source, klass)?;
            let count = new_length.map_or(length, |new_length| self.binary(Binary::Min, length, new_length));
            let (target, zero) = (self.checked_arrays(class, &[new_length.unwrap_or(length)])?, self.graph().int(0));
            self.add_escape(Op::ArrayCopy(storage), Type::Void, &[source, zero, target, zero, count]);
            Ok(target)
        };
        Some(copy())
    }

    pub(super) fn array_copy(&mut self, args: &[Value]) -> Option<Step<Value>> {
        let &[source, from, target, to, count] = args else { return None };
        let (_, storage) = self.array_type(source).or_else(|| self.array_type(target))?;
        let mut copy = || {
            self.guard_non_null(source)?;
            self.guard_non_null(target)?;
            let klass = self.klass(target);
            self.guard_klass(source, klass)?;
            let starts = self.binary(Binary::Or, from, to);
            let signs = self.binary(Binary::Or, starts, count);
            let test = self.against_zero(signs, Cond::GE);
            self.guard(test, outside())?;
            for (array, start) in [(source, from), (target, to)] {
                // Only the guard on its class shows that this is an array, so escape analysis may not see it.
                let length = self.add_escape(Op::Length, Type::Int, &[array]);
                let room = self.binary(Binary::Sub, length, start);
                self.guard(Test::new(count, Cond::LE, room), outside())?;
            }
            Ok(self.add_escape(Op::ArrayCopy(storage), Type::Void, args))
        };
        Some(copy())
    }
}
