//! Pattern switches: the index of the first label, from a given one on, that the selector matches.

use bytecode::{ClassFile, Constant, PoolIndex, descriptor, opcode};

use super::{Assembler, Site};
use crate::Result;
use crate::link::assemble::Jump;

/// Takes the selector and the first index to try. Null gives -1, and no match the number of labels.
pub(super) fn first_match(code: &mut Assembler, site: &Site, strings_name_constants: bool) -> Result<()> {
    let pool = &site.file.pool;
    let selector = site.signature.parameters.first().and_then(|parameter| descriptor::class_name(parameter));
    let selector = selector.ok_or_else(|| site.malformed())?;
    let not_null = code.op(opcode::ALOAD_0).jump(opcode::IFNONNULL);
    code.op(opcode::ICONST_M1).op(opcode::IRETURN).bind([not_null]);
    for (index, &label) in (0..).zip(site.arguments) {
        let mut misses = vec![code.op(opcode::ILOAD_1).int(index).jump(opcode::IF_ICMPGT)];
        match (pool.get(label), pool.class(label), pool.string(label)) {
            (_, Ok(class), _) => misses.push(unless_instance(code, class)),
            (_, _, Ok(name)) if strings_name_constants => misses.extend(unless_constant(code, selector, &name)),
            (_, _, Ok(text)) => misses.push(unless_equal(code.string(&text).op(opcode::ALOAD_0))),
            (&Constant::Integer(number), ..) => misses.extend(unless_number(code, number)),
            _ => {
                let (class, name) = enum_constant(site.file, label).ok_or_else(|| site.malformed())?;
                misses.extend(unless_constant(code, &class, &name));
            }
        }
        code.int(index).op(opcode::IRETURN).bind(misses);
    }
    code.int(site.arguments.len() as i32).op(opcode::IRETURN);
    Ok(())
}

fn unless_instance(code: &mut Assembler, class: &str) -> Jump {
    code.op(opcode::ALOAD_0).class_op(opcode::INSTANCEOF, class).jump(opcode::IFEQ)
}

/// Compares the string and the object on the stack.
fn unless_equal(code: &mut Assembler) -> Jump {
    code.member(opcode::INVOKEVIRTUAL, "java/lang/String", "equals", "(Ljava/lang/Object;)Z").jump(opcode::IFEQ)
}

/// Goes by the constant's name, which needs no initialisation of its class.
fn unless_constant(code: &mut Assembler, class: &str, name: &[u16]) -> [Jump; 2] {
    let other_class = unless_instance(code, class);
    code.string(name).op(opcode::ALOAD_0).class_op(opcode::CHECKCAST, "java/lang/Enum");
    [other_class, unless_equal(code.member(opcode::INVOKEVIRTUAL, "java/lang/Enum", "name", "()Ljava/lang/String;"))]
}

fn unless_number(code: &mut Assembler, number: i32) -> [Jump; 2] {
    let not_character = unless_instance(code, "java/lang/Character");
    let compare = code.op(opcode::ALOAD_0).convert("Ljava/lang/Object;", "C").jump(opcode::GOTO);
    let not_number = unless_instance(code.bind([not_character]), "java/lang/Number");
    code.op(opcode::ALOAD_0).convert("Ljava/lang/Object;", "I").bind([compare]);
    [not_number, code.int(number).jump(opcode::IF_ICMPNE)]
}

/// The class and the name in the dynamic constant `EnumDesc.of(ClassDesc.of(class), name)`.
fn enum_constant(file: &ClassFile, label: PoolIndex) -> Option<(String, Vec<u16>)> {
    let arguments =
        |index| Some(&file.bootstrap_methods.get(usize::from(file.pool.dynamic(index).ok()?.bootstrap))?.arguments[..]);
    let &[_, class, name] = arguments(label)? else { return None };
    let &[_, class] = arguments(class)? else { return None };
    Some((String::from_utf16(&file.pool.string(class).ok()?).ok()?.replace('.', "/"), file.pool.string(name).ok()?))
}
