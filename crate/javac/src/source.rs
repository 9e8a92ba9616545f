//! Source files, places in them, and the errors reported at those places.

use std::fmt;

/// One Java source file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    /// The name shown in messages. Its last component becomes the `SourceFile` attribute.
    pub name: String,
    /// The file's text.
    pub text: String,
}

/// Index of a file among the sources being compiled.
#[derive(Copy, Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FileId(pub u32);

/// A range of bytes in a file, and the one byte in it that stands for the construct.
///
/// The caret is where javac points: the operator of a binary expression or an assignment, the `?` of a conditional,
/// the dot of a selection, the opening parenthesis of a call, the arrow of a lambda, the name of a declaration,
/// and otherwise the first token. Messages and line tables take their line from it.
#[derive(Copy, Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Span {
    /// Offset of the first byte.
    pub start: u32,
    /// Offset just past the last byte.
    pub end: u32,
    /// Offset of the byte that stands for the construct.
    pub caret: u32,
}

impl Span {
    /// The range `start..end`, with the caret at its start.
    pub fn new(start: u32, end: u32) -> Span {
        Span { start, end, caret: start }
    }

    /// The same range with the caret elsewhere.
    pub fn with_caret(self, caret: u32) -> Span {
        Span { caret, ..self }
    }

    /// The last byte alone: the closing brace of a block.
    pub fn last_byte(self) -> Span {
        Span::new(self.end.saturating_sub(1), self.end)
    }
}

/// Where each line of a file starts. A line ends with LF, CR or CR LF.
#[derive(Clone, Debug, Default)]
pub struct LineMap {
    starts: Vec<u32>,
}

impl LineMap {
    /// Finds the lines of `text`. A byte order mark is not part of the first line.
    pub fn new(text: &str) -> LineMap {
        let bytes = text.as_bytes();
        let mut starts = vec![if text.starts_with('\u{feff}') { 3 } else { 0 }];
        for (offset, &byte) in bytes.iter().enumerate() {
            if byte == b'\n' || (byte == b'\r' && bytes.get(offset + 1) != Some(&b'\n')) {
                starts.push(offset as u32 + 1);
            }
        }
        LineMap { starts }
    }

    /// The line, counted from 1, that holds the byte at `offset`.
    pub fn line(&self, offset: u32) -> u32 {
        self.starts.partition_point(|&start| start <= offset).max(1) as u32
    }

    /// The column of the byte at `offset`, counted in characters from 1.
    pub fn column(&self, text: &str, offset: u32) -> u32 {
        let start = self.starts[self.line(offset) as usize - 1];
        text.get(start as usize..offset as usize).map_or(0, |before| before.chars().count() as u32) + 1
    }
}

/// An error in a source file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    /// The [`Source::name`] of the file.
    pub file: String,
    /// The bytes to underline.
    pub span: Span,
    /// Line of the span's caret, from 1.
    pub line: u32,
    /// Column of the span's caret, in characters from 1.
    pub column: u32,
    /// What is wrong. Further lines, if any, give details and are indented.
    pub message: String,
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}: error: {}", self.file, self.line, self.column, self.message)
    }
}

/// No more errors than this are kept, as in javac.
pub const MAX_ERRORS: usize = 100;

/// Collects the errors of every phase, and knows the files' names and lines.
pub struct Log<'a> {
    sources: &'a [Source],
    lines: Vec<LineMap>,
    errors: Vec<(FileId, Span, String)>,
}

impl<'a> Log<'a> {
    /// An empty log for `sources`.
    pub fn new(sources: &'a [Source]) -> Log<'a> {
        Log { sources, lines: sources.iter().map(|source| LineMap::new(&source.text)).collect(), errors: Vec::new() }
    }

    /// The source with this id.
    pub fn source(&self, file: FileId) -> &'a Source {
        &self.sources[file.0 as usize]
    }

    /// The lines of a file.
    pub fn lines(&self, file: FileId) -> &LineMap {
        &self.lines[file.0 as usize]
    }

    /// Reports an error, unless there is one at the same caret already.
    pub fn error(&mut self, file: FileId, span: Span, message: impl Into<String>) {
        let repeated = self.errors.iter().any(|(in_file, at, _)| *in_file == file && at.caret == span.caret);
        if !repeated && self.errors.len() < MAX_ERRORS {
            self.errors.push((file, span, message.into()));
        }
    }

    /// Whether any error has been reported.
    pub fn has_errors(&self) -> bool {
        !self.errors.is_empty()
    }

    /// The errors, in the order they were found.
    pub fn into_diagnostics(self) -> Vec<Diagnostic> {
        let Log { sources, lines, errors } = self;
        let locate = |(file, span, message): (FileId, Span, String)| {
            let (source, lines) = (&sources[file.0 as usize], &lines[file.0 as usize]);
            let (line, column) = (lines.line(span.caret), lines.column(&source.text, span.caret));
            Diagnostic { file: source.name.clone(), span, line, column, message }
        };
        errors.into_iter().map(locate).collect()
    }
}
