//! The names and types of a frame's slots, worked out from the method's bytecode.

use bytecode::{Bci, ClassFile, Code, Insn, InvokeKind, Kind, Liveness, Method, MethodDescriptor, SlotKind, SlotMaps};

use crate::{BasicType, ScopeKey, Variable};

/// The slots of a method's frame at one bci.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct FrameType {
    pub line: Option<u32>,
    /// One entry for each of the `max_locals` slots.
    pub locals: Vec<Variable>,
    /// One entry for each slot, bottom first; `None` if the depth is not known.
    pub stack: Option<Vec<Variable>>,
    pub sizes: Option<MethodSizes>,
}

/// What the size of a method's interpreter frame depends on, besides its locals.
#[derive(Copy, Clone, Debug, Default, PartialEq, Eq)]
pub struct MethodSizes {
    /// As in the class file. HotSpot adds one.
    pub max_stack: u16,
    /// The receiver included.
    pub parameter_words: u16,
}

impl MethodSizes {
    pub fn of(method: &Method) -> MethodSizes {
        let parameters = MethodDescriptor::parse(&method.descriptor).map_or(0, |parsed| parsed.parameter_slots());
        MethodSizes {
            max_stack: method.code.as_ref().map_or(0, |code| code.max_stack),
            parameter_words: parameters.saturating_add((!method.access.is_static()).into()),
        }
    }
}

impl FrameType {
    /// The frame that `scope` names, in a method of `class`.
    pub fn of(class: &ClassFile, scope: ScopeKey<'_>) -> Result<FrameType, String> {
        let name = scope.method;
        // Debug information that people write may leave the descriptor out.
        let is_wanted = |method: &&Method| {
            *method.name == name.name && (name.descriptor.is_empty() || *method.descriptor == name.descriptor)
        };
        let method = class.methods.iter().find(is_wanted).ok_or_else(|| format!("the class has no method {name}"))?;
        let code = method.code.as_ref().ok_or("the method has no bytecode")?;
        let maps = SlotMaps::compute(class, method).map_err(|error| error.to_string())?;
        let no_instruction = || format!("no reachable instruction starts at bci {}", scope.bci);
        let bci = Bci(u16::try_from(if scope.bci == -1 { 0 } else { scope.bci }).map_err(|_| no_instruction())?);
        let (locals, stack) = maps.at(bci).ok_or_else(no_instruction)?;

        let kept = match scope.reexecute || scope.bci == -1 {
            true => Some(stack.len()),
            false => argument_slots(class, code, bci).and_then(|arguments| stack.len().checked_sub(arguments)),
        };
        if kept.is_none() && scope.depth > 0 {
            return Err(format!("a caller must be at an invoke, but bci {bci} is none"));
        }
        let operand = |&kind: &SlotKind| Variable { needed: kind.kind().is_some(), ..variable_of(kind) };
        let stack = kept.map(|depth| stack[..depth].iter().map(operand).collect());
        Ok(FrameType { stack, sizes: Some(MethodSizes::of(method)), ..FrameType::of_locals(code, bci, locals) })
    }

    /// A frame of `code` whose locals have these `kinds`, and whose stack is not known.
    pub fn of_locals(code: &Code, bci: Bci, kinds: &[SlotKind]) -> FrameType {
        let mut locals: Vec<_> = kinds.iter().copied().map(variable_of).collect();
        for named in code.variables_at(bci) {
            let declared = Variable::declared(Some(&named.name), &named.descriptor);
            let same_kind = |local: &&mut Variable| local.ty.map(BasicType::kind) == declared.ty.map(BasicType::kind);
            if let Some(local) = locals.get_mut(usize::from(named.slot)).filter(same_kind) {
                *local = declared;
            }
        }
        let liveness = Liveness::compute(code);
        for (slot, local) in (0..=u16::MAX).zip(&mut locals) {
            local.needed = local.ty.is_some() && liveness.is_live(bci, slot);
        }
        FrameType { line: code.line_at(bci).map(u32::from), locals, stack: None, sizes: None }
    }
}

fn variable_of(slot: SlotKind) -> Variable {
    let ty = slot.kind().map(|kind| match kind {
        Kind::Int => BasicType::Int,
        Kind::Long => BasicType::Long,
        Kind::Float => BasicType::Float,
        Kind::Double => BasicType::Double,
        Kind::Ref => BasicType::Ref,
    });
    Variable { ty, ..Variable::default() }
}

/// The stack slots that the call at `bci` takes; `None` if there is no call.
fn argument_slots(class: &ClassFile, code: &Code, bci: Bci) -> Option<usize> {
    let (descriptor, receiver) = match Insn::decode(&code.bytes, bci).ok()?.0 {
        Insn::Invoke(kind, index) => (class.pool.member(index).ok()?.descriptor, kind != InvokeKind::Static),
        Insn::InvokeDynamic(index) => (class.pool.dynamic(index).ok()?.descriptor, false),
        // An instrumented access calls a wrapper.
        other => return other.array_operand_slots().map(usize::from),
    };
    Some(usize::from(MethodDescriptor::parse(descriptor)?.parameter_slots()) + usize::from(receiver))
}
