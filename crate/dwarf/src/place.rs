//! Where bits are: the result of a location expression.

use std::rc::Rc;

use crate::{Missing, Register, Space, State, Target};

/// Something that holds bits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Storage {
    Memory(Space),
    /// A vector register is its lanes, one after another.
    Register(Register),
    /// The current lane of a vector register.
    Lane(Register),
    /// A value that is stored nowhere.
    Implicit(Rc<[u8]>),
    /// A pointer that does not exist, to a place within the variable at this offset of `.debug_info`.
    ImplicitPointer {
        variable: u64,
        offset: i64,
    },
    Composite(Rc<[Piece]>),
    Nowhere(Missing),
}

/// A position in some storage.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    pub storage: Storage,
    /// In bits. In memory, eight times the address.
    pub offset: u128,
}

/// A part of a composite.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piece {
    pub place: Place,
    pub bits: u64,
}

impl From<Storage> for Place {
    fn from(storage: Storage) -> Place {
        Place { storage, offset: 0 }
    }
}

impl Place {
    /// An address, cut to the width of its space.
    pub fn memory(space: Space, address: u64, target: &Target) -> Place {
        let address = address & u64::MAX >> (64 - 8 * target.pointer_size(space));
        Place { storage: Storage::Memory(space), offset: u128::from(address) * 8 }
    }

    pub(crate) fn nowhere(why: Missing) -> Place {
        Storage::Nowhere(why).into()
    }

    /// The space and address, if this is a whole byte of memory.
    pub fn address(&self) -> Option<(Space, u64)> {
        let Storage::Memory(space) = self.storage else { return None };
        self.offset.is_multiple_of(8).then_some((space, (self.offset / 8) as u64))
    }

    /// The place `bits` further on.
    pub fn moved(&self, bits: i128) -> Place {
        match self.offset.checked_add_signed(bits) {
            Some(offset) => Place { storage: self.storage.clone(), offset },
            None => Place::nowhere(Missing::invalid("an offset leads out of its storage")),
        }
    }

    /// The same position, in storage that is not a composite.
    pub(crate) fn innermost(&self) -> Place {
        let Storage::Composite(pieces) = &self.storage else { return self.clone() };
        let mut offset = self.offset;
        for piece in pieces.iter() {
            match offset.checked_sub(piece.bits.into()) {
                Some(rest) => offset = rest,
                None => return piece.place.moved(offset as i128).innermost(),
            }
        }
        Place::nowhere(Missing::OptimizedOut)
    }

    /// The little-endian integer of `bits` bits here; at most 128.
    pub fn read(&self, bits: u32, state: &State, target: &Target) -> Result<u128, Missing> {
        // Pieces can begin at any bit.
        let step = if matches!(self.storage, Storage::Composite(_)) || !self.offset.is_multiple_of(8) { 1 } else { 8 };
        (0..bits.min(128)).step_by(step as usize).try_fold(0, |value, at| {
            let place = self.moved(at.into()).innermost();
            let byte = place.byte(state, target)? >> (place.offset % 8);
            Ok(value | u128::from(byte & u8::MAX >> (8 - step.min(bits - at))) << at)
        })
    }

    /// The byte in which this place lies.
    fn byte(&self, state: &State, target: &Target) -> Result<u8, Missing> {
        let at = u64::try_from(self.offset / 8).map_err(|_| Missing::invalid("an offset leads out of its storage"))?;
        let too_short = |what: &str| Missing::invalid(format_args!("the value is larger than {what}"));
        match self.storage {
            Storage::Memory(space) => state.byte(space, at, target),
            Storage::Register(register) | Storage::Lane(register) => {
                let is_whole_wave = matches!(self.storage, Storage::Register(_)) && register.is_vector(target);
                let size = u64::from(register.size(target));
                let lane = match at / size {
                    lane if is_whole_wave && lane < target.wave_size.into() => lane as u32,
                    0 => state.lane,
                    _ => return Err(too_short(&register.name(target))),
                };
                Ok(state.register(register, lane, target)?.to_le_bytes()[(at % size) as usize])
            }
            Storage::Implicit(ref bytes) => {
                usize::try_from(at).ok().and_then(|at| bytes.get(at).copied()).ok_or_else(|| too_short("its constant"))
            }
            Storage::Nowhere(ref why) => Err(why.clone()),
            Storage::ImplicitPointer { .. } | Storage::Composite(_) => Err(Missing::OptimizedOut),
        }
    }

    /// The place in words, such as `local 0x40`.
    pub fn describe(&self, target: &Target) -> String {
        let (byte, bit) = (self.offset / 8, self.offset % 8);
        let start = match &self.storage {
            Storage::Memory(space) if bit == 0 => return format!("{} {byte:#x}", target.space_name(*space)),
            Storage::Memory(space) => return format!("{} {byte:#x}, bit {bit}", target.space_name(*space)),
            Storage::Register(register) => register.name(target),
            Storage::Lane(register) => format!("this lane of {}", register.name(target)),
            Storage::Implicit(bytes) if bytes.len() > 16 => format!("a constant of {} bytes", bytes.len()),
            Storage::Implicit(bytes) => {
                format!("the value {:#x}", bytes.iter().rev().fold(0, |value, &byte| value << 8 | u128::from(byte)))
            }
            Storage::ImplicitPointer { variable, .. } => format!("a pointer to the entry at {variable:#x}"),
            Storage::Composite(pieces) => describe_pieces(pieces, target),
            Storage::Nowhere(why) => format!("<{why}>"),
        };
        match (byte, bit) {
            (0, 0) => start,
            (_, 0) => format!("{start}, byte {byte}"),
            _ => format!("{start}, bit {}", self.offset),
        }
    }
}

/// A size in bytes where it is whole, else in bits.
pub(crate) fn size_in_words(bits: u64) -> String {
    let (count, unit) = if bits.is_multiple_of(8) { (bits / 8, "byte") } else { (bits, "bit") };
    format!("{count} {unit}{}", if count == 1 { "" } else { "s" })
}

pub(crate) fn describe_pieces(pieces: &[Piece], target: &Target) -> String {
    const SHOWN: usize = 8;
    let describe = |piece: &Piece| match piece.place.storage {
        Storage::Composite(_) => format!("{}: more pieces", size_in_words(piece.bits)),
        _ => format!("{}: {}", size_in_words(piece.bits), piece.place.describe(target)),
    };
    let shown: Vec<String> = pieces.iter().take(SHOWN).map(describe).collect();
    format!("[{}{}]", shown.join("; "), if pieces.len() > SHOWN { "; ..." } else { "" })
}
