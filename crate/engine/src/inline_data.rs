//! Inlining replay: which record of an inline file a compilation follows, and the record of one that has been made.

use std::fmt;

use bytecode::Bci;
use debuginfo::MethodName;
use jit::{InlineTree, ReplayedCall};
use replay::{INVOCATION_ENTRY, Inline, OPTIMIZING_LEVEL, Record, ReplayError};

use crate::Compilation;

/// The records of `--inline-data`, and the methods that have been compiled.
#[derive(Clone, Debug, Default)]
pub struct InlineData {
    records: Vec<Record>,
    roots: Vec<MethodName>,
}

/// What became of a record. It prints as a phrase.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    Used,
    NotCompiled,
    /// A kernel has the record's name, and this descriptor.
    OtherSignature(String),
    OtherEntry(i32),
    OtherLevel(i32),
    NoList,
    /// The record on this line matches too.
    Shadowed(usize),
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::Used { "used" } else { "not used: " })?;
        match self {
            Self::Used => Ok(()),
            Self::NotCompiled => f.write_str("no kernel of this run was compiled from that method"),
            Self::OtherSignature(descriptor) => write!(f, "the kernel's signature is {descriptor}"),
            Self::OtherEntry(bci) => write!(f, "its entry bci is {bci} (OSR), and a kernel's is {INVOCATION_ENTRY}"),
            Self::OtherLevel(level) => write!(f, "its level is {level}, and a kernel's is {OPTIMIZING_LEVEL}"),
            Self::NoList => f.write_str("it has no inline list"),
            Self::Shadowed(line) => write!(f, "the record on line {line} matches first"),
        }
    }
}

impl InlineData {
    pub fn parse(text: &str) -> Result<InlineData, ReplayError> {
        Ok(InlineData { records: replay::parse(text)?, roots: Vec::new() })
    }

    /// The calls to inline in a compilation of `root`, if a record applies to it.
    pub(crate) fn calls_for(&mut self, root: MethodName) -> Option<Vec<ReplayedCall>> {
        let call = |inline: &Inline| {
            Some(ReplayedCall {
                depth: inline.depth,
                bci: Bci(inline.bci.try_into().ok()?),
                callee: inline.method.clone(),
            })
        };
        let calls = self.record_for(&root).map(|record| record.inlines.iter().filter_map(call).collect());
        if !self.roots.contains(&root) {
            self.roots.push(root);
        }
        calls
    }

    fn record_for(&self, root: &MethodName) -> Option<&Record> {
        self.records.iter().find(|record| record.method == *root && unfit(record).is_none())
    }

    /// Each record, and what has become of it so far.
    pub fn verdicts(&self) -> impl Iterator<Item = (&Record, Verdict)> {
        self.records.iter().map(|record| (record, self.verdict(record)))
    }

    fn verdict(&self, record: &Record) -> Verdict {
        let method = &record.method;
        if !self.roots.contains(method) {
            let namesake = self.roots.iter().find(|root| root.class == method.class && root.name == method.name);
            return namesake.map_or(Verdict::NotCompiled, |root| Verdict::OtherSignature(root.descriptor.clone()));
        }
        unfit(record).unwrap_or_else(|| match self.record_for(method) {
            Some(first) if first.line != record.line => Verdict::Shadowed(first.line),
            _ => Verdict::Used,
        })
    }
}

fn unfit(record: &Record) -> Option<Verdict> {
    if record.entry_bci != INVOCATION_ENTRY {
        Some(Verdict::OtherEntry(record.entry_bci))
    } else if record.comp_level != OPTIMIZING_LEVEL {
        Some(Verdict::OtherLevel(record.comp_level))
    } else {
        record.inlines.is_empty().then_some(Verdict::NoList)
    }
}

/// The record that makes a compiler inline as `tree` does.
pub fn record_of(tree: &InlineTree) -> Record {
    let inline = |scope: &jit::Scope| {
        let bci = scope.caller.map_or(INVOCATION_ENTRY, |caller| caller.bci.0.into());
        Inline { depth: scope.depth, bci, method: scope.name.clone(), late: false }
    };
    let (method, inlines) = (tree[jit::ScopeId::ROOT].name.clone(), tree.scopes.iter().map(inline).collect());
    Record { method, entry_bci: INVOCATION_ENTRY, comp_level: OPTIMIZING_LEVEL, inlines, line: 0 }
}

/// The inline file of each kernel's first compilation.
#[derive(Clone, Debug, Default)]
pub struct InlineDump(Vec<Record>);

impl InlineDump {
    pub fn add(&mut self, compilation: &Compilation) {
        if compilation.number > 1 {
            return;
        }
        let record = record_of(&compilation.compiled.tree);
        // Streams of one shape share a root in the class library. Only the first record of a method counts, so
        // that one lists the calls of them all.
        match self.0.iter_mut().find(|known| known.method == record.method) {
            Some(known) => known.inlines.extend(record.inlines.into_iter().skip(1)),
            None => self.0.push(record),
        }
    }
}

impl fmt::Display for InlineDump {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|record| writeln!(f, "{record}"))
    }
}
