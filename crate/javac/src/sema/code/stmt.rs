//! Statements (JLS 14).

use super::completion::{breaks_out, breaks_to, is_loop};
use super::{Bindings, Typed};
use crate::sema::Sema;
use crate::sema::check::Site;
use crate::sema::scope::{Entry, Env};
use crate::sema::symbols::THROWABLE;
use crate::sema::types::{Context, Ty};
use crate::source::Span;
use crate::syntax::ast::{self, ExprKind as WrittenExpr, Ident, StmtKind as Written};
use crate::syntax::modifiers::Flags;
use crate::tree::{Block, Catch, Expr, ExprKind, LocalId, Name, Resource, Stmt, StmtKind, Try, Type};

impl<'a> Sema<'a> {
    pub(super) fn block(&self, block: ast::Block<'a>, mut env: Env<'a>) -> Block {
        Block { stmts: self.stmts(block.stmts, &mut env), span: block.span }
    }

    /// Adds to `env` what the statements declare.
    pub(super) fn stmts(&self, stmts: &'a [ast::Stmt<'a>], env: &mut Env<'a>) -> Vec<Stmt> {
        let mut done = Vec::with_capacity(stmts.len());
        for stmt in stmts {
            done.push(self.stmt(stmt, env));
        }
        done
    }

    fn nested_stmt(&self, stmt: &'a ast::Stmt<'a>, mut env: Env<'a>) -> Box<Stmt> {
        Box::new(self.stmt(stmt, &mut env))
    }

    fn stmt(&self, stmt: &'a ast::Stmt<'a>, env: &mut Env<'a>) -> Stmt {
        self.visit(env, stmt.span);
        let levels = self.descend_by(if let Written::If(..) = stmt.kind { 1 } else { 2 });
        let kind = match stmt.kind {
            _ if levels.is_none() => StmtKind::Empty,
            Written::Block(block) => StmtKind::Block(self.block(block, env)),
            Written::If(condition, then, otherwise) => self.if_statement(condition, then, otherwise, env),
            Written::While(..) | Written::Do(..) | Written::For { .. } => self.loop_statement(stmt, env),
            Written::ForEach(var, iterable, body) => self.for_each(var, iterable, body, env),
            Written::Try(statement) => self.try_statement(statement, env),
            _ => self.simple_statement(stmt, env),
        };
        let span = if let Written::Expr(_) = stmt.kind { Span::new(stmt.span.start, stmt.span.end) } else { stmt.span };
        Stmt { kind, span }
    }

    #[inline(never)]
    fn simple_statement(&self, stmt: &'a ast::Stmt<'a>, env: &mut Env<'a>) -> StmtKind {
        let span = stmt.span;
        match stmt.kind {
            Written::Var(var) => {
                let (local, init) = self.local_variable(var, false, env);
                StmtKind::Local { local, init: init.map(|init| init.expr) }
            }
            Written::Class(decl) => StmtKind::Class(Box::new(self.class_tree(self.declare_in_code(decl, None, env)))),
            Written::Expr(expr) => StmtKind::Expr(self.expr(expr, env).expr),
            Written::Labeled(label, body) => self.labeled(label, body, env),
            Written::Break(label) => StmtKind::Break(self.jump(label, false, span, env)),
            Written::Continue(label) => StmtKind::Continue(self.jump(label, true, span, env)),
            Written::Yield(value) => StmtKind::Yield(self.yield_value(value, span, env)),
            Written::Return(value) => StmtKind::Return(self.return_value(value, span, env)),
            Written::Throw(value) => {
                let value = self.expr(value, env);
                if self.convert(value.ty, self.class_type(THROWABLE), Context::Strict).is_none() {
                    self.report_inconvertible(value.ty, self.class_type(THROWABLE), env, span);
                }
                StmtKind::Throw(value.expr)
            }
            Written::Switch(switch) => StmtKind::Switch(Box::new(self.switch_statement(switch, env))),
            Written::Synchronized(lock, body) => {
                let lock = self.expr(lock, env);
                if matches!(lock.ty, Ty::Prim(_) | Ty::Void | Ty::Null) {
                    self.error(
                        env,
                        span,
                        format!("unexpected type\n  required: reference\n  found:    {}", self.show(lock.ty)),
                    );
                }
                StmtKind::Synchronized { lock: lock.expr, body: self.block(body, env) }
            }
            Written::Assert(condition, detail) => StmtKind::Assert {
                condition: self.check(condition, Ty::BOOLEAN, env).expr,
                detail: detail.map(|detail| self.non_void(self.expr(detail, env), env).expr),
            },
            _ => StmtKind::Empty,
        }
    }

    /// Gives the variable, and its initialiser with the variable's type.
    fn local_variable(
        &self,
        var: &'a ast::VarDecl<'a>,
        is_resource: bool,
        env: &mut Env<'a>,
    ) -> (LocalId, Option<Typed<'a>>) {
        self.check_variable_annotations(var, Site::LOCAL, env);
        let is_final = is_resource || var.modifiers.flags.has(Flags::FINAL);
        let declared = var.ty.map(|tree| self.value_type(tree, env));
        let local = self.declare_local(var.name, declared.unwrap_or(Ty::Void), is_final, env);
        local.is_fixed.set(is_final && var.init.is_some());
        let init = match declared {
            Some(ty) => var.init.map(|init| self.check(init, ty, env)),
            None => {
                let init = self.inferred_initializer(var, env);
                self.set_local_type(local, self.project_upward(init.ty));
                Some(init)
            }
        };
        let constant = init.as_ref().filter(|_| is_final).and_then(|init| self.variable_constant(init, local.ty.get()));
        local.constant.set(constant.map(|value| self.keep_constant(value)));
        (local.id, init.map(|init| Typed { ty: local.ty.get(), ..init }))
    }

    fn inferred_initializer(&self, var: &'a ast::VarDecl<'a>, env: Env<'a>) -> Typed<'a> {
        let reason = match var.init.map(|init| (init, init.unwrapped().kind)) {
            None => "cannot use 'var' on variable without initializer",
            Some((_, WrittenExpr::Lambda(_))) => "lambda expression needs an explicit target-type",
            Some((_, WrittenExpr::MethodRef(_))) => "method reference needs an explicit target-type",
            Some((_, WrittenExpr::ArrayInit(_))) => "array initializer needs an explicit target-type",
            Some((init, _)) => match self.expr(init, env) {
                Typed { ty: Ty::Null, .. } => "variable initializer is 'null'",
                Typed { ty: Ty::Void, .. } => "variable initializer is 'void'",
                typed => return typed,
            },
        };
        self.reject(env, var.span, format!("cannot infer type for local variable {}\n  ({reason})", var.name.name))
    }

    fn condition(&self, condition: &'a ast::Expr<'a>, env: Env<'a>) -> (Expr, Bindings<'a>) {
        let typed = self.check(condition, Ty::BOOLEAN, env);
        let bindings = typed.bindings();
        (typed.expr, bindings)
    }

    #[inline(never)]
    fn if_statement(
        &self,
        condition: &'a ast::Expr<'a>,
        then: &'a ast::Stmt<'a>,
        otherwise: Option<&'a ast::Stmt<'a>>,
        env: &mut Env<'a>,
    ) -> StmtKind {
        let (condition, bindings) = self.condition(condition, env);
        let (if_true, if_false) =
            (self.with_bindings(env, bindings.when_true), self.with_bindings(env, bindings.when_false));
        if !std::ptr::eq(if_true, if_false) {
            let completes = |stmt| self.completes(std::slice::from_ref(stmt), env);
            match (completes(then), otherwise.is_none_or(completes)) {
                (true, false) => *env = if_true,
                (false, true) => *env = if_false,
                _ => {}
            }
        }
        let then = self.nested_stmt(then, if_true);
        StmtKind::If { condition, then, otherwise: otherwise.map(|stmt| self.nested_stmt(stmt, if_false)) }
    }

    #[inline(never)]
    fn loop_statement(&self, stmt: &'a ast::Stmt<'a>, env: &mut Env<'a>) -> StmtKind {
        let in_loop =
            |env, bindings: Bindings<'a>| self.enter(self.with_bindings(env, bindings.when_true), Entry::Loop);
        let (kind, body, bindings) = match stmt.kind {
            Written::While(condition, body) => {
                let (condition, bindings) = self.condition(condition, env);
                (StmtKind::While { condition, body: self.nested_stmt(body, in_loop(env, bindings)) }, body, bindings)
            }
            Written::Do(written, condition) => {
                let body = self.nested_stmt(written, in_loop(env, Bindings::default()));
                let (condition, bindings) = self.condition(condition, env);
                (StmtKind::DoWhile { body, condition }, written, bindings)
            }
            Written::For { init, condition, update, body: written } => {
                let mut inner = *env;
                let init = self.stmts(init, &mut inner);
                let (condition, bindings) = condition.map(|condition| self.condition(condition, inner)).unzip();
                let bindings = bindings.unwrap_or_default();
                inner = in_loop(inner, bindings);
                let (step, body) = (self.stmts(update, &mut inner), self.nested_stmt(written, inner));
                (StmtKind::For { init, condition, step, body }, written, bindings)
            }
            _ => return StmtKind::Empty,
        };
        if !bindings.when_false.is_empty() && !breaks_out(std::slice::from_ref(body)) {
            *env = self.with_bindings(env, bindings.when_false);
        }
        kind
    }

    #[inline(never)]
    fn for_each(
        &self,
        var: &'a ast::VarDecl<'a>,
        iterable: &'a ast::Expr<'a>,
        body: &'a ast::Stmt<'a>,
        mut env: Env<'a>,
    ) -> StmtKind {
        self.check_variable_annotations(var, Site::LOCAL, env);
        let iterable = self.expr(iterable, env);
        let (span, iterable_class) = (iterable.expr.span, self.class("java/lang/Iterable"));
        let ty = self.capture(self.skip_variables(iterable.ty));
        let element = match (ty, self.as_super(ty, iterable_class)) {
            (Ty::Array(element), _) => *element,
            (Ty::Error, _) => Ty::Error,
            (_, Some(found)) => found.args().first().map_or_else(|| self.object(), |&arg| self.wildcard_upper(arg)),
            (_, None) => {
                let message = "for-each not applicable to expression type\n  required: array or java.lang.Iterable";
                self.reject(env, span, format!("{message}\n  found:    {}", self.show(ty))).ty
            }
        };
        let declared = var.ty.map_or_else(|| self.project_upward(element), |tree| self.value_type(tree, env));
        self.impose(&self.value_of_type(element, span), declared, env);
        let local = self.declare_local(var.name, declared, var.modifiers.flags.has(Flags::FINAL), &mut env).id;
        let iterable = if let Ty::Array(_) = ty { iterable.expr } else { self.receiver_for(iterable, iterable_class) };
        StmtKind::ForEach {
            local,
            iterable,
            element: self.erase(element),
            body: self.nested_stmt(body, self.enter(env, Entry::Loop)),
        }
    }

    fn labeled(&self, label: Ident<'a>, body: &'a ast::Stmt<'a>, env: &mut Env<'a>) -> StmtKind {
        let mut in_body = env.code_entries().take_while(|entry| !matches!(entry, Entry::Lambda));
        if in_body.any(|entry| matches!(entry, Entry::Label { name, .. } if name == label.name)) {
            self.error(env, label.span, format!("label {} already in use", label.name));
        }
        let mut innermost = body;
        while let Written::Labeled(_, inner) = innermost.kind {
            innermost = inner;
        }
        let start = self.enter(env, Entry::Label { name: label.name, is_loop: is_loop(innermost) });
        let mut inner = start;
        let tree = Box::new(self.stmt(body, &mut inner));
        if !std::ptr::eq(inner, start) && !breaks_to(label.name, body) {
            *env = self.carry_over(inner, start, env);
        }
        StmtKind::Labeled { label: self.name(label.name), body: tree }
    }

    /// Checks that a `break` or `continue` has a target, and gives its label.
    fn jump(&self, label: Option<Ident<'a>>, is_continue: bool, span: Span, env: Env<'a>) -> Option<Name> {
        let keyword = if is_continue { "continue" } else { "break" };
        let problem = self.search(env, |entry, _| match (entry, label) {
            (Entry::Loop, None) => Some(None),
            (Entry::Switch, None) if !is_continue => Some(None),
            (Entry::Label { name, is_loop }, Some(label)) if name == label.name => {
                Some((is_continue && !is_loop).then(|| format!("not a loop label: {name}")))
            }
            (Entry::SwitchExpression, _) => Some(Some(format!("attempt to {keyword} out of a switch expression"))),
            (Entry::Lambda | Entry::Class(_), Some(label)) => Some(Some(format!("undefined label: {}", label.name))),
            (Entry::Lambda | Entry::Class(_), None) if is_continue => Some(Some("continue outside of loop".into())),
            (Entry::Lambda | Entry::Class(_), None) => Some(Some("break outside switch or loop".into())),
            _ => None,
        });
        problem.flatten().into_iter().for_each(|message| self.error(env, span, message));
        label.map(|label| self.name(label.name))
    }

    /// The innermost construct that a `return` or a `yield` can leave.
    fn exit_boundary(&self, env: Env<'a>) -> Option<Entry<'a>> {
        use Entry::*;
        self.search(env, |entry, _| {
            matches!(entry, SwitchExpression | Lambda | Method(_) | Initializer { .. } | Early).then_some(entry)
        })
    }

    /// Keeps a result of the innermost lambda or switch expression, and gives the hole that stands for it.
    fn keep_result(&self, value: &'a ast::Expr<'a>, env: Env<'a>) -> Expr {
        let arg = self.arg(value, env);
        if let Some(results) = self.results.borrow_mut().last_mut() {
            results.push(arg);
        }
        Expr { kind: ExprKind::Error, ty: Type::Void, span: value.span }
    }

    fn yield_value(&self, value: &'a ast::Expr<'a>, span: Span, env: Env<'a>) -> Expr {
        match self.exit_boundary(env) {
            Some(Entry::SwitchExpression) => self.keep_result(value, env),
            _ => self.reject(env, span, "yield outside of switch expression").expr,
        }
    }

    fn return_value(&self, value: Option<&'a ast::Expr<'a>>, span: Span, env: Env<'a>) -> Option<Expr> {
        let (span, message) = match self.exit_boundary(env) {
            Some(Entry::Lambda) => return value.map(|value| self.keep_result(value, env)),
            Some(Entry::Method(method)) if method.decl().is_some_and(|decl| decl.is_compact) => {
                (span, "invalid compact constructor in record: it must not have return statements")
            }
            Some(Entry::Method(method)) => match (self.signature(method).result, value) {
                (Ty::Void | Ty::Error, None) => return None,
                (Ty::Void, Some(value)) => (value.span, "incompatible types: unexpected return value"),
                (_, None) => (span, "incompatible types: missing return value"),
                (result, Some(value)) => return Some(self.check(value, result, env).expr),
            },
            Some(Entry::SwitchExpression) => (span, "attempt to return out of a switch expression"),
            Some(Entry::Early) => (span, "'return' not allowed before explicit constructor invocation"),
            _ => (span, "return outside method"),
        };
        self.error(env, span, message);
        None
    }

    #[inline(never)]
    fn try_statement(&self, statement: &'a ast::Try<'a>, env: Env<'a>) -> StmtKind {
        let mut inner = env;
        let resources = statement.resources.iter().filter_map(|resource| self.resource(resource, &mut inner)).collect();
        let body = self.block(statement.body, inner);
        let catches = statement.catches.iter().map(|catch| self.catch(catch, env)).collect();
        StmtKind::Try(Box::new(Try {
            resources,
            body,
            catches,
            finally: statement.finally.map(|block| self.block(block, env)),
        }))
    }

    fn resource(&self, resource: &'a ast::Stmt<'a>, env: &mut Env<'a>) -> Option<Resource> {
        let (local, value) = match resource.kind {
            Written::Var(var) => {
                let (local, init) = self.local_variable(var, true, env);
                (Some(local), init?)
            }
            Written::Expr(expr) => (None, self.expr(expr, env)),
            _ => return None,
        };
        if !self.is_subtype(value.ty, self.class_type("java/lang/AutoCloseable")) {
            let found = self.show(value.ty);
            let message = format!(
                "try-with-resources not applicable to variable type\n  ({found} cannot be converted to AutoCloseable)"
            );
            self.error(env, resource.span, format!("incompatible types: {message}"));
        }
        let mut signatures =
            self.methods_of(value.ty, "close").iter().map(|method| self.signature_in(value.ty, method));
        let thrown = signatures.find(|signature| signature.params.is_empty()).map_or(&[][..], |close| close.thrown);
        Some(Resource { local, value: value.expr, thrown: self.erased_names(thrown) })
    }

    fn catch(&self, catch: &'a ast::Catch<'a>, mut env: Env<'a>) -> Catch {
        self.check_variable_annotations(catch.param, Site::PARAMETER, env);
        let mut types: Vec<Ty<'a>> = Vec::new();
        for tree in catch.types {
            let ty = self.value_type(tree, env);
            let related = types
                .iter()
                .find(|&&other| !other.is_error() && (self.is_subtype(ty, other) || self.is_subtype(other, ty)));
            if let Ty::Var(_) = ty {
                self.error(env, tree.span, "a type variable cannot be caught");
            } else if !self.is_throwable(ty) {
                self.report_inconvertible(ty, self.class_type(THROWABLE), env, tree.span);
            } else if let Some(&other) = related.filter(|_| !ty.is_error()) {
                let message = "alternatives in a multi-catch statement cannot be related by subclassing";
                self.error(env, tree.span, format!("{message}\n  {} and {} are", self.show(other), self.show(ty)));
            }
            types.push(self.boxed(ty));
        }
        let is_final = types.len() > 1 || catch.param.modifiers.flags.has(Flags::FINAL);
        let local = self.declare_local(catch.param.name, self.lub(&types), is_final, &mut env).id;
        let types = self.erased_names(&types).into_iter().zip(catch.types.iter().map(|tree| tree.span)).collect();
        Catch { local, types, body: self.block(catch.body, env), span: catch.span }
    }
}
