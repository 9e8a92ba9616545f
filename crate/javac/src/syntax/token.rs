//! The tokens of Java.

use crate::source::Span;

macro_rules! tokens {
    (keywords { $($keyword:ident $word:literal)* } symbols { $($symbol:ident $text:literal)* }) => {
        /// What kind of token it is. `>` always stands alone: the parser joins shifts and `>=` where it wants an operator.
        #[derive(Copy, Clone, Debug, PartialEq, Eq)]
        pub enum Tok {
            Ident,
            Literal,
            Eof,
            $($keyword,)*
            $($symbol,)*
        }

        impl Tok {
            /// The reserved word with this spelling.
            pub fn keyword(word: &str) -> Option<Tok> {
                match word {
                    $($word => Some(Tok::$keyword),)*
                    _ => None,
                }
            }

            /// The operator or separator with this spelling.
            pub fn symbol(text: &[u8]) -> Option<Tok> {
                match text {
                    $($text => Some(Tok::$symbol),)*
                    _ => None,
                }
            }
        }
    };
}

tokens! {
    keywords {
        Abstract "abstract" Assert "assert" Boolean "boolean" Break "break" Byte "byte" Case "case" Catch "catch"
        Char "char" Class "class" Const "const" Continue "continue" Default "default" Do "do" Double "double"
        Else "else" Enum "enum" Extends "extends" False "false" Final "final" Finally "finally" Float "float"
        For "for" Goto "goto" If "if" Implements "implements" Import "import" InstanceOf "instanceof" Int "int"
        Interface "interface" Long "long" Native "native" New "new" Null "null" Package "package" Private "private"
        Protected "protected" Public "public" Return "return" Short "short" Static "static" Strictfp "strictfp"
        Super "super" Switch "switch" Synchronized "synchronized" This "this" Throw "throw" Throws "throws"
        Transient "transient" True "true" Try "try" Void "void" Volatile "volatile" While "while" Underscore "_"
    }
    symbols {
        LParen b"(" RParen b")" LBrace b"{" RBrace b"}" LBracket b"[" RBracket b"]" Semi b";" Comma b"," Dot b"."
        Ellipsis b"..." At b"@" ColonColon b"::" Eq b"=" Gt b">" Lt b"<" Bang b"!" Tilde b"~" Question b"?"
        Colon b":" Arrow b"->" EqEq b"==" LtEq b"<=" BangEq b"!=" AmpAmp b"&&" BarBar b"||" PlusPlus b"++"
        MinusMinus b"--" Plus b"+" Minus b"-" Star b"*" Slash b"/" Amp b"&" Bar b"|" Caret b"^" Percent b"%"
        LtLt b"<<" PlusEq b"+=" MinusEq b"-=" StarEq b"*=" SlashEq b"/=" AmpEq b"&=" BarEq b"|=" CaretEq b"^="
        PercentEq b"%=" LtLtEq b"<<="
    }
}

/// What a token carries besides its kind.
#[derive(Copy, Clone, Debug)]
pub enum Payload<'a> {
    None,
    /// An identifier, with Unicode escapes replaced.
    Name(&'a str),
    /// A whole number. Only the parser knows whether a minus sign makes the largest magnitude legal.
    Integer {
        magnitude: u64,
        long: bool,
        decimal: bool,
    },
    Float(f32),
    Double(f64),
    Char(u16),
    String(&'a [u16]),
    /// On an opening parenthesis: the index of the token that closes it.
    ClosedAt(u32),
    /// On a literal that has been reported as malformed.
    Malformed,
}

/// One token and its place.
#[derive(Copy, Clone, Debug)]
pub struct Token<'a> {
    pub kind: Tok,
    pub span: Span,
    pub payload: Payload<'a>,
}
