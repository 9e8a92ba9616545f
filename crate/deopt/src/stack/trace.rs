//! `trace_method_handle`: what a debug build of HotSpot prints in a method-handle adapter on x86-64.

use std::fmt::Write;

use super::{Activation, Arch, Caller, Description, StackImage, Word, offset};

/// The trace of an adapter that `caller` has entered with the arguments on its stack.
///
/// As in HotSpot, only an adapter with a handle is taken to have a frame that can be walked. For any other, the
/// words are shown raw.
pub fn trace_method_handle(adapter: &str, handle: Option<Word>, caller: &Activation) -> String {
    let image = StackImage::lay_out(Arch::X86_64, std::slice::from_ref(caller), Caller::Interpreted, StackImage::BASE);
    let frame = &image.frames[0];
    // The call has pushed a return address below the arguments.
    let (sp, rcx) = (offset(frame.sp, -1), handle.unwrap_or(Word::Symbol("no handle")));
    let name = if handle.is_some() { "rcx_mh" } else { "rcx" };
    let mut text = format!("MH {adapter} {name}={} sp={sp:#018x}\nRegisters:\n", rcx.to_string().trim_end());

    // The interpreter gives a meaning to these alone.
    let registers = [
        ("rcx", rcx),
        ("rbx", Word::Symbol("target Method*")),
        ("rsp", Word::Bits(sp)),
        ("rbp", Word::Bits(frame.fp)),
        ("r13", Word::Bits(frame.sp)),
        ("r14", Word::Bits(frame.local_0)),
        ("r15", Word::Symbol("JavaThread*")),
    ];
    for line in registers.chunks(4) {
        let cells: Vec<_> = line.iter().map(|(name, word)| format!("{name}={word}")).collect();
        let _ = writeln!(text, "{}", cells.join(", ").trim_end());
    }

    let mut description = if handle.is_some() { image.describe() } else { Description::default() };
    if handle.is_none() {
        description.unwalkable(1, frame.sp, frame.fp, "this adapter has no handle");
    }
    description.mark(sp, 0, "raw top of stack".to_owned());
    text += "Stack layout:\n";
    for mut line in image.lines(&description) {
        line.note = line.note.filter(|_| handle.is_some());
        line.word = if line.address == sp { Word::Symbol("return address") } else { line.word };
        let _ = write!(text, "{line}");
    }
    text
}
