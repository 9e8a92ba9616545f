//! Rebuilds frames from records and tables that are put together here.

use std::collections::BTreeMap;

use debuginfo::LocationType::{Dbl, Lng, Normal, Oop as Pointer};
use debuginfo::{
    DebugInfo, Dialect, Location, LocationType, MethodName, MonitorValue, ObjectBody, ObjectId, ObjectValue, Oop,
    OopIndex, Pc, PcFlags, Recorder, RegisterSet, ScopeDesc, ScopeValue, Site,
};
use deopt::{
    BasicType, ClassShape, ClassToken, Classes, Event, Fault, FieldShape, FrameType, Frames, Heap, Rebuilder, Record,
    SaveCounts, ScopeKey, Value, Variable,
};

const PC: Pc = Pc(100);
const COUNTS: SaveCounts = SaveCounts { s: 2, d: 2, stack: 2 };
const NODE: OopIndex = OopIndex(1);
const LONGS: OopIndex = OopIndex(2);
const INTEGER: OopIndex = OopIndex(3);
const CACHED_BOX: u64 = 0xb0c0;

/// `$s0` = 7, `$s1` = -1, `$d0` = 0x7000, `$d1` = 2.5, and a long and two ints in the spill segment.
fn record_bytes() -> Vec<u8> {
    let words = [5, u32::MAX, PC.0 as u32, COUNTS.word(), 7, u32::MAX].map(u32::to_le_bytes);
    let wide = [0x7000, 2.5f64.to_bits(), 1 << 40, 12 << 32 | 11].map(u64::to_le_bytes);
    [words.as_flattened(), wide.as_flattened()].concat()
}

fn register(name: &str, ty: LocationType) -> ScopeValue {
    ScopeValue::Location(Location::register(RegisterSet::hsail().find(name).unwrap(), ty))
}

fn spill(offset: u32, ty: LocationType) -> ScopeValue {
    ScopeValue::Location(Location::stack(offset, ty))
}

fn object(id: u32) -> ScopeValue {
    ScopeValue::Object(ObjectId(id))
}

fn node(id: u32, value: ScopeValue, next: ScopeValue) -> ObjectValue {
    ObjectValue::new(ObjectId(id), NODE, vec![value, next], false)
}

/// Tables with one site, in a dialect that has merges. The frames' locals come innermost first.
fn tables(objects: Vec<ObjectValue>, frames: &[&[ScopeValue]], monitors: Vec<MonitorValue>) -> DebugInfo {
    let empty = Recorder::new(RegisterSet::hsail()).finish(0);
    let oops = ["Node", "[J", "java/lang/Integer"].map(|class| Oop::Mirror(class.to_owned())).into();
    let mut recorder = Recorder::continuing(DebugInfo { dialect: Dialect::of_jdk(25).unwrap(), oops, ..empty });
    let method = recorder.method(MethodName::parse("Kernel.run()V"));
    let scope = |locals: &&[ScopeValue]| ScopeDesc { method, locals: locals.to_vec(), ..ScopeDesc::default() };
    let mut scopes: Vec<_> = frames.iter().map(scope).collect();
    scopes[0].monitors = monitors;
    recorder.record(&Site { pc: PC, flags: PcFlags::REEXECUTE, objects, scopes });
    recorder.finish(200)
}

/// Knows the three classes, and perhaps the locals of every frame.
struct Program(Option<Vec<Variable>>);

impl Classes for Program {
    fn frame_type(&mut self, _: ScopeKey<'_>) -> Result<Option<FrameType>, String> {
        Ok(self.0.clone().map(|locals| FrameType { locals, ..FrameType::default() }))
    }

    fn class_shape(&mut self, oop: OopIndex, _: &str) -> Result<Option<ClassShape>, String> {
        let field = |name: &str, ty: &str, offset| FieldShape { name: name.into(), descriptor: ty.into(), offset };
        let (size, fields) = match oop {
            NODE => (20, vec![field("value", "I", 12), field("next", "LNode;", 16)]),
            INTEGER => (16, vec![field("value", "I", 12)]),
            _ => (16, Vec::new()),
        };
        Ok(Some(ClassShape { token: ClassToken(oop.0.into()), size, element_size: 8, fields }))
    }
}

/// Objects are at 0x100, 0x200 and so on. The only older one is at 0x7000.
#[derive(Default)]
struct Memory {
    allocated: u64,
    cells: BTreeMap<u64, Value>,
    relocked: Vec<u64>,
}

impl Heap for Memory {
    fn check_reference(&mut self, address: u64, _: Option<ClassToken>) -> Result<u64, String> {
        (address >> 12 == 7).then_some(address).ok_or_else(|| "it is outside the heap".to_owned())
    }

    fn constant(&mut self, index: OopIndex, _: &Oop) -> Result<u64, String> {
        Ok(index.0.into())
    }

