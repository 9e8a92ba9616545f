//! Java's own threads, which take turns by the count of work done, and so in the same way in every run.

use super::{Exit, Role};
use crate::{Error, Oop, Profile, Result, ThreadId, Vm};

/// The work that a thread does in one turn.
const TURN: u64 = 20_000;
/// The time that one unit of work is taken to last.
const NANOS_PER_WORK: u64 = 1;
/// The date at which a run without a host clock starts: 2025-01-01, in nanoseconds since 1970.
const EPOCH: u64 = 1_735_689_600_000_000_000;
/// The most Java threads that can be alive at once.
const MAX_THREADS: usize = 100_000;

/// A thread's stay in `Object.wait`.
#[derive(Copy, Clone)]
pub(crate) struct Wait {
    pub object: Oop,
    /// When it ends by itself. A notification sets this to 0.
    deadline: Option<u64>,
    /// When it began, counted in waits. The first to wait is the first to be notified.
    ticket: u64,
}

#[derive(Clone, Default)]
pub(crate) struct Scheduler {
    /// The living Java threads. It is the first one's turn.
    pub queue: std::collections::VecDeque<ThreadId>,
    /// The count of work at which the turn ends.
    turn_ends: u64,
    /// How many threads in a row have found nothing to do.
    idle: usize,
    /// The time that has been skipped while every thread slept.
    slept: u64,
    waits: u64,
    /// What the process exits with when its last thread ends.
    pub status: i32,
}

impl Vm {
    /// Nanoseconds since 1970, by the host's clock or else by the work done. Sleeping takes no real time.
    pub(crate) fn now(&self) -> u64 {
        let awake = self.options.clock.map_or_else(|| EPOCH + self.work() * NANOS_PER_WORK, |clock| clock());
        awake.saturating_add(self.scheduler.slept)
    }

    /// Gives each Java thread its turns, until the engine is needed or `fuel` is used up.
    pub(super) fn run_program(&mut self, fuel: u64, mut profile: Option<&mut Profile>) -> Exit {
        let end = self.work().saturating_add(fuel.max(1));
        loop {
            let Some(&thread) = self.scheduler.queue.front() else { return Exit::Exited(self.scheduler.status) };
            let (start, alone) = (self.work(), self.scheduler.queue.len() == 1);
            let until = if alone { end } else { end.min(self.scheduler.turn_ends) };
            match self.run_thread(thread, until.saturating_sub(start), false, profile.as_deref_mut()) {
                Exit::OutOfFuel if alone || self.work() < self.scheduler.turn_ends => self.scheduler.idle = 0,
                Exit::OutOfFuel => self.next_turn(true),
                Exit::Blocked => {
                    self.next_turn(self.work() != start);
                    if self.scheduler.idle > self.scheduler.queue.len() && !self.skip_to_next_deadline() {
                        return Exit::Failed(Error::Deadlock(self.place(thread)));
                    }
                }
                Exit::Returned | Exit::Threw(_) => {
                    self.scheduler.queue.pop_front();
                    self.scheduler.idle = 0;
                    let is_daemon = |thread: &ThreadId| self.threads[thread.index()].role == Role::Daemon;
                    if self.scheduler.queue.iter().all(is_daemon) {
                        return Exit::Exited(self.scheduler.status);
                    }
                }
                exit => return exit,
            }
            if self.work() >= end {
                return Exit::OutOfFuel;
            }
        }
    }

    /// Gives a turn to each of the program's threads but the one at the launch. `None` if none had anything to do.
    pub(super) fn run_beside_launch(&mut self) -> Option<Exit> {
        if self.scheduler.queue.len() <= 1 {
            return None;
        }
        let start = self.work();
        for thread in self.scheduler.queue.iter().skip(1).copied().collect::<Vec<_>>() {
            match self.run_thread(thread, TURN, false, None) {
                Exit::OutOfFuel | Exit::Blocked => {}
                Exit::Returned | Exit::Threw(_) => self.scheduler.queue.retain(|&other| other != thread),
                exit => return Some(exit),
            }
        }
        (self.work() != start || self.skip_to_next_deadline()).then_some(Exit::OutOfFuel)
    }

