//! No option changes what a program prints.

use std::sync::Mutex;

use engine::{DeviceKind, Host, Progress, Project, Registers, Report, Run};

use crate::{Case, for_each, for_each_case};

#[test]
fn by_default_work_items_run_on_the_device() {
    let shares = Mutex::new(Vec::new());
    for_each_case("programs", |case| {
        let ran = case.check(|_| {});
        let total = ran.total();
        assert_eq!((ran.status, total.interpreted), (0, 0), "{}", case.name());
        let dispatched = total.finished_on_device + total.deoptimized;
        shares.lock().unwrap().push(100 * total.finished_on_device / dispatched);
    });
    let mut shares = shares.into_inner().unwrap();
    shares.sort_unstable();
    assert!(shares[(shares.len() - 1) / 2] >= 80, "percent finished on the device: {shares:?}");
}

#[test]
fn with_each_option() {
    for_each_case("programs", |case| {
        case.check(|options| options.warmup = Some(0));
        case.check(|options| options.registers = Registers::new(4, 4).unwrap());
        case.check(|options| options.prune_dead = true);
        let total = case.check(|options| options.device = DeviceKind::None).total();
        assert_eq!(total.interpreted + total.not_run, total.workitems);
    });
}

#[test]
fn with_forced_deopts() {
    for_each_case("programs", |case| {
        let runs = (1..=10).map(|seed| case.check(|options| options.force_deopt = Some(seed)));
        let forced: usize = runs.map(|ran| ran.deopts().filter(|deopt| deopt.action == "None").count()).sum();
        assert!(forced > 0, "no deopt was forced in {}", case.name());
    });
}

#[test]
fn with_a_collection_at_every_allocation() {
    for_each_case("programs", |case| {
        let mut host = Host::default();
        host.vm.stress_collector = true;
        case.check_on(&Project::default(), host);
    });
}

#[test]
fn scalar_replaced_objects_and_eliminated_locks_are_rebuilt() {
    for name in ["VirtualArrays", "VirtualCycle", "VirtualNested", "VirtualShared"] {
        let ran = Case::named(name).check(|_| {});
        assert!(ran.deopts().any(|deopt| !deopt.rebuilt_objects.is_empty()), "{name}");
    }
    let ran = Case::named("ElidedLocks").check(|_| {});
    assert!(ran.deopts().any(|deopt| deopt.relocked >= 2 && !deopt.rebuilt_objects.is_empty()));
}

#[test]
fn the_size_of_a_slice_changes_nothing() {
    for name in ["RepeatedLaunch", "Histogram", "DivergentLoops"] {
        let (case, mut sliced) = (Case::named(name), Report::default());
        let mut run = Run::new(&case.program, &Project::default(), Host::default()).unwrap();
        while run.run(97, &mut sliced).unwrap() == Progress::Running {}
        let json = |report| serde_json::to_string(report).unwrap();
        assert_eq!(json(&sliced), json(&case.check(|_| {}).report), "{name}");
    }
}

#[test]
fn everyday_programs() {
    for_each_case("everyday", |case| drop(case.check(|_| {})));
}

#[test]
fn examples() {
    for_each(oracle::files_in(&oracle::root().join("examples"), ".java"), |path| {
        drop(Case::from_source(path).check(|_| {}))
    });
}
