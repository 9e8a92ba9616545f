//! The implicit members of a record.

use bytecode::HandleKind;

use super::Lowering;
use super::classes::field;
use super::ir::{self, Bootstrap, BootstrapArgument, Expr, ExprKind, Member, Param, Pos, Stmt};
use crate::syntax::modifiers::Flags;
use crate::tree::{Class, ClassKind, Component, Method, Name, Type};

fn component_field(class: &Class, component: &Component) -> Expr {
    let this = ExprKind::This.typed(Type::Class(class.name.clone()), Pos::NONE);
    Expr::field(Some(this), &class.name, &component.name, &component.ty)
}

/// Links `toString`, `hashCode` and `equals` to the record's fields.
fn object_methods(class: &Class) -> Bootstrap {
    let descriptor = "(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/invoke/TypeDescriptor;\
                      Ljava/lang/Class;Ljava/lang/String;[Ljava/lang/invoke/MethodHandle;)Ljava/lang/Object;";
    let names: Vec<&str> = class.components().iter().map(|component| &*component.name).collect();
    let names = BootstrapArgument::String(names.join(";").encode_utf16().collect());
    let getter =
        |it: &Component| BootstrapArgument::Handle(HandleKind::GetField, Member::field(&class.name, &it.name, &it.ty));
    let arguments =
        [BootstrapArgument::Class(class.name.clone()), names].into_iter().chain(class.components().iter().map(getter));
    Bootstrap {
        method: Member::method("java/lang/runtime/ObjectMethods", "bootstrap", descriptor),
        arguments: arguments.collect(),
    }
}

impl Lowering<'_> {
    /// Whether the method has parameters of exactly these types.
    fn takes<'t>(&self, method: &Method, types: impl Iterator<Item = &'t Type>) -> bool {
        method.params.iter().map(|param| &self.locals[param.index()].ty).eq(types)
    }

    /// Makes an empty constructor the canonical one, unless the record declares that.
    pub(super) fn canonical_constructor(&mut self, class: &Class, mut constructor: Method) -> Option<Method> {
        let ClassKind::Record { components, is_varargs } = &class.kind else { return None };
        if class.constructors().any(|declared| self.takes(declared, components.iter().map(|it| &it.ty))) {
            return None;
        }
        for component in components {
            let param = self.new_local(&component.name, component.ty.clone());
            self.locals[param.index()].signature.clone_from(&component.signature);
            constructor.params.push(param);
        }
        if components.iter().any(|component| component.signature.is_some()) {
            let signature = |it: &Component| it.signature.as_deref().map_or_else(|| it.ty.descriptor(), String::from);
            constructor.signature = Some(format!("({})V", components.iter().map(signature).collect::<String>()).into());
        }
        Some(Method { flags: constructor.flags | Flags::VARARGS.when(*is_varargs), is_compact: true, ..constructor })
    }

    /// The statements that end a compact constructor.
    pub(super) fn assign_components(&mut self, class: &Class, constructor: &Method) -> Vec<Stmt> {
        let assign = |(component, &param)| component_field(class, component).assign(self.own(param));
        let assignments = class.components().iter().zip(&constructor.params).map(assign);
        assignments.map(|assignment| assignment.statement(Pos::of(constructor.span))).collect()
    }

    pub(super) fn add_record_members(&mut self, class: &Class, lowered: &mut ir::Class) {
        let ClassKind::Record { components, .. } = &class.kind else { return };
        lowered.components = Some(components.clone());
        let fields = components.iter().map(|component| {
            let mut lowered = field(Flags::PRIVATE | Flags::FINAL, component.name.clone(), &component.ty);
            lowered.field.signature.clone_from(&component.signature);
            lowered
        });
        lowered.fields.splice(..0, fields);
        let declares = |this: &Self, name: &str, params: &[Type]| {
            class.methods().any(|method| &*method.name == name && this.takes(method, params.iter()))
        };

        let object = [Type::object()];
        for (name, params, result) in
            [("toString", &[][..], Type::string()), ("hashCode", &[], Type::Int), ("equals", &object, Type::Boolean)]
        {
            if !declares(self, name, params) {
                let params: Vec<_> = params.iter().map(|ty| self.new_local("o", ty.clone())).collect();
                let this = ExprKind::This.typed(Type::Class(class.name.clone()), Pos::NONE);
                let args = [this].into_iter().chain(params.iter().map(|&param| self.own(param))).collect();
                let call = ExprKind::InvokeDynamic(Box::new(object_methods(class)), Name::from(name), args);
                let (params, call) = (params.into_iter().map(Param::Declared).collect(), call.typed(result, Pos::NONE));
                lowered.methods.push(self.returning(
                    Flags::PUBLIC | Flags::FINAL,
                    name,
                    params,
                    call,
                    class.implicit_span(),
                ));
            }
        }
        for component in components {
            if !declares(self, &component.name, &[]) {
                let value = component_field(class, component);
                let mut accessor =
                    self.returning(Flags::PUBLIC, &component.name, Vec::new(), value, class.implicit_span());
                accessor.header.signature =
                    component.signature.as_ref().map(|signature| format!("(){signature}").into());
                lowered.methods.push(accessor);
            }
        }
    }
}
