//! The parts of an ELF core: its segments, the files that were mapped, and each thread's registers.

use std::ops::Range;
use std::path::PathBuf;

use object::LittleEndian as LE;
use object::elf::{self, FileHeader64};
use object::read::elf::{FileHeader, ProgramHeader};

use crate::error::{Error, Result, invalid};

/// Addresses whose bytes start at `offset` of a file.
#[derive(Clone, Debug)]
pub(crate) struct Mapping {
    pub addresses: Range<u64>,
    pub offset: u64,
}

/// A thread's registers, in the order of HotSpot's numbers.
#[derive(Clone, Debug, Default)]
pub(crate) struct Registers {
    pub general: [u64; 16],
    pub rip: u64,
    /// The low halves.
    pub xmm: Option<[u64; 16]>,
}

impl Registers {
    pub const RAX: usize = 0;
    pub const RBX: usize = 3;
    pub const RSP: usize = 4;
    pub const RBP: usize = 5;
    pub const R13: usize = 13;
    pub const R15: usize = 15;

    /// Picks the registers out of `words`: `order` says where each general one is.
    pub fn gather(words: &[u8], order: [usize; 16], rip: usize) -> Option<Registers> {
        let (words, _) = words.as_chunks();
        let general = order.map(|index| words.get(index).map_or(0, |word| u64::from_le_bytes(*word)));
        Some(Registers { general, rip: u64::from_le_bytes(*words.get(rip)?), xmm: None })
    }

    /// The xmm registers in an FXSAVE area.
    pub fn xmm_of(area: &[u8]) -> Option<[u64; 16]> {
        let (halves, _) = area.get(160..416)?.as_chunks();
        Some(std::array::from_fn(|index| u64::from_le_bytes(halves[2 * index])))
    }
}

#[derive(Default)]
pub(crate) struct Contents {
    /// By rising address. Those of a truncated core reach past its end.
    pub segments: Vec<Mapping>,
    pub files: Vec<(Mapping, PathBuf)>,
    /// By thread id.
    pub threads: Vec<(u32, Registers)>,
}

pub(crate) fn parse(bytes: &[u8]) -> Result<Contents> {
    if !bytes.starts_with(&elf::ELFMAG) {
        return invalid("this is not an ELF core file; make one with gcore, and unpack it if it is compressed");
    }
    let truncated = |_| Error::Invalid(format!("the core is truncated or damaged: it ends at byte {:#x}", bytes.len()));
    if bytes.get(4..6).is_some_and(|kind| kind != [elf::ELFCLASS64, elf::ELFDATA2LSB]) {
        return Err(Error::Unsupported("a 32-bit or big-endian process".to_owned()));
    }
    let header = FileHeader64::<LE>::parse(bytes).map_err(truncated)?;
    match (header.e_type(LE), header.e_machine(LE)) {
        (elf::ET_CORE, elf::EM_X86_64) => {}
        (elf::ET_CORE, elf::EM_AARCH64) => return Err(Error::Unsupported("aarch64".to_owned())),
        (elf::ET_CORE, machine) => return Err(Error::Unsupported(format!("ELF machine {machine}"))),
        _ => return invalid("this is a program or a library, not a core file"),
    }
    let mut contents = Contents::default();
    for segment in header.program_headers(LE, bytes).map_err(truncated)? {
        let (address, size) = (segment.p_vaddr(LE), segment.p_filesz(LE));
        if segment.p_type(LE) == elf::PT_LOAD && size > 0 {
            let addresses = address..address.saturating_add(size);
            contents.segments.push(Mapping { addresses, offset: segment.p_offset(LE) });
        } else if let Some(mut notes) = segment.notes(LE, bytes).map_err(truncated)? {
            while let Some(note) = notes.next().map_err(truncated)? {
                if note.name() == elf::ELF_NOTE_CORE {
                    contents.add_note(note.n_type(LE), note.desc());
                }
            }
        }
    }
    contents.segments.sort_by_key(|segment| segment.addresses.start);
    contents.files.sort_by_key(|(mapping, _)| mapping.addresses.start);
    Ok(contents)
}

impl Contents {
    /// A note that is cut short is passed over, and is missed by whatever needs it.
    fn add_note(&mut self, kind: u32, body: &[u8]) -> Option<()> {
        /// Where `user_regs_struct` has rax, rcx, rdx, rbx, rsp, rbp, rsi, rdi and r8 to r15.
        const ORDER: [usize; 16] = [10, 11, 12, 5, 19, 4, 13, 14, 9, 8, 7, 6, 3, 2, 1, 0];
        match kind {
            elf::NT_PRSTATUS => {
                let tid = u32::from_le_bytes(*body.get(32..)?.first_chunk()?);
                self.threads.push((tid, Registers::gather(body.get(112..)?, ORDER, 16)?));
            }
            elf::NT_FPREGSET => self.threads.last_mut()?.1.xmm = Registers::xmm_of(body),
            elf::NT_FILE => {
                let word = |index: usize| body.as_chunks().0.get(index).copied().map(u64::from_le_bytes);
                let (count, unit) = (word(0)? as u32 as usize, word(1)?);
                let paths = body.get(16 + 24 * count..)?.split(|&byte| byte == 0);
                for (index, path) in paths.take(count).enumerate() {
                    let [start, end, offset] = [2, 3, 4].map(|column| word(3 * index + column));
                    let mapping = Mapping { addresses: start?..end?, offset: offset?.checked_mul(unit)? };
                    let path = String::from_utf8_lossy(path);
                    self.files.push((mapping, path.trim_end_matches(" (deleted)").into()));
                }
            }
            _ => {}
        }
        Some(())
    }
}
