//! The operations. Each one's documentation lists its arguments.

use bytecode::{Access, BasicType, Kind};
use vm::{ClassId, ConstantId, FieldId, MethodId};

use super::{Cond, SwitchId, TrapId};

/// The type of a value. Types narrower than `int` exist only in memory, as a [`Storage`].
#[derive(Copy, Clone, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    Int,
    Long,
    Float,
    Double,
    Ref,
    /// The node has no result.
    Void,
}

impl Type {
    pub fn of(kind: Kind) -> Type {
        match kind {
            Kind::Int => Type::Int,
            Kind::Long => Type::Long,
            Kind::Float => Type::Float,
            Kind::Double => Type::Double,
            Kind::Ref => Type::Ref,
        }
    }

    pub fn is_float(self) -> bool {
        matches!(self, Type::Float | Type::Double)
    }

    pub fn is_integer(self) -> bool {
        matches!(self, Type::Int | Type::Long)
    }

    /// Whether it takes two slots of a frame.
    pub fn is_wide(self) -> bool {
        matches!(self, Type::Long | Type::Double)
    }

    /// Whether it lives in a `$d` register.
    pub fn is_64_bit(self) -> bool {
        self.is_wide() || self == Type::Ref
    }
}

/// How a field or an element is kept in memory.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Hash)]
pub enum Storage {
    /// A `byte` or a `boolean`: the array bytecodes do not tell them apart.
    Byte,
    Char,
    Short,
    Int,
    Long,
    Float,
    Double,
    /// A compressed reference.
    Ref,
}

impl Storage {
    pub fn of(ty: BasicType) -> Storage {
        match (ty.kind(), ty) {
            (_, BasicType::Boolean | BasicType::Byte) => Storage::Byte,
            (_, BasicType::Char) => Storage::Char,
            (_, BasicType::Short) => Storage::Short,
            (Kind::Int, _) => Storage::Int,
            (Kind::Long, _) => Storage::Long,
            (Kind::Float, _) => Storage::Float,
            (Kind::Double, _) => Storage::Double,
            (Kind::Ref, _) => Storage::Ref,
        }
    }

    /// Whether it keeps only a part of an `int`.
    pub fn is_narrow(self) -> bool {
        self.size() < 4
    }

    /// The type of a value loaded from it.
    pub fn ty(self) -> Type {
        match self {
            Storage::Byte | Storage::Char | Storage::Short | Storage::Int => Type::Int,
            Storage::Long => Type::Long,
            Storage::Float => Type::Float,
            Storage::Double => Type::Double,
            Storage::Ref => Type::Ref,
        }
    }

    /// Bytes in memory.
    pub fn size(self) -> u64 {
        match self {
            Storage::Byte => 1,
            Storage::Char | Storage::Short => 2,
            Storage::Int | Storage::Float | Storage::Ref => 4,
            Storage::Long | Storage::Double => 8,
        }
    }
}

/// A field, static or not.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Field {
    pub id: FieldId,
    pub storage: Storage,
    /// The offset in the object, or the address of a static field.
    pub offset: u64,
    pub volatile: bool,
}

impl Field {
    pub fn of(field: &vm::Field) -> Field {
        let volatile = field.access.has(Access::VOLATILE);
        Field { id: field.id, storage: Storage::of(field.ty), offset: field.offset, volatile }
    }
}

/// What a load or a store touches. Different places never overlap.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Hash)]
pub enum Place {
    /// Addressed by an object.
    Field(Field),
    /// Addressed by nothing.
    Static(Field),
    /// Addressed by an array and an index.
    Element(Storage),
}

impl Place {
    pub fn storage(self) -> Storage {
        match self {
            Place::Field(field) | Place::Static(field) => field.storage,
            Place::Element(storage) => storage,
        }
    }

    pub fn is_volatile(self) -> bool {
        matches!(self, Place::Field(field) | Place::Static(field) if field.volatile)
    }
}

#[derive(Copy, Clone, Debug, PartialEq, Eq, Hash)]
pub enum Unary {
    Neg,
    Abs,
    Sqrt,
    Floor,
    Ceil,
    Rint,
    BitCount,
    LeadingZeros,
    TrailingZeros,
    /// Java's conversion from the argument's type to the node's.
    Convert,
    /// The argument's bits, as the node's type.
    Reinterpret,
    /// An `int` as it comes back from this storage.
    Narrow(Storage),
}

/// Arithmetic as Java defines it. Integer `Div` and `Rem` need a divisor that is not 0.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Hash)]
pub enum Binary {
    Add,
    Sub,
    Mul,
    Div,
    Rem,
    Min,
    Max,
    And,
    Or,
    Xor,
    Shl,
    Shr,
    Ushr,
}

impl Binary {
    pub fn is_commutative(self) -> bool {
        matches!(self, Binary::Add | Binary::Mul | Binary::Min | Binary::Max | Binary::And | Binary::Or | Binary::Xor)
    }
}

/// An atomic access; each gives the old value.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Hash)]
pub enum Atomic {
    Get,
    /// Takes the value.
    Set,
    /// Takes the addend.
    Add,
    /// Takes the value.
    Exchange,
    /// Takes the expected and the new value, and gives 1 if it stored.
    CompareAndSet,
}

