//! Finds the blob that holds a pc, and an nmethod's tables.

use std::ops::Range;
use std::rc::Rc;

use debuginfo::Register;
use debuginfo::stream::read_uint;

use crate::Jvm;
use crate::error::{Result, invalid};
use crate::memory::Address;
use crate::structs::Structs;

/// In a segment map: no block is here. Any other byte says how many segments to go back towards the block's start.
const FREE_SEGMENT: u64 = 0xff;

/// One of the code cache's heaps.
pub(crate) struct CodeHeap {
    pub addresses: Range<u64>,
    segment_map: u64,
    segment_shift: u32,
}

impl CodeHeap {
    pub fn all(vm: &Structs<'_>) -> Result<Vec<CodeHeap>> {
        let list = vm.global("CodeCache::_heaps")?;
        let heaps = vm.get(list, "GrowableArray<int>::_data")?;
        let read = |index| {
            let heap = vm.core.word(heaps.element(index, 8))?;
            let memory = vm.address(heap, "CodeHeap::_memory")?;
            Ok(CodeHeap {
                addresses: vm.get(memory, "VirtualSpace::_low")?..vm.get(memory, "VirtualSpace::_high")?,
                segment_map: vm.get(vm.address(heap, "CodeHeap::_segmap")?, "VirtualSpace::_low")?,
                segment_shift: vm.get(heap, "CodeHeap::_log2_segment_size")?.min(20) as u32,
            })
        };
        (0..vm.get(list, "GrowableArrayBase::_len")?.min(16)).map(read).collect()
    }
}

/// A piece of generated code.
#[derive(Debug)]
pub(crate) struct Blob<'a> {
    pub address: u64,
    /// `nmethod`, `native nmethod`, or a stub's name.
    pub name: &'a str,
    pub code_begin: u64,
    /// In bytes, with the return address; 0 if the code has no frame of a fixed size.
    pub frame_size: u64,
}

impl Blob<'_> {
    pub fn is_java(&self) -> bool {
        self.name == "nmethod"
    }

    /// The stub through which foreign code calls Java: an entry frame of another shape.
    pub fn is_upcall(&self) -> bool {
        self.name.to_ascii_lowercase().starts_with("upcall")
    }

    /// The wrapper through which compiled code calls a native method.
    pub fn is_native_wrapper(&self) -> bool {
        self.name == "native nmethod"
    }
}

/// Where an nmethod's four tables are.
pub(crate) struct Sections {
    pub scopes_pcs: Range<u64>,
    pub scopes_data: Range<u64>,
    pub oops: Range<u64>,
    pub metadata: Range<u64>,
}

impl<'a> Jvm<'a> {
    pub(crate) fn is_code(&self, pc: u64) -> bool {
        self.code_heaps.iter().any(|heap| heap.addresses.contains(&pc))
    }

