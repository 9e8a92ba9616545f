//! The check of a whole program: its deopts one by one, and then its output from an ordinary run.

use engine::{Host, Options, Program, Progress, Project, Registers, Run};
use vm::{Stream, Vm};

use crate::checker::FUEL;
use crate::{Failure, Settings, Tally, check};

/// A program that has passed.
pub struct Checked {
    pub program: Program,
    /// What it prints.
    pub output: String,
}

fn output(vm: &Vm) -> String {
    let chunks = vm.output().iter().filter(|output| output.stream == Stream::Out);
    chunks.map(|output| String::from_utf8_lossy(&output.bytes)).collect()
}

/// [`check`]s `project`, and then requires the same output from the engine, with deopts forced by `force_deopt`.
///
/// That run adds what the checker leaves out: full wavefronts, code that does not count guards, and resuming.
pub fn check_whole(
    mut project: Project,
    settings: &Settings,
    force_deopt: Option<u64>,
    tally: &mut Tally,
) -> Result<Checked, Failure> {
    let program = Program::build(&project.files)?;
    let expected = output(&check(&program, settings, &|_| {}, tally)?);

    let Settings { budget, prune_dead, warmup, .. } = *settings;
    let registers = Registers::new(budget.s, budget.d).unwrap_or_default();
    project.options = Options {
        warmup: Some(warmup),
        registers,
        prune_dead,
        force_deopt,
        instrument: settings.instrument.clone(),
        ..Options::default()
    };
    let mut run = Run::new(&program, &project, Host::default())?;
    run.vm_mut().close_input();
    if run.run(FUEL, &mut ())? == Progress::Running {
        return Err(Failure::Endless("the run on the device"));
    }
    let actual = output(run.vm());
    let lines = |text: &'_ str| text.split('\n').chain([""]).map(str::to_owned).collect::<Vec<_>>();
    let differing =
        lines(&actual).into_iter().zip(lines(&expected)).zip(1..).find(|((actual, expected), _)| actual != expected);
    let Some(((actual, expected), line)) = differing else { return Ok(Checked { program, output: actual }) };
    let mut options = format!("--warmup {warmup} --registers {registers}");
    options.extend(
        prune_dead
            .then(|| " --prune-dead".to_owned())
            .into_iter()
            .chain(force_deopt.map(|seed| format!(" --force-deopt {seed}"))),
    );
    Err(Failure::Output { options, line, actual, expected })
}
