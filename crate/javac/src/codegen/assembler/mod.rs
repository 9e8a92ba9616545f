//! Assembles one method, following the types on the stack and the variables that have values.
//!
//! Instructions that cannot be reached are dropped. A line, a stack map frame and the jumps to the current place all
//! wait for the next instruction, so that a `goto` can take the jumps over and a later line can replace the line.

mod jumps;
mod variables;

use bytecode::{Bci, Code, Handler, LineNumber, PoolIndex, opcode};

pub use self::jumps::{Jumps, NEVER, opposite};
use self::variables::{SlotSet, Variable};
use super::frames::{Frame, Value};
use crate::lower::ir::Pos;
use crate::source::LineMap;
use crate::tree::Type;

/// The most bytes of code, slots of locals and slots of stack that a method can have.
pub const LIMIT: usize = u16::MAX as usize;

/// What is known on one path.
#[derive(Clone, Default)]
pub struct State {
    stack: Vec<Value>,
    /// The slots that the stack takes.
    depth: usize,
    assigned: SlotSet,
}

pub struct Assembler<'a> {
    code: Code,
    frames: Vec<Frame>,
    line_map: &'a LineMap,
    state: State,
    /// Whether the last instruction can fall through to here.
    falls_through: bool,
    /// Jumps to the next instruction.
    arriving: Jumps,
    /// Whether something refers to the current bci, so that a `goto` just before it has to stay.
    is_pinned: bool,
    needs_frame: bool,
    /// The position whose line starts at the next instruction.
    pub position: Pos,
    /// The variables in scope, by slot.
    variables: Vec<Option<Variable>>,
    max_stack: usize,
    max_locals: usize,
    has_wide_jumps: bool,
    /// Whether a jump was too far for 16 bits, so that the method must be assembled again with wide jumps.
    pub needs_wide_jumps: bool,
}

impl<'a> Assembler<'a> {
    pub fn new(line_map: &'a LineMap, has_wide_jumps: bool) -> Self {
        Assembler {
            code: Code::default(),
            frames: Vec::new(),
            line_map,
            state: State::default(),
            falls_through: true,
            arriving: Jumps::default(),
            is_pinned: false,
            needs_frame: false,
            position: Pos::NONE,
            variables: Vec::new(),
            max_stack: 0,
            max_locals: 0,
            has_wide_jumps,
            needs_wide_jumps: false,
        }
    }

    /// Notes the frame at the method's entry, once the parameters are declared.
    pub fn begin_body(&mut self) {
        self.frames.push(Frame { bci: 0, locals: self.local_values(), stack: Vec::new() });
    }

