//! Flow analysis of the typed tree: the errors that follow from the paths through the code.
//!
//! The passes run on one top-level class after another, in the order in which javac reports their errors.

mod assignment;
mod exceptions;
mod jumps;
mod reachability;
mod switches;

use crate::source::{FileId, Log, Span};
use crate::tree::visit::Visitor;
use crate::tree::{ClassTable, Hierarchy, Local, Program, Switch};

pub use exceptions::thrown_by;

/// What every pass works with.
struct Context<'a, 'h> {
    classes: ClassTable<'h>,
    locals: &'a [Local],
    errors: Vec<(Span, String)>,
}

impl<'a, 'h> Context<'a, 'h> {
    fn new(locals: &'a [Local], hierarchy: &'h mut dyn Hierarchy) -> Self {
        Context { classes: ClassTable::new(hierarchy), locals, errors: Vec::new() }
    }

    fn error(&mut self, span: Span, message: impl Into<String>) {
        self.errors.push((span, message.into()));
    }

    fn flush(&mut self, file: FileId, log: &mut Log) {
        self.errors.drain(..).for_each(|(span, message)| log.error(file, span, message));
    }
}

/// The labels of a switch that are repeated or can never be chosen. javac counts these among the errors of attribution.
pub fn label_errors(switch: &Switch, hierarchy: &mut dyn Hierarchy) -> Vec<(Span, String)> {
    let mut context = Context::new(&[], hierarchy);
    switches::check_labels(&mut context, switch);
    context.errors
}

/// Reports unreachable code, missing returns, faulty switches, variables used before they have a value, assignments
/// to final variables, captures of variables that change, and checked exceptions that nothing handles.
pub fn check(program: &Program, hierarchy: &mut dyn Hierarchy, log: &mut Log) {
    let mut context = Context::new(&program.locals, hierarchy);
    for class in &program.classes {
        reachability::Reachability::new(&mut context).class(class);
        let capture_errors = assignment::check(&mut context, class);
        exceptions::Exceptions::new(&mut context).class(class);
        context.errors.extend(capture_errors);
        context.flush(class.file, log);
    }
}
