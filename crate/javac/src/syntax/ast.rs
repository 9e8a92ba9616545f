//! The untyped tree: what was written, with no name resolved. Nodes live in an arena and are freely copied.

use super::modifiers::Flags;
use crate::source::{FileId, Span};

/// A name and where it was written. An unnamed variable is called `_`.
#[derive(Copy, Clone, Debug)]
pub struct Ident<'a> {
    pub name: &'a str,
    pub span: Span,
}

/// One source file.
#[derive(Copy, Clone, Debug)]
pub struct Unit<'a> {
    pub file: FileId,
    pub package: &'a [Ident<'a>],
    pub imports: &'a [Import<'a>],
    /// For a compact file, the one class that it declares implicitly.
    pub classes: &'a [ClassDecl<'a>],
}

#[derive(Copy, Clone, Debug)]
pub struct Import<'a> {
    pub path: &'a [Ident<'a>],
    pub is_static: bool,
    pub is_module: bool,
    /// Whether the path ends with `.*`.
    pub on_demand: bool,
    pub span: Span,
}

#[derive(Copy, Clone, Debug, Default)]
pub struct Modifiers<'a> {
    pub flags: Flags,
    pub annotations: &'a [Annotation<'a>],
}

#[derive(Copy, Clone, Debug)]
pub struct Annotation<'a> {
    pub ty: &'a TypeTree<'a>,
    pub elements: &'a [(Ident<'a>, &'a Expr<'a>)],
    pub span: Span,
}

#[derive(Copy, Clone, Debug, PartialEq, Eq)]
pub enum ClassKind {
    Class,
    Interface,
    Enum,
    Record,
    Annotation,
    /// The class of a compact source file.
    Implicit,
}

/// A class of any kind; an anonymous one has an empty name.
#[derive(Copy, Clone, Debug)]
pub struct ClassDecl<'a> {
    pub kind: ClassKind,
    pub modifiers: Modifiers<'a>,
    pub name: Ident<'a>,
    pub type_params: &'a [TypeParam<'a>],
    pub superclass: Option<&'a TypeTree<'a>>,
    pub interfaces: &'a [&'a TypeTree<'a>],
    pub permits: &'a [&'a TypeTree<'a>],
    pub components: &'a [VarDecl<'a>],
    pub members: &'a [Member<'a>],
    pub span: Span,
}

impl<'a> ClassDecl<'a> {
    /// The constants of an enum, each with how it is created.
    pub fn enum_constants(&self) -> impl Iterator<Item = (&'a VarDecl<'a>, &'a New<'a>)> {
        self.members.iter().filter_map(|member| match *member {
            Member::Field(field @ VarDecl { ty: None, init: Some(Expr { kind: ExprKind::New(new), .. }), .. }) => {
                Some((field, *new))
            }
            _ => None,
        })
    }
}

#[derive(Copy, Clone, Debug)]
pub struct TypeParam<'a> {
    pub name: Ident<'a>,
    pub bounds: &'a [&'a TypeTree<'a>],
}

#[derive(Copy, Clone, Debug)]
pub enum Member<'a> {
    /// An enum constant is a field with the `ENUM` flag, no type, and a `New` as its initialiser.
    Field(&'a VarDecl<'a>),
    Method(&'a MethodDecl<'a>),
    Class(&'a ClassDecl<'a>),
    Initializer {
        is_static: bool,
        body: Block<'a>,
    },
}

/// A field, local variable, parameter, record component or pattern binding.
#[derive(Copy, Clone, Debug)]
pub struct VarDecl<'a> {
    pub modifiers: Modifiers<'a>,
    /// `None` for `var` and where the type is left out.
    pub ty: Option<&'a TypeTree<'a>>,
    pub name: Ident<'a>,
    pub init: Option<&'a Expr<'a>>,
    pub is_varargs: bool,
    pub span: Span,
}

