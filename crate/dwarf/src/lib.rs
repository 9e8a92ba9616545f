//! DWARF for GPUs, where an address means nothing without its space.
//!
//! - [`Object::parse`] opens an amdgcn object, a cubin or one of our kernels, and its [`Reader`] lists [`Variable`]s.
//! - [`Reader::summary`] says how a variable is declared and where it lives; [`Reader::value`] reads it from a [`State`].
//! - [`expression`] decodes, assembles and evaluates expressions, and reports each step to an observer.
//! - [`write_kernel`] describes a compiled kernel.
//!
//! gimli parses and writes the containers. Its evaluator has no spaces, no vendor operations and only 16-bit register
//! numbers, so expressions are handled here.

mod error;
pub mod expression;
mod place;
mod read;
mod register;
mod space;
mod state;
mod state_file;
mod target;
mod write;

pub use error::{Error, Missing};
pub use place::{Piece, Place, Storage};
pub use read::{Declaration, Filter, Home, Object, Overrides, Pointer, Reader, Shown, Summary, Unit, Variable};
pub use register::Register;
pub use space::{Numbering, Space};
pub use state::{Block, Contents, State};
pub use state_file::parse_number;
pub use target::{Machine, Target};
pub use write::{Instruction, KernelSource, Position, Scope, Style, Tracked, write_kernel};
