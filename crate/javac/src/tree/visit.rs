//! A walk over the typed tree in source order.

use super::{
    Class, Expr, ExprKind, Label, LambdaBody, LocalId, Member, Pattern, ReferenceKind, Stmt, StmtKind, Switch,
};

/// Each method handles one node. It calls the `walk_` function of that node to go on into the children.
pub trait Visitor<'t> {
    fn expr(&mut self, expr: &'t Expr);
    fn stmt(&mut self, stmt: &'t Stmt);
    fn class(&mut self, class: &'t Class);
    /// Called for each variable as it is declared.
    fn declare(&mut self, _local: LocalId) {}
}

/// Visits each expression.
pub fn walk_exprs<'t>(visitor: &mut dyn Visitor<'t>, exprs: &'t [Expr]) {
    exprs.iter().for_each(|expr| visitor.expr(expr));
}

/// Visits each statement.
pub fn walk_stmts<'t>(visitor: &mut dyn Visitor<'t>, stmts: &'t [Stmt]) {
    stmts.iter().for_each(|stmt| visitor.stmt(stmt));
}

/// Visits the expression, if there is one.
pub fn walk_optional<'t>(visitor: &mut dyn Visitor<'t>, expr: Option<&'t Expr>) {
    if let Some(expr) = expr {
        visitor.expr(expr);
    }
}

/// Visits the code and the member classes of a class.
pub fn walk_class<'t>(visitor: &mut dyn Visitor<'t>, class: &'t Class) {
    for member in &class.members {
        match member {
            Member::Field(field) => walk_optional(visitor, field.init.as_ref()),
            Member::Method(method) => {
                method.params.iter().for_each(|&param| visitor.declare(param));
                method.body.iter().for_each(|body| walk_stmts(visitor, &body.stmts));
            }
            Member::Initializer { body, .. } => walk_stmts(visitor, &body.stmts),
            Member::Class(class) => visitor.class(class),
        }
    }
}

/// Visits the children of a statement.
pub fn walk_stmt<'t>(visitor: &mut dyn Visitor<'t>, stmt: &'t Stmt) {
    match &stmt.kind {
        StmtKind::Empty | StmtKind::Break(_) | StmtKind::Continue(_) => {}
        StmtKind::Block(block) => walk_stmts(visitor, &block.stmts),
        StmtKind::Local { local, init } => {
            visitor.declare(*local);
            walk_optional(visitor, init.as_ref());
        }
        StmtKind::Class(class) => visitor.class(class),
        StmtKind::Expr(expr) | StmtKind::Yield(expr) | StmtKind::Throw(expr) => visitor.expr(expr),
        StmtKind::ConstructorCall(call) => {
            walk_optional(visitor, call.outer.as_ref());
            walk_exprs(visitor, &call.args);
        }
        StmtKind::If { condition, then, otherwise } => {
            visitor.expr(condition);
            visitor.stmt(then);
            otherwise.iter().for_each(|otherwise| visitor.stmt(otherwise));
        }
        StmtKind::While { condition, body } => {
            visitor.expr(condition);
            visitor.stmt(body);
        }
        StmtKind::DoWhile { body, condition } => {
            visitor.stmt(body);
            visitor.expr(condition);
        }
        StmtKind::For { init, condition, step, body } => {
            walk_stmts(visitor, init);
            walk_optional(visitor, condition.as_ref());
            walk_stmts(visitor, step);
            visitor.stmt(body);
        }
        StmtKind::ForEach { local, iterable, body, .. } => {
            visitor.declare(*local);
            visitor.expr(iterable);
            visitor.stmt(body);
        }
        StmtKind::Labeled { body, .. } => visitor.stmt(body),
        StmtKind::Switch(switch) => walk_switch(visitor, switch),
        StmtKind::Return(value) => walk_optional(visitor, value.as_ref()),
        StmtKind::Synchronized { lock, body } => {
            visitor.expr(lock);
            walk_stmts(visitor, &body.stmts);
        }
        StmtKind::Try(statement) => {
            for resource in &statement.resources {
                resource.local.iter().for_each(|&local| visitor.declare(local));
                visitor.expr(&resource.value);
            }
            walk_stmts(visitor, &statement.body.stmts);
            for catch in &statement.catches {
                visitor.declare(catch.local);
                walk_stmts(visitor, &catch.body.stmts);
            }
            statement.finally.iter().for_each(|finally| walk_stmts(visitor, &finally.stmts));
        }
        StmtKind::Assert { condition, detail } => {
            visitor.expr(condition);
            walk_optional(visitor, detail.as_ref());
        }
    }
}

