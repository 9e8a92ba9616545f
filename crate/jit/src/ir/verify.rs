//! A plain check of the graph's invariants. It knows nothing about the passes.

use bytecode::{Insn, opcode};
use cranelift_entity::SecondaryMap;
use vm::MethodId;
use vm::ci::Ci;

use super::{Atomic, Binary, Block, Cfg, FrameState, Graph, Node, Op, Place, Type, Unary, Value};
use crate::InlineTree;

/// Says which invariant the graph breaks, if any.
pub fn verify(graph: &Graph, tree: &InlineTree, ci: &Ci) -> Result<(), String> {
    let mut verifier = Verifier { graph, tree, ci, cfg: Cfg::of(graph), defined_in: SecondaryMap::new() };
    for block in verifier.cfg.order.clone() {
        verifier.block(block).map_err(|problem| format!("{block}: {problem}"))?;
    }
    Ok(())
}

struct Verifier<'a, 'vm> {
    graph: &'a Graph,
    tree: &'a InlineTree,
    ci: &'a Ci<'vm>,
    cfg: Cfg,
    defined_in: SecondaryMap<Value, Option<Block>>,
}

fn require(holds: bool, problem: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(problem.into()) }
}

impl Verifier<'_, '_> {
    fn block(&mut self, block: Block) -> Result<(), String> {
        let data = &self.graph[block];
        let predecessors = self.cfg.predecessors(block);
        let jumps = predecessors.iter().all(|&from| self.graph.terminator(from).op == Op::Jump);
        require(jumps || predecessors.len() == 1 && data.params.is_empty(), "a branch leads to a merge")?;
        let back_edges = predecessors.iter().filter(|&&from| self.cfg.rank(from) >= self.cfg.rank(block)).count();
        let is_loop = self.cfg.loop_at(block).is_some() && back_edges == 1 && predecessors.len() == 2;
        require(back_edges == 0 || is_loop, "a loop needs one entry and one latch")?;
        require(!data.nodes.is_empty(), "no terminator")?;

        for &param in &data.params {
            require(self.graph[param].op == Op::Param, "a parameter is of another kind")?;
            self.define(param, block)?;
        }
        if let Some(state) = &data.state {
            state.values.iter().try_for_each(|&value| self.is_available(value, block))?;
            self.state(state)?;
        }
        for &value in &data.nodes {
            self.node(value, block).map_err(|problem| format!("{value}: {problem}"))?;
            self.define(value, block)?;
        }
        Ok(())
    }

    fn define(&mut self, value: Value, block: Block) -> Result<(), String> {
        require(self.defined_in[value].replace(block).is_none(), "a value is defined twice")
    }

    fn is_available(&self, value: Value, block: Block) -> Result<(), String> {
        let dominates = self.defined_in[value].is_some_and(|home| self.cfg.dominates(home, block));
        let available = dominates || self.graph[value].op.is_floating();
        if available { Ok(()) } else { Err(format!("{value} does not dominate its use")) }
    }

    fn node(&self, value: Value, block: Block) -> Result<(), String> {
        let (node, data) = (&self.graph[value], &self.graph[block]);
        require(node.op.is_terminator() == (value == data.terminator()), "only the last node is a terminator")?;
        node.inputs().try_for_each(|input| self.is_available(input, block))?;
        require(node.state.is_some() || !node.op.can_deopt(), "no frame state")?;
        node.state.as_deref().map_or(Ok(()), |state| self.state(state))?;

        if let (Op::Invoke(target), Some(state)) = (node.op, &node.state) {
            self.call(target, &node.args, state)?;
        }

        let types: Vec<Type> = node.args.iter().map(|&arg| self.graph[arg].ty).collect();
        let is_virtual = |&arg: &Value| matches!(self.graph[arg].op, Op::Virtual(_));
        require(!types.contains(&Type::Void) && !node.args.iter().any(is_virtual), "an argument is not a value")?;
        require(self.has_types(node, &types, &data.successors), "wrong arguments or successors")
    }

