//! The stack machine.
#![allow(non_upper_case_globals, reason = "gimli's constants are matched by their DWARF names")]

mod numbers;
mod places;

use std::ops::Range;

use debuginfo::Observer;
use gimli::constants::*;

use super::habits::meaning;
use super::op::Op;
use super::{Number, NumberType};
use crate::place::describe_pieces;
use crate::{Missing, Piece, Place, Register, Space, State, Storage, Target};

/// An expression can loop.
const MAX_STEPS: u32 = 10_000;
/// The deepest that composites and calls nest.
const MAX_NESTING: u32 = 32;

/// What an expression can ask of the file around it. `()` has no answers.
pub trait Context {
    /// An entry of `.debug_addr`.
    fn address(&self, _index: u64) -> Option<u64> {
        None
    }

    /// The base type at an offset of the unit.
    fn base_type(&self, _offset: u64) -> Option<NumberType> {
        None
    }

    /// The location expression of the entry at an offset of the unit, or of `.debug_info`.
    fn procedure(&self, _offset: u64, _is_in_unit: bool) -> Option<&[u8]> {
        None
    }

    /// The canonical frame address.
    fn call_frame(&self) -> Result<u64, Missing> {
        Err(Missing::invalid("no call frame information covers the pc"))
    }
}

impl Context for () {}

/// All that an evaluation depends on.
#[derive(Copy, Clone)]
pub struct Evaluation<'a> {
    pub target: &'a Target,
    pub state: &'a State<'a>,
    pub context: &'a dyn Context,
    /// The space of an address that names none.
    pub default_space: Space,
    /// The function's `DW_AT_frame_base`. Without one the base is 0, as in an optimised amdgcn kernel.
    pub frame_base: Option<&'a [u8]>,
    /// Replaces the operand of `addr`.
    pub address: Option<u64>,
    /// What `push_object_address` pushes.
    pub object: Option<&'a Place>,
}

impl<'a> Evaluation<'a> {
    /// For an expression that belongs to no file.
    pub fn new(target: &'a Target, state: &'a State<'a>) -> Evaluation<'a> {
        let default_space = Space::Global;
        Evaluation { target, state, context: &(), default_space, frame_base: None, address: None, object: None }
    }
}

/// An entry of the stack.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Entry {
    Number(Number),
    Place(Place),
    /// A composite to which `piece` can still add.
    Pieces(Vec<Piece>),
}

impl Entry {
    /// The entry in words.
    pub fn describe(&self, target: &Target) -> String {
        match self {
            Entry::Number(number) => number.to_string(),
            Entry::Place(place) => place.describe(target),
            Entry::Pieces(pieces) => describe_pieces(pieces, target),
        }
    }
}

/// An operation that has run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    /// Its bytes in the expression. clang's tag is one step of three operations.
    pub bytes: Range<usize>,
    /// One sentence on what it did.
    pub sentence: String,
    /// Where it loaded from, and how many bytes.
    pub loaded: Option<(Place, u64)>,
    /// The stack that it left, bottom first.
    pub stack: Vec<Entry>,
}

/// The place that `expression` describes. If it cannot be found, that is [`Storage::Nowhere`] with the reason.
pub fn evaluate(expression: &[u8], evaluation: Evaluation, observer: &mut impl Observer<Step>) -> Place {
    let mut machine = Stack { with: evaluation, entries: Vec::new(), steps: 0, nesting: 0, loaded: None };
    let result = machine.run(expression, observer).and_then(|()| match machine.entries.is_empty() {
        true => Err(Missing::OptimizedOut),
        false => machine.pop_place(),
    });
    result.unwrap_or_else(Place::nowhere)
}

struct Stack<'a> {
    with: Evaluation<'a>,
    entries: Vec<Entry>,
    steps: u32,
    nesting: u32,
    loaded: Option<(Place, u64)>,
}

