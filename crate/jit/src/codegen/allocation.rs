//! Register allocation, by regalloc2. Each node is one of its instructions.
//!
//! The values of a frame state are operands that may be anywhere, so the allocator keeps them alive and says where
//! they are: that is the Location.

use cranelift_entity::{EntityRef, SecondaryMap};
use hsail::Reg;
use regalloc2 as ra;

use super::prepare::Deferred;
use crate::ir::{Block, Cfg, Graph, Type, Value};
use crate::{Options, RegisterBudget};

const S: ra::RegClass = ra::RegClass::Int;
const D: ra::RegClass = ra::RegClass::Float;
/// Bytes in one of the allocator's spill slots.
const SLOT_SIZE: u32 = 4;
const TOO_LARGE: &str = "the kernel has too many live values";

/// Where a value is.
#[derive(Copy, Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Home {
    Register(Reg),
    /// A byte offset in the spill segment.
    Spill(u32),
}

pub struct Allocation {
    function: Function,
    output: ra::Output,
    /// The allocator scatters its registers. These are the numbers in the order of first use.
    numbers: [Vec<u16>; 2],
    pub spill_size: u32,
}

pub fn limited(count: u8) -> u16 {
    count.clamp(*RegisterBudget::LIMITS.start(), *RegisterBudget::LIMITS.end()).into()
}

impl Allocation {
    pub fn of(graph: &Graph, cfg: &Cfg, deferred: &Deferred, options: &Options) -> Result<Allocation, &'static str> {
        if graph.nodes.len() > ra::VReg::MAX {
            return Err(TOO_LARGE);
        }
        let function = Function::of(graph, cfg, deferred, options.track_variables);
        let registers = |class, count| (0..limited(count).into()).map(|index| ra::PReg::new(index, class)).collect();
        let none = ra::PRegSet::empty();
        let machine = ra::MachineEnv {
            preferred_regs_by_class: [registers(S, options.budget.s), registers(D, options.budget.d), none],
            non_preferred_regs_by_class: [none; 3],
            scratch_by_class: [None; 3],
            fixed_stack_slots: Vec::new(),
        };
        let settings = ra::RegallocOptions { validate_ssa: options.verify, ..Default::default() };
        let mut output = ra::run(&function, &machine, &settings).map_err(|error| {
            assert!(
                matches!(error, ra::RegAllocError::TooManyOperands) || !options.verify,
                "register allocation: {error}"
            );
            TOO_LARGE
        })?;
        output.debug_locations.sort_unstable_by_key(|location| (location.0, location.1));

        let mut numbers = [vec![u16::MAX; ra::PReg::MAX + 1], vec![u16::MAX; ra::PReg::MAX + 1]];
        let mut counts = [0; 2];
        let moved = output.edits.iter().flat_map(|(_, ra::Edit::Move { from, to })| [from, to]);
        for register in output.allocs.iter().chain(moved).filter_map(|place| place.as_reg()) {
            let (class, index) = (register.class() as usize, register.hw_enc());
            if numbers[class][index] == u16::MAX {
                numbers[class][index] = counts[class];
                counts[class] += 1;
            }
        }
        let spill_size = (output.num_spillslots as u32 * SLOT_SIZE).next_multiple_of(8);
        Ok(Allocation { function, output, numbers, spill_size })
    }

    fn home(&self, place: ra::Allocation) -> Home {
        let Some(register) = place.as_reg() else { return Home::Spill(place.index() as u32 * SLOT_SIZE) };
        let number = self.numbers[register.class() as usize][register.hw_enc()];
        Home::Register(if register.class() == S { Reg::s(number) } else { Reg::d(number) })
    }

    /// The result, the arguments and the state's values of `node`, constants apart.
    pub fn homes(&self, node: Value) -> impl Iterator<Item = (Value, Home)> {
        let inst = self.function.inst_of(node);
        let places = ra::Function::inst_operands(&self.function, inst).iter().zip(self.output.inst_allocs(inst));
        places.map(|(operand, &place)| (Value::new(operand.vreg().vreg()), self.home(place)))
    }

    /// The moves between the previous node and `node`, each from a place to a place.
    pub fn moves_before(&self, node: Value) -> impl Iterator<Item = (Home, Home)> {
        let inst = self.function.inst_of(node).index();
        let edits = &self.output.edits;
        // The moves after the previous instruction come first, so that each of its `after` and our `before` count.
        let key = |point: ra::ProgPoint| point.to_index().div_ceil(2) as usize;
        let start = edits.partition_point(|edit| key(edit.0) < inst);
        let own = edits[start..].iter().take_while(move |edit| key(edit.0) == inst);
        own.map(|(_, ra::Edit::Move { from, to })| (self.home(*from), self.home(*to)))
    }

    /// Where `value` is when `node` starts, if it is alive. It needs [`Options::track_variables`].
    pub fn home_before(&self, node: Value, value: Value) -> Option<Home> {
        let (point, label) = (ra::ProgPoint::before(self.function.inst_of(node)), value.as_u32());
        let ranges = &self.output.debug_locations;
        let (found, _, end, place) =
            *ranges[..ranges.partition_point(|range| (range.0, range.1) <= (label, point))].last()?;
        (found == label && point < end).then(|| self.home(place))
    }
}

