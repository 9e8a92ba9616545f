//! Random methods that nest every statement and operator, compared with javac's code for them.

use std::fs;

use fastrand::Rng;

use crate::differences_from_javac;

// In these templates, `#` and a letter stand for a random piece of that kind, and `$` for the template's own number.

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
    "(#B ? #I\n: #I)",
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

struct Generator {
    random: Rng,
    templates: u32,
    /// The jumps that are allowed here.
    jumps: Vec<String>,
}

impl Generator {
    fn piece(&mut self, kind: char, depth: u32) -> String {
        let (templates, leaves) = match kind {
            'I' => (INT, 6),
            'L' => (LONG, 2),
            'B' => (BOOLEAN, 4),
            'T' => (TEXT, 2),
            'S' => (STATEMENT, 2),
            _ => return self.jumps[self.random.usize(..self.jumps.len())].clone(),
        };
        let is_leaf = self.random.u32(..if kind == 'S' { 2 } else { 6 }) >= depth;
        self.templates += 1;
        let template = templates[self.random.usize(..if is_leaf { leaves } else { templates.len() })];
        // With a handler inside an expression, javac 17 can crash or write frames that do not verify.
        let has_handler = template.starts_with("try") || template.starts_with("synchronized");
        let template = if has_handler && !self.jumps[0].starts_with("return") { ";" } else { template };
        let template = template.replace('$', &self.templates.to_string());
        // No jump may leave a switch expression.
        let outer = (kind != 'S').then(|| std::mem::replace(&mut self.jumps, vec!["throw new Error();".into()]));
        let (mut text, mut rest) = (String::new(), template.as_str());
        while let Some(next) = rest.chars().next() {
            rest = &rest[1..];
            match next {
                '#' => {
                    text += &self.piece(char::from(rest.as_bytes()[0]), depth.saturating_sub(1));
                    rest = &rest[1..];
                }
                // `<jump; .. >` allows one more jump inside.
                '<' if rest.starts_with(char::is_alphabetic) => {
                    let (jump, after) = rest.split_at(rest.find(';').unwrap() + 1);
                    self.jumps.push(jump.into());
                    rest = after;
                }
                '>' if rest.starts_with(" }") => drop(self.jumps.pop()),
                '{' | '}' | ';' => text.extend([next, '\n']),
                _ => text.push(next),
            }
        }
        self.jumps = outer.unwrap_or(std::mem::take(&mut self.jumps));
        text
    }
}

fn program(seed: u64) -> String {
    let jumps = vec!["return l;".into(), "throw new Error();".into()];
    let mut generator = Generator { random: Rng::with_seed(seed), templates: 0, jumps };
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
    let sources: Vec<_> = (0..60).map(write).collect();
    let found = differences_from_javac(&jdk, &sources);
    assert!(found.is_empty(), "{} differences, sources in {:?}:\n{}", found.len(), folder.keep(), found.join("\n"));
}
