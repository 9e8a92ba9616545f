//! Code for `try` and `synchronized`.
//!
//! The clean-up is copied to every way out. Each copy, with the jump after it, is a gap in the range that the
//! statement's handlers cover.

use bytecode::opcode::*;

use super::assembler::{Jumps, NEVER, State};
use super::method::Generator;
use super::statements::Enclosing;
use crate::lower::ir::{Block, Catch, Expr, Pos, Try};
use crate::tree::Type;

#[derive(Copy, Clone)]
enum Cleanup<'g> {
    Nothing,
    Finally(&'g Block),
    /// Unlocks the object in this slot.
    Unlock(usize),
}

/// Code that handlers cover.
pub struct Protected<'g> {
    cleanup: Cleanup<'g>,
    /// The bcis at which the covered ranges start and end, in turn. Their number is odd while a range is open.
    bounds: Vec<usize>,
}

impl Protected<'_> {
    pub fn has_finally(&self) -> bool {
        matches!(self.cleanup, Cleanup::Finally(_))
    }
}

impl<'g> Generator<'g, '_> {
    /// Runs the clean-ups of the enclosing statements from the innermost out to the one at `depth`.
    pub fn unwind(&mut self, depth: usize) {
        (depth..self.enclosing.len()).rev().for_each(|depth| self.clean_up(depth));
    }

    /// Ends the gaps that [`Self::unwind`] began.
    pub fn resume_protection(&mut self, depth: usize) {
        for protected in self.enclosing[depth..].iter_mut().filter_map(|enclosing| enclosing.protected.as_mut()) {
            if protected.bounds.len() % 2 == 0 {
                protected.bounds.push(self.asm.here());
            }
        }
    }

    fn clean_up(&mut self, depth: usize) {
        let Some(protected) = self.enclosing[depth].protected.as_mut().filter(|_| self.asm.is_reachable()) else {
            return;
        };
        if let Cleanup::Unlock(slot) = protected.cleanup {
            self.asm.load(slot);
            self.asm.op(MONITOREXIT, 1, &Type::Void);
        }
        protected.bounds.push(self.asm.here());
        if let Cleanup::Finally(block) = protected.cleanup {
            let inner = self.enclosing.split_off(depth);
            self.block(block);
            self.enclosing.extend(inner);
        }
    }

    fn protected(&mut self) -> &mut Protected<'g> {
        self.enclosing.last_mut().and_then(|own| own.protected.as_mut()).expect("a try statement is being generated")
    }

    /// Leaves the body or a handler of the innermost `try` in the ordinary way.
    fn complete(&mut self, end: Pos, jumps_to_end: bool) -> Jumps {
        let depth = self.enclosing.len() - 1;
        self.clean_up(depth);
        self.asm.line(end);
        let exit = self.asm.jump(if jumps_to_end { GOTO } else { NEVER });
        self.resume_protection(depth);
        exit
    }

    pub fn try_statement(&mut self, statement: &'g Try) {
        let cleanup = statement.finally.as_ref().map_or(Cleanup::Nothing, Cleanup::Finally);
        self.protect(&statement.body, &statement.catches, cleanup, statement.is_body_only, statement.end());
    }

    pub fn synchronized(&mut self, lock: &'g Expr, body: &'g Block) {
        let slot = self.temporary(&Type::object());
        self.value(lock);
        self.asm.duplicate(1, 0);
        self.asm.store(slot);
        self.asm.op(MONITORENTER, 1, &Type::Void);
        self.protect(body, &[], Cleanup::Unlock(slot), false, body.end);
        self.asm.end_scope(slot);
    }

    fn protect(&mut self, body: &'g Block, catches: &'g [Catch], cleanup: Cleanup<'g>, is_body_only: bool, end: Pos) {
        let (scope, start, state) = (self.asm.next_slot(), self.asm.here(), self.asm.state());
        let protected = Some(Protected { cleanup, bounds: vec![start] });
        self.enclosing.push(Enclosing { protected, ..Enclosing::default() });
        self.block(body);
        let body_end = self.asm.here();
        let body_bounds = [&self.protected().bounds[..], &[body_end]].concat();
        self.asm.line(body.end);
        let mut exits = self.complete(end, start != body_end || matches!(cleanup, Cleanup::Unlock(_)));
        if is_body_only {
            self.protected().cleanup = Cleanup::Nothing;
        }
        let has_finally = self.protected().has_finally();
        if start != body_end {
            for (index, catch) in catches.iter().enumerate() {
                self.catch(catch, &state, &body_bounds);
                exits.add(self.complete(end, has_finally || index + 1 < catches.len()));
            }
        }
        match self.protected().cleanup {
            Cleanup::Finally(block) if start != body_end => {
                self.catch_any(&state, block.stmts.first().map_or(end, |first| first.pos), end);
            }
            Cleanup::Unlock(_) => self.catch_any(&state, end, end),
            _ => {}
        }
        self.enclosing.pop();
        self.asm.land(exits);
        self.asm.end_scope(scope);
    }

    fn catch(&mut self, catch: &'g Catch, state: &State, bounds: &[usize]) {
        let handler = self.asm.handler_entry(state, &self.class.locals[catch.local.index()].ty);
        for range in bounds.chunks_exact(2) {
            for class in &catch.types {
                let class = self.class.pool.class(&Type::Class(class.clone()));
                self.asm.add_handler(range[0], range[1], handler, Some(class));
            }
        }
        self.asm.line(catch.pos);
        let slot = self.declare(catch.local);
        self.asm.store(slot);
        self.block(&catch.body);
        self.asm.end_scope(slot);
        self.asm.line(catch.body.end);
    }

    /// The handler that cleans up after any exception and throws it again.
    fn catch_any(&mut self, state: &State, first: Pos, last: Pos) {
        let throwable = Type::class("java/lang/Throwable");
        self.asm.land_arriving();
        self.asm.skip_used_slots();
        let handler = self.asm.handler_entry(state, &throwable);
        let bounds = self.protected().bounds.clone();
        bounds.chunks_exact(2).for_each(|range| self.asm.add_handler(range[0], range[1], handler, None));
        self.asm.line(first);
        let slot = self.temporary(&throwable);
        self.asm.store(slot);
        self.clean_up(self.enclosing.len() - 1);
        self.asm.land_arriving();
        self.asm.line(last);
        self.asm.load(slot);
        if let [.., start, end] = self.protected().bounds[..] {
            self.asm.add_handler(start, end, handler, None);
        }
        self.asm.op(ATHROW, 1, &Type::Void);
    }

    /// Pushes a value whose exceptions go to `catch`.
    pub fn guarded(&mut self, value: &'g Expr, catch: &'g Catch) {
        if !self.asm.is_reachable() {
            return;
        }
        let (start, state) = (self.asm.here(), self.asm.state());
        self.value(value);
        let end = self.asm.here();
        let done = self.asm.jump(GOTO);
        self.catch(catch, &state, &[start, end]);
        self.asm.land(done);
    }
}
