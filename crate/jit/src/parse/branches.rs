//! Conditional branches and switches. A way that the profile never saw becomes a deopt.

use bytecode::{Bci, Condition};
use deopt::{Action, Reason};

use super::path::Path;
use super::{Activation, Step, Stop};
use crate::ir::fold::Test;
use crate::ir::{Block, Cond, Node, Op, Trap, Value};

pub fn cond_of(condition: Condition) -> Cond {
    [Cond::EQ, Cond::NE, Cond::LT, Cond::GE, Cond::GT, Cond::LE][condition as usize]
}

fn never_seen(why: &'static str) -> Trap {
    Trap::new(Reason::UnreachedCode, Action::InvalidateReprofile, why)
}

impl Activation<'_, '_, '_> {
    fn trusts_profile(&self) -> bool {
        let unit = &self.parser.unit;
        unit.request.speculate
            && unit.request.profile.executions(self.method.id, self.bci) > 0
            && !unit.has_failed(self.position(), Reason::UnreachedCode, 0)
    }

    pub(super) fn branch(&mut self, test: Test, target: Bci) -> Step {
        let test = test.canonical(self.graph());
        let next = self.next_bci;
        let counts = self.parser.unit.request.profile.branch(self.method.id, self.bci);
        let mut outcome = self.decide(test);
        // Work-items are profiled one by one, so the profile never shows one of them losing a race.
        let is_race = self.graph()[test.a].op.synchronizes();
        if outcome.is_none() && !is_race && self.trusts_profile() && counts.taken.min(counts.not_taken) == 0 {
            outcome = Some(counts.taken > 0);
            self.guard(test.when(counts.taken > 0), never_seen("a branch went a way that the profile never saw"))?;
        }
        if let Some(is_taken) = outcome {
            return self.goto(if is_taken { target } else { next });
        }

        let taken = self.split(test.when(false));
        let step = self.goto(next);
        self.finish(step);
        self.path = taken;
        self.learn(test);
        self.goto(target)
    }

    /// Goes on where a canonical `test` holds, and gives the path on which it does not.
    pub(super) fn split(&mut self, test: Test) -> Path {
        let branch = Node::effect(Op::Branch(test.cond), &[test.a, test.b], self.position());
        let arms = self.fan_out(branch, 2);
        let other = Path { block: arms[1], ..self.path.clone() };
        self.path.block = arms[0];
        self.learn(test);
        other
    }

    fn fan_out(&mut self, terminator: Node, count: usize) -> Vec<Block> {
        let graph = &mut self.parser.unit.graph;
        let arms: Vec<Block> = (0..count).map(|_| graph.new_block()).collect();
        graph.terminate(self.path.block, terminator, &arms);
        arms
    }

    pub(super) fn switch(&mut self, key: Value, cases: &[(i32, Bci)], default: Bci) -> Step {
        if let Some(key) = self.graph().as_constant(key) {
            return self.goto(cases.iter().find(|case| i64::from(case.0) == key).map_or(default, |case| case.1));
        }
        let cases = || cases.iter().filter(|case| case.1 != default);
        let mut targets: Vec<Bci> = cases().map(|case| case.1).collect();
        targets.sort_unstable();
        targets.dedup();
        let table = cases().map(|&(key, target)| (key, targets.partition_point(|&other| other < target))).collect();
        targets.push(default);
        if targets.len() == 1 {
            return self.goto(default);
        }

        let switch = Node::effect(Op::Switch(self.graph().switches.push(table)), &[key], self.position());
        let arms = self.fan_out(switch, targets.len());
        let (path, bci, stack, trusted) =
            (self.path.clone(), self.bci, self.stack_before.clone(), self.trusts_profile());
        for (block, target) in arms.into_iter().zip(targets) {
            self.path = Path { block, ..path.clone() };
            (self.bci, self.stack_before) = (bci, stack.clone());
            let is_cold = trusted && self.parser.unit.request.profile.switch_target(self.method.id, bci, target) == 0;
            let step = if is_cold {
                Err(never_seen("a switch took an arm that the profile never saw").into())
            } else {
                self.goto(target)
            };
            self.finish(step);
        }
        Err(Stop::Ended)
    }
}
