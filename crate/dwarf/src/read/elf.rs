//! The ELF container: its machine, and its debug sections with their relocations applied.
//!
//! The `object` crate knows neither GPU's relocations. Left unapplied, they can make every name read as the first
//! string of the file.

use std::borrow::Cow;

use object::{FileFlags, Object as _, ObjectKind, ObjectSection, ObjectSymbol};
use object::{RelocationFlags, RelocationKind, RelocationTarget, SectionKind, elf};

use crate::{Error, Machine, Target};

/// An opened ELF file.
pub struct Object<'a> {
    pub(super) sections: gimli::DwarfSections<Cow<'a, [u8]>>,
    pub(super) debug_frame: Cow<'a, [u8]>,
    /// A cubin's map from PTX registers to hardware.
    pub(super) register_map: &'a [u8],
    /// What the container says of the machine; each unit adds its producer's habits.
    pub(super) target: Target,
    /// Each section of code, and the address that it was given. Where a file has them all at 0, they follow each other.
    pub code: Vec<(String, u64)>,
}

impl<'a> Object<'a> {
    /// Opens a relocatable or linked little-endian ELF file.
    pub fn parse(bytes: &'a [u8]) -> Result<Object<'a>, Error> {
        if [&b"__CLANG_OFFLOAD_BUNDLE__"[..], b"CCOB", b"\x50\xed\x55\xba"].iter().any(|magic| bytes.starts_with(magic))
        {
            return Err(Error::Bundle);
        }
        if !bytes.starts_with(b"\x7fELF") {
            return Err(Error::NotElf);
        }
        let file = object::File::parse(bytes)?;
        if !file.is_little_endian() {
            return Err(Error::Elf("it is big-endian, as no GPU's is".to_owned()));
        }
        // The same place in 32-bit and 64-bit headers.
        let machine = match u16::from_le_bytes([bytes[18], bytes[19]]) {
            number if number == elf::EM_AMDGPU.0 => Machine::Amdgpu,
            number if number == elf::EM_CUDA.0 => Machine::Nvptx,
            Machine::ELF_HSAIL => Machine::Hsail,
            _ => Machine::Other,
        };
        let linker = Linker { bases: section_bases(&file, machine), file, machine };
        let code = linker.file.sections().filter(|section| section.kind() == SectionKind::Text && section.size() > 0);
        let place = |section: object::Section| {
            (
                super::text(section.name_bytes().unwrap_or_default()).into(),
                section.address().wrapping_add(linker.bases[section.index().0]),
            )
        };
        let data = |name| linker.file.section_by_name(name).and_then(|section| section.data().ok()).unwrap_or_default();
        let mut target = Target::of(machine);
        if let (Machine::Amdgpu, FileFlags::Elf { e_flags, .. }) = (machine, linker.file.flags()) {
            (target.wave_size, target.frame_is_per_wave) = amdgpu_traits(e_flags.0 as u8, data(".note"));
        }
        Ok(Object {
            sections: gimli::DwarfSections::load(|id| linker.section(id.name()))?,
            debug_frame: if machine == Machine::Nvptx { linker.section(".debug_frame")? } else { Cow::default() },
            register_map: data(".nv_debug_info_reg_sass"),
            code: code.map(place).collect(),
            target,
        })
    }
}

/// The wave size, and whether frame pointers count for the whole wave, from `EF_AMDGPU_MACH` and the metadata note.
fn amdgpu_traits(processor: u8, note: &[u8]) -> (u32, bool) {
    const KEY: &[u8] = b".wavefront_size";
    let is_gfx6_to_gfx90c = matches!(processor, 0x20..=0x32 | 0x3a..=0x3c | 0x3f | 0x51);
    let is_gfx10 = matches!(processor, 0x33..=0x39 | 0x3d | 0x3e | 0x42 | 0x45 | 0x52 | 0x53);
    let is_gfx94x = matches!(processor, 0x40 | 0x4b | 0x4c | 0x4f | 0x5f);
    // The note is MessagePack, in which a small number is its own byte.
    let noted = note.windows(KEY.len() + 1).find_map(|window| window.strip_prefix(KEY)?.first().copied());
    let usual = if is_gfx6_to_gfx90c || is_gfx94x { 64 } else { 32 };
    (noted.filter(|size| matches!(size, 32 | 64)).unwrap_or(usual).into(), is_gfx6_to_gfx90c || is_gfx10)
}

/// What to add to each section's addresses so that no two overlap, code first.
///
/// A cubin's data sections are in spaces of their own, and stay at 0.
fn section_bases(file: &object::File, machine: Machine) -> Vec<u64> {
    let mut bases = vec![0; file.sections().count() + 1];
    let is_code: fn(SectionKind) -> bool = |kind| kind == SectionKind::Text;
    let is_data = |kind| {
        use SectionKind::*;
        matches!(kind, Data | ReadOnlyData | ReadOnlyDataWithRel | UninitializedData)
    };
    let passes = match (machine, file.kind()) {
        (Machine::Nvptx, _) => &[is_code][..],
        (_, ObjectKind::Relocatable) => &[is_code, is_data],
        _ => &[],
    };
    let mut next = 0u64;
    for section in passes.iter().flat_map(|wanted| file.sections().filter(|section| wanted(section.kind()))) {
        let base = next.checked_next_multiple_of(section.align()).unwrap_or(next);
        (bases[section.index().0], next) = (base, base.wrapping_add(section.size()));
    }
    bases
}

struct Linker<'a> {
    file: object::File<'a>,
    machine: Machine,
    bases: Vec<u64>,
}

