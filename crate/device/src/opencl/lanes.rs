//! HSAIL to OpenCL C for a processor's vector instructions: each register is a vector with a lane for each of eight
//! work-items.
//!
//! The lanes run in lockstep under the mask `active`, as in the simulator. Those that branch forward wait in the mask
//! of their target, and join in when the code gets there. The kernel's tail, its deopt sites and stub, is rare: lanes
//! that branch into it stop, and each runs it alone at the end, with the statements of [`super::translate`].

use std::collections::BTreeSet;

use hsail::{Address, AtomicOp, BinaryOp, Inst, Kernel, Label, Operand, Reg, RegClass, Type, UnaryOp};

use super::translate::{PRELUDE, Translator, bits_type, c_type, comparison, variable};
use crate::element::Element;
use crate::liveness::Liveness;

pub const LANES: usize = 8;

/// The time to build grows faster than the kernel.
const MAX_INSTRUCTIONS: usize = 1500;
/// Running this many instructions for no lane costs less than a mispredicted branch around them.
const SHORT_BLOCK: usize = 6;

/// The source, unless the kernel is too large, or its work-items could wait for each other.
pub fn translate(kernel: &Kernel) -> Option<String> {
    let scalar = Translator::new(kernel);
    let (last_sources, insts) = (scalar.last_sources(), kernel.insts());
    let tail = start_of_tail(kernel, &last_sources);
    let first_loop = (0..tail).find(|&at| last_sources[at] >= Some(at)).unwrap_or(tail);
    let is_in_order = |(at, inst): (usize, &Inst)| match inst {
        Inst::Atomic { op, address, .. } => {
            *op == AtomicOp::Load && at < first_loop && address.base.is_none_or(|_| is_prologue(&insts[..at]))
        }
        _ => true,
    };
    let is_suitable = tail <= MAX_INSTRUCTIONS && insts[..tail].iter().enumerate().all(is_in_order);
    is_suitable.then(|| Lanes { liveness: Liveness::of(kernel), scalar, last_sources, tail }.source())
}

/// Whether every work-item computes the same in `insts`. An atomic load is ordered only if all lanes have one address.
fn is_prologue(insts: &[Inst]) -> bool {
    insts.iter().all(|inst| matches!(inst, Inst::LoadKernarg { .. } | Inst::Atomic { .. }))
}

/// The block of the first deopt site, if nothing falls into it and nothing after it branches back; else the end.
fn start_of_tail(kernel: &Kernel, last_sources: &[Option<usize>]) -> usize {
    let insts = kernel.insts();
    let site = insts.iter().position(|inst| inst.sources().any(|(operand, _)| matches!(operand, Operand::Pc(_))));
    let start = site.and_then(|site| insts[..site].iter().rposition(|inst| !inst.falls_through())).map(|last| last + 1);
    start.filter(|&start| last_sources[..start].iter().all(|&source| source < Some(start))).unwrap_or(insts.len())
}

struct Lanes<'k> {
    scalar: Translator<'k>,
    last_sources: Vec<Option<usize>>,
    liveness: Liveness,
    tail: usize,
}

/// The vector's name is the scalar's in capitals.
fn vector(reg: Reg) -> String {
    variable(reg).to_uppercase()
}

fn vector_type(scalar: &str) -> String {
    format!("{}{LANES}", if scalar == "bool" { "int" } else { scalar })
}

