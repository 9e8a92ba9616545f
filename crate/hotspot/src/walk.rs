//! Walks a thread's physical frames, youngest first.
//!
//! Each step must move up the thread's stack, so a walk ends whatever the core holds.

use std::rc::Rc;

use debuginfo::Register;
use deopt::Saved;
use deopt::stack::Links;

use crate::code_cache::Blob;
use crate::error::{Error, Result, invalid};
use crate::memory::Address;
use crate::methods::Method;
use crate::{JavaThread, Jvm};

/// The only register that keeps its value across a Java call. C2 uses it as it does any other.
pub(crate) const RBP: Register = Register(10);

/// What is known of a frame before its kind is: where it is, and what its callee preserved for it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Cursor {
    pub pc: u64,
    pub sp: u64,
    /// The sp before a callee or an adapter extended the frame. Locations count from it.
    pub unextended_sp: u64,
    pub fp: u64,
    pub registers: Vec<(Register, Saved)>,
}

impl Cursor {
    pub fn new(pc: u64, sp: u64, fp: u64) -> Cursor {
        Cursor { pc, sp, unextended_sp: sp, fp, registers: Vec::new() }
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Kind<'a> {
    /// The call stub, through which the VM calls Java.
    Entry,
    /// The method, and so the bci, may be unreadable while the links are sound.
    Interpreted { links: Links, method: Result<(Rc<Method>, i32)> },
    /// An nmethod or a stub. `size` is less than the blob's while the frame is being built or torn down.
    Blob { blob: Rc<Blob<'a>>, size: u64, deoptimized: bool },
}

/// One frame of the machine's stack. A compiled one holds as many Java frames as it has scopes.
#[derive(Clone, Debug)]
pub struct Frame<'a> {
    pub(crate) at: Cursor,
    pub(crate) kind: Kind<'a>,
    /// False if the thread was caught at a place that says nothing certain about this frame's bci and values.
    pub(crate) is_exact: bool,
}

/// A thread's frames.
#[derive(Clone, Debug, Default)]
pub struct Stack<'a> {
    pub frames: Vec<Frame<'a>>,
    /// Where and why the walk ended early.
    pub(crate) broken: Option<(Cursor, Error)>,
}

impl Stack<'_> {
    /// Why there are more frames than these.
    pub fn error(&self) -> Option<&Error> {
        self.broken.as_ref().map(|(_, error)| error)
    }
}

