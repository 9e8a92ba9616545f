//! The Java class library: our own sources in `java/`, compiled at build time and embedded.
//!
//! A class file is put together from read-only tables when it is first asked for. The classes are trusted, and carry
//! no stack maps or line numbers, and few names of variables.

mod layout;

use std::ops::Range;
use std::sync::{LazyLock, OnceLock};

use bytecode::ClassPath;

use layout::{Entry, HEADER_SIZE, UTF8_TAG, constant_size, constant_slots, push_shifted, u16_at};

macro_rules! built {
    ($include:ident, $file:literal) => {
        $include!(concat!(env!("OUT_DIR"), "/", $file))
    };
}

static ENTRIES: &[Entry] = built!(include, "entries.rs");
static NAMES: &str = built!(include_str, "names.txt");
static TEXTS: &[u8] = built!(include_bytes, "texts.bin");
static USES: &[u8] = built!(include_bytes, "uses.bin");
static POOLS: &[u8] = built!(include_bytes, "pools.bin");
static BODIES: &[u8] = built!(include_bytes, "bodies.bin");

static CLASS_FILES: [OnceLock<Vec<u8>>; ENTRIES.len()] = [const { OnceLock::new() }; ENTRIES.len()];

/// Text `n` lies between offsets `n - 1` and `n`.
static TEXT_OFFSETS: LazyLock<Vec<u32>> = LazyLock::new(|| {
    let next = |&at: &u32| TEXTS.get(at as usize).map(|_| at + constant_size(&TEXTS[at as usize..]) as u32);
    std::iter::successors(Some(0), next).collect()
});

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
        ENTRIES.iter().enumerate().map(|(index, entry)| (name_of(entry), class_file(index)))
    }
}

impl ClassPath for Library {
    fn find(&self, internal_name: &str) -> Option<&[u8]> {
        ENTRIES.binary_search_by(|entry| name_of(entry).cmp(internal_name)).ok().map(class_file)
    }

    fn has_package(&self, internal_name: &str) -> bool {
        let prefix = format!("{internal_name}/");
        let first = ENTRIES.partition_point(|entry| name_of(entry) < prefix.as_str());
        ENTRIES.get(first).is_some_and(|entry| name_of(entry).starts_with(&prefix))
    }
}

fn widen(range: &Range<u32>) -> Range<usize> {
    range.start as usize..range.end as usize
}

fn name_of(entry: &Entry) -> &'static str {
    &NAMES[widen(&entry.name)]
}

fn class_file(index: usize) -> &'static [u8] {
    CLASS_FILES[index].get_or_init(|| unpack(&ENTRIES[index]))
}

fn unpack(entry: &Entry) -> Vec<u8> {
    let (header, mut pool) = POOLS[widen(&entry.pool)].split_at(HEADER_SIZE);
    let (mut uses, mut new_text, mut index) = (entry.uses as usize, entry.first_new_text, 1);
    let mut class = Vec::with_capacity(8 * pool.len() + entry.body.len());
    class.extend_from_slice(header);
    while let Some(&tag) = pool.first() {
        if tag == UTF8_TAG {
            let known = u16_at(USES, uses);
            let number = usize::from(if known == 0 { new_text } else { known });
            class.extend_from_slice(&TEXTS[widen(&(TEXT_OFFSETS[number - 1]..TEXT_OFFSETS[number]))]);
            (pool, uses, new_text) = (&pool[1..], uses + 2, new_text + u16::from(known == 0));
        } else {
            let constant;
            (constant, pool) = pool.split_at(constant_size(pool));
            push_shifted(&mut class, constant, index);
        }
        index += constant_slots(tag);
    }
    class.extend_from_slice(&BODIES[widen(&entry.body)]);
    class
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tables_fit_their_share_of_the_page() {
        let tables = [NAMES.as_bytes(), TEXTS, USES, POOLS, BODIES, JDK_INDEX.as_bytes()].concat();
        let size = miniz_oxide::deflate::compress_to_vec(&tables, 9).len();
        assert!(size < 250_000, "the tables deflate to {size} bytes");
    }
}
