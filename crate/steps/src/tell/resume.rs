//! The interpreter's work on the rebuilt frames, bytecode by bytecode.

use super::{Teller, frame_note, hidden};
use crate::code::spoken_name;
use crate::observed::{End, Paused, PausedFrame, Resume};
use crate::script::{Presence, RowId};
use crate::words::{count, simple_name};

/// How many exceptions and returns get a coarse step each.
const SINGLED_OUT: usize = 8;

/// The most characters of the program's output that a sentence quotes.
const QUOTED: usize = 70;

fn quoted(printed: &str) -> String {
    let line = printed.lines().next().unwrap_or_default();
    let cut: String = line.chars().take(QUOTED).collect();
    format!("“{cut}{}”", if cut.len() < printed.trim_end_matches('\n').len() { "…" } else { "" })
}

fn place(frame: &PausedFrame) -> String {
    frame.line.map_or(format!("bci {}", frame.bci), |line| format!("line {line}"))
}

/// The variable that has another value in `to` than in `from`, and that value.
fn assigned<'a>(from: &PausedFrame, to: &'a PausedFrame) -> Option<&'a (String, String)> {
    let differs =
        |new: &(String, String), old: &Option<(String, String)>| old.as_ref().is_none_or(|old| old.1 != new.1);
    to.locals
        .iter()
        .zip(&from.locals)
        .find_map(|(new, old)| new.as_ref().filter(|new| !new.0.is_empty() && differs(new, old)))
}

/// What is worth telling of a run of bytecodes.
#[derive(Default)]
struct Deeds {
    called: Option<String>,
    assigned: Option<(String, String)>,
    printed: String,
}

impl Deeds {
    fn note(&mut self, before: &Paused, after: &Paused) {
        self.printed += &after.printed;
        let Some((from, to)) = before.frames.last().zip(after.frames.last()) else { return };
        if after.frames.len() > before.frames.len() {
            self.called.get_or_insert_with(|| format!("`{}.{}`", simple_name(&to.method.class), to.method.name));
        } else if after.frames.len() == before.frames.len() && before.caught.is_none() {
            self.assigned = assigned(from, to).cloned().or(self.assigned.take());
        }
    }

    fn into_clause(self) -> String {
        let printed = (!self.printed.is_empty()).then(|| format!("prints {}", quoted(&self.printed)));
        let assigned = self.assigned.map(|(name, text)| format!("sets `{name}` to {text}"));
        let deed = printed.or(self.called.map(|name| format!("calls {name}"))).or(assigned);
        deed.map_or(String::new(), |deed| format!(", and {deed}"))
    }
}

