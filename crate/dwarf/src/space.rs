//! Address spaces, and the numbers that each producer gives them.

use std::borrow::Cow;
use std::str::FromStr;

/// An address space, in OpenCL's words. NVIDIA's "shared" is `Local`, and its "local" is `Private`.
#[derive(Copy, Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Space {
    Global,
    Constant,
    /// An address that tells its own space, by the aperture that it lies in.
    Generic,
    /// AMD's global data share.
    Region,
    /// Shared by a work-group.
    Local,
    /// One lane's.
    Private,
    /// The private memory of a whole wave, with the lanes' words interleaved.
    PrivateWave,
    /// A kernel's arguments.
    Parameter,
    /// HSAIL's segment for registers that did not fit.
    Spill,
    Code,
    /// NVPTX's class for a variable that is not in memory.
    Register,
    /// A number to which the numbering gives no meaning.
    Unknown(u64),
}

const NAMES: [(Space, &str); 11] = [
    (Space::Global, "global"),
    (Space::Constant, "constant"),
    (Space::Generic, "generic"),
    (Space::Region, "region"),
    (Space::Local, "local"),
    (Space::Private, "private"),
    (Space::PrivateWave, "private_wave"),
    (Space::Parameter, "parameter"),
    (Space::Spill, "spill"),
    (Space::Code, "code"),
    (Space::Register, "register"),
];

impl Space {
    /// Its name in output and in state files.
    pub fn name(self) -> Cow<'static, str> {
        match self {
            Space::Unknown(number) => format!("space{number}").into(),
            _ => NAMES.iter().find(|(space, _)| *space == self).map_or("", |(_, name)| name).into(),
        }
    }
}

impl FromStr for Space {
    type Err = String;

    fn from_str(text: &str) -> Result<Space, String> {
        let named = NAMES.iter().chain(&[(Space::Local, "shared")]).find(|(_, name)| *name == text);
        let numbered = || text.strip_prefix("space")?.parse().ok().map(Space::Unknown);
        named.map(|&(space, _)| space).or_else(numbered).ok_or_else(|| {
            format!("{text:?} is not a space; the spaces are {}", NAMES.map(|(_, name)| name).join(", "))
        })
    }
}

/// What a producer means by the number of a space. The schemes collide, and no file names its own.
#[derive(Copy, Clone, Debug, PartialEq, Eq)]
pub enum Numbering {
    /// clang for amdgcn, up to version 19 at least.
    Clang19,
    /// AMD's documented `DW_ASPACE`, which clang 22 uses.
    Amdgpu,
    /// AMD's `DW_MSPACE`, by which its debugger library reads address classes.
    AmdgpuMemory,
    Nvptx,
    /// BRIG's segments, which our kernels use.
    Hsail,
    /// A processor's: every number stands for the one memory.
    Flat,
}

impl Numbering {
    pub const ALL: [Numbering; 6] =
        [Self::Clang19, Self::Amdgpu, Self::AmdgpuMemory, Self::Nvptx, Self::Hsail, Self::Flat];

    /// Its name in options and output.
    pub fn name(self) -> &'static str {
        ["clang19", "amdgpu", "amdgpu-mspace", "nvptx", "hsail", "flat"][self as usize]
    }

    /// Each number that has a meaning.
    pub fn table(self) -> &'static [(u64, Space)] {
        use Space::*;
        match self {
            Self::Clang19 => &[(0, Global), (1, Private), (2, Local)],
            Self::Amdgpu => &[(0, Global), (1, Generic), (2, Region), (3, Local), (5, Private), (6, PrivateWave)],
            Self::AmdgpuMemory => {
                &[(0, Generic), (1, Global), (2, Constant), (3, Local), (4, Private), (0x8000, Region)]
            }
            Self::Nvptx => &[
                (0, Generic),
                (1, Code),
                (2, Register),
                (3, Register),
                (4, Constant),
                (5, Global),
                (6, Private),
                (7, Parameter),
                (8, Local),
                (12, Generic),
            ],
            Self::Hsail => &[
                (0, Generic),
                (1, Generic),
                (2, Global),
                (3, Constant),
                (4, Parameter),
                (5, Local),
                (6, Private),
                (7, Spill),
            ],
            Self::Flat => &[],
        }
    }

    /// The space with this number.
    pub fn space(self, number: u64) -> Space {
        let otherwise = if self == Self::Flat { Space::Global } else { Space::Unknown(number) };
        self.table().iter().find(|(known, _)| *known == number).map_or(otherwise, |&(_, space)| space)
    }

    /// The number of `space`, if it has one.
    pub fn number(self, space: Space) -> Option<u64> {
        self.table().iter().rev().find(|(_, known)| *known == space).map(|&(number, _)| number)
    }
}

impl FromStr for Numbering {
    type Err = String;

    fn from_str(text: &str) -> Result<Numbering, String> {
        let names = || Self::ALL.map(Self::name).join(", ");
        Self::ALL.into_iter().find(|it| it.name() == text).ok_or_else(|| format!("the numberings are {}", names()))
    }
}
