//! Gives each register, spill word, argument and constant a slot, and each instruction an op.

use std::cell::LazyCell;

use hsail::{Address, Inst, Kernel, Operand, Reg, RegClass};
use rustc_hash::FxHashMap;

use super::op::{NOWHERE, Op, Slot};
use super::register::{Affine, Register};
use super::simd::{Isa, Mask};
use super::wavefront::Wavefront;
use super::{access, arithmetic, compare, control, convert};

/// Where 8 bytes of the spill segment are kept.
#[derive(Copy, Clone)]
pub enum SpillWord {
    Whole(Slot),
    /// The kernel also accesses the halves. They are two 32-bit slots: this one and the next.
    Halves(Slot),
}

/// Which slot holds what.
#[derive(Default)]
pub struct Layout {
    pub registers: FxHashMap<Reg, Slot>,
    /// By byte offset over 8.
    pub spills: FxHashMap<u32, SpillWord>,
    kernargs: Vec<(RegClass, Slot)>,
}

impl Layout {
    pub fn pass_kernargs(&self, values: &[u64], wave: &Wavefront) {
        assert_eq!(values.len(), self.kernargs.len(), "the dispatch must give each kernarg a value");
        for (&(class, slot), &value) in self.kernargs.iter().zip(values) {
            match class {
                RegClass::D => wave.register(slot).set_form(0, Affine::uniform(value)),
                _ => wave.register(slot).set_form(0, Affine::uniform(value as u32)),
            }
        }
    }
}

/// Decodes a valid kernel.
pub fn decode(kernel: &Kernel, isa: Isa) -> (Vec<Op>, Layout, Wavefront) {
    let wave = Wavefront::new(isa, kernel.insts().len());
    let mut decoder = Decoder { kernel, layout: Layout::default(), constants: FxHashMap::default(), wave };
    decoder.lay_out();
    let text = LazyCell::new(|| kernel.text());
    let ops = (1..).zip(kernel.insts()).map(|(next, inst)| decoder.op(inst, next, |label| text.pc(label))).collect();
    (ops, decoder.layout, decoder.wave)
}

struct Decoder<'k> {
    kernel: &'k Kernel,
    layout: Layout,
    constants: FxHashMap<(RegClass, u64), Slot>,
    wave: Wavefront,
}

