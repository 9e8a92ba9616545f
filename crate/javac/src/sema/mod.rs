//! Semantic analysis: resolves names and types, reports what is wrong with them, and builds the typed tree.
//!
//! Symbols, types and scopes live in an arena and are completed on first use, so a class file is read only when the
//! program needs something from it. Every piece of code is attributed exactly once: see `code/poly.rs`.
//!
//! Recursion and total work are bounded by [`Sema::descend`]. Past either bound, one error is reported and every
//! operation gives a neutral answer at once.

mod check;
mod class_file;
mod code;
mod declare;
mod functional;
mod hierarchy;
mod imports;
mod lookup;
mod members;
mod missing;
mod scope;
mod symbols;
mod type_names;
mod types;

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use bumpalo::Bump;
use bytecode::ClassPath;
use rustc_hash::{FxHashMap, FxHashSet};

use self::scope::Env;
use self::symbols::{Class, Method};
use self::types::{Trail, Ty};
use crate::flow;
use crate::source::{FileId, Log, MAX_ERRORS, Span};
use crate::syntax::ast::Unit;
use crate::tree::{self, Constant, Name, Program};

/// How deep attribution and the operations on types may recurse, together. A level takes less than 1 KB of a
/// browser's stack.
const MAX_DEPTH: u32 = 500;
/// The steps that any program may take, and the further steps that each byte of source earns.
const BASE_FUEL: u64 = 3_000_000;
const FUEL_PER_BYTE: u64 = 16;

/// A table that is filled on demand.
type Memo<K, V> = RefCell<FxHashMap<K, V>>;

/// The state of one analysis.
pub struct Sema<'a> {
    arena: &'a Bump,
    class_path: &'a dyn ClassPath,
    jdk_index: &'a str,
    /// The index's lines by class, read at the first error that needs them.
    jdk_lines: OnceCell<FxHashMap<&'a str, &'a str>>,
    /// By internal name. A class is here from its first mention, whether or not it exists.
    classes: Memo<&'a str, &'a Class<'a>>,
    /// The packages of the sources, and those that hold them.
    packages: RefCell<FxHashSet<&'a str>>,
    /// What a simple name means in a file, outside its classes.
    imported: Memo<(FileId, &'a str), Option<&'a Class<'a>>>,
    /// The methods of a name that a class has, declared or inherited.
    method_sets: Memo<(&'a Class<'a>, &'a str), &'a [&'a Method<'a>]>,
    /// The last number given to a local class, by enclosing class and simple name.
    local_class_numbers: Memo<(&'a Class<'a>, &'a str), u32>,
    /// The annotations that govern the use of each annotation interface.
    meta_annotations: Memo<&'a Class<'a>, Rc<[bytecode::Annotation]>>,
    names: Memo<&'a str, Name>,
    locals: RefCell<Vec<tree::Local>>,
    folded: RefCell<tree::Folded>,
    /// The values of constant variables.
    constants: RefCell<Vec<Constant>>,
    /// What each open lambda body returns and each open switch expression yields, innermost last.
    results: RefCell<Vec<Vec<code::Arg<'a>>>>,
    /// Written types whose arguments are not yet checked against their bounds.
    unchecked_types: RefCell<Vec<(Env<'a>, Ty<'a>, Span)>>,
    trail: Trail<'a>,
    errors: RefCell<Vec<(FileId, Span, String)>>,
    /// The declaration or statement in hand, for the error about a limit.
    place: Cell<(FileId, Span)>,
    /// The first expression that could not be built.
    first_broken: Cell<Option<(FileId, Span)>>,
    depth: Cell<u32>,
    fuel: Cell<u64>,
    gave_up: Cell<bool>,
}

/// Some levels of recursion, left when this is dropped.
struct Levels<'s> {
    depth: &'s Cell<u32>,
    count: u32,
}

impl Drop for Levels<'_> {
    fn drop(&mut self) {
        self.depth.set(self.depth.get() - self.count);
    }
}

impl<'a> Sema<'a> {
    /// Prepares to analyse `source_bytes` of text.
    pub fn new(arena: &'a Bump, class_path: &'a dyn ClassPath, jdk_index: &'a str, source_bytes: usize) -> Self {
        Sema {
            arena,
            class_path,
            jdk_index,
            jdk_lines: OnceCell::new(),
            classes: Memo::default(),
            packages: RefCell::default(),
            imported: Memo::default(),
            method_sets: Memo::default(),
            local_class_numbers: Memo::default(),
            meta_annotations: Memo::default(),
            names: Memo::default(),
            locals: RefCell::default(),
            folded: RefCell::default(),
            constants: RefCell::default(),
            results: RefCell::default(),
            unchecked_types: RefCell::default(),
            trail: Trail::default(),
            errors: RefCell::default(),
            place: Cell::default(),
            first_broken: Cell::new(None),
            depth: Cell::new(0),
            fuel: Cell::new(BASE_FUEL + FUEL_PER_BYTE * source_bytes as u64),
            gave_up: Cell::new(false),
        }
    }

