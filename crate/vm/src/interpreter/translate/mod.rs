//! From bytecode to ops.
//!
//! A load or a constant emits nothing: the operand stack remembers where the value is, and the op that uses it reads
//! it there. A store makes the op before it write to the local. The stack is *flushed*, so that each value lies in its
//! own slot, before anything that can look at the frame.

mod branches;
mod values;

use bytecode::{Access, BasicType, Bci, Insn, InvokeKind, Kind, MethodDescriptor, PoolIndex, SlotKind};

use super::code_cache::{CodeCache, Entries};
use super::op::{Code, Mode, Op, Pc};
use crate::link::bad_class;
use crate::profile::Event;
use crate::{Method, Result, Value};

/// Slots above the operand stack: one for `swap`, and so at least one in every frame.
pub(super) const SCRATCH_SLOTS: u16 = 1;

/// Where the value of a slot of the operand stack is.
#[derive(Copy, Clone, PartialEq, Eq)]
enum Operand {
    InPlace,
    /// In a local, or lower on the stack.
    At(u16),
    Constant(u64),
}

/// An operand that has left the stack, and the slot that was its own.
#[derive(Copy, Clone)]
struct Popped(Operand, u16);

struct Translator<'a> {
    cache: &'a mut CodeCache,
    method: &'a Method,
    mode: Mode,
    max_locals: u16,
    frame_size: u32,
    /// Whether returning is more than popping the frame.
    leaves_slowly: bool,
    bci: Bci,
    stack: Vec<Operand>,
    /// The slot that the last op writes, while a store may still change it.
    fresh_result: Option<u16>,
    /// A comparison that the next bytecode, a branch, takes over: its kind and its result for NaN.
    comparison: Option<(Kind, i8)>,
    entries: Vec<(Bci, Pc)>,
    /// The ops that jump, and where to.
    jumps: Vec<(Pc, Bci)>,
    /// The switches, whose tables still hold bcis.
    switches: Vec<Pc>,
}

pub(super) fn translate(
    cache: &mut CodeCache,
    method: &Method,
    mode: Mode,
    frame_size: u32,
    is_hooked: bool,
) -> Result<Entries> {
    let maps = method.slot_maps().map_err(|error| bad_class(method.class_name(), error))?;
    let code = method.code().expect("a method with a frame size has code");
    let instructions: Vec<_> = code.instructions().filter(|(bci, ..)| maps.at(*bci).is_some()).collect();
    let mut starts_block = vec![mode == Mode::Stepped; code.bytes.len() + 1];
    let targets = instructions.iter().flat_map(|(_, insn, _)| insn.targets());
    for start in targets.chain(code.handlers.iter().map(|handler| handler.handler)).chain([Bci(0)]) {
        starts_block[start.index()] = true;
    }
    let locks =
        method.access.has(Access::SYNCHRONIZED) || instructions.iter().any(|(_, insn, _)| *insn == Insn::MonitorEnter);
    let mut translator = Translator {
        cache,
        method,
        mode,
        max_locals: code.max_locals,
        frame_size,
        leaves_slowly: locks || &*method.name == "<clinit>",
        bci: Bci(0),
        stack: Vec::new(),
        fresh_result: None,
        comparison: None,
        entries: Vec::new(),
        jumps: Vec::new(),
        switches: Vec::new(),
    };
    for (position, (bci, insn, next)) in instructions.iter().enumerate() {
        let (_, stack) = maps.at(*bci).unwrap_or_default();
        translator.bci = *bci;
        if starts_block[bci.index()] {
            translator.enter();
            translator.stack.resize(stack.len(), Operand::InPlace);
        }
        if mode == Mode::Stepped {
            translator.emit(Op::new(Code::Step));
        }
        if let Some(operands) = insn.array_operand_slots().filter(|_| is_hooked) {
            translator.enter();
            translator.emit(Op { a: translator.top() - operands, ..Op::new(Code::Hook) });
            starts_block[next.index()] = true;
        }
        match (insn, instructions.get(position + 1)) {
            (&Insn::Compare { kind, unordered }, Some((_, Insn::IfZero { .. }, _))) if !starts_block[next.index()] => {
                translator.comparison = Some((kind, unordered));
            }
            _ => translator.instruction(insn, stack),
        }
        if !insn.falls_through() {
            translator.stack.clear();
        } else if matches!(
            insn,
            Insn::Invoke(..) | Insn::InvokeDynamic(_) | Insn::IfZero { .. } | Insn::IfCompare { .. }
        ) {
            starts_block[next.index()] = true;
        }
    }
    translator.emit(Op::new(Code::Unreachable));
    translator.resolve_jumps();
    Ok(translator.entries.into())
}

