//! Rewrites the typed tree into [`ir`], removing what the JVM does not have.
//!
//! One walk does it all, in source order, because the numbers in the names of lambdas follow that order. Wherever
//! there is a choice, the rewritten code is the one that gives javac 17's instructions.

mod accessors;
mod assignments;
mod calls;
mod captures;
mod classes;
mod concat;
mod constructors;
mod conversions;
mod enums;
mod expressions;
pub mod ir;
mod lambdas;
mod loops;
mod patterns;
mod records;
mod resources;
mod statements;
mod support;
mod switches;

use std::mem;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use self::captures::{ClassScope, Frame};
use self::ir::{Expr, ExprKind, Pos};
use self::support::Support;
use crate::source::Span;
use crate::tree::visit::{Inspector, Node, Visitor};
use crate::tree::{self, ClassTable, Hierarchy, Local, LocalId, Name, Type};

pub struct Lowering<'h> {
    pub classes: ClassTable<'h>,
    /// The program's variables, and after them those that lowering adds.
    pub locals: Vec<Local>,
    pub errors: Vec<(Span, String)>,
    /// For each variable that has been declared, the index of its frame.
    homes: Vec<Option<usize>>,
    /// For each variable of the source, the offset of its last use.
    last_uses: Vec<u32>,
    /// The classes and the methods or lambdas being lowered, outermost first.
    scopes: Vec<ClassScope>,
    frames: Vec<Frame>,
    nest: Nest,
}

/// What one top-level class and those inside it share.
#[derive(Default)]
struct Nest {
    /// The names of the classes in its source.
    declared: FxHashSet<Name>,
    lowered: Vec<ir::Class>,
    /// The variables that each local class takes as extra arguments of its constructors.
    captures: FxHashMap<Name, Rc<[LocalId]>>,
    /// The members that have accessors, in the order that numbers them.
    accessed: Vec<ir::Member>,
    support: Option<Support>,
    jump_targets: u32,
    /// How many exception handlers have been lowered.
    handlers: u32,
}

impl<'h> Lowering<'h> {
    pub fn new(locals: Vec<Local>, hierarchy: &'h mut dyn Hierarchy) -> Self {
        Lowering {
            classes: ClassTable::new(hierarchy),
            errors: Vec::new(),
            homes: vec![None; locals.len()],
            last_uses: vec![0; locals.len()],
            locals,
            scopes: Vec::new(),
            frames: Vec::new(),
            nest: Nest::default(),
        }
    }

    /// Lowers a top-level class. It comes first in the result, and is followed by all the classes inside it.
    pub fn nest(&mut self, class: &tree::Class) -> Vec<ir::Class> {
        Inspector(&mut |node| match node {
            Node::Class(class) => drop(self.nest.declared.insert(class.name.clone())),
            Node::Expr(tree::Expr { kind: tree::ExprKind::Local(local), span, .. }) => {
                self.last_uses[local.index()] = self.last_uses[local.index()].max(span.start);
            }
            _ => {}
        })
        .class(class);
        self.class(class, None);
        let mut classes = mem::take(&mut self.nest).lowered;
        classes.reverse();
        classes
    }

    fn scope(&mut self) -> &mut ClassScope {
        self.scopes.last_mut().expect("code is inside a class")
    }

    fn frame(&mut self) -> &mut Frame {
        self.frames.last_mut().expect("code is inside a method")
    }

    /// A new variable that is not declared anywhere yet.
    fn new_local(&mut self, name: &str, ty: Type) -> LocalId {
        self.locals.push(Local { name: name.into(), ty, signature: None, is_final: true, span: Span::default() });
        self.homes.push(None);
        LocalId(self.locals.len() as u32 - 1)
    }

    /// Makes the variable one of the current frame's.
    fn declare(&mut self, local: LocalId) -> LocalId {
        self.homes[local.index()] = Some(self.frames.len() - 1);
        local
    }

    /// A new unnamed variable of the current frame.
    fn temporary(&mut self, ty: Type) -> LocalId {
        let local = self.new_local("", ty);
        self.declare(local)
    }

    /// Adds to `stmts` a temporary that holds `value`, and gives it.
    fn save(&mut self, value: Expr, pos: Pos, stmts: &mut Vec<ir::Stmt>) -> LocalId {
        let local = self.temporary(value.ty.clone());
        stmts.push(ir::StmtKind::Declare(local, Some(value)).at(pos));
        local
    }

    /// A variable that the current method has itself.
    fn own(&self, local: LocalId) -> Expr {
        ExprKind::Local(local).typed(self.locals[local.index()].ty.clone(), Pos::NONE)
    }

    /// A use of a variable, for the parts of the typed tree that lowering writes itself.
    fn mention(&self, local: LocalId, span: Span) -> tree::Expr {
        tree::Expr { kind: tree::ExprKind::Local(local), ty: self.locals[local.index()].ty.clone(), span }
    }
}

/// The package of the class with this internal name.
fn package(class: &str) -> &str {
    class.rsplit_once('/').map_or("", |(package, _)| package)
}
