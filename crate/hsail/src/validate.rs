//! The rules that a kernel must keep, which devices rely on.

use crate::{AtomicOp, BinaryOp, Condition, Inst, InstId, Kernel, Label, Operand, Reg, RegClass, Type, UnaryOp};

const MAX_C_REGISTERS: usize = 128;
/// The limit on `S + 2D`.
const MAX_REGISTER_WORDS: usize = 2048;

/// A kernel that breaks a rule of HSAIL.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("HSAIL instruction {}: {kind}", at.0)]
pub struct Invalid {
    pub at: InstId,
    pub kind: InvalidKind,
}

/// The rule that is broken.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum InvalidKind {
    #[error("the operation does not take the type {}", .0.name())]
    Type(Type),
    #[error("{reg} cannot hold a value of type {}", ty.name())]
    RegisterClass { reg: Reg, ty: Type },
    #[error("label {} is not bound to an instruction", .0.0)]
    UnboundLabel(Label),
    #[error("there is no kernarg {0} of 32 or 64 bits")]
    Kernarg(u32),
    #[error("spill offset {0} is unaligned or outside the segment")]
    SpillOffset(u32),
    #[error("this atomic operation needs a destination, or takes none")]
    AtomicDestination,
    #[error("the switch has no targets")]
    EmptySwitch,
    #[error("the kernel runs off its end")]
    NoEnd,
    #[error("the kernel names more registers than HSAIL has")]
    TooManyRegisters,
}

impl Kernel {
    /// Checks types, register classes, labels and offsets.
    pub fn validate(&self) -> Result<(), Invalid> {
        for (index, inst) in self.insts.iter().enumerate() {
            self.validate_inst(inst).map_err(|kind| Invalid { at: InstId(index as u32), kind })?;
        }
        let at = self.next_id();
        if self.insts.last().is_none_or(Inst::falls_through) {
            return Err(Invalid { at, kind: InvalidKind::NoEnd });
        }
        let [c, s, d] = [RegClass::C, RegClass::S, RegClass::D].map(|class| self.register_count(class));
        if c > MAX_C_REGISTERS || s + 2 * d > MAX_REGISTER_WORDS {
            return Err(Invalid { at, kind: InvalidKind::TooManyRegisters });
        }
        Ok(())
    }

    fn validate_inst(&self, inst: &Inst) -> Result<(), InvalidKind> {
        let holds = |reg: Reg, ty: Type| require(reg.class == ty.class(), InvalidKind::RegisterClass { reg, ty });
        let is_bound = |label: Label| {
            let at = self.labels.get(label.0 as usize).and_then(|data| data.at);
            require(at.is_some_and(|at| at < self.next_id()), InvalidKind::UnboundLabel(label))
        };
        let result = self.result_type(inst)?;
        inst.destination().map_or(Ok(()), |dst| holds(dst, result))?;
        for (operand, ty) in inst.sources() {
            match operand {
                Operand::Reg(reg) => holds(reg, ty)?,
                Operand::Pc(label) => require(ty.is_word(), InvalidKind::Type(ty)).and(is_bound(label))?,
                Operand::Imm(_) => {}
            }
        }
        inst.targets().iter().try_for_each(|&label| is_bound(label))
    }

    /// Checks that the operation takes its types, and gives the type of its result, if it has one.
    fn result_type(&self, inst: &Inst) -> Result<Type, InvalidKind> {
        let is_number = |ty: Type| ty.is_word() || ty.is_float();
        let is_bits = |ty: Type| ty.is_word() || ty == Type::B1;
        let (allowed, ty, result) = match *inst {
            Inst::Mov { ty, .. } | Inst::Cmov { ty, .. } => (is_number(ty) || ty == Type::B1, ty, ty),
            Inst::Unary { op, ty, .. } => match op {
                UnaryOp::Neg | UnaryOp::Abs => (ty.is_word() && ty.is_signed() || ty.is_float(), ty, ty),
                UnaryOp::Not => (is_bits(ty), ty, ty),
                _ if op.counts_bits() => (ty.is_word(), ty, Type::U32),
                _ => (ty.is_float(), ty, ty),
            },
            Inst::Binary { op, ty, .. } => match op {
                BinaryOp::And | BinaryOp::Or | BinaryOp::Xor => (is_bits(ty), ty, ty),
                BinaryOp::Rem | BinaryOp::Shl | BinaryOp::Shr => (ty.is_word(), ty, ty),
                _ => (is_number(ty), ty, ty),
            },
            Inst::Mad { ty, .. } => (is_number(ty), ty, ty),
            Inst::Cmp { condition, ty, .. } => {
                (ty.is_float() || ty.is_word() && condition as u8 <= Condition::Ge as u8, ty, Type::B1)
            }
            Inst::Cvt { to, from, .. } => (converts(to, from), from, to),
            Inst::Load { ty, .. } | Inst::Store { ty, .. } => (ty != Type::B1, ty, ty),
            Inst::LoadKernarg { kernarg, .. } => {
                let ty = self.kernargs.get(kernarg.0 as usize).map(|kernarg| kernarg.ty);
                return ty.filter(|&ty| is_number(ty)).ok_or(InvalidKind::Kernarg(kernarg.0));
            }
            Inst::LoadSpill { dst: reg, offset } | Inst::StoreSpill { src: reg, offset } => {
                let ty = reg.unsigned_type();
                let fits = offset % ty.size() == 0 && offset.saturating_add(ty.size()) <= self.spill_size;
                require(fits, InvalidKind::SpillOffset(offset))?;
                (ty.is_word(), ty, ty)
            }
            Inst::Atomic { op, ty, dst, .. } => {
                let fits = matches!(op, AtomicOp::Add(_)) || dst.is_none() == matches!(op, AtomicOp::Store(_));
                require(fits, InvalidKind::AtomicDestination)?;
                (ty.is_word(), ty, ty)
            }
            Inst::Sbr { ref targets, .. } if targets.is_empty() => return Err(InvalidKind::EmptySwitch),
            _ => return Ok(Type::U32),
        };
        require(allowed, InvalidKind::Type(ty)).map(|()| result)
    }
}

fn converts(to: Type, from: Type) -> bool {
    match (to.is_float(), from.is_float()) {
        (true, true) => to != from,
        (true, false) => matches!(from, Type::S32 | Type::S64),
        (false, true) => matches!(to, Type::S32 | Type::S64),
        (false, false) => to.is_word() && to.size() != from.size(),
    }
}

fn require(holds: bool, otherwise: InvalidKind) -> Result<(), InvalidKind> {
    if holds { Ok(()) } else { Err(otherwise) }
}
