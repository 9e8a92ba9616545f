//! Damaged class files, frames and heaps end in an exception or a diagnosis, never in a panic or a hang.

use fastrand::Rng;
use vm::layout::BASE;
use vm::{Exit, Oop, Options, Value, Vm};

use crate::harness::*;

const FUEL: u64 = 300_000;

/// Runs `trial` with the classes of one program, for many seeds, and asserts that some trials end in a diagnosis.
fn fuzz(folder: &str, trial: impl Fn(Classes, &str, &mut Rng) -> Exit) {
    let sources = oracle::cases(folder, ".java");
    let Some(all) = compile(25, &sources, &["-g"]) else { return };
    let trials = std::env::var("DEOPTSCOPE_TRIALS").map_or(200, |count| count.parse().unwrap());
    let diagnosed = (0..trials).filter(|&seed| {
        let main = stem(&sources[seed % sources.len()]);
        let classes = all.iter().filter(|(name, _)| name.split('$').next() == Some(&main));
        let classes = classes.map(|(name, bytes)| (name.clone(), bytes.clone())).collect();
        eprintln!("seed {seed}: {main}");
        matches!(trial(classes, &main, &mut Rng::with_seed(seed as u64)), Exit::Failed(_))
    });
    assert!(diagnosed.count() > trials / 100);
}

fn run(classes: &Classes, main: &str, launch: impl FnMut(&mut Vm, u64) -> Exit) -> Exit {
    let mut vm = new_vm(classes, Options::default());
    let exit = vm.start_main(main, &[]).map_or_else(Exit::Failed, |main| drive(&mut vm, main, FUEL, launch));
    vm.collect();
    exit
}

#[test]
fn damaged_class_files() {
    fuzz("vm", |mut classes, main, random| {
        let chosen = if random.bool() { main.to_owned() } else { random.choice(classes.keys()).unwrap().clone() };
        let bytes = classes.get_mut(&chosen).unwrap();
        let at = random.usize(..bytes.len());
        bytes[at] = if random.bool() { random.u8(..) } else { bytes[at].wrapping_add_signed(random.i8(-2..=2)) };
        run(&classes, main, serially)
    });
}

/// The address of some object, or a place near one.
fn some_reference(vm: &Vm, random: &mut Rng) -> Oop {
    let heap = vm.heap_range();
    let addresses = (random.u64(heap.clone()) & !7..heap.end).step_by(8).map(Oop);
    addresses.into_iter().find(|&address| random.u8(..50) == 0 || vm.class_of(address).is_ok()).unwrap_or_default()
}

#[test]
fn damaged_frames() {
    fuzz("programs", |classes, main, random| {
        run(&classes, main, |vm, fuel| {
            let thread = vm.spawn_work_item(vm.launch_arguments().unwrap().from).unwrap();
            if let Some(exit) =
                (0..random.u32(..60)).map(|_| vm.step(thread, None)).find(|exit| *exit != Exit::OutOfFuel)
            {
                return exit;
            }
            let mut frames = vm.frames(thread);
            vm.kill(thread);
            for value in frames.iter_mut().flat_map(|frame| frame.locals.iter_mut().chain(&mut frame.stack)) {
                *value = match *value {
                    unchanged if random.u8(..3) != 0 => unchanged,
                    Value::Ref(_) => Value::Ref(some_reference(vm, random)),
                    _ => Value::Long(random.i64(..) >> random.u32(..64)),
                };
            }
            vm.spawn_frames(&frames).map_or_else(Exit::Failed, |thread| finish(vm, thread, fuel))
        })
    });
}

#[test]
fn damaged_heaps() {
    fuzz("programs", |classes, main, random| {
        run(&classes, main, |vm, fuel| {
            for _ in 0..random.u32(1..30) {
                let at = (random.u64(vm.heap_range()) - BASE) as usize & !3;
                let word = [random.u32(..), random.u32(..100), some_reference(vm, random).narrow()][random.usize(..3)];
                vm.memory_mut()[at..at + 4].copy_from_slice(&word.to_le_bytes());
            }
            if random.bool() {
                vm.collect();
            }
            serially(vm, fuel)
        })
    });
}
