//! From the names in a constant pool to classes and members, and from a declared method to the one that runs.

use std::iter::successors;
use std::rc::Rc;

use bytecode::descriptor::java_name;
use bytecode::{Access, Constant, InvokeKind, MemberRef, MethodDescriptor, Name, PoolIndex};

use super::bad_class;
use crate::error::exception;
use crate::{Class, ClassId, Error, FieldId, Method, MethodId, Result, Value, Vm};

/// A method as the JVM's errors name it: `int a.B.name(long, a.C)`.
pub(crate) fn signature(class: &str, name: &str, descriptor: &str) -> String {
    let Some(parsed) = MethodDescriptor::parse(descriptor) else { return name.to_owned() };
    let parameters: Vec<_> = parsed.parameters.iter().map(|parameter| java_name(parameter)).collect();
    format!("{} {}.{name}({})", java_name(parsed.result.unwrap_or("V")), class.replace('/', "."), parameters.join(", "))
}

impl Vm {
    /// Whether every instance of `class` is an instance of `of`.
    pub fn is_subtype(&self, class: ClassId, of: ClassId) -> bool {
        match (self.class(class).component(), self.class(of).component()) {
            (Some(class), Some(of)) => self.is_subtype(class, of),
            _ => self.class(class).supertypes.binary_search(&of).is_ok(),
        }
    }

    /// `class`, and then each class above it.
    fn superclasses(&self, class: ClassId) -> impl Iterator<Item = &Rc<Class>> {
        successors(Some(self.class(class)), |class| class.superclass.map(|class| self.class(class)))
    }

    pub(super) fn declared_method(&self, class: &Class, name: &str, descriptor: &str) -> Option<&Rc<Method>> {
        class.methods().map(|method| self.method(method)).find(|method| method.is(name, descriptor))
    }

    /// The methods of this name in the interfaces of `class` that no other of them overrides.
    fn interface_methods(&self, class: ClassId, name: &str, descriptor: &str) -> Vec<&Rc<Method>> {
        let interfaces =
            self.class(class).supertypes.iter().map(|&class| self.class(class)).filter(|class| class.is_interface());
        let found = interfaces.filter_map(|class| self.declared_method(class, name, descriptor));
        let found: Vec<_> = found.filter(|method| !method.access.has(Access::PRIVATE | Access::STATIC)).collect();
        let is_overridden = |method: &Method| {
            found.iter().any(|other| other.id != method.id && self.is_subtype(other.class, method.class))
        };
        found.iter().copied().filter(|method| !is_overridden(method)).collect()
    }

    /// The method of this name that `class` declares or inherits, or that the VM has made for it.
    pub fn find_method(&self, class: ClassId, name: &str, descriptor: &str) -> Option<MethodId> {
        let in_classes = self.superclasses(class).find_map(|class| self.declared_method(class, name, descriptor));
        let in_interfaces =
            || self.interface_methods(class, name, descriptor).into_iter().max_by_key(|method| method.code().is_some());
        let hidden = || self.linker.hidden_methods.get(&(class, name.into())).map(|&method| self.method(method));
        let found = in_classes.or_else(in_interfaces).or_else(|| hidden().filter(|method| method.is(name, descriptor)));
        found.map(|method| method.id)
    }

    /// The field of this name that `class` declares or inherits.
    pub fn find_field(&self, class: ClassId, name: &str, descriptor: Option<&str>) -> Option<FieldId> {
        // A class has a higher id than its supertypes, so this meets a field before any that it hides.
        let mut fields = self.class(class).supertypes.iter().rev().flat_map(|&class| self.class(class).fields());
        fields.find(|&field| {
            let field = self.field(field);
            *field.name == *name && descriptor.is_none_or(|descriptor| *field.descriptor == *descriptor)
        })
    }

    /// The method that a virtual or interface call of `declared` runs on an object of the class `receiver`.
    pub fn select_method(&self, receiver: ClassId, declared: MethodId) -> Result<MethodId> {
        let (declared, class) = (self.method(declared), self.class(receiver));
        let (owner, name, descriptor) = (self.class(declared.class), &*declared.name, &*declared.descriptor);
        if !self.is_subtype(receiver, owner.id) {
            return Err(match owner.is_interface() {
                true => exception!(
                    IncompatibleClassChangeError,
                    "Class {class} does not implement the requested interface {owner}"
                ),
                false => Error::Damaged(format!("{declared} is called on a {class}")),
            });
        } else if declared.access.has(Access::PRIVATE) {
            return Ok(declared.id);
        }
        let mut chosen: Option<&Rc<Method>> = None;
        let chain: Vec<_> =
            self.superclasses(receiver).filter_map(|class| self.declared_method(class, name, descriptor)).collect();
        for method in chain.into_iter().rev().filter(|method| !method.access.has(Access::PRIVATE | Access::STATIC)) {
            let overridden = chosen.unwrap_or(declared);
            let is_visible = overridden.access.has(Access::PUBLIC | Access::PROTECTED)
                || self.class(overridden.class).package() == self.class(method.class).package();
            if is_visible && (owner.is_interface() || self.is_subtype(method.class, owner.id)) {
                chosen = Some(method);
            }
        }
        let default =
            || self.interface_methods(receiver, name, descriptor).into_iter().find(|method| method.code().is_some());
        let chosen = chosen.or_else(default).filter(|method| !method.access.has(Access::ABSTRACT));
        chosen.map(|method| method.id).ok_or_else(|| {
            let wanted = signature(&owner.name, name, descriptor);
            exception!(
                AbstractMethodError,
                "Receiver class {class} does not define or inherit an implementation of '{wanted}'"
            )
        })
    }

