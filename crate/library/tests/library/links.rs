//! The library is complete in itself.

use bytecode::{ClassPath, ClassShape, Constant, Hierarchy, PoolIndex};
use library::Library;

use crate::{Classes, member_key};

/// The virtual machine links `invokedynamic` itself, without these.
fn is_bootstrap(class: &str) -> bool {
    class.starts_with("java/lang/invoke/") || class.starts_with("java/lang/runtime/")
}

impl Hierarchy for &Classes {
    fn shape(&mut self, name: &str) -> Option<ClassShape> {
        let class = self.0.get(name)?;
        Some(ClassShape {
            super_name: class.super_name.clone(),
            is_interface: class.access.has(bytecode::Access::INTERFACE),
        })
    }
}

#[test]
fn every_class_verifies_and_every_reference_links() {
    let classes = Classes::load();
    let mut missing = Vec::new();
    for class in classes.0.values() {
        bytecode::verify(class, &mut &classes).unwrap();
        for (index, constant) in class.pool.entries().iter().enumerate() {
            let Constant::Member { .. } = constant else { continue };
            let member = class.pool.member(PoolIndex(index as u16)).unwrap();
            let owner = if member.class.starts_with('[') { "java/lang/Object" } else { member.class };
            let key = member_key(member.name, member.descriptor);
            if !is_bootstrap(owner) && !classes.0.get(owner).is_some_and(|owner| classes.resolves(owner, &key)) {
                missing.push(format!("{} uses {owner}.{key}", class.name));
            }
        }
    }
    assert!(missing.is_empty(), "{missing:#?}");
}

#[test]
fn finds_classes_and_packages_by_their_whole_names() {
    assert!(Library.find("java/util/Map$Entry").is_some() && Library.find("java/util/Ma").is_none());
    assert!(Library.has_package("java/util") && Library.has_package("java/util/stream"));
    assert!(!Library.has_package("java/uti") && !Library.has_package("java/net") && !Library.has_package("zebra"));
}
