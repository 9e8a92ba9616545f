//! Puts a class file together.

use bytecode::{Access, ClassFile, InnerClass, JAVA_17, RecordComponent};
use rustc_hash::FxHashSet;

use super::frames;
use super::method::{self, ClassContext};
use super::pool::Pool;
use crate::lower::ir::Class;
use crate::source::{LineMap, Span};
use crate::syntax::modifiers::Flags;
use crate::tree::{ClassTable, Component, Local, Name, Nesting};

/// Every bootstrap method names this class, whether or not the class path has it.
const LOOKUP: &str = "java/lang/invoke/MethodHandles$Lookup";

/// Writes the classes of one top-level class.
pub struct NestWriter<'a, 'h> {
    /// The top-level class comes first.
    pub nest: &'a [Class],
    pub classes: &'a mut ClassTable<'h>,
    pub locals: &'a [Local],
    pub slots: &'a mut [usize],
    pub line_map: &'a LineMap,
    pub source_name: &'a str,
    pub errors: &'a mut Vec<(Span, String)>,
}

impl NestWriter<'_, '_> {
    /// The class file, or `None` after noting what does not fit into one.
    pub fn write(&mut self, class: &Class) -> Option<Vec<u8>> {
        let (methods, mut pool) = self.methods(class);
        let fields = class.fields.iter().map(|field| bytecode::Field {
            constant_value: field.constant.as_ref().map(|constant| pool.constant(constant)),
            ..field.field.clone()
        });
        let fields = fields.collect();
        let (pool, bootstrap_methods) = pool.finish();
        let info = self.classes.info(&class.name);
        let (host, members) = self.nest.split_first()?;
        let is_host = host.name == class.name;
        let component = |component: &Component| RecordComponent {
            name: component.name.clone(),
            descriptor: component.ty.descriptor().into(),
            signature: component.signature.clone(),
        };
        let mut file = ClassFile {
            major: JAVA_17,
            pool,
            access: class_access(Access(info.flags.access_flags())),
            name: class.name.clone(),
            super_name: info.superclass.clone(),
            interfaces: info.interfaces.clone(),
            fields,
            methods,
            source_file: self.source_name.rsplit(['/', '\\']).next().map(Name::from),
            signature: class.signature.clone(),
            inner_classes: Vec::new(),
            enclosing_method: class.enclosing_method.clone(),
            nest_host: (!is_host).then(|| host.name.clone()),
            nest_members: if is_host { members.iter().map(|member| member.name.clone()).collect() } else { Vec::new() },
            permitted_subclasses: self.permitted_subclasses(class),
            record_components: class.components.as_ref().map(|all| all.iter().map(component).collect()),
            bootstrap_methods,
            annotations: class.annotations.clone(),
        };
        file.inner_classes = self.inner_classes(&file, &class.nested);
        if file.fields.len().max(file.methods.len()) > usize::from(u16::MAX) {
            self.errors.push((class.span, "too many members".into()));
        }
        file.to_bytes().map_err(|error| self.errors.push((class.span, error.to_string()))).ok()
    }

    /// An enum permits the bodies of its constants.
    fn permitted_subclasses(&mut self, class: &Class) -> Vec<Name> {
        let is_body = |name: &&Name| self.classes.info(name).superclass.as_ref() == Some(&class.name);
        let subclasses: Vec<_> = class.nested.iter().filter(is_body).cloned().collect();
        let info = self.classes.info(&class.name);
        if info.flags.has(Flags::ENUM) { subclasses } else { info.permitted.clone() }
    }

