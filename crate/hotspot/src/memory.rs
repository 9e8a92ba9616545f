//! The dumped process's address space: the core's segments, and behind them the files that it had mapped.
//!
//! Files are mapped, not read, so only the pages that a stack leads to are ever touched.

use std::cell::OnceCell;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use memmap2::Mmap;
use rustc_hash::FxHashMap;

use crate::elf::{self, Contents, Mapping, Registers};
use crate::error::{Error, Result, invalid};

/// The largest table that is copied out of a core.
const MAX_TABLE: u64 = 64 << 20;
const PAGE: usize = 4096;

/// An open core file.
pub struct Core {
    bytes: Mmap,
    contents: Contents,
    sysroot: Option<PathBuf>,
    /// By the path that the process used. A file is opened when it is first needed.
    files: FxHashMap<PathBuf, OnceCell<Result<Mmap>>>,
}

fn map(path: &Path) -> io::Result<Mmap> {
    // Opening a pipe would block, and the paths in a core can name anything.
    if !path.metadata()?.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    // SAFETY: the map is only read. A file that changes while it is being read gives wrong results or a bus error, as
    // it does in a debugger; every offset into it is checked against the length that it had here.
    unsafe { Mmap::map(&File::open(path)?) }
}

fn covering<T>(mappings: &[T], address: u64, of: impl Fn(&T) -> &Mapping) -> Option<&T> {
    let below = mappings.partition_point(|item| of(item).addresses.start <= address);
    mappings[..below].last().filter(|item| of(item).addresses.contains(&address))
}

/// The bytes of `file` from `address` to the end of the mapping.
fn mapped<'a>(file: &'a [u8], mapping: &Mapping, address: u64) -> Result<&'a [u8]> {
    let start = mapping.offset.saturating_add(address - mapping.addresses.start);
    let rest = file.get(start as usize..).filter(|rest| !rest.is_empty()).ok_or(Error::Absent(address))?;
    Ok(&rest[..rest.len().min((mapping.addresses.end - address) as usize)])
}

impl Core {
    /// Opens a core. Files that it leaves out are looked for under `sysroot`, or else where the process had them.
    pub fn open(path: &Path, sysroot: Option<&Path>) -> Result<Core> {
        let bytes = map(path).or_else(invalid)?;
        let contents = elf::parse(&bytes)?;
        let files = contents.files.iter().map(|(_, path)| (path.clone(), OnceCell::new())).collect();
        Ok(Core { bytes, contents, sysroot: sysroot.map(Path::to_owned), files })
    }

    /// How many bytes the file lacks at its end.
    pub fn missing_bytes(&self) -> u64 {
        let end = |it: &Mapping| it.offset.saturating_add(it.addresses.end - it.addresses.start);
        self.contents.segments.iter().map(end).max().unwrap_or(0).saturating_sub(self.bytes.len() as u64)
    }

    /// Where the start of the mapped file with this name is.
    pub(crate) fn base_of(&self, name: &str) -> Option<u64> {
        let is_start = |(mapping, path): &&(Mapping, PathBuf)| mapping.offset == 0 && path.ends_with(name);
        self.contents.files.iter().find(is_start).map(|(mapping, _)| mapping.addresses.start)
    }

    pub(crate) fn registers(&self, tid: u32) -> Option<&Registers> {
        self.contents.threads.iter().find(|(id, _)| *id == tid).map(|(_, registers)| registers)
    }

    fn dumped(&self, address: u64) -> Option<Result<&[u8]>> {
        covering(&self.contents.segments, address, |it| it).map(|segment| mapped(&self.bytes, segment, address))
    }

    /// The bytes from `address` to the end of whatever holds them. There is at least one.
    #[inline]
    pub(crate) fn tail(&self, address: u64) -> Result<&[u8]> {
        self.dumped(address).unwrap_or_else(|| {
            let (mapping, path) = covering(&self.contents.files, address, |it| &it.0).ok_or(Error::Absent(address))?;
            let file = self.files[path].get_or_init(|| self.find_file(path)).as_ref().map_err(Error::clone)?;
            mapped(file, mapping, address)
        })
    }

