//! The device's side of Sumatra's protocol: the kernel's arguments, the prologue and the deopt stub.

use deopt::SaveCounts;
use deopt::layout::{header, record};
use hsail::{Address, AtomicOp, BinaryOp, Condition, Inst, KernargId, Kernel, Label, Reg, RegClass, Type, UnaryOp};
use rustc_hash::FxHashSet;
use vm::layout::SAFEPOINT_FLAG;

use super::Emitter;
use super::allocation::Home;
use super::assembler::signed;
use super::install::{location, saved_homes};
use crate::{Unit, ir};

/// The arguments after the captured values, in the order of [`crate::Launch::kernargs`].
#[derive(Copy, Clone)]
pub struct Kernargs {
    base: KernargId,
    index_list: KernargId,
    pub force: KernargId,
    deopt_info: KernargId,
}

impl Kernargs {
    pub fn declare(kernel: &mut Kernel, unit: &Unit) -> Kernargs {
        for (index, &ty) in unit.graph.captured.iter().enumerate() {
            kernel.add_kernarg(format!("_arg{index}"), signed(ty));
        }
        Kernargs {
            base: kernel.add_kernarg("_base", Type::S32),
            index_list: kernel.add_kernarg("_indexList", Type::U64),
            force: kernel.add_kernarg("_force", Type::U64),
            deopt_info: kernel.add_kernarg("_deoptInfo", Type::U64),
        }
    }
}

fn field(base: Reg, offset: usize) -> Address {
    Address::at(base, offset as i64)
}

