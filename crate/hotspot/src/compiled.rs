//! A compiled frame as input for the rebuild: its nmethod's tables, its saved state, its classes and its heap.

use std::rc::Rc;
use std::sync::Arc;

use debuginfo::{DebugInfo, MethodName, ObjectBody, Oop, OopIndex, Pc, Place, ScopeValue, Site};
use deopt::{
    Access, BasicType, ClassShape, ClassToken, Classes, FrameType, Frames, Heap, Plan, Saved, SavedState, ScopeKey,
    SymbolicHeap, Unsaved, Value,
};

use crate::Jvm;
use crate::code_cache::Blob;
use crate::error::{Result, invalid};
use crate::memory::Address;
use crate::walk::Cursor;

/// An object whose class cannot be read gets the default token instead.
const KNOWN_CLASS: ClassToken = ClassToken(1);

/// An nmethod's tables. Its metadata holds all sorts of things, so an entry is named only once a scope has used it.
pub(crate) struct Tables<'j, 'a> {
    jvm: &'j Jvm<'a>,
    pub info: DebugInfo,
    metadata: Vec<u64>,
    oops: Vec<u64>,
}

impl<'j, 'a> Tables<'j, 'a> {
    pub fn read(jvm: &'j Jvm<'a>, nmethod: u64) -> Result<Self> {
        let sections = jvm.sections(nmethod)?;
        let bytes = |range: std::ops::Range<u64>| jvm.core.table(range.start, range.end);
        let words = |range: std::ops::Range<u64>| -> Result<Vec<u64>> {
            // An index is small in any real nmethod, and an entry here costs far more than its 8 bytes.
            let kept = range.start..range.end.min(range.start.element(1 << 16, 8));
            Ok(bytes(kept)?.as_chunks().0.iter().copied().map(u64::from_le_bytes).collect())
        };
        let (metadata, oops) = (words(sections.metadata)?, words(sections.oops)?);
        let info = DebugInfo {
            dialect: jvm.dialect,
            registers: Arc::clone(&jvm.registers),
            scopes_pcs: bytes(sections.scopes_pcs)?,
            scopes_data: bytes(sections.scopes_data)?,
            metadata: vec![MethodName::default(); metadata.len()],
            oops: oops.iter().copied().map(Oop::Address).collect(),
        };
        Ok(Tables { jvm, info, metadata, oops })
    }

    /// Names the methods of the site's scopes, and the classes of its objects.
    pub fn name_what_is_in(&mut self, site: &Site) -> Result<()> {
        for index in site.scopes.iter().map(|scope| scope.method.0 as usize - 1) {
            if self.info.metadata[index].name.is_empty() {
                self.info.metadata[index] = self.jvm.method(self.metadata[index])?.name.clone();
            }
        }
        for object in &site.objects {
            if let ObjectBody::Fields { klass: ScopeValue::Oop(index @ OopIndex(1..)), .. } = object.body
                && let Ok(class) = self.mirrored(index)
            {
                self.info.oops[index.0 as usize - 1] = Oop::Mirror(class.name.clone());
            }
        }
        Ok(())
    }

    /// Names all that any site uses.
    pub fn name_all(&mut self) -> Result<()> {
        let mut site = Site::default();
        let descs: Vec<_> = self.info.pc_descs()?.collect();
        for desc in descs {
            self.info.decode_into(desc, &mut site, &mut ())?;
            self.name_what_is_in(&site)?;
        }
        Ok(())
    }

    fn mirrored(&self, index: OopIndex) -> Result<Rc<capture::HeapClass>> {
        let mirror = self.oops.get((index.0 as usize).wrapping_sub(1));
        mirror.and_then(|&it| self.jvm.mirrored_klass(it)).map_or_else(|| invalid("no class"), |it| self.jvm.class(it))
    }
}

impl Classes for Tables<'_, '_> {
    fn frame_type(&mut self, scope: ScopeKey<'_>) -> std::result::Result<Option<FrameType>, String> {
        let method = self.jvm.method(self.metadata[scope.index.0 as usize - 1]);
        let known = method.and_then(|method| self.jvm.frame_type(&method, scope.bci)).map_err(|it| it.to_string())?;
        // HotSpot's compilers also drop what only a path that they have pruned would read.
        let mut frame = FrameType::clone(&known);
        frame.locals.iter_mut().for_each(|local| local.needed = false);
        Ok(Some(frame))
    }