    /// Under the sysroot any tail of the path will do, so that it can be a copy of the root or just of the JDK.
    fn find_file(&self, path: &Path) -> Result<Mmap> {
        let candidates: Vec<_> = match &self.sysroot {
            Some(root) => {
                (1..path.iter().count()).map(|skip| root.join(path.iter().skip(skip).collect::<PathBuf>())).collect()
            }
            None => vec![path.to_owned()],
        };
        let missing = |why| Error::MissingFile { path: path.to_owned(), why };
        let file = candidates.iter().find_map(|path| map(path).ok()).ok_or(missing("that file cannot be found"))?;
        // A core keeps the first page of each library, and with it the build id.
        let start = self.contents.files.iter().find(|(mapping, other)| mapping.offset == 0 && other == path);
        let dumped = start.and_then(|(mapping, _)| self.dumped(mapping.addresses.start)?.ok()?.get(..PAGE));
        match dumped.filter(|page| page.starts_with(&object::elf::ELFMAG)) {
            Some(page) if !file.starts_with(page) => Err(missing("the file that was found is of another build")),
            _ => Ok(file),
        }
    }

    /// Fills `bytes`, which may span segments.
    #[inline]
    pub(crate) fn read(&self, mut address: u64, mut bytes: &mut [u8]) -> Result<()> {
        while !bytes.is_empty() {
            let tail = self.tail(address)?;
            let (part, rest) = bytes.split_at_mut(tail.len().min(bytes.len()));
            part.copy_from_slice(&tail[..part.len()]);
            (address, bytes) = (address.wrapping_add(part.len() as u64), rest);
        }
        Ok(())
    }

    /// An unsigned number of at most 8 bytes.
    #[inline]
    pub(crate) fn number(&self, address: u64, size: u64) -> Result<u64> {
        let mut bytes = [0; 8];
        self.read(address, &mut bytes[..size.min(8) as usize]).map(|()| u64::from_le_bytes(bytes))
    }

    #[inline]
    pub(crate) fn word(&self, address: u64) -> Result<u64> {
        self.number(address, 8)
    }

    /// A copy of the bytes from `start` to `end`.
    pub(crate) fn table(&self, start: u64, end: u64) -> Result<Vec<u8>> {
        let Some(size) = end.checked_sub(start).filter(|&size| size <= MAX_TABLE) else {
            return invalid(format_args!("a table cannot reach from {start:#x} to {end:#x}"));
        };
        let mut bytes = vec![0; size as usize];
        self.read(start, &mut bytes).map(|()| bytes)
    }

    /// A C string of at most a page.
    pub(crate) fn text(&self, address: u64) -> Result<&str> {
        let tail = self.tail(address)?;
        let text = std::ffi::CStr::from_bytes_until_nul(&tail[..tail.len().min(PAGE)]).ok();
        text.and_then(|text| text.to_str().ok()).map_or_else(|| invalid(format_args!("no text is at {address:#x}")), Ok)
    }
}

/// Address arithmetic that wraps, since the operands come from the core. A wild result is simply not there to read.
pub(crate) trait Address {
    fn plus(self, bytes: u64) -> u64;
    fn minus(self, bytes: u64) -> u64;
    /// The address of element `index` of an array that starts here.
    fn element(self, index: u64, size: u64) -> u64;
}

impl Address for u64 {
    fn plus(self, bytes: u64) -> u64 {
        self.wrapping_add(bytes)
    }

    fn minus(self, bytes: u64) -> u64 {
        self.wrapping_sub(bytes)
    }

    fn element(self, index: u64, size: u64) -> u64 {
        self.wrapping_add(index.wrapping_mul(size))
    }
}
