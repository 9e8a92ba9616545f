//! The Java frames in a physical frame, with their locals and locks.

use bytecode::BasicType;
use capture::{Identity, Inspector, Limits, Shown, as_map};
use deopt::stack::Links;
use deopt::{Value, Variable};
use serde::Serialize;

use crate::code_cache::Blob;
use crate::error::Result;
use crate::methods::Method;
use crate::walk::Kind;
use crate::{Frame, JavaThread, Jvm};

/// The high half of the word in which a deopt has put an int, a float or a filler.
const DEOPT_MARK: u64 = 0xdead_deaf;

/// What runs a frame.
#[derive(Copy, Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub enum FrameKind {
    #[default]
    #[serde(rename = "interpreted")]
    Interpreted,
    C1,
    C2,
    #[serde(rename = "native")]
    Native,
}

/// A monitor of a frame.
#[derive(Clone, Debug, Serialize)]
pub struct Lock {
    pub owner: Shown,
    /// `None` if the owner is scalar replaced.
    #[serde(skip)]
    pub address: Option<u64>,
    /// The compiled code never took it.
    pub eliminated: bool,
    /// The thread does not hold it at present: it is waiting `to lock` it, or `on` it in `Object.wait`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub waiting: Option<&'static str>,
}

/// One activation of a Java method.
#[derive(Clone, Debug, Default, Serialize)]
pub struct JavaFrame {
    /// `pkg.Class.name`, or `?` if the method cannot be read.
    pub method: String,
    pub descriptor: String,
    pub file: Option<String>,
    pub kind: FrameKind,
    /// It shares its physical frame with its caller.
    pub inlined: bool,
    /// The compiled code is invalid, and the frame deoptimizes when its callee returns.
    pub deoptimized: bool,
    /// `None` if the thread was caught where that is not recorded.
    pub bci: Option<i32>,
    pub line: Option<u32>,
    /// Without `javac -g`, a local is called `#` and its slot.
    #[serde(serialize_with = "as_map")]
    pub locals: Vec<(String, Shown)>,
    /// The locals that are in scope but have no value.
    pub optimized_out: Vec<String>,
    pub monitors: Vec<Lock>,
    /// Why something is missing.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
}

impl JavaFrame {
    fn of(method: &Method, kind: FrameKind) -> JavaFrame {
        JavaFrame {
            method: method.name.java_name(),
            descriptor: method.name.descriptor.clone(),
            file: method.source_file.clone(),
            kind: if method.is_native() { FrameKind::Native } else { kind },
            bci: method.is_native().then_some(0),
            ..JavaFrame::default()
        }
    }

    fn noting(mut self, note: impl ToString) -> JavaFrame {
        self.notes.push(note.to_string());
        self
    }
}

/// Fills in the frames of one thread.
struct Filler<'j> {
    inspector: Inspector<'j>,
    thread: &'j JavaThread,
}

impl Filler<'_> {
    /// Where a method has names, the slots without one are javac's own. A slot with no type holds nothing to rely on.
    fn add_locals<'v>(&mut self, frame: &mut JavaFrame, locals: impl Iterator<Item = (u32, &'v Variable, Value)>) {
        let locals: Vec<_> = locals.filter(|(_, variable, _)| variable.ty.is_some()).collect();
        let has_names = locals.iter().any(|(_, variable, _)| variable.name.is_some());
        for (slot, variable, value) in
            locals.into_iter().filter(|(_, variable, _)| variable.name.is_some() == has_names)
        {
            let name = variable.name.clone().unwrap_or_else(|| format!("#{slot}"));
            match value {
                Value::Dead => frame.optimized_out.push(name),
                _ => frame.locals.push((name, self.inspector.show(value, variable.ty))),
            }
        }
    }

    fn add_lock(&mut self, frame: &mut JavaFrame, owner: Value, eliminated: bool) {
        let waits = [(self.thread.waiting_on, "on"), (self.thread.blocked_on, "to lock")];
        let waiting = waits.into_iter().find_map(|(object, how)| (object == Some(owner.bits())).then_some(how));
        let shown = self.inspector.show(owner, None);
        let is_real = !matches!(shown, Shown::Unreadable | Shown::Object { identity: Identity::ScalarReplaced(_), .. });
        frame.monitors.push(Lock { owner: shown, address: is_real.then(|| owner.bits()), eliminated, waiting });
    }
}