    /// Lets the next thread run once the current one stops.
    pub(crate) fn end_turn(&mut self) {
        self.scheduler.turn_ends = 0;
    }

    /// Ends the program: no thread gets another turn.
    pub(crate) fn exit(&mut self, status: i32) {
        self.scheduler.status = status;
        self.scheduler.queue.clear();
    }

    fn next_turn(&mut self, progressed: bool) {
        self.scheduler.queue.rotate_left(1);
        self.scheduler.turn_ends = self.work() + TURN;
        self.scheduler.idle = if progressed { 0 } else { self.scheduler.idle + 1 };
    }

    /// Moves the clock to the first timeout that still lies ahead, if there is one.
    fn skip_to_next_deadline(&mut self) -> bool {
        let now = self.now();
        let deadlines = self.scheduler.queue.iter().filter_map(|thread| self.threads[thread.index()].wait);
        let pending = deadlines.filter(|wait| self.lock_owner(wait.object).is_none()).filter_map(|wait| wait.deadline);
        let Some(first) = pending.min() else { return false };
        self.scheduler.slept = self.scheduler.slept.saturating_add(first.saturating_sub(now));
        self.scheduler.idle = 0;
        true
    }

    /// Adds a thread that has its first frame to those that take turns.
    pub(crate) fn schedule(&mut self, thread: ThreadId) -> Result<()> {
        if self.scheduler.queue.len() == MAX_THREADS {
            return Err(Error::Limit { what: "threads at once", limit: MAX_THREADS as u64 });
        }
        if self.scheduler.queue.len() == 1 {
            self.scheduler.turn_ends = self.work() + TURN;
            // A thread that ran alone may have been given any amount of fuel.
            self.set_fuel(self.fuel.clamp(0, TURN as i64) as u64);
        }
        self.scheduler.queue.push_back(thread);
        Ok(())
    }

    /// Gives up the lock of `object` until a notification, or for `millis` if that is not 0.
    pub(crate) fn begin_wait(&mut self, object: Oop, millis: u64) -> Result<()> {
        self.check_owner(object)?;
        self.set_lock_owner(object, None);
        let deadline = (millis != 0).then(|| self.now().saturating_add(millis.saturating_mul(1_000_000)));
        self.scheduler.waits += 1;
        self.thread_mut().wait = Some(Wait { object, deadline, ticket: self.scheduler.waits });
        Ok(())
    }

    /// Whether the current thread may run: it is not waiting, or its wait is over and it has its lock again.
    pub(crate) fn end_wait(&mut self) -> bool {
        let Some(wait) = self.thread().wait else { return true };
        let Some(deadline) = wait.deadline.filter(|_| self.lock_owner(wait.object).is_none()) else { return false };
        let remaining = deadline.saturating_sub(self.now());
        if remaining > 0 && self.thread().role != Role::WorkItem {
            return false;
        }
        self.scheduler.slept = self.scheduler.slept.saturating_add(remaining);
        self.set_lock_owner(wait.object, Some(self.current));
        self.thread_mut().wait = None;
        true
    }

    /// Ends the longest wait on `object`, or all of them.
    pub(crate) fn notify(&mut self, object: Oop, all: bool) -> Result<()> {
        self.check_owner(object)?;
        let waits = self.threads.iter_mut().filter_map(|thread| thread.wait.as_mut());
        let waits = waits.filter(|wait| wait.object == object && wait.deadline != Some(0));
        if all {
            waits.for_each(|wait| wait.deadline = Some(0));
        } else if let Some(wait) = waits.min_by_key(|wait| wait.ticket) {
            wait.deadline = Some(0);
        }
        Ok(())
    }

    /// Ends the wait, if there is one, of the thread whose `Thread` is `object`.
    pub(crate) fn wake(&mut self, object: Oop) {
        let threads = self.threads.iter_mut().filter(|thread| thread.object == object);
        threads.filter_map(|thread| thread.wait.as_mut()).for_each(|wait| wait.deadline = Some(0));
    }
}
