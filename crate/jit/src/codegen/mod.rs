//! From the optimized graph to HSAIL and its debug information.
//!
//! ```text
//! prologue   return at once, marked as never-ran, if a deopt has occurred or a safepoint is wanted
//! blocks     in an order in which lanes reconverge early
//! exits      for each site: set the action and reason, set the pc, go to the stub
//! stub       claim a slot, and save every register and spill that some site names
//! ```

mod allocation;
mod arithmetic;
mod assembler;
mod control;
mod exits;
mod forcing;
mod install;
mod memory;
mod prepare;
mod protocol;
mod variables;

use bytecode::LineNumber;
use cranelift_entity::SecondaryMap;
use hsail::{InstId, Label, Operand, Reg};
use rustc_hash::FxHashMap;
use vm::MethodId;

use self::allocation::{Allocation, Home};
use self::assembler::Assembler;
use self::exits::Exit;
use self::protocol::Kernargs;
use crate::ir::{Block, Cfg, Graph, Op, Value};
use crate::{Compiled, Position, Unit};

/// Fails, with a clause that says why, if the kernel is beyond what the allocator or a deopt record can hold.
pub fn generate(mut unit: Unit) -> Result<Compiled, &'static str> {
    let cfg = Cfg::of(&unit.graph);
    prepare::load_constants(&mut unit.graph, &cfg);
    let users = prepare::Users::of(&unit.graph, &cfg);
    prepare::fuse_multiplications(&mut unit.graph, &cfg, &users);
    let deferred = prepare::defer_comparisons(&mut unit.graph, &cfg, &users);
    let allocation = Allocation::of(&unit.graph, &cfg, &deferred, unit.request.options)?;

    let mut asm = Assembler::new(unit.request.options.budget);
    asm.kernel.heading.push(unit.tree[crate::ScopeId::ROOT].name.to_string());
    asm.kernel.spill_size = allocation.spill_size;
    let mut emitter = Emitter {
        unit: &unit,
        graph: &unit.graph,
        cfg: &cfg,
        allocation: &allocation,
        deferred: &deferred,
        kernargs: Kernargs::declare(&mut asm.kernel, &unit),
        stub: asm.kernel.new_label("deopt"),
        asm,
        labels: SecondaryMap::new(),
        node: unit.graph[Graph::ENTRY].terminator(),
        line_tables: FxHashMap::default(),
        line: None,
        exits: Vec::new(),
        spans: Vec::new(),
        last_guards: forcing::last_guards(&unit.graph, &cfg),
    };
    let never_ran = emitter.prologue();
    emitter.blocks();
    emitter.exit_paths();
    emitter.never_ran(never_ran);
    let stub = emitter.asm.kernel.next_id();
    let save_counts = emitter.deopt_stub()?;

    let Emitter { asm: Assembler { kernel, origins, .. }, exits, spans, .. } = emitter;
    let text = kernel.text();
    let mut installer = install::Installer::new(&unit, &allocation);
    let mut sites: Vec<_> = exits.into_iter().map(|exit| installer.site(exit, &kernel, &text)).collect();
    sites.sort_unstable_by_key(|site| site.pc);
    let variables = variables::ranges(&mut installer, &spans);
    let debug_info = installer.finish(&text);
    let has = |is: fn(Op) -> bool| {
        cfg.order.iter().flat_map(|&block| &unit.graph[block].nodes).any(|&node| is(unit.graph[node].op))
    };
    Ok(Compiled {
        allocates: has(Op::allocates),
        polls: has(|op| op == Op::Poll),
        kernel,
        text,
        debug_info,
        save_counts,
        sites,
        tree: unit.tree,
        origins,
        stub,
        assumptions: unit.assumptions,
        passes: Vec::new(),
        variables,
    })
}

/// The instructions of one node.
struct Span {
    node: Value,
    insts: std::ops::Range<InstId>,
}

