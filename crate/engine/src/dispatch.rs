//! One run of a kernel over a grid, and the memory that it is given.
//!
//! ```text
//! DEVICE_AREA  the deopt buffer: its header, then one slot for each work-item, so that it cannot overflow
//!              the index list, if the grid has one: 4 bytes for each work-item
//!              the never-ran array: 1 byte for each work-item
//! ```

use std::rc::Rc;

use deopt::{Buffer, Header, layout::header};
use device::{Memory, Progress, Watchdog};
use vm::Vm;
use vm::layout::{BASE, DEVICE_AREA, DEVICE_AREA_SIZE, SAFEPOINT_FLAG};

use crate::{Code, Compilation, Entry, Grid, RunError};

/// How many atomic or volatile accesses a wavefront may make before it is asked to stop at a safepoint.
const PATIENCE: u32 = 20_000;
/// The bytes that a work-item takes beside its slot.
const ITEM_BYTES: u64 = 5;

/// A dispatch that is running, or whose records wait to be resumed.
#[derive(Clone, Debug)]
pub struct Dispatch {
    pub compilation: Rc<Compilation>,
    pub grid: Grid,
}

/// A record that waits to be resumed.
#[derive(Copy, Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pending {
    /// The grid id.
    pub id: u32,
    /// Where the record starts in the buffer.
    pub offset: usize,
    /// An index into [`jit::Compiled::sites`].
    pub site: usize,
}

impl Dispatch {
    /// The address of the deopt buffer.
    pub const BUFFER: u64 = DEVICE_AREA;

    /// The largest grid whose buffer fits the device area.
    pub fn largest_grid(compilation: &Compilation) -> u32 {
        let most =
            (DEVICE_AREA_SIZE - header::SIZE as u64) / (compilation.compiled.save_counts.span() as u64 + ITEM_BYTES);
        // Whole wavefronts, where there is room for one.
        let whole = most - most % u64::from(device::WAVEFRONT_SIZE);
        (if whole == 0 { most } else { whole }) as u32
    }

    /// Prepares the memory and the device for the launch that `vm` waits at. Objects may move.
    pub fn begin(
        vm: &mut Vm,
        code: &mut Code,
        grid: Grid,
        force_word: u64,
        allocation_area: u64,
    ) -> Result<Self, RunError> {
        let dispatch = Dispatch { compilation: code.compilation.clone(), grid };
        let (compiled, size) = (&dispatch.compilation.compiled, dispatch.grid.size());
        vm.open_allocation_area(if compiled.allocates { allocation_area } else { 0 });

        let (list, never_ran) = (dispatch.list_offset(), dispatch.never_ran_offset());
        let area = vm.device_area(never_ran as u64 + u64::from(size)).expect("the grid is no larger than the largest");
        let header = Header::new(compiled.save_counts, size, SAFEPOINT_FLAG, Self::BUFFER + never_ran as u64);
        area[..header::SIZE].copy_from_slice(&header.to_bytes());
        area[never_ran..].fill(0);
        let (base, index_list) = match &dispatch.grid {
            Grid::Consecutive(range) => (range.start, 0),
            Grid::Listed(workitems) => {
                let words = area[list..never_ran].as_chunks_mut().0;
                words.iter_mut().zip(workitems).for_each(|(word, workitem)| *word = workitem.to_le_bytes());
                (0, Self::BUFFER + list as u64)
            }
        };

        let root = compiled.tree[jit::ScopeId::ROOT].method;
        let captured: Vec<_> = Entry::captured_for(vm, root)?.iter().map(|value| value.bits()).collect();
        let launch = jit::Launch { captured: &captured, base, index_list, force_word, deopt_info: Self::BUFFER };
        let watchdog = compiled.polls.then_some(Watchdog { flag: SAFEPOINT_FLAG, patience: PATIENCE });
        code.loaded.begin(&device::Dispatch { kernargs: &launch.kernargs(), grid: size, watchdog });
        Ok(dispatch)
    }

    /// Lets the device run for about `fuel` units, and takes what it used from `fuel`.
    pub fn run(
        vm: &mut Vm,
        code: &mut Code,
        fuel: &mut u64,
        observer: Option<&mut dyn device::Observer>,
    ) -> Result<Progress, RunError> {
        Ok(code.loaded.run(Memory { base: BASE, bytes: vm.memory_mut() }, fuel, observer)?)
    }

    /// Takes the memory back from the device. Says whether any work-item deoptimized or never ran.
    pub fn end(&self, vm: &mut Vm) -> bool {
        vm.close_allocation_area();
        let flag = &mut vm.memory_mut()[(SAFEPOINT_FLAG - BASE) as usize..][..4];
        let stopped = flag != [0; 4];
        flag.fill(0);
        stopped || self.has_records(vm)
    }

    /// Whether any work-item has deoptimized.
    pub fn has_records(&self, vm: &Vm) -> bool {
        area(vm)[header::DEOPT_OCCURRED..][..4] != [0; 4]
    }

    /// The records, in work-item order. Their references become roots of `vm`, until it is given others.
    pub fn pending_records(&self, vm: &mut Vm, code: &mut Code) -> Result<Vec<Pending>, RunError> {
        let buffer = Buffer::parse(self.buffer(vm))?;
        buffer.header.overflow().map_or(Ok(()), Err)?;
        let (mut records, mut roots) = (Vec::new(), Vec::new());
        for record in buffer.records() {
            let record = record?;
            let site = self.compilation.compiled.sites.binary_search_by_key(&record.pc, |site| site.pc).ok();
            let id = u32::try_from(record.workitem).ok().filter(|&id| id < self.grid.size());
            let (site, id) = site.zip(id).ok_or(RunError::StrangeRecord { offset: record.offset })?;
            code.rebuilder.add_references(vm, &record, |offset| roots.push(Self::BUFFER + offset as u64))?;
            records.push(Pending { id, offset: record.offset, site });
        }
        records.sort_unstable();
        vm.set_external_roots(roots);
        Ok(records)
    }

    /// The buffer's header and its claimed slots, as they are now.
    pub fn buffer<'vm>(&self, vm: &'vm Vm) -> &'vm [u8] {
        let all = self.whole_buffer(vm);
        &all[..Header::parse(all).map_or(all.len(), |header| header.used_size().min(all.len()))]
    }

    /// The buffer with all of its slots.
    pub fn whole_buffer<'vm>(&self, vm: &'vm Vm) -> &'vm [u8] {
        &area(vm)[..self.list_offset()]
    }

    /// For each grid id, 1 if the work-item returned from the prologue with nothing done.
    pub fn never_ran<'vm>(&self, vm: &'vm Vm) -> &'vm [u8] {
        &area(vm)[self.never_ran_offset()..][..self.grid.size() as usize]
    }

    /// The bytes of one record, as they are now.
    pub fn record<'vm>(&self, vm: &'vm Vm, offset: usize) -> &'vm [u8] {
        &area(vm)[offset..][..self.compilation.compiled.save_counts.span()]
    }

    fn list_offset(&self) -> usize {
        self.compilation.compiled.save_counts.buffer_size(self.grid.size())
    }

    fn never_ran_offset(&self) -> usize {
        self.list_offset() + if let Grid::Listed(list) = &self.grid { 4 * list.len() } else { 0 }
    }
}

fn area(vm: &Vm) -> &[u8] {
    &vm.memory()[(DEVICE_AREA - BASE) as usize..]
}
