//! `deoptscope completions`.

use clap::CommandFactory;

use crate::{Cli, output};

/// Print a shell's completion script
#[derive(clap::Args)]
#[command(after_help = "Example:
  deoptscope completions bash > ~/.local/share/bash-completion/completions/deoptscope")]
pub struct Args {
    shell: clap_complete::Shell,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "deoptscope", &mut script);
    output::print(|out| Ok(out.write_all(&script)?))
}
