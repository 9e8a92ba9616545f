//! Inlining replay, against our own dumps and against C2's.

use std::fs;
use std::rc::Rc;

use engine::{Compilation, Host, InlineDump, Project, Run, Verdict, Watcher};
use vm::Vm;

use crate::{Case, for_each_case};

#[derive(Default)]
struct Trees {
    dump: InlineDump,
    /// The tree of each kernel's first compilation.
    first: Vec<replay::Record>,
    verdicts: Vec<Verdict>,
}

impl Watcher for Trees {
    fn compiled(&mut self, _: &Vm, compilation: &Rc<Compilation>) {
        self.dump.add(compilation);
        self.first.extend((compilation.number == 1).then(|| engine::record_of(&compilation.compiled.tree)));
    }
}

fn trees(case: &Case, inline_data: Option<String>) -> Trees {
    let (mut project, mut trees) = (Project::default(), Trees::default());
    project.options.inline_data = inline_data;
    let mut run = Run::new(&case.program, &project, Host::default()).unwrap();
    assert_eq!(run.finish(&mut trees), Ok(0));
    Trees { verdicts: run.inline_data().verdicts().map(|(_, verdict)| verdict).collect(), ..trees }
}

fn log(name: &str) -> String {
    fs::read_to_string(oracle::root().join(format!("tests/cases/replay/{name}.log"))).unwrap()
}

fn kernel() -> Case {
    Case::from_source(&oracle::root().join("tests/cases/replay/programs/Kernel.java"))
}

#[test]
fn a_dump_replays_each_first_compilation() {
    for_each_case("programs", |case| {
        let original = trees(case, None);
        let replayed = trees(case, Some(original.dump.to_string()));
        assert_eq!(replayed.first, original.first, "{}", case.name());
        assert!(replayed.verdicts.iter().all(|verdict| *verdict == Verdict::Used));
    });
}

#[test]
fn with_every_call_refused_the_output_is_the_same() {
    for_each_case("programs", |case| {
        let roots_alone = trees(case, None).first.into_iter().map(|mut record| {
            record.inlines.truncate(1);
            format!("{record}\n")
        });
        case.check(|options| options.inline_data = Some(roots_alone.collect()));
    });
}

#[test]
fn c2s_dumps_give_c2s_trees() {
    let case = kernel();
    for name in ["jdk17-kernel-default", "jdk25-kernel-dontinline", "jdk21-kernel-full"] {
        assert_eq!(
            trees(&case, Some(log(name))).first[0].inlines,
            replay::parse(&log(name)).unwrap()[0].inlines,
            "{name}"
        );
    }
}

#[test]
fn a_record_that_does_not_apply_says_why() {
    let good = log("jdk17-kernel-dontinline");
    let changes =
        [("V -1 4", "V 9 4"), ("V -1 4", "V -1 3"), ("([I[II)V", "([II)V"), ("Kernel", "Other"), ("", ""), ("", "")];
    let trees = trees(&kernel(), Some(changes.map(|(from, to)| good.replacen(from, to, 1)).concat()));
    let (signature, shadowed) = (Verdict::OtherSignature("([I[II)V".into()), Verdict::Shadowed(5));
    assert_eq!(
        trees.verdicts,
        [Verdict::OtherEntry(9), Verdict::OtherLevel(3), signature, Verdict::NotCompiled, Verdict::Used, shadowed]
    );
    assert_eq!(trees.dump.to_string(), good);
}

#[test]
fn c2_follows_our_record() {
    let Some(jdk) = oracle::jdk(21) else { return };
    let (case, folder) = (kernel(), tempfile::tempdir().unwrap());
    for (name, bytes) in case.program.compiled_classes() {
        fs::write(folder.path().join(format!("{name}.class")), bytes).unwrap();
    }
    // The second of the two calls of clamp is refused, which C2 would not do by itself.
    let edited = log("jdk17-kernel-default").replace("inline 6", "inline 5").replace(" 3 9 Kernel clamp (I)I", "");
    let ours = trees(&case, Some(edited));
    fs::write(folder.path().join("ours.txt"), ours.dump.to_string()).unwrap();
    let commands = ["option,M,ReplayInline", "option,M,DumpInline", "option,M,DumpReplay", "dontinline,M"];
    let commands =
        commands.map(|command| format!("-XX:CompileCommand={}", command.replace('M', "Kernel::lambda$main$0")));
    let options = ["-Xbatch", "-XX:+UnlockDiagnosticVMOptions", "-XX:InlineDataFile=ours.txt"];
    oracle::stdout_of(
        jdk.command("java").current_dir(folder.path()).args(options).args(commands).args(["-cp", ".", "Kernel"]),
    );

    let dumps = oracle::files_in(folder.path(), ".log");
    let dump =
        dumps.iter().find(|path| path.to_string_lossy().contains("inline_pid")).expect("C2 has compiled the kernel");
    let theirs = replay::parse(&fs::read_to_string(dump).unwrap()).unwrap().remove(0);
    assert_eq!((theirs.inlines.len(), &theirs.inlines), (5, &ours.first[0].inlines));
}
