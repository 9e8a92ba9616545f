//! The Java virtual machine: heap, collector, linker, interpreter and profiles.
//!
//! It keeps Java's frames on stacks of its own, runs on fuel, and returns to its caller at a launch. It knows no
//! compiler and no device: they share its [arena](layout) and ask questions through [`Vm::ci`].
//!
//! ```text
//! let main = vm.start_main("Saxpy", &[])?;
//! loop {
//!     match vm.run(main, FUEL, None) {
//!         Exit::Launch => {
//!             // vm.launch_arguments(); then vm.spawn_work_item(..) or vm.spawn_frames(..), and vm.run(..) on each
//!             vm.finish_launch(None);
//!         }
//!         Exit::Exited(status) => break,
//!         ..
//!     }
//! }
//! ```
//!
//! A clone of a [`Vm`] is a snapshot that runs on by itself.

pub mod ci;
mod class;
mod console;
mod error;
mod heap;
mod ids;
mod instrument;
mod interpreter;
pub mod layout;
mod link;
mod natives;
mod profile;
mod thread;
mod value;

use std::rc::Rc;

use bytecode::ClassPath;

pub use ci::Assumption;
pub use class::{Class, ClassKind, Field, Method};
pub use console::{Output, Stream};
pub use error::{Error, Exception, Result};
pub use ids::{ClassId, ConstantId, FieldId, Handle, MethodId, Oop, ThreadId};
pub use interpreter::{Adapter, AdapterTracer};
pub use profile::{BranchCounts, Profile, Receivers};
pub use thread::{Exit, FrameState, Launch};
pub use value::Value;

/// The limits and the clock of one run.
#[derive(Clone, Debug)]
pub struct Options {
    /// The bytes that live objects may take before `OutOfMemoryError`.
    pub max_heap: u64,
    /// The frames that a thread may have before `StackOverflowError`.
    pub max_stack_depth: usize,
    /// The bytes at [`layout::DEVICE_AREA`].
    pub device_area: u64,
    /// Collect, and move every object, at each allocation.
    pub stress_collector: bool,
    /// Nanoseconds since 1970. Without it, time is the work done, and so the same in every run.
    pub clock: Option<fn() -> u64>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            max_heap: 1 << 30,
            max_stack_depth: 1 << 15,
            device_area: layout::DEVICE_AREA_SIZE,
            stress_collector: false,
            clock: None,
        }
    }
}

/// One run of one program.
#[derive(Clone)]
pub struct Vm {
    options: Options,
    arena: heap::Arena,
    roots: heap::Roots,
    collections: u64,
    hash_seed: u64,

    linker: link::Linker,
    classes: Vec<Rc<Class>>,
    methods: Vec<Rc<Method>>,
    fields: Vec<Rc<Field>>,
    code: interpreter::CodeCache,
    /// Empty unless array accesses are [instrumented](Self::instrument).
    access_wrappers: Vec<MethodId>,
    /// With the number of calls that it has traced.
    adapter_tracer: Option<(AdapterTracer, u32)>,

    threads: Vec<thread::Thread>,
    free_threads: Vec<ThreadId>,
    current: ThreadId,
    scheduler: thread::Scheduler,
    /// The thread that waits for its launch to finish.
    launcher: Option<ThreadId>,
    /// What is left of the work that the current thread may do.
    fuel: i64,
    /// The count of work at which the fuel is used up.
    fuel_ends: u64,
    console: console::Console,
}

impl Vm {
    /// Loads nothing yet. Classes of `library` are trusted; those of `program` are verified when they are loaded.
    pub fn new(library: Rc<dyn ClassPath>, program: Rc<dyn ClassPath>, options: Options) -> Self {
        Self {
            arena: heap::Arena::new(&options),
            options,
            roots: heap::Roots::default(),
            collections: 0,
            hash_seed: 0x2545_f491_4f6c_dd1d,
            linker: link::Linker::new(library, program),
            classes: Vec::new(),
            methods: Vec::new(),
            fields: Vec::new(),
            code: interpreter::CodeCache::new(),
            access_wrappers: Vec::new(),
            adapter_tracer: None,
            threads: Vec::new(),
            free_threads: Vec::new(),
            current: ThreadId(0),
            scheduler: thread::Scheduler::default(),
            launcher: None,
            fuel: 0,
            fuel_ends: 0,
            console: console::Console::default(),
        }
    }

    pub fn class(&self, class: ClassId) -> &Rc<Class> {
        &self.classes[class.index()]
    }

    pub fn method(&self, method: MethodId) -> &Rc<Method> {
        &self.methods[method.index()]
    }

    pub fn field(&self, field: FieldId) -> &Rc<Field> {
        &self.fields[field.index()]
    }

    /// Every class loaded so far, those made for lambdas too.
    pub fn classes(&self) -> &[Rc<Class>] {
        &self.classes
    }

    /// The fuel used so far. One unit is roughly one of the interpreter's operations.
    pub fn work(&self) -> u64 {
        self.fuel_ends.wrapping_add_signed(-self.fuel)
    }

    /// How often the collector has run.
    pub fn collections(&self) -> u64 {
        self.collections
    }

    fn set_fuel(&mut self, fuel: u64) {
        let fuel = fuel.min(1 << 62);
        (self.fuel_ends, self.fuel) = (self.work() + fuel, fuel as i64);
    }

    /// Uses fuel for going over `bytes` bytes in one operation.
    fn charge(&mut self, bytes: u64) {
        self.fuel -= (bytes / 16) as i64;
    }
}
