//! The library methods that become instructions. Where one would throw, its guard makes the interpreter repeat the call.

use bytecode::Kind;
use deopt::{Action, Reason};
use vm::ci::Constant;
use vm::layout::{HASH_MASK, HASH_SHIFT, MARK_OFFSET};
use vm::{ClassId, Method};

use super::{Activation, Step};
use crate::ir::fold::Test;
use crate::ir::{Atomic, Binary, BoxCache, Cond, Field, Op, Storage, Trap, Type, Unary, Value};

fn overflows() -> Trap {
    Trap::throws(Reason::ArithmeticException, "exact arithmetic overflows")
}

impl Activation<'_, '_, '_> {
    /// The result of `callee`, or `None` if it is no intrinsic. For a `void` method the value means nothing.
    pub(super) fn intrinsic(&mut self, callee: &Method, slots: &[Value]) -> Option<Step<Value>> {
        let args: Vec<Value> = slots.iter().copied().filter(|&slot| self.type_of(slot) != Type::Void).collect();
        let ty = callee.result.map_or(Type::Void, Type::of);
        let class = callee.class_name().strip_prefix("java/lang/").unwrap_or(callee.class_name());
        let unary = Op::Unary;
        let op = match (class, &*callee.name) {
            ("Math", "sqrt") => unary(Unary::Sqrt),
            ("Math", "floor") => unary(Unary::Floor),
            ("Math", "ceil") => unary(Unary::Ceil),
            ("Math", "rint") => unary(Unary::Rint),
            ("Math", "abs") => unary(Unary::Abs),
            ("Math", "min") => Op::Binary(Binary::Min),
            ("Math", "max") => Op::Binary(Binary::Max),
            ("Math", "fma") => Op::MultiplyAdd,
            ("Math", "addExact") => return Some(self.exact_sum(Binary::Add, args[0], args[1])),
            ("Math", "subtractExact") => return Some(self.exact_sum(Binary::Sub, args[0], args[1])),
            ("Math", "toIntExact") => return Some(self.exact_int(args[0])),
            ("Math", "multiplyExact") if ty == Type::Int => {
                let [a, b] = [0, 1].map(|index| self.convert(args[index], Type::Long));
                let product = self.binary(Binary::Mul, a, b);
                return Some(self.exact_int(product));
            }
            ("Integer" | "Long", "bitCount") => unary(Unary::BitCount),
            ("Integer" | "Long", "numberOfLeadingZeros") => unary(Unary::LeadingZeros),
            ("Integer" | "Long", "numberOfTrailingZeros") => unary(Unary::TrailingZeros),
            ("Integer" | "Long", "compare") => Op::Compare(0),
            ("Float", "floatToRawIntBits" | "intBitsToFloat") => unary(Unary::Reinterpret),
            ("Double", "doubleToRawLongBits" | "longBitsToDouble") => unary(Unary::Reinterpret),
            ("Integer" | "Long" | "Short" | "Byte" | "Character", "valueOf") if self.type_of(args[0]) != Type::Ref => {
                return self.box_of(callee.class).map(|op| Ok(self.allocate(op, &args)));
            }
            ("jdk/internal/gpu/Sumatra", "workItem") => return Some(Ok(self.parser.work_item)),
            ("Object", "hashCode") => return Some(self.identity_hash(args[0])),
            ("Object", "getClass") => return Some(self.get_class(args[0])),
            ("Object", "clone") => return self.copy_of(args[0], None),
            ("java/util/Arrays", "copyOf") if callee.descriptor.starts_with("([Ljava/lang/Object;I)") => {
                return self.copy_of(args[0], Some(args[1]));
            }
            ("System", "arraycopy") => return self.array_copy(&args),
            ("jdk/internal/misc/Intrinsics", name) => return self.atomic(name, callee.result, &args).map(Ok),
            _ => return None,
        };
        Some(Ok(self.add(op, ty, &args)))
    }

    /// A sum overflows if its sign differs from those of both terms. In `a - b`, the terms of `a` are `b` and the result.
    fn exact_sum(&mut self, op: Binary, a: Value, b: Value) -> Step<Value> {
        let result = self.binary(op, a, b);
        let (sum, terms) = if op == Binary::Add { (result, [a, b]) } else { (a, [b, result]) };
        let [first, second] = terms.map(|term| self.binary(Binary::Xor, sum, term));
        let both = self.binary(Binary::And, first, second);
        let test = self.against_zero(both, Cond::GE);
        self.guard(test, overflows()).map(|()| result)
    }

    fn exact_int(&mut self, long: Value) -> Step<Value> {
        let int = self.convert(long, Type::Int);
        let back = self.convert(int, Type::Long);
        self.guard(Test::new(back, Cond::EQ, long), overflows()).map(|()| int)
    }

    /// The operation that `valueOf` of this class stands for, with the array of its shared boxes.
    fn box_of(&self, class: ClassId) -> Option<Op> {
        let (ci, boxed) = (self.ci, self.ci.class(class));
        let holder = ci.class(ci.find_class(&format!("{}$Cache", boxed.name)).ok()?);
        let Constant::Object(array) = ci.static_constant(holder.fields().next()?)? else { return None };
        let field = Field::of(&ci.field(*boxed.instance_fields.first()?));
        let lowest = if field.storage == Storage::Char { 0 } else { i8::MIN.into() };
        Some(Op::Box(class, field, BoxCache { array, lowest, count: ci.length_of(array)?.try_into().ok()? }))
    }

    fn get_class(&mut self, object: Value) -> Step<Value> {
        if let Some(class) = self.stamp(object).exact_class() {
            return Ok(self.constant(Constant::Object(self.ci.mirror(class)?)));
        }
        let mirror = self.add_escape(Op::Mirror, Type::Ref, &[object]);
        let test = self.against_zero(mirror, Cond::NE);
        self.guard(test, Trap::new(Reason::Unresolved, Action::None, "the host has not made this Class object yet"))?;
        Ok(mirror)
    }

    fn identity_hash(&mut self, object: Value) -> Step<Value> {
        let graph = self.graph();
        let [offset, mask] = [MARK_OFFSET, HASH_MASK].map(|bits| graph.constant(Type::Long, bits as i64));
        let shift = graph.int(HASH_SHIFT as i32);
        let mark = self.add_escape(Op::Atomic(Atomic::Get, Storage::Long), Type::Long, &[object, offset]);
        let shifted = self.binary(Binary::Ushr, mark, shift);
        let hash = self.binary(Binary::And, shifted, mask);
        let test = self.against_zero(hash, Cond::NE);
        self.guard(test, Trap::unsupported("only the host gives an object its identity hash"))?;
        Ok(self.convert(hash, Type::Int))
    }

    fn atomic(&mut self, name: &str, result: Option<Kind>, args: &[Value]) -> Option<Value> {
        let by_prefix = [
            ("compareAndSet", Atomic::CompareAndSet),
            ("getAndAdd", Atomic::Add),
            ("getAndSet", Atomic::Exchange),
            ("get", Atomic::Get),
            ("put", Atomic::Set),
        ];
        let (_, op) = by_prefix.into_iter().find(|(prefix, _)| name.starts_with(prefix))?;
        let ty = result.map_or(Type::Void, Type::of);
        let storage = match args.get(2).map_or(ty, |&value| self.type_of(value)) {
            Type::Int => Storage::Int,
            Type::Long => Storage::Long,
            Type::Ref => Storage::Ref,
            _ => return None,
        };
        Some(self.add_escape(Op::Atomic(op, storage), ty, args))
    }
}
