//! The state of the running wavefront: its registers, its mask, and the lanes that wait at other instructions.

use super::observer::Store;
use super::op::{NOWHERE, Op, Slot};
use super::register::{Affine, Register, Value, Word};
use super::simd::{self, Isa, Lanes, Mask};
use crate::Watchdog;

pub struct Wavefront {
    pub isa: Isa,
    /// The lanes that run the next op.
    pub active: Mask,
    /// The lanes that have not returned.
    pub live: Mask,
    /// The lanes that a write must leave alone. Nobody can see one that has returned, so it is here only if observed.
    pub idle: Mask,
    /// Those of them that the running op leaves alone.
    pub keep: Mask,
    pub observed: bool,
    /// The lowest op at which lanes wait, or `NOWHERE`.
    pub lowest_waiting: u32,
    /// The lanes that wait at each op.
    waiting: Vec<Mask>,
    /// A bit for each op at which lanes wait.
    occupied: Vec<u64>,

    pub c: Vec<Mask>,
    pub s: Vec<Register<u32>>,
    pub d: Vec<Register<u64>>,
    /// How many slots of `c`, `s` and `d` the kernel can write. Arguments and constants follow them.
    pub variables: [usize; 3],
    /// The targets of each `sbr`.
    pub switches: Vec<Vec<u32>>,

    pub first_workitem: u32,
    pub watchdog: Option<Watchdog>,
    /// How many atomic instructions this wavefront has run.
    pub atomics: u32,
    /// The lane that has faulted, and its address.
    pub fault: Option<(u32, u64)>,
    /// The last instruction's stores, if observed.
    pub stores: Vec<Store>,
}

impl Wavefront {
    /// A wavefront with no registers yet, for a kernel of `ops` instructions.
    pub fn new(isa: Isa, ops: usize) -> Wavefront {
        Wavefront {
            isa,
            active: 0,
            live: 0,
            idle: 0,
            keep: 0,
            observed: false,
            lowest_waiting: NOWHERE,
            waiting: vec![0; ops],
            occupied: vec![0; ops.div_ceil(64)],
            c: vec![],
            s: vec![],
            d: vec![],
            variables: [0; 3],
            switches: vec![],
            first_workitem: 0,
            watchdog: None,
            atomics: 0,
            fault: None,
            stores: vec![],
        }
    }

    /// Starts `count` work-items. Registers are zeroed, because a deopt stub also saves those that were never written.
    pub fn start(&mut self, first_workitem: u32, count: u32) {
        if self.lowest_waiting != NOWHERE {
            self.waiting.fill(0);
            self.occupied.fill(0);
            self.lowest_waiting = NOWHERE;
        }
        let [c, s, d] = self.variables;
        self.c[..c].fill(0);
        self.s[..s].iter().for_each(|register| register.set_form(0, Affine::uniform(0)));
        self.d[..d].iter().for_each(|register| register.set_form(0, Affine::uniform(0)));
        (self.first_workitem, self.atomics, self.fault) = (first_workitem, 0, None);
        self.live = Mask::MAX >> (Mask::BITS - count);
        self.active = self.live;
    }

    pub fn set_observed(&mut self, observed: bool) {
        self.observed = observed;
        self.activate(self.active);
    }

    #[inline(always)]
    pub fn activate(&mut self, lanes: Mask) {
        self.active = lanes;
        self.idle = !lanes & if self.observed { Mask::MAX } else { self.live };
    }

    /// Makes `lanes` wait at an op. There may be none, which a branch here would predict badly.
    #[inline(always)]
    pub fn park(&mut self, lanes: Mask, at: u32) {
        self.waiting[at as usize] |= lanes;
        self.occupied[at as usize / 64] |= u64::from(lanes != 0) << (at % 64);
        self.lowest_waiting = self.lowest_waiting.min(std::hint::select_unpredictable(lanes != 0, at, NOWHERE));
    }

    /// The active lanes have come to `at`, and others wait there or earlier. Activates the lowest and gives their op.
    #[inline(always)]
    pub fn reschedule(&mut self, at: u32) -> Option<u32> {
        let lowest = self.lowest_waiting;
        let mut lanes = std::mem::take(self.waiting.get_mut(lowest as usize)?);
        if at == lowest {
            lanes |= self.active;
        } else if at != NOWHERE {
            self.park(self.active, at);
        }
        self.activate(lanes);
        let mut word = lowest as usize / 64;
        self.occupied[word] &= !(1 << (lowest % 64));
        self.lowest_waiting = if lanes == self.live {
            NOWHERE
        } else {
            while self.occupied[word] == 0 {
                word += 1;
            }
            word as u32 * 64 + self.occupied[word].trailing_zeros()
        };
        Some(lowest)
    }

