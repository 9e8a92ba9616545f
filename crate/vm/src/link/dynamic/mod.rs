//! `invokedynamic`, for the bootstrap methods that javac uses.
//!
//! There are no method handles. Each site becomes a call of a static method with the site's descriptor, whose
//! bytecode the VM writes, so the interpreter runs it and a compiler inlines it like any other.

mod concat;
mod lambda;
mod record;
mod switch;

use bytecode::{Access, ClassFile, MethodDescriptor, PoolError, PoolIndex};

use super::{Assembler, bad_class};
use crate::{Error, MethodId, Result, Vm};

/// An `invokedynamic` constant, taken apart.
struct Site<'a> {
    file: &'a ClassFile,
    index: PoolIndex,
    name: &'a str,
    descriptor: &'a str,
    signature: MethodDescriptor<'a>,
    /// The bootstrap method's static arguments.
    arguments: &'a [PoolIndex],
}

impl<'a> Site<'a> {
    fn malformed(&self) -> Error {
        bad_class(&self.file.name, format_args!("the call site {} does not fit its bootstrap method", self.index))
    }

    /// Reads the static argument at `position` with one of the pool's getters.
    fn argument<T>(
        &self,
        position: usize,
        get: impl Fn(&'a bytecode::ConstantPool, PoolIndex) -> Result<T, PoolError>,
    ) -> Result<T> {
        self.arguments.get(position).and_then(|&index| get(&self.file.pool, index).ok()).ok_or_else(|| self.malformed())
    }

    fn parse(&self, descriptor: &'a str) -> Result<MethodDescriptor<'a>> {
        MethodDescriptor::parse(descriptor).ok_or_else(|| self.malformed())
    }
}

impl Vm {
    /// The static method that an `invokedynamic` in `from` calls. Objects may move.
    pub(crate) fn resolve_dynamic(&mut self, from: MethodId, index: PoolIndex) -> Result<MethodId> {
        let (host, file) = (self.method(from).class, self.method(from).file.clone());
        if let Some(&known) = self.linker.call_sites.get(&(host, index)) {
            return Ok(known);
        }
        let malformed = || bad_class(&file.name, format_args!("constant {index} is not a well-formed call site"));
        let dynamic = file.pool.dynamic(index).map_err(|_| malformed())?;
        let bootstrap = file.bootstrap_methods.get(usize::from(dynamic.bootstrap)).ok_or_else(malformed)?;
        let (_, factory) = file.pool.method_handle(bootstrap.method).map_err(|_| malformed())?;
        let signature = MethodDescriptor::parse(dynamic.descriptor).ok_or_else(malformed)?;
        let (name, descriptor, arguments) = (dynamic.name, dynamic.descriptor, &bootstrap.arguments);
        let site = Site { file: &file, index, name, descriptor, signature, arguments };

        let target = if &**factory.class == "java/lang/invoke/LambdaMetafactory" {
            self.link_lambda(&site)?
        } else {
            let mut code = Assembler::new(&file.name);
            match (&**factory.class, &**factory.name) {
                ("java/lang/invoke/StringConcatFactory", "makeConcat") => concat::plain(&mut code, &site),
                ("java/lang/invoke/StringConcatFactory", "makeConcatWithConstants") => {
                    concat::with_recipe(&mut code, &site)?
                }
                ("java/lang/runtime/ObjectMethods", "bootstrap") => record::method(&mut code, &site)?,
                ("java/lang/runtime/SwitchBootstraps", "typeSwitch") => switch::first_match(&mut code, &site, false)?,
                ("java/lang/runtime/SwitchBootstraps", "enumSwitch") => switch::first_match(&mut code, &site, true)?,
                (class, name) => {
                    return Err(Error::NotInLibrary(format!("bootstrap method {}.{name}", class.replace('/', "."))));
                }
            }
            code.method(Access::STATIC, &format!("{name}$site${}", index.0), descriptor, 6)?;
            self.add_hidden_method(host, code.file)?
        };
        self.linker.call_sites.insert((host, index), target);
        Ok(target)
    }
}
