//! A kernel's DWARF is sound, and gives the values that its ScopeDescs give.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::rc::Rc;
use std::sync::Mutex;

use debuginfo::{List, ScopeValue, Slot};
use deopt::{Frames, RebuiltSlot, Record, Referent, Value};
use dwarf::{Block, Filter, Missing, Object, Overrides, Reader, Shown, Space, State, Style};
use engine::{Compilation, Deopt, Host, Project, Registers, Run, Watcher, debug_elf};
use vm::Vm;
use vm::layout::BASE;

use crate::{Case, for_each_case};

/// Reads every named local of every deopt through DWARF.
#[derive(Default)]
struct Checker {
    style: Style,
    files: Vec<(Rc<Compilation>, Vec<u8>)>,
    /// How many values were in registers or constant, in the spill segment, and scalar-replaced.
    seen: [u32; 3],
}

impl Watcher for Checker {
    fn compiled(&mut self, vm: &Vm, compilation: &Rc<Compilation>) {
        let elf = debug_elf(vm, &compilation.compiled, &compilation.info, self.style).unwrap();
        self.files.push((compilation.clone(), elf));
    }

    fn rebuilt(&mut self, vm: &Vm, deopt: &Deopt) {
        let (_, elf) = self.files.iter().rfind(|(of, _)| Rc::ptr_eq(of, &deopt.dispatch.compilation)).unwrap();
        let object = Object::parse(elf).unwrap();
        let reader = Reader::new(&object, Overrides::default()).unwrap();
        let mut state = State::of_record(&Record::parse(deopt.record, 0, &mut ()).unwrap(), &deopt.info.registers);
        state.memory.push(Block { space: Space::Global, address: BASE, bytes: vm.memory().into() });
        let variables = reader.find(Filter { pc: state.pc, ..Filter::default() }).unwrap();
        for (depth, frame) in (0..).zip(deopt.frames.iter()) {
            for (name, slot) in frame.local_slots().filter_map(|slot| Some((slot.variable.name.as_ref()?, slot))) {
                let what = format!("{name} of {} at pc {}", frame.method, deopt.site.pc);
                let named = variables.iter().filter(|it| it.inline_depth == depth && it.name == **name);
                let located: Vec<_> = named.filter(|it| reader.expression_at(it, state.pc).is_ok()).collect();
                assert_eq!(located.len(), usize::from(slot.value != Value::Dead), "{what}");
                let Some(variable) = located.first() else { continue };
                assert_eq!(variable.function.as_deref(), Some(&*frame.method.java_name()));
                let shown = reader.value(variable, &state);
                assert!(agrees(&shown, slot, deopt.frames), "{what}: {shown} is not {:?}", slot.value);
                self.seen[match slot.source {
                    ScopeValue::Location(at) if matches!(at.place, debuginfo::Place::Stack(_)) => 1,
                    ScopeValue::Object(_) => 2,
                    _ => 0,
                }] += 1;
            }
        }
    }
}

fn agrees(shown: &Shown, slot: RebuiltSlot, frames: &Frames) -> bool {
    match (shown, slot.value) {
        (Shown::Scalar(text), Value::Int(int)) => {
            text.split(' ').next() == Some(&int.to_string()) || *text == ["false", "true"][usize::from(int != 0)]
        }
        (Shown::Scalar(text), Value::Long(long)) => *text == long.to_string(),
        (Shown::Scalar(text), Value::Float(bits)) => *text == format!("{:?}", f32::from_bits(bits)),
        (Shown::Scalar(text), Value::Double(bits)) => *text == format!("{:?}", f64::from_bits(bits)),
        (Shown::Null, Value::Reference(address)) => address == 0,
        (Shown::Pointer { address: Some(found), .. }, Value::Reference(address)) => *found == (Space::Global, address),
        (Shown::Pointer { target: Some(object), .. }, _) => agrees(object, slot, frames),
        (Shown::Parts { parts, is_cut }, Value::Reference(address))
            if let Referent::Rebuilt(object) = frames.referent(address) =>
        {
            (*is_cut || parts.len() == object.fields().count())
                && parts.iter().zip(object.fields()).all(|((_, part), field)| agrees(part, field, frames))
        }
        // A box may have come from its cache, and a cycle is followed only so far.
        (Shown::Parts { .. }, _) => matches!(slot.source, ScopeValue::Object(_)),
        (Shown::Pointer { .. } | Shown::Missing(Missing::OptimizedOut), _) => {
            matches!((slot.source, slot.slot), (ScopeValue::Object(_), Slot::Entry(List::Fields(_), _)))
        }
        _ => false,
    }
}

fn check(case: &Case, style: Style, set: impl FnOnce(&mut engine::Options)) -> Checker {
    let (mut project, mut host, mut checker) =
        (Project::default(), Host::default(), Checker { style, ..Checker::default() });
    set(&mut project.options);
    host.compiler.track_variables = true;
    Run::new(&case.program, &project, host).unwrap().finish(&mut checker).unwrap();
    checker
}

fn verify(verifier: &Path, checkers: &[Checker]) {
    let folder = tempfile::tempdir().unwrap();
    for (index, (_, elf)) in checkers.iter().flat_map(|checker| &checker.files).enumerate() {
        fs::write(folder.path().join(format!("{index}.elf")), elf).unwrap();
    }
    let output = Command::new(verifier).arg("--verify").args(oracle::files_in(folder.path(), ".elf")).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&[output.stdout, output.stderr].concat()));
}

#[test]
fn dwarf_gives_the_values_that_scope_descs_give() {
    let (verifiers, seen) = (["llvm-dwarfdump-19", "llvm-dwarfdump-22"].map(oracle::tool), Mutex::new([0; 3]));
    for_each_case("programs", |case| {
        let few_registers = |options: &mut engine::Options| options.registers = Registers::new(4, 4).unwrap();
        let checkers = [
            check(case, Style::Standard, |_| {}),
            check(case, Style::Standard, few_registers),
            check(case, Style::Amd, few_registers),
        ];
        // Version 19 cannot decode AMD's operations.
        for (verifier, checkers) in verifiers.iter().zip([&checkers[..2], &checkers]) {
            verifier.iter().for_each(|verifier| verify(verifier, checkers));
        }
        for checker in checkers {
            seen.lock().unwrap().iter_mut().zip(checker.seen).for_each(|(total, count)| *total += count);
        }
    });
    assert!(!seen.into_inner().unwrap().contains(&0));
}
