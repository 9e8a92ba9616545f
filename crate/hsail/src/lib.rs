//! The subset of HSAIL 1.0 that a Java compiler needs, as plain data, and its text.
//!
//! Build a [`Kernel`] with [`Kernel::push`] and labels, [check](Kernel::validate) it, and take its [`Text`]. The text
//! is what `HSAILasm` assembles, and it defines a deopt's pc: the byte offset of an instruction in it.

mod inst;
mod kernel;
mod operand;
mod text;
mod validate;

pub use inst::{AtomicOp, BinaryOp, Condition, Inst, UnaryOp};
pub use kernel::{InstId, Kernarg, KernargId, Kernel, Label};
pub use operand::{Address, Operand, Reg, RegClass, Type};
pub use text::{Position, Text};
pub use validate::{Invalid, InvalidKind};
