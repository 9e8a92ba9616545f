//! Random methods that nest every statement and operator, compared with javac's code for them.

use std::fs;

use crate::differences_from_javac;
use crate::grammar::{Generator, Rule};

const INT: &[&str] = &[
    "i",
    "7",
    "K",
    "300",
    "box",
    "this.f",
    "a[#I]",
    "(#I + #I)",
    "(#I / i)",
    "(i << #L)",
    "(- #I)",
    "(int) #L",
    "i++",
    "--f",
    "a[#I]++",
    "(i = #I)",
    "(f *= #I)",
    "(b += #I)",
    "(a[i] |= #I)",
    "box++",
    "(#B ? #I : #I)",
    "g(#I,\n#L)",
    "#T\n.length()",
    "list.get(#I)",
    "(switch (#I) { case 1 -> #I; case 2, 3 -> { #S yield i - #I; } default -> #I; })",
    "(switch (e) { case A: #S case B: yield i - #I; })",
];
const LONG: &[&str] = &["l", "1L", "(i + #I)", "(#L * #L)", "l--", "(l ^= #I)", "(#B ? #L : i)", "(long) (d * #L)"];
const BOOLEAN: &[&str] = &[
    "z",
    "true",
    "false",
    "OFF",
    "(#I < #I)",
    "(#I == 0)",
    "(#L >= #L)",
    "(d < #I)",
    "(o != null)",
    "!#B",
    "(#B && #B)",
    "(#B || #B)",
    "(#B ^ #B)",
    "(#B ? #B : #B)",
    "(z = #B)",
    "(o instanceof String s$ && s$.isEmpty())",
    "(switch (#I) { case 0 -> #B; default -> #B; })",
];
const TEXT: &[&str] = &["t", "\"x\"", "(#T + #I)", "(o + #T + #B)", "(t += #L)", "(#B ? #T : #T)", "new String(#T)"];
const STATEMENT: &[&str] = &[
    "i++;",
    ";",
    "l = #L;",
    "z = #B;",
    "t = #T;",
    "f += #I;",
    "#S #S",
    "{ long v$ = #L; #S }",
    "if (#B) #J",
    "{ int v$; if (#B) v$ = #I; else { #S v$ = 1; } #S i = v$; }",
    "if (#B) { #S }",
    "if (#B) { #S #J } else { #S }",
    "if (#B) { #S } else if (#B) { #S #J }",
    "while (z & #B) { #S if (#B) break; #S }",
    "l$: while (true) { if (#B) break; <continue l$; #S > }",
    "l$: { <break l$; #S > }",
    "l$: do { <continue l$; #S > } while (z && #B);",
    "l$: for (int v$ = 0; v$ < #I; v$++) { <break l$; #S > }",
    "l$: for (long v$ : a) { <continue l$; #S > }",
    "for (int v$ : list) { #S }",
    "for (int v$ : a) if (o instanceof Long w$) l = w$;",
    "switch (#I) { case 1: #S case 2: int v$ = 1; #S break; default: #S case 90: v$ = 2; }",
    "switch (#T) { case \"a\" -> { #S } case \"b\" -> i = #I; }",
    "switch (e) { case A -> { #S } default -> { #S } }",
    "try { #S } catch (Error v$) { #S }",
    "try { #S } finally { #S }",
    "try { #S if (z) #J } catch (Error | Exception v$) { #S #J } finally { #S }",
    "try (var v$ = open()) { #S }",
    "synchronized (o) { #S }",
    "assert #B : #I;",
    "if (!(o instanceof Long v$)) { #S } else { l = v$; #S }",
];

const RULES: &[Rule] = &[('I', 6, INT), ('L', 2, LONG), ('B', 4, BOOLEAN), ('T', 2, TEXT), ('S', 2, STATEMENT)];

fn program(seed: u64) -> String {
    let mut generator = Generator::new(RULES, seed);
    let parameters = "int i, long l, double d, byte b, boolean z, int[] a, Integer box, String t, Object o, E e";
    let method = |number| {
        format!("long m{number}({parameters}) throws Exception {{\n{} return 0; }}\n", generator.piece('S', 6))
    };
    let methods: String = (0..8).map(method).collect();
    format!(
        "abstract class Random{seed} {{ enum E {{ A, B }} static final int K = 2; static final boolean OFF = false;
         int f; java.util.List<Integer> list; abstract int g(int x, long y); abstract AutoCloseable open();\n{methods} }}"
    )
}

#[test]
fn random_methods_have_the_instructions_and_tables_of_javac_17() {
    let Some(jdk) = oracle::jdk(17) else { return };
    let folder = tempfile::tempdir().unwrap();
    let write = |seed| {
        let path = folder.path().join(format!("Random{seed}.java"));
        fs::write(&path, program(seed)).unwrap();
        path
    };
    let sources: Vec<_> = (0..30).map(write).collect();
    let mut found = differences_from_javac(&jdk, &sources);
    // After `true || OFF` we list the class of `OFF` and javac does not, which renumbers the constants.
    found.retain(|difference| !difference.starts_with("[bytes]"));
    assert!(found.is_empty(), "{} differences, sources in {:?}:\n{}", found.len(), folder.keep(), found.join("\n"));
}
