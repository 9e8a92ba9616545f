//! DWARF expressions: the standard's operations, AMD's, and the habits of clang and ptxas.
//!
//! As in AMD's extensions, the stack holds places as well as numbers, and a place in memory carries its space.

mod describe;
mod habits;
mod machine;
mod narrate;
mod number;
mod op;
mod text;

pub(crate) use describe::describe;
pub(crate) use habits::{meaning, storage_number};
pub use machine::{Context, Entry, Evaluation, Step, evaluate};
pub use number::{Number, NumberType};
pub(crate) use op::{FORM_ASPACE_ADDRESS_SUB_OPCODE, LLVM_USER};
pub use text::{assemble, disassemble, operations};
