//! `jdk.internal.misc.Intrinsics`. Threads take turns only between native calls, so plain accesses are atomic.
//!
//! Each takes an object in slot 0 and a byte offset in slot 1. Values follow from slot 3.

use bytecode::BasicType::{self, Int, Long, Ref};

use super::{Call, Native, Reply, boolean, value};
use crate::{Result, Value};

pub(super) fn find(name: &str) -> Option<Native> {
    Some(match name {
        "compareAndSetInt" => |call| compare_and_set(call, Int),
        "compareAndSetLong" => |call| compare_and_set(call, Long),
        "compareAndSetReference" => |call| compare_and_set(call, Ref),
        "getAndAddInt" => |call| update(call, Int, u64::wrapping_add),
        "getAndAddLong" => |call| update(call, Long, u64::wrapping_add),
        "getAndSetInt" | "putIntVolatile" => |call| update(call, Int, |_, new| new),
        "getAndSetLong" | "putLongVolatile" => |call| update(call, Long, |_, new| new),
        "getIntVolatile" => |call| value(call.vm.read(address(call)?, Int)),
        "getLongVolatile" => |call| value(call.vm.read(address(call)?, Long)),
        _ => return None,
    })
}

fn address(call: &Call) -> Result<u64> {
    Ok(call.object(0)?.0.wrapping_add(call.bits(1)))
}

fn compare_and_set(call: &mut Call, ty: BasicType) -> Result<Reply> {
    let (address, kind) = (address(call)?, ty.kind());
    let [expected, new] = [3, 3 + usize::from(kind.slots())].map(|slot| Value::from_bits(kind, call.bits(slot)));
    let matches = call.vm.read(address, ty) == expected;
    if matches {
        call.vm.write(address, ty, new);
    }
    boolean(matches)
}

/// Combines the old value with the argument, and returns the old one.
fn update(call: &mut Call, ty: BasicType, combine: fn(u64, u64) -> u64) -> Result<Reply> {
    let address = address(call)?;
    let old = call.vm.read(address, ty);
    call.vm.write(address, ty, Value::from_bits(ty.kind(), combine(old.bits(), call.bits(3))));
    value(old)
}
