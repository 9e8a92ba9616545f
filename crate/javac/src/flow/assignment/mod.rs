//! Definite assignment (JLS 16), final variables, and the rule that only effectively final variables are captured.

mod members;
mod state;
mod statements;

use std::mem;

use rustc_hash::FxHashMap;

use self::state::{Branches, State, Variable, Variables};
use super::Context;
use super::jumps::{Jumps, Target};
use crate::source::Span;
use crate::syntax::modifiers::Flags;
use crate::tree::visit::{Visitor, walk_expr, walk_lambda_body};
use crate::tree::{BinaryOp, Class, Expr, ExprKind, Field, FieldRef, LocalId, Name, Stmt, Type, UnaryOp};

/// Checks a top-level class. The errors about captured variables are returned, since they are reported last.
pub(super) fn check(context: &mut Context, class: &Class) -> Vec<(Span, String)> {
    let mut pass = Assignment {
        context,
        state: State::default(),
        jumps: Jumps::default(),
        locals: FxHashMap::default(),
        boundaries: Vec::new(),
        captures: Vec::new(),
        class: ClassState::default(),
        set_in_try: Variables::default(),
        is_second_pass: false,
    };
    pass.class(class);
    let changing = pass.captures.iter().filter(|(local, ..)| pass.locals[local].changes);
    let message = |local: &LocalId, boundary: &Boundary| {
        let user = match boundary {
            Boundary::Lambda => "a lambda expression",
            Boundary::Class => "an inner class",
            Boundary::Guard => "a guard",
            Boundary::Resource => {
                let name = &pass.context.locals[local.index()].name;
                return format!(
                    "variable {name} used as a try-with-resources resource neither final nor effectively final"
                );
            }
        };
        format!("local variables referenced from {user} must be final or effectively final")
    };
    changing.map(|(local, span, boundary)| (*span, message(local, boundary))).collect()
}

/// A construct that may use only those outer variables that never change.
#[derive(Copy, Clone, PartialEq, Eq)]
enum Boundary {
    Lambda,
    Class,
    Guard,
    Resource,
}

#[derive(Copy, Clone, PartialEq, Eq)]
enum Origin {
    /// Declared without a value.
    Blank,
    Initialized,
    Parameter,
    Resource,
    MultiCatch,
}

struct LocalFacts {
    origin: Origin,
    /// How many boundaries are around its declaration.
    depth: usize,
    /// Whether it is not effectively final.
    changes: bool,
}

/// The class whose code is being checked.
#[derive(Default)]
struct ClassState {
    name: Name,
    /// The blank final fields, and whether each is static.
    blank_finals: Vec<(Name, Span, bool)>,
    /// Whether the code may assign the static blank finals, or the others; `None` if neither.
    assigns_statics: Option<bool>,
    /// How many boundaries are around the class's members.
    depth: usize,
}

struct Assignment<'c, 'a, 'h> {
    context: &'c mut Context<'a, 'h>,
    state: State,
    jumps: Jumps<Branches>,
    locals: FxHashMap<LocalId, LocalFacts>,
    boundaries: Vec<Boundary>,
    captures: Vec<(LocalId, Span, Boundary)>,
    class: ClassState,
    /// What has been assigned since the innermost `try` began.
    set_in_try: Variables,
    /// Whether a loop is being walked again with what its back edge brings.
    is_second_pass: bool,
}

