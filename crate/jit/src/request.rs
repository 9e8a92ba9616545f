//! What the runtime asks of the compiler.

use bytecode::Bci;
use debuginfo::{MethodName, RegisterSet};
use deopt::Reason;
use vm::{ClassId, MethodId, Profile};

/// One compilation of one kernel.
#[derive(Copy, Clone)]
pub struct Request<'a> {
    /// Its last parameter is the work-item, an `int`. The others, a receiver included, are the captured values.
    /// A result is dropped. It must not be synchronized.
    pub root: MethodId,
    /// For each captured value, its exact class if it is a reference that is not null. The code relies on these.
    pub argument_classes: &'a [Option<ClassId>],
    /// Receiver types are taken from it even when `speculate` is off.
    pub profile: &'a Profile,
    /// Whether to leave out the branches that the profile never saw, and to hoist guards out of loops.
    pub speculate: bool,
    /// The [`crate::Site::speculation`] of each site that has fired with an action other than `None`.
    pub failed: &'a [Speculation],
    /// If given, only these calls are inlined, and those that are not [replayable](crate::Decision::is_replayable).
    pub replay: Option<&'a [ReplayedCall]>,
    pub options: &'a Options,
}

/// What stays the same from one compilation to the next.
#[derive(Clone, Debug)]
pub struct Options {
    pub budget: RegisterBudget,
    /// Gives the registers their numbers in Locations.
    pub registers: RegisterSet,
    /// Drops the locals that no bytecode will read from frame states.
    pub prune_dead: bool,
    pub forcing: Forcing,
    /// Fills [`crate::Compiled::passes`].
    pub dump_passes: bool,
    /// Fills [`crate::Compiled::variables`]. The code is the same either way.
    pub track_variables: bool,
    /// Checks the graph after each pass. On in debug builds.
    pub verify: bool,
}

impl Default for Options {
    fn default() -> Options {
        Options {
            budget: RegisterBudget::default(),
            registers: RegisterSet::hsail(),
            prune_dead: false,
            forcing: Forcing::Off,
            dump_passes: false,
            track_variables: false,
            verify: cfg!(debug_assertions),
        }
    }
}

/// How many `$s` and `$d` registers may hold Java values. Scratch registers come on top.
#[derive(Copy, Clone, Debug, PartialEq, Eq)]
pub struct RegisterBudget {
    pub s: u8,
    pub d: u8,
}

impl RegisterBudget {
    /// A count outside these is taken as the nearest one inside.
    pub const LIMITS: std::ops::RangeInclusive<u8> = 4..=64;
}

impl Default for RegisterBudget {
    /// Sumatra's.
    fn default() -> RegisterBudget {
        RegisterBudget { s: 32, d: 16 }
    }
}

/// Makes guards that hold fail anyway, with the action `None`. Allocations and polls count as guards.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Forcing {
    #[default]
    Off,
    /// At a pseudo-random visit, in about one work-item of four. The force word is the seed.
    Random,
    /// At the first visit of each of these.
    Guards(Vec<ForcedGuard>),
    /// At the visit that the force word names, so that one compilation serves for all: see [`Forcing::word`].
    Counted,
}

impl Forcing {
    /// The force word that makes `workitem` fail the guard that it reaches after it has passed `passed` others.
    pub fn word(workitem: i32, passed: u32) -> u64 {
        u64::from(workitem as u32) << 32 | u64::from(passed.wrapping_add(1))
    }
}

/// A guard, in all its inlined copies, and the work-item for which it fails.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ForcedGuard {
    /// The stream's value.
    pub workitem: i32,
    /// An empty descriptor matches any.
    pub method: MethodName,
    pub bci: Bci,
    pub reason: Reason,
}

/// Something that the code took for granted. Once it has failed, it is not assumed again or no longer asks for a
/// new compilation, so recompiling comes to an end.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Speculation {
    pub method: MethodId,
    pub bci: Bci,
    pub reason: Reason,
    /// At a call, how many receiver types were known; otherwise 0.
    pub receivers: u8,
}

/// An entry of a ciReplay inline list. As in HotSpot, the caller is not part of the key.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReplayedCall {
    /// 1 for a call in the root.
    pub depth: u32,
    pub bci: Bci,
    pub callee: MethodName,
}
