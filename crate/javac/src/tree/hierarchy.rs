//! What the later phases ask attribution about classes.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{Name, Type};
use crate::syntax::modifiers::Flags;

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
    pub flags: Flags,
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

/// The hierarchy with its answers kept, and the subtyping of erased types.
pub struct ClassTable<'a> {
    hierarchy: &'a mut dyn Hierarchy,
    known: FxHashMap<Name, Rc<ClassInfo>>,
}

impl<'a> ClassTable<'a> {
    /// A table that asks `hierarchy` about each class once.
    pub fn new(hierarchy: &'a mut dyn Hierarchy) -> Self {
        ClassTable { hierarchy, known: FxHashMap::default() }
    }

    /// The facts about a class. An unknown one counts as a top-level class without supertypes.
    pub fn info(&mut self, name: &str) -> Rc<ClassInfo> {
        if let Some(info) = self.known.get(name) {
            return info.clone();
        }
        let info = Rc::new(self.hierarchy.class_info(name).unwrap_or_default());
        self.known.insert(name.into(), info.clone());
        info
    }

    /// Records a class that the source does not declare.
    pub fn define(&mut self, name: Name, info: ClassInfo) {
        self.known.insert(name, Rc::new(info));
    }

    /// Whether the class is an interface.
    pub fn is_interface(&mut self, name: &str) -> bool {
        self.info(name).flags.has(Flags::INTERFACE)
    }

    /// Whether `ty` is an enum class.
    pub fn is_enum(&mut self, ty: &Type) -> bool {
        ty.class_name().is_some_and(|name| self.info(name).flags.has(Flags::ENUM))
    }

    /// Whether `class` is `ancestor`, extends it or implements it.
    pub fn is_subclass(&mut self, class: &str, ancestor: &str) -> bool {
        if class == ancestor || ancestor == "java/lang/Object" {
            return true;
        }
        let mut seen = vec![Name::from(class)];
        let mut next = 0;
        while let Some(name) = seen.get(next) {
            let info = self.info(name);
            for parent in info.superclass.iter().chain(&info.interfaces) {
                if &**parent == ancestor {
                    return true;
                }
                if !seen.contains(parent) {
                    seen.push(parent.clone());
                }
            }
            next += 1;
        }
        false
    }

    /// Subtyping of reference types. A primitive type is only a subtype of itself.
    pub fn is_subtype(&mut self, sub: &Type, sup: &Type) -> bool {
        match (sub, sup) {
            (Type::Null, _) => sup.is_reference(),
            (Type::Class(sub), Type::Class(sup)) => self.is_subclass(sub, sup),
            (Type::Array(sub), Type::Array(sup)) => self.is_subtype(sub, sup),
            (Type::Array(_), Type::Class(sup)) => {
                matches!(&**sup, "java/lang/Object" | "java/lang/Cloneable" | "java/io/Serializable")
            }
            _ => sub == sup,
        }
    }
}
