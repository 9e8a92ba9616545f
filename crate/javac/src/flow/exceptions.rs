//! Checked exceptions: each is caught or declared, and each one caught can be thrown (JLS 11.2).

use std::mem;

use super::{Context, reachability};
use crate::source::Span;
use crate::syntax::modifiers::Flags;
use crate::tree::visit::{Visitor, any_expr, walk_expr, walk_lambda_body, walk_optional, walk_stmt, walk_stmts};
use crate::tree::{
    Catch, Class, Expr, ExprKind, Hierarchy, LambdaBody, Local, LocalId, Member, Name, ReferenceKind, Stmt, StmtKind,
    Try, Type,
};

/// The checked exceptions that can leave a lambda's body.
pub fn thrown_by(body: &LambdaBody, locals: &[Local], hierarchy: &mut dyn Hierarchy) -> Vec<Name> {
    let mut context = Context::new(locals, hierarchy);
    let mut pass = Exceptions::new(&mut context);
    walk_lambda_body(&mut pass, body);
    let mut names = Vec::new();
    for Thrown { class, .. } in mem::take(&mut pass.pending) {
        if pass.is_checked(&class) && !names.contains(&class) {
            names.push(class);
        }
    }
    names
}

/// An exception on its way out.
#[derive(Clone)]
struct Thrown {
    class: Name,
    span: Span,
    /// The resource whose `close()` throws it, if any.
    resource: Option<Name>,
}

pub(super) struct Exceptions<'c, 'a, 'h> {
    context: &'c mut Context<'a, 'h>,
    pending: Vec<Thrown>,
    /// For each catch parameter that is never assigned, what `throw` of it can throw.
    rethrown: Vec<(LocalId, Vec<Name>)>,
}

impl<'c, 'a, 'h> Exceptions<'c, 'a, 'h> {
    pub fn new(context: &'c mut Context<'a, 'h>) -> Self {
        Exceptions { context, pending: Vec::new(), rethrown: Vec::new() }
    }

    fn is_among(&mut self, class: &str, classes: &[Name]) -> bool {
        classes.iter().any(|other| self.context.classes.is_subclass(class, other))
    }

    fn is_checked(&mut self, class: &str) -> bool {
        !["java/lang/RuntimeException", "java/lang/Error"]
            .iter()
            .any(|root| self.context.classes.is_subclass(class, root))
    }

    fn throw(&mut self, classes: &[Name], span: Span) {
        self.pending.extend(classes.iter().map(|class| Thrown { class: class.clone(), span, resource: None }));
    }

    /// What can leave the code that `visit` walks.
    fn collect(&mut self, visit: impl FnOnce(&mut Self)) -> Vec<Thrown> {
        let outer = mem::take(&mut self.pending);
        visit(self);
        mem::replace(&mut self.pending, outer)
    }

    fn is_unreported(&mut self, class: &str, declared: &[Name]) -> bool {
        self.is_checked(class) && !self.is_among(class, declared)
    }

    fn report(&mut self, thrown: &[Thrown], declared: &[Name]) {
        for Thrown { class, span, resource } in thrown {
            if self.is_unreported(class, declared) {
                let class = Type::Class(class.clone());
                let mut message = format!("unreported exception {class}; must be caught or declared to be thrown");
                if let Some(name) = resource {
                    message +=
                        &format!("\n  exception thrown from implicit call to close() on resource variable '{name}'");
                }
                self.context.error(*span, message);
            }
        }
    }

    fn try_statement(&mut self, statement: &Try) {
        let in_body = self.collect(|this| {
            for resource in &statement.resources {
                this.expr(&resource.value);
                let named = if let ExprKind::Local(local) = resource.value.kind { Some(local) } else { None };
                let name = resource.local.or(named).map(|local| this.context.locals[local.index()].name.clone());
                let span = resource.local.map_or(resource.value.span, |local| this.context.locals[local.index()].span);
                let closing = |class: &Name| Thrown { class: class.clone(), span, resource: name.clone() };
                this.pending.extend(resource.thrown.iter().map(closing));
            }
            walk_stmts(this, &statement.body.stmts);
        });
        let mut caught = Vec::new();
        let in_catches = self.collect(|this| {
            statement.catches.iter().for_each(|catch| this.catch_clause(catch, &in_body, &mut caught));
        });
        if statement.finally.as_ref().is_none_or(|finally| reachability::can_complete(self.context, finally)) {
            let uncaught: Vec<_> =
                in_body.into_iter().filter(|thrown| !self.is_among(&thrown.class, &caught)).collect();
            self.pending.extend(uncaught.into_iter().chain(in_catches));
        }
        statement.finally.iter().for_each(|finally| walk_stmts(self, &finally.stmts));
    }