impl Emitter<'_, '_, '_> {
    pub(super) fn load_argument(&mut self, index: u16) {
        self.asm.push(Inst::LoadKernarg { dst: self.result(), kernarg: KernargId(index.into()) });
    }

    /// The stream's value: the grid id plus the base, or the id's entry in the index list.
    pub(super) fn load_work_item(&mut self, dst: Reg) {
        let (asm, kernargs) = (&mut self.asm, self.kernargs);
        let ([id, base, ..], [entry, list, ..], done) = (asm.s, asm.d, asm.label("item"));
        asm.push(Inst::WorkItemId { dst: id });
        asm.push(Inst::LoadKernarg { dst: base, kernarg: kernargs.base });
        let sum = Inst::Binary { op: BinaryOp::Add, ty: Type::S32, dst, a: id.into(), b: base.into() };
        asm.push_commented(sum, "the work-item, unless an index list gives it");
        asm.push(Inst::LoadKernarg { dst: list, kernarg: kernargs.index_list });
        asm.branch_if(Condition::Eq, Type::U64, list, 0, done);
        asm.scaled(entry, list, id, 4);
        asm.load(Type::S32, dst, field(entry, 0));
        asm.bind(done);
    }

    fn load_buffer(&mut self) -> Reg {
        self.asm.push(Inst::LoadKernarg { dst: self.asm.d[0], kernarg: self.kernargs.deopt_info });
        self.asm.d[0]
    }

    /// Gives the label to which a work-item goes if it must not start.
    pub(super) fn prologue(&mut self) -> Label {
        let never_ran = self.asm.kernel.new_label("never_ran");
        self.asm.kernel.comment_line("Do not start if a safepoint is wanted or another work-item has deoptimized.");
        let (buffer, [wanted, occurred, ..]) = (self.load_buffer(), self.asm.s);
        self.asm.atomic(AtomicOp::Load, Type::U32, Some(wanted), Address::absolute(SAFEPOINT_FLAG));
        self.asm.atomic(AtomicOp::Load, Type::U32, Some(occurred), field(buffer, header::DEOPT_OCCURRED));
        self.asm.binary(BinaryOp::Or, Type::U32, wanted, wanted, occurred);
        self.asm.branch_if(Condition::Ne, Type::U32, wanted, 0, never_ran);
        self.prepare_forcing();
        never_ran
    }

    pub(super) fn never_ran(&mut self, label: Label) {
        let asm = &mut self.asm;
        let ([buffer, array, entry, _], [id, ..]) = (asm.d, asm.s);
        asm.bind(label);
        asm.load(Type::U64, array, field(buffer, header::NEVER_RAN_ARRAY));
        asm.push(Inst::WorkItemId { dst: id });
        asm.scaled(entry, array, id, 1);
        asm.store(Type::U8, 1, field(entry, 0));
        asm.push(Inst::Ret);
    }

    /// Every place that some site names, in order, with whether it holds 64 bits there.
    fn saved(&self) -> Vec<(Home, bool)> {
        let homes = self.exits.iter().flat_map(|exit| saved_homes(self.graph, self.allocation, exit.node));
        let distinct: FxHashSet<_> = homes.map(|(value, home)| (home, self.graph[value].ty.is_64_bit())).collect();
        let mut saved: Vec<_> = distinct.into_iter().collect();
        saved.sort_unstable();
        saved
    }

    /// Emits the stub, if any site needs it, and gives the size of the save area that it fills.
    pub(super) fn deopt_stub(&mut self) -> Result<SaveCounts, &'static str> {
        let (saved, registers) = (self.saved(), &self.unit.request.options.registers);
        let locate = |&(home, is_wide)| location(registers, home, if is_wide { ir::Type::Long } else { ir::Type::Int });
        let counts =
            SaveCounts::covering(saved.iter().map(locate), registers).ok_or("a deopt record cannot hold its frames")?;
        if !self.exits.is_empty() {
            self.claim_and_save(saved, counts);
        }
        Ok(counts)
    }

    fn claim_and_save(&mut self, saved: Vec<(Home, bool)>, counts: SaveCounts) {
        let no_slot = self.asm.kernel.new_label("no_slot");
        self.asm.bind(self.stub);
        self.asm.kernel.comment_line("Claim a slot.");
        let buffer = self.load_buffer();
        let asm = &mut self.asm;
        let ([_, slot, wide, _], [id, index, slots, narrow]) = (asm.d, asm.s);
        asm.push(Inst::WorkItemId { dst: id });
        asm.atomic(AtomicOp::Store(1.into()), Type::U32, None, field(buffer, header::DEOPT_OCCURRED));
        asm.atomic(AtomicOp::Add(1.into()), Type::U32, Some(index), field(buffer, header::NEXT_INDEX));
        asm.load(Type::U32, slots, field(buffer, header::NUM_SLOTS));
        asm.branch_if(Condition::Ge, Type::U32, index, slots, no_slot);
        asm.scaled(slot, buffer, index, counts.span() as u64);
        asm.binary(BinaryOp::Add, Type::U64, slot, slot, header::SIZE as u64);

        asm.kernel.comment_line("Save the work-item's state.");
        let fields = [
            (id.into(), record::WORKITEM, "work-item"),
            (asm.action_and_reason.into(), record::ACTION_AND_REASON, "actionAndReason"),
            (asm.pc.into(), record::PC, "pc"),
            (counts.word().into(), record::COUNTS, "counts of $s, $d and stack words"),
        ];
        for (src, offset, name) in fields {
            asm.push_commented(Inst::Store { ty: Type::U32, src, address: field(slot, offset) }, name);
        }
        for (home, is_wide) in saved {
            let (src, offset) = match home {
                Home::Register(src) if src.class == RegClass::S => (src, counts.s_offset(src.index.into())),
                Home::Register(src) => (src, counts.d_offset(src.index.into())),
                Home::Spill(byte) => (if is_wide { wide } else { narrow }, counts.stack_offset(byte)),
            };
            asm.copy(home, Home::Register(src));
            asm.store(src.unsigned_type(), src, field(slot, offset));
        }
        asm.push(Inst::Ret);

        asm.bind(no_slot);
        asm.unary(UnaryOp::Not, Type::U32, id, id);
        asm.store(Type::U32, id, field(buffer, header::DEOPT_OCCURRED));
        asm.push(Inst::Ret);
    }
}
