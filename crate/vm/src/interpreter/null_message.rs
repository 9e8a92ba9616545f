//! The messages of JEP 358, which say what a `NullPointerException`'s bytecode was doing and what was null.

use std::collections::BTreeMap;

use bytecode::descriptor::{java_name, of_class};
use bytecode::{BasicType, Bci, Code, Insn, InvokeKind, MethodDescriptor, PoolIndex, SlotKind, SlotMaps};

use crate::{Method, Oop, Vm};

/// How many steps back an expression is described.
const MAX_DETAIL: u32 = 5;

/// What is known before one bytecode.
#[derive(Clone, PartialEq)]
struct Sources {
    /// For each slot of the operand stack, the one bytecode that can have pushed it.
    stack: Vec<Option<Bci>>,
    /// A bit for each of the first 64 locals that may have been assigned.
    written: u64,
}

struct Analysis<'a> {
    method: &'a Method,
    code: &'a Code,
    before: BTreeMap<Bci, Sources>,
}

impl Vm {
    /// The message for the youngest frame of an exception's backtrace, unless the program made the exception.
    pub(crate) fn null_pointer_message(&self, backtrace: Oop) -> Option<String> {
        let (method, bci) = self
            .stored_backtrace(backtrace)
            .find(|(method, _)| !self.is_access_wrapper(method.id))
            .filter(|(method, _)| !method.is_hidden)?;
        let mut analysis = Analysis { method, code: method.code()?, before: BTreeMap::new() };
        let (action, depth) = analysis.action(bci)?;
        analysis.run(method.slot_maps().ok()?, bci);
        let Some(source) = analysis.source(bci, depth) else { return Some(action) };
        let Some(text) = analysis.describe(source, MAX_DETAIL) else { return Some(action) };
        let prefix = if matches!(analysis.insn(source)?, Insn::Invoke(..)) { "the return value of " } else { "" };
        Some(format!("{action} because {prefix}\"{text}\" is null"))
    }
}

/// A type as the messages spell it, which drop the package of two classes.
fn short_name(descriptor: &str) -> String {
    let name = java_name(descriptor);
    let is_short = |rest: &&str| matches!(rest.trim_end_matches("[]"), "Object" | "String");
    name.strip_prefix("java.lang.").filter(is_short).unwrap_or(&name).to_owned()
}

/// A parameter's type, which loses the package if it merely starts like one of those two.
fn parameter_name(descriptor: &str) -> String {
    java_name(descriptor).replacen("java.lang.Object", "Object", 1).replacen("java.lang.String", "String", 1)
}

fn array_name(ty: BasicType) -> &'static str {
    if ty == BasicType::Byte { "byte/boolean" } else { ty.name() }
}

