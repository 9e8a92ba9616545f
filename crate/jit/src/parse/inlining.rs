//! Decides about each target of a call. A device makes no calls, so whatever can be inlined is.

use bytecode::{Access, Code, Insn};
use cranelift_entity::EntityRef;
use deopt::{Action, Reason};
use vm::{Method, MethodId};

use super::path::Path;
use super::{Activation, Exit, Step, name_of};
use crate::ir::{Trap, Value};
use crate::{Decision, Outcome, Scope, ScopeId};

const MAX_DEPTH: u32 = 24;
/// The most copies of one method in a chain of scopes, by how often it calls itself: each level multiplies the code.
const MAX_RECURSION: [usize; 5] = [10, 10, 6, 4, 3];
/// Bytes of bytecode: in all, under the outermost copy of a recursive method, and under a call into the library.
const MAX_BYTES: usize = 40_000;
const MAX_RECURSIVE_BYTES: usize = 4_000;
const MAX_LIBRARY_BYTES: usize = 4_000;
/// The same in all, with what was inlined and then taken back.
const MAX_TRIED_BYTES: usize = 4 * MAX_BYTES;

/// Library code that would end at a native method after a long way.
const HOST_ONLY: [&str; 3] = ["java/io/", "java/util/Formatter", "java/util/regex/"];

fn recursion_limit(method: &Method, code: &Code) -> usize {
    let is_itself = |index| {
        method.pool().member(index).is_ok_and(|it| *it.name == method.name && *it.descriptor == method.descriptor)
    };
    let calls = code.instructions().filter(|(_, insn, _)| matches!(*insn, Insn::Invoke(_, index) if is_itself(index)));
    MAX_RECURSION[calls.take(MAX_RECURSION.len() - 1).count()]
}

