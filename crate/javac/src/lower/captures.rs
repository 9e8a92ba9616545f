//! How code reaches the variables and the instances around it.
//!
//! A lambda takes what it uses as parameters. A class keeps it in fields: `this$0` for its outer instance, which is
//! treated as one more variable, and `val$x` for a local. Constructors get these as parameters.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::Lowering;
use super::ir::{self, Expr, ExprKind, Pos};
use super::statements::JumpTarget;
use crate::source::Span;
use crate::syntax::modifiers::Flags;
use crate::tree::visit::{Inspector, Node, Visitor};
use crate::tree::{self, Class, LocalId, Name, Nesting, ReferenceKind, Type};

/// A class being lowered.
#[derive(Default)]
pub struct ClassScope {
    pub name: Name,
    pub span: Span,
    pub this_signature: Option<Name>,
    /// The variable for its outer instance.
    pub outer: Option<LocalId>,
    /// The variable that leads to an instance further out, and the index of that instance's scope. For a class in a
    /// constructor's prologue this skips the class being constructed.
    link: Option<(LocalId, usize)>,
    /// The variables that it keeps, with the names of their fields.
    pub held: Vec<(LocalId, Name)>,
    pub nested: Vec<Name>,
    pub deciding: Vec<Name>,
    pub lambdas: Vec<ir::Method>,
    pub accessors: Vec<ir::Method>,
    pub has_assertions: bool,
}

impl ClassScope {
    pub fn field_for(&self, local: LocalId) -> Option<&Name> {
        self.held.iter().find(|(held, _)| *held == local).map(|(_, name)| name)
    }
}

#[derive(Copy, Clone, PartialEq, Eq)]
pub enum FrameKind {
    Static,
    Instance,
    /// A constructor until it has called `this(..)` or `super(..)`.
    Prologue,
    Constructor,
    Lambda,
}

/// A method, an initialiser or a lambda being lowered.
pub struct Frame {
    pub kind: FrameKind,
    /// The name and descriptor; `None` for an initialiser or a lambda.
    pub method: Option<(Name, Name)>,
    pub result: Type,
    /// What a lambda takes from the frame around it.
    pub captures: Vec<LocalId>,
    pub uses_this: bool,
    pub jump_targets: Vec<JumpTarget>,
    /// The pattern variables found in the statement or expression that will declare them, while inside one.
    pub bindings: Option<Vec<LocalId>>,
}

