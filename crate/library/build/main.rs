//! Compiles `java/` and packs the classes for `src/lib.rs` to embed.

mod template;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

use bytecode::{Access, ClassFile};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=java");
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    let sources = expand_sources(&out.join("java"))?;
    let classes = compile(&sources, &out)?;
    pack(&classes, &out)
}

fn files_under(folder: &Path, found: &mut Vec<PathBuf>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() { files_under(&path, found)? } else { found.push(path) }
    }
    found.sort();
    Ok(())
}

/// Writes the plain Java that the sources stand for under `to`, where line numbers can be looked up.
fn expand_sources(to: &Path) -> io::Result<Vec<PathBuf>> {
    let _ = fs::remove_dir_all(to);
    let (mut files, mut written) = (Vec::new(), Vec::new());
    files_under(Path::new("java"), &mut files)?;
    for file in files {
        let folder = to.join(file.parent().and_then(|path| path.strip_prefix("java").ok()).expect("under java/"));
        fs::create_dir_all(&folder)?;
        let name = file.file_stem().unwrap_or_default().to_string_lossy();
        for (name, text) in template::units(&name, &fs::read_to_string(&file)?) {
            let path = folder.join(name + ".java");
            fs::write(&path, text)?;
            written.push(path);
        }
    }
    Ok(written)
}

fn compile(sources: &[PathBuf], out: &Path) -> io::Result<BTreeMap<String, Vec<u8>>> {
    let folder = out.join("classes");
    let _ = fs::remove_dir_all(&folder);
    let status = Command::new("javac")
        .args(["-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-encoding", "UTF-8", "-g:source", "-nowarn"])
        .args(["-XDstringConcat=inline", "-proc:none", "--patch-module"])
        .arg(format!("java.base={}", out.join("java").display()))
        .arg("-d")
        .arg(&folder)
        .args(sources)
        .status()?;
    assert!(status.success(), "the class library does not compile");
    let mut files = Vec::new();
    files_under(&folder, &mut files)?;
    let name = |file: &Path| file.strip_prefix(&folder).expect("listed").with_extension("").display().to_string();
    files.iter().map(|file| Ok((name(file), strip(&fs::read(file)?)))).collect()
}

/// Drops what neither the compiler nor the virtual machine reads, since the page downloads every byte.
fn strip(bytes: &[u8]) -> Vec<u8> {
    let mut class = ClassFile::parse(bytes).expect("the compiler writes valid classes");
    for method in &mut class.methods {
        if !method.access.has(Access::PUBLIC | Access::PROTECTED) {
            method.signature = None;
        }
        if let Some(code) = &mut method.code {
            code.stack_map.clear();
            code.lines.clear();
            code.variables.clear();
            code.generic_variables.clear();
        }
    }
    class.to_bytes().expect("the class has only shrunk")
}

/// Writes the classes end to end, their sorted names likewise, and a table of where each starts.
fn pack(classes: &BTreeMap<String, Vec<u8>>, out: &Path) -> io::Result<()> {
    let (mut names, mut bytes, mut entries) = (String::new(), Vec::new(), Vec::new());
    for (name, class) in classes {
        entries.push([names.len(), names.len() + name.len(), bytes.len(), bytes.len() + class.len()]);
        names.push_str(name);
        bytes.extend_from_slice(class);
    }
    fs::write(out.join("names.txt"), names)?;
    fs::write(out.join("classes.bin"), bytes)?;
    fs::write(out.join("entries.rs"), format!("&{entries:?}"))
}
