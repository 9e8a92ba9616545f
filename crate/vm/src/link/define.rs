//! Giving a class its place: an entry in the class table, offsets for its fields, ids for its members.

use std::cell::OnceCell;
use std::cmp::Reverse;
use std::rc::Rc;

use bytecode::{Access, BasicType, ClassFile, MethodDescriptor};

use super::initialize::State;
use super::{Origin, bad_class};
use crate::heap::Shape;
use crate::layout::{
    CLASS_COMPONENT_OFFSET, CLASS_ENTRY_SIZE, CLASS_INDEX_OFFSET, CLASS_SUPERTYPES_OFFSET, CONSTANTS, HEADER_SIZE,
    MAX_CLASSES, OBJECT_ALIGNMENT, STATICS,
};
use crate::{Class, ClassId, ClassKind, Error, Field, FieldId, Method, MethodId, Result, Vm};

const PUBLIC_FINAL_ABSTRACT: Access = Access(Access::PUBLIC.0 | Access::FINAL.0 | Access::ABSTRACT.0);

/// The bytes of an instance that no field has taken yet.
struct FreeBytes {
    /// Gaps that alignment has left, as starts and ends.
    gaps: Vec<(u64, u64)>,
    end: u64,
}

impl FreeBytes {
    /// Takes the bytes of a field that lies after all others.
    fn take_at(&mut self, offset: u64, size: u64) -> u64 {
        self.gaps.extend((offset > self.end).then_some((self.end, offset)));
        self.end = offset + size;
        offset
    }

    fn take(&mut self, size: u64) -> u64 {
        match self.gaps.iter_mut().find(|(start, end)| start.next_multiple_of(size) + size <= *end) {
            Some((start, _)) => {
                *start = start.next_multiple_of(size) + size;
                *start - size
            }
            None => self.take_at(self.end.next_multiple_of(size), size),
        }
    }
}

impl Vm {
    pub(super) fn define_class(
        &mut self,
        file: Rc<ClassFile>,
        origin: Origin,
        superclass: Option<ClassId>,
        interfaces: Vec<ClassId>,
    ) -> Result<ClassId> {
        self.check_supertypes(&file, superclass, &interfaces)?;
        let mut class = self.new_class(file.clone(), superclass, interfaces)?;
        (class.is_library, class.is_hidden) = (origin == Origin::Library, origin == Origin::Hidden);
        let methods = (0..file.methods.len()).map(|index| {
            new_method(MethodId((self.methods.len() + index) as u32), class.id, &file, index, class.is_hidden)
        });
        let methods = methods.collect::<Result<Vec<_>>>()?;
        self.add_fields(&mut class)?;
        class.methods = self.methods.len() as u32..(self.methods.len() + methods.len()) as u32;
        self.methods.extend(methods);
        self.linker.by_name.insert(class.name.clone(), class.id);
        Ok(self.add_class(class, State::Loaded))
    }

    fn check_supertypes(&self, file: &ClassFile, superclass: Option<ClassId>, interfaces: &[ClassId]) -> Result<()> {
        let superclass = superclass.map(|class| self.class(class));
        let not_interface = interfaces.iter().map(|&class| self.class(class)).find(|class| !class.is_interface());
        let cause = match (superclass, not_interface) {
            (None, _) if &*file.name != "java/lang/Object" => "it has no superclass".to_owned(),
            (Some(class), _) if class.access.has(Access::INTERFACE | Access::FINAL) => {
                format!("it extends {class}, which is final or an interface")
            }
            (_, Some(class)) => format!("it implements {class}, which is not an interface"),
            _ => return Ok(()),
        };
        Err(bad_class(&file.name, cause))
    }

    pub(super) fn define_array(&mut self, name: &str, component: ClassId) -> Result<ClassId> {
        let object = self.load_class("java/lang/Object")?;
        let interfaces = vec![self.load_class("java/lang/Cloneable")?, self.load_class("java/io/Serializable")?];
        let file = ClassFile { name: name.into(), access: PUBLIC_FINAL_ABSTRACT, ..ClassFile::default() };
        let mut class = self.new_class(Rc::new(file), Some(object), interfaces)?;
        let element = BasicType::of(&name[1..]);
        class.kind = ClassKind::Array { element, component };
        class.is_library = self.class(component).is_library;
        class.shape = match element {
            BasicType::Ref => Shape::ReferenceArray,
            _ => Shape::PrimitiveArray { element_size: element.size() as u8 },
        };
        self.linker.by_name.insert(class.name.clone(), class.id);
        let id = self.add_class(class, State::Initialized);
        self.arena.set(id.address() + CLASS_COMPONENT_OFFSET, component.0);
        for other in (0..id.0).map(ClassId) {
            for (lower, upper) in [(id, other), (other, id)] {
                if self.class(other).component().is_some() && self.is_subtype(lower, upper) {
                    self.set_supertype_bit(lower, upper);
                }
            }
        }
        Ok(id)
    }

    pub(super) fn define_primitive(&mut self, ty: Option<BasicType>) -> Result<ClassId> {
        let name = ty.map_or("void", BasicType::name).into();
        let file = ClassFile { name, access: PUBLIC_FINAL_ABSTRACT, ..ClassFile::default() };
        let class = Class {
            kind: ClassKind::Primitive(ty),
            is_library: true,
            ..self.new_class(Rc::new(file), None, Vec::new())?
        };
        Ok(self.add_class(class, State::Initialized))
    }

