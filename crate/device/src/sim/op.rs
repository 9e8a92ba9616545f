//! A decoded instruction.

use super::simd::Mask;
use super::wavefront::Wavefront;
use crate::Memory;

/// Does an op for the active lanes, and gives the index of the op that they run next.
pub type Handler = fn(&mut Wavefront, &Op, &mut Memory) -> u32;

/// What a handler gives when no lane is active any more.
pub const NOWHERE: u32 = u32::MAX;

/// An index into one of a wavefront's register files; the handler knows which. Constants, kernel arguments and spill
/// words have slots too, so every operand is read the same way.
pub type Slot = u32;

/// An instruction, or a few fused ones. Ops are indexed as the instructions are.
#[derive(Copy, Clone)]
pub struct Op {
    pub run: Handler,
    pub dst: Slot,
    /// For a memory access: the address's base and its 32-bit index, then the value to store.
    pub sources: [Slot; 4],
    /// The op after the last instruction that this one stands for.
    pub next: u32,
    /// Where a branch leads, or `NOWHERE`. For a switch, its index among the kernel's switches.
    pub target: u32,
    /// Whether a comparison's result is inverted.
    pub negated: bool,
    /// How far a fused load shifts the value that it widens.
    pub shift: u8,
    /// How many of the fused instructions follow the memory access.
    pub after_access: u32,
    /// All lanes, or none if the op may overwrite the results of lanes that wait.
    pub spared: Mask,
    /// An address is `base + index * scale + offset`. Without an index, it and the scale are 0.
    pub scale: u64,
    pub offset: u64,
}
