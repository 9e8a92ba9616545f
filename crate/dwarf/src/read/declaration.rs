//! Spells a declaration as OpenCL C would, with every space named: `__global int *__local pG`.

use super::types::{Count, Type};
use super::{DieId, MAX_CHAIN, Reader};
use crate::{Machine, Space, Target};

/// A declaration, with a gap for the name.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Declaration {
    pub before_name: String,
    pub after_name: String,
    /// The pointers and references on the way to the value, outermost first.
    pub pointers: Vec<Pointer>,
}

/// One level of indirection.
#[derive(Copy, Clone, Debug, PartialEq, Eq)]
pub struct Pointer {
    /// The producer's number for the space that it points into.
    pub class: Option<u64>,
    pub space: Space,
    /// In bytes.
    pub size: u8,
}

fn keyword(space: Option<Space>, target: &Target) -> String {
    match space.filter(|_| target.machine != Machine::Other) {
        Some(Space::Local) if target.is_cuda => "__shared__ ".to_owned(),
        Some(Space::Register) | None => String::new(),
        Some(space) => format!("__{} ", space.name()),
    }
}

impl Reader<'_> {
    /// The declaration of a variable of type `ty` that is stored in `storage`.
    pub(super) fn declaration(&self, ty: Option<DieId>, storage: Option<Space>, target: &Target) -> Declaration {
        let (mut qualifiers, mut before, mut after_name) = (keyword(storage, target), String::new(), String::new());
        let (mut next, mut base, mut follows_pointer) = (ty, "...".to_owned(), false);
        for _ in 0..MAX_CHAIN {
            let current = self.ty(next);
            if matches!(current, Type::Array { .. } | Type::Function { .. }) && std::mem::take(&mut follows_pointer) {
                before.insert(0, '(');
                after_name.push(')');
            }
            next = match current {
                Type::Qualified { qualifier, of } => {
                    qualifiers += &format!("{qualifier} ");
                    of
                }
                Type::Pointer { sigil, space, to, .. } => {
                    (before, follows_pointer) = (format!("{sigil}{qualifiers}{before}"), true);
                    qualifiers = keyword(Some(space), target);
                    to
                }
                Type::Array { of } => {
                    for count in next.iter().flat_map(|&array| self.dimensions(array)) {
                        after_name += &if let Count::Fixed(count) = count { format!("[{count}]") } else { "[]".into() };
                    }
                    of
                }
                Type::Function { returns } => {
                    (qualifiers, after_name) = (String::new(), after_name + "()");
                    returns
                }
                Type::Void => {
                    base = "void".to_owned();
                    break;
                }
                Type::Base { name, .. }
                | Type::Typedef { name, .. }
                | Type::Record { name, .. }
                | Type::Enumeration { name, .. }
                | Type::Other { name } => {
                    base = name;
                    break;
                }
            };
        }
        Declaration { before_name: format!("{qualifiers}{base} {before}"), after_name, pointers: self.pointers(ty) }
    }

    fn pointers(&self, mut ty: Option<DieId>) -> Vec<Pointer> {
        let mut pointers = Vec::new();
        for _ in 0..MAX_CHAIN {
            ty = match self.plain(ty).1 {
                Type::Pointer { class, space, size, to, .. } => {
                    pointers.push(Pointer { class, space, size });
                    to
                }
                Type::Array { of } => of,
                _ => break,
            };
        }
        pointers
    }
}
