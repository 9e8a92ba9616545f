//! Everything outside the heap that refers into it.

use rustc_hash::FxHashMap;

use crate::layout::{CLASS_MIRROR_OFFSET, CONSTANTS, STATICS};
use crate::{ClassId, ConstantId, Error, Handle, Oop, Result, Vm};

#[derive(Clone, Default)]
pub(crate) struct Roots {
    handles: Vec<Oop>,
    free_handles: Vec<Handle>,
    /// The interned strings, by their text.
    pub interned: FxHashMap<Vec<u16>, Handle>,
    /// The addresses of the static fields that hold references.
    pub statics: Vec<u64>,
    /// The addresses of full references that belong to the engine. Sorted, and each once.
    external: Vec<u64>,
    /// The constant table by address. Empty until it is needed after a collection.
    constants: FxHashMap<Oop, ConstantId>,
}

impl Vm {
    /// Keeps `object` alive until the handle is released.
    pub fn new_handle(&mut self, object: Oop) -> Handle {
        let roots = &mut self.roots;
        let handle = roots.free_handles.pop().unwrap_or_else(|| {
            roots.handles.push(Oop::NULL);
            Handle(roots.handles.len() as u32 - 1)
        });
        roots.handles[handle.index()] = object;
        handle
    }

    /// Where the handle's object is now.
    pub fn handle(&self, handle: Handle) -> Oop {
        self.roots.handles[handle.index()]
    }

    /// Gives up a handle, and says where its object is now.
    pub fn release(&mut self, handle: Handle) -> Oop {
        self.roots.free_handles.push(handle);
        std::mem::take(&mut self.roots.handles[handle.index()])
    }

    /// Names the places in the arena that hold full references of the engine's, in place of those named before.
    ///
    /// The collector rewrites them. One that holds no object's address is left alone.
    pub fn set_external_roots(&mut self, mut addresses: Vec<u64>) {
        addresses.sort_unstable();
        addresses.dedup();
        self.roots.external = addresses;
    }

    /// The slot of the constant table that holds `object`, which stays alive from now on.
    pub fn constant_for(&mut self, object: Oop) -> Result<ConstantId> {
        let count = (self.arena.extent.constants.used / 8) as u32;
        if self.roots.constants.is_empty() {
            self.roots.constants = (0..count).map(ConstantId).map(|id| (self.constant(id), id)).collect();
        }
        if let Some(&known) = self.roots.constants.get(&object) {
            return Ok(known);
        }
        let full = Error::Limit { what: "string and object constants", limit: count.into() };
        let address = self.arena.extent.constants.take(8).ok_or(full)?;
        self.arena.set(address, object.0);
        self.roots.constants.insert(object, ConstantId(count));
        Ok(ConstantId(count))
    }

    /// Where an object constant is now.
    pub fn constant(&self, constant: ConstantId) -> Oop {
        Oop(self.arena.get(constant.address()))
    }

    /// Replaces each root that is not null by what `update` makes of it.
    pub(super) fn update_roots(&mut self, update: &mut dyn FnMut(Oop) -> Oop) {
        let mut update = |object: Oop| if object.is_null() { object } else { update(object) };
        let (arena, roots) = (&mut self.arena, &mut self.roots);
        roots.constants.clear();
        for handle in &mut roots.handles {
            *handle = update(*handle);
        }
        let mirrors = (0..self.classes.len() as u32).map(|class| ClassId(class).address() + CLASS_MIRROR_OFFSET);
        debug_assert!(roots.statics.iter().all(|address| (STATICS..CONSTANTS).contains(address)));
        for address in mirrors.chain(roots.statics.iter().copied()) {
            arena.set(address, update(arena.reference(address)).narrow());
        }
        let constants = (CONSTANTS..CONSTANTS + arena.extent.constants.used).step_by(8);
        for address in constants.chain(roots.external.iter().copied()) {
            arena.set(address, update(Oop(arena.get(address))).0);
        }
        for thread in &mut self.threads {
            thread.update_references(&self.methods, &mut update);
        }
    }
}
