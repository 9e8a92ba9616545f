//! A whole run: its output, launches, work-items and timeline.

shown! {
    /// What a run has done so far.
    #[derive(Default)]
    pub struct RunView {
        pub subject: Subject,
        pub problems: Vec<Problem>,
        /// Why there is nothing to step through, or what ended the run, and what to do about it.
        pub notice: Option<String>,
        pub output: Output,
        pub launches: Vec<LaunchView>,
        /// All launches, including those past the ones listed.
        pub launch_count: u32,
        pub timeline: Vec<Event>,
        /// What became of each record of the inline file.
        pub replayed: Vec<String>,
    }

    /// What kind of input is being looked at.
    #[derive(Copy, Default)]
    pub enum Subject {
        #[default]
        Program,
        /// Saved state and debug info, with no program to run.
        Capture,
        /// Debug info alone. Each nmethod takes the place of a launch, and each pc that of a work-item.
        Nmethods,
    }

    /// An error in a source file. Offsets are in UTF-16 units, as an editor counts.
    pub struct Problem {
        pub file: String,
        pub line: u32,
        pub column: u32,
        pub from: u32,
        pub to: u32,
        pub message: String,
    }

    /// What the program printed.
    #[derive(Default)]
    pub struct Output {
        pub stdout: String,
        pub stderr: String,
        /// The exit status, once there is one.
        pub status: Option<i32>,
    }

    /// One parallel `forEach`.
    pub struct LaunchView {
        /// Counts from 0, over all launches of the run.
        pub index: u32,
        pub kernel: String,
        pub first: i32,
        pub count: u32,
        /// How many work-items met each fate that occurs.
        pub fates: Vec<FateCount>,
        /// The first of its deopts, in work-item order.
        pub deopts: Vec<DeoptChoice>,
        /// What the built-in probe saw, if it was on.
        pub heat: Vec<ArrayHeat>,
    }

    /// Where in an array a launch read and wrote.
    pub struct ArrayHeat {
        pub name: String,
        pub elements_per_cell: u32,
        pub reads: Vec<u32>,
        pub writes: Vec<u32>,
        /// The cells in which races were found.
        pub raced_cells: Vec<u32>,
        /// Data races, and what is missing from the map.
        pub notes: Vec<String>,
    }

    /// What became of a work-item. When a cell of the map holds several, it shows the last in this order.
    #[derive(Copy, Eq, PartialOrd, Ord)]
    pub enum Fate {
        NotRun,
        Finished,
        Interpreted,
        /// Skipped by a dispatch in which another work-item had deoptimized, and dispatched again.
        NeverRan,
        Profiled,
        Deoptimized,
    }

    pub struct FateCount {
        pub fate: Fate,
        pub count: u32,
    }

    /// A deopt that can be stepped through.
    pub struct DeoptChoice {
        pub workitem: i32,
        pub reason: String,
    }

    /// The work-items of a launch, from first to last.
    pub struct Map {
        pub cells: Vec<MapCell>,
    }

    /// Consecutive work-items that share one cell of the map.
    pub struct MapCell {
        pub first: i32,
        pub count: u32,
        pub fate: Fate,
        /// The first work-item of the cell that met this fate.
        pub example: i32,
    }

    #[derive(Copy)]
    pub enum EventKind {
        Launch,
        Compile,
        Dispatch,
        Deopt,
        Collect,
    }

    /// One entry of the timeline.
    pub struct Event {
        pub kind: EventKind,
        pub launch: u32,
        pub workitem: Option<i32>,
        pub text: String,
    }
}