    pub(crate) fn blob_at(&self, pc: u64) -> Result<Rc<Blob<'a>>> {
        let Some(heap) = self.code_heaps.iter().find(|heap| heap.addresses.contains(&pc)) else {
            return invalid(format_args!("pc {pc:#x} is not in the code cache"));
        };
        let mut segment = (pc - heap.addresses.start) >> heap.segment_shift;
        loop {
            match self.core.number(heap.segment_map.plus(segment), 1)? {
                0 => break,
                back if back != FREE_SEGMENT && back <= segment => segment -= back,
                _ => return invalid(format_args!("pc {pc:#x} is in a free part of the code cache")),
            }
        }
        self.blob_in(heap.addresses.start + (segment << heap.segment_shift))
    }

    fn blob_in(&self, block: u64) -> Result<Rc<Blob<'a>>> {
        let vm = &self.vm;
        self.blobs.get(block, || {
            if vm.get(block, "HeapBlock::Header::_used")? == 0 {
                return invalid(format_args!("the code at {block:#x} has been freed"));
            }
            let address = block.plus(vm.size_of("HeapBlock")?);
            let relative = |_| vm.get(address, "CodeBlob::_code_offset").map(|offset| address.plus(offset));
            Ok(Rc::new(Blob {
                address,
                name: self.core.text(vm.get(address, "CodeBlob::_name")?)?,
                code_begin: vm.get(address, "CodeBlob::_code_begin").or_else(relative)?,
                frame_size: 8 * vm.signed(address, "CodeBlob::_frame_size")?.clamp(0, i32::MAX.into()) as u64,
            }))
        })
    }

    /// Every blob that can be read, by rising address within each heap.
    pub(crate) fn all_blobs(&self) -> impl Iterator<Item = Rc<Blob<'a>>> {
        self.code_heaps.iter().flat_map(move |heap| {
            let next = move |&block: &u64| {
                let segments = self.vm.get(block, "HeapBlock::Header::_length").ok().filter(|&length| length > 0)?;
                block
                    .checked_add(segments.checked_mul(1 << heap.segment_shift)?)
                    .filter(|it| heap.addresses.contains(it))
            };
            std::iter::successors(Some(heap.addresses.start), next).filter_map(|block| self.blob_in(block).ok())
        })
    }

    pub(crate) fn sections(&self, nmethod: u64) -> Result<Sections> {
        let get = |name| self.vm.get(nmethod, name);
        let from = |base: u64, name| get(name).map(|offset| base.plus(offset));
        let Ok(immutable) = get("nmethod::_immutable_data") else {
            let (metadata, data) = (from(nmethod, "nmethod::_metadata_offset")?, get("nmethod::_scopes_data_begin")?);
            let pcs = from(nmethod, "nmethod::_scopes_pcs_offset")?;
            return Ok(Sections {
                oops: from(nmethod, "nmethod::_oops_offset")?..metadata,
                metadata: metadata..data,
                scopes_data: data..pcs,
                scopes_pcs: pcs..from(nmethod, "nmethod::_dependencies_offset")?,
            });
        };
        let (mutable, data) = (get("CodeBlob::_mutable_data")?, from(immutable, "nmethod::_scopes_data_offset")?);
        Ok(Sections {
            oops: from(nmethod, "CodeBlob::_data_offset")?..from(nmethod, "CodeBlob::_size")?,
            metadata: from(mutable, "CodeBlob::_relocation_size")?..from(mutable, "CodeBlob::_mutable_data_size")?,
            scopes_pcs: from(immutable, "nmethod::_scopes_pcs_offset")?..data,
            scopes_data: data..from(immutable, "nmethod::_immutable_data_size")?,
        })
    }

    /// Whether a return to `pc` deoptimizes the frame: HotSpot has replaced its return address.
    pub(crate) fn is_deopt_handler(&self, nmethod: u64, pc: u64) -> bool {
        let absolute = ["nmethod::_deopt_handler_begin", "nmethod::_deopt_mh_handler_begin"];
        let relative = ["nmethod::_deopt_handler_offset", "nmethod::_deopt_mh_handler_offset"];
        absolute.iter().any(|name| self.vm.get(nmethod, name) == Ok(pc))
            || relative.iter().any(|name| self.vm.get(nmethod, name) == Ok(pc.minus(nmethod)))
    }

    /// The caller's registers that a stub has saved at `pc`, with their offsets in its frame. They are in its oop map.
    pub(crate) fn saved_by_stub(&self, stub: &Blob<'_>, pc: u64) -> Result<Vec<(Register, u64)>> {
        const CALLEE_SAVED: u32 = 2;
        let vm = &self.vm;
        let set = vm.get(stub.address, "CodeBlob::_oop_maps")?;
        let count = if set == 0 { 0 } else { vm.get(set, "ImmutableOopMapSet::_count")?.min(u16::MAX.into()) };
        let (pairs, pair_size) = (set.plus(vm.size_of("ImmutableOopMapSet")?), vm.size_of("ImmutableOopMapPair")?);
        let is_at_pc = |pair: &u64| vm.get(*pair, "ImmutableOopMapPair::_pc_offset") == Ok(pc.minus(stub.code_begin));
        let Some(pair) = (0..count).map(|index| pairs.element(index, pair_size)).find(is_at_pc) else {
            return Ok(Vec::new());
        };
        let map = pairs.element(count, pair_size).plus(vm.get(pair, "ImmutableOopMapPair::_oopmap_offset")?);
        let first_stack_slot = (vm.constant("ConcreteRegisterImpl::number_of_registers")? + 7) & !7;
        let (stream, mut position) = (self.core.tail(map.plus(vm.size_of("ImmutableOopMap")?))?, 0);
        let mut saved = Vec::new();
        for _ in 0..vm.get(map, "ImmutableOopMap::_count")?.min(u16::MAX.into()) {
            let entry = read_uint(stream, &mut position, self.dialect)?;
            let register = if entry & 3 >= CALLEE_SAVED { read_uint(stream, &mut position, self.dialect)? } else { 0 };
            if let (CALLEE_SAVED, Some(slot)) = (entry & 3, u64::from(entry >> 2).checked_sub(first_stack_slot)) {
                saved.push((Register(register), 4 * slot));
            }
        }
        Ok(saved)
    }
}
