//! Conditions, as sets of the ways in which two values can be related.

use std::cmp::Ordering;
use std::fmt;

const LESS: u8 = 1;
const EQUAL: u8 = 2;
const GREATER: u8 = 4;
const UNORDERED: u8 = 8;
const ORDERED: u8 = LESS | EQUAL | GREATER;

/// A test on two values. It holds when their relation is in a set, so negation is complement and implication is
/// inclusion. Only floats can be unordered; on other types that member means nothing.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Cond {
    relations: u8,
    unsigned: bool,
}

impl Cond {
    pub const EQ: Cond = Cond::signed(EQUAL);
    pub const NE: Cond = Cond::EQ.negate();
    pub const LT: Cond = Cond::signed(LESS);
    pub const GE: Cond = Cond::LT.negate();
    pub const GT: Cond = Cond::signed(GREATER);
    pub const LE: Cond = Cond::GT.negate();
    /// Unsigned `<`: the whole of a bounds check.
    pub const BELOW: Cond = Cond { relations: LESS, unsigned: true };
    /// Holds for any operands.
    pub const ALWAYS: Cond = Cond::signed(ORDERED | UNORDERED);

    const fn signed(relations: u8) -> Cond {
        Cond { relations, unsigned: false }
    }

    /// The signed condition that holds for exactly the relations that `holds` accepts.
    pub fn from_fn(holds: impl Fn(Option<Ordering>) -> bool) -> Cond {
        let all = [Some(Ordering::Less), Some(Ordering::Equal), Some(Ordering::Greater), None];
        Cond::signed(all.into_iter().filter(|&relation| holds(relation)).map(bit).sum())
    }

    pub const fn negate(self) -> Cond {
        Cond { relations: self.relations ^ (ORDERED | UNORDERED), ..self }
    }

    /// This condition if `holds`, else its negation.
    pub const fn when(self, holds: bool) -> Cond {
        if holds { self } else { self.negate() }
    }

    /// The same test with the operands exchanged.
    pub const fn swap(self) -> Cond {
        let relations = self.relations;
        Cond {
            relations: relations & (EQUAL | UNORDERED) | (relations & LESS) << 2 | (relations & GREATER) >> 2,
            ..self
        }
    }

    /// One spelling for all the conditions that agree on values that cannot be unordered.
    pub const fn ordered(self) -> Cond {
        Cond { relations: self.relations & ORDERED, ..self }
    }

    pub const fn is_unsigned(self) -> bool {
        self.unsigned
    }

    /// Whether the test only asks about equality, so that signedness does not matter.
    pub const fn is_equality(self) -> bool {
        (self.relations & LESS == 0) == (self.relations & GREATER == 0)
    }

    /// Whether it holds for operands so related; `None` is unordered.
    pub fn holds(self, relation: Option<Ordering>) -> bool {
        self.relations & bit(relation) != 0
    }

    /// What is known when both conditions hold. They must use the same order.
    pub const fn and(self, other: Cond) -> Cond {
        Cond { relations: self.relations & other.relations, ..self }
    }

    /// The outcome of `test`, in the same order, on operands for which this condition holds.
    pub const fn decides(self, test: Cond) -> Option<bool> {
        if self.relations & !test.relations == 0 {
            Some(true)
        } else if self.relations & test.relations == 0 {
            Some(false)
        } else {
            None
        }
    }

    /// The HSAIL comparison. The condition must be neither always true nor always false.
    pub fn to_hsail(self, float: bool) -> hsail::Condition {
        use hsail::Condition::*;
        let by_order = if float && self.holds(None) {
            [Nan, Ltu, Equ, Leu, Gtu, Neu, Geu, Num]
        } else {
            [Nan, Lt, Eq, Le, Gt, Ne, Ge, Num]
        };
        by_order[usize::from(self.relations & ORDERED)]
    }
}

fn bit(relation: Option<Ordering>) -> u8 {
    match relation {
        Some(Ordering::Less) => LESS,
        Some(Ordering::Equal) => EQUAL,
        Some(Ordering::Greater) => GREATER,
        None => UNORDERED,
    }
}

impl fmt::Display for Cond {
    /// An operator, followed by `u` for the unsigned order, or with the alternate flag by `?` if NaN passes.
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let operator = ["<>?", "<", "==", "<=", ">", "!=", ">=", "<=>"][usize::from(self.relations & ORDERED)];
        let nan_passes = f.alternate() && self.holds(None) && self.relations != UNORDERED;
        write!(
            f,
            "{operator}{}",
            if self.unsigned {
                "u"
            } else if nan_passes {
                "?"
            } else {
                ""
            }
        )
    }
}
