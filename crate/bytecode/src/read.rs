//! Reads a class file. What it gives has a well-formed pool and member descriptors; the code is not yet verified.

use crate::*;

/// The major versions of Java 1.1 to Java 25.
const MAJORS: std::ops::RangeInclusive<u16> = 45..=69;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("byte {offset:#x}: {kind}")]
pub struct ClassError {
    pub offset: usize,
    pub kind: ClassErrorKind,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ClassErrorKind {
    #[error("this is not a class file: it does not start with CAFEBABE")]
    Magic,
    #[error("class file version {0} is not one of Java 25 or earlier; compile it with `javac --release 25`")]
    Version(u16),
    #[error("the class file is cut short: {needed} bytes are needed but {left} remain; compile or copy it again")]
    Truncated { needed: usize, left: usize },
    #[error("the class file is damaged: {0}; compile or copy it again")]
    Malformed(String),
}

type Result<T> = std::result::Result<T, ClassError>;

impl ClassFile {
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let mut input = Input { bytes, at: 0 };
        if input.u32()? != 0xCAFE_BABE {
            return Err(ClassError { offset: 0, kind: ClassErrorKind::Magic });
        }
        let major = input.u32()? as u16;
        if !MAJORS.contains(&major) {
            return Err(ClassError { offset: 6, kind: ClassErrorKind::Version(major) });
        }
        let pool = input.pool()?;
        let mut class = Reader { input, pool: &pool }.class()?;
        (class.major, class.pool) = (major, pool);
        Ok(class)
    }
}

struct Input<'a> {
    bytes: &'a [u8],
    at: usize,
}

impl<'a> Input<'a> {
    fn malformed(&self, what: impl ToString) -> ClassError {
        ClassError { offset: self.at, kind: ClassErrorKind::Malformed(what.to_string()) }
    }

    fn take(&mut self, needed: usize) -> Result<&'a [u8]> {
        let rest = &self.bytes[self.at..];
        let kind = ClassErrorKind::Truncated { needed, left: rest.len() };
        let taken = rest.get(..needed).ok_or(ClassError { offset: self.at, kind })?;
        self.at += needed;
        Ok(taken)
    }

    fn u16(&mut self) -> Result<u16> {
        self.take(2).map(|bytes| u16::from_be_bytes([bytes[0], bytes[1]]))
    }

    fn u32(&mut self) -> Result<u32> {
        Ok(u32::from(self.u16()?) << 16 | u32::from(self.u16()?))
    }

    fn u64(&mut self) -> Result<u64> {
        Ok(u64::from(self.u32()?) << 32 | u64::from(self.u32()?))
    }

    fn index(&mut self) -> Result<PoolIndex> {
        self.u16().map(PoolIndex)
    }

    fn pool(&mut self) -> Result<ConstantPool> {
        let count = usize::from(self.u16()?);
        let mut entries = Vec::with_capacity(count.min(self.bytes.len()));
        entries.push(Constant::Unusable);
        while entries.len() < count {
            let constant = self.constant()?;
            let wide = matches!(constant, Constant::Long(_) | Constant::Double(_));
            entries.push(constant);
            entries.extend(wide.then_some(Constant::Unusable));
        }
        let pool = ConstantPool::from_entries(entries);
        (1..count)
            .try_for_each(|index| check_constant(&pool, PoolIndex(index as u16)))
            .map_err(|e| self.malformed(e))?;
        Ok(pool)
    }

    fn constant(&mut self) -> Result<Constant> {
        use HandleKind::*;
        let tag = self.take(1)?[0];
        Ok(match tag {
            1 => {
                let length = self.u16()?;
                decode_text(self.take(length.into())?).ok_or_else(|| self.malformed("a name is not modified UTF-8"))?
            }
            3 => Constant::Integer(self.u32()? as i32),
            4 => Constant::Float(self.u32()?),
            5 => Constant::Long(self.u64()? as i64),
            6 => Constant::Double(self.u64()?),
            7 => Constant::Class(self.index()?),
            8 => Constant::String(self.index()?),
            9..=11 => {
                let kind = [MemberKind::Field, MemberKind::Method, MemberKind::InterfaceMethod][usize::from(tag - 9)];
                Constant::Member { kind, class: self.index()?, name_and_type: self.index()? }
            }
            12 => Constant::NameAndType { name: self.index()?, descriptor: self.index()? },
            15 => {
                let number = self.take(1)?[0];
                let fields = [GetField, GetStatic, PutField, PutStatic].into_iter();
                let mut kinds =
                    fields.chain([InvokeVirtual, InvokeStatic, InvokeSpecial, NewInvokeSpecial, InvokeInterface]);
                let kind = kinds.find(|&kind| kind as u8 == number);
                Constant::MethodHandle {
                    kind: kind.ok_or_else(|| self.malformed("unknown handle kind"))?,
                    member: self.index()?,
                }
            }
            16 => Constant::MethodType(self.index()?),
            17 => Constant::Dynamic { bootstrap: self.u16()?, name_and_type: self.index()? },
            18 => Constant::InvokeDynamic { bootstrap: self.u16()?, name_and_type: self.index()? },
            // Modules and packages, which only `module-info` has.
            19 | 20 => self.index().map(|_| Constant::Unusable)?,
            _ => return Err(self.malformed(format!("unknown constant tag {tag}"))),
        })
    }
}

