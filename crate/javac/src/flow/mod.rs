//! Flow analysis of the typed tree.

use crate::source::Log;
use crate::tree::{Hierarchy, LambdaBody, Local, Name, Program};

/// Reports what follows from the paths through the code.
pub fn check(_program: &Program, _hierarchy: &mut dyn Hierarchy, _log: &mut Log) {}

/// The checked exceptions that can leave a lambda's body.
pub fn thrown_by(_body: &LambdaBody, _locals: &[Local], _hierarchy: &mut dyn Hierarchy) -> Vec<Name> {
    Vec::new()
}
