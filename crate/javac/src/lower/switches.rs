//! Switches. Those that Java 17 has become switches on an `int`; those with patterns or `null` test each label in turn.

use bytecode::opcode::INVOKESTATIC;
use rustc_hash::FxHashMap;

use super::Lowering;
use super::ir::{Block, Expr, ExprKind, Member, Pos, Selection, Stmt, StmtKind, Switch};
use super::patterns::{joined, throw_match_exception};
use super::statements::TargetKind;
use crate::source::Span;
use crate::tree::{self, BinaryOp, Case, Constant, Label, LocalId, Type};

fn string_equals(left: Expr, right: Expr, pos: Pos) -> Expr {
    let equals = Member::method("java/lang/String", "equals", "(Ljava/lang/Object;)Z");
    Expr::invoke_virtual(equals, vec![left, right], Type::Boolean, pos)
}

/// Each label with the index of its case, counted from `first`.
fn numbered_labels(cases: &[Case], first: usize) -> impl Iterator<Item = (&Label, usize)> {
    cases.iter().zip(first..).flat_map(|(case, index)| case.labels.iter().map(move |label| (label, index)))
}

fn constant_of(label: &Label) -> Option<&Constant> {
    if let Label::Value(value) = label { value.constant() } else { None }
}

impl Lowering<'_> {
    pub(super) fn switch_statement(&mut self, switch: &tree::Switch, span: Span) -> Stmt {
        let (mut stmts, switch) = self.switch(switch, TargetKind::Switch, span);
        let stmt = StmtKind::Switch(Box::new(switch)).at(Pos::of(span));
        if stmts.is_empty() {
            return stmt;
        }
        stmts.push(stmt);
        Block { stmts, start: Pos::of(span), end: Pos::end_of(span) }.statement()
    }

    pub(super) fn switch_expression(&mut self, switch: &tree::Switch, ty: &Type, span: Span) -> Expr {
        let (stmts, switch) = self.switch(switch, TargetKind::SwitchExpression(ty.clone()), span);
        ExprKind::Switch(Box::new(switch)).typed(ty.clone(), Pos::of(span)).after(stmts, true)
    }

    /// The lowered switch, and the statements that must come before it.
    fn switch(&mut self, switch: &tree::Switch, kind: TargetKind, span: Span) -> (Vec<Stmt>, Switch) {
        let (pos, handlers) = (Pos::of(span), self.nest.handlers);
        let is_enum = self.classes.is_enum(&switch.selector.ty);
        let (is_enhanced, is_statement) = (switch.is_enhanced(is_enum), matches!(kind, TargetKind::Switch));
        let is_number = !is_enhanced && switch.selector.ty.unboxed().is_primitive();
        let selector = self.value_as(&switch.selector, if is_number { &Type::Int } else { &switch.selector.ty });

        // An exhaustive switch can still meet a class that changed after it was compiled.
        let mut cases = Vec::new();
        if !switch.has_default() && is_enhanced {
            cases.push(vec![throw_match_exception(Expr::null(), Expr::null(), pos)]);
        } else if !switch.has_default() && !is_statement {
            let error = Expr::new_object("java/lang/IncompatibleClassChangeError", "()V", Vec::new(), pos);
            cases.push(vec![StmtKind::Throw(error).at(pos)]);
        }
        let labels: Vec<_> = numbered_labels(&switch.cases, cases.len()).collect();
        let written_default = labels.iter().find(|(label, _)| matches!(label, Label::Default(_)));
        let default = written_default.map(|&(_, case)| case).or((!cases.is_empty()).then_some(0));

        let (mut stmts, mut tests) = (Vec::new(), Vec::new());
        let (subject, selector) = match is_enhanced {
            true => (Some(self.subject(switch, selector, pos, &mut stmts)), None),
            false => (None, Some(selector)),
        };
        let target = self.begin_target(kind);
        for case in &switch.cases {
            if let Some(test) = subject.and_then(|subject| self.case_test(subject, case, &mut stmts)) {
                tests.push((test, Pos::of(case.span), cases.len()));
            }
            let mut body = self.statements(&case.body);
            if case.is_rule && is_statement {
                body.push(StmtKind::Break(target).at(body.last().map_or(Pos::NONE, Stmt::end)));
            }
            cases.push(body);
        }
        self.end_target();

        let selection = match selector {
            None => {
                // `case null` goes first, since a pattern for the selector's own type is no test at all.
                let null_case = labels.iter().find(|(label, _)| label.is_null()).map(|&(_, case)| case);
                tests.sort_by_key(|&(.., case)| Some(case) != null_case);
                Selection::Tests(tests)
            }
            Some(selector) if is_enum => self.select_enum(selector, &switch.selector.ty, &labels, pos),
            Some(selector) if !is_number => self.select_string(selector, &labels, span, &mut stmts),
            Some(selector) => {
                let key = |&(label, case)| {
                    if let Some(&Constant::Int(key)) = constant_of(label) { Some((key, case)) } else { None }
                };
                Selection::Keys(selector, labels.iter().filter_map(key).collect())
            }
        };
        let has_handlers = self.nest.handlers != handlers;
        (stmts, Switch { target, selection, cases, default, has_handlers, end: Pos::end_of(span) })
    }

    /// Selects through a table that maps ordinals to case numbers, so that the enum can be reordered later.
    fn select_enum(&mut self, selector: Expr, ty: &Type, labels: &[(&Label, usize)], pos: Pos) -> Selection {
        let ordinal =
            Expr::invoke_virtual(Member::method(&ty.pool_name(), "ordinal", "()I"), vec![selector], Type::Int, pos);
        let (table, map) = self.switch_map(ty, pos);
        let keys =
            labels.iter().filter_map(|&(label, case)| Some((map.number(label.enum_constant()?), case))).collect();
        Selection::Keys(table.index(ordinal, pos), keys)
    }

    /// Selects by the position of the label, which a switch on the hash code finds first.
    fn select_string(
        &mut self,
        selector: Expr,
        labels: &[(&Label, usize)],
        span: Span,
        stmts: &mut Vec<Stmt>,
    ) -> Selection {
        let pos = Pos::of(span);
        let text = self.save(selector, pos, stmts);
        let position = self.save(Expr::int(-1), pos, stmts);
        let (mut keys, mut hashes, mut tests) = (Vec::new(), FxHashMap::default(), Vec::<Option<Stmt>>::new());
        for (&(label, case), number) in labels.iter().zip(0..) {
            let Some(constant @ Constant::String(units)) = constant_of(label) else { continue };
            keys.push((number, case));
            let hash = units.iter().fold(0i32, |hash, &unit| hash.wrapping_mul(31).wrapping_add(unit.into()));
            let index = *hashes.entry(hash).or_insert(tests.len());
            tests.resize(hashes.len(), None);
            let equals = string_equals(self.own(text), Expr::constant(constant.clone(), Type::string()), pos);
            let found = self.own(position).assign(Expr::int(number)).statement(pos);
            tests[index] = Some(StmtKind::If(equals, Box::new(found), tests[index].take().map(Box::new)).at(pos));
        }
        let target = self.new_target();
        let hash = Expr::invoke_virtual(
            Member::method("java/lang/String", "hashCode", "()I"),
            vec![self.own(text)],
            Type::Int,
            pos,
        );
        let cases = tests.into_iter().flatten().map(|test| vec![test, StmtKind::Break(target).at(pos)]).collect();
        let selection = Selection::Keys(hash, hashes.into_iter().collect());
        let by_hash = Switch { target, selection, cases, default: None, has_handlers: false, end: Pos::NONE };
        stmts.push(StmtKind::Switch(Box::new(by_hash)).at(pos));
        Selection::Keys(self.own(position), keys)
    }

    /// The variable that the labels are tested against.
    fn subject(&mut self, switch: &tree::Switch, selector: Expr, pos: Pos, stmts: &mut Vec<Stmt>) -> LocalId {
        let ty = Some(switch.selector.ty.boxed()).filter(|ty| *ty != Type::Null).unwrap_or_else(Type::object);
        let selector = self.convert(selector, &switch.selector.ty, &ty, pos).widened(&ty);
        let subject = self.save(selector, pos, stmts);
        if !switch.labels().any(Label::is_null) {
            let method =
                Member::method("java/util/Objects", "requireNonNull", "(Ljava/lang/Object;)Ljava/lang/Object;");
            stmts.push(Expr::invoke(INVOKESTATIC, method, vec![self.own(subject)], Type::object(), pos).statement(pos));
        }
        subject
    }

    /// The condition for choosing the case, unless it has only `default`. Its variables are declared in `stmts`.
    fn case_test(&mut self, subject: LocalId, case: &Case, stmts: &mut Vec<Stmt>) -> Option<Expr> {
        let outer = self.frame().bindings.replace(Vec::new());
        let labels: Vec<_> = case.labels.iter().filter_map(|label| self.label_test(subject, label)).collect();
        let mut test = joined(BinaryOp::Or, labels);
        if let Some(guard) = &case.guard {
            test = test.map(|test| test.test(BinaryOp::And, self.value_as(guard, &Type::Boolean)));
        }
        let bindings = std::mem::replace(&mut self.frame().bindings, outer).unwrap_or_default();
        stmts.extend(bindings.into_iter().map(|local| StmtKind::Declare(local, None).at(Pos::NONE)));
        test
    }

    fn label_test(&mut self, subject: LocalId, label: &Label) -> Option<Expr> {
        let (value, pos) = (self.own(subject), Pos::of(label.span()));
        Some(match label {
            Label::Default(_) => return None,
            Label::Pattern(pattern) => self.matches(subject, pattern, true, pos),
            Label::Value(expected) => match expected.constant() {
                Some(Constant::String(_)) => string_equals(self.value(expected), value, pos),
                Some(_) => {
                    let (is_present, ty) = (value.clone().test(BinaryOp::Ne, Expr::null()), value.ty.clone());
                    let number = self.convert(value, &ty, &Type::Int, pos);
                    is_present.test(BinaryOp::And, number.test(BinaryOp::Eq, self.value_as(expected, &Type::Int)))
                }
                None => value.test(BinaryOp::Eq, self.value(expected)),
            },
        })
    }
}