impl Activation<'_, '_, '_> {
    /// Calls `target`, which was chosen on this `basis`. The current path is left without a block.
    pub(super) fn call(&mut self, target: MethodId, args: &[Value], basis: &'static str) -> Step<Vec<Exit>> {
        let callee = self.ci.method(target);
        let is_library = self.ci.class(callee.class).is_library;
        if is_library && let Some(result) = self.intrinsic(&callee, args) {
            self.record(&callee, Outcome::Intrinsic, "the device has instructions for it");
            let result = Some(result?).filter(|_| callee.result.is_some());
            return Ok(vec![Exit {
                block: self.path.block,
                facts: self.path.facts,
                result,
                position: self.position(),
            }]);
        }
        if let Some(reason) = self.objection(&callee, is_library) {
            return self.refuse(&callee, reason);
        }
        let mut path = Path { locals: args.to_vec(), facts: self.path.facts, ..Path::new(self.path.block) };
        if callee.access.has(Access::SYNCHRONIZED) {
            if self.lock(args[0]).is_err() {
                return self.refuse(&callee, "needs a real lock");
            }
            path.monitors.push(args[0]);
        }

        let (unit, start) = (&self.parser.unit, self.path.block);
        let (nodes, traps, decisions) =
            (unit.graph[start].nodes.len(), unit.graph.traps.len(), unit.tree.decisions.len());
        let scope = ScopeId::new(unit.tree.scopes.len());
        let basis = if self.replayed(&callee).is_some() { "force inline by ciReplay" } else { basis };
        let exits = self.inline(&callee, scope, path, basis);
        if !exits.is_empty() || !self.is_hopeless(scope, traps) {
            return Ok(exits);
        }

        // A deopt at the call says more than one deep in the library.
        let parser = &mut *self.parser;
        parser.unit.graph[start].nodes.truncate(nodes);
        parser.unit.tree.scopes.truncate(scope.index());
        parser.unit.tree.decisions.truncate(decisions);
        parser.inlined_bytes = parser.inlined_before[scope.index()];
        parser.inlined_before.truncate(scope.index());
        self.refuse(&callee, "always needs the host")
    }

    fn inline(&mut self, callee: &Method, scope: ScopeId, path: Path, basis: &'static str) -> Vec<Exit> {
        self.record(callee, Outcome::Inlined(scope), basis);
        let (caller, callers) = (Some(self.position()), self.state_with(self.path.stack.len()));
        let parser = &mut *self.parser;
        let depth = parser.unit.tree[self.scope].depth + 1;
        parser.unit.tree.scopes.push(Scope { method: callee.id, name: name_of(callee), caller, depth });
        parser.inlined_before.push(parser.inlined_bytes);
        let size = callee.code().map_or(0, |code| code.bytes.len());
        parser.inlined_bytes += size;
        parser.tried_bytes += size;
        Activation::new(parser, scope, callers, path).run()
    }

    /// The methods of the current scope and of its callers, innermost first.
    pub(super) fn methods(&self) -> impl Iterator<Item = MethodId> + Clone {
        let tree = &self.parser.unit.tree;
        tree.chain(self.position()).map(|position| tree[position.scope].method)
    }

    fn is_library(&self, scope: &Scope) -> bool {
        self.ci.class(self.ci.method(scope.method).class).is_library
    }

    /// Whether the scopes from `first` on are all the library's, and no trap from `first_trap` on hopes for better code.
    fn is_hopeless(&self, first: ScopeId, first_trap: usize) -> bool {
        use Reason::*;
        let unit = &self.parser.unit;
        let is_a_guess = |trap: &Trap| {
            let guesses = [UnreachedCode, Unresolved, TypeCheckedInliningViolated, OptimizedTypeCheckViolated];
            trap.action != Action::None && guesses.contains(&trap.reason)
        };
        unit.tree.scopes[first.index()..]
            .iter()
            .all(|scope| self.is_library(scope) && !self.ci.vm().is_access_wrapper(scope.method))
            && !unit.graph.traps.values().skip(first_trap).any(is_a_guess)
    }

    /// Why `callee` is not inlined here.
    fn objection(&self, callee: &Method, is_library: bool) -> Option<&'static str> {
        let (parser, tree) = (&*self.parser, &self.parser.unit.tree);
        let Some(code) = callee.code() else {
            return Some(if callee.access.has(Access::NATIVE) { "native method" } else { "abstract method" });
        };
        let chain = || tree.chain(self.position()).map(|position| position.scope);
        let copies = || chain().filter(|&scope| tree[scope].method == callee.id);
        let bytes_under = |scope: Option<ScopeId>| {
            scope.map_or(0, |scope| parser.inlined_bytes - parser.inlined_before[scope.index()])
        };
        let library_entry = chain().take_while(|&scope| scope != ScopeId::ROOT && self.is_library(&tree[scope])).last();
        let objections = [
            (self.replayed(callee) == Some(false), "disallowed by ciReplay"),
            (
                is_library && HOST_ONLY.iter().any(|prefix| callee.class_name().starts_with(prefix)),
                "always needs the host",
            ),
            (callee.access.is_static() && callee.access.has(Access::SYNCHRONIZED), "needs a real lock"),
            (tree[self.scope].depth >= MAX_DEPTH, "inlining too deep"),
            (
                copies().next().is_some() && copies().count() >= recursion_limit(callee, code),
                "recursive inlining is too deep",
            ),
            (bytes_under(copies().last()) > MAX_RECURSIVE_BYTES, "recursive inlining is too big"),
            (is_library && bytes_under(library_entry) > MAX_LIBRARY_BYTES, "the library call is too big"),
            (parser.inlined_bytes + code.bytes.len() > MAX_BYTES, "the kernel is too big"),
            (is_library && parser.tried_bytes > MAX_TRIED_BYTES, "the kernel is too big"),
        ];
        objections.into_iter().find(|objection| objection.0).map(|objection| objection.1)
    }

    fn refuse<T>(&mut self, callee: &Method, reason: &'static str) -> Step<T> {
        self.record(callee, Outcome::Refused, reason);
        Err(Trap::unsupported(format!("{callee} was not inlined ({reason}), and a device makes no calls")).into())
    }

    pub(super) fn record(&mut self, callee: &Method, outcome: Outcome, reason: &'static str) {
        let is_replayable = outcome != Outcome::Intrinsic && self.is_replayable(callee);
        let decision = Decision { at: self.position(), callee: name_of(callee), outcome, reason, is_replayable };
        self.parser.unit.tree.decisions.push(decision);
    }
}
