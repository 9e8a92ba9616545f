//! The first run of an op that names a class or a member, which replaces the name by what it means.

use bytecode::{Access, Insn, InvokeKind};

use super::Flow;
use super::op::{Code, Mode, Op, Pc};
use crate::error::exception;
use crate::link::Readiness;
use crate::{ClassId, Exit, MethodId, Oop, Result, Vm};

impl Vm {
    pub(super) fn link(&mut self, pc: Pc, op: Op) -> Flow {
        let (linked, needed) = self.resolve_op(op)?;
        match needed.map_or(Ok(Readiness::Ready), |class| self.initialize(class))? {
            Readiness::Started => return Ok(None),
            Readiness::Blocked => return Ok(Some(Exit::Blocked)),
            Readiness::Provisional => self.code.provisional.push(pc),
            Readiness::Ready => {}
        }
        self.code.replace(pc, linked);
        self.frame_mut().pc = pc;
        Ok(None)
    }

    /// The op that does the work, and the class that must be initialised before it.
    fn resolve_op(&mut self, op: Op) -> Result<(Op, Option<ClassId>)> {
        let (from, (insn, _)) = (self.frame().method, self.bytecode()?);
        let with = |code, x, y| Op { code, x, y, ..op };
        Ok(match insn {
            Insn::Ldc(index) => {
                let object = Oop(self.resolve_constant(from, index)?.bits());
                (with(Code::GetStatic64, 0, 0).with_constant(self.constant_for(object)?.address()), None)
            }
            Insn::GetStatic(index) | Insn::PutStatic(index) | Insn::GetField(index) | Insn::PutField(index) => {
                let is_static = matches!(insn, Insn::GetStatic(_) | Insn::PutStatic(_));
                let field = self.resolve_field(from, index, is_static)?;
                let (field, codes) = (self.field(field), Code::accesses(self.field(field).ty));
                let code = match insn {
                    Insn::GetStatic(_) => codes.get_static,
                    Insn::PutStatic(_) => codes.put_static,
                    Insn::GetField(_) => codes.get,
                    _ => codes.put,
                };
                (with(code, 0, 0).with_constant(field.offset), is_static.then_some(field.class))
            }
            Insn::Invoke(kind, index) => {
                let method = self.resolve_method(from, kind, index)?;
                (self.call_op(op, kind, method), (kind == InvokeKind::Static).then(|| self.method(method).class))
            }
            Insn::InvokeDynamic(index) => {
                let target = self.resolve_dynamic(from, index)?;
                (self.call_op(Op { y: 0, ..op }, InvokeKind::Static, target), None)
            }
            Insn::New(index) => {
                let class = self.resolve_class(from, index)?;
                let class = self.class(class);
                if class.access.has(Access::ABSTRACT | Access::INTERFACE) {
                    return Err(exception!(InstantiationError, "{class}"));
                }
                (with(Code::New, class.size(0) as u32, class.id.narrow_klass()), Some(class.id))
            }
            Insn::NewArray(ty) => (with(Code::NewArray, ty.size(), self.primitive_array(ty)?.narrow_klass()), None),
            Insn::NewRefArray(index) => {
                let component = self.resolve_class(from, index)?;
                (with(Code::NewArray, 4, self.array_of(component)?.narrow_klass()), None)
            }
            Insn::NewMultiArray { class, dimensions } => {
                (with(Code::MultiNewArray, self.resolve_class(from, class)?.0, dimensions.into()), None)
            }
            Insn::CheckCast(index) => (with(Code::CheckCast, self.resolve_class(from, index)?.0, 0), None),
            Insn::InstanceOf(index) => (with(Code::InstanceOf, self.resolve_class(from, index)?.0, 0), None),
            _ => (with(Code::Unreachable, 0, 0), None),
        })
    }

    fn call_op(&self, op: Op, kind: InvokeKind, id: MethodId) -> Op {
        let (method, is_stepped) = (self.method(id), self.thread().mode == Mode::Stepped);
        let class = self.class(method.class);
        let code = match (&*class.name, &*method.name) {
            ("java/lang/Object", "<init>") if !is_stepped => Code::Nop,
            ("java/lang/Math", "sqrt") => Code::DSqrt,
            ("java/lang/Float", "floatToRawIntBits" | "intBitsToFloat") => Code::Nop,
            ("java/lang/Double", "doubleToRawLongBits" | "longBitsToDouble") => Code::Nop,
            _ if kind == InvokeKind::Static && method.access.has(Access::NATIVE) => Code::Native,
            _ if kind == InvokeKind::Static && self.traced_adapter(id).is_some() => Code::Native,
            _ if kind == InvokeKind::Static => Code::InvokeStatic,
            _ if kind == InvokeKind::Special || method.is_bound(class) => Code::InvokeSpecial,
            _ => Code::InvokeVirtual,
        };
        Op { code, x: id.0, ..op }
    }
}
