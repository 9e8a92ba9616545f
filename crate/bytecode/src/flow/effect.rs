//! What each instruction requires of a frame's types, and does to them.

use super::types::{Classes, Type};
use crate::descriptor::of_class;
use crate::*;

type Result<T = ()> = std::result::Result<T, String>;

impl From<PoolError> for String {
    fn from(error: PoolError) -> Self {
        error.to_string()
    }
}

#[derive(Clone)]
pub struct Frame {
    /// `max_locals` locals, then the stack.
    pub slots: Vec<Type>,
    /// In a constructor: whether some path here has not yet called another constructor.
    unconstructed: bool,
}

pub struct Context<'a> {
    pub class: &'a ClassFile,
    pub method: &'a Method,
    pub code: &'a Code,
    pub classes: Classes<'a>,
}

fn parse(descriptor: &str) -> Result<MethodDescriptor<'_>> {
    MethodDescriptor::parse(descriptor).ok_or_else(|| format!("{descriptor} is not a method descriptor"))
}

impl Context<'_> {
    fn max_locals(&self) -> usize {
        self.code.max_locals.into()
    }

    pub fn entry_frame(&mut self) -> Result<Frame> {
        let unconstructed = &*self.method.name == "<init>" && self.class.super_name.is_some();
        let mut slots = Vec::with_capacity(self.max_locals() + 8);
        if !self.method.access.is_static() {
            slots.push(if unconstructed { Type::NewThis } else { self.classes.named(&self.class.name) });
        }
        for parameter in parse(&self.method.descriptor)?.parameters {
            let parameter = self.classes.of_descriptor(parameter);
            slots.push(parameter);
            slots.extend(parameter.is_wide().then_some(Type::Half));
        }
        if slots.len() > self.max_locals() {
            return Err("the parameters do not fit in max_locals".into());
        }
        slots.resize(self.max_locals(), Type::Top);
        Ok(Frame { slots, unconstructed })
    }

    pub fn handler_frame(&mut self, frame: &Frame, handler: &Handler) -> Result<Frame> {
        let throwable = self.classes.named("java/lang/Throwable");
        let caught = handler.catch_type.map_or(Ok(throwable), |class| self.class_type(class))?;
        self.expect(caught, throwable)?;
        let mut frame = Frame { slots: frame.slots[..self.max_locals()].to_vec(), ..*frame };
        self.push(&mut frame, caught)?;
        Ok(frame)
    }

    /// Widens `known` to cover `frame` too, and says whether it changed.
    pub fn merge(&mut self, known: &mut Frame, frame: &Frame) -> Result<bool> {
        if known.slots.len() != frame.slots.len() {
            return Err("two paths reach an instruction with stacks of different depths".into());
        }
        let mut changed = frame.unconstructed && !known.unconstructed;
        known.unconstructed |= frame.unconstructed;
        for (slot, &other) in known.slots.iter_mut().zip(&frame.slots) {
            let merged = self.classes.merge(*slot, other);
            changed |= std::mem::replace(slot, merged) != merged;
        }
        if known.slots[self.max_locals()..].contains(&Type::Top) {
            return Err("two paths reach an instruction with different types on the stack".into());
        }
        for slot in 0..self.max_locals() {
            if known.slots[slot] == Type::Half && !known.slots[slot - 1].is_wide() {
                known.slots[slot] = Type::Top;
            }
        }
        Ok(changed)
    }

    fn class_type(&mut self, index: PoolIndex) -> Result<Type> {
        Ok(self.classes.named(self.class.pool.class(index)?))
    }

    fn mismatch<T>(&self, found: Type, wanted: &str) -> Result<T> {
        Err(format!("expected {wanted} but found {}", self.classes.describe(found)))
    }

    fn expect(&mut self, found: Type, wanted: Type) -> Result {
        if self.classes.is_assignable(found, wanted) {
            Ok(())
        } else {
            self.mismatch(found, &self.classes.describe(wanted))
        }
    }

    /// Checks that `found` is of `kind`. An object under construction counts as a reference.
    fn expect_kind(&mut self, found: Type, kind: Kind) -> Result {
        if kind == Kind::Ref && found.is_reference() { Ok(()) } else { self.expect(found, Type::of_kind(kind)) }
    }

    fn check_depth(&self, frame: &Frame) -> Result {
        let fits = frame.slots.len() <= self.max_locals() + usize::from(self.code.max_stack);
        if fits { Ok(()) } else { Err("the stack grows past max_stack".into()) }
    }

    fn push(&self, frame: &mut Frame, value: Type) -> Result {
        frame.slots.push(value);
        frame.slots.extend(value.is_wide().then_some(Type::Half));
        self.check_depth(frame)
    }

    /// The index of the slot `depth` below the top of the stack, which must start a value.
    fn below(&self, frame: &Frame, depth: u8) -> Result<usize> {
        let index = frame.slots.len().checked_sub(depth.into()).filter(|&index| index >= self.max_locals());
        let index = index.ok_or("the stack has too few values")?;
        if frame.slots[index] == Type::Half { Err("a long or double is split".into()) } else { Ok(index) }
    }

    fn pop_any(&self, frame: &mut Frame) -> Result<Type> {
        let start = self.below(frame, if frame.slots.last() == Some(&Type::Half) { 2 } else { 1 })?;
        let value = frame.slots[start];
        frame.slots.truncate(start);
        Ok(value)
    }

    fn pop(&mut self, frame: &mut Frame, wanted: Type) -> Result<Type> {
        let found = self.pop_any(frame)?;
        self.expect(found, wanted).map(|()| found)
    }

    fn pop_descriptor(&mut self, frame: &mut Frame, descriptor: &str) -> Result<Type> {
        let wanted = self.classes.of_descriptor(descriptor);
        self.pop(frame, wanted)
    }

    /// Pops an array whose elements are `element`s, or any array, and gives its element type.
    fn pop_array(&mut self, frame: &mut Frame, element: Option<BasicType>) -> Result<Type> {
        let array = self.pop(frame, Type::OBJECT)?;
        let Some(name) = self.classes.name(array) else {
            let kind = element.map_or(Kind::Ref, BasicType::kind);
            return Ok(if kind == Kind::Ref { array } else { Type::of_kind(kind) });
        };
        let fits = |found: &&str| {
            element.is_none_or(|wanted| wanted == BasicType::of(found) || (wanted == BasicType::Byte && *found == "Z"))
        };
        match name.strip_prefix('[').filter(fits) {
            Some(found) => Ok(self.classes.of_descriptor(found)),
            None => self.mismatch(
                array,
                &format!("an array{}", element.map_or(String::new(), |e| format!(" of {}", e.name()))),
            ),
        }
    }

    fn local<'f>(&self, frame: &'f mut Frame, slot: u16, kind: Kind) -> Result<&'f mut [Type]> {
        let slots = usize::from(slot)..usize::from(slot) + usize::from(kind.slots());
        frame.slots[..self.max_locals()].get_mut(slots).ok_or_else(|| format!("local {slot} is past max_locals"))
    }

    fn load(&mut self, frame: &mut Frame, slot: u16, kind: Kind) -> Result<Type> {
        let value = self.local(frame, slot, kind)?[0];
        self.expect_kind(value, kind).map(|()| value)
    }

    fn store(&mut self, frame: &mut Frame, slot: u16, kind: Kind) -> Result {
        let value = self.pop_any(frame)?;
        self.expect_kind(value, kind)?;
        let target = self.local(frame, slot, kind)?;
        target.fill(Type::Half);
        target[0] = value;
        // A long or double that lost one of its slots is gone.
        let (before, rest) = frame.slots[..self.max_locals()].split_at_mut(slot.into());
        let after = rest.get_mut(usize::from(kind.slots())).filter(|next| **next == Type::Half);
        before
            .last_mut()
            .filter(|previous| previous.is_wide())
            .into_iter()
            .chain(after)
            .for_each(|slot| *slot = Type::Top);
        Ok(())
    }

    fn constant(&mut self, bci: Bci, index: PoolIndex) -> Result<Type> {
        let value = match self.class.pool.get(index) {
            Constant::Integer(_) => Type::Int,
            Constant::Float(_) => Type::Float,
            Constant::Long(_) => Type::Long,
            Constant::Double(_) => Type::Double,
            Constant::String(_) => self.classes.named("java/lang/String"),
            Constant::Class(_) => self.classes.named("java/lang/Class"),
            Constant::MethodType(_) => self.classes.named("java/lang/invoke/MethodType"),
            Constant::MethodHandle { .. } => self.classes.named("java/lang/invoke/MethodHandle"),
            Constant::Dynamic { .. } => self.classes.of_descriptor(self.class.pool.dynamic(index)?.descriptor),
            _ => return Err(PoolError { index, expected: "loadable" }.into()),
        };
        let fits = value.is_wide() == (self.code.bytes[bci.index()] == opcode::LDC2_W);
        if fits { Ok(value) } else { Err(format!("constant {index} has the wrong width")) }
    }

    fn field(&mut self, frame: &mut Frame, index: PoolIndex, instance: bool, put: bool) -> Result<Option<Type>> {
        let field = self.class.pool.member(index)?;
        if field.kind != MemberKind::Field {
            return Err(PoolError { index, expected: "a field" }.into());
        }
        if put {
            self.pop_descriptor(frame, field.descriptor)?;
        }
        if instance {
            let (receiver, holder) = (self.pop_any(frame)?, self.classes.named(field.class));
            if !(put && receiver == Type::NewThis && *field.class == self.class.name) {
                self.expect(receiver, holder)?;
            }
        }
        Ok((!put).then(|| self.classes.of_descriptor(field.descriptor)))
    }

    /// Pops the arguments of a call and gives its result.
    fn call(&mut self, frame: &mut Frame, descriptor: &str) -> Result<Option<Type>> {
        let descriptor = parse(descriptor)?;
        for parameter in descriptor.parameters.iter().rev() {
            self.pop_descriptor(frame, parameter)?;
        }
        Ok(descriptor.result.map(|result| self.classes.of_descriptor(result)))
    }

    fn invoke(&mut self, frame: &mut Frame, kind: InvokeKind, index: PoolIndex) -> Result<Option<Type>> {
        let target = self.class.pool.member(index)?;
        let result = self.call(frame, target.descriptor)?;
        let holder = self.classes.named(target.class);
        match kind {
            InvokeKind::Special if &**target.name == "<init>" && result.is_none() => {
                self.construct(frame, target.class)?
            }
            _ if target.name.starts_with('<') => return Err(format!("{} cannot be called like this", target.name)),
            InvokeKind::Static => {}
            InvokeKind::Special => {
                let this = self.classes.named(&self.class.name);
                self.expect(this, holder)?;
                self.pop(frame, this)?;
            }
            InvokeKind::Virtual | InvokeKind::Interface => _ = self.pop(frame, holder)?,
        }
        Ok(result)
    }

    /// Pops the receiver of a constructor of `holder`, and marks every copy of it as constructed.
    fn construct(&mut self, frame: &mut Frame, holder: &Name) -> Result {
        let receiver = self.pop_any(frame)?;
        let class = match receiver {
            Type::NewThis if *holder == self.class.name || Some(holder) == self.class.super_name.as_ref() => {
                frame.unconstructed = false;
                &self.class.name
            }
            Type::New(bci) => match Insn::decode(&self.code.bytes, bci) {
                Ok((Insn::New(class), _)) if self.class.pool.class(class)? == holder => holder,
                _ => return Err(format!("the object made at bci {bci} is not a {holder}")),
            },
            _ => return self.mismatch(receiver, &format!("a new {holder}")),
        };
        let constructed = self.classes.named(class);
        frame.slots.iter_mut().filter(|slot| **slot == receiver).for_each(|slot| *slot = constructed);
        Ok(())
    }

    fn leave(&mut self, frame: &mut Frame, kind: Option<Kind>) -> Result {
        let descriptor = parse(&self.method.descriptor)?;
        if descriptor.result_kind() != kind {
            return Err("the return instruction does not fit the method's result".into());
        }
        if frame.unconstructed {
            return Err("the constructor returns without calling another".into());
        }
        descriptor.result.map_or(Ok(()), |result| self.pop_descriptor(frame, result).map(drop))
    }

    fn pop_kinds(&mut self, frame: &mut Frame, kinds: &[Kind]) -> Result {
        kinds.iter().rev().try_for_each(|&kind| self.pop(frame, Type::of_kind(kind)).map(drop))
    }

    pub fn apply(&mut self, frame: &mut Frame, bci: Bci, insn: &Insn) -> Result {
        use Kind::{Int, Ref};
        let mut operate = |operands: &[Kind], result: Option<Kind>| {
            self.pop_kinds(frame, operands).map(|()| result.map(Type::of_kind))
        };
        let pushed = match *insn {
            Insn::Nop | Insn::Goto(_) => None,
            Insn::Null => Some(Type::Null),
            Insn::Int(_) => Some(Type::Int),
            Insn::Long(_) => Some(Type::Long),
            Insn::Float(_) => Some(Type::Float),
            Insn::Double(_) => Some(Type::Double),
            Insn::Binary(op, kind) => operate(&[kind, if op.is_shift() { Int } else { kind }], Some(kind))?,
            Insn::Negate(kind) => operate(&[kind], Some(kind))?,
            Insn::Convert { from, to } => operate(&[from], Some(to.kind()))?,
            Insn::Compare { kind, .. } => operate(&[kind, kind], Some(Int))?,
            Insn::IfZero { kind, .. } => operate(&[kind], None)?,
            Insn::IfCompare { kind, .. } => operate(&[kind, kind], None)?,
            Insn::Switch { .. } => operate(&[Int], None)?,
            Insn::MonitorEnter | Insn::MonitorExit => operate(&[Ref], None)?,
            Insn::InstanceOf(class) => operate(&[Ref], None).and(self.class_type(class)).map(|_| Some(Type::Int))?,
            Insn::CheckCast(class) => operate(&[Ref], None).and(self.class_type(class)).map(Some)?,
            Insn::NewArray(element) => {
                operate(&[Int], None)?;
                Some(self.classes.named(&format!("[{}", element.descriptor())))
            }
            Insn::NewRefArray(element) => {
                operate(&[Int], None)?;
                Some(self.classes.named(&format!("[{}", of_class(self.class.pool.class(element)?))))
            }
            Insn::NewMultiArray { class, dimensions } => {
                operate(&vec![Int; dimensions.into()], None)?;
                if dimensions == 0 || !self.class.pool.class(class)?.starts_with(&"[".repeat(dimensions.into())) {
                    return Err(format!("the array does not have {dimensions} dimensions"));
                }
                Some(self.class_type(class)?)
            }
            Insn::ArrayLoad(element) => {
                operate(&[Int], None)?;
                Some(self.pop_array(frame, Some(element))?)
            }
            Insn::ArrayStore(element) => {
                operate(&[Int, element.kind()], None)?;
                self.pop_array(frame, Some(element)).map(|_| None)?
            }
            Insn::ArrayLength => self.pop_array(frame, None).map(|_| Some(Type::Int))?,
            Insn::Ldc(index) => Some(self.constant(bci, index)?),
            Insn::Load(kind, slot) => Some(self.load(frame, slot, kind)?),
            Insn::Store(kind, slot) => self.store(frame, slot, kind).map(|()| None)?,
            Insn::Increment { slot, .. } => self.load(frame, slot, Int).map(|_| None)?,
            Insn::Pop(count) => {
                frame.slots.truncate(self.below(frame, count)?);
                None
            }
            Insn::Dup { count, under } => {
                let (top, bottom) = (self.below(frame, count)?, self.below(frame, count + under)?);
                frame.slots.extend_from_within(top..);
                frame.slots[bottom..].rotate_right(count.into());
                self.check_depth(frame).map(|()| None)?
            }
            Insn::Swap => {
                let (top, next) = (self.below(frame, 1)?, self.below(frame, 2)?);
                frame.slots.swap(top, next);
                None
            }
            Insn::Return(kind) => self.leave(frame, kind).map(|()| None)?,
            Insn::GetStatic(field) => self.field(frame, field, false, false)?,
            Insn::PutStatic(field) => self.field(frame, field, false, true)?,
            Insn::GetField(field) => self.field(frame, field, true, false)?,
            Insn::PutField(field) => self.field(frame, field, true, true)?,
            Insn::Invoke(kind, method) => self.invoke(frame, kind, method)?,
            Insn::InvokeDynamic(site) => self.call(frame, self.class.pool.dynamic(site)?.descriptor)?,
            Insn::New(class) => {
                if self.class.pool.class(class)?.starts_with('[') {
                    return Err("`new` cannot make an array".into());
                }
                Some(Type::New(bci))
            }
            Insn::Throw => self.pop_descriptor(frame, "Ljava/lang/Throwable;").map(|_| None)?,
        };
        pushed.map_or(Ok(()), |value| self.push(frame, value))
    }
}
