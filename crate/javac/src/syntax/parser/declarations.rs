//! Files, classes and their members.

use super::{NESTING, Parser};
use crate::source::{FileId, Span};
use crate::syntax::ast::*;
use crate::syntax::modifiers::Flags;
use crate::syntax::token::Tok;

const CLASS_EXPECTED: &str = "class, interface, annotation type, enum, record, method or field expected";

/// The class whose members are being read.
#[derive(Copy, Clone)]
struct Owner<'a> {
    name: &'a str,
    kind: ClassKind,
}

impl<'a> Parser<'a, '_> {
    pub(super) fn unit(&mut self, file: FileId, file_name: &str) -> Unit<'a> {
        let mut package: &[Ident] = &[];
        let mut package_span = None;
        self.modifiers();
        if self.at(Tok::Package) {
            package_span = Some(self.bump());
            package = self.separated(Tok::Dot, Self::ident);
            self.expect(Tok::Semi);
            self.recover(0);
        } else {
            (self.pos, self.lost, self.gave_up) = (0, false, false);
            self.errors.clear();
        }
        let owner = Owner { name: self.arena.alloc_str(&implicit_class_name(file_name)), kind: ClassKind::Implicit };
        let (mut imports, mut members) = (Vec::new(), Vec::new());
        while !self.at(Tok::Eof) {
            let from = self.pos;
            match self.kind() {
                Tok::Import if members.is_empty() => imports.push(self.import()),
                Tok::Semi => drop(self.bump()),
                Tok::RBrace => {
                    self.report(self.span(), CLASS_EXPECTED);
                    self.bump();
                }
                _ => self.member(owner, &mut members),
            }
            self.recover(from);
        }
        let classes: Vec<ClassDecl> = members
            .iter()
            .filter_map(|member| if let Member::Class(class) = member { Some(**class) } else { None })
            .collect();
        let first_member = members.iter().find_map(|member| match member {
            Member::Field(VarDecl { span, .. })
            | Member::Method(MethodDecl { span, .. })
            | Member::Class(ClassDecl { span, .. }) => Some(*span),
            Member::Initializer { .. } => None,
        });
        let classes = match first_member.filter(|_| classes.len() < members.len()) {
            None => self.slice(&classes),
            Some(first) => {
                if let Some(span) = package_span {
                    self.report(span, "compact source file should not have package declaration");
                }
                let name = Ident { name: owner.name, span: first };
                let span = self.since(first.start).with_caret(first.caret);
                self.slice(&[class_without_header(ClassKind::Implicit, name, self.slice(&members), span)])
            }
        };
        Unit { file, package, imports: self.slice(&imports), classes }
    }

    fn import(&mut self) -> Import<'a> {
        let start = self.bump().start;
        let is_static = self.eat(Tok::Static);
        let is_module = self.peek(1) == Tok::Ident && self.eat_word("module");
        let (mut path, mut on_demand, mut caret) = (vec![self.ident()], false, start);
        if !is_module && !self.at(Tok::Dot) {
            self.expect(Tok::Dot);
        }
        while !on_demand && self.at(Tok::Dot) {
            caret = self.bump().start;
            on_demand = self.eat(Tok::Star);
            if !on_demand {
                let name = self.ident();
                path.push(Ident { span: name.span.with_caret(caret), ..name });
            }
        }
        self.expect(Tok::Semi);
        Import { path: self.slice(&path), is_static, is_module, on_demand, span: self.since(start).with_caret(caret) }
    }

    /// The kind of class whose declaration continues here, after its modifiers.
    pub(super) fn class_kind(&self) -> Option<ClassKind> {
        match self.kind() {
            Tok::Class => Some(ClassKind::Class),
            Tok::Interface => Some(ClassKind::Interface),
            Tok::Enum => Some(ClassKind::Enum),
            Tok::At if self.peek(1) == Tok::Interface => Some(ClassKind::Annotation),
            Tok::Ident if self.at_word("record") && self.peek(1) == Tok::Ident => Some(ClassKind::Record),
            _ => None,
        }
    }

    fn types_after(&mut self, found: bool) -> &'a [&'a TypeTree<'a>] {
        if !found {
            return &[];
        }
        self.bump();
        self.separated(Tok::Comma, Self::ty)
    }

    pub(super) fn class(&mut self, kind: ClassKind, modifiers: Modifiers<'a>, start: u32) -> &'a ClassDecl<'a> {
        self.eat(Tok::At);
        let caret = self.bump().start;
        let name = self.ident();
        if matches!(name.name, "var" | "yield" | "record" | "sealed" | "permits") {
            self.report(name.span, format!("'{}' not allowed here", name.name));
        }
        if kind == ClassKind::Enum && self.at(Tok::Lt) {
            self.report(self.span(), "enums cannot be generic");
        }
        let type_params = self.type_parameters();
        let components = if kind == ClassKind::Record { self.parameters() } else { &[] };
        if let Some(component) = components.iter().find(|component| component.modifiers.flags != Flags::NONE) {
            self.report(component.span, "record components cannot have modifiers");
        }
        let of_object = ["clone", "finalize", "getClass", "hashCode", "notify", "notifyAll", "toString", "wait"];
        if let Some(component) = components.iter().find(|component| of_object.contains(&component.name.name)) {
            self.report(component.span, format!("illegal record component name {}", component.name.name));
        }
        if self.at(Tok::Extends) && matches!(kind, ClassKind::Record | ClassKind::Enum) {
            let what = if kind == ClassKind::Record { "records" } else { "enums" };
            self.fail(self.span(), format!("'extends' not allowed for {what}"));
        }
        let is_interface = matches!(kind, ClassKind::Interface | ClassKind::Annotation);
        let superclass = (!is_interface && self.eat(Tok::Extends)).then(|| self.ty());
        let interfaces = self.types_after(self.at(if is_interface { Tok::Extends } else { Tok::Implements }));
        let permits = self.types_after(self.at_word("permits"));
        let members = self.class_body(Owner { name: name.name, kind });
        let span = self.since(start).with_caret(caret);
        self.alloc(ClassDecl {
            kind,
            modifiers,
            name,
            type_params,
            superclass,
            interfaces,
            permits,
            components,
            members,
            span,
        })
    }

    /// The body of an anonymous class, if one comes next.
    pub(super) fn anonymous_class(&mut self) -> Option<&'a ClassDecl<'a>> {
        self.at(Tok::LBrace).then(|| {
            let name = Ident { name: "", span: self.span() };
            let members = self.class_body(Owner { name: "", kind: ClassKind::Class });
            self.alloc(class_without_header(ClassKind::Class, name, members, self.since(name.span.start)))
        })
    }

    /// Reads the opening brace of a body. If something else is in the way, skips to a brace on the same line.
    pub(super) fn open_body(&mut self) {
        if !self.at(Tok::LBrace) {
            self.expect(Tok::LBrace);
            while !matches!(self.kind(), Tok::LBrace | Tok::Eof) && !self.on_new_line() {
                self.bump();
            }
        }
        self.eat(Tok::LBrace);
        self.lost = false;
    }

    fn class_body(&mut self, owner: Owner<'a>) -> &'a [Member<'a>] {
        self.open_body();
        self.nested(NESTING, |parser| {
            let mut members = Vec::new();
            if owner.kind == ClassKind::Enum {
                parser.enum_constants(&mut members);
            }
            while !matches!(parser.kind(), Tok::RBrace | Tok::Eof) {
                let from = parser.pos;
                if !parser.eat(Tok::Semi) {
                    parser.nested(0, |parser| parser.member(owner, &mut members));
                }
                parser.recover(from);
            }
            parser.expect(Tok::RBrace);
            parser.slice(&members)
        })
    }

    fn enum_constants(&mut self, members: &mut Vec<Member<'a>>) {
        let from = self.pos.saturating_sub(1);
        while matches!(self.kind(), Tok::Ident | Tok::At) {
            let annotations = self.modifiers().annotations;
            let name = self.ident();
            let args = if self.at(Tok::LParen) { self.arguments() } else { &[] };
            let body = self.anonymous_class();
            let span = self.since(name.span.start);
            let new = self.alloc(New { outer: None, type_args: &[], ty: None, args, body });
            let init = Some(self.alloc(Expr { kind: ExprKind::New(new), span }));
            let modifiers = Modifiers { flags: Flags::ENUM, annotations };
            members.push(Member::Field(self.alloc(VarDecl {
                modifiers,
                ty: None,
                name,
                init,
                is_varargs: false,
                span,
            })));
            if !self.eat(Tok::Comma) {
                break;
            }
        }
        if members.is_empty() {
            self.eat(Tok::Comma);
        }
        if !self.eat(Tok::Semi) && !self.at(Tok::RBrace) {
            if members.is_empty() || self.kind_at(self.pos - 1) == Tok::Comma {
                self.fail(self.span(), "enum constant expected here");
            }
            self.expected("',', '}', or ';'");
        }
        self.recover(from);
    }

    fn member(&mut self, owner: Owner<'a>, members: &mut Vec<Member<'a>>) {
        let start = self.start();
        let top_level = owner.kind == ClassKind::Implicit;
        let modifiers = self.modifiers();
        if let Some(kind) = self.class_kind() {
            return members.push(Member::Class(self.class(kind, modifiers, start)));
        }
        if self.at(Tok::LBrace) && modifiers.flags.without(Flags::STATIC) == Flags::NONE {
            let is_static = modifiers.flags.has(Flags::STATIC);
            match owner.kind {
                ClassKind::Implicit => self.report(self.span(), CLASS_EXPECTED),
                ClassKind::Interface => self.report(self.span(), "initializers not allowed in interfaces"),
                ClassKind::Record if !is_static => {
                    self.report(self.span(), "instance initializers are not allowed in records")
                }
                _ => {}
            }
            return members.push(Member::Initializer { is_static, body: self.block() });
        }
        use Tok::*;
        if matches!(self.kind(), If | For | While | Do | Switch | Try | Return | Throw | Break | Continue | Assert) {
            self.report(self.span(), "statements are not expected outside of methods and initializers");
            self.stmt();
            return;
        }
        if top_level && !self.at(Lt) && !self.at_declaration() {
            return self.fail(self.span(), CLASS_EXPECTED);
        }
        let type_params = self.type_parameters();
        let is_compact = owner.kind == ClassKind::Record && self.at(Ident) && self.peek(1) == LBrace;
        let is_constructor = is_compact || (self.at(Ident) && self.peek(1) == LParen);
        let result = (!is_constructor).then(|| self.ty());
        if let Some(ty) = result
            && type_params.is_empty()
            && self.peek(1) != LParen
        {
            return self.fields(owner, modifiers, ty, start, members);
        }
        let name = self.ident();
        if is_constructor && (name.name != owner.name || owner.kind == ClassKind::Interface) {
            self.report(name.span, "invalid method declaration; return type required");
        }
        let params = if is_compact { &[] } else { self.parameters() };
        let result = result.map(|ty| self.dimensions(ty));
        let throws = self.types_after(self.at(Throws));
        let default = self.eat(Default).then(|| self.element_value());
        let body = (self.lost || !self.eat(Semi)).then(|| {
            if !self.at(LBrace) {
                self.expected("'{' or ';'");
            }
            self.block()
        });
        let span = self.since(start).with_caret(name.span.start);
        let method =
            MethodDecl { modifiers, type_params, result, name, params, is_compact, throws, body, default, span };
        members.push(Member::Method(self.alloc(method)));
    }

    fn fields(
        &mut self,
        owner: Owner<'a>,
        modifiers: Modifiers<'a>,
        ty: &'a TypeTree<'a>,
        start: u32,
        members: &mut Vec<Member<'a>>,
    ) {
        if matches!(ty.kind, TypeKind::Void) {
            self.ident();
            return self.fail(self.span(), "'(' expected");
        }

        loop {
            let name = self.ident();
            let field = self.declarator(modifiers, Some(ty), name, start);
            if owner.kind == ClassKind::Interface && field.init.is_none() {
                self.fail(self.span(), "= expected");
            } else if owner.kind == ClassKind::Record && !modifiers.flags.has(Flags::STATIC) {
                self.report(
                    name.span,
                    "field declaration must be static\n  (consider replacing field with record component)",
                );
            }
            members.push(Member::Field(field));
            if !self.eat(Tok::Comma) {
                return self.expect(Tok::Semi);
            }
        }
    }

    /// What follows a variable's name: brackets and an initialiser.
    pub(super) fn declarator(
        &mut self,
        modifiers: Modifiers<'a>,
        ty: Option<&'a TypeTree<'a>>,
        name: Ident<'a>,
        start: u32,
    ) -> &'a VarDecl<'a> {
        let ty = ty.map(|ty| self.nested(0, |parser| parser.dimensions(ty)));
        let init = self.eat(Tok::Eq).then(|| self.variable_initializer());
        let span = self.since(start).with_caret(name.span.start);
        self.alloc(VarDecl { modifiers, ty, name, init, is_varargs: false, span })
    }

    pub(super) fn variable_initializer(&mut self) -> &'a Expr<'a> {
        if self.at(Tok::LBrace) { self.array_initializer(Self::variable_initializer) } else { self.expr() }
    }

    fn parameters(&mut self) -> &'a [VarDecl<'a>] {
        let mut params = self.parenthesized(Self::parameter);
        if let [VarDecl { name: Ident { name: "this", .. }, .. }, rest @ ..] = params {
            params = rest;
        }
        for (index, param) in params.iter().enumerate() {
            if param.is_varargs && index + 1 < params.len() {
                self.report(param.span, "varargs parameter must be the last parameter");
            } else if param.name.name == "_" {
                self.report(param.span, "underscore not allowed here");
            } else if param.ty.is_none() {
                self.report(Span::new(param.span.start, param.span.end), "'var' is not allowed here");
            }
        }
        params
    }

    /// A type, or `None` for `var`.
    pub(super) fn type_or_var(&mut self) -> Option<&'a TypeTree<'a>> {
        let is_var = matches!(self.peek(1), Tok::Ident | Tok::Underscore) && self.eat_word("var");
        (!is_var).then(|| self.ty())
    }

    /// The modifiers of a parameter or local variable.
    pub(super) fn variable_modifiers(&mut self) -> Modifiers<'a> {
        let start = self.start();
        let modifiers = self.modifiers();
        let illegal = modifiers.flags.without(Flags::FINAL);
        if illegal != Flags::NONE {
            self.report(self.since(start), format!("modifier {illegal} not allowed here"));
        }
        modifiers
    }

    pub(super) fn parameter(&mut self) -> VarDecl<'a> {
        self.nested(0, |parser| {
            let start = parser.start();
            let modifiers = parser.variable_modifiers();
            let mut ty = parser.type_or_var();
            parser.annotations();
            let dots = parser.start();
            let is_varargs = parser.eat(Tok::Ellipsis);
            if is_varargs {
                ty = ty.map(|ty| parser.array_of(ty, dots));
            }
            if parser.peek(1) == Tok::Dot && parser.peek(2) == Tok::This {
                parser.pos += 2;
            }
            let name = if parser.at(Tok::This) {
                Ident { name: "this", span: parser.bump() }
            } else {
                parser.ident_or_underscore()
            };
            let ty = ty.map(|ty| parser.dimensions(ty));
            VarDecl {
                modifiers,
                ty,
                name,
                init: None,
                is_varargs,
                span: parser.since(start).with_caret(name.span.start),
            }
        })
    }
}

fn class_without_header<'a>(kind: ClassKind, name: Ident<'a>, members: &'a [Member<'a>], span: Span) -> ClassDecl<'a> {
    let modifiers = Modifiers::default();
    ClassDecl {
        kind,
        modifiers,
        name,
        type_params: &[],
        superclass: None,
        interfaces: &[],
        permits: &[],
        components: &[],
        members,
        span,
    }
}

/// A compact file's class is named after the file, as far as the file's name is an identifier.
fn implicit_class_name(file_name: &str) -> String {
    let base = file_name.rsplit(['/', '\\']).next().unwrap_or(file_name);
    let stem = base.strip_suffix(".java").unwrap_or(base);
    let name: String = stem.chars().map(|c| if c.is_alphanumeric() || c == '$' { c } else { '_' }).collect();
    if name.is_empty() { "Main".into() } else { name }
}
