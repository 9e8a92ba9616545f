//! A register of a wavefront: a value for each lane, and where possible a formula that stands for them.

use std::cell::Cell;
use std::ops::{BitAnd, BitOr};

use super::simd::{self, Isa, LANES, Lanes, Mask};
use super::wavefront::Wavefront;

/// The bits of a `$s` or a `$d` register.
pub trait Word: Value<Word = Self> + Eq + Into<u64> + BitAnd<Output = Self> + BitOr<Output = Self> + 'static {
    const BITS: usize;
    const ZERO: Self;
    /// Each lane's bit within its word of a mask.
    const LANE_BITS: &'static [Self; LANES];
    const LANE_NUMBERS: &'static [Self; LANES];

    /// Keeps the low bits.
    fn from_u64(bits: u64) -> Self;
    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    fn times(self, other: Self) -> Self;
    fn file(wave: &Wavefront) -> &[Register<Self>];
}

/// A way to read a register's bits.
pub trait Value: Copy {
    type Word: Word;

    fn from_word(word: Self::Word) -> Self;
    fn word(self) -> Self::Word;
}

macro_rules! table {
    ($lane:ident => $value:expr) => {{
        let (mut table, mut $lane) = ([0; LANES], 0);
        while $lane < LANES {
            table[$lane] = $value;
            $lane += 1;
        }
        table
    }};
}

macro_rules! width {
    ($word:ident, $signed:ident, $float:ident, $file:ident) => {
        impl Word for $word {
            const BITS: usize = $word::BITS as usize;
            const ZERO: Self = 0;
            const LANE_BITS: &'static [Self; LANES] = &table!(lane => 1 << (lane % $word::BITS as usize));
            const LANE_NUMBERS: &'static [Self; LANES] = &table!(lane => lane as $word);

            #[inline(always)]
            fn from_u64(bits: u64) -> Self {
                bits as $word
            }

            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self.wrapping_add(other)
            }

            #[inline(always)]
            fn minus(self, other: Self) -> Self {
                self.wrapping_sub(other)
            }

            #[inline(always)]
            fn times(self, other: Self) -> Self {
                self.wrapping_mul(other)
            }

            #[inline(always)]
            fn file(wave: &Wavefront) -> &[Register<Self>] {
                &wave.$file
            }
        }

        width!(@value $word, $word, std::convert::identity, std::convert::identity);
        width!(@value $signed, $word, $word::cast_signed, $signed::cast_unsigned);
        width!(@value $float, $word, $float::from_bits, $float::to_bits);
    };
    (@value $value:ident, $word:ident, $from_word:path, $to_word:path) => {
        impl Value for $value {
            type Word = $word;

            #[inline(always)]
            fn from_word(word: $word) -> Self {
                $from_word(word)
            }

            #[inline(always)]
            fn word(self) -> $word {
                $to_word(self)
            }
        }
    };
}

width!(u32, i32, f32, s);
width!(u64, i64, f64, d);

/// The value `base + stride * lane`, wrapping. Work-item ids, most indices and their addresses have this form.
#[derive(Copy, Clone, PartialEq, Eq)]
pub struct Affine<W> {
    pub base: W,
    pub stride: W,
}

impl<W: Word> Affine<W> {
    #[inline(always)]
    pub fn uniform(base: W) -> Self {
        Affine { base, stride: W::ZERO }
    }

    /// The form that has `value` in `lane`.
    #[inline(always)]
    pub fn through(lane: usize, value: W, stride: W) -> Self {
        Affine { base: value.minus(stride.times(W::from_u64(lane as u64))), stride }
    }

    #[inline(always)]
    pub fn is_uniform(self) -> bool {
        self.stride == W::ZERO
    }

    #[inline(always)]
    pub fn at(self, lane: usize) -> W {
        self.base.plus(self.stride.times(W::from_u64(lane as u64)))
    }
}

impl Affine<u32> {
    /// The same values extended to 64 bits, unless they wrap between the ends of `active`.
    #[inline(always)]
    pub fn widen(self, signed: bool, active: Mask) -> Option<Affine<u64>> {
        let extend = |value: u32| if signed { value as i32 as u64 } else { u64::from(value) };
        if self.is_uniform() {
            return Some(Affine::uniform(extend(self.base)));
        }
        let (first, last) = simd::end_lanes(active);
        let wide = Affine::through(first, extend(self.at(first)), self.stride as i32 as u64);
        (wide.at(last) == extend(self.at(last))).then_some(wide)
    }
}

