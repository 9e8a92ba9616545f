//! What the page's DWARF reader needs to read one deopt: the kernel's ELF file, and the record as saved state.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use debuginfo::{DebugInfo, Oop, ScopeValue};
use deopt::{RebuiltSlot, Record, Value};
use dwarf::{Block, Space, State, Style};
use engine::Deopt;
use vm::Vm;
use vm::layout::BASE;

use crate::view::{DwarfView, ScopeEntry};

/// How much of each object that a record refers to goes into the state: an array's header and 64 ints.
const OBJECT_BYTES: usize = 272;

pub fn view(vm: &Vm, deopt: &Deopt) -> Option<DwarfView> {
    let (info, record) = (deopt.info, Record::parse(deopt.record, 0, &mut ()).ok()?);
    let elf = engine::debug_elf(vm, &deopt.dispatch.compilation.compiled, info, Style::Standard).ok()?;
    let locals =
        || (0..).zip(deopt.frames.iter()).flat_map(|(depth, frame)| frame.local_slots().map(move |it| (depth, it)));
    let slots = locals().map(|(_, slot)| slot).chain(deopt.frames.objects().flat_map(|object| object.fields()));
    let references = slots.filter_map(|slot| match (slot.value, slot.source) {
        (_, ScopeValue::Object(_)) => None,
        (Value::Reference(address), _) => Some((address, OBJECT_BYTES)),
        _ => None,
    });
    let handles = info.oops.iter().filter_map(|oop| if let Oop::Handle(slot) = *oop { Some((slot, 8)) } else { None });
    let mut state = State::of_record(&record, &info.registers);
    for (address, size) in references.chain(handles).collect::<std::collections::BTreeSet<_>>() {
        let rest = address.checked_sub(BASE).and_then(|offset| vm.memory().get(usize::try_from(offset).ok()?..));
        state.memory.extend(rest.map(|rest| Block {
            space: Space::Global,
            address,
            bytes: rest[..size.min(rest.len())].into(),
        }));
    }
    let entry = |(depth, slot): (u32, RebuiltSlot)| {
        Some(ScopeEntry { depth, name: slot.variable.name.clone()?, text: describe(slot, info) })
    };
    Some(DwarfView { elf: STANDARD.encode(elf), state: state.to_json(), entries: locals().filter_map(entry).collect() })
}

/// What the ScopeDesc says of a local, and what the rebuild made of that.
fn describe(slot: RebuiltSlot, info: &DebugInfo) -> String {
    let source = match slot.source {
        source if source.is_dead() => return format!("Local {} is dead: the compiler kept no value.", slot.index),
        ScopeValue::Location(location) => {
            let (bits, place) = (location.encode(info.dialect), info.registers.place_name(location.place));
            format!("Location {bits:#x}: {place}, {}", location.ty)
        }
        ScopeValue::Object(id) => {
            return format!("Local {} is the scalar-replaced {id}, which the rebuild allocates.", slot.index);
        }
        _ => "a constant".to_owned(),
    };
    let value = match slot.value {
        Value::Int(int) => int.to_string(),
        Value::Long(long) => long.to_string(),
        Value::Float(bits) => bytecode::java_number_text(f32::from_bits(bits)),
        Value::Double(bits) => bytecode::java_number_text(f64::from_bits(bits)),
        Value::Reference(0) => "null".to_owned(),
        Value::Reference(address) => format!("{address:#x}"),
        Value::Dead | Value::SecondHalf | Value::Invalid => "no value".to_owned(),
    };
    format!("Local {} is {source}. The rebuild reads {value}.", slot.index)
}
