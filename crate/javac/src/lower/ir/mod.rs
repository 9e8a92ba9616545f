//! The lowered tree: flat classes whose code has only what the JVM has, with every conversion written out.

mod build;

use bytecode::{HandleKind, MemberKind, opcode};

use crate::source::Span;
pub use crate::tree::BinaryOp;
use crate::tree::{Component, Constant, LocalId, Name, Type};

/// A byte offset in the source, from which the line table takes a line.
#[derive(Copy, Clone, Debug, PartialEq, Eq)]
pub struct Pos(pub u32);

impl Pos {
    /// For code that stays on the line of the code before it.
    pub const NONE: Pos = Pos(u32::MAX);

    pub fn of(span: Span) -> Pos {
        Pos(span.caret)
    }

    pub fn start_of(span: Span) -> Pos {
        Pos(span.start)
    }

    /// The closing brace of a block.
    pub fn end_of(span: Span) -> Pos {
        Pos::of(span.last_byte())
    }
}

/// A class. Its flags, supertypes and nesting are in the class table.
#[derive(Debug, Default)]
pub struct Class {
    pub name: Name,
    pub signature: Option<Name>,
    pub annotations: Vec<bytecode::Annotation>,
    pub fields: Vec<Field>,
    /// In the order in which their code is generated, which decides the numbers of the constants.
    pub methods: Vec<Method>,
    pub components: Option<Vec<Component>>,
    pub enclosing_method: Option<bytecode::EnclosingMethod>,
    /// The classes whose constants decided conditions, and so are in no code.
    pub deciding: Vec<Name>,
    /// The classes declared directly inside it.
    pub nested: Vec<Name>,
    pub span: Span,
}

#[derive(Debug, Default)]
pub struct Field {
    pub field: bytecode::Field,
    pub constant: Option<Constant>,
}

/// The groups in which javac lists a class's methods.
#[derive(Copy, Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Group {
    EnumAccess,
    Declared,
    Bridge,
    Lambda,
    Helper,
    ClassInitializer,
}

#[derive(Debug)]
pub struct Method {
    /// Everything but the code.
    pub header: bytecode::Method,
    pub group: Group,
    /// The generic signature of `this`.
    pub this_signature: Option<Name>,
    pub params: Vec<Param>,
    pub body: Option<Block>,
    pub span: Span,
}

impl Method {
    pub fn in_group(self, group: Group) -> Method {
        Method { group, ..self }
    }
}

/// A parameter, and how much the debug tables say about it.
#[derive(Copy, Clone, Debug)]
pub enum Param {
    Declared(LocalId),
    /// Listed without its generic signature.
    Erased(LocalId),
    Hidden(LocalId),
}

impl Param {
    pub fn local(self) -> LocalId {
        let (Param::Declared(local) | Param::Erased(local) | Param::Hidden(local)) = self;
        local
    }
}

/// A field or a method as an instruction names it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Member {
    pub kind: MemberKind,
    /// An internal name, or an array's descriptor.
    pub class: Name,
    pub name: Name,
    pub descriptor: Name,
}

impl Member {
    pub fn field(class: &Name, name: &Name, ty: &Type) -> Member {
        Member { kind: MemberKind::Field, class: class.clone(), name: name.clone(), descriptor: ty.descriptor().into() }
    }

    /// A method of a class that is not an interface.
    pub fn method(class: &str, name: &str, descriptor: &str) -> Member {
        Member { kind: MemberKind::Method, class: class.into(), name: name.into(), descriptor: descriptor.into() }
    }

    /// The instruction that calls it with dynamic dispatch.
    pub fn virtual_opcode(&self) -> u8 {
        if self.kind == MemberKind::InterfaceMethod { opcode::INVOKEINTERFACE } else { opcode::INVOKEVIRTUAL }
    }
}

/// A constant argument of a bootstrap method.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum BootstrapArgument {
    Int(i32),
    String(std::rc::Rc<[u16]>),
    Class(Name),
    MethodType(Name),
    Handle(HandleKind, Member),
}

/// A static bootstrap method with its arguments.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Bootstrap {
    pub method: Member,
    pub arguments: Vec<BootstrapArgument>,
}

#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    /// The type that the instructions leave on the stack.
    pub ty: Type,
    pub pos: Pos,
}

