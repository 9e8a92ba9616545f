//! String concatenation, as calls that `StringConcatFactory` links.

use bytecode::opcode::INVOKESTATIC;

use super::Lowering;
use super::expressions::{MAX_STRING_BYTES, encoded_length};
use super::ir::{Bootstrap, BootstrapArgument, Expr, ExprKind, Member, Pos};
use super::lambdas::bootstrap_method;
use crate::tree::{self, BinaryOp, Type};

/// In a recipe, the places of an argument and of a constant of the bootstrap method.
const ARGUMENT: u16 = 1;
const CONSTANT: u16 = 2;

/// One call takes fewer slots of arguments than this.
const MAX_SLOTS: u32 = 200;

/// One call in the making.
#[derive(Default)]
struct Recipe {
    text: Vec<u16>,
    constants: Vec<BootstrapArgument>,
    args: Vec<Expr>,
    /// The slots of the operands so far, constant ones included.
    slots: u32,
    bytes: usize,
}

impl Recipe {
    fn call(self, pos: Pos) -> Expr {
        let parameters = "Ljava/lang/String;[Ljava/lang/Object;";
        let method = bootstrap_method("java/lang/invoke/StringConcatFactory", "makeConcatWithConstants", parameters);
        let arguments = [BootstrapArgument::String(self.text.into())].into_iter().chain(self.constants).collect();
        let name = method.name.clone();
        ExprKind::InvokeDynamic(Box::new(Bootstrap { method, arguments }), name, self.args).typed(Type::string(), pos)
    }
}

/// Joins the operands with as few calls as the factory's limits allow.
fn join(operands: Vec<Expr>, pos: Pos) -> Expr {
    let (mut calls, mut recipe) = (Vec::new(), Recipe::default());
    for operand in operands {
        let text = match &operand.kind {
            ExprKind::Constant(constant, _) => Some(constant.text(&operand.ty)),
            ExprKind::Null => Some("null".encode_utf16().collect()),
            _ => None,
        };
        let (slots, bytes) = (operand.ty.width(), text.as_deref().map_or(1, encoded_length));
        if recipe.slots + slots >= MAX_SLOTS || recipe.bytes + bytes > MAX_STRING_BYTES {
            calls.push(std::mem::take(&mut recipe).call(pos));
        }
        recipe.slots += slots;
        recipe.bytes += bytes;
        match text {
            Some(text) if text.contains(&ARGUMENT) || text.contains(&CONSTANT) => {
                recipe.text.push(CONSTANT);
                recipe.constants.push(BootstrapArgument::String(text));
            }
            Some(text) => recipe.text.extend(&*text),
            None => {
                recipe.text.push(ARGUMENT);
                recipe.args.push(operand);
            }
        }
    }
    if calls.is_empty() {
        return recipe.call(pos);
    }
    calls.push(recipe.call(pos));
    join(calls, pos)
}

/// Converts an object that may change to a string at once, before later operands can change it.
fn stringified(operand: Expr) -> Expr {
    if operand.ty.unboxed().is_primitive()
        || operand.ty.is_class("java/lang/String")
        || matches!(operand.kind, ExprKind::Null)
    {
        return operand;
    }
    let value_of = Member::method("java/lang/String", "valueOf", "(Ljava/lang/Object;)Ljava/lang/String;");
    Expr::invoke(INVOKESTATIC, value_of, vec![operand], Type::string(), Pos::NONE)
}

impl Lowering<'_> {
    /// Joins `first`, if there is one, and the operands of `expr`, which need not be a concatenation itself.
    pub(super) fn concatenate(&mut self, first: Option<Expr>, expr: &tree::Expr, pos: Pos) -> Expr {
        let mut operands: Vec<_> = first.into_iter().map(stringified).collect();
        let mut pending = vec![expr];
        while let Some(expr) = pending.pop() {
            match &expr.unparenthesized().kind {
                tree::ExprKind::Binary { op: BinaryOp::Add, left, right } if expr.ty.is_reference() => {
                    pending.extend([&**right, &**left]);
                }
                _ if expr.ty.is_class("java/lang/String") => operands.push(self.typed_value(expr)),
                _ => operands.push(stringified(self.value(expr))),
            }
        }
        join(operands, pos)
    }
}
