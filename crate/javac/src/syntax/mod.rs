//! From text to an untyped tree. Parsing always gives a tree; what is wrong with the text goes to the log.

pub mod ast;
mod lexer;
pub mod modifiers;
mod parser;
mod token;

pub use parser::parse;