fn walk_switch<'t>(visitor: &mut dyn Visitor<'t>, switch: &'t Switch) {
    visitor.expr(&switch.selector);
    for case in &switch.cases {
        for label in &case.labels {
            if let Label::Pattern(pattern) = label {
                walk_pattern(visitor, pattern);
            }
        }
        walk_optional(visitor, case.guard.as_ref());
        walk_stmts(visitor, &case.body);
    }
}

fn walk_pattern(visitor: &mut dyn Visitor<'_>, pattern: &Pattern) {
    pattern.for_each_binding(&mut |local| visitor.declare(local));
}

/// Visits the body of a lambda.
pub fn walk_lambda_body<'t>(visitor: &mut dyn Visitor<'t>, body: &'t LambdaBody) {
    match body {
        LambdaBody::Expr(expr) => visitor.expr(expr),
        LambdaBody::Block(block) => walk_stmts(visitor, &block.stmts),
    }
}

/// Visits the children of an expression.
pub fn walk_expr<'t>(visitor: &mut dyn Visitor<'t>, expr: &'t Expr) {
    match &expr.kind {
        ExprKind::Constant(_)
        | ExprKind::Null
        | ExprKind::Local(_)
        | ExprKind::This(_)
        | ExprKind::ClassLiteral(_)
        | ExprKind::Error => {}
        ExprKind::Paren(operand)
        | ExprKind::Length(operand)
        | ExprKind::Cast(operand)
        | ExprKind::Unary { operand, .. }
        | ExprKind::Increment { target: operand, .. } => visitor.expr(operand),
        ExprKind::Field { receiver, .. } => walk_optional(visitor, receiver.as_deref()),
        ExprKind::Index { array: left, index: right }
        | ExprKind::Binary { left, right, .. }
        | ExprKind::Assign { target: left, value: right, .. } => {
            visitor.expr(left);
            visitor.expr(right);
        }
        ExprKind::Call(call) => {
            walk_optional(visitor, call.receiver.as_ref());
            walk_exprs(visitor, &call.args);
        }
        ExprKind::New(new) => {
            walk_optional(visitor, new.outer.as_ref());
            walk_exprs(visitor, &new.args);
            new.body.iter().for_each(|body| visitor.class(body));
        }
        ExprKind::NewArray(exprs) | ExprKind::ArrayLiteral(exprs) => walk_exprs(visitor, exprs),
        ExprKind::Conditional { condition, then, otherwise } => {
            visitor.expr(condition);
            visitor.expr(then);
            visitor.expr(otherwise);
        }
        ExprKind::InstanceOf { value, pattern } => {
            visitor.expr(value);
            walk_pattern(visitor, pattern);
        }
        ExprKind::Switch(switch) => walk_switch(visitor, switch),
        ExprKind::Lambda(lambda) => {
            lambda.params.iter().for_each(|&param| visitor.declare(param));
            walk_lambda_body(visitor, &lambda.body);
        }
        ExprKind::MethodReference(reference) => {
            if let ReferenceKind::Bound { receiver, .. } = &reference.kind {
                visitor.expr(receiver);
            }
        }
    }
}

/// A node that [`Inspector`] shows.
#[derive(Copy, Clone)]
pub enum Node<'t> {
    Expr(&'t Expr),

    Class(&'t Class),
}

/// Shows every expression and class to a function, parents first.
pub struct Inspector<'f, 't>(pub &'f mut dyn FnMut(Node<'t>));

impl<'t> Visitor<'t> for Inspector<'_, 't> {
    fn expr(&mut self, expr: &'t Expr) {
        self.0(Node::Expr(expr));
        walk_expr(self, expr);
    }

    fn stmt(&mut self, stmt: &'t Stmt) {
        walk_stmt(self, stmt);
    }

    fn class(&mut self, class: &'t Class) {
        self.0(Node::Class(class));
        walk_class(self, class);
    }
}

/// Whether `test` holds for any expression in the statements.
pub fn any_expr(stmts: &[Stmt], test: &dyn Fn(&Expr) -> bool) -> bool {
    let mut found = false;
    walk_stmts(&mut Inspector(&mut |node| found |= matches!(node, Node::Expr(expr) if test(expr))), stmts);
    found
}
