//! Code at and past the limits of the class file format.

use std::fs;

use crate::{compile, differences_from_javac, run_on_jvm};

fn repeat(count: usize, item: impl Fn(usize) -> String, separator: &str) -> String {
    (0..count).map(item).collect::<Vec<_>>().join(separator)
}

#[test]
fn what_does_not_fit_is_an_error_at_its_line() {
    let strings = |method| {
        format!(
            "String[] m{method}() {{ return new String[] {{ {} }}; }}",
            repeat(4000, |i| format!("\"{method} {i}\""), ",")
        )
    };
    let nested_finally = "try { f(); } catch (Error e) { f(); } finally { ".repeat(40) + &"f(); }".repeat(40);
    let cases = [
        (format!("void f(int x) {{ {} }}", "x += x * 1000;".repeat(9000)), 2, "code too large"),
        (format!("static int[] table = {{ {} }};", "100000,".repeat(10000)), 2, "code too large"),
        (format!("void f() {{ {nested_finally} }}"), 2, "code too large"),
        (
            format!("void f(AutoCloseable r) throws Exception {{ try ({}) {{}} }}", "r;".repeat(5000)),
            2,
            "too many resources: the limit is 100 open at once",
        ),
        (format!("void f({}) {{}}", repeat(128, |i| format!("long p{i}"), ",")), 2, "too many parameters"),
        (format!("String s = \"{}\";", "é".repeat(33000)), 2, "constant string too long"),
        (format!("static final String S = \"{}\";", "x".repeat(66000)), 2, "constant string too long"),
        (format!("Object a = new int{};", "[1]".repeat(256)), 2, "array type has too many dimensions"),
        (repeat(9, strings, " "), 1, "too many constants"),
    ];
    for (member, line, message) in cases {
        let errors = compile("Big", format!("class Big {{\n{member}\n}}")).err().unwrap_or_default();
        let errors: Vec<_> = errors.iter().map(|error| (error.line, &*error.message)).collect();
        assert_eq!(errors, [(line, message)]);
    }
}

/// Needs `goto_w`, `wide`, `ldc_w`, and a concatenation of more operands than one call takes.
fn wide_program() -> String {
    let locals = repeat(300, |i| format!("int v{i} = {};", 100_000 + i), "\n");
    let body = "sum += v299 * i + 1;\n".repeat(2000);
    let operands = repeat(250, |i| format!("v{i} % 10"), " + ");
    format!(
        "class Wide {{ public static void main(String[] args) {{\n{locals}\nint sum = 0;
         for (int i = 0; i < 2; i++) {{ if (i > 5) continue; {body} }}
         v299 += 1000;\nSystem.out.println(sum + \" \" + {operands}); }} }}"
    )
}

#[test]
fn wide_instructions_are_those_of_javac_and_run() {
    let Some(jdk) = oracle::jdk(17) else { return };
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("Wide.java");
    fs::write(&path, wide_program()).unwrap();
    assert_eq!(differences_from_javac(&jdk, &[path]), [""; 0]);
    let printed = run_on_jvm(&jdk, &[("Wide", compile("Wide", wide_program()).unwrap())]);
    assert_eq!(printed[0].trim_end(), format!("{} {}", 2000 * (100_299 + 2), "0123456789".repeat(25)));
}
