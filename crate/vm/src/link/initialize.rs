//! Class initialisation.
//!
//! A bytecode that needs a class pushes the frame of one initialiser and runs again when that returns, until none is
//! left. So a request at the depth of the first is that bytecode's next try, and a deeper one is a recursive request.

use bytecode::{Access, BasicType, Bci};

use super::assemble::BOXES;
use crate::thread::Role;
use crate::{ClassId, Error, Exception, Exit, Handle, MethodId, Oop, Result, ThreadId, Value, Vm};

#[derive(Copy, Clone, PartialEq, Eq)]
pub(super) enum State {
    Loaded,
    InProgress,
    Initialized,
    /// With the exception that later uses give as their cause.
    Failed(Option<Handle>),
}

#[derive(Copy, Clone)]
pub(super) struct InProgress {
    class: ClassId,
    thread: ThreadId,
    /// How many frames the thread had when it asked for the class.
    depth: usize,
}

/// Whether a bytecode may use a class.
#[derive(Copy, Clone, PartialEq, Eq)]
pub(crate) enum Readiness {
    Ready,
    /// This thread may, because it is in the class's initialiser.
    Provisional,
    /// An initialiser's frame has been pushed.
    Started,
    /// Another thread is initialising it.
    Blocked,
}

impl Vm {
    /// Whether the initialiser of `class` has finished.
    pub fn is_initialized(&self, class: ClassId) -> bool {
        self.linker.states[class.index()] == State::Initialized
    }

    pub(crate) fn may_have_instances(&self, class: ClassId) -> bool {
        self.linker.states[class.index()] != State::Loaded
    }

    /// Whether the current thread is in a class initialiser.
    pub(crate) fn is_initializing(&self) -> bool {
        self.linker.initializing.iter().any(|entry| entry.thread == self.current)
    }

    /// Takes the next step towards initialising `class`, for the bytecode that the current thread stands at.
    pub(crate) fn initialize(&mut self, class: ClassId) -> Result<Readiness> {
        let (thread, depth) = (self.current, self.thread().frames.len());
        match self.linker.states[class.index()] {
            State::Initialized => return Ok(Readiness::Ready),
            State::Failed(cause) => {
                let message = Some(format!("Could not initialize class {}", self.class(class)));
                return Err(Error::Exception(Exception { class: "java/lang/NoClassDefFoundError", message, cause }));
            }
            State::Loaded => self.begin_initializing(InProgress { class, thread, depth }),
            State::InProgress => match self.linker.initializing.iter().find(|entry| entry.class == class) {
                Some(entry) if entry.thread != thread => return Ok(Readiness::Blocked),
                Some(entry) if entry.depth < depth => return Ok(Readiness::Provisional),
                _ => {}
            },
        }
        // If there is no room for the initialiser's frame, a later bytecode may try again.
        self.continue_initializing(class)
            .inspect_err(|_| self.end_initializing(State::Loaded, |entry| entry.class == class))
    }

    fn continue_initializing(&mut self, class: ClassId) -> Result<Readiness> {
        self.set_constant_fields(class)?;
        for above in self.initialized_first(class) {
            if let waiting @ (Readiness::Started | Readiness::Blocked) = self.initialize(above)? {
                return Ok(waiting);
            }
        }
        let Some(initializer) = self.initializer(class) else {
            self.end_initializing(State::Initialized, |entry| entry.class == class);
            return Ok(Readiness::Ready);
        };
        let caller = self.frame();
        let base = caller.base + self.frame_size(caller.method)?;
        self.push_frame(self.current, initializer, base, Bci(0))?;
        Ok(Readiness::Started)
    }

    /// Initialises `class` now if the program could not tell, and says whether it is initialised. Objects may move.
    pub(crate) fn initialize_unseen(&mut self, class: ClassId) -> bool {
        let initializer = self.initializer(class);
        if self.linker.states[class.index()] != State::Loaded || initializer.is_some() && !self.class(class).is_library
        {
            return self.is_initialized(class);
        }
        let is_ready = self.initialized_first(class).into_iter().all(|above| self.initialize_unseen(above));
        if !is_ready || self.set_constant_fields(class).is_err() {
            return false;
        }
        match initializer.map(|initializer| self.spawn(Role::Service, initializer, &[])) {
            None => self.linker.states[class.index()] = State::Initialized,
            Some(Err(_)) => {}
            Some(Ok(thread)) => {
                let (interrupted, fuel) = (self.current, self.fuel.max(0));
                self.begin_initializing(InProgress { class, thread, depth: 0 });
                if let Exit::Threw(exception) = self.run_thread(thread, u64::MAX, false, None) {
                    self.release(exception);
                }
                self.kill(thread);
                self.switch_to(interrupted);
                self.set_fuel(fuel as u64);
            }
        }
        self.is_initialized(class)
    }

