//! Pairs of ops that run with one dispatch, which costs more than most ops do.
//!
//! Fusing changes only the first op's [`Op::handler`]. Both ops stay where they are, so the second can still be jumped
//! to, linked or assisted by itself.

use super::op::{Code, Code::*, Op};

/// Each first code with each second one is a pair. With the single codes, they must fit [`HANDLERS`].
#[rustfmt::skip]
const PAIRS: &[(&[Code], &[Code])] = &[
    (&[FAdd, FSub, FMul, Get32], &[FAdd, FSub, FMul, Get32]),
    (&[DAdd, DSub, DMul, DMulK, Load64], &[DAdd, DSub, DMul]),
    (&[IAdd, IAddK, IMul, IMulK, Load32], &[IAdd, IAddK]),
    (&[IAdd, IAddK, LoadRef, GetRef], &[Load32, Load64]),
    (&[IAddK, Length, Get32, Load32], &[IfLt, IfLe]),
    (&[IAddK], &[IfLtK, IfLeK, Length, Goto]),
    (&[Constant], &[IfLEq, IfLNe, IfDNotLt, IfDNotLe]),
    (&[Move], &[Move, InvokeStatic, InvokeVirtual]),
    (&[GetRef], &[GetRef, Get32]),
    (&[Get32, GetRef, IAdd], &[Return]),
    (&[LAndK], &[Constant, L2I]),
    (&[LMulK], &[LAddK]),
];

/// What each handler runs. The first ones are those of single codes, in their order.
pub(super) const HANDLERS: [(Code, Option<Code>); 256] = {
    let mut handlers = [(Unreachable, None); 256];
    let (mut count, mut group) = (0, 0);
    while count < Code::ALL.len() {
        handlers[count].0 = Code::ALL[count];
        count += 1;
    }
    while group < PAIRS.len() {
        let ((firsts, seconds), mut pair) = (PAIRS[group], 0);
        while pair < firsts.len() * seconds.len() {
            handlers[count] = (firsts[pair / seconds.len()], Some(seconds[pair % seconds.len()]));
            (count, pair) = (count + 1, pair + 1);
        }
        group += 1;
    }
    handlers
};

fn handler(first: Code, second: Code) -> u8 {
    let mut start = Code::ALL.len();
    for (firsts, seconds) in PAIRS {
        let position = |codes: &[Code], code| codes.iter().position(|&listed| listed == code);
        if let Some((row, column)) = position(firsts, first).and_then(|row| Some((row, position(seconds, second)?))) {
            return (start + row * seconds.len() + column) as u8;
        }
        start += firsts.len() * seconds.len();
    }
    first as u8
}

/// Chooses the handler of each op but the last.
pub(super) fn fuse(ops: &mut [Op]) {
    for next in 1..ops.len() {
        ops[next - 1].handler = handler(ops[next - 1].code, ops[next].code);
    }
}
