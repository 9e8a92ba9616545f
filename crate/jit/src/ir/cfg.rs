//! Order, dominators and loops of a control-flow graph: the compiler's own, or a method's bytecode.

use cranelift_entity::EntityRef;
use smallvec::SmallVec;

use super::{Block, Graph};

/// A natural loop.
#[derive(Clone, Debug)]
pub struct Loop<B> {
    pub header: B,
    /// All its blocks, those of inner loops too, in [`Flow::order`].
    pub blocks: Vec<B>,
}

impl<B: Copy> Loop<B> {
    /// The last block, which jumps back to the header.
    pub fn latch(&self) -> B {
        self.blocks[self.blocks.len() - 1]
    }
}

/// The analysis of the blocks that block 0 reaches.
pub struct Flow<B> {
    /// Each block follows its predecessors, back edges apart, and each loop is contiguous. Lanes that always run the
    /// earliest pending block of this order reconverge as soon as they can.
    pub order: Vec<B>,
    /// Outer loops come before the loops in them.
    pub loops: Vec<Loop<B>>,
    blocks: Vec<Facts<B>>,
}

pub type Cfg = Flow<Block>;

#[derive(Clone)]
struct Facts<B> {
    /// The place in `order`.
    rank: usize,
    predecessors: SmallVec<[B; 2]>,
    dominator: B,
    /// The numbers, in a walk of the dominator tree, of this block and of the first one that it does not dominate.
    dominated: (usize, usize),
    innermost_loop: Option<usize>,
}

const UNREACHABLE: usize = usize::MAX;

impl Cfg {
    pub fn of(graph: &Graph) -> Cfg {
        Flow::new(graph.blocks.len(), |block: Block| &graph[block].successors)
    }
}

