//! One dispatch of a built kernel.

use std::ops::Range;
use std::ptr;
use std::rc::Rc;
use std::time::{Duration, Instant};

use hsail::InstId;
use opencl3::kernel::Kernel;
use opencl3::memory::{
    Buffer, CL_MAP_READ, CL_MEM_COPY_HOST_PTR, CL_MEM_READ_ONLY, CL_MEM_READ_WRITE, CL_MEM_USE_HOST_PTR, ClMem,
};
use opencl3::program::Program;
use opencl3::types::{CL_NON_BLOCKING, cl_mem};

use super::driver::{Driver, failed};
use super::mirror::{Mirror, PAGE_SIZE};
use super::{lanes, translate};
use crate::memory::from_bytes;
use crate::{Dispatch, Error, LoadedKernel, Memory, Observer, Progress, Watchdog};

/// Bytes of the status buffer before its marks of written pages; the prelude names the words.
const FAULT_SIZE: usize = 32;
const FIRST_SLICE: u32 = 256;

pub struct Launch {
    driver: Rc<Driver>,
    entry: Entry,
    /// The source for vector instructions, until it has been built.
    vector_source: Option<String>,
    /// How much longer the kernel runs before that is worth it.
    time_to_vectorise: Duration,
    /// Until then a grid runs in growing slices, so that one long dispatch gains too. This is the next one's size.
    slice: u32,
    kernargs: Vec<u64>,
    grid: u32,
    watchdog: Option<Watchdog>,
}

/// Some of a grid's work-items.
struct Slice {
    /// What the kernel reads as `launch`.
    words: Vec<u64>,
    size: usize,
}

/// A built kernel.
struct Entry {
    kernel: Kernel,
    /// How many of the grid's work-items each of OpenCL's stands for.
    lanes: usize,
    group_size: usize,
}

impl Entry {
    fn new(driver: &Driver, program: &Program, lanes: usize) -> Result<Entry, Error> {
        /// The grid's work-items in a group: a few wavefronts or warps.
        const GROUP_SIZE: usize = 128;
        let kernel = Kernel::create(program, "run").map_err(failed("load a kernel"))?;
        let largest = kernel.get_work_group_size(driver.context.default_device()).map_err(failed("load a kernel"))?;
        Ok(Entry { kernel, lanes, group_size: largest.min(GROUP_SIZE / lanes) })
    }
}

impl LoadedKernel for Launch {
    fn begin(&mut self, dispatch: &Dispatch) {
        // The kernel reads its arguments unchecked. This panics unless the dispatch gives each a value.
        self.kernargs.copy_from_slice(dispatch.kernargs);
        (self.grid, self.watchdog) = (dispatch.grid, dispatch.watchdog);
    }

    fn run(&mut self, memory: Memory, _: &mut u64, _: Option<&mut dyn Observer>) -> Result<Progress, Error> {
        let (grid, mut done) = (std::mem::take(&mut self.grid), 0u32);
        while done < grid {
            if let Some(source) = self.vector_source.take_if(|_| self.time_to_vectorise.is_zero()) {
                self.entry = Entry::new(&self.driver, &self.driver.build(&source)?, lanes::LANES)?;
            }
            let size = if self.vector_source.is_some() { self.slice } else { grid };
            let (ids, start) = (done..grid.min(done.saturating_add(size)), Instant::now());
            done = ids.end;
            self.run_slice(Memory { base: memory.base, bytes: memory.bytes }, ids)?;
            // The first slice includes the driver's own compiling, and says nothing about the kernel.
            if self.slice > FIRST_SLICE {
                self.time_to_vectorise = self.time_to_vectorise.saturating_sub(start.elapsed());
            }
            self.slice = self.slice.saturating_mul(4);
        }
        Ok(Progress::Finished)
    }
}

impl Launch {
    pub fn new(driver: Rc<Driver>, kernel: &hsail::Kernel, time_to_vectorise: Duration) -> Result<Launch, Error> {
        let may_vectorise = driver.mirror.is_none() && driver.description.is_pocl;
        let mut vector_source = may_vectorise.then(|| lanes::translate(kernel)).flatten();
        let vectorised = match &vector_source {
            Some(source) if time_to_vectorise.is_zero() => Some(driver.build(source)?),
            source => source.as_ref().and_then(|source| driver.cached(source)),
        };
        vector_source.take_if(|_| vectorised.is_some());
        let entry = match vectorised {
            Some(program) => Entry::new(&driver, &program, lanes::LANES),
            None => Entry::new(&driver, &driver.build(&translate(kernel))?, 1),
        }?;
        let kernargs = vec![0; kernel.kernargs.len()];
        Ok(Launch {
            driver,
            entry,
            vector_source,
            time_to_vectorise,
            slice: FIRST_SLICE,
            kernargs,
            grid: 0,
            watchdog: None,
        })
    }

