//! `deoptscope explain`.

use std::io::Write;

use engine::DeviceKind;
use steps::view::{Phase, Position};
use steps::{Format, Session};

use crate::options::ProgramArgs;
use crate::output;

/// Tell the steps of one deopt, as the playground shows them
#[derive(clap::Args)]
#[command(after_help = "Examples:
  deoptscope explain example:BoundsCheck
  deoptscope explain Kernel.java --workitem 37 --markdown > report.md")]
pub struct Args {
    #[command(flatten)]
    program: ProgramArgs,

    /// The work-item to follow [default: the first that deoptimizes]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    workitem: Option<i32>,

    /// The launch, counted from 1 [default: the first in which the work-item deoptimizes]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    launch: Option<u32>,

    /// A step for each instruction, byte and slot
    #[arg(long)]
    fine: bool,

    /// Write Markdown, for a bug report
    #[arg(long, conflicts_with = "json")]
    markdown: bool,

    /// Write the steps, and the rows that each phase leaves, as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let link = args.program.load()?;
    let mut position = Position::parse(&link.position);
    if args.workitem.is_some() || args.launch.is_some() {
        (position.launch, position.workitem) = (args.launch.map(|launch| launch - 1), args.workitem);
    }
    let fine = args.fine || position.fine;

    if link.project.options.device == DeviceKind::OpenCl {
        let _ = writeln!(std::io::stderr(), "The steps come from the simulator: a real device cannot be watched.");
    }

    let mut session = Session::default();
    session.open(link.project.clone());
    if !session.view().problems.is_empty() {
        // This shows each error under its line.
        crate::session::build(&link.project)?;
    }
    session.finish();
    session.follow(&position)?;
    session.finish();
    let story = session.story()?;
    if args.json {
        output::print_json(&story.outline(fine))?;
    } else {
        let format = if args.markdown { Format::Markdown } else { Format::Plain };
        output::print(|out| Ok(out.write_all(story.to_text(format, fine).as_bytes())?))?;
    }

    let run = session.view();
    let is_uneventful = story.step(0, fine).phases.iter().all(|span| span.phase == Phase::Run);
    let hint =
        is_uneventful.then(|| match run.launches.iter().find_map(|launch| Some((launch, launch.deopts.first()?))) {
            Some((launch, deopt)) => {
                format!("For a deopt, try --launch {} --workitem {}.", launch.index + 1, deopt.workitem)
            }
            None => "Nothing deoptimizes in this run. --force-deopt 1 makes some guards fail anyway.".to_owned(),
        });
    for note in run.notice.into_iter().chain(hint) {
        let _ = writeln!(std::io::stderr(), "{note}");
    }
    Ok(())
}
