//! The intermediate representation: SSA values in basic blocks, with block parameters for merges.
//!
//! Invariants, which [`verify`] checks between passes:
//!
//! - Only a [`Op::Jump`] reaches a block with several predecessors, so no edge is critical.
//! - Loops are reducible, and a header has two predecessors: the entry and one latch.
//! - Exception handlers are not compiled. Whatever would throw deoptimizes first.

mod cfg;
mod cond;
pub mod fold;
mod op;
mod print;
mod stamp;
mod state;
mod verify;

use std::ops::{Index, IndexMut};

use cranelift_entity::{PrimaryMap, entity_impl};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use vm::ci::{Ci, Constant};

pub use cfg::{Cfg, Flow, Loop};
pub use cond::Cond;
pub use op::{Atomic, Binary, BoxCache, Field, Op, Place, Storage, Type, Unary};
pub use print::{print, print_node};
pub use stamp::{Range, RefStamp, Stamp};
pub use state::{Frame, FrameState, FrameValues, Trap, VirtualObject};
pub use verify::verify;

use crate::Position;

/// A node, and its result if it has one.
#[derive(Copy, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Value(u32);
entity_impl!(Value, "v");

#[derive(Copy, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Block(u32);
entity_impl!(Block, "b");

#[derive(Copy, Clone, PartialEq, Eq, Hash)]
pub struct TrapId(u32);
entity_impl!(TrapId, "trap");

#[derive(Copy, Clone, PartialEq, Eq, Hash)]
pub struct SwitchId(u32);
entity_impl!(SwitchId, "switch");

pub type Args = SmallVec<[Value; 4]>;

#[derive(Clone, Debug)]
pub struct Node {
    pub op: Op,
    pub ty: Type,
    pub args: Args,
    pub stamp: Stamp,
    /// Every node that can deoptimize has one. Until escape analysis, so has each that can make an object escape.
    pub state: Option<Box<FrameState>>,
    /// The bytecode that it came from.
    pub position: Position,
}

impl Node {
    pub fn new(op: Op, ty: Type, args: &[Value], position: Position) -> Node {
        Node { op, ty, args: Args::from_slice(args), stamp: Stamp::Unknown, state: None, position }
    }

    /// A node without a result.
    pub fn effect(op: Op, args: &[Value], position: Position) -> Node {
        Node::new(op, Type::Void, args, position)
    }

    pub fn with_state(self, state: Box<FrameState>) -> Node {
        Node { state: Some(state), ..self }
    }

    /// An allocation, with the stamp that its class gives it.
    pub fn allocation(op: Op, args: &[Value], state: Box<FrameState>) -> Node {
        let stamp = op.allocated_class().map_or(Stamp::Unknown, |class| Stamp::Ref(RefStamp::exactly(class)));
        Node { stamp, ..Node::new(op, Type::Ref, args, state.position()).with_state(state) }
    }

    /// The values that its frame state names.
    pub fn state_values(&self) -> &[Value] {
        self.state.as_ref().map_or(&[], |state| &state.values)
    }

    /// Its arguments, then the values of its frame state.
    pub fn inputs(&self) -> impl Iterator<Item = Value> {
        self.args.iter().chain(self.state_values()).copied()
    }
}

#[derive(Clone, Debug, Default)]
pub struct BlockData {
    pub params: Vec<Value>,
    /// The last one is the terminator.
    pub nodes: Vec<Value>,
    pub successors: SmallVec<[Block; 2]>,
    /// The state on entry to a merge, for code that later passes add to its incoming edges.
    pub state: Option<Box<FrameState>>,
}

impl BlockData {
    pub fn terminator(&self) -> Value {
        self.nodes[self.nodes.len() - 1]
    }

    /// The nodes before the terminator.
    pub fn body(&self) -> &[Value] {
        &self.nodes[..self.nodes.len() - 1]
    }
}

/// One kernel, with all its inlined methods.
#[derive(Clone, Default)]
pub struct Graph {
    /// The types of the kernel's captured values.
    pub captured: Vec<Type>,
    pub nodes: PrimaryMap<Value, Node>,
    pub blocks: PrimaryMap<Block, BlockData>,
    pub traps: PrimaryMap<TrapId, Trap>,
    /// For each switch, its keys in ascending order, each with the index of its successor.
    pub switches: PrimaryMap<SwitchId, Vec<(i32, usize)>>,
    /// The locals at each bytecode, if variables are tracked. Passes ignore them, so some name removed nodes.
    pub locals_at: FxHashMap<Position, Vec<Value>>,
    floating: FxHashMap<(Op, Type), Value>,
}

