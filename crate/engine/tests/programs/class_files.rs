//! Programs from the class files of real compilers.

use std::path::Path;

use engine::{BuildError, File, Host, Program, Project};

use crate::{Case, file, for_each};

/// Compiles `sources` with one real javac, and runs each from the classes.
fn check_javac(version: u32, options: &[&str], sources: Vec<std::path::PathBuf>) {
    let Some(jdk) = oracle::jdk(version) else { return };
    let folder = tempfile::tempdir().unwrap();
    jdk.compile(&sources, options, folder.path());
    let classes: Vec<_> = oracle::files_in(folder.path(), ".class").iter().map(|path| file(path)).collect();
    for_each(sources, |path| {
        let name = path.file_stem().unwrap().to_str().unwrap();
        let is_part = |class: &&File| class.name.rsplit('/').next().unwrap().split(['$', '.']).next() == Some(name);
        let files: Vec<_> = classes.iter().filter(is_part).cloned().collect();
        Case { path: path.to_owned(), program: Program::build(&files).unwrap() }.check(|_| {});
    });
}

#[test]
fn of_javac_17() {
    check_javac(17, &["-g"], oracle::cases("programs", ".java"));
}

#[test]
fn of_javac_21() {
    check_javac(21, &["-g"], oracle::cases("programs", ".java"));
}

#[test]
fn of_javac_25() {
    check_javac(25, &["-g"], oracle::cases("programs", ".java"));
}

#[test]
fn for_java_8_without_debug_information() {
    let names =
        ["CapturedThis", "DeepInline", "ElidedLocks", "GenericsBoxing", "MethodRefs", "StaticInit", "TryFinally"];
    let sources = names.map(|name| oracle::root().join(format!("tests/cases/programs/{name}.java")));
    check_javac(17, &["--release", "8", "-g:none"], sources.to_vec());
}

#[test]
fn a_jar_runs_its_main_class_and_a_damaged_one_is_refused() {
    let Some(jdk) = oracle::jdk(17) else { return };
    let folder = tempfile::tempdir().unwrap();
    let (classes, jar) = (folder.path().join("classes"), folder.path().join("app.jar"));
    let sources = ["Saxpy", "NullChain"].map(|name| oracle::root().join(format!("tests/cases/programs/{name}.java")));
    jdk.compile(&sources, &[], &classes);
    oracle::stdout_of(jdk.command("jar").arg("cfe").arg(&jar).args(["NullChain", "-C"]).arg(&classes).arg("."));
    let whole = file(&jar);
    Case { path: sources[1].clone(), program: Program::build(std::slice::from_ref(&whole)).unwrap() }.check(|_| {});

    let cut = File { bytes: whole.bytes[..whole.bytes.len() / 2].to_vec(), ..whole.clone() };
    let mut changed = whole.clone();
    changed.bytes[600] ^= 0x55;
    for damaged in [cut, changed] {
        assert!(matches!(Program::build(&[damaged]), Err(BuildError::Jar { .. })));
    }
}

#[test]
fn the_class_to_start_is_the_one_that_java_would_take() {
    let source = |name: &str, text: &str| Project::of_source(name, text).files.remove(0);
    let with_main = |name: &str| {
        format!("class {name} {{ public static void main(String[] a) {{ System.out.print(\"{name}\"); }} }}")
    };
    let start = |files: &[File], main: Option<&str>| {
        let case = Case { path: Path::new("none").to_owned(), program: Program::build(files).unwrap() };
        let ran = case.try_run(&Project { main: main.map(str::to_owned), ..Project::default() }, Host::default());
        ran.map_or_else(|error| error.to_string(), |ran| ran.stdout)
    };
    assert_eq!(start(&[source("B.java", &format!("class Helper {{}} {}", with_main("A")))], None), "A");
    assert_eq!(start(&[source("B.java", &(with_main("A") + &with_main("B")))], None), "B");
    let two = [source("A.java", &with_main("A")), source("B.java", &with_main("B"))];
    assert_eq!(start(&two, None), "several classes have a main method; choose A or B with --main");
    assert_eq!(start(&two, Some("B")), "B");
    assert_eq!(start(&two, Some("C")), "there is no class C; choose A or B with --main");
    let heir = "class Base { void main() { IO.print(getClass().getName()); } } class Heir extends Base {}";
    assert_eq!(start(&[source("Heir.java", heir)], None), "Heir");
    let nested = format!("class Outer {{ static {} }}", with_main("Inner"));
    assert_eq!(start(&[source("Outer.java", &nested)], Some("Outer.Inner")), "Inner");
    assert!(start(&[source("A.java", "class A {}")], None).starts_with("no class has a main method"));
}
