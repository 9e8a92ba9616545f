//! Inference variables: their bounds, the consequences of those, and resolution (JLS 18.3, 18.4).
//!
//! A variable holds its own bounds, so the variables of nested calls join up simply by mentioning each other. Trials
//! are undone through a trail.

use std::cell::{Cell, RefCell};

use super::Ty;
use crate::sema::Sema;
use crate::sema::symbols::{Class, Lazy, TypeVar};

/// How an inference variable stands to a bound.
#[derive(Copy, Clone, PartialEq, Eq)]
pub enum Relation {
    Same,
    Subtype,
    Supertype,
}

/// An unknown type argument.
pub struct InferVar<'a> {
    pub param: &'a TypeVar<'a>,
    state: Cell<State<'a>>,
    /// Whether it appears in a `throws` clause, and so prefers to be unchecked.
    pub is_thrown: Cell<bool>,
}

#[derive(Copy, Clone, Default)]
struct State<'a> {
    newest: Option<&'a Bound<'a>>,
    /// A type without unknowns, or another variable with which this one has been merged.
    value: Option<Ty<'a>>,
}

struct Bound<'a> {
    relation: Relation,
    ty: Ty<'a>,
    older: Option<&'a Bound<'a>>,
}

impl<'a> InferVar<'a> {
    pub fn value(&self) -> Option<Ty<'a>> {
        self.state.get().value
    }

    /// Its bounds, newest first.
    pub fn bounds(&self) -> impl Iterator<Item = (Relation, Ty<'a>)> + use<'a> {
        std::iter::successors(self.state.get().newest, |bound| bound.older).map(|bound| (bound.relation, bound.ty))
    }

    /// Its bounds of one kind, oldest first.
    pub fn bounds_of(&self, relation: Relation) -> Vec<Ty<'a>> {
        let mut found: Vec<_> = self.bounds().filter(|bound| bound.0 == relation).map(|bound| bound.1).collect();
        found.reverse();
        found
    }
}

/// The states that variables had before the open trials changed them.
#[derive(Default)]
pub struct Trail<'a> {
    open_trials: Cell<u32>,
    changes: RefCell<Vec<(&'a InferVar<'a>, State<'a>)>>,
}

impl<'a> Sema<'a> {
    /// Runs `trial`, and undoes what it inferred unless it gives `true`.
    pub(crate) fn attempt(&self, trial: impl FnOnce() -> bool) -> bool {
        let Trail { open_trials, changes } = &self.trail;
        let mark = changes.borrow().len();
        open_trials.set(open_trials.get() + 1);
        let succeeded = trial();
        open_trials.set(open_trials.get() - 1);
        if !succeeded {
            changes.borrow_mut().drain(mark..).rev().for_each(|(var, state)| var.state.set(state));
        } else if open_trials.get() == 0 {
            changes.borrow_mut().clear();
        }
        succeeded
    }

    /// Gives the answer of `question`, and undoes what it inferred.
    pub(crate) fn probe(&self, question: impl FnOnce() -> bool) -> bool {
        let mut answer = false;
        self.attempt(|| {
            answer = question();
            false
        });
        answer
    }

    fn change(&self, var: &'a InferVar<'a>, state: State<'a>) {
        let old = var.state.replace(state);
        if self.trail.open_trials.get() > 0 {
            self.trail.changes.borrow_mut().push((var, old));
        }
    }

    fn set_value(&self, var: &'a InferVar<'a>, value: Ty<'a>) {
        self.change(var, State { value: Some(value), ..var.state.get() });
    }

    /// Makes every unknown in the type an error, so that one mistake is reported once. Gives `true`.
    pub(crate) fn spoil(&self, ty: Ty<'a>) -> bool {
        self.unknowns(&[ty]).into_iter().for_each(|var| self.set_value(var, Ty::Error));
        true
    }

