//! Runs a Java program whose parallel lambdas go to a device, and resumes the work-items that deoptimize there.
//!
//! A [`Project`] says what to run. [`Program::build`] turns its files into classes, and a [`Run`] executes them in
//! slices of fuel, telling a [`Watcher`] what happens. The engine has no files, clock or threads.
//!
//! A launch is made of parts that also work alone, on a clone of the VM: [`Code::install`], [`Dispatch::begin`],
//! [`Dispatch::run`], [`Dispatch::end`], [`Dispatch::pending_records`] and [`Rebuilt::rebuild`].

mod accesses;
mod adapter_trace;
mod debug_elf;
mod dispatch;
mod entry;
mod heat_map;
mod host;
mod inline_data;
mod jar;
mod kernel;
mod launch;
pub mod limits;
mod link;
mod program;
mod project;
mod rebuild;
mod report;
mod run;
mod snapshot;
mod watch;
mod workitems;

pub use accesses::{Access, AccessedArray, Accesses, HEAT_MAP_PROBE};
pub use debug_elf::debug_elf;
pub use dispatch::{Dispatch, Pending};
pub use entry::Entry;
pub use heat_map::{ArrayHeat, HeatMap, Race};
pub use host::VmClasses;
pub use inline_data::{InlineData, InlineDump, Verdict, record_of};
pub use kernel::{Cause, Code, Compilation, Failure};
pub use link::{Link, LinkError};
pub use program::{BuildError, Program};
pub use project::*;
use rebuild::Rebuilder;
pub use rebuild::Rebuilt;
pub use report::{DeoptReport, LaunchReport, Report, is_own};
pub use run::{Host, Progress, Run, RunError};
pub use watch::{Counts, Deopt, Fate, LaunchInfo, Watcher};
pub use workitems::Grid;
