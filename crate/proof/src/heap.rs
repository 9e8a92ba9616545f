//! What a work-item has written to the objects and static fields that were there before it started.

use std::ops::Range;

use bytecode::BasicType;
use vm::layout::{BASE, ELEMENTS_OFFSET, STATICS};
use vm::{Oop, Value, Vm};

/// How many bytes are compared at once.
const CHUNK: usize = 256;

/// A field or an element.
pub struct Cell {
    pub address: u64,
    /// Its value before the work-item.
    pub before: Value,
    pub now: Value,
}

/// The memory at the start of a work-item. It serves until the next collection.
pub struct Baseline {
    collections: u64,
    /// The static fields, and then the heap, each with its first address.
    parts: [(u64, Vec<u8>); 2],
    /// The address of each object, and then the heap's end.
    objects: Vec<u64>,
    statics: Vec<vm::FieldId>,
}

fn bytes(vm: &Vm, range: Range<u64>) -> &[u8] {
    &vm.memory()[(range.start - BASE) as usize..(range.end - BASE) as usize]
}

impl Baseline {
    /// Collects, so that the heap can be walked and the next collection is far off.
    pub fn take(vm: &mut Vm) -> vm::Result<Self> {
        vm.collect();
        let heap = vm.heap_range();
        let mut objects = vec![heap.start];
        while let Some(&object) = objects.last().filter(|&&next| next < heap.end) {
            objects.push(object + vm.class(vm.class_of(Oop(object))?).size(vm.array_length(Oop(object)).unwrap_or(0)));
        }
        let fields = vm.classes().iter().flat_map(|class| class.fields());
        let mut statics: Vec<_> = fields.filter(|&field| vm.field(field).access.is_static()).collect();
        statics.sort_by_key(|&field| vm.field(field).offset);
        let statics_end = statics.last().map_or(STATICS, |&field| vm.field(field).offset + 8);
        let parts = [STATICS..statics_end, heap].map(|part| (part.start, bytes(vm, part).to_vec()));
        Ok(Self { collections: vm.collections(), parts, objects, statics })
    }

    pub fn is_valid_for(&self, vm: &Vm) -> bool {
        vm.collections() == self.collections
    }

    pub fn is_old(&self, object: Oop) -> bool {
        self.objects.last().is_some_and(|&end| object.0 < end)
    }

    /// Undoes all writes. New objects become garbage.
    pub fn restore(&self, vm: &mut Vm) {
        for (start, saved) in &self.parts {
            vm.memory_mut()[(start - BASE) as usize..][..saved.len()].copy_from_slice(saved);
        }
    }

    /// The cells of the words that have changed, by address. Some may hold what they held before.
    pub fn changes(&self, vm: &Vm) -> Vec<Cell> {
        let mut cells = Vec::new();
        for (start, saved) in &self.parts {
            let chunks = saved.chunks(CHUNK).zip(bytes(vm, *start..start + saved.len() as u64).chunks(CHUNK));
            for ((before, now), chunk) in
                chunks.zip((*start..).step_by(CHUNK)).filter(|((before, now), _)| before != now)
            {
                let words = before.as_chunks().0.iter().zip(now.as_chunks::<8>().0).zip((chunk..).step_by(8));
                for ((before, _), word) in words.filter(|((before, now), _)| before != now) {
                    cells.extend(self.cells_in(vm, word).into_iter().map(|(address, ty)| {
                        let before = decode(u64::from_le_bytes(*before) >> ((address - word) * 8), ty);
                        Cell { address, before, now: vm.read(address, ty) }
                    }));
                }
            }
        }
        cells
    }

    /// The cells in the 8 bytes at `word`. The mark word, which only the host writes, has none.
    fn cells_in(&self, vm: &Vm, word: u64) -> Vec<(u64, BasicType)> {
        let Some(object) = self.object_at(word) else {
            return self.static_at(vm, word).map(|field| (word, field.ty)).into_iter().collect();
        };
        let Ok(class) = vm.class_of(object).map(|class| vm.class(class)) else { return vec![(word, BasicType::Long)] };
        match class.element() {
            _ if word == object.0 => Vec::new(),
            Some(_) if word < object.0 + ELEMENTS_OFFSET => vec![(word, BasicType::Long)],
            Some(ty) => (word..word + 8).step_by(ty.size() as usize).map(|address| (address, ty)).collect(),
            None => {
                let fields =
                    class.instance_fields.iter().map(|&field| (object.0 + vm.field(field).offset, vm.field(field).ty));
                fields.filter(|(address, _)| (word..word + 8).contains(address)).collect()
            }
        }
    }

    fn object_at(&self, address: u64) -> Option<Oop> {
        self.objects[..self.objects.partition_point(|&start| start <= address)].last().copied().map(Oop)
    }

    fn static_at<'vm>(&self, vm: &'vm Vm, address: u64) -> Option<&'vm vm::Field> {
        let position = self.statics.binary_search_by_key(&address, |&field| vm.field(field).offset).ok()?;
        Some(vm.field(self.statics[position]))
    }

    /// The cell at `address`, in words.
    pub fn name(&self, vm: &Vm, address: u64) -> String {
        match (
            self.static_at(vm, address),
            self.object_at(address).and_then(|object| Some((object, vm.class_of(object).ok()?))),
        ) {
            (Some(field), _) => format!("{}.{}", vm.class(field.class), field.name),
            (_, Some((object, class))) => {
                format!("offset {} of the {} at {object:?}", address - object.0, vm.class(class))
            }
            _ => format!("{address:#x}"),
        }
    }
}

/// The value in the low bytes of `bits`.
fn decode(bits: u64, ty: BasicType) -> Value {
    match ty {
        BasicType::Boolean | BasicType::Byte => Value::Int((bits as i8).into()),
        BasicType::Char => Value::Int((bits as u16).into()),
        BasicType::Short => Value::Int((bits as i16).into()),
        BasicType::Ref => Value::Ref(Oop::from_narrow(bits as u32)),
        _ => Value::from_bits(ty.kind(), bits),
    }
}
