//! Errors about names that cannot be found. What the JDK has and the class library lacks is reported as that.

use rustc_hash::FxHashMap;

use super::Sema;
use super::imports::{Imported, JAVA_BASE, prefixes, qualify};
use super::scope::{Entry, Env};
use super::symbols::{CONSTRUCTOR, Class, Method, Signature};
use super::types::Ty;
use crate::source::Span;
use crate::syntax::ast::Ident;

/// Tells whether a call's arguments could suit a method.
pub type Suits<'s, 'a> = &'s dyn Fn(Signature<'a>) -> bool;

fn dotted(internal_name: &str) -> String {
    internal_name.replace(['/', '$'], ".")
}

/// Whether two names differ only in case, or in one letter added, dropped, changed or swapped with the next.
fn is_near(a: &str, b: &str) -> bool {
    let (a, b) = (a.as_bytes(), b.as_bytes());
    let prefix = a.iter().zip(b).take_while(|(a, b)| a == b).count();
    let suffix = a[prefix..].iter().rev().zip(b[prefix..].iter().rev()).take_while(|(a, b)| a == b).count();
    let is_slip = match (&a[prefix..a.len() - suffix], &b[prefix..b.len() - suffix]) {
        ([a1, a2], [b1, b2]) => a1 == b2 && a2 == b1,
        (a, b) => a.len() < 2 && b.len() < 2,
    };
    a != b && (a.eq_ignore_ascii_case(b) || (is_slip && a.len().min(b.len()) > 2))
}

/// A line that suggests the first of `names` that is close to `name`, or nothing.
pub fn suggestion<'n>(name: &str, mut names: impl Iterator<Item = &'n str>) -> String {
    names.find(|other| is_near(name, other)).map_or_else(String::new, |near| format!("\n  did you mean {near}?"))
}

impl<'a> Sema<'a> {
    fn jdk_lines(&self) -> &FxHashMap<&'a str, &'a str> {
        let split = |line: &'a str| line.split_once(' ').unwrap_or((line, ""));
        self.jdk_lines.get_or_init(|| self.jdk_index.lines().map(split).collect())
    }

    pub(super) fn jdk_has_class(&self, name: &str) -> bool {
        self.jdk_lines().contains_key(name)
    }

    pub(super) fn jdk_has_package(&self, package: &str) -> bool {
        self.jdk_lines().keys().any(|name| name.rsplit_once('/').is_some_and(|(own, _)| own == package))
    }

    /// Whether only the JDK has the package. The index need not list all the classes of such a package.
    pub(super) fn lacks_package(&self, package: &str) -> bool {
        self.jdk_has_package(package)
            && !self.class_path.has_package(package)
            && !self.packages.borrow().contains(package)
    }

    fn report_lacking(&self, what: &str, env: Env<'a>, span: Span) {
        self.error(env, span, format!("{what} is in the JDK, but not in deoptscope's class library"));
    }

    fn report_lacking_class(&self, name: &str, env: Env<'a>, span: Span) -> bool {
        self.jdk_has_class(name).then(|| self.report_lacking(&format!("class {}", dotted(name)), env, span)).is_some()
    }

    /// Reports a member of `site` that only the JDK has, if there is one: a method that `suits` the call, or without
    /// that test any field or method of the name.
    pub(super) fn report_lacking_member(
        &self,
        site: Ty<'a>,
        name: Ident<'a>,
        suits: Option<Suits<'_, 'a>>,
        env: Env<'a>,
    ) -> bool {
        self.lacking_member(site, name.name, suits).map(|what| self.report_lacking(&what, env, name.span)).is_some()
    }

    /// Whether a method has the name and the number of parameters of one that a supertype has only in the JDK.
    pub(super) fn overrides_lacking_method(&self, method: &'a Method<'a>) -> bool {
        let has_same_count = |lacking: Signature| lacking.params.len() == self.signature(method).params.len();
        self.lacking_member(Ty::Class(method.owner, &[]), method.name, Some(&has_same_count)).is_some()
    }

    fn lacking_member(&self, site: Ty<'a>, name: &str, suits: Option<Suits<'_, 'a>>) -> Option<String> {
        let classes = self.erased_supertypes(site).into_iter().take(if name == CONSTRUCTOR { 1 } else { usize::MAX });
        for class in classes {
            let members = self.jdk_lines().get(class.name).into_iter().flat_map(|line| line.split(' '));
            for rest in members.filter_map(|member| member.strip_prefix(name)) {
                if rest.starts_with(':') && suits.is_none() {
                    return Some(format!("field {}.{name}", dotted(class.name)));
                } else if rest.starts_with('(')
                    && let signature = self.decode_signature(rest, class)
                    && suits.is_none_or(|suits| suits(signature))
                {
                    let (owner, params) = (dotted(class.name), self.show_all(signature.params));
                    return Some(match name {
                        CONSTRUCTOR => format!("constructor {owner}({params})"),
                        _ => format!("method {owner}.{name}({params})"),
                    });
                }
            }
        }
        None
    }

    /// Reports that no `symbol`, such as `variable x`, is at `location`.
    pub(super) fn report_not_found(&self, symbol: &str, location: &str, hint: &str, env: Env<'a>, span: Span) {
        let location = if location.is_empty() { String::new() } else { format!("\n  location: {location}") };
        self.error(env, span, format!("cannot find symbol\n  symbol:   {symbol}{location}{hint}"));
    }

    /// The innermost class, as the location of a missing symbol.
    pub(super) fn location_here(&self, env: Env<'a>) -> String {
        env.enclosing_class().map_or_else(String::new, |class| self.show_kind_and_class(class))
    }