/// The boxes that `valueOf` shares.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Hash)]
pub struct BoxCache {
    /// The array of the shared boxes.
    pub array: ConstantId,
    pub lowest: i16,
    pub count: u16,
}

#[derive(Copy, Clone, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    /// The bits of a number, sign-extended if it is an `int`; 0 is also `null`. In no block.
    Const(i64),
    /// An object of the constant table. In no block.
    Object(ConstantId),
    /// A slot of a frame state that holds nothing. In no block.
    Dead,
    /// In a frame state, the virtual object of that state with this index. In no block.
    Virtual(u32),
    /// A parameter of a block: the value that the jump to it passed.
    Param,
    /// Replaced by its argument. It lasts until the end of the pass.
    Alias,

    /// A captured value of the kernel.
    Argument(u16),
    /// The stream's value for this work-item.
    WorkItem,
    /// `constant`, in a register.
    Copy,
    Unary(Unary),
    Binary(Binary),
    /// `a, b, c`: `a * b + c`, rounded once.
    MultiplyAdd,
    /// `a, b`: -1, 0 or 1, or this value if either is NaN.
    Compare(i8),
    /// `a, b, if_true, if_false`.
    Select(Cond),
    /// `object`: 1 if it is an instance of the class, `if_null` for `null`, else 0.
    InstanceOf {
        class: ClassId,
        if_null: bool,
    },

    /// `array`, not null.
    Length,
    /// `object`, not null: its narrow klass.
    ClassOf,
    /// `object`, not null: its `java.lang.Class`, or `null` if the host has not made that yet.
    Mirror,
    /// `array, value`: 1 if the array, which is not null, may hold the value.
    CanStore,
    /// The place's address.
    Load(Place),
    /// The place's address, then the value.
    Store(Place),
    /// `object, offset`, then the operation's own.
    Atomic(Atomic, Storage),
    /// `source, source index, target, target index, count`, all checked.
    ArrayCopy(Storage),

    /// A zeroed instance. Deoptimizes if the allocation area is used up.
    New(ClassId),
    /// `length`, not negative. Deoptimizes like `New`.
    NewArray(ClassId, Storage),
    /// `value`: the box that `valueOf` gives. Deoptimizes like `New`.
    Box(ClassId, Field, BoxCache),
    /// `object`. Escape analysis removes it, or turns it into a deopt: a device takes no real lock.
    Lock,
    /// `a, b`: their identities are about to be compared. Escape analysis removes it.
    Identify,

    /// The arguments of a hook that is not inlined yet. No graph that is compiled has one.
    Invoke(MethodId),

    /// `a, b`: deoptimizes unless the condition holds.
    Guard(Cond, TrapId),
    /// Deoptimizes if the host asks for a safepoint.
    Poll,

    /// The values of the successor's parameters.
    Jump,
    /// `a, b`: goes to the first successor if the condition holds, else to the second.
    Branch(Cond),
    /// `key`: the last successor is the default.
    Switch(SwitchId),
    Return,
    Deopt(TrapId),
}

impl Op {
    /// Whether nodes of this kind belong to no block.
    pub fn is_floating(self) -> bool {
        matches!(self, Op::Const(_) | Op::Object(_) | Op::Dead | Op::Virtual(_))
    }

    pub fn is_terminator(self) -> bool {
        matches!(self, Op::Jump | Op::Branch(_) | Op::Switch(_) | Op::Return | Op::Deopt(_))
    }

    pub fn allocated_class(self) -> Option<ClassId> {
        if let Op::New(class) | Op::NewArray(class, _) | Op::Box(class, ..) = self { Some(class) } else { None }
    }

    pub fn allocates(self) -> bool {
        self.allocated_class().is_some()
    }

    /// Whether the generated code can leave for the interpreter here.
    pub fn can_deopt(self) -> bool {
        self.allocates() || matches!(self, Op::Guard(..) | Op::Poll | Op::Deopt(_) | Op::Invoke(_))
    }

    /// Whether the result depends on the arguments alone.
    pub fn is_pure(self) -> bool {
        use Op::*;
        matches!(self, Unary(_) | Binary(_) | MultiplyAdd | Compare(_) | Select(_) | InstanceOf { .. })
            || matches!(self, Length | ClassOf | Mirror | CanStore)
    }

    /// Whether other work-items' stores may become visible here.
    pub fn synchronizes(self) -> bool {
        match self {
            Op::Load(place) | Op::Store(place) => place.is_volatile(),
            _ => matches!(self, Op::Atomic(..)),
        }
    }

    /// The place that it writes, apart from what [`Op::synchronizes`] implies.
    pub fn writes(self) -> Option<Place> {
        match self {
            Op::Store(place) => Some(place),
            Op::ArrayCopy(storage) => Some(Place::Element(storage)),
            _ => None,
        }
    }

    /// Whether it must stay although nothing uses its result.
    pub fn has_effect(self) -> bool {
        self.is_terminator()
            || self.synchronizes()
            || self.writes().is_some()
            || matches!(self, Op::Lock | Op::Identify | Op::Guard(..) | Op::Poll)
    }

    /// The condition that it applies to its first two arguments.
    pub fn cond_mut(&mut self) -> Option<&mut Cond> {
        match self {
            Op::Select(cond) | Op::Guard(cond, _) | Op::Branch(cond) => Some(cond),
            _ => None,
        }
    }
}
