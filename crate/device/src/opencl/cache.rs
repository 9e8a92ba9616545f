//! Built programs on disk. The cache only saves time, so whatever goes wrong with it is a miss.
//!
//! A file holds a checksum, the whole key and then the driver's binary. Drivers trust a binary, so one that is
//! damaged, or that belongs to another key with the same hash, must never reach them.

use std::fs;
use std::hash::BuildHasher;
use std::io::{self, Write};
use std::path::PathBuf;

use rustc_hash::FxBuildHasher;

const EXTENSION: &str = "clbin";
/// Beyond this many programs, the oldest are removed.
const CAPACITY: usize = 512;

pub struct Cache {
    pub folder: PathBuf,
}

impl Cache {
    fn path(&self, key: &str) -> PathBuf {
        self.folder.join(format!("{:016x}.{EXTENSION}", FxBuildHasher.hash_one(key)))
    }

    pub fn get(&self, key: &str) -> Option<Vec<u8>> {
        let file = fs::read(self.path(key)).ok()?;
        let (checksum, rest) = file.split_first_chunk()?;
        let binary = rest.strip_prefix(key.as_bytes())?;
        (u64::from_le_bytes(*checksum) == FxBuildHasher.hash_one(binary)).then(|| binary.to_vec())
    }

    pub fn put(&self, key: &str, binary: &[u8]) -> io::Result<()> {
        fs::create_dir_all(&self.folder)?;
        let mut file = tempfile::NamedTempFile::new_in(&self.folder)?;
        file.write_all(&[&FxBuildHasher.hash_one(binary).to_le_bytes(), key.as_bytes(), binary].concat())?;
        file.persist(self.path(key))?;
        self.trim()
    }

    fn trim(&self) -> io::Result<()> {
        let paths = fs::read_dir(&self.folder)?.flatten().map(|entry| entry.path());
        let mut ours: Vec<PathBuf> = paths.filter(|path| path.extension().is_some_and(|it| it == EXTENSION)).collect();
        ours.sort_by_cached_key(|path| std::cmp::Reverse(fs::metadata(path).and_then(|data| data.modified()).ok()));
        ours.iter().skip(CAPACITY).try_for_each(fs::remove_file)
    }
}
