//! Takes parts of a core out into small files: one compiled frame as a capture, or the code cache's debug information.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use capture::nmethods::Nmethod;
use capture::{Capture, DebugFile, HeapClass, HeapLayout, Inspector, Limits, ObjectFormat, Objects, Segment};
use debuginfo::LocationType;
use deopt::{Access, Action, ActionAndReason, Frames, Header, Plan, Reason, Record, SaveCounts, SavedState};

use crate::code_cache::Blob;
use crate::compiled::{FrameState, Tables};
use crate::error::{Result, invalid};
use crate::walk::Kind;
use crate::{Frame, Jvm};

/// A heap that remembers which of its bytes and classes were looked at.
struct Watched<'j, 'a> {
    jvm: &'j Jvm<'a>,
    bytes: RefCell<BTreeMap<u64, u8>>,
    classes: RefCell<BTreeMap<u32, HeapClass>>,
}

impl Objects for Watched<'_, '_> {
    fn format(&self) -> ObjectFormat {
        self.jvm.format()
    }

    fn read(&self, address: u64, bytes: &mut [u8]) -> Option<()> {
        self.jvm.read(address, bytes)?;
        self.bytes.borrow_mut().extend((address..).zip(bytes.iter().copied()));
        Some(())
    }

    fn class_of(&self, address: u64) -> std::result::Result<Rc<HeapClass>, String> {
        let class = self.jvm.class_of(address)?;
        self.number(address + u64::from(self.format().klass_offset), 4);
        self.classes.borrow_mut().entry(class.klass).or_insert_with(|| HeapClass::clone(&class));
        Ok(class)
    }
}

impl Watched<'_, '_> {
    fn into_heap(self) -> (HeapLayout, Vec<u8>) {
        let (addresses, bytes): (Vec<u64>, Vec<u8>) = self.bytes.into_inner().into_iter().unzip();
        let runs = addresses.chunk_by(|low, high| low + 1 == *high);
        let segments = runs.map(|run| Segment { address: run[0], size: run.len() as u64 }).collect();
        let classes = self.classes.into_inner().into_values().collect();
        (HeapLayout { segments, format: self.jvm.format(), classes }, bytes)
    }
}

impl<'a> Jvm<'a> {
    fn plan_of(&self, frame: &Frame<'a>) -> Result<Arc<Plan>> {
        match &frame.kind {
            Kind::Blob { blob, .. } if blob.is_java() && frame.is_exact => Ok(self.plan(blob, frame.at.pc)?.0),
            _ => invalid("only a compiled frame at a safepoint can be exported"),
        }
    }

    /// How much an export of `frame` would show: its scalar-replaced objects, then its scopes. `None` if it has none.
    pub fn export_worth(&self, frame: &Frame<'a>) -> Option<(usize, usize)> {
        self.plan_of(frame).ok().map(|plan| (plan.site().objects.len(), plan.site().scopes.len()))
    }

    /// A compiled frame as one deopt record, with its nmethod's own tables and as much of the heap as `limits` show.
    pub fn export(&self, frame: &Frame<'a>, limits: Limits) -> Result<Capture> {
        let (plan, Kind::Blob { blob, .. }) = (self.plan_of(frame)?, &frame.kind) else { return invalid("no nmethod") };
        let mut tables = Tables::read(self, blob.address)?;
        tables.name_all()?;
        let info = Arc::new(tables.info.clone());
        let mut debug = DebugFile::record(&self.method_of(blob)?.name.java_name(), info, &mut tables);
        debug.declarations.frames.retain(|(pc, _), _| *pc == plan.site().pc);

        let rebuilt = self.rebuild(&plan, &frame.at);
        let (layout, heap) = self.heap_under(&rebuilt, limits);
        debug.heap = Some(layout);
        Ok(Capture { heap, ..Capture::new(self.buffer(&plan, frame)?, debug) })
    }

    /// Only what the Locations name is copied. The rest of the record is zero.
    fn buffer(&self, plan: &Plan, frame: &Frame<'a>) -> Result<Vec<u8>> {
        let locations = || plan.site().locations().filter(|location| location.ty.size() > 0);
        let Some(counts) = SaveCounts::covering(locations(), &self.registers) else {
            return invalid("the frame keeps a value where a deopt record cannot");
        };
        let header = Header { deopt_occurred: 1, next_index: 1, ..Header::new(counts, 1, 0, 0) };
        let request = ActionAndReason::new(Action::None, Reason::None);
        let words = [0, request.0 as u32, plan.site().pc.0 as u32, counts.word()].map(u32::to_le_bytes);
        let mut blank = words.as_flattened().to_vec();
        blank.resize(counts.span(), 0);
        let (record, mut filled) = (Record::parse(&blank, 0, &mut ()).or_else(invalid)?, blank.clone());
        for location in locations() {
            let access = Access::new(location, &self.registers);
            let unsaved = |why| invalid(format_args!("{} {why}", self.registers.place_name(location.place)));
            let mut bits = FrameState(self, &frame.at).read(access).map(|saved| saved.bits).or_else(unsaved)?;
            if location.ty == LocationType::Oop && bits == self.heap.format.narrow_base {
                bits = 0;
            }
            let (offset, size) = (record.offset_of(access).or_else(invalid)?, usize::from(access.size()));
            filled[offset..][..size].copy_from_slice(&bits.to_le_bytes()[..size]);
        }
        Ok([&header.to_bytes()[..], &filled].concat())
    }

    fn heap_under(&self, frames: &Frames, limits: Limits) -> (HeapLayout, Vec<u8>) {
        let watched = Watched { jvm: self, bytes: RefCell::default(), classes: RefCell::default() };
        let mut inspector = Inspector::new(&watched, Some(frames));
        inspector.limits = limits;
        let owners = frames.iter().flat_map(|frame| frame.monitors()).map(|monitor| monitor.owner);
        let slots = frames.iter().flat_map(|frame| frame.locals.iter().chain(frame.stack)).copied();
        let fields = frames.objects().flat_map(|object| object.fields()).map(|field| field.value);
        slots.chain(owners).chain(fields).for_each(|value| drop(inspector.show(value, None)));
        watched.into_heap()
    }

    /// The debug information of every nmethod in the code cache, or why it cannot be read.
    pub fn nmethods(&self) -> impl Iterator<Item = Result<Nmethod>> {
        // An nmethod whose class has been unloaded has lost its method.
        let is_alive = |blob: &Rc<Blob<'a>>| blob.is_java() && self.vm.get(blob.address, "nmethod::_method") != Ok(0);
        self.all_blobs().filter(is_alive).map(|blob| {
            let mut tables = Tables::read(self, blob.address)?;
            tables.name_all()?;
            Ok(Nmethod {
                name: self.method_of(&blob)?.name.to_string(),
                level: self.vm.get(blob.address, "nmethod::_comp_level")? as u8,
                entry_bci: self.vm.signed(blob.address, "nmethod::_entry_bci")? as i32,
                info: tables.info,
            })
        })
    }
}
