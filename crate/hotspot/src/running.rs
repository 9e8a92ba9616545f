//! Finds the top frame of a thread that was running Java code, and so has left no anchor.
//!
//! Only the registers tell where it was, and that may be halfway into or out of a frame, in a stub, or in C code. So
//! each way of reading them is tried, and is accepted only if the walk from it reaches the thread's first frame with
//! every return address at a PcDesc. A frame whose own state stays uncertain is shown without values.

use debuginfo::Register;
use deopt::Saved;

use crate::elf::Registers;
use crate::error::Error;
use crate::memory::Address;
use crate::walk::{Cursor, Kind, RBP};
use crate::{Frame, JavaThread, Jvm, Stack};

/// How far above sp a return address is looked for, and how many are tried.
const SEARCHED_WORDS: u64 = 8192;
const SEARCHED_ADDRESSES: usize = 64;
/// How much stack the JVM's error handler may have used.
const HANDLER_BYTES: u64 = 1 << 20;

impl<'a> Jvm<'a> {
    pub(crate) fn walk_running(&self, thread: &JavaThread) -> Stack<'a> {
        let broken =
            |cursor, why: &str| Stack { frames: Vec::new(), broken: Some((cursor, Error::Invalid(why.to_owned()))) };
        let Some(dumped) = self.core.registers(thread.tid) else {
            return broken(Cursor::default(), "the thread was running, and the core lacks its registers");
        };
        let interrupted = thread.crashed.then(|| self.signal_context(thread, dumped.general[Registers::RSP])).flatten();
        let registers = interrupted.as_ref().unwrap_or(dumped);
        let found = self.in_interpreter(thread, registers).or_else(|| self.in_nmethod(thread, registers));
        found.or_else(|| self.search(thread, registers)).unwrap_or_else(|| match thread.vm_state {
            JavaThread::IN_JAVA => {
                broken(self.cursor_of(registers), "the thread was running, and its top frame cannot be found")
            }
            _ => Stack::default(),
        })
    }

    /// The registers at the crash, which the kernel put on the stack for the signal handler. Contexts lower down are of
    /// later faults in the handler, or are left over.
    fn signal_context(&self, thread: &JavaThread, sp: u64) -> Option<Registers> {
        /// Where `mcontext_t` has rax, rcx, rdx, rbx, rsp, rbp, rsi, rdi and r8 to r15; then rip, cs and `fpregs`.
        const ORDER: [usize; 16] = [13, 14, 12, 11, 15, 10, 9, 8, 0, 1, 2, 3, 4, 5, 6, 7];
        const RIP: usize = 16;
        const CS: u64 = 18;
        const FP_STATE: u64 = 23;
        const USER_CODE_SEGMENT: u64 = 0x33;
        let context_at = |address: u64| {
            self.core.number(address.element(CS, 8), 2).ok().filter(|&cs| cs == USER_CODE_SEGMENT)?;
            let registers = Registers::gather(self.core.tail(address).ok()?, ORDER, RIP)?;
            let (fp_state, rsp) =
                (self.core.word(address.element(FP_STATE, 8)).ok()?, registers.general[Registers::RSP]);
            let is_real = address < fp_state && fp_state - address < 1024 && fp_state < rsp && rsp < thread.stack.end;
            let is_ours = !self.is_code(registers.rip) || registers.general[Registers::R15] == thread.address;
            let xmm = self.core.tail(fp_state).ok().and_then(Registers::xmm_of);
            (is_real && is_ours).then_some(Registers { xmm, ..registers })
        };
        let words = thread.stack.end.saturating_sub(sp).min(HANDLER_BYTES) / 8;
        let mut contexts = (0..words).filter_map(|index| context_at((sp & !7).element(index, 8)));
        // A context belongs to a fault in the handler if the next one lies in the frames that it interrupted.
        let mut outermost = contexts.next()?;
        for context in contexts {
            if !self.is_code(outermost.rip) || context.general[Registers::RSP] < outermost.general[Registers::RSP] {
                outermost = context;
            }
        }
        Some(outermost)
    }

    fn cursor_of(&self, registers: &Registers) -> Cursor {
        let general = (0..).zip(registers.general).map(|(index, bits)| (Register(2 * index), bits));
        let xmm = |(index, bits)| Some((self.registers.find(&format!("xmm{index}"))?, bits));
        let xmm = registers.xmm.into_iter().flatten().enumerate().filter_map(xmm);
        let [sp, fp] = [Registers::RSP, Registers::RBP].map(|index| registers.general[index]);
        let live = general.chain(xmm).map(|(register, bits)| (register, Saved { bits, at: 0 })).collect();
        Cursor { registers: live, ..Cursor::new(registers.rip, sp, fp) }
    }

    /// The walk from `cursor`, if it is whole. The first `trusted` frames need not be at a PcDesc.
    fn checked_walk(&self, cursor: Cursor, thread: &JavaThread, trusted: usize) -> Option<Stack<'a>> {
        let stack = self.walk_from(cursor, thread);
        let is_sound = |(index, frame): (usize, &Frame<'a>)| match &frame.kind {
            Kind::Interpreted { method, .. } => method.is_ok(),
            Kind::Blob { blob, .. } if blob.is_java() && index >= trusted => self.plan(blob, frame.at.pc).is_ok(),
            _ => true,
        };
        // A virtual thread's frames end at a barrier, and that is as whole as they get.
        let is_whole = stack.error().is_none_or(|error| *error == Error::Frozen);
        (is_whole && stack.frames.iter().enumerate().all(is_sound)).then_some(stack)
    }

    /// While the interpreter runs a bytecode, r13 points at it and rbp at its frame.
    fn in_interpreter(&self, thread: &JavaThread, registers: &Registers) -> Option<Stack<'a>> {
        self.interpreter.contains(&registers.rip).then_some(())?;
        let mut stack = self.checked_walk(self.cursor_of(registers), thread, 0)?;
        let Frame { at, kind: Kind::Interpreted { links, method: Ok((method, bci)) }, .. } =
            stack.frames.first_mut()?
        else {
            return None;
        };
        *bci = method.bci_of(registers.general[Registers::R13]).filter(|_| !method.is_native())?;
        (at.sp <= links.monitors_end).then_some(stack)
    }

    fn in_nmethod(&self, thread: &JavaThread, registers: &Registers) -> Option<Stack<'a>> {
        let blob = self.blob_at(registers.rip).ok().filter(|blob| blob.is_java() || blob.is_native_wrapper())?;
        let at = self.cursor_of(registers);
        let complete = self.vm.signed(blob.address, "CodeBlob::_frame_complete_offset").ok()?;
        let is_prologue = (at.pc.minus(blob.code_begin) as i64) < complete;
        // An epilogue is `add rsp; pop rbp; cmp rsp, [r15 + poll]; ja slow; ret`.
        let is_poll = |pc: u64| matches!(self.core.tail(pc), Ok([0x49, 0x3b, 0x67 | 0xa7, ..]));
        let (whole, pushed_rbp, bare) = (blob.frame_size, 16, 8);
        let sizes = match self.core.tail(at.pc).ok()? {
            _ if is_prologue => vec![bare, pushed_rbp, whole],
            [0x5d, ..] => vec![pushed_rbp],
            [0xc3, ..] => vec![bare],
            [0x0f, 0x87, ..] if is_poll(at.pc.minus(7)) || is_poll(at.pc.minus(4)) => vec![bare],
            _ if is_poll(at.pc) => vec![bare],
            _ => vec![whole, bare],
        };
        sizes.into_iter().find_map(|size| {
            let mut caller = self.caller_below(at.sp.plus(size)).ok()?;
            // Until the prologue is over rbp is still the caller's, unless it has become this frame's pointer.
            if size == bare || is_prologue && at.fp != caller.sp.minus(16) {
                (caller.fp, caller.registers) = (at.fp, vec![(RBP, Saved { bits: at.fp, at: 0 })]);
            }
            let mut stack = self.checked_walk(caller, thread, 0)?;
            let kind = Kind::Blob { blob: blob.clone(), size, deoptimized: false };
            stack.frames.insert(0, Frame { at: at.clone(), kind, is_exact: size == whole && !is_prologue });
            Some(stack)
        })
    }

    /// Looks for the youngest return address into Java code: in the registers where the interpreter and the adapters
    /// hold one while they move the stack, and then up the stack.
    fn search(&self, thread: &JavaThread, registers: &Registers) -> Option<Stack<'a>> {
        let [rax, rbx, rsp, rbp, r13] =
            [Registers::RAX, Registers::RBX, Registers::RSP, Registers::RBP, Registers::R13]
                .map(|index| registers.general[index]);
        let mut candidates = Vec::new();
        if self.is_code(registers.rip) {
            candidates.extend([(rax, r13), (r13, rbx)].map(|(pc, sp)| Cursor::new(pc, sp, rbp)));
        }
        let word = |address| self.core.word(address).unwrap_or(0);
        let slots =
            (0..SEARCHED_WORDS).map(|index| rsp.element(index, 8)).take_while(|slot| thread.stack.contains(slot));
        // The frame at rbp, if it is the interpreter's, is younger than any return address above it.
        let mut at_rbp = self.interpreter.contains(&registers.rip).then(|| Cursor::new(registers.rip, rsp, rbp));
        for slot in slots.filter(|&slot| self.is_code(word(slot))).take(SEARCHED_ADDRESSES) {
            candidates.extend(at_rbp.take_if(|_| slot > rbp));
            let (pc, sp) = (word(slot), slot.plus(8));
            candidates.extend([rbp, word(slot.minus(8))].map(|fp| Cursor::new(pc, sp, fp)));
            // An adapter may have extended a compiled caller.
            let extended = |unextended_sp| Cursor { unextended_sp, ..Cursor::new(pc, sp, rbp) };
            candidates.extend([r13, word(slot.minus(16))].into_iter().filter(|&it| it > sp).map(extended));
        }
        let is_java = |pc| {
            pc == self.call_stub_return
                || self.interpreter.contains(&pc)
                || self.blob_at(pc).is_ok_and(|blob| blob.is_java())
        };
        let plausible = candidates.into_iter().filter(|cursor| cursor.sp >= rsp && is_java(cursor.pc));
        let mut stack = plausible.into_iter().find_map(|cursor| self.checked_walk(cursor, thread, 1))?;
        stack.frames.first_mut()?.is_exact = false;
        Some(stack)
    }
}
