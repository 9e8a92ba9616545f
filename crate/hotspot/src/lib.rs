//! A real JVM's core file as saved state: Linux on x86-64, JDK 17, 21 and 25.
//!
//! A [`Core`] is an address space. A [`Jvm`] finds HotSpot's own description of its data structures in it, so that no
//! offset is fixed here and no JDK has to run. [`Jvm::walk`] gives a thread's physical [`Frame`]s, and
//! [`Jvm::java_frames`] the Java frames in each; a compiled one goes through the same decoder and rebuild as a GPU's
//! record. Every pointer in a core is untrusted: a bad one is an [`Error`], and spoils only what depends on it.

mod code_cache;
mod compiled;
mod describe;
mod elf;
mod error;
mod export;
mod java_frame;
mod jvm;
mod memory;
mod methods;
mod objects;
mod rewritten;
mod running;
mod structs;
mod threads;
mod walk;

pub use error::{Error, Result};
pub use java_frame::{FrameKind, JavaFrame, Lock};
pub use jvm::Jvm;
pub use memory::Core;
pub use threads::JavaThread;
pub use walk::{Frame, Stack};