struct Emitter<'e, 'a, 'vm> {
    unit: &'e Unit<'a, 'vm>,
    graph: &'e Graph,
    cfg: &'e Cfg,
    allocation: &'e Allocation,
    deferred: &'e prepare::Deferred,
    asm: Assembler,
    kernargs: Kernargs,
    stub: Label,
    /// A block that is left out has the label of the one that it jumps to.
    labels: SecondaryMap<Block, Option<Label>>,
    /// The node whose registers are in force.
    node: Value,
    /// Sorted by bci.
    line_tables: FxHashMap<MethodId, Vec<LineNumber>>,
    /// The source line of the last comment.
    line: Option<(crate::ScopeId, u16)>,
    exits: Vec<Exit>,
    spans: Vec<Span>,
    last_guards: Vec<Value>,
}

impl Emitter<'_, '_, '_> {
    /// Where `value` is at the current node, which names it.
    fn operand(&self, value: Value) -> Operand {
        match self.graph[value].op {
            Op::Const(bits) => bits.into(),
            _ => self.register(value).into(),
        }
    }

    fn register(&self, value: Value) -> Reg {
        match self.allocation.homes(self.node).find(|home| home.0 == value) {
            Some((_, Home::Register(register))) => register,
            _ => panic!("{value} is in no register at {}", self.node),
        }
    }

    fn arg(&self, index: usize) -> Operand {
        self.operand(self.graph[self.node].args[index])
    }

    /// It may be the register of an argument, so only the last instruction that reads one may write it.
    fn result(&self) -> Reg {
        self.register(self.node)
    }

    /// Makes `value` the current node, and emits the moves that the allocator wants before it.
    fn begin(&mut self, value: Value) {
        self.node = value;
        self.comment_on(self.graph[value].position);
        for (from, to) in self.allocation.moves_before(value) {
            self.asm.copy(from, to);
        }
    }

    /// Names the source line above the first of its instructions.
    fn comment_on(&mut self, position: Position) {
        self.asm.origin = Some(position);
        let scope = &self.unit.tree[position.scope];
        let lines = self.line_tables.entry(scope.method).or_insert_with(|| {
            let mut lines = self.unit.ci.method(scope.method).code().map_or_else(Vec::new, |code| code.lines.clone());
            lines.sort_by_key(|entry| entry.start);
            lines
        });
        let entry = lines[..lines.partition_point(|entry| entry.start <= position.bci)].last();
        let line = entry.map(|entry| (position.scope, entry.line));
        if let Some((_, number)) = line.filter(|_| line != self.line && self.graph[self.node].op != Op::Jump) {
            self.asm.kernel.comment_line(format!("{}, line {number}", scope.name.name));
            self.line = line;
        }
    }

    /// Emits a node that is not a terminator.
    fn emit(&mut self, value: Value) {
        let node = &self.graph[value];
        match node.op {
            Op::Argument(index) => self.load_argument(index),
            Op::WorkItem => self.load_work_item(self.result()),
            Op::Copy => self.copy_constant(),
            Op::Unary(op) => self.unary(op),
            Op::Binary(op) => self.binary(op),
            Op::MultiplyAdd => self.multiply_add(),
            Op::Compare(_) => self.compare(value),
            Op::Select(cond) => self.select(cond),
            Op::InstanceOf { class, if_null } => self.instance_of(class, if_null),
            Op::Length | Op::ClassOf | Op::Mirror => self.load_from_header(node.op),
            Op::CanStore => self.can_store(),
            Op::Load(place) => self.load(place),
            Op::Store(place) => self.store(place),
            Op::Atomic(op, storage) => self.atomic(op, storage),
            Op::ArrayCopy(storage) => self.array_copy(storage),
            Op::New(class) => self.new_instance(class),
            Op::NewArray(class, storage) => self.new_array(class, storage),
            Op::Box(class, field, cache) => self.new_box(class, field, cache),
            Op::Guard(cond, trap) => self.guard(cond, trap),
            Op::Poll => self.poll(),
            op => panic!("{op:?} has reached code generation"),
        }
    }
}
