//! What was saved of a stopped wave: pc, lane, registers, and memory in each space.

use std::borrow::Cow;
use std::collections::BTreeMap;

use debuginfo::{RegisterSet, SaveArea};

use crate::{Machine, Missing, Register, Space, Target};

/// Saved state. Anything may be absent.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct State<'a> {
    /// As the file numbers its code.
    pub pc: Option<u64>,
    /// The lane whose values are wanted.
    pub lane: u32,
    /// By name, such as `VGPR0`.
    pub registers: BTreeMap<String, Contents>,
    /// Where blocks overlap, the first counts.
    pub memory: Vec<Block<'a>>,
    /// The generic address at which each space begins. An aperture is 4 GiB long.
    pub apertures: BTreeMap<Space, u64>,
    /// Addresses of variables, by name, that replace what the file says or leaves out.
    pub addresses: BTreeMap<String, u64>,
}

/// A register's saved value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Contents {
    /// For a vector register, the value in [`State::lane`].
    One(u64),
    /// A vector register's values, from lane 0 on.
    Lanes(Vec<u64>),
}

/// Saved bytes of one space.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Block<'a> {
    pub space: Space,
    pub address: u64,
    pub bytes: Cow<'a, [u8]>,
}

impl State<'_> {
    /// The registers and spill segment that a kernel's deopt record holds.
    pub fn of_record(record: &deopt::Record, set: &RegisterSet) -> State<'static> {
        let mut state = State { pc: record.pc.0.try_into().ok(), ..State::default() };
        let narrow = (0..).zip(record.s_registers()).map(|(index, bits)| (SaveArea::S, index, bits.into()));
        let wide = (0..).zip(record.d_registers()).map(|(index, bits)| (SaveArea::D, index, bits));
        for (area, index, bits) in narrow.chain(wide) {
            state.registers.extend(set.saved_in(area, index).map(|it| (set.name_of(it), Contents::One(bits))));
        }
        let bytes = record.stack_words().flat_map(u64::to_le_bytes).collect();
        state.memory.push(Block { space: Space::Spill, address: 0, bytes });
        state
    }

    /// A register's value; for a vector register, in `lane`.
    pub fn register(&self, register: Register, lane: u32, target: &Target) -> Result<u64, Missing> {
        let (name, is_vector) = (register.name(target), register.is_vector(target));
        let bits = match self.registers.get(&name) {
            Some(&Contents::One(bits)) => (lane == self.lane || !is_vector).then_some(bits),
            Some(Contents::Lanes(lanes)) => lanes.get(lane as usize).copied(),
            None => return Err(Missing::NotSupplied(name)),
        };
        let bits = bits.ok_or_else(|| Missing::NotSupplied(format!("lane {lane} of {name}")))?;
        Ok(bits & u64::MAX >> (64 - 8 * register.size(target)))
    }

    /// The space that a generic address lies in, and the address there. Other addresses stay as they are.
    pub fn resolve(&self, space: Space, address: u64) -> (Space, u64) {
        if space != Space::Generic {
            return (space, address);
        }
        let within =
            |(&space, &base): (&Space, &u64)| Some((space, u32::try_from(address.checked_sub(base)?).ok()?.into()));
        self.apertures.iter().find_map(within).unwrap_or((Space::Global, address))
    }

    fn saved_byte(&self, space: Space, address: u64) -> Option<u8> {
        self.memory
            .iter()
            .filter(|block| block.space == space)
            .find_map(|block| block.bytes.get(usize::try_from(address.checked_sub(block.address)?).ok()?).copied())
    }

    /// One byte of memory.
    pub fn byte(&self, space: Space, address: u64, target: &Target) -> Result<u8, Missing> {
        let (space, address) = self.resolve(space, address);
        let elsewhere = || match space {
            Space::Private => {
                let word = (address / 4).checked_mul(target.wave_size.into())?.checked_add(self.lane.into())?;
                self.saved_byte(Space::PrivateWave, word.checked_mul(4)? + address % 4)
            }
            // On amdgcn these are one memory, and clang gives them one number.
            Space::Global if target.machine == Machine::Amdgpu => self.saved_byte(Space::Constant, address),
            Space::Constant if target.machine == Machine::Amdgpu => self.saved_byte(Space::Global, address),
            _ => None,
        };
        let absent = || Missing::NotSupplied(format!("{} memory at {address:#x}", target.space_name(space)));
        self.saved_byte(space, address).or_else(elsewhere).ok_or_else(absent)
    }
}
