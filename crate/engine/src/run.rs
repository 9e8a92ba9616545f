//! A run of a program, in slices of fuel.

use std::rc::Rc;

use device::{Device, Simulator};
use library::Library;
use rustc_hash::FxHashMap;
use vm::{ClassId, Exit, MethodId, ThreadId, Vm};

use crate::kernel::Kernel;
use crate::launch::Launch;
use crate::{BuildError, Counts, DeviceKind, Dispatch, Entry, InlineData, LaunchInfo, Program, Project, Watcher};

/// The fuel that a compilation or a launch's set-up is taken to use, so that a slice stays short.
const LAUNCH_FUEL: u64 = 1_000;

/// What the caller provides beside the project. None of it changes what a correct program prints.
#[derive(Default)]
pub struct Host {
    pub vm: vm::Options,
    /// What the compiler keeps and checks. The project sets the registers, the pruning and the forcing.
    pub compiler: jit::Options,
    /// Takes the simulator's place.
    pub device: Option<Box<dyn Device>>,
}

/// How a slice ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Progress {
    /// The fuel is used up.
    Running,
    /// The program reads its standard input: give it some, or close it, through [`Run::vm_mut`].
    NeedsInput,
    /// The program has ended with this status.
    Exited(i32),
}

/// Why a run cannot go on. A Java exception is none of these.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RunError {
    #[error(transparent)]
    Build(#[from] BuildError),
    #[error(transparent)]
    Vm(#[from] vm::Error),
    #[error(transparent)]
    Device(#[from] device::Error),
    #[error(transparent)]
    Buffer(#[from] deopt::BufferError),
    #[error(transparent)]
    DebugInfo(#[from] debuginfo::DecodeError),
    #[error("cannot instrument: {0}")]
    Probe(vm::Error),
    #[error("inline data:{0}")]
    InlineData(#[from] replay::ReplayError),
    #[error("deopt buffer, byte {offset:#x}: the device wrote a work-item or a pc that this kernel does not have")]
    StrangeRecord { offset: usize },
    #[error("work-item {workitem} cannot be resumed: {cause}")]
    Rebuild { workitem: i32, cause: String },
}

/// What interrupts a slice.
pub(crate) enum Stop {
    NeedsInput,
    Exited(i32),
    Failed(Box<RunError>),
}

impl<E: Into<RunError>> From<E> for Stop {
    fn from(error: E) -> Stop {
        Stop::Failed(Box::new(error.into()))
    }
}

/// What a launch runs on.
pub(crate) struct Machine {
    pub vm: Vm,
    pub device: Option<Box<dyn Device>>,
    pub compiler: jit::Options,
    pub inline_data: InlineData,
    /// What is left of this slice.
    pub fuel: u64,
    collections: u64,
}

impl Machine {
    pub fn report_collections(&mut self, pending: Option<&Dispatch>, watcher: &mut dyn Watcher) {
        if std::mem::replace(&mut self.collections, self.vm.collections()) != self.collections {
            watcher.collected(&self.vm, pending);
        }
    }
}

/// One run. The same project gives the same output and the same events, however it is sliced.
pub struct Run {
    machine: Machine,
    /// Without its files.
    project: Project,
    main: ThreadId,
    kernels: Vec<Kernel>,
    /// A kernel is a root and the functions that it wraps.
    kernel_indices: FxHashMap<(MethodId, Vec<ClassId>), usize>,
    launch: Option<Launch>,
    launches: u32,
    ended: Option<Result<Progress, RunError>>,
}

impl Run {
    /// A run that stands before `main`. `program` must have been built from the project's files.
    pub fn new(program: &Program, project: &Project, host: Host) -> Result<Run, RunError> {
        let Project { main, args, options, forced, edits, .. } = project;
        let mut vm = Vm::new(Rc::new(Library), program.classes().clone(), host.vm);
        if options.trace_method_handles {
            vm.trace_adapters(crate::adapter_trace::trace);
        }
        if let Some(probe) = &options.instrument {
            vm.instrument(&crate::accesses::probe_class(program.class_named(probe).unwrap_or(probe)))
                .map_err(RunError::Probe)?;
        }
        let main = vm.start_main(&program.main_class(main.as_deref())?, args)?;
        let simulator = || Box::new(Simulator::new()) as Box<dyn Device>;
        let device = (options.device != DeviceKind::None).then(|| host.device.unwrap_or_else(simulator));
        let inline_data = options.inline_data.as_deref().map(InlineData::parse).transpose()?.unwrap_or_default();
        let budget = jit::RegisterBudget { s: options.registers.s(), d: options.registers.d() };
        let compiler = jit::Options { budget, prune_dead: options.prune_dead, ..host.compiler };
        Ok(Run {
            machine: Machine { vm, device, compiler, inline_data, fuel: 0, collections: 0 },
            project: Project {
                options: options.clone(),
                forced: forced.clone(),
                edits: edits.clone(),
                ..Project::default()
            },
            main,
            kernels: Vec::new(),
            kernel_indices: FxHashMap::default(),
            launch: None,
            launches: 0,
            ended: None,
        })
    }

    /// Runs for about `fuel` operations of the interpreter or instructions of a wavefront. After the end, it gives
    /// the same result again.
    pub fn run(&mut self, fuel: u64, watcher: &mut dyn Watcher) -> Result<Progress, RunError> {
        self.machine.fuel = fuel;
        while self.ended.is_none() && self.machine.fuel > 0 {
            self.ended = match self.advance(watcher) {
                Ok(()) => continue,
                Err(Stop::NeedsInput) => return Ok(Progress::NeedsInput),
                Err(Stop::Exited(status)) => Some(Ok(Progress::Exited(status))),
                Err(Stop::Failed(error)) => Some(Err(*error)),
            };
            if let Some(launch) = self.launch.take() {
                launch.end(watcher);
            }
        }
        self.ended.clone().unwrap_or(Ok(Progress::Running))
    }

    /// Runs to the end with an empty standard input, and gives the exit status.
    pub fn finish(&mut self, watcher: &mut dyn Watcher) -> Result<i32, RunError> {
        self.machine.vm.close_input();
        loop {
            if let Progress::Exited(status) = self.run(u64::MAX, watcher)? {
                return Ok(status);
            }
        }
    }

    pub fn vm(&self) -> &Vm {
        &self.machine.vm
    }

    /// For taking the program's output and giving it input.
    pub fn vm_mut(&mut self) -> &mut Vm {
        &mut self.machine.vm
    }

    /// The records of the project's inline file, which know whether they were used.
    pub fn inline_data(&self) -> &InlineData {
        &self.machine.inline_data
    }

    /// How many launches have started.
    pub fn launches(&self) -> u32 {
        self.launches
    }

    /// The launch in progress, and how far it has got.
    pub fn launch(&self) -> Option<(&LaunchInfo, &Counts)> {
        self.launch.as_ref().map(|launch| (&launch.info, &launch.counts))
    }

    fn advance(&mut self, watcher: &mut dyn Watcher) -> Result<(), Stop> {
        let machine = &mut self.machine;
        if let Some(launch) = &mut self.launch {
            if !launch.advance(machine, &mut self.kernels[launch.kernel], watcher)? {
                if let Some(accesses) = crate::Accesses::take(&mut machine.vm, self.kernels[launch.kernel].root) {
                    watcher.accessed(&launch.info, &accesses);
                }
                machine.vm.finish_launch(self.launch.take().and_then(|launch| launch.end(watcher)));
            }
            return Ok(());
        }
        let start = machine.vm.work();
        let exit = machine.vm.run(self.main, machine.fuel, None);
        machine.fuel = machine.fuel.saturating_sub(machine.vm.work() - start + LAUNCH_FUEL);
        machine.report_collections(None, watcher);
        match exit {
            Exit::OutOfFuel => Ok(()),
            Exit::Launch => Ok(self.start_launch(watcher)?),
            Exit::NeedsInput => Err(Stop::NeedsInput),
            Exit::Exited(status) => Err(Stop::Exited(status)),
            Exit::Failed(error) => Err(error.into()),
            Exit::Returned | Exit::Threw(_) | Exit::Blocked => unreachable!("only a work-item ends in {exit:?}"),
        }
    }

    fn start_launch(&mut self, watcher: &mut dyn Watcher) -> Result<(), RunError> {
        let vm = &mut self.machine.vm;
        let entry = Entry::of_launch(vm)?;
        let index =
            *self.kernel_indices.entry((entry.root, entry.functions(vm))).or_insert_with_key(|(_, functions)| {
                self.kernels.push(Kernel::new(entry.name(vm, functions), entry.root));
                self.kernels.len() - 1
            });
        let (arguments, kernel) = (vm.launch_arguments()?, &mut self.kernels[index]);
        let info =
            LaunchInfo { index: self.launches, kernel: kernel.name.clone(), workitems: arguments.from..arguments.to };
        self.launches = self.launches.saturating_add(1);
        watcher.launch_started(vm, &info);
        self.launch = Some(Launch::start(&mut self.machine, info, (index, kernel), &self.project)?);
        Ok(())
    }
}