/// The constant for bytes of modified UTF-8, if they are well formed.
pub fn decode_text(bytes: &[u8]) -> Option<Constant> {
    // Modified UTF-8 differs only in NUL and surrogates, both of which plain UTF-8 rejects.
    if let Ok(text) = str::from_utf8(bytes) {
        return Some(Constant::Utf8(text.into()));
    }
    let mut units = Vec::new();
    let mut bytes = bytes.iter().map(|&byte| u16::from(byte));
    while let Some(first) = bytes.next() {
        let (bits, following) = match first {
            0..=0x7f => (first, 0),
            0xc0..=0xdf => (first & 0x1f, 1),
            0xe0..=0xef => (first & 0x0f, 2),
            _ => return None,
        };
        units.push((0..following).try_fold(bits, |unit, _| Some(unit << 6 | bytes.next()? & 0x3f))?);
    }
    Some(Constant::text(&units))
}

/// Checks that an entry's parts are of the right kinds and spelling, so that users of the pool need not.
fn check_constant(pool: &ConstantPool, index: PoolIndex) -> std::result::Result<(), PoolError> {
    let is_method = |text: &str| MethodDescriptor::parse(text).is_some();
    let well_formed = match pool.get(index) {
        Constant::Class(_) => {
            let name = pool.class(index)?;
            if name.starts_with('[') {
                descriptor::is_field(name)
            } else {
                !name.is_empty() && !name.contains([';', '['])
            }
        }
        Constant::String(text) => matches!(pool.get(*text), Constant::Utf8(_) | Constant::Utf16(_)),
        Constant::Member { kind: MemberKind::Field, .. } => descriptor::is_field(pool.member(index)?.descriptor),
        Constant::Member { .. } => is_method(pool.member(index)?.descriptor),
        Constant::MethodHandle { .. } => {
            let (kind, member) = pool.method_handle(index)?;
            (kind as u8 <= HandleKind::PutStatic as u8) == (member.kind == MemberKind::Field)
        }
        Constant::MethodType(_) => is_method(pool.method_type(index)?),
        Constant::Dynamic { .. } => descriptor::is_field(pool.dynamic(index)?.descriptor),
        Constant::InvokeDynamic { .. } => is_method(pool.dynamic(index)?.descriptor),
        _ => true,
    };
    if well_formed { Ok(()) } else { Err(PoolError { index, expected: "well formed" }) }
}

struct Reader<'a> {
    input: Input<'a>,
    pool: &'a ConstantPool,
}

type Lookup = for<'p> fn(&'p ConstantPool, PoolIndex) -> std::result::Result<&'p Name, PoolError>;

