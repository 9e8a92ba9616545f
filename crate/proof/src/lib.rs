//! Shows that deopts are right, with the interpreter as the oracle.
//!
//! [`check`] makes a work-item fail each guard that it passes, one at a time, and requires the interpreter to pass
//! through exactly the state that was rebuilt: frames, locks, new objects and heap. It shares no logic with the
//! compiler. [`random`] makes programs for it, and [`shrink`] cuts a failing one down.

mod checker;
mod heap;
pub mod random;
mod shrink;
mod state;
mod tally;
mod whole;

pub use checker::{Settings, check};
pub use shrink::shrink;
pub use state::{Difference, Place};
pub use tally::Tally;
pub use whole::{Checked, check_whole};

/// Why a program did not pass.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// The interpreter never has the state in which a work-item left the device.
    #[error("{kernel}, work-item {workitem}, after {passed} guards, at {position}: {difference}")]
    Mismatch {
        kernel: String,
        workitem: i32,
        /// How many guards it had passed.
        passed: u32,
        /// Its frames, outermost first, as `method @ bci`.
        position: String,
        /// How it differs from the closest state that the interpreter has there.
        difference: Difference,
    },
    /// The whole program prints something else when its kernels run on the device.
    #[error("with {options}, line {line} of the output is {actual:?}, but the interpreter prints {expected:?}")]
    Output { options: String, line: usize, actual: String, expected: String },
    #[error(transparent)]
    Run(Box<engine::RunError>),
    #[error("{0} does not end")]
    Endless(&'static str),
}

impl<E: Into<engine::RunError>> From<E> for Failure {
    fn from(error: E) -> Self {
        Self::Run(Box::new(error.into()))
    }
}
