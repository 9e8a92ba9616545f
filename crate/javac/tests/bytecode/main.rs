//! Our class files against those of javac 17, and on a real JVM.

mod compare;
mod flow;
mod generated;
mod grammar;
mod limits;

use std::fs;
use std::path::{Path, PathBuf};

use compare::{Description, describe, differences};
use javac::{Classes, Diagnostic, Source};
use library::{JDK_INDEX, Library};

fn compile(name: &str, text: String) -> Result<Classes, Vec<Diagnostic>> {
    javac::compile(&[Source { name: format!("{name}.java"), text }], &Library, JDK_INDEX)
}

fn stem(path: &Path) -> &str {
    path.file_stem().unwrap().to_str().unwrap()
}

fn compile_file(path: &Path) -> Classes {
    compile(stem(path), fs::read_to_string(path).unwrap()).unwrap_or_else(|errors| panic!("{errors:#?}"))
}

/// The programs that javac 17 accepts.
fn java_17_programs() -> Vec<PathBuf> {
    ["programs", "bench", "language"].into_iter().flat_map(|folder| oracle::cases(folder, ".java")).collect()
}

/// How our class files differ from those that javac 17 makes of the sources.
fn differences_from_javac(jdk: &oracle::Jdk, sources: &[PathBuf]) -> Vec<String> {
    let out = tempfile::tempdir().unwrap();
    jdk.compile(sources, &["-g", "-nowarn"], out.path());
    let expected: Description =
        oracle::files_in(out.path(), ".class").iter().flat_map(|path| describe(&fs::read(path).unwrap())).collect();
    let actual: Description =
        sources.iter().flat_map(|path| compile_file(path)).flat_map(|(_, bytes)| describe(&bytes)).collect();
    assert!(expected.len() > sources.len());
    differences(&expected, &actual)
}

/// What each program prints on the JVM, which verifies every class that it loads.
fn run_on_jvm(jdk: &oracle::Jdk, programs: &[(&str, Classes)]) -> Vec<String> {
    let out = tempfile::tempdir().unwrap();
    let folders: Vec<_> = programs.iter().map(|(name, _)| out.path().join(name)).collect();
    for (folder, (_, classes)) in folders.iter().zip(programs) {
        fs::create_dir(folder).unwrap();
        classes.iter().for_each(|(name, bytes)| fs::write(folder.join(format!("{name}.class")), bytes).unwrap());
    }
    let runner = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/bytecode/RunAll.java");
    oracle::stdout_of(
        jdk.command("java").args(["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"]).arg(runner).args(&folders),
    );
    folders.iter().map(|folder| fs::read_to_string(folder.join("out")).unwrap()).collect()
}

#[test]
fn every_method_has_the_instructions_and_tables_of_javac_17() {
    let Some(jdk) = oracle::jdk(17) else { return };
    let found = differences_from_javac(&jdk, &java_17_programs());
    assert!(found.is_empty(), "{} differences:\n{}", found.len(), found.join("\n"));
}

#[test]
fn our_classes_print_the_expected_output_on_a_real_jvm() {
    let Some(jdk) = oracle::jdk(25) else { return };
    let paths = ["programs", "language", "language/unlike-javac"].map(|folder| oracle::cases(folder, ".java")).concat();
    let programs: Vec<_> = paths.iter().map(|path| (stem(path), compile_file(path))).collect();
    for (path, output) in paths.iter().zip(run_on_jvm(&jdk, &programs)) {
        assert_eq!(output, fs::read_to_string(path.with_extension("out")).unwrap(), "{}", path.display());
    }
}
