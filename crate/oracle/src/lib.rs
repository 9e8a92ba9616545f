//! Finds the reference cases and the outside tools that tests compare with.
//!
//! A test whose tool is missing says so by name and passes. With `DEOPTSCOPE_REQUIRE_ORACLES` set, it fails.

use std::env;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;

/// The repository's root folder.
pub fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("this crate is in crate/oracle").to_owned()
}

/// The files of `tests/cases/FOLDER` whose names end in `suffix`, sorted. There is at least one.
pub fn cases(folder: &str, suffix: &str) -> Vec<PathBuf> {
    let found = files_in(&root().join("tests/cases").join(folder), suffix);
    assert!(!found.is_empty(), "no *{suffix} in tests/cases/{folder}");
    found
}

/// The files directly in `folder` whose names end in `suffix`, sorted.
pub fn files_in(folder: &Path, suffix: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap_or_else(|error| panic!("{}: {error}", folder.display()));
    let mut found: Vec<_> =
        entries.flatten().map(|entry| entry.path()).filter(|path| path.to_string_lossy().ends_with(suffix)).collect();
    found.sort();
    found
}

/// Reports that the calling test cannot run without `what`.
pub fn skip(what: &str) {
    let thread = std::thread::current();
    let message = format!("skipped {}: {what} is not installed", thread.name().unwrap_or("a test"));
    assert!(env::var_os("DEOPTSCOPE_REQUIRE_ORACLES").is_none(), "{message}");
    // Written past the test harness, which hides what a passing test prints.
    let _ = writeln!(std::io::stderr(), "{message}");
}

fn on_path(name: &str) -> Option<PathBuf> {
    env::split_paths(&env::var_os("PATH")?).map(|folder| folder.join(name)).find(|path| path.is_file())
}

/// The program `name` on `PATH`, or `None` after reporting the skip.
pub fn tool(name: &str) -> Option<PathBuf> {
    let found = on_path(name);
    if found.is_none() {
        skip(name);
    }
    found
}

/// Runs `command`, which must succeed, and gives its standard output.
pub fn stdout_of(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    assert!(output.status.success(), "{command:?}: {}\n{}", output.status, String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).into_owned()
}

/// An installed JDK.
pub struct Jdk {
    pub home: PathBuf,
}

/// The JDK of a feature release, or `None` after reporting the skip.
///
/// It is looked for in `$JDK<version>_HOME`, in `$JAVA_HOME`, behind `javac` on `PATH` and where `.ci/run` installs it.
pub fn jdk(version: u32) -> Option<Jdk> {
    let behind_path = || Some(on_path("javac")?.canonicalize().ok()?.parent()?.parent()?.to_owned());
    let homes = [
        env::var_os(format!("JDK{version}_HOME")).map(PathBuf::from),
        env::var_os("JAVA_HOME").map(PathBuf::from),
        behind_path(),
        Some(PathBuf::from(format!("/opt/jdk{version}/lib/jvm"))),
    ];
    let marker = format!("JAVA_VERSION=\"{version}");
    let is_wanted = |home: &PathBuf| fs::read_to_string(home.join("release")).is_ok_and(|text| text.contains(&marker));
    let found = homes.into_iter().flatten().find(is_wanted);
    if found.is_none() {
        skip(&format!("JDK {version}"));
    }
    found.map(|home| Jdk { home })
}

impl Jdk {
    /// A command for one of the JDK's programs, such as `java`.
    pub fn command(&self, program: &str) -> Command {
        Command::new(self.home.join("bin").join(program))
    }

    /// Compiles `sources` into the folder `out`.
    pub fn compile(&self, sources: &[PathBuf], options: &[&str], out: &Path) {
        let mut javac = self.command("javac");
        javac.args(["-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-encoding", "UTF-8"]);
        stdout_of(javac.args(options).arg("-d").arg(out).args(sources));
    }
}
