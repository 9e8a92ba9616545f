//! Calls of the user's hooks around the array accesses of the program's own methods, under a kernel.
//!
//! No bytecode is rewritten, so bcis and lines stay. An access is instead run as a call of a hidden wrapper:
//!
//! ```text
//! static int intLoad$hooked(int[] array, int index) {
//!     Probe.beforeLoad(array, index); int value = array[index]; Probe.afterLoad(array, index); return value;
//! }
//! ```
//!
//! The caller stands at its access with the operands popped, as it would at an invoke. Every point between the hooks
//! has a bci of the wrapper, so a deopt anywhere runs each hook exactly once.

use bytecode::{Access, BasicType, ClassFile, Insn, opcode};

use crate::link::{Assembler, bad_class};
use crate::thread::Role;
use crate::{ClassId, Error, MethodId, Result, Vm};

const HOOKS: [[&str; 2]; 2] = [["beforeLoad", "afterLoad"], ["beforeStore", "afterStore"]];
/// The one class of the library whose accesses are to the program's own arrays.
const ARRAYS: &str = "java/util/Arrays";
const HOOK_DESCRIPTOR: &str = "(Ljava/lang/Object;I)V";
/// In the order of the array opcodes.
const ELEMENTS: [BasicType; 8] = {
    use BasicType::*;
    [Int, Long, Float, Double, Ref, Byte, Char, Short]
};

impl Vm {
    /// Makes work-items call the hooks that the class with this internal name declares. Call it before anything runs.
    pub fn instrument(&mut self, probe: &str) -> Result<()> {
        let class = self.load_class(probe).map_err(|error| match error {
            Error::Exception(_) => bad_class(probe, "the program has no class of this name"),
            other => other,
        })?;
        let file = self.class(class).file.clone();
        let hooks = || file.methods.iter().filter(|method| HOOKS.as_flattened().contains(&&*method.name));
        let is_fit = |hook: &&bytecode::Method| hook.access.is_static() && &*hook.descriptor == HOOK_DESCRIPTOR;
        if let Some(hook) = hooks().find(|hook| !is_fit(hook)) {
            let name = &hook.name;
            return Err(bad_class(
                probe,
                format_args!("the hook {name} must be `static void {name}(Object array, int index)`"),
            ));
        } else if hooks().next().is_none() {
            let names = HOOKS.as_flattened().join(", ");
            return Err(bad_class(probe, format_args!("it has no hook; declare one or more of {names}")));
        }
        for is_store in [false, true] {
            for position in 0..ELEMENTS.len() {
                let wrapper = self.add_wrapper(class, &file, is_store, position)?;
                self.access_wrappers.push(wrapper);
            }
        }
        Ok(())
    }

    fn add_wrapper(&mut self, class: ClassId, probe: &ClassFile, is_store: bool, position: usize) -> Result<MethodId> {
        let (element, mut code) = (ELEMENTS[position], Assembler::new(&probe.name));
        let value = if element == BasicType::Ref { "Ljava/lang/Object;" } else { element.descriptor() };
        let load_place = |code: &mut Assembler| {
            code.load("[", 0);
            code.load("I", 1)
        };
        let call = |code: &mut Assembler, hook| {
            if probe.method(hook, HOOK_DESCRIPTOR).is_some() {
                load_place(code);
                code.member(opcode::INVOKESTATIC, &probe.name, hook, HOOK_DESCRIPTOR);
            }
        };
        let [before, after] = HOOKS[usize::from(is_store)];
        call(&mut code, before);
        let next = load_place(&mut code);
        if is_store {
            code.load(value, next);
        }
        code.op(if is_store { opcode::IASTORE } else { opcode::IALOAD } + position as u8);
        call(&mut code, after);
        code.return_value(Some(value).filter(|_| !is_store));

        let (action, descriptor) =
            if is_store { ("Store", format!("([{value}I{value})V")) } else { ("Load", format!("([{value}I){value}")) };
        let kind = if element == BasicType::Ref { "reference" } else { element.name() };
        code.method(Access::STATIC, &format!("{kind}{action}$hooked"), &descriptor, 4)?;
        self.add_hidden_method(class, code.file)
    }

    /// Whether the array accesses of `method` call wrappers when it runs under a kernel.
    pub(crate) fn is_instrumented(&self, method: MethodId) -> bool {
        let method = self.method(method);
        let is_seen = !self.class(method.class).is_library || &**method.class_name() == ARRAYS;
        !self.access_wrappers.is_empty() && !method.is_hidden && is_seen
    }

    /// Whether the youngest of `frames` runs for the program, and not as a part of some other class of the library.
    fn works_for_program(&self, frames: impl Iterator<Item = MethodId>) -> bool {
        let mut classes = frames.map(|method| self.class(self.method(method).class));
        let client = classes.find(|class| !class.is_hidden && &*class.name != ARRAYS);
        client.is_none_or(|class| !class.is_library || &*class.name == "jdk/internal/gpu/Sumatra")
    }

    pub fn is_access_wrapper(&self, method: MethodId) -> bool {
        self.access_wrappers.contains(&method)
    }

    /// The wrapper that a work-item calls in place of `insn`, given the methods of its frames, youngest first.
    /// What a hook itself does is not instrumented.
    pub fn access_wrapper(&self, insn: &Insn, frames: impl Iterator<Item = MethodId> + Clone) -> Option<MethodId> {
        let (first, element) = match *insn {
            Insn::ArrayLoad(element) => (0, element),
            Insn::ArrayStore(element) => (ELEMENTS.len(), element),
            _ => return None,
        };
        let is_hooked = self.is_instrumented(frames.clone().next()?)
            && self.works_for_program(frames.clone())
            && !frames.into_iter().any(|caller| self.is_access_wrapper(caller));
        let position = ELEMENTS.iter().position(|&listed| listed == element).filter(|_| is_hooked)?;
        Some(self.access_wrappers[first + position])
    }

    /// The same for the current thread. A class initialiser belongs to no work-item, since any of them may run it.
    pub(crate) fn current_access_wrapper(&self, insn: &Insn) -> Option<MethodId> {
        let is_under_kernel = self.thread().role == Role::WorkItem && !self.is_initializing();
        let frames = self.thread().frames.iter().rev().map(|frame| frame.method);
        is_under_kernel.then(|| self.access_wrapper(insn, frames))?
    }
}
