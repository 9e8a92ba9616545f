//! Generates the list of members at the end of the manual's page.

use std::collections::BTreeMap;
use std::fs;

use bytecode::{ClassFile, MethodDescriptor, descriptor};

use crate::{Classes, Member, expect_file, is_api, members};

const PAGE: &str = "docs/class-library.md";
const MARKER: &str = "<!-- The rest is generated: UPDATE_EXPECT=1 cargo test -p library -->\n";

#[test]
fn the_list_of_members_is_current() {
    let classes = Classes::load();
    let mut packages: BTreeMap<&str, Vec<&ClassFile>> = BTreeMap::new();
    for class in classes.0.values().filter(|class| is_api(class) && !class.name.ends_with("Pipeline")) {
        packages.entry(class.name.rsplit_once('/').unwrap().0).or_default().push(class);
    }
    let page = fs::read_to_string(oracle::root().join(PAGE)).unwrap();
    let mut text = page.split_once(MARKER).expect("the page has its marker").0.to_owned() + MARKER;
    for (package, own) in packages {
        text += &format!("\n### {}\n\n| Class | Members |\n|---|---|\n", package.replace('/', "."));
        text.extend(own.into_iter().map(|class| row(&classes, class)));
    }
    expect_file(PAGE, &text);
}

fn simple_name(name: &str) -> String {
    name.rsplit(['/', '.']).next().unwrap_or(name).replace('$', ".")
}

/// A class shows what it declares, and what it inherits from classes that the manual does not list.
fn row(classes: &Classes, class: &ClassFile) -> String {
    let hidden = classes.lineage(class).into_iter().filter(|parent| !is_api(parent));
    let inherited = hidden.flat_map(members).filter(|member| &**member.name != "<init>");
    let name = simple_name(&class.name);
    let mut entries: Vec<_> =
        members(class).chain(inherited).filter(Member::is_api).map(|m| entry(&name, &m)).collect();
    entries.sort();
    entries.dedup();
    format!("| {name} | {} |\n", entries.join(" "))
}

fn entry(class: &str, member: &Member) -> String {
    let Some(method) = MethodDescriptor::parse(member.descriptor) else { return format!("`{}`", member.name) };
    let name = if &**member.name == "<init>" { class } else { member.name };
    let parameters: Vec<_> = method.parameters.iter().map(|text| simple_name(&descriptor::java_name(text))).collect();
    format!("`{name}({})`", parameters.join(", "))
}