impl<'a> Jvm<'a> {
    /// The frames of `thread`, as far as they can be followed.
    pub fn walk(&self, thread: &JavaThread) -> Stack<'a> {
        match self.vm.address(thread.address, "JavaThread::_anchor").and_then(|anchor| self.anchor(anchor)) {
            Ok(Some(cursor)) => self.walk_from(cursor, thread),
            Ok(None) if thread.vm_state == JavaThread::IN_JAVA || thread.crashed => self.walk_running(thread),
            Ok(None) => Stack::default(),
            Err(error) => Stack { frames: Vec::new(), broken: Some((Cursor::default(), error)) },
        }
    }

    /// The last Java frame that a `JavaFrameAnchor` records, if there is one.
    fn anchor(&self, anchor: u64) -> Result<Option<Cursor>> {
        let get = |name| self.vm.get(anchor, name);
        let (sp, fp) = (get("JavaFrameAnchor::_last_Java_sp")?, get("JavaFrameAnchor::_last_Java_fp")?);
        match get("JavaFrameAnchor::_last_Java_pc")? {
            _ if sp == 0 => Ok(None),
            0 => Ok(Some(Cursor::new(self.core.word(sp.minus(8))?, sp, fp))),
            pc => Ok(Some(Cursor::new(pc, sp, fp))),
        }
    }

    pub(crate) fn walk_from(&self, mut cursor: Cursor, thread: &JavaThread) -> Stack<'a> {
        let (mut frames, mut unvisited) = (Vec::new(), thread.stack.clone());
        loop {
            let step = self.frame_at(&cursor, &unvisited).and_then(|frame| {
                let caller = self.caller_of(&frame);
                frames.push(frame);
                caller
            });
            unvisited.start = cursor.sp.saturating_add(1);
            match step {
                Ok(Some(caller)) => cursor = caller,
                Ok(None) => return Stack { frames, broken: None },
                Err(error) => return Stack { frames, broken: Some((cursor, error)) },
            }
        }
    }

    fn frame_at(&self, cursor: &Cursor, unvisited: &std::ops::Range<u64>) -> Result<Frame<'a>> {
        let Cursor { pc, sp, unextended_sp, fp, .. } = *cursor;
        if !unvisited.contains(&sp) || !sp.is_multiple_of(8) {
            return invalid(format_args!("a broken link leads to sp {sp:#x}, which is not further up this stack"));
        }
        let mut at = cursor.clone();
        let kind = if pc == self.call_stub_return {
            Kind::Entry
        } else if self.interpreter.contains(&pc) {
            let links =
                Links::read(fp, |address| self.core.word(address).ok()).filter(|_| sp < fp && fp < unvisited.end);
            let Some(links) = links else { return invalid(format_args!("no interpreter frame is at fp {fp:#x}")) };
            let method = self.method(links.method).and_then(|method| match method.bci_of(links.bcp) {
                Some(bci) => Ok((method, bci)),
                None => invalid(format_args!("bcp {:#x} is outside {}", links.bcp, method.name)),
            });
            Kind::Interpreted { links, method }
        } else {
            let blob = self.blob_at(pc)?;
            let deoptimized = blob.is_java() && self.is_deopt_handler(blob.address, pc);
            if deoptimized {
                at.pc = self.core.word(unextended_sp.plus(self.vm.get(blob.address, "nmethod::_orig_pc_offset")?))?;
            }
            if blob.frame_size == 0 && !blob.is_upcall() {
                // The oldest frame that has been thawed returns to a barrier, which thaws more.
                if blob.name.contains("continuation") {
                    return Err(Error::Frozen);
                }
                return invalid(format_args!("pc {pc:#x} is in {}, which has no frame", blob.name));
            }
            Kind::Blob { size: blob.frame_size, blob, deoptimized }
        };
        Ok(Frame { at, kind, is_exact: true })
    }

    fn saved_at(&self, register: Register, at: u64) -> Result<(Register, Saved)> {
        Ok((register, Saved { bits: self.core.word(at)?, at }))
    }

    /// The caller of a frame that ends at `top` with the return address and the saved rbp.
    pub(crate) fn caller_below(&self, top: u64) -> Result<Cursor> {
        let rbp = self.saved_at(RBP, top.minus(16))?;
        Ok(Cursor { registers: vec![rbp], ..Cursor::new(self.core.word(top.minus(8))?, top, rbp.1.bits) })
    }

    fn caller_of(&self, frame: &Frame<'a>) -> Result<Option<Cursor>> {
        let Cursor { pc, unextended_sp, fp, .. } = frame.at;
        match &frame.kind {
            Kind::Entry => {
                let slot = self.vm.constant("frame::entry_frame_call_wrapper_offset")? as i32;
                let wrapper = self.core.word(fp.element(i64::from(slot) as u64, 8))?;
                self.anchor(self.vm.address(wrapper, "JavaCallWrapper::_anchor")?)
            }
            Kind::Interpreted { links, .. } => {
                Ok(Some(Cursor { unextended_sp: links.sender_sp, ..self.caller_below(links.caller_sp())? }))
            }
            Kind::Blob { blob, .. } if blob.is_upcall() => {
                self.anchor(unextended_sp.plus(self.vm.get(blob.address, "UpcallStub::_frame_data_offset")?))
            }
            Kind::Blob { blob, size, .. } => {
                let mut caller = self.caller_below(unextended_sp.plus(*size))?;
                if !blob.is_java() && !blob.is_native_wrapper() {
                    for (register, offset) in self.saved_by_stub(blob, pc)? {
                        caller.registers.push(self.saved_at(register, unextended_sp.plus(offset))?);
                    }
                }
                Ok(Some(caller))
            }
        }
    }
}
