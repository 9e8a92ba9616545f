//! Switch statements and expressions (JLS 14.11, 15.28).

use super::Typed;
use super::completion::fill_holes;
use super::pattern::Declared;
use super::poly::Arg;
use crate::flow;
use crate::sema::Sema;
use crate::sema::scope::{Entry, Env};
use crate::sema::symbols::{Class, STRING};
use crate::sema::types::Ty;
use crate::source::Span;
use crate::syntax::ast::{self, CaseLabel, ExprKind as Written, Prim};
use crate::syntax::modifiers::Flags;
use crate::tree::{Case, Expr, ExprKind, Label, Name, Pattern, Switch};

pub struct SwitchExpression<'a> {
    switch: Switch,
    are_labels_sound: bool,
    pub results: Vec<Arg<'a>>,
    pub span: Span,
}

/// What the labels of a switch have shown so far.
#[derive(Default)]
struct Seen<'a> {
    has_bad_label: bool,
    /// The generic types that patterns are matched against, each once.
    matched: Vec<Ty<'a>>,
}

impl<'a> Sema<'a> {
    pub(super) fn switch_expression(&self, switch: ast::Switch<'a>, span: Span, env: Env<'a>) -> Arg<'a> {
        let ((switch, are_labels_sound), results) =
            self.collect_results(|| self.switch(switch, Entry::SwitchExpression, env));
        if results.is_empty() {
            let lacking = if switch.cases.is_empty() { "case clauses" } else { "result expressions" };
            return Arg::Standalone(self.reject(env, span, format!("switch expression does not have any {lacking}")));
        }
        Arg::Switch(Box::new(SwitchExpression { switch, are_labels_sound, results, span }))
    }

    pub(super) fn finish_switch(
        &self,
        expression: SwitchExpression<'a>,
        target: Option<Ty<'a>>,
        env: Env<'a>,
    ) -> Typed<'a> {
        let SwitchExpression { mut switch, are_labels_sound, results, span } = expression;
        if are_labels_sound {
            self.check_labels(&switch, env);
        }
        let values: Vec<_> =
            results.into_iter().map(|value| self.non_void(self.finish(value, target, env), env)).collect();
        let ty = target.map_or_else(|| self.common_type(&values), |target| self.settle(target, env, span));
        let mut values = values.into_iter().map(|value| value.expr);
        switch.cases.iter_mut().for_each(|case| fill_holes(&mut case.body, true, &mut values));
        self.typed(ExprKind::Switch(Box::new(switch)), ty, span)
    }

    pub(super) fn switch_statement(&self, switch: ast::Switch<'a>, env: Env<'a>) -> Switch {
        let (switch, are_labels_sound) = self.switch(switch, Entry::Switch, env);
        if are_labels_sound {
            self.check_labels(&switch, env);
        }
        switch
    }

    /// Reports labels that are repeated or dominated.
    fn check_labels(&self, switch: &Switch, env: Env<'a>) {
        flow::label_errors(switch, &mut { self })
            .into_iter()
            .for_each(|(span, message)| self.error(env, span, message));
    }

    /// `kind` is the scope's entry for a statement or for an expression. Also gives whether each label alone is valid.
    fn switch(&self, switch: ast::Switch<'a>, kind: Entry<'a>, env: Env<'a>) -> (Switch, bool) {
        let selector = self.non_void(self.expr(switch.selector, env), env);
        let mut ty = if let Ty::Var(_) = selector.ty { self.project_upward(selector.ty) } else { selector.ty };
        if matches!(ty, Ty::Prim(Prim::Boolean | Prim::Long | Prim::Float | Prim::Double) | Ty::Null) {
            ty = self.reject(env, selector.expr.span, format!("selector type {} is not allowed", self.show(ty))).ty;
        }
        if let Some(odd) = switch.cases.iter().find(|case| case.is_arrow != switch.cases[0].is_arrow) {
            self.error(env, odd.span, "different case kinds used in the switch");
        }
        let mut env = self.enter(env, kind);
        let mut seen = Seen::default();
        let cases = switch.cases.iter().map(|case| self.case(case, ty, &mut seen, &mut env)).collect();
        let mut impossible = Vec::new();
        for &ty in &seen.matched {
            self.member_sources(ty).into_iter().for_each(|class| self.find_impossible(ty, class, &mut impossible));
        }
        (Switch { selector: selector.expr, cases, impossible }, !seen.has_bad_label && !ty.is_error())
    }

    /// Collects the permitted subclasses of `class` that the type arguments of `ty` rule out.
    fn find_impossible(&self, ty: Ty<'a>, class: &'a Class<'a>, found: &mut Vec<Name>) {
        let Some(_level) = self.descend() else { return };
        for &subclass in self.permitted(class).iter().filter(|subclass| !self.is_subclass(class, subclass)) {
            if self.narrow_to(ty, subclass).is_some_and(|narrowed| self.is_castable(ty, narrowed)) {
                self.find_impossible(ty, subclass, found);
            } else {
                found.push(self.name(subclass.name));
            }
        }
    }

    /// What the case declares stays in `env` for the cases after it, but the variables of its patterns do not.
    fn case(&self, case: &'a ast::Case<'a>, selector: Ty<'a>, seen: &mut Seen<'a>, env: &mut Env<'a>) -> Case {
        let errors_before = self.errors.borrow().len();
        let mut declared = Declared::new(env);
        let mut labels = Vec::new();
        for label in case.labels {
            labels.push(match *label {
                CaseLabel::Default(span) => Label::Default(span),
                CaseLabel::Constant(value) => Label::Value(self.case_value(value, selector, env)),
                CaseLabel::Pattern(pattern) => {
                    let pattern = self.pattern(pattern, selector, pattern.span(), &mut declared);
                    if selector.is_primitive() {
                        self.error(
                            env,
                            pattern.span,
                            format!("selector type {} is not allowed with patterns", self.show(selector)),
                        );
                    }
                    Label::Pattern(pattern)
                }
            });
        }
        self.check_label_list(&labels, case.guard, env);
        seen.has_bad_label |= self.errors.borrow().len() > errors_before;
        for &ty in declared.matched.iter().filter(|ty| !ty.args().is_empty()) {
            if !seen.matched.iter().any(|&known| self.is_identical(known, ty)) {
                seen.matched.push(ty);
            }
        }
        let mut start = declared.env;
        let guard = case.guard.map(|guard| {
            let guard = self.check(guard, Ty::BOOLEAN, start);
            if guard.expr.is_always(false) {
                self.error(env, guard.expr.span, "this case label has a guard that is always false");
            }
            start = self.with_bindings(start, guard.bindings().when_true);
            guard.expr
        });
        let mut inner = start;
        let body = self.stmts(case.body, &mut inner);
        *env = self.carry_over(inner, start, env);
        Case { labels, guard, is_rule: case.is_arrow, body, span: case.span }
    }

    /// Reports labels that may not share a case.
    fn check_label_list(&self, labels: &[Label], guard: Option<&ast::Expr>, env: Env<'a>) {
        let is_pattern = |label: &Label| matches!(label, Label::Pattern(_));
        let is_unnamed = |pattern: &Pattern| {
            let mut count = 0;
            pattern.for_each_binding(&mut |_| count += 1);
            count == 0
        };
        let is_allowed = match labels {
            [_] => true,
            [first, Label::Default(_)] => first.is_null(),
            _ if labels.iter().any(is_pattern) => {
                labels.iter().all(|label| matches!(label, Label::Pattern(pattern) if is_unnamed(pattern)))
            }
            _ => labels.iter().all(|label| matches!(label, Label::Value(_)) && !label.is_null()),
        };
        if let Some(second) = labels.get(1).filter(|_| !is_allowed) {
            self.error(env, second.span(), "invalid case label combination");
        }
        if let Some(guard) = guard.filter(|_| !labels.iter().all(is_pattern)) {
            self.error(env, guard.span, "guards are only allowed for case with a pattern");
        }
    }

    fn case_value(&self, value: &'a ast::Expr<'a>, selector: Ty<'a>, env: Env<'a>) -> Expr {
        let span = value.span;
        let enum_class = self.skip_variables(selector).class().filter(|class| self.has_flag(class, Flags::ENUM));
        if let (Written::Name(name), Some(class)) = (value.kind, enum_class) {
            let Some(constant) = self.members(class).field(name.name).filter(|field| field.flags.has(Flags::ENUM))
            else {
                if !self.report_lacking_member(selector, name, None, env) {
                    let (symbol, hint) =
                        (format!("variable {}", name.name), self.member_hint(selector, name.name, false));
                    self.report_not_found(&symbol, &self.show_kind_and_class(class), &hint, env, span);
                }
                return self.broken(span).expr;
            };
            return self.field(None, Ty::Class(class, &[]), constant, false, span, env).expr;
        }
        if selector.is_error() {
            return self.broken(span).expr;
        }
        let typed = self.expr(value, env);
        let takes_constants = self.skip_variables(selector).is_class(STRING)
            || self.unboxed(selector).is_some_and(|prim| (Prim::Byte..=Prim::Int).contains(&prim));
        let is_enum_constant =
            matches!(&typed.expr.kind, ExprKind::Field { field, .. } if field.flags.has(Flags::ENUM));
        let message = match typed.ty {
            Ty::Error => return typed.expr,
            _ if typed.ty == Ty::Null || is_enum_constant || takes_constants => {
                let is_constant = typed.ty == Ty::Null || is_enum_constant || typed.expr.constant().is_some();
                let arg = Arg::Standalone(typed);
                let target = self.impose(&arg, self.erasure(selector), env);
                let typed = self.finish(arg, Some(target), env);
                match (is_constant, selector.is_class(STRING)) {
                    (true, _) => return typed.expr,
                    (false, true) => "constant string expression required".into(),
                    (false, false) => "constant expression required".into(),
                }
            }
            ty if typed.expr.constant().is_some() => {
                format!(
                    "constant label of type {} is not assignment compatible with switch selector type {}",
                    self.show(ty),
                    self.show(selector)
                )
            }
            _ => "pattern or enum constant required".into(),
        };
        self.reject(env, span, message).expr
    }
}