#[derive(Copy, Clone, Debug)]
pub struct MethodDecl<'a> {
    pub modifiers: Modifiers<'a>,
    pub type_params: &'a [TypeParam<'a>],
    /// `None` for a constructor.
    pub result: Option<&'a TypeTree<'a>>,
    pub name: Ident<'a>,
    pub params: &'a [VarDecl<'a>],
    /// A record's constructor without a parameter list.
    pub is_compact: bool,
    pub throws: &'a [&'a TypeTree<'a>],
    pub body: Option<Block<'a>>,
    /// The default of an annotation's element.
    pub default: Option<&'a Expr<'a>>,
    pub span: Span,
}

/// A primitive type, in order of widening where there is one.
#[derive(Copy, Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Prim {
    Boolean,
    Byte,
    Short,
    Char,
    Int,
    Long,
    Float,
    Double,
}

/// A type as written.
#[derive(Copy, Clone, Debug)]
pub struct TypeTree<'a> {
    pub kind: TypeKind<'a>,
    pub span: Span,
}

#[derive(Copy, Clone, Debug)]
pub enum TypeKind<'a> {
    Prim(Prim),
    Void,
    /// `qualifier.name<args>`. The qualifier may be a package; empty arguments are a diamond.
    Named {
        qualifier: Option<&'a TypeTree<'a>>,
        name: Ident<'a>,
        args: Option<&'a [&'a TypeTree<'a>]>,
    },
    Array(&'a TypeTree<'a>),
    Unbounded,
    Extends(&'a TypeTree<'a>),
    Super(&'a TypeTree<'a>),
    Error,
}

#[derive(Copy, Clone, Debug)]
pub struct Block<'a> {
    pub stmts: &'a [Stmt<'a>],
    pub span: Span,
}

#[derive(Copy, Clone, Debug)]
pub struct Stmt<'a> {
    pub kind: StmtKind<'a>,
    pub span: Span,
}

#[derive(Copy, Clone, Debug)]
pub enum StmtKind<'a> {
    Empty,
    Block(Block<'a>),
    /// One declarator; `int a, b;` gives two statements.
    Var(&'a VarDecl<'a>),
    Class(&'a ClassDecl<'a>),
    Expr(&'a Expr<'a>),
    If(&'a Expr<'a>, &'a Stmt<'a>, Option<&'a Stmt<'a>>),
    While(&'a Expr<'a>, &'a Stmt<'a>),
    Do(&'a Stmt<'a>, &'a Expr<'a>),
    For {
        init: &'a [Stmt<'a>],
        condition: Option<&'a Expr<'a>>,
        update: &'a [Stmt<'a>],
        body: &'a Stmt<'a>,
    },
    ForEach(&'a VarDecl<'a>, &'a Expr<'a>, &'a Stmt<'a>),
    Labeled(Ident<'a>, &'a Stmt<'a>),
    Break(Option<Ident<'a>>),
    Continue(Option<Ident<'a>>),
    Yield(&'a Expr<'a>),
    Return(Option<&'a Expr<'a>>),
    Throw(&'a Expr<'a>),
    Switch(Switch<'a>),
    Synchronized(&'a Expr<'a>, Block<'a>),
    Try(&'a Try<'a>),
    Assert(&'a Expr<'a>, Option<&'a Expr<'a>>),
}

#[derive(Copy, Clone, Debug)]
pub struct Try<'a> {
    /// Each is a `Var` or an `Expr`.
    pub resources: &'a [Stmt<'a>],
    pub body: Block<'a>,
    pub catches: &'a [Catch<'a>],
    pub finally: Option<Block<'a>>,
}

#[derive(Copy, Clone, Debug)]
pub struct Catch<'a> {
    /// Has no type of its own: see `types`.
    pub param: &'a VarDecl<'a>,
    pub types: &'a [&'a TypeTree<'a>],
    pub body: Block<'a>,
    pub span: Span,
}

