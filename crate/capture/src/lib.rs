//! Saved state as files, so that it can be decoded with no program running.
//!
//! A [`Capture`] is one dispatch: its buffer, its [`DebugFile`], and optionally the heap, the code and the classes.
//! [`nmethods`] reads dumps of a real JVM's debug information. An [`Inspector`] turns rebuilt values into trees for
//! people and for JSON. This crate opens no files: callers pass names and bytes.

mod banks;
mod debug_file;
mod declarations;
mod folder;
mod heap;
pub mod hex_dump;
mod inspect;
mod json;
pub mod nmethods;
mod report;
mod shown;
mod sites;
mod tables;

pub use debug_file::{DebugFile, Workitems};
pub use declarations::{Declarations, Program};
pub use folder::{Capture, CaptureError};
pub use heap::{CaptureHeap, HeapClass, HeapLayout, ObjectFormat, Objects, Segment};
pub use inspect::{Inspector, Limits};
pub use report::{ReportFrame, SiteGroup, group_by_site, slot_name};
pub use shown::{Identity, Members, Shown, as_map};
