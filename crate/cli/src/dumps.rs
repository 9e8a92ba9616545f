//! Reads dumps and capture folders, and writes capture folders.

use std::fs;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use capture::{Capture, DebugFile};
use clap::builder::styling::AnsiColor;
use walkdir::WalkDir;

use crate::output::folder_of;

/// Bytes in one dump, or in one file of a capture.
const MAX_BYTES: u64 = 1 << 30;

/// Reads a file, or standard input if the path is `-`.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    let too_large = || format!("it has more than {} MB", MAX_BYTES >> 20);
    let read = || {
        let mut bytes = Vec::new();
        if path == "-" {
            io::stdin().take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
        } else {
            let file = fs::File::open(path)?;
            let size = file.metadata()?.len();
            ensure!(size <= MAX_BYTES, too_large());
            bytes.reserve(size as usize + 1);
            file.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
        }
        ensure!(bytes.len() as u64 <= MAX_BYTES, too_large());
        Ok(bytes)
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

/// Reads a `debug-info.json`, or the one in a folder.
pub fn read_debug_file(path: &Path) -> Result<DebugFile> {
    let path = if path.is_dir() { &path.join(Capture::DEBUG_INFO) } else { path };
    DebugFile::parse(&read(path)?).map_err(|why| anyhow!("{}: {why}", path.display()))
}

/// The files that belong to the capture in `folder`: those directly in it, and class files at any depth.
fn capture_files(folder: &Path) -> impl Iterator<Item = walkdir::Result<PathBuf>> {
    let belongs = |entry: &walkdir::DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.path().is_file() && Capture::has_use_for(&name) && (entry.depth() == 1 || name.ends_with(".class"))
    };
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter();
    entries.filter(move |entry| entry.as_ref().map_or(true, belongs)).map(|entry| Ok(entry?.into_path()))
}

/// Reads a capture folder.
pub fn read_capture(folder: &Path) -> Result<Capture> {
    let name = folder.display();
    if !folder.join(Capture::DEBUG_INFO).exists() {
        let first = folder.join("1");
        ensure!(!first.is_dir(), "{name} holds one capture for each dispatch; name one, such as {}", first.display());
        anyhow::bail!("{name} is not a capture: it has no {}", Capture::DEBUG_INFO);
    }
    let mut files = Vec::new();
    for path in capture_files(folder) {
        let path = path?;
        files.push((path.strip_prefix(folder)?.to_string_lossy().into_owned(), read(&path)?));
    }
    Capture::from_files(files).map_err(|error| anyhow!("{}: {}", folder.join(&error.file).display(), error.why))
}

/// A folder for one capture. Open it before the work, so that a wrong name costs no time.
pub struct CaptureFolder(PathBuf);

impl CaptureFolder {
    /// Checks that `path` is free, or is a folder with nothing but an earlier capture in it.
    pub fn open(path: &Path) -> Result<CaptureFolder> {
        if !path.exists() {
            return Ok(CaptureFolder(path.to_owned()));
        }
        let refusal = || format!("{} exists and is not a capture; remove it or choose another name", path.display());
        let entries: Vec<_> = fs::read_dir(path).with_context(refusal)?.collect::<Result<_, _>>()?;
        let belongs = |entry: &fs::DirEntry| Capture::has_use_for(&entry.file_name().to_string_lossy());
        let is_capture = entries.iter().all(belongs) && path.join(Capture::DEBUG_INFO).is_file();
        ensure!(entries.is_empty() || is_capture, refusal());
        Ok(CaptureFolder(path.canonicalize()?))
    }

    /// Writes the capture. Its files appear in the folder only once all of them are complete.
    pub fn write(self, capture: &Capture) -> Result<()> {
        let save = || {
            fs::create_dir_all(folder_of(&self.0))?;
            let (draft, files) = (tempfile::tempdir_in(folder_of(&self.0))?, capture.to_files());
            files.iter().try_for_each(|(name, bytes)| fs::write(draft.path().join(name), bytes))?;
            fs::create_dir_all(&self.0)?;
            capture_files(&self.0).try_for_each(|old| fs::remove_file(old?))?;
            files.iter().try_for_each(|(name, _)| fs::rename(draft.path().join(name), self.0.join(name)))
        };
        save().with_context(|| format!("cannot write {}", self.0.display()))
    }
}

/// Tells the user of something that does not stop the command.
pub fn warn(message: impl std::fmt::Display) {
    let style = AnsiColor::Yellow.on_default().bold();
    let _ = writeln!(anstream::stderr(), "{style}warning{style:#}: {message}");
}

/// The faults of a dump whose sound parts are shown all the same.
#[derive(Default)]
pub struct Faults {
    first: Vec<String>,
    count: usize,
}

impl Faults {
    const LISTED: usize = 10;

    pub fn add(&mut self, fault: String) {
        self.count += 1;
        if self.first.len() < Self::LISTED {
            self.first.push(fault);
        }
    }

    /// The first few.
    pub fn listed(&self) -> &[String] {
        &self.first
    }

    /// The command's result, once the rest of the dump at `path` has been printed.
    pub fn finish(mut self, path: &Path) -> Result<()> {
        if self.count > self.first.len() {
            self.first.push(format!("and {} more", self.count - self.first.len()));
        }
        ensure!(self.count == 0, "{}: {}", path.display(), self.first.join("\n  "));
        Ok(())
    }
}
