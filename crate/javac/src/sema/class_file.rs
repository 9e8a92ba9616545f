//! Symbols from class files. A member's type stays as text until something uses it.

use std::cell::{Cell, OnceCell};

use bytecode::{Access, ClassFile, Constant as PoolConstant, PoolIndex};

use super::Sema;
use super::symbols::*;
use super::types::Ty;
use crate::syntax::ast::Prim;
use crate::syntax::modifiers::Flags;
use crate::tree::Constant;

fn flags(access: Access) -> Flags {
    Flags(access.0.into())
}

fn constant_value(file: &ClassFile, index: PoolIndex) -> Option<Constant> {
    Some(match *file.pool.get(index) {
        PoolConstant::Integer(value) => Constant::Int(value),
        PoolConstant::Long(value) => Constant::Long(value),
        PoolConstant::Float(bits) => Constant::Float(f32::from_bits(bits)),
        PoolConstant::Double(bits) => Constant::Double(f64::from_bits(bits)),
        _ => Constant::String(file.pool.string(index).ok()?.into()),
    })
}

impl<'a> Sema<'a> {
    /// Fills in a class from the class path. One that is absent or unreadable is left as it is.
    pub(super) fn load(&self, class: &'a Class<'a>) {
        let Some(_level) = self.descend() else { return };
        let Some(file) = self.class_path.find(class.name).and_then(|bytes| ClassFile::parse(bytes).ok()) else {
            return;
        };
        let entry = file.inner_classes.iter().find(|entry| *entry.name == *class.name);
        let outer = entry.and_then(|entry| entry.outer.as_ref()).map(|name| self.class(name));
        let flags = flags(entry.map_or(file.access.without(Access::SUPER), |entry| entry.access))
            | Flags::RECORD.when(file.record_components.is_some())
            | Flags::SEALED.when(!file.permitted_subclasses.is_empty());
        let has_outer_instance = outer.is_some() && !flags.has(Flags::STATIC | Flags::INTERFACE);
        let outer_params = outer.filter(|_| has_outer_instance).map_or(&[][..], |outer| self.head(outer).params);
        let mut reader =
            Reader { sema: self, text: self.text(file.signature.as_deref()), variables: outer_params.to_vec() };
        reader.type_params();
        let supertypes = match file.signature {
            Some(_) => reader.types_until(""),
            None => self.slice(file.super_name.iter().chain(&file.interfaces).map(|name| self.class_type(name))),
        };
        let simple_name = match entry {
            Some(entry) => self.text(entry.simple_name.as_deref()),
            None => class.name.rsplit('/').next().unwrap_or(class.name),
        };
        class.head.get_or_init(|| Head {
            exists: true,
            flags,
            simple_name,
            outer,
            is_local: entry.is_some() && outer.is_none(),
            has_outer_instance,
            params: self.slice(reader.variables),
            outer_params: outer_params.len(),
        });
        class.supertypes.set(Lazy::Known(supertypes));
        class.permitted.get_or_init(|| self.slice(file.permitted_subclasses.iter().map(|name| self.class(name))));
        let nested = file.inner_classes.iter().filter(|entry| entry.outer.as_deref() == Some(class.name));
        let member = |entry: &bytecode::InnerClass| (self.text(entry.simple_name.as_deref()), self.class(&entry.name));
        class.member_classes.set(self.slice(nested.map(member)));
        class.members.set(Lazy::Known(self.load_members(class, &file)));
        if !file.annotations.is_empty() {
            self.meta_annotations.borrow_mut().insert(class, file.annotations.into());
        }
    }

    fn text(&self, text: Option<&str>) -> &'a str {
        self.arena.alloc_str(text.unwrap_or(""))
    }

    fn load_members(&self, owner: &'a Class<'a>, file: &ClassFile) -> Members<'a> {
        let field = |field: &bytecode::Field| {
            let constant = field.constant_value.and_then(|index| constant_value(file, index));
            self.alloc(Field {
                owner,
                name: self.arena.alloc_str(&field.name),
                flags: flags(field.access),
                ty: OnceCell::new(),
                encoded: self.arena.alloc_str(field.signature.as_ref().unwrap_or(&field.descriptor)),
                constant: Cell::new(Lazy::Known(constant.map(|value| self.keep_constant(value)))),
                decl: None,
            })
        };
        let method = |method: &bytecode::Method| {
            let origin = Origin::ClassFile {
                encoded: self.arena.alloc_str(method.signature.as_ref().unwrap_or(&method.descriptor)),
                is_descriptor: method.signature.is_none(),
                exceptions: self.slice(method.exceptions.iter().map(|name| self.text(Some(name)))),
                has_default: method.annotation_default.is_some(),
            };
            let name = self.arena.alloc_str(&method.name);
            self.alloc(Method { owner, name, flags: flags(method.access), signature: OnceCell::new(), origin })
        };
        let is_written = |access: Access| !access.has(Access::SYNTHETIC);
        let fields: Vec<_> = file.fields.iter().filter(|field| is_written(field.access)).map(field).collect();
        let methods: Vec<_> = file.methods.iter().filter(|method| is_written(method.access)).map(method).collect();
        let components: Vec<_> = (file.record_components.iter().flatten())
            .filter_map(|component| fields.iter().copied().find(|field| *field.name == *component.name))
            .collect();
        self.index_members(&fields, &methods, &components)
    }

    fn reader(&self, text: &'a str, owner: &'a Class<'a>) -> Reader<'_, 'a> {
        Reader { sema: self, text, variables: self.head(owner).params.to_vec() }
    }

    pub(super) fn field_type(&self, field: &'a Field<'a>) -> Ty<'a> {
        *field.ty.get_or_init(|| self.reader(field.encoded, field.owner).ty())
    }

    pub(super) fn signature(&self, method: &'a Method<'a>) -> Signature<'a> {
        *method.signature.get_or_init(|| {
            let Origin::ClassFile { encoded, is_descriptor, exceptions, .. } = method.origin else {
                return Signature::plain(&[], Ty::Error);
            };
            let mut signature = self.decode_signature(encoded, method.owner);
            if is_descriptor && method.is_constructor() && self.head(method.owner).has_outer_instance {
                signature.params = signature.params.get(1..).unwrap_or_default();
            }
            if signature.thrown.is_empty() {
                signature.thrown = self.slice(exceptions.iter().map(|name| self.class_type(name)));
            }
            signature
        })
    }

    /// Reads the signature or descriptor of a method of `owner`.
    pub(super) fn decode_signature(&self, text: &'a str, owner: &'a Class<'a>) -> Signature<'a> {
        let mut reader = self.reader(text, owner);
        let type_params = reader.type_params();
        reader.eat("(");
        let (params, result) = (reader.types_until(")"), reader.ty());
        let thrown = self.slice(std::iter::from_fn(|| reader.eat("^").then(|| reader.ty())));
        Signature { type_params, params, result, thrown }
    }
}