    /// Each op at which lanes wait, with those lanes.
    pub fn waiting(&self) -> impl Iterator<Item = (u32, Mask)> {
        let places = self.occupied.iter().enumerate();
        let places = places.flat_map(|(word, &bits)| simd::lanes_in(bits).map(move |bit| word * 64 + bit));
        places.map(|at| (at as u32, self.waiting[at]))
    }

    #[inline(always)]
    pub fn register<W: Word>(&self, slot: Slot) -> &Register<W> {
        &W::file(self)[slot as usize]
    }

    /// A register's formula for the active lanes, if it has one.
    #[inline(always)]
    pub fn form<W: Word>(&self, slot: Slot) -> Option<Affine<W>> {
        self.register(slot).form(self.active)
    }

    /// The formulas of an op's first sources, if all have one.
    #[inline(always)]
    pub fn forms<W: Word, const N: usize>(&self, op: &Op) -> Option<[Affine<W>; N]> {
        let mut forms = [Affine::uniform(W::ZERO); N];
        for (form, &slot) in forms.iter_mut().zip(&op.sources) {
            *form = self.form(slot)?;
        }
        Some(forms)
    }

    /// A register's value, if it turns out to be the same in all active lanes.
    #[inline(always)]
    pub fn uniform<W: Word>(&self, slot: Slot) -> Option<W> {
        let form = self.register(slot).discover_form(self.active, self.isa)?;
        form.is_uniform().then_some(form.base)
    }

    /// A register's lanes, of which the active ones are up to date.
    #[inline(always)]
    pub fn lanes<W: Word>(&self, slot: Slot) -> &Lanes<W> {
        self.register(slot).lanes(self.active, self.isa)
    }

    /// Sets the active lanes of a register to a formula.
    #[inline(always)]
    pub fn set_form<W: Word>(&self, slot: Slot, form: Affine<W>) {
        let register = self.register(slot);
        if register.is_stale_in(self.keep) {
            register.refresh(self.isa);
        }
        register.set_form(self.keep, form);
    }

    /// Ends an op whose result is a formula.
    #[inline(always)]
    pub fn finish<W: Word>(&self, op: &Op, form: Affine<W>) -> u32 {
        // Kept apart so that the common path makes no call, and saves no registers.
        #[cold]
        #[inline(never)]
        fn after_refresh<W: Word>(wave: &Wavefront, op: &Op, form: Affine<W>) -> u32 {
            wave.set_form(op.dst, form);
            op.next
        }
        let register = self.register(op.dst);
        if register.is_stale_in(self.keep) {
            return after_refresh(self, op, form);
        }
        register.set_form(self.keep, form);
        op.next
    }

    /// Sets the active lanes of a register. `value` may be called for inactive lanes too, and see anything there.
    #[inline(always)]
    pub fn set_lanes<W: Word>(&self, slot: Slot, value: impl Fn(usize) -> W) {
        simd::fill(self.register(slot).lanes_to_write(self.keep), self.keep, value);
    }

    /// Sets the active lanes of a register one at a time: for work that does not vectorise, or is rare.
    #[inline(always)]
    pub fn set_each_lane<W: Word>(&self, slot: Slot, value: impl Fn(usize) -> W) {
        let lanes = self.register(slot).lanes_to_write(self.keep);
        simd::lanes_in(self.active).for_each(|lane| lanes[lane].set(value(lane)));
    }

    #[inline(always)]
    pub fn set_condition(&mut self, slot: Slot, lanes: Mask) {
        let condition = &mut self.c[slot as usize];
        *condition = *condition & self.keep | lanes & !self.keep;
    }

    /// Ends an op by applying `f` to its first sources in every lane, with vector instructions.
    #[inline(always)]
    pub fn finish_lanewise<S: Value, D: Value, const N: usize>(&self, op: &Op, f: impl Fn([S; N]) -> D) -> u32 {
        self.isa.run(
            self,
            op,
            #[inline(always)]
            move |wave, op| {
                let mut sources = [wave.lanes::<S::Word>(op.sources[0]); N];
                for (lanes, &slot) in sources.iter_mut().zip(&op.sources).skip(1) {
                    *lanes = wave.lanes(slot);
                }
                wave.set_lanes(
                    op.dst,
                    #[inline(always)]
                    |lane| f(sources.map(|lanes| S::from_word(lanes[lane].get()))).word(),
                );
                op.next
            },
        )
    }
}
