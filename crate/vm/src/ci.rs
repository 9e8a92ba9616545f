//! The compiler interface, as in HotSpot: what a compiler may ask about the running program.
//!
//! Nothing here has an effect that the program can see, and none of the program's code runs. But an answer may load
//! a class or intern a string, so objects can move: a compiler names them only by [`ConstantId`]. An error means that
//! the bytecode must be left to the interpreter.

use std::cell::{Ref, RefCell};
use std::rc::Rc;

use bytecode::{Access, BasicType, InvokeKind, PoolIndex};

use crate::{Class, ClassId, ConstantId, Field, FieldId, Method, MethodId, Result, Value, Vm};

/// A value that never changes.
#[derive(Copy, Clone, Debug, PartialEq)]
pub enum Constant {
    Int(i32),
    Long(i64),
    Float(f32),
    Double(f64),
    Null,
    Object(ConstantId),
}

/// What compiled code takes for granted about the class hierarchy. Another class can end it, even one that the same
/// compilation goes on to initialise: ask [`Vm::holds`] before each dispatch.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Hash)]
pub enum Assumption {
    /// A call of `declared` on any instance of `context` runs `target`.
    UniqueMethod { context: ClassId, declared: MethodId, target: MethodId },
    /// Every instance of `context` has exactly the class `class`.
    UniqueClass { context: ClassId, class: ClassId },
}

/// See the [module](self).
pub struct Ci<'vm> {
    vm: RefCell<&'vm mut Vm>,
}

impl Vm {
    /// The compiler interface. Objects may move while it is in use.
    pub fn ci(&mut self) -> Ci<'_> {
        Ci { vm: RefCell::new(self) }
    }

    /// Whether `assumption` is still true.
    pub fn holds(&self, assumption: &Assumption) -> bool {
        match *assumption {
            Assumption::UniqueMethod { context, declared, target } => {
                self.instantiable_subtypes(context).all(|class| self.select_method(class, declared) == Ok(target))
            }
            Assumption::UniqueClass { context, class } => self.instantiable_subtypes(context).all(|it| it == class),
        }
    }

    /// The classes that an instance of `context` can have so far.
    fn instantiable_subtypes(&self, context: ClassId) -> impl Iterator<Item = ClassId> {
        let concrete = self.classes.iter().filter(|class| class.is_concrete()).map(|class| class.id);
        concrete.filter(move |&class| self.may_have_instances(class) && self.is_subtype(class, context))
    }

    fn constant_of(&mut self, value: Value) -> Result<Constant> {
        Ok(match value {
            Value::Int(value) => Constant::Int(value),
            Value::Long(value) => Constant::Long(value),
            Value::Float(value) => Constant::Float(value),
            Value::Double(value) => Constant::Double(value),
            Value::Ref(object) if !object.is_null() => Constant::Object(self.constant_for(object)?),
            Value::Ref(_) | Value::Dead => Constant::Null,
        })
    }
}

impl<'vm> Ci<'vm> {
    /// The VM itself, for any other question. Drop it before the next call.
    pub fn vm(&self) -> Ref<'_, &'vm mut Vm> {
        self.vm.borrow()
    }

    pub fn class(&self, class: ClassId) -> Rc<Class> {
        self.vm().class(class).clone()
    }

    pub fn method(&self, method: MethodId) -> Rc<Method> {
        self.vm().method(method).clone()
    }

    pub fn field(&self, field: FieldId) -> Rc<Field> {
        self.vm().field(field).clone()
    }

    /// The class with this internal name, or the array class with this descriptor.
    pub fn find_class(&self, name: &str) -> Result<ClassId> {
        self.vm.borrow_mut().load_class(name)
    }

    /// The method of this name that `class` declares or inherits.
    pub fn find_method(&self, class: ClassId, name: &str, descriptor: &str) -> Option<MethodId> {
        self.vm().find_method(class, name, descriptor)
    }

    /// The field of this name that `class` declares or inherits.
    pub fn find_field(&self, class: ClassId, name: &str) -> Option<FieldId> {
        self.vm().find_field(class, name, None)
    }

    /// The class that `anewarray` makes for `component`.
    pub fn array_of(&self, component: ClassId) -> Result<ClassId> {
        self.vm.borrow_mut().array_of(component)
    }

    /// The class that `newarray` makes.
    pub fn primitive_array(&self, element: BasicType) -> Result<ClassId> {
        self.vm.borrow_mut().primitive_array(element)
    }

    /// The class constant `index` in the code of `from`.
    pub fn resolve_class(&self, from: MethodId, index: PoolIndex) -> Result<ClassId> {
        self.vm.borrow_mut().resolve_class(from, index)
    }

    /// The field that a `getfield`, `putfield`, `getstatic` or `putstatic` in `from` names.
    pub fn resolve_field(&self, from: MethodId, index: PoolIndex, is_static: bool) -> Result<FieldId> {
        self.vm.borrow_mut().resolve_field(from, index, is_static)
    }

