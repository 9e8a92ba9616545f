//! `deoptscope compile`.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use crate::output::{Destination, folder_of};
use crate::{input, session};

/// Write the class files of Java sources, as `javac -g` would
#[derive(clap::Args)]
#[command(after_help = "Example:
  deoptscope compile Kernel.java -d classes && javap -c -p classes/Kernel.class")]
pub struct Args {
    /// .java files or a folder of them, and any classes that they use; a share link; or example:NAME
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<PathBuf>,

    /// The folder for the class files
    #[arg(long, short, value_name = "DIR")]
    destination: PathBuf,
}

pub fn run(args: Args) -> Result<()> {
    let program = session::build(&input::read(&args.inputs)?.project)?;
    ensure!(program.compiled_classes().next().is_some(), "the input has no class in Java source");
    for (name, bytes) in program.compiled_classes() {
        let path = args.destination.join(format!("{name}.class"));
        fs::create_dir_all(folder_of(&path)).with_context(|| format!("cannot write {}", path.display()))?;
        let is_class = |old: &[u8]| old.starts_with(&bytes[..4]);
        Destination::open(&path, "a class file", is_class)?.write(|out| Ok(out.write_all(bytes)?))?;
    }
    Ok(())
}
