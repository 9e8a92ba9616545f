//! Takes the classes and the main class's name out of a jar.

use miniz_oxide::inflate::decompress_to_vec_with_limit;
use rawzip::{CompressionMethod, ZipArchive};

use crate::{File, limits};

/// What a program needs of a jar.
#[derive(Default)]
pub struct Jar {
    /// Named `JAR!/ENTRY`.
    pub classes: Vec<File>,
    pub main_class: Option<String>,
}

/// Unpacks `jar`, and takes what it unpacks to from `budget`. An error is a phrase to follow the jar's name.
pub fn unpack(jar: &File, budget: &mut usize) -> Result<Jar, String> {
    let damaged = |error: rawzip::Error| format!("not a whole jar ({error}); copy or build it again");
    let archive = ZipArchive::from_slice(&jar.bytes).map_err(damaged)?;
    let mut entries = archive.entries();
    let mut found = Jar::default();
    while let Some(header) = entries.next_entry().map_err(damaged)? {
        let name = String::from_utf8_lossy(header.file_path().as_ref()).into_owned();
        let is_manifest = name == "META-INF/MANIFEST.MF";
        // Classes under META-INF/versions are alternatives to the ones outside it.
        if !is_manifest && (!name.ends_with(".class") || name.starts_with("META-INF/")) {
            continue;
        }
        let size = usize::try_from(header.uncompressed_size_hint()).unwrap_or(usize::MAX);
        *budget = budget.checked_sub(size).filter(|_| found.classes.len() < limits::INPUT_FILES).ok_or_else(|| {
            let (megabytes, files) = (limits::INPUT_BYTES >> 20, limits::INPUT_FILES);
            format!("it unpacks to more than {megabytes} MB or {files} classes, which is the limit")
        })?;
        let entry = archive.get_entry(header.wayfinder()).map_err(damaged)?;
        let bytes = match header.compression_method() {
            CompressionMethod::STORE => Some(entry.data().to_vec()),
            CompressionMethod::DEFLATE => decompress_to_vec_with_limit(entry.data(), size).ok(),
            other => return Err(format!("{name} is compressed with {other}, which no JVM reads either")),
        };
        let bytes = bytes.filter(|bytes| bytes.len() == size && rawzip::crc32(bytes) == header.crc32());
        let bytes = bytes.ok_or_else(|| format!("{name} is damaged; copy or build the jar again"))?;
        if is_manifest {
            found.main_class = main_class(&String::from_utf8_lossy(&bytes));
        } else {
            found.classes.push(File { name: format!("{}!/{name}", jar.name), bytes });
        }
    }
    Ok(found)
}

fn main_class(manifest: &str) -> Option<String> {
    // A line that starts with a space continues the one before it.
    let joined = manifest.replace("\r\n", "\n").replace("\n ", "");
    joined.lines().find_map(|line| line.strip_prefix("Main-Class:")).map(|name| name.trim().to_owned())
}