impl Assignment<'_, '_, '_> {
    fn declare_as(&mut self, local: LocalId, origin: Origin) {
        let facts = LocalFacts { origin, depth: self.boundaries.len(), changes: false };
        self.locals.entry(local).or_insert(facts);
    }

    fn name(&self, variable: Variable) -> Name {
        match variable {
            Variable::Local(local) => self.context.locals[local.index()].name.clone(),
            Variable::Field(index) => self.class.blank_finals[index].0.clone(),
        }
    }

    /// The blank final field that `x` or `this.x` names.
    fn blank_final(&self, receiver: Option<&Expr>, field: &FieldRef) -> Option<usize> {
        let is_own = |receiver: &Expr| matches!(&receiver.unparenthesized().kind, ExprKind::This(class) if *class == self.class.name);
        if !field.flags.has(Flags::FINAL) || field.owner != self.class.name || !receiver.is_none_or(is_own) {
            return None;
        }
        self.class.blank_finals.iter().position(|(name, ..)| *name == field.name)
    }

    fn require(&mut self, variable: Variable, span: Span) {
        if self.state.maybe_empty.contains(variable) {
            self.context.error(span, format!("variable {} might not have been initialized", self.name(variable)));
            self.state.maybe_empty.remove(variable);
        }
    }

    /// Notes a use of a local variable, and gives the boundary that the use is behind, if any.
    fn note_use(&mut self, local: LocalId, span: Span) -> Option<Boundary> {
        let depth = self.locals.get(&local)?.depth;
        let boundary = *self.boundaries.get(depth..)?.last()?;
        self.captures.push((local, span, boundary));
        Some(boundary)
    }

    /// Gives the variable a value, and tells whether it may have had one. That is an error if it is final.
    fn set(&mut self, variable: Variable, is_final: bool, span: Span) -> bool {
        let had_value = self.state.maybe_set.contains(variable);
        if had_value && is_final {
            let how =
                if self.is_second_pass { "might be assigned in loop" } else { "might already have been assigned" };
            self.context.error(span, format!("variable {} {how}", self.name(variable)));
        }
        self.state.maybe_empty.remove(variable);
        self.state.maybe_set.insert(variable);
        self.set_in_try.insert(variable);
        had_value
    }

    fn assign_local(&mut self, local: LocalId, span: Span, is_update: bool) {
        let declared = &self.context.locals[local.index()];
        let (name, is_final) = (&declared.name, declared.is_final);
        let boundary = self.note_use(local, span);
        let Some(origin) = self.locals.get(&local).map(|facts| facts.origin) else { return };
        let refusal = match origin {
            _ if boundary == Some(Boundary::Guard) => {
                Some(format!("cannot assign a value to {name}, as it is not declared inside the guard"))
            }
            Origin::Resource => Some(format!("auto-closeable resource {name} may not be assigned")),
            Origin::MultiCatch => Some(format!("multi-catch parameter {name} may not be assigned")),
            _ if !is_final || (origin == Origin::Blank && boundary.is_none()) => None,
            Origin::Parameter if boundary.is_none() => Some(format!("final parameter {name} may not be assigned")),
            _ => Some(format!("cannot assign a value to final variable {name}")),
        };
        if let Some(message) = refusal {
            return self.context.error(span, message);
        }

        let is_first = origin == Origin::Blank && !self.set(Variable::Local(local), is_final, span);
        if !is_final && (!is_first || is_update || boundary.is_some()) {
            self.locals.entry(local).and_modify(|facts| facts.changes = true);
        }
    }

    fn assign(&mut self, target: &Expr, is_update: bool) {
        match &target.kind {
            ExprKind::Local(local) => self.assign_local(*local, target.span, is_update),
            ExprKind::Field { receiver, field } if field.flags.has(Flags::FINAL) => {
                let is_static = field.flags.has(Flags::STATIC);
                let may_assign =
                    self.class.assigns_statics == Some(is_static) && self.boundaries.len() == self.class.depth;
                if let Some(index) = self.blank_final(receiver.as_deref(), field).filter(|_| may_assign) {
                    self.set(Variable::Field(index), true, target.span);
                } else {
                    let kind = if is_static { "static final" } else { "final" };
                    self.context.error(target.span, format!("cannot assign a value to {kind} variable {}", field.name));
                }
            }
            _ => {}
        }
    }

    /// Walks a boolean expression. The state afterwards is in the result alone.
    fn condition(&mut self, expr: &Expr) -> Branches {
        match &expr.kind {
            ExprKind::Paren(inner) => self.condition(inner),
            _ if expr.is_always(true) => Branches { when_true: mem::take(&mut self.state), ..Branches::default() },
            _ if expr.is_always(false) => Branches { when_false: mem::take(&mut self.state), ..Branches::default() },
            ExprKind::Unary { op: UnaryOp::Not, operand } => {
                let Branches { when_true, when_false } = self.condition(operand);
                Branches { when_true: when_false, when_false: when_true }
            }
            ExprKind::Binary { op: op @ (BinaryOp::And | BinaryOp::Or), left, right } => {
                let mut decided = self.condition(left);
                self.state =
                    mem::take(if *op == BinaryOp::And { &mut decided.when_true } else { &mut decided.when_false });
                decided.join(&self.condition(right));
                decided
            }
            ExprKind::Conditional { condition, then, otherwise } => {
                let chosen = self.condition(condition);
                self.state = chosen.when_true;
                let mut result = self.operand(then, &expr.ty);
                self.state = chosen.when_false;
                result.join(&self.operand(otherwise, &expr.ty));
                result
            }
            ExprKind::Switch(switch) => {
                let mark = self.jumps.mark();
                self.cases(switch, Target::Yield);
                let mut result = Branches::default();
                self.jumps.take(mark, &|target| *target == Target::Yield).iter().for_each(|jump| result.join(&jump.1));
                result
            }
            _ => {
                self.expr(expr);
                Branches::same(mem::take(&mut self.state))
            }
        }
    }

    /// Walks an expression that gives a value of type `ty`, as a condition if that is `boolean`.
    fn operand(&mut self, expr: &Expr, ty: &Type) -> Branches {
        if *ty == Type::Boolean {
            return self.condition(expr);
        }
        self.expr(expr);
        Branches::same(mem::take(&mut self.state))
    }

    /// Walks code that runs at another time, and so leaves the state as it was.
    fn behind(&mut self, boundary: Boundary, visit: &mut dyn FnMut(&mut Self)) {
        let (state, jumps, set_in_try) = (self.state.clone(), mem::take(&mut self.jumps), self.set_in_try.clone());
        self.boundaries.push(boundary);
        visit(self);
        self.boundaries.pop();
        (self.state, self.jumps, self.set_in_try) = (state, jumps, set_in_try);
    }
}

