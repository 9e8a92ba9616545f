//! The loops over lanes, written so that the compiler vectorises them, and the choice of vector instructions.
//!
//! Everything here is inlined into [`Isa::run`], which exists once for each instruction set.

use std::cell::Cell;

use super::register::Word;

pub const LANES: usize = 64;

/// Lanes that are computed together and then stored together, so that a source may also be the destination.
const CHUNK: usize = if cfg!(target_family = "wasm") { 8 } else { 16 };

/// A set of lanes: bit n is lane n.
pub type Mask = u64;

/// A register's value in each lane.
pub type Lanes<W> = [Cell<W>; LANES];

#[derive(Copy, Clone, Debug)]
enum Level {
    Baseline,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

/// A set of vector instructions that this processor has.
#[derive(Copy, Clone, Debug)]
pub struct Isa(Level);

impl Isa {
    /// Widest first.
    pub fn available() -> impl Iterator<Item = Isa> {
        #[cfg(target_arch = "x86_64")]
        let wider = [x86::has_avx512().then_some(Level::Avx512), x86::has_avx2().then_some(Level::Avx2)];
        #[cfg(not(target_arch = "x86_64"))]
        let wider = [None];
        wider.into_iter().flatten().chain([Level::Baseline]).map(Isa)
    }

    /// Calls `body(a, b)`, compiled for this instruction set. `body` must be `#[inline(always)]`.
    #[inline(always)]
    pub fn run<A, B, R>(self, a: A, b: B, body: impl FnOnce(A, B) -> R) -> R {
        #[inline(never)]
        fn baseline<A, B, R>(a: A, b: B, body: impl FnOnce(A, B) -> R) -> R {
            body(a, b)
        }
        match self.0 {
            Level::Baseline => baseline(a, b, body),
            // SAFETY: only `available` makes this level, after it has detected the features that `avx2` enables.
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 => unsafe { x86::avx2(a, b, body) },
            // SAFETY: likewise for `avx512`.
            #[cfg(target_arch = "x86_64")]
            Level::Avx512 => unsafe { x86::avx512(a, b, body) },
        }
    }
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    macro_rules! level {
        ($run:ident, $detect:ident: $($feature:tt),*) => {
            $(#[target_feature(enable = $feature)])*
            pub fn $run<A, B, R>(a: A, b: B, body: impl FnOnce(A, B) -> R) -> R {
                body(a, b)
            }

            pub fn $detect() -> bool {
                $(std::arch::is_x86_feature_detected!($feature))&&*
            }
        };
    }

    level!(avx2, has_avx2: "avx2", "fma", "bmi1", "bmi2", "lzcnt", "popcnt");
    level!(avx512, has_avx512: "avx512f", "avx512dq", "avx512vl", "avx512bw", "bmi1", "bmi2", "lzcnt", "popcnt");
}

/// The lanes in `mask`, lowest first.
#[inline(always)]
pub fn lanes_in(mut mask: Mask) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (mask != 0).then(|| mask.trailing_zeros() as usize % LANES);
        mask &= mask.wrapping_sub(1);
        lane
    })
}

/// The lowest and the highest lane in `mask`, which is not empty.
#[inline(always)]
pub fn end_lanes(mask: Mask) -> (usize, usize) {
    (mask.trailing_zeros() as usize % LANES, (63u32.wrapping_sub(mask.leading_zeros())) as usize % LANES)
}

/// Tests lanes against a mask in a way that vectorises: each lane has its own bit, in a word of its own width.
#[derive(Copy, Clone)]
pub struct Selector<W: Word> {
    mask: Mask,
    bits: &'static [W; LANES],
}

impl<W: Word> Selector<W> {
    #[inline(always)]
    pub fn new(mask: Mask) -> Self {
        Selector { mask, bits: lane_bits() }
    }

    #[inline(always)]
    pub fn select(self, lane: usize, if_set: W, if_clear: W) -> W {
        let part = W::from_u64(self.mask >> (lane - lane % W::BITS));
        std::hint::select_unpredictable(part & self.bits[lane] != W::ZERO, if_set, if_clear)
    }
}

/// The table is hidden from the optimiser, which would give each lane its own cleverer, scalar code.
#[inline(always)]
fn lane_bits<W: Word>() -> &'static [W; LANES] {
    std::hint::black_box(W::LANE_BITS)
}

/// Sets each lane to `value(lane)`, but leaves those in `keep`. `value` is called for every lane.
#[inline(always)]
pub fn fill<W: Word>(lanes: &Lanes<W>, keep: Mask, value: impl Fn(usize) -> W) {
    if keep == 0 {
        fill_all(lanes, value);
    } else {
        // If the optimiser knew that these are the same lanes, it would use masked stores, which AMD's do slowly.
        let (keep, old) = (Selector::new(keep), std::hint::black_box(lanes));
        fill_all(
            lanes,
            #[inline(always)]
            |lane| keep.select(lane, old[lane].get(), value(lane)),
        );
    }
}

#[inline(always)]
fn fill_all<W: Word>(lanes: &Lanes<W>, value: impl Fn(usize) -> W) {
    for first in 0..LANES / CHUNK {
        let first = first * CHUNK;
        let mut chunk = [W::ZERO; CHUNK];
        for (index, slot) in chunk.iter_mut().enumerate() {
            *slot = value(first + index);
        }
        for (index, value) in chunk.into_iter().enumerate() {
            lanes[first + index].set(value);
        }
    }
}

/// The lanes where `test` holds. `W` is the width of the values that it looks at.
#[inline(always)]
pub fn lanes_where<W: Word>(test: impl Fn(usize) -> bool) -> Mask {
    let bits = lane_bits::<W>();
    let mut mask = 0;
    for part in 0..LANES / W::BITS {
        let first = part * W::BITS;
        let mut found = W::ZERO;
        for (index, &bit) in bits[..W::BITS].iter().enumerate() {
            found = found | std::hint::select_unpredictable(test(first + index), bit, W::ZERO);
        }
        mask |= found.into() << first;
    }
    mask
}