    /// Builds the typed tree of all the files and checks its flow. It is complete only if nothing was added to the log.
    pub fn analyze(&self, units: &[Unit<'a>], log: &mut Log) -> Program {
        let mut files = Vec::new();
        let mut classes = Vec::new();
        for unit in units {
            let env = self.file_scope(unit);
            classes.extend(unit.classes.iter().filter_map(|decl| self.declare_top_level(decl, env)));
            files.push(env);
        }
        files.iter().for_each(|env| self.resolve_imports(env));
        self.complete(&classes);
        files.iter().for_each(|env| self.check_imported_packages(env));
        classes.iter().for_each(|class| self.complete_nested(class));
        files.iter().for_each(|env| self.check_static_imports(env));
        classes.iter().for_each(|class| self.check_member_annotations(class));
        let mut trees = Vec::new();
        // One class after another, as in javac, so that the same error comes first.
        for class in classes.into_iter().take_while(|_| !self.gave_up.get()) {
            let mut program =
                Program { classes: vec![self.class_tree(class)], locals: self.locals.take(), ..Program::default() };
            self.flush(log);
            // Errors that follow from others are not reported. A damaged class file is a cause that has no report.
            if let Some((file, span)) = self.first_broken.get().filter(|_| !log.has_errors()) {
                log.error(file, span, "cannot compile this: a class that it uses is missing or damaged");
            }
            if !log.has_errors() {
                flow::check(&program, &mut { self }, log);
            }
            trees.append(&mut program.classes);
            self.locals.replace(program.locals);
        }
        self.flush(log);
        Program { classes: trees, locals: self.locals.take(), folded: self.folded.take() }
    }

    /// Moves the errors so far to the log.
    pub fn flush(&self, log: &mut Log) {
        self.errors.take().into_iter().for_each(|(file, span, message)| log.error(file, span, message));
    }

    fn error(&self, env: Env<'a>, span: Span, message: impl Into<String>) {
        if !self.gave_up.get() {
            let mut errors = self.errors.borrow_mut();
            errors.push((env.file.id, span, message.into()));
            // The log drops repeats, so it takes more than its limit to fill it.
            self.gave_up.set(errors.len() > 2 * MAX_ERRORS);
        }
    }

    /// Attributes something ahead of its turn. Its errors are left for that turn.
    fn quietly<T>(&self, attribute: impl FnOnce() -> T) -> T {
        let (count, first_broken) = (self.errors.borrow().len(), self.first_broken.get());
        let done = attribute();
        if !self.gave_up.get() {
            self.errors.borrow_mut().truncate(count);
            self.first_broken.set(first_broken);
        }
        done
    }

    /// Notes what is being worked on.
    fn visit(&self, env: Env<'a>, span: Span) {
        self.place.set((env.file.id, span));
    }

    /// Enters one level of recursion, or gives `None` if a limit has been passed.
    fn descend(&self) -> Option<Levels<'_>> {
        self.descend_by(1)
    }

    /// For a step that takes as much stack as `count` levels.
    fn descend_by(&self, count: u32) -> Option<Levels<'_>> {
        if self.depth.get() >= MAX_DEPTH {
            self.give_up("this is nested too deeply to compile; split it into simpler parts");
        }
        self.spend(1).then(|| {
            self.depth.set(self.depth.get() + count);
            Levels { depth: &self.depth, count }
        })
    }

    /// Accounts for work. Gives `false` if no more may be done.
    fn spend(&self, steps: usize) -> bool {
        match self.fuel.get().checked_sub(steps as u64) {
            Some(left) => self.fuel.set(left),
            None => self.give_up("this is too complex to compile; split it into simpler parts or write its types out"),
        }
        !self.gave_up.get()
    }

    #[cold]
    fn give_up(&self, message: &str) {
        if !self.gave_up.replace(true) {
            let (file, span) = self.place.get();
            self.errors.borrow_mut().push((file, span, message.into()));
        }
    }

    fn alloc<T>(&self, value: T) -> &'a T {
        const { assert!(!std::mem::needs_drop::<T>(), "the arena never drops") };
        self.arena.alloc(value)
    }

    fn slice<T: Copy>(&self, items: impl IntoIterator<Item = T>) -> &'a [T] {
        self.arena.alloc_slice_copy(&items.into_iter().collect::<Vec<_>>())
    }

    /// The typed tree's copy of a name.
    fn name(&self, text: &'a str) -> Name {
        self.names.borrow_mut().entry(text).or_insert_with(|| text.into()).clone()
    }
}
