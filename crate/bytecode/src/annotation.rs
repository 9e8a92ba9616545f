//! Annotations as a class file holds them (JVMS 4.7.16).

use crate::{Constant, Name};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Annotation {
    pub descriptor: Name,
    pub elements: Vec<(Name, ElementValue)>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ElementValue {
    /// The tag is a primitive type's descriptor, or `s` for text.
    Constant {
        tag: u8,
        value: Constant,
    },
    Enum {
        descriptor: Name,
        name: Name,
    },
    /// A class literal, as a descriptor.
    Class(Name),
    Annotation(Annotation),
    Array(Vec<ElementValue>),
}
