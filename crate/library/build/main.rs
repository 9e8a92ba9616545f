//! Compiles `java/` with our own compiler, and packs the classes for `src/lib.rs` to embed.

#[path = "../src/layout.rs"]
#[expect(dead_code, reason = "the fields of an entry are read here only by `Debug`")]
mod layout;
mod pack;
mod template;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use bytecode::{Access, Bci, ClassFile, LocalVariable};
use javac::Source;

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=java");
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    let sources = expand_sources(&out.join("java"))?;
    match javac::compile(&sources, &BTreeMap::new(), "") {
        Ok(classes) => {
            let mut packer = pack::Packer::default();
            for (name, class) in classes {
                packer.add(&name, &strip(&class));
            }
            packer.write(&out)
        }
        Err(errors) => {
            for error in errors {
                println!("cargo::error={}:{}: {}", error.file, error.line, error.message.replace('\n', ";"));
            }
            Ok(())
        }
    }
}

fn files_under(folder: &Path, found: &mut Vec<PathBuf>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() { files_under(&path, found)? } else { found.push(path) }
    }
    found.sort();
    Ok(())
}

/// The plain Java that the sources stand for. It is also written under `to`, where an error's line can be looked up.
fn expand_sources(to: &Path) -> io::Result<Vec<Source>> {
    let _ = fs::remove_dir_all(to);
    let (mut files, mut sources) = (Vec::new(), Vec::new());
    files_under(Path::new("java"), &mut files)?;
    for file in files {
        let folder = to.join(file.parent().and_then(|path| path.strip_prefix("java").ok()).expect("under java/"));
        fs::create_dir_all(&folder)?;
        let name = file.file_stem().unwrap_or_default().to_string_lossy();
        for (name, text) in template::units(&name, &fs::read_to_string(&file)?) {
            let path = folder.join(name + ".java");
            fs::write(&path, &text)?;
            sources.push(Source { name: path.display().to_string(), text });
        }
    }
    Ok(sources)
}

fn is_reference_parameter(variable: &LocalVariable) -> bool {
    variable.start == Bci(0) && variable.descriptor.len() > 1 && &*variable.name != "this"
}

/// Drops what neither the compiler nor the virtual machine reads, since the page downloads every byte.
fn strip(bytes: &[u8]) -> Vec<u8> {
    let mut class = ClassFile::parse(bytes).expect("the compiler writes valid classes");
    // A NullPointerException's message names the parameter. These are the classes that programs pass null to.
    let names_parameters = ["/String", "/Integer", "/Double", "/ArrayList", "/Buckets", "/BigDecimal", "/BigInteger"]
        .iter()
        .any(|suffix| class.name.ends_with(suffix));
    for method in &mut class.methods {
        if !method.access.has(Access::PUBLIC | Access::PROTECTED) {
            method.signature = None;
        }
        if let Some(code) = &mut method.code {
            code.stack_map.clear();
            code.lines.clear();
            code.variables.retain(|variable| names_parameters && is_reference_parameter(variable));
            code.generic_variables.clear();
        }
    }
    class.to_bytes().expect("the class has only shrunk")
}
