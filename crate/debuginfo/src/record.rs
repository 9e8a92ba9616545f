//! Writes sites into the two tables, in the order and with the sharing that HotSpot's recorder has.
//!
//! For each site come the object pool and then, outermost scope first, the locals, stack, monitors and scope record.
//! A piece whose bytes are already in the stream is dropped, and the earlier offset used.

use std::hash::Hash;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::stream::{write_uint, zigzag};
use crate::{
    DebugInfo, Dialect, MAX_OBJECT_NESTING, MethodIndex, MethodName, MonitorValue, ObjectBody, ObjectId, ObjectValue,
    Oop, OopIndex, Pc, PcDesc, RegisterSet, ScopeValue, Site, ValueTag,
};

/// Byte 0 of the stream is never used, so that offset 0 can mean "none".
const FILLER: u8 = 0xff;

/// The pool objects that the stream does not define yet.
type Undefined<'a> = FxHashMap<ObjectId, &'a ObjectValue>;

/// Builds a [`DebugInfo`].
pub struct Recorder {
    info: DebugInfo,
    descs: Vec<PcDesc>,
    methods: FxHashMap<MethodName, u32>,
    oops: FxHashMap<Oop, u32>,
    pieces: FxHashMap<Box<[u8]>, u32>,
}

/// The 1-based index of `entry` in `table`, to which it is added if it is new.
fn intern<T: Clone + Eq + Hash>(table: &mut Vec<T>, indices: &mut FxHashMap<T, u32>, entry: T) -> u32 {
    *indices.entry(entry).or_insert_with_key(|entry| {
        table.push(entry.clone());
        table.len() as u32
    })
}

impl Recorder {
    /// A recorder of JDK 17's dialect, for code whose Locations name `registers`.
    pub fn new(registers: impl Into<Arc<RegisterSet>>) -> Recorder {
        Recorder::continuing(DebugInfo {
            dialect: Dialect::JDK17,
            registers: registers.into(),
            scopes_pcs: Vec::new(),
            scopes_data: Vec::new(),
            metadata: Vec::new(),
            oops: Vec::new(),
        })
    }

    /// A recorder with no sites that keeps the dialect, registers, methods and oops of `info`, so that sites decoded
    /// from it can be recorded again.
    pub fn continuing(info: DebugInfo) -> Recorder {
        Recorder {
            descs: Vec::new(),
            methods: info.metadata.iter().cloned().zip(1..).collect(),
            oops: info.oops.iter().cloned().zip(1..).collect(),
            pieces: FxHashMap::default(),
            info: DebugInfo { scopes_pcs: Vec::new(), scopes_data: vec![FILLER], ..info },
        }
    }

    /// The index by which scopes name `method`.
    pub fn method(&mut self, method: MethodName) -> MethodIndex {
        MethodIndex(intern(&mut self.info.metadata, &mut self.methods, method))
    }

    /// The index by which values name `oop`.
    pub fn oop(&mut self, oop: Oop) -> OopIndex {
        OopIndex(intern(&mut self.info.oops, &mut self.oops, oop))
    }

    /// Adds a site. Sites may come in any order, but no two at one pc.
    pub fn record(&mut self, site: &Site) {
        let mut undefined: Undefined = site.objects.iter().map(|object| (object.id, object)).collect();
        let object_pool_offset = self.list(&site.objects, |recorder, object| {
            recorder.value(ScopeValue::Object(object.id), &mut undefined, 0);
        });
        let mut scope_offset = 0;
        for scope in site.scopes.iter().rev() {
            let [locals, stack] = [&scope.locals, &scope.stack]
                .map(|values| self.list(values, |recorder, &value| recorder.value(value, &mut undefined, 0)));
            let monitors = self.list(&scope.monitors, |recorder, monitor| recorder.monitor(monitor, &mut undefined));
            let record = [scope_offset, scope.method.0, scope.bci.wrapping_add(1) as u32, locals, stack, monitors];
            scope_offset = self.shared(|recorder| record.into_iter().for_each(|uint| recorder.uint(uint)));
        }
        self.descs.push(PcDesc { pc: site.pc, scope_offset, object_pool_offset, flags: site.flags });
    }

