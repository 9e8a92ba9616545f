//! A story as text: for a terminal, or as Markdown for a bug report.

use std::fmt::Write;

use crate::Story;
use crate::view::{Phase, PhaseSpan, Row, RowState, Section, StoryView};
use crate::words::hex_bytes;

/// How a story is written out.
#[derive(Copy, Clone, PartialEq, Eq)]
pub enum Format {
    Plain,
    Markdown,
}

/// Text that Markdown shows as it is. What is between backticks stays code.
fn escaped(sentence: &str) -> String {
    let is_balanced = sentence.matches('`').count().is_multiple_of(2) && !sentence.contains("``");
    let (mut text, mut in_code) = (String::new(), false);
    for character in sentence.chars() {
        match character {
            '`' if is_balanced => in_code = !in_code,
            '\\' | '`' | '*' | '_' | '[' | ']' | '<' | '>' | '&' | '$' | '~' | '|' | '#' | '@' | '!' if !in_code => {
                text.push('\\')
            }
            _ => {}
        }
        text.push(character);
    }
    text
}

/// A program's own text must not steer a terminal, or start a new line of a list.
fn without_controls(text: &str) -> String {
    text.chars().flat_map(|it| if it.is_control() { it.escape_default().collect() } else { vec![it] }).collect()
}

fn table(sections: &[Section]) -> Vec<String> {
    let cells = |row: &Row| {
        let right = row.right.as_ref().map_or(String::new(), |right| format!("  (should be {right})"));
        [row.label.clone(), hex_bytes(&row.bytes), row.name.clone(), format!("{}{right}", row.text)]
    };
    let mut lines = Vec::new();
    for section in sections {
        lines.push(format!("{}  {}", section.title, section.note));
        let rows: Vec<_> = section.rows.iter().filter(|row| row.state != RowState::Pending).map(cells).collect();
        let widths = [0, 1, 2, 3].map(|column| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0));
        let padded = |row: &[String; 4]| {
            row.iter()
                .zip(widths)
                .filter(|(_, width)| *width > 0)
                .map(|(cell, width)| format!("  {cell:width$}"))
                .collect()
        };
        lines.extend(rows.iter().map(padded));
    }
    lines.iter().map(|line: &String| without_controls(line.trim_end())).collect()
}

/// All steps of a story, without what is drawn at each.
#[derive(serde::Serialize)]
pub struct Outline {
    pub title: String,
    pub launch: u32,
    pub workitem: i32,
    pub phases: Vec<PhaseOutline>,
}

#[derive(serde::Serialize)]
pub struct PhaseOutline {
    pub phase: Phase,
    pub steps: Vec<StepOutline>,
    /// The record, the ScopeDescs or the frames, as the phase leaves them.
    pub tables: Vec<Section>,
}

#[derive(serde::Serialize)]
pub struct StepOutline {
    /// Counts from 1, through all phases.
    pub number: u32,
    pub item: String,
    pub sentence: String,
}

impl Story {
    pub fn outline(&self, fine: bool) -> Outline {
        let step = |index: u32| {
            let caption = self.caption(index as usize, fine).1;
            StepOutline { number: index + 1, item: caption.item.clone(), sentence: caption.sentence.clone() }
        };
        let phase = |PhaseSpan { phase, first, count }| {
            let last = self.step((first + count - 1) as usize, fine);
            let tables = match phase {
                Phase::Save => last.buffer,
                Phase::Lookup => last.scopes,
                Phase::Rebuild => last.frames,
                _ => Vec::new(),
            };
            PhaseOutline { phase, steps: (first..first + count).map(step).collect(), tables }
        };
        let StoryView { title, launch, workitem, .. } = self.view();
        let phases = self.step(0, fine).phases.into_iter().map(phase).collect();
        Outline { title: title.clone(), launch: *launch, workitem: *workitem, phases }
    }

    /// Every step's sentence under its phase, with the record, the ScopeDescs and the frames.
    pub fn to_text(&self, format: Format, fine: bool) -> String {
        let prose = |text: &str| match format {
            Format::Plain => without_controls(text).replace('`', ""),
            Format::Markdown => escaped(&without_controls(text)),
        };
        let (title, heading, gap, width) =
            if format == Format::Markdown { ("## ", "### ", "\n", 0) } else { ("", "", "", 3) };
        let outline = self.outline(fine);
        let mut out = format!("{title}{}\n", prose(&outline.title));
        for PhaseOutline { phase, steps, tables } in outline.phases {
            let _ = writeln!(out, "\n{heading}{}{gap}", phase.title());
            for StepOutline { number, sentence, .. } in steps {
                let _ = writeln!(out, "{number:width$}. {}", prose(&sentence));
            }
            if !tables.is_empty() {
                out += &block(&table(&tables), format);
            }
        }
        out
    }
}

fn block(lines: &[String], format: Format) -> String {
    if format == Format::Plain {
        return lines.iter().fold("\n".to_owned(), |text, line| text + "     " + line + "\n");
    }
    let text = lines.join("\n");
    let longest_run = text.split(|character| character != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run.max(2) + 1);
    format!("\n{fence}text\n{text}\n{fence}\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markup_stays_text() {
        assert_eq!(escaped("`a<b` prints <img> [x](y) $s1"), r"`a<b` prints \<img\> \[x\](y) \$s1");
        assert_eq!(escaped("one ` <b>"), r"one \` \<b\>");
        assert_eq!(without_controls("\u{1b}[2J\n"), r"\u{1b}[2J\n");
        assert_eq!(block(&["```".to_owned()], Format::Markdown), "\n````text\n```\n````\n");
    }
}
