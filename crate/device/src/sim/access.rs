//! Loads, stores and atomics. Lanes access memory in ascending order, and the lowest with a bad address faults.

use hsail::{AtomicOp, Type};

use super::observer::Store;
use super::op::{Handler, NOWHERE, Op};
use super::register::{Affine, Word};
use super::simd::{self, LANES, Mask};
use super::wavefront::Wavefront;
use crate::Memory;
use crate::memory::from_bytes;

pub fn load(ty: Type) -> Handler {
    match ty {
        Type::S8 => |wave, op, memory| load_as::<u32, 1>(wave, op, memory, |bits| bits as i8 as u32),
        Type::S16 => |wave, op, memory| load_as::<u32, 2>(wave, op, memory, |bits| bits as i16 as u32),
        Type::U8 => |wave, op, memory| load_as::<u32, 1>(wave, op, memory, u32::from_u64),
        Type::U16 => |wave, op, memory| load_as::<u32, 2>(wave, op, memory, u32::from_u64),
        _ if ty.size() == 4 => load_word::<u32, 4>,
        _ => load_word::<u64, 8>,
    }
}

/// Loads 32 bits, widens them and shifts them left: a compressed reference.
pub fn load_shifted(wave: &mut Wavefront, op: &Op, memory: &mut Memory) -> u32 {
    let shift = op.shift % 64;
    load_as::<u64, 4>(wave, op, memory, move |bits| bits << shift)
}

pub fn store(ty: Type) -> Handler {
    match ty.size() {
        1 => store_as::<u32, 1>,
        2 => store_as::<u32, 2>,
        4 => store_as::<u32, 4>,
        _ => store_as::<u64, 8>,
    }
}

/// The address's formula, if it has one.
#[inline(always)]
fn address_form(wave: &Wavefront, op: &Op, base: Affine<u64>, index: Affine<u32>) -> Option<Affine<u64>> {
    let index = index.widen(false, wave.active)?;
    Some(Affine {
        base: base.base.plus(index.base.times(op.scale)).plus(op.offset),
        stride: base.stride.plus(index.stride.times(op.scale)),
    })
}

#[inline(always)]
fn discover_address(wave: &Wavefront, op: &Op) -> Option<Affine<u64>> {
    let index = wave.register(op.sources[1]).discover_form(wave.active, wave.isa)?;
    let base = wave.register(op.sources[0]).discover_form(wave.active, wave.isa)?;
    address_form(wave, op, base, index)
}

/// Calls `access` with each active lane and its address, until it fails. Gives that lane and address.
#[inline(always)]
fn each_address(wave: &Wavefront, op: &Op, mut access: impl FnMut(usize, u64) -> Option<()>) -> Option<(u32, u64)> {
    let (bases, indices) = (wave.lanes::<u64>(op.sources[0]), wave.lanes::<u32>(op.sources[1]));
    let (scale, offset) = (op.scale, op.offset);
    for lane in simd::lanes_in(wave.active) {
        let address = bases[lane].get().plus(u64::from(indices[lane].get()).times(scale)).plus(offset);
        if access(lane, address).is_none() {
            return Some((lane as u32, address));
        }
    }
    None
}

#[inline(always)]
fn finish(wave: &mut Wavefront, op: &Op, fault: Option<(u32, u64)>) -> u32 {
    wave.fault = fault;
    if fault.is_some() { NOWHERE } else { op.next }
}

fn load_word<W: Word, const SIZE: usize>(wave: &mut Wavefront, op: &Op, memory: &mut Memory) -> u32 {
    load_as::<W, SIZE>(wave, op, memory, W::from_u64)
}

#[inline(always)]
fn load_as<W: Word, const SIZE: usize>(
    wave: &mut Wavefront,
    op: &Op,
    memory: &mut Memory,
    extend: impl Fn(u64) -> W,
) -> u32 {
    if let (Some(base), Some(index)) = (wave.form::<u64>(op.sources[0]), wave.form::<u32>(op.sources[1]))
        && base.is_uniform()
        && index.is_uniform()
        && let Some(bits) = memory.read(base.base.plus(u64::from(index.base).times(op.scale)).plus(op.offset), SIZE)
    {
        return wave.finish(op, Affine::uniform(extend(bits)));
    }
    wave.isa.run(
        wave,
        op,
        #[inline(always)]
        move |wave, op| {
            let memory = &mut Memory { base: memory.base, bytes: memory.bytes };
            if let Some(address) = discover_address(wave, op) {
                if address.is_uniform()
                    && let Some(bits) = memory.read(address.base, SIZE)
                {
                    return wave.finish(op, Affine::uniform(extend(bits)));
                }
                if address.stride == SIZE as u64
                    && let Some(bytes) = memory.at(address.base, SIZE * LANES)
                {
                    let (elements, _) = bytes.as_chunks::<SIZE>();
                    wave.set_lanes(op.dst, |lane| extend(from_bytes(&elements[lane])));
                    return op.next;
                }
            }
            // The destination may be one of the address's registers, so those are brought up to date first.
            let _ = (wave.lanes::<u64>(op.sources[0]), wave.lanes::<u32>(op.sources[1]));
            let loaded = wave.register::<W>(op.dst).lanes_to_write(wave.keep);
            let fault = each_address(
                wave,
                op,
                #[inline(always)]
                |lane, address| memory.read(address, SIZE).map(|bits| loaded[lane].set(extend(bits))),
            );
            finish(wave, op, fault)
        },
    )
}

