//! `FrameValues`: labels on stack words, printed from the highest address down.

use std::cmp::Reverse;
use std::fmt;

use super::WORD;

/// After this many words with no label, the rest of the run is left out: native frames can be very large.
const LONGEST_GAP: u64 = 64;

/// What a stack word holds.
#[derive(Copy, Clone, Debug, PartialEq, Eq)]
pub enum Word {
    Bits(u64),
    /// A pointer into a JVM that does not exist here, such as `Method*`; or why there are no bits.
    Symbol(&'static str),
}

impl fmt::Display for Word {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Word::Bits(bits) => write!(f, "{bits:#018x}"),
            Word::Symbol(name) => write!(f, "{:18}", format!("<{name}>")),
        }
    }
}

#[derive(Clone, Debug)]
struct Label {
    address: u64,
    owner: Option<u32>,
    priority: u8,
    text: String,
}

/// A word that two frames claim.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("invalid layout: overlapping storage at {address:#x}, which is {} of #{} and {} of #{}",
    .first.1, .first.0, .second.1, .second.0)]
pub struct Overlap {
    pub address: u64,
    /// A frame's number and its label.
    pub first: (u32, String),
    pub second: (u32, String),
}

/// One word of a description.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    pub address: u64,
    pub word: Word,
    /// The frame that owns the word. Frames are numbered from 1, youngest first.
    pub owner: Option<u32>,
    /// By falling priority.
    pub labels: Vec<String>,
    /// Ours, not HotSpot's: the variable and its value.
    pub note: Option<String>,
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (first, others) = self.labels.split_first().map_or(("", &[][..]), |(first, others)| (first, others));
        let head = format!(" {:#018x}: {} {first}", self.address, self.word);
        match &self.note {
            Some(note) => writeln!(f, "{head:68} // {note}")?,
            None => writeln!(f, "{}", head.trim_end())?,
        }
        others.iter().try_for_each(|label| writeln!(f, "{:40}{label}", ""))
    }
}

/// The labels of one thread's frames.
#[derive(Clone, Debug, Default)]
pub struct Description {
    labels: Vec<Label>,
}

impl Description {
    /// Points at a word without claiming it.
    pub fn mark(&mut self, address: u64, priority: u8, text: String) {
        self.labels.push(Label { address, owner: None, priority, text });
    }

    /// Claims a word for frame `number`.
    pub fn own(&mut self, number: u32, address: u64, priority: u8, text: String) {
        self.labels.push(Label { address, owner: Some(number), priority, text });
    }

    /// The labels that a frame of any kind has. `head` is its highest address.
    pub fn frame(&mut self, number: u32, sp: u64, unextended_sp: Option<u64>, head: u64, title: &str) {
        self.mark(sp, 1, format!("sp for #{number}"));
        if let Some(address) = unextended_sp {
            self.mark(address, 0, format!("unextended_sp for #{number}"));
        }
        self.mark(head, 2, format!("#{number} {title}"));
    }

    /// In place of a frame that cannot be walked: the raw words from `sp` to `fp`, or to some way up if `fp` is far.
    pub fn unwalkable(&mut self, number: u32, sp: u64, fp: u64, why: &str) {
        let is_near = fp.wrapping_sub(sp) <= LONGEST_GAP * WORD && fp.is_multiple_of(WORD);
        if is_near {
            self.mark(fp, 1, format!("fp for #{number} <not parsed, cannot trust pc>"));
        }
        let head = if is_near { fp } else { sp.saturating_add(LONGEST_GAP / 2 * WORD) };
        self.frame(number, sp, None, head, &format!("<cannot be walked: {why}>"));
    }

    /// Drops the labels that lie outside the thread's stack.
    pub fn trim(&mut self, stack: std::ops::Range<u64>) {
        self.labels.retain(|label| stack.contains(&label.address));
    }

    fn sorted(&self) -> Vec<&Label> {
        let mut labels: Vec<_> = self.labels.iter().collect();
        labels.sort_by_key(|label| Reverse((label.address, label.priority)));
        labels
    }

    /// HotSpot's one rule: no word belongs to two frames.
    pub fn validate(&self) -> Result<(), Overlap> {
        let claims: Vec<_> = self.sorted().into_iter().filter_map(|label| Some((label.owner?, label))).collect();
        match claims.array_windows().find(|[(a, first), (b, second)]| a != b && first.address == second.address) {
            Some([(a, first), (b, second)]) => Err(Overlap {
                address: first.address,
                first: (*a, first.text.clone()),
                second: (*b, second.text.clone()),
            }),
            None => Ok(()),
        }
    }

    /// Every word from the highest label to the lowest, with the contents that `read` gives.
    pub fn lines(&self, read: &dyn Fn(u64) -> Word) -> Vec<Line> {
        let bare = |address| Line { address, word: read(address), owner: None, labels: Vec::new(), note: None };
        let mut lines: Vec<Line> = Vec::new();
        for labels in self.sorted().chunk_by(|high, low| high.address == low.address) {
            let address = labels[0].address;
            let above = lines.last().map_or(address, |line| line.address);
            let gap = ((above - address) / WORD).saturating_sub(1);
            lines.extend((1..=gap.min(LONGEST_GAP)).map(|index| bare(above - index * WORD)));
            if let Some(last) = lines.last_mut().filter(|_| gap > LONGEST_GAP) {
                last.note = Some(format!("{} more words are left out", gap - LONGEST_GAP));
            }
            let owner = labels.iter().find_map(|label| label.owner);
            lines.push(Line {
                owner,
                labels: labels.iter().map(|label| label.text.clone()).collect(),
                ..bare(address)
            });
        }
        lines
    }
}