    fn cached_box(&mut self, _: ClassToken, value: Value) -> Option<u64> {
        matches!(value, Value::Int(-128..128)).then_some(CACHED_BOX)
    }

    fn allocate(&mut self, _: ClassToken, _: Option<u32>) -> Result<u64, String> {
        self.allocated += 1;
        Ok(self.allocated << 8)
    }

    fn store(&mut self, object: u64, offset: u32, _: BasicType, value: Value) {
        self.cells.insert(object + u64::from(offset), value);
    }

    fn relock(&mut self, owner: u64) -> Result<(), String> {
        self.relocked.push(owner);
        Ok(())
    }
}

/// Rebuilds with and without a watcher, which must make no difference.
fn try_rebuild(info: &DebugInfo, bytes: &[u8], locals: Option<Vec<Variable>>) -> Option<(Frames, Memory)> {
    let record = Record::parse(bytes, 80, &mut ()).ok()?;
    let plan = Rebuilder::new(info.clone()).plan(record.pc, &mut Program(locals), &mut ()).ok()?;
    let (mut frames, mut watched, mut memory) = (Frames::default(), Frames::default(), Memory::default());
    let result = plan.rebuild(&record, &mut memory, &mut frames, &mut ());
    assert_eq!(result.is_ok(), frames.problems().is_empty());
    assert_eq!(plan.rebuild(&record, &mut Memory::default(), &mut watched, &mut Vec::<Event>::new()), result);
    assert_eq!(values(&frames), values(&watched));
    Some((frames, memory))
}

fn rebuild(info: &DebugInfo) -> (Frames, Memory) {
    let (frames, memory) = try_rebuild(info, &record_bytes(), None).unwrap();
    assert_eq!(frames.problems(), []);
    (frames, memory)
}

/// Every frame's locals, outermost first.
fn values(frames: &Frames) -> Vec<Value> {
    frames.iter().flat_map(|frame| frame.local_slots()).map(|slot| slot.value).collect()
}

#[test]
fn each_saved_byte_reaches_exactly_one_value() {
    let outer = [register("$s0", Normal), register("$s1", Normal), register("$d0", Lng)];
    let outer = [&outer[..2], &[ScopeValue::FILLER, outer[2]]].concat();
    let fill = ScopeValue::FILLER;
    let inner = [fill, register("$d1", Dbl), fill, spill(0, Lng), spill(8, Normal), spill(12, Normal)];
    let info = tables(Vec::new(), &[&inner, &outer], Vec::new());
    let original = values(&rebuild(&info).0);
    let (double, long) = (Value::Double(2.5f64.to_bits()), Value::Long(1 << 40));
    assert_eq!(
        original,
        [Value::Int(7), Value::Int(-1), Value::Long(0x7000), double, long, Value::Int(11), Value::Int(12)]
    );

    let starts = [16, 20, 24, 32, 40, 48, 52];
    for byte in 16..COUNTS.span() {
        let mut bytes = record_bytes();
        bytes[byte] ^= 0x21;
        let changed = values(&try_rebuild(&info, &bytes, None).unwrap().0);
        let index = starts.partition_point(|&start| start <= byte) - 1;
        let mut expected = [0; 7];
        expected[index] = 0x21 << (8 * (byte - starts[index]));
        assert!(original.iter().zip(&changed).map(|(old, new)| old.bits() ^ new.bits()).eq(expected), "byte {byte}");
    }
}

fn linked_objects() -> DebugInfo {
    let longs = ObjectValue::new(ObjectId(9), LONGS, vec![ScopeValue::FILLER, spill(0, Lng)], false);
    let objects = vec![node(4, register("$s0", Normal), object(2)), node(2, ScopeValue::Int(3), object(4)), longs];
    let lock = |owner, eliminated| MonitorValue { lock: Location::DEAD, owner, eliminated };
    let locks = vec![lock(register("$d0", Pointer), false), lock(object(2), true)];
    tables(objects, &[&[object(2), object(9)], &[object(4), object(2)]], locks)
}

#[test]
fn nested_cyclic_and_shared_objects_are_allocated_once() {
    let (frames, memory) = rebuild(&linked_objects());
    assert_eq!(values(&frames), [0x100, 0x200, 0x200, 0x300].map(Value::Reference));
    let cells = [
        (0x10c, Value::Int(7)),
        (0x110, Value::Reference(0x200)),
        (0x20c, Value::Int(3)),
        (0x210, Value::Reference(0x100)),
        (0x310, Value::Long(1 << 40)),
    ];
    assert_eq!((memory.allocated, memory.cells, memory.relocked), (3, cells.into(), vec![0x200]));
    assert_eq!(frames.plan().unwrap().heap_bytes(), 24 + 24 + 24);
}

