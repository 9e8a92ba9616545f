//! Random kernels with divergent control flow. A work-item's result must not depend on its neighbours, on being
//! observed or paused, or on the device.

use std::cell::RefCell;
use std::time::Duration;

use device::opencl::OpenCl;
use device::{Device, Dispatch, Memory, Observer, Progress, Simulator, Step};
use fastrand::Rng;
use hsail::{BinaryOp, Condition, Inst, Kernel, Operand, Reg, RegClass, Type};

use crate::forms::{TYPES, computations, edges, register};
use crate::{BASE, binary, element, installed, run, simulators, vectorising_after};

const GRID: u32 = 150;
/// Computations use this many registers of each class. Those above are the generator's own.
const REGISTERS: u16 = 4;
const ID: Reg = Reg::s(10);
const INDEX: Reg = Reg::s(11);
const ADDRESS: Reg = Reg::d(10);
/// Memory is a read-only table, and then columns that have an element for each work-item.
const TABLE_SIZE: u64 = 4096;
const COLUMN_SIZE: u64 = 8 * GRID as u64;
const SCRATCH_COLUMNS: u64 = 4;
const COLUMNS: u64 = SCRATCH_COLUMNS + 2 * REGISTERS as u64;

struct Generator {
    random: Rng,
    kernel: Kernel,
    labels: u32,
    computations: Vec<Inst>,
}

/// The bits of a NaN that arithmetic makes differ between devices, so floats only come from conversions here.
fn is_reproducible(inst: &Inst) -> bool {
    matches!(inst, Inst::Cmp { .. } | Inst::Cvt { to: Type::S32 | Type::S64, .. })
        || inst.sources().all(|(_, ty)| !ty.is_float())
}

impl Generator {
    fn kernel(seed: u64) -> Kernel {
        let random = RefCell::new(Rng::with_seed(seed));
        let any_register = |ty| register(ty, random.borrow_mut().u16(..REGISTERS));
        let any_operand = |ty, _| {
            let choice = random.borrow_mut().usize(..512);
            match choice {
                0..64 => Operand::Imm(edges(ty)[choice]),
                64..128 => Operand::Imm(choice as u64 % 8),
                _ => any_register(ty).into(),
            }
        };
        let mut computations = computations(any_register, any_operand);
        computations.retain(is_reproducible);
        let mut this = Generator { random: random.into_inner(), kernel: Kernel::default(), labels: 0, computations };
        this.kernel.spill_size = 16;
        let kernarg = this.kernel.add_kernarg("base", Type::U32);
        this.kernel.push(Inst::LoadKernarg { dst: INDEX, kernarg });
        this.kernel.push(Inst::WorkItemId { dst: ID });
        this.kernel.push(binary(BinaryOp::Add, Type::U32, ID, ID, INDEX));
        let site = this.label();
        for _ in 0..3 {
            this.block(0);
            this.accumulate_registers();
            let leaving = this.random.u32(..GRID).into();
            this.branch_if(Condition::Eq, ID, leaving, site);
        }
        this.kernel.push(Inst::Ret);
        this.kernel.bind(site);
        this.kernel.push(Inst::Mov { ty: Type::U32, dst: Reg::s(0), src: Operand::Pc(site) });
        this.block(2);
        this.accumulate_registers();
        this.kernel.push(Inst::Ret);
        this.kernel
    }

    fn register(&mut self, ty: Type) -> Reg {
        register(ty, self.random.u16(..REGISTERS))
    }

    fn label(&mut self) -> hsail::Label {
        self.labels += 1;
        self.kernel.new_label(format!("l{}", self.labels))
    }

    fn accumulate_registers(&mut self) {
        let registers = (0..REGISTERS).flat_map(|index| [Reg::s(index), Reg::d(index)]);
        for (column, reg) in (SCRATCH_COLUMNS..).zip(registers) {
            let (ty, sum) = (reg.unsigned_type(), Reg { index: 12, ..reg });
            let address = element(&mut self.kernel, ADDRESS, ID, ty.size().into(), TABLE_SIZE + column * COLUMN_SIZE);
            self.kernel.push(Inst::Load { ty, dst: sum, address });
            self.kernel.push(Inst::Mad { ty, dst: sum, a: sum.into(), b: 31.into(), c: reg.into() });
            self.kernel.push(Inst::Store { ty, src: sum.into(), address });
        }
    }

