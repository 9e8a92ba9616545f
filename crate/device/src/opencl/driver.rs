//! The connection to a device, and the building of programs for it.

use std::cell::{Cell, RefCell};
use std::path::PathBuf;

use opencl3::command_queue::CommandQueue;
use opencl3::context::Context;
use opencl3::error_codes::ClError;
use opencl3::program::Program;

use super::cache::Cache;
use super::mirror::{Mirror, PAGE_SHIFT};
use super::select::{self, Description};
use crate::Error;

/// What a device's kernels share.
pub struct Driver {
    pub description: Description,
    pub context: Context,
    pub queue: CommandQueue,
    /// `None` if kernels work on the host's memory in place, as they do on a processor.
    pub mirror: Option<RefCell<Mirror>>,
    pub compilations: Cell<u32>,
    cache: Option<Cache>,
    options: String,
}

pub fn failed(action: &'static str) -> impl Fn(ClError) -> Error {
    move |error| Error::Driver(format!("the OpenCL driver failed to {action}: {error}"))
}

impl Driver {
    pub fn open(cache_dir: Option<PathBuf>, own_memory: bool) -> Result<Driver, Error> {
        let (device, description) = select::find(&std::env::var(select::DEVICE_VARIABLE).unwrap_or_default())?;
        let context = Context::from_device(&device).map_err(failed("open its device"))?;
        let queue = CommandQueue::create_default(&context, 0).map_err(failed("make a command queue"))?;
        let mirror = (own_memory || !description.is_processor).then(RefCell::default);
        let mut options = "-w -cl-std=CL1.2".to_owned();
        if description.divides_floats_exactly {
            options += " -cl-fp32-correctly-rounded-divide-sqrt -DEXACT_FLOAT_DIVISION";
        }
        if mirror.is_some() {
            options += &format!(" -DPAGE_SHIFT={PAGE_SHIFT}");
        }
        let cache = cache_dir.map(|folder| Cache { folder });
        Ok(Driver { description, context, queue, mirror, compilations: Cell::new(0), cache, options })
    }

    fn key(&self, source: &str) -> String {
        [&self.description.name, &self.description.driver, &self.options, source].join("\0")
    }

    /// The program, if an earlier run has built it.
    pub fn cached(&self, source: &str) -> Option<Program> {
        let binary = self.cache.as_ref()?.get(&self.key(source))?;
        Program::create_and_build_from_binary(&self.context, &[&binary], &self.options).ok()
    }

    pub fn build(&self, source: &str) -> Result<Program, Error> {
        if let Some(program) = self.cached(source) {
            return Ok(program);
        }
        self.compilations.update(|count| count + 1);
        let program = Program::create_and_build_from_source(&self.context, source, &self.options)
            .map_err(|log| Error::Driver(format!("the OpenCL driver failed to build a kernel: {log}")))?;
        if let Some(cache) = &self.cache
            && let Ok([binary]) = program.get_binaries().as_deref()
        {
            // A cache that cannot be written only costs the next run its time.
            let _ = cache.put(&self.key(source), binary);
        }
        Ok(program)
    }
}
