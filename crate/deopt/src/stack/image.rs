//! `vframeArray::unpack_to_stack`: writes frames into a stack that exists only here.

use std::collections::BTreeMap;
use std::fmt;

use bytecode::java_number_text;

use super::arch::{SPARC_ARGUMENT_SAVE, SPARC_BIAS, SPARC_WINDOW};
use super::{Activation, Arch, Caller, Description, InterpretedFrame, Line, UnrollBlock, Word, offset};
use crate::{Frames, Value};

/// What HotSpot leaves in the half of a word that an int or float does not use.
const UNUSED_HALF: u64 = 0xdead_deaf;

/// Frames laid out as the interpreter would find them.
#[derive(Clone, Debug)]
pub struct StackImage {
    pub arch: Arch,
    pub unroll: UnrollBlock,
    /// Oldest first.
    pub frames: Vec<InterpretedFrame>,
    words: BTreeMap<u64, Word>,
    notes: BTreeMap<u64, String>,
}

impl StackImage {
    /// Where our stacks start. No machine is involved, so any address would do.
    pub const BASE: u64 = 0x7ffc_0001_0000;

    /// Rebuilt frames, under a caller that pushed the kernel's arguments.
    pub fn of(arch: Arch, frames: &Frames) -> StackImage {
        let activations: Vec<_> = frames.iter().map(|frame| Activation::of(&frame)).collect();
        StackImage::lay_out(arch, &activations, Caller::Interpreted, Self::BASE)
    }

    /// Lays out `activations`, oldest first, below a caller whose stack pointer is `caller_sp`.
    pub fn lay_out(arch: Arch, activations: &[Activation], caller: Caller, caller_sp: u64) -> StackImage {
        let unroll = UnrollBlock::new(arch, activations, caller);
        let mut frames: Vec<InterpretedFrame> = Vec::new();
        let mut top = caller_sp.wrapping_sub(unroll.caller_adjustment);
        for (index, (activation, size)) in activations.iter().zip(&unroll.frame_sizes).enumerate() {
            let (fp, sp) = (offset(top, -arch.link_words()), top.wrapping_sub(*size));
            let (arguments, extension) = activations.get(index + 1).map_or((0, 0), |callee| {
                let extra = callee.extra_locals();
                (callee.parameter_words(), if arch == Arch::SparcV9 { arch.aligned(extra) } else { extra })
            });
            // On SPARC the caller's window has moved down, below the locals.
            let window = if arch == Arch::SparcV9 { SPARC_WINDOW + SPARC_ARGUMENT_SAVE } else { 0 };
            let above_frame = offset(top, window + i64::from(activation.method.max_locals) - 1);
            frames.push(InterpretedFrame {
                method: activation.method.clone(),
                sp,
                unextended_sp: offset(sp, extension),
                fp,
                local_0: frames.last().map_or(above_frame, |caller| caller.stack_element(caller.depth)),
                monitors_end: offset(arch.monitors_begin(fp), -2 * activation.monitors.len() as i64),
                depth: activation.stack.len() as u32,
                arguments: arguments as u32,
            });
            top = sp;
        }
        let mut image = StackImage { arch, unroll, frames: Vec::new(), words: BTreeMap::new(), notes: BTreeMap::new() };
        for (index, (frame, activation)) in frames.iter().zip(activations).enumerate() {
            let sender = frames[..index].last();
            let links = (sender.map(|it| it.fp), sender.map_or(caller_sp, |it| it.unextended_sp));
            image.fill_fixed_part(frame, links, index + 1 < frames.len());
            image.fill_values(frame, activation);
        }
        StackImage { frames, ..image }
    }

