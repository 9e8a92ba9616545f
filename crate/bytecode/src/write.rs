//! Writes a class file, with attributes in javac's order.

use crate::*;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum WriteError {
    #[error("too many constants")]
    TooManyConstants,
    #[error("constant string too long")]
    StringTooLong,
}

impl ClassFile {
    pub fn to_bytes(&self) -> Result<Vec<u8>, WriteError> {
        let mut body = Writer { out: Vec::new(), pool: self.pool.clone(), attributes: 0 };
        body.class(self);
        let count = u16::try_from(body.pool.entries().len()).map_err(|_| WriteError::TooManyConstants)?;
        let mut out = vec![0xCA, 0xFE, 0xBA, 0xBE, 0, 0];
        out.extend([self.major, count].into_iter().flat_map(u16::to_be_bytes));
        for constant in body.pool.entries() {
            write_constant(&mut out, constant)?;
        }
        out.append(&mut body.out);
        Ok(out)
    }
}

fn write_constant(out: &mut Vec<u8>, constant: &Constant) -> Result<(), WriteError> {
    let mut put = |tag: u8, payload: &[u8]| {
        out.push(tag);
        out.extend(payload);
    };
    let pair = |first: u16, second: PoolIndex| (u32::from(first) << 16 | u32::from(second.0)).to_be_bytes();
    match *constant {
        Constant::Unusable => {}
        Constant::Utf8(ref text) => put(1, &encode_text(&mut text.encode_utf16())?),
        Constant::Utf16(ref units) => put(1, &encode_text(&mut units.iter().copied())?),
        Constant::Integer(value) => put(3, &value.to_be_bytes()),
        Constant::Float(bits) => put(4, &bits.to_be_bytes()),
        Constant::Long(value) => put(5, &value.to_be_bytes()),
        Constant::Double(bits) => put(6, &bits.to_be_bytes()),
        Constant::Class(name) => put(7, &name.0.to_be_bytes()),
        Constant::String(text) => put(8, &text.0.to_be_bytes()),
        Constant::Member { kind, class, name_and_type } => put(kind as u8, &pair(class.0, name_and_type)),
        Constant::NameAndType { name, descriptor } => put(12, &pair(name.0, descriptor)),
        Constant::MethodHandle { kind, member } => put(15, &pair(kind as u16, member)[1..]),
        Constant::MethodType(descriptor) => put(16, &descriptor.0.to_be_bytes()),
        Constant::Dynamic { bootstrap, name_and_type } => put(17, &pair(bootstrap, name_and_type)),
        Constant::InvokeDynamic { bootstrap, name_and_type } => put(18, &pair(bootstrap, name_and_type)),
    }
    Ok(())
}

/// The length, then modified UTF-8.
fn encode_text(units: &mut dyn Iterator<Item = u16>) -> Result<Vec<u8>, WriteError> {
    let mut out = vec![0, 0];
    for unit in units {
        let tail = |shift: u16| 0x80 | (unit >> shift & 0x3f) as u8;
        match unit {
            1..=0x7f => out.push(unit as u8),
            0 | 0x80..=0x7ff => out.extend([0xc0 | (unit >> 6) as u8, tail(0)]),
            _ => out.extend([0xe0 | (unit >> 12) as u8, tail(6), tail(0)]),
        }
    }
    let length = u16::try_from(out.len() - 2).map_err(|_| WriteError::StringTooLong)?;
    out[..2].copy_from_slice(&length.to_be_bytes());
    Ok(out)
}

struct Writer {
    out: Vec<u8>,
    pool: ConstantPool,
    /// How many attributes the innermost open table has so far.
    attributes: u16,
}

impl Writer {
    fn u16(&mut self, value: u16) {
        self.out.extend(value.to_be_bytes());
    }

    fn name(&mut self, text: &Name) {
        let index = self.pool.add(Constant::Utf8(text.clone()));
        self.u16(index.0);
    }

    fn class_name(&mut self, name: &Name) {
        let index = self.pool.add_class(name);
        self.u16(index.0);
    }

    fn or_zero(&mut self, name: &Option<Name>, write: fn(&mut Self, &Name)) {
        match name {
            Some(name) => write(self, name),
            None => self.u16(0),
        }
    }

    fn list<T>(&mut self, items: &[T], write: fn(&mut Self, &T)) {
        self.u16(items.len() as u16);
        items.iter().for_each(|item| write(self, item));
    }

    fn attribute_table(&mut self, write: &dyn Fn(&mut Self)) {
        let (outer, at) = (std::mem::take(&mut self.attributes), self.out.len());
        self.u16(0);
        write(self);
        let count = std::mem::replace(&mut self.attributes, outer);
        self.out[at..at + 2].copy_from_slice(&count.to_be_bytes());
    }

    fn attribute(&mut self, name: &str, write: &dyn Fn(&mut Self)) {
        self.attributes += 1;
        self.name(&name.into());
        self.out.extend([0; 4]);
        let start = self.out.len();
        write(self);
        let length = (self.out.len() - start) as u32;
        self.out[start - 4..start].copy_from_slice(&length.to_be_bytes());
    }

    fn optional_attribute<T>(&mut self, name: &str, value: &Option<T>, write: fn(&mut Self, &T)) {
        if let Some(value) = value {
            self.attribute(name, &|writer| write(writer, value));
        }
    }

