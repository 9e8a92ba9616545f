//! Locks and identity hashes, both kept in the mark word.
//!
//! ```text
//! bits 40..64  the owner's thread index plus one, or 0     bits 8..39  the identity hash, or 0     bits 0..8  always 1
//! ```
//!
//! A thread lists its locks, once for each time that it has entered them, so there is no recursion count.

use crate::error::exception;
use crate::layout::{HASH_MASK, HASH_SHIFT, MARK_OFFSET};
use crate::{Oop, Result, ThreadId, Vm};

const OWNER_SHIFT: u32 = 40;

/// One entry into a lock.
#[derive(Copy, Clone)]
pub(crate) struct Monitor {
    pub object: Oop,
    /// The position of the frame that entered it.
    pub depth: usize,
    /// Who owns the lock again on exit: nobody, this thread, or the thread whose launch this work-item is part of.
    previous_owner: Option<ThreadId>,
}

impl Vm {
    /// The thread that holds the lock of `object`.
    pub fn lock_owner(&self, object: Oop) -> Option<ThreadId> {
        let mark: u64 = self.arena.get(object.0.wrapping_add(MARK_OFFSET));
        ((mark >> OWNER_SHIFT) as u32).checked_sub(1).map(ThreadId)
    }

    pub(super) fn set_lock_owner(&mut self, object: Oop, owner: Option<ThreadId>) {
        let mark: u64 = self.arena.get(object.0.wrapping_add(MARK_OFFSET));
        let owner = owner.map_or(0, |thread| u64::from(thread.0) + 1);
        self.arena.set(object.0.wrapping_add(MARK_OFFSET), mark & !(u64::MAX << OWNER_SHIFT) | owner << OWNER_SHIFT);
    }

    /// Enters the lock of `object` for a frame of `thread`, unless another thread holds it.
    ///
    /// A work-item may borrow a lock from the launching thread, as it could if it ran on that thread.
    pub(crate) fn try_lock(&mut self, thread: ThreadId, object: Oop, depth: usize) -> bool {
        let previous_owner = self.lock_owner(object);
        if previous_owner.is_some_and(|owner| owner != thread && Some(owner) != self.launcher) {
            return false;
        }
        self.set_lock_owner(object, Some(thread));
        self.threads[thread.index()].monitors.push(Monitor { object, depth, previous_owner });
        true
    }

    /// Leaves a lock that the current thread's top frame has entered.
    pub(crate) fn unlock(&mut self, object: Oop) -> Result<()> {
        let thread = self.thread_mut();
        let depth = thread.frames.len() - 1;
        let position = thread.monitors.iter().rposition(|monitor| monitor.object == object && monitor.depth == depth);
        let monitor = thread.monitors.remove(position.ok_or_else(not_owner)?);
        self.set_lock_owner(object, monitor.previous_owner);
        Ok(())
    }

    /// Leaves the locks of the frames of `thread` from position `depth` up.
    pub(crate) fn unlock_frames(&mut self, thread: ThreadId, depth: usize) {
        while let Some(monitor) = self.threads[thread.index()].monitors.pop_if(|monitor| monitor.depth >= depth) {
            self.set_lock_owner(monitor.object, monitor.previous_owner);
        }
    }

    /// Fails unless the current thread holds the lock of `object`.
    pub(crate) fn check_owner(&self, object: Oop) -> Result<()> {
        if self.lock_owner(object) == Some(self.current) { Ok(()) } else { Err(not_owner()) }
    }

    /// `System.identityHashCode`. The same program gets the same hashes in every run.
    pub(crate) fn identity_hash(&mut self, object: Oop) -> u32 {
        if object.is_null() {
            return 0;
        }
        let mut mark: u64 = self.arena.get(object.0.wrapping_add(MARK_OFFSET));
        while mark >> HASH_SHIFT & HASH_MASK == 0 {
            self.hash_seed = self.hash_seed.wrapping_mul(0x5851_f42d_4c95_7f2d).wrapping_add(1);
            mark |= self.hash_seed >> 33 << HASH_SHIFT;
        }
        self.arena.set(object.0.wrapping_add(MARK_OFFSET), mark);
        (mark >> HASH_SHIFT & HASH_MASK) as u32
    }
}

fn not_owner() -> crate::Error {
    exception!(IllegalMonitorStateException, "current thread is not owner")
}
