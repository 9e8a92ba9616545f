//! What the page asks and what it is told. Addresses and values are text, because JavaScript's numbers are too small.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// The user's choices. A link holds them, so a field may be added but none may change its meaning.
#[derive(Default, Deserialize, Tsify)]
#[serde(default)]
pub struct Request {
    /// The text of a state file.
    pub state: String,
    /// Lists only variables whose names contain this.
    pub search: String,
    /// The id or name of the variable to step through; by default the first that has a location.
    pub variable: String,
    /// Replaces the state's pc for that variable.
    pub pc: String,
    /// Replaces its expression.
    pub expression: Option<String>,
    /// The name of a numbering; by default the producer's.
    pub numbering: String,
    /// An index into [`View::readings`].
    pub reading: usize,
}

#[derive(Default, Serialize, Tsify)]
pub struct View {
    /// The producer, and the numbering that is assumed.
    pub assumed: String,
    pub numberings: Vec<String>,
    /// What is wrong with the state, the expression or a part of the object.
    pub problems: Vec<String>,
    pub variables: Vec<Row>,
    /// There are more variables than are listed.
    pub more: bool,
    pub homes: Vec<Home>,
    pub expression: String,
    /// The right reading of the expression, and the wrong ones that are tempting.
    pub readings: Vec<Reading>,
    pub trace: Trace,
}

#[derive(Serialize, Tsify)]
pub struct Row {
    pub id: String,
    pub name: String,
    pub function: String,
    /// How many inlined calls deep its function is.
    pub depth: u32,
    pub declaration: String,
    pub value: String,
    pub chosen: bool,
}

/// One entry of a location list.
#[derive(Serialize, Tsify)]
pub struct Home {
    pub start: String,
    pub end: String,
    pub place: String,
    pub current: bool,
}

#[derive(Serialize, Tsify)]
pub struct Reading {
    pub label: String,
    pub value: String,
}

/// An evaluation, step by step.
#[derive(Default, Serialize, Tsify)]
pub struct Trace {
    pub operations: Vec<Operation>,
    pub steps: Vec<Step>,
    pub spaces: Vec<Column>,
}

#[derive(Serialize, Tsify)]
pub struct Operation {
    pub bytes: String,
    pub text: String,
}

#[derive(Serialize, Tsify)]
pub struct Step {
    /// Indices of the operations that ran.
    pub operations: Vec<usize>,
    pub sentence: String,
    /// Top first.
    pub stack: Vec<String>,
}

/// The saved memory of one space.
#[derive(Serialize, Tsify)]
pub struct Column {
    pub name: String,
    pub lines: Vec<Line>,
}

#[derive(Serialize, Tsify)]
pub struct Line {
    pub address: String,
    pub words: Vec<Word>,
}

/// Up to four bytes.
#[derive(Serialize, Tsify)]
pub struct Word {
    pub bytes: String,
    /// The steps that read it.
    pub steps: Vec<usize>,
}
