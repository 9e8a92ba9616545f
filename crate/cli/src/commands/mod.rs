//! The subcommands. Each module has its `Args` and a `run`.

mod completions;
mod decode;
mod dwarf;
mod scopes;

mod share;

use std::process::ExitCode;

#[derive(clap::Subcommand)]
pub enum Command {
    Share(share::Args),

    Decode(decode::Args),
    Scopes(scopes::Args),
    Dwarf(dwarf::Args),

    Completions(completions::Args),
}

impl Command {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Self::Share(args) => share::run(args),

            Self::Decode(args) => decode::run(args),
            Self::Scopes(args) => scopes::run(args),
            Self::Dwarf(args) => dwarf::run(args),

            Self::Completions(args) => completions::run(args),
        }?;
        Ok(ExitCode::SUCCESS)
    }
}
