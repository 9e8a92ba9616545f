//! Where the parts of one interpreter frame are, and their labels.
//!
//! Arguments are not copied: the words that a caller pushed become the callee's first locals, and the callee's other
//! locals extend the caller's frame. So a caller has two stack pointers, and its `stack` leaves the arguments out.

use debuginfo::MethodName;

use super::arch::{SPARC_ARGUMENT_SAVE, SPARC_WINDOW};
use super::{Arch, Description, WORD, offset};
use crate::MethodSizes;

/// More words than a frame's monitors, or its locals, can take.
const MAX_WORDS: u64 = 1 << 17;

/// A method, and how far it has come.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MethodAt {
    pub name: MethodName,
    pub bci: i32,
    pub max_locals: u16,
    pub sizes: MethodSizes,
}

/// The fixed words of an x86-64 frame in memory, with relative slots made absolute.
#[derive(Copy, Clone, Debug, PartialEq, Eq)]
pub struct Links {
    pub fp: u64,
    pub return_address: u64,
    pub caller_fp: u64,
    /// The caller's unextended sp.
    pub sender_sp: u64,
    /// The last argument of a call in progress, or 0.
    pub last_sp: u64,
    pub method: u64,
    pub local_0: u64,
    pub bcp: u64,
    /// The newest monitor.
    pub monitors_end: u64,
}

impl Links {
    /// Reads the frame at `fp` of JDK 11 or later. `None` if a word is missing, or cannot be what it should.
    pub fn read(fp: u64, word: impl Fn(u64) -> Option<u64>) -> Option<Links> {
        let slot = |name| word(offset(fp, -1 - Arch::X86_64.slots().iter().position(|slot| *slot == name)? as i64));
        // From JDK 21 on, more and more slots hold a count of words from fp. No address is that small.
        let address = |name| {
            slot(name).map(|bits| match (bits as i64).unsigned_abs() {
                1..MAX_WORDS => offset(fp, bits as i64),
                _ => bits,
            })
        };
        let links = Links {
            fp,
            return_address: word(offset(fp, 1))?,
            caller_fp: word(fp)?,
            sender_sp: slot("sender_sp")?,
            last_sp: address("last_sp")?,
            method: slot("method")?,
            local_0: address("locals")?,
            bcp: slot("bcp")?,
            monitors_end: address("initial_sp")?,
        };
        let monitors = Arch::X86_64.monitors_begin(fp).wrapping_sub(links.monitors_end);
        let is_near = |bytes| bytes < MAX_WORDS * WORD;
        (is_near(monitors) && monitors.is_multiple_of(2 * WORD) && is_near(links.local_0.wrapping_sub(fp)))
            .then_some(links)
    }

    /// The caller's sp, which this frame's locals have extended.
    pub fn caller_sp(&self) -> u64 {
        offset(self.fp, 2)
    }

    /// The address of a local. A long or double is in the second of its two slots.
    pub fn local(&self, index: u32) -> u64 {
        offset(self.local_0, -i64::from(index))
    }

    /// Where each monitor keeps its object, oldest first. A monitor that is free again has null.
    pub fn monitor_objects(&self) -> impl Iterator<Item = u64> + use<> {
        let begin = Arch::X86_64.monitors_begin(self.fp);
        (0..begin.wrapping_sub(self.monitors_end) / (2 * WORD)).map(move |index| offset(begin, -1 - 2 * index as i64))
    }
}

/// The addresses of one interpreter frame. On SPARC they are true addresses, without the bias.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InterpretedFrame {
    pub method: MethodAt,
    pub sp: u64,
    pub unextended_sp: u64,
    pub fp: u64,
    pub local_0: u64,
    /// The newest monitor, below which the expression stack starts.
    pub monitors_end: u64,
    /// Words on the expression stack, without the arguments of a call in progress.
    pub depth: u32,
    /// The arguments that follow them.
    pub arguments: u32,
}

impl InterpretedFrame {
    /// An x86-64 frame in memory whose callee has `arguments` words of parameters.
    pub fn read(links: &Links, method: MethodAt, sp: u64, unextended_sp: u64, arguments: u32) -> InterpretedFrame {
        let Links { fp, local_0, monitors_end, last_sp, .. } = *links;
        let pushed = Some(monitors_end.wrapping_sub(last_sp) / WORD).filter(|&words| words < MAX_WORDS).unwrap_or(0);
        let depth = (pushed as u32).saturating_sub(arguments);
        InterpretedFrame { method, sp, unextended_sp, fp, local_0, monitors_end, depth, arguments }
    }

    /// The address of an element of the expression stack.
    pub fn stack_element(&self, index: u32) -> u64 {
        offset(self.monitors_end, -1 - i64::from(index))
    }

    /// Labels the frame, whose number is `number`, as JDK 8's `frame::describe` does.
    pub fn describe(&self, arch: Arch, number: u32, out: &mut Description) {
        let MethodAt { name, bci, max_locals, sizes } = &self.method;
        let title = format!("method {}{} @ {bci}", name.java_name(), name.descriptor);
        out.frame(number, self.sp, Some(self.unextended_sp), self.fp, &title);
        out.mark(self.fp, 1, format!("- {max_locals} locals {} max stack", u32::from(sizes.max_stack) + 1));
        if *max_locals > 0 {
            out.mark(self.local_0, 1, format!("locals for #{number}"));
        }
        for index in 0..*max_locals {
            out.own(number, offset(self.local_0, -i64::from(index)), 0, format!("local {index}"));
        }
        if self.depth > 0 {
            out.mark(self.stack_element(0), 1, format!("expression stack for #{number}"));
        }
        for index in 0..self.depth {
            out.own(number, self.stack_element(index), 0, format!("stack {index}"));
        }
        if self.monitors_end != arch.monitors_begin(self.fp) {
            out.own(number, arch.monitors_begin(self.fp), 0, "monitors begin".to_owned());
            out.own(number, self.monitors_end, 0, "monitors end".to_owned());
        }
        for (below, slot) in (1..).zip(arch.slots()).filter(|(_, slot)| !slot.is_empty()) {
            out.own(number, offset(self.fp, -below), 0, format!("interpreter_frame_{slot}"));
        }
        if arch == Arch::SparcV9 {
            self.describe_window(number, out);
        }
    }

    fn describe_window(&self, number: u32, out: &mut Description) {
        for index in 0..SPARC_WINDOW {
            out.own(number, offset(self.sp, index), 1, format!("register save area word {index}"));
        }
        for index in 0..SPARC_ARGUMENT_SAVE {
            let label = format!("callee_register_argument_save_area_words {index}");
            out.own(number, offset(self.sp, SPARC_WINDOW + index), 0, label);
        }
        out.mark(self.stack_element(self.depth + self.arguments), 0, "*Lesp".to_owned());
    }
}