impl Graph {
    pub const ENTRY: Block = Block(0);

    pub fn new_block(&mut self) -> Block {
        self.blocks.push(BlockData::default())
    }

    /// The one node for a floating operation.
    pub fn floating(&mut self, op: Op, ty: Type) -> Value {
        *self.floating.entry((op, ty)).or_insert_with(|| {
            let mut node = Node::new(op, ty, &[], Position::ENTRY);
            if let (Op::Const(value), true) = (op, ty.is_integer()) {
                node.stamp = Stamp::Integer(Range::new(value, value));
            }
            self.nodes.push(node)
        })
    }

    /// The constant of type `ty` with these bits, of which a 32-bit type keeps the low half.
    pub fn constant(&mut self, ty: Type, bits: i64) -> Value {
        self.floating(Op::Const(if ty.is_64_bit() { bits } else { (bits as i32).into() }), ty)
    }

    pub fn int(&mut self, value: i32) -> Value {
        self.constant(Type::Int, value.into())
    }

    /// A constant of the running program.
    pub fn known(&mut self, ci: &Ci, constant: Constant) -> Value {
        match constant {
            Constant::Int(value) => self.int(value),
            Constant::Long(value) => self.constant(Type::Long, value),
            Constant::Float(value) => self.constant(Type::Float, value.to_bits().into()),
            Constant::Double(value) => self.constant(Type::Double, value.to_bits() as i64),
            Constant::Null => self.constant(Type::Ref, 0),
            Constant::Object(id) => {
                let object = self.floating(Op::Object(id), Type::Ref);
                self[object].stamp = Stamp::Ref(RefStamp { class: ci.class_of(id), exact: true, non_null: true });
                object
            }
        }
    }

    pub fn dead(&mut self) -> Value {
        self.floating(Op::Dead, Type::Void)
    }

    /// The bits of `value`, if it is a number or `null` that is known.
    pub fn as_constant(&self, value: Value) -> Option<i64> {
        if let Op::Const(bits) = self[value].op { Some(bits) } else { None }
    }

    /// The range of an integer.
    pub fn range(&self, value: Value) -> Range {
        if let Stamp::Integer(range) = self[value].stamp { range } else { Range::of_type(self[value].ty) }
    }

    pub fn ref_stamp(&self, value: Value) -> RefStamp {
        if let Stamp::Ref(stamp) = self[value].stamp { stamp } else { RefStamp::default() }
    }

    /// What holds for whichever of `values` is chosen.
    pub fn common_stamp(&self, values: impl IntoIterator<Item = Value>) -> Stamp {
        values.into_iter().map(|value| self[value].stamp).reduce(Stamp::union).unwrap_or(Stamp::Unknown)
    }

    pub fn add_param(&mut self, block: Block, ty: Type, position: Position) -> Value {
        let param = self.nodes.push(Node::new(Op::Param, ty, &[], position));
        self[block].params.push(param);
        param
    }

    /// Adds `node` to a block that has no terminator yet.
    pub fn append(&mut self, block: Block, node: Node) -> Value {
        let value = self.nodes.push(node);
        self[block].nodes.push(value);
        value
    }

    /// Ends a block that has no terminator yet.
    pub fn terminate(&mut self, block: Block, terminator: Node, successors: &[Block]) {
        self.append(block, terminator);
        self[block].successors = SmallVec::from_slice(successors);
    }

    /// Ends a block that has no terminator yet with a deopt.
    pub fn terminate_with_deopt(&mut self, block: Block, trap: Trap, state: Box<FrameState>) {
        let deopt = Node::effect(Op::Deopt(self.traps.push(trap)), &[], state.position());
        self.terminate(block, deopt.with_state(state), &[]);
    }

    /// Puts a node that is in no block just before the terminator of `block`.
    pub fn place_last(&mut self, block: Block, value: Value) {
        let nodes = &mut self[block].nodes;
        nodes.insert(nodes.len() - 1, value);
    }

    pub fn terminator(&self, block: Block) -> &Node {
        &self[self[block].terminator()]
    }

    pub fn terminator_mut(&mut self, block: Block) -> &mut Node {
        let terminator = self[block].terminator();
        &mut self[terminator]
    }

