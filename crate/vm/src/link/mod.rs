//! Finding class files, and loading classes when they are first needed.

mod assemble;
mod define;
mod dynamic;
mod initialize;
mod resolve;

use std::rc::Rc;

use bytecode::{BasicType, ClassFile, ClassPath, ClassShape, Hierarchy, Name, PoolIndex, descriptor};
use rustc_hash::FxHashMap;

pub(crate) use assemble::Assembler;
pub(crate) use initialize::Readiness;
pub(crate) use resolve::signature;

use crate::error::exception;
use crate::{ClassId, Error, MethodId, Result, Vm};

/// The longest chain of superclasses and superinterfaces.
const MAX_HIERARCHY_DEPTH: usize = 200;

/// Where a class comes from.
#[derive(Copy, Clone, PartialEq, Eq)]
enum Origin {
    Library,
    Program,
    /// The VM made it for a lambda.
    Hidden,
}

#[derive(Clone)]
pub(crate) struct Linker {
    library: Rc<dyn ClassPath>,
    program: Rc<dyn ClassPath>,
    /// The verifier reads files of classes that are never loaded.
    files: FxHashMap<Name, (Rc<ClassFile>, Origin)>,
    by_name: FxHashMap<Name, ClassId>,
    /// The primitive types and their arrays, by [`BasicType`], with `void` in place of `Ref`.
    primitives: [Option<ClassId>; 9],
    /// The classes whose supertypes are being loaded.
    loading: Vec<Name>,
    /// By class.
    states: Vec<initialize::State>,
    initializing: Vec<initialize::InProgress>,
    /// The targets of `invokedynamic`.
    call_sites: FxHashMap<(ClassId, PoolIndex), MethodId>,
    /// The methods made for a class that are not in its file.
    hidden_methods: FxHashMap<(ClassId, Name), MethodId>,
    /// See [`Vm::lambda_target`].
    pub direct_targets: FxHashMap<ClassId, MethodId>,
}

/// Whether a class of this name can only come from the JDK.
fn is_in_jdk(name: &str) -> bool {
    ["java/", "javax/", "jdk/", "sun/"].iter().any(|prefix| name.starts_with(prefix))
}

pub(crate) fn bad_class(name: &str, cause: impl ToString) -> Error {
    Error::BadClass { class: name.replace('/', "."), cause: cause.to_string() }
}

impl Linker {
    pub fn new(library: Rc<dyn ClassPath>, program: Rc<dyn ClassPath>) -> Self {
        Self {
            library,
            program,
            files: FxHashMap::default(),
            by_name: FxHashMap::default(),
            primitives: [None; 9],
            loading: Vec::new(),
            states: Vec::new(),
            initializing: Vec::new(),
            call_sites: FxHashMap::default(),
            hidden_methods: FxHashMap::default(),
            direct_targets: FxHashMap::default(),
        }
    }

    fn file(&mut self, name: &str) -> Result<(Rc<ClassFile>, Origin)> {
        if let Some(known) = self.files.get(name) {
            return Ok(known.clone());
        }
        let (bytes, origin) = match (self.library.find(name), self.program.find(name)) {
            (Some(bytes), _) => (bytes, Origin::Library),
            (None, Some(bytes)) if !name.starts_with("java/") => (bytes, Origin::Program),
            _ if is_in_jdk(name) => return Err(Error::NotInLibrary(format!("class {}", name.replace('/', ".")))),
            _ => return Err(exception!(NoClassDefFoundError, "{name}")),
        };
        let file = Rc::new(ClassFile::parse(bytes).map_err(|error| bad_class(name, error))?);
        if *file.name != *name {
            return Err(bad_class(name, format_args!("its file holds the class {}", file.name.replace('/', "."))));
        }
        self.files.insert(file.name.clone(), (file.clone(), origin));
        Ok((file, origin))
    }
}

impl Hierarchy for Linker {
    fn shape(&mut self, name: &str) -> Option<ClassShape> {
        let (file, _) = self.file(name).ok()?;
        Some(ClassShape {
            super_name: file.super_name.clone(),
            is_interface: file.access.has(bytecode::Access::INTERFACE),
        })
    }
}

impl Vm {
    /// The class with this internal name, or the array class with this descriptor, if it has been loaded.
    pub fn loaded_class(&self, name: &str) -> Option<ClassId> {
        self.linker.by_name.get(name).copied()
    }

    /// The class with this internal name, or the array class with this descriptor. No code runs, and nothing moves.
    pub fn load_class(&mut self, name: &str) -> Result<ClassId> {
        if let Some(known) = self.loaded_class(name) {
            return Ok(known);
        } else if let Some(element) = name.strip_prefix('[') {
            if !descriptor::is_field(name) {
                return Err(exception!(NoClassDefFoundError, "{name}"));
            }
            let component = match descriptor::class_name(element) {
                Some(class) => self.load_class(class)?,
                None => self.primitive_class(Some(BasicType::of(element)))?,
            };
            return self.define_array(name, component);
        }
        let (file, origin) = self.linker.file(name)?;
        if origin == Origin::Program {
            bytecode::verify(&file, &mut self.linker).map_err(|error| bad_class(name, error))?;
        }
        self.load_file(file, origin)
    }

    /// Loads the supertypes of `file`, and then defines it.
    fn load_file(&mut self, file: Rc<ClassFile>, origin: Origin) -> Result<ClassId> {
        if self.linker.loading.contains(&file.name) {
            return Err(bad_class(&file.name, "it inherits from itself"));
        } else if self.linker.loading.len() == MAX_HIERARCHY_DEPTH {
            return Err(Error::Limit { what: "levels of inheritance", limit: MAX_HIERARCHY_DEPTH as u64 });
        }
        self.linker.loading.push(file.name.clone());
        let supertypes: Result<Vec<_>> =
            file.super_name.iter().chain(&file.interfaces).map(|name| self.load_class(name)).collect();
        self.linker.loading.pop();
        let mut interfaces = supertypes?;
        let superclass = file.super_name.is_some().then(|| interfaces.remove(0));
        self.define_class(file, origin, superclass, interfaces)
    }

    /// The array class with elements of `component`.
    pub fn array_of(&mut self, component: ClassId) -> Result<ClassId> {
        let class = self.class(component);
        let element = match class.kind {
            crate::ClassKind::Primitive(Some(ty)) => ty.descriptor().to_owned(),
            crate::ClassKind::Primitive(None) => return Err(exception!(IllegalArgumentException)),
            _ => descriptor::of_class(&class.name),
        };
        self.load_class(&format!("[{element}"))
    }

    /// The array class with elements of a primitive type.
    pub fn primitive_array(&mut self, element: BasicType) -> Result<ClassId> {
        self.load_class(&format!("[{}", element.descriptor()))
    }

    /// The class of a primitive type, or of `void`.
    fn primitive_class(&mut self, ty: Option<BasicType>) -> Result<ClassId> {
        let position = ty.unwrap_or(BasicType::Ref) as usize;
        let class = self.linker.primitives[position].map_or_else(|| self.define_primitive(ty), Ok)?;
        self.linker.primitives[position] = Some(class);
        Ok(class)
    }

    /// A method that the VM relies on the class library to have.
    pub(crate) fn library_method(&mut self, class: &str, name: &str, descriptor: &str) -> Result<MethodId> {
        let loaded = self.load_class(class)?;
        self.find_method(loaded, name, descriptor).ok_or_else(|| Error::NotInLibrary(format!("method {class}.{name}")))
    }
}
