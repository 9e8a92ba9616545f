//! What the page and `explain` hold: something opened, and the story of one of its work-items.

use engine::{BuildError, File, Program, Project};

use crate::execution::Execution;
use crate::stored::Stored;
use crate::view::{Fate, LaunchView, Map, Position, Problem, RunView};
use crate::watch::{Follower, Overview};
use crate::words::{count, sentence};
use crate::{Error, Story};

const NO_KERNEL: &str = "This program launches no kernel, so there is nothing to deoptimize. \
                         Put a loop in `IntStream.range(0, n).parallel().forEach(i -> ...)`.";

/// Long work is done in slices: call [`Session::advance`] after [`Session::open`] and after [`Session::follow`].
#[derive(Default)]
pub struct Session {
    project: Project,
    opened: Opened,
    following: Option<Following>,
    story: Option<Story>,
    /// The story is of an earlier project. It stays until there is another, to be looked at while an error is mended.
    is_stale: bool,
}

#[derive(Default)]
enum Opened {
    #[default]
    Nothing,
    Refused(Vec<Problem>, Option<String>),
    Stored(Stored),
    Program(Program, Box<Execution<Overview>>),
}

struct Following {
    execution: Execution<Follower>,
    /// The same without the edited bytes, if there are any.
    right: Option<Execution<Follower>>,
}

impl Session {
    /// Compiles a program and starts it, or reads a capture or a dump of nmethods.
    pub fn open(&mut self, project: Project) {
        let built = match std::mem::take(&mut self.opened) {
            Opened::Program(program, _) if project.files == self.project.files => Some(program),
            _ => None,
        };
        (self.following, self.is_stale) = (None, true);
        self.opened = match Stored::open(&project.files) {
            Some(Ok(stored)) => Opened::Stored(stored),
            Some(Err(error)) => Opened::Refused(Vec::new(), Some(error.0)),
            None => match built.map_or_else(|| Program::build(&project.files), Ok) {
                Ok(program) => {
                    let execution = Execution::start(&program, &project, Overview::default());
                    Opened::Program(program, execution.into())
                }
                Err(BuildError::Source(errors)) => {
                    Opened::Refused(errors.into_iter().map(|error| problem(error, &project.files)).collect(), None)
                }
                Err(error) => Opened::Refused(Vec::new(), Some(error.to_string())),
            },
        };
        self.project = project;
    }

    /// Does a few milliseconds of work. Says whether all is done.
    pub fn advance(&mut self) -> bool {
        let Opened::Program(_, overview) = &mut self.opened else { return true };
        if overview.is_running() {
            overview.advance();
            return false;
        }
        let Some(Following { execution, right }) = &mut self.following else { return true };
        let working = if execution.is_running() { Some(&mut *execution) } else { right.as_mut() };
        if let Some(working) = working.filter(|working| working.is_running()) {
            working.advance();
            working.watcher.forget_output();
            // A run that the user stopped may never end.
            if overview.end.is_none() && working.slices > overview.slices {
                working.stop();
            }
            if execution.watcher.is_done() {
                execution.stop();
            }
            return false;
        }
        if let Some(Following { execution, right }) = self.following.take() {
            let mut story = Story::new(execution.watcher.into_observed());
            if let Some(right) = right {
                let output = right.output();
                story.compare_with(Story::new(right.watcher.into_observed()), Some(output));
            }
            (self.story, self.is_stale) = (Some(story), false);
        }
        true
    }

    /// Does all the work that is left.
    pub fn finish(&mut self) {
        while !self.advance() {}
    }

    /// Ends the work in progress, and keeps what it has found.
    pub fn stop(&mut self) {
        if let Opened::Program(_, overview) = &mut self.opened {
            overview.stop();
        }
        if let Some(Following { execution, right }) = &mut self.following {
            right.iter_mut().chain([execution]).for_each(Execution::stop);
        }
    }

    /// The run so far.
    pub fn view(&self) -> RunView {
        match &self.opened {
            Opened::Nothing => RunView::default(),
            Opened::Refused(problems, notice) => {
                RunView { problems: problems.clone(), notice: notice.as_deref().map(sentence), ..RunView::default() }
            }
            Opened::Stored(stored) => stored.view(),
            Opened::Program(_, execution) => {
                let Overview { launches, launch_count, timeline, .. } = &execution.watcher;
                let notice = match &execution.end {
                    Some(Err(error)) => Some(sentence(&error.to_string())),
                    Some(Ok(0)) if *launch_count == 0 => Some(NO_KERNEL.to_owned()),
                    Some(Ok(_)) if *launch_count == 0 => {
                        Some("The program failed before it launched a kernel. Its output says why.".to_owned())
                    }
                    None if !execution.is_running() => Some("The run was stopped.".to_owned()),
                    _ => None,
                };
                let launches = launches.iter().map(|launch| launch.view()).collect();
                let (output, launch_count, timeline) = (execution.output(), *launch_count, timeline.clone());
                let replayed = execution.replayed.clone();
                RunView { notice, output, launches, launch_count, timeline, replayed, ..RunView::default() }
            }
        }
    }

    fn fates(&self, launch: u32) -> Option<&crate::fates::Fates> {
        let Opened::Program(_, execution) = &self.opened else { return None };
        Some(&execution.watcher.launches.iter().find(|listed| listed.info.index == launch)?.fates)
    }

