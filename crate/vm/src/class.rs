//! Loaded classes and their members. None of this changes once the class is loaded.

use std::cell::OnceCell;
use std::fmt;
use std::ops::Range;
use std::rc::Rc;

use bytecode::{Access, BasicType, Bci, ClassFile, Code, ConstantPool, Kind, Liveness, Name, SlotMaps, VerifyError};

use crate::heap::Shape;
use crate::layout::array_size;
use crate::{ClassId, FieldId, MethodId};

#[derive(Copy, Clone, Debug, PartialEq, Eq)]
pub enum ClassKind {
    /// A class or an interface.
    Declared,
    Array {
        element: BasicType,
        component: ClassId,
    },
    /// A primitive type, or `void` for `None`.
    Primitive(Option<BasicType>),
}

#[derive(Debug)]
pub struct Class {
    pub id: ClassId,
    /// The internal name: `java/lang/String`, `[I`, or a keyword for a primitive type.
    pub name: Name,
    pub kind: ClassKind,
    pub access: Access,
    /// An array or primitive type has an empty one.
    pub file: Rc<ClassFile>,
    pub superclass: Option<ClassId>,
    /// Those that it names itself.
    pub interfaces: Vec<ClassId>,
    /// All fields of an instance, inherited ones too, by ascending offset.
    pub instance_fields: Vec<FieldId>,
    /// It comes from the class library, or is an array of what does.
    pub is_library: bool,
    /// The VM made it, for a lambda.
    pub is_hidden: bool,
    /// The class itself and all classes and interfaces above it, sorted. For an array, no other array is among them.
    pub(crate) supertypes: Vec<ClassId>,
    pub(crate) methods: Range<u32>,
    pub(crate) fields: Range<u32>,
    pub(crate) shape: Shape,
}

impl Class {
    pub fn is_interface(&self) -> bool {
        self.access.has(Access::INTERFACE)
    }

    /// Whether an object can have exactly this class.
    pub fn is_concrete(&self) -> bool {
        self.element().is_some() || !self.access.has(Access::INTERFACE | Access::ABSTRACT)
    }

    /// The type of an array's elements.
    pub fn element(&self) -> Option<BasicType> {
        if let ClassKind::Array { element, .. } = self.kind { Some(element) } else { None }
    }

    /// The class of an array's elements.
    pub fn component(&self) -> Option<ClassId> {
        if let ClassKind::Array { component, .. } = self.kind { Some(component) } else { None }
    }

    /// The bytes taken by an instance, or by an array of `length` elements.
    pub fn size(&self, length: u32) -> u64 {
        match self.shape {
            Shape::Instance { size, .. } => size.into(),
            Shape::PrimitiveArray { element_size } => array_size(element_size.into(), length),
            Shape::ReferenceArray => array_size(4, length),
        }
    }

    /// The methods of its class file, in their order.
    pub fn methods(&self) -> impl Iterator<Item = MethodId> + use<> {
        self.methods.clone().map(MethodId)
    }

    /// The fields of its class file, static or not, in their order.
    pub fn fields(&self) -> impl Iterator<Item = FieldId> + use<> {
        self.fields.clone().map(FieldId)
    }

    pub(crate) fn package(&self) -> &str {
        self.name.rsplit_once('/').map_or("", |(package, _)| package)
    }
}

/// As `Class.getName` spells it.
impl fmt::Display for Class {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name.replace('/', "."))
    }
}

#[derive(Debug)]
pub struct Field {
    pub id: FieldId,
    /// The class that declares it.
    pub class: ClassId,
    pub name: Name,
    pub descriptor: Name,
    pub access: Access,
    pub ty: BasicType,
    /// The offset in an instance, or the address of a static field.
    pub offset: u64,
}

#[derive(Debug)]
pub struct Method {
    pub id: MethodId,
    /// The class that declares it.
    pub class: ClassId,
    pub name: Name,
    pub descriptor: Name,
    pub access: Access,
    /// The slots of its arguments, with the receiver.
    pub argument_slots: u16,
    pub result: Option<Kind>,
    /// The VM made it, for an `invokedynamic` or to start `main`. Stack traces leave it out.
    pub is_hidden: bool,
    /// The file whose constant pool its code uses. For a hidden method, this need not be the file of its class.
    pub file: Rc<ClassFile>,
    pub(crate) index: usize,
    pub(crate) slot_maps: OnceCell<Result<SlotMaps, VerifyError>>,
    pub(crate) liveness: OnceCell<Liveness>,
}

impl Method {
    /// The method as its class file has it.
    pub fn declaration(&self) -> &bytecode::Method {
        &self.file.methods[self.index]
    }

    /// `None` if it is abstract or native.
    pub fn code(&self) -> Option<&Code> {
        self.declaration().code.as_ref()
    }

    pub fn pool(&self) -> &ConstantPool {
        &self.file.pool
    }

    /// The internal name of its class.
    pub fn class_name(&self) -> &Name {
        &self.file.name
    }

    pub fn line_at(&self, bci: Bci) -> Option<u16> {
        self.code()?.line_at(bci)
    }

    /// The kind of each slot at each bci. Only a faulty library can give an error.
    pub fn slot_maps(&self) -> Result<&SlotMaps, &VerifyError> {
        self.slot_maps.get_or_init(|| SlotMaps::compute(&self.file, self.declaration())).as_ref()
    }

    /// The live locals at each bci; `None` if it has no code.
    pub fn liveness(&self) -> Option<&Liveness> {
        self.code().map(|code| self.liveness.get_or_init(|| Liveness::compute(code)))
    }

    /// Whether no subclass can override it.
    pub(crate) fn is_bound(&self, class: &Class) -> bool {
        self.access.has(Access::FINAL | Access::PRIVATE | Access::STATIC) || class.access.has(Access::FINAL)
    }

    pub(crate) fn is(&self, name: &str, descriptor: &str) -> bool {
        *self.name == *name && *self.descriptor == *descriptor
    }
}

/// `Outer$Inner.name`, with dots in the package.
impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.class_name().replace('/', "."), self.name)
    }
}
