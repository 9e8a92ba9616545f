//! Objects, threads, the standard streams, exceptions and the launch.

use super::{Call, Native, Reply, VOID, boolean, object, value};
use crate::error::exception;
use crate::layout::ELEMENTS_OFFSET;
use crate::thread::{Role, Thread};
use crate::{Exit, Oop, Result, Stream, Value};

pub(super) fn find(class: &str, name: &str) -> Option<Native> {
    Some(match (class, name) {
        ("Sumatra", "launch") => launch,
        ("Sumatra", "workItem") => |call| value(Value::Int(call.vm.current_work_item(call.vm.current))),

        ("Object", "getClass") => |call| object(call.vm.mirror(call.vm.class_of(call.nullable(0))?)?),
        ("Object", "hashCode") | ("System", "identityHashCode") => |call| {
            let target = if call.nullable(0).is_null() { Oop::NULL } else { call.object(0)? };
            Ok(Reply::Value(call.vm.identity_hash(target).into()))
        },
        ("String", "intern") => |call| object(call.vm.intern_as(call.units(0)?, call.nullable(0))),

        ("Object", "notify") => |call| call.vm.notify(call.nullable(0), false).and(VOID),
        ("Object", "notifyAll") => |call| call.vm.notify(call.nullable(0), true).and(VOID),
        ("Object", "wait0") => |call| {
            call.vm.begin_wait(call.nullable(0), call.bits(1))?;
            Ok(Reply::StopAfter(Exit::Blocked))
        },
        ("Thread", "holdsLock") => |call| boolean(call.vm.lock_owner(call.object(0)?) == Some(call.vm.current)),
        ("Thread", "yield") => |call| {
            call.vm.end_turn();
            Ok(Reply::StopAfter(Exit::OutOfFuel))
        },
        ("Thread", "start0") => |call| call.vm.start_thread(call.nullable(0)).and(VOID),
        ("VM", "threadObject") => |call| object(java_thread(call).object),
        ("VM", "setThreadObject") => |call| {
            java_thread(call).object = call.nullable(0);
            VOID
        },
        ("VM", "wake") => |call| {
            call.vm.wake(call.nullable(0));
            VOID
        },

        ("System", "nanoTime") => |call| Ok(Reply::Value(call.vm.now())),
        ("System", "currentTimeMillis") => |call| Ok(Reply::Value(call.vm.now() / 1_000_000)),
        ("System", "gc") => |call| {
            call.vm.collect();
            VOID
        },
        ("VM", "memory") => memory,
        ("VM", "exit") => |call| {
            call.vm.exit(call.int(0));
            Ok(Reply::StopBefore(Exit::Exited(call.int(0))))
        },

        ("VM", "write") => |call| {
            let (stream, (address, count)) = (stream(call), elements(call, 1, 2)?);
            call.vm.console.write(stream, call.vm.chars(address, count));
            call.vm.fuel -= i64::from(count);
            VOID
        },
        ("VM", "writeBytes") => |call| {
            let (stream, (address, count)) = (stream(call), elements(call, 1, 1)?);
            call.vm.console.bytes(stream).extend(call.vm.arena.slice(address, count.into()));
            call.vm.fuel -= i64::from(count);
            VOID
        },
        ("VM", "readStdin") => read_input,

        ("VM", "backtrace") => |call| object(call.vm.backtrace_for(call.nullable(0))?),
        ("VM", "decodeBacktrace") => |call| object(call.vm.decode_backtrace(call.nullable(0))?),
        ("VM", "nullPointerMessage") => |call| match call.vm.null_pointer_message(call.nullable(0)) {
            Some(message) => call.reply_text(&message),
            None => object(Oop::NULL),
        },
        _ => return None,
    })
}

fn launch(call: &mut Call) -> Result<Reply> {
    call.object(2)?;
    if call.vm.launches_serially() || call.int(0) >= call.int(1) {
        return call.vm.serial_method().map(Reply::Instead);
    }
    call.vm.launcher = Some(call.vm.current);
    Ok(Reply::StopBefore(Exit::Launch))
}

/// The thread that the program takes to be running. For a work-item, it is the one at the launch.
fn java_thread<'a>(call: &'a mut Call) -> &'a mut Thread {
    let launcher = call.vm.launcher.filter(|_| call.vm.thread().role == Role::WorkItem);
    &mut call.vm.threads[launcher.unwrap_or(call.vm.current).index()]
}

/// The free, total or greatest size of the heap.
fn memory(call: &mut Call) -> Result<Reply> {
    let extent = call.vm.arena.extent;
    let end = extent.collect_at.max(extent.top);
    Ok(Reply::Value(match call.int(0) {
        0 => end - extent.top,
        1 => end - extent.start,
        _ => extent.max - extent.start,
    }))
}

fn stream(call: &Call) -> Stream {
    if call.int(0) == 2 { Stream::Err } else { Stream::Out }
}

/// The address and count of the elements that the arguments from `slot` on name, as array, offset and count.
fn elements(call: &Call, slot: usize, size: u64) -> Result<(u64, u32)> {
    let (array, offset, count) = (call.object(slot)?, call.int(slot + 1), call.int(slot + 2));
    let length = call.vm.array_length(array).unwrap_or(0);
    if offset < 0 || count < 0 || offset as u32 + count as u32 > length {
        return Err(exception!(
            IndexOutOfBoundsException,
            "Range [{offset}, {offset} + {count}) out of bounds for length {length}"
        ));
    }
    Ok((array.0 + ELEMENTS_OFFSET + offset as u64 * size, count as u32))
}

fn read_input(call: &mut Call) -> Result<Reply> {
    let (address, count) = elements(call, 0, 1)?;
    let console = &mut call.vm.console;
    if console.input.is_empty() && count > 0 {
        return if console.input_closed { value(Value::Int(-1)) } else { Ok(Reply::StopBefore(Exit::NeedsInput)) };
    }
    let count = console.input.len().min(count as usize);
    let target = call.vm.arena.slice_mut(address, count as u64);
    target.iter_mut().zip(console.input.drain(..count)).for_each(|(element, byte)| *element = byte);
    value(Value::Int(count as i32))
}
