//! The checker passes the compiler, and fails it when a bug is planted.

use std::cell::Cell;
use std::collections::HashSet;
use std::fs;
use std::mem::discriminant;

use engine::{Program, Project};
use hsail::{BinaryOp, Inst};
use jit::{Compiled, RegisterBudget};
use proof::random::{Case, KERNELS};
use proof::{Failure, Place, Settings, Tally, check, shrink};

#[test]
fn random_kernels_pass() {
    let mut tally = Tally::default();
    for seed in 0..5 {
        Case::new(seed).check(&mut tally).unwrap_or_else(|failure| panic!("seed {seed}: {failure}"));
    }
    assert_eq!((tally.launches, tally.skipped), (5 * KERNELS, 0));
    assert!(tally.all_deopts() > 1000 && tally.deopts.len() > 4, "{tally}");
    assert!(tally.finished > 20 && tally.unforced > 20 && tally.locks > 20 && tally.objects > 500, "{tally}");
}

#[test]
fn random_programs_print_what_a_jvm_prints() {
    let Some(jdk) = oracle::jdk(17) else { return };
    let programs = std::env::var("DEOPTSCOPE_TRIALS").map_or(2, |count| count.parse().unwrap());
    let seeds: Vec<u64> = (1000..1000 + programs).collect();
    for seeds in seeds.chunks(25) {
        // Each program gets a package of its own, so that one javac and one JVM serve them all.
        let folder = tempfile::tempdir().unwrap();
        let (mut sources, mut ours, mut calls) = (Vec::new(), Vec::new(), String::new());
        for &seed in seeds {
            let (case, path) = (Case::new(seed), folder.path().join(format!("p{seed}/Main.java")));
            let checked = case.check(&mut Tally::default()).unwrap_or_else(|failure| panic!("seed {seed}: {failure}"));
            ours.extend(checked.output.lines().map(|line| (seed, line.to_owned())));
            fs::create_dir(path.parent().unwrap()).unwrap();
            fs::write(&path, format!("package p{seed}; {}", case.source)).unwrap();
            calls += &format!("p{seed}.Main.main(args); ");
            sources.push(path);
        }
        sources.push(folder.path().join("All.java"));
        fs::write(
            &sources[seeds.len()],
            format!("class All {{ public static void main(String[] args) {{ {calls}}} }}"),
        )
        .unwrap();
        jdk.compile(&sources, &["-nowarn"], folder.path());
        let theirs = oracle::stdout_of(jdk.command("java").args(["-Xint", "-cp"]).arg(folder.path()).arg("All"));
        assert_eq!((ours.len(), theirs.lines().count()), (seeds.len() * KERNELS as usize, ours.len()));
        for ((seed, ours), theirs) in ours.iter().zip(theirs.lines()) {
            assert_eq!(ours, theirs, "seed {seed}");
        }
    }
}

/// Its static field records every call of a hook, so the comparison of heaps covers them.
const PROBE: &str = "class Probe {
    static final long[] SEEN = new long[1];
    static void add(int hook, int index) { SEEN[0] = SEEN[0] * 31 + 4L * index + hook; }
    static void beforeLoad(Object array, int index) { add(0, index); }
    static void afterLoad(Object array, int index) { add(1, index); }
    static void beforeStore(Object array, int index) { add(2, index); }
    static void afterStore(Object array, int index) { add(3, index); }
}";

#[test]
fn the_reference_programs_pass() {
    check_reference_programs(None);
}

#[test]
fn no_deopt_loses_or_repeats_a_call_of_a_hook() {
    check_reference_programs(Some("Probe"));
}

fn check_reference_programs(instrument: Option<&str>) {
    let mut tally = Tally::default();
    for (path, turn) in oracle::cases("programs", ".java").iter().zip(0..) {
        let mut project =
            Project::of_source(&path.file_name().unwrap().to_string_lossy(), &fs::read_to_string(path).unwrap());
        project.files.extend(instrument.into_iter().flat_map(|_| Project::of_source("Probe.java", PROBE).files));
        let instrument = instrument.map(str::to_owned);
        let budget = if turn % 2 == 0 { RegisterBudget { s: 4, d: 4 } } else { RegisterBudget::default() };
        let settings = Settings {
            budget,
            warmup: turn % 3 * 4,
            workitems: 2,
            guards: 30,
            launches: 3,
            instrument,
            ..Settings::default()
        };
        let result = check(&Program::build(&project.files).unwrap(), &settings, &|_| {}, &mut tally);
        result.unwrap_or_else(|failure| panic!("{}: {failure}", path.display()));
    }
    assert!(tally.all_deopts() > 500 && tally.skipped < tally.all_deopts() / 20, "{tally}");
}

