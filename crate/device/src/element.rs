//! The three instructions in which a Java compiler accesses an array's element. Devices do them as one.

use hsail::{Inst, Operand, Type};

use crate::liveness::Liveness;

/// The address `array + index * scale`, to which the access adds its own offset.
#[cfg_attr(not(feature = "opencl"), expect(dead_code, reason = "the simulator has decoded the operands already"))]
pub struct Element {
    pub array: Operand,
    pub index: Operand,
    pub scale: u64,
}

impl Element {
    /// Matches `cvt_u64_u32 $d, index; mad $d, $d, scale, array; ld or st [$d+16]` at `at`, if nothing else reads `$d`.
    pub fn at(insts: &[Inst], at: usize, liveness: &Liveness) -> Option<Element> {
        let [
            Inst::Cvt { to: Type::U64 | Type::S64, from: Type::U32, dst: scratch, src: index },
            Inst::Mad { ty: Type::U64 | Type::S64, dst, a, b: Operand::Imm(scale), c: array },
            ref access @ (Inst::Load { address, .. } | Inst::Store { address, .. }),
            ..,
        ] = insts[at..]
        else {
            return None;
        };
        let is_chained = a == scratch.into() && dst == scratch && address.base == Some(scratch);
        let is_read_otherwise =
            array == scratch.into() || access.sources().skip(1).any(|(value, _)| value == scratch.into());
        let is_dead = access.destination() == Some(scratch) || liveness.is_dead(scratch, at as u32 + 3);
        (is_chained && !is_read_otherwise && is_dead).then_some(Element { array, index, scale })
    }
}