impl<'a> Linker<'a> {
    fn section(&self, name: &'static str) -> Result<Cow<'a, [u8]>, Error> {
        let Some(section) = self.file.section_by_name(name) else { return Ok(Cow::default()) };
        if section.compressed_file_range()?.format != object::CompressionFormat::None {
            return Err(Error::Compressed(name));
        }
        let mut data = Cow::Borrowed(section.data()?);
        if self.machine != Machine::Nvptx && self.file.kind() != ObjectKind::Relocatable {
            return Ok(data);
        }
        for (offset, relocation) in section.relocations() {
            let Some(size) = self.size_of(&relocation) else { continue };
            let outside =
                || Error::Dwarf { section: name, offset, problem: "a relocation is outside the section".into() };
            let field = usize::try_from(offset).ok().and_then(|at| data.to_mut().get_mut(at..)?.get_mut(..size));
            let (field, mut in_place) = (field.ok_or_else(outside)?, [0; 8]);
            if relocation.has_implicit_addend() {
                in_place[..size].copy_from_slice(field);
            }
            let addend = u64::from_le_bytes(in_place).wrapping_add_signed(relocation.addend());
            field.copy_from_slice(&self.address_of(relocation.target())?.wrapping_add(addend).to_le_bytes()[..size]);
        }
        Ok(data)
    }

    /// The bytes that an absolute relocation writes.
    fn size_of(&self, relocation: &object::Relocation) -> Option<usize> {
        let RelocationFlags::Elf { r_type } = relocation.flags() else { return None };
        match (self.machine, r_type.0) {
            (Machine::Amdgpu, 3) | (Machine::Nvptx, 2 | 4) => Some(8),
            (Machine::Amdgpu, 1 | 6) | (Machine::Nvptx, 1 | 3) => Some(4),
            _ => (relocation.kind() == RelocationKind::Absolute).then(|| usize::from(relocation.size() / 8).min(8)),
        }
    }

    fn address_of(&self, target: RelocationTarget) -> Result<u64, Error> {
        let RelocationTarget::Symbol(index) = target else { return Ok(0) };
        let symbol = self.file.symbol_by_index(index)?;
        let base = symbol.section_index().and_then(|section| self.bases.get(section.0));
        Ok(symbol.address().wrapping_add(base.copied().unwrap_or(0)))
    }
}
