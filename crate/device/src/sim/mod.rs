//! The SIMT simulator: wavefronts of 64 lanes run in lockstep under a mask, one wavefront after another.
//!
//! Lanes that disagree at a branch wait apart. Those at the lowest instruction always run first, so they reconverge
//! where the compiler's layout joins them.
//!
//! A kernel is decoded once into [ops](op::Op). An op first tries to compute its result once for the whole wavefront,
//! which works while values are [affine](register::Affine) in the lane, and otherwise runs a loop that vectorises.

mod access;
mod arithmetic;
mod compare;
mod control;
mod convert;
mod decode;
mod divide;
mod fuse;
mod observer;
mod op;
mod register;
mod simd;
mod wavefront;

use hsail::{InstId, Kernel};

use crate::{Device, Dispatch, Error, LoadedKernel, Memory, Progress};
use decode::Layout;
pub use observer::{Observer, Step, Store};
use op::Op;
use simd::Isa;
use wavefront::Wavefront;

/// The number of lanes in a wavefront.
pub const WAVEFRONT_SIZE: u32 = simd::LANES as u32;

/// The simulated GPU. It uses one thread, and gives the same bytes on every host.
#[derive(Copy, Clone, Debug)]
pub struct Simulator {
    isa: Isa,
}

impl Simulator {
    /// A simulator that uses the host's widest vector instructions.
    pub fn new() -> Simulator {
        Simulator::variants().next().expect("the baseline is always there")
    }

    /// A simulator for each set of vector instructions that the host has, widest first. They differ only in speed.
    pub fn variants() -> impl Iterator<Item = Simulator> {
        Isa::available().map(|isa| Simulator { isa })
    }
}

impl Default for Simulator {
    fn default() -> Simulator {
        Simulator::new()
    }
}

impl Device for Simulator {
    fn name(&self) -> String {
        "simulator".to_owned()
    }

    fn smallest_useful_grid(&self) -> u32 {
        WAVEFRONT_SIZE
    }

    fn load(&mut self, kernel: &Kernel) -> Result<Box<dyn LoadedKernel>, Error> {
        kernel.validate()?;
        let (plain, layout, wave) = decode::decode(kernel, self.isa);
        let fused = fuse::fuse(kernel, &plain);
        Ok(Box::new(Simulation { plain, fused, layout, wave, grid: 0, done: 0, paused_at: None }))
    }
}

struct Simulation {
    /// One op for each instruction: what an observed wavefront runs.
    plain: Vec<Op>,
    /// The same, but some ops also do the work of the next few, and skip them.
    fused: Vec<Op>,
    layout: Layout,
    wave: Wavefront,
    grid: u32,
    /// The first work-item of the wavefront that is running, or is next.
    done: u32,
    paused_at: Option<u32>,
}

/// Why a wavefront stopped running.
enum Stop {
    Ended,
    OutOfFuel { resume_at: u32 },
    Fault(Error),
}

impl LoadedKernel for Simulation {
    fn begin(&mut self, dispatch: &Dispatch) {
        self.layout.pass_kernargs(dispatch.kernargs, &self.wave);
        self.wave.watchdog = dispatch.watchdog;
        (self.grid, self.done, self.paused_at) = (dispatch.grid, 0, None);
    }

    fn run(
        &mut self,
        mut memory: Memory,
        fuel: &mut u64,
        mut observer: Option<&mut dyn Observer>,
    ) -> Result<Progress, Error> {
        let mut left = i64::try_from(*fuel).unwrap_or(i64::MAX);
        let given = left;
        let mut progress = Ok(Progress::Finished);
        while self.done < self.grid {
            match self.run_wavefront(&mut memory, &mut left, &mut observer) {
                Stop::Ended => self.done = self.done.saturating_add(WAVEFRONT_SIZE),
                Stop::OutOfFuel { resume_at } => self.paused_at = Some(resume_at),
                Stop::Fault(error) => (self.done, progress) = (self.grid, Err(error)),
            }
            if left <= 0 && self.done < self.grid {
                progress = Ok(Progress::Paused { done: self.done });
                break;
            }
        }
        *fuel = fuel.saturating_sub(given.abs_diff(left));
        progress
    }
}

impl Simulation {
    fn run_wavefront(&mut self, memory: &mut Memory, fuel: &mut i64, observer: &mut Option<&mut dyn Observer>) -> Stop {
        let observer = observer.as_mut().filter(|observer| observer.wavefront() == self.done / WAVEFRONT_SIZE);
        let wave = &mut self.wave;
        let start = self.paused_at.take().unwrap_or_else(|| {
            wave.start(self.done, (self.grid - self.done).min(WAVEFRONT_SIZE));
            0
        });
        wave.set_observed(observer.is_some());
        let Some(observer) = observer else {
            return execute(wave, &self.fused, start, memory, fuel, |wave, op, memory| (op.run)(wave, op, memory));
        };
        execute(wave, &self.plain, start, memory, fuel, |wave, op, memory| {
            let (active, live) = (wave.active, wave.live);
            wave.stores.clear();
            let next = (op.run)(wave, op, memory);
            if wave.fault.is_none() {
                let inst = InstId(op.next - 1);
                let (stores, memory) = (&wave.stores, &*memory.bytes);
                observer.step(&Step { inst, active, live, stores, memory, wave, layout: &self.layout });
            }
            next
        })
    }
}

/// Runs a wavefront from the op at `at`.
#[inline(always)]
fn execute(
    wave: &mut Wavefront,
    ops: &[Op],
    mut at: u32,
    memory: &mut Memory,
    fuel: &mut i64,
    mut run: impl FnMut(&mut Wavefront, &Op, &mut Memory) -> u32,
) -> Stop {
    let mut left = *fuel;
    let stop = loop {
        let op = &ops[at as usize];
        left -= i64::from(op.next - at);
        wave.keep = wave.idle & op.spared;
        let mut next = run(wave, op, memory);
        if next >= wave.lowest_waiting {
            if let Some((lane, address)) = wave.fault {
                let workitem = wave.first_workitem + lane;
                break Stop::Fault(Error::Fault { workitem, at: InstId(op.next - 1 - op.after_access), address });
            }
            match wave.reschedule(next) {
                Some(lowest) => next = lowest,
                None => break Stop::Ended,
            }
        }
        if left <= 0 && next <= at {
            break Stop::OutOfFuel { resume_at: next };
        }
        at = next;
    };
    *fuel = left;
    stop
}
