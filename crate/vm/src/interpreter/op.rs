//! The interpreter's own instructions: three-address operations over the slots of a frame.
//!
//! A frame's slots are its locals and then its operand stack, 64 bits each. A `long` or `double` takes two, as in the
//! class file, and lies in the first. A 32-bit value lies in the low half of its slot.

use bytecode::BasicType;

use crate::MethodId;

macro_rules! codes {
    ($($(#[$doc:meta])* $code:ident,)*) => {
        /// What an [`Op`] does. Unless a group says otherwise, `a` is the result's slot and `b` the operand's.
        #[derive(Copy, Clone, Debug, PartialEq, Eq)]
        pub(crate) enum Code {
            $($(#[$doc])* $code,)*
        }

        impl Code {
            pub const ALL: &[Self] = &[$(Self::$code),*];
        }
    };
}

codes! {
    // These always leave the inner loop.
    /// Go on at the frame's bci.
    AtBci,
    /// Go on after the call at the frame's bci.
    AfterCall,
    /// A bytecode starts here.
    Step,
    /// Profile the receiver or switch key in `b`.
    Observe,
    /// Call the wrapper of an instrumented array access with the operands from `a`, in place of the next op.
    Hook,
    /// Resolve the bytecode's operand, and replace this op.
    Link,
    /// Call the native method `x`, with arguments from `a`.
    Native,
    /// Return `b` from a method that holds locks or initialises a class.
    Leave,
    /// Dimensions from `b`, `y` of them; class `x`.
    MultiNewArray,
    Throw, MonitorEnter, MonitorExit, Unreachable,

    /// Add one to counter `x`.
    Count,
    Nop, Move, Constant,

    // The right operand is slot `x`, or for a name that ends in K the op's constant.
    IAdd, IAddK, ISub, ISubK, IMul, IMulK, IDiv, IDivK, IRem, IRemK,
    IAnd, IAndK, IOr, IOrK, IXor, IXorK, IShl, IShlK, IShr, IShrK, IUshr, IUshrK,
    LAdd, LAddK, LSub, LSubK, LMul, LMulK, LDiv, LDivK, LRem, LRemK,
    LAnd, LAndK, LOr, LOrK, LXor, LXorK, LShl, LShlK, LShr, LShrK, LUshr, LUshrK,
    FAdd, FAddK, FSub, FSubK, FMul, FMulK, FDiv, FDivK, FRem, FRemK,
    DAdd, DAddK, DSub, DSubK, DMul, DMulK, DDiv, DDivK, DRem, DRemK,
    /// `y` is the result when an operand is NaN.
    FCmp, DCmp, LCmp,
    INeg, LNeg, FNeg, DNeg, DSqrt,
    I2L, I2F, I2D, L2F, L2D, F2I, F2L, F2D, D2I, D2L, D2F, I2B, I2C, I2S, L2I,

    // Compare `a` with `b`, or with the constant `x`, and jump by `y` ops.
    Goto, IfNull, IfNonNull,
    IfEq, IfNe, IfLt, IfLe, IfEqK, IfNeK, IfLtK, IfLeK, IfGtK, IfGeK,
    IfLEq, IfLNe, IfLLt, IfLLe,
    IfFEq, IfFNe, IfFLt, IfFLe, IfFNotLt, IfFNotLe,
    IfDEq, IfDNe, IfDLt, IfDLe, IfDNotLt, IfDNotLe,
    /// Key in `b`; table `x`.
    Switch,

    // The value is `a`, the array `b`, and the index slot `x`.
    LoadI8, LoadI16, LoadU16, Load32, Load64, LoadRef, Store8, Store16, Store32, Store64, StoreRef, Length,
    // The value is `a`, the object `b`, and the offset `x`.
    GetI8, GetI16, GetU16, Get32, Get64, GetRef, Put8, Put16, Put32, Put64, PutRef,
    // The value is `a`, and the op's constant is the address.
    GetStaticI8, GetStaticI16, GetStaticU16, GetStatic32, GetStatic64, GetStaticRef,
    PutStatic8, PutStatic16, PutStatic32, PutStatic64, PutStaticRef,
    // `x` is the size of the object or of one element, and `y` the narrow klass.
    New, NewArray,
    // `x` is the class.
    CheckCast, InstanceOf,
    // The arguments start at `a`, which becomes the callee's slot 0. `x` is the method.
    InvokeStatic, InvokeSpecial, InvokeVirtual,
    Return,
}

/// The ops that read and write memory of one type.
pub(crate) struct Accesses {
    pub load: Code,
    pub store: Code,
    pub get: Code,
    pub put: Code,
    pub get_static: Code,
    pub put_static: Code,
}

impl Code {
    pub fn accesses(ty: BasicType) -> Accesses {
        use Code::*;
        let [load, store, get, put, get_static, put_static] = match ty {
            BasicType::Boolean | BasicType::Byte => [LoadI8, Store8, GetI8, Put8, GetStaticI8, PutStatic8],
            BasicType::Char => [LoadU16, Store16, GetU16, Put16, GetStaticU16, PutStatic16],
            BasicType::Short => [LoadI16, Store16, GetI16, Put16, GetStaticI16, PutStatic16],
            BasicType::Int | BasicType::Float => [Load32, Store32, Get32, Put32, GetStatic32, PutStatic32],
            BasicType::Long | BasicType::Double => [Load64, Store64, Get64, Put64, GetStatic64, PutStatic64],
            BasicType::Ref => [LoadRef, StoreRef, GetRef, PutRef, GetStaticRef, PutStaticRef],
        };
        Accesses { load, store, get, put, get_static, put_static }
    }
}

#[derive(Copy, Clone, Debug)]
pub(crate) struct Op {
    pub code: Code,
    /// What the inner loop dispatches on: this op's code, perhaps [fused](super::fuse) with the next one's.
    pub handler: u8,
    /// The bytecode whose effect this is. Loads, constants and stores around it may be folded in.
    pub bci: u16,
    pub a: u16,
    pub b: u16,
    pub x: u32,
    pub y: u32,
}

impl Op {
    pub const fn new(code: Code) -> Self {
        Self { code, handler: code as u8, bci: 0, a: 0, b: 0, x: 0, y: 0 }
    }

    /// The 64 bits of `x` and `y`.
    #[inline(always)]
    pub fn constant(&self) -> u64 {
        u64::from(self.x) | u64::from(self.y) << 32
    }

    pub fn with_constant(self, bits: u64) -> Self {
        Self { x: bits as u32, y: (bits >> 32) as u32, ..self }
    }
}

/// The position of an op among those of all methods.
pub(crate) type Pc = u32;
/// The op [`Code::AtBci`]. As an entry point, it means that there is none.
pub(crate) const AT_BCI: Pc = 0;
/// The op [`Code::AfterCall`].
pub(crate) const AFTER_CALL: Pc = 1;

/// A method is translated once for each way in which it runs.
#[derive(Copy, Clone, Debug, Default, PartialEq, Eq)]
pub(crate) enum Mode {
    /// Loads, constants and stores are folded into the operations. Only some bytecodes are entry points.
    #[default]
    Fast,
    /// The same, with counters.
    Profiled,
    /// With counters, and nothing folded: a [`Code::Step`] stands before each bytecode.
    Stepped,
}

/// Where a switch goes, in ops from the switch itself.
#[derive(Clone)]
pub(crate) struct SwitchTable {
    /// Sorted by key.
    pub cases: Vec<(i32, u32)>,
    pub default: u32,
}

impl SwitchTable {
    #[inline]
    pub fn jump(&self, key: i32) -> u32 {
        let first = self.cases.first().map_or(0, |case| case.0);
        match self.cases.get(key.wrapping_sub(first) as u32 as usize) {
            Some(&(dense, jump)) if dense == key => jump,
            _ => self.cases.binary_search_by_key(&key, |case| case.0).map_or(self.default, |at| self.cases[at].1),
        }
    }
}

/// What a call needs to know about its callee.
#[derive(Copy, Clone, Default)]
pub(crate) struct Callee {
    /// For each [`Mode`], the first op; or [`AT_BCI`] where the inner loop cannot make the call.
    pub start: [Pc; 3],
    /// More than any slot that the method's ops name.
    pub frame_size: u32,
}

/// Remembers the targets of recent virtual calls, in place of virtual and interface tables.
#[derive(Clone)]
pub(crate) struct DispatchCache(Box<[(u32, u32, MethodId); Self::SIZE]>);

impl DispatchCache {
    const SIZE: usize = 512;

    pub fn new() -> Self {
        Self(Box::new([(0, u32::MAX, MethodId(0)); Self::SIZE]))
    }

    #[inline(always)]
    fn position(narrow_klass: u32, declared: u32) -> usize {
        (narrow_klass >> 6).wrapping_mul(37).wrapping_add(declared) as usize % Self::SIZE
    }

    #[inline(always)]
    pub fn get(&self, narrow_klass: u32, declared: u32) -> Option<MethodId> {
        let entry = &self.0[Self::position(narrow_klass, declared)];
        (entry.0 == narrow_klass && entry.1 == declared).then_some(entry.2)
    }

    pub fn insert(&mut self, narrow_klass: u32, declared: u32, target: MethodId) {
        self.0[Self::position(narrow_klass, declared)] = (narrow_klass, declared, target);
    }
}
