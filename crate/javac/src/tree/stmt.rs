//! Statements, switches and patterns.

use super::{Callee, Class, Expr, ExprKind, LocalId, Name, Type};
use crate::source::Span;

/// Statements in braces.
#[derive(Clone, Debug, Default)]
pub struct Block {
    pub stmts: Vec<Stmt>,
    /// From brace to brace.
    pub span: Span,
}

/// A statement. The caret is at its first token, but at the name for a variable.
#[derive(Clone, Debug)]
pub struct Stmt {
    pub kind: StmtKind,
    pub span: Span,
}

/// The kinds of statement. Conditions, selectors and locks keep the parentheses that the statement's syntax asks for
/// as an [`super::ExprKind::Paren`]. Attribution has checked that each jump has a target.
#[derive(Clone, Debug)]
pub enum StmtKind {
    Empty,
    Block(Block),
    /// One variable: `int a, b;` is two statements.
    Local {
        local: LocalId,
        init: Option<Expr>,
    },
    Class(Box<Class>),
    Expr(Expr),
    /// `this(..)` or `super(..)`, directly in a constructor's body. The caret is at the opening parenthesis.
    ConstructorCall(Box<ConstructorCall>),
    If {
        condition: Expr,
        then: Box<Stmt>,
        otherwise: Option<Box<Stmt>>,
    },
    While {
        condition: Expr,
        body: Box<Stmt>,
    },
    DoWhile {
        body: Box<Stmt>,
        condition: Expr,
    },
    For {
        init: Vec<Stmt>,
        condition: Option<Expr>,
        step: Vec<Stmt>,
        body: Box<Stmt>,
    },
    /// `element` is the erasure of the iterable's element type: `String` for a `List<? extends String>`.
    ForEach {
        local: LocalId,
        iterable: Expr,
        element: Type,
        body: Box<Stmt>,
    },
    Labeled {
        label: Name,
        body: Box<Stmt>,
    },
    Switch(Box<Switch>),
    Break(Option<Name>),
    Continue(Option<Name>),
    Yield(Expr),
    Return(Option<Expr>),
    Throw(Expr),
    Synchronized {
        lock: Expr,
        body: Block,
    },
    Try(Box<Try>),
    Assert {
        condition: Expr,
        detail: Option<Expr>,
    },
}

/// A call of another constructor: of this class if that is the callee's owner, otherwise of the superclass.
#[derive(Clone, Debug)]
pub struct ConstructorCall {
    /// The `outer` of `outer.super(..)`.
    pub outer: Option<Expr>,
    pub callee: Callee,
    pub args: Vec<Expr>,
}

/// A `try` statement.
#[derive(Clone, Debug)]
pub struct Try {
    pub resources: Vec<Resource>,
    pub body: Block,
    pub catches: Vec<Catch>,
    pub finally: Option<Block>,
}

/// A resource of a `try` statement.
#[derive(Clone, Debug)]
pub struct Resource {
    /// `None` where the resource only names a variable, which `value` then reads.
    pub local: Option<LocalId>,
    pub value: Expr,
    /// What its `close()` throws.
    pub thrown: Vec<Name>,
}

/// A `catch` clause.
#[derive(Clone, Debug)]
pub struct Catch {
    /// With several types, its type is their erased least upper bound.
    pub local: LocalId,
    pub types: Vec<(Name, Span)>,
    pub body: Block,
    /// With the caret at the keyword.
    pub span: Span,
}

/// A switch statement or expression. Flow analysis checks that it is exhaustive where it must be, and that no label
/// is repeated or dominated.
#[derive(Clone, Debug)]
pub struct Switch {
    pub selector: Expr,
    pub cases: Vec<Case>,
    /// Permitted subclasses that no value can have because of the selector's type arguments.
    pub impossible: Vec<Name>,
}

impl Switch {
    /// The labels of all its cases.
    pub fn labels(&self) -> impl Iterator<Item = &Label> {
        self.cases.iter().flat_map(|case| &case.labels)
    }

    /// Whether it has a `default` label.
    pub fn has_default(&self) -> bool {
        self.labels().any(|label| matches!(label, Label::Default(_)))
    }

    /// Whether it uses what Java 21 added to switches. As a statement it must then be exhaustive.
    pub fn is_enhanced(&self, selector_is_enum: bool) -> bool {
        let ty = self.selector.ty.unboxed();
        let is_classic_type = selector_is_enum || ty.is_primitive() || ty.is_class("java/lang/String");
        !is_classic_type || self.labels().any(|label| matches!(label, Label::Pattern(_)) || label.is_null())
    }
}

/// The labels before one colon or arrow, and the statements after it.
#[derive(Clone, Debug)]
pub struct Case {
    pub labels: Vec<Label>,
    pub guard: Option<Expr>,
    /// Whether it has an arrow. The body is then one statement: a block, a `throw`, or for `-> e;` a `Yield` in a
    /// switch expression and an `Expr` in a switch statement, with the span of `e`.
    pub is_rule: bool,
    pub body: Vec<Stmt>,
    /// With the caret at the keyword.
    pub span: Span,
}

/// One label of a case.
#[derive(Clone, Debug)]
pub enum Label {
    /// An [`super::ExprKind::Constant`], an [`super::ExprKind::Null`], or the [`super::ExprKind::Field`] of an enum
    /// constant.
    Value(Expr),
    Pattern(Pattern),
    Default(Span),
}

impl Label {
    /// Whether this is `case null`.
    pub fn is_null(&self) -> bool {
        matches!(self, Label::Value(value) if matches!(value.unparenthesized().kind, ExprKind::Null))
    }

    /// The name of the enum constant, if it names one.
    pub fn enum_constant(&self) -> Option<&Name> {
        let Label::Value(value) = self else { return None };
        if let ExprKind::Field { field, .. } = &value.unparenthesized().kind { Some(&field.name) } else { None }
    }

    /// Where it is.
    pub fn span(&self) -> Span {
        match self {
            Label::Value(Expr { span, .. }) | Label::Pattern(Pattern { span, .. }) | Label::Default(span) => *span,
        }
    }
}

/// A pattern.
#[derive(Clone, Debug)]
pub struct Pattern {
    /// The type tested for. For `var x` and `_`, the type of the value being matched.
    pub ty: Type,
    pub kind: PatternKind,
    pub span: Span,
}

impl Pattern {
    /// Calls `visit` with each variable that it declares.
    pub fn for_each_binding(&self, visit: &mut dyn FnMut(LocalId)) {
        match &self.kind {
            PatternKind::Binding(local) => local.iter().copied().for_each(visit),
            PatternKind::Record(parts) => parts.iter().for_each(|part| part.pattern.for_each_binding(visit)),
        }
    }
}

/// The kinds of pattern.
#[derive(Clone, Debug)]
pub enum PatternKind {
    /// A type pattern, with its variable unless it is unnamed.
    Binding(Option<LocalId>),
    Record(Vec<ComponentPattern>),
}

/// The part of a record pattern that matches one component.
#[derive(Clone, Debug)]
pub struct ComponentPattern {
    /// The component's name, which is also its accessor's.
    pub name: Name,
    /// The erased result type of the accessor.
    pub declared: Type,
    /// The erasure of the component's type under the record's type arguments.
    pub ty: Type,
    pub pattern: Pattern,
}
