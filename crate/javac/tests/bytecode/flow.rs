//! Random methods, many of them wrong, whose first error must be on javac's line.

use std::fs;

use crate::compile;
use crate::grammar::{Generator, Rule};

const BOOLEAN: &[&str] = &[
    "z",
    "z",
    "true",
    "false",
    "(x > 0)",
    "((x = 1) > 0)",
    "((c = 1) > 0)",
    "!#B",
    "(#B && #B)",
    "(#B\n|| #B)",
    "(#B ? #B\n: #B)",
    "(#B & #B)",
    "(switch (n) { case 0 -> #B; default -> { #S yield #B && z; } })",
];
const STATEMENT: &[&str] = &[
    "x = 1;",
    "n++;",
    "x = 2;",
    "c = 1;",
    "n = x;",
    "n = c;",
    "io();",
    "#J",
    "#S #S",
    "#S #S",
    "{ #S }",
    "z = #B;",
    "if (#B) { #S }",
    "if (#B) { #S } else { #S }",
    "if (#B) { #S #J }",
    "while (#B) { <break; #S > }",
    "l$: while (true) { <break l$; #S > }",
    "l$: do { <continue l$; #S > } while (#B);",
    "l$: for (; #B; x = 3) { <continue l$; #S > }",
    "l$: { <break l$; #S > }",
    "for (int v$ : a) { <break; #S > }",
    "switch (n) { <break; case 1: #S case 2: #S > }",
    "switch (n) { <break; case 1: #S default: #S > }",
    "switch (n) { case 1 -> { #S } default -> { #S } }",
    "try { #S } catch (Error v$) { #S }",
    "try { #S } catch (java.io.IOException v$) { #S }",
    "try { #S } catch (Exception v$) { #S throw v$; }",
    "try { #S } finally { #S }",
    "try { #S } catch (Exception v$) { #S } finally { #S }",
    "synchronized (a) { #S }",
    "assert #B;",
    "{ Runnable v$ = () -> use(x); }",
    "new Object() { int v$ = x; };",
    "while (z) switch (n) { case 1: final int v$; v$ = 1; break; case 2: v$ = 2; }",
    "switch (n) { <break; case 1: int v$ = 1; Runnable r$ = () -> use(v$); #S case 2: v$ = 2; > }",
];
const RULES: &[Rule] = &[('B', 7, BOOLEAN), ('S', 5, STATEMENT)];

fn program(seed: u64) -> String {
    let body = Generator::new(RULES, seed).piece('S', 4);
    format!(
        "abstract class Flow{seed} {{ abstract void io() throws java.io.IOException; abstract void use(int x);
         int m(int n, boolean z, int[] a) {{ int x; final int c;\n{body}\n{} }} }}",
        ["return x;", "return 0;", "return 0;", ""][seed as usize % 4]
    )
}

#[test]
fn flow_analysis_gives_the_verdict_and_the_line_of_javac() {
    let Some(jdk) = oracle::jdk(25) else { return };
    let folder = tempfile::tempdir().unwrap();
    let programs: Vec<_> = (0..500).map(|seed| (format!("Flow{seed}"), program(seed))).collect();
    let mut javac = jdk.command("javac");
    javac.current_dir(folder.path()).args([
        "-J-XX:TieredStopAtLevel=1",
        "-XDrawDiagnostics",
        "-Xmaxerrs",
        "100000",
        "-XDshould-stop.ifError=FLOW",
    ]);
    for (name, text) in &programs {
        fs::write(folder.path().join(format!("{name}.java")), text).unwrap();
        javac.arg(format!("{name}.java"));
    }
    let report = String::from_utf8(javac.output().unwrap().stderr).unwrap();
    let (mut wrong, mut refused) = (Vec::new(), 0);
    for (name, text) in &programs {
        let prefix = format!("{name}.java:");
        let expected =
            report.lines().filter(|line| line.contains("compiler.err")).find_map(|line| line.strip_prefix(&prefix));
        let actual = compile(name, text.clone()).err().map(|errors| errors[0].clone());
        if expected.map(|rest| rest.split(':').next().unwrap().parse().unwrap())
            != actual.as_ref().map(|error| error.line)
        {
            wrong.push(format!("javac: {expected:?}\nours: {:?}\n{text}", actual.map(|error| error.to_string())));
        }
        refused += usize::from(expected.is_some());
    }
    wrong.sort_by_key(String::len);
    assert!(wrong.is_empty(), "{} differ; the shortest:\n{}", wrong.len(), wrong[..wrong.len().min(8)].join("\n\n"));
    assert!((programs.len() / 10..programs.len() * 9 / 10).contains(&refused), "{refused} were refused");
}
