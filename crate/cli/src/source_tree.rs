//! Finds the other sources of a program from the one that is given, as `java Main.java` does.

use std::fs;
use std::path::{Path, PathBuf};

use engine::{File, Program};

use crate::output::folder_of;

/// The folders around a source file, laid out by package.
pub struct SourceTree {
    root: PathBuf,
    /// The internal name of the class that the file is named for.
    class: String,
}

impl SourceTree {
    /// `None` if the file surely needs no other, which spares most runs a second compilation.
    pub fn around(file: &File) -> Option<SourceTree> {
        let (path, text) = (Path::new(&file.name), str::from_utf8(&file.bytes).ok()?);
        let (folder, stem) = (folder_of(path), path.file_stem()?.to_str()?);
        let mut parts = javac::package_of(text);
        let is_mentioned = |entry: fs::DirEntry| {
            let name = entry.file_name().to_string_lossy().into_owned();
            match name.strip_suffix(".java") {
                Some(class) => class != stem && text.contains(class),
                None => entry.file_type().is_ok_and(|kind| !kind.is_file()) && text.contains(&(name + ".")),
            }
        };
        if parts.is_empty() && !fs::read_dir(folder).ok()?.flatten().any(is_mentioned) {
            return None;
        }
        let mut root = folder.to_owned();
        for part in parts.iter().rev() {
            if root.ends_with(part) { _ = root.pop() } else { root.push("..") }
        }
        parts.push(stem.into());
        Some(SourceTree { root, class: parts.join("/") })
    }

    /// The sources of the classes that `files` use and lack. Adding them may call for more.
    pub fn wanted_by(&self, files: &[File]) -> Vec<PathBuf> {
        let paths = Program::absent_classes(files).into_iter().map(|name| self.root.join(name + ".java"));
        paths.filter(|path| path.is_file()).collect()
    }

    /// The given file's class, which is the one to start even if a file that it needs has a main method too.
    pub fn main_class(&self, files: &[File]) -> Option<String> {
        Program::build(files).ok()?.main_class(Some(&self.class)).ok().map(|name| name.replace('/', "."))
    }
}
