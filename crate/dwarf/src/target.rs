//! All that must be known about a machine and a compiler to give an expression its meaning.

use std::borrow::Cow;

use crate::{Numbering, Space};

/// The kind of processor that an object is for.
#[derive(Copy, Clone, Debug, PartialEq, Eq)]
pub enum Machine {
    Amdgpu,
    Nvptx,
    Hsail,
    /// Anything with one address space.
    Other,
}

impl Machine {
    /// The ELF machine number that HSAILasm gives its debug information.
    pub(crate) const ELF_HSAIL: u16 = 0xaf5a;

    pub fn name(self) -> &'static str {
        ["amdgcn", "nvptx", "hsail", "other"][self as usize]
    }
}

/// A machine, and the habits of the compiler that described code for it.
#[derive(Copy, Clone, Debug, PartialEq, Eq)]
pub struct Target {
    pub machine: Machine,
    pub numbering: Numbering,
    /// `litN, swap, xderef` only names a space, as clang means it. Otherwise it loads, as the standard says.
    pub xderef_is_tag: bool,
    /// The source is CUDA or HIP, which call local memory "shared".
    pub is_cuda: bool,
    pub wave_size: u32,
    /// The stack and frame pointers count bytes for the whole wave.
    pub frame_is_per_wave: bool,
    /// Bytes in an address of the default space, and in an untyped stack entry.
    pub address_size: u8,
    /// Bytes in an offset into another DWARF section.
    pub offset_size: u8,
}

impl Target {
    /// A machine as its documentation describes it, with no compiler's habits.
    pub fn of(machine: Machine) -> Target {
        let numbering = [Numbering::Amdgpu, Numbering::Nvptx, Numbering::Hsail, Numbering::Flat][machine as usize];
        Target {
            machine,
            numbering,
            xderef_is_tag: false,
            is_cuda: false,
            wave_size: if machine == Machine::Nvptx { 32 } else { 64 },
            frame_is_per_wave: false,
            address_size: 8,
            offset_size: 4,
        }
    }

    /// Bytes in a pointer into `space`. Pointer types do not say.
    pub fn pointer_size(&self, space: Space) -> u8 {
        use Space::*;
        match (self.machine, space) {
            (Machine::Amdgpu | Machine::Hsail, Local | Region | Private | PrivateWave | Spill) => 4,
            _ => self.address_size,
        }
    }

    /// The null pointer of `space`. On amdgcn, 0 is an ordinary address in the 32-bit spaces.
    pub fn null(&self, space: Space) -> u64 {
        if self.machine == Machine::Amdgpu && self.pointer_size(space) == 4 { u32::MAX.into() } else { 0 }
    }

    /// Where a pointer type with this address class points.
    pub fn pointee_space(&self, class: Option<u64>) -> Space {
        match class {
            Some(class) => self.numbering.space(class),
            None if self.numbering == Numbering::Clang19 && self.is_cuda => Space::Generic,
            None => self.numbering.space(0),
        }
    }

    /// The space of stack frames.
    pub(crate) fn frame_space(&self) -> Space {
        if self.numbering == Numbering::Flat { Space::Global } else { Space::Private }
    }

    /// The numbering's name, and what each number means.
    pub fn describe_numbering(&self) -> String {
        let spaces: Vec<_> = self
            .numbering
            .table()
            .iter()
            .map(|&(number, space)| format!("{number} {}", self.space_name(space)))
            .collect();
        format!(
            "{} ({})",
            self.numbering.name(),
            if spaces.is_empty() { "one space".to_owned() } else { spaces.join(", ") }
        )
    }

    /// A space as the source language calls it.
    pub fn space_name(&self, space: Space) -> Cow<'static, str> {
        if self.is_cuda && space == Space::Local { "shared".into() } else { space.name() }
    }
}