impl Teller<'_> {
    pub(super) fn resume(&mut self, resume: &Resume) {
        let mut deeds = Deeds::default();
        let mut singled_out = 0;
        // Frames that the interpreter has pushed itself return without a coarse step.
        let mut rebuilt = self.frames.len();
        if let Some(top) = resume.states.first().and_then(|first| first.frames.last()) {
            let sentence = format!(
                "The deopt is complete. The interpreter takes over where the GPU stopped, at bci {}: {}.",
                top.bci,
                self.instruction(top)
            );
            self.move_to(&resume.states[0]);
            self.script.step("start", sentence);
        }
        for (index, pair) in resume.states.windows(2).enumerate() {
            let [before, after] = pair else { continue };
            let (Some(from), Some(to)) = (before.frames.last(), after.frames.last()) else { continue };
            let is_notable = after.caught.is_some() || after.frames.len() < rebuilt;
            if is_notable && singled_out < SINGLED_OUT {
                self.sum_up_bytecodes(&mut deeds);
            }
            self.move_to(after);
            self.script.moment(&format!("b{index}"), self.transition(before, from, after, to));
            self.show_frames(&after.frames);
            deeds.note(before, after);
            rebuilt = rebuilt.min(after.frames.len());
            if is_notable && singled_out < SINGLED_OUT {
                singled_out += 1;
                deeds = Deeds::default();
                self.script.close();
            }
        }
        self.sum_up_bytecodes(&mut deeds);
        self.end(resume);
    }

    fn instruction(&self, frame: &PausedFrame) -> String {
        self.seen.code.mnemonic(&frame.method, frame.bci).map_or("bytecode".to_owned(), |name| format!("`{name}`"))
    }

    fn move_to(&mut self, state: &Paused) {
        self.script.spot = self.seen.code.spot(state.frames.iter().rev().map(|frame| (&frame.method, frame.bci)));
        self.script.spot.hsail = self.guard_line;
    }

    /// What one bytecode did, told from the frames before and after it.
    fn transition(&self, before: &Paused, from: &PausedFrame, after: &Paused, to: &PausedFrame) -> String {
        let instruction = self.instruction(from);
        let left = before.frames.len().saturating_sub(after.frames.len());
        if let Some(exception) = &after.caught {
            let unwound = if left == 0 { String::new() } else { format!(", {} further out,", count(left, "frame")) };
            let (who, deed) = match after.is_cleanup {
                true => ("The `finally` or `synchronized` block", "has to tidy up first"),
                false => ("The handler", "catches it"),
            };
            return format!("{instruction} throws {exception}. {who} on {}{unwound} {deed}.", place(to));
        }
        let effect = if left > 0 {
            return format!(
                "The frame of {} is done. It returns to {}, on {}.",
                spoken_name(&from.method),
                spoken_name(&to.method),
                place(to)
            );
        } else if after.frames.len() > before.frames.len() {
            format!("calls {}, which gets a frame", spoken_name(&to.method))
        } else if !after.printed.is_empty() {
            format!("prints {}", quoted(&after.printed))
        } else if let Some((name, text)) = assigned(from, to) {
            format!("sets `{name}` to {text}")
        } else if let Some((_, text)) = to.stack.last().filter(|top| !from.stack.contains(top)) {
            format!("leaves {text} on the stack")
        } else {
            format!("is done, and bci {} is next", to.bci)
        };
        format!("{instruction} at bci {} {effect}.", from.bci)
    }

    fn sum_up_bytecodes(&mut self, deeds: &mut Deeds) {
        let deeds = std::mem::take(deeds).into_clause();
        let open = self.script.open_moments();
        if open.len() < 2 {
            return self.script.close();
        }
        let item = self.script.moments[open.end - 1].caption.item.clone();
        self.script
            .calm_beat(&item, format!("The interpreter carries on for {}{deeds}.", count(open.len(), "bytecode")));
    }

    fn end(&mut self, resume: &Resume) {
        let workitem = self.seen.workitem;
        let rest = if resume.cut_short { "Much later, work-item" } else { "Work-item" };
        let sentence = match &resume.end {
            Some(End::Returned) if self.seen.is_sabotaged => {
                format!("{rest} {workitem} is done. The interpreter never knew that its frames were tampered with.")
            }
            Some(End::Returned) => {
                format!("{rest} {workitem} is done, with the same result as if it had never been on the GPU.")
            }
            Some(End::Threw(exception)) => {
                format!("{rest} {workitem} ends by throwing {exception}, which goes to the caller of forEach.")
            }
            None => format!("The run ends before work-item {workitem} does."),
        };
        self.script.step("end", sentence);
    }

    /// Brings the frames' rows up to date, and marks those that change.
    fn show_frames(&mut self, frames: &[PausedFrame]) {
        let kept = self.frames.iter().zip(frames).take_while(|(rows, frame)| rows.method == frame.method).count();
        for gone in self.frames.split_off(kept) {
            self.script.remove_table(gone.table);
        }
        for frame in &frames[kept..] {
            self.push_frame(&frame.method, frame.bci, frame.line);
        }
        let (Some(rows), Some(frame)) = (self.frames.last_mut(), frames.last()) else { return };
        let script = &mut self.script;
        script.set_note(rows.table, frame_note(frame.bci, frame.line));
        let mut show =
            |known: &mut std::collections::BTreeMap<u32, RowId>, label: &str, index, slot: Option<(&str, &str)>| {
                let row =
                    *known.entry(index).or_insert_with(|| script.row(rows.table, format!("{label} {index}"), hidden()));
                let content = script.content(row);
                match slot {
                    Some((name, text))
                        if content.presence != Presence::Filled || content.text != text || content.name != name =>
                    {
                        script.write(row, &|content| {
                            (content.name, content.text, content.off_way) = (name.to_owned(), text.to_owned(), true)
                        });
                    }
                    None if label == "stack" && content.presence != Presence::Gone => {
                        script.amend(row, &|content| content.presence = Presence::Gone);
                    }
                    _ => {}
                }
            };
        for (index, slot) in (0..).zip(&frame.locals) {
            show(&mut rows.locals, "local", index, slot.as_ref().map(|(name, text)| (name.as_str(), text.as_str())));
        }
        let height = frame.stack.last().map(|(index, _)| index).max(rows.stack.keys().last()).map_or(0, |top| top + 1);
        for index in 0..height {
            let slot = frame.stack.iter().find(|(at, _)| *at == index).map(|(_, text)| ("", text.as_str()));
            show(&mut rows.stack, "stack", index, slot);
        }
    }
}