impl Lowering<'_> {
    pub(super) fn begin_frame(&mut self, kind: FrameKind, method: Option<(Name, Name)>, result: Type) {
        let (captures, jump_targets) = (Vec::new(), Vec::new());
        self.frames.push(Frame { kind, method, result, captures, uses_this: false, jump_targets, bindings: None });
    }

    /// The index of the innermost frame that is not a lambda.
    pub(super) fn root(&self) -> usize {
        self.frames.iter().rposition(|frame| frame.kind != FrameKind::Lambda).unwrap_or(0)
    }

    fn is_in_prologue(&self) -> bool {
        self.frames.get(self.root()).is_some_and(|frame| frame.kind == FrameKind::Prologue)
    }

    pub(super) fn this(&mut self) -> Expr {
        let root = self.root();
        self.frames[root..].iter_mut().for_each(|frame| frame.uses_this = true);
        ExprKind::This.typed(Type::Class(self.scope().name.clone()), Pos::NONE)
    }

    /// Reads a variable, wherever it was declared.
    pub(super) fn variable(&mut self, local: LocalId, span: Span) -> Expr {
        let home = self.homes[local.index()];
        if home == Some(self.frames.len() - 1) {
            return self.own(local);
        }
        let mut holder = self.scopes.len() - 1;
        let (kind, is_held) = (self.frame().kind, self.scopes[holder].field_for(local).is_some());
        let mut instance = match kind {
            FrameKind::Lambda if home.is_some() || self.is_in_prologue() => {
                if !self.frame().captures.contains(&local) {
                    self.frame().captures.push(local);
                }
                return self.own(local);
            }
            FrameKind::Lambda | FrameKind::Instance => Some(self.this()),
            FrameKind::Static => None,
            FrameKind::Constructor if self.scopes[holder].outer == Some(local) => return self.own(local),
            FrameKind::Constructor if is_held => Some(self.this()),
            FrameKind::Prologue if is_held => return self.own(local),
            FrameKind::Prologue | FrameKind::Constructor => self.scopes[holder].link.map(|(link, outer)| {
                holder = outer;
                self.own(link)
            }),
        };
        while let Some(receiver) = instance {
            let scope = &self.scopes[holder];
            let read = |local: LocalId| {
                Some(Expr::field(Some(receiver), &scope.name, scope.field_for(local)?, &self.locals[local.index()].ty))
            };
            instance = match scope.link {
                _ if scope.field_for(local).is_some() => return read(local).unwrap_or_else(Expr::null),
                Some((link, outer)) => {
                    holder = outer;
                    read(link)
                }
                None => None,
            };
        }
        let name = Some(&*self.locals[local.index()].name).filter(|name| !name.starts_with("this$")).unwrap_or("this");
        self.errors.push((span, format!("non-static variable {name} cannot be referenced from a static context")));
        Expr::null()
    }

    /// The innermost instance of `class`, or unless `is_exact` of a subclass.
    pub(super) fn instance(&mut self, class: &str, is_exact: bool, span: Span) -> Expr {
        let is_in_prologue = self.is_in_prologue();
        let mut fits = |name: &str| name == class || (!is_exact && self.classes.is_subclass(name, class));
        if !is_in_prologue && self.scopes.last().is_some_and(|scope| fits(&scope.name)) {
            return self.this();
        }
        let inner = self.scopes.windows(2).rev().find_map(|pair| pair[1].outer.filter(|_| fits(&pair[0].name)));
        match inner {
            Some(outer) => self.variable(outer, span),
            // Java 25 lets a prologue assign the fields of the instance under construction.
            None if is_in_prologue && *self.scope().name == *class => self.this(),
            None => {
                self.errors.push((span, format!("no enclosing instance of type {} is in scope", Type::class(class))));
                Expr::null()
            }
        }
    }

    /// Works out what the class must keep, and starts its scope.
    pub(super) fn begin_scope(&mut self, class: &Class) {
        let info = self.classes.info(&class.name);
        let mut scope = ClassScope { name: class.name.clone(), span: class.span, ..ClassScope::default() };
        if matches!(info.nesting, Nesting::Local { .. } | Nesting::Anonymous) && !info.flags.has(Flags::STATIC) {
            if info.outer_instance.is_none() && self.is_in_prologue() {
                scope.link = self.scope().link;
            }
            let mut captures = self.free_variables(class, info.outer_instance.is_some());
            captures.extend(scope.link.map(|(link, _)| link).filter(|link| !captures.contains(link)));
            for &local in &captures {
                let mut name = format!("val${}", self.locals[local.index()].name);
                while scope.held.iter().any(|(_, taken)| **taken == name) {
                    name.push('$');
                }
                scope.held.push((local, name.into()));
            }
            self.nest.captures.insert(class.name.clone(), captures.into());
        }
        if let Some(outer) = &info.outer_instance {
            let depth = self.scopes.iter().rev().take_while(|scope| scope.outer.is_some()).count();
            let mut name = format!("this${depth}");
            while class.fields().any(|field| *field.name == name) {
                name.push('$');
            }
            let local = self.new_local(&name, Type::Class(outer.clone()));
            (scope.outer, scope.link) = (Some(local), Some((local, self.scopes.len() - 1)));
            scope.held.push((local, name.into()));
        }
        self.scopes.push(scope);
    }

    /// The variables from outside that a local class uses, itself or to construct other local classes, in order of
    /// first use. Those that its outer instance leads to are left out.
    fn free_variables(&mut self, class: &Class, has_outer_instance: bool) -> Vec<LocalId> {
        let first_frame = if has_outer_instance { self.root() } else { 0 };
        let (mut found, mut seen) = (Vec::new(), FxHashSet::default());
        Inspector(&mut |node| {
            let used: &[LocalId] = match node {
                Node::Expr(tree::Expr { kind: tree::ExprKind::Local(local), .. }) => std::slice::from_ref(local),
                Node::Expr(tree::Expr { kind: tree::ExprKind::New(new), .. }) => {
                    &self.captures_of(&new.callee.method.owner)
                }
                Node::Expr(tree::Expr { kind: tree::ExprKind::MethodReference(reference), .. })
                    if let ReferenceKind::New(callee) = &reference.kind =>
                {
                    &self.captures_of(&callee.method.owner)
                }
                Node::Class(class) if let Some(superclass) = &self.classes.info(&class.name).superclass => {
                    &self.captures_of(superclass)
                }
                _ => &[],
            };
            let is_free = |local: &&LocalId| self.homes[local.index()].is_some_and(|home| home >= first_frame);
            found.extend(used.iter().rev().filter(is_free).filter(|&&local| seen.insert(local)));
        })
        .class(class);
        found
    }

    pub(super) fn captures_of(&self, class: &str) -> Rc<[LocalId]> {
        self.nest.captures.get(class).cloned().unwrap_or_default()
    }

    /// Lowers a local or anonymous class. A lambda around it takes what the class needs from this point on.
    pub(super) fn local_class(&mut self, class: &Class, creation: Option<&tree::New>) {
        self.class(class, creation);
        if self.frame().kind == FrameKind::Lambda {
            if self.classes.info(&class.name).outer_instance.is_some() {
                self.this();
            }
            self.captures_of(&class.name).iter().for_each(|&local| drop(self.variable(local, class.span)));
        }
    }
}
