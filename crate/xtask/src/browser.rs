//! Finding or getting a Chromium for the browser tests and the benchmark.

use std::env;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};

use crate::shell::{output, program, run};
use crate::web;

/// Names the browser's executable. Without it the scripts in web/ use Playwright's own download.
const SETTING: &str = "DEOPTSCOPE_CHROMIUM";

const NAMES: [&str; 6] = [
    "chromium",
    "chromium-browser",
    "google-chrome",
    "chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
];

fn installed() -> Option<PathBuf> {
    env::var_os(SETTING).map(PathBuf::from).or_else(|| NAMES.iter().find_map(|name| which::which(name).ok()))
}

fn can_use_apt() -> bool {
    which::which("apt-get").is_ok() && output(Command::new("id").arg("-u")).is_ok_and(|id| id == "0")
}

fn install_with_apt() -> Result<()> {
    run(program("apt-get")?.arg("update"))?;
    run(program("apt-get")?.env("DEBIAN_FRONTEND", "noninteractive").args([
        "install",
        "--yes",
        "--no-install-recommends",
        "chromium",
        "fonts-liberation",
    ]))
}

/// Makes sure that there is a browser, and tells `command` where it is.
pub fn with_browser(command: &mut Command) -> Result<&mut Command> {
    if installed().is_none()
        && can_use_apt()
        && let Err(error) = install_with_apt()
    {
        eprintln!("{error:#}; trying Playwright's download");
    }
    match installed() {
        Some(path) => Ok(command.env(SETTING, path)),
        None => {
            run(web::tool("playwright-core")?.args(["install", "chromium-headless-shell"]))
                .with_context(|| format!("no browser: install Chromium, or set {SETTING} to its executable"))?;
            Ok(command)
        }
    }
}
