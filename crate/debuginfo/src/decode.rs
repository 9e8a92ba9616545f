//! Reads one pc's object pool and scope chain from the compressed stream.
//!
//! Lists and scope records are shared between pcs, so the stream is read by offset and never front to back.

use rustc_hash::FxHashSet;

use crate::stream::{read_uint, unzigzag};
use crate::{
    DebugInfo, DecodeError, DecodeEvent, List, Location, Meaning, MethodIndex, MonitorValue, ObjectBody, ObjectId,
    ObjectValue, Observer, OopIndex, Pc, PcDesc, ScopeDesc, ScopeValue, Site, Slot, StreamFault, ValueTag,
};

/// How deep object definitions may lie inside one another.
pub const MAX_OBJECT_NESTING: u32 = 256;

/// How many scopes and values one pc may have. Sharing lets a short stream stand for far more.
pub const MAX_SITE_ENTRIES: usize = 1 << 20;

impl DebugInfo {
    /// Finds `pc` and decodes what is recorded for it.
    pub fn site_at(&self, pc: Pc, observer: &mut impl Observer<DecodeEvent>) -> Result<Site, DecodeError> {
        let desc = self.find_pc_desc(pc, observer)?;
        let mut site = Site::default();
        self.decode_into(desc, &mut site, observer)?;
        Ok(site)
    }

    /// Decodes every site, by rising pc.
    pub fn sites(&self) -> Result<Vec<Site>, DecodeError> {
        let decode = |desc| {
            let mut site = Site::default();
            self.decode_into(desc, &mut site, &mut ()).map(|()| site)
        };
        self.pc_descs()?.map(decode).collect()
    }

    /// Decodes the pool and scopes of `desc` into `site`, whose storage is used again.
    pub fn decode_into(
        &self,
        desc: PcDesc,
        site: &mut Site,
        observer: &mut impl Observer<DecodeEvent>,
    ) -> Result<(), DecodeError> {
        site.pc = desc.pc;
        site.flags = desc.flags;
        site.objects.clear();
        let mut decoder = Decoder::new(self, &mut site.objects, observer);
        decoder.list_at(desc.object_pool_offset, List::Pool, &mut Vec::new(), Decoder::value)?;
        let mut depth = 0;
        let mut offset = desc.scope_offset;
        while offset != 0 {
            if site.scopes.len() == depth {
                site.scopes.push(ScopeDesc::default());
            }
            offset = decoder.scope(offset, depth as u32, &mut site.scopes[depth])?;
            depth += 1;
        }
        site.scopes.truncate(depth);
        decoder.finish()
    }

    /// Decodes one scope record of a site that has no pool, and gives the offset of its sender. Sites share their
    /// callers' records, so a reader of all sites can do each record once.
    pub fn decode_scope(&self, offset: u32, scope: &mut ScopeDesc) -> Result<u32, DecodeError> {
        let (mut objects, mut observer) = (Vec::new(), ());
        let mut decoder = Decoder::new(self, &mut objects, &mut observer);
        let sender = decoder.scope(offset, 0, scope)?;
        decoder.finish().map(|()| sender)
    }
}

struct Decoder<'a, O> {
    info: &'a DebugInfo,
    observer: &'a mut O,
    position: usize,
    objects: &'a mut Vec<ObjectValue>,
    defined: FxHashSet<ObjectId>,
    /// References to objects that had no definition yet, with their offsets.
    mentioned_early: Vec<(usize, ObjectId)>,
    nesting: u32,
    entries_left: usize,
}

impl<'a, O: Observer<DecodeEvent>> Decoder<'a, O> {
    fn new(info: &'a DebugInfo, objects: &'a mut Vec<ObjectValue>, observer: &'a mut O) -> Self {
        let (defined, mentioned_early) = (FxHashSet::default(), Vec::new());
        Decoder {
            info,
            observer,
            position: 0,
            objects,
            defined,
            mentioned_early,
            nesting: 0,
            entries_left: MAX_SITE_ENTRIES,
        }
    }

    /// Checks that every object that was mentioned has been defined.
    fn finish(&self) -> Result<(), DecodeError> {
        match self.mentioned_early.iter().find(|(_, id)| !self.defined.contains(id)) {
            Some(&(offset, id)) => Err(DecodeError::Stream { offset, fault: StreamFault::UnknownObject(id) }),
            None => Ok(()),
        }
    }