/// A lane's value is given by `form` if the lane is in `known`, and by `lanes` unless it is in `stale`.
///
/// `stale` is a subset of `known`. So a counter stays a single number even while half the wavefront waits elsewhere.
#[repr(C, align(64))]
pub struct Register<W> {
    lanes: Lanes<W>,
    form: Cell<Affine<W>>,
    known: Cell<Mask>,
    stale: Cell<Mask>,
}

impl<W: Word> Register<W> {
    pub fn new(value: W) -> Self {
        let (form, all) = (Cell::new(Affine::uniform(value)), Cell::new(Mask::MAX));
        Register { lanes: [const { Cell::new(W::ZERO) }; LANES], form, known: all.clone(), stale: all }
    }

    #[inline(always)]
    pub fn get(&self, lane: usize) -> W {
        if self.stale.get() >> lane & 1 != 0 { self.form.get().at(lane) } else { self.lanes[lane].get() }
    }

    /// The formula for the lanes in `active`, if there is one.
    #[inline(always)]
    pub fn form(&self, active: Mask) -> Option<Affine<W>> {
        (active & !self.known.get() == 0).then(|| self.form.get())
    }

    /// Like `form`, but it also looks at the lanes to see whether they are equal or consecutive.
    #[inline(always)]
    pub fn discover_form(&self, active: Mask, isa: Isa) -> Option<Affine<W>> {
        self.form(active).or_else(|| self.search_form(active, isa))
    }

    #[inline(never)]
    fn search_form(&self, active: Mask, isa: Isa) -> Option<Affine<W>> {
        let (first, last) = simd::end_lanes(active);
        let rise: u64 = self.get(last).minus(self.get(first)).into();
        if rise != 0 && rise != (last - first) as u64 {
            return None;
        }
        let form = Affine::through(first, self.get(first), W::from_u64(rise.min(1)));
        let lanes = self.lanes(Mask::MAX, isa);
        let agreeing = isa.run(
            lanes,
            form,
            #[inline(always)]
            |lanes, form| simd::lanes_where::<W>(|lane| lanes[lane].get() == form.at(lane)),
        );
        self.form.set(form);
        self.known.set(agreeing);
        self.form(active)
    }

    /// The lanes, of which those in `active` are up to date.
    #[inline(always)]
    pub fn lanes(&self, active: Mask, isa: Isa) -> &Lanes<W> {
        if self.stale.get() & active != 0 {
            self.refresh(isa);
        }
        &self.lanes
    }

    /// Writes the formula out, lane by lane.
    #[inline(never)]
    pub fn refresh(&self, isa: Isa) {
        isa.run(
            self,
            (),
            #[inline(always)]
            |this, ()| {
                let (form, keep) = (this.form.get(), !this.stale.replace(0));
                if form.is_uniform() {
                    simd::fill(&this.lanes, keep, |_| form.base);
                } else {
                    let numbers = std::hint::black_box(W::LANE_NUMBERS);
                    simd::fill(&this.lanes, keep, |lane| form.base.plus(form.stride.times(numbers[lane])));
                }
            },
        );
    }

    /// Whether some lane in `keep` has only the formula, so that `set_form` must wait for a `refresh`.
    #[inline(always)]
    pub fn is_stale_in(&self, keep: Mask) -> bool {
        self.stale.get() & keep != 0
    }

    /// Gives the lanes outside `keep` a formula.
    #[inline(always)]
    pub fn set_form(&self, keep: Mask, form: Affine<W>) {
        debug_assert!(!self.is_stale_in(keep));
        self.form.set(form);
        self.known.set(!keep);
        self.stale.set(!keep);
    }

    /// The lanes, for the caller to write. Those outside `keep` lose their formula.
    #[inline(always)]
    pub fn lanes_to_write(&self, keep: Mask) -> &Lanes<W> {
        self.known.set(self.known.get() & keep);
        self.stale.set(self.stale.get() & keep);
        &self.lanes
    }
}
