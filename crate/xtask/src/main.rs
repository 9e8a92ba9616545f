//! The project's chores. Each task gets what it needs beyond Rust and Node by itself.

mod bench;
mod browser;
mod shell;
mod web;

use anyhow::Result;
use clap::Parser;

use shell::{cargo, run};
use web::Build;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Builds the playground and serves it on this machine
    Serve {
        /// Build the core without optimisation, and reload the page when its sources change
        #[arg(long)]
        dev: bool,
        /// The port to try first
        #[arg(long, default_value_t = 5173)]
        port: u16,
    },
    /// Runs the formatters' checks, the linters, the Rust tests and the browser tests
    Test,
    /// Times deoptscope beside its peers, and prints the ratios
    Bench(bench::Args),
    /// Leaves the static site in web/dist
    Dist,
    /// Builds only the core for the page, into web/core
    Wasm {
        /// Without optimisation
        #[arg(long)]
        dev: bool,
    },
}

fn main() -> Result<()> {
    match Task::parse() {
        Task::Serve { dev, port } => serve(dev, port),
        Task::Test => test(),
        Task::Bench(args) => bench::run(args),
        Task::Dist => web::dist(),
        Task::Wasm { dev } => web::build_core(if dev { Build::Quick } else { Build::Small }),
    }
}

fn serve(dev: bool, port: u16) -> Result<()> {
    if dev {
        web::build_core(Build::Quick)?;
    } else {
        web::dist()?;
    }
    run(web::tool("vite")?.args([if dev { "dev" } else { "preview" }, "--port", &port.to_string()]))
}

fn test() -> Result<()> {
    shell::rustup_add("component", "rustfmt", "cargo-fmt")?;
    shell::rustup_add("component", "clippy", "cargo-clippy")?;
    run(cargo().args(["fmt", "--all", "--check"]))?;
    run(web::tool("biome")?.args(["ci", "--error-on-warnings"]))?;
    run(cargo().args(["clippy", "--workspace", "--all-targets", "--", "-D", "warnings"]))?;
    run(cargo().args(["test", "--workspace", "--no-fail-fast"]))?;
    web::dist()?;
    run(&mut web::tool("tsc")?)?;
    // The browser tests compare the page with the command line that `cargo test` has just built.
    let cli = shell::target_dir().join("debug").join(format!("deoptscope{}", std::env::consts::EXE_SUFFIX));
    run(browser::with_browser(&mut web::tool("vitest")?)?.arg("run").env("DEOPTSCOPE_CLI", cli))
}
