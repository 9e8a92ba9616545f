//! HotSpot's debug information: what the interpreter's frames hold at each pc of compiled code.
//!
//! A [`Recorder`] turns [`Site`]s into a [`DebugInfo`], whose two byte tables are laid out as an nmethod's.
//! [`DebugInfo::site_at`] finds a pc's [`PcDesc`] and decodes its [`ScopeDesc`]s again, telling an [`Observer`] about
//! every byte that it reads. Nothing here assumes a machine: a [`RegisterSet`] is data.

mod decode;
mod dialect;
mod error;
mod info;
mod listing;
mod location;
mod observe;
mod pc_desc;
mod record;
mod registers;
mod scope;
pub mod stream;

pub use decode::{MAX_OBJECT_NESTING, MAX_SITE_ENTRIES};
pub use dialect::Dialect;
pub use error::{DecodeError, StreamFault};
pub use info::{DebugInfo, MethodIndex, MethodName, Oop, OopIndex};
pub use location::{Location, LocationType, Place};
pub use observe::{DecodeEvent, List, Meaning, Observer, Slot, ValueTag};
pub use pc_desc::{Pc, PcDesc, PcFlags};
pub use record::Recorder;
pub use registers::{Bank, Register, RegisterSet, SaveArea, SaveSlot};
pub use scope::{MonitorValue, ObjectBody, ObjectId, ObjectValue, ScopeDesc, ScopeValue, Site};
