//! Expressions, and the resolved members that they refer to.

use super::{Block, Class, Constant, LocalId, MethodType, Name, Pattern, Switch, Type};
use crate::source::Span;
use crate::syntax::modifiers::Flags;

/// An expression. Conversions are implicit: each operand keeps its own type.
#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    /// The erasure of the static type, after inference: `String` for `strings.get(0)`. A conditional or a switch
    /// that is a poly expression has its target type.
    pub ty: Type,
    pub span: Span,
}

impl Expr {
    /// The expression inside any parentheses.
    pub fn unparenthesized(&self) -> &Expr {
        let mut expr = self;
        while let ExprKind::Paren(inner) = &expr.kind {
            expr = inner;
        }
        expr
    }

    /// The value, if this is a constant expression.
    pub fn constant(&self) -> Option<&Constant> {
        if let ExprKind::Constant(value) = &self.unparenthesized().kind { Some(value) } else { None }
    }

    /// Whether this is a constant expression with the given truth value.
    pub fn is_always(&self, truth: bool) -> bool {
        self.constant() == Some(&Constant::Int(truth.into()))
    }
}

/// The kinds of expression.
#[derive(Clone, Debug)]
pub enum ExprKind {
    /// Any constant expression, folded, with the span and the caret of the whole.
    Constant(Constant),
    Null,
    Paren(Box<Expr>),
    /// A variable of this method or of any method or lambda around it. Flow analysis reports assignments to final
    /// variables, and captures of those that are not effectively final.
    Local(LocalId),
    /// The instance of this class or of a class around it: `this`, `Outer.this`, the receiver of `super.x` and
    /// `Outer.super.x`, and the implicit receiver of a field or method named alone.
    This(Name),
    /// The receiver is `None` for a static field named alone or through a type.
    Field {
        receiver: Option<Box<Expr>>,
        field: Box<FieldRef>,
    },
    /// `array.length`.
    Length(Box<Expr>),
    Index {
        array: Box<Expr>,
        index: Box<Expr>,
    },
    Call(Box<Call>),
    New(Box<New>),
    /// `new T[a][b][]`. The expression's type is that of the whole array.
    NewArray(Vec<Expr>),
    /// `{a, b}`, with or without `new T[]` before it.
    ArrayLiteral(Vec<Expr>),
    /// `T.class`.
    ClassLiteral(Type),
    Unary {
        op: UnaryOp,
        operand: Box<Expr>,
    },
    /// `++` and `--`. The caret is at the operator.
    Increment {
        delta: i8,
        is_prefix: bool,
        target: Box<Expr>,
    },
    /// An `Add` whose type is `String` concatenates.
    Binary {
        op: BinaryOp,
        left: Box<Expr>,
        right: Box<Expr>,
    },
    /// `=`, or with an operator `+=` and the like.
    Assign {
        op: Option<BinaryOp>,
        target: Box<Expr>,
        value: Box<Expr>,
    },
    Conditional {
        condition: Box<Expr>,
        then: Box<Expr>,
        otherwise: Box<Expr>,
    },
    /// A cast to the expression's type. A cast to an intersection is one cast for each bound, the first outermost.
    Cast(Box<Expr>),
    /// A test for a plain type has a binding pattern with no variable.
    InstanceOf {
        value: Box<Expr>,
        pattern: Box<Pattern>,
    },
    Switch(Box<Switch>),
    Lambda(Box<Lambda>),
    MethodReference(Box<MethodReference>),
    /// Stands in for an expression that attribution has reported.
    Error,
}

/// `+`, `-`, `~` and `!`.
#[derive(Copy, Clone, Debug, PartialEq, Eq)]
pub enum UnaryOp {
    Plus,
    Neg,
    Complement,
    Not,
}

/// The binary operators. `And` and `Or` are `&&` and `||`.
#[derive(Copy, Clone, Debug, PartialEq, Eq)]
pub enum BinaryOp {
    Add,
    Sub,
    Mul,
    Div,
    Rem,
    Shl,
    Shr,
    Ushr,
    BitAnd,
    BitOr,
    BitXor,
    Eq,
    Ne,
    Lt,
    Ge,
    Gt,
    Le,
    And,
    Or,
}

