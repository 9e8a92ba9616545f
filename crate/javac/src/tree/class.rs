//! Classes and their members.

use super::{Block, Callee, Constant, ConstructorCall, Expr, LocalId, MethodRef, MethodType, Name, StmtKind, Type};
use crate::source::{FileId, Span};
use crate::syntax::modifiers::Flags;

/// A class of any kind. Its flags, supertypes and nesting are in its [`super::ClassInfo`].
#[derive(Clone, Debug)]
pub struct Class {
    /// The internal name. A local or anonymous class is `Enclosing$` + the first free number from 1 + its simple
    /// name, where `Enclosing` is the innermost class around it. Numbers go in the order of attribution: a call's
    /// arguments before its receiver, lambda bodies after the other arguments, a class's members after its own code
    /// only where they follow it in the text.
    pub name: Name,
    pub kind: ClassKind,
    /// The `Signature` attribute. An enum always has one.
    pub signature: Option<Name>,
    /// What the source declares, in order. Implicit constructors and the implicit members of enums and records are
    /// left out: lowering adds those that are missing.
    pub members: Vec<Member>,
    /// What `super()` calls, if the implicit constructor or a constructor without `this(..)` or `super(..)` needs it.
    /// `None` for enums, records, interfaces, anonymous classes and `Object`.
    pub implicit_super: Option<Callee>,
    pub bridges: Vec<Bridge>,
    /// For an annotation interface, the annotations that govern its use, such as `@Target`.
    pub annotations: Vec<bytecode::Annotation>,
    pub file: FileId,
    /// With the caret at the keyword; for an anonymous class, the body; for an enum constant's body, the caret is at
    /// the constant's name.
    pub span: Span,
}

impl Class {
    /// The methods and constructors that it declares.
    pub fn methods(&self) -> impl Iterator<Item = &Method> {
        self.members.iter().filter_map(|member| if let Member::Method(method) = member { Some(method) } else { None })
    }

    /// The constructors that it declares.
    pub fn constructors(&self) -> impl Iterator<Item = &Method> {
        self.methods().filter(|method| method.is_constructor())
    }

    /// The fields that it declares.
    pub fn fields(&self) -> impl Iterator<Item = &Field> {
        self.members.iter().filter_map(|member| if let Member::Field(field) = member { Some(field) } else { None })
    }

    /// Where javac places the methods that it adds: at the first modifier or annotation.
    pub fn implicit_span(&self) -> Span {
        self.span.with_caret(self.span.start)
    }

    /// The components, if it is a record.
    pub fn components(&self) -> &[Component] {
        if let ClassKind::Record { components, .. } = &self.kind { components } else { &[] }
    }
}

/// The kinds of class that get different implicit members.
#[derive(Clone, Debug)]
pub enum ClassKind {
    /// Anonymous classes, enum constants' bodies and the implicit class of a compact file too.
    Class,
    /// Annotation interfaces too.
    Interface,
    Enum,
    Record {
        components: Vec<Component>,
        is_varargs: bool,
    },
}

/// A component of a record.
#[derive(Clone, Debug)]
pub struct Component {
    pub name: Name,
    pub ty: Type,
    /// The generic signature of the type, if it has one.
    pub signature: Option<Name>,
    pub span: Span,
}

/// A declaration in the body of a class.
#[derive(Clone, Debug)]
pub enum Member {
    Field(Field),
    Method(Method),
    Initializer { is_static: bool, body: Block },
    Class(Class),
}

/// A field. An enum constant is a public, static, final field with the enum flag, initialised by a
/// [`super::ExprKind::New`] that has only the written arguments.
#[derive(Clone, Debug)]
pub struct Field {
    pub name: Name,
    /// Access flags as in a class file, the implicit ones included.
    pub flags: Flags,
    pub ty: Type,
    pub signature: Option<Name>,
    pub init: Option<Expr>,
    /// The value, converted to the field's type, if the field is a constant variable.
    pub constant: Option<Constant>,
    /// With the caret at the name.
    pub span: Span,
}

/// A method, or a constructor, which is named `<init>`.
#[derive(Clone, Debug)]
pub struct Method {
    pub name: Name,
    /// Access flags as in a class file, the implicit ones and varargs included.
    pub flags: Flags,
    /// For a compact constructor, a variable for each component.
    pub params: Vec<LocalId>,
    pub result: Type,
    /// The erased `throws` clause.
    pub thrown: Vec<Name>,
    pub signature: Option<Name>,
    /// Whether this is the compact constructor of a record.
    pub is_compact: bool,
    pub body: Option<Block>,
    /// The default of an annotation's element.
    pub default: Option<Box<bytecode::ElementValue>>,
    /// With the caret at the name.
    pub span: Span,
}

impl Method {
    /// Whether it is a constructor.
    pub fn is_constructor(&self) -> bool {
        &*self.name == "<init>"
    }

    /// The `this(..)` or `super(..)` in a constructor's body, and the number of statements before it.
    pub fn constructor_call(&self) -> Option<(usize, &ConstructorCall)> {
        self.body.as_ref()?.stmts.iter().enumerate().find_map(|(index, stmt)| match &stmt.kind {
            StmtKind::ConstructorCall(call) => Some((index, &**call)),
            _ => None,
        })
    }
}

/// A method that the class needs so that overriding survives erasure.
#[derive(Clone, Debug)]
pub struct Bridge {
    /// The erased type of the overridden method. The name is the target's.
    pub ty: MethodType,
    /// The implementation, declared in this class or inherited.
    pub target: MethodRef,
    /// The erased `throws` clause.
    pub thrown: Vec<Name>,
}
