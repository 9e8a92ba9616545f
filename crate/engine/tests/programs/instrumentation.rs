//! Hooks run exactly once for each array access, wherever a deopt falls.

use std::collections::BTreeMap;
use std::rc::Rc;

use engine::{Accesses, Compilation, DeviceKind, File, HeatMap, Host, LaunchInfo, Program, Project, Run, Watcher};
use vm::{Stream, Vm};

use crate::{Case, file, for_each};

/// Logs all four hooks through the built-in probe, which knows the work-item.
const RECORDER: &str = "import jdk.internal.gpu.HeatMap;
class Recorder {
    static void beforeLoad(Object array, int index) { HeatMap.afterLoad(array, ~index); }
    static void afterLoad(Object array, int index) { HeatMap.afterLoad(array, index); }
    static void beforeStore(Object array, int index) { HeatMap.afterStore(array, ~index); }
    static void afterStore(Object array, int index) { HeatMap.afterStore(array, index); }
}";

/// The class and length of the array, the index, and whether it is a store.
type Event = (String, u32, i32, bool);

#[derive(Default)]
struct Seen {
    stdout: String,
    /// By launch and work-item.
    events: BTreeMap<(u32, i32), Vec<Event>>,
    maps: Vec<HeatMap>,
    compilations: Vec<Rc<Compilation>>,
    deopts: usize,
}

impl Watcher for Seen {
    fn compiled(&mut self, _: &Vm, compilation: &Rc<Compilation>) {
        self.compilations.push(compilation.clone());
    }

    fn rebuilt(&mut self, _: &Vm, _: &engine::Deopt) {
        self.deopts += 1;
    }

    fn accessed(&mut self, launch: &LaunchInfo, accesses: &Accesses) {
        self.maps.push(HeatMap::of(accesses));
        for access in &accesses.log {
            let array = &accesses.arrays[access.array];
            let event = (array.class.clone(), array.length, access.index, access.writes);
            self.events.entry((launch.index, access.workitem)).or_default().push(event);
        }
    }
}

fn source(name: &str, text: &str) -> File {
    File { name: format!("{name}.java"), bytes: text.into() }
}

fn try_run(
    program: &Program,
    probe: &str,
    set: impl FnOnce(&mut Project, &mut Host),
) -> Result<Seen, engine::RunError> {
    let (mut project, mut host, mut seen) = (Project::default(), Host::default(), Seen::default());
    project.options.instrument = Some(probe.into());
    set(&mut project, &mut host);
    let mut run = Run::new(program, &project, host)?;
    run.finish(&mut seen)?;
    let printed = run.vm_mut().take_output().into_iter().filter(|output| output.stream == Stream::Out);
    seen.stdout = String::from_utf8(printed.flat_map(|output| output.bytes).collect()).unwrap();
    Ok(seen)
}

fn run(program: &Program, probe: &str, set: impl FnOnce(&mut Project, &mut Host)) -> Seen {
    try_run(program, probe, set).unwrap_or_else(|error| panic!("{error}"))
}

/// `crate/proof` goes further for a few work-items of each program, and forces each of their guards in turn.
#[test]
fn each_work_item_has_the_events_of_an_interpreted_run() {
    for_each(oracle::cases("programs", ".java"), |path| {
        let program = Program::build(&[file(path), source("Recorder", RECORDER)]).unwrap();
        let interpreted = run(&program, "Recorder", |project, _| project.options.device = DeviceKind::None);
        let runs = [
            run(&program, "Recorder", |project, _| project.options.warmup = Some(0)),
            run(&program, "Recorder", |project, _| project.options.force_deopt = Some(1)),
        ];
        assert!(runs[1].deopts > 0 && !interpreted.events.is_empty());
        for seen in runs.iter().chain([&interpreted]) {
            assert_eq!(seen.stdout, std::fs::read_to_string(path.with_extension("out")).unwrap());
            // After an exception, the device may have started work-items that the interpreter never did.
            for (workitem, events) in &interpreted.events {
                assert_eq!(seen.events.get(workitem), Some(events), "launch and work-item {workitem:?}");
            }
        }
    });
}

