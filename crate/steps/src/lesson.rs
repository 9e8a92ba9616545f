//! Lessons: Java files that end in a comment with their teaching text.
//!
//! ```text
//! /* Lesson 3: Title          (or "Example: Title")
//! Options: --registers 4,4    (optional)
//! Work-item: 5                (optional)
//!
//! Paragraphs. Three of them start with "Question:", "Answer:" and "Try:".
//! */
//! ```
//!
//! The text comes last so that the program has the same line numbers with and without it.

use engine::{Options, Project};

use crate::view::{Lesson, Position, Shared};

impl Lesson {
    /// Reads the file `name`, unless its `text` does not end in a well-formed lesson.
    pub fn parse(name: &str, text: &str) -> Option<Lesson> {
        let text = text.replace("\r\n", "\n");
        let (source, comment) = text.trim_end().strip_suffix("*/")?.rsplit_once("\n/* ")?;
        let (head, body) = comment.split_once("\n\n")?;
        let mut head = head.lines();
        let (kind, title) = head.next()?.split_once(": ")?;
        let number = if kind == "Example" { None } else { Some(kind.strip_prefix("Lesson ")?.parse().ok()?) };

        let (mut options, mut position) = (Options::default(), Position::default());
        for line in head {
            match line.split_once(": ")? {
                ("Options", words) => options = parse_options(words)?,
                ("Work-item", number) => position.workitem = Some(number.parse().ok()?),
                _ => return None,
            }
        }

        let mut paragraphs: Vec<_> = body.split("\n\n").map(|lines| lines.trim().replace('\n', " ")).collect();
        let mut take = |label: &str| {
            let index = paragraphs.iter().position(|paragraph| paragraph.starts_with(label))?;
            Some(paragraphs.remove(index).split_off(label.len()))
        };
        let (question, answer, exercise) = (take("Question: ")?, take("Answer: ")?, take("Try: ")?);
        let start = Shared { setup: Project { options, ..Project::of_source(name, source) }.into(), position };
        Some(Lesson { number, title: title.to_owned(), paragraphs, question, answer, exercise, start })
    }
}

fn parse_options(words: &str) -> Option<Options> {
    let mut options = Options::default();
    let mut words = words.split_whitespace();
    while let Some(option) = words.next() {
        match option {
            "--trace-method-handles" => options.trace_method_handles = true,
            "--prune-dead" => options.prune_dead = true,
            "--warmup" => options.warmup = Some(words.next()?.parse().ok()?),
            "--registers" => options.registers = words.next()?.parse().ok()?,
            "--instrument" => options.instrument = Some(words.next()?.to_owned()),
            _ => return None,
        }
    }
    Some(options)
}
