//! A typed value, ready to print.

use std::fmt;

use crate::{Missing, Space};

/// A value, as far as it is known.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Shown {
    Missing(Missing),
    /// A number, character, truth value or enumerator.
    Scalar(String),
    Null,
    /// `place` is `address` in words; `target` is absent where the pointer was not followed.
    Pointer {
        place: String,
        address: Option<(Space, u64)>,
        target: Option<Box<Shown>>,
    },
    /// An array, or with names a structure. `is_cut` says that there are more parts.
    Parts {
        parts: Vec<(Option<String>, Shown)>,
        is_cut: bool,
    },
}

impl fmt::Display for Shown {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Shown::Missing(why) => write!(f, "<{why}>"),
            Shown::Scalar(text) => f.write_str(text),
            Shown::Null => f.write_str("null"),
            Shown::Pointer { place, target: None, .. } => f.write_str(place),
            Shown::Pointer { place, target: Some(target), .. } => write!(f, "{place} -> {target}"),
            Shown::Parts { parts, is_cut } => {
                let part = |(name, value): &(Option<String>, Shown)| match name {
                    Some(name) => format!("{name} = {value}"),
                    None => value.to_string(),
                };
                let parts: Vec<String> = parts.iter().map(part).chain(is_cut.then(|| "...".to_owned())).collect();
                write!(f, "{{{}}}", parts.join(", "))
            }
        }
    }
}

impl Shown {
    /// An aggregate. If none of its parts is known, one reason stands for them all.
    pub(super) fn of_parts(parts: Vec<(Option<String>, Shown)>, is_cut: bool) -> Shown {
        let kind = |(_, part): &(_, Shown)| {
            if let Shown::Missing(why) = part { Some(std::mem::discriminant(why)) } else { None }
        };
        match parts.first() {
            Some(first) if kind(first).is_some() && parts.iter().all(|part| kind(part) == kind(first)) => {
                first.1.clone()
            }
            _ => Shown::Parts { parts, is_cut },
        }
    }
}
