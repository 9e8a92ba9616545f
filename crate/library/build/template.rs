//! Expands the `//#` directives of the library's sources, which say once what Java needs for each primitive type.
//!
//! | Directive | Meaning |
//! |---|---|
//! | `//# each int long` ... `//# end` | repeats the lines, with `$t$`, `$T$` and `$Box$` as `int`, `Int` and `Integer` |
//! | `//# each A:B in x:y z:w` ... `//# end` | repeats the lines, with `$A$` and `$B$` as each pair; `~` is a space |
//! | `//# and ...` | continues the list of the `each` above |
//! | `//# only int` ... `//# end` | keeps the lines when `$t$` is one of those types |
//! | `//# file Name` | starts `Name.java`, which shares the lines before the first `file` |

/// Placeholders and their values.
type Bindings = Vec<(String, String)>;

/// The compilation units, as (class name, text), that the source file of class `name` stands for.
pub fn units(name: &str, source: &str) -> Vec<(String, String)> {
    let lines: Vec<_> = source.lines().collect();
    let mut text = String::new();
    expand(&lines, &Bindings::new(), &mut text);
    let mut parts = text.split("//# file ");
    let header = parts.next().unwrap_or_default();
    let files: Vec<_> = parts
        .filter_map(|part| part.split_once('\n'))
        .map(|(name, body)| (name.to_owned(), format!("{header}{body}")))
        .collect();
    if files.is_empty() { vec![(name.to_owned(), text)] } else { files }
}

fn directive<'a>(line: &'a str, word: &str) -> Option<&'a str> {
    line.trim_start().strip_prefix("//# ")?.strip_prefix(word)
}

fn expand(mut lines: &[&str], bindings: &Bindings, out: &mut String) {
    while let Some((&line, rest)) = lines.split_first() {
        lines = rest;
        if let Some(first) = directive(line, "each ") {
            let more: Vec<_> = lines.iter().map_while(|line| directive(line, "and ")).collect();
            lines = &lines[more.len()..];
            let body = take_block(&mut lines);
            for mut inner in rounds(&substitute(&format!("{first} {}", more.join(" ")), bindings)) {
                inner.extend_from_slice(bindings);
                expand(body, &inner, out);
            }
        } else if let Some(types) = directive(line, "only ") {
            let body = take_block(&mut lines);
            let current = substitute("$t$", bindings);
            if substitute(types, bindings).split(' ').any(|name| name == current) {
                expand(body, bindings, out);
            }
        } else {
            out.push_str(&substitute(line, bindings));
            out.push('\n');
        }
    }
}

/// Takes the lines up to the matching `end`, and that line too.
fn take_block<'a, 'b>(lines: &mut &'a [&'b str]) -> &'a [&'b str] {
    let mut depth = 1;
    let end = lines.iter().position(|line| {
        depth += i32::from(directive(line, "each ").or(directive(line, "only ")).is_some());
        depth -= i32::from(directive(line, "end").is_some());
        depth == 0
    });
    let (body, rest) = lines.split_at(end.expect("every `//# each` and `//# only` has its `//# end`"));
    *lines = &rest[1..];
    body
}

fn rounds(list: &str) -> Vec<Bindings> {
    match list.split_once(" in ") {
        Some((names, rows)) => rows.split_whitespace().map(|row| bind(names.split(':'), row.split(':'))).collect(),
        None => list.split_whitespace().map(primitive).collect(),
    }
}

fn primitive(name: &str) -> Bindings {
    let capitalized = name[..1].to_uppercase() + &name[1..];
    let boxed = match name {
        "int" => "Integer",
        "char" => "Character",
        _ => &capitalized,
    };
    bind(["t", "T", "Box"], [name, &capitalized, boxed])
}

fn bind<'a>(names: impl IntoIterator<Item = &'a str>, values: impl IntoIterator<Item = &'a str>) -> Bindings {
    names.into_iter().zip(values).map(|(name, value)| (format!("${name}$"), value.replace('~', " "))).collect()
}

fn substitute(line: &str, bindings: &Bindings) -> String {
    bindings.iter().fold(line.to_owned(), |line, (placeholder, value)| line.replace(placeholder, value))
}