    fn fail(&self, fault: StreamFault) -> DecodeError {
        DecodeError::Stream { offset: self.position, fault }
    }

    /// Reads a uint, interprets it and reports both.
    #[inline(always)]
    fn read<T: Copy>(
        &mut self,
        slot: Slot,
        interpret: impl FnOnce(u32) -> Result<T, StreamFault>,
        meaning: impl FnOnce(T) -> Meaning,
    ) -> Result<T, DecodeError> {
        let offset = self.position;
        let fail = |fault| DecodeError::Stream { offset, fault };
        let raw = read_uint(&self.info.scopes_data, &mut self.position, self.info.dialect).map_err(fail)?;
        let value = interpret(raw).map_err(fail)?;
        let bytes = offset..self.position;
        self.observer.observe(|| DecodeEvent::Read { bytes, raw, slot, meaning: meaning(value) });
        Ok(value)
    }

    /// A bool is a plain byte in every dialect.
    fn bool(&mut self, slot: Slot, meaning: fn(bool) -> Meaning) -> Result<bool, DecodeError> {
        let byte = match self.info.scopes_data.get(self.position) {
            Some(&byte @ (0 | 1)) => byte,
            Some(&byte) => return Err(self.fail(StreamFault::NotABool(byte))),
            None => return Err(self.fail(StreamFault::Truncated)),
        };
        let bytes = self.position..self.position + 1;
        self.position = bytes.end;
        self.observer.observe(|| DecodeEvent::Read { bytes, raw: byte.into(), slot, meaning: meaning(byte == 1) });
        Ok(byte == 1)
    }

    fn spend(&mut self, entries: usize) -> Result<(), DecodeError> {
        self.entries_left =
            self.entries_left.checked_sub(entries).ok_or_else(|| self.fail(StreamFault::TooManyEntries))?;
        Ok(())
    }

    /// Reads the scope record at `offset` and its lists, and gives the offset of its sender.
    fn scope(&mut self, offset: u32, depth: u32, scope: &mut ScopeDesc) -> Result<u32, DecodeError> {
        self.position = offset as usize;
        self.spend(1)?;
        let slot = Slot::Scope { depth };
        let earlier = |raw| if raw < offset { Ok(raw) } else { Err(StreamFault::ForwardOffset(raw)) };
        let len = self.info.metadata.len();
        let method = |index| match index as usize {
            known if (1..=len).contains(&known) => Ok(MethodIndex(index)),
            _ => Err(StreamFault::UnknownMethod { index, len }),
        };
        let (locals, stack, monitors) = (List::Locals { depth }, List::Stack { depth }, List::Monitors { depth });

        let sender = self.read(slot, earlier, Meaning::SenderOffset)?;
        scope.method = self.read(slot, method, Meaning::Method)?;
        scope.bci = self.read(slot, |raw| Ok(raw.wrapping_sub(1) as i32), Meaning::Bci)?;
        let locals_offset = self.read(slot, earlier, |at| Meaning::ListOffset(locals, at))?;
        let stack_offset = self.read(slot, earlier, |at| Meaning::ListOffset(stack, at))?;
        let monitors_offset = self.read(slot, earlier, |at| Meaning::ListOffset(monitors, at))?;

        self.list_at(locals_offset, locals, &mut scope.locals, Self::value)?;
        self.list_at(stack_offset, stack, &mut scope.stack, Self::value)?;
        self.list_at(monitors_offset, monitors, &mut scope.monitors, Self::monitor)?;
        Ok(sender)
    }

    #[inline]
    fn list_at<T>(
        &mut self,
        offset: u32,
        list: List,
        out: &mut Vec<T>,
        entry: impl Fn(&mut Self, Slot) -> Result<T, DecodeError>,
    ) -> Result<(), DecodeError> {
        out.clear();
        if offset == 0 {
            return Ok(());
        }
        self.position = offset as usize;
        self.list(list, out, entry)
    }

    fn list<T>(
        &mut self,
        list: List,
        out: &mut Vec<T>,
        entry: impl Fn(&mut Self, Slot) -> Result<T, DecodeError>,
    ) -> Result<(), DecodeError> {
        let left = self.info.scopes_data.len().saturating_sub(self.position + 1);
        let fits =
            |count| if count as usize <= left { Ok(count) } else { Err(StreamFault::CountTooLarge { count, left }) };
        let count = self.read(Slot::Count(list), fits, Meaning::Count)?;
        self.spend(count as usize)?;
        out.reserve(count as usize);
        for index in 0..count {
            out.push(entry(self, Slot::Entry(list, index))?);
        }
        Ok(())
    }

