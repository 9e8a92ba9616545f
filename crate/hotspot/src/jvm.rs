//! A JVM found in a core: its release, its flags, and what has been read from it so far.

use std::cell::RefCell;
use std::hash::Hash;
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use capture::HeapClass;
use debuginfo::{Dialect, RegisterSet};
use deopt::{FrameType, Plan};
use rustc_hash::FxHashMap;

use crate::Core;
use crate::code_cache::{Blob, CodeHeap};
use crate::error::{Error, Result};
use crate::memory::Address;
use crate::methods::Method;
use crate::objects::JavaHeap;
use crate::structs::Structs;

const RELEASES: [u32; 3] = [17, 21, 25];

/// Collectors whose references are not plain addresses, by their flags.
const UNSUPPORTED_COLLECTORS: [(&str, &str); 2] = [("UseZGC", "ZGC"), ("UseShenandoahGC", "Shenandoah")];
const COLLECTORS: [(&str, &str); 4] =
    [("UseG1GC", "G1"), ("UseParallelGC", "Parallel"), ("UseSerialGC", "Serial"), ("UseEpsilonGC", "Epsilon")];

/// Results by key. Failures are not kept: garbage pointers would fill it.
pub(crate) struct Cache<K, V>(RefCell<FxHashMap<K, V>>);

impl<K, V> Default for Cache<K, V> {
    fn default() -> Self {
        Cache(RefCell::default())
    }
}

impl<K: Eq + Hash, V: Clone> Cache<K, V> {
    pub fn get(&self, key: K, compute: impl FnOnce() -> Result<V>) -> Result<V> {
        if let Some(known) = self.0.borrow().get(&key) {
            return Ok(known.clone());
        }
        compute().inspect(|value| drop(self.0.borrow_mut().insert(key, value.clone())))
    }
}

/// The JVM in a core.
pub struct Jvm<'a> {
    /// The full version, such as `17.0.15+6`.
    pub version: &'a str,
    pub collector: &'static str,
    /// What limits all results: an unsupported collector, a collection in progress or a truncated core.
    pub warnings: Vec<String>,
    pub(crate) core: &'a Core,
    pub(crate) vm: Structs<'a>,
    pub(crate) dialect: Dialect,
    pub(crate) registers: Arc<RegisterSet>,
    pub(crate) heap: JavaHeap,
    pub(crate) code_heaps: Vec<CodeHeap>,
    pub(crate) interpreter: Range<u64>,
    pub(crate) call_stub_return: u64,
    /// By address.
    pub(crate) blobs: Cache<u64, Rc<Blob<'a>>>,
    /// By `Method*`.
    pub(crate) methods: Cache<u64, Rc<Method>>,
    /// By `Method*` and bci.
    pub(crate) frame_types: Cache<(u64, i32), Rc<FrameType>>,
    /// By `Klass*`.
    pub(crate) classes: Cache<u64, Rc<HeapClass>>,
    /// By pc, with the `Method*` of each scope.
    pub(crate) plans: Cache<u64, (Arc<Plan>, Rc<[u64]>)>,
}

/// The addresses of the `-XX` flags' values.
pub(crate) struct Flags<'a>(&'a Core, FxHashMap<&'a str, u64>);

