//! The subcommands. Each module has its `Args` and a `run`.

mod compile;
mod completions;
mod core;
mod decode;
mod dwarf;
pub mod examples;
mod explain;
pub mod replay;
mod run;
mod scopes;
mod share;
mod show;

use std::process::ExitCode;

#[derive(clap::Subcommand)]
pub enum Command {
    Run(run::Args),
    Explain(explain::Args),
    Show(show::Args),
    Share(share::Args),
    Decode(decode::Args),
    Scopes(scopes::Args),
    Core(core::Args),
    Dwarf(dwarf::Args),
    Replay(replay::Args),
    Compile(compile::Args),
    Examples(examples::Args),
    Completions(completions::Args),
}

impl Command {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Self::Run(args) => return run::run(args),
            Self::Explain(args) => explain::run(args),
            Self::Show(args) => show::run(args),
            Self::Share(args) => share::run(args),
            Self::Decode(args) => decode::run(args),
            Self::Scopes(args) => scopes::run(args),
            Self::Core(args) => core::run(args),
            Self::Dwarf(args) => dwarf::run(args),
            Self::Replay(args) => replay::run(args),
            Self::Compile(args) => compile::run(args),
            Self::Examples(args) => examples::run(args),
            Self::Completions(args) => completions::run(args),
        }?;
        Ok(ExitCode::SUCCESS)
    }
}
