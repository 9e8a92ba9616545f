//! The types that data flow infers, and how they compare and merge.

use rustc_hash::FxHashMap;

use crate::descriptor::{class_name, java_name, of_class};
use crate::{BasicType, Bci, Hierarchy, Kind, Name};

const OBJECT: &str = "java/lang/Object";

/// Bounds walks up a hierarchy, which may have a cycle until it is linked.
const MAX_DEPTH: usize = 1000;

#[derive(Copy, Clone, Debug, PartialEq, Eq)]
pub enum Type {
    Top,
    Int,
    Long,
    Float,
    Double,
    /// The second slot of a long or double.
    Half,
    Null,
    /// An index into [`Classes`].
    Class(u32),
    /// Made by the `new` at this bci, and not yet constructed.
    New(Bci),
    /// A constructor's receiver before it has called another constructor.
    NewThis,
}

impl Type {
    /// Any initialised reference is assignable to this.
    pub const OBJECT: Self = Self::Class(0);

    pub fn of_kind(kind: Kind) -> Self {
        match kind {
            Kind::Int => Self::Int,
            Kind::Long => Self::Long,
            Kind::Float => Self::Float,
            Kind::Double => Self::Double,
            Kind::Ref => Self::OBJECT,
        }
    }

    pub fn is_wide(self) -> bool {
        matches!(self, Self::Long | Self::Double)
    }

    pub fn is_reference(self) -> bool {
        matches!(self, Self::Null | Self::Class(_) | Self::New(_) | Self::NewThis)
    }
}

/// The classes met in one method. Without a hierarchy every class is `Object`, and only kinds are checked.
pub struct Classes<'a> {
    hierarchy: Option<&'a mut dyn Hierarchy>,
    names: Vec<Name>,
    by_name: FxHashMap<Name, u32>,
}

impl<'a> Classes<'a> {
    pub fn new(hierarchy: Option<&'a mut dyn Hierarchy>) -> Self {
        let mut classes = Self { hierarchy, names: Vec::new(), by_name: FxHashMap::default() };
        classes.named(OBJECT);
        classes
    }

    pub fn named(&mut self, name: &str) -> Type {
        if self.hierarchy.is_none() {
            return Type::OBJECT;
        }
        Type::Class(self.by_name.get(name).copied().unwrap_or_else(|| {
            let (name, id) = (Name::from(name), self.names.len() as u32);
            self.names.push(name.clone());
            self.by_name.insert(name, id);
            id
        }))
    }

    pub fn of_descriptor(&mut self, descriptor: &str) -> Type {
        class_name(descriptor).map_or(Type::of_kind(BasicType::of(descriptor).kind()), |name| self.named(name))
    }

    /// The name of a class type, if classes are tracked.
    pub fn name(&self, of: Type) -> Option<Name> {
        if let Type::Class(id) = of { self.names.get(id as usize).cloned() } else { None }
    }

    pub fn describe(&self, of: Type) -> String {
        match of {
            Type::Class(_) => self.name(of).map_or("a reference".into(), |name| java_name(&of_class(&name))),
            Type::Top => "an unassigned slot".into(),
            Type::Half => "half of a long or double".into(),
            Type::New(_) | Type::NewThis => "an object that is not yet constructed".into(),
            _ => format!("{of:?}").to_lowercase(),
        }
    }

    pub fn is_assignable(&mut self, from: Type, to: Type) -> bool {
        match (from, to) {
            _ if from == to => true,
            (Type::Null, Type::Class(_)) => true,
            _ => self.name(from).zip(self.name(to)).is_some_and(|(from, to)| self.extends(&from, &to)),
        }
    }

    /// `name` and its superclasses; `None` if one is missing, so that only null has this type.
    fn ancestors(&mut self, name: &str) -> Option<Vec<Name>> {
        let mut chain = vec![Name::from(name)];
        while let Some(parent) = self.hierarchy.as_mut()?.shape(chain.last()?)?.super_name {
            chain.push(parent);
            if chain.len() > MAX_DEPTH {
                return None;
            }
        }
        Some(chain)
    }

    fn extends(&mut self, from: &str, to: &str) -> bool {
        if from == to || to == OBJECT {
            return true;
        }
        match (from.strip_prefix('['), to.strip_prefix('[')) {
            (Some(from), Some(to)) => class_name(from).zip(class_name(to)).is_some_and(|(f, t)| self.extends(f, t)),
            (Some(_), None) => matches!(to, "java/lang/Cloneable" | "java/io/Serializable"),
            (None, Some(_)) => false,
            (None, None) => {
                // Nothing can be done through a missing class: linking any of its members fails.
                let shape = self.hierarchy.as_mut().and_then(|hierarchy| hierarchy.shape(to));
                shape.is_none_or(|shape| shape.is_interface)
                    || self.ancestors(from).is_none_or(|chain| chain.iter().any(|name| &**name == to))
            }
        }
    }

    pub fn merge(&mut self, a: Type, b: Type) -> Type {
        match (a, b) {
            _ if a == b => a,
            (Type::Null, Type::Class(_)) => b,
            (Type::Class(_), Type::Null) => a,
            _ => self.name(a).zip(self.name(b)).map_or(Type::Top, |(a, b)| {
                let common = self.common_superclass(&a, &b);
                self.named(&common)
            }),
        }
    }

    fn common_superclass(&mut self, a: &str, b: &str) -> Name {
        match (a.strip_prefix('['), b.strip_prefix('[')) {
            _ if a == b => a.into(),
            (Some(a), Some(b)) => match class_name(a).zip(class_name(b)) {
                Some((a, b)) => format!("[{}", of_class(&self.common_superclass(a, b))).into(),
                None => OBJECT.into(),
            },
            (None, None) => match (self.ancestors(a), self.ancestors(b)) {
                (Some(a), Some(b)) => a.into_iter().find(|name| b.contains(name)).unwrap_or_else(|| OBJECT.into()),
                (Some(_), None) => a.into(),
                (None, Some(_)) => b.into(),
                (None, None) => a.min(b).into(),
            },
            _ => OBJECT.into(),
        }
    }
}
