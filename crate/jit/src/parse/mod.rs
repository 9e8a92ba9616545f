//! Builds the graph by running the bytecode abstractly. Calls are inlined as they are met.
//!
//! Each bytecode that can throw gets a guard whose state is the one before that bytecode, so the interpreter repeats
//! it and throws. Exception handlers are therefore never reached.

mod blocks;
mod branches;
mod bytecodes;
mod calls;
mod copies;
mod emit;
mod inlining;
mod intrinsics;
mod merges;
mod objects;
mod path;
mod replay;

use std::rc::Rc;

use bytecode::{Bci, Kind, MethodDescriptor};
use cranelift_entity::SecondaryMap;
use debuginfo::MethodName;
use rustc_hash::FxHashMap;
use vm::ci::Ci;
use vm::{Method, MethodId};

use self::blocks::{BasicBlock, Blocks};
use self::path::{Facts, Path};
use crate::ir::{Block, FrameState, Graph, Node, Op, RefStamp, Stamp, Trap, Type, Value};
use crate::{InlineTree, Position, Request, Scope, ScopeId, Unit};

/// The most values in all frame states together. It bounds the memory of a compilation.
const MAX_STATE_VALUES: usize = 4 << 20;

/// What becomes of the calls that instrumentation inserts.
#[derive(Copy, Clone, PartialEq)]
pub enum Hooks {
    Inlined,
    /// They stay as [`Op::Invoke`], to be looked at.
    Called,
}

/// The graph of a kernel.
pub fn parse<'a, 'vm>(ci: &'a Ci<'vm>, request: &'a Request<'a>, hooks: Hooks) -> Unit<'a, 'vm> {
    with_root(ci, request, |root| {
        root.parser.hooks = hooks;
        for exit in root.run() {
            let end = Node::effect(Op::Return, &[], exit.position);
            root.parser.unit.graph.terminate(exit.block, end, &[]);
        }
    })
}

/// The graph of a kernel that deoptimizes before its first bytecode.
pub fn interpret_all<'a, 'vm>(ci: &'a Ci<'vm>, request: &'a Request<'a>, why: &'static str) -> Unit<'a, 'vm> {
    with_root(ci, request, |root| root.deopt(Trap::unsupported(why)))
}

fn with_root<'a, 'vm>(ci: &'a Ci<'vm>, request: &'a Request<'a>, build: impl FnOnce(&mut Activation)) -> Unit<'a, 'vm> {
    let method = ci.method(request.root);
    let descriptor = MethodDescriptor::parse(&method.descriptor).expect("a loaded method has a valid descriptor");
    let receiver = (!method.access.is_static()).then_some(Kind::Ref);
    let mut kinds: Vec<Kind> = receiver.into_iter().chain(descriptor.parameter_kinds()).collect();
    assert_eq!(kinds.pop(), Some(Kind::Int), "the last parameter of {method} is not the work-item");

    let mut graph = Graph::default();
    let mut path = Path::new(graph.new_block());
    for (index, kind) in kinds.into_iter().enumerate() {
        let mut node = Node::new(Op::Argument(index as u16), Type::of(kind), &[], Position::ENTRY);
        if let Some(&Some(class)) = request.argument_classes.get(index) {
            node.stamp = Stamp::Ref(RefStamp::exactly(class));
        }
        graph.captured.push(node.ty);
        let value = graph.append(path.block, node);
        path.push(&mut graph, value);
    }
    let work_item = graph.append(path.block, Node::new(Op::WorkItem, Type::Int, &[], Position::ENTRY));
    path.stack.push(work_item);
    path.locals = std::mem::take(&mut path.stack);

    let root = Scope { method: method.id, name: name_of(&method), caller: None, depth: 0 };
    let tree = InlineTree { scopes: vec![root], decisions: Vec::new() };
    let mut parser = Parser {
        unit: Unit { ci, request, graph, tree, assumptions: Vec::new() },
        blocks: FxHashMap::default(),
        facts: Facts::default(),
        work_item,
        hooks: Hooks::Inlined,
        has_allocated: false,
        state_values: 0,
        inlined_before: vec![0],
        inlined_bytes: 0,
        tried_bytes: 0,
    };
    build(&mut Activation::new(&mut parser, ScopeId::ROOT, FrameState::default(), path));
    parser.unit
}

fn name_of(method: &Method) -> MethodName {
    MethodName::new(method.class_name(), &method.name, &method.descriptor)
}

