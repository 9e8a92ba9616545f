//! Definite assignment (JLS 16), final variables, and the rule that only effectively final variables are captured.

mod state;
mod statements;

use std::mem;

use rustc_hash::FxHashMap;

use self::state::{Branches, State, Variable, Variables};
use super::Context;
use super::jumps::{Jumps, Target};
use crate::source::Span;
use crate::syntax::modifiers::Flags;
use crate::tree::visit::{Visitor, walk_expr, walk_lambda_body, walk_optional, walk_stmts};
use crate::tree::{
    BinaryOp, Class, Expr, ExprKind, Field, FieldRef, LocalId, Member, Method, Name, Stmt, Type, UnaryOp,
};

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

    fn blank_finals(&self, statics: bool) -> Vec<Variable> {
        let fields = self.class.blank_finals.iter().enumerate();
        fields.filter(|(_, field)| field.2 == statics).map(|(index, _)| Variable::Field(index)).collect()
    }

    /// Starts on the code that must assign the static blank finals, or the others.
    fn begin_initialization(&mut self, outside: &State, statics: bool) {
        self.state = outside.clone();
        self.class.assigns_statics = Some(statics);
        self.blank_finals(statics).into_iter().for_each(|field| self.state.maybe_empty.insert(field));
    }

    fn initializers(&mut self, class: &Class, statics: bool) {
        for member in &class.members {
            match member {
                Member::Field(field) if (field.flags.has(Flags::STATIC)) == statics => {
                    walk_optional(self, field.init.as_ref());
                }
                Member::Initializer { is_static, body } if *is_static == statics => walk_stmts(self, &body.stmts),
                _ => {}
            }
        }
    }

    /// Reports, at their declarations, the blank finals that initialisers alone had to assign and did not.
    fn require_at_declarations(&mut self, statics: bool) {
        for index in 0..self.class.blank_finals.len() {
            let (name, span, _) = &self.class.blank_finals[index];
            if self.state.maybe_empty.contains(Variable::Field(index)) {
                let how = if statics {
                    "might not have been initialized"
                } else {
                    "not initialized in the default constructor"
                };
                self.context.error(*span, format!("variable {name} {how}"));
            }
        }
    }

    /// Walks a constructor from the state before the initialisers, which end in `initialized` if nothing precedes them.
    fn constructor(&mut self, class: &Class, method: &Method, initialized: &State) {
        let Some(body) = &method.body else { return };
        let call = method.constructor_call();
        let (prologue, rest) = body.stmts.split_at(call.map_or(0, |(index, _)| index + 1));
        if method.is_compact {
            self.class.assigns_statics = None;
        }
        walk_stmts(self, prologue);
        if call.is_some_and(|(_, call)| call.callee.method.owner == class.name) {
            for field in self.blank_finals(false) {
                self.state.maybe_empty.remove(field);
                self.state.maybe_set.insert(field);
            }
        } else if prologue.len() > 1 {
            self.initializers(class, false);
        } else {
            self.state = initialized.clone();
        }
        walk_stmts(self, rest);
        if method.is_compact {
            return;
        }
        let at_end = (Target::Return(body.span.last_byte()), Branches::same(mem::take(&mut self.state)));
        for (target, branches) in [at_end].into_iter().chain(mem::take(&mut self.jumps.0)) {
            let Target::Return(span) = target else { continue };
            self.state = branches.merged();
            self.blank_finals(false).into_iter().for_each(|field| self.require(field, span));
        }
    }

    fn members(&mut self, class: &Class) {
        let mut outside = mem::take(&mut self.state);
        outside.maybe_empty.retain(|variable| matches!(variable, Variable::Local(_)));
        outside.maybe_set.retain(|variable| matches!(variable, Variable::Local(_)));

        self.begin_initialization(&outside, true);
        self.initializers(class, true);
        self.require_at_declarations(true);

        self.begin_initialization(&outside, false);
        let has_prologue = |method: &Method| method.constructor_call().is_some_and(|(index, _)| index > 0);
        let has_constructor = class.constructors().next().is_some();
        if !has_constructor || !class.constructors().all(has_prologue) {
            self.initializers(class, false);
        }
        if !has_constructor && class.components().is_empty() {
            self.require_at_declarations(false);
        }
        let initialized = mem::take(&mut self.state);

        for member in &class.members {
            self.state = outside.clone();
            self.class.assigns_statics = None;
            match member {
                Member::Class(class) => self.class(class),
                Member::Method(method) => {
                    method.params.iter().for_each(|&param| self.declare_as(param, Origin::Parameter));
                    if method.is_constructor() {
                        self.begin_initialization(&outside, false);
                        self.constructor(class, method, &initialized);
                    } else if let Some(body) = &method.body {
                        walk_stmts(self, &body.stmts);
                    }
                    self.jumps.0.clear();
                }
                _ => {}
            }
        }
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
