//! Turns the INPUT of a command into files.

use std::collections::BTreeSet;
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use bytecode::ClassFile;
use engine::{File, Link, Project, limits};
use walkdir::WalkDir;

use crate::output::folder_of;
use crate::source_tree::SourceTree;

const ENDINGS: [&str; 3] = ["java", "class", "jar"];

/// Reads files and folders, or one link.
pub fn read(inputs: &[PathBuf]) -> Result<Link> {
    let mut reader = Reader::default();
    if let [only] = inputs {
        let text = only.to_string_lossy();
        if text.starts_with("example:") {
            return crate::commands::examples::open(&text);
        } else if is_url(only) {
            return Ok(Link::parse(&text)?);
        } else if is_link(only) {
            let bytes = reader.bytes_of(only)?;
            return Link::parse(&String::from_utf8_lossy(&bytes)).with_context(|| text.into_owned());
        }
    }
    for input in inputs {
        let name = input.display();
        if fs::metadata(input).with_context(|| format!("cannot read {name}"))?.is_dir() {
            reader.add_folder(input)?;
        } else if is_program_file(input) {
            reader.add(input)?;
        } else {
            bail!("{name} is not a .java, .class or .jar file, nor a saved link ({})", Link::FILE_ENDING);
        }
    }
    if inputs.iter().all(|input| input.extension().is_some_and(|ending| ending == "class")) {
        reader.add_classes_beside()?;
    }
    let is_one_source =
        matches!(inputs, [only] if only.is_file() && only.extension().is_some_and(|ending| ending == "java"));
    let main = if is_one_source { reader.add_sources_beside()? } else { None };
    Ok(Link { project: Project { files: reader.files, main, ..Project::default() }, position: String::new() })
}

/// Whether `input` is a share link, or a file that holds one.
pub fn is_link(input: &Path) -> bool {
    is_url(input) || input.to_string_lossy().ends_with(Link::FILE_ENDING)
}

fn is_url(input: &Path) -> bool {
    Link::looks_like(&input.to_string_lossy()) && !is_program_file(input) && !input.exists()
}

fn is_program_file(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ENDINGS.iter().any(|known| ending == *known))
}

#[derive(Default)]
struct Reader {
    files: Vec<File>,
    seen: BTreeSet<PathBuf>,
    bytes: usize,
}

impl Reader {
    fn bytes_of(&mut self, path: &Path) -> Result<Vec<u8>> {
        let (name, room) = (path.display(), limits::INPUT_BYTES - self.bytes);
        let mut bytes = Vec::new();
        let read = fs::File::open(path).and_then(|file| file.take(room as u64 + 1).read_to_end(&mut bytes));
        self.bytes += read.with_context(|| format!("cannot read {name}"))?;
        ensure!(
            bytes.len() <= room,
            "{name}: the input has more than {} MB, which is the limit",
            limits::INPUT_BYTES >> 20
        );
        Ok(bytes)
    }

    fn add(&mut self, path: &Path) -> Result<()> {
        let name = path.display().to_string();
        if self.seen.insert(path.canonicalize().with_context(|| format!("cannot read {name}"))?) {
            let most = limits::INPUT_FILES;
            ensure!(self.files.len() < most, "{name}: the input has more than {most} files, which is the limit");
            let bytes = self.bytes_of(path)?;
            self.files.push(File { name, bytes });
        }
        Ok(())
    }

    fn add_folder(&mut self, folder: &Path) -> Result<()> {
        let before = self.files.len();
        // Editors and macOS leave hidden files with the same endings.
        let is_shown =
            |entry: &walkdir::DirEntry| entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.');
        for entry in WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_shown) {
            let path = entry?.into_path();
            if is_program_file(&path) && path.is_file() {
                self.add(&path)?;
            }
        }
        ensure!(self.files.len() > before, "{} holds no .java, .class or .jar file", folder.display());
        Ok(())
    }

    /// Adds the sources that the only file needs. If there are any, gives the class to start.
    fn add_sources_beside(&mut self) -> Result<Option<String>> {
        let Some(tree) = SourceTree::around(&self.files[0]) else { return Ok(None) };
        loop {
            let before = self.files.len();
            tree.wanted_by(&self.files).iter().try_for_each(|path| self.add(path))?;
            if self.files.len() == before {
                return Ok((before > 1).then(|| tree.main_class(&self.files)).flatten());
            }
        }
    }

    /// Adds the classes that the given ones name and that lie in the same tree, as `java -cp` would find them.
    fn add_classes_beside(&mut self) -> Result<()> {
        let mut next = 0;
        while let Some(file) = self.files.get(next) {
            next += 1;
            // A damaged class is reported when the program is built.
            let Ok(class) = ClassFile::parse(&file.bytes) else { continue };
            let mut root = folder_of(Path::new(&file.name)).to_owned();
            root.extend(class.name.matches('/').map(|_| ".."));
            for name in class.pool.class_names() {
                let is_plain = name.split('/').all(|part| !part.is_empty() && !part.contains(['.', '\\']));
                let path = root.join(format!("{name}.class")).canonicalize();
                if let Some(path) = path.ok().filter(|_| is_plain) {
                    self.add(&path)?;
                }
            }
        }
        Ok(())
    }
}
