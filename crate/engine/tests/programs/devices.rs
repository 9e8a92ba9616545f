//! Our kernels on devices other than the simulator.

use std::collections::HashMap;
use std::fs;
use std::process::Command;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use device::opencl::OpenCl;
use device::{Device, Dispatch, Error, LoadedKernel, Memory, Observer, Progress, Simulator};
use engine::{DeoptReport, Host, Project, Registers};
use hsail::Kernel;

use crate::{Case, Ran, for_each, for_each_case};

fn on(device: impl Device + 'static) -> Host {
    Host { device: Some(Box::new(device)), ..Host::default() }
}

/// The simulator, but it has HSAILasm assemble each kernel first.
struct Assembling(Simulator);

impl Device for Assembling {
    fn name(&self) -> String {
        self.0.name()
    }

    fn smallest_useful_grid(&self) -> u32 {
        self.0.smallest_useful_grid()
    }

    fn load(&mut self, kernel: &Kernel) -> Result<Box<dyn LoadedKernel>, Error> {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("kernel.hsail"), kernel.text().text).unwrap();
        let output = Command::new("HSAILasm").arg("kernel.hsail").current_dir(&folder).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&[output.stdout, output.stderr].concat()));
        self.0.load(kernel)
    }
}

#[test]
fn hsailasm_accepts_every_kernel() {
    let Some(_) = oracle::tool("HSAILasm") else { return };
    for_each_case("programs", |case| {
        let mut strained = Project::default();
        strained.options.registers = Registers::new(4, 4).unwrap();
        (strained.options.warmup, strained.options.force_deopt) = (Some(0), Some(1));
        for project in [Project::default(), strained] {
            assert!(case.check_on(&project, on(Assembling(Simulator::new()))).total().compilations > 0);
        }
    });
}

/// A device that shares no code with ours: it sees only the text and the memory.
#[derive(Default)]
struct Gccbrig {
    text: String,
    /// The grid's size, then each kernarg.
    arguments: Vec<String>,
}

impl Device for Gccbrig {
    fn name(&self) -> String {
        "gccbrig".to_owned()
    }

    fn smallest_useful_grid(&self) -> u32 {
        1 << 20
    }

    fn load(&mut self, kernel: &Kernel) -> Result<Box<dyn LoadedKernel>, Error> {
        Ok(Box::new(Gccbrig { text: kernel.text().text, ..Gccbrig::default() }))
    }
}

impl LoadedKernel for Gccbrig {
    fn begin(&mut self, dispatch: &Dispatch) {
        let kernargs = dispatch.kernargs.iter().map(|bits| format!("u64:{bits:#x}"));
        self.arguments = [dispatch.grid.to_string()].into_iter().chain(kernargs).collect();
    }

    fn run(&mut self, memory: Memory, _: &mut u64, _: Option<&mut dyn Observer>) -> Result<Progress, Error> {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("kernel.hsail"), &self.text).unwrap();
        fs::write(folder.path().join("arena"), &*memory.bytes).unwrap();
        let mut command = Command::new("timeout");
        command.arg("120").arg(oracle::root().join("tests/tools/run-hsail/run-hsail")).args([
            "-a",
            "8",
            "kernel.hsail",
        ]);
        oracle::stdout_of(
            command.args(&self.arguments).arg(format!("mem:arena@{:#x}", memory.base)).current_dir(&folder),
        );
        memory.bytes.copy_from_slice(&fs::read(folder.path().join("arena")).unwrap());
        Ok(Progress::Finished)
    }
}

/// Checks that work-items which left both runs at the same guard have the same frames, and counts them.
fn compare_frames(name: &str, simulated: &Ran, other: &Ran) -> usize {
    let guard = |deopt: &DeoptReport| {
        let calls: Vec<_> = deopt.frames.iter().map(|frame| (frame.method.clone(), frame.bci)).collect();
        (deopt.workitem, deopt.reason, calls)
    };
    let mut compared = 0;
    for (simulated, other) in simulated.report.launches.iter().zip(&other.report.launches) {
        // Where a safepoint catches a work-item depends on the scheduling.
        let is_certain = |deopt: &&DeoptReport| deopt.action != "None";
        let expected: HashMap<_, _> =
            simulated.deopts.iter().filter(is_certain).map(|it| (guard(it), &it.frames)).collect();
        for deopt in &other.deopts {
            let Some(&frames) = expected.get(&guard(deopt)) else { continue };
            assert_eq!(&deopt.frames, frames, "{name}, work-item {}", deopt.workitem);
            compared += 1;
        }
    }
    compared
}

#[test]
fn buffers_that_gccbrig_leaves_are_resumed() {
    let Some(_) = oracle::tool("HSAILasm").and(oracle::tool("gccbrig-11")) else { return };
    let names = [
        "AllPrimitives",
        "BoundsGather",
        "DeepInline",
        "DivideEdges",
        "ElidedLocks",
        "LoopFailsMidway",
        "ManyLiveValues",
        "NullChain",
        "VirtualArrays",
        "VirtualCycle",
        "VirtualNested",
        "VirtualShared",
    ];
    let path = |name| oracle::root().join(format!("tests/cases/programs/{name}.java"));
    for_each(names.map(path).into(), |path| {
        let case = Case::from_source(path);
        let ran = case.check_on(&Project::default(), on(Gccbrig::default()));
        assert!(compare_frames(case.name(), &case.check(|_| {}), &ran) > 0, "{} has no deopt", case.name());
    });
}

#[test]
fn opencl_prints_the_same_and_rebuilds_the_same_frames() {
    if OpenCl::open(None).is_err() {
        return oracle::skip("an OpenCL driver");
    }
    let compared = AtomicUsize::new(0);
    for_each_case("programs", |case| {
        // Building is slow, so each program takes one of the three ways: a copy of the arena, as on a GPU; vectors; neither.
        let way = case.name().len() % 3;
        let mut device = if way == 0 { OpenCl::open_with_own_memory(None) } else { OpenCl::open(None) }.unwrap();
        device.vectorise_after = if way == 1 { Duration::ZERO } else { Duration::MAX };
        let ran = case.check_on(&Project::default(), on(device));
        assert_eq!(ran.total().interpreted, 0);
        compared.fetch_add(compare_frames(case.name(), &case.check(|_| {}), &ran), Ordering::Relaxed);
    });
    assert!(compared.into_inner() > 0);
}
