//! The JVM's list of Java threads.

use std::ops::Range;

use capture::{Inspector, Shown};
use deopt::Value;

use crate::Jvm;
use crate::error::Result;
use crate::memory::Address;

const MAX_THREADS: u64 = 1 << 20;

/// A thread of the JVM.
#[derive(Clone, Debug)]
pub struct JavaThread {
    /// Its Java name, or else `tid` and its id.
    pub name: String,
    /// The kernel's id.
    pub tid: u32,
    /// A constant of `Thread.State`.
    pub state: Option<&'static str>,
    /// HotSpot's `JavaThreadState`, in words.
    pub vm_state: &'static str,
    /// The JVM was reporting a fatal error of this thread.
    pub crashed: bool,
    /// The object whose lock it is trying to take.
    pub blocked_on: Option<u64>,
    /// The object on which it has called `wait`, and whose lock it has given up until that returns.
    pub waiting_on: Option<u64>,
    pub(crate) address: u64,
    pub(crate) stack: Range<u64>,
}

impl JavaThread {
    pub(crate) const IN_JAVA: &str = "in Java";
}

/// `threadStatus` has JVMTI's bits.
fn state_name(status: u64) -> &'static str {
    let states =
        [(0x4, "RUNNABLE"), (0x400, "BLOCKED"), (0x10, "WAITING"), (0x20, "TIMED_WAITING"), (0x2, "TERMINATED")];
    states.iter().find(|(bit, _)| status & bit != 0).map_or("NEW", |(_, name)| name)
}

impl Jvm<'_> {
    /// Every Java thread, or why it cannot be read.
    pub fn threads(&self) -> Result<Vec<Result<JavaThread>>> {
        let list = self.vm.global("ThreadsSMRSupport::_java_thread_list")?;
        let first = self.vm.get(list, "ThreadsList::_threads")?;
        let count = self.vm.get(list, "ThreadsList::_length")?.min(MAX_THREADS);
        let addresses = self.core.table(first, first.element(count, 8))?;
        Ok(addresses.as_chunks().0.iter().map(|address| self.thread(u64::from_le_bytes(*address))).collect())
    }

    fn thread(&self, address: u64) -> Result<JavaThread> {
        let get = |name| self.vm.get(address, name);
        let tid = self.vm.get(get("JavaThread::_osthread")?, "OSThread::_thread_id")? as u32;
        let object = self.core.word(get("JavaThread::_threadObj")?).unwrap_or(0);
        // From JDK 19 on, a platform thread keeps some of its fields in a holder.
        let holder = self.field(object, "holder").map_or(object, Value::bits);
        let status = self.field(holder, "threadStatus").or_else(|| self.field(object, "threadStatus"));
        let mut inspector = Inspector::new(self, None);
        inspector.limits.characters = 1000;
        let name = match self.field(object, "name").map(|name| inspector.show(name, None)) {
            Some(Shown::String { units, .. }) => String::from_utf16_lossy(&units),
            _ => format!("tid {tid}"),
        };
        let monitor_object = |name| {
            let handle = self.vm.get(get(name).ok().filter(|&monitor| monitor != 0)?, "ObjectMonitor::_object").ok()?;
            self.core.word(handle).ok().filter(|&object| object != 0)
        };
        let base = get("JavaThread::_stack_base")?;
        Ok(JavaThread {
            name,
            tid,
            state: status.map(|status| state_name(status.bits())),
            vm_state: match get("JavaThread::_thread_state")? {
                4 | 5 => "in native code",
                6 | 7 => "in the VM",
                8 | 9 => JavaThread::IN_JAVA,
                10 | 11 => "blocked in the VM",
                _ => "new",
            },
            crashed: self.vm.global("VMError::_thread") == Ok(address),
            blocked_on: monitor_object("JavaThread::_current_pending_monitor"),
            waiting_on: monitor_object("JavaThread::_current_waiting_monitor"),
            address,
            stack: base.saturating_sub(get("JavaThread::_stack_size")?)..base,
        })
    }
}