#[test]
fn a_chain_longer_than_the_nesting_limit_is_rebuilt() {
    let link = |id| node(id, ScopeValue::Int(id as i32), if id == 1999 { ScopeValue::NULL } else { object(id + 1) });
    let (frames, memory) = rebuild(&tables((0..2000).map(link).collect(), &[&[object(0)]], Vec::new()));
    let next = |address: &u64| Some(memory.cells[&(address + 16)].bits()).filter(|&next| next != 0);
    let chain = std::iter::successors(Some(values(&frames)[0].bits()), next);
    assert!(chain.map(|address| memory.cells[&(address + 12)]).eq((0..2000).map(Value::Int)));
}

#[test]
fn small_boxes_come_from_the_cache() {
    let boxed = |id, value| ObjectValue::new(ObjectId(id), INTEGER, vec![value], true);
    let objects = vec![boxed(1, register("$s0", Normal)), boxed(2, ScopeValue::Int(1000))];
    let (frames, memory) = rebuild(&tables(objects, &[&[object(1), object(2)]], Vec::new()));
    assert_eq!(values(&frames), [CACHED_BOX, 0x100].map(Value::Reference));
    assert_eq!(memory.cells, [(0x10c, Value::Int(1000))].into());
}

#[test]
fn a_merge_allocates_only_the_candidate_that_it_selects() {
    let merged = |selector| {
        let (pointer, candidates) = (register("$d0", Pointer), vec![object(2), object(3)]);
        let merge =
            ObjectValue { id: ObjectId(1), root: true, body: ObjectBody::Merge { selector, pointer, candidates } };
        let candidate = |id| node(id, ScopeValue::Int(id as i32), ScopeValue::NULL);
        let (frames, memory) = rebuild(&tables(vec![merge, candidate(2), candidate(3)], &[&[object(1)]], Vec::new()));
        (values(&frames)[0].bits(), memory.allocated, memory.cells.get(&0x10c).copied())
    };
    assert_eq!(merged(register("$s1", Normal)), (0x7000, 0, None));
    assert_eq!(merged(ScopeValue::Int(1)), (0x100, 1, Some(Value::Int(3))));
}

#[test]
fn references_inside_objects_are_roots() {
    let objects = vec![node(1, register("$s0", Normal), register("$d0", Pointer))];
    let bytes = record_bytes();
    let (frames, _) = rebuild(&tables(objects, &[&[object(1)]], Vec::new()));
    let record = Record::parse(&bytes, 80, &mut ()).unwrap();
    assert_eq!(frames.plan().unwrap().references(&record).collect::<Vec<_>>(), [80 + 24]);
}

#[test]
fn disagreements_are_diagnosed_and_spoil_no_other_slot() {
    let check = |value: ScopeValue, ty: &str, is_expected: fn(&Fault) -> bool| {
        let locals = ["I", ty].map(|ty| Variable { needed: true, ..Variable::declared(Some("x"), ty) });
        let info = tables(Vec::new(), &[&[register("$s0", Normal), value]], Vec::new());
        let (frames, _) = try_rebuild(&info, &record_bytes(), Some(locals.into())).unwrap();
        let [problem] = frames.problems() else { panic!("{:?}", frames.problems()) };
        assert!(is_expected(&problem.fault) && problem.subject == "local 1 (x) of Kernel.run @ 0", "{problem}");
        assert_eq!(values(&frames), [Value::Int(7), Value::Invalid]);
    };
    check(register("$s2", Normal), "I", |fault| matches!(fault, Fault::Unsaved { .. }));
    check(spill(16, Normal), "F", |fault| matches!(fault, Fault::Unsaved { .. }));
    check(register("$d1", Pointer), "[I", |fault| matches!(fault, Fault::BadReference { .. }));
    check(register("$s1", Normal), "[I", |fault| matches!(fault, Fault::WrongType { .. }));
    check(ScopeValue::DEAD, "I", |fault| *fault == Fault::DeadButNeeded);
    check(spill(0, Lng), "J", |fault| matches!(fault, Fault::MissingFiller(_)));
}

#[test]
fn damaged_bytes_end_in_frames_or_a_diagnosis() {
    let (mut random, mut diagnosed) = (fastrand::Rng::with_seed(1), 0);
    let original = linked_objects();
    for _ in 0..20_000 {
        let (mut info, mut record) = (original.clone(), record_bytes());
        for _ in 0..random.u32(1..4) {
            let bytes = match random.u32(..8) {
                0 => &mut record,
                1 => &mut info.scopes_pcs,
                _ => &mut info.scopes_data,
            };
            let index = random.usize(..bytes.len());
            bytes[index] = if random.bool() { random.u8(..12) } else { random.u8(..) };
        }
        diagnosed += u32::from(try_rebuild(&info, &record, None).is_none_or(|(it, _)| !it.problems().is_empty()));
    }
    assert!((10_000..20_000).contains(&diagnosed), "{diagnosed}");
}