/// A resolved field.
#[derive(Clone, Debug)]
pub struct FieldRef {
    /// The class that declares it.
    pub owner: Name,
    /// The class it was looked up in: the erased type of the receiver, the type before the dot, the superclass for
    /// `super.x`, or for a name alone the innermost enclosing class that has it as a member (the owner, if it is
    /// static and that class is not the current one).
    pub site: Name,
    pub name: Name,
    /// The erasure of the declared type.
    pub ty: Type,
    /// Access flags as in a class file.
    pub flags: Flags,
    /// The value of a constant variable. It is needed here only for `expression.NAME`, which is not folded.
    pub constant: Option<Constant>,
}

/// A resolved method, or a constructor, which is named `<init>`.
#[derive(Clone, Debug)]
pub struct MethodRef {
    /// The class that declares it. For an array's `clone()`, `Object`.
    pub owner: Name,
    /// As [`FieldRef::site`]; an array type for the methods of an array.
    pub site: Type,
    pub name: Name,
    /// The erasure of the declared type.
    pub ty: MethodType,
    /// Access flags as in a class file.
    pub flags: Flags,
}

/// A method or a constructor as one call uses it.
#[derive(Clone, Debug)]
pub struct Callee {
    pub method: MethodRef,
    /// The erasures of the parameter types after substitution and inference, one for each declared parameter.
    pub params: Vec<Type>,
    /// Whether the call has variable arity, so that the last arguments go into a new array of the last of `params`.
    pub is_varargs: bool,
    /// The erasures of the thrown types after substitution and inference.
    pub thrown: Vec<Name>,
}

/// A method call.
#[derive(Clone, Debug)]
pub struct Call {
    /// `None` for a static method named alone or through a type.
    pub receiver: Option<Expr>,
    /// Whether it is `super.m()`, `Interface.super.m()` or `Outer.super.m()`.
    pub is_super: bool,
    pub callee: Callee,
    pub args: Vec<Expr>,
}

/// A `new` expression. With a body, its type is the anonymous class.
#[derive(Clone, Debug)]
pub struct New {
    /// The `outer` of `outer.new Inner()`.
    pub outer: Option<Expr>,
    /// With a body, the constructor of the superclass, which for an interface is `Object`.
    pub callee: Callee,
    pub args: Vec<Expr>,
    pub body: Option<Class>,
}

/// The functional interface that a lambda or a method reference implements.
#[derive(Clone, Debug)]
pub struct Functional {
    pub interface: Name,
    /// The other interfaces of an intersection type.
    pub markers: Vec<Name>,
    /// The name of the abstract method.
    pub method: Name,
    /// The erasure of that method's declared type.
    pub erased: MethodType,
    /// The erasure of the function type, under the interface's type arguments.
    pub instantiated: MethodType,
    /// Other erasures that the method has in superinterfaces and that the interface does not bridge itself.
    pub bridges: Vec<MethodType>,
    /// What the function type may throw.
    pub thrown: Vec<Name>,
}

/// A lambda expression.
#[derive(Clone, Debug)]
pub struct Lambda {
    pub functional: Functional,
    pub params: Vec<LocalId>,
    pub body: LambdaBody,
}

/// What follows a lambda's arrow.
#[derive(Clone, Debug)]
pub enum LambdaBody {
    Expr(Expr),
    Block(Block),
}

/// A method reference.
#[derive(Clone, Debug)]
pub struct MethodReference {
    pub functional: Functional,
    pub kind: ReferenceKind,
}

/// The forms of method reference. `result` is the erasure of the method's result type after inference.
#[derive(Clone, Debug)]
pub enum ReferenceKind {
    /// `Type::method`: static, or else called on the first argument.
    Unbound { callee: Callee, result: Type },
    /// `receiver::method`, or `super::method` with a `This` as the receiver.
    Bound { receiver: Expr, is_super: bool, callee: Callee, result: Type },
    /// `Type::new`.
    New(Callee),
    /// `T[]::new`, with the array's type.
    NewArray(Type),
}
