//! Checks the embedded classes, and that the files generated from them are current.
//!
//! `UPDATE_EXPECT=1 cargo test -p library` rewrites those files.

mod jdk;
mod links;
mod manual;

use std::collections::BTreeMap;
use std::{env, fs};

use bytecode::{Access, ClassFile, Name};
use library::Library;

/// The library's classes by name.
struct Classes(BTreeMap<&'static str, ClassFile>);

/// A field as `name:descriptor`, or a method as name and descriptor.
struct Member<'a> {
    key: String,
    name: &'a Name,
    descriptor: &'a Name,
    access: Access,
}

impl Member<'_> {
    fn is_api(&self) -> bool {
        self.access.has(Access::PUBLIC | Access::PROTECTED) && !self.access.has(Access::SYNTHETIC)
    }
}

fn member_key(name: &str, descriptor: &str) -> String {
    format!("{name}{}{descriptor}", if descriptor.starts_with('(') { "" } else { ":" })
}

fn members(class: &ClassFile) -> impl Iterator<Item = Member<'_>> {
    let fields = class.fields.iter().map(|field| (&field.name, &field.descriptor, field.access));
    let methods = class.methods.iter().map(|method| (&method.name, &method.descriptor, method.access));
    fields.chain(methods).map(|(name, descriptor, access)| Member {
        key: member_key(name, descriptor),
        name,
        descriptor,
        access,
    })
}

/// Whether programs are meant to name the class.
fn is_api(class: &ClassFile) -> bool {
    class.name.starts_with("java/") && class.access.has(Access::PUBLIC)
}

impl Classes {
    fn load() -> Self {
        Self(Library.classes().map(|(name, bytes)| (name, ClassFile::parse(bytes).expect(name))).collect())
    }

    /// The class, then all its supertypes, some of them more than once.
    fn lineage<'a>(&'a self, class: &'a ClassFile) -> Vec<&'a ClassFile> {
        let parents = class.super_name.iter().chain(&class.interfaces);
        [class].into_iter().chain(parents.flat_map(|name| self.lineage(&self.0[&**name]))).collect()
    }

    /// Whether a reference to this member of the class links.
    fn resolves(&self, class: &ClassFile, key: &str) -> bool {
        let owners = if key.starts_with("<init>") { vec![class] } else { self.lineage(class) };
        owners.into_iter().flat_map(members).any(|member| member.key == key)
    }
}

fn expect_file(path: &str, text: &str) {
    let path = oracle::root().join(path);
    if env::var_os("UPDATE_EXPECT").is_some() {
        fs::write(&path, text).unwrap();
    }
    let is_current = fs::read_to_string(&path).unwrap() == text;
    assert!(is_current, "{} is out of date: run UPDATE_EXPECT=1 cargo test -p library", path.display());
}
