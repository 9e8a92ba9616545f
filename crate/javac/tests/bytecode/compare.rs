//! Finds how two class files differ.

use std::collections::BTreeMap;

use bytecode::{ClassFile, Code, Constant, Insn, LocalVariable, PoolIndex, listing};

/// What a class file says, by member and aspect, as lines of text.
pub type Description = BTreeMap<(String, &'static str), Vec<String>>;

pub fn describe(bytes: &[u8]) -> Description {
    let class = ClassFile::parse(bytes).unwrap();
    let mut parts = Description::new();
    let mut add = |member: &str, aspect, lines| parts.insert((format!("{} {member}", class.name), aspect), lines);
    let ClassFile { access, super_name, interfaces, signature, enclosing_method, nest_host, .. } = &class;
    add("", "header", debug(&[(access, super_name, interfaces, signature, enclosing_method, nest_host)]));
    add("", "sealing and components", debug(&[(&class.permitted_subclasses, &class.record_components)]));
    add("", "annotations", debug(&class.annotations));
    add("", "nest", sorted(debug(&class.nest_members)));
    let own = class.inner_classes.iter().filter(|it| it.name == class.name || it.outer.as_ref() == Some(&class.name));
    add("", "inner classes", sorted(debug(&own.collect::<Vec<_>>())));
    add("", "method order", class.methods.iter().map(|it| format!("{}{}", it.name, it.descriptor)).collect());
    add("", "field order", class.fields.iter().map(|it| it.name.to_string()).collect());
    for field in &class.fields {
        let value = field.constant_value.map(|index| constant(&class, index));
        add(&field.name, "field", debug(&[(field.access, &field.descriptor, &field.signature, value)]));
    }
    for method in &class.methods {
        let name = format!("{}{}", method.name, method.descriptor);
        add(
            &name,
            "header",
            debug(&[(method.access, &method.signature, &method.exceptions, &method.annotation_default)]),
        );
        let Some(code) = &method.code else { continue };
        add(&name, "instructions", instructions(&class, code));
        let handlers = code.handlers.iter().map(|it| {
            format!(
                "{}..{} -> {} {:?}",
                it.start,
                it.end,
                it.handler,
                it.catch_type.map(|index| constant(&class, index))
            )
        });
        add(&name, "bytes", debug(&code.bytes));
        add(&name, "handlers", handlers.collect());
        add(&name, "sizes", debug(&[(code.max_stack, code.max_locals)]));
        add(&name, "lines", code.lines.iter().map(|entry| format!("line {}: {}", entry.line, entry.start)).collect());
        add(&name, "variables", sorted(variables(&code.variables)));
        add(&name, "generic variables", sorted(variables(&code.generic_variables)));
        add(&name, "frames", frames(&class, &code.stack_map));
    }
    parts
}

/// One message for each part that differs, with the first lines that do.
pub fn differences(expected: &Description, actual: &Description) -> Vec<String> {
    let extra = actual.keys().filter(|key| !expected.contains_key(key));
    let compare = |key: &(String, &str)| {
        let (want, got) = (expected.get(key), actual.get(key));
        let (Some(want), Some(got)) = (want, got) else {
            return Some(format!("[{}] {}: {}", key.1, key.0, if got.is_some() { "extra" } else { "missing" }));
        };
        let at = want.iter().zip(got).take_while(|(want, got)| want == got).count().saturating_sub(1);
        let excerpt = |lines: &[String]| lines[at..lines.len().min(at + 4)].join(" | ");
        (want != got).then(|| format!("[{}] {}\n  javac: {}\n  ours:  {}", key.1, key.0, excerpt(want), excerpt(got)))
    };
    expected.keys().chain(extra).filter_map(compare).collect()
}

fn debug<T: std::fmt::Debug>(items: &[T]) -> Vec<String> {
    items.iter().map(|item| format!("{item:?}")).collect()
}

fn sorted(mut lines: Vec<String>) -> Vec<String> {
    lines.sort();
    lines
}

fn variables(table: &[LocalVariable]) -> Vec<String> {
    table
        .iter()
        .map(|it| format!("{} {} slot {} {}+{}", it.name, it.descriptor, it.slot, it.start, it.length))
        .collect()
}

fn constant(class: &ClassFile, index: PoolIndex) -> String {
    match *class.pool.get(index) {
        Constant::Class(text) | Constant::String(text) | Constant::MethodType(text) => constant(class, text),
        Constant::Utf8(ref text) => text.escape_debug().to_string(),
        // A handle names the class that declares the method, which in our library need not be the JDK's.
        Constant::MethodHandle { .. } => {
            let (kind, member) = class.pool.method_handle(index).unwrap();
            format!("{kind:?} {}{}", member.name, member.descriptor)
        }
        ref number => format!("{number:?}"),
    }
}

fn instructions(class: &ClassFile, code: &Code) -> Vec<String> {
    let lines = listing(class, code).into_iter().zip(code.instructions()).map(|(line, (_, insn, _))| {
        let Insn::InvokeDynamic(index) = insn else { return line.to_string() };
        let bootstrap = &class.bootstrap_methods[usize::from(class.pool.dynamic(index).unwrap().bootstrap)];
        let arguments: Vec<_> = bootstrap.arguments.iter().map(|&argument| constant(class, argument)).collect();
        format!("{line} {} {}", class.pool.method_handle(bootstrap.method).unwrap().1.name, arguments.join(", "))
    });
    lines.collect()
}

/// The frames of a `StackMapTable` (JVMS 4.7.4), with classes by name.
fn frames(class: &ClassFile, table: &[u8]) -> Vec<String> {
    type Bytes<'a> = std::slice::Iter<'a, u8>;
    let word = |bytes: &mut Bytes| u16::from_be_bytes([*bytes.next().unwrap(), *bytes.next().unwrap()]);
    let types = |bytes: &mut Bytes, count: u16| -> Vec<String> {
        let read = |_| match bytes.next().unwrap() {
            7 => constant(class, PoolIndex(word(bytes))),
            8 => format!("new at {}", word(bytes)),
            tag => tag.to_string(),
        };
        (0..count).map(read).collect()
    };
    let (bytes, mut frames) = (&mut table.get(2..).unwrap_or_default().iter(), Vec::new());
    while let Some(&tag) = bytes.next() {
        let delta = (tag >= 247).then(|| word(bytes));
        let lists = match tag {
            64..=127 | 247 => vec![types(bytes, 1)],
            252..=254 => vec![types(bytes, u16::from(tag) - 251)],
            255 => Vec::from([(); 2].map(|()| {
                let count = word(bytes);
                types(bytes, count)
            })),
            _ => Vec::new(),
        };
        frames.push(format!("{tag} {delta:?} {lists:?}"));
    }
    frames
}
