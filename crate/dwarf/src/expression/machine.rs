//! The stack machine.
#![allow(non_upper_case_globals, reason = "gimli's constants are matched by their DWARF names")]

use std::ops::Range;

use debuginfo::Observer;
use gimli::constants::*;

use super::habits::{CONSTANT_PIECE, FRAME_ADDRESS, LANE, TAG, UNRECORDED, meaning};
use super::op::*;
use super::{Number, NumberType};
use crate::place::describe_pieces;
use crate::{Machine, Missing, Piece, Place, Register, Space, State, Storage, Target};

/// An expression can loop.
const MAX_STEPS: u32 = 10_000;
/// The most pieces that `extend` makes, and the deepest that composites and calls nest.
const MAX_PIECES: u64 = 256;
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
    /// Where it loaded from.
    pub loaded: Option<Place>,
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
    loaded: Option<Place>,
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
                let sentence = super::narrate::sentence(op, &self.entries, loaded.as_ref(), self.with.target);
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

    /// This lane's stack memory at a stack or frame pointer.
    fn frame_at(&self, pointer: Register) -> Result<Place, Missing> {
        let target = self.with.target;
        if target.machine == Machine::Nvptx && pointer.points_to_frame(target) {
            // `%SP` is the generic form of `%SPL`, and optimised code keeps only that.
            let own = Register::ptx(b"%SPL").map(|own| self.register(own.0));
            return match own {
                Some(Ok(address)) => Ok(self.memory(Space::Private, address)),
                _ => Ok(self.memory(Space::Generic, self.register(pointer.0)?)),
            };
        }
        let scale = if target.frame_is_per_wave { target.wave_size.into() } else { 1 };
        Ok(self.memory(target.frame_space(), self.register(pointer.0)? / scale))
    }

    fn frame_base(&self) -> Result<Place, Missing> {
        let Some(expression) = self.with.frame_base else { return Ok(self.memory(self.with.target.frame_space(), 0)) };
        let default_space = self.with.target.frame_space();
        let base =
            evaluate(expression, Evaluation { frame_base: None, address: None, default_space, ..self.with }, &mut ());
        match base.storage {
            Storage::Register(pointer) | Storage::Lane(pointer) => self.frame_at(pointer),
            Storage::Nowhere(why) => Err(why),
            _ => Ok(base),
        }
    }

    /// `place` moved by a number of bytes, which wraps within a space.
    fn offset(&self, place: &Place, bytes: u64) -> Place {
        match place.address() {
            Some((space, address)) => self.memory(space, address.wrapping_add(bytes)),
            None => place.moved(i128::from(bytes as i64) * 8),
        }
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

    /// The result of an operation that gives a place; `None` for any other.
    fn place(&mut self, op: &Op) -> Result<Option<Place>, Missing> {
        let [first, second] = op.operands;
        let implicit = |number: Number| Storage::Implicit(number.bits.to_le_bytes()[..number.ty.size().into()].into());
        Ok(Some(match op.code {
            DW_OP_regx => Storage::Register(Register(first)).into(),
            LANE => Storage::Lane(Register(first)).into(),
            DW_OP_fbreg => self.offset(&self.frame_base()?, first),
            FRAME_ADDRESS => self.offset(&self.frame_at(Register(first))?, second),
            DW_OP_call_frame_cfa => self.memory(self.with.target.frame_space(), self.with.context.call_frame()?),
            DW_OP_push_object_address => {
                self.with.object.ok_or_else(|| Missing::invalid("there is no object"))?.clone()
            }
            DW_OP_stack_value => implicit(self.pop_number()?).into(),
            CONSTANT_PIECE => implicit(self.generic(first)).into(),
            DW_OP_implicit_value => Storage::Implicit(op.block.into()).into(),
            DW_OP_implicit_pointer => Storage::ImplicitPointer { variable: first, offset: second as i64 }.into(),
            UNDEFINED => Place::nowhere(Missing::OptimizedOut),
            // What is a place already, a stack slot or a register, stays where it is.
            TAG => match self.entries.last() {
                Some(&Entry::Number(address)) => {
                    self.pop()?;
                    // The width of the space must not cut a number that `stack_value` is about to take.
                    let space = self.with.target.numbering.space(first);
                    Place { storage: Storage::Memory(space), offset: u128::from(address.bits) * 8 }
                }
                _ => self.pop_place()?,
            },
            FORM_ASPACE_ADDRESS => {
                let (space, address) = (self.pop_space()?, self.pop_number()?);
                self.memory(space, address.bits)
            }
            ASPACE_BREGX => {
                let space = self.pop_space()?;
                self.memory(space, self.register(first)?.wrapping_add(second))
            }
            OFFSET | OFFSET_UCONST => {
                let bytes = if op.code == OFFSET { self.pop_number()?.signed() as u64 } else { first };
                let place = self.pop_place()?;
                self.offset(&place, bytes)
            }
            BIT_OFFSET => {
                let bits = self.pop_number()?.signed();
                self.pop_place()?.moved(bits.into())
            }
            PIECE_END if matches!(self.entries.last(), Some(Entry::Pieces(_))) => self.pop_place()?,
            PIECE_END => return Err(Missing::invalid("piece_end has no pieces to end")),
            EXTEND | SELECT_BIT_PIECE => self.vector(op)?,
            _ => return Ok(None),
        }))
    }

    /// A composite of equal parts: one place again and again, or each part from one of two places.
    fn vector(&mut self, op: &Op) -> Result<Place, Missing> {
        let [bits, count] = op.operands;
        if bits == 0 || count == 0 || count > if op.code == EXTEND { MAX_PIECES } else { 64 } {
            return Err(Missing::invalid(format_args!("a vector cannot have {count} parts of {bits} bits")));
        }
        let pieces = if op.code == EXTEND {
            vec![Piece { place: self.pop_place()?, bits }; count as usize]
        } else {
            let (mask, ones, zeros) = (self.pop_number()?.bits, self.pop_place()?, self.pop_place()?);
            let part = |index: u64| {
                if mask >> index & 1 == 1 { &ones } else { &zeros }.moved(i128::from(index) * i128::from(bits))
            };
            (0..count).map(|index| Piece { place: part(index), bits }).collect()
        };
        self.composite(pieces)
    }

    fn number(&mut self, op: &Op) -> Result<Number, Missing> {
        let ([first, second], context) = (op.operands, self.with.context);
        let indexed =
            || context.address(first).ok_or_else(|| Missing::invalid(format_args!(".debug_addr has no entry {first}")));
        let bits = match op.code {
            DW_OP_addr | DW_OP_addrx | UNRECORDED if let Some(address) = self.with.address => address,
            UNRECORDED => return Err(Missing::AddressNotRecorded),
            DW_OP_constu | DW_OP_addr => first,
            DW_OP_addrx | DW_OP_constx => indexed()?,
            DW_OP_bregx => self.register(first)?.wrapping_add(second),
            PUSH_LANE => self.with.state.lane.into(),
            DW_OP_eq | DW_OP_ne | DW_OP_lt | DW_OP_le | DW_OP_gt | DW_OP_ge => {
                let right = self.pop_number()?;
                self.pop_number()?.compare(op.code, right)?.into()
            }
            _ => return self.typed_number(op),
        };
        Ok(self.generic(bits))
    }

    fn typed_number(&mut self, op: &Op) -> Result<Number, Missing> {
        let [first, second] = op.operands;
        match op.code {
            DW_OP_deref | DW_OP_xderef => self.load(op, self.with.target.address_size.into(), 0),
            DW_OP_deref_size | DW_OP_xderef_size | DW_OP_deref_type | DW_OP_xderef_type => self.load(op, first, second),
            DW_OP_regval_type => Ok(Number::new(self.base_type(second)?, self.register(first)?)),
            DW_OP_const_type => {
                let bits = op.block.iter().rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte));
                Ok(Number::new(self.base_type(first)?, bits))
            }
            DW_OP_convert => Ok(self.pop_number()?.convert(self.base_type(first)?)),
            DW_OP_reinterpret => match (self.pop_number()?, self.base_type(first)?) {
                (number, ty) if ty.size() == number.ty.size() => Ok(Number { ty, ..number }),
                _ => Err(Missing::invalid("reinterpret cannot change a size")),
            },
            DW_OP_abs | DW_OP_neg | DW_OP_not => self.pop_number()?.unary(op.code),
            DW_OP_entry_value | DW_OP_GNU_entry_value | CALL_FRAME_ENTRY_REG => {
                Err(Missing::NotSupplied("the registers as they were when the function began".to_owned()))
            }
            DW_OP_form_tls_address | DW_OP_GNU_push_tls_address => {
                Err(Missing::NotSupplied("thread-local storage".to_owned()))
            }
            code => {
                let right = self.pop_number()?;
                self.pop_number()?.binary(code, right)
            }
        }
    }

    fn load(&mut self, op: &Op, size: u64, base_type: u64) -> Result<Number, Missing> {
        let ty = self.base_type(base_type)?;
        if size == 0 || size > ty.size().into() {
            return Err(Missing::invalid(format_args!("{} cannot load {size} bytes", op.code)));
        }
        let place = if matches!(op.code, DW_OP_xderef | DW_OP_xderef_size | DW_OP_xderef_type) {
            let (address, space) = (self.pop_number()?, self.pop_space()?);
            self.memory(space, address.bits)
        } else {
            self.pop_place()?
        };
        let bits = place.read(size as u32 * 8, self.with.state, self.with.target)?;
        self.loaded = Some(place);
        Ok(Number::new(ty, bits as u64))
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
