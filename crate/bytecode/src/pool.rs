//! The constant pool, with the file's own numbering: entry 0, and the entry after a long or a double, are unusable.

use std::fmt;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::Name;

#[derive(Copy, Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PoolIndex(pub u16);

impl fmt::Display for PoolIndex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{}", self.0)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Constant {
    Unusable,
    Utf8(Name),
    /// A `CONSTANT_Utf8` with a lone surrogate, which `str` cannot hold.
    Utf16(Rc<[u16]>),
    Integer(i32),
    /// Raw bits.
    Float(u32),
    Long(i64),
    /// Raw bits.
    Double(u64),
    Class(PoolIndex),
    String(PoolIndex),
    Member {
        kind: MemberKind,
        class: PoolIndex,
        name_and_type: PoolIndex,
    },
    NameAndType {
        name: PoolIndex,
        descriptor: PoolIndex,
    },
    MethodHandle {
        kind: HandleKind,
        member: PoolIndex,
    },
    MethodType(PoolIndex),
    Dynamic {
        bootstrap: u16,
        name_and_type: PoolIndex,
    },
    InvokeDynamic {
        bootstrap: u16,
        name_and_type: PoolIndex,
    },
}

/// The discriminant is the constant's tag.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Hash)]
pub enum MemberKind {
    Field = 9,
    Method = 10,
    InterfaceMethod = 11,
}

/// The discriminant is the handle's `reference_kind`.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Hash)]
pub enum HandleKind {
    GetField = 1,
    GetStatic,
    PutField,
    PutStatic,
    InvokeVirtual,
    InvokeStatic,
    InvokeSpecial,
    NewInvokeSpecial,
    InvokeInterface,
}

/// A field or method as an instruction names it.
#[derive(Copy, Clone, Debug, PartialEq, Eq)]
pub struct MemberRef<'a> {
    pub kind: MemberKind,
    pub class: &'a Name,
    pub name: &'a Name,
    pub descriptor: &'a Name,
}

/// An `invokedynamic` site or a dynamic constant.
#[derive(Copy, Clone, Debug, PartialEq, Eq)]
pub struct DynamicRef<'a> {
    /// Index into the class's bootstrap methods.
    pub bootstrap: u16,
    pub name: &'a Name,
    pub descriptor: &'a Name,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("constant {index} is not {expected}")]
pub struct PoolError {
    pub index: PoolIndex,
    pub expected: &'static str,
}

/// The `add` methods give the index of an equal entry if there is one.
#[derive(Clone, Debug)]
pub struct ConstantPool {
    entries: Vec<Constant>,
    /// Covers `entries[..indexed]`, so that a pool that is only read pays nothing for it.
    by_value: FxHashMap<Constant, PoolIndex>,
    indexed: usize,
}

impl Default for ConstantPool {
    fn default() -> Self {
        Self::from_entries(vec![Constant::Unusable])
    }
}

impl ConstantPool {
    pub(crate) fn from_entries(entries: Vec<Constant>) -> Self {
        Self { entries, by_value: FxHashMap::default(), indexed: 1 }
    }

    /// Every entry, by index. More than 65,535 make a class that cannot be written.
    pub fn entries(&self) -> &[Constant] {
        &self.entries
    }

    /// The classes that the pool names. An array stands for its element class, or for none.
    pub fn class_names(&self) -> impl Iterator<Item = &str> {
        self.entries.iter().filter_map(|entry| {
            let Constant::Class(name) = entry else { return None };
            let name = &**self.utf8(*name).ok()?;
            if name.starts_with('[') {
                name.trim_start_matches('[').strip_prefix('L')?.strip_suffix(';')
            } else {
                Some(name)
            }
        })
    }

    /// `Unusable` if the index is out of range.
    pub fn get(&self, index: PoolIndex) -> &Constant {
        self.entries.get(usize::from(index.0)).unwrap_or(&self.entries[0])
    }

    pub fn utf8(&self, index: PoolIndex) -> Result<&Name, PoolError> {
        match self.get(index) {
            Constant::Utf8(text) => Ok(text),
            _ => Err(PoolError { index, expected: "a name" }),
        }
    }

    /// An internal name, or an array's descriptor.
    pub fn class(&self, index: PoolIndex) -> Result<&Name, PoolError> {
        match self.get(index) {
            Constant::Class(name) => self.utf8(*name),
            _ => Err(PoolError { index, expected: "a class" }),
        }
    }

    /// The UTF-16 units of a string constant.
    pub fn string(&self, index: PoolIndex) -> Result<Vec<u16>, PoolError> {
        let text = if let Constant::String(text) = self.get(index) { self.get(*text) } else { &Constant::Unusable };
        match text {
            Constant::Utf8(text) => Ok(text.encode_utf16().collect()),
            Constant::Utf16(units) => Ok(units.to_vec()),
            _ => Err(PoolError { index, expected: "a string" }),
        }
    }

