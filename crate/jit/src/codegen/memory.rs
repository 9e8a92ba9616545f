//! Access to the heap: fields, elements, type tests, atomics and allocation. The layout is [`vm::layout`]'s.

use hsail::{Address, AtomicOp, BinaryOp, Condition, Inst, Operand, Reg, Type};
use vm::ClassId;
use vm::layout::*;

use super::Emitter;
use super::assembler::{signed, unsigned};
use crate::ir::{Atomic, BoxCache, Field, Op, Place, Storage};

pub fn in_memory(storage: Storage) -> Type {
    match storage {
        Storage::Byte => Type::S8,
        Storage::Char => Type::U16,
        Storage::Short => Type::S16,
        Storage::Ref => Type::U32,
        _ => signed(storage.ty()),
    }
}

/// The type of an atomic access to a whole word.
fn word(storage: Storage) -> Type {
    if storage.size() == 8 { Type::U64 } else { Type::U32 }
}

fn at(base: impl Into<Operand>, offset: u64) -> Address {
    match base.into() {
        Operand::Imm(base) => Address::absolute(base.wrapping_add(offset)),
        base => Address { base: base.reg(), offset: offset as i64 },
    }
}

impl Emitter<'_, '_, '_> {
    fn decompress(&mut self, dst: Reg, narrow: Reg) {
        self.asm.cvt(Type::U64, Type::U32, dst, narrow);
        self.asm.binary(BinaryOp::Shl, Type::U64, dst, dst, NARROW_SHIFT);
    }

    /// Loads a compressed pointer and expands it.
    fn load_pointer(&mut self, dst: Reg, address: Address) {
        self.asm.load(Type::U32, self.asm.s[0], address);
        self.decompress(dst, self.asm.s[0]);
    }

    /// Argument `index` as memory keeps it, which may take the scratch register `narrow`.
    fn stored(&mut self, index: usize, storage: Storage, narrow: Reg) -> Operand {
        let (value, wide) = (self.arg(index), self.asm.d[1]);
        if storage != Storage::Ref || value.reg().is_none() {
            return value;
        }
        self.asm.binary(BinaryOp::Shr, Type::U64, wide, value, NARROW_SHIFT);
        self.asm.cvt(Type::U32, Type::U64, narrow, wide);
        narrow.into()
    }

    fn element(&mut self, array: Operand, index: Operand, storage: Storage) -> Address {
        if let Operand::Imm(index) = index {
            return at(array, ELEMENTS_OFFSET + u64::from(index as u32) * storage.size());
        }
        self.asm.scaled(self.asm.d[0], array, index, storage.size());
        at(self.asm.d[0], ELEMENTS_OFFSET)
    }

    fn address(&mut self, place: Place) -> Address {
        match place {
            Place::Static(field) => Address::absolute(field.offset),
            Place::Field(field) => at(self.arg(0), field.offset),
            Place::Element(storage) => self.element(self.arg(0), self.arg(1), storage),
        }
    }

    pub(super) fn load(&mut self, place: Place) {
        let (storage, address) = (place.storage(), self.address(place));
        self.read(storage, |this, dst| {
            if place.is_volatile() && !storage.is_narrow() {
                return this.asm.atomic(AtomicOp::Load, word(storage), Some(dst), address);
            }
            this.asm.load(in_memory(storage), dst, address);
            this.fence_if(place.is_volatile());
        });
    }

    /// Makes the current node's result from what `read` puts into a register.
    fn read(&mut self, storage: Storage, read: impl FnOnce(&mut Self, Reg)) {
        if storage == Storage::Ref {
            read(self, self.asm.s[0]);
            self.decompress(self.result(), self.asm.s[0]);
        } else {
            read(self, self.result());
        }
    }

    fn fence_if(&mut self, is_needed: bool) {
        if is_needed {
            self.asm.push(Inst::Fence);
        }
    }

    pub(super) fn store(&mut self, place: Place) {
        let storage = place.storage();
        let value = self.stored(self.graph[self.node].args.len() - 1, storage, self.asm.s[0]);
        let address = self.address(place);
        if place.is_volatile() && !storage.is_narrow() {
            return self.asm.atomic(AtomicOp::Store(value), word(storage), None, address);
        }
        self.fence_if(place.is_volatile());
        self.asm.store(in_memory(storage), value, address);
        self.fence_if(place.is_volatile());
    }

    pub(super) fn atomic(&mut self, op: Atomic, storage: Storage) {
        let address = match self.arg(1) {
            Operand::Imm(offset) => at(self.arg(0), offset),
            offset => {
                self.asm.binary(BinaryOp::Add, Type::U64, self.asm.d[0], self.arg(0), offset);
                at(self.asm.d[0], 0)
            }
        };
        let ty = word(storage);
        let mut value = |index: usize| self.stored(2 + index, storage, self.asm.s[1 + index]);
        let op = match op {
            Atomic::Get => AtomicOp::Load,
            Atomic::Add => AtomicOp::Add(value(0)),
            Atomic::Exchange => AtomicOp::Exchange(value(0)),
            Atomic::Set => {
                let op = AtomicOp::Store(value(0));
                return self.asm.atomic(op, ty, None, address);
            }
            Atomic::CompareAndSet => {
                let (expected, new, old) = (value(0), value(1), self.asm.scratch(ty)[3]);
                self.asm.atomic(AtomicOp::CompareAndSwap { expected, new }, ty, Some(old), address);
                self.asm.cmp(Condition::Eq, ty, old, expected);
                return self.asm.flag_to(self.result());
            }
        };
        self.read(storage, |this, dst| this.asm.atomic(op, ty, Some(dst), address));
    }

    /// Goes downwards if the target lies above the source, in case they overlap.
    pub(super) fn array_copy(&mut self, storage: Storage) {
        let [source, from, target, to, count] = [0, 1, 2, 3, 4].map(|index| self.arg(index));
        let (asm, size) = (&mut self.asm, storage.size());
        let ([reader, writer, step, _], [_, left, ..]) = (asm.d, asm.s);
        let (again, done) = (asm.label("copy"), asm.label("copied"));
        asm.branch_if(Condition::Eq, Type::S32, count, 0, done);
        asm.binary(BinaryOp::Sub, Type::S32, left, count, 1);
        asm.cmp(Condition::Gt, Type::S32, to, from);
        asm.cmov(step, size.wrapping_neg(), size);
        asm.cmov(left, left, 0);
        for (pointer, array, start) in [(reader, source, from), (writer, target, to)] {
            asm.binary(BinaryOp::Add, Type::S32, asm.s[0], start, left);
            asm.scaled(pointer, array, asm.s[0], size);
        }
        asm.mov(left, count);
        asm.bind(again);
        let ty = if storage.is_narrow() { in_memory(storage) } else { word(storage) };
        let element = asm.scratch(ty)[3];
        asm.load(ty, element, at(reader, ELEMENTS_OFFSET));
        asm.store(ty, element, at(writer, ELEMENTS_OFFSET));
        for pointer in [reader, writer] {
            asm.binary(BinaryOp::Add, Type::U64, pointer, pointer, step);
        }
        asm.binary(BinaryOp::Sub, Type::S32, left, left, 1);
        asm.branch_if(Condition::Ne, Type::S32, left, 0, again);
        asm.bind(done);
    }

    pub(super) fn load_from_header(&mut self, op: Op) {
        let (object, dst, entry) = (self.arg(0), self.result(), self.asm.d[0]);
        match op {
            Op::Length => self.asm.load(Type::S32, dst, at(object, LENGTH_OFFSET)),
            Op::ClassOf => self.asm.load(Type::U32, dst, at(object, KLASS_OFFSET)),
            _ => {
                self.load_pointer(entry, at(object, KLASS_OFFSET));
                self.load_pointer(dst, at(entry, CLASS_MIRROR_OFFSET));
            }
        }
    }

    /// Gives `if_null` if argument `index` is null, and otherwise what `test` writes. Its other arguments are dead.
    fn unless_null(&mut self, index: usize, if_null: bool, test: impl FnOnce(&mut Self, Reg)) {
        let dst = self.result();
        if self.graph.ref_stamp(self.graph[self.node].args[index]).non_null {
            return test(self, dst);
        }
        let done = self.asm.label("tested");
        self.asm.mov(dst, i32::from(if_null));
        self.asm.branch_if(Condition::Eq, Type::U64, self.arg(index), 0, done);
        test(self, dst);
        self.asm.bind(done);
    }

    pub(super) fn instance_of(&mut self, class: ClassId, if_null: bool) {
        self.unless_null(0, if_null, |this, dst| {
            let (klass, entry, index) = (at(this.arg(0), KLASS_OFFSET), this.asm.d[0], class.index() as u64);
            if this.unit.ci.is_exact(class) {
                this.asm.load(Type::U32, dst, klass);
                this.asm.cmp(Condition::Eq, Type::U32, dst, class.narrow_klass());
                return this.asm.flag_to(dst);
            }
            this.load_pointer(entry, klass);
            this.supertype_bit(dst, at(entry, CLASS_SUPERTYPES_OFFSET + index / 32 * 4), (index % 32).into());
        });
    }

    fn supertype_bit(&mut self, dst: Reg, word: Address, bit: Operand) {
        self.asm.load(Type::U32, dst, word);
        self.asm.binary(BinaryOp::Shr, Type::U32, dst, dst, bit);
        self.asm.binary(BinaryOp::And, Type::U32, dst, dst, 1);
    }

    pub(super) fn can_store(&mut self) {
        self.unless_null(1, true, |this, dst| {
            let ([word, entry, ..], [_, component, ..]) = (this.asm.d, this.asm.s);
            this.load_pointer(entry, at(this.arg(0), KLASS_OFFSET));
            this.asm.load(Type::U32, component, at(entry, CLASS_COMPONENT_OFFSET));
            this.load_pointer(entry, at(this.arg(1), KLASS_OFFSET));
            this.asm.binary(BinaryOp::Shr, Type::U32, dst, component, 5);
            this.asm.scaled(word, entry, dst, 4);
            this.supertype_bit(dst, at(word, CLASS_SUPERTYPES_OFFSET), component.into());
        });
    }

    /// Takes `size` bytes from the allocation area and writes a header. The object is left in a scratch register,
    /// because the result's may hold a value of the frame state until the allocation has succeeded.
    fn allocate(&mut self, class: ClassId, size: Operand) -> Reg {
        let [_, object, top, end] = self.asm.d;
        self.asm.atomic(AtomicOp::Add(size), Type::U64, Some(object), Address::absolute(ALLOCATION_TOP));
        self.asm.binary(BinaryOp::Add, Type::U64, top, object, size);
        self.asm.load(Type::U64, end, Address::absolute(ALLOCATION_END));
        self.asm.cmp(Condition::Gt, Type::U64, top, end);
        self.leave_if_area_is_full();
        self.asm.store(Type::U64, INITIAL_MARK, at(object, MARK_OFFSET));
        self.asm.store(Type::U32, class.narrow_klass(), at(object, KLASS_OFFSET));
        object
    }

    fn allocate_instance(&mut self, class: ClassId) -> Reg {
        self.allocate(class, self.unit.ci.class(class).size(0).into())
    }

    pub(super) fn new_instance(&mut self, class: ClassId) {
        self.force_allocation();
        let object = self.allocate_instance(class);
        self.asm.mov(self.result(), object);
    }

    pub(super) fn new_array(&mut self, class: ClassId, storage: Storage) {
        self.force_allocation();
        let (length, bytes) = (self.arg(0), self.asm.d[0]);
        let size = if let Operand::Imm(length) = length {
            array_size(storage.size(), length as u32).into()
        } else {
            self.asm.scaled(bytes, ELEMENTS_OFFSET + OBJECT_ALIGNMENT - 1, length, storage.size());
            self.asm.binary(BinaryOp::And, Type::U64, bytes, bytes, OBJECT_ALIGNMENT.wrapping_neg());
            bytes.into()
        };
        let array = self.allocate(class, size);
        self.asm.store(Type::S32, length, at(array, LENGTH_OFFSET));
        self.asm.mov(self.result(), array);
    }

    pub(super) fn new_box(&mut self, class: ClassId, field: Field, cache: BoxCache) {
        self.force_allocation();
        let (value, dst, java) = (self.arg(0), self.result(), field.storage.ty());
        let (offset, [_, array, ..]) = (self.asm.scratch(signed(java))[2], self.asm.d);
        let (fresh, done) = (self.asm.label("fresh"), self.asm.label("boxed"));
        self.asm.binary(BinaryOp::Sub, signed(java), offset, value, i64::from(cache.lowest));
        self.asm.branch_if(Condition::Ge, unsigned(java), offset, u32::from(cache.count), fresh);
        let index = self.asm.s[2];
        if java.is_wide() {
            self.asm.cvt(Type::U32, Type::U64, index, offset);
        }
        self.asm.load(Type::U64, array, Address::absolute(cache.array.address()));
        let shared = self.element(array.into(), index.into(), Storage::Ref);
        self.load_pointer(dst, shared);
        self.asm.br(done);

        self.asm.bind(fresh);
        let object = self.allocate_instance(class);
        self.asm.store(in_memory(field.storage), value, at(object, field.offset));
        self.asm.mov(dst, object);
        self.asm.bind(done);
    }
}