    pub(crate) fn resolve_class(&mut self, from: MethodId, index: PoolIndex) -> Result<ClassId> {
        let file = self.method(from).file.clone();
        self.load_class(file.pool.class(index).map_err(|error| bad_class(&file.name, error))?)
    }

    pub(crate) fn resolve_field(&mut self, from: MethodId, index: PoolIndex, is_static: bool) -> Result<FieldId> {
        let file = self.method(from).file.clone();
        let member = file.pool.member(index).map_err(|error| bad_class(&file.name, error))?;
        let class = self.load_class(member.class)?;
        let Some(field) = self.find_field(class, member.name, Some(member.descriptor)) else {
            let (owner, ty) = (self.class(class), java_name(member.descriptor));
            return Err(match self.may_lack_members(class) {
                true => Error::NotInLibrary(format!("field {owner}.{}", member.name)),
                false => {
                    exception!(NoSuchFieldError, "Class {owner} does not have member field '{ty} {}'", member.name)
                }
            });
        };
        let found = self.field(field);
        self.check_member(from, found.class, found.access, is_static, "field", &found.name)?;
        Ok(field)
    }

    pub(crate) fn resolve_method(&mut self, from: MethodId, kind: InvokeKind, index: PoolIndex) -> Result<MethodId> {
        let file = self.method(from).file.clone();
        let method = self.resolve_member(file.pool.member(index).map_err(|error| bad_class(&file.name, error))?)?;
        let found = self.method(method);
        self.check_member(from, found.class, found.access, kind == InvokeKind::Static, "method", &found.name)?;
        Ok(method)
    }

    pub(super) fn resolve_member(&mut self, member: MemberRef) -> Result<MethodId> {
        let class = self.load_class(member.class)?;
        let found = self.find_method(class, member.name, member.descriptor);
        found.filter(|&method| &**member.name != "<init>" || self.method(method).class == class).ok_or_else(|| {
            let wanted = signature(member.class, member.name, member.descriptor);
            match self.may_lack_members(class) {
                true => Error::NotInLibrary(format!("method {wanted}")),
                false => exception!(NoSuchMethodError, "'{wanted}'"),
            }
        })
    }

    /// Whether a member that `class` lacks may be one that the JDK has.
    fn may_lack_members(&self, class: ClassId) -> bool {
        let mut supertypes = self.class(class).supertypes.iter().map(|&class| self.class(class));
        supertypes.any(|above| above.is_library && (above.id == class || above.superclass.is_some()))
    }

    /// Refuses what shows that class files were compiled against other versions of each other.
    fn check_member(
        &self,
        from: MethodId,
        owner: ClassId,
        access: Access,
        is_static: bool,
        what: &str,
        name: &str,
    ) -> Result<()> {
        let (from, owner) = (self.method(from), self.class(owner));
        let user = self.class(from.class);
        let nest = |class: &Class| -> Name { class.file.nest_host.as_ref().unwrap_or(&class.name).clone() };
        if access.is_static() != is_static {
            let expected = if is_static { "static" } else { "non-static" };
            Err(exception!(IncompatibleClassChangeError, "Expected {expected} {what} {owner}.{name}"))
        } else if access.has(Access::PRIVATE) && !from.is_hidden && !user.is_library && nest(user) != nest(owner) {
            Err(exception!(IllegalAccessError, "class {user} tried to access private {what} {owner}.{name}"))
        } else {
            Ok(())
        }
    }

    /// What `ldc` pushes. Objects may move.
    pub(crate) fn resolve_constant(&mut self, from: MethodId, index: PoolIndex) -> Result<Value> {
        let file = self.method(from).file.clone();
        self.pool_value(&file, index)
    }

    pub(super) fn pool_value(&mut self, file: &bytecode::ClassFile, index: PoolIndex) -> Result<Value> {
        let malformed = |error| bad_class(&file.name, error);
        Ok(match file.pool.get(index) {
            Constant::String(_) => Value::Ref(self.intern(file.pool.string(index).map_err(malformed)?)?),
            Constant::Class(_) => {
                let class = self.load_class(file.pool.class(index).map_err(malformed)?)?;
                Value::Ref(self.mirror(class)?)
            }
            other => Value::of_number(other).ok_or_else(|| {
                bad_class(&file.name, format_args!("constant {index} is of a kind that javac does not load"))
            })?,
        })
    }
}
