//! Code for expressions that leave a value on the stack, or that run for their effect.

use bytecode::opcode::*;

use super::frames::Value;
use super::method::Generator;
use crate::lower::ir::{BinaryOp, Expr, ExprKind, Member};
use crate::tree::{Constant, LocalId, MethodType, Type};

/// How far the opcode for this type is from the one for `int`.
pub fn family(ty: &Type) -> u8 {
    Value::of(ty).map_or(0, |value| value.family_offset())
}

/// As [`family`], for the loads and stores of array elements, which also come in narrow types.
fn element_family(ty: &Type) -> u8 {
    match ty {
        Type::Boolean | Type::Byte => BALOAD - IALOAD,
        Type::Char => CALOAD - IALOAD,
        Type::Short => SALOAD - IALOAD,
        _ => family(ty),
    }
}

/// The `int` instruction for an operator that is not a condition.
fn arithmetic_opcode(op: BinaryOp) -> Option<u8> {
    Some(match op {
        BinaryOp::Add => IADD,
        BinaryOp::Sub => ISUB,
        BinaryOp::Mul => IMUL,
        BinaryOp::Div => IDIV,
        BinaryOp::Rem => IREM,
        BinaryOp::Shl => ISHL,
        BinaryOp::Shr => ISHR,
        BinaryOp::Ushr => IUSHR,
        BinaryOp::BitAnd => IAND,
        BinaryOp::BitOr => IOR,
        BinaryOp::BitXor => IXOR,
        _ => return None,
    })
}

/// The operand of `newarray` (JVMS 6.5).
fn array_type_code(element: &Type) -> Option<u8> {
    use Type::*;
    [Boolean, Char, Float, Double, Byte, Short, Int, Long].iter().position(|ty| ty == element).map(|at| at as u8 + 4)
}