#[derive(Copy, Clone, Debug)]
pub struct Switch<'a> {
    pub selector: &'a Expr<'a>,
    pub cases: &'a [Case<'a>],
}

#[derive(Copy, Clone, Debug)]
pub struct Case<'a> {
    pub labels: &'a [CaseLabel<'a>],
    pub guard: Option<&'a Expr<'a>>,
    pub is_arrow: bool,
    /// After an arrow in a switch expression, a bare expression is held as a `Yield`.
    pub body: &'a [Stmt<'a>],
    pub span: Span,
}

#[derive(Copy, Clone, Debug)]
pub enum CaseLabel<'a> {
    Default(Span),
    Constant(&'a Expr<'a>),
    Pattern(&'a Pattern<'a>),
}

#[derive(Copy, Clone, Debug)]
pub enum Pattern<'a> {
    /// A type pattern, a `var` pattern, or `_` alone.
    Binding(&'a VarDecl<'a>),
    Record {
        ty: &'a TypeTree<'a>,
        components: &'a [Pattern<'a>],
        span: Span,
    },
}

impl Pattern<'_> {
    /// Where the pattern is.
    pub fn span(&self) -> Span {
        match self {
            Pattern::Binding(var) => Span::new(var.span.start, var.span.end),
            Pattern::Record { span, .. } => *span,
        }
    }
}

#[derive(Copy, Clone, Debug)]
pub struct Expr<'a> {
    pub kind: ExprKind<'a>,
    pub span: Span,
}

impl<'a> Expr<'a> {
    /// The expression inside any parentheses.
    pub fn unwrapped(&'a self) -> &'a Expr<'a> {
        let mut expr = self;
        while let ExprKind::Paren(inner) = expr.kind {
            expr = inner;
        }
        expr
    }

    /// Whether it may stand as a statement.
    pub fn is_statement(&self) -> bool {
        use ExprKind::*;
        match self.kind {
            Assign(..) | CompoundAssign(..) | Call(_) | ConstructorCall { .. } | New(_) | Error => true,
            Unary(op, _) => op.is_increment(),
            _ => false,
        }
    }
}

/// The value of a literal or of a constant expression.
#[derive(Copy, Clone, Debug, PartialEq)]
pub enum Value<'a> {
    Boolean(bool),
    Char(u16),
    /// Also a `byte` or a `short`.
    Int(i32),
    Long(i64),
    Float(f32),
    Double(f64),
    String(&'a [u16]),
}

