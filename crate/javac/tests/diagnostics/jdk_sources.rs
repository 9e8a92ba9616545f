//! The JDK's own sources, which are a large body of valid Java that we did not write.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use crate::source;

fn files_under(folder: &Path, suffix: &str) -> Vec<PathBuf> {
    let entries = oracle::files_in(folder, "").into_iter();
    let files = entries.flat_map(|path| if path.is_dir() { files_under(&path, suffix) } else { vec![path] });
    files.filter(|path| path.to_string_lossy().ends_with(suffix)).collect()
}

/// Unpacks a folder of JDK 17's sources into `to`, and gives the JDK and the files.
fn unpack(folder: &str, to: &Path) -> Option<(oracle::Jdk, Vec<javac::Source>)> {
    let jdk = oracle::jdk(17)?;
    let archive = jdk.home.join("lib/src.zip");
    if !archive.is_file() {
        oracle::skip("JDK 17's src.zip");
        return None;
    }
    oracle::stdout_of(jdk.command("jar").arg("xf").arg(archive).arg(folder).current_dir(to));
    let files = files_under(&to.join(folder), ".java").into_iter().filter(|path| !path.ends_with("module-info.java"));
    Some((jdk, files.map(|path| source(&path.to_string_lossy(), &fs::read_to_string(&path).unwrap())).collect()))
}

#[test]
fn the_parser_reads_all_of_java_base() {
    let scratch = tempfile::tempdir().unwrap();
    let Some((_, sources)) = unpack("java.base", scratch.path()) else { return };
    assert!(sources.len() > 3000);
    assert_eq!(sources.iter().flat_map(javac::syntax_errors).collect::<Vec<_>>(), []);
}

#[test]
fn java_util_compiles_against_the_jdks_classes() {
    let scratch = tempfile::tempdir().unwrap();
    let Some((jdk, sources)) = unpack("java.base/java/util", scratch.path()) else { return };
    let folder = scratch.path().join("classes");
    let mut jimage = jdk.command("jimage");
    jimage
        .args(["extract", "--include", "regex:/java.base/.*", "--dir"])
        .arg(&folder)
        .arg(jdk.home.join("lib/modules"));
    oracle::stdout_of(&mut jimage);
    let folder = folder.join("java.base");
    let name =
        |path: &Path| path.strip_prefix(&folder).unwrap().with_extension("").to_string_lossy().replace('\\', "/");
    let classes: BTreeMap<_, _> =
        files_under(&folder, ".class").iter().map(|path| (name(path), fs::read(path).unwrap())).collect();
    let compiled = javac::compile(&sources, &classes, "").unwrap_or_else(|errors| panic!("{errors:#?}"));
    assert!(compiled.len() > 1000 && compiled.iter().any(|(name, _)| name == "java/util/stream/Collectors"));
}
