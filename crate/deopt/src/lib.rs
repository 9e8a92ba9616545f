//! Sumatra's deopt buffer, and the rebuild of interpreter frames from saved state.
//!
//! The rebuild sees only bytes: a [`Record`] or other [`SavedState`], the serialized debug information, and what
//! [`Classes`] and the [`Heap`] answer. One deopt goes like this:
//!
//! 1. [`Buffer::record`] decodes the record.
//! 2. [`Rebuilder::plan`] looks up its pc, decodes the scopes and gives each slot its type.
//! 3. The VM reserves [`Plan::heap_bytes`]. If that takes a collection, [`Plan::references`] are among its roots.
//! 4. [`Plan::rebuild`] reallocates objects, takes eliminated locks, and reads each Location into [`Frames`].
//!
//! Each step reports its [`Event`]s to an observer: `&mut ()` for none, or a `&mut Vec<Event>`.

mod buffer;
mod classes;
mod event;
mod frame_type;
mod frames;
mod heap;
pub mod layout;
mod plan;
mod planner;
mod reason;
mod rebuild;
mod saved;
pub mod stack;
mod value;

pub use buffer::{Buffer, BufferError, BufferErrorKind, Header, Record};
pub use bytecode::BasicType;
pub use classes::{ClassShape, ClassToken, Classes, FieldShape, ScopeKey, Variable};
pub use debuginfo::Observer;
pub use event::{Event, Fault, Problem, RecordField};
pub use frame_type::{FrameType, MethodSizes};
pub use frames::{Frame, Frames, Monitor, RebuiltObject, RebuiltSlot, Referent};
pub use heap::{Heap, SymbolicHeap};
pub use layout::SaveCounts;
pub use plan::{Plan, Rebuilder};
pub use reason::{Action, ActionAndReason, Reason};
pub use saved::{Access, Saved, SavedState, Unsaved};
pub use value::Value;
