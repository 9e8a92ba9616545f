//! The programs of `tests/cases/compiler`. Each prints its `.out` under every option, and its comments say more:
//!
//! ```text
//! // deopts: 0          without a warm-up, every work-item finishes on the device
//! // reason: REASON     // rebuilds: CLASS     // relocks: N      some deopt has, rebuilds or takes this
//! // compilations: N    there are no more than these
//! // has: TEXT          // lacks: TEXT         // count N: TEXT   in the first compilation's last graph
//! ```

use std::rc::Rc;

use debuginfo::{Place, ScopeValue};
use engine::{Compilation, Host, Program, Project, Registers, Run, Watcher};
use vm::Vm;

use crate::{Case, for_each_case};

struct First(Option<Rc<Compilation>>);

impl Watcher for First {
    fn compiled(&mut self, _: &Vm, compilation: &Rc<Compilation>) {
        self.0.get_or_insert_with(|| compilation.clone());
    }
}

fn first_compilation(program: &Program, compiler: jit::Options) -> Rc<Compilation> {
    let mut first = First(None);
    Run::new(program, &Project::default(), Host { compiler, ..Host::default() }).unwrap().finish(&mut first).unwrap();
    first.0.unwrap()
}

#[test]
fn each_is_compiled_as_its_comments_say() {
    for_each_case("compiler", |case| {
        let (ran, cold) = (case.check(|_| {}), case.check(|options| options.warmup = Some(0)));
        for (seed, warmup) in [(1, None), (2, Some(0)), (3, Some(0))] {
            case.check(|options| {
                (options.force_deopt, options.warmup, options.prune_dead) = (Some(seed), warmup, seed == 3);
                options.registers =
                    Registers::new(if seed == 1 { 64 } else { 4 }, if seed == 1 { 64 } else { 4 }).unwrap();
            });
        }
        let first = first_compilation(&case.program, jit::Options { dump_passes: true, ..Default::default() });
        let graph = &first.compiled.passes.last().unwrap().text;
        let source = std::fs::read_to_string(&case.path).unwrap();
        let claims: Vec<_> = source.lines().filter_map(|line| line.strip_prefix("// ")?.split_once(": ")).collect();
        assert!(!claims.is_empty());
        for (key, value) in claims {
            let holds = match key.split(' ').collect::<Vec<_>>()[..] {
                ["deopts"] => cold.total().deoptimized.to_string() == value,
                ["reason"] => ran.deopts().any(|deopt| deopt.reason == value),
                ["rebuilds"] => ran.deopts().any(|deopt| deopt.rebuilt_objects.iter().any(|class| class == value)),
                ["relocks"] => ran.deopts().any(|deopt| deopt.relocked.to_string() == value),
                ["compilations"] => ran.total().compilations <= value.parse().unwrap(),
                ["has"] => graph.contains(value),
                ["lacks"] => !graph.contains(value),
                ["count", count] => graph.matches(value).count().to_string() == count,
                _ => panic!("no claim is called {key}"),
            };
            assert!(holds, "{}: {key}: {value}\n{graph}", case.name());
        }
    });
}

/// At a guard's branch, a debugger and a deopt must find a variable in the same register.
#[test]
fn tracked_variables_agree_with_the_sites() {
    let case = Case::named("BoundsGather");
    let plain = first_compilation(&case.program, jit::Options::default());
    let tracked = first_compilation(&case.program, jit::Options { track_variables: true, ..Default::default() });
    let compiled = &tracked.compiled;
    assert_eq!((&compiled.text, &compiled.debug_info), (&plain.compiled.text, &plain.compiled.debug_info));
    let mut compared = 0;
    for site in &compiled.sites {
        let locals = compiled.debug_info.site_at(site.pc, &mut ()).unwrap().scopes.remove(0).locals;
        for range in compiled.variables.iter().filter(|range| range.insts.contains(&site.branch)) {
            assert!(matches!(range.value, ScopeValue::Location(at) if matches!(at.place, Place::Register(_))));
            assert_eq!(range.value, locals[usize::from(range.slot)]);
            compared += 1;
        }
    }
    assert!(compared >= 4 * compiled.sites.len());
}

#[test]
fn locations_follow_the_register_set() {
    let registers = debuginfo::RegisterSet::ptx();
    let first =
        first_compilation(&Case::named("BoundsGather").program, jit::Options { registers, ..Default::default() });
    let (info, site) = (&first.compiled.debug_info, &first.compiled.sites[0]);
    let array = info.site_at(site.pc, &mut ()).unwrap().locations().next().unwrap();
    assert_eq!(info.registers.place_name(array.place), "%rd0");
}

/// A program whose kernel has these statements, with `item`, a `long` called `sum` and an `int[] ones`.
fn generated(members: &str, statements: impl Iterator<Item = String>) -> Program {
    let source = format!(
        "class Large {{ {members}
            public static void main(String[] args) {{
                int[] ones = new int[2000];
                java.util.Arrays.fill(ones, 1);
                long[] out = new long[8];
                java.util.stream.IntStream.range(0, 8).parallel().forEach(item -> {{
                    long sum = item; {}
                    out[item] = sum;
                }});
                System.out.print(out[7]);
            }}
        }}",
        statements.collect::<String>()
    );
    Program::build(&Project::of_source("Large.java", &source).files).unwrap()
}

#[test]
fn debug_information_grows_linearly_with_guards_and_linked_objects() {
    let link = "record Link(Link next, int value) {}";
    let guards = |count| generated("", (0..count).map(|index| format!("sum += ones[item + {index}];")));
    let chain = |count| {
        let links = (0..count).map(|index| format!("head = new Link(head, ones[item + {index}]); sum += head.value;"));
        generated(link, ["Link head = null;".to_owned()].into_iter().chain(links))
    };
    let programs: [&dyn Fn(u32) -> Program; 2] = [&guards, &chain];
    for program in programs {
        let [small, large] = [200, 600].map(|count| {
            let (program, mut first) = (program(count), First(None));
            let mut run = Run::new(&program, &Project::default(), Host::default()).unwrap();
            run.finish(&mut first).unwrap();
            assert_eq!(run.vm_mut().take_output()[0].bytes, (count + 7).to_string().as_bytes());
            first.0.unwrap().compiled.debug_info.scopes_data.len()
        });
        assert!(large < 5 * small, "{small} bytes, then {large}");
    }
}

#[test]
fn an_inline_list_need_not_name_the_insides_of_the_library() {
    let members = "static long size(int i) { return (\"#\" + i).length() + (long) Math.exp(0 * i); }
        static void work(int i) { size(i); }";
    let source = format!(
        "class K {{ {members}
            public static void main(String[] args) {{ java.util.stream.IntStream.range(0, 8).parallel().forEach(K::work); }}
        }}"
    );
    // As C2 lists it: a method handle at the concatenation, and no Math.exp.
    let listed = "0 -1 K work (I)V 1 1 K size (I)J 2 1 java/lang/invoke/Invokers$Holder linkToTargetMethod ()V";
    let with_length = format!("4 {listed} 2 6 java/lang/String length ()I");
    for (list, deopts) in [(with_length, 0), (format!("3 {listed}"), 8)] {
        let (mut project, mut report) = (Project::of_source("K.java", &source), engine::Report::default());
        project.options.inline_data = Some(format!("compile K work (I)V -1 4 inline {list}"));
        project.options.warmup = Some(0);
        Run::new(&Program::build(&project.files).unwrap(), &project, Host::default())
            .unwrap()
            .finish(&mut report)
            .unwrap();
        assert_eq!(report.launches[0].counts.deoptimized, deopts);
    }
}
