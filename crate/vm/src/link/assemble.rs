//! Writes the bytecode of the methods that the VM makes itself.

use bytecode::descriptor::class_name;
use bytecode::{
    Access, BasicType, ClassFile, Code, Constant, Kind, MemberKind, Method, MethodDescriptor, PoolIndex, opcode,
};

use super::bad_class;
use crate::Result;

/// The primitive types with their box classes.
pub(super) const BOXES: [(BasicType, &str); 8] = [
    (BasicType::Boolean, "java/lang/Boolean"),
    (BasicType::Byte, "java/lang/Byte"),
    (BasicType::Char, "java/lang/Character"),
    (BasicType::Short, "java/lang/Short"),
    (BasicType::Int, "java/lang/Integer"),
    (BasicType::Long, "java/lang/Long"),
    (BasicType::Float, "java/lang/Float"),
    (BasicType::Double, "java/lang/Double"),
];

/// The box class of a primitive type's descriptor.
pub(super) fn box_of(descriptor: &str) -> Option<&'static str> {
    BOXES.get(BasicType::of(descriptor) as usize).map(|(_, class)| *class)
}

/// A jump whose target is not known yet.
#[must_use]
pub(crate) struct Jump(usize);

/// A class file, and the code of its next method.
pub(crate) struct Assembler {
    pub file: ClassFile,
    code: Vec<u8>,
}

impl Assembler {
    pub fn new(class: &str) -> Self {
        Self {
            file: ClassFile { major: bytecode::JAVA_17, name: class.into(), ..ClassFile::default() },
            code: Vec::new(),
        }
    }

    /// Ends a method. Its operand stack has room for `stack` slots, and its only locals are its arguments.
    pub fn method(&mut self, access: Access, name: &str, descriptor: &str, stack: u16) -> Result<()> {
        let parameters = MethodDescriptor::parse(descriptor).map(|parsed| parsed.parameter_slots());
        let Some(parameters) = parameters.filter(|&slots| slots <= 255 && self.code.len() <= u16::MAX.into()) else {
            return Err(bad_class(&self.file.name, "an invokedynamic is malformed or too large"));
        };
        let max_locals = parameters + u16::from(!access.is_static());
        let code = Code { max_stack: stack, max_locals, bytes: std::mem::take(&mut self.code), ..Code::default() };
        let access = access | Access::SYNTHETIC;
        self.file.methods.push(Method {
            access,
            name: name.into(),
            descriptor: descriptor.into(),
            code: Some(code),
            ..Method::default()
        });
        Ok(())
    }

    pub fn op(&mut self, opcode: u8) -> &mut Self {
        self.code.push(opcode);
        self
    }

    fn with_constant(&mut self, opcode: u8, index: PoolIndex) -> &mut Self {
        self.op(opcode).code.extend(index.0.to_be_bytes());
        self
    }

    pub fn int(&mut self, value: i32) -> &mut Self {
        let index = self.file.pool.add(Constant::Integer(value));
        self.with_constant(opcode::LDC_W, index)
    }

    pub fn string(&mut self, units: &[u16]) -> &mut Self {
        let index = self.file.pool.add_string(units);
        self.with_constant(opcode::LDC_W, index)
    }

    /// Loads the local at `slot`, and gives the slot after it.
    pub fn load(&mut self, descriptor: &str, slot: u16) -> u16 {
        let kind = BasicType::of(descriptor).kind();
        self.op(opcode::ILOAD + kind as u8).op(slot as u8);
        slot.saturating_add(kind.slots())
    }

    pub fn return_value(&mut self, descriptor: Option<&str>) -> &mut Self {
        self.op(descriptor.map_or(opcode::RETURN, |result| opcode::IRETURN + BasicType::of(result).kind() as u8))
    }

    /// `new`, `checkcast` or `instanceof`.
    pub fn class_op(&mut self, opcode: u8, class: &str) -> &mut Self {
        let index = self.file.pool.add_class(class);
        self.with_constant(opcode, index)
    }

    /// An access to a field, or a call.
    pub fn member(&mut self, opcode: u8, class: &str, name: &str, descriptor: &str) -> &mut Self {
        let kind = match opcode {
            opcode::GETSTATIC..=opcode::PUTFIELD => MemberKind::Field,
            opcode::INVOKEINTERFACE => MemberKind::InterfaceMethod,
            _ => MemberKind::Method,
        };
        let index = self.file.pool.add_member(kind, class, name, descriptor);
        self.with_constant(opcode, index);
        if opcode == opcode::INVOKEINTERFACE {
            let slots = MethodDescriptor::parse(descriptor).map_or(0, |parsed| parsed.parameter_slots());
            self.op((slots as u8).wrapping_add(1)).op(0);
        }
        self
    }

    /// Pushes a new object, made by the constructor without parameters.
    pub fn construct(&mut self, class: &str) -> &mut Self {
        self.class_op(opcode::NEW, class).op(opcode::DUP).member(opcode::INVOKESPECIAL, class, "<init>", "()V")
    }

    pub fn jump(&mut self, opcode: u8) -> Jump {
        let at = self.code.len();
        self.code.extend([opcode, 0, 0]);
        Jump(at)
    }

    /// Makes `jumps` lead here.
    pub fn bind(&mut self, jumps: impl IntoIterator<Item = Jump>) -> &mut Self {
        for Jump(at) in jumps {
            let distance = (self.code.len() - at) as u16;
            self.code[at + 1..at + 3].copy_from_slice(&distance.to_be_bytes());
        }
        self
    }

    /// Converts the value on the stack as a method call's argument would be: by a cast, boxing, unboxing or widening.
    pub fn convert(&mut self, from: &str, to: &str) -> &mut Self {
        match (class_name(from), class_name(to)) {
            _ if from == to => self,
            (Some(_), Some("java/lang/Object")) => self,
            (Some(_), Some(class)) => self.class_op(opcode::CHECKCAST, class),
            (None, Some(class)) => {
                let ty = BOXES.iter().find(|(_, name)| *name == class).map_or(from, |(ty, _)| ty.descriptor());
                let class = box_of(ty).unwrap_or(class);
                self.convert(from, ty).member(opcode::INVOKESTATIC, class, "valueOf", &format!("({ty})L{class};"))
            }
            (Some(class), None) => {
                let (ty, class) = match BOXES.iter().find(|(_, name)| *name == class) {
                    Some(&known) => known,
                    None => {
                        let is_number = !matches!(to, "Z" | "C");
                        let class = box_of(to).filter(|_| !is_number).unwrap_or("java/lang/Number");
                        self.class_op(opcode::CHECKCAST, class);
                        (BasicType::of(to), class)
                    }
                };
                let (name, descriptor) = (format!("{}Value", ty.name()), format!("(){}", ty.descriptor()));
                self.member(opcode::INVOKEVIRTUAL, class, &name, &descriptor).convert(ty.descriptor(), to)
            }
            (None, None) => match (BasicType::of(from).kind(), BasicType::of(to).kind()) {
                (Kind::Int, Kind::Long) => self.op(opcode::I2L),
                (Kind::Int, Kind::Float) => self.op(opcode::I2F),
                (Kind::Int, Kind::Double) => self.op(opcode::I2D),
                (Kind::Long, Kind::Float) => self.op(opcode::L2F),
                (Kind::Long, Kind::Double) => self.op(opcode::L2D),
                (Kind::Float, Kind::Double) => self.op(opcode::F2D),
                _ => self,
            },
        }
    }
}
