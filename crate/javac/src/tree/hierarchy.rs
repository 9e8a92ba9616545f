//! What the later phases ask attribution about classes.

use super::Name;

/// Answers for every class: those on the class path and those being compiled, local and anonymous ones included.
pub trait Hierarchy {
    /// The facts about the class with this internal name, if there is one. Callers keep the answers.
    fn class_info(&mut self, name: &str) -> Option<ClassInfo>;
}

/// A class's place among the others.
#[derive(Clone, Debug, Default)]
pub struct ClassInfo {
    /// The access flags as `InnerClasses` holds them, the implicit ones included: static for a nested enum, record or
    /// interface; final for a record or an enum without constant bodies; abstract for an interface or an enum with an
    /// abstract method; enum for an enum and its constants' bodies. An anonymous class is neither static nor final,
    /// but a constant's body is final.
    pub flags: u16,
    /// `None` only for `java/lang/Object`.
    pub superclass: Option<Name>,
    pub interfaces: Vec<Name>,
    pub nesting: Nesting,
    /// The class of the immediately enclosing instance: for an inner member class, and for a local or anonymous
    /// class declared where `this` may be used. One in the arguments of `this(..)` or `super(..)`, or before that
    /// call, has none; it may still use the outer instances of the class being constructed.
    pub outer_instance: Option<Name>,
    /// The permitted subclasses, if it is sealed and not an enum.
    pub permitted: Vec<Name>,
    /// The constants in order, if it is an enum.
    pub enum_constants: Vec<Name>,
}

/// Where a class is declared.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Nesting {
    #[default]
    TopLevel,
    Member {
        outer: Name,
        simple_name: Name,
    },
    Local {
        simple_name: Name,
    },
    Anonymous,
}
