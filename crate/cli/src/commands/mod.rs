//! The subcommands. Each module has its `Args` and a `run`.

mod completions;

mod share;

use std::process::ExitCode;

#[derive(clap::Subcommand)]
pub enum Command {
    Share(share::Args),

    Completions(completions::Args),
}

impl Command {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Self::Share(args) => share::run(args),

            Self::Completions(args) => completions::run(args),
        }?;
        Ok(ExitCode::SUCCESS)
    }
}
