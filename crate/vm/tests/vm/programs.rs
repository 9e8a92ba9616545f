//! Whole programs.

use std::fs;

use vm::{Error, Exit, Options, Stream, Vm};

use crate::harness::*;

/// Runs the programs of a folder of cases, plainly and with a collection at every allocation.
fn check_folder(folder: &str, version: u32, options: &[&str]) {
    let sources = oracle::cases(folder, ".java");
    let Some(classes) = compile(version, &sources, options) else { return };
    for (source, stress_collector) in sources.iter().flat_map(|source| [(source, false), (source, true)]) {
        let mut vm = new_vm(&classes, Options { stress_collector, ..Options::default() });
        let main = vm.start_main(&stem(source), &[]).unwrap();
        let exit = drive(&mut vm, main, u64::MAX, serially);
        let context = format!("{}, stress {stress_collector}: {exit:?} {}", source.display(), text(&vm, Stream::Err));
        assert_eq!(text(&vm, Stream::Out), fs::read_to_string(source.with_extension("out")).unwrap(), "{context}");
        assert!(matches!(exit, Exit::Exited(_)), "{context}");
    }
}

#[test]
fn the_reference_programs_print_what_a_jvm_prints() {
    check_folder("programs", 17, &["-g"]);
}

#[test]
fn the_cases_of_the_vm_print_what_a_jvm_prints() {
    check_folder("vm", 25, &["-g"]);
}

#[test]
fn java_8_classes_without_local_names_give_the_same_null_messages() {
    let source = oracle::root().join("tests/cases/vm/NullMessages.java");
    let Some(classes) = compile(17, std::slice::from_ref(&source), &["--release", "8"]) else { return };
    let (vm, _) = run(&classes, "NullMessages");
    assert_eq!(text(&vm, Stream::Out), fs::read_to_string(source.with_extension("plain.out")).unwrap());
}

fn run(classes: &Classes, class: &str) -> (Vm, Exit) {
    let mut vm = new_vm(classes, Options::default());
    let exit = vm.start_main(class, &[]).map_or_else(Exit::Failed, |main| drive(&mut vm, main, FUEL, serially));
    (vm, exit)
}

const ENDINGS: &str = r#"import java.util.stream.IntStream;
class Uncaught {
    public static void main(String[] args) {
        IntStream.range(0, 2).parallel().forEach(i -> args[i].length());
    }
}
class Exits { public static void main(String[] args) { try { System.exit(7); } finally { System.out.print("no"); } } }
class Stuck { public static synchronized void main(String[] args) throws Exception { Stuck.class.wait(); } }
class Opens { public static void main(String[] args) { new java.net.Socket(); } }
class Reads { public static void main(String[] args) throws Exception { System.out.print(System.in.read() + " " + System.in.read()); } }
class Garbage {
    static Object[] kept = new Object[100];
    public static void main(String[] args) { for (int i = 0; i < 3_000_000; i++) kept[i % 100] = new long[10]; }
}
class Chain {
    Chain next;
    static Chain head;
    public static void main(String[] args) {
        try { for (;;) { Chain link = new Chain(); link.next = head; head = link; } }
        catch (OutOfMemoryError e) { head = null; System.out.print(e.getMessage()); }
    }
}
"#;

#[test]
fn each_way_to_end_is_reported() {
    let Some(classes) = compile_text(ENDINGS) else { return };
    let (vm, exit) = run(&classes, "Uncaught");
    let trace = text(&vm, Stream::Err);
    let lines: Vec<_> = trace.lines().collect();
    assert_eq!(exit, Exit::Exited(1));
    assert_eq!(
        lines[0],
        "Exception in thread \"main\" java.lang.ArrayIndexOutOfBoundsException: Index 0 out of bounds for length 0"
    );
    assert_eq!(
        [lines[1], lines[lines.len() - 1]],
        ["\tat Uncaught.lambda$main$0(Main.java:4)", "\tat Uncaught.main(Main.java:4)"]
    );

    let (vm, exit) = run(&classes, "Exits");
    assert_eq!((exit, vm.output()), (Exit::Exited(7), &[][..]));
    assert!(
        matches!(run(&classes, "Stuck").1, Exit::Failed(Error::Deadlock(place)) if place.contains("Stuck.main(Main.java:8)"))
    );
    let Exit::Failed(error) = run(&classes, "Opens").1 else { panic!("a socket was made") };
    assert_eq!(
        error.to_string(),
        "class java.net.Socket is not in deoptscope's class library\n\tat Opens.main(Main.java:9)"
    );
    assert_eq!(run(&classes, "java/lang/Object").1, Exit::Failed(Error::NoMain("java.lang.Object".into())));

    let (vm, exit) = run(&classes, "Garbage");
    assert!(exit == Exit::Exited(0) && vm.collections() > 10 && vm.heap_range().count() < 8 << 20);
    assert_eq!(text(&run(&classes, "Chain").0, Stream::Out), "Java heap space");

    let mut vm = Vm::new(std::rc::Rc::new(library::Library), std::rc::Rc::new(classes), Options::default());
    let main = vm.start_main("Reads", &[]).unwrap();
    assert_eq!(vm.run(main, FUEL, None), Exit::NeedsInput);
    vm.give_input(b"A");
    assert_eq!(vm.run(main, FUEL, None), Exit::NeedsInput);
    vm.close_input();
    assert_eq!((vm.run(main, FUEL, None), text(&vm, Stream::Out)), (Exit::Exited(0), "65 -1".into()));
}