    /// A type, as the location of a missing symbol.
    pub(super) fn location_in(&self, site: Ty<'a>) -> String {
        format!("{} {}", site.class().map_or("type", |class| self.kind_word(class)), self.show(site))
    }

    /// Reports a simple name that means nothing. `kind` is `class` or `variable`.
    pub(super) fn report_missing_name(&self, kind: &str, name: Ident<'a>, env: Env<'a>) -> Ty<'a> {
        let is_lacking = |package| self.report_lacking_class(&qualify(package, name.name), env, name.span);
        let is_lacking_static = |class| self.report_lacking_member(Ty::Class(class, &[]), name, None, env);
        if self.is_broken_import(name.name, env)
            || !self.spend(JAVA_BASE.len())
            || self.open_packages(env).any(is_lacking)
            || self.static_sources(name.name, false, env).any(is_lacking_static)
        {
            return Ty::Error;
        }
        let written = self.imports(env).iter().filter(|_| name.name.starts_with(char::is_uppercase));
        let mut packages = written
            .filter_map(|imported| if let Imported::Package(package) = imported { Some(*package) } else { None });
        if let Some(package) =
            packages.find(|package| self.spend(self.jdk_lines().len() / 16) && self.lacks_package(package))
        {
            self.report_lacking(&format!("{} may be in package {}, which", name.name, dotted(package)), env, name.span);
            return Ty::Error;
        }
        let has_it = |package: &&&str| {
            self.top_level_class(package, name.name).is_some_and(|class| self.is_class_accessible(class, env))
                || self.jdk_has_class(&qualify(package, name.name))
        };
        let hint = match JAVA_BASE.iter().find(has_it) {
            Some(package) => format!("\n  add: import {}.{};", dotted(package), name.name),
            None => suggestion(name.name, self.names_in_scope(kind == "class", env).into_iter()),
        };
        self.report_not_found(&format!("{kind} {}", name.name), &self.location_here(env), &hint, env, name.span);
        Ty::Error
    }

    /// Names that a slip of the keyboard may have been aiming at.
    fn names_in_scope(&self, classes_only: bool, env: Env<'a>) -> Vec<&'a str> {
        let mut names = Vec::new();
        self.search(env, |entry, _| {
            match entry {
                Entry::Local(local) if !classes_only => names.push(local.name),
                Entry::Class(class) => {
                    let fields = if classes_only { &[] } else { self.members(class).fields };
                    self.spend(fields.len() / 16);
                    names.extend(fields.iter().map(|field| field.name));
                    names.extend(class.member_classes.get().iter().map(|member| member.0));
                }
                _ => {}
            }
            None::<()>
        });
        names.extend([
            "String", "System", "Math", "Integer", "Object", "int", "double", "boolean", "true", "false", "null",
        ]);
        names
    }

    /// Reports a qualified name whose package has no such class.
    pub(super) fn report_missing_in_package(&self, package: &str, name: Ident<'a>, env: Env<'a>) -> Ty<'a> {
        let first = package.split('/').next().unwrap_or(package);
        if self.report_lacking_class(&qualify(package, name.name), env, name.span)
            || prefixes(package).any(|prefix| self.report_lacking_class(prefix, env, name.span))
            || self.open_packages(env).any(|open| self.report_lacking_class(&qualify(open, first), env, name.span))
            || self.is_broken_import(first, env)
        {
            return Ty::Error;
        }
        if self.lacks_package(package) {
            self.report_lacking(&format!("package {}", dotted(package)), env, name.span);
        } else if self.package_exists(package) {
            let location = format!("package {}", dotted(package));
            self.report_not_found(&format!("class {}", name.name), &location, "", env, name.span);
        } else {
            let hint = suggestion(first, self.names_in_scope(false, env).into_iter());
            self.error(env, name.span, format!("package {} does not exist{hint}", dotted(package)));
        }
        Ty::Error
    }

    pub(super) fn report_missing_member_class(&self, outer: &'a Class<'a>, name: Ident<'a>, env: Env<'a>) -> Ty<'a> {
        if !self.report_lacking_member_class(outer, name, env) {
            self.report_not_found(
                &format!("class {}", name.name),
                &self.show_kind_and_class(outer),
                "",
                env,
                name.span,
            );
        }
        Ty::Error
    }

    pub(super) fn report_lacking_member_class(&self, outer: &'a Class<'a>, name: Ident<'a>, env: Env<'a>) -> bool {
        self.report_lacking_class(&format!("{}${}", outer.name, name.name), env, name.span)
    }

    /// A line that points from a missing member of `site` to one that exists, or nothing.
    pub(super) fn member_hint(&self, site: Ty<'a>, name: &str, is_call: bool) -> String {
        let classes = self.erased_supertypes(site);
        let has_method = |name: &str| classes.iter().any(|class| !self.members(class).methods_named(name).is_empty());
        let is_array = matches!(site, Ty::Array(_));
        match name {
            "length" | "size" if is_array => return "\n  an array's length is a field: write .length".into(),
            _ if !is_call && has_method(name) => return format!("\n  it is a method: write {name}()"),
            "length" if has_method("size") => return "\n  did you mean size()?".into(),
            "size" if has_method("length") => return "\n  did you mean length()?".into(),
            _ => {}
        }
        let members = classes.iter().map(|class| self.members(class));
        let names = members.flat_map(|members| {
            self.spend((members.methods.len() + members.fields.len()) / 16);
            let methods = members.methods.iter().map(|method| method.name).filter(move |_| is_call);
            methods.chain(members.fields.iter().map(|field| field.name).filter(move |_| !is_call))
        });
        suggestion(name, names.chain(is_array.then_some("length")))
    }
}
