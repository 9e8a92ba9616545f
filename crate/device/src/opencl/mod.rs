//! A real device, through OpenCL. The driver is loaded at run time, so a machine without one can run everything else.
//!
//! Work-items run concurrently and in any order. A dispatch cannot be paused or observed.

mod cache;
mod driver;
mod lanes;
mod launch;
mod mirror;
mod select;
mod translate;

use std::path::PathBuf;
use std::rc::Rc;
use std::time::Duration;

use crate::{Device, Error, LoadedKernel};
use driver::Driver;
use launch::Launch;
pub use mirror::Traffic;
pub use translate::translate;

/// An OpenCL device.
pub struct OpenCl {
    driver: Rc<Driver>,
    /// On a processor, a kernel that has run for this long is built again to use vector instructions. That takes
    /// about a second, so it waits until the kernel has shown that it matters.
    pub vectorise_after: Duration,
}

impl OpenCl {
    /// Opens the first GPU that can run Java exactly, or else a processor. `DEOPTSCOPE_OPENCL_DEVICE` can name another.
    ///
    /// Built programs are kept in `cache_dir`, which is made when it is needed.
    pub fn open(cache_dir: Option<PathBuf>) -> Result<OpenCl, Error> {
        Driver::open(cache_dir, false).map(OpenCl::new)
    }

    /// Like [`open`](OpenCl::open), but even a processor works on a copy of the memory, as a GPU does.
    pub fn open_with_own_memory(cache_dir: Option<PathBuf>) -> Result<OpenCl, Error> {
        Driver::open(cache_dir, true).map(OpenCl::new)
    }

    fn new(driver: Driver) -> OpenCl {
        OpenCl { driver: Rc::new(driver), vectorise_after: Duration::from_millis(30) }
    }

    /// How many programs were built from source, not found in the cache.
    pub fn compilations(&self) -> u32 {
        self.driver.compilations.get()
    }

    /// How much of the shared memory has been copied so far.
    pub fn traffic(&self) -> Traffic {
        self.driver.mirror.as_ref().map(|mirror| mirror.borrow().traffic).unwrap_or_default()
    }
}

impl Device for OpenCl {
    fn name(&self) -> String {
        format!("OpenCL on {}", self.driver.description.name)
    }

    fn smallest_useful_grid(&self) -> u32 {
        1 << 14
    }

    fn load(&mut self, kernel: &hsail::Kernel) -> Result<Box<dyn LoadedKernel>, Error> {
        kernel.validate()?;
        Ok(Box::new(Launch::new(self.driver.clone(), kernel, self.vectorise_after)?))
    }
}