const NEIGHBOURS: &str = "import java.util.stream.IntStream;
class Neighbours {
    public static void main(String[] args) {
        int[] cells = new int[33], own = new int[32];
        IntStream.range(0, 32).parallel().forEach(i -> {
            own[i] += i;
            if (i == 20) cells[21] = 1;
            try {
                own[i] += (i == 30 ? null : cells)[i];
            } catch (RuntimeException e) {
                System.out.println(i + \": \" + e.getMessage() + \" \" + e.getStackTrace()[0]);
            }
        });
    }
}";

fn with_probe(members: &str) -> Program {
    Program::build(&[source("Neighbours", NEIGHBOURS), source("Probe", &format!("class Probe {{ {members} }}"))])
        .unwrap()
}

#[test]
fn the_heat_map_counts_accesses_and_finds_the_race() {
    let map = run(&with_probe(""), engine::HEAT_MAP_PROBE, |_, _| {}).maps.remove(0);
    let [cells, own, _stack_trace] = &map.arrays[..] else { panic!("{map}") };
    assert_eq!((&*cells.name, &*own.name), ("cells: int[33]", "own: int[32]"));
    assert_eq!(cells.races, [engine::Race { index: 21, writer: 20, other: 21, other_writes: false }]);
    assert_eq!((own.raced_elements, &own.reads[29..], &own.writes[29..]), (0, &[2, 2, 2][..], &[2, 1, 2][..]));
}

#[test]
fn arrays_methods_are_seen_when_the_program_calls_them() {
    let text = "import java.util.Arrays;
        class Fills { public static void main(String[] args) {
            int[] own = new int[40], shared = new int[3];
            Arrays.parallelSetAll(own, i -> { Arrays.fill(shared, 1); return (\"#\" + i).hashCode(); });
        } }";
    let program = Program::build(&[source("Fills", text)]).unwrap();
    for device in [DeviceKind::Sim, DeviceKind::None] {
        let map = run(&program, engine::HEAT_MAP_PROBE, |project, _| project.options.device = device).maps.remove(0);
        let [shared, own] = &map.arrays[..] else { panic!("{map}") };
        assert_eq!((&shared.writes[..], shared.raced_elements), (&[40; 3][..], 3));
        assert_eq!((&own.writes[..], own.raced_elements), (&[1; 40][..], 0));
    }
}

#[test]
fn hooks_may_throw_and_leave_messages_and_lines_alone() {
    let program = with_probe(
        "static void beforeLoad(Object array, int index) {
            if (index == 25 && ((int[]) array).length == 33) throw new IllegalStateException(\"hook\");
        }",
    );
    let seen = run(&program, "Probe", |_, _| {});
    let lines: Vec<&str> = seen.stdout.lines().collect();
    assert_eq!(lines[0], "25: hook Probe.beforeLoad(Probe.java:2)");
    assert_eq!(lines[1], "30: Cannot load from int array Neighbours.lambda$main$0(Neighbours.java:9)");
}

#[test]
fn a_wrong_hook_is_refused_by_name() {
    for (members, expected) in [
        ("static void afterStore(int[] array, int index) {}", "the hook afterStore must be"),
        ("void beforeLoad(Object array, int index) {}", "the hook beforeLoad must be"),
        ("static void afterstore(Object array, int index) {}", "it has no hook"),
    ] {
        let error = try_run(&with_probe(members), "Probe", |_, _| {}).err().unwrap().to_string();
        assert!(error.contains(expected), "{error}");
    }
    let error = try_run(&with_probe(""), "Absent", |_, _| {}).err().unwrap().to_string();
    assert!(error.contains("Absent"), "{error}");
}

#[test]
fn the_verifier_rejects_a_call_whose_state_is_not_at_its_invoke() {
    let seen = run(&Case::named("Saxpy").program, engine::HEAT_MAP_PROBE, |_, host| host.compiler.dump_passes = true);
    let passes = &seen.compilations[0].compiled.passes;
    assert!(passes[0].text.contains("invoke jdk.internal.gpu.HeatMap.afterStore"), "{}", passes[0].text);
    assert!(passes[1].text.contains("is at bci 0 of Saxpy.lambda$saxpy$0, which is aload_0"), "{}", passes[1].text);
}
