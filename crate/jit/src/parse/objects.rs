//! Fields, arrays, casts and allocation.

use bytecode::{BasicType, Kind, PoolIndex, descriptor};
use deopt::{Action, Reason};
use vm::ClassId;

use super::bytecodes::throws;
use super::{Activation, Step};
use crate::ir::fold::{self, Test};
use crate::ir::{Binary, Cond, Field, Node, Op, Place, Range, RefStamp, Stamp, Storage, Trap, Type, Value};

/// The most arrays that one `multianewarray` makes without a loop, so that they can be virtual.
const MAX_UNROLLED_ARRAYS: i64 = 8;

impl Activation<'_, '_, '_> {
    pub(super) fn require_initialized(&self, class: ClassId) -> Step {
        if self.ci.is_initialized(class) {
            return Ok(());
        }
        Err(Trap::unresolved(format!("the class {} is not initialised yet", self.ci.class(class))).into())
    }

    /// Loads from a place whose references are declared as `class`.
    fn load(&mut self, place: Place, address: &[Value], class: Option<ClassId>) -> Value {
        let (op, storage) = (Op::Load(place), place.storage());
        let is_element = matches!(place, Place::Element(_));
        let value =
            if is_element { self.add_escape(op, storage.ty(), address) } else { self.add(op, storage.ty(), address) };
        // The verifier does not check what is stored as an interface.
        self.graph()[value].stamp = match class.filter(|&class| !self.ci.class(class).is_interface()) {
            Some(class) if storage == Storage::Ref => {
                Stamp::Ref(RefStamp { class: Some(class), exact: self.ci.is_exact(class), non_null: false })
            }
            _ if storage.is_narrow() => Stamp::Integer(Range::of_storage(storage)),
            _ => Stamp::Unknown,
        };
        value
    }

    fn declared_class(&self, field: &vm::Field) -> Option<ClassId> {
        let name = descriptor::class_name(&field.descriptor).unwrap_or(&field.descriptor);
        self.ci.vm().loaded_class(name).filter(|_| field.ty.kind() == Kind::Ref)
    }

    pub(super) fn get_field(&mut self, index: PoolIndex) -> Step<Value> {
        let field = self.ci.field(self.ci.resolve_field(self.method.id, index, false)?);
        let object = self.pop(Kind::Ref);
        self.guard_non_null(object)?;
        if let Op::Object(constant) = self.graph()[object].op
            && let Some(value) = self.ci.field_constant(constant, field.id)
        {
            return Ok(self.constant(value));
        }
        Ok(self.load(Place::Field(Field::of(&field)), &[object], self.declared_class(&field)))
    }

    pub(super) fn put_field(&mut self, index: PoolIndex) -> Step {
        let field = self.ci.field(self.ci.resolve_field(self.method.id, index, false)?);
        let (value, object) = (self.pop(field.ty.kind()), self.pop(Kind::Ref));
        self.guard_non_null(object)?;
        self.store(Place::Field(Field::of(&field)), &[object, value]);
        Ok(())
    }

    pub(super) fn get_static(&mut self, index: PoolIndex) -> Step<Value> {
        let field = self.ci.field(self.ci.resolve_field(self.method.id, index, true)?);
        self.require_initialized(field.class)?;
        Ok(match self.ci.static_constant(field.id) {
            Some(value) => self.constant(value),
            None => self.load(Place::Static(Field::of(&field)), &[], self.declared_class(&field)),
        })
    }

    pub(super) fn put_static(&mut self, index: PoolIndex) -> Step {
        let field = self.ci.field(self.ci.resolve_field(self.method.id, index, true)?);
        self.require_initialized(field.class)?;
        let value = self.pop(field.ty.kind());
        self.store(Place::Static(Field::of(&field)), &[value]);
        Ok(())
    }

    fn store(&mut self, place: Place, args: &[Value]) {
        if place.storage() == Storage::Ref || matches!(place, Place::Element(_)) {
            self.add_escape(Op::Store(place), Type::Void, args);
        } else {
            self.add(Op::Store(place), Type::Void, args);
        }
    }

    pub(super) fn length(&mut self, array: Value) -> Step<Value> {
        self.guard_non_null(array)?;
        Ok(self.add(Op::Length, Type::Int, &[array]))
    }

    /// Pops an index and an array, and checks them.
    fn element(&mut self) -> Step<[Value; 2]> {
        let (index, array) = (self.pop(Kind::Int), self.pop(Kind::Ref));
        let length = self.length(array)?;
        let trap = Trap::throws(Reason::BoundsCheckException, "an index is outside its array");
        self.guard(Test::new(index, Cond::BELOW, length), trap)?;
        Ok([array, index])
    }

    pub(super) fn load_element(&mut self, element: BasicType) -> Step<Value> {
        let address = self.element()?;
        let class = self.graph().ref_stamp(address[0]).class.and_then(|array| self.ci.class(array).component());
        Ok(self.load(Place::Element(Storage::of(element)), &address, class))
    }

    pub(super) fn store_element(&mut self, element: BasicType) -> Step {
        let value = self.pop(element.kind());
        let [array, index] = self.element()?;
        if element.kind() == Kind::Ref {
            let fits = match self.stamp(array).exact_class().and_then(|array| self.ci.class(array).component()) {
                Some(component) => self.instance_of(value, component, true),
                None => self.add_escape(Op::CanStore, Type::Int, &[array, value]),
            };
            let test = self.against_zero(fits, Cond::NE);
            self.guard(
                test,
                Trap::throws(Reason::ArrayStoreException, "the array cannot hold an object of this class"),
            )?;
        }
        self.store(Place::Element(Storage::of(element)), &[array, index, value]);
        Ok(())
    }

    pub(super) fn instance_of(&mut self, object: Value, class: ClassId, if_null: bool) -> Value {
        match fold::instance_of(self.ci, self.stamp(object), class, if_null) {
            Some(holds) => self.graph().int(holds.into()),
            None => self.add(Op::InstanceOf { class, if_null }, Type::Int, &[object]),
        }
    }

    pub(super) fn check_cast(&mut self, class: ClassId) -> Step<Value> {
        let object = self.pop(Kind::Ref);
        let fits = self.instance_of(object, class, true);
        let test = self.against_zero(fits, Cond::NE);
        self.guard(test, Trap::throws(Reason::ClassCastException, "an object is not of the class that it is cast to"))?;
        Ok(object)
    }

    pub(super) fn allocate(&mut self, op: Op, args: &[Value]) -> Value {
        self.parser.has_allocated = true;
        let state = self.state();
        self.place(Node::allocation(op, args, state))
    }

    pub(super) fn new_instance(&mut self, class: ClassId) -> Step<Value> {
        let is_throwable = self.ci.is_subtype(class, self.ci.find_class("java/lang/Throwable")?);
        if is_throwable || !self.ci.class(class).is_concrete() {
            return Err(
                Trap { why: "the code makes an exception, which needs a stack trace".into(), ..throws() }.into()
            );
        }
        self.require_initialized(class)?;
        Ok(self.allocate(Op::New(class), &[]))
    }

    /// Pops the lengths of `dimensions` levels of the array class `class`, and makes them all.
    pub(super) fn new_arrays(&mut self, class: ClassId, dimensions: u8) -> Step<Value> {
        let lengths = self.path.stack.split_off(self.path.stack.len() - usize::from(dimensions));
        self.checked_arrays(class, &lengths)
    }

    pub(super) fn checked_arrays(&mut self, class: ClassId, lengths: &[Value]) -> Step<Value> {
        for &length in lengths {
            let test = self.against_zero(length, Cond::GE);
            self.guard(test, Trap::new(Reason::RuntimeConstraint, Action::None, "an array's length is negative"))?;
        }
        Ok(self.new_array(class, lengths, MAX_UNROLLED_ARRAYS))
    }

    fn new_array(&mut self, class: ClassId, lengths: &[Value], may_unroll: i64) -> Value {
        let described = self.ci.class(class);
        let storage = described.element().map_or(Storage::Ref, Storage::of);
        let array = self.allocate(Op::NewArray(class, storage), &lengths[..1]);
        let Some(component) = described.component().filter(|_| lengths.len() > 1) else { return array };
        let fill = |this: &mut Self, array, index, may_unroll| {
            let row = this.new_array(component, &lengths[1..], may_unroll);
            this.store(Place::Element(Storage::Ref), &[array, index, row]);
        };
        if let Some(count) = self.graph().as_constant(lengths[0]).filter(|&count| count <= may_unroll) {
            for index in 0..count {
                let index = self.graph().int(index as i32);
                fill(self, array, index, 0);
            }
            return array;
        }

        // Nothing has been published, so a deopt anywhere in the loop may start the whole bytecode again.
        let (position, state) = (self.position(), self.state());
        let graph = self.graph();
        let (header, zero, one) = (graph.new_block(), graph.int(0), graph.int(1));
        let [outer, index] = [Type::Ref, Type::Int].map(|ty| graph.add_param(header, ty, position));
        (graph[header].state, graph[outer].stamp) = (Some(state), graph[array].stamp);
        self.jump(self.path.block, header, &[array, zero], self.bci);
        self.path.block = header;
        let done = self.split(Test::new(index, Cond::LT, lengths[0]));
        fill(self, outer, index, 0);
        let next = self.binary(Binary::Add, index, one);
        self.jump(self.path.block, header, &[outer, next], self.bci);
        self.path = done;
        outer
    }
}
