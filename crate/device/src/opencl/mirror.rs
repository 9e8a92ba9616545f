//! The arena's copy on a device that has memory of its own.
//!
//! Only pages that changed cross the bus. The host's changes are found by comparing with what the device is known to
//! hold; the kernel marks the pages that it writes.

use std::ops::Range;
use std::ptr;

use opencl3::command_queue::CommandQueue;
use opencl3::context::Context;
use opencl3::memory::{Buffer, CL_MEM_READ_WRITE};
use opencl3::types::CL_BLOCKING;

pub const PAGE_SHIFT: u32 = 12;
pub const PAGE_SIZE: usize = 1 << PAGE_SHIFT;

/// Bytes of the arena that have been copied.
#[derive(Copy, Clone, Debug, Default, PartialEq, Eq)]
pub struct Traffic {
    pub to_device: u64,
    pub to_host: u64,
}

#[derive(Default)]
pub struct Mirror {
    /// With its size, which leaves the arena room to grow.
    buffer: Option<(Buffer<u8>, usize)>,
    /// What the buffer starts with.
    held: Vec<u8>,
    pub traffic: Traffic,
}

/// The byte ranges of the runs of pages that are `chosen`, in an arena of `size` bytes.
fn runs(chosen: impl Iterator<Item = bool>, size: usize) -> Vec<Range<usize>> {
    let mut runs: Vec<Range<usize>> = vec![];
    for (page, _) in chosen.enumerate().filter(|&(_, is_chosen)| is_chosen) {
        let (start, end) = (page * PAGE_SIZE, size.min((page + 1) * PAGE_SIZE));
        match runs.last_mut() {
            Some(run) if run.end == start => run.end = end,
            _ => runs.push(start..end),
        }
    }
    runs
}

impl Mirror {
    /// Makes the device's copy equal to `arena`, and gives it.
    pub fn upload(&mut self, context: &Context, queue: &CommandQueue, arena: &[u8]) -> opencl3::Result<&Buffer<u8>> {
        let (buffer, _) = match self.buffer.take().filter(|(_, size)| *size >= arena.len()) {
            Some(kept) => self.buffer.insert(kept),
            None => {
                self.held.clear();
                let size = arena.len() + arena.len() / 2;
                // SAFETY: no host pointer is given.
                let buffer = unsafe { Buffer::create(context, CL_MEM_READ_WRITE, size, ptr::null_mut()) }?;
                self.buffer.insert((buffer, size))
            }
        };
        let mut held = self.held.chunks(PAGE_SIZE);
        let changed = runs(arena.chunks(PAGE_SIZE).map(|page| held.next() != Some(page)), arena.len());
        self.held.resize(arena.len(), 0);
        for run in changed {
            // SAFETY: the write blocks, and the run is inside the buffer.
            unsafe { queue.enqueue_write_buffer(buffer, CL_BLOCKING, run.start, &arena[run.clone()], &[]) }?;
            self.traffic.to_device += run.len() as u64;
            self.held[run.clone()].copy_from_slice(&arena[run]);
        }
        Ok(buffer)
    }

    /// Copies back each page of the last upload whose byte in `written` is set.
    pub fn download(&mut self, queue: &CommandQueue, written: &[u8], arena: &mut [u8]) -> opencl3::Result<()> {
        let Some((buffer, _)) = &self.buffer else { return Ok(()) };
        for run in runs(written.iter().map(|&mark| mark != 0), arena.len()) {
            // A store is marked where it starts, and an unaligned one can end in the next page.
            let run = run.start..arena.len().min(run.end + size_of::<u64>());
            // SAFETY: the read blocks, and the run is inside the buffer.
            unsafe { queue.enqueue_read_buffer(buffer, CL_BLOCKING, run.start, &mut arena[run.clone()], &[]) }?;
            self.traffic.to_host += run.len() as u64;
            self.held[run.clone()].copy_from_slice(&arena[run]);
        }
        Ok(())
    }

    /// After a failed dispatch, what the device holds is unknown.
    pub fn forget(&mut self) {
        self.held.clear();
    }
}
