//! The translation of jumps.

use bytecode::{Bci, Condition, Kind};

use super::{Code, Mode, Op, Operand, Pc, Translator};
use crate::interpreter::op::SwitchTable;
use crate::profile::Event;

/// The op that jumps exactly when `op` does not, if `op` is a conditional jump.
fn negated(op: Op) -> Option<Op> {
    use Code::*;
    #[rustfmt::skip]
    const OPPOSITES: [(Code, Code); 12] = [
        (IfNull, IfNonNull), (IfEq, IfNe), (IfEqK, IfNeK), (IfLtK, IfGeK), (IfLeK, IfGtK), (IfLEq, IfLNe),
        (IfFEq, IfFNe), (IfFLt, IfFNotLt), (IfFLe, IfFNotLe), (IfDEq, IfDNe), (IfDLt, IfDNotLt), (IfDLe, IfDNotLe),
    ];
    let other = |&(one, two): &(Code, Code)| (op.code == one).then_some(two).or((op.code == two).then_some(one));
    let swapped = [(IfLt, IfLe), (IfLLt, IfLLe)].iter().find_map(other).map(|code| Op { code, a: op.b, b: op.a, ..op });
    swapped.or_else(|| OPPOSITES.iter().find_map(other).map(|code| Op { code, ..op }))
}

impl Translator<'_> {
    fn jump(&mut self, op: Op, target: Bci) {
        self.jumps.push((self.pc(), target));
        self.emit(op);
    }

    fn branch(&mut self, op: Op, target: Bci) {
        self.flush();
        self.count(Event::Executed);
        self.jump(op, target);
        self.count(Event::FellThrough);
    }

    pub(super) fn if_zero(&mut self, kind: Kind, condition: Condition, target: Bci) {
        if let Some((kind, unordered)) = self.comparison.take() {
            self.if_compare(kind, condition, target, unordered);
        } else if kind == Kind::Ref {
            let a = self.pop_source(kind);
            self.branch(
                Op { a, ..Op::new(if condition == Condition::Eq { Code::IfNull } else { Code::IfNonNull }) },
                target,
            );
        } else {
            self.push(kind, Operand::Constant(0));
            self.if_compare(kind, condition, target, 0);
        }
    }

    /// `unordered` is how a NaN compares.
    pub(super) fn if_compare(&mut self, kind: Kind, condition: Condition, target: Bci, unordered: i8) {
        use Code::*;
        let (right, left) = (self.pop(kind), self.pop_source(kind));
        if let (Kind::Int, Operand::Constant(bits)) = (kind, right.0) {
            let code = [IfEqK, IfNeK, IfLtK, IfGeK, IfGtK, IfLeK][condition as usize];
            return self.branch(Op { a: left, x: bits as u32, ..Op::new(code) }, target);
        }
        let right = self.source(right);
        let [eq, ne, lt, le, not_lt, not_le] = match kind {
            Kind::Int => [IfEq, IfNe, IfLt, IfLe, Unreachable, Unreachable],
            Kind::Long | Kind::Ref => [IfLEq, IfLNe, IfLLt, IfLLe, Unreachable, Unreachable],
            Kind::Float => [IfFEq, IfFNe, IfFLt, IfFLe, IfFNotLt, IfFNotLe],
            Kind::Double => [IfDEq, IfDNe, IfDLt, IfDLe, IfDNotLt, IfDNotLe],
        };
        let (code, a, b) = match (condition, unordered != 0 && condition.holds(unordered, 0)) {
            (Condition::Eq, _) => (eq, left, right),
            (Condition::Ne, _) => (ne, left, right),
            (Condition::Lt, false) => (lt, left, right),
            (Condition::Le, false) => (le, left, right),
            (Condition::Gt, false) => (lt, right, left),
            (Condition::Ge, false) => (le, right, left),
            (Condition::Lt, true) => (not_le, right, left),
            (Condition::Le, true) => (not_lt, right, left),
            (Condition::Gt, true) => (not_le, left, right),
            (Condition::Ge, true) => (not_lt, left, right),
        };
        self.branch(Op { a, b, ..Op::new(code) }, target);
    }

    pub(super) fn goto(&mut self, target: Bci) {
        self.flush();
        let target = self.repeat_loop_test(target).unwrap_or(target);
        self.jump(Op::new(Code::Goto), target);
    }

    /// If `head` is a loop's short test, repeats it here, reversed, to save a jump each time round. Gives the exit.
    fn repeat_loop_test(&mut self, head: Bci) -> Option<Bci> {
        let entry =
            self.entries.binary_search_by_key(&head, |entry| entry.0).ok().filter(|_| self.mode == Mode::Fast)?;
        let (&(_, start), &(body, end)) = (self.entries.get(entry)?, self.entries.get(entry + 1)?);
        let (test, before) = self.cache.ops[start as usize..end as usize].split_last()?;
        let reversed = negated(*test).filter(|_| before.len() <= 3)?;
        let exit = self.jumps[self.jumps.binary_search_by_key(&(end - 1), |jump| jump.0).ok()?].1;
        self.cache.ops.extend_from_within(start as usize..end as usize - 1);
        self.jump(reversed, body);
        Some(exit)
    }

    pub(super) fn switch(&mut self, cases: &[(i32, Bci)], default: Bci) {
        let b = self.pop_source(Kind::Int);
        self.flush();
        self.count(Event::Executed);
        self.observe(b);
        let x = self.cache.switches.len() as u32;
        let cases = cases.iter().map(|&(key, target)| (key, target.0.into())).collect();
        self.cache.switches.push(SwitchTable { cases, default: default.0.into() });
        self.switches.push(self.pc());
        self.emit(Op { b, x, ..Op::new(Code::Switch) });
    }

    /// Turns each jump's bci into a distance.
    pub(super) fn resolve_jumps(&mut self) {
        let distance = |from: Pc, target: Bci| {
            let entry =
                self.entries.binary_search_by_key(&target, |entry| entry.0).expect("a target is an entry point");
            self.entries[entry].1.wrapping_sub(from)
        };
        for &(pc, target) in &self.jumps {
            self.cache.ops[pc as usize].y = distance(pc, target);
        }
        for &pc in &self.switches {
            let table = &mut self.cache.switches[self.cache.ops[pc as usize].x as usize];
            for target in table.cases.iter_mut().map(|case| &mut case.1).chain([&mut table.default]) {
                *target = distance(pc, Bci(*target as u16));
            }
        }
    }
}
