//! Classes, their members, type variables and local variables. Each is equal only to itself.

use std::cell::{Cell, OnceCell};
use std::hash::{Hash, Hasher};

use super::Sema;
use super::scope::Env;
use super::types::{InferVar, Ty};
use crate::source::Span;
use crate::syntax::ast::{ClassDecl, MethodDecl, TypeParam, VarDecl};
use crate::syntax::modifiers::Flags;
use crate::tree::{Constant, LocalId};

pub const OBJECT: &str = "java/lang/Object";
pub const STRING: &str = "java/lang/String";
pub const THROWABLE: &str = "java/lang/Throwable";
pub const CONSTRUCTOR: &str = "<init>";

/// A value that is worked out on first use, and that may be asked for while that goes on.
#[derive(Copy, Clone, Default)]
pub enum Lazy<T> {
    #[default]
    Unknown,
    InProgress,
    Known(T),
}

/// The value in `cell`, which `compute` gives the first time. `None` if it depends on itself.
pub fn force<T: Copy>(cell: &Cell<Lazy<T>>, compute: impl FnOnce() -> T) -> Option<T> {
    match cell.get() {
        Lazy::Known(value) => Some(value),
        Lazy::InProgress => None,
        Lazy::Unknown => {
            cell.set(Lazy::InProgress);
            let value = compute();
            cell.set(Lazy::Known(value));
            Some(value)
        }
    }
}

/// A class or interface.
#[derive(Default)]
pub struct Class<'a> {
    /// The internal name.
    pub name: &'a str,
    pub head: OnceCell<Head<'a>>,
    /// The superclass, which for an interface is `Object`, and then the interfaces.
    pub supertypes: Cell<Lazy<&'a [Ty<'a>]>>,
    /// Every proper supertype once: the superclasses, nearest first, and then the interfaces.
    pub ancestors: Cell<Lazy<&'a [Ty<'a>]>>,
    pub member_classes: Cell<&'a [(&'a str, &'a Class<'a>)]>,
    pub members: Cell<Lazy<Members<'a>>>,
    pub permitted: OnceCell<&'a [&'a Class<'a>]>,
    /// The one abstract method, if it is a functional interface.
    pub function: OnceCell<Option<&'a Method<'a>>>,
    pub source: OnceCell<SourceClass<'a>>,
}

impl Class<'_> {
    /// The internal name of its package.
    pub fn package(&self) -> &str {
        self.name.rsplit_once('/').map_or("", |(package, _)| package)
    }
}

/// What is known about a class without resolving any name.
#[derive(Copy, Clone, Default)]
pub struct Head<'a> {
    pub exists: bool,
    pub flags: Flags,
    /// Empty for an anonymous class.
    pub simple_name: &'a str,
    /// The class in whose body it is declared.
    pub outer: Option<&'a Class<'a>>,
    /// Declared in code: local or anonymous.
    pub is_local: bool,
    pub has_outer_instance: bool,
    /// The type parameters of the classes of its outer instances, outermost first, and then its own. The arguments
    /// of a class type line up with these, so `Outer<A>.Inner<B>` needs no special form.
    pub params: &'a [&'a TypeVar<'a>],
    /// How many of `params` come from outer classes.
    pub outer_params: usize,
}

impl<'a> Head<'a> {
    /// The type parameters that the class declares itself.
    pub fn own_params(&self) -> &'a [&'a TypeVar<'a>] {
        &self.params[self.outer_params..]
    }
}

/// The declaration of a class that is being compiled.
#[derive(Copy, Clone)]
pub struct SourceClass<'a> {
    pub decl: &'a ClassDecl<'a>,
    /// The scope of its `extends` and `implements` clauses.
    pub header: Env<'a>,
    pub body: Env<'a>,
}

/// The fields, methods and constructors that a class declares, explicitly or not.
#[derive(Copy, Clone, Default)]
pub struct Members<'a> {
    /// In the order of their declarations.
    pub fields: &'a [&'a Field<'a>],
    pub methods: &'a [&'a Method<'a>],
    /// The fields of a record's components.
    pub components: &'a [&'a Field<'a>],
    fields_by_name: &'a [&'a Field<'a>],
    methods_by_name: &'a [&'a Method<'a>],
}

impl<'a> Members<'a> {
    /// The first field of this name.
    pub fn field(&self, name: &str) -> Option<&'a Field<'a>> {
        let start = self.fields_by_name.partition_point(|field| field.name < name);
        self.fields_by_name.get(start).copied().filter(|field| field.name == name)
    }

    /// The methods of this name, in the order of their declarations.
    pub fn methods_named(&self, name: &str) -> &'a [&'a Method<'a>] {
        let rest = &self.methods_by_name[self.methods_by_name.partition_point(|method| method.name < name)..];
        &rest[..rest.partition_point(|method| method.name == name)]
    }
}

/// An index into the analysis's table of constants.
#[derive(Copy, Clone)]
pub struct ConstantId(u32);

pub struct Field<'a> {
    pub owner: &'a Class<'a>,
    pub name: &'a str,
    pub flags: Flags,
    pub ty: OnceCell<Ty<'a>>,
    /// From a class file: the signature or else the descriptor, which is parsed on first use.
    pub encoded: &'a str,
    pub constant: Cell<Lazy<Option<ConstantId>>>,
    pub decl: Option<&'a VarDecl<'a>>,
}

/// A method or a constructor.
pub struct Method<'a> {
    pub owner: &'a Class<'a>,
    pub name: &'a str,
    pub flags: Flags,
    pub signature: OnceCell<Signature<'a>>,
    pub origin: Origin<'a>,
}

