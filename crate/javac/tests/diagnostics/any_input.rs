//! No text makes the compiler panic, hang or run out of stack.

use std::fs;

use crate::errors;

/// The stack that the compiler promises to stay within. Unoptimised frames are several times as large.
const STACK_BYTES: usize = if cfg!(debug_assertions) { 16 << 20 } else { 4 << 20 };

fn each(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect()
}

fn nest(count: usize, open: &str, core: &str, close: &str) -> String {
    open.repeat(count) + core + &close.repeat(count)
}

/// The first error of a method with this body in a class with these other members.
fn first_error(members: &str, code: &str) -> Option<String> {
    let text =
        format!("import java.util.*; class A {{ {members} static void f(int x, String s, Object o) {{ {code} }} }}");
    let compile = move || errors(&text).first().map(|error| error.message.clone());
    std::thread::Builder::new().stack_size(STACK_BYTES).spawn(compile).unwrap().join().unwrap()
}

/// Statements that nest or chain about `levels` deep, in the units of the limit.
fn deep_statements(levels: usize) -> Vec<String> {
    vec![
        format!("x = {};", nest(levels, "(", "x", ")")),
        format!("x = {};", nest(levels, "x > 0 ? 1 : ", "2", "")),
        format!("x = {};", nest(levels / 2, "switch (x) { default -> ", "1", "; }")),
        format!("class N {{ N n; Object last = n{}; }}", ".n".repeat(levels * 4 / 3)),
        format!("o = {};", nest(levels / 2, "List.of(", "x", ")")),
        format!(
            "o = {};",
            each(levels / 2, |i| format!("Optional.of(1).map(v{i} -> ")) + "1" + &")".repeat(levels / 2)
        ),
        format!("s = s{};", ".trim()".repeat(levels * 2)),
        format!("x = x{};", " + x".repeat(levels * 2)),
        format!("if (x > 0{}) {{}}", " && x > 0".repeat(levels * 2)),
        format!("if (x > 0) {{}} {}", "else if (x > 1) x++; ".repeat(levels * 2)),
        format!("{} list;", nest(levels, "List<", "String", ">")),
        nest(levels, "{", "", "}"),
        nest(levels / 4, "new Object() { void g() { ", "", "} };"),
    ]
}

#[test]
fn code_within_the_nesting_limit_compiles_and_deeper_code_is_refused() {
    for code in deep_statements(140) {
        assert_eq!(first_error("", &code), None, "{code:.60}");
    }
    assert_eq!(first_error("", &format!("s = \"\"{};", " + \"line\"".repeat(5000))), None);
    for code in deep_statements(5000) {
        assert!(first_error("", &code).unwrap().starts_with("code is nested too deeply"), "{code:.60}");
    }
}

/// Counted as plain nesting and chains, these would be allowed to overflow the stack of a browser's worker.
#[test]
fn what_takes_more_stack_reaches_the_limit_sooner() {
    let cases = [
        format!("x = {};", nest(80, "switch (x) { default -> ", "1", "; }")),
        nest(80, "switch (s) { default: ", "", "}"),
        format!("class N {{ N n; Object last = n{}; }}", ".n".repeat(205)),
        format!(
            "o = {};",
            nest(22, "x > 0 || x > 0 && true | true ^ true & true == x < x << x + x * (", "true", " ? 1 : 0)")
        ),
    ];
    for code in cases {
        assert!(first_error("", &code).unwrap().starts_with("code is nested too deeply"), "{code:.60}");
    }
}

#[test]
fn what_would_take_too_long_is_refused() {
    let expansive = "interface N<Z> {} class C<X> implements N<N<? super C<C<X>>>> { N<? super C<String>> f(C<String> c) { return c; } }";
    let cases = [
        (each(2000, |i| format!("class C{i} extends C{} {{}}", i + 1)) + "class C2000 {}", String::new(), "too deeply"),
        (each(300, |i| format!("class C{} extends C{i} {{}}", i + 1)) + "class C0 {}", String::new(), "250 supertypes"),
        (each(2000, |i| format!("static final int c{i} = A.c{} + 1;", i + 1)), String::new(), "too deeply"),
        (expansive.into(), String::new(), "too deeply"),
        ("static int v0;".into(), each(60, |i| format!("var v{} = Map.entry(v{i}, v{i});", i + 1)), "too complex"),
        ("static int v0;".into(), each(700, |i| format!("var v{} = List.of(v{i});", i + 1)), "too deeply"),
        (
            "static final String s0 = \"ab\";".into(),
            each(60, |i| format!("final String s{} = s{i} + s{i};", i + 1)),
            "too long",
        ),
    ];
    for (members, code, message) in cases {
        assert!(first_error(&members, &code).unwrap().contains(message), "{members:.60} {code:.60}");
    }
}

/// Attributing a lambda once for each overload would take time exponential in its depth.
#[test]
fn inference_copes_with_deep_overloads_and_wide_calls() {
    let overloads = ["IntSupplier", "LongSupplier", "Supplier<Integer>"]
        .map(|ty| format!("static int g(java.util.function.{ty} s) {{ return 1; }}"));
    assert_eq!(first_error(&overloads.concat(), &(nest(60, "g(() -> ", "1", ")") + ";")), None);
    let entries = each(400, |i| format!(", Map.entry(\"k{i}\", List.of({i}))"));
    assert_eq!(first_error("", &format!("var map = Map.ofEntries(Map.entry(s, List.of(x)){entries});")), None);
}

#[test]
fn no_more_than_a_hundred_errors_are_reported() {
    assert_eq!(errors(&format!("class A {{ {{ {} }} }}", each(5000, |i| format!("v{i}++;")))).len(), 100);
}

/// Cuts pieces out of working programs and moves them, as typing does. An error must lie within the text.
#[test]
fn half_typed_programs_get_errors_that_can_be_shown() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut refused = 0;
    let programs = [oracle::cases("language", ".java"), oracle::cases("mistakes/valid", ".java")].concat();
    for path in &programs {
        let text = fs::read_to_string(path).unwrap();
        let words: Vec<_> = text.split_inclusive(|c: char| !c.is_alphanumeric()).collect();
        for _ in 0..40 {
            let (mut changed, at) = (words.clone(), random.usize(..words.len()));
            match random.u8(..4) {
                0 => changed.truncate(at),
                1 => drop(changed.drain(at..words.len().min(at + random.usize(1..6)))),
                _ => changed[at] = words[random.usize(..words.len())],
            }
            let changed = changed.concat();
            let found = errors(&changed);
            assert!(
                found.iter().all(|error| changed.get(error.span.start as usize..error.span.end as usize).is_some()),
                "{changed}"
            );
            refused += usize::from(!found.is_empty());
        }
    }
    assert!(refused > programs.len() * 20);
}
