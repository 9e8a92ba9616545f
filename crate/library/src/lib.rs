//! The Java class library: our own sources in `java/`, compiled at build time and embedded.
//!
//! The class files lie end to end in read-only data, sorted by name, so nothing happens until one is asked for.
//! They are trusted, and carry no stack maps, line numbers or local variable tables.

use bytecode::ClassPath;

/// Where a class's name starts and ends in `NAMES`, and where its class file does in `CLASSES`.
type Entry = [u32; 4];

static NAMES: &str = include_str!(concat!(env!("OUT_DIR"), "/names.txt"));
static CLASSES: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/classes.bin"));
static ENTRIES: &[Entry] = include!(concat!(env!("OUT_DIR"), "/entries.rs"));

/// What JDK 25 has and this library lacks, so that javac can tell that from a user's mistake.
///
/// Each line is the internal name of a public class. For a class that the library has, its missing members follow,
/// separated by spaces: a method as name and descriptor, a field as `name:descriptor`.
pub static JDK_INDEX: &str = include_str!("../jdk-index.txt");

/// The class path that holds the library.
#[derive(Copy, Clone, Debug, Default)]
pub struct Library;

impl Library {
    /// Every class, as its internal name and its class file, sorted by name.
    pub fn classes(self) -> impl Iterator<Item = (&'static str, &'static [u8])> {
        ENTRIES.iter().map(|entry| (name_of(entry), bytes_of(entry)))
    }
}

impl ClassPath for Library {
    fn find(&self, internal_name: &str) -> Option<&[u8]> {
        let index = ENTRIES.binary_search_by(|entry| name_of(entry).cmp(internal_name)).ok()?;
        Some(bytes_of(&ENTRIES[index]))
    }

    fn has_package(&self, internal_name: &str) -> bool {
        let prefix = format!("{internal_name}/");
        let first = ENTRIES.partition_point(|entry| name_of(entry) < prefix.as_str());
        ENTRIES.get(first).is_some_and(|entry| name_of(entry).starts_with(&prefix))
    }
}

fn name_of(&[start, end, ..]: &Entry) -> &'static str {
    &NAMES[start as usize..end as usize]
}

fn bytes_of(&[.., start, end]: &Entry) -> &'static [u8] {
    &CLASSES[start as usize..end as usize]
}
