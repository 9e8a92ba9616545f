//! The virtual machine, as the rebuild sees it: classes by name, and a heap.

use bytecode::BasicType;
use debuginfo::{MethodName, OopIndex};
use deopt::{ClassShape, ClassToken, FieldShape, FrameType, ScopeKey};
use vm::layout::ELEMENTS_OFFSET;
use vm::{Class, MethodId, Oop, Vm};

/// Answers from the classes that are loaded, which all that compiled code names are. Nothing moves.
pub struct VmClasses<'a>(pub &'a Vm);

impl VmClasses<'_> {
    /// The method that debug information names.
    pub fn method(&self, name: &MethodName) -> Option<MethodId> {
        self.0.find_method(self.0.loaded_class(&name.class)?, &name.name, &name.descriptor)
    }

    /// The fields of an instance, in the order in which debug information lists them.
    pub fn fields(&self, class: &Class) -> Vec<FieldShape> {
        let fields = class.instance_fields.iter().map(|&field| self.0.field(field));
        let shape = |field: &vm::Field| FieldShape {
            name: field.name.to_string(),
            descriptor: field.descriptor.to_string(),
            offset: field.offset as u32,
        };
        fields.map(|field| shape(field)).collect()
    }
}

impl deopt::Classes for VmClasses<'_> {
    fn frame_type(&mut self, scope: ScopeKey<'_>) -> Result<Option<FrameType>, String> {
        let method = self.method(scope.method).ok_or_else(|| format!("the program has no method {}", scope.method))?;
        FrameType::of(&self.0.method(method).file, scope).map(Some)
    }

    fn class_shape(&mut self, _: OopIndex, name: &str) -> Result<Option<ClassShape>, String> {
        let class = self.0.loaded_class(name).map(|class| self.0.class(class)).filter(|class| class.is_concrete());
        let class = class.ok_or_else(|| format!("the program has no objects of class {name}"))?;
        let token = ClassToken(class.id.index() as u64);
        let (size, element_size) =
            class.element().map_or((class.size(0), 0), |element| (ELEMENTS_OFFSET, element.size()));
        Ok(Some(ClassShape { token, size: size as u32, element_size, fields: self.fields(class) }))
    }

    fn expected_class(&mut self, descriptor: &str) -> Option<ClassToken> {
        let name = descriptor.strip_prefix('L').and_then(|name| name.strip_suffix(';')).unwrap_or(descriptor);
        self.0.loaded_class(name).map(|class| ClassToken(class.index() as u64))
    }
}

/// The heap that the program runs on.
pub struct VmHeap<'a>(pub &'a mut Vm);

impl VmHeap<'_> {
    fn class(&self, token: ClassToken) -> &Class {
        &self.0.classes()[token.0 as usize]
    }
}

impl deopt::Heap for VmHeap<'_> {
    fn check_reference(&mut self, address: u64, expected: Option<ClassToken>) -> Result<u64, String> {
        let class = self.0.class_of(Oop(address)).map_err(|_| match self.0.heap_range().contains(&address) {
            true => "no object starts there",
            false => "it points outside the heap",
        })?;
        match expected.map(|token| self.class(token)) {
            Some(expected) if !self.0.is_subtype(class, expected.id) => {
                Err(format!("the object there is a {}, not a {expected}", self.0.class(class)))
            }
            _ => Ok(address),
        }
    }

    fn constant(&mut self, _: OopIndex, oop: &debuginfo::Oop) -> Result<u64, String> {
        match *oop {
            debuginfo::Oop::Handle(slot) => Ok(self.0.read(slot, BasicType::Long).bits()),
            _ => Err(format!("{oop} is no object constant")),
        }
    }

    fn cached_box(&mut self, class: ClassToken, value: deopt::Value) -> Option<u64> {
        self.0.cached_box(self.class(class).id, interpreter_value(value)).map(|object| object.0)
    }

    fn allocate(&mut self, class: ClassToken, length: Option<u32>) -> Result<u64, String> {
        let class = self.class(class).id;
        let object = match length {
            Some(length) => self.0.allocate_array(class, length),
            None => self.0.allocate_instance(class),
        };
        object.map(|object| object.0).map_err(|error| error.to_string())
    }

    fn store(&mut self, object: u64, offset: u32, ty: BasicType, value: deopt::Value) {
        self.0.write(object + u64::from(offset), ty, interpreter_value(value));
    }
}

/// A rebuilt value as the interpreter holds it.
pub fn interpreter_value(value: deopt::Value) -> vm::Value {
    value.ty().map_or(vm::Value::Dead, |ty| vm::Value::from_bits(ty.kind(), value.bits()))
}
