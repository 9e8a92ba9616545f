//! Types, modifiers and annotations, and the look-ahead that tells a type from an expression.

use super::{NESTING, Parser};
use crate::syntax::ast::*;
use crate::syntax::modifiers::Flags;
use crate::syntax::token::{Payload, Tok};

/// Look-ahead stops at type arguments nested deeper than this, so `a < b < c < ...` costs linear time.
const MAX_SCANNED_ARGUMENT_DEPTH: u32 = 256;

pub(super) fn primitive(kind: Tok) -> Option<Prim> {
    Some(match kind {
        Tok::Boolean => Prim::Boolean,
        Tok::Byte => Prim::Byte,
        Tok::Short => Prim::Short,
        Tok::Char => Prim::Char,
        Tok::Int => Prim::Int,
        Tok::Long => Prim::Long,
        Tok::Float => Prim::Float,
        Tok::Double => Prim::Double,
        _ => return None,
    })
}

impl<'a> Parser<'a, '_> {
    /// The index after the parenthesis that closes the one at `index`.
    pub(super) fn scan_parentheses(&self, index: usize) -> Option<usize> {
        match self.token_at(index).payload {
            Payload::ClosedAt(close) => Some(close as usize + 1),
            _ => None,
        }
    }

    fn scan_annotations(&self, mut index: usize) -> usize {
        while self.kind_at(index) == Tok::At && self.kind_at(index + 1) == Tok::Ident {
            index += 2;
            while self.kind_at(index) == Tok::Dot {
                index += 2;
            }
            index = self.scan_parentheses(index).unwrap_or(index);
        }
        index
    }

    fn scan_type_arguments(&self, mut index: usize) -> Option<usize> {
        let mut open = 0;
        loop {
            index = self.scan_annotations(index);
            match self.kind_at(index) {
                Tok::Lt if open < MAX_SCANNED_ARGUMENT_DEPTH => open += 1,
                Tok::Gt if open == 1 => return Some(index + 1),
                Tok::Gt => open -= 1,
                Tok::Ident | Tok::Dot | Tok::Comma | Tok::Question | Tok::Extends | Tok::Super | Tok::Void => {}
                Tok::LBracket if self.kind_at(index + 1) == Tok::RBracket => index += 1,
                kind if primitive(kind).is_some() => {}
                _ => return None,
            }
            index += 1;
        }
    }

    /// The index after the type that starts at `index`, if the tokens there can be one.
    pub(super) fn scan_type(&self, index: usize) -> Option<usize> {
        let mut index = self.scan_annotations(index);
        if primitive(self.kind_at(index)).is_some() || self.kind_at(index) == Tok::Void {
            index += 1;
        } else {
            loop {
                if self.kind_at(index) != Tok::Ident {
                    return None;
                }
                index += 1;
                if self.kind_at(index) == Tok::Lt {
                    index = self.scan_type_arguments(index)?;
                }
                let next = self.scan_annotations(index + 1);
                if self.kind_at(index) != Tok::Dot || self.kind_at(next) != Tok::Ident {
                    break;
                }
                index = next;
            }
        }
        loop {
            let bracket = self.scan_annotations(index);
            if self.kind_at(bracket) != Tok::LBracket || self.kind_at(bracket + 1) != Tok::RBracket {
                return Some(index);
            }
            index = bracket + 2;
        }
    }

    /// Whether a type and then a name come next.
    pub(super) fn at_declaration(&self) -> bool {
        self.scan_type(self.pos).is_some_and(|end| matches!(self.kind_at(end), Tok::Ident | Tok::Underscore))
    }

    pub(super) fn type_tree(&self, kind: TypeKind<'a>, start: u32, caret: u32) -> &'a TypeTree<'a> {
        self.alloc(TypeTree { kind, span: self.since(start).with_caret(caret) })
    }

    pub(super) fn ty(&mut self) -> &'a TypeTree<'a> {
        self.nested(NESTING, |parser| {
            let element = parser.element_type();
            parser.dimensions(element)
        })
    }

    /// A type without array brackets.
    pub(super) fn element_type(&mut self) -> &'a TypeTree<'a> {
        self.annotations();
        let start = self.start();
        let kind = match (self.kind(), primitive(self.kind())) {
            (_, Some(prim)) => TypeKind::Prim(prim),
            (Tok::Void, _) => TypeKind::Void,
            (Tok::Ident, _) => return self.class_type(),
            _ => {
                self.fail(self.span(), "illegal start of type");
                return self.type_tree(TypeKind::Error, start, start);
            }
        };
        self.bump();
        self.type_tree(kind, start, start)
    }

    fn class_type(&mut self) -> &'a TypeTree<'a> {
        let start = self.start();
        let (mut qualifier, mut caret) = (None, start);
        loop {
            let mut name = self.ident();
            name.span.caret = caret;
            if name.name == "var" && !self.at(Tok::Dot) {
                self.report(name.span, "'var' is not allowed here");
            }
            let args = self.at(Tok::Lt).then(|| {
                caret = self.start();
                self.type_arguments()
            });
            let ty = self.type_tree(TypeKind::Named { qualifier, name, args }, start, caret);
            if !self.at(Tok::Dot) || !matches!(self.peek(1), Tok::Ident | Tok::At) {
                return ty;
            }
            caret = self.bump().start;
            self.annotations();
            self.grow(NESTING);
            qualifier = Some(ty);
        }
    }

    /// Wraps `ty` in an array type for each pair of brackets that comes next.
    pub(super) fn dimensions(&mut self, mut ty: &'a TypeTree<'a>) -> &'a TypeTree<'a> {
        while self.kind_at(self.scan_annotations(self.pos)) == Tok::LBracket {
            self.annotations();
            let bracket = self.bump().start;
            self.expect(Tok::RBracket);
            ty = self.array_of(ty, bracket);
        }
        ty
    }

    pub(super) fn array_of(&mut self, element: &'a TypeTree<'a>, bracket: u32) -> &'a TypeTree<'a> {
        self.grow(NESTING / 2);
        self.type_tree(TypeKind::Array(element), element.span.start, bracket)
    }

    /// Type arguments in angle brackets; none if no bracket comes next.
    pub(super) fn type_arguments(&mut self) -> &'a [&'a TypeTree<'a>] {
        if !self.eat(Tok::Lt) || self.eat(Tok::Gt) {
            return &[];
        }
        let args = self.separated(Tok::Comma, Self::type_argument);
        self.expect(Tok::Gt);
        args
    }

    fn type_argument(&mut self) -> &'a TypeTree<'a> {
        self.annotations();
        let start = self.start();
        let kind = if !self.eat(Tok::Question) {
            return self.ty();
        } else if self.eat(Tok::Extends) {
            TypeKind::Extends(self.ty())
        } else if self.eat(Tok::Super) {
            TypeKind::Super(self.ty())
        } else {
            TypeKind::Unbounded
        };
        self.type_tree(kind, start, start)
    }

    pub(super) fn type_parameters(&mut self) -> &'a [TypeParam<'a>] {
        if !self.eat(Tok::Lt) {
            return &[];
        }
        let params = self.separated(Tok::Comma, |parser| {
            parser.annotations();
            let name = parser.ident();
            let bounds = if parser.eat(Tok::Extends) { parser.separated(Tok::Amp, Self::ty) } else { &[] };
            TypeParam { name, bounds }
        });
        self.expect(Tok::Gt);
        params
    }

    /// The type that a name written as an expression spells, as in `a.B.class`.
    pub(super) fn type_from_name(&mut self, expr: &'a Expr<'a>) -> &'a TypeTree<'a> {
        let kind = match expr.kind {
            ExprKind::Name(name) => TypeKind::Named { qualifier: None, name, args: None },
            ExprKind::Select(qualifier, name) => {
                TypeKind::Named { qualifier: Some(self.type_from_name(qualifier)), name, args: None }
            }
            ExprKind::Type(ty) => return ty,
            _ => {
                self.expected("<identifier>");
                TypeKind::Error
            }
        };
        self.alloc(TypeTree { kind, span: expr.span })
    }

    fn at_non_sealed(&self) -> bool {
        self.at_word("non") && self.peek(1) == Tok::Minus && self.word_ahead(2, "sealed")
    }

    /// The modifier that comes next, if one does.
    pub(super) fn modifier(&self) -> Option<Flags> {
        Some(match self.kind() {
            Tok::Public => Flags::PUBLIC,
            Tok::Private => Flags::PRIVATE,
            Tok::Protected => Flags::PROTECTED,
            Tok::Static => Flags::STATIC,
            Tok::Final => Flags::FINAL,
            Tok::Synchronized => Flags::SYNCHRONIZED,
            Tok::Volatile => Flags::VOLATILE,
            Tok::Transient => Flags::TRANSIENT,
            Tok::Native => Flags::NATIVE,
            Tok::Abstract => Flags::ABSTRACT,
            Tok::Strictfp => Flags::STRICTFP,
            Tok::Default => Flags::DEFAULT,
            Tok::Ident if self.at_non_sealed() => Flags::NON_SEALED,
            Tok::Ident if self.at_word("sealed") => {
                use Tok::*;
                let before_class = matches!(
                    self.peek(1),
                    Class | Interface | Enum | Abstract | Static | Final | Public | Private | Protected | Strictfp | At
                );
                return (before_class || self.word_ahead(1, "record")).then_some(Flags::SEALED);
            }
            _ => return None,
        })
    }

    pub(super) fn modifiers(&mut self) -> Modifiers<'a> {
        let (mut flags, mut annotations) = (Flags::NONE, Vec::new());
        loop {
            if self.at(Tok::At) && self.peek(1) != Tok::Interface {
                annotations.push(self.annotation());
            } else if let Some(flag) = self.modifier() {
                if flags.has(flag) {
                    self.report(self.span(), "repeated modifier");
                }
                flags |= flag;
                self.pos += if flag == Flags::NON_SEALED { 3 } else { 1 };
            } else {
                return Modifiers { flags, annotations: self.slice(&annotations) };
            }
        }
    }

    /// Skips annotations on a use of a type, which mean nothing to a running program.
    pub(super) fn annotations(&mut self) {
        while self.at(Tok::At) {
            self.annotation();
        }
    }

    fn annotation(&mut self) -> Annotation<'a> {
        self.nested(NESTING, |parser| {
            let start = parser.bump().start;
            let mut qualifier = None;
            let ty = loop {
                let name = parser.ident();
                let ty = parser.type_tree(TypeKind::Named { qualifier, name, args: None }, start + 1, name.span.start);
                if !parser.eat(Tok::Dot) {
                    break ty;
                }
                parser.grow(NESTING);
                qualifier = Some(ty);
            };
            let elements = if parser.at(Tok::LParen) { parser.parenthesized(Self::annotation_element) } else { &[] };
            Annotation { ty, elements, span: parser.since(start) }
        })
    }

    fn annotation_element(&mut self) -> (Ident<'a>, &'a Expr<'a>) {
        let mut name = Ident { name: "value", span: self.span() };
        if self.at(Tok::Ident) && self.peek(1) == Tok::Eq {
            name = self.ident();
            self.bump();
        }
        (name, self.element_value())
    }

    pub(super) fn element_value(&mut self) -> &'a Expr<'a> {
        match self.kind() {
            Tok::At => {
                let annotation = self.annotation();
                self.alloc(Expr { kind: ExprKind::Annotation(self.alloc(annotation)), span: annotation.span })
            }
            Tok::LBrace => self.array_initializer(Self::element_value),
            _ => self.expr(),
        }
    }
}
