//! HSAIL to OpenCL C: a variable for each register, a statement for each instruction, a `goto` for each branch.
//!
//! The deopt stub is translated like any other code, so the buffer holds the registers that the ScopeDescs name.
//! No name or comment of the kernel reaches the source.

use std::collections::BTreeSet;

use hsail::{Address, AtomicOp, BinaryOp, Condition, Inst, Kernel, Operand, Reg, RegClass, Text, Type, UnaryOp};

pub const PRELUDE: &str = include_str!("prelude.cl");

/// The OpenCL C source of a valid kernel. Its entry point is `run`.
pub fn translate(kernel: &Kernel) -> String {
    let translator = Translator::new(kernel);
    let zeroed = translator.variables().into_iter().map(|(ty, name)| format!("    {ty} {name} = 0;\n"));
    format!(
        "{PRELUDE}\nBEGIN_KERNEL(1)\n{}{}END_KERNEL\n",
        zeroed.collect::<String>(),
        translator.statements(0, "return")
    )
}

pub struct Translator<'k> {
    pub kernel: &'k Kernel,
    text: Text,
}

pub fn c_type(ty: Type) -> &'static str {
    ["bool", "char", "uchar", "short", "ushort", "int", "uint", "long", "ulong", "float", "double"][ty as usize]
}

/// The type of the registers that hold `ty`.
pub fn bits_type(ty: Type) -> &'static str {
    ["bool", "uint", "ulong"][ty.class() as usize]
}

pub fn variable(reg: Reg) -> String {
    reg.to_string().replace('$', "")
}

/// The register contents that stand for `value`, an expression of type `ty`.
fn to_bits(value: &str, ty: Type) -> String {
    if ty.is_float() { format!("as_{}({value})", bits_type(ty)) } else { format!("({})({value})", bits_type(ty)) }
}