impl Stack<'_> {
    fn run(&mut self, expression: &[u8], observer: &mut impl Observer<Step>) -> Result<(), Missing> {
        let ops = meaning(expression, self.with.target)?;
        let is_straight = !ops.iter().any(|op| matches!(op.code, DW_OP_bra | DW_OP_skip) || op.is_vendor());
        let (mut next, mut piece_start) = (0, self.entries.len());
        while let Some(op) = ops.get(next) {
            next += 1;
            self.steps += 1;
            if self.steps > MAX_STEPS {
                return Err(Missing::invalid(format_args!("it does not end within {MAX_STEPS} steps")));
            }
            let outcome = match op.code {
                DW_OP_skip => jump(&ops, op).map(|target| next = target),
                DW_OP_bra => match self.pop_number()?.bits {
                    0 => Ok(()),
                    _ => jump(&ops, op).map(|target| next = target),
                },
                _ => self.apply(op),
            };
            if let Err(why) = &outcome {
                // One piece that cannot be found does not hide the others.
                let piece_end = ops[next..].iter().position(|op| op.piece_bits().is_some()).filter(|_| is_straight);
                next += piece_end.ok_or_else(|| why.clone())?;
                self.entries.truncate(piece_start);
                self.entries.push(Entry::Place(Place::nowhere(why.clone())));
            } else if op.piece_bits().is_some() {
                piece_start = self.entries.len();
            }
            let loaded = self.loaded.take();
            observer.observe(|| {
                let sentence = super::narrate::sentence(
                    op,
                    &self.entries,
                    loaded.as_ref().map(|(place, _)| place),
                    self.with.target,
                );
                let sentence = outcome.map_or_else(|why| format!("This piece has no value: {why}."), |()| sentence);
                Step { bytes: op.bytes.clone(), sentence, loaded, stack: self.entries.clone() }
            });
        }
        Ok(())
    }

    fn generic(&self, bits: u64) -> Number {
        Number::new(NumberType::Generic(self.with.target.address_size), bits)
    }

    fn memory(&self, space: Space, address: u64) -> Place {
        Place::memory(space, address, self.with.target)
    }

    fn pop(&mut self) -> Result<Entry, Missing> {
        self.entries.pop().ok_or_else(too_few)
    }

    fn pop_number(&mut self) -> Result<Number, Missing> {
        match self.pop()? {
            Entry::Number(number) => Ok(number),
            Entry::Place(place) if let Some((_, address)) = place.address() => Ok(self.generic(address)),
            entry => Err(Missing::invalid(format_args!("{} is not a number", entry.describe(self.with.target)))),
        }
    }

    fn pop_place(&mut self) -> Result<Place, Missing> {
        match self.pop()? {
            Entry::Number(address) => Ok(self.memory(self.with.default_space, address.bits)),
            Entry::Place(place) => Ok(place),
            Entry::Pieces(pieces) => self.composite(pieces),
        }
    }

    fn pop_space(&mut self) -> Result<Space, Missing> {
        Ok(self.with.target.numbering.space(self.pop_number()?.bits))
    }

    fn nest(&mut self) -> Result<(), Missing> {
        self.nesting += 1;
        if self.nesting > MAX_NESTING { Err(Missing::invalid("composites or calls nest too deeply")) } else { Ok(()) }
    }

    fn composite(&mut self, pieces: Vec<Piece>) -> Result<Place, Missing> {
        if pieces.iter().any(|piece| matches!(piece.place.storage, Storage::Composite(_))) {
            self.nest()?;
        }
        Ok(Storage::Composite(pieces.into()).into())
    }

    fn register(&self, number: u64) -> Result<u64, Missing> {
        self.with.state.register(Register(number), self.with.state.lane, self.with.target)
    }

    fn base_type(&self, offset: u64) -> Result<NumberType, Missing> {
        let found = if offset == 0 { Some(self.generic(0).ty) } else { self.with.context.base_type(offset) };
        found.ok_or_else(|| Missing::invalid(format_args!("there is no base type of up to 8 bytes at {offset:#x}")))
    }

    fn apply(&mut self, op: &Op) -> Result<(), Missing> {
        let ([first, second], depth) = (op.operands, self.entries.len());
        let pick = |index: u64| self.entries.iter().rev().nth(index as usize).cloned().ok_or_else(too_few);
        let entry = match op.code {
            DW_OP_nop => return Ok(()),
            DW_OP_drop => return self.pop().map(drop),
            DW_OP_swap | DW_OP_rot => {
                let start = depth.checked_sub(if op.code == DW_OP_swap { 2 } else { 3 }).ok_or_else(too_few)?;
                self.entries[start..].rotate_right(1);
                return Ok(());
            }
            DW_OP_call2 | DW_OP_call4 | DW_OP_call_ref => {
                self.nest()?;
                let context = self.with.context;
                let body = context.procedure(first, op.code != DW_OP_call_ref);
                self.run(
                    body.ok_or_else(|| Missing::invalid(format_args!("nothing can be called at {first:#x}")))?,
                    &mut (),
                )?;
                self.nesting -= 1;
                return Ok(());
            }
            DW_OP_dup => pick(0)?,
            DW_OP_over => pick(1)?,
            DW_OP_pick => pick(first)?,
            DW_OP_piece => self.piece(first.saturating_mul(8), 0)?,
            DW_OP_bit_piece => self.piece(first, second)?,
            DW_OP_plus_uconst | DW_OP_plus | DW_OP_minus => self.sum(op)?,
            _ => match self.place(op)? {
                Some(place) => Entry::Place(place),
                None => Entry::Number(self.number(op)?),
            },
        };
        self.entries.push(entry);
        Ok(())
    }

    fn piece(&mut self, bits: u64, offset: u64) -> Result<Entry, Missing> {
        let place = match self.entries.last() {
            None | Some(Entry::Pieces(_)) => Place::nowhere(Missing::OptimizedOut),
            Some(_) => self.pop_place()?.moved(offset.into()),
        };
        let earlier = self.entries.pop_if(|entry| matches!(entry, Entry::Pieces(_)));
        let mut pieces = if let Some(Entry::Pieces(pieces)) = earlier { pieces } else { Vec::new() };
        pieces.push(Piece { place, bits });
        Ok(Entry::Pieces(pieces))
    }

    /// An address that is added to stays in its space.
    fn sum(&mut self, op: &Op) -> Result<Entry, Missing> {
        let right = if op.code == DW_OP_plus_uconst { None } else { Some(self.pop_number()?) };
        let space = if let Some(Entry::Place(place)) = self.entries.last() { place.address() } else { None };
        let left = self.pop_number()?;
        let right = right.unwrap_or_else(|| self.generic(op.operands[0]).convert(left.ty));
        let result = left.binary(if op.code == DW_OP_minus { DW_OP_minus } else { DW_OP_plus }, right)?;
        Ok(space.map_or(Entry::Number(result), |(space, _)| Entry::Place(self.memory(space, result.bits))))
    }
}

fn too_few() -> Missing {
    Missing::invalid("an operation needs more entries than the stack has")
}

/// The index of the operation that the branch `op` leads to.
fn jump(ops: &[Op], op: &Op) -> Result<usize, Missing> {
    let to = op.bytes.end.wrapping_add(op.operands[0] as usize);
    match ops.binary_search_by_key(&to, |op| op.bytes.start) {
        Ok(index) => Ok(index),
        Err(_) if ops.last().is_some_and(|last| last.bytes.end == to) => Ok(ops.len()),
        Err(_) => Err(Missing::invalid(format_args!("the branch at byte {} leads to no operation", op.bytes.start))),
    }
}
