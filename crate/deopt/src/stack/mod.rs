//! Frames as HotSpot's interpreter keeps them in memory, and `frame::describe`.
//!
//! [`StackImage::lay_out`] does what HotSpot's unpacking does: it sizes an [`UnrollBlock`] and fills in the frames'
//! words. [`Links::read`] finds a frame in real memory instead. Either way the frame labels its words in a
//! [`Description`], which prints them and checks that none has two owners.

mod arch;
mod describe;
mod image;
mod interpreted;
mod trace;
mod unroll;

pub use arch::Arch;
pub use describe::{Description, Line, Overlap, Word};
pub use image::StackImage;
pub use interpreted::{InterpretedFrame, Links, MethodAt};
pub use trace::trace_method_handle;
pub use unroll::{Activation, Caller, UnrollBlock};

/// Bytes in a stack word.
const WORD: u64 = 8;

/// The address `words` above `address`. Addresses from a dump can be anything, so it wraps.
fn offset(address: u64, words: i64) -> u64 {
    address.wrapping_add_signed(words.wrapping_mul(WORD as i64))
}
