//! Lambdas and method references: a hidden class for each site, which keeps the captured values in its fields.

use std::rc::Rc;

use bytecode::descriptor::{class_name, of_class};
use bytecode::{Access, BasicType, Constant, ConstantPool, Field, HandleKind, MemberRef, MethodDescriptor, opcode};

use super::{Assembler, Site};
use crate::link::Origin;
use crate::{ClassId, MethodId, Result, Value, Vm};

/// The static method that the site calls.
const FACTORY: &str = "get$Lambda";
/// The static field that holds the only instance of a lambda that captures nothing.
const INSTANCE: &str = "INSTANCE";

// The flags of `altMetafactory`.
const SERIALIZABLE: i32 = 1;
const MARKERS: i32 = 2;
const BRIDGES: i32 = 4;

struct Proxy<'a> {
    site: &'a Site<'a>,
    name: String,
    code: Assembler,
    /// How the implementation is called, and which it is.
    handle: HandleKind,
    target: MemberRef<'a>,
}

fn field_name(position: usize) -> String {
    format!("arg${}", position + 1)
}

impl<'a> Proxy<'a> {
    /// Adds the interfaces, and gives the descriptors under which the interface method is implemented.
    fn declare(&mut self) -> Result<Vec<&'a str>> {
        let site = self.site;
        let interface = site.signature.result.and_then(class_name).ok_or_else(|| site.malformed())?;
        let file = &mut self.code.file;
        (file.access, file.super_name) = (Access::FINAL | Access::SYNTHETIC, Some("java/lang/Object".into()));
        file.interfaces.push(interface.into());
        let mut descriptors = vec![&**site.argument(0, ConstantPool::method_type)?];

