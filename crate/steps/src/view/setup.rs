//! What the user chooses: files, options, sabotage and a position.

exchanged! {
    /// Everything that decides a run.
    pub struct Setup {
        pub files: Vec<InputFile>,
        pub options: Settings,
        pub forced: Vec<Forced>,
        pub edits: Vec<Edit>,
    }

    /// A Java source, or any other file.
    pub struct InputFile {
        pub name: String,
        /// The text of a source, or the bytes of a binary file in base64.
        pub content: String,
        pub binary: bool,
    }

    /// The options of the command line that make sense in a page.
    pub struct Settings {
        pub warmup: Option<u32>,
        pub s_registers: u8,
        pub d_registers: u8,
        pub prune_dead: bool,
        /// The seed of `--force-deopt`, in decimal.
        pub force_deopt: Option<String>,
        /// The text of an inline file for the compiler to follow.
        pub inline_data: Option<String>,
        /// The class whose hooks are called around each array access.
        pub instrument: Option<String>,
        pub trace_method_handles: bool,
        pub main: Option<String>,
        pub args: Vec<String>,
    }

    /// A guard, named so that the name survives changes to the compiler.
    pub struct GuardName {
        pub method: String,
        pub bci: u32,
        pub reason: String,
    }

    /// A guard that is made to fail for one work-item.
    pub struct Forced {
        pub launch: u32,
        pub workitem: i32,
        pub guard: GuardName,
    }

    /// Which bytes an edit changes.
    #[derive(Copy)]
    pub enum EditTarget {
        /// The work-item's record; offsets count from its start.
        Record,
        /// The kernel's compressed debug info.
        Scopes,
    }

    /// One byte that is changed just before a work-item's frames are rebuilt.
    pub struct Edit {
        pub launch: u32,
        pub workitem: i32,
        pub target: EditTarget,
        pub offset: u32,
        pub byte: u8,
    }

    /// The six parts of a deopt, in order.
    #[derive(Copy, Default, Eq, PartialOrd, Ord)]
    pub enum Phase {
        #[default]
        Run,
        Guard,
        Save,
        Lookup,
        Rebuild,
        Resume,
    }

    /// A step, named by meaning.
    #[derive(Default)]
    pub struct Position {
        /// Counts from 0. Without one, the first launch in which the work-item deoptimizes.
        pub launch: Option<u32>,
        /// Without one, the first that deoptimizes.
        pub workitem: Option<i32>,
        pub phase: Phase,
        /// What the step is about, such as `f0.local4`. An unknown item stands for the phase's first step.
        pub item: String,
        pub fine: bool,
    }

    /// What a share link holds.
    pub struct Shared {
        pub setup: Setup,
        pub position: Position,
    }
}

shown! {
    /// The teaching text at the end of an example's file.
    pub struct Lesson {
        /// Its place in the course; a kernel that is only an example has none.
        pub number: Option<u32>,
        pub title: String,
        pub paragraphs: Vec<String>,
        pub question: String,
        pub answer: String,
        pub exercise: String,
        /// The program without this text, its options, and the work-item to look at.
        pub start: Shared,
    }
}
