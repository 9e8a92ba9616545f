//! Patterns and `instanceof` (JLS 14.30).

use super::{Bindings, Typed};
use crate::sema::Sema;
use crate::sema::check::Site;
use crate::sema::scope::Env;
use crate::sema::symbols::Local;
use crate::sema::types::Ty;
use crate::source::Span;
use crate::syntax::ast;
use crate::syntax::modifiers::Flags;
use crate::tree::{ComponentPattern, ExprKind, Pattern, PatternKind};

/// The variables that a pattern has declared so far, and the scope that has them.
pub struct Declared<'a> {
    pub locals: Vec<&'a Local<'a>>,
    pub env: Env<'a>,
    /// The types of the values that the pattern and its parts are matched against.
    pub matched: Vec<Ty<'a>>,
}

impl<'a> Declared<'a> {
    pub fn new(env: Env<'a>) -> Self {
        Declared { locals: Vec::new(), env, matched: Vec::new() }
    }
}

impl<'a> Sema<'a> {
    /// `test` is a pattern, or else a type alone.
    pub(super) fn instance_of(
        &self,
        value: &'a ast::Expr<'a>,
        test: Result<&'a ast::Pattern<'a>, &'a ast::TypeTree<'a>>,
        span: Span,
        env: Env<'a>,
    ) -> Typed<'a> {
        let mut value = self.non_void(self.expr(value, env), env);
        if value.ty.is_primitive() {
            let message = format!("unexpected type\n  required: reference\n  found:    {}", self.show(value.ty));
            value = self.reject(env, value.expr.span, message);
        }
        let mut declared = Declared::new(env);
        let pattern = match test {
            Ok(pattern) => self.pattern(pattern, value.ty, value.expr.span, &mut declared),
            Err(tree) => {
                let ty = self.reference_type(tree, env);
                self.check_testable(value.ty, ty, env, value.expr.span);
                Pattern { ty: self.erase(ty), kind: PatternKind::Binding(None), span: tree.span }
            }
        };
        let kind = ExprKind::InstanceOf { value: Box::new(value.expr), pattern: Box::new(pattern) };
        self.binding(
            self.typed(kind, Ty::BOOLEAN, span),
            Bindings { when_true: self.slice(declared.locals), when_false: &[] },
        )
    }

    /// Reports a test for `ty` that cannot succeed on a value of type `matched`, or cannot be made at run time.
    fn check_testable(&self, matched: Ty<'a>, ty: Ty<'a>, env: Env<'a>, span: Span) {
        if matched.is_error() || ty.is_error() {
        } else if ((matched.is_primitive() || ty.is_primitive()) && matched != ty) || !self.is_castable(matched, ty) {
            self.report_inconvertible(matched, ty, env, span);
        } else if !self.is_checked_cast(matched, ty) {
            self.error(env, span, format!("{} cannot be safely cast to {}", self.show(matched), self.show(ty)));
        }
    }

    /// A pattern for values of type `matched`. If it cannot apply to them, that is reported at `blame`.
    pub(super) fn pattern(
        &self,
        pattern: &'a ast::Pattern<'a>,
        matched: Ty<'a>,
        blame: Span,
        declared: &mut Declared<'a>,
    ) -> Pattern {
        let (env, span) = (declared.env, pattern.span());
        declared.matched.push(matched);
        match *pattern {
            ast::Pattern::Binding(var) => {
                let ty = var.ty.map_or_else(|| self.project_upward(matched), |tree| self.value_type(tree, env));
                self.check_testable(matched, ty, env, blame);
                self.check_variable_annotations(var, Site::LOCAL, env);
                let is_final = var.modifiers.flags.has(Flags::FINAL);
                let local =
                    (var.name.name != "_").then(|| self.declare_local(var.name, ty, is_final, &mut declared.env));
                declared.locals.extend(local);
                Pattern { ty: self.erase(ty), kind: PatternKind::Binding(local.map(|local| local.id)), span }
            }
            ast::Pattern::Record { ty: tree, components: written, .. } => {
                let mut ty = self.reference_type(tree, env);
                if let Some(class) = ty.class().filter(|_| self.is_raw(ty)) {
                    ty = self.narrow_to(matched, class).unwrap_or(ty);
                }
                self.check_testable(matched, ty, env, blame);
                let record = ty.class().filter(|class| self.has_flag(class, Flags::RECORD));
                let fields = record.map_or(&[][..], |class| self.members(class).components);
                if record.is_none() && !ty.is_error() {
                    self.error(
                        env,
                        span,
                        format!(
                            "deconstruction patterns can only be applied to records, {} is not a record",
                            self.show(ty)
                        ),
                    );
                } else if record.is_some() && fields.len() != written.len() {
                    let (required, found) = (fields.len(), written.len());
                    self.error(
                        env,
                        span,
                        format!("incorrect number of nested patterns\n  required: {required}\n  found:    {found}"),
                    );
                }
                let site = self.capture(ty);
                let mut components = Vec::new();
                for (index, part) in written.iter().enumerate() {
                    let field = fields.get(index);
                    let ty = field.map_or(Ty::Error, |field| self.project_upward(self.field_type_in(site, field)));
                    let pattern = self.pattern(part, ty, part.span(), declared);
                    components.extend(field.map(|field| ComponentPattern {
                        name: self.name(field.name),
                        declared: self.erase(self.field_type(field)),
                        ty: self.erase(ty),
                        pattern,
                    }));
                }
                Pattern { ty: self.erase(ty), kind: PatternKind::Record(components), span }
            }
        }
    }
}
