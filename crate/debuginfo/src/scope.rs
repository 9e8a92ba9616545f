//! The frames at one pc, as the recorder takes them and the decoder gives them.

use std::fmt;

use crate::{Location, LocationType, MethodIndex, OopIndex, Pc, PcFlags};

/// Names a scalar-replaced object within one [`Site`]. Ids need not be dense.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ObjectId(pub u32);

impl fmt::Display for ObjectId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "object {}", self.0)
    }
}

/// One entry of a list of locals, stack slots or fields.
///
/// A long or double takes two entries: [`Self::FILLER`], then the whole value. A dead one is two [`Self::DEAD`]s.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Hash)]
pub enum ScopeValue {
    Location(Location),
    /// An int, or the bits of a float.
    Int(i32),
    /// An entry of the oop table, or null.
    Oop(OopIndex),
    Long(i64),
    /// The bits of a double.
    Double(u64),
    /// An object of the site's pool.
    Object(ObjectId),
    /// Pads a wide write into a virtual `byte[]`.
    Marker,
}

impl ScopeValue {
    /// A slot with no value.
    pub const DEAD: ScopeValue = ScopeValue::Location(Location::DEAD);
    /// The first of the two entries of a long or double.
    pub const FILLER: ScopeValue = ScopeValue::Int(0);
    /// The null reference.
    pub const NULL: ScopeValue = ScopeValue::Oop(OopIndex::NULL);

    /// Whether the slot has no value.
    pub fn is_dead(self) -> bool {
        matches!(self, Self::Location(location) if location.is_dead())
    }

    /// Whether this is a long or double, and so follows a filler.
    pub fn is_wide(self) -> bool {
        match self {
            Self::Location(location) => matches!(location.ty, LocationType::Lng | LocationType::Dbl),
            Self::Long(_) | Self::Double(_) => true,
            _ => false,
        }
    }
}

/// A lock that a frame holds.
#[derive(Copy, Clone, Debug, PartialEq, Eq)]
pub struct MonitorValue {
    /// The lock's stack slot. A kernel has none, and gives [`Location::DEAD`].
    pub lock: Location,
    pub owner: ScopeValue,
    /// The compiled code did not take the lock, so the rebuild has to.
    pub eliminated: bool,
}

/// An entry of the object pool.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ObjectValue {
    pub id: ObjectId,
    /// False for an object that is only a candidate of a merge (JDK 22 and later).
    pub root: bool,
    pub body: ObjectBody,
}

/// What a pool entry stands for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ObjectBody {
    /// A scalar-replaced object or array.
    Fields {
        /// The class's mirror: a [`ScopeValue::Oop`].
        klass: ScopeValue,
        /// The elements, or all instance fields. JDK 17 orders fields by their offsets, inherited ones included.
        fields: Vec<ScopeValue>,
        /// A box that came from `valueOf`, and is looked up in its cache.
        auto_box: bool,
    },
    /// One of several objects, chosen at run time: `selector` is an index into `candidates`, or -1 for `pointer`.
    Merge { selector: ScopeValue, pointer: ScopeValue, candidates: Vec<ScopeValue> },
}

impl ObjectValue {
    /// A scalar-replaced object, array or box of the class whose mirror is `klass`.
    pub fn new(id: ObjectId, klass: OopIndex, fields: Vec<ScopeValue>, auto_box: bool) -> ObjectValue {
        ObjectValue { id, root: true, body: ObjectBody::Fields { klass: ScopeValue::Oop(klass), fields, auto_box } }
    }

    /// Every value in the definition.
    pub fn values(&self) -> impl Iterator<Item = ScopeValue> {
        let (first, second, list) = match &self.body {
            ObjectBody::Fields { klass, fields, .. } => (*klass, None, fields),
            ObjectBody::Merge { selector, pointer, candidates } => (*selector, Some(*pointer), candidates),
        };
        [first].into_iter().chain(second).chain(list.iter().copied())
    }
}

/// One Java frame at a pc.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ScopeDesc {
    pub method: MethodIndex,
    /// -1 stands for the method's entry. A caller's bci is that of its invoke.
    pub bci: i32,
    /// `max_locals` entries.
    pub locals: Vec<ScopeValue>,
    /// Bottom first. A caller's stack no longer holds the call's arguments.
    pub stack: Vec<ScopeValue>,
    /// Oldest first.
    pub monitors: Vec<MonitorValue>,
}

/// All that is recorded for one pc.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Site {
    pub pc: Pc,
    pub flags: PcFlags,
    /// The object pool, which all the scopes share.
    pub objects: Vec<ObjectValue>,
    /// Innermost first.
    pub scopes: Vec<ScopeDesc>,
}

impl Site {
    /// Every value of the site: in pool objects, locals, stacks and monitors' owners.
    pub fn values(&self) -> impl Iterator<Item = ScopeValue> {
        let in_scopes = self.scopes.iter().flat_map(|scope| {
            scope.locals.iter().chain(&scope.stack).copied().chain(scope.monitors.iter().map(|monitor| monitor.owner))
        });
        self.objects.iter().flat_map(ObjectValue::values).chain(in_scopes)
    }

    /// The live Locations among [`Self::values`], repeats included.
    pub fn locations(&self) -> impl Iterator<Item = Location> {
        self.values().filter_map(|value| match value {
            ScopeValue::Location(location) if !location.is_dead() => Some(location),
            _ => None,
        })
    }
}
