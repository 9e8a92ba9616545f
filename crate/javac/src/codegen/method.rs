//! Generates the code of one method.

use bytecode::{Code, opcode};

use super::assembler::Assembler;
use super::frames::{Frame, Value};
use super::pool::Pool;
use super::statements::Enclosing;
use crate::lower::ir::{Block, Method, Param};
use crate::source::{LineMap, Span};
use crate::tree::{Local, LocalId, Name, Type};

/// What the methods of one class share.
pub struct ClassContext<'a> {
    pub name: &'a Name,
    pub locals: &'a [Local],
    /// The slot of each variable in the method that last declared it.
    pub slots: &'a mut [usize],
    pub line_map: &'a LineMap,
    pub pool: Pool,
}

pub struct Generator<'g, 'a> {
    pub class: &'g mut ClassContext<'a>,
    pub asm: Assembler<'a>,
    /// The statements around the current one that a jump has to know of, outermost first.
    pub enclosing: Vec<Enclosing<'g>>,
}

/// The method's code with its frames, or the limit of the class file format that it breaks.
pub fn generate(class: &mut ClassContext, method: &Method, body: &Block) -> Result<(Code, Vec<Frame>), &'static str> {
    let mut has_wide_jumps = false;
    loop {
        let asm = Assembler::new(class.line_map, has_wide_jumps);
        let mut generator = Generator { class, asm, enclosing: Vec::new() };
        generator.method(method, body);
        if !generator.asm.needs_wide_jumps || generator.asm.is_too_large() {
            return generator.asm.finish();
        }
        has_wide_jumps = true;
    }
}

impl<'g> Generator<'g, '_> {
    fn method(&mut self, method: &Method, body: &'g Block) {
        if !method.header.access.is_static() {
            let ty = Type::Class(self.class.name.clone());
            let is_unborn = &*method.header.name == "<init>" && !ty.is_class("java/lang/Object");
            let value = if is_unborn { Value::UninitializedThis } else { Value::Object(ty.clone()) };
            let signature = method.this_signature.clone();
            let this = Local { name: "this".into(), ty, signature, is_final: true, span: Span::default() };
            let slot = self.asm.declare(value, Some(this));
            self.asm.mark_assigned(slot);
        }
        for &param in &method.params {
            let slot = self.declare_param(param);
            self.asm.mark_assigned(slot);
        }
        self.asm.begin_body();
        self.asm.line(body.start);
        self.statements(&body.stmts);
        if self.asm.is_reachable() {
            self.asm.line(body.end);
            if method.header.descriptor.ends_with(")V") {
                self.asm.op(opcode::RETURN, 0, &Type::Void);
            } else {
                // Flow analysis has shown that nothing gets here, but the verifier cannot see that.
                let start = self.asm.entry();
                let forever = self.asm.jump(opcode::GOTO);
                self.asm.land_at(forever, start);
            }
        }
    }

    fn declare_param(&mut self, param: Param) -> usize {
        let local = &self.class.locals[param.local().index()];
        let source = match param {
            _ if local.name.is_empty() => None,
            Param::Declared(_) => Some(local.clone()),
            Param::Erased(_) => Some(Local { signature: None, ..local.clone() }),
            Param::Hidden(_) => None,
        };
        let slot = self.asm.declare(Value::of(&local.ty).unwrap_or(Value::Top), source);
        self.class.slots[param.local().index()] = slot;
        slot
    }

    /// Gives the variable a slot until the current scope ends.
    pub fn declare(&mut self, local: LocalId) -> usize {
        self.declare_param(Param::Declared(local))
    }

    /// A slot for a value that the source does not name.
    pub fn temporary(&mut self, ty: &Type) -> usize {
        self.asm.declare(Value::of(ty).unwrap_or(Value::Top), None)
    }

    pub fn slot(&self, local: LocalId) -> usize {
        self.class.slots[local.index()]
    }
}
