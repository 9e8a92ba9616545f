//! A kernel's text, and where each instruction is in it.

use std::fmt::{self, Write};

use crate::kernel::Annotation;
use crate::{AtomicOp, BinaryOp, Inst, InstId, Kernel, Label, Operand, RegClass, Type, UnaryOp};

const INDENT: &str = "    ";
/// The width that an instruction is padded to before its comment.
const COMMENT_COLUMN: usize = 44;

/// Where an instruction is in the text.
#[derive(Copy, Clone, Debug, Default, PartialEq, Eq)]
pub struct Position {
    /// Counted from 1.
    pub line: u32,
    /// The byte offset of the opcode's first letter.
    pub offset: u32,
}

/// A kernel as HSAIL 1.0 text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Text {
    pub text: String,
    /// Indexed by [`InstId`].
    pub positions: Vec<Position>,
    /// Indexed by [`Label`].
    label_offsets: Vec<u32>,
}

impl Text {
    /// The value of [`Operand::Pc`] for `label`.
    pub fn pc(&self, label: Label) -> u32 {
        self.label_offsets[label.0 as usize]
    }

    /// The instruction that starts at the byte offset `pc`.
    pub fn inst_at(&self, pc: u32) -> Option<InstId> {
        self.positions.binary_search_by_key(&pc, |position| position.offset).ok().map(|index| InstId(index as u32))
    }

    /// An instruction as it is written, without its semicolon and comment.
    pub fn inst(&self, id: InstId) -> &str {
        let rest = &self.text[self.positions[id.0 as usize].offset as usize..];
        rest.split_once(';').map_or(rest, |(inst, _)| inst)
    }
}

impl Kernel {
    /// The kernel's text. Every label that an instruction names must be bound.
    pub fn text(&self) -> Text {
        let mut printer = Printer { kernel: self, out: String::new(), lines: 1, positions: vec![], holes: vec![] };
        printer.kernel().expect("writing to a string cannot fail");
        printer.fill_holes()
    }
}

/// Writes the text with a hole for each pc, whose digits move the instructions after it.
struct Printer<'k> {
    kernel: &'k Kernel,
    out: String,
    lines: u32,
    positions: Vec<Position>,
    holes: Vec<(u32, InstId)>,
}