    /// Makes the only method of `file` a hidden method of `class`.
    pub(crate) fn add_hidden_method(&mut self, class: ClassId, file: ClassFile) -> Result<MethodId> {
        let id = MethodId(self.methods.len() as u32);
        let method = new_method(id, class, &Rc::new(file), 0, true)?;
        self.linker.hidden_methods.insert((class, method.name.clone()), id);
        self.methods.push(method);
        Ok(id)
    }

    /// The next class, so far without members.
    fn new_class(&self, file: Rc<ClassFile>, superclass: Option<ClassId>, interfaces: Vec<ClassId>) -> Result<Class> {
        if self.classes.len() as u64 == MAX_CLASSES {
            return Err(Error::Limit { what: "classes", limit: MAX_CLASSES });
        }
        let id = ClassId(self.classes.len() as u32);
        let inherited = superclass.iter().chain(&interfaces).flat_map(|&class| &self.class(class).supertypes);
        let mut supertypes: Vec<_> = inherited.copied().chain([id]).collect();
        supertypes.sort_unstable();
        supertypes.dedup();
        Ok(Class {
            id,
            name: file.name.clone(),
            kind: ClassKind::Declared,
            access: file.access,
            file,
            superclass,
            interfaces,
            instance_fields: superclass.map_or_else(Vec::new, |class| self.class(class).instance_fields.clone()),
            is_library: false,
            is_hidden: false,
            supertypes,
            methods: 0..0,
            fields: 0..0,
            shape: Shape::Instance {
                size: HEADER_SIZE.next_multiple_of(OBJECT_ALIGNMENT) as u32,
                reference_offsets: Rc::new([]),
            },
        })
    }

    fn add_class(&mut self, class: Class, state: State) -> ClassId {
        let id = class.id;
        self.arena.extent.classes.take(CLASS_ENTRY_SIZE);
        self.arena.set(id.address() + CLASS_INDEX_OFFSET, id.0);
        class.supertypes.iter().for_each(|&supertype| self.set_supertype_bit(id, supertype));
        self.classes.push(Rc::new(class));
        self.linker.states.push(state);
        id
    }

    fn set_supertype_bit(&mut self, class: ClassId, supertype: ClassId) {
        let address = class.address() + CLASS_SUPERTYPES_OFFSET + u64::from(supertype.0 / 8);
        self.arena.set(address, self.arena.get::<u8>(address) | 1 << (supertype.0 % 8));
    }

    /// Lays fields out as HotSpot does: the largest first and references last, each in the first gap that it fits.
    fn add_fields(&mut self, class: &mut Class) -> Result<()> {
        let first = self.fields.len();
        let fields = class.file.fields.iter().enumerate().map(|(index, field)| Field {
            id: FieldId((first + index) as u32),
            class: class.id,
            name: field.name.clone(),
            descriptor: field.descriptor.clone(),
            access: field.access,
            ty: BasicType::of(&field.descriptor),
            offset: 0,
        });
        let mut fields: Vec<_> = fields.collect();
        let mut free = FreeBytes { gaps: Vec::new(), end: HEADER_SIZE };
        for inherited in class.instance_fields.iter().map(|&field| self.field(field)) {
            free.take_at(inherited.offset, inherited.ty.size().into());
        }
        let mut by_size: Vec<_> = fields.iter_mut().collect();
        by_size.sort_by_key(|field| (field.ty == BasicType::Ref, Reverse(field.ty.size())));
        for field in by_size {
            if field.access.is_static() {
                let full = Error::Limit { what: "static fields", limit: (CONSTANTS - STATICS) / 8 };
                field.offset = self.arena.extent.statics.take(8).ok_or(full)?;
                self.roots.statics.extend((field.ty == BasicType::Ref).then_some(field.offset));
            } else {
                field.offset = free.take(field.ty.size().into());
                class.instance_fields.push(field.id);
            }
        }
        self.fields.extend(fields.into_iter().map(Rc::new));
        class.fields = first as u32..self.fields.len() as u32;
        class.instance_fields.sort_by_key(|&field| self.field(field).offset);
        let references =
            class.instance_fields.iter().map(|&field| self.field(field)).filter(|field| field.ty == BasicType::Ref);
        class.shape = Shape::Instance {
            size: free.end.next_multiple_of(OBJECT_ALIGNMENT) as u32,
            reference_offsets: references.map(|field| field.offset as u32).collect(),
        };
        Ok(())
    }
}

fn new_method(id: MethodId, class: ClassId, file: &Rc<ClassFile>, index: usize, is_hidden: bool) -> Result<Rc<Method>> {
    let declared = &file.methods[index];
    let descriptor = MethodDescriptor::parse(&declared.descriptor);
    let descriptor = descriptor
        .ok_or_else(|| bad_class(&file.name, format_args!("{} has a malformed descriptor", declared.name)))?;
    Ok(Rc::new(Method {
        id,
        class,
        name: declared.name.clone(),
        descriptor: declared.descriptor.clone(),
        access: declared.access,
        argument_slots: descriptor.parameter_slots().saturating_add((!declared.access.is_static()).into()),
        result: descriptor.result_kind(),
        is_hidden,
        file: file.clone(),
        index,
        slot_maps: OnceCell::new(),
        liveness: OnceCell::new(),
    }))
}