    /// Sorts the PcDescs, and ends them with a sentinel beyond code of `code_size` bytes.
    pub fn finish(mut self, code_size: u32) -> DebugInfo {
        self.descs.sort_by_key(|desc| desc.pc);
        let last_pc = self.descs.last().map_or(0, |desc| desc.pc.0).max(code_size as i32);
        let sentinel = |pc| PcDesc { pc: Pc(pc), ..PcDesc::default() };
        for desc in [sentinel(-1)].into_iter().chain(self.descs).chain([sentinel(last_pc.saturating_add(1))]) {
            desc.write(&mut self.info.scopes_pcs);
        }
        let padded = self.info.scopes_data.len().next_multiple_of(8);
        self.info.scopes_data.resize(padded, 0);
        self.info
    }

    fn uint(&mut self, value: u32) {
        write_uint(&mut self.info.scopes_data, value, self.info.dialect);
    }

    fn tagged(&mut self, tag: ValueTag, payload: &[u32]) {
        self.uint(tag as u32);
        payload.iter().for_each(|&uint| self.uint(uint));
    }

    /// Writes one piece and gives its offset, or that of an equal piece written earlier.
    fn shared(&mut self, write: impl FnOnce(&mut Self)) -> u32 {
        let start = self.info.scopes_data.len();
        write(self);
        let piece = &self.info.scopes_data[start..];
        if let Some(&earlier) = self.pieces.get(piece) {
            self.info.scopes_data.truncate(start);
            return earlier;
        }
        self.pieces.insert(piece.into(), start as u32);
        start as u32
    }

    fn list<T>(&mut self, entries: &[T], mut write: impl FnMut(&mut Self, &T)) -> u32 {
        if entries.is_empty() {
            return 0;
        }
        self.shared(|recorder| {
            recorder.uint(entries.len() as u32);
            entries.iter().for_each(|entry| write(recorder, entry));
        })
    }

    fn monitor(&mut self, monitor: &MonitorValue, undefined: &mut Undefined) {
        self.uint(monitor.lock.encode(self.info.dialect));
        self.value(monitor.owner, undefined, 0);
        self.info.scopes_data.push(monitor.eliminated.into());
    }

    fn value(&mut self, value: ScopeValue, undefined: &mut Undefined, nesting: u32) {
        match value {
            ScopeValue::Location(location) => self.tagged(ValueTag::Location, &[location.encode(self.info.dialect)]),
            ScopeValue::Int(int) => self.tagged(ValueTag::Int, &[zigzag(int)]),
            ScopeValue::Oop(index) => self.tagged(ValueTag::Oop, &[index.0]),
            ScopeValue::Long(long) => self.tagged(ValueTag::Long, &[long as i32, (long >> 32) as i32].map(zigzag)),
            ScopeValue::Double(bits) => {
                self.tagged(ValueTag::Double, &[(bits >> 32) as u32, bits as u32].map(u32::reverse_bits));
            }
            ScopeValue::Marker => self.tagged(ValueTag::Marker, &[]),
            // An object is defined where it is first met. Past the decoder's limit, it waits for its own pool entry.
            ScopeValue::Object(id) => match (nesting < MAX_OBJECT_NESTING).then(|| undefined.remove(&id)).flatten() {
                Some(object) => self.definition(object, undefined, nesting + 1),
                None => self.tagged(ValueTag::ObjectReference, &[id.0]),
            },
        }
    }

    fn definition(&mut self, object: &ObjectValue, undefined: &mut Undefined, nesting: u32) {
        let entries = match &object.body {
            ObjectBody::Fields { klass, fields, auto_box } => {
                self.tagged(if *auto_box { ValueTag::AutoBox } else { ValueTag::Object }, &[object.id.0]);
                if self.info.dialect.has_merges() {
                    self.info.scopes_data.push(object.root.into());
                }
                self.value(*klass, undefined, nesting);
                fields
            }
            ObjectBody::Merge { selector, pointer, candidates } => {
                self.tagged(ValueTag::Merge, &[object.id.0]);
                self.value(*selector, undefined, nesting);
                self.value(*pointer, undefined, nesting);
                candidates
            }
        };
        self.uint(entries.len() as u32);
        entries.iter().for_each(|&entry| self.value(entry, undefined, nesting));
    }
}
