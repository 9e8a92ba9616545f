//! The parts that run no Java program.

use std::process::Command;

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
