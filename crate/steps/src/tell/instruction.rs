//! One lane's registers, and what each HSAIL instruction did to them.

use std::collections::BTreeMap;

use bytecode::java_number_text;
use hsail::{Condition, Inst, InstId, Operand, Type};

use crate::trace::{Cell, Executed, Trace};
use crate::words::simple_name;

/// Bits in this range are shown as an address.
const ADDRESSES: std::ops::Range<u64> = vm::layout::BASE..vm::layout::LIMIT;

/// A register has no type of its own, so its bits are shown as the instruction that wrote them meant them.
pub fn bits_text(bits: u64, ty: Type) -> String {
    match (ty, ty.size()) {
        (Type::B1, _) => (if bits == 0 { "no" } else { "yes" }).to_owned(),
        (Type::F32, _) => java_number_text(f32::from_bits(bits as u32)),
        (Type::F64, _) => java_number_text(f64::from_bits(bits)),
        (_, 8) if ADDRESSES.contains(&bits) => format!("{bits:#x}"),
        (_, 8) => (bits as i64).to_string(),
        // A compressed reference or class pointer.
        _ if ADDRESSES.contains(&(bits << vm::layout::NARROW_SHIFT))
            && !ty.is_signed()
            && (bits as i32) < -(1 << 24) =>
        {
            format!("{bits:#x}")
        }
        _ => (bits as i32).to_string(),
    }
}

/// What the lane's cells hold.
pub struct Lane<'a> {
    cells: BTreeMap<Cell, (u64, Type)>,
    classes: &'a BTreeMap<u32, bytecode::Name>,
}

impl<'a> Lane<'a> {
    /// `classes` names the words in objects' headers.
    pub fn new(classes: &'a BTreeMap<u32, bytecode::Name>) -> Lane<'a> {
        Lane { cells: BTreeMap::new(), classes }
    }

    /// Takes note of the result of `inst`, and gives the cell that holds it.
    pub fn write(&mut self, trace: &Trace, inst: InstId, result: u64) -> Option<Cell> {
        let inst = trace.inst(inst);
        let cell = Cell::written_by(inst)?;
        let type_in = |cell| self.cells.get(&cell).map(|(_, ty)| *ty);
        let ty = match *inst {
            Inst::Cmp { .. } => Some(Type::B1),
            Inst::Unary { op, .. } if op.counts_bits() => Some(Type::S32),
            Inst::Mov { ty, src, .. } | Inst::Cmov { ty, if_true: src, .. } => {
                src.reg().and_then(|reg| type_in(reg.into())).or(Some(ty))
            }
            Inst::StoreSpill { src, .. } => type_in(src.into()),
            Inst::LoadSpill { dst, offset } => type_in(Cell::Spill(offset)).filter(|ty| ty.class() == dst.class),
            Inst::Unary { ty, .. }
            | Inst::Binary { ty, .. }
            | Inst::Mad { ty, .. }
            | Inst::Cvt { to: ty, .. }
            | Inst::Load { ty, .. } => Some(ty),
            _ => None,
        };
        let plain = if matches!(cell, Cell::S(_)) { Type::U32 } else { Type::U64 };
        self.cells.insert(cell, (result, ty.unwrap_or(plain)));
        Some(cell)
    }

    pub fn text(&self, cell: Cell) -> String {
        self.cells.get(&cell).map_or("0".to_owned(), |&(bits, ty)| bits_text(bits, ty))
    }

    /// `$s1 (64)`, or a constant.
    fn operand(&self, operand: Operand, ty: Type) -> String {
        let class = |bits: u64| {
            let name = self.classes.get(&(bits as u32)).filter(|_| ty.size() == 4 && !ty.is_float())?;
            Some(format!("class {}", simple_name(name)))
        };
        match operand {
            Operand::Reg(reg) => {
                let held = self.cells.get(&reg.into()).and_then(|&(bits, _)| class(bits));
                format!("{} ({})", Cell::from(reg).name(), held.unwrap_or_else(|| self.text(reg.into())))
            }
            Operand::Imm(bits) => class(bits).unwrap_or_else(|| bits_text(bits, ty)),
            _ => "a pc".to_owned(),
        }
    }

    /// [`Self::question`], if this is the usual comparison of an index with a length.
    pub fn bounds_question(&self, inst: &Inst) -> Option<String> {
        let &Inst::Cmp { condition: Condition::Ge, ty: ty @ Type::U32, a, b, .. } = inst else { return None };
        Some(format!("is the index, {}, outside an array whose length is {}", self.operand(a, ty), self.operand(b, ty)))
    }

    /// What a comparison that is about to run asks: `is $s1 (64) at least $s2 (64)`.
    pub fn question(&self, inst: &Inst) -> Option<String> {
        use Condition::*;
        let &Inst::Cmp { condition, ty, a, b, .. } = inst else { return None };
        let (a, b) = (self.operand(a, ty), self.operand(b, ty));
        let relation = match condition {
            Eq | Equ => "equal to",
            Ne | Neu => "different from",
            Lt | Ltu => "less than",
            Le | Leu => "at most",
            Gt | Gtu => "greater than",
            Ge | Geu => "at least",
            Nan => return Some(format!("is {a} or {b} NaN")),
            Num => return Some(format!("are {a} and {b} both numbers")),
        };
        let is_negative = |operand: Operand| {
            let held = operand.reg().and_then(|reg| self.cells.get(&reg.into()));
            held.is_some_and(|&(bits, ty)| bits_text(bits, ty).starts_with('-'))
        };
        let is_ordered = !matches!(condition, Eq | Ne) && !ty.is_float() && !ty.is_signed();
        let unsigned = is_ordered && inst.sources().any(|(operand, _)| is_negative(operand));
        Some(format!("is {a}{} {relation} {b}", if unsigned { ", read without its sign," } else { "" }))
    }

    /// What an instruction that the lane has just run did. `next` is the one that it ran after it.
    pub fn effect(&self, inst: &Inst, executed: &Executed, next: Option<InstId>) -> String {
        let written = Cell::written_by(inst).map(|cell| (cell.name(), self.text(cell)));
        match (inst, written, executed.store) {
            (Inst::Ret, ..) => "ends the work-item".to_owned(),
            (Inst::Cbr { .. }, ..) if next == Some(InstId(executed.inst.0 + 1)) => "does not branch".to_owned(),
            (Inst::Cbr { .. } | Inst::Br { .. } | Inst::Sbr { .. }, ..) => "branches".to_owned(),
            (_, Some((name, old)), Some(store)) => {
                format!(
                    "changes the word at {:#x} to {}, and gives {name} its old value, {old}",
                    store.address, store.new
                )
            }
            (Inst::Store { ty, .. } | Inst::Atomic { ty, .. }, None, Some(store)) => {
                format!("stores {} at {:#x}", bits_text(store.new, *ty), store.address)
            }
            (Inst::StoreSpill { .. }, Some((name, value)), _) => format!("spills {value} to {name}"),
            (Inst::Load { .. } | Inst::LoadKernarg { .. } | Inst::LoadSpill { .. }, Some((name, value)), _) => {
                format!("loads {value} into {name}")
            }
            (_, Some((name, value)), _) => format!("sets {name} to {value}"),
            _ => "changes no register".to_owned(),
        }
    }
}