/// Reads descriptors and signatures (JVMS 4.7.9.1). What is malformed becomes an error type and ends the text.
struct Reader<'s, 'a> {
    sema: &'s Sema<'a>,
    text: &'a str,
    /// The type variables in scope, innermost last.
    variables: Vec<&'a TypeVar<'a>>,
}

impl<'a> Reader<'_, 'a> {
    fn eat(&mut self, prefix: &str) -> bool {
        self.text.strip_prefix(prefix).map(|rest| self.text = rest).is_some()
    }

    fn name(&mut self) -> &'a str {
        let (name, rest) = self.text.split_at(self.text.find([':', ';', '<', '.']).unwrap_or(self.text.len()));
        self.text = rest;
        name
    }

    /// Reads twice, because a bound may mention a later parameter.
    fn type_params(&mut self) -> &'a [&'a TypeVar<'a>] {
        if !self.eat("<") {
            return &[];
        }
        let (start, first) = (self.text, self.variables.len());
        while !self.text.is_empty() && !self.eat(">") {
            let name = self.name();
            self.variables.push(self.sema.alloc(TypeVar { name, ..TypeVar::default() }));
            self.bound();
        }
        let params = self.sema.slice(self.variables[first..].iter().copied());
        self.text = start;
        for param in params {
            self.name();
            param.upper.set(Lazy::Known(self.bound()));
        }
        self.eat(">");
        params
    }

    fn bound(&mut self) -> Ty<'a> {
        let mut parts = Vec::new();
        while self.eat("::") || self.eat(":") {
            parts.push(self.ty());
        }
        match parts[..] {
            [] => self.malformed(),
            [only] => only,
            _ => Ty::Intersection(self.sema.slice(parts)),
        }
    }

    fn malformed(&mut self) -> Ty<'a> {
        self.text = "";
        Ty::Error
    }

    /// Reads types up to `end`, or if that is empty to the end of the text.
    fn types_until(&mut self, end: &str) -> &'a [Ty<'a>] {
        let mut types = Vec::new();
        while !self.text.is_empty() && (end.is_empty() || !self.eat(end)) {
            types.push(self.ty());
        }
        self.sema.slice(types)
    }

    fn ty(&mut self) -> Ty<'a> {
        let sema = self.sema;
        let (Some(_level), Some((first, rest))) = (sema.descend(), self.text.split_at_checked(1)) else {
            return self.malformed();
        };
        self.text = rest;
        match first {
            "Z" => Ty::Prim(Prim::Boolean),
            "B" => Ty::Prim(Prim::Byte),
            "S" => Ty::Prim(Prim::Short),
            "C" => Ty::Prim(Prim::Char),
            "I" => Ty::Prim(Prim::Int),
            "J" => Ty::Prim(Prim::Long),
            "F" => Ty::Prim(Prim::Float),
            "D" => Ty::Prim(Prim::Double),
            "V" => Ty::Void,
            "[" => sema.array_of(self.ty()),
            "*" => sema.unbounded(),
            "+" => Ty::Extends(sema.alloc(self.ty())),
            "-" => Ty::Super(sema.alloc(self.ty())),
            "T" => {
                let name = self.name();
                self.eat(";");
                self.variables.iter().rfind(|var| var.name == name).map_or_else(|| sema.object(), |var| Ty::Var(var))
            }
            "L" => self.class_type(),
            _ => self.malformed(),
        }
    }

    fn class_type(&mut self) -> Ty<'a> {
        let mut class = self.sema.class(self.name());
        let mut args: &'a [Ty<'a>] = &[];
        loop {
            if self.eat("<") {
                let own = self.types_until(">");
                args = if args.is_empty() { own } else { self.sema.slice(args.iter().chain(own).copied()) };
            }
            if !self.eat(".") {
                return if self.eat(";") { Ty::Class(class, args) } else { self.malformed() };
            }
            class = self.sema.class(&format!("{}${}", class.name, self.name()));
        }
    }
}