    /// The method that a call in `from` names. For a static or special call, it is the one that runs.
    pub fn resolve_method(&self, from: MethodId, kind: InvokeKind, index: PoolIndex) -> Result<MethodId> {
        self.vm.borrow_mut().resolve_method(from, kind, index)
    }

    /// The hidden static method that an `invokedynamic` in `from` calls. It has the site's descriptor, and bytecode.
    pub fn resolve_dynamic(&self, from: MethodId, index: PoolIndex) -> Result<MethodId> {
        self.vm.borrow_mut().resolve_dynamic(from, index)
    }

    /// What an `ldc` in `from` pushes.
    pub fn resolve_constant(&self, from: MethodId, index: PoolIndex) -> Result<Constant> {
        let mut vm = self.vm.borrow_mut();
        let value = vm.resolve_constant(from, index)?;
        vm.constant_of(value)
    }

    /// Whether `class` is initialised. It is made so here if nobody could tell: if it has no initialiser, or only
    /// ones of the class library.
    pub fn is_initialized(&self, class: ClassId) -> bool {
        self.vm.borrow_mut().initialize_unseen(class)
    }

    pub fn is_subtype(&self, class: ClassId, of: ClassId) -> bool {
        self.vm().is_subtype(class, of)
    }

    /// Whether every instance of `class` has exactly that class, now and later.
    pub fn is_exact(&self, class: ClassId) -> bool {
        let class = self.class(class);
        class.component().map_or(class.access.has(Access::FINAL), |component| self.is_exact(component))
    }

    /// The method that a virtual or interface call of `declared` runs on an object of exactly the class `receiver`.
    pub fn select_method(&self, receiver: ClassId, declared: MethodId) -> Result<MethodId> {
        self.vm().select_method(receiver, declared)
    }

    /// The one method that a call of `declared` runs on any instance of `context`, and what that rests on.
    pub fn unique_method(&self, context: ClassId, declared: MethodId) -> Option<(MethodId, Option<Assumption>)> {
        let vm = self.vm();
        let method = vm.method(declared);
        if method.is_bound(vm.class(method.class)) {
            return Some((declared, None));
        } else if self.is_exact(context) {
            return Some((vm.select_method(context, declared).ok()?, None));
        }
        let context = if vm.is_subtype(context, method.class) { context } else { method.class };
        let target = vm.select_method(vm.instantiable_subtypes(context).next()?, declared).ok()?;
        let assumption = Assumption::UniqueMethod { context, declared, target };
        vm.holds(&assumption).then_some((target, Some(assumption)))
    }

    /// The one class that any instance of `context` has, and what that rests on.
    pub fn unique_class(&self, context: ClassId) -> Option<(ClassId, Option<Assumption>)> {
        if self.is_exact(context) {
            return Some((context, None));
        }
        let class = self.vm().instantiable_subtypes(context).next()?;
        let assumption = Assumption::UniqueClass { context, class };
        self.vm().holds(&assumption).then_some((class, Some(assumption)))
    }

    /// The classes that an instance of `context` can have so far, in the order of their loading.
    pub fn instantiable_subtypes(&self, context: ClassId) -> Vec<ClassId> {
        self.vm().instantiable_subtypes(context).collect()
    }

    /// The value of a `static final` field of an initialised class.
    pub fn static_constant(&self, field: FieldId) -> Option<Constant> {
        let field = self.field(field);
        if !(field.access.is_static() && field.access.has(Access::FINAL) && self.is_initialized(field.class)) {
            return None;
        }
        let value = self.vm().read(field.offset, field.ty);
        self.vm.borrow_mut().constant_of(value).ok()
    }

    /// The value of a `final` field of an object constant.
    pub fn field_constant(&self, object: ConstantId, field: FieldId) -> Option<Constant> {
        let field = self.field(field);
        if !field.access.has(Access::FINAL) || !self.is_subtype(self.class_of(object)?, field.class) {
            return None;
        }
        let mut vm = self.vm.borrow_mut();
        let value = vm.read(vm.constant(object).0 + field.offset, field.ty);
        vm.constant_of(value).ok()
    }

    /// The exact class of an object constant.
    pub fn class_of(&self, object: ConstantId) -> Option<ClassId> {
        let vm = self.vm();
        vm.class_of(vm.constant(object)).ok()
    }

    /// The length of an object constant that is an array.
    pub fn length_of(&self, object: ConstantId) -> Option<u32> {
        let vm = self.vm();
        vm.array_length(vm.constant(object))
    }

    /// The text of an object constant that is a string.
    pub fn string_of(&self, object: ConstantId) -> Option<String> {
        let vm = self.vm();
        vm.string(vm.constant(object))
    }

    /// The `java.lang.Class` object of `class`.
    pub fn mirror(&self, class: ClassId) -> Result<ConstantId> {
        let mut vm = self.vm.borrow_mut();
        let mirror = vm.mirror(class)?;
        vm.constant_for(mirror)
    }
}
