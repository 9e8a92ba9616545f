//! The verifier: code that passes never uses a value as a type that it does not have.
//!
//! It infers types, so it needs no stack maps. As in the JVM, any object may be assigned to an interface type, and
//! `invokeinterface` checks its receiver when it runs. Access control is left to linking.

use crate::{Access, Bci, ClassFile, Constant, MethodDescriptor, Name, flow};

/// What the verifier asks about a class.
#[derive(Clone, Debug)]
pub struct ClassShape {
    pub super_name: Option<Name>,
    pub is_interface: bool,
}

/// The classes of a program.
pub trait Hierarchy {
    /// `None` if there is no such class, and so no instance of it. Never asked about arrays.
    fn shape(&mut self, name: &str) -> Option<ClassShape>;
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{member}{}: {cause}", bci.map(|bci| format!(", bci {bci}")).unwrap_or_default())]
pub struct VerifyError {
    /// `Class.name(descriptor)`.
    pub member: String,
    pub bci: Option<Bci>,
    pub cause: String,
}

/// Verifies every member of `class`.
pub fn verify(class: &ClassFile, hierarchy: &mut dyn Hierarchy) -> Result<(), VerifyError> {
    let refuse = |member: &str, cause: &str| {
        Err(VerifyError {
            member: format!("{}.{member}", class.name.replace('/', ".")),
            bci: None,
            cause: cause.into(),
        })
    };
    for field in &class.fields {
        let fits = field.constant_value.is_none_or(|value| match class.pool.get(value) {
            Constant::Integer(_) => "ZBCSI".contains(&*field.descriptor),
            Constant::Long(_) => &*field.descriptor == "J",
            Constant::Float(_) => &*field.descriptor == "F",
            Constant::Double(_) => &*field.descriptor == "D",
            Constant::String(_) => &*field.descriptor == "Ljava/lang/String;",
            _ => false,
        });
        if !fits {
            return refuse(&field.name, "the field's constant value is not of its type");
        }
    }
    for method in &class.methods {
        let is_static = method.access.is_static();
        if method.code.is_some() == method.access.has(Access::ABSTRACT | Access::NATIVE) {
            return refuse(&method.name, "a method has code exactly if it is neither abstract nor native");
        }
        let Some(descriptor) = MethodDescriptor::parse(&method.descriptor).filter(|d| d.parameter_slots() <= 255)
        else {
            return refuse(&method.name, "a method has at most 255 slots of parameters");
        };
        let well_formed = match &*method.name {
            "<init>" => !is_static && descriptor.result.is_none(),
            "<clinit>" => is_static && &*method.descriptor == "()V",
            _ => true,
        };
        if !well_formed {
            return refuse(&method.name, "an initialiser has the wrong signature");
        }
        flow::analyse(class, method, Some(hierarchy), &mut |_, _| {})?;
    }
    Ok(())
}
