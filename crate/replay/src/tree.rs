//! Draws an inline tree, or two as one.

use std::fmt;

use debuginfo::MethodName;
use rustc_hash::FxHashMap;

use crate::{Inline, Record, is_hidden};

/// Levels past this one are drawn at it, with their number.
const MAX_INDENT: usize = 64;

/// Which of two records inlines a call.
#[derive(Copy, Clone, Debug, PartialEq, Eq)]
pub enum Side {
    First,
    Second,
    Both,
}

/// One call of a drawn tree. It prints as its branches, its bci and its method.
#[derive(Clone, Debug)]
pub struct TreeLine<'a> {
    pub inline: &'a Inline,
    pub side: Side,
    branches: String,
}

impl fmt::Display for TreeLine<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Inline { depth, bci, method, late } = self.inline;
        write!(f, "{}@ {bci} ", self.branches)?;
        match method.class.starts_with('@') {
            true => write!(f, "<{}>.{}", method.class.trim_end_matches(" ;"), method.name),
            false => f.write_str(&method.java_name()),
        }?;
        write!(f, "{}{}", method.descriptor, if *late { " (late)" } else { "" })?;
        if *depth as usize > MAX_INDENT { write!(f, " (depth {depth})") } else { Ok(()) }
    }
}

/// The calls that `record` inlines, each under its caller.
pub fn draw(record: &Record) -> Vec<TreeLine<'_>> {
    compare(record, record)
}

/// The calls that either record inlines. Two are the same if their callers, bcis and methods are, whatever the JVM has
/// called a hidden class.
pub fn compare<'a>(first: &'a Record, second: &'a Record) -> Vec<TreeLine<'a>> {
    let mut forest = Forest { children: vec![Vec::new()], ..Forest::default() };
    forest.add(first, Side::First);
    forest.add(second, Side::Second);

    let mut lines = Vec::new();
    // For each caller on the way down, its calls that are still to be drawn.
    let mut path = vec![&forest.children[ROOT][..]];
    while let Some(siblings) = path.last_mut() {
        let Some(&node) = siblings.split_off_first() else {
            path.pop();
            continue;
        };
        let (own, above) = path.split_last().expect("it has just been looked at");
        let mut branches: String =
            above.iter().take(MAX_INDENT).map(|rest| if rest.is_empty() { "   " } else { "│  " }).collect();
        branches.push_str(if own.is_empty() { "└─ " } else { "├─ " });
        let (inline, side) = forest.calls[node - 1];
        lines.push(TreeLine { inline, side, branches });
        path.push(&forest.children[node]);
    }
    lines
}

const ROOT: usize = 0;

/// A call under its caller's node. The last number tells apart hidden classes at one site.
type Key = (usize, i32, MethodName, usize);

#[derive(Default)]
struct Forest<'a> {
    /// The call of each node but the root.
    calls: Vec<(&'a Inline, Side)>,
    children: Vec<Vec<usize>>,
    nodes: FxHashMap<Key, usize>,
}

impl<'a> Forest<'a> {
    fn add(&mut self, record: &'a Record, side: Side) {
        let (mut callers, mut seen) = (vec![(0, ROOT)], FxHashMap::default());
        for inline in record.inlines.iter().filter(|inline| inline.depth > 0) {
            while callers.pop_if(|(depth, _)| *depth >= inline.depth).is_some() {}
            let (caller, mut method) = (callers[callers.len() - 1].1, inline.method.clone());
            if is_hidden(&method.class) {
                method.class.clear();
            }
            let repeats =
                *seen.entry((caller, inline.bci, method.clone())).and_modify(|count| *count += 1).or_insert(0);
            let node = *self.nodes.entry((caller, inline.bci, method, repeats)).or_insert_with(|| {
                self.calls.push((inline, side));
                self.children[caller].push(self.calls.len());
                self.children.push(Vec::new());
                self.calls.len()
            });
            if self.calls[node - 1].1 != side {
                self.calls[node - 1].1 = Side::Both;
            }
            callers.push((inline.depth, node));
        }
    }
}