/// What all the inlined methods share.
struct Parser<'a, 'vm> {
    unit: Unit<'a, 'vm>,
    blocks: FxHashMap<MethodId, Rc<Blocks>>,
    facts: Facts,
    work_item: Value,
    hooks: Hooks,
    /// Until then no object can be virtual, so only guards and loops need states.
    has_allocated: bool,
    state_values: usize,
    /// For each scope, `inlined_bytes` when it began.
    inlined_before: Vec<usize>,
    inlined_bytes: usize,
    /// Those, and the bytes of calls that were taken back.
    tried_bytes: usize,
}

/// Why the bytecodes of a block do not go on.
enum Stop {
    /// The current bytecode must be left to the interpreter.
    Deopt(Trap),
    /// The path has gone elsewhere.
    Ended,
}

impl From<Trap> for Stop {
    fn from(trap: Trap) -> Stop {
        Stop::Deopt(trap)
    }
}

impl From<vm::Error> for Stop {
    fn from(error: vm::Error) -> Stop {
        Trap::unresolved(format!("this bytecode could not be linked: {error}")).into()
    }
}

type Step<T = ()> = Result<T, Stop>;

/// A way out of a method.
struct Exit {
    block: Block,
    facts: usize,
    result: Option<Value>,
    position: Position,
}

/// The parsing of one scope.
struct Activation<'p, 'a, 'vm> {
    parser: &'p mut Parser<'a, 'vm>,
    ci: &'a Ci<'vm>,
    scope: ScopeId,
    method: Rc<Method>,
    blocks: Rc<Blocks>,
    /// The frames below this one.
    callers: FrameState,

    path: Path,
    current: BasicBlock,
    bci: Bci,
    next_bci: Bci,
    /// The operand stack as the current bytecode found it.
    stack_before: Vec<Value>,

    /// The paths that wait at each block; for a loop that has begun, those that go round again.
    waiting: SecondaryMap<BasicBlock, Vec<Path>>,
    exits: Vec<Exit>,
}

impl<'p, 'a, 'vm> Activation<'p, 'a, 'vm> {
    /// `path` has the arguments as its locals.
    fn new(parser: &'p mut Parser<'a, 'vm>, scope: ScopeId, callers: FrameState, mut path: Path) -> Self {
        let ci = parser.unit.ci;
        let method = ci.method(parser.unit.tree[scope].method);
        let code = method.code().unwrap_or_else(|| panic!("{method} has no bytecode"));
        path.locals.resize(code.max_locals.into(), parser.unit.graph.dead());
        let blocks = parser.blocks.entry(method.id).or_insert_with(|| Rc::new(Blocks::of(code))).clone();
        Activation {
            parser,
            ci,
            scope,
            method,
            blocks,
            callers,
            path,
            current: BasicBlock::ENTRY,
            bci: Bci(0),
            next_bci: Bci(0),
            stack_before: Vec::new(),
            waiting: SecondaryMap::new(),
            exits: Vec::new(),
        }
    }

    /// Parses every block that a path reaches, and gives the paths that return.
    fn run(&mut self) -> Vec<Exit> {
        let blocks = self.blocks.clone();
        self.waiting[BasicBlock::ENTRY].push(self.path.clone());
        let mut open_loops = Vec::new();
        for &block in &blocks.flow.order {
            self.current = block;
            let paths = std::mem::take(&mut self.waiting[block]);
            if self.merge(paths, blocks.start(block)).is_ok() {
                open_loops.extend(blocks.flow.loop_at(block).map(|found| self.open_loop(found)));
                self.block(block);
            }
            while let Some(open) = open_loops.pop_if(|open| open.last == block) {
                self.close_loop(open);
            }
        }
        std::mem::take(&mut self.exits)
    }

    fn block(&mut self, block: BasicBlock) {
        let blocks = self.blocks.clone();
        for (bci, insn, next) in blocks.instructions(block) {
            self.begin(*bci);
            self.next_bci = *next;
            let is_too_large = self.parser.state_values > MAX_STATE_VALUES;
            let step = if is_too_large {
                Err(Trap::unsupported("the kernel is too large").into())
            } else {
                self.execute(insn)
            };
            if step.is_err() {
                return self.finish(step);
            }
        }
        let step = self.goto(self.next_bci);
        self.finish(step);
    }

    /// Makes `bci` the bytecode that states and positions name.
    fn begin(&mut self, bci: Bci) {
        self.bci = bci;
        self.stack_before.clone_from(&self.path.stack);
        if self.parser.unit.request.options.track_variables {
            let position = self.position();
            self.parser.unit.graph.locals_at.insert(position, self.path.locals.clone());
        }
    }

    fn finish(&mut self, step: Step) {
        if let Err(Stop::Deopt(trap)) = step {
            self.deopt(trap);
        }
    }

    fn position(&self) -> Position {
        Position { scope: self.scope, bci: self.bci }
    }

    fn graph(&mut self) -> &mut Graph {
        &mut self.parser.unit.graph
    }
}
