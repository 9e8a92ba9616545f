//! Resolves names and types.

use bumpalo::Bump;
use bytecode::ClassPath;

use crate::source::{FileId, Log, Span};
use crate::syntax::ast::Unit;
use crate::tree::{ClassInfo, Hierarchy, Program};

pub struct Sema;

impl Sema {
    pub fn new(_: &Bump, _: &dyn ClassPath, _: &str, _: usize) -> Sema {
        Sema
    }

    pub fn analyze(&self, _: &[Unit], log: &mut Log) -> Program {
        log.error(FileId(0), Span::default(), "this build cannot compile source yet");
        Program::default()
    }
}

impl Hierarchy for &Sema {
    fn class_info(&mut self, _: &str) -> Option<ClassInfo> {
        None
    }
}
