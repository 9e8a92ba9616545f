//! Runs HSAIL kernels over a block of memory that host and device share.
//!
//! A [`Device`] loads a kernel once. The host then [begins](LoadedKernel::begin) a dispatch and
//! [runs](LoadedKernel::run) it in slices. A device knows nothing of Java or of the deopt buffer: the buffer is filled
//! because the kernel's own instructions store into it.

mod element;
mod liveness;
mod memory;
#[cfg(feature = "opencl")]
pub mod opencl;
mod sim;

use hsail::{InstId, Kernel};

pub use memory::Memory;
pub use sim::{Observer, Simulator, Step, Store, WAVEFRONT_SIZE};

/// Something that runs kernels.
pub trait Device {
    /// The device's name, for people.
    fn name(&self) -> String;

    /// The grid size below which a dispatch's fixed cost outweighs its work.
    fn smallest_useful_grid(&self) -> u32;

    /// Checks `kernel` and makes it ready to dispatch.
    fn load(&mut self, kernel: &Kernel) -> Result<Box<dyn LoadedKernel>, Error>;
}

/// A kernel on a device, with at most one dispatch in progress.
pub trait LoadedKernel {
    /// Starts a dispatch, and drops any that is unfinished. Nothing runs yet.
    fn begin(&mut self, dispatch: &Dispatch);

    /// Runs the dispatch until it ends or `fuel` is spent, and takes what it used from `fuel`.
    ///
    /// The simulator charges one unit for each instruction of a wavefront, and pauses only at a backward branch or
    /// between wavefronts. It always makes progress, and does the same whether or not it is observed. Other devices
    /// finish in one call and ignore the observer.
    fn run(&mut self, memory: Memory, fuel: &mut u64, observer: Option<&mut dyn Observer>) -> Result<Progress, Error>;
}

/// What to run a kernel on.
#[derive(Copy, Clone, Debug, Default)]
pub struct Dispatch<'a> {
    /// The bits of each of the kernel's arguments; a 32-bit value is in the low half.
    pub kernargs: &'a [u64],
    /// The number of work-items.
    pub grid: u32,
    pub watchdog: Option<Watchdog>,
}

/// Keeps a work-item that waits for another from hanging the dispatch.
///
/// The device sets a flag that such loops poll. The host clears it after the dispatch.
#[derive(Copy, Clone, Debug, PartialEq, Eq)]
pub struct Watchdog {
    /// The address of the 32-bit word to set to 1.
    pub flag: u64,
    /// How many atomic instructions one wavefront may run first; on OpenCL, one work-item.
    pub patience: u32,
}

/// How a slice of a dispatch ended.
#[derive(Copy, Clone, Debug, PartialEq, Eq)]
pub enum Progress {
    Finished,
    /// Call [`LoadedKernel::run`] again. The host may change memory first.
    Paused {
        /// Work-items below this have ended.
        done: u32,
    },
}

/// Why a kernel cannot be loaded or run.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Invalid(#[from] hsail::Invalid),
    /// The dispatch is over, and memory holds the stores made before the fault.
    #[error("work-item {workitem} of the grid faults at HSAIL instruction {}: it cannot access address {address:#x}", at.0)]
    Fault { workitem: u32, at: InstId, address: u64 },
    /// The device is missing or has failed. The message says what to do.
    #[error("{0}")]
    Driver(String),
}
