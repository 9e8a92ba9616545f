//! Where paths meet, their heaps must agree.
//!
//! The merge's frame state and parameters are the roots of all that is still needed. The heaps are walked side by
//! side from there. Objects met together become one virtual object if they have one shape and are never met with
//! any other; this covers both an object that every path has, and a parameter that chooses among several.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::heap::{Heap, Object};
use super::{Walk, real_lock};
use crate::ir::{Block, FrameState, Graph, Op, Type, Value};

/// What one place holds on each edge.
type Row = SmallVec<[Value; 2]>;

struct Edge {
    from: Block,
    heap: Heap,
    /// The merge's state, in the values of this edge.
    state: Box<FrameState>,
}

/// A loop whose latch is still to come.
pub struct OpenLoop {
    /// The heap that the body was walked with.
    heap: Heap,
    roots: Vec<Value>,
    /// The header's parameters from here on hold fields.
    first_field: usize,
    latch_state: Box<FrameState>,
}

/// The objects that can stay virtual, or else the objects of each edge that cannot.
fn pair_up(graph: &Graph, heaps: &[&Heap], mut pending: Vec<Row>) -> Result<Vec<Row>, Vec<(usize, Value)>> {
    let (mut rows, mut conflicts) = (Vec::new(), Vec::new());
    let mut row_of: FxHashMap<(usize, Value), usize> = FxHashMap::default();
    while let Some(row) = pending.pop() {
        let row = resolve(graph, heaps, row);
        let objects: SmallVec<[&Object; 2]> =
            heaps.iter().zip(&row).filter_map(|(heap, &value)| heap.object(value)).collect();
        let Some(first) = objects.first() else { continue };
        let keys = || row.iter().copied().enumerate();
        let earlier = row_of.get(&(0, row[0])).copied();
        let are_alike = objects.len() == row.len() && objects.iter().all(|object| object.has_shape_of(first));
        if !are_alike || keys().any(|key| row_of.get(&key).copied() != earlier) {
            conflicts.extend(keys().filter(|&(edge, value)| heaps[edge].is_virtual(value)));
        } else if earlier.is_none() {
            row_of.extend(keys().map(|key| (key, rows.len())));
            let references = (0..first.fields.len()).filter(|&field| graph[first.fields[field]].ty == Type::Ref);
            pending.extend(references.map(|field| objects.iter().map(|object| object.fields[field]).collect()));
            rows.push(row);
        }
    }
    if conflicts.is_empty() { Ok(rows) } else { Err(conflicts) }
}

fn resolve(graph: &Graph, heaps: &[&Heap], row: impl IntoIterator<Item = Value>) -> Row {
    heaps.iter().zip(row).map(|(heap, value)| heap.resolve(graph, value)).collect()
}

fn arg(graph: &Graph, from: Block, index: usize) -> Value {
    graph.terminator(from).args[index]
}