impl<'g> Generator<'g, '_> {
    fn values(&mut self, exprs: &'g [Expr]) {
        exprs.iter().for_each(|expr| self.value(expr));
    }

    /// Pushes the expression's value.
    pub fn value(&mut self, expr: &'g Expr) {
        let ty = &expr.ty;
        match &expr.kind {
            ExprKind::Constant(constant, classes) => {
                self.class.pool.mention(classes);
                self.constant(constant);
            }
            ExprKind::Null => self.asm.op(ACONST_NULL, 0, &Type::Null),
            ExprKind::ClassLiteral(class) => {
                let index = self.class.pool.class(class);
                self.load_constant(index, ty);
            }
            ExprKind::This => self.asm.load(0),
            ExprKind::Local(_) | ExprKind::Field(..) | ExprKind::Index(..) => {
                self.address(expr);
                self.load(expr);
            }
            ExprKind::Length(array) => self.unary(array, ARRAYLENGTH, ty),
            ExprKind::Invoke(opcode, method, args) => {
                self.values(args);
                self.asm.line(expr.pos);
                self.invoke(*opcode, method, args, ty);
            }
            ExprKind::InvokeDynamic(bootstrap, name, args) => {
                self.values(args);
                let site = MethodType { params: args.iter().map(|arg| arg.ty.clone()).collect(), result: ty.clone() };
                let [high, low] = self.class.pool.call_site(bootstrap, name, site.descriptor().into()).0.to_be_bytes();
                self.asm.emit(&[INVOKEDYNAMIC, high, low, 0, 0], args.len(), Value::of(ty));
            }
            ExprKind::New(constructor, args) => {
                self.asm.new_object(self.class.pool.class(ty));
                self.asm.duplicate(1, 0);
                self.values(args);
                self.asm.initialize(self.class.pool.member(constructor), args.len(), ty);
            }
            ExprKind::NewArray(lengths) => {
                self.values(lengths);
                self.new_array(ty, lengths.len());
            }
            ExprKind::ArrayLiteral(elements) => self.array_literal(elements, ty),
            ExprKind::Convert(operand) => {
                self.value(operand);
                self.convert(&operand.ty, ty);
            }
            ExprKind::Cast(operand, is_checked) => {
                self.value(operand);
                if *is_checked {
                    self.asm.op_with(CHECKCAST, self.class.pool.class(ty), 1, ty);
                }
            }
            ExprKind::NullCheck(operand) => {
                self.value(operand);
                self.asm.duplicate(1, 0);
                self.check_not_null(expr);
            }
            ExprKind::InstanceOf(operand, class) => {
                self.value(operand);
                self.asm.op_with(INSTANCEOF, self.class.pool.class(class), 1, ty);
            }
            ExprKind::Negate(operand) => self.unary(operand, INEG + family(ty), ty),
            ExprKind::Complement(operand) => {
                self.value(operand);
                self.constant(&Constant::Int(-1).converted(ty));
                self.asm.op(IXOR + family(ty), 2, ty);
            }
            ExprKind::Binary(op, left, right) if let Some(opcode) = arithmetic_opcode(*op) => {
                self.value(left);
                self.finish_binary(right, opcode + family(ty), ty);
            }
            ExprKind::Binary(..) | ExprKind::Not(_) => self.condition_value(expr),
            ExprKind::Assign(..) | ExprKind::Update { .. } | ExprKind::Increment { .. } => self.assignment(expr, true),
            ExprKind::Loaded => {}
            ExprKind::Conditional(parts) => self.conditional_value(parts, ty),
            ExprKind::Let(stmts, value, _) => {
                let scope = self.begin_let(stmts);
                self.value(value);
                self.asm.end_scope(scope);
            }
            ExprKind::Sequence(first, value) => {
                self.effect(first);
                self.value(value);
            }
            ExprKind::Switch(switch) => drop(self.switch_expression(switch, ty, false)),
            ExprKind::Guarded(value, catch) => self.guarded(value, catch),
        }
    }

    /// Evaluates the expression and leaves nothing on the stack.
    pub fn effect(&mut self, expr: &'g Expr) {
        match &expr.kind {
            ExprKind::Assign(..) | ExprKind::Update { .. } | ExprKind::Increment { .. } => self.assignment(expr, false),
            ExprKind::NullCheck(operand) => {
                self.value(operand);
                self.check_not_null(expr);
            }
            _ => {
                self.value(expr);
                self.asm.discard(&expr.ty);
            }
        }
    }

    fn unary(&mut self, operand: &'g Expr, opcode: u8, result: &Type) {
        self.value(operand);
        self.asm.op(opcode, 1, result);
    }

    /// Finishes a binary operation whose left operand is on the stack.
    pub fn finish_binary(&mut self, right: &'g Expr, opcode: u8, result: &Type) {
        self.value(right);
        self.asm.op(opcode, 2, result);
    }

    fn check_not_null(&mut self, check: &Expr) {
        self.asm.line(check.pos);
        let method = Member::method("java/util/Objects", "requireNonNull", "(Ljava/lang/Object;)Ljava/lang/Object;");
        self.asm.op_with(INVOKESTATIC, self.class.pool.member(&method), 1, &Type::object());
        self.asm.op(POP, 1, &Type::Void);
    }

    pub fn constant(&mut self, constant: &Constant) {
        let (ty, short) = match *constant {
            Constant::Int(value @ -1..=5) => (Type::Int, Some(ICONST_0.wrapping_add_signed(value as i8))),
            Constant::Int(value @ -128..=127) => return self.asm.emit(&[BIPUSH, value as u8], 0, Some(Value::Int)),
            Constant::Int(value @ -32768..=32767) => {
                return self.asm.emit(&[SIPUSH, (value >> 8) as u8, value as u8], 0, Some(Value::Int));
            }
            Constant::Int(_) => (Type::Int, None),
            Constant::Long(value) => (Type::Long, matches!(value, 0 | 1).then(|| LCONST_0 + value as u8)),
            Constant::Float(value) => {
                (Type::Float, (value.to_bits() == 0 || value == 1.0 || value == 2.0).then(|| FCONST_0 + value as u8))
            }
            Constant::Double(value) => {
                (Type::Double, (value.to_bits() == 0 || value == 1.0).then(|| DCONST_0 + value as u8))
            }
            Constant::String(_) => (Type::string(), None),
        };
        match short {
            Some(opcode) => self.asm.op(opcode, 0, &ty),
            None => {
                let index = self.class.pool.constant(constant);
                self.load_constant(index, &ty);
            }
        }
    }

    fn load_constant(&mut self, index: bytecode::PoolIndex, ty: &Type) {
        match u8::try_from(index.0) {
            _ if ty.width() == 2 => self.asm.op_with(LDC2_W, index, 0, ty),
            Ok(index) => self.asm.emit(&[LDC, index], 0, Value::of(ty)),
            Err(_) => self.asm.op_with(LDC_W, index, 0, ty),
        }
    }

    fn convert(&mut self, from: &Type, to: &Type) {
        let (source, target) = (family(from), family(to));
        if source != target {
            // Each of the four types has three conversions, in the order of the other types.
            self.asm.op(I2L + 3 * source + target - u8::from(target > source), 1, to);
        }
        match to {
            Type::Byte => self.asm.op(I2B, 1, to),
            Type::Char => self.asm.op(I2C, 1, to),
            Type::Short => self.asm.op(I2S, 1, to),
            _ => {}
        }
    }

    fn invoke(&mut self, opcode: u8, method: &Member, args: &[Expr], result: &Type) {
        let index = self.class.pool.member(method);
        if &*method.name == "<init>" {
            self.asm.initialize(index, args.len() - 1, &args[0].ty);
        } else if opcode == INVOKEINTERFACE {
            let ([high, low], slots) = (index.0.to_be_bytes(), args.iter().map(|arg| arg.ty.width()).sum::<u32>());
            self.asm.emit(&[opcode, high, low, slots as u8, 0], args.len(), Value::of(result));
        } else {
            self.asm.op_with(opcode, index, args.len(), result);
        }
    }

    fn new_array(&mut self, ty: &Type, lengths: usize) {
        let element = ty.element().unwrap_or(ty);
        if lengths > 1 {
            let [high, low] = self.class.pool.class(ty).0.to_be_bytes();
            self.asm.emit(&[MULTIANEWARRAY, high, low, lengths as u8], lengths, Value::of(ty));
        } else if let Some(code) = array_type_code(element) {
            self.asm.emit(&[NEWARRAY, code], 1, Value::of(ty));
        } else {
            self.asm.op_with(ANEWARRAY, self.class.pool.class(element), 1, ty);
        }
    }

    fn array_literal(&mut self, elements: &'g [Expr], ty: &Type) {
        self.constant(&Constant::Int(elements.len() as i32));
        self.new_array(ty, 1);
        let store = IASTORE + element_family(ty.element().unwrap_or(ty));
        for (index, element) in elements.iter().enumerate() {
            self.asm.duplicate(1, 0);
            self.constant(&Constant::Int(index as i32));
            self.value(element);
            self.asm.op(store, 3, &Type::Void);
        }
    }

    /// Pushes what a load or a store of the variable needs, and tells how many values that is.
    fn address(&mut self, variable: &'g Expr) -> usize {
        match &variable.kind {
            ExprKind::Field(Some(receiver), _) => {
                self.value(receiver);
                1
            }
            ExprKind::Index(array, index) => {
                self.value(array);
                self.value(index);

                2
            }
            _ => 0,
        }
    }

    fn load(&mut self, variable: &Expr) {
        let ty = &variable.ty;
        match &variable.kind {
            ExprKind::Local(local) => self.asm.load(self.slot(*local)),
            ExprKind::Field(None, field) => self.asm.op_with(GETSTATIC, self.class.pool.member(field), 0, ty),
            ExprKind::Field(_, field) => self.asm.op_with(GETFIELD, self.class.pool.member(field), 1, ty),
            _ => self.asm.op(IALOAD + element_family(ty), 2, ty),
        }
    }

    fn store(&mut self, variable: &Expr) {
        let void = &Type::Void;
        match &variable.kind {
            ExprKind::Local(local) => self.asm.store(self.slot(*local)),
            ExprKind::Field(None, field) => self.asm.op_with(PUTSTATIC, self.class.pool.member(field), 1, void),
            ExprKind::Field(_, field) => self.asm.op_with(PUTFIELD, self.class.pool.member(field), 2, void),
            _ => self.asm.op(IASTORE + element_family(&variable.ty), 3, void),
        }
    }

    fn assignment(&mut self, expr: &'g Expr, is_used: bool) {
        let (target, value, is_update, is_postfix) = match &expr.kind {
            ExprKind::Assign(target, value) => (target, value, false, false),
            ExprKind::Update { target, value, is_postfix } => (target, value, true, *is_postfix),
            &ExprKind::Increment { local, by, is_postfix } => {
                if is_used && is_postfix {
                    self.asm.load(self.slot(local));
                }
                self.increment(local, by, &expr.ty);
                if is_used && !is_postfix {
                    self.asm.load(self.slot(local));
                }
                return;
            }
            other => unreachable!("{other:?} assigns nothing"),
        };

        let address = self.address(target);
        if is_update {
            self.asm.duplicate(address, 0);
            self.load(target);
        }
        if is_used && is_postfix {
            self.asm.duplicate(1, address);
        }
        self.value(value);
        if is_used && !is_postfix {
            self.asm.duplicate(1, address);
        }
        self.store(target);
    }

    fn increment(&mut self, local: LocalId, by: i32, ty: &Type) {
        let slot = self.slot(local);
        if let (Type::Int, Ok(by)) = (ty, i16::try_from(by)) {
            return self.asm.increment(slot, by);
        }
        self.asm.load(slot);
        self.constant(&Constant::Int(by.wrapping_abs()));
        self.asm.op(if by < 0 { ISUB } else { IADD }, 2, &Type::Int);
        self.convert(&Type::Int, ty);
        self.asm.store(slot);
    }
}
