//! Faults, atomics, the watchdog, fuel and the observer.

use device::{Device, Dispatch, Error, Memory, Observer, Progress, Simulator, Step, Store, Watchdog};
use hsail::{Address, AtomicOp, BinaryOp, Condition, Inst, InstId, Kernel, Reg, Type};

use crate::{BASE, binary, devices, element, grid, run, words};

const ID: Reg = Reg::s(0);

fn with_id() -> Kernel {
    let mut kernel = Kernel::default();
    kernel.push(Inst::WorkItemId { dst: ID });
    kernel
}

fn branch_if(kernel: &mut Kernel, condition: Condition, a: Reg, b: u32, target: hsail::Label) {
    kernel.push(Inst::Cmp { condition, ty: Type::U32, dst: Reg::c(0), a: a.into(), b: b.into() });
    kernel.push(Inst::Cbr { condition: Reg::c(0), target });
}

/// Each work-item stores its id in its own word. The store is instruction 3.
pub fn store_ids() -> Kernel {
    let mut kernel = with_id();
    let address = element(&mut kernel, Reg::d(0), ID, 4, 0);
    kernel.push(Inst::Store { ty: Type::U32, src: ID.into(), address });
    kernel.push(Inst::Ret);
    kernel
}

#[test]
fn an_access_outside_memory_faults() {
    for mut device in devices() {
        let mut loaded = device.load(&store_ids()).unwrap();
        let mut memory = vec![0xff; 4 * 100 + 3];
        let fault = Error::Fault { workitem: 100, at: InstId(3), address: BASE + 400 };
        assert_eq!(run(&mut *loaded, grid(101), &mut memory), Err(fault), "{}", device.name());
        assert_eq!((words(&memory), &memory[400..]), ((0..100).collect(), &[0xff; 3][..]));
        assert_eq!(run(&mut *loaded, grid(100), &mut memory), Ok(()));
        assert_eq!(run(&mut *loaded, grid(0), &mut []), Ok(()));

        let mut null = with_id();
        null.push(Inst::Load { ty: Type::U32, dst: ID, address: Address::at(Reg::d(0), 12) });
        null.push(Inst::Ret);
        let fault = Error::Fault { workitem: 0, at: InstId(1), address: 12 };
        assert_eq!(run(&mut *device.load(&null).unwrap(), grid(1), &mut memory), Err(fault));
    }
}

#[test]
fn an_invalid_kernel_is_refused() {
    for mut device in devices() {
        assert!(matches!(device.load(&with_id()), Err(Error::Invalid(_))));
    }
}

#[test]
fn atomics_give_each_work_item_its_own_slot() {
    const COUNT: u32 = 20_000;
    let mut kernel = with_id();
    let (slot, retry) = (Reg::s(1), kernel.new_label("retry"));
    let atomic =
        |op, ty, dst, offset| Inst::Atomic { op, ty, dst: Some(dst), address: Address::absolute(BASE + offset) };
    kernel.push(atomic(AtomicOp::Add(1.into()), Type::U32, slot, 0));
    let address = element(&mut kernel, Reg::d(0), slot, 4, 16);
    kernel.push(Inst::Store { ty: Type::U32, src: ID.into(), address });
    let (old, new) = (Reg::d(1), Reg::d(2));
    kernel.bind(retry);
    kernel.push(atomic(AtomicOp::Load, Type::U64, old, 8));
    kernel.push(binary(BinaryOp::Add, Type::U64, new, old, 1u64 << 32 | 2));
    kernel.push(atomic(AtomicOp::CompareAndSwap { expected: old.into(), new: new.into() }, Type::U64, new, 8));
    kernel.push(Inst::Cmp { condition: Condition::Ne, ty: Type::U64, dst: Reg::c(0), a: old.into(), b: new.into() });
    kernel.push(Inst::Cbr { condition: Reg::c(0), target: retry });
    kernel.push(Inst::Ret);
    for mut device in devices() {
        let mut memory = vec![0; 16 + 4 * COUNT as usize];
        run(&mut *device.load(&kernel).unwrap(), grid(COUNT), &mut memory).unwrap();
        let mut words = words(&memory);
        words[4..].sort_unstable();
        assert_eq!(words[..4], [COUNT, 0, 2 * COUNT, COUNT], "{}", device.name());
        assert!(words[4..].iter().copied().eq(0..COUNT));
    }
}

