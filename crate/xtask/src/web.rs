//! Building the page: the core as WebAssembly, its bindings, and the bundle.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;
use wasm_bindgen_cli_support::Bindgen;

use crate::shell::{self, cargo, program, run};

const TARGET: &str = "wasm32-unknown-unknown";

/// SIMD for the simulator's lanes, and as much stack as a native main thread has, for the front end's recursion.
const FLAGS: &str = r#"["-Ctarget-feature=+simd128", "-Clink-arg=-zstack-size=8388608"]"#;

/// How the core is built.
#[derive(Clone, Copy, PartialEq)]
pub enum Build {
    Quick,
    Small,
}

/// The page's folder.
pub fn folder() -> PathBuf {
    shell::root().join("web")
}

fn is_newer(file: &Path, than: &Path) -> bool {
    let modified = |path| fs::metadata(path).and_then(|metadata| metadata.modified());
    matches!((modified(file), modified(than)), (Ok(file), Ok(than)) if file >= than)
}

fn install_packages() -> Result<()> {
    if is_newer(&folder().join("node_modules/.package-lock.json"), &folder().join("package-lock.json")) {
        return Ok(());
    }
    run(program("npm")?.current_dir(folder()).args(["ci", "--no-audit", "--no-fund"]))
}

/// One of the programs that package.json brings, to run in the page's folder.
pub fn tool(name: &str) -> Result<Command> {
    install_packages()?;
    let mut command = Command::new(which::which_in(name, Some(folder().join("node_modules/.bin")), folder())?);
    command.current_dir(folder());
    Ok(command)
}

/// Leaves the core, the DWARF reader and their bindings in web/core.
pub fn build_core(build: Build) -> Result<()> {
    shell::rustup_add("target", TARGET, TARGET)?;
    build_module(build, "wasm", "core")?;
    build_module(build, "wasm-dwarf", "dwarf")
}

fn build_module(build: Build, package: &str, name: &str) -> Result<()> {
    let (profile, profile_folder) = match build {
        Build::Quick => ("dev", "debug"),
        Build::Small => ("wasm", "wasm"),
    };
    run(cargo()
        .args(["build", "--package", package, "--target", TARGET, "--profile", profile])
        .args(["--config", &format!("target.{TARGET}.rustflags = {FLAGS}")]))?;
    Bindgen::new()
        .input_path(shell::target_dir().join(TARGET).join(profile_folder).join(package.replace('-', "_") + ".wasm"))
        .out_name(name)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(build == Build::Small)
        .remove_producers_section(true)
        .generate(folder().join("core"))
}

/// Leaves the static site in web/dist.
pub fn dist() -> Result<()> {
    build_core(Build::Small)?;
    run(tool("vite")?.arg("build"))?;
    run(tool("vite")?.args(["build", "--config", "vite.dwarf.config.ts"]))
}
