//! A real device, through OpenCL. The driver is loaded at run time, so a machine without one can run everything else.
//!
//! Work-items run concurrently and in any order. A dispatch cannot be paused or observed.

mod cache;
mod launch;
mod mirror;
mod select;
mod translate;

use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;

use opencl3::command_queue::CommandQueue;
use opencl3::context::Context;
use opencl3::error_codes::ClError;
use opencl3::program::Program;

use crate::{Device, Error, LoadedKernel};
use cache::Cache;
use launch::Launch;
pub use mirror::Traffic;
use mirror::{Mirror, PAGE_SHIFT};
use select::Description;
pub use translate::translate;

/// An OpenCL device.
pub struct OpenCl {
    driver: Rc<Driver>,
    description: Description,
    cache: Option<Cache>,
    compilations: u32,
}

/// What a device's kernels share.
struct Driver {
    context: Context,
    queue: CommandQueue,
    /// `None` if kernels work on the host's memory in place.
    mirror: Option<RefCell<Mirror>>,
}

fn failed(action: &'static str) -> impl Fn(ClError) -> Error {
    move |error| Error::Driver(format!("the OpenCL driver failed to {action}: {error}"))
}

impl OpenCl {
    /// Opens the first GPU that can run Java exactly, or else a processor. `DEOPTSCOPE_OPENCL_DEVICE` can name another.
    ///
    /// Built programs are kept in `cache_dir`, which is made when it is needed.
    pub fn open(cache_dir: Option<PathBuf>) -> Result<OpenCl, Error> {
        OpenCl::connect(cache_dir, false)
    }

    /// Like [`open`](OpenCl::open), but even a processor works on a copy of the memory, as a GPU does.
    pub fn open_with_own_memory(cache_dir: Option<PathBuf>) -> Result<OpenCl, Error> {
        OpenCl::connect(cache_dir, true)
    }

    fn connect(cache_dir: Option<PathBuf>, own_memory: bool) -> Result<OpenCl, Error> {
        let (device, description) = select::find(&std::env::var(select::DEVICE_VARIABLE).unwrap_or_default())?;
        let context = Context::from_device(&device).map_err(failed("open its device"))?;
        let queue = CommandQueue::create_default(&context, 0).map_err(failed("make a command queue"))?;
        let mirror = (own_memory || !description.is_processor).then(RefCell::default);
        let cache = cache_dir.map(|folder| Cache { folder });
        Ok(OpenCl { driver: Rc::new(Driver { context, queue, mirror }), description, cache, compilations: 0 })
    }

    /// How many programs were built from source, not found in the cache.
    pub fn compilations(&self) -> u32 {
        self.compilations
    }

    /// How much of the shared memory has been copied so far.
    pub fn traffic(&self) -> Traffic {
        self.driver.mirror.as_ref().map(|mirror| mirror.borrow().traffic).unwrap_or_default()
    }

    fn build_options(&self) -> String {
        let mut options = "-w -cl-std=CL1.2".to_owned();
        if self.description.divides_floats_exactly {
            options += " -cl-fp32-correctly-rounded-divide-sqrt -DEXACT_FLOAT_DIVISION";
        }
        if self.driver.mirror.is_some() {
            options += &format!(" -DPAGE_SHIFT={PAGE_SHIFT}");
        }
        options
    }

    fn build(&mut self, source: &str) -> Result<Program, Error> {
        let (context, options) = (&self.driver.context, self.build_options());
        let key = [&self.description.name, &self.description.driver, &options, source].join("\0");
        if let Some(binary) = self.cache.as_ref().and_then(|cache| cache.get(&key))
            && let Ok(program) = Program::create_and_build_from_binary(context, &[&binary], &options)
        {
            return Ok(program);
        }
        self.compilations += 1;
        let program = Program::create_and_build_from_source(context, source, &options)
            .map_err(|log| Error::Driver(format!("the OpenCL driver failed to build a kernel: {log}")))?;
        if let Some(cache) = &self.cache
            && let Ok([binary]) = program.get_binaries().as_deref()
        {
            // A cache that cannot be written only costs the next run its time.
            let _ = cache.put(&key, binary);
        }
        Ok(program)
    }
}

impl Device for OpenCl {
    fn name(&self) -> String {
        format!("OpenCL on {}", self.description.name)
    }

    fn smallest_useful_grid(&self) -> u32 {
        1 << 14
    }

    fn load(&mut self, kernel: &hsail::Kernel) -> Result<Box<dyn LoadedKernel>, Error> {
        kernel.validate()?;
        let program = self.build(&translate(kernel))?;
        let launch = opencl3::kernel::Kernel::create(&program, "run")
            .and_then(|entry| Launch::new(self.driver.clone(), entry, kernel.kernargs.len()));
        Ok(Box::new(launch.map_err(failed("load a kernel"))?))
    }
}