    fn run_slice(&self, memory: Memory, ids: Range<u32>) -> Result<(), Error> {
        let (flag, patience) = self.watchdog.map_or((0, u64::MAX), |it| (it.flag, it.patience.into()));
        let fixed = [memory.base, memory.bytes.len() as u64, ids.start.into(), ids.end.into(), flag, patience];
        let slice = Slice { words: [&fixed, &self.kernargs[..]].concat(), size: ids.len() };
        let status = match &self.driver.mirror {
            None => self.run_in_place(memory, slice),
            Some(mirror) => {
                let mirror = &mut mirror.borrow_mut();
                self.run_on_copy(memory, slice, mirror).inspect_err(|_| mirror.forget())
            }
        };
        let status = status.map_err(failed("run a kernel"))?;
        match [0, 1, 2, 3].map(|word| from_bytes(&status[word * 8..][..8])) {
            [0, ..] => Ok(()),
            [_, workitem, at, address] => {
                Err(Error::Fault { workitem: workitem as u32, at: InstId(at as u32), address })
            }
        }
    }

    fn run_in_place(&self, memory: Memory, slice: Slice) -> opencl3::Result<Vec<u8>> {
        let (size, start) = (memory.bytes.len(), memory.bytes.as_mut_ptr());
        let Driver { context, queue, .. } = &*self.driver;
        // SAFETY: the arena stays borrowed until `dispatch` has drained the queue and the buffer is dropped.
        let arena =
            unsafe { Buffer::<u8>::create(context, CL_MEM_READ_WRITE | CL_MEM_USE_HOST_PTR, size, start.cast()) }?;
        // Mapping is how OpenCL promises that the host sees the writes. On a processor it copies nothing.
        self.dispatch(&arena, slice, 0, || {
            let mut mapped: cl_mem = ptr::null_mut();
            // SAFETY: the whole buffer is mapped, and unmapped by the next command; the pointer is not used.
            unsafe {
                queue.enqueue_map_buffer(&arena, CL_NON_BLOCKING, CL_MAP_READ, 0, size, &mut mapped, &[])?;
                queue.enqueue_unmap_mem_object(arena.get(), mapped, &[]).map(drop)
            }
        })
    }

    fn run_on_copy(&self, memory: Memory, slice: Slice, mirror: &mut Mirror) -> opencl3::Result<Vec<u8>> {
        let Driver { context, queue, .. } = &*self.driver;
        let arena = mirror.upload(context, queue, memory.bytes)?;
        let status = self.dispatch(arena, slice, memory.bytes.len().div_ceil(PAGE_SIZE), || Ok(()))?;
        mirror.download(queue, &status[FAULT_SIZE..], memory.bytes)?;
        Ok(status)
    }

    /// Runs the grid, then whatever `after` enqueues, and gives the status buffer. The queue is empty on return.
    fn dispatch(
        &self,
        arena: &Buffer<u8>,
        Slice { mut words, size }: Slice,
        pages: usize,
        after: impl FnOnce() -> opencl3::Result<()>,
    ) -> opencl3::Result<Vec<u8>> {
        let Driver { context, queue, .. } = &*self.driver;
        let Entry { kernel, lanes, group_size } = &self.entry;
        let mut bytes = vec![0u8; FAULT_SIZE + pages];
        let (writable, constant) = (CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR);
        // SAFETY: the driver copies exactly the vector's elements.
        let status = unsafe { Buffer::<u8>::create(context, writable, bytes.len(), bytes.as_mut_ptr().cast()) }?;
        // SAFETY: likewise.
        let launch = unsafe { Buffer::<u64>::create(context, constant, words.len(), words.as_mut_ptr().cast()) }?;
        for (index, buffer) in (0..).zip([arena.get(), status.get(), launch.get()]) {
            // SAFETY: these are the three buffers that the prelude declares, in its order.
            unsafe { kernel.set_arg(index, &buffer) }?;
        }
        let grid = size.div_ceil(*lanes).next_multiple_of(*group_size);
        // SAFETY: the sizes are one-dimensional, and the kernel checks each access against the arena's size.
        unsafe { queue.enqueue_nd_range_kernel(kernel.get(), 1, ptr::null(), &grid, group_size, &[]) }?;
        // SAFETY: `bytes` is as long as the buffer, and is left alone until the queue has finished.
        let read =
            after().and_then(|()| unsafe { queue.enqueue_read_buffer(&status, CL_NON_BLOCKING, 0, &mut bytes, &[]) });
        queue.finish()?;
        read?.wait()?;
        Ok(bytes)
    }
}