impl Translator<'_> {
    pub fn new(kernel: &Kernel) -> Translator<'_> {
        Translator { kernel, text: kernel.text() }
    }

    /// The type and name of each register and spill word. All start at 0, because the stub also saves those that were
    /// never written.
    pub fn variables(&self) -> BTreeSet<(&'static str, String)> {
        let insts = self.kernel.insts();
        let spill_words = insts.iter().filter_map(|inst| match inst {
            Inst::LoadSpill { offset, .. } | Inst::StoreSpill { offset, .. } => {
                Some(("ulong", format!("spill{}", offset / 8)))
            }
            _ => None,
        });
        let registers: BTreeSet<Reg> = insts.iter().flat_map(Inst::registers).collect();
        registers.into_iter().map(|reg| (bits_type(reg.unsigned_type()), variable(reg))).chain(spill_words).collect()
    }

    /// For each branch target, the last instruction that leads to it.
    pub fn last_sources(&self) -> Vec<Option<usize>> {
        let mut sources = vec![None; self.kernel.insts().len()];
        for (at, inst) in self.kernel.insts().iter().enumerate() {
            inst.targets().iter().for_each(|&label| sources[self.kernel.target(label).0 as usize] = Some(at));
        }
        sources
    }

    /// The instructions from `start` on. A target is labelled `i` and its index; `ret` is the statement that ends one
    /// work-item.
    pub fn statements(&self, start: usize, ret: &str) -> String {
        let (mut out, mut loop_end) = (String::new(), None);
        for (at, (inst, last_source)) in self.kernel.insts().iter().zip(self.last_sources()).enumerate().skip(start) {
            if last_source.is_some() {
                out += &format!("i{at}:\n");
            }
            loop_end = loop_end.max(last_source);
            let watchdog = if matches!(inst, Inst::Atomic { .. }) && loop_end > Some(at) { "WATCHDOG(); " } else { "" };
            let statement = if *inst == Inst::Ret { ret.to_owned() } else { self.statement(inst, at) };
            out += &format!("    {watchdog}{statement};\n");
        }
        out
    }

    fn statement(&self, inst: &Inst, at: usize) -> String {
        let goto = |&label| format!("goto i{}", self.kernel.target(label).0);
        let locate = |ty: Type, address: Address| {
            let base = address.base.map_or_else(|| "0".to_owned(), variable);
            format!("LOCATE({}, {base} + {:#x}ul, {at})", ty.size(), address.offset)
        };
        match *inst {
            Inst::Load { ty, dst, address } => {
                let extend = if ty.is_float() { bits_type(ty) } else { c_type(ty) };
                format!("{} {} = ({extend})*AT({})", locate(ty, address), variable(dst), ty.size())
            }
            Inst::Store { ty, src, address } => {
                format!("{} *AT({}) = {}; WRITTEN(offset)", locate(ty, address), ty.size(), self.bits(src, ty))
            }
            Inst::Atomic { op, ty, dst, address } => format!("{} {}", locate(ty, address), self.atomic(op, ty, dst)),
            Inst::StoreSpill { src, offset } if src.class == RegClass::D => {
                format!("spill{} = {}", offset / 8, variable(src))
            }
            Inst::StoreSpill { src, offset } => {
                let (word, shift) = (offset / 8, offset % 8 * 8);
                format!(
                    "spill{word} = (spill{word} & ~(0xfffffffful << {shift})) | (ulong){} << {shift}",
                    variable(src)
                )
            }
            Inst::Fence => "FENCE()".to_owned(),
            Inst::Br { ref target } => goto(target),
            Inst::Cbr { condition, ref target } => format!("if ({}) {}", variable(condition), goto(target)),
            Inst::Sbr { index, ref targets } => {
                let cases = targets.iter().enumerate().map(|(case, label)| format!("case {case}: {}; ", goto(label)));
                format!("switch ({}) {{ default: {}}}", variable(index), cases.collect::<String>())
            }
            _ => {
                let dst = inst.destination().expect("every other instruction computes a value");
                format!("{} = {}", variable(dst), self.expression(inst))
            }
        }
    }

    fn atomic(&self, op: AtomicOp, ty: Type, dst: Option<Reg>) -> String {
        let (name, operands) = match op {
            AtomicOp::Load => return format!("ATOMIC_LOAD({}, {})", dst.map(variable).unwrap_or_default(), ty.size()),
            AtomicOp::Store(value) | AtomicOp::Exchange(value) => ("xchg", self.bits(value, ty)),
            AtomicOp::Add(value) => ("add", self.bits(value, ty)),
            AtomicOp::CompareAndSwap { expected, new } => {
                ("cmpxchg", format!("{}, {}", self.bits(expected, ty), self.bits(new, ty)))
            }
        };
        let assign = dst.map(|dst| variable(dst) + " = ").unwrap_or_default();
        let family = if ty.size() == 8 { "atom" } else { "atomic" };
        format!("ORDERED({assign}{family}_{name}(AT({}), {operands})); WRITTEN(offset)", ty.size())
    }

    /// An operand as its register would hold it.
    pub fn bits(&self, operand: Operand, ty: Type) -> String {
        let bits = match operand {
            Operand::Reg(reg) => return variable(reg),
            Operand::Imm(bits) => bits,
            Operand::Pc(label) => self.text.pc(label).into(),
        };
        match ty.class() {
            RegClass::C => (bits & 1 == 1).to_string(),
            RegClass::S => format!("{:#x}u", bits as u32),
            RegClass::D => format!("{bits:#x}ul"),
        }
    }

    /// An operand as a value of type `ty`.
    fn value(&self, operand: Operand, ty: Type) -> String {
        let (bits, name) = (self.bits(operand, ty), c_type(ty));
        if ty.is_float() { format!("as_{name}({bits})") } else { format!("({name}){bits}") }
    }

    /// The bits that an instruction leaves in its destination. Signed overflow is undefined in C, so whatever can
    /// wrap is computed on the unsigned bits.
    pub fn expression(&self, inst: &Inst) -> String {
        match *inst {
            Inst::Mov { ty, src, .. } => self.bits(src, ty),
            Inst::Unary { op, ty, src, .. } => self.unary(op, ty, src),
            Inst::Binary { op, ty, a, b, .. } => self.binary(op, ty, a, b),
            Inst::Mad { ty, a, b, c, .. } if ty.is_float() => {
                to_bits(&format!("fma({})", [a, b, c].map(|operand| self.value(operand, ty)).join(", ")), ty)
            }
            Inst::Mad { ty, a, b, c, .. } => {
                format!("{} * {} + {}", self.bits(a, ty), self.bits(b, ty), self.bits(c, ty))
            }
            Inst::Cmp { condition, ty, a, b, .. } => comparison(condition, ty, &self.value(a, ty), &self.value(b, ty)),
            Inst::Cmov { ty, condition, if_true, if_false, .. } => {
                format!("{} ? {} : {}", variable(condition), self.bits(if_true, ty), self.bits(if_false, ty))
            }
            Inst::Cvt { to, from, src, .. } if from.is_float() && !to.is_float() => {
                to_bits(&format!("{}_of_{}({})", c_type(to), c_type(from), self.value(src, from)), to)
            }
            Inst::Cvt { to, from, src, .. } => to_bits(&format!("({}){}", c_type(to), self.value(src, from)), to),
            Inst::LoadKernarg { kernarg, .. } => format!("launch[KERNARGS + {}]", kernarg.0),
            Inst::LoadSpill { offset, .. } => format!("spill{} >> {}", offset / 8, offset % 8 * 8),
            Inst::WorkItemId { .. } => "id".to_owned(),
            _ => unreachable!("{inst:?} is a statement"),
        }
    }

    fn unary(&self, op: UnaryOp, ty: Type, src: Operand) -> String {
        let (bits, value) = (self.bits(src, ty), self.value(src, ty));
        let call = |function: &str| to_bits(&format!("{function}({value})"), ty);
        match op {
            UnaryOp::Neg if ty.is_float() => call("-"),
            UnaryOp::Neg => format!("0 - {bits}"),
            UnaryOp::Abs if ty.is_float() => call("fabs"),
            UnaryOp::Abs => format!("{value} < 0 ? 0 - {bits} : {bits}"),
            UnaryOp::Not => format!("{}{bits}", if ty == Type::B1 { '!' } else { '~' }),
            UnaryOp::Sqrt => call(&format!("sqrt_{}", c_type(ty))),
            UnaryOp::Floor => call("floor"),
            UnaryOp::Ceil => call("ceil"),
            UnaryOp::Rint => call("rint"),
            UnaryOp::PopCount => format!("popcount({bits})"),
            UnaryOp::FirstBit => format!("firstbit_{}({bits})", bits_type(ty)),
            UnaryOp::LastBit => format!("lastbit_{}({bits})", bits_type(ty)),
        }
    }

    fn binary(&self, op: BinaryOp, ty: Type, a: Operand, b: Operand) -> String {
        let typed = |operator: &str| to_bits(&format!("{} {operator} {}", self.value(a, ty), self.value(b, ty)), ty);
        let infix = |operator: &str| match ty.is_float() {
            true => typed(operator),
            false => format!("{} {operator} {}", self.bits(a, ty), self.bits(b, ty)),
        };
        let call = |function: &str| to_bits(&format!("{function}({}, {})", self.value(a, ty), self.value(b, ty)), ty);
        let helper = |name: &str| call(&format!("{name}_{}", c_type(ty)));
        let count = || format!("({} & {})", self.bits(b, Type::U32), ty.size() * 8 - 1);
        match op {
            BinaryOp::Add => infix("+"),
            BinaryOp::Sub => infix("-"),
            BinaryOp::Mul => infix("*"),
            BinaryOp::And => infix("&"),
            BinaryOp::Or => infix("|"),
            BinaryOp::Xor => infix("^"),
            BinaryOp::Div => helper("div"),
            BinaryOp::Rem => helper("rem"),
            BinaryOp::Min if ty.is_float() => helper("min"),
            BinaryOp::Max if ty.is_float() => helper("max"),
            BinaryOp::Min => call("min"),
            BinaryOp::Max => call("max"),
            BinaryOp::Shl => format!("{} << {}", self.bits(a, ty), count()),
            BinaryOp::Shr => format!("{} >> {}", self.value(a, ty), count()),
        }
    }
}

pub fn comparison(condition: Condition, ty: Type, a: &str, b: &str) -> String {
    match condition {
        Condition::Eq => format!("{a} == {b}"),
        Condition::Ne if ty.is_float() => format!("({a} < {b}) | ({a} > {b})"),
        Condition::Ne => format!("{a} != {b}"),
        Condition::Lt => format!("{a} < {b}"),
        Condition::Le => format!("{a} <= {b}"),
        Condition::Gt => format!("{a} > {b}"),
        Condition::Ge => format!("{a} >= {b}"),
        Condition::Num => format!("({a} == {a}) & ({b} == {b})"),
        _ => format!("!({})", comparison(condition.negate(ty), ty, a, b)),
    }
}
