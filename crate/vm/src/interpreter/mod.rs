//! The interpreter. It translates each method once to [operations](op) over a frame's slots, and runs those.
//!
//! Wherever a frame can be looked at (at a call, an allocation, a jump's target or a step), its slots hold what the
//! JVM's specification says they hold at that bci.

mod assist;
mod backtrace;
mod call;
mod code_cache;
mod execute;
mod fuse;
mod link;
mod null_message;
mod op;
mod slots;
mod throw;
mod trace;
mod translate;

use bytecode::{Bci, Insn};

pub(crate) use code_cache::CodeCache;
use execute::Pause;
use op::Code;
pub(crate) use op::{AFTER_CALL, AT_BCI, Mode, Pc};
use throw::Thrown;
pub use trace::{Adapter, AdapterTracer};

use crate::link::bad_class;
use crate::profile::Event;
use crate::{Error, Exit, Oop, Profile, Result, ThreadId, Vm};

/// What a helper of the inner loop answers: `None` to go on.
type Flow = Result<Option<Exit>>;

impl Vm {
    /// Runs one thread, for `fuel` or for one bytecode.
    pub(crate) fn run_thread(
        &mut self,
        thread: ThreadId,
        fuel: u64,
        step: bool,
        mut profile: Option<&mut Profile>,
    ) -> Exit {
        self.switch_to(thread);
        self.set_fuel(fuel.max(1));
        self.set_mode(match (step, &profile) {
            (true, _) => Mode::Stepped,
            (false, Some(_)) => Mode::Profiled,
            (false, None) => Mode::Fast,
        });
        let exit = self.interpret(profile.as_deref_mut());
        self.code.counters.drain_into(profile);
        exit.unwrap_or_else(|cause| Exit::Failed(Error::At { cause: Box::new(cause), place: self.place(thread) }))
    }

    pub(crate) fn switch_to(&mut self, thread: ThreadId) {
        if std::mem::replace(&mut self.current, thread) != thread {
            self.code.unlink_provisional();
        }
    }

    /// Makes every frame of the current thread go on in the translation for `mode`.
    fn set_mode(&mut self, mode: Mode) {
        let thread = self.thread_mut();
        if std::mem::replace(&mut thread.mode, mode) != mode {
            thread.frames.iter_mut().filter(|frame| frame.pc != AT_BCI).for_each(|caller| caller.pc = AFTER_CALL);
        }
    }

    /// Whenever this returns, the top frame's pc is [`AT_BCI`].
    fn interpret(&mut self, mut profile: Option<&mut Profile>) -> Result<Exit> {
        if !self.end_wait() {
            return Ok(Exit::Blocked);
        }
        let pending = std::mem::take(&mut self.thread_mut().pending);
        let mut flow = if pending.is_null() { Ok(None) } else { self.throw(Thrown::Object(pending)) };
        let mut has_stepped = false;
        loop {
            flow = match flow {
                Ok(Some(exit)) => return Ok(exit),
                Err(Error::Exception(exception)) => self.throw(Thrown::New(exception, self.backtrace())),
                Err(error) => return Err(error),
                Ok(None) => match self.execute() {
                    Pause::OutOfFuel(pc) => {
                        let bci = self.code.bci_of_entry(self.frame().method, self.thread().mode, pc);
                        self.stand_at(bci);
                        Ok(Some(Exit::OutOfFuel))
                    }
                    Pause::At(pc) => self.handle_pause(pc, &mut has_stepped, profile.as_deref_mut()),
                },
            };
        }
    }

    fn handle_pause(&mut self, pc: Pc, has_stepped: &mut bool, profile: Option<&mut Profile>) -> Flow {
        let op = self.code.ops[pc as usize];
        match op.code {
            Code::AtBci => self.frame_mut().pc = AT_BCI,
            Code::AfterCall => self.skip_bytecode(),
            _ => self.stand_at(Bci(op.bci)),
        }
        let (frame, mode) = (self.frame(), self.thread().mode);
        self.frame_mut().pc = match op.code {
            Code::AtBci | Code::AfterCall if self.fuel <= 0 => return Ok(Some(Exit::OutOfFuel)),
            Code::AtBci | Code::AfterCall => match self.entry(frame.method, mode, Bci(frame.bci))? {
                Some(entry) => entry,
                None => self.entry(frame.method, Mode::Stepped, Bci(frame.bci))?.ok_or_else(no_bytecode)?,
            },
            Code::Step if mode == Mode::Stepped && std::mem::replace(has_stepped, true) => {
                return Ok(Some(Exit::OutOfFuel));
            }
            Code::Step if mode == Mode::Stepped => pc + 1,
            // A frame that was resumed between two entry points steps until it reaches one.
            Code::Step => self.entry(frame.method, mode, Bci(frame.bci))?.unwrap_or(pc + 1),
            Code::Observe => {
                profile.map_or(Ok(()), |profile| self.observe(self.slot(op.b), profile))?;
                pc + 1
            }
            _ => return self.assist(pc, op),
        };
        Ok(None)
    }

    /// Profiles the switch key or the receiver `operand`.
    fn observe(&self, operand: u64, profile: &mut Profile) -> Result<()> {
        let (method, bci) = (self.frame().method, Bci(self.frame().bci));
        if let (Insn::Switch { cases, default }, _) = self.bytecode()? {
            let case = cases.binary_search_by_key(&(operand as i32), |case| case.0);
            profile.add(method, bci, Event::SwitchedTo(case.map_or(default, |position| cases[position].1)), 1);
        } else if let Ok(class) = self.class_of(Oop(operand)) {
            profile.add_receiver(method, bci, class);
        }
        Ok(())
    }

    /// The bytecode that the top frame stands at, and the bci after it.
    fn bytecode(&self) -> Result<(Insn, Bci)> {
        let method = self.method(self.frame().method);
        let bytes = method.code().map_or(&[][..], |code| &code.bytes);
        Insn::decode(bytes, Bci(self.frame().bci)).map_err(|error| bad_class(method.class_name(), error))
    }

    fn stand_at(&mut self, bci: Bci) {
        let frame = self.frame_mut();
        (frame.bci, frame.pc) = (bci.0, AT_BCI);
    }

    /// Moves the top frame past the call that it stands at.
    pub(crate) fn skip_bytecode(&mut self) {
        if let Ok((_, next)) = self.bytecode() {
            self.stand_at(next);
        }
    }
}

fn no_bytecode() -> Error {
    Error::Damaged("a frame stands where no bytecode starts".into())
}
