//! Expressions.

use super::types::primitive;
use super::{ACCESS_LINK, CHAIN_LINK, NESTING, Parser};
use crate::syntax::ast::*;
use crate::syntax::token::{Payload, Tok};

/// An infix operator and the number of tokens that spell it.
pub(super) enum Infix {
    Binary(BinaryOp, usize),
    Assign(Option<BinaryOp>, usize),
}

impl<'a> Parser<'a, '_> {
    fn node(&self, kind: ExprKind<'a>, start: u32, caret: u32) -> &'a Expr<'a> {
        self.alloc(Expr { kind, span: self.since(start).with_caret(caret) })
    }

    pub(super) fn expr(&mut self) -> &'a Expr<'a> {
        self.nested(NESTING, |parser| {
            let target = parser.conditional();
            let Some(Infix::Assign(op, tokens)) = parser.infix() else { return target };
            let caret = parser.start();
            parser.pos += tokens;
            let value = parser.expr();
            let kind = op.map_or(ExprKind::Assign(target, value), |op| ExprKind::CompoundAssign(op, target, value));
            parser.node(kind, target.span.start, caret)
        })
    }

    fn conditional(&mut self) -> &'a Expr<'a> {
        let condition = self.binary(1);
        if !self.at(Tok::Question) {
            return condition;
        }
        let caret = self.bump().start;
        let then = self.expr();
        self.expect(Tok::Colon);
        let otherwise = self.nested(NESTING, Self::conditional);
        self.node(ExprKind::Conditional(condition, then, otherwise), condition.span.start, caret)
    }

    /// Whether the token `ahead` is of this kind and touches the one before it.
    fn joined(&self, ahead: usize, kind: Tok) -> bool {
        let index = self.pos + ahead;
        self.kind_at(index) == kind && self.token_at(index - 1).span.end == self.token_at(index).span.start
    }

    pub(super) fn infix(&self) -> Option<Infix> {
        use BinaryOp::*;
        let binary = |op| Some(Infix::Binary(op, 1));
        let compound = |op| Some(Infix::Assign(Some(op), 1));
        match self.kind() {
            Tok::BarBar => binary(Or),
            Tok::AmpAmp => binary(And),
            Tok::Bar => binary(BitOr),
            Tok::Caret => binary(BitXor),
            Tok::Amp => binary(BitAnd),
            Tok::EqEq => binary(Eq),
            Tok::BangEq => binary(Ne),
            Tok::Lt => binary(Lt),
            Tok::LtEq => binary(Le),
            Tok::LtLt => binary(Shl),
            Tok::Plus => binary(Add),
            Tok::Minus => binary(Sub),
            Tok::Star => binary(Mul),
            Tok::Slash => binary(Div),
            Tok::Percent => binary(Rem),
            Tok::Eq => Some(Infix::Assign(None, 1)),
            Tok::PlusEq => compound(Add),
            Tok::MinusEq => compound(Sub),
            Tok::StarEq => compound(Mul),
            Tok::SlashEq => compound(Div),
            Tok::PercentEq => compound(Rem),
            Tok::AmpEq => compound(BitAnd),
            Tok::BarEq => compound(BitOr),
            Tok::CaretEq => compound(BitXor),
            Tok::LtLtEq => compound(Shl),
            Tok::Gt => {
                let angles = 1 + (1..3).take_while(|&ahead| self.joined(ahead, Tok::Gt)).count();
                let op = [Gt, Shr, Ushr][angles - 1];
                Some(match self.joined(angles, Tok::Eq) {
                    false => Infix::Binary(op, angles),
                    true if op == Gt => Infix::Binary(Ge, 2),
                    true => Infix::Assign(Some(op), angles + 1),
                })
            }
            _ => None,
        }
    }

    fn binary(&mut self, least_precedence: u8) -> &'a Expr<'a> {
        let mut left = self.unary();
        let is_literal = |expr: &Expr| matches!(expr.kind, ExprKind::Literal(_));
        // A sum of literals, such as a long text, is folded as it is read and never becomes a deep tree.
        let mut is_literal_sum = is_literal(left);
        loop {
            let caret = self.start();
            let kind = match self.infix() {
                Some(Infix::Binary(op, tokens)) if op.precedence() >= least_precedence => {
                    self.pos += tokens;
                    ExprKind::Binary(op, left, self.nested(CHAIN_LINK / 2, |parser| parser.binary(op.precedence() + 1)))
                }
                _ if BinaryOp::Lt.precedence() >= least_precedence && self.eat(Tok::InstanceOf) => {
                    if self.at_pattern() {
                        let pattern = self.pattern();
                        if let Pattern::Binding(VarDecl { ty: None, .. }) = pattern {
                            self.report(pattern.span(), "'var' is not allowed here");
                        }
                        ExprKind::Matches(left, self.alloc(pattern))
                    } else {
                        ExprKind::InstanceOf(left, self.ty())
                    }
                }
                _ => return left,
            };
            is_literal_sum &= matches!(kind, ExprKind::Binary(BinaryOp::Add, _, right) if is_literal(right));
            self.grow(if is_literal_sum { 0 } else { CHAIN_LINK });
            left = self.node(kind, left.span.start, caret);
        }
    }

    fn unary(&mut self) -> &'a Expr<'a> {
        let start = self.start();
        let op = match self.kind() {
            Tok::Minus if matches!(self.token_at(self.pos + 1).payload, Payload::Integer { decimal: true, .. }) => {
                self.bump();
                let kind = self.literal(true);
                return self.node(kind, start, start);
            }
            Tok::Plus => UnaryOp::Plus,
            Tok::Minus => UnaryOp::Neg,
            Tok::Bang => UnaryOp::Not,
            Tok::Tilde => UnaryOp::Complement,
            Tok::PlusPlus => UnaryOp::PreIncrement,
            Tok::MinusMinus => UnaryOp::PreDecrement,
            _ if self.at_lambda() => return self.lambda(),
            Tok::LParen if self.at_cast() => {
                self.bump();
                let types = self.separated(Tok::Amp, Self::ty);
                self.expect(Tok::RParen);
                let operand = self.nested(NESTING, Self::unary);
                return self.node(ExprKind::Cast(types, operand), start, start);
            }
            _ => return self.postfix(),
        };
        self.bump();
        let operand = self.nested(NESTING, Self::unary);
        self.node(ExprKind::Unary(op, operand), start, start)
    }

    fn at_cast(&self) -> bool {
        use Tok::*;
        let Some(mut end) = self.scan_type(self.pos + 1) else { return false };
        while self.kind_at(end) == Amp {
            let Some(next) = self.scan_type(end + 1) else { return false };
            end = next;
        }
        let next = self.kind_at(end + 1);
        let starts_operand = matches!(next, Ident | Literal | LParen | Bang | Tilde | This | Super | New | Switch)
            || matches!(next, True | False | Null | Void | Underscore)
            || primitive(next).is_some();
        self.kind_at(end) == RParen && (starts_operand || primitive(self.kind_at(end - 1)).is_some())
    }

    fn at_lambda(&self) -> bool {
        let after_parameters = match self.kind() {
            Tok::Ident | Tok::Underscore => Some(self.pos + 1),
            _ => self.scan_parentheses(self.pos),
        };
        !self.in_case_label && after_parameters.is_some_and(|index| self.kind_at(index) == Tok::Arrow)
    }

    fn lambda(&mut self) -> &'a Expr<'a> {
        let start = self.start();
        let params = if self.at(Tok::LParen) {
            self.parenthesized(Self::lambda_parameter)
        } else {
            let param = self.lambda_parameter();
            self.slice(&[param])
        };
        let style = |param: &VarDecl| (param.ty.is_some(), param.span.start == param.name.span.start);
        if params.windows(2).any(|pair| style(&pair[0]) != style(&pair[1])) {
            let message = "invalid lambda parameter declaration\n  (cannot mix implicitly-typed, 'var' and explicitly-typed parameters)";
            self.report(self.since(start), message);
        }
        let caret = self.start();
        self.expect(Tok::Arrow);
        let body = if self.at(Tok::LBrace) { LambdaBody::Block(self.block()) } else { LambdaBody::Expr(self.expr()) };
        self.node(ExprKind::Lambda(self.alloc(Lambda { params, body })), start, caret)
    }

    fn lambda_parameter(&mut self) -> VarDecl<'a> {
        if !matches!(self.peek(1), Tok::Comma | Tok::RParen | Tok::Arrow) {
            return self.parameter();
        }
        let name = self.ident_or_underscore();
        *self.binding(Modifiers::default(), None, name, name.span.start)
    }

    fn literal(&mut self, negated: bool) -> ExprKind<'a> {
        let payload = self.token_at(self.pos).payload;
        let span = self.bump();
        ExprKind::Literal(match payload {
            Payload::Integer { magnitude, long, decimal } => {
                let all_bits = if long { u64::MAX } else { u32::MAX.into() };
                if magnitude > if decimal { all_bits / 2 + u64::from(negated) } else { all_bits } {
                    self.report(span, "integer number too large");
                }
                let value = if negated { magnitude.wrapping_neg() } else { magnitude };
                if long { Value::Long(value as i64) } else { Value::Int(value as i32) }
            }
            Payload::Float(value) => Value::Float(value),
            Payload::Double(value) => Value::Double(value),
            Payload::Char(unit) => Value::Char(unit),
            Payload::String(units) => Value::String(units),
            _ => return ExprKind::Error,
        })
    }

    pub(super) fn arguments(&mut self) -> &'a [&'a Expr<'a>] {
        let in_case_label = std::mem::take(&mut self.in_case_label);
        let args = self.parenthesized(Self::expr);
        self.in_case_label = in_case_label;
        args
    }

    /// Whether a type comes next that cannot be read as a name: `int`, `String[]` or `List<T>::`.
    fn at_type_in_expression(&self) -> bool {
        !self.at(Tok::Ident)
            || self.scan_type(self.pos).is_some_and(|end| match self.kind_at(end - 1) {
                Tok::RBracket => true,
                Tok::Gt => self.kind_at(end) == Tok::ColonColon,
                _ => false,
            })
    }

    fn primary(&mut self) -> &'a Expr<'a> {
        let (start, token) = (self.start(), self.kind());
        let kind = match token {
            Tok::Literal => self.literal(false),
            Tok::True | Tok::False | Tok::Null => {
                self.bump();
                if token == Tok::Null { ExprKind::Null } else { ExprKind::Literal(Value::Boolean(token == Tok::True)) }
            }
            Tok::LParen => {
                let in_case_label = std::mem::take(&mut self.in_case_label);
                let expr = self.condition();
                self.in_case_label = in_case_label;
                return expr;
            }
            Tok::New => self.creation(None),
            Tok::Switch => {
                self.bump();
                ExprKind::Switch(self.switch(true))
            }
            Tok::This | Tok::Super | Tok::Lt => return self.selection(None),
            Tok::Underscore => ExprKind::Name(self.ident()),
            Tok::Ident if !self.at_type_in_expression() => return self.selection(None),
            _ if matches!(token, Tok::Ident | Tok::Void) || primitive(token).is_some() => {
                let ty = self.ty();
                if !self.at(Tok::ColonColon) && (!self.at(Tok::Dot) || self.peek(1) != Tok::Class) {
                    self.fail(self.span(), "'.class' expected");
                }
                ExprKind::Type(ty)
            }
            _ => {
                self.fail(self.span(), "illegal start of expression");
                ExprKind::Error
            }
        };
        self.node(kind, start, start)
    }

    fn postfix(&mut self) -> &'a Expr<'a> {
        let mut expr = self.primary();
        loop {
            let (start, mut caret) = (expr.span.start, self.start());
            let kind = match self.kind() {
                Tok::Dot => {
                    self.grow(if self.peek(2) == Tok::LParen { CHAIN_LINK } else { ACCESS_LINK });
                    expr = self.selection(Some(expr));
                    continue;
                }
                Tok::LBracket => {
                    self.bump();
                    let index = self.expr();
                    self.expect(Tok::RBracket);
                    ExprKind::Index(expr, index)
                }
                Tok::ColonColon => {
                    self.bump();
                    caret = start;
                    let type_args = self.type_arguments();
                    let name =
                        if self.at(Tok::New) { Ident { name: "<init>", span: self.bump() } } else { self.ident() };
                    ExprKind::MethodRef(self.alloc(MethodRef { target: expr, type_args, name }))
                }
                Tok::PlusPlus if self.eat(Tok::PlusPlus) => ExprKind::Unary(UnaryOp::PostIncrement, expr),
                Tok::MinusMinus if self.eat(Tok::MinusMinus) => ExprKind::Unary(UnaryOp::PostDecrement, expr),
                _ => return expr,
            };
            self.grow(ACCESS_LINK);
            expr = self.node(kind, start, caret);
        }
    }

    /// A name, a call, `this` or `super`: alone, or after `target` and a dot.
    fn selection(&mut self, target: Option<&'a Expr<'a>>) -> &'a Expr<'a> {
        let start = target.map_or(self.start(), |target| target.span.start);
        let caret = self.start();
        if let Some(target) = target {
            self.bump();
            if self.at(Tok::Class) {
                let ty = self.type_from_name(target);
                self.bump();
                return self.node(ExprKind::ClassLiteral(ty), start, caret);
            } else if self.at(Tok::New) {
                let caret = self.start();
                let kind = self.creation(Some(target));
                return self.node(kind, start, caret);
            }
        }
        let type_args = self.type_arguments();
        let token = self.kind();
        let is_keyword = matches!(token, Tok::This | Tok::Super);
        let mut name = if is_keyword { Ident { name: "<init>", span: self.bump() } } else { self.ident() };
        name.span.caret = caret;
        if self.at(Tok::LParen) || !type_args.is_empty() {
            let paren = self.start();
            let args = self.arguments();
            let call = self.alloc(Call { target, type_args, name, args });
            let kind = if is_keyword {
                ExprKind::ConstructorCall { is_super: token == Tok::Super, call }
            } else {
                ExprKind::Call(call)
            };
            return self.node(kind, start, paren);
        }
        let kind = match token {
            Tok::This => ExprKind::This(target.map(|target| self.type_from_name(target))),
            Tok::Super => {
                if !matches!(self.kind(), Tok::Dot | Tok::ColonColon) {
                    self.expect(Tok::Dot);
                }
                ExprKind::Super(target.map(|target| self.type_from_name(target)))
            }
            _ => target.map_or(ExprKind::Name(name), |target| ExprKind::Select(target, name)),
        };
        self.node(kind, start, caret)
    }

    fn creation(&mut self, outer: Option<&'a Expr<'a>>) -> ExprKind<'a> {
        self.bump();
        let type_args = self.type_arguments();
        if !matches!(self.kind(), Tok::Ident | Tok::At) && primitive(self.kind()).is_none() {
            self.expected("<identifier>");
        }
        let ty = self.nested(NESTING, Self::element_type);
        self.annotations();
        if self.at(Tok::LBracket) || matches!(ty.kind, TypeKind::Prim(_)) {
            return self.array_creation(ty);
        }
        if !self.at(Tok::LParen) {
            self.fail(self.span(), "'(' or '[' expected");
        }
        let args = self.arguments();
        let body = if self.lost { None } else { self.anonymous_class() };
        ExprKind::New(self.alloc(New { outer, type_args, ty: Some(ty), args, body }))
    }

    fn array_creation(&mut self, mut ty: &'a TypeTree<'a>) -> ExprKind<'a> {
        let mut lengths = Vec::new();
        if !self.at(Tok::LBracket) {
            self.expect(Tok::LBracket);
        }
        while self.at(Tok::LBracket) && self.peek(1) != Tok::RBracket {
            let bracket = self.bump().start;
            lengths.push(self.expr());
            self.expect(Tok::RBracket);
            ty = self.array_of(ty, bracket);
        }
        let ty = self.dimensions(ty);
        match (self.at(Tok::LBrace), lengths.is_empty()) {
            (true, false) => {
                self.report(self.span(), "array creation with both dimension expression and initialization is illegal")
            }
            (false, true) => self.fail(self.span(), "array dimension missing"),
            _ => {}
        }
        let init = self.at(Tok::LBrace).then(|| self.variable_initializer());
        ExprKind::NewArray { ty, lengths: self.slice(&lengths), init }
    }

    pub(super) fn array_initializer(&mut self, element: fn(&mut Self) -> &'a Expr<'a>) -> &'a Expr<'a> {
        let start = self.bump().start;
        let mut elements = Vec::new();
        if !self.eat(Tok::Comma) {
            while !self.at(Tok::RBrace) {
                elements.push(self.nested(NESTING, element));
                if !self.eat(Tok::Comma) {
                    break;
                }
            }
        }
        if !self.at(Tok::RBrace) {
            self.expect(Tok::RBrace);
            while !matches!(self.kind(), Tok::RBrace | Tok::Semi | Tok::Eof) {
                self.bump();
            }
        }
        self.eat(Tok::RBrace);
        self.node(ExprKind::ArrayInit(self.slice(&elements)), start, start)
    }
}
