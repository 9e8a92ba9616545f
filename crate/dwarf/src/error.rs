//! What is wrong with a file, and why a value cannot be had.

/// Input that cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("this is not an ELF object; give an amdgcn .o or .hsaco, a cubin, or a capture's kernel.elf")]
    NotElf,
    #[error("this is a bundle of objects; take the GPU's out with clang-offload-bundler or cuobjdump -xelf")]
    Bundle,
    #[error("the ELF object is cut short or damaged: {0}")]
    Elf(String),
    #[error("the object has no DWARF; compile it with -g (nvcc: -G)")]
    NoDwarf,
    #[error("{0} is compressed; run llvm-objcopy --decompress-debug-sections first")]
    Compressed(&'static str),
    #[error("{section}, byte {offset:#x}: {problem}")]
    Dwarf { section: &'static str, offset: u64, problem: String },
    /// A state file or a typed expression. The message names the place.
    #[error("{0}")]
    Text(String),
    #[error("cannot describe the kernel: {0}")]
    Write(String),
}

impl From<object::read::Error> for Error {
    fn from(error: object::read::Error) -> Error {
        Error::Elf(error.to_string())
    }
}

/// Why a variable, or a part of one, has no value.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Missing {
    #[error("no location: the compiler did not keep it")]
    NoLocation,
    #[error("outside its range: it has no location at pc {0:#x}")]
    OutsideRange(u64),
    #[error("optimized out")]
    OptimizedOut,
    #[error("address not recorded: the file does not say where it is; give it under \"addresses\" in the state")]
    AddressNotRecorded,
    /// The phrase names what to supply, such as `VGPR0` or `local memory at 0x40`.
    #[error("state not supplied: {0}")]
    NotSupplied(String),
    #[error("cannot be evaluated: {0}")]
    Invalid(String),
}

impl Missing {
    pub(crate) fn invalid(problem: impl ToString) -> Missing {
        Missing::Invalid(problem.to_string())
    }
}

impl From<gimli::Error> for Missing {
    fn from(error: gimli::Error) -> Missing {
        Missing::invalid(error)
    }
}