    /// Sets `dst` to a number up to `mask`, which may be uniform, consecutive or scattered.
    fn small_number(&mut self, dst: Reg, mask: u32) {
        let source = if self.random.bool() { ID } else { self.register(Type::U32) };
        self.kernel.push(binary(BinaryOp::And, Type::U32, dst, source, mask));
    }

    fn block(&mut self, depth: u16) {
        for _ in 0..self.random.u8(2..10) {
            match self.random.u8(if depth < 3 { 0 } else { 4 }..24) {
                0 | 1 => self.choice(depth),
                2 => self.repetition(depth),
                3 => self.switch(depth),
                4..8 => self.access(),
                8 => self.spill(),
                9..12 => self.line(),
                _ => drop(self.kernel.push(self.random.choice(&self.computations).unwrap().clone())),
            }
        }
    }

    /// A value that is affine in the id, and may wrap within a wavefront.
    fn line(&mut self) {
        let (dst, wide) = (self.register(Type::U32), self.register(Type::U64));
        let stride = self.random.choice([1, 1, 4, -1, -3, 1 << 26]).unwrap();
        let start = edges(Type::S32)[self.random.usize(..50)].wrapping_sub(self.random.u64(..100));
        self.kernel.push(Inst::Mad { ty: Type::S32, dst, a: ID.into(), b: stride.into(), c: start.into() });
        let from = if self.random.bool() { Type::S32 } else { Type::U32 };
        self.kernel.push(Inst::Cvt { to: Type::U64, from, dst: wide, src: dst.into() });
    }

    fn spill(&mut self) {
        let ty = if self.random.bool() { Type::U32 } else { Type::U64 };
        let (reg, offset) = (self.register(ty), self.random.u32(..16 / ty.size()) * ty.size());
        let is_load = self.random.bool();
        self.kernel.push(if is_load {
            Inst::LoadSpill { dst: reg, offset }
        } else {
            Inst::StoreSpill { src: reg, offset }
        });
    }

    fn access(&mut self) {
        let ty = TYPES[self.random.usize(1..TYPES.len())];
        let (reg, size) = (self.register(ty), u64::from(ty.size()));
        let scratch = if self.random.bool() { ADDRESS } else { self.register(Type::U64) };
        let own_column = TABLE_SIZE + u64::from(size.ilog2()) * COLUMN_SIZE;
        let kind = self.random.u8(..3);
        let address = if kind == 0 {
            self.small_number(INDEX, 255);
            element(&mut self.kernel, scratch, INDEX, size, 16)
        } else {
            element(&mut self.kernel, scratch, ID, size, own_column)
        };
        self.kernel.push(if kind == 1 {
            Inst::Store { ty, src: reg.into(), address }
        } else {
            Inst::Load { ty, dst: reg, address }
        });
        if reg.class == RegClass::S && self.random.bool() {
            self.kernel.push(Inst::Cvt { to: Type::U64, from: Type::U32, dst: scratch, src: reg.into() });
            self.kernel.push(binary(BinaryOp::Shl, Type::U64, scratch, scratch, 3));
        }
    }

    fn branch_if(&mut self, condition: Condition, a: Reg, b: Operand, target: hsail::Label) {
        let (dst, ty) = (self.register(Type::B1), if self.random.bool() { Type::S32 } else { Type::U32 });
        self.kernel.push(Inst::Cmp { condition, ty, dst, a: a.into(), b });
        self.kernel.push(Inst::Cbr { condition: dst, target });
    }

    fn choice(&mut self, depth: u16) {
        let (otherwise, end) = (self.label(), self.label());
        let a = if self.random.bool() { ID } else { self.register(Type::U32) };
        let b = if self.random.bool() { self.random.u32(..GRID).into() } else { self.register(Type::U32).into() };
        let condition = self.random.choice([Condition::Lt, Condition::Ge, Condition::Gt, Condition::Ne]).unwrap();
        self.branch_if(condition, a, b, otherwise);
        self.block(depth + 1);
        self.kernel.push(if self.random.u8(..12) == 0 { Inst::Ret } else { Inst::Br { target: end } });
        self.kernel.bind(otherwise);
        self.block(depth + 1);
        self.kernel.bind(end);
    }

