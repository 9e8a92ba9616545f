//! Turns a project's files into classes, and finds the ones that can be started.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use bytecode::{Access, ClassError, ClassFile, ClassPath, Name};
use javac::{Diagnostic, Source};
use library::Library;

use crate::{File, jar, limits};

/// A program's classes. Building them is the same whatever the options, so one serves many runs.
#[derive(Clone, Debug)]
pub struct Program {
    classes: Rc<BTreeMap<String, Vec<u8>>>,
    /// The names of those that came from source.
    compiled: Vec<String>,
    /// The classes with a main method, in the order of the files.
    starters: Vec<Starter>,
    /// The `Main-Class` of the first jar that has one.
    declared_main: Option<String>,
}

#[derive(Clone, Debug)]
struct Starter {
    /// Internal.
    name: String,
    source_file: Option<String>,
}

/// Why there is no program to run.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BuildError {
    /// At least one, in the order of the text.
    #[error("{}", .0.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n"))]
    Source(Vec<Diagnostic>),
    #[error("{file}:{line}:{column}: this text is not UTF-8; save the file as UTF-8")]
    Encoding { file: String, line: usize, column: usize },
    #[error("{file}: {error}")]
    Class { file: String, error: ClassError },
    #[error("{file}: {cause}")]
    Jar { file: String, cause: String },
    #[error("the files have more than {} MB, which is the limit", limits::INPUT_BYTES >> 20)]
    TooLarge,
    #[error("no class has a main method; add `public static void main(String[] args)` or `void main()`")]
    NoMain,
    #[error("there is no class {wanted}{}", choices(starters))]
    NoSuchClass { wanted: String, starters: Vec<String> },
    #[error("several classes have a main method{}", choices(.0))]
    SeveralMains(Vec<String>),
}

fn choices(names: &[String]) -> String {
    const SHOWN: usize = 8;
    match names.len() {
        0 => String::new(),
        1..=SHOWN => format!("; choose {} with --main", names.join(" or ")),
        count => format!("; choose one with --main: {} and {} more", names[..SHOWN].join(", "), count - SHOWN),
    }
}

impl Program {
    /// Compiles the sources against the class files. A class from source hides a class file of the same name, and an
    /// earlier class file hides a later one.
    pub fn build(files: &[File]) -> Result<Program, BuildError> {
        let size = files.iter().map(|file| file.bytes.len()).sum();
        let mut budget = limits::INPUT_BYTES.checked_sub(size).ok_or(BuildError::TooLarge)?;
        let (mut sources, mut given, mut declared_main) = (Vec::new(), Classes::default(), None);
        for file in files {
            match file.name.rsplit_once('.').map(|(_, ending)| ending) {
                Some("java") => sources.push(source_of(file)?),
                Some("class") => given.add(&file.name, file.bytes.clone())?,
                Some("jar") => {
                    let jar = jar::unpack(file, &mut budget);
                    let jar = jar.map_err(|cause| BuildError::Jar { file: file.name.clone(), cause })?;
                    declared_main = declared_main.or(jar.main_class);
                    jar.classes.into_iter().try_for_each(|class| given.add(&class.name, class.bytes))?;
                }
                _ => {}
            }
        }
        let mut own = Classes::default();
        if !sources.is_empty() {
            let compiled = javac::compile(&sources, &LibraryThen(&given.files), library::JDK_INDEX);
            compiled.map_err(BuildError::Source)?.into_iter().try_for_each(|(name, bytes)| own.add(&name, bytes))?;
        }
        given.add_heirs();
        own.add_heirs();
        // A main method in a source is the one meant, whatever the libraries beside it offer.
        if !own.starters.is_empty() {
            (given.starters, declared_main) = (own.starters, None);
        }
        let compiled = own.files.keys().cloned().collect();
        given.files.append(&mut own.files);
        Ok(Program { classes: Rc::new(given.files), compiled, starters: given.starters, declared_main })
    }

    /// The internal names under which compiling these sources looks for a class in vain.
    pub fn absent_classes(files: &[File]) -> BTreeSet<String> {
        let sources: Vec<_> = files.iter().filter_map(|file| source_of(file).ok()).collect();
        let misses = Misses::default();
        let _ = javac::compile(&sources, &LibraryThen(&misses), library::JDK_INDEX);
        misses.0.into_inner()
    }

    /// The class files, by internal name.
    pub fn classes(&self) -> &Rc<BTreeMap<String, Vec<u8>>> {
        &self.classes
    }

    /// The classes that came from source, each as its internal name and its class file.
    pub fn compiled_classes(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.compiled.iter().map(|name| (&**name, &*self.classes[name]))
    }

