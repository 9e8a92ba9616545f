//! Finds the targets of a call: by the receiver's known class, by the class hierarchy, or behind type checks.

use bytecode::{InvokeKind, PoolIndex};
use deopt::{Action, Reason};
use vm::{ClassId, Method, MethodId};

use super::bytecodes::throws;
use super::path::Path;
use super::{Activation, Exit, Hooks, Step};
use crate::Outcome;
use crate::ir::fold::Test;
use crate::ir::{Cond, Node, Op, RefStamp, Trap, Type, Value};

/// The most receiver types that one call tells apart.
const MAX_RECEIVERS: usize = 4;

impl Activation<'_, '_, '_> {
    /// Runs the current bytecode as a call of a static method that the VM has made for it.
    pub(super) fn invoke_hidden(&mut self, target: MethodId, purpose: &'static str) -> Step {
        self.skip_making_exceptions()?;
        let args = self.pop_arguments(&self.ci.method(target));
        let exits = self.call(target, &args, purpose)?;
        self.resume(exits)
    }

    pub(super) fn invoke(&mut self, kind: InvokeKind, index: PoolIndex) -> Step {
        self.skip_making_exceptions()?;
        let declared = self.ci.method(self.ci.resolve_method(self.method.id, kind, index)?);
        let args = self.pop_arguments(&declared);
        if self.parser.hooks == Hooks::Called && self.ci.vm().is_access_wrapper(self.method.id) {
            let call = Node::effect(Op::Invoke(declared.id), &args, self.position()).with_state(self.state());
            self.place(call);
            return Ok(());
        }
        let exits = match kind {
            InvokeKind::Static => {
                self.require_initialized(declared.class)?;
                self.call(declared.id, &args, "static")?
            }
            InvokeKind::Special => {
                self.guard_non_null(args[0])?;
                self.call(declared.id, &args, "not virtual")?
            }
            InvokeKind::Virtual | InvokeKind::Interface => self.invoke_virtual(&declared, &args)?,
        };
        self.resume(exits)
    }

    /// The library's calls just before a `throw` only build its message.
    fn skip_making_exceptions(&self) -> Step {
        let is_doomed = self.blocks.ends_in_throw(self.current) && self.ci.class(self.method.class).is_library;
        if is_doomed { Err(throws().into()) } else { Ok(()) }
    }

    fn pop_arguments(&mut self, callee: &Method) -> Vec<Value> {
        self.path.stack.split_off(self.path.stack.len() - usize::from(callee.argument_slots))
    }

    /// Goes on after the call, with the paths that return from it.
    fn resume(&mut self, exits: Vec<Exit>) -> Step {
        let graph = &mut self.parser.unit.graph;
        let after = |exit: Exit| {
            let mut path = Path { block: exit.block, facts: exit.facts, ..self.path.clone() };
            exit.result.into_iter().for_each(|result| path.push(graph, result));
            path
        };
        let paths = exits.into_iter().map(after).collect();
        self.merge(paths, self.next_bci)
    }

    fn invoke_virtual(&mut self, declared: &Method, args: &[Value]) -> Step<Vec<Exit>> {
        self.guard_non_null(args[0])?;
        let (ci, stamp) = (self.ci, self.stamp(args[0]));
        if let Some(class) = stamp.exact_class() {
            return self.call(ci.select_method(class, declared.id)?, args, "the receiver's class is known");
        }
        let context = stamp.class.filter(|&class| ci.is_subtype(class, declared.class)).unwrap_or(declared.class);
        let Some((target, assumption)) = ci.unique_method(context, declared.id) else {
            return self.switch_on_receiver(declared, context, args);
        };
        let holder = ci.method(target).class;
        if ci.class(context).is_interface() {
            // The verifier lets any object stand for an interface.
            let fits = self.instance_of(args[0], holder, true);
            let test = self.against_zero(fits, Cond::NE);
            self.guard(
                test,
                Trap::throws(Reason::ClassCastException, "the receiver does not implement the interface"),
            )?;
        }
        let assumptions = &mut self.parser.unit.assumptions;
        assumptions.extend(assumption.filter(|assumption| !assumptions.contains(assumption)));
        self.call(
            target,
            args,
            if assumption.is_some() { "the only implementation so far" } else { "cannot be overridden" },
        )
    }

    /// The classes to test for, most frequent first, and how many the profile had.
    fn likely_receivers(&self, declared: MethodId, context: ClassId) -> (Vec<(ClassId, MethodId)>, u8) {
        let ci = self.ci;
        let receivers = self.parser.unit.request.profile.receivers(self.method.id, self.bci);
        let mut seen = receivers.map(|receivers| receivers.classes.clone()).unwrap_or_default();
        seen.retain(|row| ci.is_subtype(row.0, context));
        seen.sort_by_key(|row| std::cmp::Reverse(row.1));
        let mut classes: Vec<ClassId> = seen.into_iter().map(|row| row.0).take(MAX_RECEIVERS).collect();
        let profiled = classes.len() as u8;
        if classes.is_empty() {
            classes =
                Some(ci.instantiable_subtypes(context)).filter(|all| all.len() <= MAX_RECEIVERS).unwrap_or_default();
        }
        (
            classes.into_iter().filter_map(|class| Some((class, ci.select_method(class, declared).ok()?))).collect(),
            profiled,
        )
    }

    fn switch_on_receiver(&mut self, declared: &Method, context: ClassId, args: &[Value]) -> Step<Vec<Exit>> {
        let (targets, receivers) = self.likely_receivers(declared.id, context);
        let unexpected = |reason, why| Trap { receivers, ..Trap::new(reason, Action::InvalidateReprofile, why) };
        let (reason, basis) = match (targets.len(), receivers) {
            (0, _) => {
                self.record(declared, Outcome::Refused, "no receiver has been seen");
                return Err(unexpected(Reason::UnreachedCode, "the profile has no receiver for this call").into());
            }
            (_, 0) => (Reason::OptimizedTypeCheckViolated, "one of few possible receivers"),
            (1, _) => (Reason::TypeCheckedInliningViolated, "the only receiver in the profile"),
            _ => (Reason::OptimizedTypeCheckViolated, "a receiver in the profile"),
        };
        let klass = self.add(Op::ClassOf, Type::Int, &args[..1]);
        let mut exits = Vec::new();
        for (index, &(class, target)) in targets.iter().enumerate() {
            let test = Test::new(klass, Cond::EQ, self.graph().int(class.narrow_klass() as i32));
            let other = (index + 1 < targets.len()).then(|| self.split(test));
            let trap = unexpected(reason, "the receiver's class is not one that the call was inlined for");
            let checked = if other.is_none() { self.guard(test, trap) } else { Ok(()) };
            self.refine(args[0], RefStamp::exactly(class));
            let step = checked.and_then(|()| self.call(target, args, basis)).map(|returned| exits.extend(returned));
            self.finish(step);
            if let Some(other) = other {
                self.path = other;
                self.prune_locals();
            }
        }
        Ok(exits)
    }
}
