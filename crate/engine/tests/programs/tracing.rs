//! `--trace-method-handles`.

use engine::{DeviceKind, Host, Program, Project};

use crate::{Case, for_each_case};

#[test]
fn tracing_changes_nothing_that_a_program_prints() {
    for_each_case("programs", |case| {
        let ran = case.check(|options| options.trace_method_handles = true);
        assert!(ran.stderr.contains("MH invokedynamic"), "{}", case.name());
    });
}

#[test]
fn each_adapter_is_traced_and_a_pending_double_survives() {
    let source = "public class T { public static void main(String[] args) {
        java.util.function.DoubleUnaryOperator half = x -> x / 2;
        double sum = 0;
        for (int i = 0; i < 600; i++) sum = sum + 0.25 + half.applyAsDouble(3.0);
        System.out.println(sum);
    } }";
    let mut project = Project::of_source("T.java", source);
    (project.options.trace_method_handles, project.options.device) = (true, DeviceKind::None);
    let case = Case { path: "T.java".into(), program: Program::build(&project.files).unwrap() };
    let ran = case.try_run(&project, Host::default()).unwrap();
    assert_eq!(ran.stdout, "1050.0\n");

    let traces: Vec<_> = ran.stderr.split("MH ").skip(1).collect();
    assert!(traces[0].starts_with("invokedynamic") && traces[0].contains("#1 method T.main([Ljava/lang/String;)V @ 0"));
    assert!(traces[1].starts_with("lambda") && traces[1].contains("0x3fd0000000000000 stack 1"), "{}", traces[1]);
    assert!(traces[2].starts_with("linkToStatic T.lambda$main$0(D)D rcx="), "{}", traces[2]);
    assert!(traces[2].contains("fp for #1 <not parsed, cannot trust pc>") && traces[2].contains("0x4008000000000000"));
    assert_eq!((traces.len(), traces[1000]), (1001, "tracing stops after 1000 calls\n"));
}