impl Decoder<'_> {
    fn new_slot(&mut self, class: RegClass, bits: u64) -> Slot {
        fn push<T>(file: &mut Vec<T>, value: T) -> Slot {
            file.push(value);
            file.len() as Slot - 1
        }
        match class {
            RegClass::C => push(&mut self.wave.c, if bits & 1 == 0 { 0 } else { Mask::MAX }),
            RegClass::S => push(&mut self.wave.s, Register::new(bits as u32)),
            RegClass::D => push(&mut self.wave.d, Register::new(bits)),
        }
    }

    fn lay_out(&mut self) {
        let kernel = self.kernel;
        for reg in kernel.insts().iter().flat_map(Inst::registers) {
            if !self.layout.registers.contains_key(&reg) {
                let slot = self.new_slot(reg.class, 0);
                self.layout.registers.insert(reg, slot);
            }
        }
        for class in [RegClass::S, RegClass::D] {
            for inst in kernel.insts() {
                if let Inst::LoadSpill { dst: reg, offset } | Inst::StoreSpill { src: reg, offset } = *inst
                    && reg.class == class
                    && !self.layout.spills.contains_key(&(offset / 8))
                {
                    let slot = self.new_slot(class, 0);
                    let word = if class == RegClass::D {
                        SpillWord::Whole(slot)
                    } else {
                        self.new_slot(class, 0);
                        SpillWord::Halves(slot)
                    };
                    self.layout.spills.insert(offset / 8, word);
                }
            }
        }
        self.wave.variables = [self.wave.c.len(), self.wave.s.len(), self.wave.d.len()];
        for kernarg in &kernel.kernargs {
            let slot = self.new_slot(kernarg.ty.class(), 0);
            self.layout.kernargs.push((kernarg.ty.class(), slot));
        }
    }

    fn constant(&mut self, class: RegClass, bits: u64) -> Slot {
        if let Some(&slot) = self.constants.get(&(class, bits)) {
            return slot;
        }
        let slot = self.new_slot(class, bits);
        self.constants.insert((class, bits), slot);
        slot
    }

    fn op(&mut self, inst: &Inst, next: u32, pc: impl Fn(hsail::Label) -> u32) -> Op {
        let mut op = Op {
            run: control::nothing,
            dst: inst.destination().map_or(NOWHERE, |reg| self.layout.registers[&reg]),
            sources: [0; 4],
            next,
            target: inst.targets().first().map_or(NOWHERE, |&label| self.kernel.target(label).0),
            negated: false,
            shift: 0,
            after_access: 0,
            spared: Mask::MAX,
            scale: 0,
            offset: 0,
        };
        for (index, (operand, ty)) in inst.sources().enumerate() {
            op.sources[index] = match operand {
                Operand::Reg(reg) => self.layout.registers[&reg],
                Operand::Imm(bits) => self.constant(ty.class(), bits),
                Operand::Pc(label) => self.constant(ty.class(), pc(label).into()),
            };
        }
        match *inst {
            Inst::Mov { ty, .. } => op.run = arithmetic::mov(ty.class()),
            Inst::Unary { op: operation, ty, .. } => op.run = arithmetic::unary(operation, ty),
            Inst::Binary { op: operation, ty, .. } => op.run = arithmetic::binary(operation, ty),
            Inst::Mad { ty, .. } => op.run = arithmetic::mad(ty),
            Inst::Cmp { condition, ty, .. } => compare::decode(condition, ty, &mut op),
            Inst::Cmov { ty, .. } => op.run = arithmetic::cmov(ty.class()),
            Inst::Cvt { to, from, .. } => op.run = convert::handler(to, from),
            Inst::Load { ty, address, .. } => op = Op { run: access::load(ty), ..self.access(op, address) },
            Inst::Store { ty, address, .. } => op = Op { run: access::store(ty), ..self.access(op, address) },
            Inst::Atomic { op: operation, ty, address, .. } => {
                op = Op { run: access::atomic(operation, ty), ..self.access(op, address) };
            }
            Inst::LoadKernarg { dst, kernarg } => {
                (op.run, op.sources[0]) = (arithmetic::mov(dst.class), self.layout.kernargs[kernarg.0 as usize].1);
            }
            Inst::LoadSpill { dst, offset } => {
                let (slot, is_split) = self.spill(dst, offset);
                op.run = if is_split { convert::join_halves } else { arithmetic::mov(dst.class) };
                op.sources[..2].copy_from_slice(&[slot, slot + 1]);
            }
            Inst::StoreSpill { src, offset } => {
                let (slot, is_split) = self.spill(src, offset);
                op.run = if is_split { convert::split_halves } else { arithmetic::mov(src.class) };
                op.dst = slot;
            }
            Inst::Fence => {}
            Inst::WorkItemId { .. } => op.run = arithmetic::workitem_id,
            Inst::Br { .. } => op.run = control::br,
            Inst::Cbr { .. } => op.run = control::cbr,
            Inst::Sbr { ref targets, .. } => {
                (op.run, op.target) = (control::sbr, self.wave.switches.len() as u32);
                self.wave.switches.push(targets.iter().map(|&label| self.kernel.target(label).0).collect());
            }
            Inst::Ret => op.run = control::ret,
        }
        op
    }

    /// Puts an access's sources in their places: base, index, values.
    fn access(&mut self, op: Op, address: Address) -> Op {
        let [base, first, second] = match (address.base, op.sources) {
            (Some(_), [base, first, second, _]) => [base, first, second],
            (None, [first, second, ..]) => [self.constant(RegClass::D, 0), first, second],
        };
        Op { sources: [base, self.constant(RegClass::S, 0), first, second], offset: address.offset as u64, ..op }
    }

    /// The slot that `reg` is spilled to, and whether it takes that slot and the next.
    fn spill(&self, reg: Reg, offset: u32) -> (Slot, bool) {
        match self.layout.spills[&(offset / 8)] {
            SpillWord::Whole(slot) => (slot, false),
            SpillWord::Halves(low) => (low + offset % 8 / 4, reg.class == RegClass::D),
        }
    }
}
