//! Java's arithmetic in HSAIL. Most of it is one instruction; the rest is where the two disagree.

use hsail::{Address, BinaryOp, Condition, Inst, Operand, Type, UnaryOp};

use super::Emitter;
use super::assembler::{signed, unsigned};
use super::memory::in_memory;
use crate::ir::{self, Binary, Cond, Op, Range, Unary, Value};

/// The bits of `number` as a constant of the floating-point type `ty`.
fn float(ty: Type, number: f64) -> Operand {
    if ty == Type::F32 { (number as f32).into() } else { number.into() }
}

fn nan(ty: Type) -> Operand {
    Operand::Imm(if ty == Type::F32 { 0x7fc0_0000 } else { 0x7ff8 << 48 })
}

impl Emitter<'_, '_, '_> {
    fn arg_type(&self, index: usize) -> ir::Type {
        self.graph[self.graph[self.node].args[index]].ty
    }

    pub(super) fn copy_constant(&mut self) {
        match self.graph[self.graph[self.node].args[0]].op {
            Op::Object(constant) => self.asm.load(Type::U64, self.result(), Address::absolute(constant.address())),
            _ => self.asm.mov(self.result(), self.arg(0)),
        }
    }

    pub(super) fn unary(&mut self, op: Unary) {
        let (from, to, dst, src) = (self.arg_type(0), self.graph[self.node].ty, self.result(), self.arg(0));
        let plain = match op {
            Unary::Neg => UnaryOp::Neg,
            Unary::Abs => UnaryOp::Abs,
            Unary::Sqrt => UnaryOp::Sqrt,
            Unary::Floor => UnaryOp::Floor,
            Unary::Ceil => UnaryOp::Ceil,
            Unary::Rint => UnaryOp::Rint,
            Unary::BitCount => return self.asm.unary(UnaryOp::PopCount, unsigned(from), dst, src),
            Unary::LeadingZeros | Unary::TrailingZeros => {
                // For 0, HSAIL gives -1 and Java the width.
                let scan = if op == Unary::LeadingZeros { UnaryOp::FirstBit } else { UnaryOp::LastBit };
                self.asm.unary(scan, unsigned(from), dst, src);
                return self.asm.binary(BinaryOp::Min, Type::U32, dst, dst, 8 * unsigned(from).size());
            }
            Unary::Convert => return self.asm.cvt(signed(to), signed(from), dst, src),
            Unary::Reinterpret => return self.asm.mov(dst, src),
            Unary::Narrow(storage) => {
                let narrow = in_memory(storage);
                return self.asm.cvt(if narrow.is_signed() { Type::S32 } else { Type::U32 }, narrow, dst, src);
            }
        };
        self.asm.unary(plain, signed(to), dst, src);
    }

    pub(super) fn binary(&mut self, op: Binary) {
        let java = self.graph[self.node].ty;
        let (plain, ty) = match op {
            Binary::Div | Binary::Rem if java.is_integer() => return self.divide(op == Binary::Div),
            Binary::Rem => return self.float_remainder(),
            Binary::Min | Binary::Max if java.is_float() => return self.float_extreme(op == Binary::Min),
            Binary::Ushr => (BinaryOp::Shr, unsigned(java)),
            _ => {
                use BinaryOp::*;
                ([Add, Sub, Mul, Div, Rem, Min, Max, And, Or, Xor, Shl, Shr][op as usize], signed(java))
            }
        };
        self.asm.binary(plain, ty, self.result(), self.arg(0), self.arg(1));
    }

    pub(super) fn multiply_add(&mut self) {
        let [a, b, c] = [0, 1, 2].map(|index| self.arg(index));
        self.asm.push(Inst::Mad { ty: signed(self.graph[self.node].ty), dst: self.result(), a, b, c });
    }

    /// HSAIL leaves the least value divided by -1 undefined, so that divisor is replaced by 1.
    fn divide(&mut self, is_quotient: bool) {
        let node = &self.graph[self.node];
        let (ty, dst, a, b) = (signed(node.ty), self.result(), self.arg(0), self.arg(1));
        let op = if is_quotient { BinaryOp::Div } else { BinaryOp::Rem };
        let least = Range::of_type(node.ty).low;
        if !self.graph.range(node.args[0]).contains(least) || !self.graph.range(node.args[1]).contains(-1) {
            return self.asm.binary(op, ty, dst, a, b);
        }
        let [divisor, dividend, ..] = self.asm.scratch(ty);
        self.asm.cmp(Condition::Eq, ty, b, -1i64);
        self.asm.cmov(divisor, 1, b);
        if is_quotient {
            self.asm.unary(UnaryOp::Neg, ty, dividend, a);
            self.asm.cmov(dividend, dividend, a);
        }
        self.asm.binary(op, ty, dst, if is_quotient { dividend.into() } else { a }, divisor);
    }

    /// Java's minimum and maximum order the two zeros, and give NaN if either operand is NaN.
    fn float_extreme(&mut self, is_min: bool) {
        let java = self.graph[self.node].ty;
        let (ty, a, b) = (signed(java), self.arg(0), self.arg(1));
        let [of_equals, extreme, ..] = self.asm.scratch(ty);
        self.asm.binary(if is_min { BinaryOp::Or } else { BinaryOp::And }, unsigned(java), of_equals, a, b);
        self.asm.binary(if is_min { BinaryOp::Min } else { BinaryOp::Max }, ty, extreme, a, b);
        self.asm.cmp(Condition::Eq, ty, a, b);
        self.asm.cmov(extreme, of_equals, extreme);
        self.asm.cmp(Condition::Nan, ty, a, b);
        self.asm.cmov(self.result(), nan(ty), extreme);
    }

    /// HSAIL has no remainder of floats. This is long division in base 2, in which every subtraction is exact.
    fn float_remainder(&mut self) {
        let java = self.graph[self.node].ty;
        let (ty, a, b, dst) = (signed(java), self.arg(0), self.arg(1), self.result());
        let asm = &mut self.asm;
        let [rest, divisor, step, next] = asm.scratch(ty);
        let [grow, shrink, done] = ["grow", "shrink", "signed"].map(|name| asm.label(name));
        asm.unary(UnaryOp::Abs, ty, rest, a);
        asm.unary(UnaryOp::Abs, ty, divisor, b);
        asm.cmp(Condition::Gt, ty, divisor, float(ty, 0.0));
        asm.cmov(rest, rest, nan(ty));
        asm.cmp(Condition::Lt, ty, rest, float(ty, f64::INFINITY));
        asm.cmov(rest, rest, nan(ty));
        asm.branch_if(Condition::Ltu, ty, rest, divisor, done);
        asm.mov(next, divisor);
        asm.bind(grow);
        asm.mov(step, next);
        asm.binary(BinaryOp::Add, ty, next, step, step);
        asm.branch_if(Condition::Le, ty, next, rest, grow);
        asm.bind(shrink);
        asm.binary(BinaryOp::Sub, ty, next, rest, step);
        asm.cmp(Condition::Ge, ty, rest, step);
        asm.cmov(rest, next, rest);
        asm.binary(BinaryOp::Mul, ty, step, step, float(ty, 0.5));
        asm.branch_if(Condition::Ge, ty, step, divisor, shrink);
        asm.bind(done);
        asm.binary(BinaryOp::And, unsigned(java), next, a, float(ty, -0.0));
        asm.binary(BinaryOp::Or, unsigned(java), dst, rest, next);
    }

    /// Emits the comparison `value`, whose registers are among those of the current node.
    pub(super) fn compare(&mut self, value: Value) {
        let node = &self.graph[value];
        let (java, [a, b]) = (self.graph[node.args[0]].ty, [0, 1].map(|index| self.operand(node.args[index])));
        let Op::Compare(unordered) = node.op else { return };
        let condition = |sign: i8| {
            let holds = |relation: Option<std::cmp::Ordering>| relation.map_or(unordered, |order| order as i8) == sign;
            Cond::from_fn(holds).to_hsail(java.is_float())
        };
        let above = self.asm.s[0];
        self.asm.cmp(condition(1), signed(java), a, b);
        self.asm.flag_to(above);
        self.asm.cmp(condition(-1), signed(java), a, b);
        self.asm.cmov(self.register(value), -1, above);
    }

    pub(super) fn select(&mut self, cond: Cond) {
        // Selects made from one branch follow each other, and the flag survives the moves between them.
        let (node, previous) = (&self.graph[self.node], self.spans.last().map(|span| &self.graph[span.node]));
        if !previous.is_some_and(|previous| previous.op == node.op && previous.args[..2] == node.args[..2]) {
            self.test(cond);
        }
        self.asm.cmov(self.result(), self.arg(2), self.arg(3));
    }
}
