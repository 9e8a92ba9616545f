//! Code for switch statements and switch expressions.

use bytecode::opcode::*;

use super::assembler::Jumps;
use super::conditions::Condition;
use super::method::Generator;
use crate::lower::ir::{Expr, Pos, Selection, Stmt, StmtKind, Switch};
use crate::tree::Type;

/// How the values of a switch expression leave it.
#[derive(Default)]
pub struct Yields {
    /// The slots that hold the stack from around the expression, top first.
    saved_stack: Vec<usize>,
    /// The slot that holds the value while `finally` blocks run.
    result: Option<usize>,
    /// The type of the value; `None` if the expression is a condition and jumps instead.
    ty: Option<Type>,
    when_true: Jumps,
    when_false: Jumps,
}

/// Whether a `tableswitch` is the better choice, with a step of time worth three words of space.
fn is_dense(sorted_keys: &[(i32, usize)]) -> bool {
    let (Some(low), Some(high)) = (sorted_keys.first(), sorted_keys.last()) else { return false };
    let (span, count) = (i64::from(high.0) - i64::from(low.0) + 1, sorted_keys.len() as i64);
    span + 10 <= 5 * count
}

impl<'g> Generator<'g, '_> {
    pub fn switch_statement(&mut self, switch: &'g Switch) {
        let scope = self.asm.next_slot();
        self.switch(switch, Yields::default());
        self.asm.end_scope(scope);
    }

    /// Pushes the value, or if `is_condition` gives the jumps instead.
    pub fn switch_expression(&mut self, switch: &'g Switch, ty: &Type, is_condition: bool) -> Condition {
        self.asm.land_arriving();
        let scope = self.asm.next_slot();
        let mut yields = Yields { ty: (!is_condition).then(|| ty.clone()), ..Yields::default() };
        if switch.has_handlers && self.asm.is_reachable() {
            while let Some(top) = self.asm.top() {
                let slot = self.asm.declare(top.clone(), None);
                self.asm.store(slot);
                yields.saved_stack.push(slot);
            }
            yields.result = Some(self.temporary(ty));
        }
        let Yields { mut when_true, mut when_false, .. } = self.switch(switch, yields);
        self.asm.end_scope(scope);
        when_true.leave_scope(scope);
        when_false.leave_scope(scope);
        Condition { opcode: GOTO, when_true, when_false }
    }

    fn switch(&mut self, switch: &'g Switch, yields: Yields) -> Yields {
        let scope = self.asm.next_slot();
        self.enter(switch.target);
        if let Some(own) = self.enclosing.last_mut() {
            own.yields = yields;
        }
        match &switch.selection {
            Selection::Keys(selector, keys) => {
                self.value(selector);
                if switch.cases.is_empty() {
                    self.asm.discard(&Type::Int);
                } else if self.asm.is_reachable() {
                    return self.select_by_key(switch, keys, scope);
                }
            }
            Selection::Tests(tests) => self.select_by_test(switch, tests),
        }
        self.leave(scope)
    }

    fn case(&mut self, stmts: &'g [Stmt]) {
        for stmt in stmts {
            match stmt.kind {
                // Later cases can use the variable even if its declaration cannot be reached.
                StmtKind::Declare(local, _) if !self.asm.is_reachable() => drop(self.declare(local)),
                _ => self.statement(stmt),
            }
        }
    }

    fn select_by_key(&mut self, switch: &'g Switch, keys: &[(i32, usize)], scope: usize) -> Yields {
        let mut keys = keys.to_vec();
        keys.sort_unstable();
        // The words of the instruction: a number, or `Err` with the case whose offset goes there.
        let mut words: Vec<Result<i32, Option<usize>>> = vec![Err(switch.default)];
        let opcode = if is_dense(&keys) {
            let (low, high) = (keys[0].0, keys[keys.len() - 1].0);
            words.extend([Ok(low), Ok(high)]);
            words.extend((low..=high).map(|_| Err(switch.default)));
            keys.iter().for_each(|&(key, case)| words[3 + key.abs_diff(low) as usize] = Err(Some(case)));
            TABLESWITCH
        } else {
            words.push(Ok(keys.len() as i32));
            words.extend(keys.iter().flat_map(|&(key, case)| [Ok(key), Err(Some(case))]));
            LOOKUPSWITCH
        };
        let start = self.asm.here();
        let table = (start + 1).next_multiple_of(4);
        let mut bytes = vec![0; table - start + 4 * words.len()];
        bytes[0] = opcode;
        self.asm.emit(&bytes, 1, None);
        let state = self.asm.state();

        let mut entries = Vec::new();
        for case in &switch.cases {
            entries.push(self.asm.entry_with(&state));
            self.case(case);
        }
        let yields = self.leave(scope);
        let end = if switch.default.is_none() { self.asm.entry_with(&state) } else { start };
        for (index, word) in words.into_iter().enumerate() {
            let offset = |case: Option<usize>| (case.map_or(end, |case| entries[case]) - start) as i32;
            self.asm.patch(table + 4 * index, word.unwrap_or_else(offset));
        }
        yields
    }

    fn select_by_test(&mut self, switch: &'g Switch, tests: &'g [(Expr, Pos, usize)]) {
        let mut entries: Vec<Jumps> = switch.cases.iter().map(|_| Jumps::default()).collect();
        for (test, pos, case) in tests {
            self.asm.line(*pos);
            let test = self.condition(test);
            entries[*case].add(self.unless(test.negated()));
        }
        let unmatched = self.asm.jump(GOTO);
        match (switch.default, self.enclosing.last_mut()) {
            (Some(case), _) => entries[case].add(unmatched),
            (None, Some(own)) => own.breaks.add(unmatched),
            (None, None) => {}
        }
        for (case, entry) in switch.cases.iter().zip(entries) {
            self.asm.land(entry);
            self.case(case);
        }
    }

    /// Gives `value` to the switch expression at `depth`.
    pub fn yield_value(&mut self, depth: usize, value: &'g Expr) {
        let Yields { result, ty, .. } = &self.enclosing[depth].yields;
        let result = *result;
        let Some(ty) = ty.clone() else {
            let test = self.condition(value);
            let to_false = self.unless(test);
            let when_true = self.leave_with(depth, None);
            self.enclosing[depth].yields.when_true.add(when_true);
            self.asm.land(to_false);
            let when_false = self.leave_with(depth, None);
            return self.enclosing[depth].yields.when_false.add(when_false);
        };
        self.value(value);
        if let Some(slot) = result {
            self.asm.store(slot);
        }
        let exit = self.leave_with(depth, Some(&ty));
        self.enclosing[depth].breaks.add(exit);
    }

    /// Jumps out of the switch expression at `depth` with its stack restored, and on top its value if it has a type.
    fn leave_with(&mut self, depth: usize, ty: Option<&Type>) -> Jumps {
        self.unwind(depth);
        let Yields { saved_stack, result, .. } = &self.enclosing[depth].yields;
        saved_stack.iter().rev().chain(ty.and(result.as_ref())).for_each(|&slot| self.asm.load(slot));
        if let Some(ty) = ty {
            self.asm.widen_top(ty);
        }
        let exit = self.asm.jump(GOTO);
        self.resume_protection(depth);
        exit
    }
}
