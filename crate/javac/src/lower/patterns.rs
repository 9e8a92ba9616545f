//! Patterns, as conditions that assign their variables on the way to `true`.

use super::Lowering;
use super::captures::FrameKind;
use super::ir::{Block, Catch, Expr, ExprKind, Member, Pos, Stmt, StmtKind};
use crate::tree::{self, BinaryOp, ComponentPattern, LocalId, Pattern, PatternKind, Type};

/// Throws a `MatchException` with this message and cause.
pub fn throw_match_exception(message: Expr, cause: Expr, pos: Pos) -> Stmt {
    let descriptor = "(Ljava/lang/String;Ljava/lang/Throwable;)V";
    StmtKind::Throw(Expr::new_object("java/lang/MatchException", descriptor, vec![message, cause], pos)).at(pos)
}

/// The tests joined by `&&` or `||`, as a balanced tree so that many of them are not deep.
pub fn joined(op: BinaryOp, mut tests: Vec<Expr>) -> Option<Expr> {
    if tests.len() < 2 {
        return tests.pop();
    }
    let second_half = tests.split_off(tests.len() / 2);
    Some(joined(op, tests)?.test(op, joined(op, second_half)?))
}

impl Lowering<'_> {
    /// Lowers an expression, and declares its pattern variables around it unless something further out will.
    pub(super) fn expression_with_bindings(&mut self, lower: &mut dyn FnMut(&mut Self) -> Expr) -> Expr {
        if self.frame().bindings.is_some() {
            return lower(self);
        }
        self.frame().bindings = Some(Vec::new());
        let value = lower(self);
        let bindings = self.frame().bindings.take().unwrap_or_default();
        let declarations =
            bindings.into_iter().rev().map(|local| StmtKind::Declare(local, None).at(value.pos)).collect();
        value.after(declarations, false)
    }

    pub(super) fn declare_binding(&mut self, local: LocalId) {
        self.declare(local);
        self.frame().bindings.get_or_insert_default().push(local);
    }

    pub(super) fn instance_of(&mut self, operand: &tree::Expr, pattern: &Pattern, pos: Pos) -> Expr {
        let value = self.value(operand);
        if matches!(pattern.kind, PatternKind::Binding(None)) {
            return ExprKind::InstanceOf(Box::new(value), pattern.ty.clone()).typed(Type::Boolean, pos);
        }
        let mut stmts = Vec::new();
        let subject = match (&operand.kind, &value.kind) {
            (tree::ExprKind::Local(_), &ExprKind::Local(local)) => local,
            _ => {
                let value = self.narrow(value, &operand.ty, pos);
                let value = if value.ty == Type::Null { self.cast_value(value, &Type::object(), pos) } else { value };
                let local = self.save(value, pos, &mut stmts);
                // javac hides this variable, except in a lambda.
                if matches!(pattern.kind, PatternKind::Binding(_)) && self.frame().kind == FrameKind::Lambda {
                    self.locals[local.index()].name = format!("patt{}$temp", self.characters_before(pos)).into();
                }
                local
            }
        };
        Expr { pos, ..self.matches(subject, pattern, false, pos).after(stmts, true) }
    }

    /// The position as javac would count it in the file without a byte order mark or carriage returns.
    fn characters_before(&mut self, pos: Pos) -> usize {
        let (text, (from, before), to) = (self.nest.text, self.nest.counted, pos.0 as usize);
        let between = text.get(from.min(to)..from.max(to)).unwrap_or_default();
        let distance = between.encode_utf16().filter(|&unit| unit != 0xfeff && unit != u16::from(b'\r')).count();
        self.nest.counted = (to, if to < from { before - distance } else { before + distance });
        self.nest.counted.1
    }

    /// Tests a variable against a pattern. If `takes_null`, a type pattern that covers the variable's type is no test.
    pub(super) fn matches(&mut self, subject: LocalId, pattern: &Pattern, takes_null: bool, pos: Pos) -> Expr {
        let value = self.own(subject);
        let covers_type = self.classes.is_subtype(&value.ty, &pattern.ty);
        let at = Pos::of(pattern.span);
        let narrowed = self.narrow(value.clone(), &pattern.ty, at);
        let rest = match &pattern.kind {
            PatternKind::Binding(binding) => {
                let bind = binding.map(|local| {
                    self.declare_binding(local);
                    self.own(local).assign(narrowed).statement(at)
                });
                let bound = Expr::boolean(true).after(bind.into_iter().collect(), true);
                if takes_null && covers_type {
                    return bound;
                }
                bound
            }
            PatternKind::Record(components) => {
                let mut stmts = Vec::new();
                let record = self.save(narrowed, at, &mut stmts);
                let tests: Vec<_> =
                    components.iter().map(|component| self.component_matches(record, component)).collect();
                joined(BinaryOp::And, tests).unwrap_or(Expr::boolean(true)).after(stmts, true)
            }
        };
        ExprKind::InstanceOf(Box::new(value), pattern.ty.clone()).typed(Type::Boolean, pos).test(BinaryOp::And, rest)
    }

    fn component_matches(&mut self, record: LocalId, component: &ComponentPattern) -> Expr {
        let (record, pos) = (self.own(record), Pos::of(component.pattern.span));
        let accessor =
            Member::method(&record.ty.pool_name(), &component.name, &format!("(){}", component.declared.descriptor()));
        let read = Expr::invoke_virtual(accessor, vec![record], component.declared.clone(), pos);

        // What an accessor throws is wrapped (JLS 14.30.2).
        let cause = self.temporary(Type::class("java/lang/Throwable"));
        let to_string = Member::method("java/lang/Throwable", "toString", "()Ljava/lang/String;");
        let message = Expr::invoke_virtual(to_string, vec![self.own(cause)], Type::string(), pos);
        let body = Block::implicit(vec![throw_match_exception(message, self.own(cause), pos)], pos);
        let catch = Catch { local: cause, types: vec!["java/lang/Throwable".into()], body, pos };
        let read = ExprKind::Guarded(Box::new(read), Box::new(catch)).typed(component.declared.clone(), pos);

        let (read, mut stmts) = (self.narrow(read, &component.ty, pos), Vec::new());
        let value = self.save(read, pos, &mut stmts);
        self.matches(value, &component.pattern, true, pos).after(stmts, true)
    }
}
