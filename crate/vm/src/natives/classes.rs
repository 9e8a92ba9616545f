//! `java.lang.Class`.

use std::rc::Rc;

use bytecode::{Access, InnerClass};

use super::{Call, Native, Reply, boolean, object, value};
use crate::{Class, ClassId, ClassKind, Oop, Result, Value};

pub(super) fn find(name: &str) -> Option<Native> {
    Some(match name {
        "getName0" => |call| call.reply_text(&this(call)?.to_string()),
        "getSimpleName0" => |call| match nesting(&*this(call)?) {
            Some(inner) => call.reply_text(inner.simple_name.as_deref().unwrap_or_default()),
            None => object(Oop::NULL),
        },
        "getModifiers" => |call| {
            let class = this(call)?;
            value(Value::Int(
                nesting(&class).map_or(class.access, |inner| inner.access).without(Access::SUPER).0.into(),
            ))
        },
        "isPrimitive" => |call| boolean(matches!(this(call)?.kind, ClassKind::Primitive(_))),
        "isInstance" => |call| {
            let class = this(call)?.id;
            boolean(call.vm.class_of(call.nullable(1)).is_ok_and(|actual| call.vm.is_subtype(actual, class)))
        },
        "isAssignableFrom" => |call| boolean(call.vm.is_subtype(call.vm.mirrored(call.nullable(1))?, this(call)?.id)),
        "getSuperclass" => |call| {
            let class = this(call)?;
            mirror(call, class.superclass.filter(|_| !class.is_interface()))
        },
        "getComponentType" => |call| mirror(call, this(call)?.component()),
        "getInterfaces" => |call| {
            let class = this(call)?;
            object(
                call.vm.new_array_of("[Ljava/lang/Class;", &class.interfaces, |vm, &interface| vm.mirror(interface))?,
            )
        },
        "enumValues0" => enum_values,
        _ => return None,
    })
}

fn this(call: &Call) -> Result<Rc<Class>> {
    Ok(call.vm.class(call.vm.mirrored(call.nullable(0))?).clone())
}

fn mirror(call: &mut Call, class: Option<ClassId>) -> Result<Reply> {
    object(class.map_or(Ok(Oop::NULL), |class| call.vm.mirror(class))?)
}

fn nesting(class: &Class) -> Option<&InnerClass> {
    class.file.inner_classes.iter().find(|inner| inner.name == class.name)
}

/// Calls the enum's own `values()`, through a method that also initialises the class.
fn enum_values(call: &mut Call) -> Result<Reply> {
    const NAME: &str = "values$reflected";
    const DESCRIPTOR: &str = "(Ljava/lang/Class;)[Ljava/lang/Object;";
    let class = this(call)?;
    if let Some(known) = call.vm.find_method(class.id, NAME, DESCRIPTOR) {
        return Ok(Reply::Instead(known));
    }
    let mut code = crate::link::Assembler::new(&class.name);
    code.member(bytecode::opcode::INVOKESTATIC, &class.name, "values", &format!("()[L{};", class.name));
    code.op(bytecode::opcode::ARETURN).method(Access::STATIC, NAME, DESCRIPTOR, 1)?;
    call.vm.add_hidden_method(class.id, code.file).map(Reply::Instead)
}