    /// Ends `block` at its node with this index, which becomes a deopt with the state that it has.
    pub fn cut_with_deopt(&mut self, block: Block, index: usize, trap: TrapId) {
        let value = self[block].nodes[index];
        self[block].nodes.truncate(index + 1);
        self[block].successors.clear();
        let node = &mut self[value];
        (node.op, node.ty) = (Op::Deopt(trap), Type::Void);
        node.args.clear();
    }

    /// Replaces the terminator of `block` by a jump.
    pub fn redirect(&mut self, block: Block, target: Block, args: &[Value]) {
        let terminator = self.terminator_mut(block);
        *terminator = Node::effect(Op::Jump, args, terminator.position);
        self[block].successors = SmallVec::from_slice(&[target]);
    }

    /// Makes every use of `value` a use of `replacement`.
    pub fn replace(&mut self, value: Value, replacement: Value) {
        let node = &mut self[value];
        *node = Node::new(Op::Alias, node.ty, &[replacement], node.position);
    }

    /// Removes a node that has no result.
    pub fn remove(&mut self, value: Value) {
        let dead = self.dead();
        self.replace(value, dead);
    }

    /// The value that stands for `value` now.
    pub fn resolve(&self, mut value: Value) -> Value {
        while matches!(self[value].op, Op::Alias) {
            value = self[value].args[0];
        }
        value
    }

    /// Brings the arguments of `value` up to date with [`Graph::replace`].
    pub fn resolve_args(&mut self, value: Value) {
        for index in 0..self[value].args.len() {
            self[value].args[index] = self.resolve(self[value].args[index]);
        }
    }

    /// Brings all the placed nodes and all frame states up to date with [`Graph::replace`], and drops replaced nodes.
    pub fn resolve_all(&mut self, cfg: &Cfg) {
        for &block in &cfg.order {
            let mut data = std::mem::take(&mut self[block]);
            data.nodes.retain(|&value| self[value].op != Op::Alias);
            self.resolve_state(&mut data.state);
            for &value in &data.nodes {
                self.resolve_args(value);
                let mut state = self[value].state.take();
                self.resolve_state(&mut state);
                self[value].state = state;
            }
            self[block] = data;
        }
    }

    fn resolve_state(&self, state: &mut Option<Box<FrameState>>) {
        for value in state.iter_mut().flat_map(|state| &mut state.values) {
            *value = self.resolve(*value);
        }
    }

    /// The entry state of the merge that `block` jumps to, in terms of the values at the end of `block`.
    pub fn state_on_edge(&self, block: Block) -> Option<Box<FrameState>> {
        let merge = &self[self[block].successors[0]];
        let mut state = merge.state.clone()?;
        for value in state.values.iter_mut().filter(|value| self[**value].op == Op::Param) {
            if let Some(index) = merge.params.iter().position(|param| param == value) {
                *value = self.terminator(block).args[index];
            }
        }
        Some(state)
    }

    /// Removes the parameters of `block` that `keep` rejects, and their arguments.
    pub fn retain_params(&mut self, block: Block, predecessors: &[Block], keep: impl Fn(&Graph, Value) -> bool) {
        let kept: Vec<bool> = self[block].params.iter().map(|&param| keep(self, param)).collect();
        if kept.contains(&false) {
            let mut flags = kept.iter();
            self[block].params.retain(|_| flags.next() == Some(&true));
            for &predecessor in predecessors {
                let mut flags = kept.iter();
                self.terminator_mut(predecessor).args.retain(|_| flags.next() == Some(&true));
            }
        }
    }

    /// Whether a node is only safe to run behind the guards and branches that precede it.
    pub fn needs_guard(&self, value: Value) -> bool {
        let node = &self[value];
        match node.op {
            Op::Binary(Binary::Div | Binary::Rem) => node.ty.is_integer() && self.range(node.args[1]).contains(0),
            Op::Length | Op::ClassOf | Op::Mirror | Op::CanStore => true,
            op => !op.is_pure(),
        }
    }
}

impl Index<Value> for Graph {
    type Output = Node;

    fn index(&self, value: Value) -> &Node {
        &self.nodes[value]
    }
}

impl IndexMut<Value> for Graph {
    fn index_mut(&mut self, value: Value) -> &mut Node {
        &mut self.nodes[value]
    }
}

impl Index<Block> for Graph {
    type Output = BlockData;

    fn index(&self, block: Block) -> &BlockData {
        &self.blocks[block]
    }
}

impl IndexMut<Block> for Graph {
    fn index_mut(&mut self, block: Block) -> &mut BlockData {
        &mut self.blocks[block]
    }
}