    fn methods(&mut self, class: &Class) -> (Vec<bytecode::Method>, Pool) {
        let (locals, line_map) = (self.locals, self.line_map);
        let mut context =
            ClassContext { name: &class.name, locals, slots: self.slots, line_map, pool: Pool::default() };
        context.pool.mention(&class.deciding);
        let mut generated = Vec::new();
        for method in &class.methods {
            let slots: u32 = method.params.iter().map(|param| locals[param.local().index()].ty.width()).sum();
            let code = match &method.body {
                _ if slots + u32::from(!method.header.access.is_static()) > 255 => Err("too many parameters"),
                Some(body) => method::generate(&mut context, method, body).map(Some),
                None => Ok(None),
            };
            match code {
                Ok(code) => generated.push((method, code)),
                Err(message) => self.errors.push((method.span, message.into())),
            }
        }
        generated.sort_by_key(|(method, _)| method.group);
        let mut pool = context.pool;
        let methods = generated.into_iter().map(|(method, code)| bytecode::Method {
            code: code.map(|(code, frames)| bytecode::Code { stack_map: frames::encode(&frames, &mut pool), ..code }),
            ..method.header.clone()
        });
        (methods.collect(), pool)
    }

    /// An entry for each nested class that the file mentions, after the entry of the class around it.
    fn inner_classes(&mut self, file: &ClassFile, nested: &[Name]) -> Vec<InnerClass> {
        let pool = &file.pool;
        let (mut names, mut descriptors): (Vec<&str>, Vec<&Name>) = (vec![&file.name], Vec::new());
        for constant in pool.entries() {
            match *constant {
                bytecode::Constant::Class(name) => match pool.utf8(name) {
                    Ok(array) if array.starts_with('[') => descriptors.push(array),
                    other => names.extend(other.map(|name| &**name)),
                },
                bytecode::Constant::NameAndType { descriptor, .. } | bytecode::Constant::MethodType(descriptor) => {
                    descriptors.extend(pool.utf8(descriptor));
                }
                _ => {}
            }
        }
        let listed = [&file.interfaces, &file.nest_members, &file.permitted_subclasses].into_iter().flatten();
        let thrown = file.methods.iter().flat_map(|method| &method.exceptions);
        let enclosing = file.enclosing_method.iter().map(|enclosing| &enclosing.class);
        names.extend(listed.chain(&file.super_name).chain(nested).chain(thrown).chain(enclosing).map(|name| &**name));
        descriptors.extend(file.fields.iter().map(|field| &field.descriptor));
        descriptors.extend(file.methods.iter().map(|method| &method.descriptor));
        let parts = descriptors.into_iter().filter(|text| text.contains('$')).flat_map(|text| text.split(';'));
        names.extend(parts.filter_map(|part| Some(part.split_once('L')?.1)));

        let (mut entries, mut seen) = (Vec::new(), FxHashSet::default());
        names.into_iter().for_each(|name| self.add_inner_class(name, &mut entries, &mut seen));
        entries
    }

    fn add_inner_class(&mut self, name: &str, entries: &mut Vec<InnerClass>, seen: &mut FxHashSet<Name>) {
        if !name.contains('$') || !seen.insert(name.into()) {
            return;
        }
        let info = self.classes.info(name);
        let mut access = Access(info.flags.access_flags());
        let (outer, simple_name) = match info.nesting.clone() {
            _ if name == LOOKUP => {
                access = Access::PUBLIC | Access::STATIC | Access::FINAL;
                (Some("java/lang/invoke/MethodHandles".into()), Some("Lookup".into()))
            }
            Nesting::TopLevel => return,
            Nesting::Member { outer, simple_name } => {
                self.add_inner_class(&outer, entries, seen);
                (Some(outer), Some(simple_name))
            }
            Nesting::Local { simple_name } => (None, Some(simple_name)),
            Nesting::Anonymous => (None, None),
        };
        entries.push(InnerClass { name: name.into(), outer, simple_name, access });
    }
}

/// A class's own flags know nothing of nesting: `protected` becomes `public`, and `private` and `static` go.
fn class_access(declared: Access) -> Access {
    let mut access = declared.without(Access::PRIVATE | Access::PROTECTED | Access::STATIC);
    if declared.has(Access::PROTECTED) {
        access |= Access::PUBLIC;
    }
    if !declared.has(Access::INTERFACE) {
        access |= Access::SUPER;
    }
    access
}