    fn catch_clause(&mut self, catch: &Catch, in_body: &[Thrown], caught: &mut Vec<Name>) {
        let mut rethrown = Vec::new();
        for (class, type_span) in &catch.types {
            let span = if catch.types.len() > 1 { *type_span } else { catch.span };
            let mut can_be_thrown =
                !self.is_checked(class) || self.context.classes.is_subclass("java/lang/Exception", class);
            for thrown in in_body {
                let narrower = if self.context.classes.is_subclass(&thrown.class, class) {
                    &thrown.class
                } else if self.context.classes.is_subclass(class, &thrown.class) {
                    class
                } else {
                    continue;
                };
                can_be_thrown = true;
                if !self.is_among(&thrown.class, caught) && !rethrown.contains(narrower) {
                    rethrown.push(narrower.clone());
                }
            }
            let name = Type::Class(class.clone());
            if self.is_among(class, caught) {
                self.context.error(span, format!("exception {name} has already been caught"));
            } else if !can_be_thrown {
                let message = format!("exception {name} is never thrown in body of corresponding try statement");
                self.context.error(span, message);
            }
        }
        caught.extend(catch.types.iter().map(|(class, _)| class.clone()));
        let assigns_parameter = |expr: &Expr| match &expr.kind {
            ExprKind::Assign { target, .. } => {
                matches!(target.unparenthesized().kind, ExprKind::Local(local) if local == catch.local)
            }
            _ => false,
        };
        let mark = self.rethrown.len();
        if !any_expr(&catch.body.stmts, &assigns_parameter) {
            self.rethrown.push((catch.local, rethrown));
        }
        walk_stmts(self, &catch.body.stmts);
        self.rethrown.truncate(mark);
    }

    fn initializers(&mut self, class: &Class, statics: bool) -> Vec<Thrown> {
        self.collect(|this| {
            for member in &class.members {
                match member {
                    Member::Field(field) if (field.flags.has(Flags::STATIC)) == statics => {
                        walk_optional(this, field.init.as_ref());
                    }
                    Member::Initializer { is_static, body } if *is_static == statics => walk_stmts(this, &body.stmts),
                    _ => {}
                }
            }
        })
    }

    /// Checks a class but for its instance initialisers, and gives what those throw.
    fn class_body(&mut self, class: &Class) -> Vec<Thrown> {
        let in_statics = self.initializers(class, true);
        self.report(&in_statics, &[]);
        let in_initializers = self.initializers(class, false);
        let by_implicit_super = class.implicit_super.as_ref().map_or(&[][..], |callee| &callee.thrown);
        if class.constructors().next().is_none()
            && let Some(first) = by_implicit_super.iter().find(|thrown| self.is_checked(thrown))
        {
            let name = Type::Class(first.clone());
            self.context.error(class.span, format!("unreported exception {name} in default constructor"));
        }
        for member in &class.members {
            match member {
                Member::Class(class) => self.class(class),
                Member::Method(method) => {
                    let Some(body) = &method.body else { continue };
                    let thrown = self.collect(|this| {
                        if method.is_constructor() && method.constructor_call().is_none() {
                            this.throw(by_implicit_super, body.span);
                        }
                        walk_stmts(this, &body.stmts);
                    });
                    self.report(&thrown, &method.thrown);
                }
                _ => {}
            }
        }
        in_initializers
    }
}

impl Visitor<'_> for Exceptions<'_, '_, '_> {
    fn expr(&mut self, expr: &Expr) {
        match &expr.kind {
            ExprKind::Call(call) => {
                walk_expr(self, expr);
                self.throw(&call.callee.thrown, expr.span);
            }
            ExprKind::New(new) => {
                new.outer.iter().chain(&new.args).for_each(|operand| self.expr(operand));
                self.throw(&new.callee.thrown, expr.span);
                if let Some(body) = &new.body {
                    let in_initializers = self.class_body(body);
                    self.pending.extend(in_initializers);
                }
            }
            ExprKind::Lambda(lambda) => {
                let thrown = self.collect(|this| walk_lambda_body(this, &lambda.body));
                self.report(&thrown, &lambda.functional.thrown);
            }
            ExprKind::MethodReference(reference) => {
                walk_expr(self, expr);
                let (ReferenceKind::Unbound { callee, .. }
                | ReferenceKind::Bound { callee, .. }
                | ReferenceKind::New(callee)) = &reference.kind
                else {
                    return;
                };
                if let Some(class) =
                    callee.thrown.iter().find(|class| self.is_unreported(class, &reference.functional.thrown))
                {
                    let name = Type::Class(class.clone());
                    self.context.error(expr.span, format!("incompatible thrown types {name} in functional expression"));
                }
            }
            _ => walk_expr(self, expr),
        }
    }

    fn stmt(&mut self, stmt: &Stmt) {
        match &stmt.kind {
            StmtKind::Try(statement) => self.try_statement(statement),
            StmtKind::Throw(value) => {
                self.expr(value);
                let is_thrown =
                    |local: &LocalId| matches!(value.unparenthesized().kind, ExprKind::Local(id) if id == *local);
                let precise =
                    self.rethrown.iter().find(|(local, _)| is_thrown(local)).map(|(_, classes)| classes.clone());
                let classes = precise.unwrap_or_else(|| value.ty.class_name().into_iter().cloned().collect());
                self.throw(&classes, stmt.span);
            }
            StmtKind::ConstructorCall(call) => {
                walk_stmt(self, stmt);
                self.throw(&call.callee.thrown, stmt.span);
            }
            _ => walk_stmt(self, stmt),
        }
    }

    fn class(&mut self, class: &Class) {
        let in_initializers = self.class_body(class);
        if class.constructors().next().is_none() {
            self.report(&in_initializers, &[]);
        }
        for constructor in class.constructors() {
            if constructor.constructor_call().is_none_or(|(_, call)| call.callee.method.owner != class.name) {
                self.report(&in_initializers, &constructor.thrown);
            }
        }
    }
}
