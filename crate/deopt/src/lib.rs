//! Sumatra's deopt buffer, and the rebuild of interpreter frames from saved state.

pub mod layout;
mod reason;

pub use layout::SaveCounts;
pub use reason::{Action, ActionAndReason, Reason};
