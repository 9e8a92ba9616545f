//! Compares the library with JDK 25, and writes down what it lacks.

use std::collections::{BTreeMap, BTreeSet};

use bytecode::{Access, ClassFile};

use crate::{Classes, expect_file, is_api, members};

/// The JDK's public classes, with the members of those in `java.base` and `java.util.*`.
type Api<'a> = BTreeMap<&'a str, BTreeSet<&'a str>>;

/// Outside these, the index names one class for each package, which is enough to tell that the package exists.
const LISTED_PACKAGES: [&str; 8] =
    ["java/io", "java/lang", "java/math", "java/net", "java/nio", "java/text", "java/time", "java/util"];
const OTHER_POPULAR_PACKAGES: [&str; 5] = ["java/awt", "java/awt/event", "java/security", "java/sql", "javax/swing"];

#[test]
fn the_index_is_current() {
    let Some(jdk) = oracle::jdk(25) else { return };
    let tool = oracle::root().join("crate/library/tests/library/ListJdk.java");
    let listing =
        oracle::stdout_of(jdk.command("java").args(["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"]).arg(tool));
    let lines = listing.lines().map(|line| line.split(' '));
    let api: Api = lines.filter_map(|mut words| Some((words.next()?, words.collect()))).collect();
    let classes = Classes::load();
    expect_file("crate/library/jdk-index.txt", &index(&classes, &api));
    assert_eq!(inventions(&classes, &api), [""; 0], "a program that uses these would not run on a JVM");
    assert_eq!(other_results(&classes, &api), [""; 0], "these work from source, but javac's classes would not link");
}

/// The public classes and members that the library declares and the JDK does not have.
fn inventions(classes: &Classes, api: &Api) -> Vec<String> {
    let mut found = Vec::new();
    for class in classes.0.values().filter(|class| is_api(class) && !class.name.ends_with("Pipeline")) {
        let has =
            |key: &str| api.get(&*class.name).is_some_and(|own| own.contains(key) || own.contains(&*format!("~{key}")));
        let extra = members(class).filter(|member| member.is_api() && !has(&member.key));
        found.extend(extra.map(|member| format!("{}.{}", class.name, member.key)));
    }
    found
}

fn same_parameters(a: &str, b: &str) -> bool {
    a.split_once(')').zip(b.split_once(')')).is_some_and(|(a, b)| a.0 == b.0)
}

/// The JDK's methods that the library has only with another type of result.
fn other_results(classes: &Classes, api: &Api) -> Vec<String> {
    let mut found = Vec::new();
    for (class, own) in classes.0.iter().filter_map(|(name, class)| Some((class, api.get(name)?))) {
        let inherited = || classes.lineage(class).into_iter().flat_map(members);
        let is_offered =
            |key: &str| inherited().any(|ours| ours.access.has(Access::PUBLIC) && same_parameters(&ours.key, key));
        let is_bridge = |key: &str| own.contains(&*format!("~{key}"));
        let lacking = lacking_members(classes, class, api).into_iter().filter(|key| !key.starts_with('<'));
        found.extend(
            lacking.filter(|key| is_offered(key) && !is_bridge(key)).map(|key| format!("{}.{key}", class.name)),
        );
    }
    found
}

fn index(classes: &Classes, api: &Api) -> String {
    let mut text = String::new();
    let mut packages = BTreeSet::new();
    for name in api.keys().filter(|name| name.starts_with("java")) {
        let package = name.rsplit_once('/').map_or("", |(package, _)| package);
        let is_first = packages.insert(package);
        if let Some(class) = classes.0.get(name) {
            let lacking = lacking_members(classes, class, api);
            if !lacking.is_empty() {
                text += &format!("{name} {}\n", lacking.join(" "));
            }
        } else if let Some((outer, _)) = name.rsplit_once('$') {
            if classes.0.contains_key(outer) {
                text += &format!("{name}\n");
            }
        } else if is_first
            || OTHER_POPULAR_PACKAGES.contains(&package)
            || LISTED_PACKAGES.iter().any(|listed| package.starts_with(listed)) && !package.contains("classfile")
        {
            text += &format!("{name}\n");
        }
    }
    text
}

/// Leaves out what a supertype's line has, and what the library has with a narrower result.
fn lacking_members<'a>(classes: &Classes, class: &ClassFile, api: &Api<'a>) -> Vec<&'a str> {
    let lineage = classes.lineage(class);
    let is_listed_above = |key: &str| {
        !key.starts_with('<')
            && lineage[1..].iter().any(|parent| api.get(&*parent.name).is_some_and(|own| own.contains(key)))
    };
    let own = api[&*class.name].iter().copied().filter(|key| !key.starts_with('~'));
    own.filter(|key| {
        !classes.resolves(class, key)
            && !is_listed_above(key)
            && !members(class).any(|member| same_parameters(&member.key, key))
    })
    .collect()
}