impl<B: EntityRef> Flow<B> {
    /// Among blocks that could come next, a block's earlier successor goes first.
    pub fn new<'a>(count: usize, successors: impl Fn(B) -> &'a [B]) -> Self
    where
        B: 'a,
    {
        let unknown = Facts {
            rank: UNREACHABLE,
            predecessors: SmallVec::new(),
            dominator: B::new(0),
            dominated: (0, 0),
            innermost_loop: None,
        };
        let order = reverse_postorder(count, &successors);
        let mut flow = Flow { order, loops: Vec::new(), blocks: vec![unknown; count] };
        for (rank, &block) in flow.order.iter().enumerate() {
            flow.blocks[block.index()].rank = rank;
            for successor in successors(block) {
                flow.blocks[successor.index()].predecessors.push(block);
            }
        }
        flow.find_dominators();
        flow.find_loops();
        flow
    }

    /// The place of `block` in [`Flow::order`].
    pub fn rank(&self, block: B) -> usize {
        self.blocks[block.index()].rank
    }

    /// A loop's entry comes before its back edges.
    pub fn predecessors(&self, block: B) -> &[B] {
        &self.blocks[block.index()].predecessors
    }

    /// Whether every path to `block` passes `dominator`. A block dominates itself.
    pub fn dominates(&self, dominator: B, block: B) -> bool {
        let (first, end) = self.blocks[dominator.index()].dominated;
        (first..end).contains(&self.blocks[block.index()].dominated.0)
    }

    /// The latest few of `entries` whose block dominates `block`, latest first. Looking no further keeps passes linear.
    pub fn dominating<'a, T>(&'a self, entries: &'a [(B, T)], block: B) -> impl Iterator<Item = &'a T> {
        const DEPTH: usize = 16;
        entries.iter().rev().take(DEPTH).filter(move |entry| self.dominates(entry.0, block)).map(|entry| &entry.1)
    }

    pub fn contains(&self, found: &Loop<B>, block: B) -> bool {
        self.rank(block).wrapping_sub(self.rank(found.header)) < found.blocks.len()
    }

    pub fn innermost_loop(&self, block: B) -> Option<&Loop<B>> {
        self.blocks[block.index()].innermost_loop.map(|index| &self.loops[index])
    }

    /// The loop whose header is `block`.
    pub fn loop_at(&self, block: B) -> Option<&Loop<B>> {
        self.innermost_loop(block).filter(|found| found.header == block)
    }

    /// Cooper, Harvey and Kennedy's iteration.
    fn find_dominators(&mut self) {
        let mut known = vec![false; self.blocks.len()];
        known[0] = true;
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for &block in &self.order[1..] {
                let processed = self.predecessors(block).iter().rev().copied().filter(|other| known[other.index()]);
                let dominator = processed.reduce(|a, b| self.common_dominator(a, b)).unwrap_or(B::new(0));
                let old = std::mem::replace(&mut self.blocks[block.index()].dominator, dominator);
                changed |= !std::mem::replace(&mut known[block.index()], true) || old != dominator;
            }
        }

        let mut size = vec![1; self.blocks.len()];
        for block in self.order[1..].iter().rev() {
            size[self.blocks[block.index()].dominator.index()] += size[block.index()];
        }
        let mut next_child = vec![1; self.blocks.len()];
        self.blocks[0].dominated = (0, size[0]);
        for block in self.order[1..].iter().map(|block| block.index()) {
            let parent = self.blocks[block].dominator.index();
            let first = next_child[parent];
            next_child[parent] += size[block];
            next_child[block] = first + 1;
            self.blocks[block].dominated = (first, first + size[block]);
        }
    }

    fn common_dominator(&self, mut a: B, mut b: B) -> B {
        while a != b {
            let later = if self.rank(a) > self.rank(b) { &mut a } else { &mut b };
            *later = self.blocks[later.index()].dominator;
        }
        a
    }

    /// Finds the loops, outermost first, and gathers each one's blocks behind its header.
    fn find_loops(&mut self) {
        let mut extents = Vec::new();
        for start in 0..self.order.len() {
            let header = self.order[start];
            let back_edges = self.predecessors(header).iter().copied().filter(|&from| self.dominates(header, from));
            let mut pending: Vec<B> = back_edges.collect();
            if pending.is_empty() {
                continue;
            }
            let id = Some(extents.len());
            self.blocks[header.index()].innermost_loop = id;
            let mut end = start + 1;
            while let Some(block) = pending.pop() {
                let facts = &mut self.blocks[block.index()];
                if std::mem::replace(&mut facts.innermost_loop, id) != id {
                    end = end.max(facts.rank + 1);
                    pending.extend_from_slice(&facts.predecessors);
                }
            }
            let (inside, outside): (Vec<B>, Vec<B>) =
                self.order[start..end].iter().partition(|block| self.blocks[block.index()].innermost_loop == id);
            extents.push(start..start + inside.len());
            for (rank, block) in (start..).zip(inside.into_iter().chain(outside)) {
                self.order[rank] = block;
                self.blocks[block.index()].rank = rank;
            }
        }
        let blocks_of = |extent: std::ops::Range<usize>| self.order[extent].to_vec();
        self.loops = extents.into_iter().map(blocks_of).map(|blocks| Loop { header: blocks[0], blocks }).collect();
    }
}

fn reverse_postorder<'a, B: EntityRef + 'a>(count: usize, successors: &impl Fn(B) -> &'a [B]) -> Vec<B> {
    let mut seen = vec![false; count];
    seen[0] = true;
    let mut order = Vec::new();
    let mut stack = vec![(B::new(0), successors(B::new(0)))];
    while let Some((block, unvisited)) = stack.last_mut() {
        if let Some((&next, rest)) = unvisited.split_last() {
            *unvisited = rest;
            if !std::mem::replace(&mut seen[next.index()], true) {
                stack.push((next, successors(next)));
            }
        } else {
            order.push(*block);
            stack.pop();
        }
    }
    order.reverse();
    order
}
