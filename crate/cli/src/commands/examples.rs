//! `deoptscope examples`, and the programs that `example:NAME` stands for.

use anyhow::{Context, Result};
use engine::Link;
use steps::view::Lesson;

use crate::output;

/// Each example's name and text.
const EXAMPLES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/examples.rs"));

/// List the built-in programs, or print one
#[derive(clap::Args)]
#[command(after_help = "Examples:
  deoptscope run example:Mandelbrot
  deoptscope examples BoundsCheck > BoundsCheck.java")]
pub struct Args {
    /// The program to print
    name: Option<String>,
}

pub fn run(args: Args) -> Result<()> {
    if let Some(name) = args.name {
        return output::print(|out| Ok(out.write_all(find(&name)?.1.as_bytes())?));
    }
    let mut lessons: Vec<_> =
        EXAMPLES.iter().filter_map(|(name, text)| Some((name, Lesson::parse(name, text)?))).collect();
    lessons.sort_by_key(|(_, lesson)| lesson.number.unwrap_or(u32::MAX));
    output::print(|out| {
        lessons.iter().try_for_each(|(name, lesson)| Ok(writeln!(out, "example:{name:20}{}", lesson.title)?))
    })
}

/// An example with the options and the work-item of its lesson.
pub fn open(name: &str) -> Result<Link> {
    let (name, text) = find(name)?;
    let file = format!("{name}.java");
    Ok(Lesson::parse(&file, text).with_context(|| format!("{file} does not end in a lesson"))?.start.try_into()?)
}

fn find(name: &str) -> Result<(&'static str, &'static str)> {
    let wanted = name.trim_start_matches("example:").trim_end_matches(".java");
    let found = EXAMPLES.iter().find(|(known, _)| known.eq_ignore_ascii_case(wanted));
    found.copied().with_context(|| format!("there is no example {wanted}; `deoptscope examples` lists them"))
}
