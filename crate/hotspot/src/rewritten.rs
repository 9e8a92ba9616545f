//! Bytecode as it lies in a running JVM, which has quickened its opcodes and pointed its operands at caches.
//!
//! With the operands gone the verifier cannot follow the stack. But every store names its type, so the kinds of the
//! locals can still be inferred, which is all that a method without a LocalVariableTable needs.

use bytecode::opcode::*;
use bytecode::{Bci, Code, Insn, Kind, MethodDescriptor, SlotKind};

/// The most slots of all instructions' states together that are worked out.
const MAX_STATE: usize = 1 << 24;

/// The opcode that HotSpot replaced. Where it fused two instructions, it left the second in place.
fn original(opcode: u8) -> u8 {
    match opcode {
        203..=210 | 234 => GETFIELD,
        211..=219 | 235 => PUTFIELD,
        220..=223 | 236 => ALOAD_0,
        224..=226 | 237 => ILOAD,
        227 | 233 => INVOKEVIRTUAL,
        228 | 229 => LOOKUPSWITCH,
        230 => LDC,
        231 => LDC_W,
        232 => RETURN,
        standard => standard,
    }
}

/// Puts the standard opcodes back, up to the first instruction that cannot be decoded, such as a breakpoint.
pub(crate) fn restore_opcodes(code: &mut [u8]) {
    let mut bci = Bci(0);
    while let Some(opcode) = code.get_mut(bci.index()) {
        *opcode = original(*opcode);
        let Ok((_, next)) = Insn::decode(code, bci) else { return };
        bci = next;
    }
}

fn store(locals: &mut [SlotKind], slot: usize, kind: Kind) {
    let slots: &[_] = match kind {
        Kind::Int => &[SlotKind::Int],
        Kind::Float => &[SlotKind::Float],
        Kind::Ref => &[SlotKind::Ref],
        Kind::Long => &[SlotKind::Long, SlotKind::Half],
        Kind::Double => &[SlotKind::Double, SlotKind::Half],
    };
    if slot > 0 && locals.get(slot) == Some(&SlotKind::Half) {
        locals[slot - 1] = SlotKind::Unusable;
    }
    locals.iter_mut().skip(slot).zip(slots).for_each(|(local, kind)| *local = *kind);
}

/// The kinds of the locals before the instruction at `bci`. If the code cannot be followed, those that are declared.
pub(crate) fn local_kinds(code: &Code, descriptor: &str, is_static: bool, bci: Bci) -> Vec<SlotKind> {
    let mut locals = vec![SlotKind::Unusable; code.max_locals.into()];
    infer(code, descriptor, is_static, bci).unwrap_or_else(|| {
        for variable in code.variables_at(bci) {
            store(&mut locals, variable.slot.into(), bytecode::BasicType::of(&variable.descriptor).kind());
        }
        locals
    })
}

fn infer(code: &Code, descriptor: &str, is_static: bool, wanted: Bci) -> Option<Vec<SlotKind>> {
    let size = code.bytes.len().max(code.handlers.len()) * usize::from(code.max_locals);
    if size > MAX_STATE || code.bytes.len() * code.handlers.len() > MAX_STATE {
        return None;
    }
    let mut entry = vec![SlotKind::Unusable; code.max_locals.into()];
    let (parsed, mut slot) = (MethodDescriptor::parse(descriptor)?, 0);
    for kind in (!is_static).then_some(Kind::Ref).into_iter().chain(parsed.parameter_kinds()) {
        store(&mut entry, slot, kind);
        slot += usize::from(kind.slots());
    }
    let mut states = vec![None; code.bytes.len()];
    *states.first_mut()? = Some(entry);
    let mut pending = vec![Bci(0)];
    while let Some(bci) = pending.pop() {
        let (insn, next) = Insn::decode(&code.bytes, bci).ok()?;
        let mut locals = states[bci.index()].clone()?;
        let mut flow_to = |target: Bci, locals: &[SlotKind]| {
            if merge(states.get_mut(target.index())?, locals) {
                pending.push(target);
            }
            Some(())
        };
        code.handlers_at(bci).try_for_each(|handler| flow_to(handler.handler, &locals))?;
        if let Insn::Store(kind, slot) = insn {
            store(&mut locals, slot.into(), kind);
        }
        insn.targets().chain(insn.falls_through().then_some(next)).try_for_each(|target| flow_to(target, &locals))?;
    }
    states.get_mut(wanted.index())?.take()
}

/// Joins another path into `state`, and says whether that changed it.
fn merge(state: &mut Option<Vec<SlotKind>>, incoming: &[SlotKind]) -> bool {
    let mut changed = state.is_none();
    for (known, &other) in state.get_or_insert_with(|| incoming.to_vec()).iter_mut().zip(incoming) {
        if *known != other && *known != SlotKind::Unusable {
            (*known, changed) = (SlotKind::Unusable, true);
        }
    }
    changed
}

#[cfg(test)]
mod tests {
    use SlotKind::*;

    use super::*;

    #[test]
    fn kinds_are_inferred_through_quickened_code() {
        const FAST_ILOAD: u8 = 224;
        // `if (n == 0) slot2 = 0f; else slot2 = null;`, after a long has been stored in slots 1 and 2.
        let mut bytes = vec![LCONST_0, LSTORE_1, FAST_ILOAD, 0, IFNE, 0, 8, FCONST_0, FSTORE_2, GOTO, 0, 5];
        bytes.extend([ACONST_NULL, ASTORE_2, RETURN]);
        restore_opcodes(&mut bytes);
        let code = Code { max_locals: 3, bytes, ..Code::default() };
        let at = |bci| local_kinds(&code, "(Z)V", true, Bci(bci));
        assert_eq!([at(4), at(9), at(14)], [[Int, Long, Half], [Int, Unusable, Float], [Int, Unusable, Unusable]]);
    }
}
