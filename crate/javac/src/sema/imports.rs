//! Imports, packages, and what a simple name means at the top level of a file.

use super::Sema;
use super::scope::Env;
use super::symbols::Class;
use super::types::Ty;
use crate::source::Span;
use crate::syntax::ast::{ClassKind, Ident, Import};
use crate::syntax::modifiers::Flags;

/// The packages that the module `java.base` exports, but for `java.lang`. A compact file imports them all.
pub const JAVA_BASE: &[&str] = &[
    "java/util",
    "java/util/concurrent",
    "java/util/concurrent/atomic",
    "java/util/concurrent/locks",
    "java/util/function",
    "java/util/jar",
    "java/util/random",
    "java/util/regex",
    "java/util/spi",
    "java/util/stream",
    "java/util/zip",
    "java/io",
    "java/lang/annotation",
    "java/lang/classfile",
    "java/lang/classfile/attribute",
    "java/lang/classfile/constantpool",
    "java/lang/classfile/instruction",
    "java/lang/constant",
    "java/lang/foreign",
    "java/lang/invoke",
    "java/lang/module",
    "java/lang/ref",
    "java/lang/reflect",
    "java/lang/runtime",
    "java/math",
    "java/net",
    "java/net/spi",
    "java/nio",
    "java/nio/channels",
    "java/nio/channels/spi",
    "java/nio/charset",
    "java/nio/charset/spi",
    "java/nio/file",
    "java/nio/file/attribute",
    "java/nio/file/spi",
    "java/security",
    "java/security/cert",
    "java/security/interfaces",
    "java/security/spec",
    "java/text",
    "java/text/spi",
    "java/time",
    "java/time/chrono",
    "java/time/format",
    "java/time/temporal",
    "java/time/zone",
    "javax/crypto",
    "javax/crypto/interfaces",
    "javax/crypto/spec",
    "javax/net",
    "javax/net/ssl",
    "javax/security/auth",
    "javax/security/auth/callback",
    "javax/security/auth/login",
    "javax/security/auth/spi",
    "javax/security/auth/x500",
    "javax/security/cert",
];

