//! Statements, switch cases and patterns.

use super::types::primitive;
use super::{CHAIN_LINK, NESTING, Parser};
use crate::syntax::ast::*;
use crate::syntax::modifiers::Flags;
use crate::syntax::token::Tok;

impl<'a> Parser<'a, '_> {
    pub(super) fn block(&mut self) -> Block<'a> {
        let start = self.start();
        self.open_body();
        let in_case_label = std::mem::take(&mut self.in_case_label);
        let stmts = self.block_statements();
        while matches!(self.kind(), Tok::Case | Tok::Default) {
            self.report(self.span(), if self.at(Tok::Case) { "orphaned case" } else { "orphaned default" });
            self.cases(false);
        }
        self.in_case_label = in_case_label;
        // A member where a statement should be: the brace that closes the method is missing.
        if self.at_member_in_block() {
            self.report(self.span(), "illegal start of expression");
            self.gave_up = true;
        } else {
            self.expect(Tok::RBrace);
        }
        Block { stmts, span: self.since(start) }
    }

    fn at_member_in_block(&self) -> bool {
        matches!(self.kind(), Tok::Public | Tok::Private | Tok::Protected | Tok::Static)
    }

    fn block_statements(&mut self) -> &'a [Stmt<'a>] {
        let mut stmts = Vec::new();
        while !matches!(self.kind(), Tok::RBrace | Tok::Eof | Tok::Case | Tok::Default) && !self.at_member_in_block() {
            let from = self.pos;
            self.nested(NESTING, |parser| parser.block_statement(&mut stmts));
            self.recover(from);
        }
        self.slice(&stmts)
    }

    fn at_yield(&self) -> bool {
        use Tok::*;
        self.at_word("yield")
            && match self.peek(1) {
                Eq | Dot | LBracket | Colon | PlusEq | MinusEq | StarEq | SlashEq | AmpEq | BarEq | CaretEq => false,
                PlusPlus | MinusMinus => self.peek(2) != Semi,
                _ => true,
            }
    }

    fn at_local_variable(&self) -> bool {
        let sure_type = primitive(self.kind()).is_some()
            && self.scan_type(self.pos).is_some_and(|end| !matches!(self.kind_at(end), Tok::Dot | Tok::ColonColon));
        matches!(self.kind(), Tok::Final | Tok::At) || (!self.at_yield() && (sure_type || self.at_declaration()))
    }

    fn block_statement(&mut self, stmts: &mut Vec<Stmt<'a>>) {
        let has_modifiers = !self.at(Tok::Synchronized) && self.modifier().is_some();
        if !has_modifiers && self.class_kind().is_none() && !self.at_local_variable() {
            return stmts.push(self.simple_statement());
        }
        let (start, first) = (self.start(), self.span());
        let modifiers = self.modifiers();
        if let Some(kind) = self.class_kind() {
            let class = self.class(kind, modifiers, start);
            return stmts.push(Stmt { kind: StmtKind::Class(class), span: class.span });
        }
        if modifiers.flags.without(Flags::FINAL) != Flags::NONE || self.at(Tok::Void) {
            self.fail(first, "illegal start of expression");
        }
        let ty = self.type_or_var();
        if let Some(ty) = ty.filter(|_| !matches!(self.kind(), Tok::Ident | Tok::Underscore)) {
            self.fail(ty.span, "not a statement");
        }
        let name = self.ident_or_underscore();
        self.local_variables(modifiers, ty, name, start, stmts);
        self.expect(Tok::Semi);
    }

    fn local_variables(
        &mut self,
        modifiers: Modifiers<'a>,
        ty: Option<&'a TypeTree<'a>>,
        mut name: Ident<'a>,
        start: u32,
        stmts: &mut Vec<Stmt<'a>>,
    ) {
        loop {
            if ty.is_none() && self.at(Tok::LBracket) {
                self.fail(name.span, "'var' is not allowed as an element type of an array");
            }
            let var = self.declarator(modifiers, ty, name, start);
            if name.name == "_" && var.init.is_none() {
                self.expect(Tok::Eq);
            }
            stmts.push(Stmt { kind: StmtKind::Var(var), span: var.span });
            if !self.eat(Tok::Comma) {
                return;
            }
            name = self.ident_or_underscore();
            if ty.is_none() {
                self.report(name.span, "'var' is not allowed in a compound declaration");
            }
        }
    }

    /// A statement that is not directly in a block, and so may not be a declaration.
    pub(super) fn stmt(&mut self) -> &'a Stmt<'a> {
        let cost = match self.kind() {
            Tok::If if self.kind_at(self.pos.saturating_sub(1)) == Tok::Else => CHAIN_LINK,
            Tok::LBrace => 0,
            _ => NESTING,
        };
        let mut stmts = Vec::new();
        self.nested(cost, |parser| parser.block_statement(&mut stmts));
        match stmts[0].kind {
            StmtKind::Var(_) => self.report(stmts[0].span, "variable declaration not allowed here"),
            StmtKind::Class(_) => self.report(stmts[0].span, "class, interface or enum declaration not allowed here"),
            _ => {}
        }
        self.alloc(stmts[0])
    }

    /// An expression in the parentheses that a statement requires.
    pub(super) fn condition(&mut self) -> &'a Expr<'a> {
        let start = self.start();
        self.expect(Tok::LParen);
        let inner = self.expr();
        self.expect(Tok::RParen);
        self.alloc(Expr { kind: ExprKind::Paren(inner), span: self.since(start) })
    }

    fn simple_statement(&mut self) -> Stmt<'a> {
        let start = self.start();
        let kind = match self.kind() {
            Tok::LBrace => StmtKind::Block(self.block()),
            Tok::Ident if self.peek(1) == Tok::Colon => {
                let label = self.ident();
                self.bump();
                StmtKind::Labeled(label, self.stmt())
            }
            Tok::If | Tok::While | Tok::For | Tok::Switch | Tok::Synchronized | Tok::Try => self.compound_statement(),
            kind @ (Tok::Else | Tok::Catch | Tok::Finally) => {
                let message = match kind {
                    Tok::Else => "'else' without 'if'",
                    Tok::Catch => "'catch' without 'try'",
                    _ => "'finally' without 'try'",
                };
                self.report(self.span(), message);
                self.bump();
                self.pos = self.scan_parentheses(self.pos).unwrap_or(self.pos);
                self.nested(NESTING, Self::stmt).kind
            }
            _ => {
                let kind = self.statement_before_semicolon();
                self.expect(Tok::Semi);
                kind
            }
        };
        let caret = if let StmtKind::Expr(expr) = kind { expr.span.caret } else { start };
        Stmt { kind, span: self.since(start).with_caret(caret) }
    }

    fn compound_statement(&mut self) -> StmtKind<'a> {
        let (keyword, span) = (self.kind(), self.bump());
        match keyword {
            Tok::If => StmtKind::If(self.condition(), self.stmt(), self.eat(Tok::Else).then(|| self.stmt())),
            Tok::While => StmtKind::While(self.condition(), self.stmt()),
            Tok::For => self.for_statement(),
            Tok::Switch => StmtKind::Switch(self.switch(false)),
            Tok::Synchronized => StmtKind::Synchronized(self.condition(), self.block()),
            _ => {
                let errors_before = self.errors.len();
                let statement = self.try_statement();
                let is_bare =
                    statement.resources.is_empty() && statement.catches.is_empty() && statement.finally.is_none();
                // After an error in the body, its end may have been misjudged.
                if is_bare && self.errors.len() == errors_before {
                    self.report(span, "'try' without 'catch', 'finally' or resource declarations");
                }
                StmtKind::Try(self.alloc(statement))
            }
        }
    }

    fn statement_before_semicolon(&mut self) -> StmtKind<'a> {
        if self.at(Tok::Semi) {
            StmtKind::Empty
        } else if self.at_yield() && self.eat(Tok::Ident) {
            StmtKind::Yield(self.expr())
        } else if self.eat(Tok::Do) {
            let body = self.stmt();
            self.expect(Tok::While);
            StmtKind::Do(body, self.condition())
        } else if self.eat(Tok::Break) {
            StmtKind::Break(self.at(Tok::Ident).then(|| self.ident()))
        } else if self.eat(Tok::Continue) {
            StmtKind::Continue(self.at(Tok::Ident).then(|| self.ident()))
        } else if self.eat(Tok::Return) {
            StmtKind::Return((!self.at(Tok::Semi)).then(|| self.expr()))
        } else if self.eat(Tok::Throw) {
            StmtKind::Throw(self.expr())
        } else if self.eat(Tok::Assert) {
            StmtKind::Assert(self.expr(), self.eat(Tok::Colon).then(|| self.expr()))
        } else {
            self.expression_statement().kind
        }
    }

    fn expression_statement(&mut self) -> Stmt<'a> {
        let expr = self.expr();
        if !expr.is_statement() {
            self.report(expr.span, "not a statement");
        }
        Stmt { kind: StmtKind::Expr(expr), span: expr.span }
    }

    fn for_statement(&mut self) -> StmtKind<'a> {
        self.expect(Tok::LParen);
        let init = if self.at_local_variable() {
            let start = self.start();
            let modifiers = self.variable_modifiers();
            let ty = self.type_or_var();
            let name = self.ident_or_underscore();
            if self.at(Tok::Colon) || (self.at(Tok::LBracket) && self.peek(2) == Tok::Colon) {
                let var = self.declarator(modifiers, ty, name, start);
                self.bump();
                let iterable = self.expr();
                self.expect(Tok::RParen);
                return StmtKind::ForEach(var, iterable, self.stmt());
            }
            let mut vars = Vec::new();
            self.local_variables(modifiers, ty, name, start, &mut vars);
            self.slice(&vars)
        } else if self.at(Tok::Semi) {
            &[]
        } else {
            if self.at(Tok::Ident) && self.peek(1) == Tok::Colon {
                self.fail(self.span(), "bad initializer for for-loop");
            }
            self.separated(Tok::Comma, Self::expression_statement)
        };
        self.for_separator();
        let condition = (!self.at(Tok::Semi)).then(|| self.expr());
        self.for_separator();
        let update = if self.at(Tok::RParen) { &[] } else { self.separated(Tok::Comma, Self::expression_statement) };
        self.expect(Tok::RParen);
        StmtKind::For { init, condition, update, body: self.stmt() }
    }

    /// A semicolon in a `for` header, which unlike others does not end a statement.
    fn for_separator(&mut self) {
        if !self.eat(Tok::Semi) {
            self.expect(Tok::Semi);
        }
    }

    fn try_statement(&mut self) -> Try<'a> {
        let mut resources = Vec::new();
        if self.eat(Tok::LParen) {
            resources.push(self.resource());
            while self.eat(Tok::Semi) && !self.at(Tok::RParen) {
                resources.push(self.resource());
            }
            self.expect(Tok::RParen);
        }
        let body = self.block();
        let mut catches = Vec::new();
        while self.at(Tok::Catch) {
            let start = self.bump().start;
            self.expect(Tok::LParen);
            let param_start = self.start();
            let modifiers = self.variable_modifiers();
            let types = self.separated(Tok::Bar, Self::ty);
            let name = self.ident_or_underscore();
            let param = self.binding(modifiers, None, name, param_start);
            self.expect(Tok::RParen);
            catches.push(Catch { param, types, body: self.block(), span: self.since(start) });
        }
        let finally = self.eat(Tok::Finally).then(|| self.block());
        Try { resources: self.slice(&resources), body, catches: self.slice(&catches), finally }
    }

    fn resource(&mut self) -> Stmt<'a> {
        if !self.at_local_variable() {
            let expr = self.expr();
            if !matches!(expr.kind, ExprKind::Name(_) | ExprKind::Select(..) | ExprKind::This(_)) {
                let message = "the try-with-resources resource must either be a variable declaration or an expression \
                               denoting a reference to a final or effectively final variable";
                self.report(expr.span, message);
            }
            return Stmt { kind: StmtKind::Expr(expr), span: expr.span };
        }
        let start = self.start();
        let (modifiers, ty, name) = (self.variable_modifiers(), self.type_or_var(), self.ident_or_underscore());
        let var = self.declarator(modifiers, ty, name, start);
        if var.init.is_none() {
            self.expect(Tok::Eq);
        }
        Stmt { kind: StmtKind::Var(var), span: var.span }
    }

    /// What follows the keyword `switch`.
    pub(super) fn switch(&mut self, is_expression: bool) -> Switch<'a> {
        self.nested(NESTING, |parser| {
            let selector = parser.condition();
            parser.open_body();
            let in_case_label = parser.in_case_label;
            let cases = parser.cases(is_expression);
            parser.in_case_label = in_case_label;
            parser.expect(Tok::RBrace);
            Switch { selector, cases }
        })
    }

    fn cases(&mut self, is_expression: bool) -> &'a [Case<'a>] {
        let mut cases = Vec::new();
        while !matches!(self.kind(), Tok::RBrace | Tok::Eof) {
            let from = self.pos;
            if matches!(self.kind(), Tok::Case | Tok::Default) {
                cases.push(self.case(is_expression));
            } else {
                self.fail(self.span(), "case, default, or '}' expected");
            }
            self.recover(from);
        }
        self.slice(&cases)
    }

    fn case(&mut self, is_expression: bool) -> Case<'a> {
        let start = self.start();
        self.in_case_label = true;
        let labels = if self.eat(Tok::Case) {
            self.separated(Tok::Comma, Self::case_label)
        } else {
            let label = CaseLabel::Default(self.bump());
            self.slice(&[label])
        };
        let guard = self.eat_word("when").then(|| self.expr());
        self.in_case_label = false;
        let is_arrow = self.eat(Tok::Arrow);
        let body = if !is_arrow {
            if !self.eat(Tok::Colon) {
                self.expected(": or ->");
                self.recover(0);
            }
            self.block_statements()
        } else if is_expression && !matches!(self.kind(), Tok::LBrace | Tok::Throw) {
            let value = self.expr();
            self.expect(Tok::Semi);
            self.slice(&[Stmt { kind: StmtKind::Yield(value), span: value.span }])
        } else {
            let stmt = self.stmt();
            if !matches!(stmt.kind, StmtKind::Expr(_) | StmtKind::Block(_) | StmtKind::Throw(_)) {
                self.report(
                    stmt.span,
                    "unexpected statement in case, expected is an expression, a block or a throw statement",
                );
            }
            std::slice::from_ref(stmt)
        };
        Case { labels, guard, is_arrow, body, span: self.since(start) }
    }

    fn case_label(&mut self) -> CaseLabel<'a> {
        if self.at(Tok::Default) {
            CaseLabel::Default(self.bump())
        } else if self.at_pattern() && !self.at_call_label() {
            let pattern = self.pattern();
            CaseLabel::Pattern(self.alloc(pattern))
        } else {
            CaseLabel::Constant(self.expr())
        }
    }

    /// Whether what looks like a record pattern has an expression between its parentheses.
    fn at_call_label(&self) -> bool {
        self.scan_type(self.pos)
            .is_some_and(|end| self.kind_at(end) == Tok::LParen && self.kind_at(end + 1) == Tok::Literal)
    }

    pub(super) fn at_pattern(&self) -> bool {
        let after_type = self.scan_type(self.pos).map(|end| self.kind_at(end));
        self.at(Tok::Final) || matches!(after_type, Some(Tok::Ident | Tok::Underscore | Tok::LParen))
    }

    pub(super) fn pattern(&mut self) -> Pattern<'a> {
        self.nested(NESTING, |parser| {
            let start = parser.start();
            let modifiers = parser.variable_modifiers();
            let ty = if parser.at(Tok::Underscore) { None } else { parser.type_or_var() };
            if let Some(ty) = ty.filter(|_| parser.at(Tok::LParen)) {
                let components = parser.parenthesized(Self::pattern);
                return Pattern::Record { ty, components, span: parser.since(start) };
            }
            let name = parser.ident_or_underscore();
            Pattern::Binding(parser.binding(modifiers, ty, name, start))
        })
    }

    /// A variable that has no initialiser and no brackets after its name.
    pub(super) fn binding(
        &self,
        modifiers: Modifiers<'a>,
        ty: Option<&'a TypeTree<'a>>,
        name: Ident<'a>,
        start: u32,
    ) -> &'a VarDecl<'a> {
        let span = self.since(start).with_caret(name.span.start);
        self.alloc(VarDecl { modifiers, ty, name, init: None, is_varargs: false, span })
    }
}
