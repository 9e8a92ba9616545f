//! The inner loop: everything that needs no resolution, no collection and no exception.
//!
//! An op that cannot finish here changes nothing and stops the loop; `assist` then finds out why. A null reference
//! needs no test of its own, because its fields lie outside the arena.

use seq_macro::seq;

use super::CodeCache;
use super::fuse::HANDLERS;
use super::op::{AT_BCI, Code, Mode, Op, Pc};
use super::slots::{Slots, Word};
use crate::heap::Scalar;
use crate::layout::{self, BASE, ELEMENTS_OFFSET, INITIAL_MARK, KLASS_OFFSET, LENGTH_OFFSET, NARROW_SHIFT};
use crate::thread::Frame;
use crate::{MethodId, Oop, Vm};

/// The fuel that a call uses.
pub(crate) const CALL_COST: i64 = 8;

/// Why the inner loop stopped.
pub(super) enum Pause {
    /// This op needs help.
    At(Pc),
    /// The fuel ran out, just before this entry point.
    OutOfFuel(Pc),
}

/// The address of an array's element, if the index is in bounds.
#[inline(always)]
fn element(memory: &[u8], array: u64, index: u32, size: u64) -> Option<u64> {
    let length = u32::load(memory, array.wrapping_add(LENGTH_OFFSET))?;
    (index < length).then(|| array + ELEMENTS_OFFSET + u64::from(index) * size)
}

/// The address of the class-table entry of `object`.
#[inline(always)]
fn class_entry(memory: &[u8], object: u64) -> Option<u64> {
    Some(u64::from(u32::load(memory, object.wrapping_add(KLASS_OFFSET))?) << NARROW_SHIFT)
}

/// Whether `object`, which is not null, is an instance of the class with index `class`.
#[inline(always)]
fn is_instance(memory: &[u8], object: u64, class: u32) -> Option<bool> {
    let byte = class_entry(memory, object)? + layout::CLASS_SUPERTYPES_OFFSET + u64::from(class / 8);
    Some(u8::load(memory, byte)? >> (class % 8) & 1 != 0)
}

fn compare<T: PartialOrd>(left: T, right: T, unordered: u32) -> i32 {
    left.partial_cmp(&right).map_or(unordered as i32, |order| order as i32)
}

/// The position of the op at `ip`.
#[inline(always)]
fn pc_of(ops: *const Op, ip: *const Op) -> Pc {
    ((ip.addr() - ops.addr()) / size_of::<Op>()) as Pc
}

/// What follows an op.
enum Next {
    Following,
    Jumped,
    Assist,
    OutOfFuel,
}

/// The state of the inner loop. All its methods are inlined, so that its fields are registers.
struct Machine<'a> {
    ip: *const Op,
    slots: Slots,
    fuel: i64,
    memory: &'a mut [u8],
    top: &'a mut u64,
    frames: &'a mut Vec<Frame>,
    code: &'a mut CodeCache,
    ops: *const Op,
    stack: *mut u64,
    stack_size: usize,
    max_depth: usize,
    mode: Mode,
}

impl Vm {
    /// Runs the current thread from its top frame's pc.
    #[inline(never)]
    pub(super) fn execute(&mut self) -> Pause {
        let (frame, thread) = (self.frame(), &mut self.threads[self.current.index()]);
        let (ops, stack) = (self.code.ops.as_ptr(), thread.slots.as_mut_ptr());
        let mut machine = Machine {
            ip: ops.wrapping_add(frame.pc as usize),
            slots: Slots(stack.wrapping_add(frame.base as usize)),
            fuel: self.fuel,
            memory: &mut self.arena.bytes,
            top: &mut self.arena.extent.top,
            frames: &mut thread.frames,
            code: &mut self.code,
            ops,
            stack,
            stack_size: thread.slots.len(),
            max_depth: thread.max_depth,
            mode: thread.mode,
        };
        assert!(machine.memory.len() >= size_of::<u64>(), "knowing this saves a comparison in each access");
        let pause = loop {
            let next = seq!(HANDLER in 0..=255 {
                match machine.op().handler {
                    #(HANDLER => machine.handle::<HANDLER>(),)*
                }
            });
            match next {
                Next::Following | Next::Jumped => {}
                Next::Assist => break Pause::At(pc_of(ops, machine.ip)),
                Next::OutOfFuel => break Pause::OutOfFuel(pc_of(ops, machine.ip)),
            }
        };
        self.fuel = machine.fuel;
        pause
    }
}