/// Waits until the word at `BASE` is set.
fn spin() -> Kernel {
    let mut kernel = with_id();
    let top = kernel.new_label("top");
    kernel.bind(top);
    kernel.push(Inst::Atomic { op: AtomicOp::Load, ty: Type::U32, dst: Some(ID), address: Address::absolute(BASE) });
    branch_if(&mut kernel, Condition::Eq, ID, 0, top);
    kernel.push(Inst::Ret);
    kernel
}

#[test]
fn the_watchdog_ends_a_spin() {
    for mut device in devices() {
        let (mut memory, watchdog) = ([0; 8], Some(Watchdog { flag: BASE, patience: 1000 }));
        run(&mut *device.load(&spin()).unwrap(), Dispatch { watchdog, ..grid(200) }, &mut memory).unwrap();
        assert_eq!(words(&memory), [1, 0]);
    }
}

#[test]
fn an_endless_loop_pauses_when_its_fuel_is_spent() {
    let (mut loaded, mut memory) = (Simulator::new().load(&spin()).unwrap(), [0; 4]);
    loaded.begin(&grid(100));
    for mut fuel in [0, 1, 10_000] {
        let progress = loaded.run(Memory { base: BASE, bytes: &mut memory }, &mut fuel, None);
        assert_eq!((progress, fuel), (Ok(Progress::Paused { done: 0 }), 0));
    }
    let mut fuel = 100;
    let progress = loaded.run(Memory { base: BASE, bytes: &mut [1; 4] }, &mut fuel, None);
    // The first wavefront has four instructions left, and the second runs all five.
    assert_eq!((progress, fuel), (Ok(Progress::Finished), 91));
}

#[derive(Default)]
struct Recorder {
    /// Each instruction, its lanes, and `$s1` of lane 3 afterwards.
    steps: Vec<(u32, u64, u64)>,
    stores: Vec<Store>,
}

impl Observer for Recorder {
    fn wavefront(&self) -> u32 {
        1
    }

    fn step(&mut self, step: &Step) {
        self.steps.push((step.inst.0, step.active, step.register(Reg::s(1), 3)));
        self.stores.extend(step.stores);
    }
}

#[test]
fn lanes_part_at_a_branch_and_meet_again() {
    let mut kernel = with_id();
    let (otherwise, end) = (kernel.new_label("otherwise"), kernel.new_label("end"));
    branch_if(&mut kernel, Condition::Gt, ID, 66, otherwise);
    kernel.push(Inst::Store { ty: Type::U8, src: ID.into(), address: Address::absolute(BASE) });
    kernel.push(Inst::Br { target: end });
    kernel.bind(otherwise);
    kernel.push(binary(BinaryOp::Mul, Type::U32, Reg::s(1), ID, 2));
    kernel.bind(end);
    kernel.push(Inst::Ret);

    let (mut loaded, mut recorder) = (Simulator::new().load(&kernel).unwrap(), Recorder::default());
    loaded.begin(&grid(68));
    loaded.run(Memory { base: BASE, bytes: &mut [0] }, &mut 1000, Some(&mut recorder)).unwrap();
    assert_eq!(recorder.steps, [(0, 15, 0), (1, 15, 0), (2, 15, 0), (3, 7, 0), (4, 7, 0), (5, 8, 134), (6, 15, 134)]);
    let store =
        |lane: u32| Store { lane, address: BASE, size: 1, old: 63 + u64::from(lane), new: 64 + u64::from(lane) };
    assert_eq!(recorder.stores, [0, 1, 2].map(store));
}
