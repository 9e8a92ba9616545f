//! The story of one deopt, told the same way to the page and to the command line.
//!
//! A [`Session`] runs a project once for its overview. To follow a work-item it runs the project again, which gives the
//! same bytes, and watches the simulator, the decoder, the rebuild and the interpreter. What it has seen becomes a
//! [`Story`]: steps with one sentence each, and the rows that they fill.

mod code;
mod dwarf;
mod execution;
mod fates;
mod inlining;
mod lesson;
mod objects;
mod observed;
mod position;
mod script;
mod session;
mod setup;
mod stack;
mod stored;
mod story;
mod tell;
mod text;
mod trace;
pub mod view;
mod watch;
mod words;

pub use session::Session;
pub use story::Story;
pub use text::{Format, Outline, PhaseOutline, StepOutline};

/// How many of a launch's deopts are offered by name. Any other can still be asked for.
const LISTED_DEOPTS: usize = 200;

/// Why there is nothing to show, in words for the user.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Error(pub String);

impl Error {
    fn of(cause: impl ToString) -> Error {
        Error(cause.to_string())
    }
}
