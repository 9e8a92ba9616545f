//! Every device against outside oracles and against each other.

mod arithmetic;
mod assembler;
mod dispatch;
mod forms;
mod opencl;
mod random;

use std::time::Duration;

use device::opencl::OpenCl;
use device::{Device, Dispatch, Error, LoadedKernel, Memory, Progress, Simulator};
use hsail::{Address, BinaryOp, Inst, Kernel, Operand, Reg, Type};

const BASE: u64 = 0x7_0000_0000;

/// The device that `opened` holds, or `None` after reporting the skip.
fn installed(opened: Result<OpenCl, Error>) -> Option<OpenCl> {
    opened.inspect_err(|_| oracle::skip("an OpenCL driver")).ok()
}

fn vectorising_after(time: Duration) -> Option<OpenCl> {
    let mut device = installed(OpenCl::open(None))?;
    device.vectorise_after = time;
    Some(device)
}

/// The simulator with each set of vector instructions.
fn simulators() -> Vec<Box<dyn Device>> {
    Simulator::variants().map(|simulator| Box::new(simulator) as _).collect()
}

/// The simulators, and OpenCL without and with vectors if it is installed.
fn devices() -> Vec<Box<dyn Device>> {
    let mut devices = simulators();
    devices
        .extend([Duration::MAX, Duration::ZERO].into_iter().filter_map(vectorising_after).map(|it| Box::new(it) as _));
    devices
}

/// Runs a whole dispatch on `bytes`, which are at `BASE`.
fn run(kernel: &mut dyn LoadedKernel, dispatch: Dispatch, bytes: &mut [u8]) -> Result<(), Error> {
    kernel.begin(&dispatch);
    let progress = kernel.run(Memory { base: BASE, bytes }, &mut 1_000_000_000, None)?;
    assert_eq!(progress, Progress::Finished);
    Ok(())
}

fn grid(grid: u32) -> Dispatch<'static> {
    Dispatch { grid, ..Dispatch::default() }
}

fn binary(op: BinaryOp, ty: Type, dst: Reg, a: impl Into<Operand>, b: impl Into<Operand>) -> Inst {
    Inst::Binary { op, ty, dst, a: a.into(), b: b.into() }
}

/// Computes `BASE + index * scale` in `scratch` as the compiler does, and gives the address `offset` beyond it.
fn element(kernel: &mut Kernel, scratch: Reg, index: Reg, scale: u64, offset: u64) -> Address {
    kernel.push(Inst::Cvt { to: Type::U64, from: Type::U32, dst: scratch, src: index.into() });
    kernel.push(Inst::Mad { ty: Type::U64, dst: scratch, a: scratch.into(), b: scale.into(), c: BASE.into() });
    Address::at(scratch, offset as i64)
}

fn words(bytes: &[u8]) -> Vec<u32> {
    bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect()
}