impl Translator<'_> {
    fn pc(&self) -> Pc {
        self.cache.ops.len() as Pc
    }

    fn emit(&mut self, op: Op) {
        // The inner loop relies on this. The slot maps have shown it already.
        assert!(u32::from(op.a.max(op.b)) < self.frame_size, "{} names a slot outside its frame", self.method);
        self.cache.ops.push(Op { bci: self.bci.0, ..op });
        self.fresh_result = None;
    }

    /// Emits an op whose result is the new top of the stack.
    fn produce(&mut self, kind: Kind, op: Op) {
        let slot = self.top();
        self.emit(Op { a: slot, ..op });
        self.push(kind, Operand::InPlace);
        self.fresh_result = Some(slot);
    }

    /// The first free slot.
    fn top(&self) -> u16 {
        self.max_locals + self.stack.len() as u16
    }

    fn push(&mut self, kind: Kind, operand: Operand) {
        self.stack.push(operand);
        self.stack.extend((kind.slots() == 2).then_some(Operand::InPlace));
    }

    fn drop_slots(&mut self, count: u16) {
        self.stack.truncate(self.stack.len() - usize::from(count));
    }

    fn pop(&mut self, kind: Kind) -> Popped {
        let operand = self.stack[self.stack.len() - usize::from(kind.slots())];
        self.drop_slots(kind.slots());
        Popped(operand, self.top())
    }

    /// A slot that holds the operand.
    fn source(&mut self, Popped(operand, own): Popped) -> u16 {
        let slot = match operand {
            Operand::At(slot) => slot,
            _ => {
                self.copy_to(own, operand);
                own
            }
        };
        assert!(u32::from(slot) < self.frame_size, "{} names a slot outside its frame", self.method);
        slot
    }

    fn pop_source(&mut self, kind: Kind) -> u16 {
        let popped = self.pop(kind);
        self.source(popped)
    }

    fn copy_to(&mut self, a: u16, operand: Operand) {
        match operand {
            Operand::InPlace => {}
            Operand::At(b) => self.emit(Op { a, b, ..Op::new(Code::Move) }),
            Operand::Constant(bits) => self.emit(Op { a, ..Op::new(Code::Constant) }.with_constant(bits)),
        }
    }

    /// Moves the values that `chosen` picks into their own slots.
    fn flush_if(&mut self, chosen: impl Fn(Operand) -> bool) {
        for position in 0..self.stack.len() {
            if chosen(self.stack[position]) {
                let operand = std::mem::replace(&mut self.stack[position], Operand::InPlace);
                self.copy_to(self.max_locals + position as u16, operand);
            }
        }
    }

    fn flush(&mut self) {
        self.flush_if(|_| true);
    }

    /// Makes the bytecode in hand an entry point: one that can be looked at, run again or jumped to.
    fn enter(&mut self) {
        self.flush();
        self.fresh_result = None;
        if self.entries.last().is_none_or(|entry| entry.0 != self.bci) {
            self.entries.push((self.bci, self.pc()));
        }
    }

    fn count(&mut self, event: Event) {
        if self.mode != Mode::Fast {
            let x = self.cache.counters.create(self.method.id, self.bci, event);
            self.emit(Op { x, ..Op::new(Code::Count) });
        }
    }

    fn observe(&mut self, b: u16) {
        if self.mode != Mode::Fast {
            self.emit(Op { b, ..Op::new(Code::Observe) });
        }
    }

    fn field_kind(&self, index: PoolIndex) -> Kind {
        self.method.pool().member(index).map_or(Kind::Ref, |field| BasicType::of(field.descriptor).kind())
    }

    /// `kinds` are those of the operand stack before `insn`.
    fn instruction(&mut self, insn: &Insn, kinds: &[SlotKind]) {
        let link = Op::new(Code::Link);
        match *insn {
            Insn::Nop => {}
            Insn::Null => self.push(Kind::Ref, Operand::Constant(0)),
            Insn::Int(value) => self.constant(Value::Int(value)),
            Insn::Long(value) => self.constant(Value::Long(value)),
            Insn::Float(value) => self.constant(Value::Float(value)),
            Insn::Double(value) => self.constant(Value::Double(value)),
            Insn::Ldc(index) => match Value::of_number(self.method.pool().get(index)) {
                Some(number) => self.constant(number),
                None => {
                    self.enter();
                    let dynamic = self.method.pool().dynamic(index);
                    self.produce(dynamic.map_or(Kind::Ref, |constant| BasicType::of(constant.descriptor).kind()), link);
                }
            },
            Insn::Load(kind, slot) => self.push(kind, Operand::At(slot)),
            Insn::Store(kind, slot) => self.store(kind, slot),
            Insn::Increment { slot, by } => {
                self.flush_if(|operand| operand == Operand::At(slot));
                self.emit(Op { a: slot, b: slot, x: by as u32, ..Op::new(Code::IAddK) });
            }
            Insn::Pop(count) => self.drop_slots(count.into()),
            Insn::Dup { count, under } => self.duplicate(count.into(), under.into(), kinds),
            Insn::Swap => self.swap(),

            Insn::ArrayLoad(ty) => self.array_load(ty),
            Insn::ArrayStore(ty) => self.array_store(ty),
            Insn::ArrayLength => self.unary(Code::Length, Kind::Ref, Kind::Int),
            Insn::Binary(operation, kind) => self.binary(operation, kind),
            Insn::Negate(kind) => {
                self.unary([Code::INeg, Code::LNeg, Code::FNeg, Code::DNeg][kind as usize], kind, kind)
            }
            Insn::Convert { from, to } => self.convert(from, to),
            Insn::Compare { kind, unordered } => self.compare(kind, unordered),

            Insn::IfZero { kind, condition, target } => self.if_zero(kind, condition, target),
            Insn::IfCompare { kind, condition, target } => self.if_compare(kind, condition, target, 0),
            Insn::Goto(target) => self.goto(target),
            Insn::Switch { ref cases, default } => self.switch(cases, default),
            Insn::Return(kind) => {
                let b = kind.map_or(0, |kind| self.pop_source(kind));
                self.emit(Op { b, ..Op::new(if self.leaves_slowly { Code::Leave } else { Code::Return }) });
            }
            Insn::Throw => self.consume(Code::Throw),
            Insn::MonitorEnter => {
                self.enter();
                self.consume(Code::MonitorEnter);
            }
            Insn::MonitorExit => self.consume(Code::MonitorExit),

            Insn::GetStatic(index) => {
                self.enter();
                self.produce(self.field_kind(index), link);
            }
            Insn::PutStatic(index) => {
                self.enter();
                let a = self.pop_source(self.field_kind(index));
                self.emit(Op { a, ..link });
            }
            Insn::GetField(index) => self.unary(Code::Link, Kind::Ref, self.field_kind(index)),
            Insn::PutField(index) => {
                let (a, b) = (self.pop_source(self.field_kind(index)), self.pop_source(Kind::Ref));
                self.emit(Op { a, b, ..link });
            }
            Insn::Invoke(kind, index) => {
                self.invoke(kind, self.method.pool().member(index).ok().map(|it| &**it.descriptor))
            }
            Insn::InvokeDynamic(index) => {
                self.invoke(InvokeKind::Static, self.method.pool().dynamic(index).ok().map(|it| &**it.descriptor));
            }

            Insn::New(_) => {
                self.enter();
                self.produce(Kind::Ref, link);
            }
            Insn::NewArray(_) | Insn::NewRefArray(_) => {
                self.enter();
                self.unary(Code::Link, Kind::Int, Kind::Ref);
            }
            Insn::NewMultiArray { dimensions, .. } => {
                self.enter();
                self.drop_slots(dimensions.into());
                self.produce(Kind::Ref, Op { b: self.top(), ..link });
            }
            Insn::InstanceOf(_) => self.unary(Code::Link, Kind::Ref, Kind::Int),
            Insn::CheckCast(_) => {
                let object = self.pop(Kind::Ref);
                let b = self.source(object);
                self.emit(Op { b, ..link });
                self.push(Kind::Ref, object.0);
            }
        }
    }

    /// Emits an op that takes a reference and gives nothing.
    fn consume(&mut self, code: Code) {
        let b = self.pop_source(Kind::Ref);
        self.emit(Op { b, ..Op::new(code) });
    }

    fn invoke(&mut self, kind: InvokeKind, descriptor: Option<&str>) {
        let descriptor = descriptor.and_then(MethodDescriptor::parse).expect("the slot maps have read this descriptor");
        self.enter();
        self.drop_slots(descriptor.parameter_slots() + u16::from(kind != InvokeKind::Static));
        self.count(Event::Executed);
        if matches!(kind, InvokeKind::Virtual | InvokeKind::Interface) {
            self.observe(self.top());
        }
        self.emit(Op { a: self.top(), b: self.top(), ..Op::new(Code::Link) });
        if let Some(result) = descriptor.result_kind() {
            self.push(result, Operand::InPlace);
        }
    }
}