impl<'a> Machine<'a> {
    #[inline(always)]
    fn op(&self) -> &'a Op {
        // SAFETY: every frame's pc, entry point and jump names an op, each method ends in one that stops, and the ops
        // do not change while the inner loop runs.
        unsafe { &*self.ip }
    }

    #[inline(always)]
    fn handle<const HANDLER: usize>(&mut self) -> Next {
        match (self.perform(const { HANDLERS[HANDLER].0 }), const { HANDLERS[HANDLER].1 }) {
            (Next::Following, Some(second)) => self.perform(second),
            (next, _) => next,
        }
    }

    /// Runs the op at `ip`. Each caller knows `code`, so that only its arm is left.
    #[allow(clippy::neg_cmp_op_on_partial_ord, reason = "the negations are what makes NaN jump")]
    #[inline(always)]
    fn perform(&mut self, code: Code) -> Next {
        let (op, slots, memory) = (self.op(), self.slots, &mut *self.memory);

        macro_rules! or_stop {
            ($option:expr) => {
                match $option {
                    Some(value) => value,
                    None => {
                        std::hint::cold_path();
                        return Next::Assist;
                    }
                }
            };
        }
        macro_rules! go {
            ($target:expr, $cost:expr) => {{
                self.fuel -= $cost;
                self.ip = $target;
                if self.fuel <= 0 {
                    std::hint::cold_path();
                    return Next::OutOfFuel;
                }
                return Next::Jumped;
            }};
        }
        macro_rules! jump {
            ($by:expr) => {{
                // A jump back pays for the ops that it repeats.
                let by = $by as i32;
                go!(self.ip.wrapping_offset(by as isize), 1 - i64::from(by.min(0)))
            }};
        }
        macro_rules! branch {
            ($word:ty, |$a:ident, $b:ident| $taken:expr) => {
                branch!($word, |$a| {
                    let $b: $word = slots.get(op.b);
                    $taken
                })
            };
            ($word:ty, |$a:ident| $taken:expr) => {{
                let $a: $word = slots.get(op.a);
                if $taken {
                    jump!(op.y)
                }
            }};
        }
        macro_rules! unary {
            ($word:ty, |$b:ident| $result:expr) => {{
                let $b: $word = slots.get(op.b);
                slots.set(op.a, $result)
            }};
        }
        macro_rules! load {
            ($scalar:ty, $address:expr, $widen:expr) => {
                slots.set(op.a, $widen(or_stop!(<$scalar>::load(memory, $address))))
            };
        }
        macro_rules! store {
            ($scalar:ty, $address:expr, $shift:expr) => {{
                let address = $address;
                or_stop!(((slots.get::<u64>(op.a) >> $shift) as $scalar).store(memory, address))
            }};
        }
        macro_rules! element {
            ($scalar:ty) => {
                or_stop!(element(memory, slots.get(op.b), slots.get(op.x), size_of::<$scalar>() as u64))
            };
        }
        macro_rules! allocate {
            ($size:expr) => {{
                let (address, size): (u64, u64) = (*self.top, $size);
                or_stop!((address + size - BASE <= memory.len() as u64).then_some(()));
                *self.top = address + size;
                INITIAL_MARK.store(memory, address);
                op.y.store(memory, address + KLASS_OFFSET);
                slots.set(op.a, address);
                address
            }};
        }
        macro_rules! call {
            ($method:expr) => {{
                let (method, depth): (MethodId, usize) = ($method, self.frames.len());
                let callee = or_stop!(self.code.callees.get(method.index()));
                let caller = or_stop!(self.frames.last_mut());
                let (base, pc) = (caller.base + u32::from(op.a), callee.start[self.mode as usize]);
                let fits = (base + callee.frame_size) as usize <= self.stack_size && depth < self.max_depth;
                or_stop!((fits && pc != AT_BCI).then_some(()));
                (caller.pc, caller.bci) = (pc_of(self.ops, self.ip) + 1, op.bci);
                self.frames.push(Frame { method, base, pc, bci: 0 });
                self.slots = Slots(self.stack.wrapping_add(base as usize));
                go!(self.ops.wrapping_add(pc as usize), CALL_COST)
            }};
        }
        // One `match` over all codes, with the arms of the regular families written out from tables.
        macro_rules! dispatch {
            (
                binary { $($plain:ident $constant:ident $word:ty, |$l:ident, $r:ident| $result:expr;)* }
                loads { $($load:ident $get:ident $get_static:ident $loaded:ty, $widen:expr;)* }
                stores { $($($store:ident)?, $put:ident $put_static:ident $stored:ty, $shift:expr;)* }
                $($arms:tt)*
            ) => {
                match code {
                    $(
                        Code::$plain => unary!($word, |$l| { let $r: $word = slots.get(op.x); $result }),
                        Code::$constant => unary!($word, |$l| { let $r = <$word>::from_slot(op.constant()); $result }),
                    )*
                    $(
                        Code::$load => load!($loaded, element!($loaded), $widen),
                        Code::$get => load!($loaded, slots.get::<u64>(op.b).wrapping_add(op.x.into()), $widen),
                        Code::$get_static => load!($loaded, op.constant(), $widen),
                    )*
                    $(
                        $(Code::$store => store!($stored, element!($stored), $shift),)?
                        Code::$put => store!($stored, slots.get::<u64>(op.b).wrapping_add(op.x.into()), $shift),
                        Code::$put_static => store!($stored, op.constant(), $shift),
                    )*
                    $($arms)*
                }
            };
        }

        dispatch! {
            binary {
                IAdd IAddK i32, |l, r| l.wrapping_add(r);
                ISub ISubK i32, |l, r| l.wrapping_sub(r);
                IMul IMulK i32, |l, r| l.wrapping_mul(r);
                IDiv IDivK i32, |l, r| l.wrapping_div(or_stop!((r != 0).then_some(r)));
                IRem IRemK i32, |l, r| l.wrapping_rem(or_stop!((r != 0).then_some(r)));
                IAnd IAndK i32, |l, r| l & r;
                IOr IOrK i32, |l, r| l | r;
                IXor IXorK i32, |l, r| l ^ r;
                IShl IShlK u32, |l, r| l.wrapping_shl(r);
                IShr IShrK i32, |l, r| l.wrapping_shr(r as u32);
                IUshr IUshrK u32, |l, r| l.wrapping_shr(r);
                LAdd LAddK i64, |l, r| l.wrapping_add(r);
                LSub LSubK i64, |l, r| l.wrapping_sub(r);
                LMul LMulK i64, |l, r| l.wrapping_mul(r);
                LDiv LDivK i64, |l, r| l.wrapping_div(or_stop!((r != 0).then_some(r)));
                LRem LRemK i64, |l, r| l.wrapping_rem(or_stop!((r != 0).then_some(r)));
                LAnd LAndK i64, |l, r| l & r;
                LOr LOrK i64, |l, r| l | r;
                LXor LXorK i64, |l, r| l ^ r;
                LShl LShlK u64, |l, r| l.wrapping_shl(r as u32);
                LShr LShrK i64, |l, r| l.wrapping_shr(r as u32);
                LUshr LUshrK u64, |l, r| l.wrapping_shr(r as u32);
                FAdd FAddK f32, |l, r| l + r;
                FSub FSubK f32, |l, r| l - r;
                FMul FMulK f32, |l, r| l * r;
                FDiv FDivK f32, |l, r| l / r;
                FRem FRemK f32, |l, r| libm::fmodf(l, r);
                DAdd DAddK f64, |l, r| l + r;
                DSub DSubK f64, |l, r| l - r;
                DMul DMulK f64, |l, r| l * r;
                DDiv DDivK f64, |l, r| l / r;
                DRem DRemK f64, |l, r| libm::fmod(l, r);
            }
            loads {
                LoadI8 GetI8 GetStaticI8 i8, i32::from;
                LoadI16 GetI16 GetStaticI16 i16, i32::from;
                LoadU16 GetU16 GetStaticU16 u16, i32::from;
                Load32 Get32 GetStatic32 u32, u64::from;
                Load64 Get64 GetStatic64 u64, u64::from;
                LoadRef GetRef GetStaticRef u32, |narrow| Oop::from_narrow(narrow).0;
            }
            stores {
                Store8, Put8 PutStatic8 u8, 0;
                Store16, Put16 PutStatic16 u16, 0;
                Store32, Put32 PutStatic32 u32, 0;
                Store64, Put64 PutStatic64 u64, 0;
                , PutRef PutStaticRef u32, NARROW_SHIFT;
            }

            Code::Nop => {}
            Code::Count => self.code.counters.add_one(op.x),
            Code::Move => unary!(u64, |value| value),
            Code::Constant => slots.set(op.a, op.constant()),

            Code::LCmp => unary!(i64, |left| compare(left, slots.get(op.x), op.y)),
            Code::FCmp => unary!(f32, |left| compare(left, slots.get(op.x), op.y)),
            Code::DCmp => unary!(f64, |left| compare(left, slots.get(op.x), op.y)),
            Code::INeg => unary!(i32, |value| value.wrapping_neg()),
            Code::LNeg => unary!(i64, |value| value.wrapping_neg()),
            Code::FNeg => unary!(f32, |value| -value),
            Code::DNeg => unary!(f64, |value| -value),
            Code::DSqrt => unary!(f64, |value| value.sqrt()),
            Code::I2L => unary!(i32, |value| i64::from(value)),
            Code::I2F => unary!(i32, |value| value as f32),
            Code::I2D => unary!(i32, |value| f64::from(value)),
            Code::L2I => unary!(i64, |value| value as i32),
            Code::L2F => unary!(i64, |value| value as f32),
            Code::L2D => unary!(i64, |value| value as f64),
            Code::F2I => unary!(f32, |value| value as i32),
            Code::F2L => unary!(f32, |value| value as i64),
            Code::F2D => unary!(f32, |value| f64::from(value)),
            Code::D2I => unary!(f64, |value| value as i32),
            Code::D2L => unary!(f64, |value| value as i64),
            Code::D2F => unary!(f64, |value| value as f32),
            Code::I2B => unary!(i32, |value| i32::from(value as i8)),
            Code::I2C => unary!(i32, |value| i32::from(value as u16)),
            Code::I2S => unary!(i32, |value| i32::from(value as i16)),

            Code::Goto => jump!(op.y),
            Code::IfNull => branch!(u64, |a| a == 0),
            Code::IfNonNull => branch!(u64, |a| a != 0),
            Code::IfEq => branch!(i32, |a, b| a == b),
            Code::IfNe => branch!(i32, |a, b| a != b),
            Code::IfLt => branch!(i32, |a, b| a < b),
            Code::IfLe => branch!(i32, |a, b| a <= b),
            Code::IfEqK => branch!(i32, |a| a == op.x as i32),
            Code::IfNeK => branch!(i32, |a| a != op.x as i32),
            Code::IfLtK => branch!(i32, |a| a < op.x as i32),
            Code::IfLeK => branch!(i32, |a| a <= op.x as i32),
            Code::IfGtK => branch!(i32, |a| a > op.x as i32),
            Code::IfGeK => branch!(i32, |a| a >= op.x as i32),
            Code::IfLEq => branch!(i64, |a, b| a == b),
            Code::IfLNe => branch!(i64, |a, b| a != b),
            Code::IfLLt => branch!(i64, |a, b| a < b),
            Code::IfLLe => branch!(i64, |a, b| a <= b),
            Code::IfFEq => branch!(f32, |a, b| a == b),
            Code::IfFNe => branch!(f32, |a, b| a != b),
            Code::IfFLt => branch!(f32, |a, b| a < b),
            Code::IfFLe => branch!(f32, |a, b| a <= b),
            Code::IfFNotLt => branch!(f32, |a, b| !(a < b)),
            Code::IfFNotLe => branch!(f32, |a, b| !(a <= b)),
            Code::IfDEq => branch!(f64, |a, b| a == b),
            Code::IfDNe => branch!(f64, |a, b| a != b),
            Code::IfDLt => branch!(f64, |a, b| a < b),
            Code::IfDLe => branch!(f64, |a, b| a <= b),
            Code::IfDNotLt => branch!(f64, |a, b| !(a < b)),
            Code::IfDNotLe => branch!(f64, |a, b| !(a <= b)),
            Code::Switch => jump!(or_stop!(self.code.switches.get(op.x as usize)).jump(slots.get(op.b))),

            Code::Length => load!(u32, slots.get::<u64>(op.b).wrapping_add(LENGTH_OFFSET), u64::from),
            Code::StoreRef => {
                let (address, value): (u64, u64) = (element!(u32), slots.get(op.a));
                if value != 0 {
                    let array_class = or_stop!(class_entry(memory, slots.get(op.b)));
                    let component = or_stop!(u32::load(memory, array_class + layout::CLASS_COMPONENT_OFFSET));
                    or_stop!(is_instance(memory, value, component).filter(|&fits| fits));
                }
                store!(u32, address, NARROW_SHIFT);
            }
            Code::CheckCast => {
                let object = slots.get(op.b);
                if object != 0 {
                    or_stop!(is_instance(memory, object, op.x).filter(|&fits| fits));
                }
            }
            Code::InstanceOf => unary!(u64, |object| u32::from(is_instance(memory, object, op.x) == Some(true))),
            Code::New => {
                allocate!(op.x.into());
            }
            Code::NewArray => {
                let length = or_stop!(u32::try_from(slots.get::<i32>(op.b)).ok());
                let array = allocate!(layout::array_size(op.x.into(), length));
                length.store(memory, array + LENGTH_OFFSET);
            }

            Code::InvokeStatic => call!(MethodId(op.x)),
            Code::InvokeSpecial => {
                or_stop!((slots.get::<u64>(op.a) != 0).then_some(()));
                call!(MethodId(op.x))
            }
            Code::InvokeVirtual => {
                let klass = or_stop!(u32::load(memory, slots.get::<u64>(op.a).wrapping_add(KLASS_OFFSET)));
                call!(or_stop!(self.code.dispatch.get(klass, op.x)))
            }
            Code::Return => {
                let caller = *or_stop!(self.frames.get(self.frames.len().wrapping_sub(2)));
                self.frames.pop();
                slots.set(0, slots.get::<u64>(op.b));
                self.slots = Slots(self.stack.wrapping_add(caller.base as usize));
                self.ip = self.ops.wrapping_add(caller.pc as usize);
                return Next::Jumped;
            }

            Code::AtBci | Code::AfterCall | Code::Step | Code::Observe | Code::Link | Code::Native | Code::Leave
            | Code::Hook | Code::MultiNewArray | Code::Throw | Code::MonitorEnter | Code::MonitorExit | Code::Unreachable => {
                return Next::Assist;
            }
        }
        self.ip = self.ip.wrapping_add(1);
        Next::Following
    }
}
