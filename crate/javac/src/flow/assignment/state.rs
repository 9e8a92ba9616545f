//! What is known at one point about the variables that were declared without a value.

use crate::tree::LocalId;

/// A variable whose assignment is followed.
#[derive(Copy, Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Variable {
    Local(LocalId),
    /// A blank final field of the class being checked, by its position among those.
    Field(usize),
}

/// A sorted set.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Variables(Vec<Variable>);

impl Variables {
    pub fn contains(&self, variable: Variable) -> bool {
        self.0.binary_search(&variable).is_ok()
    }

    pub fn insert(&mut self, variable: Variable) {
        if let Err(at) = self.0.binary_search(&variable) {
            self.0.insert(at, variable);
        }
    }

    pub fn remove(&mut self, variable: Variable) {
        if let Ok(at) = self.0.binary_search(&variable) {
            self.0.remove(at);
        }
    }

    pub fn add_all(&mut self, other: &Variables) {
        if self.0.is_empty() {
            self.0.clone_from(&other.0);
        } else if self.0 != other.0 {
            // The sort finds the two sorted runs and merges them.
            self.0.extend_from_slice(&other.0);
            self.0.sort();
            self.0.dedup();
        }
    }

    pub fn retain(&mut self, keep: impl Fn(Variable) -> bool) {
        self.0.retain(|&variable| keep(variable));
    }
}

/// The complements of JLS 16's two sets, so that the default is the state of code that cannot be reached.
#[derive(Clone, Default)]
pub struct State {
    /// Not definitely assigned.
    pub maybe_empty: Variables,
    /// Not definitely unassigned.
    pub maybe_set: Variables,
}

impl State {
    /// Merges in another path to the same point.
    pub fn join(&mut self, other: &State) {
        self.maybe_empty.add_all(&other.maybe_empty);
        self.maybe_set.add_all(&other.maybe_set);
    }

    /// Goes on through code that ends in the state `end`, having been entered from here among other places.
    pub fn pass_through(&mut self, end: &State) {
        self.maybe_empty.retain(|variable| end.maybe_empty.contains(variable));
        self.maybe_set.add_all(&end.maybe_set);
    }
}

/// The states after a boolean expression.
#[derive(Clone, Default)]
pub struct Branches {
    pub when_true: State,
    pub when_false: State,
}

impl Branches {
    /// After an expression whose value says nothing about the variables.
    pub fn same(state: State) -> Branches {
        Branches { when_true: state.clone(), when_false: state }
    }

    pub fn join(&mut self, other: &Branches) {
        self.when_true.join(&other.when_true);
        self.when_false.join(&other.when_false);
    }

    /// The state whatever the value.
    pub fn merged(mut self) -> State {
        self.when_true.join(&self.when_false);
        self.when_true
    }
}