        let number = |position: usize| match site.arguments.get(position).map(|&index| site.file.pool.get(index)) {
            Some(&Constant::Integer(number)) => number,
            _ => 0,
        };
        let (flags, mut next) = (number(3), 4);
        let mut list = |flag| {
            if flags & flag == 0 {
                return 0..0;
            }
            let first = next + 1;
            next = first + usize::from(number(next) as u16);
            first..next
        };
        for position in list(MARKERS) {
            file.interfaces.push(site.argument(position, ConstantPool::class)?.clone());
        }
        for position in list(BRIDGES) {
            descriptors.push(site.argument(position, ConstantPool::method_type)?);
        }
        file.interfaces.extend((flags & SERIALIZABLE != 0).then(|| "java/io/Serializable".into()));
        Ok(descriptors)
    }

    fn add_field(&mut self, access: Access, name: &str, descriptor: &str) {
        let access = access | Access::PRIVATE | Access::FINAL;
        self.code.file.fields.push(Field {
            access,
            name: name.into(),
            descriptor: descriptor.into(),
            ..Field::default()
        });
    }

    /// Adds the fields, the constructor and the factory.
    fn add_construction(&mut self) -> Result<()> {
        let (site, name) = (self.site, self.name.clone());
        let captured = &site.signature.parameters;
        if captured.is_empty() {
            self.add_field(Access::STATIC, INSTANCE, &of_class(&name));
            self.code.member(opcode::GETSTATIC, &name, INSTANCE, &of_class(&name));
        } else {
            self.code.op(opcode::ALOAD_0).member(opcode::INVOKESPECIAL, "java/lang/Object", "<init>", "()V");
            captured.iter().enumerate().fold(1, |slot, (position, descriptor)| {
                self.add_field(Access::NONE, &field_name(position), descriptor);
                let next = self.code.op(opcode::ALOAD_0).load(descriptor, slot);
                self.code.member(opcode::PUTFIELD, &name, &field_name(position), descriptor);
                next
            });
            let constructor = format!("({})V", captured.concat());
            self.code.op(opcode::RETURN).method(Access::PRIVATE, "<init>", &constructor, 3)?;
            self.code.class_op(opcode::NEW, &name).op(opcode::DUP);
            captured.iter().fold(0, |slot, descriptor| self.code.load(descriptor, slot));
            self.code.member(opcode::INVOKESPECIAL, &name, "<init>", &constructor);
        }
        let stack = site.signature.parameter_slots().saturating_add(2);
        self.code.op(opcode::ARETURN).method(Access::STATIC, FACTORY, site.descriptor, stack)
    }

    /// Adds the interface method under `descriptor`, and says whether it passes everything on unchanged.
    fn add_forwarder(&mut self, descriptor: &'a str) -> Result<bool> {
        let (site, target) = (self.site, self.target);
        let (erased, actual) = (site.parse(descriptor)?, site.parse(site.argument(2, ConstantPool::method_type)?)?);
        let owner = of_class(target.class);
        let MethodDescriptor { mut parameters, mut result } = site.parse(target.descriptor)?;
        let invoke = match self.handle {
            HandleKind::InvokeStatic => opcode::INVOKESTATIC,
            HandleKind::InvokeVirtual => opcode::INVOKEVIRTUAL,
            HandleKind::InvokeInterface => opcode::INVOKEINTERFACE,
            HandleKind::InvokeSpecial | HandleKind::NewInvokeSpecial => opcode::INVOKESPECIAL,
            _ => return Err(site.malformed()),
        };
        if self.handle == HandleKind::NewInvokeSpecial {
            self.code.class_op(opcode::NEW, target.class).op(opcode::DUP);
            result = Some(&owner);
        } else if self.handle != HandleKind::InvokeStatic {
            parameters.insert(0, &owner);
        }
        let captured = &site.signature.parameters;
        let passed = parameters.get(captured.len()..).ok_or_else(|| site.malformed())?;
        if passed.len() != erased.parameters.len() || passed.len() != actual.parameters.len() {
            return Err(site.malformed());
        }

        for (position, descriptor) in captured.iter().enumerate() {
            self.code.op(opcode::ALOAD_0).member(opcode::GETFIELD, &self.name, &field_name(position), descriptor);
        }
        let mut slot = 1;
        for ((erased, actual), passed) in erased.parameters.iter().zip(&actual.parameters).zip(passed) {
            slot = self.code.load(erased, slot);
            self.code.convert(erased, actual);
            // From one class to another, the target's parameter is a supertype.
            if class_name(actual).is_none() || class_name(passed).is_none() {
                self.code.convert(actual, passed);
            }
        }
        self.code.member(invoke, target.class, target.name, target.descriptor);
        match (result, erased.result) {
            (Some(result), Some(wanted)) => self.code.convert(result, wanted),
            (Some(result), None) => self.code.op(opcode::POP + BasicType::of(result).kind().slots() as u8 - 1),
            (None, _) => &mut self.code,
        };
        let stack = (parameters.len().min(255) * 2 + 4) as u16;
        self.code.return_value(erased.result).method(Access::PUBLIC, site.name, descriptor, stack)?;
        Ok(erased.parameters == passed && erased.result == result && self.handle != HandleKind::NewInvokeSpecial)
    }
}

impl Vm {
    /// Defines the site's class, and gives its factory.
    pub(super) fn link_lambda(&mut self, site: &Site) -> Result<MethodId> {
        let name = format!("{}$$Lambda${}", site.file.name, site.index.0);
        let (handle, target) = site.argument(1, ConstantPool::method_handle)?;
        let mut proxy = Proxy { site, code: Assembler::new(&name), name, handle, target };
        let mut is_direct = true;
        for descriptor in proxy.declare()? {
            is_direct &= proxy.add_forwarder(descriptor)?;
        }
        proxy.add_construction()?;
        let class = self.load_file(Rc::new(proxy.code.file), Origin::Hidden)?;
        self.mark_initialized(class);
        if is_direct {
            self.note_direct_target(class, handle, target);
        }
        if let Some(field) = self.find_field(class, INSTANCE, None).filter(|_| site.signature.parameters.is_empty()) {
            let instance = self.new_object(class, 0)?;
            self.write(self.field(field).offset, BasicType::Ref, Value::Ref(instance));
        }
        self.find_method(class, FACTORY, site.descriptor).ok_or_else(|| site.malformed())
    }

    fn note_direct_target(&mut self, proxy: ClassId, handle: HandleKind, target: MemberRef) {
        let Ok(target) = self.resolve_member(target) else { return };
        let method = self.method(target);
        let is_bound = handle == HandleKind::InvokeSpecial || method.is_bound(self.class(method.class));
        if is_bound && method.code().is_some() && method.access.is_static() == (handle == HandleKind::InvokeStatic) {
            self.linker.direct_targets.insert(proxy, target);
        }
    }
}