impl Printer<'_> {
    fn kernel(&mut self) -> fmt::Result {
        let kernel = self.kernel;
        for line in &kernel.heading {
            self.comment(line);
            self.newline();
        }
        self.line(format_args!("module &m:1:0:$full:$large:$near;"))?;
        self.newline();
        self.line(format_args!("prog kernel &run("))?;
        for (index, kernarg) in kernel.kernargs.iter().enumerate() {
            let comma = if index + 1 < kernel.kernargs.len() { "," } else { "" };
            self.line(format_args!("{INDENT}align(8) kernarg_{} %{}{comma}", kernarg.ty.name(), kernarg.name))?;
        }
        self.line(format_args!(") {{"))?;
        if kernel.spill_size > 0 {
            self.line(format_args!("{INDENT}align(8) spill_u8 %spillseg[{}];", kernel.spill_size))?;
        }
        let mut annotations = kernel.annotations.iter().peekable();
        for (index, inst) in kernel.insts.iter().enumerate() {
            let mut end_of_line = None;
            while let Some((_, annotation)) = annotations.next_if(|(at, _)| at.0 as usize == index) {
                match annotation {
                    Annotation::Label(label) => {
                        self.line(format_args!("@{}:", kernel.labels[label.0 as usize].name))?
                    }
                    Annotation::LineAbove(comment) => {
                        self.out.push_str(INDENT);
                        self.comment(comment);
                        self.newline();
                    }
                    Annotation::EndOfLine(comment) => end_of_line = Some(comment),
                }
            }
            self.commented_inst(inst, end_of_line)?;
        }
        self.line(format_args!("}};"))
    }

    fn commented_inst(&mut self, inst: &Inst, comment: Option<&String>) -> fmt::Result {
        /// The digits of a typical pc, so that comments line up.
        const PC_WIDTH: usize = 4;
        self.out.push_str(INDENT);
        let (start, holes) = (self.out.len(), self.holes.len());
        self.positions.push(Position { line: self.lines, offset: start as u32 });
        self.opcode(inst);
        self.operands(inst)?;
        self.out.push(';');
        if let Some(comment) = comment {
            let width = self.out.len() - start + PC_WIDTH * (self.holes.len() - holes);
            self.out.extend(std::iter::repeat_n(' ', COMMENT_COLUMN.saturating_sub(width).max(1)));
            self.comment(comment);
        }
        self.newline();
        Ok(())
    }

    fn newline(&mut self) {
        self.out.push('\n');
        self.lines += 1;
    }

    fn line(&mut self, line: fmt::Arguments) -> fmt::Result {
        self.out.write_fmt(line)?;
        self.newline();
        Ok(())
    }

    /// Comments quote the user's names, so anything that could end the line is replaced.
    fn comment(&mut self, comment: &str) {
        self.out.push_str("// ");
        self.out.extend(comment.chars().map(|c| if c.is_control() { ' ' } else { c }));
    }

    fn opcode(&mut self, inst: &Inst) {
        let parts: &[&str] = match *inst {
            Inst::Mov { ty, .. } => &["mov", if ty.is_float() { ty.name() } else { ty.bits_name() }],
            Inst::Unary { op, ty, .. } => {
                let name = ["neg", "abs", "not", "sqrt", "floor", "ceil", "rint", "popcount", "firstbit", "lastbit"];
                let name = name[op as usize];
                match op {
                    UnaryOp::Not => &[name, ty.bits_name()],
                    UnaryOp::PopCount => &[name, "u32", ty.bits_name()],
                    UnaryOp::FirstBit | UnaryOp::LastBit => &[name, "u32", if ty.size() == 8 { "u64" } else { "u32" }],
                    _ => &[name, ty.name()],
                }
            }
            Inst::Binary { op, ty, .. } => &[
                ["add", "sub", "mul", "div", "rem", "min", "max", "and", "or", "xor", "shl", "shr"][op as usize],
                if matches!(op, BinaryOp::And | BinaryOp::Or | BinaryOp::Xor) { ty.bits_name() } else { ty.name() },
            ],
            Inst::Mad { ty, .. } => &[if ty.is_float() { "fma" } else { "mad" }, ty.name()],
            Inst::Cmp { condition, ty, .. } => {
                let name = ["eq", "ne", "lt", "le", "gt", "ge", "equ", "neu", "ltu", "leu", "gtu", "geu", "nan", "num"];
                &["cmp", name[condition as usize], "b1", ty.name()]
            }
            Inst::Cmov { ty, .. } => &["cmov", ty.bits_name()],
            Inst::Cvt { to, from, .. } => {
                let opcode = match (to, from) {
                    (Type::F64, Type::F32) | (_, Type::B1) => "cvt",
                    (Type::F32 | Type::F64, _) => "cvt_near",
                    (_, Type::F32 | Type::F64) => "cvt_zeroi_sat",
                    _ => "cvt",
                };
                &[opcode, to.name(), from.name()]
            }
            Inst::Load { ty, .. } => &["ld_global", ty.name()],
            Inst::Store { ty, .. } => &["st_global", ty.name()],
            Inst::LoadKernarg { kernarg, .. } => &["ld_kernarg", self.kernel.kernargs[kernarg.0 as usize].ty.name()],
            Inst::LoadSpill { dst, .. } => &["ld_spill", dst.unsigned_type().name()],
            Inst::StoreSpill { src, .. } => &["st_spill", src.unsigned_type().name()],
            Inst::Atomic { op, ty, dst, .. } => {
                let (name, order, ty) = match op {
                    AtomicOp::Load => ("ld", "scacq", ty.bits_name()),
                    AtomicOp::Store(_) => ("st", "screl", ty.bits_name()),
                    AtomicOp::Add(_) => ("add", "scar", ty.name()),
                    AtomicOp::Exchange(_) => ("exch", "scar", ty.bits_name()),
                    AtomicOp::CompareAndSwap { .. } => ("cas", "scar", ty.bits_name()),
                };
                &[if dst.is_some() { "atomic" } else { "atomicnoret" }, name, "global", order, "system", ty]
            }
            Inst::Fence => &["memfence_scar_system"],
            Inst::WorkItemId { .. } => &["workitemabsid_u32"],
            Inst::Br { .. } => &["br"],
            Inst::Cbr { .. } => &["cbr_b1"],
            Inst::Sbr { .. } => &["sbr_u32"],
            Inst::Ret => &["ret"],
        };
        for part in parts {
            self.out.push_str(part);
            self.out.push('_');
        }
        self.out.pop();
    }

    fn operands(&mut self, inst: &Inst) -> fmt::Result {
        let kernel = self.kernel;
        let label = |label: &Label| &kernel.labels[label.0 as usize].name;
        match inst {
            Inst::Load { dst, address, .. } => write!(self.out, " {dst}, {address}"),
            Inst::Store { ty, src, address } => {
                self.out.push(' ');
                self.operand(*src, *ty)?;
                write!(self.out, ", {address}")
            }
            Inst::LoadKernarg { dst, kernarg } => {
                write!(self.out, " {dst}, [%{}]", kernel.kernargs[kernarg.0 as usize].name)
            }
            Inst::LoadSpill { dst: reg, offset } | Inst::StoreSpill { src: reg, offset } => {
                write!(self.out, " {reg}, [%spillseg][{offset}]")
            }
            Inst::Atomic { dst, address, .. } => {
                if let Some(dst) = dst {
                    write!(self.out, " {dst},")?;
                }
                write!(self.out, " {address}")?;
                self.more_operands(inst.sources().skip(address.base.iter().count()))
            }
            Inst::WorkItemId { dst } => write!(self.out, " {dst}, 0"),
            Inst::Br { target } => write!(self.out, " @{}", label(target)),
            Inst::Cbr { condition, target } => write!(self.out, " {condition}, @{}", label(target)),
            Inst::Sbr { index, targets } => {
                write!(self.out, " {index} [")?;
                for (place, target) in targets.iter().enumerate() {
                    write!(self.out, "{}@{}", if place == 0 { "" } else { ", " }, label(target))?;
                }
                write!(self.out, "]")
            }
            _ => {
                let Some(dst) = inst.destination() else { return Ok(()) };
                write!(self.out, " {dst}")?;
                // `cmov` has only bit types, whose constants are integers.
                let is_cmov = matches!(inst, Inst::Cmov { .. });
                let spelled = |ty: Type| if is_cmov && ty.is_float() { dst.unsigned_type() } else { ty };
                self.more_operands(inst.sources().map(|(operand, ty)| (operand, spelled(ty))))
            }
        }
    }

    fn more_operands(&mut self, mut operands: impl Iterator<Item = (Operand, Type)>) -> fmt::Result {
        operands.try_for_each(|(operand, ty)| {
            self.out.push_str(", ");
            self.operand(operand, ty)
        })
    }

    fn operand(&mut self, operand: Operand, ty: Type) -> fmt::Result {
        /// Integers further from 0 than this are addresses or bit patterns, and read better in hexadecimal.
        const DECIMAL_LIMIT: u64 = 1 << 24;
        let bits = match operand {
            Operand::Reg(reg) => return write!(self.out, "{reg}"),
            Operand::Pc(label) => {
                self.holes.push((self.out.len() as u32, self.kernel.target(label)));
                return Ok(());
            }
            Operand::Imm(bits) => bits,
        };
        let (unsigned, signed) = match ty.class() {
            RegClass::C => (bits & 1, (bits & 1) as i64),
            RegClass::S => (u64::from(bits as u32), i64::from(bits as i32)),
            RegClass::D => (bits, bits as i64),
        };
        match ty {
            Type::F32 => write!(self.out, "0F{unsigned:08x}"),
            Type::F64 => write!(self.out, "0D{unsigned:016x}"),
            _ if signed.unsigned_abs() < DECIMAL_LIMIT => write!(self.out, "{signed}"),
            _ => write!(self.out, "{unsigned:#x}"),
        }
    }

    /// The instructions' offsets once the holes are filled. Widths only grow from round to round, so this ends.
    fn settle_offsets(&self) -> Vec<u32> {
        let mut offsets: Vec<u32> = self.positions.iter().map(|position| position.offset).collect();
        loop {
            let mut holes = self.holes.iter().peekable();
            let mut digits = 0;
            let moved = self.positions.iter().map(|position| {
                while let Some((_, target)) = holes.next_if(|(at, _)| *at < position.offset) {
                    digits += offsets[target.0 as usize].ilog10() + 1;
                }
                position.offset + digits
            });
            let moved: Vec<u32> = moved.collect();
            if moved == offsets {
                return offsets;
            }
            offsets = moved;
        }
    }

    fn fill_holes(mut self) -> Text {
        let offsets = self.settle_offsets();
        let mut text = String::with_capacity(self.out.len() + 8 * self.holes.len());
        let mut copied = 0;
        for &(at, target) in &self.holes {
            text.push_str(&self.out[copied..at as usize]);
            text.push_str(&offsets[target.0 as usize].to_string());
            copied = at as usize;
        }
        text.push_str(&self.out[copied..]);
        for (position, &offset) in self.positions.iter_mut().zip(&offsets) {
            position.offset = offset;
        }
        let offset_of = |at: Option<InstId>| at.and_then(|at| offsets.get(at.0 as usize).copied()).unwrap_or(0);
        let label_offsets = self.kernel.labels.iter().map(|label| offset_of(label.at)).collect();
        Text { text, positions: self.positions, label_offsets }
    }
}
