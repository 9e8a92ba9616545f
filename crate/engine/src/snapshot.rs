//! Copies a dispatch out of a running program, as a capture.

use std::sync::Arc;

use bytecode::BasicType;
use capture::{Capture, DebugFile, HeapClass, HeapLayout, Workitems};
use debuginfo::{DebugInfo, Oop};
use vm::Vm;
use vm::layout::BASE;

use crate::{Dispatch, Grid, Program, VmClasses};

impl Dispatch {
    /// All that is needed to decode this dispatch's records later. Take it when the dispatch has just ended.
    pub fn capture(&self, vm: &Vm, program: &Program) -> Capture {
        let mut info = DebugInfo::clone(&self.compilation.info);
        // The constant table is not part of a capture, and its heap no longer moves.
        for oop in &mut info.oops {
            if let Oop::Handle(slot) = *oop {
                *oop = Oop::Address(vm.read(slot, BasicType::Long).bits());
            }
        }
        let mut debug = DebugFile::record(&self.compilation.kernel, Arc::new(info), &mut VmClasses(vm));
        debug.workitems = match &self.grid {
            Grid::Consecutive(range) => Workitems::Base(range.start),
            Grid::Listed(list) => Workitems::List(list.clone()),
        };
        let heap = vm.heap_range();
        debug.heap = Some(HeapLayout::new(heap.start, heap.end - heap.start, heap_classes(vm)));
        Capture {
            never_ran: self.never_ran(vm).to_vec(),
            heap: vm.memory()[(heap.start - BASE) as usize..(heap.end - BASE) as usize].to_vec(),
            hsail: Some(self.compilation.compiled.text.text.clone()),
            classes: program.classes().as_ref().clone(),
            ..Capture::new(self.whole_buffer(vm).to_vec(), debug)
        }
    }
}

fn heap_classes(vm: &Vm) -> Vec<HeapClass> {
    let concrete = vm.classes().iter().filter(|class| class.is_concrete());
    let describe = |class: &vm::Class| HeapClass {
        klass: class.id.narrow_klass(),
        name: class.name.to_string(),
        fields: VmClasses(vm).fields(class),
        elements_offset: None,
    };
    concrete.map(|class| describe(class)).collect()
}
