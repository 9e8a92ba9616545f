//! `deoptscope replay`.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use replay::{Record, Side, TreeLine};
use serde_json::json;

use crate::{dumps, output};

/// Draw the inline trees of a HotSpot replay or inline file, or show where two differ
#[derive(clap::Args)]
#[command(after_help = "Examples:
  deoptscope replay inline_pid4711_compid42.log
  deoptscope replay c2.log ours.log")]
pub struct Args {
    /// What -XX:CompileCommand=option,A::m,DumpReplay or DumpInline wrote, or `run --dump-inline`; - for standard input
    file: PathBuf,

    /// A file to compare it with
    other: Option<PathBuf>,

    /// Print a JSON object
    #[arg(long)]
    json: bool,
}

/// The records of a file.
pub fn read(path: &Path) -> Result<Vec<Record>> {
    replay::parse(&String::from_utf8_lossy(&dumps::read(path)?)).map_err(|error| anyhow!("{}:{error}", path.display()))
}

pub fn run(args: Args) -> Result<()> {
    let records = read(&args.file)?;
    let Some(other) = &args.other else {
        if args.json {
            return output::print_json(&json!({ "compilations": records }));
        }
        return output::print(|out| records.iter().try_for_each(|record| write_tree(out, record)));
    };
    let others = read(other)?;
    let pairs = pair(&records, &others);
    if args.json {
        let differences: Vec<_> = pairs.iter().map(difference_json).collect();
        return output::print_json(&json!({ "compilations": records, "other": others, "differences": differences }));
    }
    output::print(|out| {
        writeln!(out, "- only in {}\n+ only in {}", args.file.display(), other.display())?;
        pairs.iter().try_for_each(|pair| write_difference(out, pair))
    })
}

fn heading(record: &Record) -> String {
    let Record { method, entry_bci, comp_level, .. } = record;
    let compiler = if *comp_level == replay::OPTIMIZING_LEVEL { "C2" } else { "C1" };
    let entry =
        if *entry_bci == replay::INVOCATION_ENTRY { String::new() } else { format!(", OSR at bci {entry_bci}") };
    format!("{}{}  level {comp_level} ({compiler}){entry}", method.java_name(), method.descriptor)
}

fn write_tree(out: &mut dyn Write, record: &Record) -> Result<()> {
    writeln!(out, "{}", heading(record))?;
    match record.inlines.len() {
        0 => writeln!(out, "   no inline list was recorded"),
        1 => writeln!(out, "   nothing was inlined"),
        _ => replay::draw(record).iter().try_for_each(|line| writeln!(out, "{line}")),
    }?;
    Ok(())
}

enum Pair<'a> {
    Both(&'a Record, &'a Record),
    Only(Side, &'a Record),
}

/// Matches the records of one method and entry, in order. Two files of one record each are compared in any case.
fn pair<'a>(first: &'a [Record], second: &'a [Record]) -> Vec<Pair<'a>> {
    if let ([first], [second]) = (first, second) {
        return vec![Pair::Both(first, second)];
    }
    let key = |record: &'a Record| (&record.method, record.entry_bci, record.comp_level);
    let mut unmatched = std::collections::HashMap::<_, Vec<_>>::new();
    second.iter().rev().for_each(|record| unmatched.entry(key(record)).or_default().push(record));
    let find = |record| match unmatched.get_mut(&key(record)).and_then(Vec::pop) {
        Some(other) => Pair::Both(record, other),
        None => Pair::Only(Side::First, record),
    };
    let mut pairs: Vec<_> = first.iter().map(find).collect();
    let mut rest: Vec<_> = unmatched.into_values().flatten().collect();
    rest.sort_by_key(|record| record.line);
    pairs.extend(rest.into_iter().map(|record| Pair::Only(Side::Second, record)));
    pairs
}

fn sign(side: Side) -> char {
    match side {
        Side::First => '-',
        Side::Second => '+',
        Side::Both => ' ',
    }
}

fn write_difference(out: &mut dyn Write, pair: &Pair) -> Result<()> {
    let (first, second) = match *pair {
        Pair::Only(side, record) => return Ok(writeln!(out, "\n{} {}", sign(side), heading(record))?),
        Pair::Both(first, second) => (first, second),
    };
    match (heading(first), heading(second)) {
        (first, second) if first == second => writeln!(out, "\n  {first}"),
        (first, second) => writeln!(out, "\n- {first}\n+ {second}"),
    }?;
    let lines = replay::compare(first, second);
    if lines.iter().all(|line| line.side == Side::Both) {
        return Ok(writeln!(out, "  the trees are the same")?);
    }
    lines.iter().try_for_each(|line| Ok(writeln!(out, "{} {line}", sign(line.side))?))
}

fn difference_json(pair: &Pair) -> serde_json::Value {
    let (record, lines, only_in) = match *pair {
        Pair::Both(first, second) => (first, replay::compare(first, second), None),
        Pair::Only(side, record) => (record, Vec::new(), Some(if side == Side::First { "first" } else { "second" })),
    };
    let only =
        |side| lines.iter().filter(|line| line.side == side).map(|line: &TreeLine| line.inline).collect::<Vec<_>>();
    json!({ "method": record.method.to_string(), "entry_bci": record.entry_bci, "only_in": only_in,
        "only_first": only(Side::First), "only_second": only(Side::Second) })
}
