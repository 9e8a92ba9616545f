//! Answers a request.

use dwarf::expression::{Evaluation, Step, assemble, disassemble, evaluate};
use dwarf::{
    Error, Filter, Machine, Numbering, Object, Overrides, Reader, Shown, State, Target, Unit, Variable, parse_number,
};

use crate::trace::{Evaluated, trace};
use crate::view::{Home, Reading, Request, Row, View};

const MAX_ROWS: usize = 200;

pub fn view(object: &[u8], request: &Request) -> Result<View, Error> {
    let mut view = View { numberings: Numbering::ALL.map(|it| it.name().to_owned()).into(), ..View::default() };
    let numbering = request.numbering.parse().ok();
    if object.is_empty() {
        bare_expression(numbering.unwrap_or(Numbering::Amdgpu), request, &mut view);
    } else {
        variables(&Object::parse(object)?, numbering, request, &mut view)?;
    }
    Ok(view)
}

impl View {
    /// A mistake in one field leaves the rest of the view as it would be with that field empty.
    fn or_default<T: Default>(&mut self, field: &str, result: Result<T, Error>) -> T {
        result.inspect_err(|error| self.problems.push(format!("{field}: {error}"))).unwrap_or_default()
    }

    fn state(&mut self, request: &Request, target: &Target) -> State<'static> {
        let text = if request.state.trim().is_empty() { "{}" } else { &request.state };
        self.or_default("State", State::from_json(text.as_bytes(), target))
    }

    /// Evaluates under each reading, and traces the chosen one.
    fn compare<'s>(&mut self, target: &Target, chosen: usize, evaluate: impl Fn(Overrides) -> Option<Evaluated<'s>>) {
        let right =
            Overrides { numbering: Some(target.numbering), xderef_is_tag: Some(target.xderef_is_tag), wave_size: None };
        let other_xderef =
            if target.xderef_is_tag { "Reading the tag as a load" } else { "Reading xderef as clang's tag" };
        let readings = [
            ("As the producer means it", right),
            ("Ignoring the spaces", Overrides { numbering: Some(Numbering::Flat), ..right }),
            (other_xderef, Overrides { xderef_is_tag: Some(!target.xderef_is_tag), ..right }),
        ];
        for (index, (label, overrides)) in readings.into_iter().enumerate() {
            let Some(evaluated) = evaluate(overrides) else { return };
            self.readings.push(Reading { label: label.to_owned(), value: evaluated.value.to_string() });
            if index == chosen {
                self.trace = trace(&evaluated);
            }
        }
    }
}

fn bare_expression(numbering: Numbering, request: &Request, view: &mut View) {
    let machine = match numbering {
        Numbering::Nvptx => Machine::Nvptx,
        Numbering::Hsail => Machine::Hsail,
        _ => Machine::Amdgpu,
    };
    let target = Target { numbering, xderef_is_tag: numbering == Numbering::Clang19, ..Target::of(machine) };
    view.assumed =
        format!("A 4-byte variable on {}. The numbering is {}.", machine.name(), target.describe_numbering());
    view.expression = request.expression.clone().unwrap_or_default();
    let (state, expression) =
        (view.state(request, &target), view.or_default("Expression", assemble(&view.expression, &target)));
    view.compare(&target, request.reading, |overrides| {
        let target = Target { numbering: overrides.numbering?, xderef_is_tag: overrides.xderef_is_tag?, ..target };
        let mut steps = Vec::<Step>::new();
        let place = evaluate(&expression, Evaluation::new(&target, &state), &mut steps);
        let value = place
            .read(32, &state, &target)
            .map_or_else(Shown::Missing, |bits| Shown::Scalar((bits as i32).to_string()));
        Some(Evaluated { expression: &expression, target, state: &state, steps, place, size: 4, value })
    });
}

fn id_of(variable: &Variable) -> String {
    format!("{}:{}", variable.unit(), variable.offset())
}

/// Ends a walk early, when no error has.
struct Enough(Option<Error>);

