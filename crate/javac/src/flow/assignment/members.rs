//! The members of a class, whose initialisers and constructors must assign its blank final fields.

use std::mem;

use super::state::{Branches, State, Variable};
use super::{Assignment, Origin};
use crate::flow::jumps::Target;
use crate::syntax::modifiers::Flags;
use crate::tree::visit::{Visitor, walk_optional, walk_stmts};
use crate::tree::{Class, Member, Method};

impl Assignment<'_, '_, '_> {
    fn blank_finals(&self, statics: bool) -> Vec<Variable> {
        let fields = self.class.blank_finals.iter().enumerate();
        fields.filter(|(_, field)| field.2 == statics).map(|(index, _)| Variable::Field(index)).collect()
    }

    /// Starts on the code that must assign the static blank finals, or the others.
    fn begin_initialization(&mut self, outside: &State, statics: bool) {
        self.state = outside.clone();
        self.class.assigns_statics = Some(statics);
        self.blank_finals(statics).into_iter().for_each(|field| self.state.maybe_empty.insert(field));
    }

    fn initializers(&mut self, class: &Class, statics: bool) {
        for member in &class.members {
            match member {
                Member::Field(field) if (field.flags.has(Flags::STATIC)) == statics => {
                    walk_optional(self, field.init.as_ref());
                }
                Member::Initializer { is_static, body } if *is_static == statics => walk_stmts(self, &body.stmts),
                _ => {}
            }
        }
    }

    /// Reports, at their declarations, the blank finals that initialisers alone had to assign and did not.
    fn require_at_declarations(&mut self, statics: bool) {
        for index in 0..self.class.blank_finals.len() {
            let (name, span, _) = &self.class.blank_finals[index];
            if self.state.maybe_empty.contains(Variable::Field(index)) {
                let how = if statics {
                    "might not have been initialized"
                } else {
                    "not initialized in the default constructor"
                };
                self.context.error(*span, format!("variable {name} {how}"));
            }
        }
    }

    /// Walks a constructor from the state before the initialisers, which end in `initialized` if nothing precedes them.
    fn constructor(&mut self, class: &Class, method: &Method, initialized: &State) {
        let Some(body) = &method.body else { return };
        let call = method.constructor_call();
        let (prologue, rest) = body.stmts.split_at(call.map_or(0, |(index, _)| index + 1));
        if method.is_compact {
            self.class.assigns_statics = None;
        }
        walk_stmts(self, prologue);
        if call.is_some_and(|(_, call)| call.callee.method.owner == class.name) {
            for field in self.blank_finals(false) {
                self.state.maybe_empty.remove(field);
                self.state.maybe_set.insert(field);
            }
        } else if prologue.len() > 1 {
            self.initializers(class, false);
        } else {
            self.state = initialized.clone();
        }
        walk_stmts(self, rest);
        if method.is_compact {
            return;
        }
        let at_end = (Target::Return(body.span.last_byte()), Branches::same(mem::take(&mut self.state)));
        for (target, branches) in [at_end].into_iter().chain(mem::take(&mut self.jumps.0)) {
            let Target::Return(span) = target else { continue };
            self.state = branches.merged();
            self.blank_finals(false).into_iter().for_each(|field| self.require(field, span));
        }
    }

    pub(super) fn members(&mut self, class: &Class) {
        let mut outside = mem::take(&mut self.state);
        outside.maybe_empty.retain(|variable| matches!(variable, Variable::Local(_)));
        outside.maybe_set.retain(|variable| matches!(variable, Variable::Local(_)));

        self.begin_initialization(&outside, true);
        self.initializers(class, true);
        self.require_at_declarations(true);

        self.begin_initialization(&outside, false);
        let has_prologue = |method: &Method| method.constructor_call().is_some_and(|(index, _)| index > 0);
        let has_constructor = class.constructors().next().is_some();
        if !has_constructor || !class.constructors().all(has_prologue) {
            self.initializers(class, false);
        }
        if !has_constructor && class.components().is_empty() {
            self.require_at_declarations(false);
        }
        let initialized = mem::take(&mut self.state);

        for member in &class.members {
            self.state = outside.clone();
            self.class.assigns_statics = None;
            match member {
                Member::Class(class) => self.class(class),
                Member::Method(method) => {
                    method.params.iter().for_each(|&param| self.declare_as(param, Origin::Parameter));
                    if method.is_constructor() {
                        self.begin_initialization(&outside, false);
                        self.constructor(class, method, &initialized);
                    } else if let Some(body) = &method.body {
                        walk_stmts(self, &body.stmts);
                    }
                    self.jumps.0.clear();
                }
                _ => {}
            }
        }
    }
}
