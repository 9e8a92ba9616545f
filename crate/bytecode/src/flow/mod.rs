//! Type inference over one method's bytecode, shared by the verifier and the slot maps.

mod effect;
mod types;

use std::collections::BTreeSet;

use effect::{Context, Frame};
use types::Classes;
pub use types::Type;

use crate::{Bci, ClassFile, Code, Hierarchy, Insn, Method, VerifyError};

/// The most slots that one analysis may copy or merge. The largest method that javac can emit needs a fraction.
const MAX_WORK: usize = 100_000_000;

/// Takes the locals and stack before an instruction.
type Visit<'a> = dyn FnMut(Bci, &[Type]) + 'a;

/// Infers types, then visits each reachable instruction.
pub fn analyse(
    class: &ClassFile,
    method: &Method,
    hierarchy: Option<&mut dyn Hierarchy>,
    visit: &mut Visit,
) -> Result<(), VerifyError> {
    let Some(code) = &method.code else { return Ok(()) };
    let classes = Classes::new(hierarchy.map(|hierarchy| hierarchy as _));
    let mut analysis = Analysis {
        context: Context { class, method, code, classes },
        starts_block: vec![false; code.bytes.len()],
        entries: vec![None; code.bytes.len()],
        pending: BTreeSet::new(),
        at: Bci(0),
        work: 0,
    };
    analysis.run(visit).map_err(|cause| VerifyError {
        member: format!("{}.{}{}", class.name.replace('/', "."), method.name, method.descriptor),
        bci: Some(analysis.at),
        cause,
    })
}

struct Analysis<'a> {
    context: Context<'a>,
    starts_block: Vec<bool>,
    /// The frame at the start of each block reached so far.
    entries: Vec<Option<Frame>>,
    pending: BTreeSet<Bci>,
    /// The instruction in hand, for errors.
    at: Bci,
    work: usize,
}

impl Analysis<'_> {
    fn run(&mut self, visit: &mut Visit) -> Result<(), String> {
        self.find_blocks(self.context.code)?;
        let entry = self.context.entry_frame()?;
        self.flow_to(Bci(0), &entry)?;
        while let Some(start) = self.pending.pop_first() {
            self.walk_block(start, None)?;
        }
        (0..self.entries.len()).try_for_each(|start| self.walk_block(Bci(start as u16), Some(visit)))
    }

    fn find_blocks(&mut self, code: &Code) -> Result<(), String> {
        let mut starts_instruction = vec![false; code.bytes.len()];
        while self.at.index() < code.bytes.len() {
            starts_instruction[self.at.index()] = true;
            let (insn, next) = Insn::decode(&code.bytes, self.at).map_err(|error| error.to_string())?;
            insn.targets().for_each(|target| self.starts_block[target.index()] = true);
            self.at = next;
        }
        for handler in &code.handlers {
            self.at = handler.handler;
            *self.starts_block.get_mut(handler.handler.index()).ok_or("a handler lies outside the method")? = true;
        }
        let inside = self.starts_block.iter().zip(starts_instruction).position(|(&block, insn)| block && !insn);
        self.at = Bci(inside.unwrap_or(0) as u16);
        inside.map_or(Ok(()), |_| Err("a branch or handler leads into the middle of an instruction".into()))
    }

    /// Runs a block: to spread its frames to its successors or, once they are settled, to show them to `visit`.
    fn walk_block(&mut self, start: Bci, mut visit: Option<&mut Visit>) -> Result<(), String> {
        let Some(mut frame) = self.entries[start.index()].clone() else { return Ok(()) };
        let code = self.context.code;
        self.at = start;
        loop {
            self.charge(frame.slots.len() + code.handlers.len())?;
            let (insn, next) = Insn::decode(&code.bytes, self.at).map_err(|error| error.to_string())?;
            match &mut visit {
                Some(visit) => visit(self.at, &frame.slots),
                None => code.handlers_at(self.at).try_for_each(|handler| {
                    let caught = self.context.handler_frame(&frame, handler)?;
                    self.flow_to(handler.handler, &caught)
                })?,
            }
            self.context.apply(&mut frame, self.at, &insn)?;
            let next_starts_block = self.starts_block.get(next.index()).copied();
            if insn.falls_through() && next_starts_block.is_none() {
                return Err("control runs off the end of the method".into());
            }
            let falls_out = insn.falls_through() && next_starts_block == Some(true);
            if visit.is_none() {
                insn.targets().chain(falls_out.then_some(next)).try_for_each(|to| self.flow_to(to, &frame))?;
            }
            if falls_out || !insn.falls_through() {
                return Ok(());
            }
            self.at = next;
        }
    }

    fn charge(&mut self, slots: usize) -> Result<(), String> {
        self.work += slots;
        if self.work > MAX_WORK { Err("the method is too large to verify".into()) } else { Ok(()) }
    }

    fn flow_to(&mut self, target: Bci, frame: &Frame) -> Result<(), String> {
        self.charge(frame.slots.len())?;
        let changed = match self.entries.get_mut(target.index()).ok_or("the method has no code")? {
            Some(known) => self.context.merge(known, frame)?,
            unreached => unreached.replace(frame.clone()).is_none(),
        };
        if changed {
            self.pending.insert(target);
        }
        Ok(())
    }
}