    /// A new inference variable for each parameter, within its declared bounds.
    pub(crate) fn fresh_unknowns(&self, params: &[&'a TypeVar<'a>]) -> &'a [Ty<'a>] {
        let fresh = |param| self.alloc(InferVar { param, state: Cell::default(), is_thrown: Cell::new(false) });
        let vars = &*self.arena.alloc_slice_fill_iter(params.iter().map(|&param| Ty::Infer(fresh(param))));
        for (param, &var) in params.iter().zip(vars) {
            self.is_subtype(var, self.subst(self.upper(param), params, vars));
        }
        vars
    }

    /// Calls `test` with each inference variable in the type that has no value yet, until it gives `true`.
    fn any_unknown(&self, ty: Ty<'a>, test: &mut dyn FnMut(&'a InferVar<'a>) -> bool) -> bool {
        self.mentions(ty, &mut |part| match part {
            Ty::Infer(var) => test(var),
            Ty::Var(TypeVar { wildcard: Some(wildcard), .. }) => {
                self.descend().is_some_and(|_level| self.any_unknown(*wildcard, test))
            }
            _ => false,
        })
    }

    /// Whether the type is free of unknowns.
    pub(crate) fn is_proper(&self, ty: Ty<'a>) -> bool {
        !self.any_unknown(ty, &mut |_| true)
    }

    /// The unknowns in the types; one may be listed more than once.
    pub(crate) fn unknowns(&self, types: &[Ty<'a>]) -> Vec<&'a InferVar<'a>> {
        let mut found = Vec::new();
        for &ty in types {
            self.any_unknown(ty, &mut |var| {
                found.push(var);
                false
            });
        }
        found
    }

    /// Adds a bound to a variable that has no value, and follows up what it implies. `false` is a contradiction.
    pub(crate) fn add_bound(&self, var: &'a InferVar<'a>, relation: Relation, ty: Ty<'a>) -> bool {
        let older = var.bounds();
        if relation == Relation::Same && (matches!(ty, Ty::Infer(_)) || self.is_proper(ty)) {
            if let Ty::Infer(other) = ty {
                other.is_thrown.set(other.is_thrown.get() || var.is_thrown.get());
            }
            self.set_value(var, self.known(ty));
            return older.into_iter().all(|(relation, bound)| self.relate(ty, relation, bound));
        }
        if var.bounds().any(|bound| bound.0 == relation && self.is_identical(bound.1, ty)) {
            return true;
        }
        let newest = Some(self.alloc(Bound { relation, ty, older: var.state.get().newest }));
        self.change(var, State { newest, value: None });
        if let Ty::Infer(other) = ty {
            let opposite = if relation == Relation::Subtype { Relation::Supertype } else { Relation::Subtype };
            if !self.add_bound(other, opposite, Ty::Infer(var)) {
                return false;
            }
        }
        older.into_iter().all(|(old_relation, old)| match (relation, old_relation) {
            (Relation::Same, _) => self.relate(ty, old_relation, old),
            (_, Relation::Same) => self.relate(old, relation, ty),
            (Relation::Supertype, Relation::Subtype) => self.relate(ty, Relation::Subtype, old),
            (Relation::Subtype, Relation::Supertype) => self.relate(old, Relation::Subtype, ty),
            (Relation::Subtype, Relation::Subtype) => self.agree_on_arguments(ty, old),
            (Relation::Supertype, Relation::Supertype) => true,
        })
    }

    fn relate(&self, a: Ty<'a>, relation: Relation, b: Ty<'a>) -> bool {
        match relation {
            Relation::Same => self.is_same(a, b),
            Relation::Subtype => self.subtype_unchecked(a, b).is_some(),
            Relation::Supertype => self.subtype_unchecked(b, a).is_some(),
        }
    }

    /// Two upper bounds that are instances of one generic class must give it the same arguments.
    fn agree_on_arguments(&self, a: Ty<'a>, b: Ty<'a>) -> bool {
        self.shared_instances(a, b).into_iter().all(|(a, b)| {
            a.args().iter().zip(b.args()).all(|(&a, &b)| a.is_wildcard() || b.is_wildcard() || self.is_same(a, b))
        })
    }

    /// For each generic class that is a supertype of both types, how each of them sees it.
    pub(crate) fn shared_instances(&self, a: Ty<'a>, b: Ty<'a>) -> Vec<(Ty<'a>, Ty<'a>)> {
        let pair = |class: &'a Class<'a>| {
            let second = self.as_super(b, class).filter(|found| !found.args().is_empty())?;
            Some((self.as_super(a, class).filter(|found| !found.args().is_empty())?, second))
        };
        self.erased_supertypes(a).into_iter().filter_map(pair).collect()
    }

    /// The unknowns that must be resolved before or with `var`.
    pub(crate) fn depends_on(&self, var: &'a InferVar<'a>) -> Vec<&'a InferVar<'a>> {
        self.unknowns(&var.bounds().map(|bound| bound.1).collect::<Vec<_>>())
    }

    /// Gives a value to each unknown in the type. If the bounds of one allow none, it becomes an error and is given.
    pub(crate) fn resolve(&self, ty: Ty<'a>) -> Result<Ty<'a>, &'a InferVar<'a>> {
        let mut failed = None;
        while let Some(&var) = self.unknowns(&[ty]).first() {
            let mut stack = Vec::new();
            let start = self.find_cycle(var, &mut stack).unwrap_or_else(|start| start);
            let group = &stack[start..];
            if !self.attempt(|| self.resolve_by_bounds(group)) && !self.attempt(|| self.resolve_afresh(group)) {
                failed.get_or_insert(group[0]);
                group.iter().for_each(|var| self.set_value(var, Ty::Error));
            }
        }
        failed.map_or_else(|| Ok(self.known(ty)), Err)
    }

    /// Tarjan's search, stopped at the first strongly connected component: that one depends on no other, and is the
    /// part of `stack` from the `Err` index on. `Ok` is the lowest index that `var` reaches.
    fn find_cycle(&self, var: &'a InferVar<'a>, stack: &mut Vec<&'a InferVar<'a>>) -> Result<usize, usize> {
        let index = stack.len();
        stack.push(var);
        let Some(_level) = self.descend() else { return Err(0) };
        let mut lowest = index;
        for next in self.depends_on(var) {
            lowest = lowest.min(match stack.iter().position(|&seen| seen == next) {
                Some(position) => position,
                None => self.find_cycle(next, stack)?,
            });
        }
        if lowest == index { Err(index) } else { Ok(lowest) }
    }

    fn proper_bounds(&self, var: &'a InferVar<'a>, relation: Relation) -> Vec<Ty<'a>> {
        let mut bounds = var.bounds_of(relation);
        bounds.retain(|&bound| self.is_proper(bound));
        bounds
    }

    /// In javac's order: first the variables with an equality, then those with lower bounds, then the rest.
    fn resolve_by_bounds(&self, group: &[&'a InferVar<'a>]) -> bool {
        let choose = |var: &'a InferVar<'a>, relation| {
            let bounds = self.proper_bounds(var, relation);
            let unchecked = || self.class_type("java/lang/RuntimeException");
            match relation {
                Relation::Same => bounds.first().copied(),
                Relation::Supertype => (!bounds.is_empty()).then(|| self.lub(&bounds)),
                _ if var.is_thrown.get() && bounds.iter().all(|&bound| self.is_subtype(unchecked(), bound)) => {
                    Some(unchecked())
                }
                Relation::Subtype => self.glb(&bounds),
            }
        };
        while self.spend(group.len()) {
            let open = || group.iter().filter(|var| var.value().is_none());
            let step = |relation| {
                let chosen: Vec<_> = open().filter_map(|&var| Some((var, choose(var, relation)?))).collect();
                (!chosen.is_empty()).then_some(chosen)
            };
            let Some(chosen) = [Relation::Same, Relation::Supertype, Relation::Subtype].into_iter().find_map(step)
            else {
                return open().next().is_none();
            };
            if !chosen.into_iter().all(|(var, value)| var.value().is_some() || self.is_same(Ty::Infer(var), value)) {
                return false;
            }
        }
        false
    }

    /// Bounds such as `T extends Comparable<T>` alone are met by a new type variable.
    fn resolve_afresh(&self, group: &[&'a InferVar<'a>]) -> bool {
        let lowers: Vec<_> = group.iter().map(|var| self.proper_bounds(var, Relation::Supertype)).collect();
        let fresh: Vec<_> = group.iter().map(|_| self.fresh_variable(self.unbounded())).collect();
        if group.iter().any(|var| !var.bounds_of(Relation::Same).is_empty()) {
            return false;
        }
        let uppers: Vec<Vec<_>> = (group.iter().map(|var| var.bounds_of(Relation::Subtype)))
            .map(|bounds| bounds.into_iter().filter(|bound| !matches!(bound.shallow(), Ty::Infer(_))).collect())
            .collect();
        group.iter().zip(&fresh).for_each(|(var, fresh)| self.set_value(var, Ty::Var(fresh)));
        fresh.iter().zip(lowers).zip(uppers).all(|((fresh, lowers), uppers)| {
            let Some(upper) = self.glb(&uppers) else { return false };
            fresh.upper.set(Lazy::Known(upper));
            fresh.lower.set((!lowers.is_empty()).then(|| self.lub(&lowers)));
            fresh.lower.get().is_none_or(|lower| self.subtype_unchecked(lower, upper).is_some())
        })
    }

    /// The instance of `class` that a value of type `ty` must be if it is one at all, with `?` for the arguments that
    /// this leaves open (JLS 18.5.5). `None` if the arguments of `ty` rule the class out.
    pub(crate) fn narrow_to(&self, ty: Ty<'a>, class: &'a Class<'a>) -> Option<Ty<'a>> {
        let params = self.head(class).params;
        let vars = self.fresh_unknowns(params);
        let mut wildcards: Vec<Option<Ty<'a>>> = vec![None; vars.len()];
        for (own, given) in self.shared_instances(Ty::Class(class, vars), ty) {
            for (&own, &given) in own.args().iter().zip(given.args()) {
                let is_open = |part: Ty<'a>| matches!(part, Ty::Var(_));
                if given.is_wildcard() {
                    vars.iter().zip(&mut wildcards).filter(|(var, _)| **var == own).for_each(|(_, w)| *w = Some(given));
                } else if !self.attempt(|| self.is_same(own, given)) && !self.mentions(given, &mut { is_open }) {
                    return None;
                }
            }
        }
        let arg = |(var, wildcard): (&Ty<'a>, Option<Ty<'a>>)| match self.is_proper(*var) {
            true => self.known(*var),
            false => wildcard.unwrap_or_else(|| self.unbounded()),
        };
        Some(Ty::Class(class, self.slice(vars.iter().zip(wildcards).map(arg))))
    }
}
