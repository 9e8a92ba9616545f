//! Running other programs.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

/// The repository's root folder.
pub fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// Where cargo puts what it builds.
pub fn target_dir() -> PathBuf {
    root().join(env::var_os("CARGO_TARGET_DIR").unwrap_or_else(|| "target".into()))
}

/// The cargo that started us, in the repository's root.
pub fn cargo() -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    command.current_dir(root());
    command
}

/// A program on `PATH`. On Windows that includes scripts such as `npm.cmd`.
pub fn program(name: &str) -> Result<Command> {
    Ok(Command::new(which::which(name).with_context(|| format!("`{name}` is not on PATH; please install it"))?))
}

fn describe(command: &Command) -> String {
    let name = Path::new(command.get_program()).file_name().unwrap_or_default();
    let words: Vec<_> = [name].into_iter().chain(command.get_args()).map(|word| word.to_string_lossy()).collect();
    words.join(" ")
}

/// Runs `command`, which must succeed, on our own terminal.
pub fn run(command: &mut Command) -> Result<()> {
    let line = describe(command);
    eprintln!("$ {line}");
    let status = command.status().with_context(|| format!("cannot start `{line}`"))?;
    ensure!(status.success(), "`{line}` failed ({status})");
    Ok(())
}

/// Runs `command`, which must succeed, and gives what it printed.
pub fn output(command: &mut Command) -> Result<String> {
    let line = describe(command);
    let output = command.output().with_context(|| format!("cannot start `{line}`"))?;
    ensure!(output.status.success(), "`{line}` failed: {}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8_lossy(&output.stdout).trim().to_owned())
}

/// Has rustup add a target or a component, unless the toolchain already holds `evidence`: a target's folder or a program.
pub fn rustup_add(kind: &str, name: &str, evidence: &str) -> Result<()> {
    let sysroot = PathBuf::from(output(program("rustc")?.current_dir(root()).args(["--print", "sysroot"]))?);
    let program_file = sysroot.join("bin").join(format!("{evidence}{}", env::consts::EXE_SUFFIX));
    if program_file.exists() || sysroot.join("lib/rustlib").join(evidence).exists() {
        return Ok(());
    }
    let mut rustup = program("rustup").with_context(|| format!("the Rust {kind} {name} is missing"))?;
    run(rustup.current_dir(root()).args([kind, "add", name]))
}
