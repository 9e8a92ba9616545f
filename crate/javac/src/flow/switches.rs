//! The labels of a switch: none repeated, none dominated, and together exhaustive (JLS 14.11.1).

use rustc_hash::FxHashSet;

use super::Context;
use crate::syntax::modifiers::Flags;
use crate::tree::{Case, ClassTable, Constant, Label, Name, Pattern, PatternKind, Switch, Type};

pub(super) fn declares_variable(label: &Label) -> bool {
    let mut found = false;
    if let Label::Pattern(pattern) = label {
        pattern.for_each_binding(&mut |_| found = true);
    }
    found
}

fn is_unguarded(case: &Case) -> bool {
    case.guard.as_ref().is_none_or(|guard| guard.is_always(true))
}

/// Whether the pattern matches every value of the type.
fn is_unconditional(classes: &mut ClassTable, pattern: &Pattern, ty: &Type) -> bool {
    matches!(pattern.kind, PatternKind::Binding(_)) && classes.is_subtype(&ty.boxed(), &pattern.ty.boxed())
}

fn dominates(classes: &mut ClassTable, earlier: &Pattern, later: &Pattern) -> bool {
    match (&earlier.kind, &later.kind) {
        (PatternKind::Record(first), PatternKind::Record(second)) => {
            earlier.ty == later.ty && first.iter().zip(second).all(|(a, b)| dominates(classes, &a.pattern, &b.pattern))
        }
        _ => is_unconditional(classes, earlier, &later.ty),
    }
}

/// What makes two value labels the same.
#[derive(PartialEq, Eq, Hash)]
enum Key<'t> {
    Int(i32),
    String(&'t [u16]),
    Enum(&'t Type, &'t Name),
    Null,
}

/// Reports labels that are repeated or that can never be chosen.
pub(super) fn check_labels(context: &mut Context, switch: &Switch) {
    const DOMINATED: &str = "this case label is dominated by a preceding case label";
    const BOTH: &str = "switch has both an unconditional pattern and a default label";
    let mut keys = FxHashSet::default();
    let mut patterns: Vec<&Pattern> = Vec::new();
    let (mut has_default, mut has_unconditional) = (false, false);
    for (case, label) in switch.cases.iter().flat_map(|case| case.labels.iter().map(move |label| (case, label))) {
        let classes = &mut context.classes;
        let error = match label {
            Label::Default(_) if std::mem::replace(&mut has_default, true) => Some("duplicate default label"),
            Label::Default(_) => has_unconditional.then_some(BOTH),
            Label::Value(value) => {
                let key = match (value.constant(), label.enum_constant()) {
                    (Some(Constant::Int(number)), _) => Key::Int(*number),
                    (Some(Constant::String(text)), _) => Key::String(text),
                    (_, Some(name)) => Key::Enum(&value.ty, name),
                    _ => Key::Null,
                };
                let is_dominated = match key {
                    Key::Null => has_default,
                    _ => has_unconditional || patterns.iter().any(|first| is_unconditional(classes, first, &value.ty)),
                };
                if keys.insert(key) { is_dominated.then_some(DOMINATED) } else { Some("duplicate case label") }
            }
            Label::Pattern(pattern) => {
                let is_total = is_unguarded(case) && is_unconditional(classes, pattern, &switch.selector.ty);
                let error = if is_total && (has_default || has_unconditional) {
                    Some(if has_default { BOTH } else { "duplicate unconditional pattern" })
                } else {
                    (has_default || patterns.iter().any(|first| dominates(classes, first, pattern)))
                        .then_some(DOMINATED)
                };
                has_unconditional |= is_total;
                patterns.extend(is_unguarded(case).then_some(pattern));
                error
            }
        };
        if let Some(message) = error {
            context.error(label.span(), message);
        }
    }
}

/// Whether some label matches every value of the selector but `null`.
pub(super) fn is_exhaustive(context: &mut Context, switch: &Switch) -> bool {
    let row = |label| match label {
        &Label::Default(_) => Some(vec![Cell::Any]),
        Label::Pattern(pattern) => Some(vec![Cell::Pattern(pattern)]),
        Label::Value(value) => label.enum_constant().map(|name| vec![Cell::Constant(&value.ty, name)]),
    };
    let labels = switch.cases.iter().filter(|case| is_unguarded(case)).flat_map(|case| &case.labels);
    let rows: Vec<_> = labels.filter_map(row).collect();
    let mut coverage =
        Coverage { classes: &mut context.classes, impossible: &switch.impossible, steps_left: MAX_STEPS };
    coverage.covers(std::slice::from_ref(&switch.selector.ty), &rows)
}

/// The search is exponential at worst. Past this many steps the switch is asked for a `default`.
const MAX_STEPS: u32 = 200_000;

/// What one label asks of one value.
#[derive(Copy, Clone)]
enum Cell<'t> {
    Any,
    Pattern(&'t Pattern),
    Constant(&'t Type, &'t Name),
}

struct Coverage<'c, 'h> {
    classes: &'c mut ClassTable<'h>,
    impossible: &'c [Name],
    steps_left: u32,
}

impl Coverage<'_, '_> {
    fn takes_all(&mut self, cell: Cell, ty: &Type) -> bool {
        match cell {
            Cell::Any => true,
            Cell::Pattern(pattern) => is_unconditional(self.classes, pattern, ty),
            Cell::Constant(..) => false,
        }
    }

    /// Whether each tuple of values of `columns` matches a row. The first column is the last element.
    fn covers(&mut self, columns: &[Type], rows: &[Vec<Cell>]) -> bool {
        if rows.is_empty() || self.steps_left == 0 {
            return false;
        }
        self.steps_left -= 1;
        let Some((ty, rest)) = columns.split_last() else { return true };
        let at = rest.len();
        let (total, partial): (Vec<_>, Vec<_>) = rows.iter().partition(|row| self.takes_all(row[at], ty));
        let tails: Vec<_> = total.iter().map(|row| row[..at].to_vec()).collect();
        if self.covers(rest, &tails) {
            return true;
        }
        let Some(class) = ty.class_name().filter(|_| !partial.is_empty()) else { return false };

        let (mut expanded, mut components) = (Vec::new(), None);
        for row in &partial {
            if let Cell::Pattern(Pattern { kind: PatternKind::Record(parts), ty: record, .. }) = row[at]
                && record == ty
            {
                let cells = parts.iter().rev().map(|part| Cell::Pattern(&part.pattern));
                expanded.push(row[..at].iter().copied().chain(cells).collect());
                components = Some(parts);
            }
        }
        if let Some(parts) = components {
            expanded.extend(tails.into_iter().map(|tail| [tail, vec![Cell::Any; parts.len()]].concat()));
            let columns: Vec<_> = rest.iter().chain(parts.iter().rev().map(|part| &part.ty)).cloned().collect();
            return self.covers(&columns, &expanded);
        }

        let info = self.classes.info(class);
        if info.flags.has(Flags::ENUM) {
            let named = |constant: &Name| {
                partial
                    .iter()
                    .any(|row| matches!(row[at], Cell::Constant(owner, name) if owner == ty && name == constant))
            };
            return info.enum_constants.iter().all(named);
        }
        let is_abstract_sealed = info.flags.has(Flags::ABSTRACT) && !info.permitted.is_empty();
        is_abstract_sealed
            && info.permitted.iter().all(|subclass| {
                self.impossible.contains(subclass)
                    || self.covers(&[rest, &[Type::Class(subclass.clone())]].concat(), rows)
            })
    }
}
