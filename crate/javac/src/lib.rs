//! A Java compiler: source text to class files.
//!
//! `syntax` parses; `sema` resolves names and types and builds the typed `tree`; `flow` checks it; `lower` removes
//! what the JVM does not have; `codegen` emits the instructions that javac would.

mod codegen;
mod flow;
mod lower;
mod sema;
mod source;
mod syntax;
mod tree;

use bumpalo::Bump;
use bytecode::ClassPath;

pub use source::{Diagnostic, Source, Span};
use source::{FileId, Log};

/// The internal name and the file of each class, with top-level classes in the order of the sources.
pub type Classes = Vec<(String, Vec<u8>)>;

/// Compiles `sources` together. They come before the classes of the same names on the class path.
///
/// `jdk_index` lists what the JDK has and the class path lacks, so that a use of it is not called a mistake. Each line
/// is a class's internal name; if the class path has that class, its missing members follow, separated by spaces: a
/// method as name and descriptor, a field as `name:descriptor`. It may be empty.
///
/// An optimised build needs up to 4 MB of stack for code at the nesting limit.
pub fn compile(sources: &[Source], class_path: &dyn ClassPath, jdk_index: &str) -> Result<Classes, Vec<Diagnostic>> {
    let arena = Bump::new();
    let mut log = Log::new(sources);
    let units: Vec<_> = (0..sources.len() as u32).map(|file| syntax::parse(FileId(file), &arena, &mut log)).collect();
    let mut classes = Vec::new();
    if !log.has_errors() {
        let size = sources.iter().map(|source| source.text.len()).sum();
        let sema = sema::Sema::new(&arena, class_path, jdk_index, size);
        let program = sema.analyze(&units, &mut log);

        if !log.has_errors() {
            classes = codegen::generate(program, &mut &sema, &mut log);
            sema.flush(&mut log);
        }
    }
    if log.has_errors() { Err(log.into_diagnostics()) } else { Ok(classes) }
}

/// The parts of the name of the package that a source file declares.
pub fn package_of(text: &str) -> Vec<String> {
    if !text.contains("package") {
        return Vec::new();
    }
    let (sources, arena) = ([Source { name: String::new(), text: text.into() }], Bump::new());
    let unit = syntax::parse(FileId(0), &arena, &mut Log::new(&sources));
    unit.package.iter().map(|part| part.name.into()).collect()
}

/// The errors that parsing alone finds in a file.
pub fn syntax_errors(source: &Source) -> Vec<Diagnostic> {
    let mut log = Log::new(std::slice::from_ref(source));
    syntax::parse(FileId(0), &Bump::new(), &mut log);
    log.into_diagnostics()
}