impl Analysis<'_> {
    fn insn(&self, bci: Bci) -> Option<Insn> {
        Insn::decode(&self.code.bytes, bci).ok().map(|(insn, _)| insn)
    }

    /// What the bytecode could not do, and how many slots lie above the null.
    fn action(&self, bci: Bci) -> Option<(String, u16)> {
        let pool = self.method.pool();
        Some(match self.insn(bci)? {
            Insn::ArrayLoad(ty) => (format!("Cannot load from {} array", array_name(ty)), 1),
            Insn::ArrayStore(ty) => (format!("Cannot store to {} array", array_name(ty)), 1 + ty.kind().slots()),
            Insn::ArrayLength => ("Cannot read the array length".into(), 0),
            Insn::Throw => ("Cannot throw exception".into(), 0),
            Insn::MonitorEnter => ("Cannot enter synchronized block".into(), 0),
            Insn::MonitorExit => ("Cannot exit synchronized block".into(), 0),
            Insn::GetField(index) => (format!("Cannot read field \"{}\"", pool.member(index).ok()?.name), 0),
            Insn::PutField(index) => {
                let field = pool.member(index).ok()?;
                (format!("Cannot assign field \"{}\"", field.name), BasicType::of(field.descriptor).kind().slots())
            }
            Insn::Invoke(kind, index) if kind != InvokeKind::Static => {
                let callee = pool.member(index).ok().filter(|callee| &**callee.name != "<init>")?;
                let depth = MethodDescriptor::parse(callee.descriptor)?.parameter_slots();
                (format!("Cannot invoke \"{}\"", self.method_name(index)?), depth)
            }
            _ => return None,
        })
    }

    fn method_name(&self, index: PoolIndex) -> Option<String> {
        let callee = self.method.pool().member(index).ok()?;
        let parameters: Vec<_> =
            MethodDescriptor::parse(callee.descriptor)?.parameters.into_iter().map(parameter_name).collect();
        Some(format!("{}.{}({})", short_name(&of_class(callee.class)), callee.name, parameters.join(", ")))
    }

    /// Goes over the code in order until it knows the state at `goal`. Like HotSpot, it does not wait for loops.
    fn run(&mut self, maps: &SlotMaps, goal: Bci) {
        self.before.insert(Bci(0), Sources { stack: Vec::new(), written: 0 });
        for handler in &self.code.handlers {
            self.before.insert(handler.handler, Sources { stack: vec![Some(handler.handler)], written: 0 });
        }
        loop {
            let known = self.before.len();
            for (bci, insn, next) in self.code.instructions() {
                let Some(state) = self.before.get(&bci).cloned() else { continue };
                if bci == goal {
                    return;
                }
                for successor in insn.targets().chain(insn.falls_through().then_some(next)) {
                    let Some((_, kinds)) = maps.at(successor) else { continue };
                    let after = self.apply(state.clone(), bci, &insn, kinds);
                    let merged = self.before.entry(successor).or_insert_with(|| after.clone());
                    merged.written |= after.written;
                    merged
                        .stack
                        .iter_mut()
                        .zip(after.stack)
                        .filter(|(old, new)| **old != *new)
                        .for_each(|(old, _)| *old = None);
                }
            }
            if self.before.len() == known {
                return;
            }
        }
    }

    /// The state after `insn`, when the operand stack holds `kinds`.
    fn apply(&self, mut state: Sources, bci: Bci, insn: &Insn, kinds: &[SlotKind]) -> Sources {
        let (stack, pool) = (&mut state.stack, self.method.pool());
        let depth = stack.len();
        let pushes = match *insn {
            Insn::Dup { count, under } => {
                let copied = stack[depth.saturating_sub(count.into())..].to_vec();
                let at = depth.saturating_sub((count + under).into());
                stack.splice(at..at, copied);
                false
            }
            Insn::Swap => {
                stack[depth.saturating_sub(2)..].reverse();
                false
            }
            Insn::Store(kind, slot) => {
                state.written |= (if kind.slots() == 2 { 3u64 } else { 1 }).unbounded_shl(slot.into());
                false
            }
            Insn::Invoke(_, index) => pool.member(index).is_ok_and(|callee| !callee.descriptor.ends_with(")V")),
            Insn::InvokeDynamic(index) => pool.dynamic(index).is_ok_and(|site| !site.descriptor.ends_with(")V")),
            Insn::Nop | Insn::Increment { .. } | Insn::ArrayStore(_) | Insn::Pop(_) | Insn::CheckCast(_) => false,
            Insn::PutStatic(_) | Insn::PutField(_) | Insn::MonitorEnter | Insn::MonitorExit => false,
            _ => insn.targets().next().is_none(),
        };
        if pushes {
            stack.truncate(kinds.len().saturating_sub(if kinds.last() == Some(&SlotKind::Half) { 2 } else { 1 }));
        }
        stack.resize(kinds.len(), Some(bci));
        state
    }

    /// The bytecode that pushed the slot that lies `depth` below the top before `bci`.
    fn source(&self, bci: Bci, depth: u16) -> Option<Bci> {
        *self.before.get(&bci)?.stack.iter().rev().nth(depth.into())?
    }

    /// The expression whose value the bytecode at `bci` pushes.
    fn describe(&self, bci: Bci, detail: u32) -> Option<String> {
        let (pool, detail) = (self.method.pool(), detail.checked_sub(1)?);
        let operand = |depth, detail| self.describe(self.source(bci, depth)?, detail);
        Some(match self.insn(bci)? {
            Insn::Null => "null".into(),
            Insn::Int(value) => value.to_string(),
            Insn::Load(_, slot) => self.local_name(bci, slot),
            Insn::ArrayLoad(BasicType::Int | BasicType::Ref) => {
                let (array, index) = (operand(1, detail), operand(0, detail + 1));
                format!("{}[{}]", array.as_deref().unwrap_or("<array>"), index.as_deref().unwrap_or("..."))
            }
            Insn::GetStatic(index) => {
                let field = pool.member(index).ok()?;
                format!("{}.{}", short_name(&of_class(field.class)), field.name)
            }
            Insn::GetField(index) => {
                let name = pool.member(index).ok()?.name;
                operand(0, detail).map_or_else(|| name.to_string(), |object| format!("{object}.{name}"))
            }
            Insn::Invoke(_, index) => self.method_name(index)?,
            _ => return None,
        })
    }

    fn local_name(&self, bci: Bci, slot: u16) -> String {
        if let Some(variable) = self.code.variables_at(bci).find(|variable| variable.slot == slot) {
            return variable.name.to_string();
        }
        let is_unwritten = slot < 64 && self.before.get(&bci).is_some_and(|state| state.written >> slot & 1 == 0);
        let mut next = u16::from(!self.method.access.is_static());
        let parameters =
            MethodDescriptor::parse(&self.method.descriptor).map(|parsed| parsed.parameters).unwrap_or_default();
        let position = parameters.iter().position(|parameter| {
            next += BasicType::of(parameter).kind().slots();
            slot < next
        });
        match position {
            _ if is_unwritten && slot == 0 && !self.method.access.is_static() => "this".into(),
            Some(position) if is_unwritten => format!("<parameter{}>", position + 1),
            _ => format!("<local{slot}>"),
        }
    }
}
