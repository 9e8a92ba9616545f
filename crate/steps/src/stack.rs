//! Rebuilt frames as words on a CPU's stack.

use deopt::Frames;
use deopt::stack::{Arch, Line, StackImage};

use crate::view::{StackView, StackWord};
use crate::words::{count, list};

/// The layout on each architecture; none if the frames make no sense.
pub fn layouts(frames: &Frames) -> Vec<StackView> {
    if frames.plan().is_none() || !frames.problems().is_empty() {
        return Vec::new();
    }
    Arch::ALL.into_iter().map(|arch| layout(&StackImage::of(arch, frames))).collect()
}

fn layout(image: &StackImage) -> StackView {
    let (description, unroll) = (image.describe(), &image.unroll);
    let verdict =
        description.validate().map_or_else(|overlap| overlap.to_string(), |()| "No word has two owners".to_owned());
    let summary = format!(
        "The UnrollBlock asks for {} of {} bytes, oldest first, and extends the caller's frame by {}. {verdict}.",
        count(unroll.frame_sizes.len(), "frame"),
        list(&unroll.frame_sizes),
        count(unroll.caller_adjustment, "byte"),
    );
    let word = |Line { address, word, owner, labels, note }| StackWord {
        address: format!("{address:#x}"),
        content: word.to_string().trim_end().to_owned(),
        owner,
        labels,
        note,
    };
    StackView {
        arch: image.arch.to_string(),
        summary,
        words: image.lines(&description).into_iter().map(word).collect(),
    }
}