impl<'a> Jvm<'a> {
    /// The Java frames in `frame`, innermost first. A stub has none; one that cannot be read has a note that says why.
    pub fn java_frames(&self, thread: &JavaThread, frame: &Frame<'a>, limits: Limits) -> Vec<JavaFrame> {
        let unreadable =
            |kind, error| vec![JavaFrame { method: "?".to_owned(), kind, ..JavaFrame::default() }.noting(error)];
        let mut filler = Filler { inspector: Inspector::new(self, None), thread };
        filler.inspector.limits = limits;
        match &frame.kind {
            Kind::Interpreted { method: Err(error), .. } => unreadable(FrameKind::Interpreted, error.clone()),
            Kind::Interpreted { links, method: Ok((method, bci)) } => {
                let mut java = JavaFrame::of(method, FrameKind::Interpreted);
                match frame.is_exact.then(|| self.fill_interpreted(&mut java, links, (method, *bci), &mut filler)) {
                    Some(Ok(())) => vec![java],
                    Some(Err(error)) => vec![java.noting(error)],
                    None => vec![java.noting("the thread was between bytecodes or in a call, so no values are shown")],
                }
            }
            Kind::Blob { blob, deoptimized, .. } if blob.is_java() || blob.is_native_wrapper() => {
                let is_c2 = self.vm.get(blob.address, "nmethod::_comp_level") == Ok(4);
                let kind = if is_c2 { FrameKind::C2 } else { FrameKind::C1 };
                let mut frames =
                    self.compiled(blob, frame, kind, &filler).unwrap_or_else(|error| unreadable(kind, error));
                frames.iter_mut().for_each(|frame| frame.deoptimized = *deoptimized);
                frames
            }
            Kind::Entry | Kind::Blob { .. } => Vec::new(),
        }
    }

    fn fill_interpreted(
        &self,
        java: &mut JavaFrame,
        links: &Links,
        at: (&Method, i32),
        filler: &mut Filler<'_>,
    ) -> Result<()> {
        let (method, bci) = at;
        java.bci = Some(bci);
        for slot in links.monitor_objects() {
            if let object @ 1.. = self.core.word(slot)? {
                filler.add_lock(java, Value::Reference(object), false);
            }
        }
        if method.is_native() {
            return Ok(());
        }
        let types = self.frame_type(method, bci)?;
        java.line = types.line;
        let words =
            (0..method.max_locals.into()).map(|slot| self.core.word(links.local(slot))).collect::<Result<Vec<_>>>()?;
        // A deopt writes 0 for each dead local, and leaves no sure sign of itself. But only a method that has been
        // profiled can have been compiled, and rebuilt ints have a mark.
        let may_be_rebuilt = self.vm.get(method.address, "Method::_method_data")? != 0
            || words.iter().any(|word| word >> 32 == DEOPT_MARK);
        let value = |slot: usize, variable: &Variable| match words.get(slot + usize::from(variable.is_wide())) {
            Some(0) if may_be_rebuilt && !variable.needed => Value::Dead,
            Some(&word) => Value::from_bits(variable.ty.unwrap_or(BasicType::Int), word),
            None => Value::Invalid,
        };
        let locals =
            types.locals.iter().enumerate().map(|(slot, variable)| (slot as u32, variable, value(slot, variable)));
        filler.add_locals(java, locals);
        Ok(())
    }

    fn compiled(
        &self,
        blob: &Blob<'a>,
        frame: &Frame<'a>,
        kind: FrameKind,
        filler: &Filler<'_>,
    ) -> Result<Vec<JavaFrame>> {
        let root = || self.method_of(blob).map(|method| JavaFrame::of(&method, kind));
        if blob.is_native_wrapper() {
            return Ok(vec![root()?]);
        }
        let (plan, methods) = match self.plan(blob, frame.at.pc) {
            Ok(found) if frame.is_exact => found,
            found => {
                let why = found.err().map_or("the thread was between frames".to_owned(), |it| it.to_string());
                let hint = self.next_site(blob, frame.at.pc).map(|(method, line)| {
                    let line = line.map_or(String::new(), |line| format!(", line {line}"));
                    format!("the next PcDesc is in {}{line}", method.java_name())
                });
                let root = root()?.noting(format_args!("{why}, so neither inlined frames nor values are known"));
                return Ok(vec![hint.into_iter().fold(root, JavaFrame::noting)]);
            }
        };
        let rebuilt = self.rebuild(&plan, &frame.at);
        let mut inspector = Inspector::new(self, Some(&rebuilt));
        inspector.limits = filler.inspector.limits;
        let mut filler = Filler { inspector, thread: filler.thread };
        // A PcDesc that is no safepoint has scopes, for profilers, but no values.
        let has_values = plan.site().values().next().is_some();
        let mut frames = Vec::new();
        for (scope, &method) in rebuilt.iter().rev().zip(methods.iter()) {
            let inlined = frames.len() + 1 < methods.len();
            let named = JavaFrame::of(&*self.method(method)?, kind);
            let mut java = JavaFrame { inlined, bci: Some(scope.bci), line: scope.line, ..named };
            filler.add_locals(&mut java, scope.local_slots().map(|slot| (slot.index, slot.variable, slot.value)));
            scope.monitors().for_each(|monitor| filler.add_lock(&mut java, monitor.owner, monitor.eliminated));
            frames.push(java);
        }
        if let Some(innermost) = frames.first_mut().filter(|_| !rebuilt.problems().is_empty()) {
            innermost.notes = match has_values {
                true => rebuilt.problems().iter().map(ToString::to_string).collect(),
                false => vec!["the thread was not at a safepoint, so no values are known".to_owned()],
            };
        }
        Ok(frames)
    }
}