    fn list_attribute<T>(&mut self, name: &str, items: &[T], write: fn(&mut Self, &T)) {
        if !items.is_empty() {
            self.attribute(name, &|writer| writer.list(items, write));
        }
    }

    fn class(&mut self, class: &ClassFile) {
        self.u16(class.access.0);
        self.class_name(&class.name);
        self.or_zero(&class.super_name, Self::class_name);
        self.list(&class.interfaces, Self::class_name);
        self.list(&class.fields, Self::field);
        self.list(&class.methods, Self::method);
        self.attribute_table(&|w| {
            w.optional_attribute("Signature", &class.signature, Self::name);
            w.optional_attribute("SourceFile", &class.source_file, Self::name);
            w.list_attribute("RuntimeVisibleAnnotations", &class.annotations, Self::annotation);
            w.optional_attribute("EnclosingMethod", &class.enclosing_method, Self::enclosing_method);
            w.list_attribute("NestMembers", &class.nest_members, Self::class_name);
            w.optional_attribute("NestHost", &class.nest_host, Self::class_name);
            w.optional_attribute("Record", &class.record_components, |w, all| w.list(all, Self::record_component));
            w.list_attribute("PermittedSubclasses", &class.permitted_subclasses, Self::class_name);
            w.list_attribute("BootstrapMethods", &class.bootstrap_methods, |w, bootstrap| {
                w.u16(bootstrap.method.0);
                w.list(&bootstrap.arguments, |w, argument| w.u16(argument.0));
            });
            w.list_attribute("InnerClasses", &class.inner_classes, |w, inner| {
                w.class_name(&inner.name);
                w.or_zero(&inner.outer, Self::class_name);
                w.or_zero(&inner.simple_name, Self::name);
                w.u16(inner.access.0);
            });
        });
    }

    fn annotation(&mut self, annotation: &Annotation) {
        self.name(&annotation.descriptor);
        self.list(&annotation.elements, |w, (name, value)| {
            w.name(name);
            w.element_value(value);
        });
    }

    fn element_value(&mut self, value: &ElementValue) {
        match value {
            ElementValue::Constant { tag, value } => {
                self.out.push(*tag);
                let index = self.pool.add(value.clone());
                self.u16(index.0);
            }
            ElementValue::Enum { descriptor, name } => {
                self.out.push(b'e');
                self.name(descriptor);
                self.name(name);
            }
            ElementValue::Class(descriptor) => {
                self.out.push(b'c');
                self.name(descriptor);
            }
            ElementValue::Annotation(annotation) => {
                self.out.push(b'@');
                self.annotation(annotation);
            }
            ElementValue::Array(values) => {
                self.out.push(b'[');
                self.list(values, Self::element_value);
            }
        }
    }

    fn enclosing_method(&mut self, enclosing: &EnclosingMethod) {
        self.class_name(&enclosing.class);
        let method = enclosing.method.as_ref().map(|(name, descriptor)| self.pool.add_name_and_type(name, descriptor));
        self.u16(method.unwrap_or_default().0);
    }

    fn record_component(&mut self, component: &RecordComponent) {
        self.name(&component.name);
        self.name(&component.descriptor);
        self.attribute_table(&|w| w.optional_attribute("Signature", &component.signature, Self::name));
    }

    fn field(&mut self, field: &Field) {
        self.u16(field.access.0);
        self.name(&field.name);
        self.name(&field.descriptor);
        self.attribute_table(&|w| {
            w.optional_attribute("ConstantValue", &field.constant_value, |w, value| w.u16(value.0));
            w.optional_attribute("Signature", &field.signature, Self::name);
        });
    }

    fn method(&mut self, method: &Method) {
        self.u16(method.access.0);
        self.name(&method.name);
        self.name(&method.descriptor);
        self.attribute_table(&|w| {
            w.optional_attribute("Code", &method.code, Self::code);
            w.list_attribute("Exceptions", &method.exceptions, Self::class_name);
            w.optional_attribute("AnnotationDefault", &method.annotation_default, |w, value| w.element_value(value));
            w.optional_attribute("Signature", &method.signature, Self::name);
        });
    }

    fn code(&mut self, code: &Code) {
        self.u16(code.max_stack);
        self.u16(code.max_locals);
        self.out.extend((code.bytes.len() as u32).to_be_bytes());
        self.out.extend(&code.bytes);
        self.list(&code.handlers, |w, handler| {
            for value in [handler.start.0, handler.end.0, handler.handler.0, handler.catch_type.unwrap_or_default().0] {
                w.u16(value);
            }
        });
        self.attribute_table(&|w| {
            w.list_attribute("LineNumberTable", &code.lines, |w, entry| {
                w.u16(entry.start.0);
                w.u16(entry.line);
            });
            w.list_attribute("LocalVariableTable", &code.variables, Self::variable);
            w.list_attribute("LocalVariableTypeTable", &code.generic_variables, Self::variable);
            if !code.stack_map.is_empty() {
                w.attribute("StackMapTable", &|w| w.out.extend(&code.stack_map));
            }
        });
    }

    fn variable(&mut self, variable: &LocalVariable) {
        self.u16(variable.start.0);
        self.u16(variable.length);
        self.name(&variable.name);
        self.name(&variable.descriptor);
        self.u16(variable.slot);
    }
}
