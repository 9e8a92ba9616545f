//! What the compiler accepts and refuses, where, and in what words.

mod any_input;
mod jdk_sources;
mod messages;
mod verdicts;

use javac::{Diagnostic, Source};
use library::{JDK_INDEX, Library};

fn source(name: &str, text: &str) -> Source {
    Source { name: name.into(), text: text.into() }
}

fn errors_in(sources: &[Source]) -> Vec<Diagnostic> {
    javac::compile(sources, &Library, JDK_INDEX).err().unwrap_or_default()
}

fn errors(text: &str) -> Vec<Diagnostic> {
    errors_in(&[source("Main.java", text)])
}
