//! Runs the built `deoptscope` as a user would.

mod core;
mod decode;
mod docs;
mod dwarf;
mod explain;
mod replay;
mod run;
mod scopes;
mod share;
mod show;

use std::ffi::OsStr;
use std::process::Command;

/// What a command did.
struct Ran {
    status: i32,
    stdout: String,
    stderr: String,
}

fn command() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_deoptscope"));
    command.current_dir(oracle::root());
    command
}

fn finish(command: &mut Command) -> Ran {
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    let (stdout, stderr) = (text(output.stdout), text(output.stderr));
    Ran { status: output.status.code().unwrap_or_else(|| panic!("{}: {stderr}", output.status)), stdout, stderr }
}

/// Runs `deoptscope` in the repository's root.
fn deoptscope(args: &[&dyn AsRef<OsStr>]) -> Ran {
    finish(command().args(args.iter().map(|arg| arg.as_ref())))
}

impl Ran {
    /// The standard output of a command that must succeed.
    #[track_caller]
    fn success(self) -> String {
        assert_eq!(self.status, 0, "{}", self.stderr);
        self.stdout
    }

    /// Checks that this was an error of ours whose message has all of `parts`.
    #[track_caller]
    fn refusal(self, parts: &[&str]) {
        assert_eq!(self.status, 2, "{}", self.stderr);
        parts.iter().for_each(|part| assert!(self.stderr.contains(part), "no {part:?} in:\n{}", self.stderr));
    }
}