impl<'a> Reader<'a> {
    fn optional(&mut self, lookup: Lookup) -> Result<Option<Name>> {
        match self.input.index()? {
            PoolIndex(0) => Ok(None),
            index => lookup(self.pool, index).map(|name| Some(name.clone())).map_err(|e| self.input.malformed(e)),
        }
    }

    fn name(&mut self) -> Result<Name> {
        self.optional(ConstantPool::utf8)?.ok_or_else(|| self.input.malformed("a name is missing"))
    }

    fn class_name(&mut self) -> Result<Name> {
        self.optional(ConstantPool::class)?.ok_or_else(|| self.input.malformed("a class is missing"))
    }

    fn descriptor(&mut self, is_valid: fn(&str) -> bool) -> Result<Name> {
        let text = self.name()?;
        if is_valid(&text) { Ok(text) } else { Err(self.input.malformed(format!("{text:?} is not a descriptor"))) }
    }

    fn access(&mut self) -> Result<Access> {
        self.input.u16().map(Access)
    }

    fn bci(&mut self) -> Result<Bci> {
        self.input.u16().map(Bci)
    }

    fn list<T>(&mut self, item: impl Fn(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        (0..self.input.u16()?).map(|_| item(self)).collect()
    }

    /// Calls `read` with each attribute's name and a reader that ends where the attribute does.
    fn attributes(&mut self, read: &mut dyn FnMut(&str, &mut Self) -> Result<()>) -> Result<()> {
        for _ in 0..self.input.u16()? {
            let (name, length) = (self.name()?, self.input.u32()?);
            let at = self.input.at;
            self.input.take(length as usize)?;
            read(
                &name,
                &mut Reader { input: Input { bytes: &self.input.bytes[..self.input.at], at }, pool: self.pool },
            )?;
        }
        Ok(())
    }

    fn class(&mut self) -> Result<ClassFile> {
        let mut class = ClassFile {
            access: self.access()?,
            name: self.class_name()?,
            super_name: self.optional(ConstantPool::class)?,
            interfaces: self.list(Self::class_name)?,
            fields: self.list(Self::field)?,
            methods: self.list(Self::method)?,
            ..ClassFile::default()
        };
        self.attributes(&mut |name, body| {
            match name {
                "SourceFile" => class.source_file = Some(body.name()?),
                "Signature" => class.signature = Some(body.name()?),
                "InnerClasses" => class.inner_classes = body.list(Self::inner_class)?,
                "EnclosingMethod" => class.enclosing_method = Some(body.enclosing_method()?),
                "NestHost" => class.nest_host = Some(body.class_name()?),
                "NestMembers" => class.nest_members = body.list(Self::class_name)?,
                "PermittedSubclasses" => class.permitted_subclasses = body.list(Self::class_name)?,
                "Record" => class.record_components = Some(body.list(Self::record_component)?),
                "RuntimeVisibleAnnotations" if class.access.has(Access::ANNOTATION) => {
                    class.annotations = body.list(|reader| reader.annotation(0))?;
                }
                "BootstrapMethods" => class.bootstrap_methods = body.list(Self::bootstrap_method)?,
                _ => {}
            }
            Ok(())
        })?;
        Ok(class)
    }

    fn annotation(&mut self, depth: u32) -> Result<Annotation> {
        let descriptor = self.name()?;
        Ok(Annotation {
            descriptor,
            elements: self.list(|reader| Ok((reader.name()?, reader.element_value(depth + 1)?)))?,
        })
    }

    fn element_value(&mut self, depth: u32) -> Result<ElementValue> {
        const MAX_DEPTH: u32 = 256;
        Ok(match self.input.take(1)?[0] {
            _ if depth > MAX_DEPTH => return Err(self.input.malformed("an annotation is nested too deeply")),
            b'e' => ElementValue::Enum { descriptor: self.name()?, name: self.name()? },
            b'c' => ElementValue::Class(self.name()?),
            b'@' => ElementValue::Annotation(self.annotation(depth)?),
            b'[' => ElementValue::Array(self.list(|reader| reader.element_value(depth + 1))?),
            tag => ElementValue::Constant { tag, value: self.pool.get(self.input.index()?).clone() },
        })
    }

    fn inner_class(&mut self) -> Result<InnerClass> {
        Ok(InnerClass {
            name: self.class_name()?,
            outer: self.optional(ConstantPool::class)?,
            simple_name: self.optional(ConstantPool::utf8)?,
            access: self.access()?,
        })
    }

    fn enclosing_method(&mut self) -> Result<EnclosingMethod> {
        let class = self.class_name()?;
        let method = self.pool.name_and_type(self.input.index()?).ok();
        Ok(EnclosingMethod { class, method: method.map(|(name, descriptor)| (name.clone(), descriptor.clone())) })
    }

    fn record_component(&mut self) -> Result<RecordComponent> {
        let Field { name, descriptor, signature, .. } = self.field_body(Access::NONE)?;
        Ok(RecordComponent { name, descriptor, signature })
    }

    fn bootstrap_method(&mut self) -> Result<BootstrapMethod> {
        Ok(BootstrapMethod { method: self.input.index()?, arguments: self.list(|reader| reader.input.index())? })
    }

    fn field(&mut self) -> Result<Field> {
        let access = self.access()?;
        self.field_body(access)
    }

    fn field_body(&mut self, access: Access) -> Result<Field> {
        let mut field = Field {
            access,
            name: self.name()?,
            descriptor: self.descriptor(descriptor::is_field)?,
            ..Field::default()
        };
        self.attributes(&mut |name, body| {
            match name {
                "Signature" => field.signature = Some(body.name()?),
                "ConstantValue" => field.constant_value = Some(body.input.index()?),
                _ => {}
            }
            Ok(())
        })?;
        Ok(field)
    }

    fn method(&mut self) -> Result<Method> {
        let mut method = Method {
            access: self.access()?,
            name: self.name()?,
            descriptor: self.descriptor(|text| MethodDescriptor::parse(text).is_some())?,
            ..Method::default()
        };
        self.attributes(&mut |name, body| {
            match name {
                "Signature" => method.signature = Some(body.name()?),
                "Exceptions" => method.exceptions = body.list(Self::class_name)?,
                "Code" => method.code = Some(body.code()?),
                "AnnotationDefault" => method.annotation_default = Some(Box::new(body.element_value(0)?)),
                _ => {}
            }
            Ok(())
        })?;
        Ok(method)
    }

    fn code(&mut self) -> Result<Code> {
        let (max_stack, max_locals, length) = (self.input.u16()?, self.input.u16()?, self.input.u32()?);
        if !(1..=0xffff).contains(&length) {
            return Err(self.input.malformed(format!("a method has {length} bytes of code")));
        }
        let bytes = self.input.take(length as usize)?.to_vec();
        let mut code = Code { max_stack, max_locals, bytes, handlers: self.list(Self::handler)?, ..Code::default() };
        self.attributes(&mut |name, body| {
            match name {
                "LineNumberTable" => {
                    code.lines.extend(body.list(|r| Ok(LineNumber { start: r.bci()?, line: r.input.u16()? }))?)
                }
                "LocalVariableTable" => code.variables.extend(body.list(Self::variable)?),
                "LocalVariableTypeTable" => code.generic_variables.extend(body.list(Self::variable)?),
                "StackMapTable" => code.stack_map = body.input.bytes[body.input.at..].to_vec(),
                _ => {}
            }
            Ok(())
        })?;
        Ok(code)
    }

    fn handler(&mut self) -> Result<Handler> {
        let (start, end, handler) = (self.bci()?, self.bci()?, self.bci()?);
        Ok(Handler { start, end, handler, catch_type: Some(self.input.index()?).filter(|index| index.0 != 0) })
    }

    fn variable(&mut self) -> Result<LocalVariable> {
        Ok(LocalVariable {
            start: self.bci()?,
            length: self.input.u16()?,
            name: self.name()?,
            descriptor: self.name()?,
            slot: self.input.u16()?,
        })
    }
}
