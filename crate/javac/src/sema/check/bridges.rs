//! Bridge methods: where an overriding method has another erasure than the one that it overrides.

use crate::sema::Sema;
use crate::sema::symbols::{Class, Method};
use crate::sema::types::Ty;
use crate::syntax::modifiers::Flags;
use crate::tree::{Bridge, MethodRef};

impl<'a> Sema<'a> {
    /// The bridges that a class must declare, in javac's order.
    pub(crate) fn bridges(&self, class: &'a Class<'a>) -> Vec<Bridge> {
        let mut bridges: Vec<Bridge> = Vec::new();
        let superclass = self.superclass(class).and_then(Ty::class);
        for ancestor in self.ancestors(class).iter().filter_map(|ancestor| ancestor.class()) {
            let is_through_superclass = superclass.is_some_and(|superclass| self.is_subclass(superclass, ancestor));
            for &method in self.members(ancestor).methods.iter().rev() {
                let is_redeclared = !self.members(class).methods_named(method.name).is_empty();
                let is_exposed = self.needs_public_bridge(class, method);
                if !is_redeclared && !is_exposed && (is_through_superclass || self.is_interface(class)) {
                    continue;
                }
                let Some(target) = self.implementation(class, method).filter(|target| !target.is_static()) else {
                    continue;
                };
                let [ty, target_ty] = [method, target].map(|method| self.erase_method(self.signature(method)));
                let is_needed = match target.owner == class {
                    _ if target == method => is_exposed,
                    true => ty != target_ty,
                    false => ty != target_ty && !self.is_interface(target.owner) && !is_through_superclass,
                };
                if is_needed && !bridges.iter().any(|bridge| *bridge.target.name == *method.name && bridge.ty == ty) {
                    let site = if target.owner == class { Some(class) } else { superclass }.unwrap_or(class);
                    let thrown = self.erased_names(self.signature(method).thrown);
                    let (owner, site, name) =
                        (self.name(target.owner.name), self.erase(Ty::Class(site, &[])), self.name(target.name));
                    bridges.push(Bridge {
                        ty,
                        target: MethodRef { owner, site, name, ty: target_ty, flags: target.flags },
                        thrown,
                    });
                }
            }
        }
        bridges
    }

    /// A public class republishes the public methods of the hidden classes directly above it, for reflection's sake.
    fn needs_public_bridge(&self, class: &'a Class<'a>, method: &'a Method<'a>) -> bool {
        let parent = |class: &&'a Class<'a>| self.superclass(class)?.class();
        let mut hidden =
            std::iter::successors(parent(&class), parent).take_while(|above| !self.has_flag(above, Flags::PUBLIC));
        method.flags & (Flags::PUBLIC | Flags::FINAL | Flags::ABSTRACT) == Flags::PUBLIC
            && self.has_flag(class, Flags::PUBLIC)
            && hidden.any(|above| above == method.owner)
    }
}