impl Lanes<'_> {
    fn insts(&self) -> &[Inst] {
        self.scalar.kernel.insts()
    }

    fn target(&self, label: Label) -> usize {
        self.scalar.kernel.target(label).0 as usize
    }

    /// Whether lanes can wait at an instruction: a target, or what follows a branch back.
    fn is_meeting_point(&self, at: usize) -> bool {
        let branches_back = |before: usize| self.insts()[before].targets().iter().any(|&label| self.target(label) < at);
        at < self.tail && (self.last_sources[at].is_some() || at.checked_sub(1).is_some_and(branches_back))
    }

    fn source(&self) -> String {
        let mut out = format!("{PRELUDE}{}\nBEGIN_KERNEL({LANES})\nBEGIN_LANES\n", include_str!("lanes.cl"));
        let variables = self.scalar.variables();
        out.extend(
            variables.iter().map(|(ty, name)| format!("    {} {} = 0;\n", vector_type(ty), name.to_uppercase())),
        );
        let points: Vec<usize> = (0..self.tail).filter(|&at| self.is_meeting_point(at)).collect();
        out.extend(points.iter().map(|at| format!("    int8 waiting{at} = 0;\n")));
        for (at, inst) in self.insts()[..self.tail].iter().enumerate() {
            let is_point = self.is_meeting_point(at);
            if is_point {
                out += &format!("join{at}: active |= waiting{at}; waiting{at} = 0;\n");
            }
            let follows_branch = at > 0 && self.insts()[at - 1].targets().iter().any(|&it| self.target(it) < self.tail);
            let next = points.get(points.partition_point(|&point| point <= at)).copied().unwrap_or(self.tail);
            let is_access = |inst: &Inst| matches!(inst, Inst::Load { .. } | Inst::Store { .. });
            if (is_point || follows_branch) && (next - at > SHORT_BLOCK || self.insts()[at..next].iter().any(is_access))
            {
                out += &format!("    if (!ANY(active)) goto join{next};\n");
            }
            out += &format!(
                "{}    {{ {}; }}\n",
                if is_point { format!("run{at}:\n") } else { String::new() },
                self.statement(inst, at)
            );
        }
        out += &format!("join{}:\n    if (!ANY(leaves_for != 0)) return;\n", self.tail);
        out += "    for (int lane = 0; lane < 8; lane++, id++) {\n";
        out.extend(variables.iter().map(|(ty, name)| format!("    {ty} {name} = {}[lane];\n", name.to_uppercase())));
        let entries = (self.tail..self.insts().len()).filter(|&at| self.last_sources[at].is_some());
        let cases: String = entries.map(|at| format!("case {at}: goto i{at}; ")).collect();
        out + &format!("    switch (leaves_for[lane]) {{ {cases}default: continue; }}\n")
            + &self.scalar.statements(self.tail, "continue")
            + "    }\n    return;\nEND_KERNEL\n"
    }

    /// The element whose address is computed at `at` and the next instruction, and accessed after them.
    fn element(&self, at: usize) -> Option<Element> {
        Element::at(self.insts(), at, &self.liveness).filter(|_| self.last_sources[at + 1..at + 3] == [None; 2])
    }

    fn statement(&self, inst: &Inst, at: usize) -> String {
        let [here, before, two_before] = [0, 1, 2].map(|back| self.element(at.checked_sub(back)?));
        if here.or(before).is_some() {
            return String::new();
        }
        let access = |ty: Type, address: Address| {
            let plain = Element { array: address.base.map_or(0.into(), Operand::Reg), index: 0.into(), scale: 0 };
            let Element { array, index, scale } = *two_before.as_ref().unwrap_or(&plain);
            let (array, index) = (self.bits(array, Type::U64), self.bits(index, Type::U32));
            let in_memory = if ty.size() < 4 { c_type(ty) } else { bits_type(ty) };
            let address = format!("ADDRESS({array}, {index}, {scale:#x}ul, {:#x}ul)", address.offset);
            format!("{in_memory}, {}, {}, {address}, {at}", bits_type(ty), ty.size())
        };
        match *inst {
            Inst::Load { ty, dst, address } => {
                format!("LOAD({}, PLAIN_LOAD) {}", access(ty, address), self.assign(dst, at, "loaded"))
            }
            Inst::Atomic { ty, dst: Some(dst), address, .. } => {
                format!("LOAD({}, ATOMIC_LOAD) {}", access(ty, address), self.assign(dst, at, "loaded"))
            }
            Inst::Store { ty, src, address } => format!("STORE({}, {})", access(ty, address), self.bits(src, ty)),
            Inst::StoreSpill { src, offset } => {
                let (word, shift) = (format!("SPILL{}", offset / 8), offset % 8 * 8);
                let others = if src.class == RegClass::D { 0 } else { !(0xffff_ffffu64 << shift) };
                let new = format!("({word} & {others:#x}ul) | CONVERT({}, ulong8) << {shift}", vector(src));
                format!("{word} = CHOOSE_ulong(active, {new}, {word})")
            }
            Inst::Fence => "FENCE()".to_owned(),
            Inst::Ret => "active = 0".to_owned(),
            Inst::Br { target } => self.branch("active", target, at),
            Inst::Cbr { condition, target } => self.branch(&format!("active & {}", vector(condition)), target, at),
            Inst::Sbr { index, ref targets } => self.switch(index, targets, at),
            _ => {
                let dst = inst.destination().expect("every other instruction computes a value");
                self.expression(inst)
                    .map_or_else(|| self.lane_by_lane(inst, dst, at), |value| self.assign(dst, at, &value))
            }
        }
    }

    /// Spares the lanes that wait, if they will read the register.
    fn assign(&self, dst: Reg, at: usize, value: &str) -> String {
        let (name, ty) = (vector(dst), bits_type(dst.unsigned_type()));
        if self.liveness.is_awaited(dst, at) {
            format!("{name} = CHOOSE_{ty}(active, {value}, {name})")
        } else {
            format!("{name} = {value}")
        }
    }

    /// Takes the lanes of `taken` out of `active`, to wait at `target`.
    fn park(&self, target: usize) -> String {
        match target < self.tail {
            true => format!("waiting{target} |= taken; active &= ~taken"),
            false => {
                format!("if (RARELY(ANY(taken))) {{ leaves_for |= as_uint8(taken) & {target}u; active &= ~taken; }}")
            }
        }
    }

    fn branch(&self, lanes: &str, label: Label, at: usize) -> String {
        let target = self.target(label);
        if target > at {
            return format!("taken = {lanes}; {}", self.park(target));
        }
        let stay = if self.insts()[at].falls_through() {
            format!("waiting{} |= active & ~taken;", at + 1)
        } else {
            String::new()
        };
        format!("taken = {lanes}; if (ANY(taken)) {{ {stay} active = taken; goto run{target}; }}")
    }

    /// An index outside the table leads to its first label.
    fn switch(&self, index: Reg, labels: &[Label], at: usize) -> String {
        let targets: Vec<usize> = labels.iter().map(|&label| self.target(label)).collect();
        let others = targets.iter().enumerate().filter(|&(_, target)| *target != targets[0]);
        let cases = others.map(|(case, &target)| {
            format!("taken = arriving & ({} == {case}u); {}; ", vector(index), self.park(target))
        });
        let back: BTreeSet<usize> = targets.iter().copied().filter(|&target| target <= at).collect();
        let jumps = back.iter().map(|target| format!("; if (ANY(waiting{target})) goto join{target}"));
        let (cases, default) = (cases.collect::<String>(), self.park(targets[0]));
        format!(
            "const int8 arriving = active; {cases}taken = active; {default}; active = 0{}",
            jumps.collect::<String>()
        )
    }

    fn bits(&self, operand: Operand, ty: Type) -> String {
        match (operand, ty) {
            (Operand::Reg(reg), _) => vector(reg),
            (_, Type::B1) => format!("(int8)(-{})", self.scalar.bits(operand, ty)),
            _ => format!("({})({})", vector_type(bits_type(ty)), self.scalar.bits(operand, ty)),
        }
    }

    fn value(&self, operand: Operand, ty: Type) -> String {
        format!("as_{}({})", vector_type(c_type(ty)), self.bits(operand, ty))
    }

    /// The result in every lane, where an operator of vectors computes it.
    fn expression(&self, inst: &Inst) -> Option<String> {
        let to_bits = |value: String, ty: Type| format!("as_{}({value})", vector_type(bits_type(ty)));
        let convert = |value: String, ty: &str| format!("CONVERT({value}, {})", vector_type(ty));
        Some(match *inst {
            Inst::Mov { ty, src, .. } => self.bits(src, ty),
            Inst::Unary { op: UnaryOp::Not, ty, src, .. } => format!("~{}", self.bits(src, ty)),
            Inst::Binary { op, ty, a, b, .. } if op.is_shift() => {
                let count = convert(format!("{} & {}u", self.bits(b, Type::U32), ty.size() * 8 - 1), c_type(ty));
                to_bits(format!("{} {} {count}", self.value(a, ty), if op == BinaryOp::Shl { "<<" } else { ">>" }), ty)
            }
            Inst::Binary { op, ty, a, b, .. } => {
                use BinaryOp::*;
                let operators = [(Add, '+'), (Sub, '-'), (Mul, '*'), (And, '&'), (Or, '|'), (Xor, '^')];
                let (_, operator) = operators.into_iter().find(|(known, _)| *known == op)?;
                let operand = |operand| if ty.is_float() { self.value(operand, ty) } else { self.bits(operand, ty) };
                to_bits(format!("{} {operator} {}", operand(a), operand(b)), ty)
            }
            Inst::Mad { ty, a, b, c, .. } if !ty.is_float() => {
                format!("{} * {} + {}", self.bits(a, ty), self.bits(b, ty), self.bits(c, ty))
            }
            Inst::Cmp { condition, ty, a, b, .. } => {
                convert(comparison(condition, ty, &self.value(a, ty), &self.value(b, ty)), "int")
            }
            Inst::Cmov { ty, condition, if_true, if_false, .. } => {
                format!(
                    "CHOOSE_{}({}, {}, {})",
                    bits_type(ty),
                    vector(condition),
                    self.bits(if_true, ty),
                    self.bits(if_false, ty)
                )
            }
            Inst::Cvt { to, from, src, .. } if from.size() >= 4 && (to.is_float() || !from.is_float()) => {
                to_bits(convert(self.value(src, from), c_type(to)), to)
            }
            Inst::LoadKernarg { dst, .. } => {
                let ty = bits_type(dst.unsigned_type());
                format!("({})(({ty}){})", vector_type(ty), self.scalar.expression(inst))
            }
            Inst::LoadSpill { dst, offset } => {
                convert(format!("SPILL{} >> {}", offset / 8, offset % 8 * 8), bits_type(dst.unsigned_type()))
            }
            Inst::WorkItemId { .. } => "id + LANE_NUMBERS".to_owned(),
            _ => return None,
        })
    }

    /// The scalar expression for each lane. None can trap, and the compiler joins many of them into vectors again.
    fn lane_by_lane(&self, inst: &Inst, dst: Reg, at: usize) -> String {
        let sources: BTreeSet<Reg> = inst.sources().filter_map(|(operand, _)| operand.reg()).collect();
        let declare =
            |reg: Reg| format!("{} {} = {}[lane]; ", bits_type(reg.unsigned_type()), variable(reg), vector(reg));
        let (ty, scalars) =
            (vector_type(bits_type(dst.unsigned_type())), sources.into_iter().map(declare).collect::<String>());
        format!(
            "{ty} result; EACH_LANE {{ {scalars}result[lane] = {}; }} {}",
            self.scalar.expression(inst),
            self.assign(dst, at, "result")
        )
    }
}
