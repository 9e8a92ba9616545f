//! Short ways to write instructions, and the registers that are set aside for them.
//!
//! As in Graal, the reserved registers start at `$s32` and `$d16`; with a larger budget they follow it.

use hsail::{
    Address, AtomicOp, BinaryOp, Condition, Inst, InstId, Kernel, Label, Operand, Reg, RegClass, Type, UnaryOp,
};

use super::allocation::{Home, limited};
use crate::{Position, RegisterBudget, ir};

/// Every comparison is consumed by the next few instructions, so one register serves.
const FLAG: Reg = Reg::c(0);

pub struct Assembler {
    pub kernel: Kernel,
    pub origins: Vec<Option<Position>>,
    /// The origin of the next instructions.
    pub origin: Option<Position>,
    pub action_and_reason: Reg,
    pub pc: Reg,
    /// What forced guards look at.
    pub force: Reg,
    /// Scratch registers, which hold nothing from one node to the next.
    pub s: [Reg; 4],
    pub d: [Reg; 4],
    labels: usize,
}

/// The type in which Java computes with values of `ty`.
pub fn signed(ty: ir::Type) -> Type {
    match ty {
        ir::Type::Int | ir::Type::Void => Type::S32,
        ir::Type::Long => Type::S64,
        ir::Type::Float => Type::F32,
        ir::Type::Double => Type::F64,
        ir::Type::Ref => Type::U64,
    }
}

pub fn unsigned(ty: ir::Type) -> Type {
    if ty.is_64_bit() { Type::U64 } else { Type::U32 }
}

impl Assembler {
    pub fn new(budget: RegisterBudget) -> Assembler {
        let usual = RegisterBudget::default();
        let (s, d) = (limited(budget.s.max(usual.s)), limited(budget.d.max(usual.d)));
        Assembler {
            kernel: Kernel::default(),
            origins: Vec::new(),
            origin: None,
            action_and_reason: Reg::s(s),
            pc: Reg::s(s + 1),
            s: [2, 3, 4, 5].map(|index| Reg::s(s + index)),
            force: Reg::s(s + 6),
            d: [0, 1, 2, 3].map(|index| Reg::d(d + index)),
            labels: 0,
        }
    }

    /// The scratch registers that hold `ty`.
    pub fn scratch(&self, ty: Type) -> [Reg; 4] {
        if ty.class() == RegClass::D { self.d } else { self.s }
    }

    pub fn push(&mut self, inst: Inst) -> InstId {
        self.origins.push(self.origin);
        self.kernel.push(inst)
    }

    pub fn push_commented(&mut self, inst: Inst, comment: impl Into<String>) -> InstId {
        self.origins.push(self.origin);
        self.kernel.push_commented(inst, comment)
    }

    /// A new label, with a number after `name`.
    pub fn label(&mut self, name: &str) -> Label {
        self.labels += 1;
        self.kernel.new_label(format!("{name}{}", self.labels))
    }

    pub fn bind(&mut self, label: Label) {
        self.kernel.bind(label);
    }

    pub fn mov(&mut self, dst: Reg, src: impl Into<Operand>) {
        let src = src.into();
        if src != dst.into() {
            self.push(Inst::Mov { ty: dst.unsigned_type(), dst, src });
        }
    }

    pub fn copy(&mut self, from: Home, to: Home) {
        match (from, to) {
            (Home::Register(src), Home::Register(dst)) => self.mov(dst, src),
            (Home::Register(src), Home::Spill(offset)) => drop(self.push(Inst::StoreSpill { src, offset })),
            (Home::Spill(offset), Home::Register(dst)) => drop(self.push(Inst::LoadSpill { dst, offset })),
            (Home::Spill(_), Home::Spill(_)) => panic!("the allocator moves between spill slots through a register"),
        }
    }

    pub fn unary(&mut self, op: UnaryOp, ty: Type, dst: Reg, src: impl Into<Operand>) {
        self.push(Inst::Unary { op, ty, dst, src: src.into() });
    }

    pub fn binary(&mut self, op: BinaryOp, ty: Type, dst: Reg, a: impl Into<Operand>, b: impl Into<Operand>) {
        self.push(Inst::Binary { op, ty, dst, a: a.into(), b: b.into() });
    }

    pub fn cvt(&mut self, to: Type, from: Type, dst: Reg, src: impl Into<Operand>) {
        self.push(Inst::Cvt { to, from, dst, src: src.into() });
    }

    /// `dst = base + index * scale`, for a 32-bit index that is not negative. `dst` must not be `base`.
    pub fn scaled(&mut self, dst: Reg, base: impl Into<Operand>, index: impl Into<Operand>, scale: u64) {
        self.cvt(Type::U64, Type::U32, dst, index);
        self.push(Inst::Mad { ty: Type::U64, dst, a: dst.into(), b: scale.into(), c: base.into() });
    }

    pub fn load(&mut self, ty: Type, dst: Reg, address: Address) {
        self.push(Inst::Load { ty, dst, address });
    }

    pub fn store(&mut self, ty: Type, src: impl Into<Operand>, address: Address) {
        self.push(Inst::Store { ty, src: src.into(), address });
    }

    pub fn atomic(&mut self, op: AtomicOp, ty: Type, dst: Option<Reg>, address: Address) {
        self.push(Inst::Atomic { op, ty, dst, address });
    }

    /// Sets the flag that [`Self::cmov`], [`Self::flag_to`] and the branches read.
    pub fn cmp(&mut self, condition: Condition, ty: Type, a: impl Into<Operand>, b: impl Into<Operand>) {
        self.push(Inst::Cmp { condition, ty, dst: FLAG, a: a.into(), b: b.into() });
    }

    pub fn cmov(&mut self, dst: Reg, if_set: impl Into<Operand>, if_clear: impl Into<Operand>) {
        let (if_true, if_false) = (if_set.into(), if_clear.into());
        self.push(Inst::Cmov { ty: dst.unsigned_type(), dst, condition: FLAG, if_true, if_false });
    }

    /// The flag, as 0 or 1.
    pub fn flag_to(&mut self, dst: Reg) {
        self.cvt(Type::U32, Type::B1, dst, FLAG);
    }

    pub fn cbr(&mut self, target: Label) {
        self.push(Inst::Cbr { condition: FLAG, target });
    }

    pub fn cbr_commented(&mut self, target: Label, comment: impl Into<String>) -> InstId {
        self.push_commented(Inst::Cbr { condition: FLAG, target }, comment)
    }

    pub fn branch_if(
        &mut self,
        condition: Condition,
        ty: Type,
        a: impl Into<Operand>,
        b: impl Into<Operand>,
        to: Label,
    ) {
        self.cmp(condition, ty, a, b);
        self.cbr(to);
    }

    pub fn br(&mut self, target: Label) {
        self.push(Inst::Br { target });
    }
}
