//! How much has been checked.

use std::collections::BTreeMap;
use std::fmt;

use deopt::Frames;
use jit::{Site, SiteKind};

#[derive(Clone, Debug, Default)]
pub struct Tally {
    pub launches: u64,
    pub compilations: u64,
    /// Work-items that ran to their end on the device, and left the interpreter's heap.
    pub finished: u64,
    /// Deopts whose state the interpreter has too, by reason.
    pub deopts: BTreeMap<String, u64>,
    /// Those of them that were not forced.
    pub unforced: u64,
    pub frames: u64,
    pub slots: u64,
    pub locks: u64,
    /// Scalar-replaced objects.
    pub objects: u64,
    /// States that were not compared, because a collection or the limit on steps came first.
    pub skipped: u64,
}

impl Tally {
    pub fn all_deopts(&self) -> u64 {
        self.deopts.values().sum()
    }

    pub(crate) fn of_rebuild(frames: &Frames) -> Self {
        let sum = |count: fn(deopt::Frame) -> usize| frames.iter().map(count).sum::<usize>() as u64;
        Self {
            frames: sum(|_| 1),
            slots: sum(|frame| frame.locals.len() + frame.stack.len()),
            locks: sum(|frame| frame.monitors().len()),
            objects: frames.objects().count() as u64,
            ..Self::default()
        }
    }

    /// Counts a work-item that has left at `site`, or else has finished.
    pub(crate) fn add_departure(&mut self, site: Option<&Site>, rebuild: &Self) {
        let Some(site) = site else { return self.finished += 1 };
        *self.deopts.entry(format!("{:?}", site.reason)).or_default() += 1;
        self.unforced += u64::from(site.kind != SiteKind::Forced);
        self.frames += rebuild.frames;
        self.slots += rebuild.slots;
        self.locks += rebuild.locks;
        self.objects += rebuild.objects;
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { launches, compilations, finished, unforced, frames, slots, locks, objects, skipped, .. } = self;
        writeln!(f, "{launches} launches, {compilations} compilations, {finished} work-items finished on the device")?;
        writeln!(f, "{} deopts ({unforced} not forced), {skipped} states skipped", self.all_deopts())?;
        write!(f, "{frames} frames, {slots} slots, {locks} locks, {objects} rebuilt objects")?;
        self.deopts.iter().try_for_each(|(reason, count)| write!(f, "\n{count:>12} {reason}"))
    }
}
