//! A class file as plain data. Attributes that are not named here are dropped on reading.

use crate::{Access, Annotation, Bci, ConstantPool, ElementValue, Name, PoolIndex};

/// The major version that javac 17 writes.
pub const JAVA_17: u16 = 61;

#[derive(Clone, Debug, Default)]
pub struct ClassFile {
    pub major: u16,
    /// Holds what code and bootstrap methods refer to. Writing adds whatever else the file needs.
    pub pool: ConstantPool,
    pub access: Access,
    pub name: Name,
    /// `None` for `java/lang/Object` alone.
    pub super_name: Option<Name>,
    pub interfaces: Vec<Name>,
    pub fields: Vec<Field>,
    pub methods: Vec<Method>,
    pub source_file: Option<Name>,
    /// The generic signature.
    pub signature: Option<Name>,
    pub inner_classes: Vec<InnerClass>,
    pub enclosing_method: Option<EnclosingMethod>,
    pub nest_host: Option<Name>,
    pub nest_members: Vec<Name>,
    pub permitted_subclasses: Vec<Name>,
    /// `Some` for a record.
    pub record_components: Option<Vec<RecordComponent>>,
    pub bootstrap_methods: Vec<BootstrapMethod>,
    /// Those visible at run time. They are read only for an annotation interface, whose use they govern.
    pub annotations: Vec<Annotation>,
}

impl ClassFile {
    pub fn method(&self, name: &str, descriptor: &str) -> Option<&Method> {
        self.methods.iter().find(|method| &*method.name == name && &*method.descriptor == descriptor)
    }

    pub fn field(&self, name: &str) -> Option<&Field> {
        self.fields.iter().find(|field| &*field.name == name)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Field {
    pub access: Access,
    pub name: Name,
    pub descriptor: Name,
    pub signature: Option<Name>,
    pub constant_value: Option<PoolIndex>,
}

#[derive(Clone, Debug, Default)]
pub struct Method {
    pub access: Access,
    pub name: Name,
    pub descriptor: Name,
    pub signature: Option<Name>,
    /// The classes in its `throws` clause.
    pub exceptions: Vec<Name>,
    /// `None` if it is abstract or native.
    pub code: Option<Code>,
    /// The default of an annotation's element.
    pub annotation_default: Option<Box<ElementValue>>,
}

#[derive(Clone, Debug, Default)]
pub struct Code {
    pub max_stack: u16,
    pub max_locals: u16,
    pub bytes: Vec<u8>,
    pub handlers: Vec<Handler>,
    pub lines: Vec<LineNumber>,
    /// The LocalVariableTable; empty without `-g`.
    pub variables: Vec<LocalVariable>,
    /// The LocalVariableTypeTable: generic signatures in place of descriptors.
    pub generic_variables: Vec<LocalVariable>,
    /// The body of the StackMapTable attribute (count, then frames), or nothing. The verifier infers types itself.
    pub stack_map: Vec<u8>,
}

impl Code {
    /// The source line of the instruction at `bci`.
    pub fn line_at(&self, bci: Bci) -> Option<u16> {
        // As in HotSpot: the first exact match, or else the last of the nearest entries before it.
        let exact = self.lines.iter().find(|entry| entry.start == bci);
        let nearest = || self.lines.iter().filter(|entry| entry.start < bci).max_by_key(|entry| entry.start);
        exact.or_else(nearest).map(|entry| entry.line)
    }

    /// The named variables in scope at `bci`.
    pub fn variables_at(&self, bci: Bci) -> impl Iterator<Item = &LocalVariable> {
        self.variables.iter().filter(move |variable| variable.covers(bci))
    }

    /// The handlers that cover `bci`, in the order in which they are tried.
    pub fn handlers_at(&self, bci: Bci) -> impl Iterator<Item = &Handler> {
        self.handlers.iter().filter(move |handler| (handler.start..handler.end).contains(&bci))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Handler {
    pub start: Bci,
    /// Exclusive.
    pub end: Bci,
    pub handler: Bci,
    /// A class constant; `None` catches everything.
    pub catch_type: Option<PoolIndex>,
}

#[derive(Copy, Clone, Debug, PartialEq, Eq)]
pub struct LineNumber {
    pub start: Bci,
    pub line: u16,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LocalVariable {
    pub start: Bci,
    pub length: u16,
    pub name: Name,
    pub descriptor: Name,
    pub slot: u16,
}

impl LocalVariable {
    pub fn covers(&self, bci: Bci) -> bool {
        bci.0.checked_sub(self.start.0).is_some_and(|offset| offset < self.length)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InnerClass {
    pub name: Name,
    /// `None` for a local or anonymous class.
    pub outer: Option<Name>,
    /// `None` for an anonymous class.
    pub simple_name: Option<Name>,
    pub access: Access,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EnclosingMethod {
    pub class: Name,
    /// Name and descriptor; `None` in an initialiser.
    pub method: Option<(Name, Name)>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RecordComponent {
    pub name: Name,
    pub descriptor: Name,
    pub signature: Option<Name>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BootstrapMethod {
    /// A method handle constant.
    pub method: PoolIndex,
    pub arguments: Vec<PoolIndex>,
}