#[derive(Clone, Debug)]
pub enum ExprKind {
    /// With the classes whose fields went into it.
    Constant(Constant, Vec<Name>),
    Null,
    ClassLiteral(Type),
    This,
    Local(LocalId),
    /// Static if it has no receiver.
    Field(Option<Box<Expr>>, Box<Member>),
    Index(Box<Expr>, Box<Expr>),
    Length(Box<Expr>),
    /// The opcode, the method, and the arguments with the receiver first.
    Invoke(u8, Box<Member>, Vec<Expr>),
    /// The descriptor follows from the types of the arguments and the result.
    InvokeDynamic(Box<Bootstrap>, Name, Vec<Expr>),
    New(Box<Member>, Vec<Expr>),
    NewArray(Vec<Expr>),
    ArrayLiteral(Vec<Expr>),
    /// From one primitive type to another.
    Convert(Box<Expr>),
    /// Checks the value against the expression's type if the flag is set.
    Cast(Box<Expr>, bool),
    NullCheck(Box<Expr>),
    InstanceOf(Box<Expr>, Type),
    Negate(Box<Expr>),
    Complement(Box<Expr>),
    Not(Box<Expr>),
    /// The operands have one type, except that a shift's distance is an `int`.
    Binary(BinaryOp, Box<Expr>, Box<Expr>),
    /// The target is a local, a field or an array's element.
    Assign(Box<Expr>, Box<Expr>),
    /// Loads the target and stores `value`, which starts with an [`ExprKind::Loaded`].
    Update {
        target: Box<Expr>,
        value: Box<Expr>,
        is_postfix: bool,
    },
    /// The old value of an update's target, which is on the stack already.
    Loaded,
    /// Adds a constant to a local that is an `int` or narrower.
    Increment {
        local: LocalId,
        by: i32,
        is_postfix: bool,
    },
    /// The condition and the two branches, each with its position.
    Conditional(Box<[(Expr, Pos); 3]>),
    /// Statements, then a value. A condition jumps out of it without making a `boolean` if the flag is set.
    Let(Vec<Stmt>, Box<Expr>, bool),
    /// Evaluates the first for its effect alone.
    Sequence(Box<Expr>, Box<Expr>),
    Switch(Box<Switch>),
    /// A value, and a handler for what it throws. The handler must throw too.
    Guarded(Box<Expr>, Box<Catch>),
}

/// Names a statement that jumps can leave or continue.
#[derive(Copy, Clone, Debug, PartialEq, Eq)]
pub struct Target(pub u32);

#[derive(Clone, Debug)]
pub struct Block {
    pub stmts: Vec<Stmt>,
    pub start: Pos,
    pub end: Pos,
}

impl Block {
    /// A block that the source does not have.
    pub fn implicit(stmts: Vec<Stmt>, start: Pos) -> Block {
        Block { stmts, start, end: Pos::NONE }
    }

    pub fn statement(self) -> Stmt {
        let start = self.start;
        StmtKind::Block(self).at(start)
    }
}

#[derive(Clone, Debug)]
pub struct Stmt {
    pub kind: StmtKind,
    pub pos: Pos,
}

impl Stmt {
    /// The closing brace if the statement's code ends at one, or else its own position.
    pub fn end(&self) -> Pos {
        match &self.kind {
            StmtKind::Block(block) | StmtKind::Synchronized(_, block) => block.end,
            StmtKind::Try(statement) => statement.end(),
            StmtKind::Switch(switch) => switch.end,
            _ => self.pos,
        }
    }
}

#[derive(Clone, Debug)]
pub enum StmtKind {
    Empty,
    Declare(LocalId, Option<Expr>),
    Expr(Expr),
    Block(Block),
    If(Expr, Box<Stmt>, Option<Box<Stmt>>),
    Loop(Box<Loop>),
    Labeled(Target, Box<Stmt>),
    Switch(Box<Switch>),
    Break(Target),
    Continue(Target),
    Yield(Target, Expr),
    Return(Option<Expr>),
    Throw(Expr),
    Try(Box<Try>),
    Synchronized(Expr, Block),
}

impl StmtKind {
    pub fn at(self, pos: Pos) -> Stmt {
        Stmt { kind: self, pos }
    }
}

#[derive(Clone, Debug)]
pub struct Loop {
    pub target: Target,
    pub init: Vec<Stmt>,
    pub condition: (Expr, Pos),
    pub tests_first: bool,
    pub body: Stmt,
    pub step: Vec<Stmt>,
}

#[derive(Clone, Debug)]
pub struct Switch {
    pub target: Target,
    pub selection: Selection,
    /// Each falls through into the next.
    pub cases: Vec<Vec<Stmt>>,
    pub default: Option<usize>,
    /// Whether it holds a `try`, whose handlers would lose the values that are on the stack around a switch expression.
    pub has_handlers: bool,
    pub end: Pos,
}

/// How a switch chooses the index of a case.
#[derive(Clone, Debug)]
pub enum Selection {
    /// By the value of an `int`.
    Keys(Expr, Vec<(i32, usize)>),
    /// By the first condition that holds.
    Tests(Vec<(Expr, Pos, usize)>),
}

#[derive(Clone, Debug)]
pub struct Try {
    pub body: Block,
    pub catches: Vec<Catch>,
    pub finally: Option<Block>,
    /// Whether `finally` runs only when the body is left without an exception, as in closing a resource.
    pub is_body_only: bool,
}

impl Try {
    pub fn end(&self) -> Pos {
        self.finally.as_ref().or(self.catches.last().map(|catch| &catch.body)).unwrap_or(&self.body).end
    }

    /// A `try` with one handler and no `finally`.
    pub fn catching(body: Block, catch: Catch) -> Try {
        Try { body, catches: vec![catch], finally: None, is_body_only: false }
    }

    pub fn statement(self, pos: Pos) -> Stmt {
        StmtKind::Try(Box::new(self)).at(pos)
    }
}

#[derive(Clone, Debug)]
pub struct Catch {
    pub local: LocalId,
    pub types: Vec<Name>,
    pub body: Block,
    pub pos: Pos,
}