    fn repetition(&mut self, depth: u16) {
        let (top, counter) = (self.label(), Reg::s(20 + depth));
        self.small_number(counter, 3);
        self.kernel.bind(top);
        self.block(depth + 1);
        self.kernel.push(binary(BinaryOp::Sub, Type::S32, counter, counter, 1));
        self.branch_if(Condition::Ne, counter, (-1).into(), top);
    }

    /// Arms fall through, and the table may be shorter than the index's range.
    fn switch(&mut self, depth: u16) {
        let arms = [self.label(), self.label(), self.label()];
        self.small_number(INDEX, 15);
        let targets = (0..self.random.usize(1..=16)).map(|_| arms[self.random.usize(..3)]).collect();
        self.kernel.push(Inst::Sbr { index: INDEX, targets });
        for arm in arms {
            self.kernel.bind(arm);
            self.block(depth + 2);
        }
    }
}

fn initial_memory() -> Vec<u8> {
    let mut memory = vec![0; (TABLE_SIZE + COLUMNS * COLUMN_SIZE) as usize];
    Rng::with_seed(7).fill(&mut memory);
    memory
}

/// The memory after the work-items have run in dispatches of `grid`.
fn outcome(device: &mut dyn Device, kernel: &Kernel, grid: u32) -> Vec<u8> {
    let (mut loaded, mut memory) = (device.load(kernel).unwrap(), initial_memory());
    for base in (0..GRID).step_by(grid as usize) {
        run(&mut *loaded, Dispatch { kernargs: &[base.into()], grid, watchdog: None }, &mut memory).unwrap();
    }
    memory
}

struct Bystander;

impl Observer for Bystander {
    fn wavefront(&self) -> u32 {
        1
    }

    fn step(&mut self, step: &Step) {
        assert_eq!(step.waiting().fold(0, |all, (_, lanes)| all | lanes) & !step.live, 0);
    }
}

/// The memory after a dispatch in slices of 20 instructions, and the number of slices.
fn sliced_outcome(kernel: &Kernel, observed: bool) -> (Vec<u8>, u32) {
    let (mut loaded, mut memory) = (Simulator::new().load(kernel).unwrap(), initial_memory());
    loaded.begin(&Dispatch { kernargs: &[0], grid: GRID, watchdog: None });
    let mut slice =
        || loaded.run(Memory { base: BASE, bytes: &mut memory }, &mut 20, observed.then_some(&mut Bystander)).unwrap();
    let slices = (1..).find(|_| slice() == Progress::Finished).unwrap();
    (memory, slices)
}

#[test]
fn lockstep_equals_one_work_item_at_a_time() {
    for seed in 0..400 {
        let kernel = Generator::kernel(seed);
        let alone = outcome(&mut Simulator::new(), &kernel, 1);
        for mut simulator in simulators() {
            assert!(outcome(&mut *simulator, &kernel, GRID) == alone, "seed {seed}");
        }
        let (unobserved, slices) = sliced_outcome(&kernel, false);
        assert!(unobserved == alone, "seed {seed}, in slices");
        assert!(sliced_outcome(&kernel, true) == (alone, slices), "seed {seed}, observed");
    }
}

#[test]
fn opencl_equals_the_simulator() {
    let opened = [Duration::MAX, Duration::ZERO].map(vectorising_after);
    let opened = opened.into_iter().chain([installed(OpenCl::open_with_own_memory(None))]);
    for (seeds, mut device) in [0..3, 3..9, 9..10].into_iter().zip(opened.flatten()) {
        for seed in seeds {
            let kernel = Generator::kernel(seed);
            assert!(
                outcome(&mut device, &kernel, GRID) == outcome(&mut Simulator::new(), &kernel, GRID),
                "seed {seed}"
            );
        }
    }
}