    fn has_types(&self, node: &Node, types: &[Type], successors: &[Block]) -> bool {
        use Type::{Int, Long, Ref};
        let address = |place| match place {
            Place::Static(_) => &[][..],
            Place::Field(_) => &[Ref],
            Place::Element(_) => &[Ref, Int],
        };
        let ty = node.ty;
        match node.op {
            Op::Const(_) | Op::Object(_) | Op::Dead | Op::Virtual(_) | Op::Param | Op::Alias => false,
            Op::Argument(_) | Op::WorkItem | Op::New(_) | Op::Poll => types.is_empty(),
            Op::Unary(Unary::Convert | Unary::Reinterpret) => matches!(*types, [from] if from != ty),
            Op::Unary(Unary::BitCount | Unary::LeadingZeros | Unary::TrailingZeros) => matches!(types, [Int | Long]),
            Op::Copy | Op::Unary(_) => types == [ty],
            Op::Binary(Binary::Shl | Binary::Shr | Binary::Ushr) => types == [ty, Int],
            Op::Binary(_) => types == [ty, ty],
            Op::MultiplyAdd => types == [ty, ty, ty],
            Op::Compare(_) | Op::Guard(..) => matches!(types, [a, b] if a == b),
            Op::Select(_) => matches!(*types, [a, b, c, d] if a == b && c == ty && d == ty),
            Op::InstanceOf { .. } | Op::Length | Op::ClassOf | Op::Mirror | Op::Lock => types == [Ref],
            Op::CanStore | Op::Identify => types == [Ref, Ref],
            Op::Load(place) => types == address(place) && ty == place.storage().ty(),
            Op::Store(place) => types.split_last() == Some((&place.storage().ty(), address(place))),
            Op::Atomic(op, storage) => {
                let count = usize::from(op != Atomic::Get) + usize::from(op == Atomic::CompareAndSet);
                matches!(types, [Ref, Long, rest @ ..] if rest == vec![storage.ty(); count])
            }
            Op::Invoke(_) => types == [Ref, Int],
            Op::ArrayCopy(_) => types == [Ref, Int, Ref, Int, Int],
            Op::NewArray(..) => types == [Int],
            Op::Box(..) => matches!(types, [Int | Long]),
            Op::Jump => match *successors {
                [to] => self.graph[to].params.iter().map(|&param| &self.graph[param].ty).eq(types),
                _ => false,
            },
            Op::Branch(_) => matches!(types, [a, b] if a == b) && successors.len() == 2,
            Op::Switch(id) => types == [Int] && self.graph.switches[id].iter().all(|case| case.1 < successors.len()),
            Op::Return | Op::Deopt(_) => types.is_empty() && successors.is_empty(),
        }
    }

    /// A VM links a call, and resumes its caller, by decoding the bytecode at the bci of the call's state.
    fn call(&self, target: MethodId, args: &[Value], state: &FrameState) -> Result<(), String> {
        let frame = state.frame_values().last().ok_or("a frame state has no frame")?;
        let (caller, bci) = (self.ci.method(self.tree[frame.position.scope].method), frame.position.bci);
        let bytes = caller.code().map_or(&[][..], |code| &code.bytes);
        let named = match Insn::decode(bytes, bci) {
            Ok((Insn::Invoke(kind, index), _)) => self.ci.resolve_method(caller.id, kind, index).ok(),
            _ => None,
        };
        if named != Some(target) {
            let (found, target) =
                (opcode::mnemonic(bytes.get(bci.index()).copied().unwrap_or(0)), self.ci.method(target));
            return Err(format!(
                "the call's state is at bci {bci} of {caller}, which is {found}, not an invoke of {target}"
            ));
        }
        require(frame.stack.ends_with(args), "the call's arguments are not on its state's stack")
    }

    /// Each frame must fit its method, and each caller must stand at the call that the next frame was inlined for.
    fn state(&self, state: &FrameState) -> Result<(), String> {
        let in_frames: usize = state.frames.iter().map(|frame| frame.locals + frame.stack + frame.monitors).sum();
        let in_objects: usize = state.objects.iter().map(|object| object.fields).sum();
        require(in_frames + in_objects == state.values.len(), "a frame state has the wrong size")?;
        for &value in &state.values {
            let dangles = matches!(self.graph[value].op, Op::Virtual(index) if index as usize >= state.objects.len());
            require(!dangles, "a frame state names a virtual object that it lacks")?;
        }
        let mut caller = None;
        for frame in &state.frames {
            let scope = &self.tree[frame.position.scope];
            require(scope.caller == caller, "a frame's caller does not stand at the call")?;
            let fits =
                |code: &bytecode::Code| frame.locals == code.max_locals.into() && frame.stack <= code.max_stack.into();
            require(self.ci.method(scope.method).code().is_some_and(fits), "a frame does not fit its method")?;
            caller = Some(frame.position);
        }
        require(caller.is_some(), "a frame state has no frame")
    }
}
