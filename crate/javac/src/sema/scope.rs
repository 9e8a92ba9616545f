//! Scopes. Each is one entry and a link to the scope around it, so a lambda can keep its scope for later.

use std::cell::{Cell, OnceCell};

use super::Sema;
use super::imports::{Imported, prefixes};
use super::symbols::{Class, Local, Method, TypeVar};
use super::types::Ty;
use crate::source::FileId;
use crate::syntax::ast::{ClassKind, Ident, Import, Unit};
use crate::tree::{self, LocalId};

/// Everything that is in scope at one place.
pub type Env<'a> = &'a Scope<'a>;

pub struct Scope<'a> {
    parent: Option<Env<'a>>,
    entry: Entry<'a>,
    /// The innermost class around the place.
    class: Option<&'a Class<'a>>,
    pub file: &'a File<'a>,
}

/// What all the scopes of a file share.
pub struct File<'a> {
    pub id: FileId,
    /// The internal name of its package.
    pub package: &'a str,
    pub is_compact: bool,
    pub imports: &'a [Import<'a>],
    pub imported: OnceCell<&'a [Imported<'a>]>,
}

/// A declaration, or the start of a construct that changes what is allowed.
#[derive(Copy, Clone)]
pub enum Entry<'a> {
    File,
    /// The members of a class.
    Class(&'a Class<'a>),
    TypeParams(&'a [&'a TypeVar<'a>]),
    Local(&'a Local<'a>),
    LocalClass(&'a Class<'a>),
    /// No instance, local variable or type parameter further out may be used.
    Static,
    /// The instance of the innermost class is not constructed yet.
    Early,
    Method(&'a Method<'a>),
    /// The initialiser of a field or a block, which starts at this offset.
    Initializer {
        is_static: bool,
        position: u32,
    },
    Lambda,
    Label {
        name: &'a str,
        is_loop: bool,
    },
    Loop,
    Switch,
    SwitchExpression,
}

/// What has been crossed on the way out from a use to a declaration.
#[derive(Copy, Clone, Default)]
pub struct Crossed {
    pub is_static: bool,
    /// Whether the instance of the class just reached is not constructed yet.
    pub is_early: bool,
    /// Whether the use is in a class nested in the one just reached.
    pub is_nested: bool,
}

