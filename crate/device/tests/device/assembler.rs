//! HSAILasm accepts every instruction form that we can print.

use std::process::Command;

use hsail::{Address, AtomicOp, Inst, Kernel, Operand, Reg, Type};

use crate::forms::{TYPES, computations, register, valid};

fn accesses(source: impl Fn(Type, u16) -> Operand) -> Vec<Inst> {
    let mut insts = vec![];
    for ty in TYPES {
        let (reg, value) = (register(ty, 2), source(ty, 0));
        for address in
            [0, 16, -8].map(|offset| Address::at(Reg::d(0), offset)).into_iter().chain([Address::absolute(1 << 35)])
        {
            insts.extend([Inst::Load { ty, dst: reg, address }, Inst::Store { ty, src: value, address }]);
            let swap = AtomicOp::CompareAndSwap { expected: value, new: source(ty, 1) };
            for op in [AtomicOp::Load, AtomicOp::Store(value), AtomicOp::Add(value), AtomicOp::Exchange(value), swap] {
                insts.extend([None, Some(reg)].map(|dst| Inst::Atomic { op, ty, dst, address }));
            }
        }
        insts.extend([Inst::LoadSpill { dst: reg, offset: 8 }, Inst::StoreSpill { src: reg, offset: 0 }]);
    }
    valid(insts)
}

#[test]
fn hsailasm_accepts_every_form() {
    let Some(assembler) = oracle::tool("HSAILasm") else { return };
    let mut kernel = Kernel::default();
    kernel.spill_size = 16;
    kernel.heading.push("Größe\r\nret; */ \\".to_owned());
    for ty in TYPES.into_iter().filter(|ty| ty.size() >= 4) {
        let kernarg = kernel.add_kernarg(format!("arg_{}", ty.name()), ty);
        kernel.push(Inst::LoadKernarg { dst: register(ty, 0), kernarg });
    }
    for constant in [None, Some(0), Some(8), Some(u64::MAX), Some(1 << 31), Some(1 << 63), Some(0x7fc0_0000)] {
        let source = |ty, index| constant.map_or(register(ty, index).into(), Operand::Imm);
        for inst in computations(|ty| register(ty, 2), source).into_iter().chain(accesses(source)) {
            kernel.push(inst);
        }
    }
    let target = kernel.new_label("end");
    kernel.push_commented(Inst::Mov { ty: Type::U32, dst: Reg::s(0), src: Operand::Pc(target) }, "a\nb");
    let branches =
        [Inst::Cbr { condition: Reg::c(0), target }, Inst::Sbr { index: Reg::s(0), targets: vec![target; 2] }];
    for inst in [Inst::Fence, Inst::WorkItemId { dst: Reg::s(0) }, Inst::Br { target }].into_iter().chain(branches) {
        kernel.push(inst);
    }
    kernel.bind(target);
    kernel.push(Inst::Ret);
    kernel.validate().unwrap();

    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("all.hsail"), kernel.text().text).unwrap();
    let output = Command::new(assembler).arg("all.hsail").current_dir(&folder).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&[output.stdout, output.stderr].concat()));
}