impl From<Error> for Enough {
    fn from(error: Error) -> Enough {
        Enough(Some(error))
    }
}

fn variables(object: &Object, numbering: Option<Numbering>, request: &Request, view: &mut View) -> Result<(), Error> {
    let reader = Reader::new(object, Overrides { numbering, ..Overrides::default() })?;
    let saved = view.state(request, reader.target());
    let state_at = |pc: Option<u64>| {
        let mut state = State { pc: pc.or(saved.pc), ..saved.clone() };
        reader.complete(&mut state);
        state
    };
    let mut found = Vec::new();
    let walked = reader.variables(Filter { pc: saved.pc, ..Filter::default() }, |variable| {
        found.extend(variable.name.contains(&request.search).then(|| variable.clone()));
        if found.len() > MAX_ROWS { Err(Enough(None)) } else { Ok(()) }
    });
    view.problems.extend(walked.err().and_then(|Enough(damage)| damage).map(|damage| damage.to_string()));
    view.more = found.drain(found.len().min(MAX_ROWS)..).next().is_some();
    let is_asked_for = |variable: &&Variable| id_of(variable) == request.variable || variable.name == request.variable;

    let chosen = found
        .iter()
        .find(is_asked_for)
        .or_else(|| found.iter().find(|it| !reader.summary(it).homes.is_empty()))
        .or(found.first());

    let state = state_at(None);
    for variable in &found {
        let declaration = reader.summary_at(variable, state.pc).declaration;
        view.variables.push(Row {
            id: id_of(variable),
            name: variable.name.to_string(),
            function: variable.function.as_deref().unwrap_or_default().to_owned(),
            depth: variable.inline_depth,
            declaration: [&declaration.before_name, &*variable.name, &declaration.after_name].concat(),
            value: reader.value(variable, &state).to_string(),
            chosen: chosen.is_some_and(|chosen| std::ptr::eq(chosen, variable)),
        });
    }
    let Unit { producer, target, reason, .. } = reader.unit(chosen.map_or(0, Variable::unit));
    view.assumed = format!(
        "{producer} for {}. The numbering is {}, because {reason}.",
        target.machine.name(),
        target.describe_numbering()
    );
    if let Some(chosen) = chosen {
        let first_pc = || Some(reader.summary(chosen).homes.first()?.0.as_ref()?.start);
        let state = state_at(parse_number(&request.pc).ok().or(saved.pc).or_else(first_pc));
        step_through(object, &reader, chosen, &state, request, view);
    }
    Ok(())
}

fn step_through<'a>(
    object: &'a Object,
    reader: &Reader<'a>,
    variable: &Variable<'a>,
    state: &State,
    request: &Request,
    view: &mut View,
) {
    let target = &reader.unit(variable.unit()).target;
    for (pcs, home) in reader.summary(variable).homes.into_iter().take(MAX_ROWS) {
        view.homes.extend(pcs.map(|pcs| Home {
            start: format!("{:#x}", pcs.start),
            end: format!("{:#x}", pcs.end),
            place: home.place.clone(),
            current: state.pc.is_some_and(|pc| pcs.contains(&pc)),
        }));
    }
    let own = reader.expression_at(variable, state.pc).unwrap_or_default();
    view.expression = request.expression.clone().unwrap_or_else(|| disassemble(own, target));
    let typed = request.expression.as_ref().map(|text| view.or_default("Expression", assemble(text, target)));
    view.compare(target, request.reading, |overrides| {
        let (reader, mut steps) = (Reader::new(object, overrides).ok()?, Vec::<Step>::new());
        let place = match &typed {
            Some(typed) => reader.place_by(typed, variable, state, &mut steps),
            None => reader.place(variable, state, &mut steps),
        };
        let (value, size) = (reader.value_at(variable, &place, state), reader.size(variable).unwrap_or(1));
        let (expression, target) = (typed.as_deref().unwrap_or(own), reader.unit(variable.unit()).target);
        Some(Evaluated { expression, target, state, steps, place, size, value })
    });
}
