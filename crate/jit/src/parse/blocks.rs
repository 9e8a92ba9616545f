//! A method's bytecode in basic blocks, without the exception handlers.

use std::ops::Range;

use bytecode::{Bci, Code, Insn};
use cranelift_entity::{EntityRef, entity_impl};

use crate::ir::Flow;

#[derive(Copy, Clone, PartialEq, Eq)]
pub struct BasicBlock(u32);
entity_impl!(BasicBlock);

impl BasicBlock {
    pub const ENTRY: BasicBlock = BasicBlock(0);
}

/// A bytecode with its own bci and the next one.
pub type Instruction = (Bci, Insn, Bci);

pub struct Blocks {
    instructions: Vec<Instruction>,
    /// Ascending.
    starts: Vec<Bci>,
    ranges: Vec<Range<usize>>,
    pub flow: Flow<BasicBlock>,
}

fn block_at(starts: &[Bci], bci: Bci) -> BasicBlock {
    BasicBlock::new(starts.partition_point(|&start| start < bci))
}

impl Blocks {
    /// The code must be verified.
    pub fn of(code: &Code) -> Blocks {
        let instructions: Vec<Instruction> = code.instructions().collect();
        let mut starts = vec![Bci(0)];
        for (_, insn, next) in &instructions {
            starts.extend(insn.targets());
            let ends_block = !insn.falls_through() || insn.targets().next().is_some();
            starts.extend((ends_block && next.index() < code.bytes.len()).then_some(*next));
        }
        starts.sort_unstable();
        starts.dedup();

        let index_of = |start: &Bci| instructions.partition_point(|instruction| instruction.0 < *start);
        let ends = starts[1..].iter().map(index_of).chain([instructions.len()]);
        let ranges: Vec<Range<usize>> = starts.iter().map(index_of).zip(ends).map(|(start, end)| start..end).collect();
        let successors_of = |range: &Range<usize>| {
            let (_, insn, next) = &instructions[range.end - 1];
            let targets = insn.falls_through().then_some(*next).into_iter().chain(insn.targets());
            targets.map(|target| block_at(&starts, target)).collect()
        };
        let successors: Vec<Vec<BasicBlock>> = ranges.iter().map(successors_of).collect();
        let flow = Flow::new(starts.len(), |block: BasicBlock| &successors[block.index()]);
        Blocks { instructions, starts, ranges, flow }
    }

    pub fn start(&self, block: BasicBlock) -> Bci {
        self.starts[block.index()]
    }

    /// The block that starts at `bci`.
    pub fn at(&self, bci: Bci) -> BasicBlock {
        block_at(&self.starts, bci)
    }

    pub fn instructions(&self, block: BasicBlock) -> &[Instruction] {
        &self.instructions[self.ranges[block.index()].clone()]
    }

    pub fn ends_in_throw(&self, block: BasicBlock) -> bool {
        matches!(self.instructions(block), [.., (_, Insn::Throw, _)])
    }
}
