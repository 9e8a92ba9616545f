//! `frame::describe` for a real thread.

use debuginfo::{Place, ScopeValue};
use deopt::stack::{Arch, Description, InterpretedFrame, Links, MethodAt, Word};

use crate::code_cache::Blob;
use crate::memory::Address;
use crate::walk::{Cursor, Kind};
use crate::{Frame, JavaThread, Jvm, Stack};

impl<'a> Jvm<'a> {
    /// The labels of a thread's frames. Where the walk ended early, raw words stand for the rest.
    pub fn describe_stack(&self, thread: &JavaThread, stack: &Stack<'a>) -> Description {
        let mut out = Description::default();
        let mut callee: Option<&Frame<'a>> = None;
        for (number, frame) in (1..).zip(&stack.frames) {
            let Cursor { sp, unextended_sp, fp, .. } = frame.at;
            match &frame.kind {
                Kind::Entry => out.frame(number, sp, Some(unextended_sp), fp.max(sp), "entry frame"),
                Kind::Interpreted { method: Err(error), .. } => out.unwalkable(number, sp, fp, &error.to_string()),
                Kind::Interpreted { links, method: Ok((method, bci)) } => {
                    let (name, max_locals, sizes) = (method.name.clone(), method.max_locals, method.sizes);
                    // `linkToStatic` and its kin pop an argument that their target never sees.
                    let arguments = callee.map_or(0, |callee| self.parameter_words(callee));
                    let is_one_higher = |inner: &Links| inner.local(arguments) == links.last_sp;
                    let popped = name.class.starts_with("java/lang/invoke/")
                        && matches!(callee, Some(Frame { kind: Kind::Interpreted { links, .. }, .. }) if is_one_higher(links));
                    let arguments = arguments + u32::from(popped);
                    let method = MethodAt { name, bci: *bci, max_locals, sizes };
                    InterpretedFrame::read(links, method, sp, unextended_sp, arguments).describe(
                        Arch::X86_64,
                        number,
                        &mut out,
                    );
                }
                Kind::Blob { blob, size, deoptimized } => {
                    self.describe_blob(frame, (blob, *size, *deoptimized), number, &mut out)
                }
            }
            callee = Some(frame);
        }
        if let Some((cursor, error)) = &stack.broken {
            // A link that points off the stack leaves nothing to show but the words above the last good frame.
            let last_good = stack.frames.last().map(|frame| frame.at.fp.max(frame.at.sp).plus(16));
            let sp = Some(cursor.sp).filter(|sp| thread.stack.contains(sp)).or(last_good).unwrap_or(0);
            out.unwalkable(stack.frames.len() as u32 + 1, sp & !7, cursor.fp, &error.to_string());
        }
        out.trim(thread.stack.clone());
        out
    }

    /// The word at `address`, for [`Description::lines`].
    pub fn stack_word(&self, address: u64) -> Word {
        self.core.word(address).map_or(Word::Symbol("not in the core"), Word::Bits)
    }

    fn parameter_words(&self, frame: &Frame<'a>) -> u32 {
        let method = match &frame.kind {
            Kind::Interpreted { method, .. } => method.clone().ok().map(|(method, _)| method),
            Kind::Blob { blob, .. } if blob.is_java() || blob.is_native_wrapper() => self.method_of(blob).ok(),
            _ => None,
        };
        // With an unknown callee, nothing that the caller has pushed is sure to be its own.
        method.map_or(u16::MAX, |method| method.sizes.parameter_words).into()
    }

    fn describe_blob(&self, frame: &Frame<'a>, kind: (&Blob<'a>, u64, bool), number: u32, out: &mut Description) {
        let ((blob, size, deoptimized), Cursor { pc, sp, unextended_sp, .. }) = (kind, &frame.at);
        let head = unextended_sp.plus(size);
        if !blob.is_java() && !blob.is_native_wrapper() {
            return out.frame(number, *sp, None, head, &format!("<{}>", blob.name));
        }
        let name = self.method_of(blob).map_or("?".to_owned(), |it| it.name.java_name() + &it.name.descriptor);
        let native = if blob.is_java() { "" } else { "native " };
        let state = if deoptimized { " (deoptimized)" } else { "" };
        let title = format!("nmethod {:#018x} for {native}method {name}{state}", blob.address);
        out.frame(number, *sp, Some(*unextended_sp), head, &title);
        out.own(number, head.minus(8), 0, "return address".to_owned());
        if size >= 16 {
            out.own(number, head.minus(16), 0, "saved fp".to_owned());
        }
        // Later JDKs label what the scopes keep in the frame, and that is the part worth seeing.
        let Some(Ok((plan, _))) = (blob.is_java() && frame.is_exact).then(|| self.plan(blob, *pc)) else { return };
        for (depth, scope) in plan.site().scopes.iter().enumerate() {
            let method = plan.info().method(scope.method);
            out.mark(head, 1, format!("- #{depth} scope {}{} @ {}", method.java_name(), method.descriptor, scope.bci));
            for (list, values) in [("local", &scope.locals), ("stack", &scope.stack)] {
                for (index, value) in values.iter().enumerate().filter(|(_, value)| !value.is_dead()) {
                    if let ScopeValue::Location(debuginfo::Location { place: Place::Stack(offset), .. }) = value {
                        let address = unextended_sp.plus((offset & !7).into());
                        out.mark(address, 0, format!("{list} {index} for #{number} (scope {depth})"));
                    }
                }
            }
        }
    }
}
