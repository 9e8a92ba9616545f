//! The text's positions, and the rules of `validate`. The device crate's tests give every form to HSAILasm.

use hsail::{BinaryOp, Inst, InstId, InvalidKind, Kernel, Label, Operand, Reg, Type};

#[test]
fn a_pc_is_the_byte_offset_of_its_instruction() {
    // Padding moves the target past 1000, where the pc's own extra digit moves it again.
    for padding in 860..920 {
        let mut kernel = Kernel::default();
        kernel.heading.push("é".to_owned() + &"x".repeat(padding));
        let target = kernel.new_label("target");
        let mov = kernel.push(Inst::Mov { ty: Type::U32, dst: Reg::s(0), src: Operand::Pc(target) });
        kernel.bind(target);
        let ret = kernel.push(Inst::Ret);
        let text = kernel.text();
        let pc = text.text.find("ret;").unwrap() as u32;
        assert_eq!((text.pc(target), text.inst_at(pc), text.inst_at(pc + 1)), (pc, Some(ret), None));
        assert_eq!(text.inst(mov), format!("mov_b32 $s0, {pc}"));
        assert_eq!(text.text.lines().nth(text.positions[1].line as usize - 1), Some("    ret;"));
    }
}

#[test]
fn broken_rules_are_named() {
    let add = |ty, dst| Inst::Binary { op: BinaryOp::Add, ty, dst, a: 1.into(), b: 2.into() };
    for (inst, at, kind) in [
        (add(Type::S8, Reg::s(0)), 0, InvalidKind::Type(Type::S8)),
        (add(Type::S64, Reg::s(0)), 0, InvalidKind::RegisterClass { reg: Reg::s(0), ty: Type::S64 }),
        (add(Type::S64, Reg::d(1024)), 2, InvalidKind::TooManyRegisters),
        (Inst::Br { target: Label(3) }, 0, InvalidKind::UnboundLabel(Label(3))),
        (Inst::LoadSpill { dst: Reg::s(0), offset: 0 }, 0, InvalidKind::SpillOffset(0)),
        (Inst::Sbr { index: Reg::s(0), targets: vec![] }, 0, InvalidKind::EmptySwitch),
    ] {
        let mut kernel = Kernel::default();
        kernel.push(inst);
        kernel.push(Inst::Ret);
        assert_eq!(kernel.validate(), Err(hsail::Invalid { at: InstId(at), kind }));
    }
    assert_eq!(Kernel::default().validate().unwrap_err().kind, InvalidKind::NoEnd);
}
