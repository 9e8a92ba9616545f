//! One work-item's story, and one step of it.

use super::{EditTarget, GuardName, Output, Phase, Position};

shown! {
    /// What stays the same through all steps.
    pub struct StoryView {
        pub launch: u32,
        pub workitem: i32,
        pub title: String,
        pub bytecode: Vec<CodeLine>,
        pub hsail: Vec<CodeLine>,
        /// Rows and steps refer to these by index.
        pub values: Vec<Way>,
        pub inlining: Option<Inlining>,
        /// The rebuilt frames on the stack of each architecture.
        pub stacks: Vec<StackView>,
        /// What the program prints without the edited bytes, if there are any.
        pub right_output: Option<Output>,
        pub dwarf: Option<DwarfView>,
    }

    /// The input of the page's DWARF reader.
    pub struct DwarfView {
        /// `kernel.elf`, in base64.
        pub elf: String,
        /// The record, as a state file.
        pub state: String,
        pub entries: Vec<ScopeEntry>,
    }

    /// What a ScopeDesc says of a named local.
    pub struct ScopeEntry {
        /// How many inlined calls deep its frame is.
        pub depth: u32,
        pub name: String,
        pub text: String,
    }

    /// A line of one of the user's source files.
    pub struct SourceLine {
        pub file: String,
        pub line: u32,
    }

    /// A line of bytecode or HSAIL, and where it comes from.
    #[derive(Default)]
    pub struct CodeLine {
        pub text: String,
        pub heading: bool,
        pub source: Option<SourceLine>,
        /// The line of the bytecode listing that this is, or was compiled from.
        pub bytecode: Option<u32>,
        pub guard: Option<GuardName>,
    }

    /// One value's whole way, from source variable to frame slot.
    pub struct Way {
        pub stops: Vec<Stop>,
        pub variable: Option<Variable>,
    }

    /// One place on a value's way.
    pub struct Stop {
        pub place: String,
        pub text: String,
    }

    /// A source variable and the lines on which it is in scope.
    pub struct Variable {
        pub name: String,
        pub file: String,
        pub first_line: u32,
        pub last_line: u32,
    }

    /// What became of each call in a kernel.
    pub struct Inlining {
        pub root: String,
        /// In pre-order.
        pub calls: Vec<Call>,
    }

    pub struct Call {
        /// 0 for a call in the root.
        pub depth: u32,
        pub bci: u32,
        pub callee: String,
        pub outcome: CallOutcome,
        /// An inline file can reverse the decision.
        pub is_replayable: bool,
        pub reason: String,
    }

    #[derive(Copy)]
    pub enum CallOutcome {
        Inlined,
        Intrinsic,
        /// A work-item that reaches the call deoptimizes.
        Refused,
    }

    /// Interpreter frames word by word, as HotSpot's `frame::describe` labels them.
    pub struct StackView {
        pub arch: String,
        pub summary: String,
        /// From the highest address down.
        pub words: Vec<StackWord>,
    }

    pub struct StackWord {
        pub address: String,
        pub content: String,
        /// The frame that owns it, counted from 1 at the youngest.
        pub owner: Option<u32>,
        pub labels: Vec<String>,
        /// The variable and its value.
        pub note: Option<String>,
    }

    /// The steps of one phase, at the current level of detail.
    pub struct PhaseSpan {
        pub phase: Phase,
        pub first: u32,
        pub count: u32,
    }

    /// Everything that is drawn for one step.
    pub struct StepView {
        pub index: u32,
        pub count: u32,
        pub phases: Vec<PhaseSpan>,
        pub position: Position,
        /// Code is between backticks.
        pub sentence: String,
        /// The sentence is a diagnosis: something made no sense.
        pub alarm: bool,
        pub source: Option<SourceLine>,
        pub bytecode: Option<u32>,
        pub hsail: Option<u32>,
        /// The value whose way is drawn.
        pub value: Option<u32>,
        pub wavefront: Option<Wavefront>,
        pub registers: Vec<Section>,
        pub buffer: Vec<Section>,
        pub scopes: Vec<Section>,
        pub frames: Vec<Section>,
        pub heap: Vec<ObjectView>,
    }

    /// The lanes that run in lockstep with the chosen work-item.
    pub struct Wavefront {
        /// The execution mask, in hexadecimal.
        pub mask: String,
        /// For each lane that has a work-item, whether it executes the current instruction.
        pub active: Vec<bool>,
        pub lane: u32,
    }

    /// A titled table: a record, a ScopeDesc, a frame.
    #[derive(Default)]
    pub struct Section {
        pub title: String,
        pub note: String,
        pub rows: Vec<Row>,
        /// This step is about the table as a whole.
        pub current: bool,
    }

    #[derive(Copy, Default)]
    pub enum RowState {
        /// Not yet written, decoded or filled.
        Pending,
        #[default]
        Done,
        /// This step is about it.
        Current,
    }

    /// A register, a field of the buffer, an item of the debug info or a frame slot.
    #[derive(Default)]
    pub struct Row {
        pub label: String,
        pub bytes: Vec<u8>,
        pub name: String,
        pub text: String,
        pub state: RowState,
        /// The values whose way passes through this row.
        pub values: Vec<u32>,
        /// What the row holds without the edited bytes, where that differs.
        pub right: Option<String>,
        pub editable: Option<Editable>,
    }

    /// Where a row's bytes are, for an edit.
    pub struct Editable {
        pub target: EditTarget,
        pub offset: u32,
        /// Other Locations that fit in the same bytes.
        pub choices: Vec<Choice>,
    }

    pub struct Choice {
        pub label: String,
        pub bytes: Vec<u8>,
    }

    /// An object that the frames refer to.
    #[derive(Default)]
    pub struct ObjectView {
        pub address: String,
        pub class: String,
        /// The slots that hold it.
        pub names: Vec<String>,
        /// How many references lie between a frame and it.
        pub depth: u32,
        /// The rebuild allocated it.
        pub rebuilt: bool,
        pub locked: bool,
        pub current: bool,
        pub fields: Vec<FieldView>,
    }

    pub struct FieldView {
        pub name: String,
        pub text: String,
        /// The address of the object that it refers to.
        pub target: Option<String>,
    }
}