impl Visitor<'_> for Assignment<'_, '_, '_> {
    fn expr(&mut self, expr: &Expr) {
        match &expr.kind {
            ExprKind::Local(local) => {
                self.note_use(*local, expr.span);
                self.require(Variable::Local(*local), expr.span);
            }
            ExprKind::Field { receiver, field } => {
                walk_expr(self, expr);
                if let Some(index) = self.blank_final(receiver.as_deref(), field) {
                    self.require(Variable::Field(index), expr.span);
                }
            }
            ExprKind::Assign { op, target, value } => {
                let target = target.unparenthesized();
                if op.is_some() {
                    self.expr(target);
                } else {
                    walk_expr(self, target);
                }
                self.expr(value);
                self.assign(target, op.is_some());
            }
            ExprKind::Increment { target, .. } => {
                self.expr(target);
                self.assign(target.unparenthesized(), true);
            }
            ExprKind::Unary { op: UnaryOp::Not, .. }
            | ExprKind::Binary { op: BinaryOp::And | BinaryOp::Or, .. }
            | ExprKind::Conditional { .. }
            | ExprKind::Switch(_) => self.state = self.condition(expr).merged(),
            ExprKind::Lambda(lambda) => self.behind(Boundary::Lambda, &mut |this| {
                lambda.params.iter().for_each(|&param| this.declare_as(param, Origin::Parameter));
                walk_lambda_body(this, &lambda.body);
            }),
            _ => walk_expr(self, expr),
        }
    }

    fn stmt(&mut self, stmt: &Stmt) {
        self.statement(stmt);
    }

    fn class(&mut self, class: &Class) {
        let is_blank_final = |field: &&Field| field.flags.has(Flags::FINAL) && field.init.is_none();
        let fields = class.fields().filter(is_blank_final);
        let fields = fields.map(|field| (field.name.clone(), field.span, field.flags.has(Flags::STATIC)));
        let components = class.components().iter().map(|component| (component.name.clone(), component.span, false));
        let blank_finals = fields.chain(components).collect();
        let depth = self.boundaries.len() + 1;
        let inner = ClassState { name: class.name.clone(), blank_finals, assigns_statics: None, depth };
        let outer = mem::replace(&mut self.class, inner);
        self.behind(Boundary::Class, &mut |this| this.members(class));
        self.class = outer;
    }

    fn declare(&mut self, local: LocalId) {
        self.declare_as(local, Origin::Initialized);
    }
}
