//! The last changes to the graph, which serve the register allocator.

use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;

use crate::ir::{Binary, Block, Cfg, Graph, Node, Op, Value};

/// Puts into registers the constants that cannot be immediates: objects, and whatever a jump passes.
pub fn load_constants(graph: &mut Graph, cfg: &Cfg) {
    let mut loaded: FxHashMap<Value, Vec<(Block, Value)>> = FxHashMap::default();
    // Inner loops come later, so going backwards leaves each block with the entry of its outermost loop.
    let mut before_loops: SecondaryMap<Block, Option<Block>> = SecondaryMap::new();
    for found in cfg.loops.iter().rev() {
        found.blocks.iter().for_each(|&block| before_loops[block] = Some(cfg.predecessors(found.header)[0]));
    }
    for &block in &cfg.order {
        for value in std::mem::take(&mut graph[block].nodes) {
            for index in 0..graph[value].args.len() {
                let (constant, is_passed) = (graph[value].args[index], graph[value].op == Op::Jump);
                let copy = Node::new(Op::Copy, graph[constant].ty, &[constant], graph[value].position);
                graph[value].args[index] = match graph[constant].op {
                    Op::Const(_) if is_passed => graph.append(block, copy),
                    Op::Object(_) => {
                        let copies = loaded.entry(constant).or_default();
                        let earlier = cfg.dominating(copies, block).next().copied();
                        earlier.unwrap_or_else(|| {
                            let copy = graph.nodes.push(Node { stamp: graph[constant].stamp, ..copy });
                            match before_loops[block] {
                                Some(preheader) => graph.place_last(preheader, copy),
                                None => graph[block].nodes.push(copy),
                            }
                            copies.push((before_loops[block].unwrap_or(block), copy));
                            copy
                        })
                    }
                    _ => constant,
                };
            }
            graph[block].nodes.push(value);
        }
    }
}

/// For each value, how often it is used, and its last user with that one's block.
pub struct Users(SecondaryMap<Value, (u32, Option<(Block, Value)>)>);

impl Users {
    pub fn of(graph: &Graph, cfg: &Cfg) -> Users {
        let mut users = Users(SecondaryMap::new());
        for &block in &cfg.order {
            for &node in &graph[block].nodes {
                graph[node].inputs().for_each(|input| users.0[input] = (users.0[input].0 + 1, Some((block, node))));
            }
        }
        users
    }

    fn only(&self, value: Value) -> Option<(Block, Value)> {
        self.0[value].1.filter(|_| self.0[value].0 == 1)
    }
}

/// Makes one `mad` of an integer product and the sum that alone uses it. Floats must round twice.
pub fn fuse_multiplications(graph: &mut Graph, cfg: &Cfg, users: &Users) {
    for &block in &cfg.order {
        let mut nodes = std::mem::take(&mut graph[block].nodes);
        nodes.retain(|&product| {
            let is_product = graph[product].op == Op::Binary(Binary::Mul) && graph[product].ty.is_integer();
            let user =
                users.only(product).filter(|&(home, user)| home == block && graph[user].op == Op::Binary(Binary::Add));
            let Some((_, sum)) = user.filter(|_| is_product) else { return true };
            let addend = graph[sum].args[usize::from(graph[sum].args[0] == product)];
            graph[sum].args = graph[product].args.iter().copied().chain([addend]).collect();
            graph[sum].op = Op::MultiplyAdd;
            false
        });
        graph[block].nodes = nodes;
    }
}

/// For a guard, a comparison that only its exit computes.
pub type Deferred = FxHashMap<Value, Value>;

/// The guard of `dcmpg; ifge` tests the two numbers itself, but its state has the result of `dcmpg` on the stack.
/// Takes such comparisons off the main path.
pub fn defer_comparisons(graph: &mut Graph, cfg: &Cfg, users: &Users) -> Deferred {
    let mut deferred = Deferred::default();
    for &block in &cfg.order {
        let mut nodes = std::mem::take(&mut graph[block].nodes);
        nodes.retain(|&value| {
            let has_operands = |guard: &Value| graph[value].args.iter().all(|arg| graph[*guard].args.contains(arg));
            let is_comparison = matches!(graph[value].op, Op::Compare(_));
            let guard = users.only(value).filter(|&(_, user)| is_comparison && matches!(graph[user].op, Op::Guard(..)));
            let guard = guard.map(|(_, guard)| guard).filter(|&guard| !graph[guard].args.contains(&value));
            guard.filter(has_operands).is_none_or(|guard| *deferred.entry(guard).or_insert(value) != value)
        });
        graph[block].nodes = nodes;
    }
    deferred
}