#[derive(Copy, Clone, Debug)]
pub enum ExprKind<'a> {
    Literal(Value<'a>),
    Null,
    Name(Ident<'a>),
    Select(&'a Expr<'a>, Ident<'a>),
    /// `this` or `Outer.this`.
    This(Option<&'a TypeTree<'a>>),
    /// `super` or `Outer.super`, before a dot or `::`.
    Super(Option<&'a TypeTree<'a>>),
    /// A type that cannot be read as a name, before `::`.
    Type(&'a TypeTree<'a>),
    ClassLiteral(&'a TypeTree<'a>),
    Paren(&'a Expr<'a>),
    Index(&'a Expr<'a>, &'a Expr<'a>),
    Call(&'a Call<'a>),
    /// `this(...)` or `super(...)`; the call's target is the outer instance.
    ConstructorCall {
        is_super: bool,
        call: &'a Call<'a>,
    },
    New(&'a New<'a>),
    /// `ty` is the whole array type.
    NewArray {
        ty: &'a TypeTree<'a>,
        lengths: &'a [&'a Expr<'a>],
        init: Option<&'a Expr<'a>>,
    },
    ArrayInit(&'a [&'a Expr<'a>]),
    Unary(UnaryOp, &'a Expr<'a>),
    Binary(BinaryOp, &'a Expr<'a>, &'a Expr<'a>),
    Assign(&'a Expr<'a>, &'a Expr<'a>),
    CompoundAssign(BinaryOp, &'a Expr<'a>, &'a Expr<'a>),
    Conditional(&'a Expr<'a>, &'a Expr<'a>, &'a Expr<'a>),
    /// Several types make an intersection.
    Cast(&'a [&'a TypeTree<'a>], &'a Expr<'a>),
    InstanceOf(&'a Expr<'a>, &'a TypeTree<'a>),
    Matches(&'a Expr<'a>, &'a Pattern<'a>),
    Lambda(&'a Lambda<'a>),
    MethodRef(&'a MethodRef<'a>),
    Switch(Switch<'a>),
    /// Only as the value of an annotation's element.
    Annotation(&'a Annotation<'a>),
    Error,
}

#[derive(Copy, Clone, Debug)]
pub struct Call<'a> {
    pub target: Option<&'a Expr<'a>>,
    pub type_args: &'a [&'a TypeTree<'a>],
    /// Its caret is on the dot, if there is one.
    pub name: Ident<'a>,
    pub args: &'a [&'a Expr<'a>],
}

#[derive(Copy, Clone, Debug)]
pub struct New<'a> {
    pub outer: Option<&'a Expr<'a>>,
    pub type_args: &'a [&'a TypeTree<'a>],
    /// `None` for an enum constant.
    pub ty: Option<&'a TypeTree<'a>>,
    pub args: &'a [&'a Expr<'a>],
    pub body: Option<&'a ClassDecl<'a>>,
}

#[derive(Copy, Clone, Debug)]
pub struct Lambda<'a> {
    pub params: &'a [VarDecl<'a>],
    pub body: LambdaBody<'a>,
}

impl Lambda<'_> {
    /// Whether every parameter has its type written, as is the case when there are none.
    pub fn is_explicit(&self) -> bool {
        self.params.iter().all(|param| param.ty.is_some())
    }
}

#[derive(Copy, Clone, Debug)]
pub enum LambdaBody<'a> {
    Expr(&'a Expr<'a>),
    Block(Block<'a>),
}

#[derive(Copy, Clone, Debug)]
pub struct MethodRef<'a> {
    pub target: &'a Expr<'a>,
    pub type_args: &'a [&'a TypeTree<'a>],
    /// `<init>` for `new`.
    pub name: Ident<'a>,
}

#[derive(Copy, Clone, Debug, PartialEq, Eq)]
pub enum UnaryOp {
    Plus,
    Neg,
    Not,
    Complement,
    PreIncrement,
    PreDecrement,
    PostIncrement,
    PostDecrement,
}

impl UnaryOp {
    /// Whether it is one of the four that change a variable.
    pub fn is_increment(self) -> bool {
        !matches!(self, UnaryOp::Plus | UnaryOp::Neg | UnaryOp::Not | UnaryOp::Complement)
    }

    /// The operator as written.
    pub fn spelling(self) -> &'static str {
        ["+", "-", "!", "~", "++", "--", "++", "--"][self as usize]
    }
}

#[derive(Copy, Clone, Debug, PartialEq, Eq)]
pub enum BinaryOp {
    Or,
    And,
    BitOr,
    BitXor,
    BitAnd,
    Eq,
    Ne,
    Lt,
    Gt,
    Le,
    Ge,
    Shl,
    Shr,
    Ushr,
    Add,
    Sub,
    Mul,
    Div,
    Rem,
}

impl BinaryOp {
    /// Higher binds tighter.
    pub fn precedence(self) -> u8 {
        [1, 2, 3, 4, 5, 6, 6, 7, 7, 7, 7, 8, 8, 8, 9, 9, 10, 10, 10][self as usize]
    }

    /// The operator as written.
    pub fn spelling(self) -> &'static str {
        ["||", "&&", "|", "^", "&", "==", "!=", "<", ">", "<=", ">=", "<<", ">>", ">>>", "+", "-", "*", "/", "%"]
            [self as usize]
    }
}