    /// The work-items of a launch, summed up into at most so many cells.
    pub fn map(&self, launch: u32, cells: u32) -> Map {
        Map { cells: self.fates(launch).map_or(Vec::new(), |fates| fates.cells(cells)) }
    }

    /// The launch and the work-item that a position means.
    fn resolve(&self, position: &Position) -> Result<(u32, i32), Error> {
        let RunView { launches, launch_count, notice, problems, .. } = self.view();
        if launches.is_empty() {
            let lines = problems.iter().map(|it| format!("{}:{}:{}: {}", it.file, it.line, it.column, it.message));
            return Err(Error(notice.unwrap_or_else(|| lines.collect::<Vec<_>>().join("\n"))));
        }
        let fate = |launch: &LaunchView, workitem: i32| self.fates(launch.index).map(|fates| fates.of(workitem.into()));
        let deopts = |launch: &&LaunchView| match position.workitem {
            Some(workitem) => {
                launch.deopts.iter().any(|deopt| deopt.workitem == workitem)
                    || fate(launch, workitem) == Some(Fate::Deoptimized)
            }
            None => !launch.deopts.is_empty(),
        };
        let holds = |launch: &&LaunchView| {
            position.workitem.is_none_or(|workitem| {
                self.fates(launch.index).is_none()
                    || workitem.checked_sub(launch.first).is_some_and(|place| (place as u32) < launch.count)
            })
        };
        let launch = match (position.launch, position.workitem) {
            (None, _) => launches.iter().find(deopts).or(launches.iter().find(holds)).unwrap_or(&launches[0]),
            (Some(index), workitem) => match launches.iter().find(|launch| launch.index == index) {
                Some(launch) => launch,
                None if index >= launch_count => {
                    return Err(Error(format!(
                        "There is no launch {}: the run has {}.",
                        u64::from(index) + 1,
                        count(launch_count, "launch")
                    )));
                }
                None => {
                    return workitem
                        .map(|workitem| (index, workitem))
                        .ok_or_else(|| Error::of("Name a work-item of that launch."));
                }
            },
        };
        if !holds(&launch) {
            let (number, last) = (launch.index + 1, launch.first.wrapping_add_unsigned(launch.count - 1));
            return Err(Error(format!("There is no such work-item: launch {number} has {} to {last}.", launch.first)));
        }
        let finished = || self.fates(launch.index)?.first(Fate::Finished);
        let first_deopt = launch.deopts.first().map(|deopt| deopt.workitem);
        Ok((launch.index, position.workitem.or(first_deopt).or_else(finished).unwrap_or(launch.first)))
    }

    /// Starts on the story of the work-item at `position`. The run must have ended or been stopped.
    pub fn follow(&mut self, position: &Position) -> Result<(), Error> {
        let (launch, workitem) = self.resolve(position)?;
        self.following = None;
        let is_told = |story: &Story| (story.view().launch, story.view().workitem) == (launch, workitem);
        if !self.is_stale && self.story.as_ref().is_some_and(is_told) {
            return Ok(());
        }
        let Project { main, args, options, forced, edits, .. } = &self.project;
        match &self.opened {
            Opened::Stored(stored) => {
                let mut story = Story::new(stored.observe(launch, workitem, edits)?);
                if !edits.is_empty() {
                    story.compare_with(Story::new(stored.observe(launch, workitem, &[])?), None);
                }
                (self.story, self.is_stale) = (Some(story), false);
            }
            Opened::Program(program, _) => {
                let start = |project: &Project| Execution::start(program, project, Follower::new(launch, workitem));
                let (main, args, options, forced) = (main.clone(), args.clone(), options.clone(), forced.clone());
                let unedited = Project { main, args, options, forced, ..Project::default() };
                let right = (!edits.is_empty()).then(|| start(&unedited));
                self.following = Some(Following { execution: start(&self.project), right });
            }
            Opened::Nothing | Opened::Refused(..) => {}
        }
        Ok(())
    }

    /// The inline file that makes the compiler decide the other way about a call of the story's kernel.
    pub fn toggle_call(&self, index: usize) -> Result<String, Error> {
        let tree = self.story()?.seen.tree.as_ref().ok_or_else(|| Error::of("No kernel has been compiled."))?;
        Ok(crate::inlining::toggled(tree, index, self.project.options.inline_data.as_deref().unwrap_or_default()))
    }

    /// The story that was last followed to its end.
    pub fn story(&self) -> Result<&Story, Error> {
        self.story.as_ref().ok_or_else(|| Error::of("No work-item has been followed yet."))
    }
}

fn problem(error: javac::Diagnostic, files: &[File]) -> Problem {
    let bytes = files.iter().find(|file| file.name == error.file).map_or(&[][..], |file| &file.bytes);
    // An editor holds each line break as one unit.
    let units = |offset: u32| {
        let before = String::from_utf8_lossy(&bytes[..bytes.len().min(offset as usize)]);
        (before.encode_utf16().count() - before.matches("\r\n").count()) as u32
    };
    let (from, to) = (units(error.span.start), units(error.span.end));
    Problem { file: error.file, line: error.line, column: error.column, from, to, message: error.message }
}