/// What one import brings in.
#[derive(Copy, Clone)]
pub enum Imported<'a> {
    Class(&'a str, &'a Class<'a>),
    /// The name of something that only the JDK has. Uses of it are not reported again.
    Broken(&'a str),
    Package(&'a str),
    /// The member classes of a class.
    Nested(&'a Class<'a>),
    /// The static members of a class that have one name, or all of them.
    Static(&'a Class<'a>, Option<Ident<'a>>),
    JavaBase,
}

/// `a`, `a/b` and `a/b/c`, for `a/b/c`.
pub fn prefixes(name: &str) -> impl Iterator<Item = &str> {
    name.match_indices('/').map(|(end, _)| &name[..end]).chain([name])
}

/// The internal name of something in a package.
pub fn qualify(package: &str, name: &str) -> String {
    if package.is_empty() { name.into() } else { [package, "/", name].concat() }
}

impl<'a> Sema<'a> {
    pub(super) fn top_level_class(&self, package: &str, name: &str) -> Option<&'a Class<'a>> {
        let class = self.existing_class(&qualify(package, name))?;
        (self.head(class).outer.is_none() && !self.head(class).is_local).then_some(class)
    }

    pub(super) fn package_exists(&self, package: &str) -> bool {
        self.packages.borrow().contains(package)
            || self.class_path.has_package(package)
            || self.jdk_has_package(package)
    }

    pub(super) fn resolve_imports(&self, env: Env<'a>) {
        let mut imported: Vec<_> = env.file.imports.iter().filter_map(|import| self.import(import, env)).collect();
        imported.push(Imported::Package("java/lang"));
        imported.extend(env.file.is_compact.then_some(Imported::JavaBase));
        env.file.imported.get_or_init(|| self.slice(imported));
    }

    fn import(&self, import: &Import<'a>, env: Env<'a>) -> Option<Imported<'a>> {
        self.visit(env, import.span);
        let (&last, qualifier) = import.path.split_last()?;
        if import.is_module {
            let name = self.package_name(import.path).replace('/', ".");
            if !matches!(&*name, "java.base" | "java.se") {
                self.error(env, import.span, format!("module {name} is not available; only java.base is"));
            }
            return Some(Imported::JavaBase);
        }
        if import.on_demand && !import.is_static && self.package_exists(self.package_name(import.path)) {
            return Some(Imported::Package(self.package_name(import.path)));
        }
        let path = if import.is_static && !import.on_demand { qualifier } else { import.path };
        let Some(class) = self.class_at(path, import, env) else {
            let is_lacking = self.lacks_package(self.package_name(qualifier))
                || prefixes(self.package_name(path)).any(|prefix| self.jdk_has_class(prefix));
            return (is_lacking && !import.on_demand).then_some(Imported::Broken(last.name));
        };
        self.check_class_access(class, env, last.span);
        Some(match (import.is_static, import.on_demand) {
            (true, on_demand) => Imported::Static(class, (!on_demand).then_some(last)),
            (false, true) => Imported::Nested(class),
            (false, false) => Imported::Class(last.name, class),
        })
    }

    /// The class with this canonical name. Otherwise an error is reported, unless the name may be that of a package.
    fn class_at(&self, path: &[Ident<'a>], import: &Import<'a>, env: Env<'a>) -> Option<&'a Class<'a>> {
        let mut package = String::new();
        for (index, part) in path.iter().enumerate() {
            if let Some(top) = self.top_level_class(&package, part.name).filter(|_| index > 0) {
                return path[index + 1..].iter().try_fold(top, |outer, &name| {
                    let found = self.declared_member_class(outer, name.name);
                    found.or_else(|| self.report_missing_member_class(outer, name, env).class())
                });
            }
            let is_last = index + 1 == path.len();
            if self.jdk_has_class(&qualify(&package, part.name)) || (is_last && (import.is_static || !import.on_demand))
            {
                self.report_missing_in_package(&package, *part, env);
                return None;
            }
            package = qualify(&package, part.name);
        }
        None
    }

    /// Reports imports on demand from packages that do not exist. javac does so after the errors in declarations.
    pub(super) fn check_imported_packages(&self, env: Env<'a>) {
        for import in env.file.imports.iter().filter(|import| import.on_demand && self.spend(1)) {
            let package = self.package_name(import.path);
            let is_class = |prefix: &str| self.existing_class(prefix).is_some() || self.jdk_has_class(prefix);
            if !import.is_static && !self.package_exists(package) && !prefixes(package).any(is_class) {
                let span = Span::new(import.span.start, import.span.end);
                self.error(env, span, format!("package {} does not exist", package.replace('/', ".")));
            }
        }
    }

    pub(super) fn imports(&self, env: Env<'a>) -> &'a [Imported<'a>] {
        env.file.imported.get().copied().unwrap_or_default()
    }

    fn has_static_member(&self, class: &'a Class<'a>, name: &'a str) -> bool {
        self.member_class(class, name).is_some()
            || self.find_field(class, name).is_some_and(|field| field.flags.has(Flags::STATIC))
            || self.methods_named(class, name).iter().any(|method| method.is_static())
    }

    /// Reports static imports of members that do not exist, and imports that give one name two meanings.
    pub(super) fn check_static_imports(&self, env: Env<'a>) {
        for imported in self.imports(env) {
            if let Imported::Static(class, Some(name)) = *imported
                && !self.has_static_member(class, name.name)
                && !self.report_lacking_member(Ty::Class(class, &[]), name, None, env)
            {
                let location = self.show_kind_and_class(class);
                let message = format!("cannot find symbol\n  symbol:   static {}\n  location: {location}", name.name);
                self.error(env, name.span, message);
            }
        }
        for import in
            env.file.imports.iter().filter(|import| !import.on_demand && !import.is_static && !import.is_module)
        {
            let Some(name) = import.path.last() else { continue };
            let local = self.top_level_class(env.file.package, name.name);
            let is_here =
                |class: &&'a Class<'a>| class.source.get().is_some_and(|source| source.body.file.id == env.file.id);
            if local.filter(is_here).is_some_and(|class| Some(class) != self.imported_class(*name, env)) {
                self.error(env, import.span, format!("{} is already defined in this compilation unit", name.name));
            }
        }
    }

    /// The classes whose static members of this name are imported: by name, or else on demand.
    pub(super) fn static_sources(
        &self,
        name: &str,
        by_name: bool,
        env: Env<'a>,
    ) -> impl Iterator<Item = &'a Class<'a>> {
        self.imports(env).iter().filter_map(move |imported| match *imported {
            Imported::Static(class, Some(only)) if by_name && only.name == name => Some(class),
            Imported::Static(class, None) if !by_name => Some(class),
            _ => None,
        })
    }

    pub(super) fn is_broken_import(&self, name: &str, env: Env<'a>) -> bool {
        self.imports(env).iter().any(|imported| match imported {
            Imported::Broken(broken) => *broken == name,
            Imported::Static(class, Some(only)) => only.name == name && !self.has_static_member(class, only.name),
            _ => false,
        })
    }

    /// The packages that a file imports on demand.
    pub(super) fn open_packages(&self, env: Env<'a>) -> impl Iterator<Item = &'a str> {
        self.imports(env)
            .iter()
            .flat_map(|imported| match imported {
                Imported::Package(package) => std::slice::from_ref(package),
                Imported::JavaBase => JAVA_BASE,
                _ => &[],
            })
            .copied()
    }

    /// The class that a simple name means through imports or the file's package (JLS 6.4.1).
    pub(super) fn imported_class(&self, name: Ident<'a>, env: Env<'a>) -> Option<&'a Class<'a>> {
        let key = (env.file.id, name.name);
        if let Some(&known) = self.imported.borrow().get(&key) {
            return known;
        }
        let imports = self.imports(env);
        let single = imports.iter().find_map(|imported| match *imported {
            Imported::Class(simple, class) if simple == name.name => Some(class),
            Imported::Static(class, Some(only)) if only.name == name.name => self.member_class(class, name.name),
            _ => None,
        });
        let is_visible = |class: &&'a Class<'a>| self.is_class_accessible(class, env);
        let on_demand = || {
            let mut found = (imports.iter().filter_map(|imported| match *imported {
                Imported::Package(package) => self.top_level_class(package, name.name),
                Imported::Nested(class) => self.declared_member_class(class, name.name),
                Imported::Static(class, None) => self.member_class(class, name.name),
                _ => None,
            }))
            .filter(is_visible);
            let first = found.next()?;
            if let Some(other) = found.find(|&other| other != first) {
                let [a, b] = [first, other].map(|class| class.name.replace(['/', '$'], "."));
                self.error(
                    env,
                    name.span,
                    format!("reference to {} is ambiguous\n  both {a} and {b} match", name.name),
                );
            }
            Some(first)
        };
        let from_module = || {
            imports.iter().find(|imported| matches!(imported, Imported::JavaBase))?;
            JAVA_BASE.iter().filter_map(|package| self.top_level_class(package, name.name)).find(is_visible)
        };
        let in_package = || self.top_level_class(env.file.package, name.name).filter(|class| !is_implicit(class));
        let found = single.or_else(in_package).or_else(on_demand).or_else(from_module);
        self.imported.borrow_mut().insert(key, found);
        found
    }
}

/// Whether it is the class of a compact file, which has no name in source.
pub fn is_implicit(class: &Class) -> bool {
    class.source.get().is_some_and(|source| source.decl.kind == ClassKind::Implicit)
}
