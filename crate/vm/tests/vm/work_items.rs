//! What the engine does with work-items: stepping, resuming frames, profiling and snapshots.

use std::fs;

use bytecode::{Bci, Insn};
use vm::{BranchCounts, Error, Exit, FrameState, Oop, Options, Profile, Stream, Value, Vm};

use crate::harness::*;

/// Steps each work-item some way, and then has a new thread go on from its frames.
fn moved_midway(vm: &mut Vm, random: &mut fastrand::Rng, moves: &mut u32) -> Exit {
    let launch = vm.launch_arguments().unwrap();
    for item in launch.from..launch.to {
        let mut thread = vm.spawn_work_item(item).unwrap();
        let ended = (0..random.u32(..80)).map(|_| vm.step(thread, None)).find(|exit| *exit != Exit::OutOfFuel);
        let frames = vm.frames(thread);
        if ended.is_none() && frames.iter().all(|frame| &*vm.method(frame.method).name != "<clinit>") {
            vm.kill(thread);
            thread = vm.spawn_frames(&frames).unwrap();
            assert_eq!(vm.frames(thread), frames);
            vm.collect();
            *moves += 1;
        }
        match ended.unwrap_or_else(|| finish(vm, thread, u64::MAX)) {
            Exit::Returned => {}
            exit => return exit,
        }
    }
    Exit::Returned
}

#[test]
fn frames_taken_at_any_bytecode_resume_to_the_same_output() {
    let sources = oracle::cases("programs", ".java");
    let Some(classes) = compile(17, &sources, &["-g"]) else { return };
    let (mut random, mut moves) = (fastrand::Rng::with_seed(1), 0);
    for source in &sources {
        let mut vm = new_vm(&classes, Options::default());
        let main = vm.start_main(&stem(source), &[]).unwrap();
        drive(&mut vm, main, u64::MAX, |vm, _| moved_midway(vm, &mut random, &mut moves));
        assert_eq!(text(&vm, Stream::Out), fs::read_to_string(source.with_extension("out")).unwrap(), "{source:?}");
    }
    assert!(moves > 1000, "{moves}");
}

const KERNEL: &str = "import java.util.stream.IntStream;
class Main {
    public static void main(String[] args) {
        Object[] items = {1, 2, 3L};
        int[] out = new int[10];
        IntStream.range(0, 11).parallel().forEach(i -> {
            int sum = items[i % 3].hashCode();
            if (i >= 3) sum++;
            switch (i) { case 1: case 2: sum += 5; }
            out[i] = sum;
        });
    }
}";

fn at_launch() -> Option<Vm> {
    let mut vm = new_vm(&compile_text(KERNEL)?, Options::default());
    let main = vm.start_main("Main", &[]).unwrap();
    assert_eq!(vm.run(main, FUEL, None), Exit::Launch);
    Some(vm)
}

#[test]
fn a_profile_counts_branches_arms_and_receivers() {
    let Some(mut vm) = at_launch() else { return };
    let (kernel, captured) = vm.lambda_target(vm.launch_arguments().unwrap().kernel).unwrap();
    assert_eq!((vm.method(kernel).to_string(), captured.len()), ("Main.lambda$main$0".into(), 2));
    let mut snapshot = vm.clone();

    let (mut profile, thread) = (Profile::default(), vm.spawn_work_items(0, 10).unwrap());
    while vm.run(thread, 1, Some(&mut profile)) == Exit::OutOfFuel {}
    let mut checked = 0;
    for (bci, insn, _) in vm.method(kernel).code().unwrap().instructions() {
        match insn {
            Insn::IfCompare { .. } => assert_eq!(profile.branch(kernel, bci), BranchCounts { taken: 3, not_taken: 7 }),
            Insn::Switch { cases, default } => {
                assert_eq!([cases[0].1, default].map(|target| profile.switch_target(kernel, bci, target)), [2, 8]);
            }
            Insn::Invoke(..) => {
                let seen = profile.receivers(kernel, bci).unwrap().classes.iter();
                let seen: Vec<_> = seen.map(|&(class, count)| format!("{} {count}", vm.class(class))).collect();
                assert_eq!(seen, ["java.lang.Integer 7", "java.lang.Long 3"]);
            }
            _ => continue,
        }
        checked += 1;
    }
    assert_eq!(checked, 3);

    let out = Oop(captured[1].bits());
    assert_eq!(vm.contents(out).unwrap().nth(2), Some(Value::Int(8)));
    assert_eq!(snapshot.contents(out).unwrap().nth(2), Some(Value::Int(0)));
    let thread = snapshot.spawn_work_items(0, 11).unwrap();
    assert!(matches!(snapshot.run(thread, FUEL, None), Exit::Threw(_)));
    assert_eq!(snapshot.current_work_item(thread), 10);
}

#[test]
fn frames_that_do_not_fit_are_refused() {
    let Some(mut vm) = at_launch() else { return };
    let (method, mut locals) = vm.lambda_target(vm.launch_arguments().unwrap().kernel).unwrap();
    locals.extend([Value::Int(0), Value::Dead]);
    let good = FrameState { method, bci: Bci(0), locals, stack: Vec::new(), monitors: Vec::new() };
    let inside = Value::Ref(Oop(good.locals[0].bits() + 8));
    let with_local = |value| FrameState { locals: [&[value], &good.locals[1..]].concat(), ..good.clone() };
    let cases = [
        (vec![FrameState { bci: Bci(6), ..good.clone() }], "no bytecode starts there"),
        (vec![FrameState { stack: vec![Value::Int(1)], ..good.clone() }], "its stack has 1 slots"),
        (vec![FrameState { locals: Vec::new(), ..good.clone() }], "it has 0 locals"),
        (vec![FrameState { monitors: vec![Oop::NULL], ..good.clone() }], "which is no object"),
        (vec![with_local(Value::Int(5))], "local 0: the reference 0x5 points outside the heap"),
        (vec![with_local(inside)], "does not point at the start of an object"),
        (vec![good.clone(), good.clone()], "is not at a call"),
    ];
    for (frames, expected) in cases {
        let result = vm.spawn_frames(&frames);
        assert!(matches!(&result, Err(Error::Damaged(cause)) if cause.contains(expected)), "{result:?}");
    }
    let thread = vm.spawn_frames(&[good]).unwrap();
    assert_eq!(vm.run(thread, FUEL, None), Exit::Returned);
}
