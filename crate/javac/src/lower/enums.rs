//! The implicit members of an enum.

use bytecode::opcode::INVOKESTATIC;

use super::Lowering;
use super::classes::field;
use super::ir::{self, Expr, ExprKind, Group, Member, Param, Pos, Stmt};
use crate::syntax::modifiers::Flags;
use crate::tree::{Class, Name, Type};

/// The private array of the constants, and the method that makes it.
const VALUES_FIELD: &str = "$VALUES";
const VALUES_METHOD: &str = "$values";

fn values_field(class: &Name) -> Expr {
    Expr::field(None, class, &VALUES_FIELD.into(), &Type::Class(class.clone()).array())
}

impl Lowering<'_> {
    pub(super) fn enum_methods(&mut self, class: &Class) -> Vec<ir::Method> {
        let (ty, span, pos) = (Type::Class(class.name.clone()), class.implicit_span(), Pos::start_of(class.span));
        let array = ty.clone().array();
        let public = Flags::PUBLIC | Flags::STATIC;

        let constants = class.fields().filter(|field| field.flags.has(Flags::ENUM));
        let constants = constants.map(|constant| Expr::field(None, &class.name, &constant.name, &ty)).collect();
        let all = ExprKind::ArrayLiteral(constants).typed(array.clone(), pos);
        let make_array =
            self.returning(Flags::PRIVATE | Flags::STATIC | Flags::SYNTHETIC, VALUES_METHOD, Vec::new(), all, span);

        let clone = Member::method(&array.pool_name(), "clone", "()Ljava/lang/Object;");
        let copy =
            self.narrow(Expr::invoke_virtual(clone, vec![values_field(&class.name)], Type::object(), pos), &array, pos);
        let values = self.returning(public, "values", Vec::new(), copy, span);

        let name = self.new_local("name", Type::string());
        let look_up =
            Member::method("java/lang/Enum", "valueOf", "(Ljava/lang/Class;Ljava/lang/String;)Ljava/lang/Enum;");
        let args = vec![Expr::class_literal(ty.clone()), self.own(name)];
        let found =
            self.narrow(Expr::invoke(INVOKESTATIC, look_up, args, Type::class("java/lang/Enum"), pos), &ty, pos);
        let value_of = self.returning(public, "valueOf", vec![Param::Declared(name)], found, span);

        vec![
            make_array.in_group(Group::Helper),
            values.in_group(Group::EnumAccess),
            value_of.in_group(Group::EnumAccess),
        ]
    }

    /// Adds the array of the constants, and gives the statement that fills it.
    pub(super) fn enum_values_field(&mut self, class: &mut ir::Class) -> Stmt {
        let (values, pos) = (values_field(&class.name), Pos::start_of(class.span));
        class.fields.push(field(
            Flags::PRIVATE | Flags::STATIC | Flags::FINAL | Flags::SYNTHETIC,
            VALUES_FIELD.into(),
            &values.ty,
        ));
        let method = Member::method(&class.name, VALUES_METHOD, &format!("(){}", values.ty.descriptor()));
        let array = Expr::invoke(INVOKESTATIC, method, Vec::new(), values.ty.clone(), pos);
        values.assign(array).statement(pos)
    }
}