    /// The code and its frames, or the limit that it breaks.
    pub fn finish(mut self) -> Result<(Code, Vec<Frame>), &'static str> {
        self.end_scope(0);
        if self.is_too_large() {
            return Err("code too large");
        }
        self.code.max_locals = self.max_locals.try_into().map_err(|_| "too many local variables")?;
        self.code.max_stack = self.max_stack.try_into().map_err(|_| "code requires too much stack")?;
        // A range that holds only the store at the start of a handler cannot throw.
        let mut entries: Vec<Bci> = self.code.handlers.iter().map(|range| range.handler).collect();
        entries.sort_unstable();
        self.code
            .handlers
            .retain(|range| range.end.0 - range.start.0 > 1 || entries.binary_search(&range.start).is_err());
        Ok((self.code, self.frames))
    }

    pub fn is_too_large(&self) -> bool {
        self.code.bytes.len() > LIMIT
    }

    pub fn is_reachable(&self) -> bool {
        self.falls_through || !self.arriving.is_empty()
    }

    /// Starts the line of `pos` at the next instruction.
    pub fn line(&mut self, pos: Pos) {
        if pos != Pos::NONE {
            self.position = pos;
        }
    }

    fn flush_line(&mut self) {
        let pos = std::mem::replace(&mut self.position, Pos::NONE);
        if pos == Pos::NONE || !self.falls_through {
            return;
        }
        let Ok(line) = u16::try_from(self.line_map.line(pos.0)) else { return };
        let (lines, start) = (&mut self.code.lines, Bci(self.code.bytes.len() as u16));
        lines.pop_if(|last| last.start == start);
        if lines.last().is_none_or(|last| last.line != line) {
            lines.push(LineNumber { start, line });
        }
    }

    /// The bci of the next instruction, which can no longer change.
    pub fn here(&mut self) -> usize {
        self.land_arriving();
        self.flush_line();
        self.is_pinned = true;
        self.code.bytes.len()
    }

    /// Makes the next instruction a target for jumps that come later, and gives its bci.
    pub fn entry(&mut self) -> usize {
        let bci = self.here();
        (self.falls_through, self.needs_frame) = (true, true);
        bci
    }

    /// As [`Self::entry`], for code that is entered in `state`.
    pub fn entry_with(&mut self, state: &State) -> usize {
        let bci = self.entry();
        self.adopt(state.clone());
        bci
    }

    /// Starts a handler for code that began in `state`, with the exception on the stack.
    pub fn handler_entry(&mut self, state: &State, exception: &Type) -> usize {
        let bci = self.entry_with(&State { assigned: state.assigned.clone(), ..State::default() });
        self.push(Value::Object(exception.clone()));
        bci
    }

    pub fn add_handler(&mut self, start: usize, end: usize, handler: usize, catch_type: Option<PoolIndex>) {
        if start < end && !self.is_too_large() {
            let [start, end, handler] = [start, end, handler].map(|bci| Bci(bci as u16));
            self.code.handlers.push(Handler { start, end, handler, catch_type });
        }
    }

    pub fn state(&self) -> State {
        self.state.clone()
    }

    /// The value on top of the stack.
    pub fn top(&self) -> Option<&Value> {
        self.state.stack.last()
    }

    fn push(&mut self, value: Value) {
        self.state.depth += value.width();
        self.max_stack = self.max_stack.max(self.state.depth);
        self.state.stack.push(value);
    }

    /// The slots that the top `count` values take.
    fn width_of_top(&self, count: usize) -> usize {
        self.state.stack.iter().rev().take(count).map(Value::width).sum()
    }

    /// Gives the value on top the type that it has where paths meet.
    pub fn widen_top(&mut self, ty: &Type) {
        if let Some(value @ Value::Object(_)) = Value::of(ty) {
            let states = self.arriving.states().chain(self.falls_through.then_some(&mut self.state));
            states.filter_map(|state| state.stack.last_mut()).for_each(|top| *top = value.clone());
        }
    }

    /// Settles what waits for the next instruction, and tells whether it can be reached.
    fn begin_instruction(&mut self) -> bool {
        self.land_arriving();
        if self.falls_through {
            self.flush_line();
            if std::mem::take(&mut self.needs_frame) && !self.is_too_large() {
                let bci = self.code.bytes.len();
                if self.frames.len() > 1 {
                    self.frames.pop_if(|last| last.bci == bci);
                }
                self.frames.push(Frame { bci, locals: self.local_values(), stack: self.state.stack.clone() });
            }
        }
        self.falls_through
    }

    /// Emits an instruction that takes `pops` values and gives `result`.
    pub fn emit(&mut self, bytes: &[u8], pops: usize, result: Option<Value>) {
        if !self.begin_instruction() {
            return;
        }
        self.code.bytes.extend(bytes);
        self.state.depth -= self.width_of_top(pops);
        self.state.stack.truncate(self.state.stack.len() - pops);
        if let Some(value) = result {
            self.push(value);
        }
        use opcode::*;
        self.falls_through = !matches!(bytes[0], GOTO | GOTO_W | TABLESWITCH..=RETURN | ATHROW);
    }

    /// Emits an instruction without operands.
    pub fn op(&mut self, opcode: u8, pops: usize, result: &Type) {
        self.emit(&[opcode], pops, Value::of(result));
    }

    /// Emits an instruction that names a constant.
    pub fn op_with(&mut self, opcode: u8, index: PoolIndex, pops: usize, result: &Type) {
        let [high, low] = index.0.to_be_bytes();
        self.emit(&[opcode, high, low], pops, Value::of(result));
    }

    pub fn new_object(&mut self, class: PoolIndex) {
        self.land_arriving();
        let [high, low] = class.0.to_be_bytes();
        self.emit(&[opcode::NEW, high, low], 0, Some(Value::Uninitialized(self.code.bytes.len() as u16)));
    }

    /// Calls a constructor with `args` values after the receiver, whose copies then have the type `ty`.
    pub fn initialize(&mut self, constructor: PoolIndex, args: usize, ty: &Type) {
        if !self.begin_instruction() {
            return;
        }
        let receiver = self.state.stack[self.state.stack.len() - 1 - args].clone();
        self.op_with(opcode::INVOKESPECIAL, constructor, args + 1, &Type::Void);
        let this = self.variables.iter_mut().take(1).flatten().map(|variable| &mut variable.value);
        for copy in self.state.stack.iter_mut().rev().take(1).chain(this).filter(|value| **value == receiver) {
            *copy = Value::Object(ty.clone());
        }
    }

    /// Copies the top `count` values to below the `under` values that are beneath them.
    pub fn duplicate(&mut self, count: usize, under: usize) {
        if count == 0 || !self.begin_instruction() {
            return;
        }
        let width = self.width_of_top(count);
        let skipped = self.width_of_top(count + under) - width;
        self.code.bytes.push(opcode::DUP + (3 * (width - 1) + skipped) as u8);
        let first = self.state.stack.len() - count;
        for index in first..first + count {
            self.push(self.state.stack[index].clone());
        }
        self.state.stack[first - under..].rotate_right(count);
    }

    /// Drops a value of this type.
    pub fn discard(&mut self, ty: &Type) {
        if *ty != Type::Void {
            self.op(opcode::POP + ty.width() as u8 - 1, 1, &Type::Void);
        }
    }

    /// Overwrites four bytes that were emitted.
    pub fn patch(&mut self, at: usize, value: i32) {
        self.code.bytes[at..at + 4].copy_from_slice(&value.to_be_bytes());
    }
}
