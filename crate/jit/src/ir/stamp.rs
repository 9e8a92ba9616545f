//! What is known about a value wherever it is used.

use std::cmp::Ordering;

use vm::ClassId;

use super::{Cond, Storage, Type};

/// The least and the greatest value of an integer.
#[derive(Copy, Clone, Debug, PartialEq, Eq)]
pub struct Range {
    pub low: i64,
    pub high: i64,
}

impl Range {
    pub const fn new(low: i64, high: i64) -> Range {
        Range { low, high }
    }

    pub fn of_type(ty: Type) -> Range {
        if ty == Type::Int { Range::new(i32::MIN.into(), i32::MAX.into()) } else { Range::new(i64::MIN, i64::MAX) }
    }

    pub fn of_storage(storage: Storage) -> Range {
        match storage {
            Storage::Byte => Range::new(i8::MIN.into(), i8::MAX.into()),
            Storage::Char => Range::new(0, u16::MAX.into()),
            Storage::Short => Range::new(i16::MIN.into(), i16::MAX.into()),
            _ => Range::of_type(storage.ty()),
        }
    }

    pub fn contains(self, value: i64) -> bool {
        (self.low..=self.high).contains(&value)
    }

    pub fn is_within(self, other: Range) -> bool {
        other.low <= self.low && self.high <= other.high
    }

    pub fn union(self, other: Range) -> Range {
        Range::new(self.low.min(other.low), self.high.max(other.high))
    }

    /// The results of `op`, which must be monotonic in each operand, or `None` if it can overflow `ty`.
    pub fn combine(self, other: Range, ty: Type, op: fn(i64, i64) -> Option<i64>) -> Option<Range> {
        let mut result = Range::new(i64::MAX, i64::MIN);
        for (a, b) in [(self.low, other.low), (self.low, other.high), (self.high, other.low), (self.high, other.high)] {
            let corner = op(a, b)?;
            result = result.union(Range::new(corner, corner));
        }
        result.is_within(Range::of_type(ty)).then_some(result)
    }

    /// The outcome of `test` on a value of this range and one of `other`, if it is always the same.
    pub fn decide(self, test: Cond, other: Range) -> Option<bool> {
        if test.is_unsigned() && (self.low < 0 || other.low < 0) {
            // A negative number is above every other.
            let relation = match (self.high < 0 && other.low >= 0, other.high < 0 && self.low >= 0) {
                (true, _) => Ordering::Greater,
                (_, true) => Ordering::Less,
                _ if other == Range::new(0, 0) => return Cond::GE.ordered().decides(test),
                _ => return None,
            };
            return Some(test.holds(Some(relation)));
        }
        let possible = Cond::from_fn(|relation| match relation {
            Some(Ordering::Less) => self.low < other.high,
            Some(Ordering::Equal) => self.low <= other.high && other.low <= self.high,
            Some(Ordering::Greater) => self.high > other.low,
            None => false,
        });
        possible.decides(test)
    }
}

/// What is known about a reference.
#[derive(Copy, Clone, Debug, Default, PartialEq, Eq)]
pub struct RefStamp {
    /// The object, if there is one, is an instance of this class.
    pub class: Option<ClassId>,
    /// And of no subclass.
    pub exact: bool,
    pub non_null: bool,
}

impl RefStamp {
    /// An object of exactly this class.
    pub fn exactly(class: ClassId) -> RefStamp {
        RefStamp { class: Some(class), exact: true, non_null: true }
    }

    pub fn exact_class(self) -> Option<ClassId> {
        self.class.filter(|_| self.exact)
    }
}

/// Facts that follow from how a value is made, never from a test: so a node keeps its stamp when it moves.
#[derive(Copy, Clone, Debug, PartialEq, Eq)]
pub enum Stamp {
    Unknown,
    Integer(Range),
    Ref(RefStamp),
}

impl Stamp {
    /// What holds for a value that has one of two stamps.
    pub fn union(self, other: Stamp) -> Stamp {
        match (self, other) {
            (Stamp::Integer(a), Stamp::Integer(b)) => Stamp::Integer(a.union(b)),
            (Stamp::Ref(a), Stamp::Ref(b)) => {
                let class = a.class.filter(|_| a.class == b.class);
                let exact = class.is_some() && a.exact && b.exact;
                Stamp::Ref(RefStamp { class, exact, non_null: a.non_null && b.non_null })
            }
            _ => Stamp::Unknown,
        }
    }
}
