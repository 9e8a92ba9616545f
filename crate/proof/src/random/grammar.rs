//! The templates of `grammar.txt`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

/// Each symbol's templates, each as often as its weight says.
static TEMPLATES: LazyLock<BTreeMap<&str, Vec<&str>>> = LazyLock::new(|| {
    let mut templates = BTreeMap::<_, Vec<_>>::new();
    for line in include_str!("grammar.txt").lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let fields = line.split_once(' ').and_then(|(symbol, rest)| Some((symbol, rest.split_once(' ')?)));
        let (symbol, (weight, template)) = fields.expect("a line has a symbol, a weight and a template");
        templates
            .entry(symbol)
            .or_default()
            .extend(std::iter::repeat_n(template, weight.parse().expect("a weight is a count")));
    }
    templates
});

pub fn templates(symbol: &str) -> &'static [&'static str] {
    &TEMPLATES[symbol]
}

/// A piece of a template.
pub enum Piece {
    Text(&'static str),
    Symbol(&'static str),
    /// A variable of this type that may be assigned.
    Variable(&'static str),
}

pub fn pieces(mut template: &'static str) -> impl Iterator<Item = Piece> {
    std::iter::from_fn(move || {
        let (sigil, rest) = (template.chars().next()?, &template[1..]);
        let is_hole = matches!(sigil, '$' | '@');
        let length = if is_hole { rest.find(|c: char| !c.is_ascii_alphabetic()) } else { rest.find(['$', '@']) };
        let piece;
        (piece, template) = template.split_at(1 + length.unwrap_or(rest.len()));
        Some(match sigil {
            '$' => Piece::Symbol(&piece[1..]),
            '@' => Piece::Variable(&piece[1..]),
            _ => Piece::Text(piece),
        })
    })
}
