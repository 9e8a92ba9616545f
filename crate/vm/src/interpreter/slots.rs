//! The inner loop's unchecked view of the running frame.

/// A value that a slot can hold.
pub(super) trait Word: Copy {
    fn from_slot(bits: u64) -> Self;
    fn to_slot(self) -> u64;
}

macro_rules! words {
    ($($word:ty: |$bits:ident| $from:expr, |$value:ident| $to:expr;)*) => {$(
        impl Word for $word {
            #[inline(always)]
            fn from_slot($bits: u64) -> Self { $from }
            #[inline(always)]
            fn to_slot(self) -> u64 { let $value = self; $to }
        }
    )*};
}
words! {
    i32: |bits| bits as i32, |value| u64::from(value as u32);
    u32: |bits| bits as u32, |value| u64::from(value);
    i64: |bits| bits as i64, |value| value as u64;
    u64: |bits| bits, |value| value;
    f32: |bits| f32::from_bits(bits as u32), |value| u64::from(value.to_bits());
    f64: |bits| f64::from_bits(bits), |value| value.to_bits();
}

/// The slots of the running frame.
///
/// The translator makes a method's frame size larger than any slot that its ops name, and no frame is pushed unless
/// the thread's stack holds that many slots. The stack does not move while the inner loop runs.
#[derive(Copy, Clone)]
pub(super) struct Slots(pub *mut u64);

impl Slots {
    #[inline(always)]
    pub fn get<T: Word>(self, slot: impl Into<u32>) -> T {
        // SAFETY: `slot` comes from an op of the running method; see the type.
        T::from_slot(unsafe { *self.0.add(slot.into() as usize) })
    }

    #[inline(always)]
    pub fn set<T: Word>(self, slot: u16, value: T) {
        // SAFETY: as in `get`.
        unsafe { *self.0.add(slot.into()) = value.to_slot() }
    }
}