impl Walk<'_, '_, '_> {
    /// The heap at the start of `block`; `None` if nothing reaches it any more.
    pub(super) fn enter(&mut self, block: Block) -> Option<Heap> {
        let graph = &self.unit.graph;
        let is_live = |&&from: &&Block| self.after[from].is_some() && graph[from].successors.contains(&block);
        let live: Vec<Block> = self.cfg.predecessors(block).iter().filter(is_live).copied().collect();
        let Some(state) = &graph[block].state else {
            // A merge has no state only if nothing has been allocated before it.
            return if block == Graph::ENTRY { Some(Heap::default()) } else { self.after[*live.first()?].clone() };
        };
        let is_root = |value: &Value| graph[*value].ty == Type::Ref && !graph[block].params.contains(value);
        let mut roots: Vec<Value> =
            state.values.iter().copied().filter(is_root).map(|root| graph.resolve(root)).collect();
        roots.sort_unstable();
        roots.dedup();
        let edge = |from| Some(Edge { from, heap: self.after[from].take()?, state: graph.state_on_edge(from)? });
        let mut edges: Vec<Edge> = live.into_iter().filter_map(edge).collect();
        let latch_state = self.cfg.loop_at(block).and_then(|found| graph.state_on_edge(found.latch()));

        let rows = self.agree(block, &roots, &mut edges)?;
        let first_field = self.unit.graph[block].params.len();
        let graph = &mut self.unit.graph;
        let heap = join(graph, block, &roots, &edges, &rows, latch_state.is_some());
        let state = graph[block].state.take();
        if let Some(latch_state) = latch_state {
            graph[block].state = state.map(|state| heap.describe(graph, state));
            self.open_loops.insert(block, OpenLoop { heap: heap.clone(), roots, first_field, latch_state });
        }
        Some(heap)
    }

    /// Allocates objects on the edges until the rest can be paired. An edge that cannot do so is dropped.
    fn agree(&mut self, block: Block, roots: &[Value], edges: &mut Vec<Edge>) -> Option<Vec<Row>> {
        while !edges.is_empty() {
            let graph = &self.unit.graph;
            let heaps: Vec<&Heap> = edges.iter().map(|edge| &edge.heap).collect();
            let args = (0..graph[block].params.len())
                .map(|index| edges.iter().map(|edge| arg(graph, edge.from, index)).collect());
            let pending = args.chain(roots.iter().map(|&root| Row::from_elem(root, edges.len()))).collect();
            let conflicts = match pair_up(graph, &heaps, pending) {
                Ok(rows) => {
                    let gives_up = self.gives_up_on_loops && self.cfg.loop_at(block).is_some();
                    let escapes = |name: &Value| gives_up || self.escape_in_loops.contains(&(block, *name));
                    let escaping: Vec<_> =
                        rows.iter().map(|row| row[0]).filter(escapes).map(|name| (0, name)).collect();
                    if escaping.is_empty() {
                        return Some(rows);
                    }
                    escaping
                }
                Err(conflicts) => conflicts,
            };
            conflicts.into_iter().for_each(|(edge, name)| self.allocate_on(&mut edges[edge], name));
            edges.retain(|edge| self.unit.graph.terminator(edge.from).op == Op::Jump);
        }
        None
    }

    /// Materializes an object just before the edge's jump, or makes the jump a deopt.
    fn allocate_on(&mut self, edge: &mut Edge, name: Value) {
        let graph = &mut self.unit.graph;
        let jump = graph[edge.from].terminator();
        if !edge.heap.is_virtual(name) || graph[jump].op != Op::Jump {
            return;
        }
        graph[edge.from].nodes.pop();
        let outcome = edge.heap.materialize(graph, self.unit.ci, edge.from, name, edge.state.clone());
        graph[edge.from].nodes.push(jump);
        if outcome.is_err() {
            graph[jump].state = Some(edge.heap.describe(graph, edge.state.clone()));
            let trap = real_lock(graph);
            graph.cut_with_deopt(edge.from, graph[edge.from].nodes.len() - 1, trap);
        }
    }

    /// Ends the walk of `block`. At a latch, checks the heap against the one that the loop was entered with.
    pub(super) fn leave(&mut self, block: Block, heap: Heap) {
        let header = self.unit.graph[block].successors.first().copied();
        let Some((header, open)) = header.and_then(|header| self.open_loops.remove_entry(&header)) else {
            self.after[block] = Some(heap);
            return;
        };
        let mut edge = Edge { from: block, heap, state: open.latch_state };
        while self.unit.graph.terminator(block).op == Op::Jump {
            let graph = &self.unit.graph;
            let params = graph[header].params[..open.first_field].iter().enumerate();
            let args = params.map(|(index, &param)| Row::from([param, arg(graph, block, index)]));
            let pending = args.chain(open.roots.iter().map(|&root| Row::from([root, root]))).collect();
            match pair_up(graph, &[&open.heap, &edge.heap], pending) {
                Ok(rows) => return close(&mut self.unit.graph, header, &open.heap, &edge, &rows),
                Err(conflicts) if conflicts.iter().any(|conflict| conflict.0 == 0) => {
                    let assumed = conflicts.into_iter().filter(|conflict| conflict.0 == 0);
                    return self.escape_in_loops.extend(assumed.map(|conflict| (header, conflict.1)));
                }
                Err(conflicts) => conflicts.into_iter().for_each(|(_, name)| self.allocate_on(&mut edge, name)),
            }
        }
    }
}

/// Builds the merged heap, with a new parameter for each value that differs. In a loop, any field may come to.
fn join(graph: &mut Graph, block: Block, roots: &[Value], edges: &[Edge], rows: &[Row], is_loop: bool) -> Heap {
    let heaps: Vec<&Heap> = edges.iter().map(|edge| &edge.heap).collect();
    let common = |row: &Row, may_change: bool| {
        let is_same = !may_change && row.iter().all(|&value| value == row[0]);
        (is_same || heaps[0].is_virtual(row[0])).then_some(row[0])
    };
    for (index, param) in graph[block].params.clone().into_iter().enumerate() {
        let row = resolve(graph, &heaps, edges.iter().map(|edge| arg(graph, edge.from, index)));
        edges.iter().zip(&row).for_each(|(edge, &value)| graph.terminator_mut(edge.from).args[index] = value);
        if let Some(value) = common(&row, is_loop) {
            graph.replace(param, value);
        }
    }

    let merge = |graph: &mut Graph, row: Row, may_change: bool| {
        let row = resolve(graph, &heaps, row);
        common(&row, may_change).unwrap_or_else(|| {
            let param = graph.add_param(block, graph[row[0]].ty, edges[0].state.position());
            edges.iter().zip(&row).for_each(|(edge, &value)| graph.terminator_mut(edge.from).args.push(value));
            if !may_change {
                graph[param].stamp = graph.common_stamp(row);
            }
            param
        })
    };
    let mut heap = Heap::default();
    for &root in roots {
        heap.alias(root, merge(graph, Row::from_elem(root, edges.len()), false));
    }
    for row in rows {
        let objects: Vec<&Object> = heaps.iter().zip(row).filter_map(|(heap, &name)| heap.object(name)).collect();
        let field = |index: usize| merge(graph, objects.iter().map(|object| object.fields[index]).collect(), is_loop);
        let fields = (0..objects[0].fields.len()).map(field).collect();
        heap.add(row[0], Object { made_by: objects[0].made_by, fields });
    }
    heap
}

/// Makes the latch pass the fields that the header takes.
fn close(graph: &mut Graph, header: Block, at_header: &Heap, latch: &Edge, rows: &[Row]) {
    let pairs = rows.iter().filter_map(|row| Some((at_header.object(row[0])?, latch.heap.object(row[1])?)));
    let passed: FxHashMap<&Value, &Value> =
        pairs.flat_map(|(taken, given)| taken.fields.iter().zip(&given.fields)).collect();
    let jump = graph[latch.from].terminator();
    let fields: Vec<Value> =
        graph[header].params[graph[jump].args.len()..].iter().map(|param| *passed[param]).collect();
    graph[jump].args.extend(fields);
    latch.heap.resolve_args(graph, jump);
}
