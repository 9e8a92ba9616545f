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
mod dead_code;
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
use crate::source::{FileId, Span};
use crate::tree::visit::{Inspector, Node, Visitor};
use crate::tree::{self, ClassTable, Folded, Hierarchy, Local, LocalId, Name, Type};

pub struct Lowering<'h> {
    pub classes: ClassTable<'h>,
    /// The program's variables, and after them those that lowering adds.
    pub locals: Vec<Local>,
    pub errors: Vec<(Span, String)>,
    folded: Folded,
    /// The names of the classes in the source.
    declared: FxHashSet<Name>,
    /// For each variable that has been declared, the index of its frame.
    homes: Vec<Option<usize>>,
    /// For each variable of the source, the offset of its last use.
    last_uses: Vec<u32>,
    /// The parameters of each constructor in the source, whose names an anonymous subclass reuses.
    constructor_params: FxHashMap<(Name, Vec<Type>), Vec<LocalId>>,
    /// The classes and the methods or lambdas being lowered, outermost first.
    scopes: Vec<ClassScope>,
    frames: Vec<Frame>,
    nest: Nest<'h>,
}

/// What one top-level class and those inside it share.
#[derive(Default)]
struct Nest<'a> {
    file: FileId,
    /// The text of its file.
    text: &'a str,
    /// A byte offset in the text, and the number of characters before it.
    counted: (usize, usize),
    lowered: Vec<ir::Class>,
    /// The variables that each local class takes as extra arguments of its constructors.
    captures: FxHashMap<Name, Rc<[LocalId]>>,
    /// How many accessors have been made.
    accessors: u32,
    support: Option<Support>,
    jump_targets: u32,
    open_resources: u32,
    /// How many `try` statements have been lowered.
    handlers: u32,
}

impl<'h> Lowering<'h> {
    pub fn new(locals: Vec<Local>, folded: Folded, classes: &[tree::Class], hierarchy: &'h mut dyn Hierarchy) -> Self {
        let (mut declared, mut constructor_params) = (FxHashSet::default(), FxHashMap::default());
        let mut last_uses = vec![0; locals.len()];
        let mut note = |node: Node| match node {
            Node::Class(class) => {
                declared.insert(class.name.clone());
                for constructor in class.constructors() {
                    let types = constructor.params.iter().map(|param| locals[param.index()].ty.clone()).collect();
                    constructor_params.insert((class.name.clone(), types), constructor.params.clone());
                }
            }
            Node::Expr(tree::Expr { kind: tree::ExprKind::Local(local), span, .. }) => {
                last_uses[local.index()] = span.start.max(last_uses[local.index()]);
            }
            _ => {}
        };
        classes.iter().for_each(|class| Inspector(&mut note).class(class));
        Lowering {
            classes: ClassTable::new(hierarchy),
            errors: Vec::new(),
            folded,
            declared,
            homes: vec![None; locals.len()],
            last_uses,
            constructor_params,
            locals,
            scopes: Vec::new(),
            frames: Vec::new(),
            nest: Nest::default(),
        }
    }

    /// Lowers a top-level class from a file with this text. It comes first in the result, and is followed by all the
    /// classes inside it.
    pub fn nest(&mut self, class: &tree::Class, text: &'h str) -> Vec<ir::Class> {
        (self.nest.file, self.nest.text) = (class.file, text);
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