    fn monitor(&mut self, slot: Slot) -> Result<MonitorValue, DecodeError> {
        let dialect = self.info.dialect;
        let lock = self.read(slot, |raw| Location::decode(raw, dialect), Meaning::Lock)?;
        let owner = self.value(slot)?;
        Ok(MonitorValue { lock, owner, eliminated: self.bool(slot, Meaning::Eliminated)? })
    }

    #[inline]
    fn value(&mut self, slot: Slot) -> Result<ScopeValue, DecodeError> {
        let dialect = self.info.dialect;
        let tag = |raw| {
            let known = ValueTag::ALL.get(raw as usize).filter(|&&tag| tag != ValueTag::Merge || dialect.has_merges());
            known.copied().ok_or(StreamFault::UnknownTag(raw))
        };
        Ok(match self.read(slot, tag, Meaning::Tag)? {
            ValueTag::Location => {
                ScopeValue::Location(self.read(slot, |raw| Location::decode(raw, dialect), Meaning::Location)?)
            }
            ValueTag::Int => ScopeValue::Int(self.read(slot, |raw| Ok(unzigzag(raw)), Meaning::Int)?),
            ValueTag::Oop => {
                let len = self.info.oops.len();
                let known = |index| match index as usize <= len {
                    true => Ok(OopIndex(index)),
                    false => Err(StreamFault::UnknownOop { index, len }),
                };
                ScopeValue::Oop(self.read(slot, known, Meaning::Oop)?)
            }
            ValueTag::Long => {
                let low = unzigzag(self.read(slot, Ok, |_| Meaning::FirstHalf)?) as u32;
                let join = |raw| Ok(i64::from(unzigzag(raw)) << 32 | i64::from(low));
                ScopeValue::Long(self.read(slot, join, Meaning::Long)?)
            }
            ValueTag::Double => {
                let high = self.read(slot, Ok, |_| Meaning::FirstHalf)?.reverse_bits();
                let join = |raw: u32| Ok(u64::from(high) << 32 | u64::from(raw.reverse_bits()));
                ScopeValue::Double(self.read(slot, join, Meaning::Double)?)
            }
            ValueTag::Marker => ScopeValue::Marker,
            tag => ScopeValue::Object(self.object(slot, tag)?),
        })
    }

    /// Reads a reference to a pool object, or its definition.
    #[inline(never)]
    fn object(&mut self, slot: Slot, tag: ValueTag) -> Result<ObjectId, DecodeError> {
        let offset = self.position;
        let id = self.read(slot, |raw| Ok(ObjectId(raw)), Meaning::Object)?;
        if tag == ValueTag::ObjectReference {
            if !self.defined.contains(&id) {
                self.mentioned_early.push((offset, id));
            }
            return Ok(id);
        }
        if !self.defined.insert(id) {
            return Err(DecodeError::Stream { offset, fault: StreamFault::DuplicateObject(id) });
        }
        if self.nesting == MAX_OBJECT_NESTING {
            return Err(self.fail(StreamFault::NestedTooDeep));
        }
        // The object keeps its place ahead of those that are defined inside it.
        let index = self.objects.len();
        self.objects.push(ObjectValue::new(id, OopIndex::NULL, Vec::new(), false));
        self.nesting += 1;
        let mut entries = Vec::new();
        self.objects[index].body = if tag == ValueTag::Merge {
            let selector = self.value(Slot::Selector(id))?;
            let pointer = self.value(Slot::Pointer(id))?;
            self.list(List::Fields(id), &mut entries, Self::value)?;
            ObjectBody::Merge { selector, pointer, candidates: entries }
        } else {
            if self.info.dialect.has_merges() {
                self.objects[index].root = self.bool(slot, Meaning::Root)?;
            }
            let klass = self.value(Slot::Class(id))?;
            self.list(List::Fields(id), &mut entries, Self::value)?;
            ObjectBody::Fields { klass, fields: entries, auto_box: tag == ValueTag::AutoBox }
        };
        self.nesting -= 1;
        Ok(id)
    }
}
