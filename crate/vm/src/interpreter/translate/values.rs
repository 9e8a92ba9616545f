//! The translation of bytecodes that move and compute values.

use bytecode::{BasicType, BinaryOp, Kind, SlotKind};

use super::{Code, Op, Operand, Popped, Translator};
use crate::Value;

/// The op for two slots, and the one for a slot and a constant.
fn binary_codes(operation: BinaryOp, kind: Kind) -> (Code, Code) {
    use Code::*;
    #[rustfmt::skip]
    let codes: &[_] = match kind {
        Kind::Long => &[
            (LAdd, LAddK), (LSub, LSubK), (LMul, LMulK), (LDiv, LDivK), (LRem, LRemK),
            (LShl, LShlK), (LShr, LShrK), (LUshr, LUshrK), (LAnd, LAndK), (LOr, LOrK), (LXor, LXorK),
        ],
        Kind::Float => &[(FAdd, FAddK), (FSub, FSubK), (FMul, FMulK), (FDiv, FDivK), (FRem, FRemK)],
        Kind::Double => &[(DAdd, DAddK), (DSub, DSubK), (DMul, DMulK), (DDiv, DDivK), (DRem, DRemK)],
        Kind::Int | Kind::Ref => &[
            (IAdd, IAddK), (ISub, ISubK), (IMul, IMulK), (IDiv, IDivK), (IRem, IRemK),
            (IShl, IShlK), (IShr, IShrK), (IUshr, IUshrK), (IAnd, IAndK), (IOr, IOrK), (IXor, IXorK),
        ],
    };
    codes[operation as usize]
}

impl Translator<'_> {
    pub(super) fn constant(&mut self, value: Value) {
        self.push(value.kind().unwrap_or(Kind::Int), Operand::Constant(value.bits()));
    }

    pub(super) fn store(&mut self, kind: Kind, local: u16) {
        let Popped(operand, own) = self.pop(kind);
        self.flush_if(|operand| operand == Operand::At(local));
        match operand {
            Operand::InPlace if self.fresh_result == Some(own) => {
                let producer = self.cache.ops.pop().expect("the fresh result has an op");
                let bci = std::mem::replace(&mut self.bci.0, producer.bci);
                self.emit(Op { a: local, ..producer });
                self.bci.0 = bci;
            }
            Operand::InPlace => self.copy_to(local, Operand::At(own)),
            _ => self.copy_to(local, operand),
        }
    }

    pub(super) fn duplicate(&mut self, count: u16, under: u16, kinds: &[SlotKind]) {
        let top = self.top();
        if under == 0 {
            for slot in top - count..top {
                let position = usize::from(slot - self.max_locals);
                let is_value = self.stack[position] == Operand::InPlace && kinds[position] != SlotKind::Half;
                self.stack.push(if is_value { Operand::At(slot) } else { self.stack[position] });
            }
            // A copy that is still to be read names the result's slot.
            self.fresh_result = None;
            return;
        }
        self.flush();
        let bottom = top - count - under;
        (bottom..top).rev().for_each(|slot| self.copy_to(slot + count, Operand::At(slot)));
        (0..count).for_each(|offset| self.copy_to(bottom + offset, Operand::At(top + offset)));
        self.stack.extend((0..count).map(|_| Operand::InPlace));
    }

    pub(super) fn swap(&mut self) {
        self.flush();
        let top = self.top();
        for (to, from) in [(top, top - 1), (top - 1, top - 2), (top - 2, top)] {
            self.copy_to(to, Operand::At(from));
        }
    }

    pub(super) fn unary(&mut self, code: Code, from: Kind, to: Kind) {
        let b = self.pop_source(from);
        self.produce(to, Op { b, ..Op::new(code) });
    }

    pub(super) fn binary(&mut self, operation: BinaryOp, kind: Kind) {
        use BinaryOp::{Add, And, Mul, Or, Xor};
        let mut right = self.pop(if operation.is_shift() { Kind::Int } else { kind });
        let mut left = self.pop(kind);
        if matches!(left.0, Operand::Constant(_)) && matches!(operation, Add | Mul | And | Or | Xor) {
            std::mem::swap(&mut left, &mut right);
        }
        let (b, (with_slot, with_constant)) = (self.source(left), binary_codes(operation, kind));
        let op = match right.0 {
            Operand::Constant(bits) => Op::new(with_constant).with_constant(bits),
            _ => Op { x: self.source(right).into(), ..Op::new(with_slot) },
        };
        self.produce(kind, Op { b, ..op });
    }

    pub(super) fn compare(&mut self, kind: Kind, unordered: i8) {
        let (x, b) = (self.pop_source(kind).into(), self.pop_source(kind));
        let code = match kind {
            Kind::Float => Code::FCmp,
            Kind::Double => Code::DCmp,
            _ => Code::LCmp,
        };
        self.produce(Kind::Int, Op { b, x, y: unordered as u32, ..Op::new(code) });
    }

    pub(super) fn convert(&mut self, from: Kind, to: BasicType) {
        let code = match (from, to) {
            (_, BasicType::Byte | BasicType::Boolean) => Code::I2B,
            (_, BasicType::Char) => Code::I2C,
            (_, BasicType::Short) => Code::I2S,
            (Kind::Int, BasicType::Long) => Code::I2L,
            (Kind::Int, BasicType::Float) => Code::I2F,
            (Kind::Int, _) => Code::I2D,
            (Kind::Long, BasicType::Int) => Code::L2I,
            (Kind::Long, BasicType::Float) => Code::L2F,
            (Kind::Long, _) => Code::L2D,
            (Kind::Float, BasicType::Int) => Code::F2I,
            (Kind::Float, BasicType::Long) => Code::F2L,
            (Kind::Float, _) => Code::F2D,
            (_, BasicType::Int) => Code::D2I,
            (_, BasicType::Long) => Code::D2L,
            (_, _) => Code::D2F,
        };
        self.unary(code, from, to.kind());
    }

    pub(super) fn array_load(&mut self, ty: BasicType) {
        let (x, b) = (self.pop_source(Kind::Int).into(), self.pop_source(Kind::Ref));
        self.produce(ty.kind(), Op { b, x, ..Op::new(Code::accesses(ty).load) });
    }

    pub(super) fn array_store(&mut self, ty: BasicType) {
        let (a, x, b) = (self.pop_source(ty.kind()), self.pop_source(Kind::Int).into(), self.pop_source(Kind::Ref));
        self.emit(Op { a, b, x, ..Op::new(Code::accesses(ty).store) });
    }
}
