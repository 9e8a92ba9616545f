//! The record of a run's launches and deopts that `run --report` writes.

use std::rc::Rc;

use capture::ReportFrame;
use serde::Serialize;
use vm::Vm;

use crate::{Compilation, Counts, Deopt, LaunchInfo, Watcher};

/// Every launch of a run. It is filled in by watching.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Report {
    pub launches: Vec<LaunchReport>,
}

#[derive(Clone, Debug, Serialize)]
pub struct LaunchReport {
    pub kernel: String,
    #[serde(flatten)]
    pub counts: Counts,
    /// Why the kernel was compiled, each time that it was.
    pub history: Vec<String>,
    /// In the order in which they were resumed.
    pub deopts: Vec<DeoptReport>,
}

#[derive(Clone, Debug, Serialize)]
pub struct DeoptReport {
    pub workitem: i32,
    pub reason: &'static str,
    pub action: &'static str,
    pub pc: i32,
    /// The program's own frames, outermost first: none of the class library's, and none made for a lambda.
    pub frames: Vec<ReportFrame>,
    /// The class of each scalar-replaced object that was allocated.
    pub rebuilt_objects: Vec<String>,
    /// How many eliminated locks were taken.
    pub relocked: usize,
}

impl DeoptReport {
    pub fn new(vm: &Vm, deopt: &Deopt) -> DeoptReport {
        let frames = deopt.frames.iter().zip(deopt.states).filter(|(_, state)| is_own(vm, state.method));
        DeoptReport {
            workitem: deopt.workitem,
            reason: deopt.site.reason.name(),
            action: deopt.site.action.name(),
            pc: deopt.site.pc.0,
            frames: frames.map(|(frame, _)| ReportFrame::new(&frame)).collect(),
            rebuilt_objects: deopt.frames.objects().map(|object| object.class.replace('/', ".")).collect(),
            relocked: deopt.frames.iter().flat_map(|frame| frame.monitors()).filter(|lock| lock.eliminated).count(),
        }
    }
}

/// Whether the program's own class files hold `method`.
pub fn is_own(vm: &Vm, method: vm::MethodId) -> bool {
    let (method, class) = (vm.method(method), vm.class(vm.method(method).class));
    !(method.is_hidden || class.is_hidden || class.is_library)
}

impl Report {
    fn current(&mut self) -> &mut LaunchReport {
        self.launches.last_mut().expect("a launch has started")
    }
}

impl Watcher for Report {
    fn launch_started(&mut self, _: &Vm, launch: &LaunchInfo) {
        let (counts, history, deopts) = Default::default();
        self.launches.push(LaunchReport { kernel: launch.kernel.to_string(), counts, history, deopts });
    }

    fn compiled(&mut self, _: &Vm, compilation: &Rc<Compilation>) {
        self.current().history.push(compilation.cause.to_string());
    }

    fn rebuilt(&mut self, vm: &Vm, deopt: &Deopt) {
        self.current().deopts.push(DeoptReport::new(vm, deopt));
    }

    fn launch_ended(&mut self, _: &LaunchInfo, counts: &Counts) {
        self.current().counts = *counts;
    }
}