impl<'a> Flags<'a> {
    fn read(vm: &Structs<'a>) -> Result<Flags<'a>> {
        let (first, size) = (vm.global("JVMFlag::flags")?, vm.size_of("JVMFlag")?);
        let (name, value) = (vm.address(first, "JVMFlag::_name")?, vm.address(first, "JVMFlag::_addr")?);
        let column = |first: u64, index| vm.core.word(first.element(index, size));
        let flag = |index| Ok((vm.core.text(column(name, index)?)?, column(value, index)?));
        // The last entry only ends the table.
        let count = (vm.global("JVMFlag::numFlags")? as u16).saturating_sub(1);
        Ok(Flags(vm.core, (0..count.into()).map(flag).collect::<Result<_>>()?))
    }

    /// Whether the JVM has this boolean flag, and it is on.
    pub fn is_set(&self, name: &str) -> bool {
        self.1.get(name).is_some_and(|&address| self.0.number(address, 1) == Ok(1))
    }
}

impl<'a> Jvm<'a> {
    /// Finds the JVM in `core`.
    pub fn find(core: &'a Core) -> Result<Jvm<'a>> {
        Self::read(core).map_err(|error| match (error, core.missing_bytes()) {
            (Error::Absent(_), missing @ 1..) => {
                Error::Invalid(format!("the core is truncated: {missing} bytes are missing"))
            }
            (error, _) => error,
        })
    }

    fn read(core: &'a Core) -> Result<Jvm<'a>> {
        let vm = Structs::read(core)?;
        // Up to JDK 8, HotSpot had version numbers of its own, and JDK 8's is 25.
        if !vm.has("ThreadsSMRSupport::_java_thread_list") {
            return Err(Error::Unsupported("a JDK before 10, such as JDK 8,".to_owned()));
        }
        let jdk = vm.global("Abstract_VM_Version::_vm_major_version")? as u32;
        let dialect = Dialect::of_jdk(jdk).filter(|_| RELEASES.contains(&jdk));
        let dialect = dialect.ok_or_else(|| Error::Unsupported(format!("JDK {jdk}")))?;

        let flags = Flags::read(&vm)?;
        let in_use = |table: &[(&str, &'static str)]| table.iter().find(|(flag, _)| flags.is_set(flag)).map(|it| it.1);
        let unsupported = in_use(&UNSUPPORTED_COLLECTORS);
        let mut warnings = Vec::from_iter(unsupported.map(|name| {
            format!("{name} is not supported, so objects and thread names are not shown; G1, Parallel and Serial are")
        }));
        let heap = vm.global("Universe::_collectedHeap")?;
        if vm.get(heap, "CollectedHeap::_is_gc_active|CollectedHeap::_is_stw_gc_active")? != 0 {
            warnings.push("the core was taken during a collection, so objects are not shown".to_owned());
        }
        let has_objects = warnings.is_empty();
        if let missing @ 1.. = core.missing_bytes() {
            warnings.push(format!("the core is truncated: {missing} bytes are missing"));
        }

        let queue = vm.global("AbstractInterpreter::_code")?;
        let interpreter = vm.get(queue, "StubQueue::_stub_buffer")?;
        Ok(Jvm {
            version: core.text(vm.global("Abstract_VM_Version::_s_vm_release")?)?,
            collector: unsupported.or(in_use(&COLLECTORS)).unwrap_or("unknown"),
            warnings,
            core,
            dialect,
            registers: RegisterSet::x86_64(dialect).into(),
            heap: JavaHeap::read(&vm, &flags, has_objects)?,
            code_heaps: CodeHeap::all(&vm)?,
            interpreter: interpreter..interpreter.plus(vm.get(queue, "StubQueue::_buffer_limit")?),
            call_stub_return: vm.global("StubRoutines::_call_stub_return_address")?,
            vm,
            blobs: Cache::default(),
            methods: Cache::default(),
            frame_types: Cache::default(),
            classes: Cache::default(),
            plans: Cache::default(),
        })
    }

    /// The feature release.
    pub fn jdk(&self) -> u32 {
        self.dialect.jdk()
    }

    /// The text of a `Symbol*`.
    pub(crate) fn symbol(&self, symbol: u64) -> Result<String> {
        let body = self.vm.address(symbol, "Symbol::_body")?;
        let bytes = self.core.table(body, body.plus(self.vm.get(symbol, "Symbol::_length")?))?;
        match bytecode::decode_text(&bytes) {
            Some(bytecode::Constant::Utf8(text)) if !text.is_empty() => Ok(text.to_string()),
            _ => crate::error::invalid(format_args!("no name is at {symbol:#x}")),
        }
    }

    /// The text at `index` of a `ConstantPool*`.
    pub(crate) fn pool_symbol(&self, pool: u64, index: u64) -> Result<String> {
        self.symbol(self.core.word(pool.plus(self.vm.size_of("ConstantPool")?).element(index, 8))?)
    }
}
