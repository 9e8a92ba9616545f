//! Shows errors in Java source, each under its line.

use std::io::Write;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use anyhow::anyhow;
use clap::builder::styling::Style;
use engine::File;
use javac::Diagnostic;

/// Prints `errors`, and gives the error that ends the command.
pub fn show(errors: &[Diagnostic], files: &[File]) -> anyhow::Error {
    let (mut stderr, bold) = (anstream::stderr().lock(), Style::new().bold());
    for error in errors {
        let _ = writeln!(stderr, "{bold}{error}{bold:#}");
        let text = files.iter().find(|file| file.name == error.file).and_then(|file| str::from_utf8(&file.bytes).ok());
        if let Some(snippet) = text.and_then(|text| snippet(error, text)) {
            let _ = writeln!(stderr, "{snippet}");
        }
    }
    anyhow!("the program has {} error{}", errors.len(), if errors.len() == 1 { "" } else { "s" })
}

/// The line that the error points at, with as much of its span underlined as lies on it.
fn snippet(error: &Diagnostic, text: &str) -> Option<String> {
    let (before, after) = text.split_at_checked(error.span.caret as usize)?;
    let start = before.len() - before.rsplit(['\n', '\r', '\u{feff}']).next()?.len();
    let end = before.len() + after.split(['\n', '\r']).next()?.len();
    let within = |offset: u32| text.floor_char_boundary((offset as usize).clamp(start, end)) - start;
    let underline =
        AnnotationKind::Primary.span(within(error.span.start)..within(error.span.end.max(error.span.start)));
    let snippet = Snippet::source(&text[start..end]).line_start(error.line as usize).annotation(underline);
    Some(Renderer::styled().render(&[Group::with_level(Level::ERROR).element(snippet)]))
}
