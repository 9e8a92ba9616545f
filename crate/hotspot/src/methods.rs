//! A `Method*`: its name, and the tables that lie around its bytecode in the `ConstMethod`.

use std::rc::Rc;

use bytecode::{Access, Bci, Code, Handler, LineNumber, LocalVariable};
use debuginfo::MethodName;
use debuginfo::stream::{read_uint, unzigzag};
use deopt::{FrameType, MethodSizes};

use crate::code_cache::Blob;
use crate::error::{Result, invalid};
use crate::memory::Address;
use crate::{Jvm, rewritten};

/// `ConstMethod`'s flags for its optional parts.
const HAS_LINES: u64 = 0x1;
const HAS_CHECKED_EXCEPTIONS: u64 = 0x2;
const HAS_VARIABLES: u64 = 0x4;
const HAS_HANDLERS: u64 = 0x8;
const HAS_GENERIC_SIGNATURE: u64 = 0x10;
const HAS_PARAMETER_NAMES: u64 = 0x20;
const HAS_ANNOTATIONS: u64 = 0x780;

#[derive(Debug)]
pub(crate) struct Method {
    pub address: u64,
    pub name: MethodName,
    pub source_file: Option<String>,
    pub access: Access,
    pub max_locals: u16,
    pub sizes: MethodSizes,
    const_method: u64,
    pool: u64,
    code_start: u64,
    code_size: u64,
}

impl Method {
    pub fn is_native(&self) -> bool {
        self.access.has(Access::NATIVE)
    }

    /// The bci that a bytecode pointer stands for, if it points into this method.
    pub fn bci_of(&self, bcp: u64) -> Option<i32> {
        let bci = bcp.minus(self.code_start);
        if self.is_native() { Some(0) } else { (bci < self.code_size).then_some(bci as i32) }
    }
}

impl Jvm<'_> {
    pub(crate) fn method(&self, address: u64) -> Result<Rc<Method>> {
        let vm = &self.vm;
        self.methods.get(address, || {
            let const_method = vm.get(address, "Method::_constMethod")?;
            let get = |name| vm.get(const_method, name);
            let pool = get("ConstMethod::_constants")?;
            let holder = vm.get(pool, "ConstantPool::_pool_holder")?;
            let name = MethodName {
                class: self.symbol(vm.get(holder, "Klass::_name")?)?,
                name: self.pool_symbol(pool, get("ConstMethod::_name_index")?)?,
                descriptor: self.pool_symbol(pool, get("ConstMethod::_signature_index")?)?,
            };
            if !name.descriptor.starts_with('(') {
                return invalid(format_args!("no method is at {address:#x}"));
            }
            let source_file = vm.get(pool, "ConstantPool::_source_file_name_index")?;
            let (max_stack, parameters) = (get("ConstMethod::_max_stack")?, get("ConstMethod::_size_of_parameters")?);
            Ok(Rc::new(Method {
                address,
                name,
                source_file: (source_file != 0).then(|| self.pool_symbol(pool, source_file).ok()).flatten(),
                access: Access(vm.get(address, "Method::_access_flags")? as u16),
                max_locals: get("ConstMethod::_max_locals")? as u16,
                sizes: MethodSizes { max_stack: max_stack as u16, parameter_words: parameters as u16 },
                const_method,
                pool,
                code_start: const_method.plus(vm.size_of("ConstMethod")?),
                code_size: get("ConstMethod::_code_size")?,
            }))
        })
    }

    /// The method that an nmethod was compiled for.
    pub(crate) fn method_of(&self, nmethod: &Blob<'_>) -> Result<Rc<Method>> {
        self.method(self.vm.get(nmethod.address, "nmethod::_method")?)
    }

    /// The names and types of a method's locals at `bci`, and which of them it may still read.
    pub(crate) fn frame_type(&self, method: &Method, bci: i32) -> Result<Rc<FrameType>> {
        self.frame_types.get((method.address, bci), || {
            let (code, bci) = (self.code(method)?, Bci(bci.max(0) as u16));
            let kinds = rewritten::local_kinds(&code, &method.name.descriptor, method.access.is_static(), bci);
            Ok(Rc::new(FrameType { sizes: Some(method.sizes), ..FrameType::of_locals(&code, bci, &kinds) }))
        })
    }

    /// The lines follow the bytecode. The other tables are packed against the `ConstMethod`'s end, each below its count.
    fn code(&self, method: &Method) -> Result<Code> {
        let get = |name| self.vm.get(method.const_method, name);
        let flags = get("ConstMethod::_flags|ConstMethod::_flags._flags")?;
        let end = method.const_method.element(get("ConstMethod::_constMethod_size")?, 8);
        let mut bytes = self.core.table(method.code_start, end)?;
        let Some(mut rest) = bytes.get(method.code_size as usize..) else {
            return invalid("a method ends in its code");
        };
        let lines = if flags & HAS_LINES == 0 { Vec::new() } else { self.lines(rest)? };

        let fixed = 8 * (flags & HAS_ANNOTATIONS).count_ones() + 2 * (flags & HAS_GENERIC_SIGNATURE).count_ones();
        rest = &rest[..rest.len().saturating_sub(fixed as usize)];
        let mut table = |flag: u64, columns: usize| -> Vec<Vec<u16>> {
            let Some((before, count)) = rest.split_last_chunk().filter(|_| flags & flag != 0) else {
                return Vec::new();
            };
            let size = 2 * columns * usize::from(u16::from_le_bytes(*count));
            let rows;
            (rest, rows) = before.split_at(before.len().saturating_sub(size));
            let row = |row: &[u8]| row.as_chunks().0.iter().copied().map(u16::from_le_bytes).collect();
            rows.chunks_exact(2 * columns).map(row).collect()
        };
        table(HAS_PARAMETER_NAMES, 2);
        table(HAS_CHECKED_EXCEPTIONS, 1);
        let handler =
            |row: Vec<u16>| Handler { start: Bci(row[0]), end: Bci(row[1]), handler: Bci(row[2]), catch_type: None };
        let handlers = table(HAS_HANDLERS, 4).into_iter().map(handler).collect();
        let variable = |row: Vec<u16>| {
            let text = |index: u16| self.pool_symbol(method.pool, index.into()).map(Into::into);
            Ok(LocalVariable {
                start: Bci(row[0]),
                length: row[1],
                name: text(row[2])?,
                descriptor: text(row[3])?,
                slot: row[5],
            })
        };
        let variables = table(HAS_VARIABLES, 6).into_iter().map(variable).collect::<Result<_>>()?;

        bytes.truncate(method.code_size as usize);
        rewritten::restore_opcodes(&mut bytes);
        Ok(Code { max_locals: method.max_locals, bytes, handlers, lines, variables, ..Code::default() })
    }

    /// Each entry is a step in bci and in line: both in one byte, or 0xff and two sints. A zero byte ends them.
    fn lines(&self, stream: &[u8]) -> Result<Vec<LineNumber>> {
        let (mut lines, mut position, mut bci, mut line) = (Vec::new(), 0, 0i32, 0i32);
        while let Some(&byte @ 1..) = stream.get(position) {
            position += 1;
            let mut sint = || read_uint(stream, &mut position, self.dialect).map(unzigzag);
            let steps = if byte == 0xff { (sint()?, sint()?) } else { ((byte >> 3).into(), (byte & 7).into()) };
            (bci, line) = (bci.wrapping_add(steps.0), line.wrapping_add(steps.1));
            lines.push(LineNumber { start: Bci(bci as u16), line: line as u16 });
        }
        Ok(lines)
    }
}
