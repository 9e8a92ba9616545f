//! What the compiler gives back.

use std::borrow::Cow;
use std::ops::Range;

use debuginfo::{DebugInfo, Pc, ScopeValue};
use deopt::{Action, Reason, SaveCounts};
use hsail::{InstId, Kernel, Text};
use vm::ci::Assumption;

use crate::{InlineTree, Position, ScopeId, Speculation};

/// A kernel, ready to load.
#[derive(Clone, Debug)]
pub struct Compiled {
    /// Its arguments are those of [`Launch::kernargs`].
    pub kernel: Kernel,
    /// The text whose byte offsets are the pcs.
    pub text: Text,
    pub debug_info: DebugInfo,
    /// The size of a record's save area. The stub reads the number of slots from the buffer's header.
    pub save_counts: SaveCounts,
    /// By rising pc.
    pub sites: Vec<Site>,
    pub tree: InlineTree,
    /// For each instruction, the bytecode that it came from; `None` in the prologue and the stub.
    pub origins: Vec<Option<Position>>,
    /// The first instruction of the stub that claims a slot and saves the registers. It runs to the kernel's end.
    pub stub: InstId,
    /// The code is right only while all of these hold.
    pub assumptions: Vec<Assumption>,
    /// Whether it takes objects from the allocation area, which must be zeroed. A work-item that finds the area used
    /// up deoptimizes with `RuntimeConstraint`.
    pub allocates: bool,
    /// Whether it has loops that poll the safepoint flag, and so needs a watchdog.
    pub polls: bool,
    /// The graph after each pass, if [`crate::Options::dump_passes`] is set.
    pub passes: Vec<PassDump>,
    /// Where locals live between instructions, if [`crate::Options::track_variables`] is set.
    pub variables: Vec<VariableRange>,
}

impl Compiled {
    /// The site whose records hold `pc`.
    pub fn site_at(&self, pc: Pc) -> Option<&Site> {
        self.sites.binary_search_by_key(&pc, |site| site.pc).ok().map(|index| &self.sites[index])
    }
}

/// The arguments of one dispatch.
#[derive(Copy, Clone, Debug, Default)]
pub struct Launch<'a> {
    /// The bits of each captured value. A reference is a full address.
    pub captured: &'a [u64],
    /// The work-item with grid id `id` gets `base + id`, unless there is an index list.
    pub base: i32,
    /// The address of an `i32` for each grid id, which that work-item gets; or 0.
    pub index_list: u64,
    /// See [`crate::Forcing`].
    pub force_word: u64,
    /// The address of the deopt buffer.
    pub deopt_info: u64,
}

impl Launch<'_> {
    /// The bits of each of the kernel's arguments.
    pub fn kernargs(&self) -> Vec<u64> {
        [self.captured, &[u64::from(self.base as u32), self.index_list, self.force_word, self.deopt_info]].concat()
    }
}

/// What makes a work-item leave at a site.
#[derive(Copy, Clone, Debug, PartialEq, Eq)]
pub enum SiteKind {
    /// A test fails.
    Guard,
    /// Reaching it is enough.
    Unconditional,
    /// The allocation area is used up.
    Allocation,
    /// The host wants a safepoint.
    Poll,
    /// [`crate::Forcing`] chose this visit. The reason is that of the site that it stands in for.
    Forced,
}

/// A place where a work-item can leave for the interpreter.
#[derive(Clone, Debug)]
pub struct Site {
    pub pc: Pc,
    pub kind: SiteKind,
    pub reason: Reason,
    pub action: Action,
    /// A clause that completes "It deoptimized because ...".
    pub why: Cow<'static, str>,
    /// The bytecode that the youngest frame executes again. For a hoisted guard, the first one of its loop.
    pub position: Position,
    /// What to add to [`crate::Request::failed`] when it fires.
    pub speculation: Speculation,
    /// The branch that leaves the main path; for an unconditional site, the same as `entry`.
    pub branch: InstId,
    /// The instruction at `pc`, which starts the way to the stub.
    pub entry: InstId,
}

/// The graph as text.
#[derive(Clone, Debug)]
pub struct PassDump {
    /// The pass that has just run.
    pub name: &'static str,
    pub text: String,
}

/// Where a local is before each of a run of instructions. Outside its ranges it is optimized out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct VariableRange {
    pub scope: ScopeId,
    pub slot: u16,
    pub insts: Range<InstId>,
    /// A Location or a constant.
    pub value: ScopeValue,
}
