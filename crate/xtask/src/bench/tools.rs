//! The parts that run no Java program.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use anyhow::{Context, Result};

use super::Bench;
use super::table::Table;
use crate::shell::{self, cargo, output, program};

/// The number in a column of the first line that `is_wanted`.
fn number(text: &str, is_wanted: impl Fn(&&str) -> bool, column: usize) -> Result<f64> {
    let word = text.lines().find(is_wanted).and_then(|line| line.split_whitespace().nth(column));
    word.and_then(|word| word.parse().ok()).with_context(|| format!("no time in {text:?}"))
}

pub fn rebuild() -> Result<()> {
    let hotspot = output(&mut Command::new(shell::root().join("tests/tools/hotspot-deopt-cost/run.sh")))?;
    let ours =
        output(cargo().args(["run", "--quiet", "--release", "--package", "deopt", "--example", "rebuild_speed"]))?;
    let (microseconds, nanoseconds) =
        (number(&hotspot, |line| line.starts_with("four"), 2)?, number(&ours, |_| true, 0)?);
    Table::new("Decode and rebuild", "HotSpot's deopt").row(
        "one record of four frames",
        microseconds / 1e6,
        nanoseconds / 1e9,
        Some(10.0),
    );
    Ok(())
}

pub fn dwarf(bench: &Bench) -> Result<()> {
    let object = bench.folder.join("dwarf/large.hsaco");
    if !object.exists() {
        shell::run(Command::new(shell::root().join("tests/cases/dwarf/make-large")).arg(bench.folder.join("dwarf")))?;
    }
    let mut table = Table::new("DWARF with 1.4 million variables", "llvm-dwarfdump 19");
    for (name, peer, ours) in [
        ("list all (peer: `--statistics`)", "--statistics", &[][..]),
        ("the same with `--json`", "--statistics", &["--json"]),
        ("`--name`", "--name=needle", &["--name=needle"]),
    ] {
        let peer = bench.measure(program("llvm-dwarfdump-19")?.arg(peer).arg(&object))?;
        table.row(
            name,
            peer.seconds,
            bench.measure(bench.deoptscope("dwarf").arg(&object).args(ours))?.seconds,
            Some(2.0),
        );
    }
    Ok(())
}

pub fn scopes() -> Result<()> {
    /// Scopes a second, measured once on JDK 17. It needs a live JVM, so it is not run here.
    const AGENT_RATE: f64 = 263_000.0;
    let mut example = cargo();
    example.args(["run", "--quiet", "--release", "--package", "capture", "--example", "decode_speed"]);
    let rate = number(&output(example.arg("tests/cases/nmethods/jdk17.json"))?, |_| true, 0)?;
    let mut table = Table::new("Decode nmethods", "Serviceability Agent, at its recorded rate");
    table.row("a million scopes", 1e6 / AGENT_RATE, 1e6 / rate, Some(20.0));
    Ok(())
}

pub fn core(bench: &Bench) -> Result<()> {
    /// gcore writes out reserved memory too, so these keep the core at about 400 MB.
    const SMALL: [&str; 4] =
        ["-Xmx32m", "-Xss256k", "-XX:ReservedCodeCacheSize=16m", "-XX:CompressedClassSpaceSize=16m"];
    let (folder, java) = (bench.folder.join("core"), which::which("java")?.canonicalize()?);
    output(program("javac")?.args(["-g", "-d"]).arg(&folder).arg(shell::root().join("tests/cases/core/Victim.java")))?;
    let mut victim = Command::new(&java);
    victim.args(SMALL).args(["-Xbatch", "-cp", ".", "Victim"]).env("MALLOC_ARENA_MAX", "1").current_dir(&folder);
    let mut jvm = victim.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let is_ready =
        jvm.stdout.take().is_some_and(|out| BufReader::new(out).lines().map_while(Result::ok).any(|it| it == "ready"));
    let dumped = program("gcore").and_then(|mut gcore| output(gcore.arg(jvm.id().to_string()).current_dir(&folder)));
    jvm.kill().and_then(|()| jvm.wait())?;
    anyhow::ensure!(is_ready, "Victim ended before it was ready");
    dumped?;
    let core = folder.join(format!("core.{}", jvm.id()));
    let peer = bench.measure(
        Command::new(java.with_file_name("jhsdb")).args(["jstack", "--exe"]).arg(&java).arg("--core").arg(&core),
    );
    let ours = bench.measure(bench.deoptscope("core").arg(&core));
    fs::remove_file(core)?;
    Table::new("Stacks from a core file", "`jhsdb jstack`").row("Victim", peer?.seconds, ours?.seconds, Some(20.0));
    Ok(())
}