    /// The internal name of the class that a user calls `name`: `a.Outer$Inner`, or `a.Outer.Inner` as in source.
    pub(crate) fn class_named(&self, name: &str) -> Option<&str> {
        let dotted = |name: &str| name.replace(['/', '$'], ".");
        let exact = self.classes.get_key_value(&name.replace('.', "/")).map(|(known, _)| known);
        exact.or_else(|| self.classes.keys().find(|known| dotted(known) == dotted(name))).map(String::as_str)
    }

    /// The internal name of the class to start: `wanted`, or else the one that `java` would take.
    pub fn main_class(&self, wanted: Option<&str>) -> Result<String, BuildError> {
        let all = || self.starters.iter().map(|starter| starter.name.replace('/', ".")).collect();
        if let Some(wanted) = wanted.or(self.declared_main.as_deref()) {
            let known = self.class_named(wanted).map(str::to_owned);
            return known.ok_or_else(|| BuildError::NoSuchClass { wanted: wanted.to_owned(), starters: all() });
        }
        let first = self.starters.first().ok_or(BuildError::NoMain)?;
        let named = |simple: &str| self.starters.iter().find(|starter| starter.name.rsplit('/').next() == Some(simple));
        let chosen = if self.starters.iter().all(|starter| starter.source_file == first.source_file) {
            let stem = first.source_file.as_deref().and_then(|file| file.strip_suffix(".java"));
            stem.and_then(named).or(Some(first).filter(|_| stem.is_some() || self.starters.len() == 1))
        } else {
            named("Main")
        };
        chosen.map(|starter| starter.name.clone()).ok_or_else(|| BuildError::SeveralMains(all()))
    }
}

fn source_of(file: &File) -> Result<Source, BuildError> {
    let text = str::from_utf8(&file.bytes).map_err(|error| {
        let before = String::from_utf8_lossy(&file.bytes[..error.valid_up_to()]);
        let last_line = before.rsplit('\n').next().unwrap_or_default();
        let (line, column) = (before.matches('\n').count() + 1, last_line.chars().count() + 1);
        BuildError::Encoding { file: file.name.clone(), line, column }
    })?;
    Ok(Source { name: file.name.clone(), text: text.to_owned() })
}

#[derive(Default)]
struct Classes {
    files: BTreeMap<String, Vec<u8>>,
    starters: Vec<Starter>,
    superclasses: BTreeMap<String, Option<Name>>,
    /// Classes that are named like their file but declare no main method.
    namesakes: Vec<Starter>,
}

impl Classes {
    /// A file's own class is started even if it only inherits `main`.
    fn add_heirs(&mut self) {
        let declarers: BTreeSet<_> = self.starters.iter().map(|starter| starter.name.clone()).collect();
        let inherits = |class: &Starter| {
            let above = std::iter::successors(Some(&*class.name), |name| self.superclasses.get(*name)?.as_deref());
            // Damaged classes can extend one another in a circle.
            above.take(self.superclasses.len()).any(|name| declarers.contains(name))
        };
        self.starters.extend(std::mem::take(&mut self.namesakes).into_iter().filter(inherits));
    }

    fn add(&mut self, file: &str, bytes: Vec<u8>) -> Result<(), BuildError> {
        if file.ends_with("module-info.class") {
            return Ok(());
        }
        let class = ClassFile::parse(&bytes).map_err(|error| BuildError::Class { file: file.to_owned(), error })?;
        let name = class.name.to_string();
        if self.files.contains_key(&name) {
            return Ok(());
        }
        let mut mains =
            ["([Ljava/lang/String;)V", "()V"].iter().filter_map(|descriptor| class.method("main", descriptor));
        let starter = Starter { name: name.clone(), source_file: class.source_file.as_deref().map(str::to_owned) };
        if mains.any(|main| !main.access.has(Access::PRIVATE | Access::ABSTRACT)) {
            self.starters.push(starter);
        } else if name.rsplit('/').next() == class.source_file.as_deref().and_then(|file| file.strip_suffix(".java")) {
            self.namesakes.push(starter);
        }
        self.superclasses.insert(name.clone(), class.super_name.clone());
        self.files.insert(name, bytes);
        Ok(())
    }
}

/// An empty class path that notes what it is asked for.
#[derive(Default)]
struct Misses(RefCell<BTreeSet<String>>);

impl ClassPath for Misses {
    fn find(&self, internal_name: &str) -> Option<&[u8]> {
        self.0.borrow_mut().insert(internal_name.into());
        None
    }

    /// Any package may turn out to have sources, so names are looked for in all that are imported.
    fn has_package(&self, _: &str) -> bool {
        true
    }
}

/// The class path of a compilation.
struct LibraryThen<'a>(&'a dyn ClassPath);

impl ClassPath for LibraryThen<'_> {
    fn find(&self, internal_name: &str) -> Option<&[u8]> {
        Library.find(internal_name).or_else(|| self.0.find(internal_name))
    }

    fn has_package(&self, internal_name: &str) -> bool {
        Library.has_package(internal_name) || self.0.has_package(internal_name)
    }
}
