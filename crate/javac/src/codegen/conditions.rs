//! Code for boolean expressions as jumps.

use bytecode::opcode::*;

use super::assembler::{Jumps, NEVER, opposite};
use super::expressions::family;
use super::method::Generator;
use crate::lower::ir::{BinaryOp, Expr, ExprKind, Pos, Stmt};
use crate::tree::{Constant, Type};

/// A condition whose last jump is not emitted yet, since its user chooses which outcome falls through.
pub struct Condition {
    /// The jump to take if it holds.
    pub opcode: u8,
    pub when_true: Jumps,
    pub when_false: Jumps,
}

impl Condition {
    fn new(opcode: u8) -> Condition {
        Condition { opcode, when_true: Jumps::default(), when_false: Jumps::default() }
    }

    pub fn negated(self) -> Condition {
        Condition { opcode: opposite(self.opcode), when_true: self.when_false, when_false: self.when_true }
    }

    fn is_always_true(&self) -> bool {
        self.opcode == GOTO && self.when_false.is_empty()
    }

    pub fn is_always_false(&self) -> bool {
        self.opcode == NEVER && self.when_true.is_empty()
    }
}

/// The jump that compares an `int` with zero, for an operator that compares.
fn comparison_opcode(op: BinaryOp) -> Option<u8> {
    use BinaryOp::*;
    [Eq, Ne, Lt, Ge, Gt, Le].iter().position(|&known| known == op).map(|at| IFEQ + at as u8)
}

impl<'g> Generator<'g, '_> {
    /// Falls through if the condition holds, and gives the jumps taken if it does not.
    pub fn unless(&mut self, condition: Condition) -> Jumps {
        let when_false = condition.when_false.and(self.asm.jump(opposite(condition.opcode)));
        self.asm.land(condition.when_true);
        when_false
    }

    pub fn condition(&mut self, expr: &'g Expr) -> Condition {
        match &expr.kind {
            ExprKind::Constant(value, classes) => {
                self.class.pool.mention(classes);
                Condition::new(if *value == Constant::Int(0) { NEVER } else { GOTO })
            }
            ExprKind::Not(operand) => self.condition(operand).negated(),
            ExprKind::Binary(BinaryOp::And, left, right) => {
                let left = self.condition(left);
                self.both(left, right, false)
            }
            ExprKind::Binary(BinaryOp::Or, left, right) => {
                let left = self.condition(left).negated();
                self.both(left, right, true).negated()
            }
            ExprKind::Binary(op, left, right) if let Some(opcode) = comparison_opcode(*op) => {
                Condition::new(self.comparison(opcode, left, right))
            }
            ExprKind::Conditional(parts) => self.conditional(&parts[0].0, &parts[1].0, &parts[2].0),
            ExprKind::Let(stmts, value, true) => {
                let scope = self.begin_let(stmts);
                let mut result = self.condition(value);
                self.asm.end_scope(scope);
                result.when_true.leave_scope(scope);
                result.when_false.leave_scope(scope);
                result
            }
            ExprKind::Switch(switch) => self.switch_expression(switch, &expr.ty, true),
            _ => {
                self.value(expr);
                Condition::new(IFNE)
            }
        }
    }

    /// Runs the statements before a value, and gives the scope to end after it.
    pub fn begin_let(&mut self, stmts: &'g [Stmt]) -> usize {
        self.asm.land_arriving();
        let scope = self.asm.next_slot();
        self.statements(stmts);
        scope
    }

    /// `left && right`, or `left && !right`.
    fn both(&mut self, left: Condition, right: &'g Expr, negates_right: bool) -> Condition {
        if left.is_always_false() {
            return left;
        }
        let when_false = self.unless(left);
        let right = self.condition(right);
        let mut result = if negates_right { right.negated() } else { right };
        result.when_false.add(when_false);
        result
    }

    /// Pushes the operands, and gives the jump that tests them.
    fn comparison(&mut self, with_zero: u8, left: &'g Expr, right: &'g Expr) -> u8 {
        self.value(left);
        let relation = with_zero - IFEQ;
        // A NaN must make each of these false, so it counts as the greater for `<` and `<=`.
        let nan_is_greater = u8::from(matches!(with_zero, IFLT | IFLE));
        let compare = match left.ty {
            Type::Long => LCMP,
            Type::Float => FCMPL + nan_is_greater,
            Type::Double => DCMPL + nan_is_greater,
            _ if right.as_int() == Some(0) => return with_zero,
            _ if matches!(right.kind, ExprKind::Null) => return IFNULL + relation,
            _ => {
                self.value(right);
                return relation + if family(&left.ty) == 0 { IF_ICMPEQ } else { IF_ACMPEQ };
            }
        };
        self.finish_binary(right, compare, &Type::Int);
        with_zero
    }

    fn conditional(&mut self, test: &'g Expr, then: &'g Expr, otherwise: &'g Expr) -> Condition {
        let test = self.condition(test);
        if test.is_always_true() || test.is_always_false() {
            let chosen = if test.is_always_true() { then } else { otherwise };
            self.asm.land(test.when_true.and(test.when_false));
            return self.condition(chosen);
        }
        let to_otherwise = self.unless(test);
        let first = self.condition(then);
        let when_false = self.unless(first);
        let when_true = self.asm.jump(GOTO);
        self.asm.land(to_otherwise);
        let mut result = self.condition(otherwise);
        result.when_true.add(when_true);
        result.when_false.add(when_false);
        result
    }

    /// Calls `arm` for each outcome that the test can have, and joins the paths.
    pub fn choose(&mut self, test: Condition, arm: &mut dyn FnMut(&mut Self, bool)) {
        let can_hold = !test.is_always_false();
        let to_otherwise = self.unless(test);
        let mut to_end = Jumps::default();
        if can_hold {
            arm(self, true);
            to_end = self.asm.jump(GOTO);
        }
        if !to_otherwise.is_empty() {
            self.asm.land(to_otherwise);
            arm(self, false);
        }
        self.asm.land(to_end);
    }

    /// Pushes 1 or 0.
    pub fn condition_value(&mut self, expr: &'g Expr) {
        let test = self.condition(expr);
        self.choose(test, &mut |this, holds| this.constant(&Constant::Int(holds.into())));
    }

    pub fn conditional_value(&mut self, [test, then, otherwise]: &'g [(Expr, Pos); 3], ty: &Type) {
        self.asm.line(test.1);
        let test = self.condition(&test.0);
        self.choose(test, &mut |this, holds| {
            let (value, pos) = if holds { then } else { otherwise };
            this.asm.line(*pos);
            this.value(value);
            this.asm.widen_top(ty);
        });
    }
}
