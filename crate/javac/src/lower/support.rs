//! Static state that the source does not declare: the flag behind `assert`, and the tables behind switches on enums.
//!
//! The tables, and the flag of an interface, live in one synthetic class per top-level class.

use bytecode::opcode::INVOKESTATIC;
use rustc_hash::FxHashMap;

use super::Lowering;
use super::classes::field;
use super::ir::{self, Block, Catch, Expr, ExprKind, Member, Pos, Stmt, StmtKind, Try};
use crate::source::Span;
use crate::syntax::modifiers::Flags;
use crate::tree::{ClassInfo, Name, Nesting, Type};

const ASSERTIONS_DISABLED: &str = "$assertionsDisabled";
const HIDDEN_CONSTANT: Flags = Flags(Flags::STATIC.0 | Flags::FINAL.0 | Flags::SYNTHETIC.0);

pub struct Support {
    name: Name,
    maps: Vec<SwitchMap>,
    /// The first assertion in an interface.
    asserting: Option<Span>,
}

/// The case numbers of one enum's constants.
pub struct SwitchMap {
    class: Name,
    field: Name,
    numbers: FxHashMap<Name, i32>,
    /// The first switch that uses it.
    pos: Pos,
}

impl SwitchMap {
    /// The constant's case number. They count from 1 in order of first use.
    pub fn number(&mut self, constant: &Name) -> i32 {
        let next = self.numbers.len() as i32 + 1;
        *self.numbers.entry(constant.clone()).or_insert(next)
    }
}

fn assertion_flag(class: &Name) -> Expr {
    Expr::field(None, class, &ASSERTIONS_DISABLED.into(), &Type::Boolean)
}

impl Lowering<'_> {
    fn support(&mut self) -> &mut Support {
        let (top_level, declared) = (&self.scopes[0].name, &self.declared);
        self.nest.support.get_or_insert_with(|| {
            let name =
                (1..).map(|number| Name::from(format!("{top_level}${number}"))).find(|name| !declared.contains(name));
            Support { name: name.unwrap_or_default(), maps: Vec::new(), asserting: None }
        })
    }

    /// The table for an enum, and its numbers.
    pub(super) fn switch_map(&mut self, ty: &Type, pos: Pos) -> (Expr, &mut SwitchMap) {
        let (class, support) = (ty.pool_name(), self.support());
        let index = support.maps.iter().position(|map| map.class == class).unwrap_or_else(|| {
            let field = format!("$SwitchMap${}", class.replace('/', "$")).into();
            support.maps.push(SwitchMap { class, field, numbers: FxHashMap::default(), pos });
            support.maps.len() - 1
        });
        let map = &mut support.maps[index];
        (Expr::field(None, &support.name, &map.field, &Type::Int.array()), map)
    }

    /// The flag that `assert` tests in the current class.
    pub(super) fn assertions_disabled(&mut self, span: Span) -> Expr {
        self.scope().has_assertions = true;
        let class = self.scope().name.clone();
        if !self.classes.is_interface(&class) {
            return assertion_flag(&class);
        }

        self.support().asserting.get_or_insert(span);
        assertion_flag(&self.support().name)
    }

    /// What the initialiser of the current class does first if the class has assertions.
    pub(super) fn initialize_assertions(&mut self, class: &mut ir::Class) -> Stmt {
        let pos = Pos::start_of(class.span);
        if self.classes.is_interface(&class.name) {
            // Reading the flag fixes it now, as it would be for a class.
            return StmtKind::If(self.assertions_disabled(class.span), Box::new(StmtKind::Empty.at(pos)), None).at(pos);
        }
        class.fields.push(field(HIDDEN_CONSTANT, ASSERTIONS_DISABLED.into(), &Type::Boolean));
        let status = Member::method("java/lang/Class", "desiredAssertionStatus", "()Z");
        let top_level = Expr::class_literal(Type::Class(self.scopes[0].name.clone()));
        let is_enabled = Expr::invoke_virtual(status, vec![top_level], Type::Boolean, pos);
        assertion_flag(&class.name).assign(is_enabled.negated()).statement(pos)
    }

    /// Adds the synthetic class, if the top-level class, which is the current one, needs it.
    pub(super) fn finish_support(&mut self) {
        let Some(Support { name, maps, asserting }) = self.nest.support.take() else { return };
        let superclass = Some("java/lang/Object".into());
        let flags = Flags::STATIC | Flags::SYNTHETIC;
        self.classes
            .define(name.clone(), ClassInfo { flags, superclass, nesting: Nesting::Anonymous, ..ClassInfo::default() });
        let top_level = self.scope();
        top_level.nested.push(name.clone());
        let enclosing_method = Some(bytecode::EnclosingMethod { class: top_level.name.clone(), method: None });
        let mut class =
            ir::Class { name, enclosing_method, span: asserting.unwrap_or(top_level.span), ..ir::Class::default() };
        let mut stmts: Vec<_> = asserting.map(|_| self.initialize_assertions(&mut class)).into_iter().collect();
        class.fields.extend(maps.iter().map(|map| field(HIDDEN_CONSTANT, map.field.clone(), &Type::Int.array())));
        maps.into_iter().rev().for_each(|map| self.fill_map(&class.name, map, &mut stmts));
        class.methods.extend(self.class_initializer(stmts));
        self.nest.lowered.push(class);
    }

    /// Code that fills the table. A constant that the enum no longer has is skipped.
    fn fill_map(&mut self, holder: &Name, map: SwitchMap, stmts: &mut Vec<Stmt>) {
        let (ty, pos) = (Type::Class(map.class.clone()), map.pos);
        let table = Expr::field(None, holder, &map.field, &Type::Int.array());
        let values = Member::method(&map.class, "values", &format!("()[{}", ty.descriptor()));
        let length = Expr::invoke(INVOKESTATIC, values, Vec::new(), ty.clone().array(), pos).length();
        stmts.push(table.clone().assign(ExprKind::NewArray(vec![length]).typed(table.ty.clone(), pos)).statement(pos));
        let mut numbers: Vec<_> = map.numbers.into_iter().collect();
        numbers.sort_unstable_by_key(|&(_, number)| number);
        let error = self.new_local("ex", Type::class("java/lang/NoSuchFieldError"));
        for (constant, number) in numbers {
            let constant = Expr::field(None, &map.class, &constant, &ty);
            let ordinal =
                Expr::invoke_virtual(Member::method(&map.class, "ordinal", "()I"), vec![constant], Type::Int, pos);
            let body =
                Block::implicit(vec![table.clone().index(ordinal, pos).assign(Expr::int(number)).statement(pos)], pos);
            let types = vec![self.own(error).ty.pool_name()];
            stmts.push(
                Try::catching(body, Catch { local: error, types, body: Block::implicit(Vec::new(), pos), pos })
                    .statement(pos),
            );
        }
    }
}