/// Has an inlined frame, an operand stack, two scalar-replaced objects, an eliminated lock, spills and a heap write.
const SUBJECT: &str = "import java.util.stream.IntStream;
class Main {
    static class Box { int low; long high; }
    static int pick(int[] table, int k) { return table[k & 1]; }
    static int twin(int[] table, int k) { return table[k & 1]; }
    static int total;
    public static void main(String[] args) {
        int[] table = {11, 22}, out = new int[8];
        IntStream.range(5, 6).parallel().forEach(i -> {
            Box box = new Box(), lock = new Box();
            box.low = i * 3;
            box.high = i + 1000L;
            out[i] = i + 70;
            total = i + 3;
            synchronized (lock) {
                out[0] = i * 9 + pick(table, box.low);
            }
        });
    }
}";

/// Plants `bug` with 0, 1, 2 and so on until it says that it had no place. Gives the result of each.
fn planted(bug: impl Fn(&mut Compiled, usize) -> bool) -> Vec<Result<(), Failure>> {
    let program = Program::build(&Project::of_source("Main.java", SUBJECT).files).unwrap();
    let settings = Settings { budget: RegisterBudget { s: 4, d: 4 }, warmup: 0, ..Settings::default() };
    check(&program, &settings, &|_| {}, &mut Tally::default()).unwrap();
    let results = (0..).map_while(|number| {
        let had_place = Cell::new(false);
        let result =
            check(&program, &settings, &|compiled| had_place.set(bug(compiled, number)), &mut Tally::default());
        had_place.get().then(|| result.map(drop))
    });
    results.collect()
}

fn assert_found(results: &[Result<(), Failure>], places: &[Place]) {
    let found: HashSet<_> = (results.iter())
        .filter_map(|result| {
            if let Err(Failure::Mismatch { difference, .. }) = result {
                Some(discriminant(&difference.place))
            } else {
                None
            }
        })
        .collect();
    for place in places {
        assert!(
            found.contains(&discriminant(place)),
            "no planted bug was found in a place like {place:?}: {results:#?}"
        );
    }
}

#[test]
fn bugs_planted_in_debug_information_are_caught() {
    let results = planted(|compiled, number| {
        // These bits reach the next bci or object, and the next register or spill slot.
        let byte = compiled.debug_info.scopes_data.get_mut(number / 2);
        byte.map(|byte| *byte ^= [0x01, 0x20][number % 2]).is_some()
    });
    let (frame, slot, index) = (0, 0, 0);
    let in_frames = [Place::Local { frame, slot }, Place::Stack { frame, slot }, Place::Lock { frame, index }];
    assert_found(&results, &in_frames);
    assert_found(&results, &[Place::Field { object: 0, index }]);

    let results = planted(|compiled, number| {
        let mut inlined = compiled.debug_info.metadata.iter_mut().filter(|method| &*method.name == "pick");
        inlined.nth(number).map(|method| method.name = "twin".into()).is_some()
    });
    assert_found(&results, &[Place::Position]);
}

#[test]
fn bugs_planted_in_code_are_caught() {
    let results = planted(|compiled, number| {
        let main_path =
            compiled.kernel.insts_mut().iter_mut().zip(&compiled.origins).filter(|(_, origin)| origin.is_some());
        let mut additions =
            main_path.filter_map(
                |(inst, _)| if let Inst::Binary { op: op @ BinaryOp::Add, .. } = inst { Some(op) } else { None },
            );
        additions.nth(number).map(|op| *op = BinaryOp::Sub).is_some()
    });
    assert_found(&results, &[Place::Memory(0), Place::Field { object: 0, index: 0 }]);
    assert!(results.iter().all(Result::is_err), "{results:#?}");

    let results = planted(|compiled, number| {
        let stub = &mut compiled.kernel.insts_mut()[compiled.stub.0 as usize..];
        stub.iter_mut()
            .filter(|inst| matches!(inst, Inst::Store { .. }))
            .nth(number)
            .map(|inst| *inst = Inst::Fence)
            .is_some()
    });
    assert_found(&results, &[Place::Local { frame: 0, slot: 0 }]);
}

#[test]
fn shrinking_keeps_only_what_the_failure_needs() {
    let source = "a {\nb;\nif {\nc;\n} else {\nc;\n}\nneeded;\nloop {\nalso;\nd;\n}\n}\n";
    let fails = |text: &str| text.starts_with("a {") && text.contains("needed") && text.contains("also");
    assert_eq!(shrink(source, fails), "a {\nneeded;\nalso;\n}\n");
}
