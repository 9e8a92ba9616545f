//! Standard output, and files that are written whole or not at all.

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

/// Gives `write` a buffered standard output.
pub fn print(write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    buffered(io::stdout().lock(), write)
}

/// Prints `value` as one line of JSON.
pub fn print_json(value: &impl serde::Serialize) -> Result<()> {
    print(|out| write_json(out, value))
}

/// Writes `value` as one line of JSON.
pub fn write_json(out: &mut dyn Write, value: &impl serde::Serialize) -> Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    Ok(writeln!(out)?)
}

fn buffered(sink: impl Write, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, sink);
    write(&mut out)?;
    Ok(out.flush()?)
}

/// A file that the user has asked for. Open it before the work, so that a wrong name costs no time.
pub struct Destination {
    path: PathBuf,
    /// A pipe or a terminal, which cannot be replaced in one step.
    is_stream: bool,
}

impl Destination {
    /// Checks that `path` is free, empty, or an earlier output of the same kind, which `is_ours` tells by its bytes.
    pub fn open(path: &Path, kind: &str, is_ours: impl FnOnce(&[u8]) -> bool) -> Result<Destination> {
        let name = path.display();
        let Ok(existing) = fs::metadata(path) else {
            ensure!(folder_of(path).is_dir(), "cannot write {name}: there is no folder {}", folder_of(path).display());
            return Ok(Destination { path: path.to_owned(), is_stream: false });
        };
        ensure!(!existing.is_dir(), "cannot write {name}: it is a folder");
        if !existing.is_file() {
            return Ok(Destination { path: path.to_owned(), is_stream: true });
        }
        let old = fs::read(path).with_context(|| format!("cannot read {name}"))?;
        ensure!(old.is_empty() || is_ours(&old), "{name} exists and is not {kind}; remove it or choose another name");
        Ok(Destination { path: path.canonicalize()?, is_stream: false })
    }

    /// Writes the file. It takes its name only when it is complete.
    pub fn write(self, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
        let save = || {
            if self.is_stream {
                return buffered(fs::OpenOptions::new().write(true).open(&self.path)?, write);
            }
            let mut draft =
                tempfile::Builder::new().make_in(folder_of(&self.path), |path| fs::File::create_new(path))?;
            buffered(&mut draft, write)?;
            draft.persist(&self.path)?;
            Ok(())
        };
        save().with_context(|| format!("cannot write {}", self.path.display()))
    }
}

/// The folder that holds `path`.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