    pub fn name_and_type(&self, index: PoolIndex) -> Result<(&Name, &Name), PoolError> {
        match self.get(index) {
            Constant::NameAndType { name, descriptor } => Ok((self.utf8(*name)?, self.utf8(*descriptor)?)),
            _ => Err(PoolError { index, expected: "a name and type" }),
        }
    }

    pub fn member(&self, index: PoolIndex) -> Result<MemberRef<'_>, PoolError> {
        let &Constant::Member { kind, class, name_and_type } = self.get(index) else {
            return Err(PoolError { index, expected: "a field or method" });
        };
        let (name, descriptor) = self.name_and_type(name_and_type)?;
        Ok(MemberRef { kind, class: self.class(class)?, name, descriptor })
    }

    pub fn method_handle(&self, index: PoolIndex) -> Result<(HandleKind, MemberRef<'_>), PoolError> {
        match self.get(index) {
            Constant::MethodHandle { kind, member } => Ok((*kind, self.member(*member)?)),
            _ => Err(PoolError { index, expected: "a method handle" }),
        }
    }

    pub fn method_type(&self, index: PoolIndex) -> Result<&Name, PoolError> {
        match self.get(index) {
            Constant::MethodType(descriptor) => self.utf8(*descriptor),
            _ => Err(PoolError { index, expected: "a method type" }),
        }
    }

    /// An `InvokeDynamic` or a `Dynamic` entry.
    pub fn dynamic(&self, index: PoolIndex) -> Result<DynamicRef<'_>, PoolError> {
        let (&Constant::Dynamic { bootstrap, name_and_type } | &Constant::InvokeDynamic { bootstrap, name_and_type }) =
            self.get(index)
        else {
            return Err(PoolError { index, expected: "a dynamic call site or constant" });
        };
        let (name, descriptor) = self.name_and_type(name_and_type)?;
        Ok(DynamicRef { bootstrap, name, descriptor })
    }

    /// Adds `constant`, whose own indices must already be in the pool.
    pub fn add(&mut self, constant: Constant) -> PoolIndex {
        if let Some(index) = self.find(&constant) {
            return index;
        }
        let index = PoolIndex(self.entries.len() as u16);
        let wide = matches!(constant, Constant::Long(_) | Constant::Double(_));
        self.entries.push(constant);
        self.entries.extend(wide.then_some(Constant::Unusable));
        index
    }

    /// The index of an entry equal to `constant`.
    pub fn find(&mut self, constant: &Constant) -> Option<PoolIndex> {
        for (index, entry) in self.entries.iter().enumerate().skip(self.indexed) {
            self.by_value.entry(entry.clone()).or_insert(PoolIndex(index as u16));
        }
        self.indexed = self.entries.len();
        self.by_value.get(constant).copied()
    }

    pub fn add_utf8(&mut self, text: &str) -> PoolIndex {
        self.add(Constant::Utf8(text.into()))
    }

    pub fn add_class(&mut self, name: &str) -> PoolIndex {
        let name = self.add_utf8(name);
        self.add(Constant::Class(name))
    }

    pub fn add_string(&mut self, units: &[u16]) -> PoolIndex {
        let text = self.add(Constant::text(units));
        self.add(Constant::String(text))
    }

    pub fn add_name_and_type(&mut self, name: &str, descriptor: &str) -> PoolIndex {
        let (name, descriptor) = (self.add_utf8(name), self.add_utf8(descriptor));
        self.add(Constant::NameAndType { name, descriptor })
    }

    pub fn add_member(&mut self, kind: MemberKind, class: &str, name: &str, descriptor: &str) -> PoolIndex {
        let (class, name_and_type) = (self.add_class(class), self.add_name_and_type(name, descriptor));
        self.add(Constant::Member { kind, class, name_and_type })
    }

    pub fn add_method_type(&mut self, descriptor: &str) -> PoolIndex {
        let descriptor = self.add_utf8(descriptor);
        self.add(Constant::MethodType(descriptor))
    }

    /// Takes the next index for an entry that [`fill`](Self::fill) gives later. javac numbers an entry before its parts.
    pub fn reserve(&mut self) -> PoolIndex {
        self.entries.push(Constant::Unusable);
        PoolIndex((self.entries.len() - 1) as u16)
    }

    /// Sets a [reserved](Self::reserve) entry.
    pub fn fill(&mut self, index: PoolIndex, constant: Constant) {
        self.by_value.entry(constant.clone()).or_insert(index);
        self.entries[usize::from(index.0)] = constant;
    }
}

impl Constant {
    /// The `CONSTANT_Utf8` entry for these UTF-16 units.
    pub fn text(units: &[u16]) -> Self {
        String::from_utf16(units).map_or_else(|_| Self::Utf16(units.into()), |text| Self::Utf8(text.into()))
    }
}
