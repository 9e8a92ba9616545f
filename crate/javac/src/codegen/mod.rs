//! Turns lowered classes into class files, with the instructions and tables that `javac 17 -g` writes.

mod assembler;
mod class;
mod conditions;
mod expressions;
mod frames;
mod handlers;
mod method;
mod pool;
mod statements;
mod switches;

use crate::lower::Lowering;
use crate::source::Log;
use crate::tree::{Hierarchy, Program};

/// Lowers a program that flow analysis has passed, and gives each class's internal name and file.
///
/// What does not fit into a class file is reported to the log.
pub fn generate(program: Program, hierarchy: &mut dyn Hierarchy, log: &mut Log) -> Vec<(String, Vec<u8>)> {
    let mut lowering = Lowering::new(program.locals, program.folded, &program.classes, hierarchy);
    let (mut files, mut slots) = (Vec::new(), Vec::new());
    for top_level in program.classes {
        let nest = lowering.nest(&top_level, &log.source(top_level.file).text);
        slots.resize(lowering.locals.len(), 0);
        let mut writer = class::NestWriter {
            nest: &nest,
            classes: &mut lowering.classes,
            locals: &lowering.locals,
            slots: &mut slots,
            line_map: log.lines(top_level.file),
            source_name: &log.source(top_level.file).name,
            errors: &mut lowering.errors,
        };
        if writer.errors.is_empty() {
            files.extend(nest.iter().filter_map(|class| Some((class.name.to_string(), writer.write(class)?))));
        }
        lowering.errors.drain(..).for_each(|(span, message)| log.error(top_level.file, span, message));
    }
    files
}