    fn class_shape(&mut self, oop: OopIndex, _: &str) -> std::result::Result<Option<ClassShape>, String> {
        let mut fields = self.mirrored(oop).map_err(|error| error.to_string())?.fields.clone();
        // Debug information has the fields by offset in 17 and 21, and as they are declared in 25.
        if self.jvm.jdk() < 25 {
            fields.sort_by_key(|field| field.offset);
        }
        Ok(Some(ClassShape { token: KNOWN_CLASS, size: 0, element_size: 0, fields }))
    }
}

/// The registers and stack words of one frame.
pub(crate) struct FrameState<'j, 'a>(pub &'j Jvm<'a>, pub &'j Cursor);

impl SavedState for FrameState<'_, '_> {
    fn read(&self, access: Access) -> std::result::Result<Saved, Unsaved> {
        let FrameState(jvm, cursor) = self;
        match access.location.place {
            Place::Stack(offset) => {
                let at = cursor.unextended_sp.plus(offset.into());
                Ok(Saved { bits: jvm.core.number(at, access.size().into()).map_err(|_| Unsaved::Unreadable(at))?, at })
            }
            Place::Register(wanted) => {
                let (_, saved) = cursor.registers.iter().rfind(|(it, _)| *it == wanted).ok_or(Unsaved::NotPreserved)?;
                Ok(Saved { bits: if access.size() == 4 { saved.bits & 0xffff_ffff } else { saved.bits }, ..*saved })
            }
        }
    }
}

/// The JVM's heap, which cannot change: scalar-replaced objects get made-up addresses.
struct DumpedHeap<'j, 'a>(&'j Jvm<'a>, SymbolicHeap);

impl Heap for DumpedHeap<'_, '_> {
    fn decompress(&self, narrow: u32) -> u64 {
        self.0.heap.format.decompress(narrow)
    }

    /// Compiled code may decompress null without testing for it, which gives the base.
    fn check_reference(&mut self, address: u64, _: Option<ClassToken>) -> std::result::Result<u64, String> {
        Ok(if address == self.0.heap.format.narrow_base { 0 } else { address })
    }

    fn constant(&mut self, index: OopIndex, oop: &Oop) -> std::result::Result<u64, String> {
        self.1.constant(index, oop)
    }

    fn allocate(&mut self, class: ClassToken, length: Option<u32>) -> std::result::Result<u64, String> {
        if class == KNOWN_CLASS {
            self.1.allocate(class, length)
        } else {
            Err("its fields have no known types".to_owned())
        }
    }

    fn store(&mut self, _: u64, _: u32, _: BasicType, _: Value) {}
}

impl<'a> Jvm<'a> {
    /// The plan for exactly `pc` of an nmethod, and the `Method*` of each scope, innermost first.
    pub(crate) fn plan(&self, nmethod: &Blob<'a>, pc: u64) -> Result<(Arc<Plan>, Rc<[u64]>)> {
        self.plans.get(pc, || {
            let mut tables = Tables::read(self, nmethod.address)?;
            let offset = Pc(pc.minus(nmethod.code_begin) as i32);
            let site = match tables.info.site_at(offset, &mut ()) {
                Err(debuginfo::DecodeError::UnknownPc(_)) => return invalid(format_args!("pc {offset} has no PcDesc")),
                site => site?,
            };
            tables.name_what_is_in(&site)?;
            let methods = site.scopes.iter().map(|scope| tables.metadata[scope.method.0 as usize - 1]).collect();
            Ok((Arc::new(Plan::new(Arc::new(tables.info.clone()), site, &mut tables)), methods))
        })
    }

    /// The first PcDesc after `pc`, as its innermost method and line: a hint of where the code was, and no more.
    pub(crate) fn next_site(&self, nmethod: &Blob<'a>, pc: u64) -> Option<(MethodName, Option<u32>)> {
        let offset = Pc(pc.minus(nmethod.code_begin) as i32);
        let next = Tables::read(self, nmethod.address).ok()?.info.pc_descs().ok()?.find(|desc| desc.pc >= offset)?;
        let (plan, methods) = self.plan(nmethod, nmethod.code_begin.plus(next.pc.0 as u64)).ok()?;
        let method = self.method(*methods.first()?).ok()?;
        Some((method.name.clone(), self.frame_type(&method, plan.site().scopes[0].bci).ok()?.line))
    }

    /// The frames that a deopt would make of the compiled frame `at`. What cannot be read is among their problems.
    pub(crate) fn rebuild(&self, plan: &Arc<Plan>, at: &Cursor) -> Frames {
        let mut frames = Frames::default();
        let _ =
            plan.rebuild(&FrameState(self, at), &mut DumpedHeap(self, SymbolicHeap::default()), &mut frames, &mut ());
        frames
    }
}