/// Where a method comes from.
#[derive(Copy, Clone)]
pub enum Origin<'a> {
    /// With the scope of its header.
    Source(&'a MethodDecl<'a>, Env<'a>),
    /// The compiler supplies it.
    Implicit,
    /// `encoded` is the signature or else the descriptor, which is parsed on first use.
    ClassFile { encoded: &'a str, is_descriptor: bool, exceptions: &'a [&'a str], has_default: bool },
}

impl<'a> Method<'a> {
    pub fn is_static(&self) -> bool {
        self.flags.has(Flags::STATIC)
    }

    pub fn is_abstract(&self) -> bool {
        self.flags.has(Flags::ABSTRACT)
    }

    pub fn is_constructor(&self) -> bool {
        self.name == CONSTRUCTOR
    }

    /// Its declaration, if it is written in a source file.
    pub fn decl(&self) -> Option<&'a MethodDecl<'a>> {
        if let Origin::Source(decl, _) = self.origin { Some(decl) } else { None }
    }
}

/// The generic type of a method.
#[derive(Copy, Clone)]
pub struct Signature<'a> {
    pub type_params: &'a [&'a TypeVar<'a>],
    pub params: &'a [Ty<'a>],
    pub result: Ty<'a>,
    pub thrown: &'a [Ty<'a>],
}

impl<'a> Signature<'a> {
    /// That of a method that is not generic and throws nothing.
    pub fn plain(params: &'a [Ty<'a>], result: Ty<'a>) -> Self {
        Signature { type_params: &[], params, result, thrown: &[] }
    }
}

/// A type parameter, or a variable made by capture conversion.
#[derive(Default)]
pub struct TypeVar<'a> {
    pub name: &'a str,
    pub upper: Cell<Lazy<Ty<'a>>>,
    pub lower: Cell<Option<Ty<'a>>>,
    /// For a captured variable, the wildcard that it stands for.
    pub wildcard: Option<Ty<'a>>,
    /// For one in source, its declaration and the scope of its bounds.
    pub source: OnceCell<(&'a TypeParam<'a>, Env<'a>)>,
}

/// A local variable or a parameter.
pub struct Local<'a> {
    pub name: &'a str,
    pub id: LocalId,
    /// `Void` within the initialiser of a `var`.
    pub ty: Cell<Ty<'a>>,
    pub constant: Cell<Option<ConstantId>>,
    /// Whether it is final and has an initialiser.
    pub is_fixed: Cell<bool>,
    pub span: Span,
}

macro_rules! compare_by_address {
    ($($symbol:ident),*) => {$(
        impl PartialEq for $symbol<'_> {
            fn eq(&self, other: &Self) -> bool {
                std::ptr::eq(self, other)
            }
        }

        impl Eq for $symbol<'_> {}
    )*};
}

compare_by_address!(Class, Field, Method, TypeVar, InferVar);

impl Hash for Class<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::ptr::hash(self, state);
    }
}

impl<'a> Sema<'a> {
    /// The class with this internal name, which need not exist.
    pub(super) fn class(&self, name: &str) -> &'a Class<'a> {
        if let Some(class) = self.classes.borrow().get(name) {
            return class;
        }
        let class = self.alloc(Class { name: self.arena.alloc_str(name), ..Class::default() });
        self.classes.borrow_mut().insert(class.name, class);
        class
    }

    /// The class with this internal name, if the sources or the class path have it.
    pub(super) fn existing_class(&self, name: &str) -> Option<&'a Class<'a>> {
        let is_declared = self.classes.borrow().get(name).is_some_and(|class| class.head.get().is_some());
        let class = (is_declared || self.class_path.find(name).is_some()).then(|| self.class(name))?;
        self.head(class).exists.then_some(class)
    }

    pub(super) fn head(&self, class: &'a Class<'a>) -> &'a Head<'a> {
        if class.head.get().is_none() {
            self.load(class);
        }
        class.head.get_or_init(Head::default)
    }

    pub(super) fn has_flag(&self, class: &'a Class<'a>, flags: Flags) -> bool {
        self.head(class).flags.has(flags)
    }

    pub(super) fn is_interface(&self, class: &'a Class<'a>) -> bool {
        self.has_flag(class, Flags::INTERFACE)
    }

    /// The class and those around it, innermost first.
    pub(super) fn enclosing_classes(&self, class: &'a Class<'a>) -> impl Iterator<Item = &'a Class<'a>> {
        std::iter::successors(Some(class), |class| self.head(class).outer)
    }

    pub(super) fn index_members(
        &self,
        fields: &[&'a Field<'a>],
        methods: &[&'a Method<'a>],
        components: &[&'a Field<'a>],
    ) -> Members<'a> {
        let fields_by_name = self.arena.alloc_slice_copy(fields);
        fields_by_name.sort_by_key(|field| field.name);
        let methods_by_name = self.arena.alloc_slice_copy(methods);
        methods_by_name.sort_by_key(|method| method.name);
        Members {
            fields: self.arena.alloc_slice_copy(fields),
            methods: self.arena.alloc_slice_copy(methods),
            components: self.arena.alloc_slice_copy(components),
            fields_by_name,
            methods_by_name,
        }
    }

    pub(super) fn keep_constant(&self, value: Constant) -> ConstantId {
        let mut constants = self.constants.borrow_mut();
        constants.push(value);
        ConstantId(constants.len() as u32 - 1)
    }

    pub(super) fn constant(&self, id: ConstantId) -> Constant {
        self.constants.borrow()[id.0 as usize].clone()
    }
}