impl<'a> Scope<'a> {
    /// The entries, innermost first.
    pub fn entries(&'a self) -> impl Iterator<Item = Entry<'a>> {
        std::iter::successors(Some(self), |scope| scope.parent).map(|scope| scope.entry)
    }

    /// The entries within the innermost class.
    pub fn code_entries(&'a self) -> impl Iterator<Item = Entry<'a>> {
        self.entries().take_while(|entry| !matches!(entry, Entry::Class(_)))
    }

    /// The innermost class, if the place is within the body of one.
    pub fn enclosing_class(&self) -> Option<&'a Class<'a>> {
        self.class
    }

    /// The class that holds this code.
    pub fn class(&self) -> &'a Class<'a> {
        self.class.expect("code is within a class")
    }
}

impl<'a> Sema<'a> {
    pub(super) fn file_scope(&self, unit: &Unit<'a>) -> Env<'a> {
        let package = self.package_name(unit.package);
        self.packages.borrow_mut().extend(prefixes(package));
        let is_compact = unit.classes.iter().any(|class| class.kind == ClassKind::Implicit);
        let file = File { id: unit.file, package, is_compact, imports: unit.imports, imported: OnceCell::new() };
        self.alloc(Scope { parent: None, entry: Entry::File, class: None, file: self.alloc(file) })
    }

    pub(super) fn package_name(&self, path: &[Ident]) -> &'a str {
        self.arena.alloc_str(&path.iter().map(|part| part.name).collect::<Vec<_>>().join("/"))
    }

    pub(super) fn enter(&self, env: Env<'a>, entry: Entry<'a>) -> Env<'a> {
        let class = if let Entry::Class(class) = entry { Some(class) } else { env.class };
        self.alloc(Scope { parent: Some(env), entry, class, file: env.file })
    }

    /// The scope of a member of a class, given that of the class's body.
    pub(super) fn enter_member(&self, body: Env<'a>, is_static: bool) -> Env<'a> {
        if is_static { self.enter(body, Entry::Static) } else { body }
    }

    /// The first thing that `find` gives for an entry, going outwards.
    pub(super) fn search<T>(&self, env: Env<'a>, mut find: impl FnMut(Entry<'a>, Crossed) -> Option<T>) -> Option<T> {
        /// Passing an entry costs far less than a step of attribution.
        const ENTRIES_PER_STEP: usize = 16;
        let mut crossed = Crossed::default();
        for (index, entry) in env.entries().enumerate() {
            if let Some(found) = find(entry, crossed) {
                return Some(found);
            }
            match entry {
                Entry::Static => crossed.is_static = true,
                Entry::Early => crossed.is_early = true,
                Entry::Class(_) => (crossed.is_early, crossed.is_nested) = (false, true),
                _ if index % ENTRIES_PER_STEP == ENTRIES_PER_STEP - 1 && !self.spend(1) => break,
                _ => {}
            }
        }
        None
    }

    /// Makes a local variable, which is not yet in any scope.
    pub(super) fn new_local(&self, name: Ident<'a>, ty: Ty<'a>, is_final: bool) -> &'a Local<'a> {
        let (erased, signature) = (self.erase(ty), self.type_signature(ty));
        let shown = self.name(if name.name == "_" { "" } else { name.name });
        let mut locals = self.locals.borrow_mut();
        let id = LocalId(locals.len() as u32);
        locals.push(tree::Local { name: shown, ty: erased, signature, is_final, span: name.span });
        self.alloc(Local {
            name: name.name,
            id,
            ty: Cell::new(ty),
            constant: Cell::new(None),
            is_fixed: Cell::new(false),
            span: name.span,
        })
    }

    /// Gives a `var` its type.
    pub(super) fn set_local_type(&self, local: &'a Local<'a>, ty: Ty<'a>) {
        local.ty.set(ty);
        let (erased, signature) = (self.erase(ty), self.type_signature(ty));
        let entry = &mut self.locals.borrow_mut()[local.id.index()];
        (entry.ty, entry.signature) = (erased, signature);
    }

    /// Reports a variable whose name another in the same method has.
    pub(super) fn check_unique(&self, local: &'a Local<'a>, env: Env<'a>) {
        let clash = self.search(env, |entry, _| match entry {
            Entry::Local(other) if other.name == local.name => Some(local.name != "_"),
            Entry::Class(_) => Some(false),
            _ => None,
        });
        if clash == Some(true) {
            let place = match env.code_entries().find(|entry| matches!(entry, Entry::Method(_))) {
                Some(Entry::Method(method)) if method.is_constructor() => {
                    format!("constructor {}", self.show_method(method))
                }
                Some(Entry::Method(method)) => format!("method {}", self.show_method(method)),
                _ => "this initializer".into(),
            };
            self.error(env, local.span, format!("variable {} is already defined in {place}", local.name));
        }
    }

    /// Makes a local variable and gives the scope that has it.
    pub(super) fn declare_local(
        &self,
        name: Ident<'a>,
        ty: Ty<'a>,
        is_final: bool,
        env: &mut Env<'a>,
    ) -> &'a Local<'a> {
        let local = self.new_local(name, ty, is_final);
        self.check_unique(local, env);
        *env = self.enter(env, Entry::Local(local));
        local
    }

    /// Adds to `onto` what has been declared in `inner` since `start`.
    pub(super) fn carry_over(&self, inner: Env<'a>, start: Env<'a>, onto: Env<'a>) -> Env<'a> {
        let scopes = std::iter::successors(Some(inner), |scope| scope.parent);
        let added: Vec<_> = scopes.take_while(|&scope| !std::ptr::eq(scope, start)).collect();
        added.iter().rfold(onto, |env, scope| self.enter(env, scope.entry))
    }

    /// The scope with the variables of patterns added.
    pub(super) fn with_bindings(&self, env: Env<'a>, bindings: &[&'a Local<'a>]) -> Env<'a> {
        bindings.iter().fold(env, |env, local| self.enter(env, Entry::Local(local)))
    }
}
