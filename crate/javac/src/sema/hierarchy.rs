//! Answers the later phases' questions about classes.

use super::Sema;
use crate::syntax::modifiers::Flags;
use crate::tree::{ClassInfo, Hierarchy, Nesting};

impl Hierarchy for &Sema<'_> {
    fn class_info(&mut self, name: &str) -> Option<ClassInfo> {
        let class = self.existing_class(name)?;
        let head = self.head(class);
        let mut supertypes = self.erased_names(self.supertypes(class)).into_iter();
        let simple_name = self.name(head.simple_name);
        let outer = head.outer.map(|outer| self.name(outer.name));
        let nesting = match outer.clone() {
            _ if head.is_local && simple_name.is_empty() => Nesting::Anonymous,
            _ if head.is_local => Nesting::Local { simple_name },
            Some(outer) => Nesting::Member { outer, simple_name },
            None => Nesting::TopLevel,
        };
        let is_enum = head.flags.has(Flags::ENUM);
        let fields = if is_enum { self.members(class).fields } else { &[] };
        let constants = fields.iter().filter(|field| field.flags.has(Flags::ENUM));
        let permitted = if is_enum { &[] } else { self.permitted(class) };
        Some(ClassInfo {
            flags: head.flags | Flags::ABSTRACT.when(is_enum && !self.abstract_methods(class).is_empty()),
            superclass: supertypes.next(),
            interfaces: supertypes.collect(),
            nesting,
            outer_instance: outer.filter(|_| head.has_outer_instance),
            permitted: permitted.iter().map(|class| self.name(class.name)).collect(),
            enum_constants: constants.map(|field| self.name(field.name)).collect(),
        })
    }
}
