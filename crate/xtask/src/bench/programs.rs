//! Whole Java programs. Every run's output is checked against the JVM's.

use std::fs;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::Bench;
use super::table::Table;
use crate::shell::{self, output, program};
use crate::{browser, web};

/// Each benchmark, and the change to its source that makes it ten times as long.
const BENCHMARKS: [(&str, &str, &str); 5] = [
    ("BenchBranchy", "300_000", "3_000_000"),
    ("BenchMandelbrot", "width = 768, height = 512", "width = 2430, height = 1620"),
    ("BenchMatMul", "size = 384", "size = 827"),
    ("BenchNBody", "steps = 4", "steps = 40"),
    ("BenchSaxpy", "rounds = 40", "rounds = 400"),
];
const INTERPRETED: [&str; 2] = ["-Xint", "-Djava.util.concurrent.ForkJoinPool.common.parallelism=0"];

fn case(path: &str) -> PathBuf {
    shell::root().join("tests/cases").join(path).with_extension("java")
}

/// A program that javac has compiled. Both sides run these class files.
struct Classes {
    name: String,
    folder: PathBuf,
}

impl Classes {
    fn compile(bench: &Bench, source: &Path) -> Result<Classes> {
        let name = source.file_stem().context("a program needs a file name")?.to_string_lossy().into_owned();
        let folder = bench
            .folder
            .join("classes")
            .join(format!("{:x}", BuildHasherDefault::<DefaultHasher>::new().hash_one(source)));
        if folder.exists() {
            fs::remove_dir_all(&folder)?;
        }
        output(program("javac")?.args(["-g", "--release", "17", "-d"]).arg(&folder).arg(source))?;
        Ok(Classes { name, folder })
    }

    fn java(&self, flags: &[&str]) -> Result<Command> {
        let mut java = program("java")?;
        java.args(flags).arg("-cp").arg(&self.folder).arg(&self.name);
        Ok(java)
    }
}

fn sources(bench: &Bench) -> Result<Vec<PathBuf>> {
    if bench.args.program.is_empty() {
        return Ok(BENCHMARKS.map(|(name, ..)| case(&format!("bench/{name}"))).into());
    }
    let find = |path: &PathBuf| path.canonicalize().with_context(|| format!("cannot find {}", path.display()));
    bench.args.program.iter().map(find).collect()
}

/// A row for one program. A peer's command line stands for its result, so each source has a folder of its own.
fn add_row(
    bench: &Bench,
    table: &mut Table,
    source: &Path,
    flags: &[&str],
    device: &str,
    target: Option<f64>,
) -> Result<()> {
    let classes = Classes::compile(bench, source)?;
    let mut ours = bench.deoptscope("run");
    let [peer, ours] =
        bench.compare(&mut classes.java(flags)?, ours.arg(&classes.folder).args(["--device", device]))?;
    table.row(&classes.name, peer.seconds, ours.seconds, target);
    Ok(())
}

pub fn simulator(bench: &Bench) -> Result<()> {
    let mut table = Table::new("Simulator, whole process", "`java -Xint`, one thread");
    for source in sources(bench)? {
        add_row(bench, &mut table, &source, &INTERPRETED, "sim", Some(3.0))?;
    }
    table.geometric_mean(10.0);
    if bench.args.program.is_empty() {
        add_row(bench, &mut table, &case("bench/BenchDeopt"), &INTERPRETED, "sim", Some(3.0))?;
    }
    Ok(())
}

pub fn interpreter(bench: &Bench) -> Result<()> {
    let mut table = Table::new("No device, whole process", "`java -Xint`, one thread");
    for source in sources(bench)? {
        add_row(bench, &mut table, &source, &INTERPRETED, "none", None)?;
    }
    table.geometric_mean(1.0);
    Ok(())
}

pub fn opencl(bench: &Bench) -> Result<()> {
    let mut table = Table::new("OpenCL, program cache warm, whole process", "default JVM");
    for (mut source, (name, short, long)) in sources(bench)?.into_iter().zip(BENCHMARKS.into_iter().cycle()) {
        if bench.args.program.is_empty() {
            let text = fs::read_to_string(&source)?;
            ensure!(text.contains(short), "{name} no longer has `{short}`");
            source = bench.folder.join(name).with_extension("java");
            fs::write(&source, text.replace(short, long))?;
        }
        add_row(bench, &mut table, &source, &[], "opencl", None)?;
    }
    table.geometric_mean(1.0);
    Ok(())
}

pub fn startup(bench: &Bench) -> Result<()> {
    let source = case("programs/BoundsGather");
    let [peer, ours] = bench.compare(program("java")?.arg(&source), bench.deoptscope("run").arg(&source))?;
    Table::new("From source, whole process", "`java File.java`").row(
        "BoundsGather",
        peer.seconds,
        ours.seconds,
        Some(50.0),
    );
    println!(
        "\nResident: {:.1} MB (at most 20); the JVM has {:.0} MB.",
        ours.resident_megabytes, peer.resident_megabytes
    );
    Ok(())
}

pub fn browser(bench: &Bench) -> Result<()> {
    web::dist()?;
    let (sources, mut node) = (sources(bench)?, program("node")?);
    browser::with_browser(node.current_dir(web::folder()).arg("test/bench.js").args(&sources))?;
    let page: serde_json::Value = serde_json::from_str(&output(&mut node)?)?;
    let mut table = Table::new("Simulator in Chromium, from source to the first step", "`java -Xint`, one thread");
    for (index, source) in sources.iter().enumerate() {
        let (classes, ran) = (Classes::compile(bench, source)?, &page["programs"][index]);
        let mut java = classes.java(&INTERPRETED)?;
        ensure!(
            ran["stdout"].as_str().map(str::trim) == Some(&bench.printed_by(&mut java)?),
            "{} printed {}",
            classes.name,
            ran["stdout"]
        );
        table.row(&classes.name, bench.measure(&mut java)?.seconds, ran["seconds"].as_f64().context("no time")?, None);
    }
    table.geometric_mean(5.0);
    let number = |value: &serde_json::Value| value.as_f64().unwrap_or(f64::NAN);
    println!("\n| In the lessons | Median | Worst |\n|---|--:|--:|");
    for (what, times) in [("from an edit to the new trace", &page["editToTraceMs"]), ("a step", &page["stepMs"])] {
        println!("| {what} | {:.0} ms | {:.0} ms |", number(&times["median"]), number(&times["worst"]));
    }
    println!("\nThe first load is {:.0} KB gzipped (at most 1000).", number(&page["firstLoadBytes"]) / 1000.0);
    Ok(())
}
