//! The `deoptscope` command. Each subcommand is a thin caller of the core, in a file of its own.

mod commands;
mod diagnostics;
mod dumps;
mod input;
mod options;
mod output;
mod session;
mod source_tree;
mod summary;

use std::io::{ErrorKind, Write};
use std::process::ExitCode;

use clap::Parser;
use clap::builder::styling::AnsiColor;

/// The exit status of every error of ours.
const FAILURE: u8 = 2;
/// What a shell reports for a program that a closed pipe has ended.
const CLOSED_PIPE: u8 = 141;

/// See a deoptimization happen: from a GPU's saved registers to rebuilt interpreter frames.
#[derive(Parser)]
#[command(
    name = "deoptscope",
    version,
    after_help = "Examples:
  deoptscope examples                       list the built-in programs
  deoptscope explain example:BoundsCheck    follow one deopt, step by step
  deoptscope run Kernel.java                run a program of your own"
)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

fn main() -> ExitCode {
    let error = match Cli::parse().command.run() {
        Ok(status) => return status,
        Err(error) => error,
    };
    if error.chain().any(is_closed_pipe) {
        return CLOSED_PIPE.into();
    }
    let style = AnsiColor::Red.on_default().bold();
    let _ = writeln!(anstream::stderr(), "{style}error{style:#}: {error:#}");
    FAILURE.into()
}

fn is_closed_pipe(cause: &(dyn std::error::Error + 'static)) -> bool {
    let from_json = || cause.downcast_ref::<serde_json::Error>()?.io_error_kind();
    cause.downcast_ref().map(std::io::Error::kind).or_else(from_json) == Some(ErrorKind::BrokenPipe)
}