    /// A class of the library whose instances the VM makes itself. Objects may move.
    pub(crate) fn load_initialized(&mut self, name: &str) -> Result<ClassId> {
        let class = self.load_class(name)?;
        if self.may_have_instances(class) || self.initialize_unseen(class) {
            Ok(class)
        } else {
            Err(Error::Damaged(format!("the library's class {name} cannot be initialised")))
        }
    }

    /// Marks a class that the VM has made, and that has no initialiser.
    pub(super) fn mark_initialized(&mut self, class: ClassId) {
        self.linker.states[class.index()] = State::Initialized;
    }

    /// Notes that the current thread has just popped the frame of an initialiser of `class`.
    pub(crate) fn leave_initializer(&mut self, class: ClassId, threw: bool) {
        let (thread, depth) = (self.current, self.thread().frames.len());
        let state = if threw { State::Failed(None) } else { State::Initialized };
        // The subclasses that waited for it fail with it.
        self.end_initializing(state, |entry| {
            entry.thread == thread && entry.depth == depth && (threw || entry.class == class)
        });
        self.code.unlink_provisional();
    }

    /// Keeps `cause` for `class`, or else for all failed classes that have none yet.
    pub(crate) fn explain_failure(&mut self, class: Option<ClassId>, cause: Oop) {
        let explained = State::Failed(Some(self.new_handle(cause)));
        for (index, state) in self.linker.states.iter_mut().enumerate() {
            if *state == State::Failed(None) && class.is_none_or(|class| class.index() == index) {
                *state = explained;
            }
        }
    }

    /// Leaves to other threads the classes that `thread` was initialising.
    pub(crate) fn abandon_initializers(&mut self, thread: ThreadId) {
        if !self.linker.initializing.is_empty() {
            self.end_initializing(State::Loaded, |entry| entry.thread == thread);
            self.code.unlink_provisional();
        }
    }

    fn begin_initializing(&mut self, entry: InProgress) {
        self.linker.states[entry.class.index()] = State::InProgress;
        self.linker.initializing.push(entry);
    }

    fn end_initializing(&mut self, state: State, ends: impl Fn(&InProgress) -> bool) {
        for entry in self.linker.initializing.extract_if(.., |entry| ends(entry)) {
            self.linker.states[entry.class.index()] = state;
        }
    }

    fn initializer(&self, class: ClassId) -> Option<MethodId> {
        self.declared_method(self.class(class), "<clinit>", "()V").map(|method| method.id)
    }

    /// The superclass of a class, and then those of its interfaces that have default methods and an initialiser.
    fn initialized_first(&self, class: ClassId) -> Vec<ClassId> {
        let class = self.class(class);
        if class.is_interface() {
            return Vec::new();
        }
        let is_default = |method: &bytecode::Method| !method.access.has(Access::ABSTRACT | Access::STATIC);
        let interfaces = class.supertypes.iter().copied().filter(|&above| {
            let file = &self.class(above).file;
            self.class(above).is_interface() && file.methods.iter().any(is_default) && self.initializer(above).is_some()
        });
        class.superclass.into_iter().chain(interfaces).collect()
    }

    /// Sets the static fields that have a constant value, and the `TYPE` of a box class.
    fn set_constant_fields(&mut self, class: ClassId) -> Result<()> {
        let class = self.class(class).clone();
        for (field, declared) in
            class.fields().zip(&class.file.fields).filter(|(_, declared)| declared.access.is_static())
        {
            let value = match declared.constant_value {
                Some(index) => self.pool_value(&class.file, index)?,
                None if class.is_library
                    && &*declared.name == "TYPE"
                    && &*declared.descriptor == "Ljava/lang/Class;" =>
                {
                    let ty: Option<BasicType> = BOXES.iter().find(|(_, name)| **name == *class.name).map(|(ty, _)| *ty);
                    let primitive = self.primitive_class(ty)?;
                    Value::Ref(self.mirror(primitive)?)
                }
                None => continue,
            };
            let field = self.field(field);
            self.write(field.offset, field.ty, value);
        }
        Ok(())
    }
}
