//! Why a work-item gave up, and what it asks the runtime to do.
//!
//! A record holds `~(debug_id << 8 | reason << 3 | action)`. The numbers are HotSpot's of 2014, not a later JDK's.

use std::fmt;

/// Defines an enum numbered from zero whose variants have Graal's names, with HotSpot's beside them.
macro_rules! numbered {
    ($(#[$doc:meta])* $name:ident { $($variant:ident $hotspot:literal,)* }) => {
        $(#[$doc])*
        #[derive(Copy, Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub enum $name {
            $(#[doc = concat!("HotSpot's `", $hotspot, "`.")] $variant,)*
        }

        impl $name {
            /// Every variant, by its number.
            pub const ALL: &[$name] = &[$($name::$variant,)*];

            /// Graal's name.
            pub fn name(self) -> &'static str {
                [$(stringify!($variant),)*][self as usize]
            }

            /// HotSpot's name.
            pub fn hotspot_name(self) -> &'static str {
                [$($hotspot,)*][self as usize]
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(self.name())
            }
        }
    };
}

numbered! {
    /// Why a work-item deoptimized. Graal has no name for `Unloaded`, `Unreached` and `Predicate`.
    Reason {
        None "none",
        NullCheckException "null_check",
        UnreachedCode "null_assert",
        BoundsCheckException "range_check",
        ClassCastException "class_check",
        ArrayStoreException "array_check",
        TypeCheckedInliningViolated "intrinsic",
        OptimizedTypeCheckViolated "bimorphic",
        Unloaded "unloaded",
        Unresolved "uninitialized",
        Unreached "unreached",
        NotCompiledExceptionHandler "unhandled",
        RuntimeConstraint "constraint",
        ArithmeticException "div0_check",
        JavaSubroutineMismatch "age",
        Predicate "predicate",
        LoopLimitCheck "loop_limit_check",
        Aliasing "aliasing",
        TransferToInterpreter "transfer_to_interpreter",
    }
}

numbered! {
    /// What should become of the compiled code.
    Action {
        None "none",
        RecompileIfTooManyDeopts "maybe_recompile",
        InvalidateReprofile "reinterpret",
        InvalidateRecompile "make_not_entrant",
        InvalidateStopCompiling "make_not_compilable",
    }
}

/// A record's `_actionAndReason` word, as it is stored.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ActionAndReason(pub i32);

impl ActionAndReason {
    /// The word for an action and a reason, with debug id 0.
    pub fn new(action: Action, reason: Reason) -> ActionAndReason {
        ActionAndReason(!((reason as i32) << 3 | action as i32))
    }

    fn field(self, shift: u32, bits: u32) -> Option<usize> {
        (self.0 < 0).then_some((!self.0 >> shift & ((1 << bits) - 1)) as usize)
    }

    /// The action, unless the word is not negative or the number is unknown.
    pub fn action(self) -> Option<Action> {
        Action::ALL.get(self.field(0, 3)?).copied()
    }

    /// The reason, unless the word is not negative or the number is unknown.
    pub fn reason(self) -> Option<Reason> {
        Reason::ALL.get(self.field(3, 5)?).copied()
    }

    /// A number that the compiler may attach to a site.
    pub fn debug_id(self) -> u32 {
        self.field(8, 23).unwrap_or(0) as u32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_are_sumatras() {
        for (word, action, reason) in [
            (-27, Action::InvalidateReprofile, Reason::BoundsCheckException),
            (-11, Action::InvalidateReprofile, Reason::NullCheckException),
            (-97, Action::None, Reason::RuntimeConstraint),
            (-1, Action::None, Reason::None),
        ] {
            let stored = ActionAndReason(word);
            assert_eq!(ActionAndReason::new(action, reason), stored);
            assert_eq!((stored.action(), stored.reason()), (Some(action), Some(reason)));
        }
        assert_eq!(ActionAndReason(27).reason(), None);
    }
}