    fn fill_fixed_part(&mut self, frame: &InterpretedFrame, links: (Option<u64>, u64), is_calling: bool) {
        use Word::{Bits, Symbol};
        let (caller_fp, sender_sp) = links;
        let free = frame.stack_element(frame.depth + frame.arguments);
        if self.arch == Arch::SparcV9 {
            let biased = |address: u64| Bits(address.wrapping_sub(SPARC_BIAS));
            let last_sp = if is_calling { biased(frame.unextended_sp) } else { Bits(0) };
            let window = [
                (0, "Lesp", Bits(free)),
                (1, "Lbcp", Symbol("bcp")),
                (2, "Lmethod", Symbol("Method*")),
                (3, "Llocals", Bits(frame.local_0)),
                (4, "Lmonitors", Bits(frame.monitors_end)),
                (5, "Llast_SP, biased", last_sp),
                (6, "LcpoolCache", Symbol("cache")),
                (13, "I5_savedSP, biased", biased(sender_sp)),
                (14, "FP, biased", biased(frame.fp)),
                (15, "I7", Symbol("call address")),
            ];
            for (index, register, word) in window {
                self.put(offset(frame.sp, index), word, Some(register.to_owned()));
            }
            return;
        }
        self.put(offset(frame.fp, 1), Symbol("return address"), None);
        self.put(frame.fp, caller_fp.map_or(Symbol("caller's fp"), Bits), None);
        for (below, slot) in (1..).zip(self.arch.slots()) {
            let word = match *slot {
                "sender_sp" => Bits(sender_sp),
                "last_sp" => Bits(if is_calling { offset(free, 1) } else { 0 }),
                "locals" => Bits(frame.local_0),
                "initial_sp" => Bits(frame.monitors_end),
                "method" => Symbol("Method*"),
                "" => Symbol("padding"),
                pointer => Symbol(pointer),
            };
            self.put(offset(frame.fp, -below), word, None);
        }
    }

    fn fill_values(&mut self, frame: &InterpretedFrame, activation: &Activation) {
        self.put_slots(frame.local_0, &activation.locals, &activation.names);
        self.put_slots(frame.stack_element(0), &activation.stack, &[]);
        for (index, owner) in (0..).zip(&activation.monitors) {
            let object = offset(self.arch.monitors_begin(frame.fp), -1 - 2 * index);
            self.put(object, Word::Bits(owner.bits()), Some(format!("object of monitor {index}")));
            self.put(offset(object, -1), Word::Symbol("lock word"), None);
        }
    }

    /// A long or double is in the second of its two words, and the first gets the filler, an int 0.
    fn put_slots(&mut self, first: u64, values: &[Value], names: &[Option<String>]) {
        let is_big_endian = self.arch == Arch::SparcV9;
        let half = |bits: u64| if is_big_endian { bits << 32 | UNUSED_HALF } else { UNUSED_HALF << 32 | bits };
        for (index, &value) in values.iter().enumerate() {
            let owner = if value == Value::SecondHalf { index.saturating_sub(1) } else { index };
            let (bits, text) = match (value, values[owner]) {
                (Value::SecondHalf, Value::Long(long)) => (long as u64, Some(long.to_string())),
                (Value::SecondHalf, Value::Double(bits)) => (bits, Some(java_number_text(f64::from_bits(bits)))),
                (Value::Long(_) | Value::Double(_), _) => (half(0), None),
                (Value::Int(int), _) => (half(value.bits()), Some(int.to_string())),
                (Value::Float(bits), _) => (half(bits.into()), Some(java_number_text(f32::from_bits(bits)))),
                (Value::Reference(address), _) => (address, Some(if address == 0 { "null" } else { "ref" }.to_owned())),
                (Value::Dead | Value::SecondHalf | Value::Invalid, _) => (0, Some("dead".to_owned())),
            };
            let name = names.get(owner).and_then(Option::as_ref).map_or(String::new(), |name| format!("{name} = "));
            self.put(offset(first, -(index as i64)), Word::Bits(bits), text.map(|text| name + &text));
        }
    }

    fn put(&mut self, address: u64, word: Word, note: Option<String>) {
        self.words.insert(address, word);
        self.notes.extend(note.map(|note| (address, note)));
    }

    /// What the word at `address` holds.
    pub fn word(&self, address: u64) -> Word {
        self.words.get(&address).copied().unwrap_or(Word::Symbol("not written"))
    }

    /// The labels of all the frames.
    pub fn describe(&self) -> Description {
        let mut description = Description::default();
        (1..)
            .zip(self.frames.iter().rev())
            .for_each(|(number, frame)| frame.describe(self.arch, number, &mut description));
        description
    }

    /// The words that `description` spans, with our notes.
    pub fn lines(&self, description: &Description) -> Vec<Line> {
        let annotate =
            |line: Line| Line { note: line.note.clone().or_else(|| self.notes.get(&line.address).cloned()), ..line };
        description.lines(&|address| self.word(address)).into_iter().map(annotate).collect()
    }
}

/// The UnrollBlock, every word, and the result of the check.
impl fmt::Display for StackImage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let description = self.describe();
        writeln!(f, "{}[Describe stack layout] {}", self.unroll, self.arch)?;
        self.lines(&description).iter().try_for_each(|line| line.fmt(f))?;
        match description.validate() {
            Ok(()) => writeln!(f, "No word has two owners."),
            Err(overlap) => writeln!(f, "{overlap}"),
        }
    }
}