fn store_as<W: Word, const SIZE: usize>(wave: &mut Wavefront, op: &Op, memory: &mut Memory) -> u32 {
    if wave.observed {
        return update::<W>(wave, op, memory, SIZE, false, |_, value, _| Some(value));
    }
    wave.isa.run(
        wave,
        op,
        #[inline(always)]
        move |wave, op| {
            let memory = &mut Memory { base: memory.base, bytes: memory.bytes };
            let values = wave.lanes::<W>(op.sources[2]);
            if let Some(address) = discover_address(wave, op)
                && address.stride == SIZE as u64
                && let Some(bytes) = memory.at(address.base, SIZE * LANES)
            {
                let (elements, _) = bytes.as_chunks_mut::<SIZE>();
                let store =
                    |lane: usize| elements[lane].copy_from_slice(&values[lane].get().into().to_le_bytes()[..SIZE]);
                match wave.active {
                    Mask::MAX => (0..LANES).for_each(store),
                    active => simd::lanes_in(active).for_each(store),
                }
                return op.next;
            }
            let fault = each_address(
                wave,
                op,
                #[inline(always)]
                |lane, address| memory.write(address, SIZE, values[lane].get().into()),
            );
            finish(wave, op, fault)
        },
    )
}

/// Replaces each lane's word of memory by `new(old, third source, fourth source)`, if that is something.
///
/// This is the path of atomics and of observed stores.
#[inline(always)]
fn update<W: Word>(
    wave: &mut Wavefront,
    op: &Op,
    memory: &mut Memory,
    size: usize,
    has_result: bool,
    new: impl Fn(W, W, W) -> Option<W>,
) -> u32 {
    let mut stores = std::mem::take(&mut wave.stores);
    let mut olds = [W::ZERO; LANES];
    let (first, second) = (wave.lanes::<W>(op.sources[2]), wave.lanes::<W>(op.sources[3]));
    let fault = each_address(wave, op, |lane, address| {
        let old = memory.read(address, size)?;
        olds[lane] = W::from_u64(old);
        if let Some(value) = new(olds[lane], first[lane].get(), second[lane].get()) {
            memory.write(address, size, value.into())?;
            if wave.observed {
                let new = memory.read(address, size)?;
                stores.push(Store { lane: lane as u32, address, size: size as u32, old, new });
            }
        }
        Some(())
    });
    if has_result {
        wave.set_each_lane(op.dst, |lane| olds[lane]);
    }
    wave.stores = stores;
    finish(wave, op, fault)
}

/// An atomic without a destination has `NOWHERE` for one.
pub fn atomic(op: AtomicOp, ty: Type) -> Handler {
    fn of_width<W: Word, const SIZE: usize>(op: AtomicOp) -> Handler {
        match op {
            AtomicOp::Load => |wave, op, memory| {
                alert_watchdog(wave, memory);
                load_word::<W, SIZE>(wave, op, memory)
            },
            AtomicOp::Store(_) | AtomicOp::Exchange(_) => {
                |wave, op, memory| modify::<W, SIZE>(wave, op, memory, |_, value, _| Some(value))
            }
            AtomicOp::Add(_) => {
                |wave, op, memory| modify::<W, SIZE>(wave, op, memory, |old, value, _| Some(old.plus(value)))
            }
            AtomicOp::CompareAndSwap { .. } => |wave, op, memory| {
                modify::<W, SIZE>(wave, op, memory, |old, expected, new| (old == expected).then_some(new))
            },
        }
    }
    if ty.size() == 4 { of_width::<u32, 4>(op) } else { of_width::<u64, 8>(op) }
}

#[inline(always)]
fn modify<W: Word, const SIZE: usize>(
    wave: &mut Wavefront,
    op: &Op,
    memory: &mut Memory,
    new: impl Fn(W, W, W) -> Option<W>,
) -> u32 {
    alert_watchdog(wave, memory);
    update(wave, op, memory, SIZE, op.dst != NOWHERE, new)
}

#[inline(always)]
fn alert_watchdog(wave: &mut Wavefront, memory: &mut Memory) {
    wave.atomics = wave.atomics.saturating_add(1);
    if let Some(watchdog) = wave.watchdog
        && wave.atomics > watchdog.patience
    {
        memory.write(watchdog.flag, 4, 1);
    }
}
