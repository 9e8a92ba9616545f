//! `deoptscope share`.

use std::path::{Path, PathBuf};

use anyhow::ensure;
use engine::{File, Link, limits};

use crate::options::ProgramArgs;
use crate::output;

/// Print a link that opens a program in the playground, or runs it here
#[derive(clap::Args)]
#[command(after_help = "Examples:
  deoptscope share Kernel.java --workitem 37 --base https://example.org/deoptscope/
  deoptscope share classes/ --output bug.deoptscope")]
pub struct Args {
    #[command(flatten)]
    program: ProgramArgs,

    /// The work-item whose deopt the link opens at [default: the first that deoptimizes]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    workitem: Option<i32>,

    /// Where the playground is served
    #[arg(long, value_name = "URL", default_value = "http://localhost:5173/")]
    base: String,

    /// Save the link as a file, which has no limit on its length; name it NAME.deoptscope
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let mut link = args.program.load()?;
    drop_common_folder(&mut link.project.files);
    if let Some(workitem) = args.workitem {
        link.position = format!("/{workitem}");
    }
    let base = args.base.split('#').next().unwrap_or_default();
    let url = format!("{base}#{}\n", link.to_fragment());
    if let Some(path) = args.output {
        let is_link = |old: &[u8]| Link::parse(&String::from_utf8_lossy(old)).is_ok();
        return output::Destination::open(&path, "a link", is_link)?.write(|out| Ok(out.write_all(url.as_bytes())?));
    }
    ensure!(
        url.len() <= limits::LINK_LENGTH,
        "the link would have {} characters, and more than {} do not survive pasting; save it with --output NAME{}",
        url.len(),
        limits::LINK_LENGTH,
        Link::FILE_ENDING
    );
    output::print(|out| Ok(out.write_all(url.as_bytes())?))
}

/// Keeps the sender's folders out of the link, as far as the files stay distinct without them.
fn drop_common_folder(files: &mut [File]) {
    let names: Vec<_> = files.iter().map(|file| PathBuf::from(&file.name)).collect();
    for (file, name) in files.iter_mut().zip(&names) {
        let is_distinct = |tail: &&Path| names.iter().all(|other| other == name || !other.ends_with(tail));
        let mut tails = name.ancestors().skip(1).filter_map(|folder| name.strip_prefix(folder).ok());
        file.name = tails.find(is_distinct).unwrap_or(name).to_string_lossy().into_owned();
    }
}
