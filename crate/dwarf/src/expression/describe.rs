//! Says where an expression puts its variable, with no state at hand.
#![allow(non_upper_case_globals, reason = "gimli's constants are matched by their DWARF names")]

use gimli::constants::*;

use super::habits::{CONSTANT_PIECE, FRAME_ADDRESS, LANE, TAG, UNRECORDED};
use super::op::{ASPACE_BREGX, FORM_ASPACE_ADDRESS, OFFSET, OFFSET_UCONST, Op, PIECE_END, PUSH_LANE, UNDEFINED};
use super::{disassemble, meaning};
use crate::place::size_in_words;
use crate::{Register, Space, Target};

/// A stack entry of which only the form is known.
enum Symbol {
    /// `base + offset`: a number, or with a space a place in memory.
    Sum {
        space: Option<Space>,
        base: Option<String>,
        offset: u64,
    },
    /// What was read from the memory that the text describes.
    Loaded(String),
    Done(String),
}

/// Where the variable is, in words, and the space if that is memory. `default` is the space of a bare address.
pub fn describe(
    expression: &[u8],
    target: &Target,
    default: Space,
    address: impl Fn(u64) -> Option<u64>,
) -> (String, Option<Space>) {
    let mut ops = match meaning(expression, target) {
        Ok(ops) => ops,
        Err(why) => return (why.to_string(), None),
    };
    ops.pop_if(|op| op.code == PIECE_END);
    let mut describer = Describer { target, default, address, stack: Vec::new(), space: None };
    let pieces = ops.split_inclusive(|op| op.piece_bits().is_some()).map(|piece| match piece.split_last()? {
        (last, body) if last.code == DW_OP_piece => {
            Some(format!("{}: {}", size_in_words(last.piece_bits()?), describer.piece(body)?))
        }
        _ => describer.piece(piece),
    });
    match pieces.collect::<Option<Vec<_>>>() {
        Some(pieces) if pieces.is_empty() => ("optimized out".to_owned(), None),
        Some(pieces) => (pieces.join("; "), describer.space),
        None => (format!("computed by {}", disassemble(expression, target)), None),
    }
}

struct Describer<'t, F> {
    target: &'t Target,
    default: Space,
    address: F,
    stack: Vec<Symbol>,
    space: Option<Space>,
}

fn sum(base: Option<&str>, offset: u64) -> String {
    match base {
        None => format!("{offset:#x}"),
        Some(base) if offset == 0 => base.to_owned(),
        Some(base) => format!("{base}{:+}", offset as i64),
    }
}

impl<F: Fn(u64) -> Option<u64>> Describer<'_, F> {
    fn piece(&mut self, ops: &[Op]) -> Option<String> {
        if let [register, Op { code: PUSH_LANE, .. }, four, Op { code: DW_OP_mul, .. }, Op { code: OFFSET, .. }] = ops
            && (register.code, four.code, four.operands[0]) == (DW_OP_regx, DW_OP_constu, 4)
        {
            return Some(format!("this lane of {}", Register(register.operands[0]).name(self.target)));
        }
        for op in ops {
            let result = self.apply(op)?;
            self.stack.extend(result);
        }
        match self.stack.pop() {
            None => Some("optimized out".to_owned()),
            Some(Symbol::Done(text)) => Some(text),
            Some(Symbol::Loaded(pointer)) => Some(format!("at the address stored in {pointer}")),
            Some(symbol) => self.memory(symbol, self.default),
        }
    }

    fn memory(&mut self, symbol: Symbol, otherwise: Space) -> Option<String> {
        let Symbol::Sum { space, base, offset } = symbol else { return None };
        let space = *self.space.insert(space.unwrap_or(otherwise));
        Some(format!("{} {}", self.target.space_name(space), sum(base.as_deref(), offset)))
    }

    fn pop_space(&mut self) -> Option<Space> {
        let Symbol::Sum { space: None, base: None, offset } = self.stack.pop()? else { return None };
        Some(self.target.numbering.space(offset))
    }

    /// What `op` pushes. `None` gives up.
    fn apply(&mut self, op: &Op) -> Option<Option<Symbol>> {
        let ([first, second], target) = (op.operands, self.target);
        let register = || Register(first).name(target);
        let at = |space, base: Option<String>, offset| Symbol::Sum { space, base, offset };
        Some(Some(match op.code {
            DW_OP_nop => return Some(None),
            DW_OP_constu | DW_OP_addr => at(None, None, first),
            DW_OP_addrx => at(None, None, (self.address)(first)?),
            UNRECORDED => at(None, Some("memory, address not recorded".to_owned()), 0),
            DW_OP_fbreg => at(Some(target.frame_space()), Some("frame base".to_owned()), first),
            FRAME_ADDRESS => at(Some(target.frame_space()), Some(register()), second),
            DW_OP_bregx => at(None, Some(register()), second),
            ASPACE_BREGX => at(Some(self.pop_space()?), Some(register()), second),
            DW_OP_regx => Symbol::Done(register()),
            LANE => Symbol::Done(format!("this lane of {}", register())),
            UNDEFINED => Symbol::Done("optimized out".to_owned()),
            CONSTANT_PIECE => Symbol::Done(format!("the value {}", first as i64)),
            DW_OP_implicit_pointer => Symbol::Done(format!("a pointer to the entry at {first:#x}")),
            DW_OP_swap => {
                self.stack.last_chunk_mut::<2>()?.reverse();
                return Some(None);
            }
            FORM_ASPACE_ADDRESS => {
                let space = self.pop_space()?;
                let Symbol::Sum { base, offset, .. } = self.stack.pop()? else { return None };
                at(Some(space), base, offset)
            }
            DW_OP_xderef | DW_OP_xderef_size | DW_OP_xderef_type => {
                let (address, space) = (self.stack.pop()?, self.pop_space()?);
                Symbol::Loaded(self.memory(address, space)?)
            }
            code => match (code, self.stack.pop()?) {
                (TAG, Symbol::Sum { space, base, offset }) => {
                    at(space.or(Some(target.numbering.space(first))), base, offset)
                }
                (TAG, symbol) => symbol,
                (DW_OP_plus_uconst | OFFSET_UCONST, Symbol::Sum { space, base, offset }) => {
                    at(space, base, offset.wrapping_add(first))
                }
                (DW_OP_deref, address) => Symbol::Loaded(self.memory(address, self.default)?),
                (DW_OP_stack_value, Symbol::Loaded(memory)) => Symbol::Done(memory),
                (DW_OP_stack_value, Symbol::Sum { base, offset, .. }) => Symbol::Done(match base {
                    Some(base) => format!("the value {}", sum(Some(&base), offset)),
                    None => format!("the value {}", offset as i64),
                }),
                _ => return None,
            },
        }))
    }
}
