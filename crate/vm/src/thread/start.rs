//! Starting `main` as the `java` launcher does, and the program's other threads.

use bytecode::{Access, opcode};

use super::Role;
use crate::link::Assembler;
use crate::{ClassId, Error, MethodId, Oop, Result, ThreadId, Vm};

const WITH_ARGUMENTS: &str = "([Ljava/lang/String;)V";

/// Returns from the main thread's outermost method. Only if it has a `Thread` can another thread have joined it.
fn end_main(code: &mut Assembler) -> &mut Assembler {
    code.member(opcode::INVOKESTATIC, "jdk/internal/misc/VM", "threadObject", "()Ljava/lang/Thread;");
    let unknown = code.jump(opcode::IFNULL);
    code.member(opcode::INVOKESTATIC, "java/lang/Thread", "leave", "()V").bind([unknown]).op(opcode::RETURN)
}

impl Vm {
    /// The thread that runs the `main` of the class with this internal name: static or not, with arguments or without.
    pub fn start_main(&mut self, class: &str, arguments: &[String]) -> Result<ThreadId> {
        let class = self.load_class(class)?;
        let launcher = self.main_launcher(class)?;
        let arguments = self.new_strings(&arguments.iter().map(|argument| Some(&**argument)).collect::<Vec<_>>())?;
        let thread = self.spawn(Role::Main, launcher, &[arguments.0])?;
        self.schedule(thread)?;
        Ok(thread)
    }

    /// Writes a method that calls `main`, on a new instance if need be.
    fn main_launcher(&mut self, class: ClassId) -> Result<MethodId> {
        let name = self.class(class).name.clone();
        let candidates =
            [WITH_ARGUMENTS, "()V"].into_iter().filter_map(|descriptor| self.find_method(class, "main", descriptor));
        let main = candidates.map(|main| self.method(main)).find(|main| !main.access.has(Access::PRIVATE));
        let main = main.ok_or_else(|| Error::NoMain(self.class(class).to_string()))?;
        let mut code = Assembler::new(&name);
        if !main.access.is_static() {
            code.construct(&name);
        } else if main.class != class {
            // An inherited `main` would initialise only the class that declares it.
            code.member(opcode::INVOKESTATIC, &name, "main$initialize", "()V");
        }
        if &*main.descriptor == WITH_ARGUMENTS {
            code.op(opcode::ALOAD_0);
        }
        let invoke = if main.access.is_static() { opcode::INVOKESTATIC } else { opcode::INVOKEVIRTUAL };
        end_main(code.member(invoke, &name, "main", &main.descriptor));
        code.method(Access::STATIC, "main$launch", WITH_ARGUMENTS, 2)?;

        let mut initialize = Assembler::new(&name);
        initialize.op(opcode::RETURN).method(Access::STATIC, "main$initialize", "()V", 0)?;
        self.add_hidden_method(class, initialize.file)?;
        self.add_hidden_method(class, code.file)
    }

    /// Starts the thread of a `java.lang.Thread`.
    pub(crate) fn start_thread(&mut self, object: Oop) -> Result<()> {
        let enter = self.library_method("java/lang/Thread", "enter", "(Ljava/lang/Thread;)V")?;
        let role = if self.field_value(object, "daemon")?.bits() == 0 { Role::Java } else { Role::Daemon };
        let thread = self.spawn(role, enter, &[object.0])?;
        self.threads[thread.index()].object = object;
        self.schedule(thread).inspect_err(|_| self.kill(thread))
    }

    /// Has the main thread, whose frames `exception` has unwound, report it.
    pub(crate) fn report_uncaught(&mut self, exception: Oop) -> Result<()> {
        self.scheduler.status = 1;
        self.thread_mut().role = Role::Java;
        let class = self.load_class("java/lang/Thread")?;
        let mut code = Assembler::new("java/lang/Thread");
        let descriptor = "(Ljava/lang/Throwable;)V";
        code.op(opcode::ALOAD_0).member(opcode::INVOKESTATIC, "java/lang/Thread", "reportUncaught", descriptor);
        end_main(&mut code).method(Access::STATIC, "main$report", descriptor, 1)?;
        let report = self.add_hidden_method(class, code.file)?;
        self.push_frame(self.current, report, 0, bytecode::Bci(0))?[0] = exception.0;
        Ok(())
    }
}
