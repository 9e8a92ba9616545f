//! A kernel: its arguments, instructions, labels and comments.

use crate::{Inst, RegClass, Type};

/// An instruction's index in its kernel. Not a pc, which is a byte offset in the text.
#[derive(Copy, Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct InstId(pub u32);

/// A place to branch to.
#[derive(Copy, Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Label(pub u32);

/// An argument's index in its kernel.
#[derive(Copy, Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct KernargId(pub u32);

/// An argument of a kernel. Each is 8-aligned, so argument n is at byte 8n of the kernarg segment.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Kernarg {
    /// Without the `%`.
    pub name: String,
    /// A type of 32 or 64 bits.
    pub ty: Type,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct LabelData {
    pub name: String,
    pub at: Option<InstId>,
}

/// Something that the text shows near an instruction.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Annotation {
    Label(Label),
    LineAbove(String),
    EndOfLine(String),
}

/// The kernel `&run`, on a one-dimensional grid.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Kernel {
    /// Comment lines at the top of the text.
    pub heading: Vec<String>,
    pub kernargs: Vec<Kernarg>,
    /// Bytes of each work-item's spill segment.
    pub spill_size: u32,
    pub(crate) insts: Vec<Inst>,
    pub(crate) labels: Vec<LabelData>,
    /// In the order of the text.
    pub(crate) annotations: Vec<(InstId, Annotation)>,
}

impl Kernel {
    /// Declares the next argument. Its name, like a label's, is ASCII letters, digits and `_`, and is unique.
    pub fn add_kernarg(&mut self, name: impl Into<String>, ty: Type) -> KernargId {
        self.kernargs.push(Kernarg { name: name.into(), ty });
        KernargId(self.kernargs.len() as u32 - 1)
    }

    /// Makes a label, to [`bind`](Kernel::bind) later. `name` is without the `@`.
    pub fn new_label(&mut self, name: impl Into<String>) -> Label {
        self.labels.push(LabelData { name: name.into(), at: None });
        Label(self.labels.len() as u32 - 1)
    }

    /// Puts `label` at the next instruction.
    pub fn bind(&mut self, label: Label) {
        let at = self.next_id();
        let data = &mut self.labels[label.0 as usize];
        assert!(data.at.replace(at).is_none(), "@{} is bound twice", data.name);
        self.annotations.push((at, Annotation::Label(label)));
    }

    /// The id that the next instruction gets.
    pub fn next_id(&self) -> InstId {
        InstId(self.insts.len() as u32)
    }

    /// Appends an instruction.
    pub fn push(&mut self, inst: Inst) -> InstId {
        let id = self.next_id();
        self.insts.push(inst);
        id
    }

    /// Appends an instruction with a comment at the end of its line.
    pub fn push_commented(&mut self, inst: Inst, comment: impl Into<String>) -> InstId {
        self.annotations.push((self.next_id(), Annotation::EndOfLine(comment.into())));
        self.push(inst)
    }

    /// Puts a comment on a line of its own, before the next instruction.
    pub fn comment_line(&mut self, comment: impl Into<String>) {
        self.annotations.push((self.next_id(), Annotation::LineAbove(comment.into())));
    }

    /// The instructions, indexed by [`InstId`].
    pub fn insts(&self) -> &[Inst] {
        &self.insts
    }

    /// The instructions, for a test that plants a bug in them.
    pub fn insts_mut(&mut self) -> &mut [Inst] {
        &mut self.insts
    }

    /// The instruction at `label`, which must be bound.
    pub fn target(&self, label: Label) -> InstId {
        let data = &self.labels[label.0 as usize];
        data.at.unwrap_or_else(|| panic!("@{} is not bound", data.name))
    }

    /// One more than the highest register of `class` that the kernel names.
    pub fn register_count(&self, class: RegClass) -> usize {
        let named = self.insts.iter().flat_map(Inst::registers).filter(|reg| reg.class == class);
        named.map(|reg| usize::from(reg.index) + 1).max().unwrap_or(0)
    }
}
