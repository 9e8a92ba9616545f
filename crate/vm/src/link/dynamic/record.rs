//! The `toString`, `hashCode` and `equals` of a record.

use bytecode::{ConstantPool, MemberRef, opcode};

use super::concat::Builder;
use super::{Assembler, Site};
use crate::Result;
use crate::link::assemble::box_of;

const OBJECTS: &str = "java/util/Objects";

pub(super) fn method(code: &mut Assembler, site: &Site) -> Result<()> {
    let class = site.argument(0, ConstantPool::class)?;
    let getters = (2..site.arguments.len()).map(|position| Ok(site.argument(position, ConstantPool::method_handle)?.1));
    let fields = getters.collect::<Result<Vec<_>>>()?;
    match site.name {
        "toString" => {
            let nested = site.file.inner_classes.iter().find(|inner| inner.name == *class);
            let simple_name =
                nested.and_then(|inner| inner.simple_name.as_deref()).or_else(|| class.rsplit('/').next());
            to_string(code, simple_name.unwrap_or(class), &fields);
        }
        "hashCode" => hash_code(code, &fields),
        "equals" => equals(code, class, &fields),
        _ => return Err(site.malformed()),
    }
    Ok(())
}

fn get<'a>(code: &'a mut Assembler, field: &MemberRef) -> &'a mut Assembler {
    code.member(opcode::GETFIELD, field.class, field.name, field.descriptor)
}

fn to_string(code: &mut Assembler, name: &str, fields: &[MemberRef]) {
    let mut builder = Builder::new(code);
    let mut text = format!("{name}[");
    for (position, field) in fields.iter().enumerate() {
        text += &format!("{}{}=", if position == 0 { "" } else { ", " }, field.name);
        builder.text(&std::mem::take(&mut text).encode_utf16().collect::<Vec<_>>());
        get(builder.0.op(opcode::ALOAD_0), field);
        builder.value(field.descriptor);
    }
    builder.text(&(text + "]").encode_utf16().collect::<Vec<_>>());
    builder.finish();
}

fn hash_code(code: &mut Assembler, fields: &[MemberRef]) {
    code.op(opcode::ICONST_0);
    for field in fields {
        get(code.int(31).op(opcode::IMUL).op(opcode::ALOAD_0), field);
        match box_of(field.descriptor) {
            Some(class) => code.member(opcode::INVOKESTATIC, class, "hashCode", &format!("({})I", field.descriptor)),
            None => code.member(opcode::INVOKESTATIC, OBJECTS, "hashCode", "(Ljava/lang/Object;)I"),
        };
        code.op(opcode::IADD);
    }
    code.op(opcode::IRETURN);
}

fn equals(code: &mut Assembler, class: &str, fields: &[MemberRef]) {
    let other = code.op(opcode::ALOAD_0).op(opcode::ALOAD_1).jump(opcode::IF_ACMPNE);
    code.op(opcode::ICONST_1).op(opcode::IRETURN).bind([other]);
    let mut differ = vec![code.op(opcode::ALOAD_1).class_op(opcode::INSTANCEOF, class).jump(opcode::IFEQ)];
    for field in fields {
        get(code.op(opcode::ALOAD_0), field);
        get(code.op(opcode::ALOAD_1).class_op(opcode::CHECKCAST, class), field);
        differ.push(match (&**field.descriptor, box_of(field.descriptor)) {
            (ty @ ("F" | "D"), Some(class)) => {
                code.member(opcode::INVOKESTATIC, class, "compare", &format!("({ty}{ty})I")).jump(opcode::IFNE)
            }
            ("J", _) => code.op(opcode::LCMP).jump(opcode::IFNE),
            (_, Some(_)) => code.jump(opcode::IF_ICMPNE),
            (_, None) => code
                .member(opcode::INVOKESTATIC, OBJECTS, "equals", "(Ljava/lang/Object;Ljava/lang/Object;)Z")
                .jump(opcode::IFEQ),
        });
    }
    code.op(opcode::ICONST_1).op(opcode::IRETURN).bind(differ).op(opcode::ICONST_0).op(opcode::IRETURN);
}
