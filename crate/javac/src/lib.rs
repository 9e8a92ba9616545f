//! A Java compiler: source text to class files.
//!
//! `syntax` parses; `sema` resolves names and types and builds the typed `tree`; `flow` checks it; `lower` removes
//! what the JVM does not have; `codegen` emits the instructions that javac would.

mod codegen;
mod flow;
mod lower;
mod source;
mod syntax;
mod tree;

pub use source::{Diagnostic, Source, Span};
