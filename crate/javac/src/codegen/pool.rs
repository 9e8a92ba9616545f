//! Fills a constant pool in javac's order, since an entry's number decides between `ldc` and the longer `ldc_w`.
//!
//! An entry is numbered before its parts, and the parts breadth first.

use std::collections::VecDeque;

use bytecode::{BootstrapMethod, ConstantPool, HandleKind, PoolIndex};
use rustc_hash::FxHashMap;

use crate::lower::ir::{Bootstrap, BootstrapArgument, Member};
use crate::tree::{Constant, Name, Type};

/// An entry that refers to others.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Entry {
    Class(Name),
    String(bytecode::Constant),
    Member(Member),
    NameAndType(Name, Name),
    Handle(HandleKind, Member),
    MethodType(Name),
    CallSite(u16, Name, Name),
}

#[derive(Default)]
pub struct Pool {
    pool: ConstantPool,
    numbers: FxHashMap<Entry, PoolIndex>,
    unfilled: VecDeque<(PoolIndex, Entry)>,
    bootstraps: Vec<Bootstrap>,
    bootstrap_numbers: FxHashMap<Bootstrap, u16>,
}

impl Pool {
    fn number(&mut self, entry: Entry) -> PoolIndex {
        *self.numbers.entry(entry).or_insert_with_key(|entry| {
            let index = self.pool.reserve();
            self.unfilled.push_back((index, entry.clone()));
            index
        })
    }

    fn name(&mut self, name: Name) -> PoolIndex {
        self.pool.add(bytecode::Constant::Utf8(name))
    }

    fn add(&mut self, entry: Entry) -> PoolIndex {
        use bytecode::Constant as Raw;
        let index = self.number(entry);
        while let Some((index, entry)) = self.unfilled.pop_front() {
            let constant = match entry {
                Entry::Class(name) => Raw::Class(self.name(name)),
                Entry::String(text) => Raw::String(self.pool.add(text)),
                Entry::Member(Member { kind, class, name, descriptor }) => Raw::Member {
                    kind,
                    class: self.number(Entry::Class(class)),
                    name_and_type: self.number(Entry::NameAndType(name, descriptor)),
                },
                Entry::NameAndType(name, descriptor) => {
                    Raw::NameAndType { name: self.name(name), descriptor: self.name(descriptor) }
                }
                Entry::Handle(kind, member) => Raw::MethodHandle { kind, member: self.number(Entry::Member(member)) },
                Entry::MethodType(descriptor) => Raw::MethodType(self.name(descriptor)),
                Entry::CallSite(bootstrap, name, descriptor) => {
                    Raw::InvokeDynamic { bootstrap, name_and_type: self.number(Entry::NameAndType(name, descriptor)) }
                }
            };
            self.pool.fill(index, constant);
        }
        index
    }

    pub fn class(&mut self, ty: &Type) -> PoolIndex {
        self.add(Entry::Class(ty.pool_name()))
    }

    /// Lists classes that no instruction names.
    pub fn mention(&mut self, classes: &[Name]) {
        classes.iter().for_each(|class| _ = self.add(Entry::Class(class.clone())));
    }

    pub fn member(&mut self, member: &Member) -> PoolIndex {
        self.add(Entry::Member(member.clone()))
    }

    pub fn constant(&mut self, constant: &Constant) -> PoolIndex {
        match constant {
            Constant::String(_) => self.add(Entry::String(constant.in_pool())),
            _ => self.pool.add(constant.in_pool()),
        }
    }

    pub fn call_site(&mut self, bootstrap: &Bootstrap, name: &Name, descriptor: Name) -> PoolIndex {
        let number = *self.bootstrap_numbers.entry(bootstrap.clone()).or_insert_with(|| {
            self.bootstraps.push(bootstrap.clone());
            (self.bootstraps.len() - 1) as u16
        });
        self.add(Entry::CallSite(number, name.clone(), descriptor))
    }

    /// Adds the constants of the bootstrap methods, which come after those of all the code.
    pub fn finish(mut self) -> (ConstantPool, Vec<BootstrapMethod>) {
        let mut methods = Vec::new();
        for Bootstrap { method, arguments } in std::mem::take(&mut self.bootstraps) {
            let method = self.add(Entry::Handle(HandleKind::InvokeStatic, method));
            let add = |argument| match argument {
                BootstrapArgument::Int(value) => self.constant(&Constant::Int(value)),
                BootstrapArgument::String(units) => self.constant(&Constant::String(units)),
                BootstrapArgument::Class(name) => self.add(Entry::Class(name)),
                BootstrapArgument::MethodType(descriptor) => self.add(Entry::MethodType(descriptor)),
                BootstrapArgument::Handle(kind, member) => self.add(Entry::Handle(kind, member)),
            };
            methods.push(BootstrapMethod { method, arguments: arguments.into_iter().map(add).collect() });
        }
        (self.pool, methods)
    }
}
