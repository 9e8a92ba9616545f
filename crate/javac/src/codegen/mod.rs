//! Turns lowered classes into class files.

use crate::source::Log;
use crate::tree::{Hierarchy, Program};

/// Lowers a program that flow analysis has passed, and gives each class's internal name and file.
pub fn generate(_program: Program, _hierarchy: &mut dyn Hierarchy, _log: &mut Log) -> Vec<(String, Vec<u8>)> {
    Vec::new()
}