#[derive(Default)]
struct FunctionBlock {
    insts: (usize, usize),
    successors: Vec<ra::Block>,
    predecessors: Vec<ra::Block>,
    params: Vec<ra::VReg>,
    passed: Vec<ra::VReg>,
}

/// The graph as the allocator sees it. A value's index is its virtual register's.
#[derive(Default)]
struct Function {
    blocks: Vec<FunctionBlock>,
    operands: Vec<ra::Operand>,
    /// For each instruction, its operands and, if it is a terminator, whether it has successors.
    insts: Vec<(std::ops::Range<usize>, Option<bool>)>,
    inst_indices: SecondaryMap<Value, u32>,
    values: usize,
    labels: Vec<(ra::VReg, ra::Inst, ra::Inst, u32)>,
}

impl Function {
    fn of(graph: &Graph, cfg: &Cfg, deferred: &Deferred, has_labels: bool) -> Function {
        let vreg = |value: Value| ra::VReg::new(value.index(), if graph[value].ty.is_64_bit() { D } else { S });
        let vregs = |values: &[Value]| values.iter().copied().map(vreg).collect();
        let ranks = |blocks: &[Block]| blocks.iter().map(|&block| ra::Block::new(cfg.rank(block))).collect();
        let mut function = Function { values: graph.nodes.len(), ..Function::default() };
        let mut named_by: SecondaryMap<Value, Option<Value>> = SecondaryMap::new();
        for &block in &cfg.order {
            let (data, first) = (&graph[block], function.insts.len());
            let passes = data.successors.len() == 1;
            for &value in &data.nodes {
                let (node, start) = (&graph[value], function.operands.len());
                let ends = node.op.is_terminator().then_some(!data.successors.is_empty());
                let result = (node.ty != Type::Void).then_some((value, ra::Operand::reg_def as fn(_) -> _));
                let late = deferred.get(&value).map(|&late| (late, ra::Operand::reg_def_at_start as fn(_) -> _));
                let args = node
                    .args
                    .iter()
                    .filter(|_| !(passes && ends.is_some()))
                    .map(|&arg| (arg, ra::Operand::reg_use as fn(_) -> _));
                let saved = node.state_values().iter().map(|&saved| (saved, ra::Operand::any_use as fn(_) -> _));
                for (named, operand) in result.into_iter().chain(late).chain(args).chain(saved) {
                    if !graph[named].op.is_floating() && named_by[named].replace(value) != Some(value) {
                        function.operands.push(operand(vreg(named)));
                    }
                }
                function.inst_indices[value] = function.insts.len() as u32;
                function.insts.push((start..function.operands.len(), ends));
            }
            function.blocks.push(FunctionBlock {
                insts: (first, function.insts.len()),
                successors: ranks(&data.successors),
                predecessors: ranks(cfg.predecessors(block)),
                params: vregs(&data.params),
                passed: if passes { vregs(&graph.terminator(block).args) } else { Vec::new() },
            });
        }
        if has_labels {
            let (start, end) = (ra::Inst::new(0), ra::Inst::new(function.insts.len()));
            let values = cfg.order.iter().flat_map(|&block| graph[block].params.iter().chain(&graph[block].nodes));
            let values = values.filter(|&&value| graph[value].ty != Type::Void);
            function.labels = values.map(|&value| (vreg(value), start, end, value.as_u32())).collect();
            function.labels.sort_unstable_by_key(|label| label.3);
        }
        function
    }

    fn inst_of(&self, node: Value) -> ra::Inst {
        ra::Inst::new(self.inst_indices[node] as usize)
    }
}

impl ra::Function for Function {
    fn num_insts(&self) -> usize {
        self.insts.len()
    }

    fn num_blocks(&self) -> usize {
        self.blocks.len()
    }

    fn entry_block(&self) -> ra::Block {
        ra::Block::new(0)
    }

    fn block_insns(&self, block: ra::Block) -> ra::InstRange {
        let (start, end) = self.blocks[block.index()].insts;
        ra::InstRange::new(ra::Inst::new(start), ra::Inst::new(end))
    }

    fn block_succs(&self, block: ra::Block) -> &[ra::Block] {
        &self.blocks[block.index()].successors
    }

    fn block_preds(&self, block: ra::Block) -> &[ra::Block] {
        &self.blocks[block.index()].predecessors
    }

    fn block_params(&self, block: ra::Block) -> &[ra::VReg] {
        &self.blocks[block.index()].params
    }

    fn is_ret(&self, inst: ra::Inst) -> bool {
        self.insts[inst.index()].1 == Some(false)
    }

    fn is_branch(&self, inst: ra::Inst) -> bool {
        self.insts[inst.index()].1 == Some(true)
    }

    fn branch_blockparams(&self, block: ra::Block, _: ra::Inst, _: usize) -> &[ra::VReg] {
        &self.blocks[block.index()].passed
    }

    fn inst_operands(&self, inst: ra::Inst) -> &[ra::Operand] {
        &self.operands[self.insts[inst.index()].0.clone()]
    }

    fn inst_clobbers(&self, _: ra::Inst) -> ra::PRegSet {
        ra::PRegSet::empty()
    }

    fn num_vregs(&self) -> usize {
        self.values
    }

    fn debug_value_labels(&self) -> &[(ra::VReg, ra::Inst, ra::Inst, u32)] {
        &self.labels
    }

    fn spillslot_size(&self, class: ra::RegClass) -> usize {
        if class == S { 1 } else { 2 }
    }
}
