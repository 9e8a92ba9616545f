//! Expands templates of Java at random.
//!
//! In a template, `#` and a letter stand for a piece of that kind, and `$` for the template's own number. `#S` is a
//! statement, and `#J` one of the jumps allowed there. `<jump; .. > }` allows one more jump inside a block.

use fastrand::Rng;

/// A kind's letter, how many of its first templates hold no pieces, and its templates.
pub type Rule = (char, usize, &'static [&'static str]);

pub struct Generator {
    rules: &'static [Rule],
    random: Rng,
    templates: u32,
    jumps: Vec<String>,
    is_in_expression: bool,
}

impl Generator {
    pub fn new(rules: &'static [Rule], seed: u64) -> Self {
        let jumps = vec!["return 1;".into(), "throw new Error();".into()];
        Generator { rules, random: Rng::with_seed(seed), templates: 0, jumps, is_in_expression: false }
    }

    pub fn piece(&mut self, kind: char, depth: u32) -> String {
        let Some(&(_, leaves, templates)) = self.rules.iter().find(|rule| rule.0 == kind) else {
            return self.jumps[self.random.usize(..self.jumps.len())].clone();
        };
        let is_leaf = self.random.u32(..if kind == 'S' { 2 } else { 6 }) >= depth;
        let template = templates[self.random.usize(..if is_leaf { leaves } else { templates.len() })];
        // With a handler inside an expression, javac 17 can crash or write frames that do not verify.
        if self.is_in_expression && (template.starts_with("try") || template.starts_with("synchronized")) {
            return ";".into();
        }
        self.templates += 1;
        let template = template.replace('$', &self.templates.to_string());
        if kind == 'S' {
            return self.expand(&template, depth);
        }
        // No jump may leave a switch expression.
        let jumps = std::mem::replace(&mut self.jumps, vec!["throw new Error();".into()]);
        let was_in_expression = std::mem::replace(&mut self.is_in_expression, true);
        let text = self.expand(&template, depth);
        (self.jumps, self.is_in_expression) = (jumps, was_in_expression);
        text
    }

    fn expand(&mut self, mut rest: &str, depth: u32) -> String {
        let mut text = String::new();
        while let Some(next) = rest.chars().next() {
            rest = &rest[1..];
            match next {
                '#' => {
                    text += &self.piece(char::from(rest.as_bytes()[0]), depth.saturating_sub(1));
                    rest = &rest[1..];
                }
                '<' if rest.starts_with(char::is_alphabetic) => {
                    let (jump, after) = rest.split_at(rest.find(';').unwrap() + 1);
                    self.jumps.push(jump.into());
                    rest = after;
                }
                '>' if rest.starts_with(" }") => drop(self.jumps.pop()),
                '{' | '}' | ';' => text.extend([next, '\n']),
                _ => text.push(next),
            }
        }
        text
    }
}
